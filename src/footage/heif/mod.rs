//! HEIC and AVIF stills: tiles, alpha, crops and turns. Someone else decodes the tiles.
//!
//! Depending on its version, ffmpeg refuses these files or gives a single tile.

mod items;
mod tiles;

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageBuffer, Rgba, RgbaImage, imageops};

use super::Colours;
use items::{Fields, Item, Items, wide_if};
use tiles::{CodePoints, colour_box, data_of};
pub use tiles::{Codec, Tiles};

const DAMAGED: &str = "it is a damaged HEIF picture";
const COMPACT: &str = "it is a HEIF picture in the compact `mini` form, which is not supported; save it in the usual form";
const ALPHA_NAMES: [&[u8]; 2] =
    [b"urn:mpeg:mpegB:cicp:systems:auxiliary:alpha", b"urn:mpeg:hevc:2015:auxid:1"];
const MAX_PIXELS: usize = art::Picture::MAX_PIXELS;

/// Gives each tile in turn as 8-bit RGBA.
type Decode<'a> = &'a dyn Fn(&Tiles) -> Result<Vec<u8>>;

/// The main picture, whole and upright, and the ICC profile that it is in, if any.
pub fn read(file: &[u8], decode: Decode) -> Result<(DynamicImage, Option<Vec<u8>>)> {
    ensure!(!Fields(file).boxes().any(|(tag, _)| &tag == b"mini"), COMPACT);
    let items = Items::read(file).context(DAMAGED)?;
    let primary = items.by_id.get(&items.primary).context(DAMAGED)?;
    let (mut picture, profile) = assemble(&items, primary, decode)?;
    if let Some(alpha) = items.by_id.values().find(|item| is_alpha_of(item, items.primary)) {
        let (mut alpha, _) = assemble(&items, alpha, decode)?;
        if alpha.dimensions() != picture.dimensions() {
            alpha = imageops::resize(&alpha, picture.width(), picture.height(), imageops::Triangle);
        }
        let is_premultiplied = primary.links(b"prem").next().is_some();
        for (Rgba([colour @ .., opacity]), grey) in picture.pixels_mut().zip(alpha.pixels()) {
            *opacity = grey[0];
            if is_premultiplied && *opacity > 0 {
                let straight = |level| (u32::from(level) * 255 / u32::from(*opacity)).min(255);
                *colour = colour.map(|level| straight(level) as u8);
            }
        }
    }
    let mut changes = primary.properties.iter();
    let upright = changes.try_fold(picture.into(), |image, (tag, body)| apply(image, tag, *body));
    Ok((upright.context(DAMAGED)?, profile))
}

fn is_alpha_of(item: &Item, primary: usize) -> bool {
    let name = |aux: Fields<'_>| Some(aux.0.get(4..)?.split(|&byte| byte == 0).next()?.to_vec());
    item.links(b"auxl").any(|id| id == primary)
        && item.properties(b"auxC").filter_map(name).any(|name| ALPHA_NAMES.contains(&&*name))
}

/// One coded picture, or a grid of them, and its profile.
fn assemble(items: &Items, item: &Item, decode: Decode) -> Result<(RgbaImage, Option<Vec<u8>>)> {
    let (parts, grid) = if &item.kind == b"grid" {
        let parts: Option<_> = item.links(b"dimg").map(|id| items.by_id.get(&id)).collect();
        (parts.context(DAMAGED)?, Some(Grid::read(&data_of(item)?).context(DAMAGED)?))
    } else {
        (vec![item], None)
    };
    // Some writers describe the colours on the tiles only.
    let described = || std::iter::once(item).chain(parts.first().copied());
    let profile = described().find_map(|item| colour_box(item, &[b"prof", b"rICC"]));
    let mut code_points = described().find_map(CodePoints::of);
    if let (Some(points), Some(_)) = (&mut code_points, profile) {
        points.colours = Colours::SRGB;
    }
    let tiles = Tiles::new(&parts, code_points)?;
    let Grid { columns, rows, size: [width, height] } =
        grid.unwrap_or(Grid { columns: 1, rows: 1, size: tiles.size });
    art::Picture::empty(width as usize, height as usize)?;
    let [across, down] = tiles.size.map(|side| side as usize);
    let tile_pixels = across.saturating_mul(down);
    let covers = columns * across >= width as usize && rows * down >= height as usize;
    // Tiles overhang the picture, but never by as much again each way.
    let is_modest = tile_pixels.saturating_mul(tiles.count) <= 4 * MAX_PIXELS;
    ensure!(columns * rows == tiles.count && covers && is_modest, DAMAGED);

    let pixels = decode(&tiles)?;
    ensure!(pixels.len() == tiles.count * tile_pixels * 4, "not all of its tiles can be decoded");
    let mut picture = RgbaImage::new(width, height);
    for (number, tile) in pixels.chunks_exact(tile_pixels * 4).enumerate() {
        let tile = ImageBuffer::from_raw(tiles.size[0], tiles.size[1], tile).context(DAMAGED)?;
        let (left, top) = (number % columns * across, number / columns * down);
        imageops::replace(&mut picture, &tile, left as i64, top as i64);
    }
    Ok((picture, profile.map(|profile| profile.0.to_vec())))
}

struct Grid {
    columns: usize,
    rows: usize,
    size: [u32; 2],
}

impl Grid {
    fn read(data: &[u8]) -> Option<Self> {
        let mut fields = Fields(data);
        let side_bytes = wide_if(fields.number(2)? & 1 == 1);
        let (rows, columns) = (fields.number(1)? + 1, fields.number(1)? + 1);
        let size = [fields.number(side_bytes)? as u32, fields.number(side_bytes)? as u32];
        Some(Self { columns, rows, size })
    }
}

/// Crops, turns or mirrors, if that is what the property asks for.
fn apply(image: DynamicImage, property: &[u8; 4], mut body: Fields) -> Option<DynamicImage> {
    Some(match property {
        b"clap" => {
            let mut fraction = || {
                let (above, below) = (body.number(4)? as i32, body.number(4)? as u32);
                (below > 0).then(|| f64::from(above) / f64::from(below))
            };
            let (width, height, right, down) = (fraction()?, fraction()?, fraction()?, fraction()?);
            // The offsets are those of the centre.
            let left = (f64::from(image.width()) - width) / 2.0 + right;
            let top = (f64::from(image.height()) - height) / 2.0 + down;
            let part = image.crop_imm(left as u32, top as u32, width as u32, height as u32);
            (part.width() > 0 && part.height() > 0).then_some(part)?
        }
        // In quarter turns against the clock.
        b"irot" => match body.number(1)? & 3 {
            1 => image.rotate270(),
            2 => image.rotate180(),
            3 => image.rotate90(),
            _ => image,
        },
        b"imir" if body.number(1)? & 1 == 0 => image.flipv(),
        b"imir" => image.fliph(),
        _ => image,
    })
}
