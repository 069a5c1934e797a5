//! What the player draws over the picture: help, a status line, the palette and the inside view.

mod help;
mod palette;
mod planes;

use std::time::Duration;

use super::keys;
use super::viewport::Viewport;
use crate::caption;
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
const ROOM: (u32, u32) = (400, 270);
const ROOM_INSIDE: (u32, u32) = (640, 360);
/// The least that they are left with for the sake of a dense screen.
const LEAST_ROOM: (u32, u32) = (320, 200);
const COPPER_COLUMNS: usize = 42;

#[derive(Default)]
pub struct Panels {
    /// The page of help on show, and how many there were when it was drawn.
    help: Option<usize>,
    help_pages: usize,
    pub palette: bool,
    pub inside: bool,
    /// The mouse, in the screen's own pixels.
    pub pointer: Option<(f32, f32)>,
    /// Whether the mouse has not moved since an edit, and so lights no colour.
    pub rests: bool,
    /// What the range editor adds to the palette.
    pub marks: Option<Marks>,
    /// The strip as it was last drawn.
    strip: Option<Strip>,
    /// The screen's own pixels, across and down, for one of the last sketch's.
    grain: [f32; 2],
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

    /// Opens the help, turns its page, or closes it after the last.
    pub fn turn_help(&mut self) {
        self.help = match self.help {
            Some(page) => Some(page + 1).filter(|&next| next < self.help_pages),
            None => Some(0),
        };
    }

    pub fn tick(&mut self, now: Duration) {
        self.status
            .take_if(|(_, since)| now.saturating_sub(*since.get_or_insert(now)) > STATUS_STAYS);
    }

    pub fn scroll(&mut self, lines: isize) {
        self.first_copper_line = self.first_copper_line.saturating_add_signed(lines);
    }

    /// Draws whatever is switched on.
    pub fn draw(&mut self, source: &dyn FrameSource, viewport: &Viewport) -> Option<Overlay> {
        let is_open = self.help.is_some() || self.palette || self.inside || self.status.is_some();
        if !is_open && source.caption().is_none() {
            return None;
        }
        let (size, background) = (viewport.size, if self.inside { SLATE } else { CLEAR });
        let zoom_for = |room: (u32, u32)| (size.0 / room.0).min(size.1 / room.1).max(1);
        let zoom = zoom_for(if self.inside { ROOM_INSIDE } else { ROOM })
            .max(zoom_for(LEAST_ROOM).min(viewport.density.ceil() as u32));
        let side = |side: u32| side.div_ceil(zoom) as usize;
        let sketch = match viewport.grid {
            Some([columns, rows]) => Sketch::lettered(columns * GLYPH, rows * LINE, background),
            None => Sketch::new(side(size.0), side(size.1), background),
        };
        self.grain = [size.0 as f32 / sketch.width as f32, size.1 as f32 / sketch.height as f32];
        let mut overlay = Overlay { sketch, zoom, lit: None };
        if let Some(said) = source.caption() {
            caption::draw(&mut overlay.sketch, said);
        }
        if self.palette || self.inside {
            match source.inspect().filter(|inspection| !inspection.palette.is_empty()) {
                Some(inspection) => self.draw_inspection(&mut overlay, &inspection, source.frame()),
                None => label(&mut overlay.sketch, 0, "This picture has no palette"),
            }
        }
        if let Some(page) = self.help {
            self.help_pages = help::draw(&mut overlay.sketch, [keys::HELP, source.keys()], page);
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
    let columns = (sketch.width / GLYPH).saturating_sub(2).max(1);
    for (row, line) in characters.chunks(columns).enumerate() {
        let top = top + row * LINE;
        sketch.fill(&Area::at(0, top, (line.len() + 2) * GLYPH, LINE), SHADE);
        sketch.text(GLYPH, top + 1, &String::from_iter(line), WHITE);
    }
}
