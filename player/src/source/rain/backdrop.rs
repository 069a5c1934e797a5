//! What the rain falls on: a picture, a video or nothing.

use art::{Channels, Picture};
use image::DynamicImage;
use image::imageops::FilterType;

use super::Video;
use crate::error::Result;
use crate::rate::Rate;
use crate::source::Sound;

/// The size of pure rain, and the most that a window is given to draw 50 times a second.
const FULL_HD: [u32; 2] = [1920, 1080];
/// The least that a window is given, so that the characters can be read.
const HALF_HD: [u32; 2] = [1280, 720];

/// How the frame's size follows from the input's.
#[derive(Clone, Copy, Debug)]
pub enum Sizing {
    /// The input's own.
    Own,
    /// Its shape, with as many pixels as lie between 720p and 1080p.
    ForWindow,
    /// This width and height.
    Exactly([u32; 2]),
}

impl Sizing {
    /// The frame's size for an input of size `own`.
    pub fn apply(self, own: [u32; 2]) -> [u32; 2] {
        match self {
            Self::Own => own,
            Self::Exactly(size) => size,
            Self::ForWindow => {
                let area = |size: [u32; 2]| f64::from(size[0]) * f64::from(size[1]);
                let wanted = area(own).clamp(area(HALF_HD), area(FULL_HD));
                let scale = (wanted / area(own)).sqrt();
                own.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
            }
        }
    }
}

/// What the rain falls on.
pub enum Backdrop {
    /// One picture for every frame.
    Still(Picture),
    /// A picture for each frame.
    Video(Box<dyn Video>),
}

impl Backdrop {
    /// Nothing, for pure rain. Its own size is 1920x1080.
    pub fn blank(sizing: Sizing) -> Result<Self> {
        let [width, height] = sizing.apply(FULL_HD);
        Ok(Self::Still(Picture::empty(width as usize, height as usize)?))
    }

    /// A picture, scaled and cropped to fill the frame.
    pub fn still(image: DynamicImage, sizing: Sizing) -> Result<Self> {
        to_picture(image, sizing).map(Self::Still)
    }

    pub(super) fn rate(&self) -> Rate {
        match self {
            Self::Still(_) => Rate::PAL,
            Self::Video(video) => video.rate(),
        }
    }

    /// How long a video says that it lasts.
    pub(super) fn seconds(&self) -> Option<f64> {
        match self {
            Self::Still(_) => None,
            Self::Video(video) => video.seconds(),
        }
    }

    pub(super) fn sound(&self) -> Sound {
        match self {
            Self::Still(_) => Sound::Silent,
            Self::Video(video) => video.sound(),
        }
    }

    /// The picture for a frame, or `None` past the end of a video.
    pub fn picture(&mut self, number: u64) -> Result<Option<&Picture>> {
        match self {
            Self::Still(picture) => Ok(Some(picture)),
            Self::Video(video) => video.picture(number),
        }
    }
}

fn to_picture(mut image: DynamicImage, sizing: Sizing) -> Result<Picture> {
    let own = [image.width(), image.height()];
    let [width, height] = sizing.apply(own);
    if [width, height] != own {
        image = fill(&image, width, height);
    }
    let with_alpha = image.color().has_alpha().then(|| image.to_rgba8());
    let (channels, bytes) = match with_alpha {
        Some(rgba) if rgba.pixels().any(|pixel| pixel[3] < u8::MAX) => {
            (Channels::Rgba, rgba.into_raw())
        }
        _ => (Channels::Rgb, image.into_rgb8().into_raw()),
    };
    let mut picture = Picture::new(width as usize, height as usize, channels)?;
    picture.fill(|pixels| pixels.copy_from_slice(&bytes));
    Ok(picture)
}

/// Crops to the new shape before scaling, so that no step is larger than the picture or the result.
fn fill(image: &DynamicImage, width: u32, height: u32) -> DynamicImage {
    let (own_width, own_height) = (image.width(), image.height());
    let kept = |own: u32, other_own: u32, wanted: u32, other_wanted: u32| {
        let in_shape = u64::from(other_own) * u64::from(wanted) / u64::from(other_wanted);
        in_shape.clamp(1, own.into()) as u32
    };
    let across = kept(own_width, own_height, width, height);
    let down = kept(own_height, own_width, height, width);
    image.crop_imm((own_width - across) / 2, (own_height - down) / 2, across, down).resize_exact(
        width,
        height,
        FilterType::Triangle,
    )
}
