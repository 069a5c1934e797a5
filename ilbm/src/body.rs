//! From the ways in which files store pixels to interleaved bitplanes.

use byteorder::{BE, ReadBytesExt};

use crate::chunk::Chunks;
use crate::{ChunkId, Compression, Error, Header, Result, Warning, byterun1};

/// A picture of more pixels than this must have data for a fair share of them.
const ALWAYS_RECOVERED_PIXELS: usize = 1 << 21;
/// That share is one part in this many.
const LEAST_SHARE: usize = 16;

/// The bytes in a row of a PBM.
pub(crate) fn chunky_row_bytes(header: &Header) -> usize {
    usize::from(header.width).next_multiple_of(2)
}

/// The bitplanes in the `BODY` or `ABIT` data of a `form`, with zeros for what is missing.
pub(crate) fn read(
    form: ChunkId,
    header: &Header,
    data: &[u8],
    warnings: &mut Vec<Warning>,
) -> Result<Vec<u8>> {
    let height = usize::from(header.height);
    let line_bytes = match form {
        ChunkId::PBM => chunky_row_bytes(header),
        _ => header.line_bytes(),
    };
    let needed = line_bytes.saturating_mul(height);
    let is_vertical = form == ChunkId::ILBM && header.compression == Compression::Vertical;
    let mut stored = match header.compression {
        _ if is_vertical => unpack_vertical(header, data),
        // An ABIT is never packed, whatever the header says.
        Compression::ByteRun1 if form != ChunkId::ACBM => {
            let row_bytes = if form == ChunkId::PBM { line_bytes } else { header.row_bytes() };
            let (unpacked, unused) = unpack_runs(data, needed, row_bytes);
            if unused > line_bytes.max(data.len() / LEAST_SHARE) {
                warnings.push(Warning::LongBody);
            }
            unpacked
        }
        _ => data[..needed.min(data.len())].to_vec(),
    };

    if stored.len() < needed {
        let rows = stored.len() / line_bytes;
        let Header { width, height, .. } = *header;
        if header.pixels() > ALWAYS_RECOVERED_PIXELS && stored.len() < needed / LEAST_SHARE {
            return Err(Error::Hollow { width, height, rows });
        }
        warnings.push(Warning::ShortBody { rows, height });
        stored.resize(needed, 0);
    }
    Ok(match form {
        ChunkId::PBM => from_chunky(header, &stored),
        ChunkId::ACBM => from_contiguous(header, &stored),
        _ if is_vertical => from_columns(header, &stored),
        _ => stored,
    })
}

/// At most `needed` bytes, and the count of packed bytes left over. Runs may cross rows.
fn unpack_runs(data: &[u8], needed: usize, row_bytes: usize) -> (Vec<u8>, usize) {
    let mut out = vec![0; needed.min(data.len().saturating_mul(byterun1::MAX_EXPANSION))];
    let progress = byterun1::unpack_picture(data, &mut out, row_bytes);
    out.truncate(progress.written);
    (out, data.len() - progress.read)
}

/// Each plane as columns of words, up to the first plane that is cut short.
fn unpack_vertical(header: &Header, data: &[u8]) -> Vec<u8> {
    let plane_bytes = header.row_bytes() * usize::from(header.height);
    let planes = Chunks::new(data).filter(|chunk| chunk.id == ChunkId::VDAT);
    let mut out = Vec::new();
    for plane in planes.take(header.line_bytes() / header.row_bytes()) {
        let end = out.len() + plane_bytes;
        if unpack_vdat(plane.data, &mut out, end).is_none() {
            break;
        }
    }
    out
}

/// Fills `out` up to `end`. A `VDAT` is a list of command bytes, then one of words.
fn unpack_vdat(mut data: &[u8], out: &mut Vec<u8>, end: usize) -> Option<()> {
    let commands_end = usize::from(data.read_u16::<BE>().ok()?);
    let (commands, mut words) = data.split_at_checked(commands_end.checked_sub(2)?)?;
    let mut commands = commands.iter().map(|command| command.cast_signed());
    while out.len() < end {
        let command = commands.next()?;
        let count = match command {
            0 | 1 => usize::from(words.read_u16::<BE>().ok()?),
            _ => usize::from(command.unsigned_abs()),
        };
        let bytes = (2 * count).min(end - out.len());
        if command > 0 {
            let (word, start) = (words.read_u16::<BE>().ok()?, out.len());
            out.resize(start + bytes, 0);
            out[start..].as_chunks_mut().0.fill(word.to_be_bytes());
        } else {
            out.extend_from_slice(words.split_off(..bytes)?);
        }
    }
    Some(())
}

fn from_columns(header: &Header, columns: &[u8]) -> Vec<u8> {
    let mut body = vec![[0; 2]; columns.len() / 2];
    for (x, column) in columns.as_chunks().0.chunks(header.height.into()).enumerate() {
        for (line, word) in body.chunks_exact_mut(header.line_bytes() / 2).zip(column) {
            line[x] = *word;
        }
    }
    body.into_flattened()
}

fn from_contiguous(header: &Header, planes: &[u8]) -> Vec<u8> {
    let height = usize::from(header.height);
    let mut body = Vec::with_capacity(planes.len());
    for y in 0..height {
        for row in planes.chunks(header.row_bytes()).skip(y).step_by(height) {
            body.extend_from_slice(row);
        }
    }
    body
}

fn from_chunky(header: &Header, pixels: &[u8]) -> Vec<u8> {
    let mut body = vec![0; header.body_bytes()];
    let rows = pixels.chunks(chunky_row_bytes(header));
    for (line, row) in body.chunks_mut(header.line_bytes()).zip(rows) {
        let mut rows = line.chunks_mut(header.row_bytes());
        let mut planes: [&mut [u8]; planar::MAX_PLANES] =
            std::array::from_fn(|_| rows.next().unwrap_or_default());
        planar::chunky_to_planes(row, &mut planes);
    }
    body
}
