//! The built-in rain, `matrix.iff`: every cell keeps its character, and one rotation of colours
//! 1 to 31 carries the light down the columns.

use planar::Rgb12;

use crate::cycling::{Cycle, CyclingPicture};
use crate::glyphs::{PixelFont, PixelGlyph};
use crate::grid::Column;

/// Half-width katakana, digits and a few signs, from the sparsest to the densest.
pub(crate) const FILM_CODE: &str = ":=+ﾆﾐﾊｼﾘ1ﾋﾅｴ7ﾒﾗﾂﾃﾏｹｱｽﾜﾕｳﾑｷZ2ﾓｾ3ｻｶｵ5ﾀﾇ4ﾈﾎ908";

/// What passes through a cell in 31 steps, in four sub-palettes of green.
#[rustfmt::skip]
const PALETTE: [u16; CyclingPicture::COLOURS] = [
    0x000,
    // A near-white head and the bright code behind it.
    0xEFE, 0x8FA, 0x4F7, 0x2E5, 0x1D4, 0x1C4, 0x0B3, 0x0A3,
    // Its long tail.
    0x0A2, 0x092, 0x082, 0x072, 0x061, 0x051, 0x041, 0x030,
    // The afterglow, and the dark before the next drop.
    0x031, 0x020, 0x020, 0x010, 0x010, 0x010, 0x000, 0x000,
    // A short drop, further away.
    0xAEB, 0x2B4, 0x082, 0x051, 0x031, 0x020, 0x010,
];

const ROTATION: Cycle = Cycle { first: 1, length: 31, frames_per_step: 4 };

/// Every column moves one cell a step, so taller cells fall faster and seem nearer.
const CELL_HEIGHTS: [usize; 8] = [9, 9, 9, 11, 11, 11, 12, 12];
const SMALLEST_TALL_CELL: usize = 11;

/// Neighbouring columns are at least this many steps apart.
const MIN_STAGGER: usize = 7;

/// Chosen by eye, for heads that spread evenly over the screen.
const SEED: u64 = 1999;

/// Draws the built-in rain. The result is the same on every machine.
pub fn signature_picture() -> CyclingPicture {
    let mut picture = CyclingPicture::new(PALETTE.map(Rgb12::new), vec![ROTATION]);
    let mut phase = 0;
    for number in 0..CyclingPicture::WIDTH / PixelGlyph::WIDTH {
        let column = Column::new(SEED, number);
        phase += MIN_STAGGER + column.phase().below(ROTATION.length - 2 * MIN_STAGGER);
        draw_column(&mut picture, number * PixelGlyph::WIDTH, column, phase);
    }
    picture
}

fn draw_column(picture: &mut CyclingPicture, left: usize, column: Column, phase: usize) {
    let height = CELL_HEIGHTS[column.pace().below(CELL_HEIGHTS.len())];
    let font = match height {
        SMALLEST_TALL_CELL.. => PixelFont::tall(),
        _ => PixelFont::square(),
    };
    let code: Vec<_> = FILM_CODE.chars().filter_map(|c| font.glyph(c)).collect();
    let mut choice = 0;
    for (row, top) in (0..CyclingPicture::HEIGHT).step_by(height).enumerate() {
        // Moving on by less than a full turn never repeats the character above.
        choice = (choice + 1 + column.cell(row).below(code.len() - 1)) % code.len();
        picture.stamp(code[choice], left, top, ROTATION.register(phase, row));
    }
}
