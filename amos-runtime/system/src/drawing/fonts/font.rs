//! A bitmap font, laid out as the Amiga does it: all characters side by side in one strip.

use crate::glyphs::{CELL, GLYPHS};

const DESIGNED_FOR_ROM: u8 = 0x41;

#[derive(Clone, Copy, Debug, Default)]
pub struct Character {
    /// Its first column in the strip.
    pub(super) start: usize,
    pub width: usize,
    /// How far the pen moves before the character, and after that to the next one.
    pub(crate) kern: i32,
    pub space: i32,
}

#[derive(Debug)]
pub struct Font {
    pub height: i32,
    /// The row on which letters stand, counted from the top.
    pub baseline: i32,
    pub(crate) bold_smear: i32,
    /// The flags of its `TextFont`: where it is from, whether it is proportional, and so on.
    pub flags: u8,
    pub(super) characters: [Character; 256],
    pub(super) strip: Vec<u8>,
    pub(super) row_bytes: usize,
}

impl Font {
    /// The characters of `Print`, stretched to a size of at most 16 pixels across.
    pub fn built_in(width: u8, height: u8) -> Self {
        let (width, height) = (usize::from(width), usize::from(height));
        let source = |at: usize, size: usize| (2 * at + 1) * CELL / (2 * size);
        let stretch = |row: u8| {
            (0..width).fold(0, |bits, x| bits | u16::from(row << source(x, width) >> 7) << (15 - x))
        };
        // Letters stand on the last row but one. A single extra row is better left blank.
        let inked = if height == CELL + 1 { CELL } else { height };
        let rows = (0..height).flat_map(|y| {
            GLYPHS.iter().map(move |glyph| stretch(*glyph.get(source(y, inked)).unwrap_or(&0)))
        });
        let character = |code| Character { start: code * 16, width, kern: 0, space: width as i32 };
        Self {
            height: height as i32,
            baseline: (1..inked).take_while(|&y| source(y, inked) < CELL - 1).count() as i32,
            bold_smear: 1,
            flags: DESIGNED_FOR_ROM,
            characters: std::array::from_fn(character),
            strip: rows.flat_map(u16::to_be_bytes).collect(),
            row_bytes: 2 * GLYPHS.len(),
        }
    }

    pub fn character(&self, code: u8) -> Character {
        self.characters[usize::from(code)]
    }

    /// How far `text` moves the pen.
    pub fn length(&self, text: &[u8]) -> i32 {
        let characters = text.iter().map(|&code| self.character(code));
        characters.fold(0, |length, c| length.saturating_add(c.kern + c.space))
    }

    /// Up to 16 pixels of a character, from `column` of row `y`, in the highest bits.
    #[inline]
    pub fn bits(&self, character: Character, column: usize, y: usize) -> u16 {
        let first = character.start + column;
        let byte = |n| self.strip.get(y * self.row_bytes + first / 8 + n).copied().unwrap_or(0);
        let bits = u32::from_be_bytes([byte(0), byte(1), byte(2), 0]) << (first % 8);
        let wanted = character.width.saturating_sub(column).min(16);
        ((bits & !(u32::MAX >> wanted)) >> 16) as u16
    }
}
