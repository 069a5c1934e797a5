//! Binary PPM frames, one after another.

use std::io::Write;

use super::{Plan, Sink};
use crate::error::Result;
use crate::frame::{FrameRef, Scale};

struct Ppm<W> {
    file: W,
    scale: Scale,
    opaque: Vec<u8>,
    enlarged: Vec<u8>,
}

/// Writes each frame in two pieces, so `file` needs no buffer.
pub fn ppm<'a>(file: impl Write + 'a, plan: &Plan) -> Box<dyn Sink + 'a> {
    Box::new(Ppm { file, scale: plan.scale, opaque: Vec::new(), enlarged: Vec::new() })
}

impl<W: Write> Sink for Ppm<W> {
    fn push(&mut self, frame: FrameRef, _samples: &[[i16; 2]]) -> Result<()> {
        let frame = frame.to_rgb(&mut self.opaque).enlarge(self.scale, &mut self.enlarged);
        let header = format!("P6\n{} {}\n255\n", frame.width, frame.height);
        self.file.write_all(header.as_bytes())?;
        Ok(self.file.write_all(frame.pixels)?)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        Ok(self.file.flush()?)
    }
}
