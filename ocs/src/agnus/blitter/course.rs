//! The steps that the blitter takes along a line.

/// Bresenham's algorithm in the blitter's terms, apart from any memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course {
    pub(super) x_major: bool,
    pub(super) major_backwards: bool,
    pub(super) minor_backwards: bool,
    pub(super) error: i32,
    pub(super) error_negative: bool,
    pub(super) straight_step: i32,
    pub(super) diagonal_step: i32,
}

impl Course {
    /// The course from one point, as x and y, to another.
    pub fn between(from: [i32; 2], to: [i32; 2]) -> Self {
        let [across, down] = [0, 1].map(|axis| to[axis].wrapping_sub(from[axis]));
        let x_major = across.unsigned_abs() >= down.unsigned_abs();
        let (major, minor) = if x_major { (across, down) } else { (down, across) };
        let term = |minors: i32, majors: i32| {
            let times = |distance: i32, count| distance.wrapping_abs().wrapping_mul(count);
            times(minor, minors).wrapping_sub(times(major, majors))
        };
        Self {
            x_major,
            major_backwards: major < 0,
            minor_backwards: minor < 0,
            error: term(4, 2),
            error_negative: term(4, 2) < 0,
            straight_step: term(4, 0),
            diagonal_step: term(4, 4),
        }
    }

    /// The axis along which every step moves: 0 for x, 1 for y.
    pub fn major_axis(&self) -> usize {
        usize::from(!self.x_major)
    }

    /// Takes a step, and gives how far it has gone in x and y.
    #[inline]
    pub fn step(&mut self) -> [i32; 2] {
        let is_diagonal = !self.error_negative;
        let change = if is_diagonal { self.diagonal_step } else { self.straight_step };
        self.error = self.error.wrapping_add(change);
        self.error_negative = self.error < 0;
        self.movement(1, is_diagonal.into())
    }

    /// Takes `count` steps at once.
    pub fn skip(&mut self, count: i32) -> [i32; 2] {
        let straight = i64::from(self.straight_step);
        let turn = (straight - i64::from(self.diagonal_step)).max(1);
        let unturned = i64::from(self.error) + i64::from(count) * straight;
        let diagonals = if count == 0 { 0 } else { (unturned - straight).div_euclid(turn) + 1 };
        self.error = (unturned - diagonals * turn) as i32;
        self.error_negative = self.error < 0;
        self.movement(count, diagonals as i32)
    }

    #[inline]
    fn movement(&self, major: i32, minor: i32) -> [i32; 2] {
        let signed =
            |distance: i32, backwards| if backwards { distance.wrapping_neg() } else { distance };
        let (major, minor) =
            (signed(major, self.major_backwards), signed(minor, self.minor_backwards));
        if self.x_major { [major, minor] } else { [minor, major] }
    }
}
