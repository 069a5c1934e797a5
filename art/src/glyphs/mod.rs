//! Characters: their shapes, and which one a cell shows.

mod atlas;
mod blocks;
mod caption;
mod fonts;
mod pixel;
mod roll;

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

pub(crate) use atlas::{Atlas, Cut};
pub(crate) use caption::Caption;
pub(crate) use fonts::{Shape, load_shapes, ramp_shapes};
pub(crate) use pixel::{PixelFont, PixelGlyph, STROKE};
pub(crate) use roll::{Chooser, stray_tone};

const WIDTH_FORMS: RangeInclusive<char> = '\u{FF00}'..='\u{FFEF}';
const KATAKANA: RangeInclusive<char> = '\u{30A1}'..='\u{30FC}';
const HALF_WIDTH_KATAKANA: RangeInclusive<char> = '\u{FF65}'..='\u{FF9D}';

/// The usual form of a half-width or full-width character, so that one glyph serves both.
fn fold_width(character: char) -> char {
    match character.nfkc().next() {
        Some(usual) if WIDTH_FORMS.contains(&character) => usual,
        _ => character,
    }
}

/// Whether a look's `mirror` turns it round. Other characters stay as they are, to be read.
pub(crate) fn is_katakana(character: char) -> bool {
    KATAKANA.contains(&fold_width(character))
}

/// The half-width form of a katakana that has one.
pub(crate) fn narrow(character: char) -> char {
    if !KATAKANA.contains(&character) {
        return character;
    }
    HALF_WIDTH_KATAKANA.into_iter().find(|&half| fold_width(half) == character).unwrap_or(character)
}
