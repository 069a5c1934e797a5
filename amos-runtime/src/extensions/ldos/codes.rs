//! A cipher, checksums and rotations.

use amos_syntax::Keyword;
use amos_system::memory;
use amos_vm::{Result, within};

use super::{Fault, cost, ensure};
use crate::parts::Amos;
use crate::table::keywords;

const SHORTEST_PASSWORD: usize = 4;
/// What the cipher adds to each long word.
const BIAS: u32 = 32;
/// The long words of a block and of the boot blocks, and which of them holds the checksum.
const BLOCK: (usize, usize) = (128, 5);
const BOOT_BLOCKS: (usize, usize) = (256, 1);

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Encrypts so many long words with a password. It reaches at most 256 KB.
    "Lcrypt" { 0x03F8 "address,longs,password$" => encrypt }
    /// Undoes `Lcrypt`, for a password of four characters or more.
    "Ldecrypt" { 0x040A "address,longs,password$" => decrypt }
    /// The checksum for a disk block of 512 bytes.
    "Lchk Data" { 0x0452 "(address) -> int" => block_checksum }
    /// The checksum for the 1024 bytes of a disk's boot blocks.
    "Lchk Boot" { 0x0462 "(address) -> int" => boot_checksum }
    /// A number rotated left by 0 to 31 bits.
    "Lrol" {
        0x0590 "(bits,value) -> int" => |_: &mut Amos, bits: i32, value: i32| {
            rotation(bits).map(|bits| value.rotate_left(bits))
        },
    }
    /// A number rotated right by 0 to 31 bits.
    "Lror" {
        0x059E "(bits,value) -> int" => |_: &mut Amos, bits: i32, value: i32| {
            rotation(bits).map(|bits| value.rotate_right(bits))
        },
    }
};

fn rotation(bits: i32) -> Result<u32> {
    Ok(within(bits, ..u32::BITS).map_err(|_| Fault::LongRotation)?)
}

fn read_longs(amos: &mut Amos, address: i32, count: usize) -> Result<Vec<u32>> {
    let bytes = memory::read(&mut amos.amiga, address as u32, count * size_of::<u32>())?;
    amos.amiga.spend(count * cost::LONG_WORD);
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_be_bytes).collect())
}

fn key_of(password: &[u8]) -> u32 {
    password.iter().fold(0, |key, &letter| {
        ((key & !0xFF | u32::from(letter.wrapping_add(key as u8))) ^ 3).rotate_left(1)
    })
}

fn convert(amos: &mut Amos, address: i32, count: i32, change: impl Fn(u32) -> u32) -> Result {
    // LDos counts in 16 bits, and stored data depends on that.
    let count = within::<usize>(count, ..)?.checked_sub(1).map_or(0, |last| last % 0x1_0000 + 1);
    let longs = read_longs(amos, address, count)?.into_iter().map(change);
    amos.amiga.write(address as u32, &longs.flat_map(u32::to_be_bytes).collect::<Vec<_>>());
    Ok(())
}

fn encrypt(amos: &mut Amos, address: i32, count: i32, password: &[u8]) -> Result {
    ensure(!password.is_empty(), Fault::ShortPassword)?;
    let key = key_of(password);
    convert(amos, address, count, |long| long.wrapping_add(BIAS) ^ key)
}

fn decrypt(amos: &mut Amos, address: i32, count: i32, password: &[u8]) -> Result {
    ensure(password.len() >= SHORTEST_PASSWORD, Fault::ShortPassword)?;
    let key = key_of(password);
    convert(amos, address, count, |long| (long ^ key).wrapping_sub(BIAS))
}

fn sum_without_checksum(
    amos: &mut Amos,
    address: i32,
    (count, own): (usize, usize),
) -> Result<u64> {
    let longs = read_longs(amos, address, count)?;
    Ok(longs.iter().copied().map(u64::from).sum::<u64>() - u64::from(longs[own]))
}

fn block_checksum(amos: &mut Amos, address: i32) -> Result<i32> {
    Ok((sum_without_checksum(amos, address, BLOCK)? as i32).wrapping_neg())
}

/// Each carry is added in again. For empty blocks LDos gives 0.
fn boot_checksum(amos: &mut Amos, address: i32) -> Result<i32> {
    let below = sum_without_checksum(amos, address, BOOT_BLOCKS)?.checked_sub(1);
    Ok(below.map_or(0, |below| !(below % u64::from(u32::MAX) + 1) as i32))
}
