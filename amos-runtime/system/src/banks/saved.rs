//! Banks outside any Amiga, for making them and taking them apart.

use amiga::Ram;
use crunch::powerpacker;

use super::file::{ALL_BANKS, PlainBank, Stored, parse};
use super::{BankError, BankInfo, BankName, packing};

/// One bank, as a file of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedBank {
    pub(super) info: BankInfo,
    pub(super) file: Vec<u8>,
}

impl SavedBank {
    /// Whether a file that starts with `head` is one of banks, although it may be cut short.
    pub fn recognises(head: &[u8]) -> bool {
        head.starts_with(packing::PACKED_BANK) || parse(head).err() != Some(BankError::NotABank)
    }

    /// Each bank of an `.Abk` file, which may be crunched, or of the block after a program's source.
    pub fn all_in(bytes: &[u8]) -> Result<Vec<Self>, BankError> {
        let unpacked = packing::unpack_bank(bytes);
        let bytes = powerpacker::unpack(unpacked.as_deref().unwrap_or(bytes));
        Ok(parse(&bytes.map_err(|_| BankError::CutShort)?)?.iter().map(Self::new).collect())
    }

    fn new(stored: &Stored) -> Self {
        let file = match stored {
            Stored::Plain(bank) => bank.to_file(),
            Stored::Images(_, file) => file.to_vec(),
        };
        Self { info: stored.info(), file }
    }

    /// A data bank, which is saved with its program.
    pub(crate) fn of_data(number: u16, name: &BankName, ram: Ram, contents: &[u8]) -> Self {
        Self::new(&Stored::Plain(PlainBank { number, name, ram, is_data: true, contents }))
    }

    pub(super) fn stored(&self) -> Option<Stored<'_>> {
        parse(&self.file).ok()?.pop()
    }

    /// What it holds, if that is not images and its name starts with `name`.
    pub(crate) fn data(&self, name: &[u8]) -> Option<&[u8]> {
        match self.stored()? {
            Stored::Plain(bank) if bank.name.starts_with(name) => Some(bank.contents),
            _ => None,
        }
    }

    /// An `.Abk` file. `Load` adds a lone bank to those that there are, and several replace them.
    pub fn file_of(banks: &[Self]) -> Vec<u8> {
        match banks {
            [only] => only.file.clone(),
            _ => Self::join(banks),
        }
    }

    /// A file of all these banks, which is also what follows a program's source.
    pub fn join(banks: &[Self]) -> Vec<u8> {
        let mut file = [ALL_BANKS, &(banks.len() as u16).to_be_bytes()].concat();
        banks.iter().for_each(|bank| file.extend(&bank.file));
        file
    }

    /// Its number, kind and size.
    pub fn info(&self) -> &BankInfo {
        &self.info
    }

    /// The same with another number, from 1. `None` for bobs and icons, whose numbers are fixed.
    pub fn numbered(self, number: u16) -> Option<Self> {
        match self.stored()? {
            _ if number == self.info.number => Some(self.clone()),
            Stored::Plain(bank) if number > 0 => {
                Some(Self::new(&Stored::Plain(PlainBank { number, ..bank })))
            }
            _ => None,
        }
    }
}
