//! Tells whether a source's frame is another than the last.

use super::FrameSource;

/// A frame of one source: its revision if the source counts those, or else its pixels.
#[derive(Default)]
pub struct Seen {
    revision: Option<u64>,
    pixels: Vec<u8>,
}

impl Seen {
    /// Becomes the present frame of `source`, and says whether that may be another.
    pub fn update(&mut self, source: &dyn FrameSource) -> bool {
        if let Some(revision) = source.revision() {
            return self.revision.replace(revision) != Some(revision);
        }
        let pixels = source.frame().pixels;
        let is_new = !planar::same_bytes(pixels, &self.pixels);
        if is_new {
            pixels.clone_into(&mut self.pixels);
        }
        is_new
    }

    /// Makes any frame count as another.
    pub fn clear(&mut self) {
        self.revision = None;
        self.pixels.clear();
    }
}
