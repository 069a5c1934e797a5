//! One bank.

use amiga::Amiga;

/// A bank's name stands in the bytes before its start.
pub(super) const NAME_LENGTH: u32 = 8;
/// Before the name there is room for [what machine code expects](super::Banks::write_chain).
pub const HEADER_LENGTH: u32 = 16 + NAME_LENGTH;
pub type BankName = [u8; NAME_LENGTH as usize];

#[derive(Clone, Copy, Debug)]
pub struct Bank {
    /// The address of the first byte.
    pub start: u32,
    pub length: usize,
    /// A data bank is saved with the program and survives `Erase Temp`; a work bank does not.
    pub is_data: bool,
}

impl Bank {
    pub fn name(self, amiga: &Amiga) -> BankName {
        let name = amiga.ram(self.start - NAME_LENGTH, NAME_LENGTH as usize);
        name.and_then(|name| name.try_into().ok()).unwrap_or_default()
    }

    pub fn bytes(self, amiga: &Amiga) -> &[u8] {
        amiga.ram(self.start, self.length).unwrap_or_default()
    }
}
