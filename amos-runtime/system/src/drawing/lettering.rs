//! Graphic text, in any font and at any pixel.

use super::Painter;
use super::graphics::{TextStyle, overlap};
use super::mask::{Mask, bits_within, words_of};
use crate::cost;

impl Painter<'_> {
    /// Writes `text` with its baseline at the cursor, which moves to its end.
    pub fn text(&mut self, text: &[u8]) {
        let (font, style) = (&*self.graphics.font, self.graphics.text_style);
        let [left, baseline] = self.graphics.cursor;
        let right = left.saturating_add(font.length(text));
        let top = baseline - font.baseline;
        let slant = |y: i32| {
            if style.contains(TextStyle::ITALIC) { (baseline - y) >> 1 } else { 0 }
        };
        let smear = if style.contains(TextStyle::BOLD) { font.bold_smear } else { 0 };
        let rows = top..top + font.height;

        // Each character with the column of its first pixel. It may reach beyond the pen's travel.
        let placed = text.iter().scan(left, |pen, &code| {
            let character = font.character(code);
            let x = pen.saturating_add(character.kern);
            *pen = x.saturating_add(character.space);
            Some((character, x.clamp(-FAR, FAR)))
        });
        let inked = placed.clone().fold(left..right.min(FAR), |span, (character, x)| {
            span.start.min(x)..span.end.max(x + character.width as i32)
        });
        let columns = inked.start + slant(rows.end - 1)..inked.end + slant(top) + smear;

        if let Some(bounds) = overlap(&[columns, rows], &self.graphics.clip) {
            let mut mask = Mask::new(bounds.clone());
            for y in bounds[1].clone() {
                for (character, x) in placed.clone() {
                    let x = x + slant(y);
                    let visible = (bounds[0].start - smear - x).max(0)..bounds[0].end - x;
                    for column in
                        (visible.start..visible.end.min(character.width as i32)).step_by(16)
                    {
                        let bits = font.bits(character, column as usize, (y - top) as usize);
                        mask.add_bits([x + column, y], bits);
                        if smear != 0 {
                            mask.add_bits([x + column + smear, y], bits);
                        }
                    }
                }
                if style.contains(TextStyle::UNDERLINED) && y == baseline + 1 {
                    underline(mask.row_mut(y));
                }
            }
            let brush = self.graphics.brush();
            self.canvas.change_rows(&bounds, |plane, y, words| {
                for ((word, &bits), index) in
                    words.iter_mut().zip(mask.row(y)).zip(words_of(&bounds[0]))
                {
                    let within = bits_within(&bounds[0], index);
                    *word =
                        brush.apply(plane, u16::from_be_bytes(*word), bits, within).to_be_bytes();
                }
            });
        }
        self.canvas.micros += cost::SHAPE + cost::LETTER * text.len();
        self.graphics.locate(Some(right), None);
    }
}

/// Further from the screen than any character or slant can reach back from.
const FAR: i32 = 1 << 20;

/// The line stays a pixel clear of descenders.
fn underline(row: &mut [u16]) {
    let mut previous = 0;
    for index in 0..row.len() {
        let (word, next) = (row[index], row.get(index + 1).copied().unwrap_or(0));
        row[index] = word | !(word << 1 | word >> 1 | previous << 15 | next >> 15);
        previous = word;
    }
}
