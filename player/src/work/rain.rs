//! The rain effect as a work.

use std::path::PathBuf;
use std::rc::Rc;

use art::{Look, Preset};
use image::DynamicImage;
use serde::{Deserialize, Serialize};

use super::{Purpose, Recipe, Spelled, portable};
use crate::error::{Error, Result};
use crate::host::{Host, MemoryFiles, Notices};
use crate::source::FrameSource;
use crate::source::rain::{Backdrop, Focus, Rain, Sizing};

/// Live rain takes the size of its room before anyone sees it, so it starts small.
const FIRST_SIZE: Sizing = Sizing::Within([160, 160]);

/// A look, and what it falls on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RainRecipe {
    /// The text of a preset file. By default the look that suits the backdrop.
    pub look: Option<String>,
    /// A file that [`portable`](super::portable()) has written. With none it is pure rain.
    pub backdrop: Option<PathBuf>,
    /// Decides each column's drops and each cell's characters.
    pub seed: Spelled<u64>,
    /// The seconds after which it repeats.
    pub loop_seconds: Option<f64>,
}

impl RainRecipe {
    /// Its look.
    pub fn look(&self) -> Result<Look> {
        match &self.look {
            Some(preset) => Ok(Look::from_toml(preset)?.0),
            None => Ok(Self::usual_look(self.backdrop.is_some())),
        }
    }

    /// The look for rain that is given none. Pure rain has no figure that needs small characters.
    pub fn usual_look(has_backdrop: bool) -> Look {
        if has_backdrop { Look::default() } else { Preset::DigitalRain.look() }
    }

    /// The rain baked into 32 colours, as an IFF file.
    pub fn bake(&self, host: &Host) -> Result<Vec<u8>> {
        let mut backdrop = backdrop(self.image(host)?.as_ref(), Sizing::Own)?;
        let picture = backdrop.picture(0)?.ok_or(Error::NoFrames)?;
        Ok(art::bake(picture, &self.look()?, self.seed.0)?.to_ilbm())
    }

    /// Its rain, on any backdrop.
    pub fn falling_on(&self, backdrop: Backdrop, host: &Host) -> Result<Rain> {
        let observer = Rc::clone(&host.observer);
        Ok(Rain::new(backdrop, self.look()?, self.seed.0, self.loop_seconds, observer))
    }

    /// [`Recipe::gather`], with a backdrop that is at hand.
    pub fn with_backdrop_file(self, file: Option<Vec<u8>>) -> Result<(Self, MemoryFiles)> {
        const BACKDROP: &str = "backdrop";
        if !self.look()?.has_only_built_in_characters() {
            return Err(Error::FontOnPage);
        }
        let recipe = Self { backdrop: file.as_ref().map(|_| BACKDROP.into()), ..self };
        Ok((recipe, file.map(|file| (BACKDROP, file)).into_iter().collect()))
    }

    fn backdrop_file(&self, host: &Host) -> Result<Option<Vec<u8>>> {
        self.backdrop.as_deref().map(|path| host.read_bytes(path)).transpose()
    }

    fn image(&self, host: &Host) -> Result<Option<DynamicImage>> {
        self.backdrop_file(host)?.as_deref().map(portable::read).transpose()
    }
}

fn backdrop(image: Option<&DynamicImage>, sizing: Sizing) -> Result<Backdrop> {
    match image {
        Some(image) => Backdrop::still(image.clone(), sizing, Focus::Subject),
        None => Backdrop::blank(sizing),
    }
}

impl Recipe for RainRecipe {
    const ENGINE: &str = "rain";

    fn open(&self, purpose: Purpose, host: &Host) -> Result<Box<dyn FrameSource>> {
        let (image, has_shape) = (self.image(host)?, self.backdrop.is_some());
        let reopen = move |sizing| backdrop(image.as_ref(), sizing);
        Ok(Box::new(match purpose {
            Purpose::Live(_) => {
                // Nobody need hear that the first size is too small for the cells.
                let unheard = Host { observer: Rc::new(Notices::default()), ..host.clone() };
                let rain = self.falling_on(reopen(FIRST_SIZE)?, &unheard)?.live_from(0);
                if has_shape { rain.fitting(reopen) } else { rain.filling(reopen) }
            }
            Purpose::Export(options) => {
                let sizing = options.size.map_or(Sizing::Playable, Sizing::Exactly);
                let loop_seconds = options.seconds.or(self.loop_seconds);
                Self { loop_seconds, ..self.clone() }.falling_on(reopen(sizing)?, host)?
            }
        }))
    }

    fn gather(&self, host: &Host) -> Result<(Self, MemoryFiles)> {
        self.clone().with_backdrop_file(self.backdrop_file(host)?)
    }
}
