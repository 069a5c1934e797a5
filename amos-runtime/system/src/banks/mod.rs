//! Numbered blocks of memory.

mod bank;
mod chain;
mod file;
mod images;
pub mod packing;
mod saved;
mod saved_images;
mod saved_samples;

use std::collections::BTreeMap;

use amiga::{Amiga, Ram};
use amos_vm::{ErrorCode, Result, require_that, within};

use bank::NAME_LENGTH;

use crate::memory;

pub use bank::{Bank, BankName, HEADER_LENGTH};
pub use file::{BankError, BankInfo, describe_banks};
pub use images::{ImageBank, ImageTable};
pub use saved::SavedBank;
pub(crate) use saved_images::planes_of;
pub use saved_images::{ImageSet, SavedImage};
pub use saved_samples::SavedSample;

#[derive(Debug, Default)]
pub struct Banks(BTreeMap<u16, Bank>);

impl Banks {
    pub fn find(&self, number: i32) -> Option<Bank> {
        self.0.get(&u16::try_from(number).ok()?).copied()
    }

    /// The bank, or "Bank not reserved".
    pub fn get(&self, number: i32) -> Result<Bank> {
        let absent =
            || ErrorCode::BANK_NOT_RESERVED.with(format_args!("there is no bank {number}"));
        self.find(number).ok_or_else(absent)
    }

    /// Every bank with its number, lowest first.
    pub fn all(&self) -> Vec<(i32, Bank)> {
        self.0.iter().map(|(&number, &bank)| (number.into(), bank)).collect()
    }

    /// The bank that has a byte at `address`, with its number.
    pub fn holding(&self, address: u32) -> Option<(i32, Bank)> {
        let holds = |bank: &Bank| (address.wrapping_sub(bank.start) as usize) < bank.length;
        self.0.iter().find(|(_, bank)| holds(bank)).map(|(&number, &bank)| (number.into(), bank))
    }

    /// Makes a bank a data bank, or a work bank.
    pub fn set_is_data(&mut self, number: i32, is_data: bool) -> Result {
        let bank = self.get(number)?;
        self.0.insert(number as u16, Bank { is_data, ..bank });
        Ok(())
    }

    /// Exchanges two numbers, either of which may have no bank.
    pub fn swap(&mut self, a: i32, b: i32) -> Result {
        let (a, b) = (within(a, 1..)?, within(b, 1..)?);
        let moved = [(b, self.0.remove(&a)), (a, self.0.remove(&b))];
        self.0.extend(moved.into_iter().filter_map(|(number, bank)| Some((number, bank?))));
        Ok(())
    }

    /// Takes a bank from `other` in the place of its own, or none if that has none.
    pub fn take_from(&mut self, other: &mut Self, amiga: &mut Amiga, number: i32) {
        self.erase(amiga, number);
        self.0.extend(u16::try_from(number).ok().and_then(|key| other.0.remove_entry(&key)));
    }

    /// Reserves a zeroed bank, in the place of any with that number.
    pub fn reserve(
        &mut self,
        amiga: &mut Amiga,
        number: i32,
        name: &BankName,
        ram: Ram,
        is_data: bool,
        length: usize,
    ) -> Result<Bank> {
        let key = within(number, 1..)?;
        self.erase(amiga, number);
        let block = memory::allocate(amiga, ram, length.saturating_add(HEADER_LENGTH as usize))?;
        let bank = Bank { start: block + HEADER_LENGTH, length, is_data };
        amiga.write(bank.start - NAME_LENGTH, name);
        self.0.insert(key, bank);
        Ok(bank)
    }

    /// Makes a data bank of `contents`, in the place of any with that number.
    pub fn store(
        &mut self,
        amiga: &mut Amiga,
        number: i32,
        name: &BankName,
        ram: Ram,
        contents: &[u8],
    ) -> Result<Bank> {
        let bank = self.reserve(amiga, number, name, ram, true, contents.len())?;
        amiga.write(bank.start, contents);
        Ok(bank)
    }

    /// Makes a data bank in fast RAM of the first `kept` bytes of a bank, followed by `rest`.
    fn replace_end(
        &mut self,
        amiga: &mut Amiga,
        number: i32,
        kept: usize,
        rest: &[u8],
    ) -> Result<Bank> {
        let (old, length) = (self.get(number)?.start - HEADER_LENGTH, kept + rest.len());
        let [kept_block, block] = [kept, length].map(|bytes| bytes + HEADER_LENGTH as usize);
        let new = amiga.reallocate(old, kept_block, Ram::Fast, block);
        let start = new.ok_or_else(|| memory::exhausted(amiga, Ram::Fast, block))? + HEADER_LENGTH;
        amiga.write(start + kept as u32, rest);
        let bank = Bank { start, length, is_data: true };
        self.0.insert(number as u16, bank);
        Ok(bank)
    }

    pub fn erase(&mut self, amiga: &mut Amiga, number: i32) {
        if let Some(bank) = u16::try_from(number).ok().and_then(|n| self.0.remove(&n)) {
            bank.free(amiga);
        }
    }

    pub fn erase_chosen(&mut self, amiga: &mut Amiga, is_chosen: impl Fn(Bank) -> bool) {
        self.0.extract_if(.., |_, bank| is_chosen(*bank)).for_each(|(_, bank)| bank.free(amiga));
    }

    /// Cuts a bank short, and frees the rest of it.
    pub fn shrink(&mut self, amiga: &mut Amiga, number: i32, length: i32) -> Result {
        let length = within(length, 1..)?;
        let bank = self.get(number)?;
        within(length as i32, 1..=bank.length)?;
        require_that(bank.image_table(amiga).is_none(), "a bank of images cannot shrink")?;
        amiga.shrink(bank.start - HEADER_LENGTH, length + HEADER_LENGTH as usize);
        self.0.insert(number as u16, Bank { length, ..bank });
        Ok(())
    }

    /// Many keywords take an address, or a number below 1024 for the start of that bank.
    pub fn start_or_address(&self, value: i32) -> Result<u32> {
        match value {
            ..1024 => Ok(self.get(value)?.start),
            _ => Ok(value as u32),
        }
    }
}
