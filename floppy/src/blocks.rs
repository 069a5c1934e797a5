//! The blocks of a double-density floppy in AmigaDOS's old file system.

pub(crate) const BLOCK_BYTES: usize = 512;
pub(crate) const BLOCKS: usize = 1760;
pub(crate) const BOOT_BLOCKS: usize = 2;
pub(crate) const ROOT_BLOCK: usize = 880;
pub(crate) const BITMAP_BLOCK: usize = 881;
/// The entries of a folder's hash table, and of a file's list of blocks.
pub(crate) const TABLE_LENGTH: usize = 72;

/// The places of a block's fields, in bytes.
pub(crate) mod at {
    pub const TYPE: usize = 0;
    /// The block's own number; in a data block, that of its file's header.
    pub const OWNER: usize = 4;
    /// How many blocks it lists; in a data block, its place in the file.
    pub const COUNT: usize = 8;
    /// That of the root's table, or of a data block's data.
    pub const SIZE: usize = 12;
    pub const NEXT_DATA: usize = 16;
    pub const CHECKSUM: usize = 20;
    pub const TABLE: usize = 24;
    pub const BITMAP_IS_VALID: usize = 312;
    pub const BITMAP: usize = 316;
    pub const FILE_SIZE: usize = 324;
    pub const NAME: usize = 432;
    pub const SAME_HASH: usize = 496;
    pub const PARENT: usize = 500;
    pub const EXTENSION: usize = 504;
    pub const SUBTYPE: usize = 508;
}

pub(crate) const HEADER: usize = 2;
const ROOT: usize = 1;

pub(crate) type Block = [u8; BLOCK_BYTES];

pub(crate) fn block_of(fields: &[(usize, usize)]) -> Block {
    let mut block = [0; BLOCK_BYTES];
    fields.iter().for_each(|&(at, value)| put(&mut block, at, value as u32));
    block
}

pub(crate) fn named(mut block: Block, name: &[u8]) -> Block {
    block[at::NAME] = name.len() as u8;
    block[at::NAME + 1..][..name.len()].copy_from_slice(name);
    block
}

/// That of an empty disk, not yet [`sealed`].
pub(crate) fn root_block(name: &[u8]) -> Block {
    let fields = [
        (at::TYPE, HEADER),
        (at::SIZE, TABLE_LENGTH),
        (at::BITMAP_IS_VALID, u32::MAX as usize),
        (at::BITMAP, BITMAP_BLOCK),
        (at::SUBTYPE, ROOT),
    ];
    named(block_of(&fields), name)
}

/// A checksum, then a bit for each block after the boot blocks, which is set if it is free.
pub(crate) fn bitmap_block(free: impl Iterator<Item = usize>) -> Block {
    let mut block = [0; BLOCK_BYTES];
    for bit in free.map(|free| free - BOOT_BLOCKS) {
        // A long's low bits come first, and lie in its last byte.
        block[4 + ((bit / 8) ^ 3)] |= 1 << (bit % 8);
    }
    sealed(block, 0)
}

/// With the checksum that makes its longs add up to zero.
pub(crate) fn sealed(mut block: Block, at: usize) -> Block {
    let checksum = longs(&block).fold(0, u32::wrapping_sub);
    put(&mut block, at, checksum);
    block
}

pub(crate) fn longs(block: &[u8]) -> impl Iterator<Item = u32> {
    block.as_chunks().0.iter().map(|&long| u32::from_be_bytes(long))
}

pub(crate) fn put(block: &mut [u8], at: usize, long: u32) {
    block[at..][..4].copy_from_slice(&long.to_be_bytes());
}
