//! Writes characters on the bitplanes, eight at a time.

use super::cells::spread;
use super::window::{Area, Combine, Font, Parts, Style};
use crate::cost;
use crate::drawing::Canvas;
use crate::glyphs::CELL;

/// So many characters are drawn at once, with a line of them all in one number.
const GROUP: usize = size_of::<u64>();
/// The pixels that `Shade On` keeps, on even and odd lines.
const SHADE: [u64; 2] = [0xAAAA_AAAA_AAAA_AAAA, 0x5555_5555_5555_5555];

impl Canvas<'_> {
    /// Writes `codes` in `font`, from the first cell of `area` on. They must fit its row.
    pub(super) fn put_characters(&mut self, area: Area, codes: &[u8], font: &Font, style: &Style) {
        self.charge_characters(codes.len());
        if area.top + CELL > self.height {
            return;
        }
        for (number, group) in codes.chunks(GROUP).enumerate() {
            let mut glyphs = [0; GROUP];
            for (glyph, &code) in glyphs.iter_mut().zip(group) {
                *glyph = u64::from_le_bytes(font[usize::from(code)]);
            }
            let first = area.top * self.row_bytes + area.left + number * GROUP;
            self.put_group(first, group.len(), Inks::of(lines_of(glyphs), style), style);
        }
    }

    pub(super) fn charge_characters(&mut self, count: usize) {
        self.micros += cost::CHARACTER_PLANE * self.depth * count;
    }

    #[inline]
    fn put_group(&mut self, first: usize, count: usize, inks: Inks, style: &Style) {
        let (row_bytes, written) = (self.row_bytes, u64::MAX >> (8 * (GROUP - count)));
        for plane in (0..self.depth).filter(|plane| style.skipped_planes >> plane & 1 == 0) {
            let (pen, paper) = (spread(style.pen, plane), spread(style.paper, plane));
            let new: Lines = std::array::from_fn(|y| inks.pen[y] & pen | inks.paper[y] & paper);
            // Each way of combining keeps some of the old bits, and then flips some.
            let (kept, flipped) = match style.combine {
                Combine::Replace => ([0; CELL], new),
                Combine::Or => (new.map(|new| !new), new),
                Combine::Xor => ([u64::MAX; CELL], new),
                Combine::And => (new, [0; CELL]),
                Combine::Ignore => continue,
            };
            let bytes = &mut self.plane(plane)[first..];
            for (y, (kept, flipped)) in kept.into_iter().zip(flipped).enumerate() {
                let (kept, flipped) = (kept | !written, flipped & written);
                let line = &mut bytes[y * row_bytes..];
                match line.first_chunk_mut() {
                    Some(line) => {
                        *line = (u64::from_le_bytes(*line) & kept ^ flipped).to_le_bytes()
                    }
                    None => change_last_bytes(line, kept, flipped),
                }
            }
        }
    }
}

/// Each line of a group of characters, with the first character in its low byte.
type Lines = [u64; CELL];

/// The pixels of a group that get the pen's colour, and those that get the paper's.
#[derive(Clone, Copy)]
struct Inks {
    pen: Lines,
    paper: Lines,
}

impl Inks {
    #[inline]
    fn of(mut lines: Lines, style: &Style) -> Self {
        let shade = if style.is_shaded { SHADE } else { [u64::MAX; 2] };
        lines.iter_mut().enumerate().for_each(|(y, line)| *line &= shade[y % 2]);
        let mut pen = if style.parts == Parts::Paper { [0; CELL] } else { lines };
        let mut paper = if style.parts == Parts::Pen { [0; CELL] } else { lines.map(|line| !line) };
        if style.is_underlined {
            (pen[CELL - 1], paper[CELL - 1]) = (shade[1], 0);
        }
        Self { pen, paper }
    }
}

/// Mirrors a square of bytes, so that a number for each character becomes one for each line.
#[inline]
fn lines_of(mut glyphs: [u64; GROUP]) -> Lines {
    for (step, mask) in [(1, 0x00FF_00FF_00FF_00FF), (2, 0x0000_FFFF_0000_FFFF), (4, 0xFFFF_FFFF)] {
        for upper in (0..GROUP).filter(|upper| upper & step == 0) {
            let differing = (glyphs[upper] >> (8 * step) ^ glyphs[upper + step]) & mask;
            glyphs[upper + step] ^= differing;
            glyphs[upper] ^= differing << (8 * step);
        }
    }
    glyphs
}

/// For the end of a plane, which has no room for a whole group.
#[cold]
fn change_last_bytes(bytes: &mut [u8], kept: u64, flipped: u64) {
    for ((byte, kept), flipped) in
        bytes.iter_mut().zip(kept.to_le_bytes()).zip(flipped.to_le_bytes())
    {
        *byte = *byte & kept ^ flipped;
    }
}
