//! `near.iff`: large drops for the front of a dual playfield, which tile from top to bottom.

use planar::Rgb12;

use crate::cycling::CyclingPicture;
use crate::glyphs::{PixelFont, PixelGlyph};
use crate::grid::{Column, places};
use crate::signature::FILM_CODE;

/// Transparent, then a drop from its head to the end of its tail: all that a playfield can hold.
const COLOURS: [u16; 8] = [0x000, 0xFFF, 0xAFB, 0x5F7, 0x2E5, 0x1C4, 0x093, 0x062];

const ZOOM: usize = 2;
const CELL_HEIGHT: usize = 11 * ZOOM;
const LANE_WIDTH: usize = 40;
/// Each head is this far below its neighbour's. It is near the golden share of the screen's
/// height, which spreads them evenly.
const STAGGER: usize = 158;
const SEED: u64 = 2003;

/// Draws the near layer of the dual playfield demo.
pub fn near_layer_picture() -> CyclingPicture {
    let colour = |register| Rgb12::new(*COLOURS.get(register).unwrap_or(&0));
    let mut picture = CyclingPicture::new(std::array::from_fn(colour), Vec::new());
    let code = Vec::from_iter(FILM_CODE.chars().filter_map(|c| PixelFont::tall().glyph(c)));
    for (lane, place) in places([CyclingPicture::WIDTH / LANE_WIDTH, COLOURS.len() - 1]) {
        let column = Column::new(SEED, lane);
        let left = lane * LANE_WIDTH + column.gap().below(LANE_WIDTH - ZOOM * PixelGlyph::WIDTH);
        let top = lane * STAGGER + CyclingPicture::HEIGHT - place * CELL_HEIGHT;
        for (x, y) in code[column.cell(place).below(code.len())].strokes() {
            for (across, down) in places([ZOOM; 2]) {
                let wrapped = (top + y * ZOOM + down) % CyclingPicture::HEIGHT;
                picture.plot(left + x * ZOOM + across, wrapped, place as u8 + 1);
            }
        }
    }
    picture
}
