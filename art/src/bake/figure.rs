//! A picture's brightness, fitted to the Amiga's screen.

use std::ops::Range;

use crate::Error;
use crate::cycling::CyclingPicture;
use crate::develop::Levels;
use crate::grid::places;
use crate::look::{Control, Look};
use crate::picture::{Channels, Picture};

const WIDTH: usize = CyclingPicture::WIDTH;
const HEIGHT: usize = CyclingPicture::HEIGHT;

/// The screen's pixels.
pub(super) struct Figure {
    fitted: Picture,
    developed: Picture,
}

impl Figure {
    /// Centres the whole picture on nothing. So few shades need all its contrast and detail, so
    /// it is exposed whatever the look says.
    pub(super) fn fit(picture: &Picture, look: &Look) -> Result<Self, Error> {
        let size = [picture.width(), picture.height()];
        let shrink = (size[0] as f64 / WIDTH as f64).max(size[1] as f64 / HEIGHT as f64);
        let source = |pixel: usize, screen: usize, side: usize| {
            let edge = |at: usize| (at as f64 - screen as f64 / 2.0) * shrink + side as f64 / 2.0;
            let (start, end) = (edge(pixel), edge(pixel + 1));
            let inside = (0.0..side as f64).contains(&start.midpoint(end));
            inside.then(|| start as usize..(end.ceil() as usize).min(side))
        };
        let sample =
            |x, y| average(picture, source(x, WIDTH, size[0])?, source(y, HEIGHT, size[1])?);
        let mut fitted = Picture::new(WIDTH, HEIGHT, Channels::Rgba)?;
        fitted.fill(|bytes| {
            for (pixel, (x, y)) in bytes.as_chunks_mut().0.iter_mut().zip(places([WIDTH, HEIGHT])) {
                *pixel = sample(x, y).unwrap_or_default();
            }
        });
        let mut look = look.clone();
        look.set_number(Control::Exposure, 1.0);
        look.set_number(Control::Detail, 1.0);
        let developed = Levels::of(&look, 0.0).map(|levels| levels.develop(&fitted));
        Ok(Self { developed: developed.unwrap_or_else(|| fitted.clone()), fitted })
    }

    /// From 0 to 1, over black.
    pub(super) fn at(&self, x: usize, y: usize) -> f32 {
        let luma = self.developed.luma_row(y)[x];
        f32::from(luma) * f32::from(self.fitted.alpha(x, y)) / (255.0 * 255.0)
    }
}

/// The brightness and alpha of an area, as a grey pixel.
fn average(picture: &Picture, columns: Range<usize>, rows: Range<usize>) -> Option<[u8; 4]> {
    let count = (columns.len() * rows.len()) as u64;
    let (mut total, mut alpha) = (0, 0);
    for y in rows {
        for (x, &luma) in columns.clone().zip(picture.luma_row(y).get(columns.clone())?) {
            let weight = u64::from(picture.alpha(x, y));
            (total, alpha) = (total + u64::from(luma) * weight, alpha + weight);
        }
    }
    let grey = total.checked_div(alpha)? as u8;
    Some([grey, grey, grey, (alpha / count) as u8])
}
