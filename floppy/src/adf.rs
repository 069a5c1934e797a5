//! The disk: a boot block, the show after it, and an empty AmigaDOS volume that leaves both alone.

const BOOT_CODE: &[u8] = include_bytes!("../boot.bin");
const BLOCK_BYTES: usize = 512;
const BLOCKS: usize = 1760;
const BOOT_BLOCKS: usize = 2;
const BOOT_CHECKSUM_AT: usize = 4;
/// The label `size` in `boot.s`.
const SHOW_SIZE_AT: usize = 14;
const ROOT_BLOCK: usize = 880;
const BITMAP_BLOCK: usize = 881;
const VOLUME_NAME: &[u8] = b"Copperfall";

/// `show` must end before the root block, as any does that fits in chip RAM.
pub fn bootable(show: &[u8]) -> Vec<u8> {
    let show_blocks = show.len().div_ceil(BLOCK_BYTES);
    let mut disk = vec![0; BLOCKS * BLOCK_BYTES];
    let mut write = |block: usize, bytes: &[u8]| {
        disk[block * BLOCK_BYTES..][..bytes.len()].copy_from_slice(bytes);
    };
    write(0, &boot_block(show_blocks * BLOCK_BYTES));
    write(BOOT_BLOCKS, show);
    write(ROOT_BLOCK, &root_block());
    write(BITMAP_BLOCK, &bitmap_block(BOOT_BLOCKS + show_blocks));
    disk
}

fn boot_block(show_bytes: usize) -> Vec<u8> {
    let mut block = BOOT_CODE.to_vec();
    block.resize(BOOT_BLOCKS * BLOCK_BYTES, 0);
    put(&mut block, SHOW_SIZE_AT, show_bytes as u32);
    let sum = longs(&block).fold(0, |sum: u32, long| {
        let (sum, carry) = sum.overflowing_add(long);
        sum + u32::from(carry)
    });
    put(&mut block, BOOT_CHECKSUM_AT, !sum);
    block
}

fn root_block() -> [u8; BLOCK_BYTES] {
    const CHECKSUM_AT: usize = 20;
    const NAME_AT: usize = 432;
    const FIELDS: [(usize, u32); 5] = [
        (0, 2),                     // the type: a header
        (12, 72),                   // the entries of its hash table
        (312, u32::MAX),            // the bitmap is valid
        (316, BITMAP_BLOCK as u32), // and is here
        (508, 1),                   // the second type: a root
    ];
    let mut block = [0; BLOCK_BYTES];
    for (at, value) in FIELDS {
        put(&mut block, at, value);
    }
    block[NAME_AT] = VOLUME_NAME.len() as u8;
    block[NAME_AT + 1..][..VOLUME_NAME.len()].copy_from_slice(VOLUME_NAME);
    sealed(block, CHECKSUM_AT)
}

/// A checksum, then a bit for each block after the boot blocks, which is set if it is free.
fn bitmap_block(first_free: usize) -> [u8; BLOCK_BYTES] {
    let mut block = [0; BLOCK_BYTES];
    for free in (first_free..ROOT_BLOCK).chain(BITMAP_BLOCK + 1..BLOCKS) {
        let bit = free - BOOT_BLOCKS;
        // A long's low bits come first, and lie in its last byte.
        block[4 + ((bit / 8) ^ 3)] |= 1 << (bit % 8);
    }
    sealed(block, 0)
}

/// With the checksum that makes its longs add up to zero.
fn sealed(mut block: [u8; BLOCK_BYTES], at: usize) -> [u8; BLOCK_BYTES] {
    let checksum = longs(&block).fold(0, u32::wrapping_sub);
    put(&mut block, at, checksum);
    block
}

fn longs(block: &[u8]) -> impl Iterator<Item = u32> {
    block.as_chunks().0.iter().map(|&long| u32::from_be_bytes(long))
}

fn put(block: &mut [u8], at: usize, long: u32) {
    block[at..][..4].copy_from_slice(&long.to_be_bytes());
}
