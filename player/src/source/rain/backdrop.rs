//! What the rain falls on: a picture, a video or nothing.

use art::{Channels, Exposure, Meter, Picture};
use image::DynamicImage;

use super::{Crop, Focus, Video};
use crate::error::Result;
use crate::frame::{FrameBuf, FrameRef, Layout};
use crate::rate::Rate;
use crate::resize::{Filter, resize};
use crate::source::Sound;

/// The size of pure rain, and the most that a window is given to draw 50 times a second.
const FULL_HD: [u32; 2] = [1920, 1080];
/// The least that a window is given, so that the characters can be read.
const HALF_HD: [u32; 2] = [1280, 720];
/// The most that phones play.
const ULTRA_HD: [u32; 2] = [3840, 2160];

/// How the frame's size follows from the input's.
#[derive(Clone, Copy, Debug)]
pub enum Sizing {
    /// The input's own.
    Own,
    /// The input's own if that fits 4K either way up, and otherwise its shape within 1080p.
    Playable,
    /// Its shape, with as many pixels as lie between 720p and 1080p.
    ForWindow,
    /// This width and height.
    Exactly([u32; 2]),
    /// Its shape, as large as fits this width and height.
    Within([u32; 2]),
}

impl Sizing {
    /// The frame's size for an input of size `own`.
    pub fn apply(self, own: [u32; 2]) -> [u32; 2] {
        match self {
            Self::Own => own,
            Self::Exactly(size) => size,
            Self::Playable => {
                let [long, short] = [own[0].max(own[1]), own[0].min(own[1])].map(f64::from);
                let room =
                    |size: [u32; 2]| (f64::from(size[0]) / long).min(f64::from(size[1]) / short);
                if room(ULTRA_HD) >= 1.0 {
                    return own;
                }
                // Video has an even number of pixels each way.
                own.map(|side| ((f64::from(side) * room(FULL_HD) / 2.0).round() as u32).max(1) * 2)
            }
            Self::Within(size) => {
                let [across, down] =
                    [0, 1].map(|axis| f64::from(size[axis]) / f64::from(own[axis]));
                own.map(|side| ((f64::from(side) * across.min(down)).round() as u32).max(1))
            }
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
    pub fn still(image: DynamicImage, sizing: Sizing, focus: Focus) -> Result<Self> {
        let own = [image.width(), image.height()];
        let size = sizing.apply(own);
        let crop = Crop::new(own, size, focus, std::slice::from_ref(&image));
        let mut pixels = to_frame(image);
        if size != own {
            let (part, size) = (crop.area(own), size.map(|side| side as usize));
            pixels = resize(pixels.frame(), &part, size, Filter::Triangle);
        }
        to_picture(pixels.frame()).map(Self::Still)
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

/// One exposure for the part of some frames that a crop keeps. `None` if there are no frames.
pub fn exposure_of(views: &[DynamicImage], crop: Crop) -> Result<Option<Exposure>> {
    let mut meter = Meter::default();
    for view in views {
        let part = to_frame(view.clone()).frame().crop(&crop.area([view.width(), view.height()]));
        meter.add(&to_picture(part.frame())?);
    }
    Ok((!views.is_empty()).then(|| meter.exposure()))
}

/// It has alpha only if some of it is less than opaque.
fn to_frame(image: DynamicImage) -> FrameBuf {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let with_alpha = image.color().has_alpha().then(|| image.to_rgba8());
    let (layout, pixels) = match with_alpha {
        Some(rgba) if rgba.pixels().any(|pixel| pixel[3] < u8::MAX) => {
            (Layout::Rgba, rgba.into_raw())
        }
        _ => (Layout::Rgb, image.into_rgb8().into_raw()),
    };
    FrameBuf { width, height, layout, pixels }
}

fn to_picture(frame: FrameRef) -> Result<Picture> {
    let channels = if frame.layout == Layout::Rgba { Channels::Rgba } else { Channels::Rgb };
    let mut picture = Picture::new(frame.width, frame.height, channels)?;
    picture.fill(|pixels| pixels.copy_from_slice(frame.pixels));
    Ok(picture)
}
