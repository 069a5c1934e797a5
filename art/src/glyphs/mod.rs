//! Characters: their shapes, and which one a cell shows.

mod atlas;
mod blocks;
mod caption;
mod fonts;
mod pixel;
mod roll;

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

pub(crate) use atlas::Atlas;
pub(crate) use caption::Caption;
pub(crate) use fonts::{Shape, load_shapes};
pub(crate) use pixel::{PixelFont, PixelGlyph, STROKE};
pub(crate) use roll::{Chooser, stray_tone};

const WIDTH_FORMS: RangeInclusive<char> = '\u{FF00}'..='\u{FFEF}';

/// The usual form of a half-width or full-width character, so that one glyph serves both.
fn fold_width(character: char) -> char {
    match character.nfkc().next() {
        Some(usual) if WIDTH_FORMS.contains(&character) => usual,
        _ => character,
    }
}
