//! A small picture of light, and the steps of a pyramid of blurs.

/// Rows from the top. Past an edge, the pixels at the edge repeat.
#[derive(Clone, Debug, Default)]
pub(super) struct Plane {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) light: Vec<f32>,
}

impl Plane {
    pub(super) fn resize(&mut self, width: usize, height: usize) {
        (self.width, self.height) = (width, height);
        self.light.resize(width * height, 0.0);
    }

    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> &[f32] {
        &self.light[y.min(self.height - 1) * self.width..][..self.width]
    }

    /// Becomes `larger` at half its size, through the kernel 1 3 3 1.
    #[inline(always)]
    pub(super) fn halve(&mut self, larger: &Self, padded: &mut Vec<f32>) {
        self.resize(larger.width.div_ceil(2), larger.height.div_ceil(2));
        padded.resize(2 * self.width + 2, 0.0);
        for (y, out) in self.light.chunks_exact_mut(self.width).enumerate() {
            let (above, upper) = (larger.row((2 * y).saturating_sub(1)), larger.row(2 * y));
            let (lower, below) = (larger.row(2 * y + 1), larger.row(2 * y + 2));
            let sums = &mut padded[1..][..larger.width];
            for x in 0..larger.width {
                sums[x] = above[x] + below[x] + 3.0 * (upper[x] + lower[x]);
            }
            repeat_edges(padded, larger.width);
            let pairs = padded.as_chunks::<2>().0;
            for ((out, left), right) in out.iter_mut().zip(pairs).zip(&pairs[1..]) {
                *out = (left[0] + right[1] + 3.0 * (left[1] + right[0])) / 64.0;
            }
        }
    }

    /// Becomes `source` times `weight`, blurred by the kernel 1 2 1.
    #[inline(always)]
    pub(super) fn blur(&mut self, source: &Self, weight: f32, padded: &mut Vec<f32>) {
        let width = source.width;
        self.resize(width, source.height);
        padded.resize(width + 2, 0.0);
        for (y, out) in self.light.chunks_exact_mut(width).enumerate() {
            let (above, own) = (source.row(y.saturating_sub(1)), source.row(y));
            let (below, sums) = (source.row(y + 1), &mut padded[1..][..width]);
            for x in 0..width {
                sums[x] = above[x] + below[x] + 2.0 * own[x];
            }
            repeat_edges(padded, width);
            let (left, own, right) = (&padded[..width], &padded[1..][..width], &padded[2..]);
            for (((out, left), own), right) in out.iter_mut().zip(left).zip(own).zip(right) {
                *out = (left + right + 2.0 * own) * (weight / 16.0);
            }
        }
    }

    /// Adds `smaller` at twice its size.
    #[inline(always)]
    pub(super) fn add_doubled(&mut self, smaller: &Self, padded: &mut Vec<f32>) {
        let width = smaller.width;
        padded.resize(width + 2, 0.0);
        for (y, out) in self.light.chunks_exact_mut(self.width).enumerate() {
            let other = if y % 2 == 0 { (y / 2).saturating_sub(1) } else { y / 2 + 1 };
            let (near, far) = (smaller.row(y / 2), smaller.row(other));
            let sums = &mut padded[1..][..width];
            for x in 0..width {
                sums[x] = (3.0 * near[x] + far[x]) / 16.0;
            }
            repeat_edges(padded, width);
            let (pairs, odd) = out.as_chunks_mut::<2>();
            let (left, own, right) = (&padded[..width], &padded[1..][..width], &padded[2..]);
            for (((out, left), own), right) in pairs.iter_mut().zip(left).zip(own).zip(right) {
                *out = [out[0] + (3.0 * own + left), out[1] + (3.0 * own + right)];
            }
            if let [last] = odd {
                *last += 3.0 * own[width - 1] + left[width - 1];
            }
        }
    }
}

/// Fills all of `padded` around the `width` values that start at its second place.
#[inline(always)]
pub(super) fn repeat_edges<T: Copy>(padded: &mut [T], width: usize) {
    padded[0] = padded[1];
    let last = padded[width];
    padded[width + 1..].fill(last);
}
