//! A monitor's look, over any source.

use std::time::Duration;

use art::Crt;

use super::{Format, FrameSource, Seen, Span};
use crate::error::Result;
use crate::frame::{FrameRef, Layout};

/// Draws frames of any size with scanlines, a mask and glow.
#[derive(Default)]
pub struct Tube {
    crt: Option<Crt>,
    flattened: Vec<u8>,
    pixels: Vec<u8>,
}

impl Tube {
    /// Stretches `frame`, over black, to `size`.
    pub fn draw(&mut self, frame: FrameRef, size: [usize; 2]) -> Result<()> {
        let sizes = ([frame.width, frame.height], size);
        let crt = match self.crt.take() {
            Some(crt) if (crt.input_size(), crt.output_size()) == sizes => crt,
            _ => Crt::new(sizes.0, sizes.1)?,
        };
        let rgb = frame.to_rgb(&mut self.flattened);
        Ok(self.crt.insert(crt).draw(rgb.pixels, &mut self.pixels)?)
    }

    /// What it drew last.
    pub fn frame(&self) -> Option<FrameRef<'_>> {
        let [width, height] = self.crt.as_ref()?.output_size();
        Some(FrameRef { width, height, layout: Layout::Rgb, pixels: &self.pixels })
    }
}

/// A source as a monitor shows it, for an export.
pub struct Monitor<'a> {
    source: &'a mut dyn FrameSource,
    size: Box<dyn Fn([usize; 2], f32) -> [usize; 2] + 'a>,
    tube: Tube,
    /// The source's frame that the tube shows. Pixel art often stays the same for several.
    drawn: Seen,
}

impl<'a> Monitor<'a> {
    /// `size` gives the monitor's size from that of the source and the shape of its pixels, as
    /// [`Crt::wanted_size`] does.
    pub fn new(
        source: &'a mut dyn FrameSource,
        size: impl Fn([usize; 2], f32) -> [usize; 2] + 'a,
    ) -> Self {
        Self { source, size: Box::new(size), tube: Tube::default(), drawn: Seen::default() }
    }

    fn draw(&mut self) -> Result<()> {
        let (frame, format) = (self.source.frame(), self.source.format());
        // The rain never stands still, and is not worth keeping to compare.
        let may_repeat = format.pixel_art || self.source.revision().is_some();
        if !may_repeat || self.drawn.update(self.source) {
            self.tube.draw(frame, (self.size)([frame.width, frame.height], format.pixel_aspect))?;
        }
        Ok(())
    }
}

impl FrameSource for Monitor<'_> {
    fn format(&self) -> Format {
        Format { pixel_aspect: 1.0, pixel_art: false, ..self.source.format() }
    }

    fn advance(&mut self) -> Result<bool> {
        Ok(self.source.advance()? && self.draw().map(|()| true)?)
    }

    fn frame(&self) -> FrameRef<'_> {
        self.tube.frame().unwrap_or_else(|| self.source.frame())
    }

    fn natural_span(&mut self, start: u64) -> Result<Span> {
        self.source.natural_span(start)
    }

    fn sound_span(&mut self, start: u64) -> Result<Span> {
        self.source.sound_span(start)
    }

    fn poster_frame(&mut self) -> Result<u64> {
        self.source.poster_frame()
    }

    fn advice_on_stillness(&self) -> &'static str {
        self.source.advice_on_stillness()
    }

    fn skip(&mut self, count: u64) -> Result<()> {
        self.source.skip(count)
    }

    fn seek(&mut self, frame: u64, past: Duration) -> Result<bool> {
        self.source.seek(frame, past)
    }

    fn guess_size(&mut self) {
        self.source.guess_size();
    }

    fn begin(&mut self, span: Span) -> Result<bool> {
        Ok(self.source.begin(span)? && self.draw().map(|()| true)?)
    }

    fn want_samples(&mut self) {
        self.source.want_samples();
    }

    fn samples(&self) -> &[[i16; 2]] {
        self.source.samples()
    }
}
