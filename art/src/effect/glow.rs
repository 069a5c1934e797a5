//! A slightly blurred copy of the picture's brightness, to glow behind the code.

use crate::light::scale;
use crate::picture::Picture;

/// Each of the four taps lies this share of a cell from the pixel, on both axes.
const TAP_OFFSET: f64 = 0.3;
/// The two rows around a tap share this weight, so that all of them add up within 15 bits.
const ROW_WEIGHT: u16 = 64;

/// What a white picture blurs to.
pub(super) const WHITE: f32 = 255.0 * 256.0;

/// Averages four smoothly sampled taps, first down the picture and then across it.
pub(super) struct Blur {
    /// A tap lies between this many pixels away and the next.
    near: usize,
    far_share: f64,
    /// The average down the picture, with the edge pixels repeated past both ends.
    padded: Vec<u16>,
}

impl Blur {
    pub(super) fn new(width: usize, cell: f64) -> Self {
        let distance = cell * TAP_OFFSET;
        let near = distance as usize;
        Self { near, far_share: distance.fract(), padded: vec![0; width + 2 * (near + 1)] }
    }

    /// Blurs row `y` into `soft`, from 0 to [`WHITE`].
    #[inline(always)]
    pub(super) fn row(&mut self, picture: &Picture, y: usize, soft: &mut [u16]) {
        self.average_down(picture, y);
        let (width, reach) = (soft.len(), self.near + 1);
        let from = |start: usize| &self.padded[start..][..width];
        let (far_left, near_left) = (from(0), from(1));
        let (near_right, far_right) = (from(2 * reach - 1), from(2 * reach));
        let far_weight = (self.far_share * f64::from(u16::MAX)) as u16;
        for x in 0..width {
            soft[x] = scale(near_left[x] + near_right[x], u16::MAX - far_weight)
                + scale(far_left[x] + far_right[x], far_weight);
        }
    }

    #[inline(always)]
    fn average_down(&mut self, picture: &Picture, y: usize) {
        let (width, reach) = (picture.width(), self.near + 1);
        let above = |distance| &picture.luma_row(y.saturating_sub(distance))[..width];
        let below =
            |distance: usize| &picture.luma_row((y + distance).min(picture.height() - 1))[..width];
        let (near_above, near_below) = (above(self.near), below(self.near));
        let (far_above, far_below) = (above(reach), below(reach));
        let far_weight = (self.far_share * f64::from(ROW_WEIGHT)).round() as u16;

        let (left, rest) = self.padded.split_at_mut(reach);
        let (row, right) = rest.split_at_mut(width);
        for x in 0..width {
            let near = u16::from(near_above[x]) + u16::from(near_below[x]);
            let far = u16::from(far_above[x]) + u16::from(far_below[x]);
            row[x] = near * (ROW_WEIGHT - far_weight) + far * far_weight;
        }
        left.fill(row[0]);
        right.fill(row[width - 1]);
    }
}
