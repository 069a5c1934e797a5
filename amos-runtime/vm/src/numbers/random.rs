//! `Rnd`.

#[derive(Debug, Default)]
pub struct Random {
    pub seed: u32,
    last: i32,
}

impl Random {
    /// From 0 to the magnitude of `limit`, both included; for 0, the last number again. AMOS adds
    /// the `beam`'s position to each draw unless `limit` is negative.
    pub fn next(&mut self, limit: i32, beam: u16) -> i32 {
        let magnitude = limit.unsigned_abs();
        if magnitude > 0 {
            let mask = u32::MAX >> magnitude.leading_zeros().max(8);
            let noise = if limit > 0 { beam } else { 0 };
            self.last = loop {
                let draw = self.step() >> 8;
                let mixed = draw & !0xFFFF | u32::from((draw as u16).wrapping_add(noise));
                if mixed & mask <= magnitude {
                    break (mixed & mask) as i32;
                }
            };
        }
        self.last
    }

    /// A linear congruence, except that the cross products are rotated where they should be
    /// shifted.
    fn step(&mut self) -> u32 {
        const MULTIPLIER: u32 = 0xBB40_E62D;
        let halves = |n: u32| (n >> 16, n & 0xFFFF);
        let ((a, b), (c, d)) = (halves(MULTIPLIER), halves(self.seed));
        let terms = [b * d, (a * d).rotate_left(16), (b * c).rotate_left(16), 1];
        self.seed = terms.into_iter().fold(0, u32::wrapping_add);
        self.seed
    }
}
