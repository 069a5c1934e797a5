//! The disk: a boot block, the show after it, and an empty AmigaDOS volume that leaves both alone.

use crate::blocks::{
    BITMAP_BLOCK, BLOCK_BYTES, BLOCKS, BOOT_BLOCKS, ROOT_BLOCK, at, bitmap_block, longs, put,
    root_block, sealed,
};

const BOOT_CODE: &[u8] = include_bytes!("../boot.bin");
const BOOT_CHECKSUM_AT: usize = 4;
/// The label `size` in `boot.s`.
const SHOW_SIZE_AT: usize = 14;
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
    write(ROOT_BLOCK, &sealed(root_block(VOLUME_NAME), at::CHECKSUM));
    let free = (BOOT_BLOCKS + show_blocks..ROOT_BLOCK).chain(BITMAP_BLOCK + 1..BLOCKS);
    write(BITMAP_BLOCK, &bitmap_block(free));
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
