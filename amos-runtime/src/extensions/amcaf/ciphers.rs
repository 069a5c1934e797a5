//! Reversible changes to a bank, or to the memory up to an address.

use amos_syntax::Keyword;
use amos_vm::Result;

use super::cost;
use super::operands::contents;
use crate::parts::Amos;
use crate::table::keywords;

const XOR: u8 = 0;
const ADD: u8 = 1;
const MIX: u8 = 2;
const LEFT: u8 = 3;
const RIGHT: u8 = 4;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Inverts the bits of `code` in each byte. The same again undoes it.
    "Bank Code Xor.b" {
        0x00C8 "code,bank" => scramble::<1, XOR>,
        0x00E2 "code,start To end" => scramble::<1, XOR>,
    }
    /// Adds `code` to each byte. Its negative undoes it.
    "Bank Code Add.b" {
        0x00EE "code,bank" => scramble::<1, ADD>,
        0x0108 "code,start To end" => scramble::<1, ADD>,
    }
    /// Inverts bits of each byte by a sequence that `code` starts. The same again undoes it.
    "Bank Code Mix.b" {
        0x0114 "code,bank" => scramble::<1, MIX>,
        0x012E "code,start To end" => scramble::<1, MIX>,
    }
    /// Rotates each byte left by `code` bits.
    "Bank Code Rol.b" {
        0x013A "code,bank" => scramble::<1, LEFT>,
        0x0154 "code,start To end" => scramble::<1, LEFT>,
    }
    /// Rotates each byte right by `code` bits.
    "Bank Code Ror.b" {
        0x0160 "code,bank" => scramble::<1, RIGHT>,
        0x017A "code,start To end" => scramble::<1, RIGHT>,
    }
    /// Inverts the bits of `code` in each word. The same again undoes it.
    "Bank Code Xor.w" {
        0x0186 "code,bank" => scramble::<2, XOR>,
        0x01A0 "code,start To end" => scramble::<2, XOR>,
    }
    /// Adds `code` to each word. Its negative undoes it.
    "Bank Code Add.w" {
        0x01AC "code,bank" => scramble::<2, ADD>,
        0x01C6 "code,start To end" => scramble::<2, ADD>,
    }
    /// Inverts bits of each word by a sequence that `code` starts. The same again undoes it.
    "Bank Code Mix.w" {
        0x01D2 "code,bank" => scramble::<2, MIX>,
        0x01EC "code,start To end" => scramble::<2, MIX>,
    }
    /// Rotates each word left by `code` bits.
    "Bank Code Rol.w" {
        0x01F8 "code,bank" => scramble::<2, LEFT>,
        0x0212 "code,start To end" => scramble::<2, LEFT>,
    }
    /// Rotates each word right by `code` bits.
    "Bank Code Ror.w" {
        0x021E "code,bank" => scramble::<2, RIGHT>,
        0x0238 "code,start To end" => scramble::<2, RIGHT>,
    }
    /// Replaces each byte by its difference from the one before, which makes samples pack better.
    "Bank Delta Encode" { 0x0FCE "bank" => delta::<true>, 0x0FE8 "start To end" => delta::<true> }
    /// Undoes `Bank Delta Encode`.
    "Bank Delta Decode" { 0x0FF2 "bank" => delta::<false>, 0x100C "start To end" => delta::<false> }
};

fn rewrite(
    amos: &mut Amos,
    start: i32,
    end: Option<i32>,
    change: impl FnOnce(&mut [u8]),
) -> Result {
    let (start, mut bytes) = contents(amos, start, end)?;
    change(&mut bytes);
    amos.amiga.write(start, &bytes);
    amos.amiga.spend(bytes.len() * cost::CIPHER_BYTE);
    Ok(())
}

fn scramble<const BYTES: usize, const CIPHER: u8>(
    amos: &mut Amos,
    code: i32,
    start: i32,
    end: Option<i32>,
) -> Result {
    let code = code as u16;
    let (mut key, stride) = (code, code ^ if BYTES == 1 { 0xAA } else { 0xFACE });
    rewrite(amos, start, end, |bytes| {
        for unit in bytes.as_chunks_mut::<BYTES>().0 {
            // A byte in both halves of a word rotates as it would alone.
            let old = u16::from_be_bytes([unit[0], unit[BYTES - 1]]);
            key = key.wrapping_add(stride);
            let new = match CIPHER {
                XOR => old ^ code,
                ADD => old.wrapping_add(code),
                MIX => old ^ key,
                LEFT => old.rotate_left(code.into()),
                _ => old.rotate_right(code.into()),
            };
            unit.copy_from_slice(&new.to_be_bytes()[2 - BYTES..]);
        }
    })
}

/// An odd byte at the end stays as it is.
fn delta<const ENCODES: bool>(amos: &mut Amos, start: i32, end: Option<i32>) -> Result {
    let mut level = 0;
    rewrite(amos, start, end, |bytes| {
        for byte in bytes.as_chunks_mut::<2>().0.as_flattened_mut() {
            (*byte, level) = match ENCODES {
                true => (byte.wrapping_sub(level), *byte),
                false => (byte.wrapping_add(level), byte.wrapping_add(level)),
            };
        }
    })
}
