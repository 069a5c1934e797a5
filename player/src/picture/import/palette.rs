//! Pixels that choose from a palette, as an IFF picture with the same indices.

use iff_ilbm::{ColourRange, Header, Masking, Picture, ViewMode};
use image::{DynamicImage, GrayImage, RgbImage};

use super::{Look, Pixels, header_for};
use crate::picture::{
    Error, Facts, MAX_COLOURS, Result, colours_needed, is_half_transparent, is_shown, planes_for,
};

/// A picture as its file stores it.
pub struct Stored<'a> {
    pub header: Header,
    pub indices: Vec<u8>,
    /// Red, green and blue bytes.
    pub palette: &'a [u8],
    /// The opacity of the first colours; the others are opaque.
    pub alphas: &'a [u8],
    pub ranges: Vec<ColourRange>,
}

impl Stored<'_> {
    pub fn show(self, look: &Look, facts: &mut Facts) -> Result<Pixels> {
        let Header { width, height, .. } = self.header;
        let indices = GrayImage::from_raw(width.into(), height.into(), self.indices);
        let mut indices = DynamicImage::from(indices.ok_or(Error::Empty)?);
        let aspect = look.turn(&mut indices);
        let mut header = Header { aspect, ..header_for(indices.width(), indices.height())? };
        let indices = indices.as_bytes();

        let stored = self.palette.as_chunks().0;
        let swatches = RgbImage::from_fn(stored.len() as u32, 1, |x, _| stored[x as usize].into());
        let mut swatches = DynamicImage::from(swatches);
        look.profile.convert(&mut swatches, facts);
        let mut cmap = swatches.as_bytes().as_chunks().0.to_vec();
        header.planes = planes_for(cmap.len().max(colours_needed(indices)).min(MAX_COLOURS));
        cmap.resize(1 << header.planes, [0; 3]);

        let alpha_of = |index: usize| self.alphas.get(index).copied().unwrap_or(u8::MAX);
        let clear: Vec<usize> = (0..cmap.len()).filter(|&at| !is_shown(alpha_of(at))).collect();
        (header.masking, header.transparent_colour) = match clear[..] {
            [] => (Masking::None, 0),
            [index] => (Masking::TransparentColour, index as u16),
            _ => (Masking::Plane, 0),
        };
        if self.alphas.iter().copied().any(is_half_transparent) {
            facts.opacities = Some(self.alphas.to_vec());
        }
        let mut picture = Picture::from_pixels(header, indices)?;
        if header.masking == Masking::Plane {
            let alpha: Vec<u8> = indices.iter().map(|&index| alpha_of(index.into())).collect();
            picture.set_mask(&alpha)?;
        }
        picture.cmap = cmap;
        picture.ranges = self.ranges;
        picture.view_mode = Some(ViewMode::default());
        Ok(Pixels::Indexed(Box::new(picture)))
    }
}
