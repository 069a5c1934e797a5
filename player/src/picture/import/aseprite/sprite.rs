//! The chunks of an Aseprite file's first frame.

use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::color_profile::{ColorProfile, parse_color_profile};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_chunk;
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};

use super::BadSprite;
use crate::picture::MAX_COLOURS;

const FRAME_HEADER_LEN: usize = 16;
const CHUNK_HEADER_LEN: usize = 6;
const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const PROFILE: u16 = 0x2007;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;
/// A layer that is only there to draw from. The library's flag for it has stray bits.
const REFERENCE: u16 = 0x40;

pub struct Sprite<'a> {
    pub header: Header,
    pub layers: Vec<LayerChunk<'a>>,
    pub cels: Vec<CelChunk<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    /// Red, green, blue and alpha.
    pub palette: Vec<[u8; 4]>,
    pub icc: Option<&'a [u8]>,
}

impl<'a> Sprite<'a> {
    /// The library's parser for a whole file panics on some damage, so it gets one chunk at a time.
    pub fn parse(file: &'a [u8]) -> Result<Self, BadSprite> {
        let (frames, header) = parse_header(file).map_err(|_| BadSprite::Damaged)?;
        let mut sprite = Self {
            header,
            layers: Vec::new(),
            cels: Vec::new(),
            tilesets: Vec::new(),
            palette: Vec::new(),
            icc: None,
        };
        let (mut chunks, _) = split_sized(frames, FRAME_HEADER_LEN)?;
        while !chunks.is_empty() {
            let (data, rest) = split_sized(chunks, CHUNK_HEADER_LEN)?;
            sprite
                .add(u16::from_le_bytes([chunks[4], chunks[5]]), data)
                .ok_or(BadSprite::Damaged)?;
            chunks = rest;
        }
        Ok(sprite)
    }

    fn add(&mut self, kind: u16, data: &'a [u8]) -> Option<()> {
        let is_indexed = self.header.color_depth == ColorDepth::Indexed;
        match kind {
            LAYER => self.layers.push(parse_layer_chunk(data).ok()?.1),
            CEL => self.cels.push(parse_cel_chunk(data).ok()?.1),
            TILESET => self.tilesets.push(parse_tileset_chunk(data).ok()?.1),
            PROFILE => {
                if let ColorProfile::EmbeddedICC(icc) = parse_color_profile(data).ok()?.1.profile {
                    self.icc = Some(icc);
                }
            }
            PALETTE if is_indexed => {
                let chunk = parse_palette_chunk(data).ok()?.1;
                for (number, entry) in chunk.indices.zip(chunk.entries) {
                    let colour = entry.color;
                    self.set(number.into(), [colour.red, colour.green, colour.blue, colour.alpha]);
                }
            }
            // It only repeats a newer chunk, without the opacities.
            OLD_PALETTE | SIX_BIT_PALETTE if is_indexed && self.palette.is_empty() => {
                let widen = |v: u8| if kind == SIX_BIT_PALETTE { v << 2 | v >> 4 } else { v };
                let mut number = 0;
                for packet in parse_old_palette_chunk(data).ok()?.1.packets {
                    number += usize::from(packet.entries_to_skip);
                    for colour in packet.colors {
                        let [red, green, blue] = [colour.red, colour.green, colour.blue].map(widen);
                        self.set(number, [red, green, blue, u8::MAX]);
                        number += 1;
                    }
                }
            }
            _ => {}
        }
        Some(())
    }

    fn set(&mut self, number: usize, colour: [u8; 4]) {
        if number < MAX_COLOURS {
            self.palette.resize(self.palette.len().max(number + 1), [0, 0, 0, u8::MAX]);
            self.palette[number] = colour;
        }
    }

    /// The cels that show, from the back, each with its layer.
    pub fn shown_cels(&self) -> Vec<(&CelChunk<'a>, &LayerChunk<'a>)> {
        // The level of the hidden group that the layers are in.
        let mut hidden_level = None;
        let is_shown = Vec::from_iter(self.layers.iter().map(|layer| {
            hidden_level.take_if(|level| layer.child_level <= *level);
            if !layer.flags.contains(LayerFlags::VISIBLE) || layer.flags.bits() & REFERENCE != 0 {
                hidden_level.get_or_insert(layer.child_level);
            }
            hidden_level.is_none()
        }));
        let shown = (self.cels.iter())
            .filter(|cel| is_shown.get(usize::from(cel.layer_index)) == Some(&true));
        let mut cels =
            Vec::from_iter(shown.map(|cel| (cel, &self.layers[usize::from(cel.layer_index)])));
        cels.sort_by_key(|(cel, _)| {
            (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index)
        });
        cels
    }
}

/// Splits off a part that starts with its own length, and gives it without its header.
fn split_sized(bytes: &[u8], header_len: usize) -> Result<(&[u8], &[u8]), BadSprite> {
    let split = || {
        let (part, rest) =
            bytes.split_at_checked(u32::from_le_bytes(*bytes.first_chunk()?) as usize)?;
        Some((part.get(header_len..)?, rest))
    };
    split().ok_or(BadSprite::Damaged)
}
