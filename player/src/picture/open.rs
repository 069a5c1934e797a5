//! The one way in for a picture file: upright, and in sRGB.

use iff_ilbm::{Animation, Collection, Header, Limits, Member, Picture, powerpacker};
use image::{DynamicImage, ImageFormat, RgbaImage};

use super::import::{self, Aspect, Pixels, header_for};
use super::notes::Damage;
use super::{Container, Error, Facts, Loss, Result, planes_for};
use crate::frame::{FrameRef, Layout, Scale};
use crate::indexed::Indexed;

const SWATCH_SIDE: usize = 16;
const SWATCHES_ACROSS: usize = 16;

/// A picture or animation in an Amiga's terms: planes, a palette and ranges.
pub struct Opened {
    /// A still picture is an animation of one frame.
    pub animation: Animation,
    /// What else its file says.
    pub facts: Facts,
}

impl Opened {
    /// Reads a file in any format that has a decoder here.
    pub fn read(file: &[u8]) -> Result<Self> {
        if !is_iff(file) {
            let (pixels, facts) = import::read(file)?;
            return Self::new(pixels, facts);
        }
        let file = powerpacker::unpack(file)?;
        let collection = Collection::parse(&file)?;
        let mut opened = Self::from_member(collection.first())?;
        let count = collection.members().len();
        opened.facts.losses.extend((count > 1).then_some(Loss::OtherPictures(count)));
        Ok(opened)
    }

    fn new(pixels: Pixels, facts: Facts) -> Result<Self> {
        let picture = match pixels {
            Pixels::Indexed(picture) => *picture,
            Pixels::Colours(image, aspect) => {
                let header = Header { aspect, ..header_for(image.width(), image.height())? };
                let (planes, pixels) = match image.has_alpha() {
                    true => (32, image.into_rgba8().into_raw()),
                    false => (24, image.into_rgb8().into_raw()),
                };
                Picture::from_pixels(Header { planes, ..header }, &pixels)?
            }
        };
        Ok(Self { animation: picture.into(), facts })
    }

    fn from_member(member: &Member) -> Result<Self> {
        let animation = member.animation(Limits::default())?;
        let damage = animation.first().warnings().iter().cloned().map(Damage::Iff).collect();
        Ok(Self { animation, facts: Facts { damage, ..Facts::new(Container::Iff) } })
    }

    /// A scene with the palette of a second after midnight. `None` if it has no day.
    pub fn at_time(self, second: u32) -> Option<Self> {
        let mut picture = self.animation.into_first();
        self.facts.day.as_ref()?.apply(&mut picture.cmap, second);
        Some(Self { animation: picture.into(), ..self })
    }

    /// The same or, for a palette with no pixels, a chart of its colours.
    pub fn viewable(self) -> Result<Self> {
        let source = self.animation.first();
        if source.header().pixels() > 0 {
            return Ok(self);
        }
        let palette = source.palette();
        let across = palette.len().min(SWATCHES_ACROSS);
        let (width, height) = (across * SWATCH_SIDE, palette.len().div_ceil(across) * SWATCH_SIDE);
        let swatch_at = |at: usize| at / width / SWATCH_SIDE * across + at % width / SWATCH_SIDE;
        let indices: Vec<u8> =
            (0..width * height).map(|at| swatch_at(at).min(palette.len() - 1) as u8).collect();
        let header = Header::new(width as u16, height as u16, planes_for(palette.len()));
        let mut chart = Picture::from_pixels(header, &indices)?;
        chart.cmap = palette;
        chart.ranges.clone_from(&source.ranges);
        Ok(Self { animation: chart.into(), ..self })
    }
}

/// Hands over each picture of an IFF file in turn, so that only one is held at a time.
pub fn open_each<E: From<Error>>(
    file: &[u8],
    mut take: impl FnMut(Result<Opened>) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    let file = powerpacker::unpack(file).map_err(Error::from)?;
    let collection = Collection::parse(&file).map_err(Error::from)?;
    collection.members().iter().try_for_each(|member| take(Opened::from_member(member)))
}

/// A picture, or the first frame of an animation, as plain colours in square pixels.
pub struct Still {
    /// Upright, and in sRGB.
    pub image: DynamicImage,
    /// What else its file says.
    pub facts: Facts,
}

impl Still {
    /// Reads what [`Opened::read`] does, without taking a photo through bitplanes.
    pub fn read(file: &[u8]) -> Result<Self> {
        if is_iff(file) {
            let Opened { animation, mut facts } = Opened::read(file)?.viewable()?;
            facts.losses.extend((animation.stored_frames() > 1).then_some(Loss::LaterFrames));
            return Self::from_picture(animation.first(), facts);
        }
        match import::read(file)? {
            (Pixels::Indexed(picture), facts) => Self::from_picture(&picture, facts),
            (Pixels::Colours(image, aspect), facts) => Self::squared(image, aspect, facts),
        }
    }

    /// Whether it is the first frame of an animated GIF or PNG, which ffmpeg can play.
    pub fn is_film(&self) -> bool {
        matches!(self.facts.container, Container::Image(ImageFormat::Gif | ImageFormat::Png))
            && self.facts.losses.contains(&Loss::LaterFrames)
    }

    /// Whether it is a photo, and not pixel art.
    pub fn is_photo(&self) -> bool {
        self.facts.container.holds_photo(|| {
            let (width, height) = (self.image.width() as usize, self.image.height() as usize);
            let pixels = &self.image.to_rgb8();
            Indexed::exact(FrameRef { width, height, layout: Layout::Rgb, pixels }).is_none()
        })
    }

    fn from_picture(picture: &Picture, facts: Facts) -> Result<Self> {
        let Header { width, height, .. } = *picture.header();
        let image = RgbaImage::from_raw(width.into(), height.into(), facts.rgba_of(picture));
        Self::squared(image.ok_or(Error::Empty)?.into(), picture.pixel_aspect(), facts)
    }

    fn squared(image: DynamicImage, (across, down): Aspect, facts: Facts) -> Result<Self> {
        let scale = Scale::squaring(f32::from(across) / f32::from(down));
        if scale == Scale::ONE {
            return Ok(Self { image, facts });
        }
        let (width, height) = (image.width() * scale.x as u32, image.height() * scale.y as u32);
        header_for(width, height)?;
        let mut pixels = Vec::new();
        scale.apply::<4>(&image.to_rgba8(), image.width() as usize, &mut pixels);
        let image = RgbaImage::from_raw(width, height, pixels).ok_or(Error::Empty)?.into();
        Ok(Self { image, facts })
    }
}

impl Container {
    /// A photo is a JPEG, or has more colours than a palette holds and is no Amiga's picture.
    pub(crate) fn holds_photo(self, has_many_colours: impl FnOnce() -> bool) -> bool {
        match self {
            Self::Image(ImageFormat::Jpeg) => true,
            Self::Iff => false,
            _ => has_many_colours(),
        }
    }
}

/// Whether a file starts like an IFF file, or like one that PowerPacker has crunched.
pub(crate) fn is_iff(file: &[u8]) -> bool {
    [b"FORM", b"LIST", b"CAT ", b"PP20"].iter().any(|mark| file.starts_with(*mark))
}
