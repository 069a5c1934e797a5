//! What the rain falls on: a picture, a video or nothing.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use art::{Channels, Picture};
use image::DynamicImage;
use image::imageops::FilterType;

use super::video::Video;
use crate::ffmpeg::{self, Opened};
use crate::file::{InputFile, Kind};
use crate::message;
use crate::picture::{self, Still};
use crate::source::{Rate, Sound};

/// The size of pure rain, and the most that a window is given to draw 50 times a second.
const FULL_HD: [u32; 2] = [1920, 1080];
/// The least that a window is given, so that the characters can be read.
const HALF_HD: [u32; 2] = [1280, 720];

/// How the frame's size follows from the input's.
#[derive(Clone, Copy, Debug)]
pub enum Sizing {
    Own,
    ForWindow,
    Exactly([u32; 2]),
}

impl Sizing {
    pub(super) fn apply(self, own: [u32; 2]) -> [u32; 2] {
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

/// What is wanted of an input.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub sizing: Sizing,
    /// Without colour, a video comes down its pipe in a third of the bytes.
    pub in_colour: bool,
}

pub enum Backdrop {
    Still(Picture),
    Video(Box<Video>),
}

impl Backdrop {
    pub fn open(path: Option<&Path>, request: Request) -> Result<Self> {
        let Some(path) = path else {
            let [width, height] = request.sizing.apply(FULL_HD);
            return Ok(Self::Still(Picture::empty(width as usize, height as usize)?));
        };
        let unreadable = || format!("cannot read {}", path.display());
        let facts = path.metadata().with_context(unreadable)?;
        ensure!(facts.is_file(), "{} is not a plain file", path.display());
        ensure!(facts.len() > 0, "{} is empty", path.display());
        let still = match Kind::of(path) {
            Some(Kind::Iff | Kind::Image) => decode_still(&InputFile::read(path)?),
            _ => Ok(None),
        };
        let open = || match still? {
            Some(image) => Ok(Self::Still(to_picture(image, request.sizing)?)),
            None => Self::through_ffmpeg(path, request),
        };
        open().with_context(unreadable)
    }

    fn through_ffmpeg(path: &Path, request: Request) -> Result<Self> {
        Ok(match ffmpeg::open(path)? {
            Opened::Video(input) => Self::Video(Box::new(Video::new(input, request)?)),
            Opened::Still(png) => {
                Self::Still(to_picture(with_warnings(Still::read(&png)?, path), request.sizing)?)
            }
        })
    }

    pub(super) fn rate(&self) -> Rate {
        match self {
            Self::Still(_) => Rate::PAL,
            Self::Video(video) => video.input.stream.pace.rate,
        }
    }

    /// How long a video says that it lasts.
    pub(super) fn seconds(&self) -> Option<f64> {
        match self {
            Self::Still(_) => None,
            Self::Video(video) => video.input.stream.seconds,
        }
    }

    pub(super) fn sound(&self) -> Sound {
        match self {
            Self::Video(video) if video.input.stream.sound.is_some() => {
                Sound::TrackOf(video.input.path.clone())
            }
            _ => Sound::Silent,
        }
    }

    /// The picture for a frame, or `None` past the end of a video.
    pub fn picture(&mut self, number: u64) -> Result<Option<&Picture>> {
        match self {
            Self::Still(picture) => Ok(Some(picture)),
            Self::Video(video) => {
                let unreadable = format!("cannot read {}", video.input.path.display());
                video.picture(number).context(unreadable)
            }
        }
    }
}

/// Decodes a picture, upright and in sRGB. One that is for ffmpeg gives `None`.
fn decode_still(file: &InputFile) -> Result<Option<DynamicImage>> {
    let still = match Still::read(&file.bytes) {
        Err(picture::Error::Foreign) => return Ok(None),
        Ok(still) if still.is_film() => return Ok(None),
        other => other?,
    };
    Ok(Some(with_warnings(still, &file.path)))
}

fn with_warnings(still: Still, path: &Path) -> DynamicImage {
    for warning in still.facts.warnings() {
        message::warn(format_args!("{}: {warning}", path.display()));
    }
    still.image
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
