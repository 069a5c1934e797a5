//! Fitting a picture to what a floppy shows on an Amiga 500, with as little change as will do.

use std::ops::Range;

use floppy::{Floppy, Misfit, Resolution};
use iff_ilbm::{ColourMode, Header, Picture, ViewMode};
use image::GrayImage;
use image::imageops::{self, FilterType};
use planar::Rgb12;

use super::{OCS_PLANES, OPAQUE, Request, rebuild};
use crate::frame::{self, Area, FrameRef};
use crate::picture::{Error, Loss, Result};
use crate::resize::{Filter, resize};

const HIRES_PLANES: u8 = 4;
/// A picture that is up to a tenth too large loses its edges, which a monitor hides anyway.
const CROPPED_TENTHS: usize = 11;

fn misfit(picture: &Picture) -> Option<Misfit> {
    Floppy::new(picture, &picture.cycling(), 0).err()
}

/// `request` names the mode, if the user did.
pub fn fit(request: Request, source: Picture, losses: &mut Vec<Loss>) -> Result<Picture> {
    let mut picture = source;
    // A palette that does not fit would hide any other misfit.
    let is_in_shape = matches!(misfit(&rounded(&picture)), None | Some(Misfit::Ranges(_)));
    if request.is_given() || !is_in_shape {
        picture = reshape(request, &picture, losses)?;
    }
    if let Some(Misfit::Colour(_)) = misfit(&picture) {
        picture = rounded(&picture);
        losses.push(Loss::TwelveBits);
    }
    while matches!(misfit(&picture), Some(Misfit::Ranges(_))) && picture.ranges.pop().is_some() {
        losses.push(Loss::LastRanges);
    }
    misfit(&picture).map_or(Ok(picture), |misfit| Err(Error::library(misfit)))
}

fn rounded(source: &Picture) -> Picture {
    let mut picture = source.clone();
    picture.cmap = Vec::from_iter(source.palette().into_iter().map(|c| Rgb12::nearest(c).to_rgb()));
    picture
}

/// The picture in a resolution, a size and a number of colours that go together.
fn reshape(mut request: Request, source: &Picture, losses: &mut Vec<Loss>) -> Result<Picture> {
    let mode = source.colour_mode();
    let colours = source.is_indexed().then(|| colours_used(source));
    let keeps_indices = !request.is_given()
        && colours.is_some_and(|count| count <= 1 << OCS_PLANES || mode != ColourMode::Indexed);
    if !request.is_given() {
        request.ham6 = matches!(mode, ColourMode::Ham6 | ColourMode::Ham8);
    }
    let suits_hires = match request.planes {
        _ if keeps_indices => mode == ColourMode::Indexed && colours <= Some(1 << HIRES_PLANES),
        planes => planes.is_some_and(|planes| planes <= HIRES_PLANES),
    };
    let (resolution, layout) = Layout::of(source, suits_hires);
    let [width, height] = layout.size;
    let Header { width: own_width, height: own_height, planes, .. } = *source.header();
    let (own_width, own_height) = (own_width.into(), own_height.into());
    losses.extend((layout.size != [own_width, own_height]).then_some(Loss::Size(width, height)));

    let (planes, pixels) = if keeps_indices {
        let indices = GrayImage::from_raw(own_width, own_height, source.indices());
        (planes, layout.apply_to_indices(&indices.ok_or(Error::Empty)?))
    } else {
        (24, layout.apply_to_colours([own_width, own_height], &source.to_rgb()))
    };
    let aspect = (1 + u8::from(resolution.interlace), 1 + u8::from(resolution.hires));
    let mut screen =
        Picture::blank(Header { aspect, ..Header::new(width as u16, height as u16, 1) })?;
    screen.other_chunks.clone_from(&source.other_chunks);
    let mut picture = rebuild(&screen, planes, OPAQUE, &pixels)?;
    let flag = |is_set: bool, flag: ViewMode| if is_set { flag } else { ViewMode::default() };
    picture.view_mode = Some(
        flag(resolution.hires, ViewMode::HIRES)
            | flag(resolution.interlace, ViewMode::LACE)
            | flag(keeps_indices && mode == ColourMode::ExtraHalfBrite, ViewMode::EHB),
    );
    losses.extend(source.alpha().is_some().then_some(Loss::Opaque));
    if keeps_indices {
        (picture.cmap, picture.ranges) = (source.palette(), source.ranges.clone());
        return Ok(picture);
    }
    request.planes.get_or_insert(OCS_PLANES);
    request.apply(picture, losses)
}

