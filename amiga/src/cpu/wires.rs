//! The bus, as the `m68k` crate wants it.

use m68k::AddressBus;

use crate::Amiga;

/// The bus for the time of one instruction.
pub(super) struct Wires<'a> {
    amiga: &'a mut Amiga,
    /// The accesses that a 16-bit bus would have needed.
    pub(super) words: u32,
    pub(super) wrote_to_chip: bool,
}

impl<'a> Wires<'a> {
    pub(super) fn new(amiga: &'a mut Amiga) -> Self {
        Self { amiga, words: 0, wrote_to_chip: false }
    }

    #[inline]
    fn read<const N: usize>(&mut self, address: u32) -> [u8; N] {
        self.words += N.div_ceil(2) as u32;
        if self.amiga.ram(address, N).is_none() {
            self.amiga.bring_beam_to_clock();
        }
        self.amiga.peek(address)
    }

    #[inline]
    fn write<const N: usize>(&mut self, address: u32, bytes: [u8; N]) {
        self.words += N.div_ceil(2) as u32;
        if self.amiga.ram(address, N).is_none() {
            self.amiga.bring_beam_to_clock();
            self.wrote_to_chip = true;
        }
        self.amiga.write(address, &bytes);
    }
}

impl AddressBus for Wires<'_> {
    fn read_byte(&mut self, address: u32) -> u8 {
        u8::from_be_bytes(self.read(address))
    }

    fn read_word(&mut self, address: u32) -> u16 {
        u16::from_be_bytes(self.read(address))
    }

    fn read_long(&mut self, address: u32) -> u32 {
        u32::from_be_bytes(self.read(address))
    }

    fn write_byte(&mut self, address: u32, value: u8) {
        self.write(address, value.to_be_bytes());
    }

    fn write_word(&mut self, address: u32, value: u16) {
        self.write(address, value.to_be_bytes());
    }

    fn write_long(&mut self, address: u32, value: u32) {
        self.write(address, value.to_be_bytes());
    }
}
