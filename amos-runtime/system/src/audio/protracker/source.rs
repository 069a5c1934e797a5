//! Where a module lies in memory.

use amiga::{Amiga, Ram};
use amos_vm::Result;

use crate::audio::module::PATTERNS;
use crate::audio::song::{MusicBank, Score};
use crate::banks::Banks;
use crate::memory;

/// A module in chip RAM.
#[derive(Debug)]
pub(super) struct Source {
    /// The bank that holds it, if any does.
    bank: Option<MusicBank>,
    pub(super) address: u32,
    length: usize,
    /// A block of chip RAM: a silent word, and then the module if the program has it in fast RAM.
    /// Programs that were written with nothing but chip RAM play modules from any bank.
    pub(super) silence: u32,
}

impl Source {
    pub(super) fn open(amiga: &mut Amiga, banks: &Banks, address: u32) -> Result<Self> {
        let header = amiga.read(address, PATTERNS);
        let [.., last] = Score { address, bytes: &header }.instruments();
        let holder = banks.holding(address);
        let room =
            holder.map_or(usize::MAX, |(_, bank)| bank.length - (address - bank.start) as usize);
        let length = room.min(last.offset + last.bytes);
        let bank = holder.and_then(|(number, _)| MusicBank::find(amiga, banks, number, b""));
        let is_reachable = Ram::at(address) == Ram::Chip && amiga.ram(address, length).is_some();
        let copy = if is_reachable { Vec::new() } else { amiga.read(address, length) };
        let silence = memory::allocate(amiga, Ram::Chip, 2 + copy.len())?;
        amiga.write(silence + 2, &copy);
        Ok(Self {
            bank,
            address: if is_reachable { address } else { silence + 2 },
            length,
            silence,
        })
    }

    pub(super) fn close(self, amiga: &mut Amiga) {
        amiga.free(self.silence);
    }

    /// False once its bank has been erased or replaced.
    pub(super) fn is_intact(&self, amiga: &mut Amiga, banks: &Banks) -> bool {
        self.bank.is_none_or(|bank| bank.is_intact(amiga, banks))
    }

    pub(super) fn score<'a>(&self, amiga: &'a Amiga) -> Score<'a> {
        Score::at(amiga, self.address, self.length)
    }
}
