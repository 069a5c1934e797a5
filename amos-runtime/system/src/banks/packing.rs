//! The files of `Ppsave`: a bank, crunched with PowerPacker.

use amiga::Ram;
use crunch::powerpacker;

use super::ImageBank;
use super::file::{PlainBank, take};

const LONG: usize = 4;

pub(super) const PACKED_BANK: &[u8] = b"PPbk";
const IS_DATA: u16 = 1;
const IS_CHIP: u16 = 2;
const HOLDS_SPRITES: u16 = 4;
const HOLDS_ICONS: u16 = 8;

/// What `Ppsave` writes for the `.Abk` file of one bank; `None` if that is too large.
pub fn pack_bank(file: &[u8]) -> Option<Vec<u8>> {
    let mut rest = file.get(LONG..)?;
    let (number, flags, data) = match ImageBank::of_file(file) {
        Some(kind @ ImageBank::Sprites) => {
            (kind.number() as u16, IS_DATA | HOLDS_SPRITES, rest.to_vec())
        }
        Some(kind @ ImageBank::Icons) => {
            (kind.number() as u16, IS_DATA | HOLDS_ICONS, rest.to_vec())
        }
        None => {
            let bank = PlainBank::take(&mut rest)?;
            let flags =
                (IS_DATA * u16::from(bank.is_data)) | (IS_CHIP * u16::from(bank.ram == Ram::Chip));
            (bank.number, flags, [bank.name, bank.contents].concat())
        }
    };
    let packed = powerpacker::pack(&data)?;
    let words = [number, flags].map(u16::to_be_bytes).concat();
    let lengths = [data.len(), packed.len() - powerpacker::HEADER_BYTES]
        .map(|length| (length as u32).to_be_bytes())
        .concat();
    Some([PACKED_BANK, &words, &lengths, &packed].concat())
}

/// The `.Abk` file for what `Ppsave` has written.
pub fn unpack_bank(file: &[u8]) -> Option<Vec<u8>> {
    let mut rest = file.strip_prefix(PACKED_BANK)?;
    let (number, flags) =
        (u16::from_be_bytes(*take(&mut rest)?), u16::from_be_bytes(*take(&mut rest)?));
    let _lengths: &[u8; 2 * LONG] = take(&mut rest)?;
    let data = powerpacker::unpack(rest).ok()?;
    let images = [(HOLDS_SPRITES, ImageBank::Sprites), (HOLDS_ICONS, ImageBank::Icons)];
    if let Some((_, kind)) = images.iter().find(|(flag, _)| flags & flag != 0) {
        return Some([kind.signature(), &data[..]].concat());
    }
    let (name, contents) = data.split_first_chunk()?;
    let ram = if flags & IS_CHIP == 0 { Ram::Fast } else { Ram::Chip };
    Some(PlainBank { number, name, ram, is_data: flags & IS_DATA != 0, contents }.to_file())
}
