//! The blitter's line mode.

use super::{Course, Minterm};
use crate::ram::Pointer;

/// A line in one bitplane, in the terms of the blitter's registers. [`Line::between`] works them out.
///
/// For each dot, A is `pen` moved to the dot's place, B is the texture's bit, and C is the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// The word that holds the next dot.
    pub address: u32,
    /// The next dot's place in that word, 0 to 15 from the left.
    pub bit: u8,
    /// The distance between rows.
    pub row_bytes: i16,
    /// The number of dots.
    pub length: u16,
    /// Every step goes sideways, and only some go up or down; otherwise the reverse.
    pub x_major: bool,
    /// The step that is always taken goes up or left.
    pub major_backwards: bool,
    /// The step that is sometimes taken goes up or left.
    pub minor_backwards: bool,
    /// Bresenham's error term.
    pub error: i16,
    /// Whether the error counts as negative, which makes the next step a straight one.
    pub error_negative: bool,
    /// What a straight step adds to the error.
    pub straight_step: i16,
    /// What a diagonal step adds to the error.
    pub diagonal_step: i16,
    /// The dot: `$8000` for one pixel.
    pub pen: u16,
    /// The pattern of dots, from its high bit on.
    pub texture: u16,
    /// Draws one dot in each row only, as an outline for filling needs.
    pub single_dot: bool,
    /// How a dot combines with the plane.
    pub minterm: Minterm,
}

impl Line {
    /// The bus cycles for each dot.
    pub const CYCLES_PER_DOT: usize = 4;

    /// A solid line that sets both end points (x, y) and the dots between them, in the plane at
    /// address `plane`. Nothing is clipped, and the ends may be up to 8,191 pixels apart.
    pub fn between(
        plane: u32,
        row_bytes: i16,
        (x, y): (u16, u16),
        (end_x, end_y): (u16, u16),
    ) -> Self {
        let course = Course::between([x.into(), y.into()], [end_x.into(), end_y.into()]);
        let offset = i32::from(y) * i32::from(row_bytes) + i32::from(x / 16 * 2);
        Self {
            address: plane.wrapping_add_signed(offset),
            bit: (x % 16) as u8,
            row_bytes,
            length: x.abs_diff(end_x).max(y.abs_diff(end_y)).saturating_add(1),
            x_major: course.x_major,
            major_backwards: course.major_backwards,
            minor_backwards: course.minor_backwards,
            error: course.error as i16,
            error_negative: course.error_negative,
            straight_step: course.straight_step as i16,
            diagonal_step: course.diagonal_step as i16,
            pen: 0x8000,
            texture: u16::MAX,
            single_dot: false,
            minterm: Minterm::COOKIE_CUT,
        }
    }

    /// Draws the line, and leaves position, error and texture where a longer one would go on.
    /// The result is true if every word that it produced was zero.
    pub fn draw(&mut self, ram: &mut [u8]) -> bool {
        let (mut any, mut row_has_dot) = (0, false);
        let mut course = self.course();
        for _ in 0..self.length {
            let at = Pointer::new(self.address);
            let texture = if self.texture & 0x8000 == 0 { 0 } else { u16::MAX };
            let word =
                self.minterm.apply_to_words(self.pen >> (self.bit % 16), texture, at.read(ram));
            if !(self.single_dot && row_has_dot) {
                at.write(ram, word);
                any |= word;
            }
            self.texture = self.texture.rotate_left(1);

            let [across, down] = course.step();
            let bit = i32::from(self.bit % 16) + across;
            self.bit = bit.rem_euclid(16) as u8;
            let bytes = 2 * bit.div_euclid(16) + i32::from(self.row_bytes) * down;
            self.address = self.address.wrapping_add_signed(bytes);
            row_has_dot = down == 0;
        }
        (self.error, self.error_negative) = ((course.error >> 16) as i16, course.error_negative);
        any == 0
    }

    fn course(&self) -> Course {
        // In the high half, the terms overflow as the registers do.
        let widened = |term: i16| i32::from(term) << 16;
        Course {
            x_major: self.x_major,
            major_backwards: self.major_backwards,
            minor_backwards: self.minor_backwards,
            error: widened(self.error),
            error_negative: self.error_negative,
            straight_step: widened(self.straight_step),
            diagonal_step: widened(self.diagonal_step),
        }
    }
}
