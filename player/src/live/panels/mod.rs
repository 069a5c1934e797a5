//! What the player draws over the picture: help, a status line, the palette and the inside view.

mod help;
mod palette;
mod planes;

use std::time::Duration;

use crate::frame::{Area, FrameBuf, FrameRef};
use crate::sketch::{Colour, GLYPH, LINE, Sketch, WHITE};
use crate::source::{FrameSource, Inspection};
use palette::Strip;
pub use palette::{Bar, Marks};

const CLEAR: Colour = [0; 4];
const SHADE: Colour = [0, 0, 0, 216];
const BLACK: Colour = [0, 0, 0, 255];
const SLATE: Colour = [24, 26, 32, 240];
const ACCENT: Colour = [255, 200, 64, 255];
const MARGIN: usize = 6;
const STATUS_STAYS: Duration = Duration::from_secs(3);
/// Panels are enlarged as far as leaves them this much room; the inside view needs more.
const ROOM: (u32, u32) = (440, 300);
const ROOM_INSIDE: (u32, u32) = (800, 500);
const COPPER_COLUMNS: usize = 42;

#[derive(Default)]
pub struct Panels {
    pub help: bool,
    pub palette: bool,
    pub inside: bool,
    /// The mouse, in the screen's own pixels.
    pub pointer: Option<(f32, f32)>,
    /// Whether the mouse has not moved since an edit, and so lights no colour.
    pub rests: bool,
    /// What the range editor adds to the palette.
    pub marks: Option<Marks>,
    /// The strip as it was last drawn, and its zoom.
    strip: Option<(Strip, f32)>,
    first_copper_line: usize,
    /// A line, and the time of the first tick after it was said.
    status: Option<(String, Option<Duration>)>,
}

/// The panels as drawn for one frame.
pub struct Overlay {
    /// Covers the whole room, once enlarged.
    pub sketch: Sketch,
    /// How many times to enlarge it.
    pub zoom: u32,
    /// The frame with the pixels of the swatch under the mouse lit.
    pub(super) lit: Option<FrameBuf>,
}

impl Panels {
    /// Shows a line for a few seconds.
    pub fn say(&mut self, text: impl Into<String>) {
        self.status = Some((text.into(), None));
    }

    pub fn tick(&mut self, now: Duration) {
        self.status
            .take_if(|(_, since)| now.saturating_sub(*since.get_or_insert(now)) > STATUS_STAYS);
    }

    pub fn scroll(&mut self, lines: isize) {
        self.first_copper_line = self.first_copper_line.saturating_add_signed(lines);
    }

    /// Draws whatever is switched on, for a window of `size`.
    pub fn draw(&mut self, source: &dyn FrameSource, size: (u32, u32)) -> Option<Overlay> {
        if !(self.help || self.palette || self.inside || self.status.is_some()) {
            return None;
        }
        let room = if self.inside { ROOM_INSIDE } else { ROOM };
        let zoom = (size.0 / room.0).min(size.1 / room.1).max(1);
        let side = |side: u32| side.div_ceil(zoom).max(1) as usize;
        let sketch =
            Sketch::new(side(size.0), side(size.1), if self.inside { SLATE } else { CLEAR });
        let mut overlay = Overlay { sketch, zoom, lit: None };
        if self.palette || self.inside {
            match source.inspect().filter(|inspection| !inspection.palette.is_empty()) {
                Some(inspection) => self.draw_inspection(&mut overlay, &inspection, source.frame()),
                None => label(&mut overlay.sketch, 0, "This picture has no palette"),
            }
        }
        if self.help {
            help::draw(&mut overlay.sketch, source.keys());
        }
        if let Some((text, _)) = &self.status {
            label(&mut overlay.sketch, 0, text);
        }
        Some(overlay)
    }

    fn draw_inspection(&mut self, overlay: &mut Overlay, inspection: &Inspection, frame: FrameRef) {
        let sketch = &mut overlay.sketch;
        let strip = Strip::new(inspection.palette.len(), sketch);
        if self.inside {
            let copper_width =
                if inspection.copper.is_empty() { 0 } else { COPPER_COLUMNS * GLYPH };
            let split = sketch.width.saturating_sub(copper_width);
            planes::draw(sketch, inspection, frame, (split, strip.top));
            self.draw_copper(sketch, &inspection.copper, split, strip.top);
        }
        self.draw_palette(overlay, strip, inspection, frame);
    }

    fn draw_copper(&mut self, sketch: &mut Sketch, list: &[String], left: usize, bottom: usize) {
        if list.is_empty() {
            return;
        }
        let lines = (bottom.saturating_sub(2 * MARGIN) / LINE).saturating_sub(1);
        self.first_copper_line = self.first_copper_line.min(list.len().saturating_sub(lines));
        sketch.text(
            left,
            MARGIN,
            &format!("Copper, {} lines (Up, Down, wheel)", list.len()),
            ACCENT,
        );
        for (row, line) in list.iter().skip(self.first_copper_line).take(lines).enumerate() {
            sketch.text(left, MARGIN + (row + 1) * LINE, line, WHITE);
        }
    }
}

/// Text on a shade at the left edge, in as many lines as it needs.
fn label(sketch: &mut Sketch, top: usize, text: &str) {
    let characters: Vec<char> = text.chars().collect();
    let columns = (sketch.width.saturating_sub(2 * MARGIN) / GLYPH).max(1);
    for (row, line) in characters.chunks(columns).enumerate() {
        let top = top + row * (GLYPH + MARGIN);
        sketch.fill(&Area::at(0, top, line.len() * GLYPH + 2 * MARGIN, GLYPH + MARGIN), SHADE);
        sketch.text(MARGIN, top + MARGIN / 2, &String::from_iter(line), WHITE);
    }
}
