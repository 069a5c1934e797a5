//! The list of keys.

use super::{ACCENT, MARGIN, SLATE};
use crate::frame::Area;
use crate::live::keys;
use crate::sketch::{GLYPH, LINE, Sketch, WHITE};
use crate::source::KeyHelp;

pub fn draw(sketch: &mut Sketch, source_keys: &[KeyHelp]) {
    let lines: Vec<_> = keys::HELP.iter().chain(source_keys).collect();
    let key_width = (lines.iter().map(|(keys, _)| keys.len()).max().unwrap_or(0) + 2) * GLYPH;
    let text_width = lines.iter().map(|(_, text)| text.len()).max().unwrap_or(0) * GLYPH;
    let (width, height) = (key_width + text_width + 2 * MARGIN, lines.len() * LINE + 2 * MARGIN);
    let (left, top) =
        (sketch.width.saturating_sub(width) / 2, sketch.height.saturating_sub(height) / 2);
    sketch.fill(&Area::at(left, top, width, height), SLATE);
    for (row, (keys, text)) in lines.into_iter().enumerate() {
        let top = top + MARGIN + row * LINE;
        sketch.text(left + MARGIN, top, keys, ACCENT);
        sketch.text(left + MARGIN + key_width, top, text, WHITE);
    }
}
