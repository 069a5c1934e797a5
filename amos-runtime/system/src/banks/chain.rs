//! The list through which machine code finds the banks.

use amiga::{Amiga, Ram};

use super::bank::HEADER_LENGTH;
use super::{Banks, ImageBank};

/// A bank's length counts its number, its flags and its name.
const COUNTED_HEADER: u32 = 16;

impl Banks {
    /// Writes before each bank's name a link to the next, its length, its number and its flags.
    /// Gives the address of the first such header, or 0.
    pub fn write_chain(&self, amiga: &mut Amiga) -> u32 {
        self.0.iter().rev().fold(0, |next, (&number, bank)| {
            let name = bank.name(amiga);
            let flags = u32::from(bank.is_data)
                | u32::from(Ram::at(bank.start) == Ram::Chip) << 1
                | u32::from(name == *ImageBank::Sprites.name()) << 2
                | u32::from(name == *ImageBank::Icons.name()) << 3;
            let longs = [next, bank.length as u32 + COUNTED_HEADER, number.into(), flags << 16];
            amiga.write(bank.start - HEADER_LENGTH, longs.map(u32::to_be_bytes).as_flattened());
            bank.start - HEADER_LENGTH
        })
    }
}
