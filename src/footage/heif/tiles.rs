//! Turns the coded pictures of a HEIF file into a bitstream that a video decoder reads.

use anyhow::{Context, Result, bail, ensure};

use super::DAMAGED;
use super::items::{Fields, Item};
use crate::footage::Colours;

const START_CODE: [u8; 4] = [0, 0, 0, 1];
const TEMPORAL_DELIMITER: [u8; 2] = [0x12, 0];
/// Tiles may share their data, so a small file could ask for any amount.
const MAX_BITSTREAM_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// As in Annex B of H.265.
    Hevc,
    /// As in section 5 of AV1.
    Av1,
}

/// What the file says of a picture's colours, which overrides what the bitstream says.
#[derive(Clone, Copy, Debug)]
pub struct CodePoints {
    pub colours: Colours,
    /// By ffmpeg's name.
    pub matrix: Option<&'static str>,
    pub is_full_range: bool,
}

impl CodePoints {
    pub(super) fn of(item: &Item) -> Option<Self> {
        let mut nclx = colour_box(item, &[b"nclx"])?;
        let (primaries, transfer) = (nclx.number(2)? as u16, nclx.number(2)? as u16);
        let matrix = match nclx.number(2)? {
            1 => Some("bt709"),
            5 | 6 => Some("bt601"),
            9 | 10 => Some("bt2020"),
            _ => None,
        };
        let is_full_range = nclx.number(1)? & 0x80 != 0;
        Some(Self { colours: Colours::numbered(transfer, primaries), matrix, is_full_range })
    }
}

/// The body of an item's `colr` property of one of these kinds.
pub(super) fn colour_box<'a>(item: &Item<'a>, kinds: &[&[u8; 4]]) -> Option<Fields<'a>> {
    item.properties(b"colr").find_map(|mut colr| kinds.contains(&&colr.tag()?).then_some(colr))
}

/// Pictures of one size, as the frames of a video.
pub struct Tiles {
    pub codec: Codec,
    pub bitstream: Vec<u8>,
    pub count: usize,
    pub size: [u32; 2],
    pub code_points: Option<CodePoints>,
}

impl Tiles {
    pub(super) fn new(items: &[&Item], code_points: Option<CodePoints>) -> Result<Self> {
        let first = items.first().context(DAMAGED)?;
        let codec = match &first.kind {
            b"hvc1" => Codec::Hevc,
            b"av01" => Codec::Av1,
            kind => bail!("its picture is of the kind `{}`, not HEVC or AV1", kind.escape_ascii()),
        };
        let size = size_of(first).context(DAMAGED)?;
        let mut bitstream = Vec::new();
        for item in items {
            let data = data_of(item)?;
            match codec {
                Codec::Hevc => append_hevc(&mut bitstream, item, &data),
                Codec::Av1 => append_av1(&mut bitstream, item, &data),
            }
            .context(DAMAGED)?;
            ensure!(bitstream.len() <= MAX_BITSTREAM_BYTES, DAMAGED);
        }
        Ok(Self { codec, bitstream, count: items.len(), size, code_points })
    }
}

pub(super) fn data_of(item: &Item) -> Result<Vec<u8>> {
    let parts: Option<Vec<_>> = item.extents.iter().copied().collect();
    let parts = parts.context("it is cut short")?;
    ensure!(parts.iter().map(|part| part.len()).sum::<usize>() <= MAX_BITSTREAM_BYTES, DAMAGED);
    Ok(parts.concat())
}

fn size_of(item: &Item) -> Option<[u32; 2]> {
    let mut ispe = item.properties(b"ispe").next()?;
    ispe.version()?;
    Some([ispe.number(4)? as u32, ispe.number(4)? as u32])
}

fn append_hevc(bitstream: &mut Vec<u8>, item: &Item, data: &[u8]) -> Option<()> {
    let mut append = |unit: &[u8]| bitstream.extend(START_CODE.iter().chain(unit));
    let mut config = item.properties(b"hvcC").next()?;
    let length_bytes = usize::from(config.bytes(22)?[21] & 3) + 1;
    for _ in 0..config.number(1)? {
        let _unit_type = config.bytes(1)?;
        for _ in 0..config.number(2)? {
            append(config.counted(2)?);
        }
    }
    let mut units = Fields(data);
    while !units.0.is_empty() {
        append(units.counted(length_bytes)?);
    }
    Some(())
}

fn append_av1(bitstream: &mut Vec<u8>, item: &Item, data: &[u8]) -> Option<()> {
    let config = item.properties(b"av1C").next()?.0.get(4..)?;
    let data = data.strip_prefix(&TEMPORAL_DELIMITER).unwrap_or(data);
    bitstream.extend(TEMPORAL_DELIMITER.iter().chain(config).chain(data));
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hevc_tile_follows_its_parameter_sets_with_start_codes_for_lengths() {
        // Lengths take two bytes, and there is one array of one unit.
        let config = [&[0; 21][..], &[0xFD, 1, 0x20, 0, 1, 0, 3], b"vps"].concat();
        let (mut item, mut bitstream) = (Item::default(), Vec::new());
        item.properties.push((*b"hvcC", Fields(&config)));
        append_hevc(&mut bitstream, &item, b"\0\x02ab\0\x01c").unwrap();
        assert_eq!(bitstream, b"\0\0\0\x01vps\0\0\0\x01ab\0\0\0\x01c");
        assert_eq!(append_hevc(&mut bitstream, &item, b"\0\x09ab"), None);
    }
}
