//! ByteRun1, the run-length code of ILBM (Apple's PackBits).
//!
//! ```
//! use iff_ilbm::byterun1;
//!
//! let mut packed = Vec::new();
//! byterun1::pack(b"aaaaaabc", &mut packed);
//! assert_eq!(packed, b"\xfba\x01bc");
//!
//! let mut row = [0; 8];
//! assert_eq!(byterun1::unpack(&packed, &mut row).written, 8);
//! assert_eq!(&row, b"aaaaaabc");
//! ```

/// The most bytes that one packet yields.
const LONGEST: usize = 128;
/// The most bytes that one packed byte yields.
pub(crate) const MAX_EXPANSION: usize = (LONGEST + 1).div_ceil(2);
/// The control byte that does nothing. Those below it start a literal, those above it a run.
const NO_OPERATION: u8 = 0x80;
/// A shorter run saves nothing when it splits a literal.
const SHORTEST_RUN: usize = 3;
/// Most packets are no longer than this.
const BLOCK: usize = 32;

/// How far [`unpack`] got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// The packed bytes used.
    pub read: usize,
    /// The bytes produced.
    pub written: usize,
}

/// What the control byte `$80` means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// Nothing.
    Standard,
    /// A run of 129 bytes.
    Photoshop,
}

/// Unpacks until `out` is full or `packed` ends. In the second case, bytes of `out` past
/// [`Progress::written`] hold nothing of use.
pub fn unpack(packed: &[u8], out: &mut [u8]) -> Progress {
    unpack_as(Dialect::Standard, packed, out).0
}

/// [`unpack`] for a picture with rows of `row_bytes`, in whichever dialect fits it better.
pub(crate) fn unpack_picture(packed: &[u8], out: &mut [u8], row_bytes: usize) -> Progress {
    let (progress, is_ambiguous) = unpack_as(Dialect::Standard, packed, out);
    let fit = |dialect| fit(dialect, packed, out.len(), row_bytes);
    if is_ambiguous && fit(Dialect::Photoshop) > fit(Dialect::Standard) {
        return unpack_as(Dialect::Photoshop, packed, out).0;
    }
    progress
}

/// Whether `packed` yields just the `needed` bytes and then ends, but for padding; and how many it
/// yields before a packet crosses the end of a row.
fn fit(dialect: Dialect, packed: &[u8], needed: usize, row_bytes: usize) -> (bool, usize) {
    let (mut read, mut written, mut first_crossing) = (0, 0, None);
    while let Some(&control) = packed.get(read).filter(|_| written < needed) {
        let (used, count) = match control {
            ..NO_OPERATION => (usize::from(control) + 2, usize::from(control) + 1),
            NO_OPERATION if dialect == Dialect::Standard => (1, 0),
            _ => (2, run_length(control)),
        };
        if written % row_bytes + count > row_bytes {
            first_crossing.get_or_insert(written);
        }
        (read, written) = (read + used, written + count);
    }
    let is_exact = written == needed && (read..=read + 1).contains(&packed.len());
    (is_exact, first_crossing.unwrap_or(written))
}

/// Also says whether a control byte was `$80`.
fn unpack_as(dialect: Dialect, packed: &[u8], out: &mut [u8]) -> (Progress, bool) {
    let Progress { mut read, mut written } = unpack_in_blocks(packed, out);
    let mut is_ambiguous = false;
    while let (Some([control, data @ ..]), room @ [_, ..]) =
        (packed.get(read..), &mut out[written..])
    {
        read += 1;
        is_ambiguous |= *control == NO_OPERATION;
        let is_skipped = *control == NO_OPERATION && dialect == Dialect::Standard;
        if *control < NO_OPERATION {
            let literal = &data[..data.len().min(usize::from(*control) + 1)];
            let count = literal.len().min(room.len());
            room[..count].copy_from_slice(&literal[..count]);
            read += literal.len();
            written += count;
        } else if let Some(&value) = data.first().filter(|_| !is_skipped) {
            let count = run_length(*control).min(room.len());
            room[..count].fill(value);
            read += 1;
            written += count;
        }
    }
    (Progress { read, written }, is_ambiguous)
}

/// Unpacks while any packet fits on both sides, up to the first `$80`. Writing fixed blocks, whose
/// excess the next packet overwrites, is several times faster than copying exact lengths.
fn unpack_in_blocks(packed: &[u8], out: &mut [u8]) -> Progress {
    let (mut read, mut written) = (0, 0);
    while let (Some([control, data @ ..]), Some(room)) = (
        packed[read..].first_chunk::<{ LONGEST + 1 }>(),
        out[written..].first_chunk_mut::<LONGEST>(),
    ) {
        if *control < NO_OPERATION {
            let count = usize::from(*control) + 1;
            room[..BLOCK].copy_from_slice(&data[..BLOCK]);
            if count > BLOCK {
                room[BLOCK..].copy_from_slice(&data[BLOCK..]);
            }
            read += count + 1;
            written += count;
        } else if *control > NO_OPERATION {
            let count = run_length(*control);
            room[..BLOCK].fill(data[0]);
            if count > BLOCK {
                room[BLOCK..].fill(data[0]);
            }
            read += 2;
            written += count;
        } else {
            break;
        }
    }
    Progress { read, written }
}

fn run_length(control: u8) -> usize {
    usize::from(control.wrapping_neg()) + 1
}

/// Appends one packed row to `out`. Pack each row on its own: many readers need that.
pub fn pack(row: &[u8], out: &mut Vec<u8>) {
    let mut literal_start = 0;
    let mut at = 0;
    for run in row.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(LONGEST)) {
        let follows_literal = literal_start < at;
        if run.len() >= SHORTEST_RUN || (run.len() > 1 && !follows_literal) {
            pack_literal(&row[literal_start..at], out);
            out.extend([(run.len() as u8 - 1).wrapping_neg(), run[0]]);
            literal_start = at + run.len();
        }
        at += run.len();
    }
    pack_literal(&row[literal_start..], out);
}

fn pack_literal(bytes: &[u8], out: &mut Vec<u8>) {
    for packet in bytes.chunks(LONGEST) {
        out.push(packet.len() as u8 - 1);
        out.extend_from_slice(packet);
    }
}
