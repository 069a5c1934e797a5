//! A sketch in a terminal's cells: its text as characters, and the rest as half blocks.

use art::Cell;

use crate::sketch::{Colour, GLYPH, LINE, Sketch};

const UPPER_HALF: char = '▀';

/// Two pixels, one above the other.
pub fn block([top, bottom]: [[u8; 3]; 2]) -> Cell {
    let character = Some(if top == bottom { ' ' } else { UPPER_HALF });
    Cell { character, colour: top, background: bottom }
}

/// Lays a sketch over the cells. It has a letter's room for each.
pub fn cover(cells: &mut [Cell], sketch: &Sketch) {
    let (columns, pixels) = (sketch.width / GLYPH, sketch.frame().pixels.as_chunks::<4>().0);
    let sample = |x: usize, y: usize| pixels[y * sketch.width + x * GLYPH + GLYPH / 2];
    for (at, cell) in cells.iter_mut().enumerate() {
        let (x, top) = (at % columns, at / columns * LINE);
        let over = [LINE / 4, 3 * LINE / 4].map(|down| sample(x, top + down));
        if over.iter().any(|&[.., alpha]| alpha > 0) {
            let upper =
                if cell.character == Some(UPPER_HALF) { cell.colour } else { cell.background };
            *cell = block([blend(over[0], upper), blend(over[1], cell.background)]);
        }
    }
    for letter in sketch.letters() {
        let (x, y) = ((letter.left + GLYPH / 2) / GLYPH, (letter.top + GLYPH / 2) / LINE);
        if let Some(cell) = cells.get_mut(y * columns + x).filter(|_| x < columns) {
            // Behind it goes what the panel has there, which may fill only half the cell.
            let middle = (letter.top + GLYPH / 2).min(sketch.height - 1);
            let background = blend(sample(x, middle), cell.background);
            let colour = blend(letter.colour, background);
            *cell = Cell { character: Some(letter.character), colour, background };
        }
    }
}

fn blend(over: Colour, under: [u8; 3]) -> [u8; 3] {
    let alpha = u16::from(over[3]);
    let mix = |at: usize| u16::from(over[at]) * alpha + u16::from(under[at]) * (255 - alpha);
    [0, 1, 2].map(|at| (mix(at) / 255) as u8)
}
