//! CRAFT's cipher, which programs have used on their data files.

use amos_syntax::Keyword;
use amos_system::memory;
use amos_vm::{ErrorCode, Result, require};

use super::cost;
use crate::parts::Amos;
use crate::table::keywords;

const SEED: u32 = 0xBABE_FACE;
const FIRST_CHECK: u8 = 93;
/// A password picks two neighbours among these, which are added to its key.
const SALTS: [u16; 17] = [
    0x245B, 0x7E00, 0x3E1A, 0x6700, 0x2200, 0x2A3C, 0xBABE, 0xFACE, 0x9A87, 0xEFBD, 0x3207, 0xDE8A,
    0x2C0A, 0x705D, 0xDA1A, 0xBB00, 0xEB9D,
];

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// A string, scrambled with a password.
    "Str Scramble$" { 0x00DA "(text$,password$) -> text" => of_text::<true> }
    /// Undoes `Str Scramble$`.
    "Str Unscramble$" { 0x00F0 "(text$,password$) -> text" => of_text::<false> }
    /// Scrambles a bank, or memory up to and including `end`. It reaches at most 64 KB.
    "Mem Scramble" {
        0x01D0 "bank,password$" => of_bank::<true>,
        0x01B8 "start To end,password$" => of_range::<true>,
    }
    /// Undoes `Mem Scramble`.
    "Mem Unscramble" {
        0x01F4 "bank,password$" => of_bank::<false>,
        0x01DA "start To end,password$" => of_range::<false>,
    }
};

fn with_low_byte(long: u32, change: impl FnOnce(u8) -> u8) -> u32 {
    long & !0xFF | u32::from(change(long as u8))
}

fn key_of(password: &[u8]) -> u32 {
    let length = password.len() as u32;
    let (mut key, mut check) = (SEED.wrapping_sub(length).rotate_left(length), FIRST_CHECK);
    for &letter in password {
        key = with_low_byte(key, |low| low.wrapping_add(letter));
        check ^= key as u8;
        key = key.rotate_left(5);
    }
    let salt = usize::from(check >> 1 & 15);
    key.wrapping_add(u32::from(SALTS[salt]) << 16 | u32::from(SALTS[salt + 1]))
}

/// Each byte depends on the key, on a letter of the password, and on how many bytes follow it. The
/// key then takes in both its plain and its scrambled form.
fn of_text<const SCRAMBLES: bool>(
    amos: &mut Amos,
    text: &[u8],
    password: &[u8],
) -> Result<Vec<u8>> {
    require(!password.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    amos.amiga.spend((text.len() + password.len()) * cost::SCRAMBLED_BYTE);
    let mut key = key_of(password);
    let convert = |((&byte, &letter), following): ((&u8, &u8), usize)| {
        let (low, following) = (key as u8, following as u8);
        let mask = letter.wrapping_add(low);
        let (plain, scrambled) = if SCRAMBLES {
            (byte, (low.wrapping_sub(byte) ^ mask).rotate_left(3).wrapping_add(following))
        } else {
            (low.wrapping_sub(byte.wrapping_sub(following).rotate_right(3) ^ mask), byte)
        };
        key = (key ^ u32::from(low.wrapping_sub(plain))).rotate_right(3);
        key = with_low_byte(key, |low| low.wrapping_sub(scrambled));
        if SCRAMBLES { scrambled } else { plain }
    };
    Ok(text.iter().zip(password.iter().cycle()).zip((0..text.len()).rev()).map(convert).collect())
}

fn of_range<const SCRAMBLES: bool>(
    amos: &mut Amos,
    start: i32,
    end: i32,
    password: &[u8],
) -> Result {
    let last = (end as u32).checked_sub(start as u32).ok_or(ErrorCode::ILLEGAL_CALL)?;
    // CRAFT counts in 16 bits, and stored data depends on that.
    let bytes = memory::read(&mut amos.amiga, start as u32, usize::from(last as u16) + 1)?;
    let converted = of_text::<SCRAMBLES>(amos, &bytes, password)?;
    amos.amiga.write(start as u32, &converted);
    Ok(())
}

fn of_bank<const SCRAMBLES: bool>(amos: &mut Amos, number: i32, password: &[u8]) -> Result {
    let bank = super::memory::bank(amos, number)?;
    let start = bank.start as i32;
    of_range::<SCRAMBLES>(amos, start, start + bank.length as i32 - 1, password)
}
