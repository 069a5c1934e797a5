//! The rain as characters and colours, for a terminal.

use planar::Rgb;

use super::Effect;
use super::drops::{Drops, Swaps};
use crate::glyphs::{Chooser, stray_tone};
use crate::grid::{Column, places};
use crate::picture::Picture;

/// One place in a grid of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Never a control character. `None` is the right half of a character two columns wide.
    pub character: Option<char>,
    /// The character's colour.
    pub colour: Rgb,
    /// The colour behind it.
    pub background: Rgb,
}

impl Effect {
    /// Replaces `out` with the rain at a moment as rows of cells, from the top.
    ///
    /// The picture, of any size, is stretched over the whole grid.
    pub fn cells(
        &mut self,
        picture: &Picture,
        [columns, rows]: [usize; 2],
        seconds: f64,
        out: &mut Vec<Cell>,
    ) {
        let seconds = self.within_loop(seconds);
        let (timing, characters) = (self.timing(seconds), self.look.characters());
        let chooser = Chooser::new(&self.look, seconds, characters.len());
        let text = Vec::from_iter(self.look.text.chars());
        out.clear();
        out.extend(places([columns, rows]).map(|(x, y)| {
            let column = Column::new(self.seed, x);
            let luma = picture.luma_row(y * picture.height() / rows);
            let luma = luma.get(x * picture.width() / columns).map(|&luma| f32::from(luma) / 255.0);
            let tone = luma.map_or(stray_tone(column.cell(y)), |luma| chooser.tone(luma));
            let choice = chooser.choose(tone, Swaps::new(timing).draw(column.cell(y)));
            let fade = Drops::new(column, timing).fade(y as f32);
            let place = x.checked_sub(columns.saturating_sub(text.len()) / 2);
            let letter = place.and_then(|place| text.get(place)).filter(|_| y == rows / 2);
            let light = luma.map_or(fade, |_| tone * (0.5 + fade)).max(letter.map_or(0.0, |_| 1.0));
            let character = *letter.unwrap_or(&characters[choice]);
            Cell {
                character: Some(if character.is_control() { ' ' } else { character }),
                colour: self.look.colour.map(|level| (f32::from(level) * light) as u8),
                background: [0; 3],
            }
        }));
    }
}
