//! Palettes that change on the way down a picture: `SHAM`, `CTBL` and `PCHG`.

use byteorder::{BE, ReadBytesExt};
use planar::Rgb12;

use crate::{ChunkId, Header, Rgb};

/// The colours in each line of a `SHAM`, and in most `CTBL`s.
const SLICE_COLOURS: usize = 16;
const SHAM_VERSION_LEN: usize = 2;
const PCHG_HEADER_LEN: usize = 20;
const PCHG_HUFFMAN: u16 = 1;
const PCHG_12_BIT: u16 = 1;
/// Marks a node of a `PCHG`'s tree that a 0 bit reaches as a leaf.
const LEAF: i16 = 0x100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Change {
    line: u16,
    register: u8,
    colour: Rgb,
}

/// Changes to colour registers, from the top down.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct LinePalettes(Vec<Change>);

impl LinePalettes {
    /// The chunks that hold such changes. A file may have several; the first here is the best.
    pub(crate) const CHUNKS: [ChunkId; 3] = [ChunkId::PCHG, ChunkId::SHAM, ChunkId::CTBL];

    pub(crate) fn parse(id: ChunkId, data: &[u8], header: &Header) -> Option<Self> {
        let height = usize::from(header.height);
        match id {
            ChunkId::PCHG => pchg(data),
            ChunkId::SHAM => slices(data.get(SHAM_VERSION_LEN..)?, SLICE_COLOURS, height),
            _ if header.planes >= 5 && data.len() == height * 4 * SLICE_COLOURS => {
                slices(data, 2 * SLICE_COLOURS, height)
            }
            _ => slices(data, SLICE_COLOURS, height),
        }
        .map(Self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = (u16, u8, Rgb)> {
        self.0.iter().map(|change| (change.line, change.register, change.colour))
    }

    pub(crate) fn replay(&self) -> Replay<'_> {
        Replay(&self.0)
    }
}

/// The changes that are yet to be made.
pub(crate) struct Replay<'a>(&'a [Change]);

impl Replay<'_> {
    /// Takes the changes down to `line`, each as a register and its new colour.
    pub(crate) fn down_to(&mut self, line: usize) -> impl Iterator<Item = (u8, Rgb)> {
        let count = self.0.iter().take_while(|change| usize::from(change.line) <= line).count();
        let due;
        (due, self.0) = self.0.split_at(count);
        due.iter().map(|change| (change.register, change.colour))
    }
}

/// A whole palette of 12-bit colours for each line, or for each pair of interlaced lines.
fn slices(data: &[u8], colours: usize, height: usize) -> Option<Vec<Change>> {
    let slices = data.as_chunks().0.chunks_exact(colours);
    let lines_each = match slices.len() {
        0 => return None,
        count if count <= height.div_ceil(2) && count < height => 2,
        _ => 1,
    };
    let mut changes = Vec::with_capacity(slices.len().min(height) * colours);
    for (slice, line) in slices.zip((0..height).step_by(lines_each)) {
        changes.extend(slice.iter().enumerate().map(|(register, &word)| Change {
            line: line as u16,
            register: register as u8,
            colour: Rgb12::new(u16::from_be_bytes(word)).to_rgb(),
        }));
    }
    Some(changes)
}

fn pchg(data: &[u8]) -> Option<Vec<Change>> {
    let (mut header, stored) = data.split_at_checked(PCHG_HEADER_LEN)?;
    let compression = header.read_u16::<BE>().ok()?;
    let flags = header.read_u16::<BE>().ok()?;
    let first_line = header.read_i16::<BE>().ok()?;
    let line_count = usize::from(header.read_u16::<BE>().ok()?);
    let unpacked = match compression {
        0 => stored.to_vec(),
        PCHG_HUFFMAN => huffman(stored)?,
        _ => return None,
    };
    // One bit for each line, in whole longs, says whether it has a list of changes.
    let (has_list, mut lists) = unpacked.split_at_checked(line_count.div_ceil(32) * 4)?;
    let mut changes = Vec::new();
    for number in (0..line_count).filter(|&number| bit(has_list, number) == Some(true)) {
        let line = (number as u16).saturating_add_signed(first_line);
        let mut add = |register, colour| {
            changes.push(Change { line, register, colour });
        };
        if flags & PCHG_12_BIT != 0 {
            small_changes(&mut lists, &mut add)?;
        } else {
            big_changes(&mut lists, &mut add)?;
        }
    }
    Some(changes)
}

/// Two counts, of changes to registers 0-15 and 16-31, then a word for each change.
fn small_changes(list: &mut &[u8], add: &mut impl FnMut(u8, Rgb)) -> Option<()> {
    let counts = list.split_off(..2)?;
    for (&count, base) in counts.iter().zip([0, 16]) {
        for _ in 0..count {
            let word = list.read_u16::<BE>().ok()?;
            add(base + (word >> 12) as u8, Rgb12::new(word).to_rgb());
        }
    }
    Some(())
}

fn big_changes(list: &mut &[u8], add: &mut impl FnMut(u8, Rgb)) -> Option<()> {
    for _ in 0..list.read_u16::<BE>().ok()? {
        let register = list.read_u16::<BE>().ok()?;
        // Blue does come before green.
        let [_alpha, red, blue, green] = list.read_u32::<BE>().ok()?.to_be_bytes();
        if let Ok(register) = u8::try_from(register) {
            add(register, [red, green, blue]);
        }
    }
    Some(())
}

/// The tree is an array of words with its root last. A 0 bit moves to the word before; a 1 bit
/// takes the word as a leaf or, if it is negative, as the distance in bytes to the next node.
fn huffman(mut data: &[u8]) -> Option<Vec<u8>> {
    let tree_len = data.read_u32::<BE>().ok()? as usize;
    let length = data.read_u32::<BE>().ok()? as usize;
    let (tree, stream) = data.split_at_checked(tree_len)?;
    let tree = tree.as_chunks().0;
    let word = |node: usize| i16::from_be_bytes(tree[node]);
    let root = tree.len().checked_sub(1)?;

    let mut bits = (0..).map_while(|number| bit(stream, number));
    let mut out = Vec::new();
    let mut node = root;
    while out.len() < length {
        let is_leaf = if !bits.next()? {
            node = node.checked_sub(1)?;
            word(node) >= LEAF
        } else if word(node) < 0 {
            node = node.checked_add_signed((word(node) / 2).into())?;
            false
        } else {
            true
        };
        if is_leaf {
            out.push(word(node) as u8);
            node = root;
        }
    }
    Some(out)
}

fn bit(bytes: &[u8], number: usize) -> Option<bool> {
    Some(bytes.get(number / 8)? << (number % 8) & 0x80 != 0)
}
