//! Banks.

use amiga::Ram;
use amos_syntax::Keyword;
use amos_system::banks::{Bank, BankName, ImageBank};
use amos_system::{cost, memory};
use amos_vm::{ErrorCode, Result, require, within};

use super::operands::{self, WORK, contents, plain_bank};
use crate::parts::Amos;
use crate::table::keywords;

const NAME_LENGTH: usize = size_of::<BankName>();

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Makes a bank a data bank, which `Erase Temp` leaves.
    "Bank Permanent" { 0x0074 "bank" => set_is_data::<true> }
    /// Makes a bank a work bank.
    "Bank Temporary" { 0x008A "bank" => set_is_data::<false> }
    /// Moves a bank to chip RAM.
    "Bank To Chip" { 0x00A0 "bank" => |amos: &mut Amos, bank: i32| move_to(amos, bank, Ram::Chip) }
    /// Moves a bank to fast RAM.
    "Bank To Fast" { 0x00B4 "bank" => |amos: &mut Amos, bank: i32| move_to(amos, bank, Ram::Fast) }
    /// Makes a bank longer or shorter, which moves it.
    "Bank Stretch" { 0x0244 "bank To length" => stretch }
    /// Makes a new bank that is a copy of another, or of the memory up to an address.
    "Bank Copy" {
        0x025A "bank To copy" => |amos: &mut Amos, bank: i32, to: i32| copy(amos, bank, None, to),
        0x026E "start,end To copy" => copy,
    }
    /// The eight characters of a bank's name.
    "Bank Name$" { 0x027A "(bank) -> text" => name }
    /// Renames a bank.
    "Bank Name" { 0x028C "bank,name$" => rename }
    /// A checksum of the long words of a bank, or of the memory up to an address.
    "Bank Checksum" { 0x029E "(bank) -> int" => checksum, 0x02B4 "(start To end) -> int" => checksum }
    /// Exchanges two images of the sprite bank.
    "Exchange Bob" {
        0x14D8 "image,other" => |amos: &mut Amos, a: i32, b: i32| {
            exchange(amos, ImageBank::Sprites, [a, b])
        },
    }
    /// Exchanges two icons.
    "Exchange Icon" {
        0x14EE "icon,other" => |amos: &mut Amos, a: i32, b: i32| {
            exchange(amos, ImageBank::Icons, [a, b])
        },
    }
};

fn set_is_data<const IS_DATA: bool>(amos: &mut Amos, bank: i32) -> Result {
    amos.banks.set_is_data(operands::bank(amos, bank)?.0, IS_DATA)
}

/// Makes a bank of `bytes` with the name and kind of `model`. Without room, nothing is lost.
fn remake(
    amos: &mut Amos,
    number: i32,
    model: Bank,
    ram: Ram,
    bytes: &[u8],
    length: usize,
) -> Result {
    let (name, amiga) = (&model.name(&amos.amiga), &mut amos.amiga);
    let trial = memory::allocate(amiga, ram, length + amos_system::banks::HEADER_LENGTH as usize)?;
    amiga.free(trial);
    let bank = amos.banks.reserve(amiga, number, name, ram, model.is_data, length)?;
    amiga.write(bank.start, &bytes[..length.min(bytes.len())]);
    amiga.spend(cost::copying(2 * length));
    Ok(())
}

fn move_to(amos: &mut Amos, bank: i32, ram: Ram) -> Result {
    let (number, bank) = plain_bank(amos, bank)?;
    if Ram::at(bank.start) == ram {
        return Ok(());
    }
    let bytes = bank.bytes(&amos.amiga).to_vec();
    remake(amos, number, bank, ram, &bytes, bank.length)
}

fn stretch(amos: &mut Amos, bank: i32, length: i32) -> Result {
    let (number, bank) = plain_bank(amos, bank)?;
    let bytes = bank.bytes(&amos.amiga).to_vec();
    remake(amos, number, bank, Ram::at(bank.start), &bytes, within(length, 1..)?)
}

fn copy(amos: &mut Amos, start: i32, end: Option<i32>, copy: i32) -> Result {
    let (start, bytes) = contents(amos, start, end)?;
    match amos.banks.holding(start).filter(|(_, bank)| bank.start == start) {
        Some((number, bank)) => {
            require(number != copy, ErrorCode::ILLEGAL_CALL)?;
            plain_bank(amos, start as i32)?;
            remake(amos, copy, bank, Ram::at(start), &bytes, bytes.len())
        }
        None => {
            let start = operands::reserve(amos, copy, WORK, bytes.len())?;
            amos.amiga.write(start, &bytes);
            Ok(())
        }
    }
}

fn name_address(amos: &Amos, bank: i32) -> Result<u32> {
    Ok(amos.banks.start_or_address(bank)? - NAME_LENGTH as u32)
}

fn name(amos: &mut Amos, bank: i32) -> Result<Vec<u8>> {
    let address = name_address(amos, bank)?;
    Ok(amos.amiga.read(address, NAME_LENGTH))
}

fn rename(amos: &mut Amos, bank: i32, name: &[u8]) -> Result {
    let name: BankName = std::array::from_fn(|at| *name.get(at).unwrap_or(&b' '));
    let address = name_address(amos, bank)?;
    amos.amiga.write(address, &name);
    Ok(())
}

fn checksum(amos: &mut Amos, start: i32, end: Option<i32>) -> Result<i32> {
    const SALT: u32 = 0xFACE_FACE;
    let (_, bytes) = contents(amos, start, end)?;
    amos.amiga.spend(cost::copying(bytes.len()));
    let longs = bytes.as_chunks().0.iter().map(|&long| u32::from_be_bytes(long));
    Ok((longs.fold(0, u32::wrapping_add) ^ SALT) as i32)
}

fn exchange(amos: &mut Amos, bank: ImageBank, images: [i32; 2]) -> Result {
    let table = amos.banks.image_table(&amos.amiga, bank);
    let [first, second] = images.map(|image| table?.slot(image as u16));
    let (first, second) = first.zip(second).ok_or(ErrorCode::ILLEGAL_CALL)?;
    first.swap(&mut amos.amiga, second);
    Ok(())
}
