//! A bloom, enlarged to the frame's size a row at a time.

use super::plane::repeat_edges;
use super::{Bloom, UNITY, scale};

/// One thread's view of a [`Bloom`]. It is quickest from the top down.
pub(crate) struct Halo<'a> {
    bloom: &'a Bloom,
    /// The grid's latest even and odd rows at full width, each with its number.
    wide: [(Option<usize>, Vec<u16>); 2],
    padded: Vec<u16>,
}

impl<'a> Halo<'a> {
    pub(crate) fn new(bloom: &'a Bloom) -> Self {
        let width = bloom.columns * bloom.step;
        Self { bloom, wide: [(); 2].map(|()| (None, vec![0; width])), padded: Vec::new() }
    }

    /// Writes the bloom on row `y` of the frame.
    #[inline(always)]
    pub(crate) fn write(&mut self, y: usize, light: &mut [u16]) {
        light.fill(0);
        self.add_to(y, light);
    }

    /// Adds the bloom on row `y` of the frame to `light`.
    #[inline(always)]
    pub(crate) fn add_to(&mut self, y: usize, light: &mut [u16]) {
        let last = self.bloom.total.len() / self.bloom.columns - 1;
        let place = ((y as f32 + 0.5) / self.bloom.step as f32 - 0.5).max(0.0);
        let rows = [(place as usize).min(last), (place as usize + 1).min(last)];
        for row in rows {
            self.widen(row);
        }
        let (upper, lower) = (&self.wide[rows[0] % 2].1, &self.wide[rows[1] % 2].1);
        let weight = (place.fract() * UNITY) as u16;
        for ((light, &upper), &lower) in light.iter_mut().zip(upper).zip(lower) {
            let between = (upper - scale(upper, weight)).saturating_add(scale(lower, weight));
            *light = light.saturating_add(between);
        }
    }

    #[inline(always)]
    fn widen(&mut self, row: usize) {
        let (held, wide) = &mut self.wide[row % 2];
        if held.replace(row) == Some(row) {
            return;
        }
        let mut width = self.bloom.columns;
        wide[..width].copy_from_slice(&self.bloom.total[row * width..][..width]);
        while width < wide.len() {
            self.padded.resize(width + 2, 0);
            self.padded[1..=width].copy_from_slice(&wide[..width]);
            repeat_edges(&mut self.padded, width);
            let (left, own, right) = (&self.padded, &self.padded[1..], &self.padded[2..]);
            let pairs = wide.as_chunks_mut::<2>().0.iter_mut();
            for (((pair, &left), &own), &right) in pairs.zip(left).zip(own).zip(right) {
                let most = own - own / 4;
                *pair = [most + left / 4, most + right / 4];
            }
            width *= 2;
        }
    }
}
