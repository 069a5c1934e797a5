//! The title, in letters folded from a strip of paper, and the small print.

use super::{DUSK, FIRE, INK, PAPER, outlined};
use crate::glyphs::{PixelFont, PixelGlyph};
use crate::spot::{Point, Spot};

pub(super) const TITLE_SIZE: [usize; 2] = [272, 62];
const TITLE: &str = "PAPER CRANE";
const LETTER_WIDTH: f32 = 25.0;
const SPACE_WIDTH: f32 = 13.0;
const HALF_STRIP: f32 = 2.7;
const PROMPT: &str = "PRESS FIRE TO FLAP";

/// The corners of each strip of a letter.
fn strips(letter: char) -> &'static [&'static [Point]] {
    const BOWL: &[Point] = &[(0., 28.), (0., 0.), (10., 0.), (16., 7.), (10., 15.), (0., 15.)];
    match letter {
        'P' => &[BOWL],
        'R' => &[BOWL, &[(7., 15.), (16., 28.)]],
        'A' => &[&[(-1., 28.), (7., 0.), (16., 28.)], &[(2., 20.), (13., 20.)]],
        'E' => &[&[(15., 0.), (0., 0.), (0., 28.), (15., 28.)], &[(0., 14.), (11., 14.)]],
        'C' => &[&[(16., 0.), (6., 0.), (0., 7.), (0., 21.), (6., 28.), (16., 28.)]],
        'N' => &[&[(0., 28.), (0., 0.), (15., 28.), (15., 0.)]],
        _ => &[],
    }
}

pub(super) fn title(at: Spot) -> Option<u8> {
    let left = (TITLE_SIZE[0] - PROMPT.len() * PixelGlyph::WIDTH) as f32 / 2.0;
    let prompt = |at: Spot| has_stroke(at.from((left, 46.0)), PROMPT).then_some(DUSK[9]);
    let shadow = || outlined(at.moved(-1.0, -2.0), INK, name).map(|_| INK);
    outlined(at, INK, name).or_else(shadow).or_else(|| outlined(at, INK, prompt))
}

/// Each fold shows the paper's other side, and shades the one beneath it.
fn name(at: Spot) -> Option<u8> {
    let mut at = at.from((8.0, 5.0));
    TITLE.chars().enumerate().find_map(|(index, letter)| {
        let own = at;
        at = at.moved(-if letter == ' ' { SPACE_WIDTH } else { LETTER_WIDTH }, 0.0);
        let ramp = if index < TITLE.len() / 2 { PAPER } else { [FIRE[2], FIRE[3], FIRE[4]] };
        let folds = || {
            strips(letter)
                .iter()
                .flat_map(|strip| strip.windows(2))
                .map(|it| own.off_line(it[0], it[1]))
        };
        let fold = folds().position(|off| off < HALF_STRIP)?;
        let is_shaded = folds().take(fold).any(|off| off < HALF_STRIP + 1.6);
        Some(ramp[if is_shaded { 0 } else { 2 - fold % 2 }])
    })
}

/// A character of the score, around its middle.
pub(super) fn score(at: Spot, character: char) -> Option<u8> {
    let colour = FIRE[(5.4 - at.y * 0.3).clamp(3.0, 6.0) as usize];
    has_stroke(at.moved(4.0, 6.0), &character.to_string()).then_some(colour)
}

fn has_stroke(at: Spot, text: &str) -> bool {
    let (x, y) = (at.x as usize, at.y as usize);
    let character = text.chars().nth(x / PixelGlyph::WIDTH).filter(|_| at.x >= 0.0 && at.y >= 0.0);
    let glyph = character.and_then(|it| PixelFont::tall().glyph(it));
    glyph.is_some_and(|it| it.bold().strokes().any(|stroke| stroke == (x % PixelGlyph::WIDTH, y)))
}