fn colours_used(picture: &Picture) -> usize {
    let mut is_used = [false; 256];
    for index in picture.indices() {
        is_used[usize::from(index)] = true;
    }
    is_used.into_iter().filter(|&is_used| is_used).count()
}

/// The size that a picture gets, and how.
struct Layout {
    size: [u32; 2],
    is_cropped: bool,
}

impl Layout {
    fn of(picture: &Picture, suits_hires: bool) -> (Resolution, Self) {
        let own = Resolution::of(picture);
        let resolution = match own.unwrap_or(Resolution { hires: true, interlace: false }) {
            Resolution { hires: true, .. } if !suits_hires => Resolution::LORES,
            resolution => resolution,
        };
        let size = [picture.header().width, picture.header().height].map(usize::from);
        let is_square = |resolution: Resolution| resolution.hires == resolution.interlace;
        let keeps_shape =
            own.is_some_and(|own| own == resolution || is_square(own) && is_square(resolution));
        let most = resolution.largest_size();
        if keeps_shape && (0..2).all(|side| size[side] * 10 <= most[side] * CROPPED_TENTHS) {
            let size = [0, 1].map(|side| size[side].min(most[side]) as u32);
            return (resolution, Self { size, is_cropped: true });
        }
        // Each side in new pixels, if a row stays as high as it is.
        let (across, down) = picture.pixel_aspect();
        let [new_across, new_down] =
            [resolution.interlace, resolution.hires].map(|is_long| if is_long { 2.0 } else { 1.0 });
        let stretch = if keeps_shape {
            1.0
        } else {
            f64::from(across) / f64::from(down) * new_down / new_across
        };
        let shape = [size[0] as f64 * stretch, size[1] as f64];
        let room = resolution.standard_size();
        let scale = (room[0] as f64 / shape[0]).min(room[1] as f64 / shape[1]).min(1.0);
        let size = shape.map(|side| ((side * scale).round() as u32).max(1));
        (resolution, Self { size, is_cropped: false })
    }

    /// The part of a picture of size `own` that is used.
    fn part(&self, own: [u32; 2]) -> [Range<u32>; 2] {
        [0, 1].map(|axis| {
            let kept = if self.is_cropped { self.size[axis] } else { own[axis] };
            (own[axis] - kept) / 2..(own[axis] - kept) / 2 + kept
        })
    }

    fn apply_to_indices(&self, image: &GrayImage) -> Vec<u8> {
        let [across, down] = self.part([image.width(), image.height()]);
        let (width, height) = (across.len() as u32, down.len() as u32);
        let part = imageops::crop_imm(image, across.start, down.start, width, height);
        imageops::resize(&*part, self.size[0], self.size[1], FilterType::Nearest).into_raw()
    }

    fn apply_to_colours(&self, own: [u32; 2], pixels: &[u8]) -> Vec<u8> {
        let [columns, rows] = self.part(own).map(|span| span.start as usize..span.end as usize);
        let [[width, height], size] = [own, self.size].map(|size| size.map(|side| side as usize));
        let frame = FrameRef { width, height, layout: frame::Layout::Rgb, pixels };
        resize(frame, &Area { columns, rows }, size, Filter::CatmullRom).pixels
    }
}
