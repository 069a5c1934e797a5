//! Saves a work as one file in memory.

use std::io::Write;

use serde::Deserialize;

use super::{Purpose, Recipe, Work};
use crate::error::Result;
use crate::export::{self, Goal, Plan};
use crate::host::Host;
use crate::source::FrameSource;

/// The format of an [`Order`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Output {
    /// A still.
    Png,
    /// An animation.
    Gif,
    /// Each frame as it is, one after another.
    Ppm,
}

/// What to save. The other fields are those of [`export::Options`].
#[derive(Clone, Debug, Deserialize)]
#[allow(missing_docs, reason = "the export's options describe them")]
pub struct Order {
    pub output: Output,
    pub start: Option<u64>,
    pub frames: Option<u64>,
    pub seconds: Option<f64>,
    pub size: Option<[u32; 2]>,
    pub scale: Option<u8>,
}

impl<R: Recipe> Work<R> {
    /// The whole file.
    pub fn save(&self, order: &Order, host: &Host) -> Result<Vec<u8>> {
        let Order { output, start, frames, seconds, size, scale } = *order;
        let options = export::Options { start, frames, seconds, size, scale, ..Default::default() };
        let mut source = self.recipe.open(Purpose::Export(&options), host)?;
        if !self.crt {
            return save(source.as_mut(), output, &options, host);
        }
        let (mut monitor, options) = export::on_monitor(source.as_mut(), &options);
        save(&mut monitor, output, &options, host)
    }
}

fn save(
    source: &mut dyn FrameSource,
    output: Output,
    options: &export::Options,
    host: &Host,
) -> Result<Vec<u8>> {
    let goal = match output {
        Output::Png => Goal::Still,
        Output::Gif => Goal::Animation,
        Output::Ppm => Goal::Sequence,
    };
    let (plan, mut file) = (Plan::prepare(source, goal, options)?, Vec::new());
    let sink = match output {
        Output::Png => export::pngs(|_, png| Ok(file.write_all(png)?), &plan),
        Output::Gif => export::gif(&mut file, &plan)?,
        Output::Ppm => export::ppm(&mut file, &plan),
    };
    if plan.run(source, sink, host.observer.as_ref())?.is_motionless {
        host.observer.note("nothing moves in the GIF");
    }
    Ok(file)
}
