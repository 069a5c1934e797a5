//! Which part of a picture to keep when the frame has another shape.

use std::str::FromStr;

use image::{DynamicImage, RgbaImage};

use crate::frame::Area;

/// The subject is looked for in a copy with at most this many pixels a side.
const THUMBNAIL: u32 = 96;
/// Detail in the colour of skin counts this many times, since a face matters most.
const SKIN: f64 = 10.0;
/// What a visible pixel counts for with no detail at all, which finds a plain cut-out.
const PRESENCE: f64 = 1.0;
/// Where subjects tend to be, across and down: heads are above the middle.
const USUAL_PLACE: [f64; 2] = [0.5, 0.35];
/// What a crop loses by lying as far from there as it can.
const UNUSUAL: f64 = 0.5;

/// What a crop keeps in view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    /// The part with the most detail, and faces before other things.
    #[default]
    Subject,
    /// A point, as shares of the width from the left and of the height from the top.
    Point([f64; 2]),
}

/// A focus was written in no known form.
#[derive(Debug, thiserror::Error)]
#[error("give subject, center, or a point from the top left such as 0.5,0.25 or 50%,25%")]
pub struct BadFocus;

impl FromStr for Focus {
    type Err = BadFocus;

    fn from_str(text: &str) -> Result<Self, BadFocus> {
        let share = |text: &str| {
            let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |n| (n, 100.0));
            let share = number.trim().parse::<f64>().map_err(|_| BadFocus)? / whole;
            if (0.0..=1.0).contains(&share) { Ok(share) } else { Err(BadFocus) }
        };
        match text.to_lowercase().as_str() {
            "subject" => Ok(Self::Subject),
            "center" | "centre" => Ok(Self::Point([0.5; 2])),
            point => {
                let (across, down) = point.split_once(',').ok_or(BadFocus)?;
                Ok(Self::Point([share(across)?, share(down)?]))
            }
        }
    }
}

/// A part of a picture, in shares of its width and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crop {
    /// How much is kept.
    pub kept: [f64; 2],
    /// How much of the rest lies to the left, and above.
    pub alignment: [f64; 2],
}

impl Crop {
    /// All of a picture.
    pub const WHOLE: Self = Self { kept: [1.0; 2], alignment: [0.5; 2] };

    /// The largest part of a picture of size `own` that has the shape of `frame`. The subject is
    /// looked for in `views`: the picture, or some frames of a video, at any size.
    pub fn new(own: [u32; 2], frame: [u32; 2], focus: Focus, views: &[DynamicImage]) -> Self {
        let [across, down] = [0, 1].map(|axis| f64::from(frame[axis]) / f64::from(own[axis]));
        let kept = [(across / down).min(1.0), (down / across).min(1.0)];
        let alignment = [0, 1].map(|axis| match focus {
            _ if kept[axis] == 1.0 => 0.5,
            Focus::Point(point) => {
                ((point[axis] - kept[axis] / 2.0) / (1.0 - kept[axis])).clamp(0.0, 1.0)
            }
            Focus::Subject => align_with_subject(views, axis, kept[axis]),
        });
        Self { kept, alignment }
    }

    /// That part of a picture of this size.
    pub(super) fn area(self, size: [u32; 2]) -> Area {
        let [columns, rows] = [0, 1].map(|axis| {
            let side = f64::from(size[axis]);
            let kept = (side * self.kept[axis]).round().max(1.0).min(side);
            let first = ((side - kept) * self.alignment[axis]) as usize;
            first..first + kept as usize
        });
        Area { columns, rows }
    }
}

