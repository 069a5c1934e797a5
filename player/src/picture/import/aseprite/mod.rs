//! The first frame of an Aseprite file, with its visible layers flattened.

mod cels;
mod sprite;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::LayerFlags;
use aseprite_loader::binary::color_depth::ColorDepth;
use iff_ilbm::Header;
use image::RgbaImage;

use super::palette::Stored;
use super::{Look, Pixels, Profile, aspect_of, header_for};
use crate::picture::{Error, Facts, Loss, Result};
use cels::Cels;
use sprite::Sprite;

/// The header's flag which says that layers have an opacity.
const LAYER_OPACITY: u32 = 1;

#[derive(Debug, thiserror::Error)]
enum BadSprite {
    #[error("the Aseprite file is damaged or cut short")]
    Damaged,
    #[error("its layers and tiles have over {} million pixels", cels::MAX_MILLIONS)]
    TooManyPixels,
    #[error("its tiles are in another file; export it from Aseprite as a PNG")]
    TilesElsewhere,
    #[error("its layer {0:?} has a blend mode; flatten it, or export it from Aseprite as a PNG")]
    BlendMode(String),
}

impl From<BadSprite> for Error {
    fn from(error: BadSprite) -> Self {
        Self::library(error)
    }
}

pub fn recognises(head: &[u8]) -> bool {
    matches!(head, [_, _, _, _, 0xE0, 0xA5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..])
}

pub fn read(file: &[u8], facts: &mut Facts) -> Result<Pixels> {
    let sprite = Sprite::parse(file)?;
    let own = sprite.header;
    let header = header_for(own.width.into(), own.height.into())?;
    facts.losses.extend((own.frames > 1).then_some(Loss::LaterFrames));
    let aspect = aspect_of(own.pixel_width.into(), own.pixel_height.into());
    let look = Look { profile: Profile::of_icc(sprite.icc), aspect, ..Look::default() };
    let image = match own.color_depth {
        ColorDepth::Indexed => return indexed(&sprite, header, &look, facts),
        ColorDepth::Grayscale => blended(&sprite, |[grey, alpha]| [grey, grey, grey, alpha])?,
        _ => blended(&sprite, |rgba| rgba)?,
    };
    Ok(look.show(image.into(), facts))
}

/// As in Aseprite's own export, an index hides what is under it, whatever its layer's opacity.
fn indexed(sprite: &Sprite, header: Header, look: &Look, facts: &mut Facts) -> Result<Pixels> {
    let clear = sprite.header.transparent_index;
    let mut indices = vec![clear; header.pixels()];
    Cels::paint(sprite, |at, [index], _, _| {
        if index != clear {
            indices[at] = index;
        }
    })?;
    let palette = &Vec::from_iter(sprite.palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
    let mut alphas = Vec::from_iter(sprite.palette.iter().map(|&[.., alpha]| alpha));
    if !sprite.shown_cels().iter().any(|(_, layer)| layer.flags.contains(LayerFlags::BACKGROUND)) {
        alphas.resize(alphas.len().max(usize::from(clear) + 1), u8::MAX);
        alphas[usize::from(clear)] = 0;
    }
    Stored { header, indices, palette, alphas: &alphas, ranges: Vec::new() }.show(look, facts)
}

fn blended<const N: usize>(sprite: &Sprite, to_rgba: fn([u8; N]) -> [u8; 4]) -> Result<RgbaImage> {
    let mut layers = sprite.shown_cels().into_iter().map(|(_, layer)| layer);
    if let Some(layer) = layers.find(|layer| layer.blend_mode != BlendMode::Normal) {
        return Err(BadSprite::BlendMode(layer.name.into()).into());
    }
    let mut image = RgbaImage::new(sprite.header.width.into(), sprite.header.height.into());
    let canvas = image.as_chunks_mut::<4>().0;
    Cels::paint(sprite, |at, value, cel, layer| {
        let opacity =
            if sprite.header.flags & LAYER_OPACITY == 0 { u8::MAX } else { layer.opacity };
        let [red, green, blue, alpha] = to_rgba(value);
        canvas[at] =
            over([red, green, blue, times(alpha, times(cel.opacity, opacity))], canvas[at]);
    })?;
    Ok(image)
}

/// The product of two fractions of 255.
fn times(one: u8, other: u8) -> u8 {
    ((u16::from(one) * u16::from(other) + 127) / 255) as u8
}

fn over(front: [u8; 4], back: [u8; 4]) -> [u8; 4] {
    let alpha = back[3] + (front[3] - times(front[3], back[3]));
    let gun = |gun: usize| {
        let (front_gun, back_gun) = (i32::from(front[gun]), i32::from(back[gun]));
        (back_gun + (front_gun - back_gun) * i32::from(front[3]) / i32::from(alpha.max(1))) as u8
    };
    [gun(0), gun(1), gun(2), alpha]
}
