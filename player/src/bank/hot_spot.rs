//! The point of an image that a bob's coordinates place, and how picture files keep it.

use std::str::FromStr;

use iff_ilbm::{ChunkId, OwnedChunk, Picture};

/// A brush's handle.
const IFF_CHUNK: ChunkId = ChunkId(*b"GRAB");
/// The offsets of a sprite, as editors of Doom's graphics store them.
const PNG_CHUNK: &[u8; 4] = b"grAb";
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";
/// A chunk's length, name and checksum.
const PNG_FRAME: usize = 12;
const PNG_HEADER_BYTES: usize = 13;
/// A bank keeps 14 bits of it.
const FURTHEST: i16 = 0x1FFF;
const PLACES: [&str; 9] = [
    "top-left",
    "top",
    "top-right",
    "left",
    "centre",
    "right",
    "bottom-left",
    "bottom",
    "bottom-right",
];

/// Where each image has its hot spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HotSpot {
    /// Pixels from its top left corner.
    At(i16, i16),
    /// Halves of its width and height, as in `Hot Spot n,$11`.
    Halves(u8, u8),
}

impl HotSpot {
    pub(super) fn within(self, width: usize, height: usize) -> (i16, i16) {
        let part = |size: usize, halves: u8| (size * usize::from(halves) / 2) as i16;
        match self {
            Self::At(x, y) => (x, y),
            Self::Halves(across, down) => (part(width, across), part(height, down)),
        }
    }
}

impl FromStr for HotSpot {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase().replace("center", "centre");
        let named = PLACES.iter().position(|&place| place == text);
        let number = |text: &str| text.trim().parse().ok().filter(is_near);
        let point =
            || text.split_once(',').and_then(|(x, y)| Some(Self::At(number(x)?, number(y)?)));
        let found =
            named.map(|index| Self::Halves(index as u8 % 3, index as u8 / 3)).or_else(point);
        found.ok_or_else(|| format!("give X,Y or one of {}", PLACES.join(", ")))
    }
}

fn is_near(offset: &i16) -> bool {
    (-FURTHEST..=FURTHEST).contains(offset)
}

/// That of `picture`, which was read from `file`.
pub(super) fn stored(file: &[u8], picture: &Picture) -> Option<(i16, i16)> {
    let words = match (picture.chunk(IFF_CHUNK), png_chunk(file)) {
        (Some(&[a, b, c, d]), _) | (_, Some(&[_, _, a, b, _, _, c, d])) => [[a, b], [c, d]],
        _ => return None,
    };
    Some(words.map(i16::from_be_bytes)).filter(|it| it.iter().all(is_near)).map(Into::into)
}

fn png_chunk(file: &[u8]) -> Option<&[u8]> {
    let mut rest = file.strip_prefix(PNG_SIGNATURE)?;
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let chunk = rest.split_off(..length.checked_add(PNG_FRAME)?)?;
        if let Some(data) = chunk[4..].strip_prefix(PNG_CHUNK) {
            return Some(&data[..length]);
        }
    }
}

pub(super) fn iff_chunk((x, y): (i16, i16)) -> OwnedChunk {
    OwnedChunk { id: IFF_CHUNK, data: [x, y].map(i16::to_be_bytes).concat() }
}

/// Puts it after the header of a PNG file.
pub(super) fn add_to_png(file: &mut Vec<u8>, (x, y): (i16, i16)) {
    let data = [x, y].map(|offset| i32::from(offset).to_be_bytes()).concat();
    let body = [&PNG_CHUNK[..], &data].concat();
    let chunk =
        [&(data.len() as u32).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()];
    let at = PNG_SIGNATURE.len() + PNG_FRAME + PNG_HEADER_BYTES;
    file.splice(at..at, chunk.concat());
}
