//! Baking: a photo becomes a 32-colour picture whose figure shows in the rain while only the
//! palette moves.

mod figure;
mod listing;
mod tiers;

use figure::Figure;
use tiers::{Tier, Tiers};

use crate::Error;
use crate::cycling::CyclingPicture;
use crate::glyphs::{
    Atlas, Caption, Chooser, PixelFont, PixelGlyph, STROKE, is_katakana, ramp_shapes, stray_tone,
};
use crate::grid::{Column, places};
use crate::look::{Control, FontChoice, Look};
use crate::picture::Picture;

pub use listing::listing;

const CELL: usize = PixelGlyph::WIDTH;
const SCREEN: [usize; 2] = [CyclingPicture::WIDTH, CyclingPicture::HEIGHT];
const COLUMNS: usize = SCREEN[0] / CELL;
/// The height of the characters that fall before the figure. Its own are square.
const TALL_CELL: usize = 11;

/// The share of the columns that carry a near streak. The others leave room for it to be seen.
const STREAKS: f32 = 0.45;
/// The tone from which a streak is the bright one.
const LIT: f32 = 0.42;
/// The figure's shades rise with this power of the tone, which leaves the shadows clear.
const GAMMA: f32 = 1.25;
/// The ground's share of the characters' light, for each unit of `background`, and at most.
const GROUND: f32 = 1.8;
const BRIGHTEST_GROUND: f32 = 0.75;

/// Bakes the start of a look over a picture, which is fitted whole into 320x256.
///
/// Of the look's numbers, only those in [`BAKED_CONTROLS`] apply.
pub fn bake(picture: &Picture, look: &Look, seed: u64) -> Result<CyclingPicture, Error> {
    let square = pixel_glyphs(look, PixelFont::square(), CELL)?;
    let tall = pixel_glyphs(look, PixelFont::tall(), TALL_CELL)?;
    let tall = Vec::from_iter(tall.iter().map(PixelGlyph::bold));
    let caption = Caption::new(look, look.weight_at(0.0), SCREEN, picture)?;
    let figure = picture.has_figure().then(|| Figure::fit(picture, look)).transpose()?;
    let tiers =
        Tiers::new(if figure.is_some() { &tiers::PORTRAIT } else { &tiers::PURE_RAIN }, look);
    let chooser = Chooser::new(look, 0.0, square.len());
    let mut baker = Baker { baked: tiers.canvas(look), chooser, tiers, figure, seed };

    baker.draw_ground((look.at(Control::Background, 0.0) * GROUND).min(BRIGHTEST_GROUND));
    // Streaks come at uneven steps, but never in a crowd or after a long gap.
    let mut due = 0.0;
    for number in 0..COLUMNS {
        due += STREAKS * (0.4 + 1.2 * Column::new(seed, number).gap().unit());
        let is_streak = due >= 1.0;
        due = due.fract();
        baker.draw_column(number, is_streak, if is_streak { &tall } else { &square });
    }
    baker.draw_caption(&caption);
    Ok(baker.baked)
}

/// The numbers of a look that 32 colours can vary.
pub const BAKED_CONTROLS: [Control; 7] = [
    Control::Background,
    Control::BlackLevel,
    Control::WhiteLevel,
    Control::Gamma,
    Control::Weight,
    Control::Speed,
    Control::Roll,
];

/// The ramp in a pixel font, or in a smooth font where one is chosen or the pixel font lacks it.
fn pixel_glyphs(look: &Look, font: &PixelFont, height: usize) -> Result<Vec<PixelGlyph>, Error> {
    let atlas = Atlas::new(&ramp_shapes(look, look.weight_at(0.0))?, CELL as f32, height as f32);
    let glyph = |(tile, character)| match font.glyph(character) {
        Some(drawn) if look.font == FontChoice::Monospace => {
            if look.mirror && is_katakana(character) { drawn.mirrored() } else { drawn.clone() }
        }
        _ => PixelGlyph::from_tile(&atlas, tile),
    };
    Ok(look.characters().into_iter().enumerate().map(glyph).collect())
}

struct Baker {
    baked: CyclingPicture,
    chooser: Chooser,
    tiers: Tiers,
    figure: Option<Figure>,
    seed: u64,
}

impl Baker {
    fn tone(&self, (x, y): (usize, usize)) -> Option<f32> {
        Some(self.chooser.tone(self.figure.as_ref()?.at(x, y.min(SCREEN[1] - 1))))
    }

    /// The glow behind the code.
    fn draw_ground(&mut self, strength: f32) {
        for (x, y) in places(SCREEN) {
            let tone = self.tone((x, y)).unwrap_or(0.0);
            self.baked.plot(x, y, self.tiers.still(libm::powf(tone, GAMMA) * strength));
        }
    }

    /// Each pixel of a character follows its own tone, which keeps outlines sharp. With no figure,
    /// the columns between the streaks rain further away.
    fn draw_column(&mut self, number: usize, is_streak: bool, glyphs: &[PixelGlyph]) {
        let (column, height) =
            (Column::new(self.seed, number), if is_streak { TALL_CELL } else { CELL });
        for row in 0..SCREEN[1].div_ceil(height) {
            let (cell, on_screen) =
                (column.cell(row), |(x, y)| (number * CELL + x, row * height + y));
            let total: Option<f32> =
                places([CELL, height]).map(|at| self.tone(on_screen(at))).sum();
            let tone = total.map_or(stray_tone(cell), |total| total / (CELL * height) as f32);
            for (x, y) in glyphs[self.chooser.choose(tone, cell)].strokes().map(on_screen) {
                let falling = |tier| self.tiers.falling(tier, column, row);
                let register = match self.tone((x, y)) {
                    None => falling(if is_streak { Tier::Bright } else { Tier::Dim }),
                    Some(tone) if self.chooser.is_dark(tone) => continue,
                    Some(tone) if is_streak => {
                        falling(if tone < LIT { Tier::Dim } else { Tier::Bright })
                    }
                    Some(tone) => self.tiers.still(libm::powf(tone, GAMMA)),
                };
                self.baked.plot(x, y, register);
            }
        }
    }

    fn draw_caption(&mut self, caption: &Caption) {
        let lit = self.tiers.still(1.0);
        for y in 0..CyclingPicture::HEIGHT {
            let (left, coverage) = caption.row(y).unwrap_or_default();
            for (x, &covered) in (left..).zip(coverage) {
                self.baked.plot(x, y, if covered >= STROKE { lit } else { 0 });
            }
        }
    }
}
