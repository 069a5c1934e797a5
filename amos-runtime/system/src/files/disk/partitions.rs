//! The partitions of a hard disk, from its Rigid Disk Block.

use crate::files::name::Name;

const BLOCK: usize = 512;
/// The Rigid Disk Block is one of the first this many.
const SEARCHED_BLOCKS: usize = 16;
/// This also ends a list that links back to itself.
const MOST_PARTITIONS: usize = 64;

// Places in long words: in the Rigid Disk Block, and then in a partition's block.
const FIRST_PARTITION: usize = 7;
const NEXT: usize = 4;
const DRIVE_NAME: usize = 9;
const LONGS_IN_A_BLOCK: usize = 33;
const SURFACES: usize = 35;
const BLOCKS_IN_A_TRACK: usize = 37;
const FIRST_CYLINDER: usize = 41;
const LAST_CYLINDER: usize = 42;

type Block = [u8; BLOCK];

fn long(block: &Block, place: usize) -> usize {
    u32::from_be_bytes(block.as_chunks().0[place]) as usize
}

pub(super) fn rigid_disk_block(image: &[u8]) -> Option<&Block> {
    image.as_chunks().0.iter().take(SEARCHED_BLOCKS).find(|block| block.starts_with(b"RDSK"))
}

/// Each partition's drive name, and its bytes unless they lie outside the image.
pub(super) fn partitions(image: &[u8]) -> impl Iterator<Item = (Name, Option<&[u8]>)> {
    let linked = |block: &Block, place| {
        image.as_chunks().0.get(long(block, place)).filter(|next| next.starts_with(b"PART"))
    };
    let first = rigid_disk_block(image).and_then(|block| linked(block, FIRST_PARTITION));
    let blocks = std::iter::successors(first, move |block| linked(block, NEXT));
    blocks.take(MOST_PARTITIONS).map(|block| {
        let name = &block[4 * DRIVE_NAME..][..32];
        (Name::new(&name[1..=usize::from(name[0]).clamp(1, 31)]), extent(image, block))
    })
}

fn extent<'a>(image: &'a [u8], block: &Block) -> Option<&'a [u8]> {
    let factors = [LONGS_IN_A_BLOCK, SURFACES, BLOCKS_IN_A_TRACK].map(|place| long(block, place));
    let cylinder = factors.into_iter().try_fold(4, usize::checked_mul)?;
    let start = long(block, FIRST_CYLINDER).checked_mul(cylinder)?;
    image.get(start..long(block, LAST_CYLINDER).checked_add(1)?.checked_mul(cylinder)?)
}
