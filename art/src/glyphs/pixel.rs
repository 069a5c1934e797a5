//! Bitmap fonts eight pixels wide, for pictures at the Amiga's resolution.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Atlas, fold_width};
use crate::grid::places;

/// The coverage from which a pixel is part of a stroke. It is low, to keep thin ones whole.
pub(crate) const STROKE: u8 = 100;

static TALL: LazyLock<PixelFont> =
    LazyLock::new(|| PixelFont::parse(include_str!("../../fonts/fixed-8x13.hex")));
static SQUARE: LazyLock<PixelFont> =
    LazyLock::new(|| PixelFont::parse(include_str!("../../fonts/misaki-8x8.hex")));

/// One byte a row, with the leftmost pixel in the top bit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PixelGlyph(Vec<u8>);

impl PixelGlyph {
    pub(crate) const WIDTH: usize = u8::BITS as usize;

    /// Snaps a smooth character to whole pixels.
    pub(crate) fn from_tile(atlas: &Atlas, tile: usize) -> Self {
        let row = |y| {
            let pixels = atlas.row(tile, y).iter().take(Self::WIDTH).enumerate();
            pixels.fold(0, |bits, (x, &covered)| bits | u8::from(covered >= STROKE) << 7 >> x)
        };
        Self((0..atlas.tile_size()[1]).map(row).collect())
    }

    pub(crate) fn mirrored(&self) -> Self {
        Self(self.0.iter().map(|row| row.reverse_bits()).collect())
    }

    /// With its upright strokes doubled.
    pub(crate) fn bold(&self) -> Self {
        Self(self.0.iter().map(|row| row | row >> 1).collect())
    }

    /// The x and y of each pixel that is set.
    pub(crate) fn strokes(&self) -> impl Iterator<Item = (usize, usize)> {
        let pixels = places([Self::WIDTH, self.0.len()]);
        pixels.filter(|&(x, y)| self.0[y] << x & 0x80 != 0)
    }
}

pub(crate) struct PixelFont(HashMap<char, PixelGlyph>);

impl PixelFont {
    /// Narrow characters in 13 rows. Katakana and digits use rows 1 to 10.
    pub(crate) fn tall() -> &'static Self {
        &TALL
    }

    /// Characters of 7 by 7 pixels in 8 rows.
    pub(crate) fn square() -> &'static Self {
        &SQUARE
    }

    pub(crate) fn glyph(&self, character: char) -> Option<&PixelGlyph> {
        self.0.get(&fold_width(character))
    }

    /// Reads lines of `CODE:ROWS`, both in hexadecimal, as GNU Unifont keeps its glyphs.
    fn parse(hex: &str) -> Self {
        let entry = |line: &str| {
            let (code, rows) = line.split_once(':')?;
            let character = char::from_u32(u32::from_str_radix(code, 16).ok()?)?;
            let bytes = u128::from_str_radix(rows, 16).ok()?.to_be_bytes();
            let rows = bytes[bytes.len() - rows.len() / 2..].to_vec();
            Some((fold_width(character), PixelGlyph(rows)))
        };
        Self(hex.lines().filter_map(entry).collect())
    }
}