fn align_with_subject(views: &[DynamicImage], axis: usize, kept: f64) -> f64 {
    let mut interest = [0.0; THUMBNAIL as usize];
    for view in views {
        add_interest(&view.thumbnail_exact(THUMBNAIL, THUMBNAIL).into_rgba8(), axis, &mut interest);
    }
    // What is everywhere tells no part from another.
    let least = interest.into_iter().fold(f64::INFINITY, f64::min);
    let score = |alignment: f64| {
        let middle = alignment * (1.0 - kept) + kept / 2.0;
        let weighted = interest.iter().enumerate().map(|(line, interest)| {
            // The edges of a crop count for less, so that the subject has room around it.
            let off_middle = ((line as f64 + 0.5) / f64::from(THUMBNAIL) - middle) / (kept / 2.0);
            (interest - least) * (2.0 - 2.0 * off_middle * off_middle).clamp(0.0, 1.0)
        });
        let unusual = (middle - USUAL_PLACE[axis]).abs() * 2.0;
        weighted.sum::<f64>() * (1.0 - UNUSUAL * unusual * unusual)
    };
    let alignments = (0..=THUMBNAIL).map(|step| f64::from(step) / f64::from(THUMBNAIL));
    alignments.fold(0.5, |best, other| if score(other) > score(best) { other } else { best })
}

/// Adds how much there is to see in each column, or each row.
fn add_interest(view: &RgbaImage, axis: usize, interest: &mut [f64]) {
    let seen = |x: u32, y: u32| {
        let [red, green, blue, alpha] = view.get_pixel(x, y).0.map(f64::from);
        [red, green, blue].map(|level| level * alpha / 255.0)
    };
    for (x, y, pixel) in view.enumerate_pixels() {
        let (own, last) = (seen(x, y), THUMBNAIL - 1);
        let neighbours = [seen((x + 1).min(last), y), seen(x, (y + 1).min(last))];
        let steps =
            neighbours.iter().flat_map(|other| other.iter().zip(own).map(|(a, b)| (a - b).abs()));
        let detail = steps.sum::<f64>() / 6.0 * if is_skin(own) { SKIN } else { 1.0 };
        interest[[x, y][axis] as usize] += detail + PRESENCE * f64::from(pixel[3]) / 255.0;
    }
}

/// Skin of every shade has much the same hue, and is neither grey nor vivid.
fn is_skin([red, green, blue]: [f64; 3]) -> bool {
    let (saturation, hue) = ((red - blue) / red, 60.0 * (green - blue) / (red - blue));
    red > 50.0 && (0.17..0.6).contains(&saturation) && (8.0..38.0).contains(&hue)
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;

    /// The top of a square crop of a tall grey picture, with chequered patches at some heights.
    fn top(focus: Focus, patches: &[(u32, [u8; 3])]) -> f64 {
        let image = RgbImage::from_fn(200, 600, |x, y| {
            let patch = patches
                .iter()
                .find(|(top, _)| (*top..top + 80).contains(&y) && (60..140).contains(&x));
            let shade = |level: u8| if (x / 10 + y / 10) % 2 == 0 { level } else { level / 4 * 3 };
            Rgb(patch.map_or([128; 3], |(_, colour)| colour.map(shade)))
        });
        Crop::new([200, 600], [50, 50], focus, &[image.into()]).alignment[1] * 400.0
    }

    #[test]
    fn a_crop_keeps_the_subject_and_prefers_a_face() {
        let (blue, skin) = ([40, 90, 250], [220, 170, 140]);
        assert_eq!(top(Focus::Subject, &[]), 200.0);
        assert!((0.0..=20.0).contains(&top(Focus::Subject, &[(20, blue)])));
        assert!((380.0..=400.0).contains(&top(Focus::Subject, &[(500, blue)])));
        assert!((330.0..=400.0).contains(&top(Focus::Subject, &[(100, blue), (450, skin)])));
    }

    #[test]
    fn a_point_comes_as_near_the_middle_as_the_picture_allows() {
        let top = |point: &str| top(point.parse().unwrap(), &[(20, [0; 3])]).round();
        assert_eq!(["center", "0,0.25", "50%, 100%"].map(top), [200.0, 50.0, 400.0]);
        assert!(
            ["", "0.5", "2,0", "nan,0", "left,top"]
                .iter()
                .all(|text| text.parse::<Focus>().is_err())
        );
    }
}
