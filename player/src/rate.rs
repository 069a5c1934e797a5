//! Frame rates.

/// So many frames in so many seconds, such as 30000 in 1001. Neither is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    /// The numerator.
    pub frames: u32,
    /// The denominator.
    pub seconds: u32,
}

impl Rate {
    /// That of a PAL Amiga.
    pub const PAL: Self = Self { frames: 50, seconds: 1 };

    /// The time at which frame `number` begins, in seconds.
    pub fn time_of(self, number: u64) -> f64 {
        number as f64 * f64::from(self.seconds) / f64::from(self.frames)
    }
}
