//! The pixels of a cel, which are stored whole or as a map of tiles.

use std::io::Read;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::LayerChunk;
use flate2::read::ZlibDecoder;

use super::BadSprite;
use super::sprite::Sprite;

/// The most pixels to unpack, in all layers and tiles together.
pub const MAX_MILLIONS: u64 = 256;

/// Hands out pixels of `N` bytes, within the limit.
pub struct Cels<'a, const N: usize> {
    sprite: &'a Sprite<'a>,
    pixels_left: u64,
}

impl<'a, const N: usize> Cels<'a, N> {
    /// Gives `paint` each pixel that lies on the canvas, from the back: its place there, its
    /// value, its cel and its layer.
    pub fn paint(
        sprite: &'a Sprite<'a>,
        mut paint: impl FnMut(usize, [u8; N], &CelChunk, &LayerChunk),
    ) -> Result<(), BadSprite> {
        let mut cels = Self { sprite, pixels_left: MAX_MILLIONS * 1_000_000 };
        let (width, height) = (usize::from(sprite.header.width), usize::from(sprite.header.height));
        for (cel, layer) in sprite.shown_cels() {
            cels.each_pixel(cel, layer, |[x, y], value| {
                let x = x.checked_add_signed(cel.x.into()).filter(|&x| x < width);
                let y = y.checked_add_signed(cel.y.into()).filter(|&y| y < height);
                if let Some((x, y)) = x.zip(y) {
                    paint(y * width + x, value, cel, layer);
                }
            })?;
        }
        Ok(())
    }

    fn each_pixel(
        &mut self,
        cel: &CelChunk,
        layer: &LayerChunk,
        mut take: impl FnMut([usize; 2], [u8; N]),
    ) -> Result<(), BadSprite> {
        match cel.content {
            CelContent::Image(ref image) => {
                let count = self.spend(&[image.width.into(), image.height.into()])?;
                let bytes = unpack(image.data, image.compressed, count * N)?;
                for (place, &value) in places(image.width, image.height).zip(bytes.as_chunks().0) {
                    take(place, value);
                }
            }
            // The library has the names of the first two flips the wrong way round.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id: number_bits,
                bitmask_y_flip: flips_x,
                bitmask_x_flip: flips_y,
                bitmask_diagonal_flip: turns,
                data,
            } => {
                let mut sets = self.sprite.tilesets.iter();
                let set = sets.find(|set| Some(set.id) == layer.tileset_index);
                let set = set.ok_or(BadSprite::Damaged)?;
                let packed = set.tiles.as_ref().ok_or(BadSprite::TilesElsewhere)?.data;
                let (across, down) = (usize::from(set.width), usize::from(set.height));
                let count =
                    self.spend(&[set.width.into(), set.height.into(), set.number_of_tiles])?;
                let tiles = unpack(packed, true, count * N)?;
                let tiles = tiles.as_chunks::<N>().0;
                self.spend(&[width, height, set.width, set.height].map(|side| side.max(1).into()))?;
                let map = unpack(data, true, usize::from(width) * usize::from(height) * 4)?;
                for ([column, row], &entry) in places(width, height).zip(map.as_chunks().0) {
                    let entry = u32::from_le_bytes(entry);
                    let number = entry & number_bits;
                    if number >= set.number_of_tiles {
                        continue;
                    }
                    let tile = &tiles[number as usize * across * down..][..across * down];
                    for [x, y] in places(set.width, set.height) {
                        let u = if entry & flips_x == 0 { x } else { across - 1 - x };
                        let v = if entry & flips_y == 0 { y } else { down - 1 - y };
                        let (u, v) = if entry & turns == 0 { (u, v) } else { (v, u) };
                        if u < across && v < down {
                            take([column * across + x, row * down + y], tile[v * across + u]);
                        }
                    }
                }
            }
            _ => return Err(BadSprite::Damaged),
        }
        Ok(())
    }

    /// Takes the pixels of a block with these sides from the limit, and gives their count.
    fn spend(&mut self, sides: &[u32]) -> Result<usize, BadSprite> {
        let count = sides.iter().fold(1, |count: u64, &side| count.saturating_mul(side.into()));
        self.pixels_left = self.pixels_left.checked_sub(count).ok_or(BadSprite::TooManyPixels)?;
        Ok(count as usize)
    }
}

fn places(width: u16, height: u16) -> impl Iterator<Item = [usize; 2]> {
    let rows = if width == 0 { 0 } else { usize::from(height) };
    (0..rows).flat_map(move |y| (0..width.into()).map(move |x| [x, y]))
}

fn unpack(data: &[u8], is_compressed: bool, length: usize) -> Result<Vec<u8>, BadSprite> {
    let reader: &mut dyn Read =
        if is_compressed { &mut ZlibDecoder::new(data) } else { &mut &*data };
    let mut bytes = Vec::new();
    let read = reader.take(length as u64).read_to_end(&mut bytes);
    read.is_ok_and(|count| count == length).then_some(bytes).ok_or(BadSprite::Damaged)
}
