//! Banks outside any Amiga, for making them and taking them apart.

use crunch::powerpacker;

use super::file::{ALL_BANKS, PlainBank, Stored, parse};
use super::{BankError, BankInfo, packing};

/// One bank, as a file of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedBank {
    info: BankInfo,
    file: Vec<u8>,
}

impl SavedBank {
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

    /// As an `.Abk` file.
    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// The same with another number, from 1. `None` for bobs and icons, whose numbers are fixed.
    pub fn numbered(self, number: u16) -> Option<Self> {
        match parse(&self.file).ok()?.pop()? {
            _ if number == self.info.number => Some(self.clone()),
            Stored::Plain(bank) if number > 0 => {
                Some(Self::new(&Stored::Plain(PlainBank { number, ..bank })))
            }
            _ => None,
        }
    }
}
