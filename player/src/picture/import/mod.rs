//! The picture formats of other computers. One with a palette keeps its indices.

mod aseprite;
mod bmp;
mod gif;
mod inks;
mod palette;
mod pcx;
mod photo;
mod png;
mod profile;
mod scene;

use std::io::Cursor;

use iff_ilbm::{Header, Limits, Picture};
use image::codecs::pnm::PnmDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat};

use super::{Container, Error, Facts, Loss, Result};
use profile::Profile;

/// A pixel's width to its height. Neither is zero.
pub type Aspect = (u8, u8);

pub enum Pixels {
    Indexed(Box<Picture>),
    Colours(DynamicImage, Aspect),
}

/// Whether a file that starts with `head` is in one of these formats.
pub fn recognises(head: &[u8]) -> bool {
    own_container(head).is_some() || is_for_image_library(head)
}

/// The formats that the `image` library does not know.
fn own_container(head: &[u8]) -> Option<Container> {
    if aseprite::recognises(head) {
        Some(Container::Aseprite)
    } else if pcx::recognises(head) {
        Some(Container::Pcx)
    } else {
        let is_scene = !is_for_image_library(head) && scene::recognises(head);
        is_scene.then_some(Container::CanvasCycle)
    }
}

fn is_for_image_library(head: &[u8]) -> bool {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm, Qoi, Tiff, WebP};
    match image::guess_format(head) {
        Ok(Gif | Jpeg | Png | Tiff | WebP) => true,
        // A listing can start with these marks too, as in `BMAX=1` or `P1=0`.
        Ok(Bmp | Qoi) => head.contains(&0),
        Ok(Pnm) => PnmDecoder::new(Cursor::new(head)).is_ok(),
        _ => false,
    }
}

/// Decodes the first picture of a file within the limits, upright and in sRGB.
pub fn read(file: &[u8]) -> Result<(Pixels, Facts)> {
    let by_library = || image::guess_format(file).map(Container::Image);
    let mut facts = Facts::new(own_container(file).map_or_else(by_library, Ok)?);
    let pixels = match facts.container {
        Container::Image(ImageFormat::Png) => png::read(file, &mut facts),
        Container::Image(ImageFormat::Gif) => gif::read(file, &mut facts),
        Container::Image(ImageFormat::Bmp) => bmp::read(file, &mut facts),
        Container::Image(format) => photo::read(file, format, &mut facts),
        Container::Aseprite => aseprite::read(file, &mut facts),
        Container::Pcx => pcx::read(file, &mut facts),
        Container::CanvasCycle | Container::LivingWorlds => scene::read(file, &mut facts),
        Container::Iff | Container::Foreign => Err(Error::Foreign),
    };
    Ok((pixels?, facts))
}

/// The header for a picture of this size, if it is within the limits.
pub fn header_for(width: u32, height: u32) -> Result<Header> {
    let header = match (width.try_into(), height.try_into()) {
        (Ok(0), _) | (_, Ok(0)) => return Err(Error::Empty),
        (Ok(width), Ok(height)) => Header::new(width, height, 0),
        _ => return Err(Error::TooLong(width, height)),
    };
    Limits::default().check(&header)?;
    Ok(header)
}

/// How a file says that its stored pixels are to be shown.
struct Look {
    profile: Profile,
    orientation: Orientation,
    aspect: Aspect,
}

impl Default for Look {
    fn default() -> Self {
        Self { profile: Profile::Srgb, orientation: Orientation::NoTransforms, aspect: (1, 1) }
    }
}

impl Look {
    /// Turns `image` upright, and gives the shape that its pixels then have.
    fn turn(&self, image: &mut DynamicImage) -> Aspect {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        image.apply_orientation(self.orientation);
        let (across, down) = self.aspect;
        match self.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => (down, across),
            _ => (across, down),
        }
    }

    fn show(&self, mut image: DynamicImage, facts: &mut Facts) -> Pixels {
        let colour = image.color();
        if colour.bytes_per_pixel() > colour.channel_count() {
            facts.losses.push(Loss::Depth);
        }
        self.profile.convert(&mut image, facts);
        let aspect = self.turn(&mut image);
        Pixels::Colours(image, aspect)
    }
}

/// The orientation in a file's Exif data, which is all that is kept of it.
fn exif_orientation(exif: Option<&[u8]>, facts: &mut Facts) -> Option<Orientation> {
    let exif = exif?;
    facts.losses.push(Loss::Exif);
    // Many writers carry JPEG's prefix over into WebP and PNG.
    Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(exif))
}

/// The shape of a pixel that is `across` wide and `down` high, if any screen has such pixels.
fn aspect_of(across: u32, down: u32) -> Aspect {
    const MOST_SLENDER: u64 = 5;
    let (across, down) = (u64::from(across), u64::from(down));
    let (short, long) = (across.min(down), across.max(down));
    if short == 0 || long > short * MOST_SLENDER {
        return (1, 1);
    }
    // This divides evenly by 2, 3, 4 and 5.
    let scale = if long > u8::MAX.into() { 240 } else { long };
    let side = |side: u64| ((side * scale + long / 2) / long) as u8;
    (side(across), side(down))
}
