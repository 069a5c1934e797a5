//! Baking: a photo becomes a 32-colour picture whose figure shows in the rain while only the
//! palette moves.

mod figure;
mod listing;
mod tiers;

use figure::Figure;
use tiers::Tiers;

use crate::Error;
use crate::cycling::CyclingPicture;
use crate::glyphs::{
    Atlas, Caption, Chooser, PixelFont, PixelGlyph, STROKE, load_shapes, stray_tone,
};
use crate::grid::{Column, places};
use crate::look::{Control, FontChoice, Look};
use crate::picture::Picture;

pub use listing::listing;

const CELL: usize = PixelGlyph::WIDTH;
const SCREEN: [usize; 2] = [CyclingPicture::WIDTH, CyclingPicture::HEIGHT];
const CELLS: [usize; 2] = [SCREEN[0] / CELL, SCREEN[1] / CELL];

/// Bayer's thresholds, in sixteenths, for mixing two tiers.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// How many tiers the ground of a white area climbs for each unit of `background`.
const GROUND_CLIMB: f32 = 7.5;
/// The ground rises with this power of the tone, which leaves the shadows clear for the code.
const GROUND_GAMMA: f32 = 1.7;
/// The tiers that a column of pure rain may have: most are far away.
const DEPTHS: [usize; 8] = [0, 0, 0, 1, 1, 2, 2, 3];

/// Bakes the start of a look over a picture, which is fitted whole into 320x256.
///
/// The characters have one size and the drops one spacing, so the controls for those, and for the
/// amount, the trail and the glow's floor, do not apply.
pub fn bake(picture: &Picture, look: &Look, seed: u64) -> Result<CyclingPicture, Error> {
    let glyphs = pixel_glyphs(look)?;
    let caption = Caption::new(look, look.weight_at(0.0), SCREEN, picture)?;
    let tiers = Tiers::new(look.at(Control::Speed, 0.0));
    let mut baker = Baker {
        baked: CyclingPicture::new(tiers::palette(look.colour), tiers.cycles()),
        chooser: Chooser::new(look, 0.0, glyphs.len()),
        tiers,
        seed,
    };
    if picture.has_figure() {
        let figure = Figure::fit(picture);
        baker.draw_ground(&figure, look.at(Control::Background, 0.0));
        baker.draw_code(&figure, &glyphs);
    } else {
        baker.draw_pure_rain(&glyphs);
    }
    baker.draw_caption(&caption);
    Ok(baker.baked)
}

/// The ramp in the pixel font, or in a smooth font where one is chosen or the pixel font lacks it.
fn pixel_glyphs(look: &Look) -> Result<Vec<PixelGlyph>, Error> {
    let characters = look.characters();
    let shapes = load_shapes(&characters, &look.font, look.weight_at(0.0))?;
    let atlas = Atlas::new(&shapes, CELL as f32, CELL as f32);
    let glyph = |(tile, character)| match PixelFont::square().glyph(character) {
        Some(drawn) if look.font == FontChoice::Monospace => drawn.clone(),
        _ => PixelGlyph::from_tile(&atlas, tile),
    };
    Ok(characters.into_iter().enumerate().map(glyph).collect())
}

struct Baker {
    baked: CyclingPicture,
    chooser: Chooser,
    tiers: Tiers,
    seed: u64,
}

impl Baker {
    /// The glow behind the code, dithered between the dimmer tiers.
    fn draw_ground(&mut self, figure: &Figure, background: f32) {
        // It stays under the brightest tier, so that characters always stand out.
        let climb = (background * GROUND_CLIMB).min(Tiers::COUNT as f32 - 1.0);
        for (x, y) in places(SCREEN) {
            let threshold = (f32::from(DITHER[y % 4][x % 4]) + 0.5) / 16.0;
            let tone = self.chooser.tone(figure.at(x, y));
            let level = libm::powf(tone, GROUND_GAMMA) * climb + threshold;
            if let Some(tier) = (level as usize).checked_sub(1) {
                let column = Column::new(self.seed, x / CELL);
                let register = self.tiers.register(tier, column, y / CELL);
                self.baked.plot(x, y, register);
            }
        }
    }

    /// Each pixel of a character takes the tier of its own tone, which keeps outlines sharp.
    fn draw_code(&mut self, figure: &Figure, glyphs: &[PixelGlyph]) {
        for (number, row) in places(CELLS) {
            let column = Column::new(self.seed, number);
            let on_screen = |(x, y)| (number * CELL + x, row * CELL + y);
            let tone = |(x, y)| self.chooser.tone(figure.at(x, y));
            let total: f32 = places([CELL; 2]).map(on_screen).map(tone).sum();
            let choice = self.chooser.choose(total / (CELL * CELL) as f32, column.cell(row));
            for (x, y) in glyphs[choice].strokes().map(on_screen) {
                let tone = tone((x, y));
                if !self.chooser.is_dark(tone) {
                    let tier = (tone * Tiers::COUNT as f32) as usize;
                    self.baked.plot(x, y, self.tiers.register(tier, column, row));
                }
            }
        }
    }

    /// With no figure the tiers are depths.
    fn draw_pure_rain(&mut self, glyphs: &[PixelGlyph]) {
        for (number, row) in places(CELLS) {
            let column = Column::new(self.seed, number);
            let tier = DEPTHS[column.pace().below(DEPTHS.len())];
            let cell = column.cell(row);
            let glyph = &glyphs[self.chooser.choose(stray_tone(cell), cell)];
            let register = self.tiers.register(tier, column, row);
            self.baked.stamp(glyph, number * CELL, row * CELL, register);
        }
    }

    fn draw_caption(&mut self, caption: &Caption) {
        for y in 0..CyclingPicture::HEIGHT {
            let (left, coverage) = caption.row(y).unwrap_or_default();
            for (x, &covered) in (left..).zip(coverage) {
                let column = Column::new(self.seed, x / CELL);
                let lit = self.tiers.register(Tiers::COUNT - 1, column, y / CELL);
                self.baked.plot(x, y, if covered >= STROKE { lit } else { 0 });
            }
        }
    }
}
