//! Reads WAV files as recorders and pipes leave them, whose lengths are often wrong.

use super::Unfit;

const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
/// The real format then follows, at this place.
const EXTENSIBLE: (u16, usize) = (0xFFFE, 24);
const CHUNK_HEADER: usize = 8;

/// The sound of a WAV file.
pub struct Wav<'a> {
    /// In hertz.
    pub rate: u32,
    /// At least one.
    pub channels: usize,
    /// The bytes of one value.
    pub width: usize,
    is_float: bool,
    data: &'a [u8],
}

impl<'a> Wav<'a> {
    /// Whether `file` starts like one.
    pub fn recognises(file: &[u8]) -> bool {
        (file.starts_with(b"RIFF") || file.starts_with(b"RF64")) && file.get(8..12) == Some(b"WAVE")
    }

    /// Reads integers of 8 to 32 bits, or floats.
    pub fn parse(file: &'a [u8]) -> Result<Self, Unfit> {
        let (format, data) =
            chunk(file, b"fmt ").zip(chunk(file, b"data")).ok_or(Unfit::DamagedWav)?;
        let word = |at: usize| {
            format
                .get(at..)
                .and_then(<[u8]>::first_chunk)
                .map(|&it| u16::from_le_bytes(it))
                .ok_or(Unfit::DamagedWav)
        };
        let encoding = if word(0)? == EXTENSIBLE.0 { word(EXTENSIBLE.1)? } else { word(0)? };
        let (channels, rate) = (word(2)?.into(), u32::from(word(4)?) | u32::from(word(6)?) << 16);
        let width = word(14)?.div_ceil(8).into();
        match (encoding, width) {
            _ if ![INTEGERS, FLOATS].contains(&encoding) => Err(Unfit::CompressedWav(encoding)),
            (INTEGERS, 1..=4) | (FLOATS, 4 | 8) if channels > 0 && rate > 0 => {
                Ok(Self { rate, channels, width, is_float: encoding == FLOATS, data })
            }
            _ => Err(Unfit::DamagedWav),
        }
    }

    /// The mean of the channels at each moment, from -1 to 1.
    pub fn mixed(&self) -> impl ExactSizeIterator<Item = f32> {
        self.data.chunks_exact(self.channels * self.width).map(|frame| {
            frame.chunks(self.width).map(|it| self.value(it)).sum::<f32>() / self.channels as f32
        })
    }

    fn value(&self, bytes: &[u8]) -> f32 {
        let mut long = [0; 8];
        long[8 - bytes.len()..].copy_from_slice(bytes);
        let bits = i64::from_le_bytes(long);
        let value = match (self.is_float, self.width) {
            (true, 4) => f32::from_bits((bits >> 32) as u32),
            (true, _) => f64::from_bits(bits as u64) as f32,
            // Only single bytes are unsigned.
            (false, 1) => (bits ^ i64::MIN) as f32 / -(i64::MIN as f32),
            (false, _) => bits as f32 / -(i64::MIN as f32),
        };
        if value.is_finite() { value } else { 0.0 }
    }
}

/// Data of no length, or of more than there is, runs to the end of the file.
fn chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(CHUNK_HEADER + 4..)?;
    loop {
        let (&[name @ .., a, b, c, d], body) = rest.split_first_chunk::<CHUNK_HEADER>()?;
        let length = (u32::from_le_bytes([a, b, c, d]) as usize).min(body.len());
        if name == *wanted {
            let is_tag = body.starts_with(b"LIST");
            return Some(if length == 0 && !is_tag { body } else { &body[..length] });
        }
        // Not every writer pads a chunk of an odd length.
        rest = &body[length..];
        rest = rest.strip_prefix(&[0]).filter(|_| length % 2 == 1).unwrap_or(rest);
    }
}
