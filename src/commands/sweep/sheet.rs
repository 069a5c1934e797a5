//! The contact sheet of a sweep.

use image::{RgbImage, imageops};
use player::frame::{Area, FrameBuf};
use player::sketch::{Colour, GLYPH, LINE, Sketch, WHITE};

use super::Entry;

const WIDTH: usize = 160;
const HEIGHT: usize = 128;
const GAP: usize = 4;
const CELL: (usize, usize) = (WIDTH + GAP, HEIGHT + LINE + 2 * GAP);
const PAPER: Colour = [40, 42, 48, 255];
const FAULTY: Colour = [255, 96, 96, 255];

pub fn thumbnail(picture: &FrameBuf) -> Option<RgbImage> {
    let image =
        RgbImage::from_raw(picture.width as u32, picture.height as u32, picture.pixels.clone())?;
    Some(imageops::thumbnail(&image, WIDTH as u32, HEIGHT as u32))
}

/// Each program's photo over its name, which is red if it failed.
pub fn draw(entries: &[Entry]) -> Sketch {
    let columns = entries.len().saturating_sub(1).isqrt() + 1;
    let mut sheet =
        Sketch::new(columns * CELL.0 + GAP, entries.len().div_ceil(columns) * CELL.1 + GAP, PAPER);
    for (number, entry) in entries.iter().enumerate() {
        let (left, top) = (GAP + number % columns * CELL.0, GAP + number / columns * CELL.1);
        sheet.paint(&Area::at(left, top, WIDTH, HEIGHT), |x, y| {
            let [red, green, blue] = entry.thumbnail.as_ref()?[(x as u32, y as u32)].0;
            Some([red, green, blue, u8::MAX])
        });
        let stem =
            std::path::Path::new(&entry.name).file_stem().unwrap_or_default().to_string_lossy();
        let label: String = stem.chars().take(WIDTH / GLYPH).collect();
        sheet.text(
            left,
            top + HEIGHT + GAP / 2,
            &label,
            if entry.trial.outcome.is_good() { WHITE } else { FAULTY },
        );
    }
    sheet
}
