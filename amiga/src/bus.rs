//! Reads and writes as the CPU makes them, big-endian, to whatever answers at the address. What
//! nothing answers to reads as zero and ignores writes.

use std::ops::Range;
use std::rc::Rc;

use ocs::Register;

use crate::Amiga;
use crate::cia::{self, Chip, Cia};
use crate::controls::Controls;

const CUSTOM: Range<u32> = 0xDF_F000..0xDF_F200;
/// The addresses at which an [`Expansion`] answers.
pub const EXPANSION: Range<u32> = 0x1000_0000..0x7FFF_0000;

/// The bit of CIA-A's port A that is set while the power LED, and with it the filter, is off.
const LED_OFF: u8 = 2;
/// In the same port, the disk drive's four lines, which are inactive.
const NO_DISK: u8 = 0b0011_1100;

/// Memory that is kept outside the machine.
pub trait Expansion {
    /// The byte at an address in [`EXPANSION`], if it has one there.
    fn read(&self, address: u32) -> Option<u8>;
    /// Writes one.
    fn write(&self, address: u32, byte: u8);
}

impl Amiga {
    /// Makes `expansion` answer at [`EXPANSION`].
    pub fn attach(&mut self, expansion: Rc<dyn Expansion>) {
        self.expansion = Some(expansion);
    }

    /// `N` bytes from anywhere in the address space.
    #[inline]
    pub fn peek<const N: usize>(&mut self, address: u32) -> [u8; N] {
        let mut bytes = [0; N];
        self.read_into(address, &mut bytes);
        bytes
    }

    /// The long word at any address.
    pub fn long(&mut self, address: u32) -> u32 {
        u32::from_be_bytes(self.peek(address))
    }

    /// Writes one.
    pub fn set_long(&mut self, address: u32, value: u32) {
        self.write(address, &value.to_be_bytes());
    }

    /// `length` bytes from anywhere in the address space.
    pub fn read(&mut self, address: u32, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.read_into(address, &mut bytes);
        bytes
    }

    /// Fills `bytes` from anywhere in the address space.
    #[inline]
    pub fn read_into(&mut self, address: u32, bytes: &mut [u8]) {
        match self.ram(address, bytes.len()) {
            Some(ram) => bytes.copy_from_slice(ram),
            None => self.read_devices(address, bytes),
        }
    }

    /// Writes `bytes` anywhere in the address space.
    #[inline]
    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        match self.ram_mut(address, bytes.len()) {
            Some(ram) => ram.copy_from_slice(bytes),
            None => self.write_devices(address, bytes),
        }
    }

    fn read_devices(&mut self, start: u32, bytes: &mut [u8]) {
        // Some registers change when they are read, so both bytes come from one access.
        let mut last_word = None;
        for (offset, byte) in (0..).zip(bytes) {
            let address = start.wrapping_add(offset);
            *byte = if CUSTOM.contains(&address) {
                let odd = address & 1;
                let word = match last_word.take() {
                    Some(word) if odd == 1 => word,
                    _ => self.read_custom(register_at(address)),
                };
                last_word = Some(word);
                u16::to_be_bytes(word)[odd as usize]
            } else if let Some((chip, register)) = cia::decode(address) {
                self.read_cia(chip, register)
            } else if EXPANSION.contains(&address) {
                self.read_expansion(address).unwrap_or(0)
            } else {
                self.ram(address, 1).map_or(0, |ram| ram[0])
            };
        }
    }

    fn write_devices(&mut self, mut address: u32, mut bytes: &[u8]) {
        while let Some(&byte) = bytes.split_off_first() {
            if CUSTOM.contains(&address) {
                // The 68000 puts a single byte on both halves of the bus.
                let low = if address & 1 == 0 { bytes.split_off_first() } else { None };
                let word = u16::from_be_bytes([byte, *low.unwrap_or(&byte)]);
                self.chips.write(register_at(address), word);
                address |= 1;
            } else if let Some((chip, register)) = cia::decode(address) {
                self.write_cia(chip, register, byte);
            } else if EXPANSION.contains(&address) {
                self.expansion.iter().for_each(|expansion| expansion.write(address, byte));
            } else if let Some([ram]) = self.ram_mut(address, 1) {
                *ram = byte;
            }
            address = address.wrapping_add(1);
        }
    }

    pub(crate) fn read_expansion(&self, address: u32) -> Option<u8> {
        self.expansion.as_ref()?.read(address)
    }

    /// A CIA, as it is now.
    pub(crate) fn cia(&mut self, chip: Chip) -> &mut Cia {
        let cia = self.cias.at(chip, self.clock.colour_clocks());
        if chip == Chip::A {
            cia.receive(self.controls.last_key);
        }
        cia
    }

    /// Which of a CIA's flags may interrupt, which no register shows.
    pub fn cia_mask(&mut self, chip: Chip) -> u8 {
        self.cia(chip).mask
    }

    /// Sets some of a CIA's flags if bit 7 is set, or else clears them. Gives them as they were.
    pub fn set_cia_flags(&mut self, chip: Chip, bits: u8) -> u8 {
        self.cia(chip).change_flags(bits)
    }

    fn read_custom(&mut self, register: Register) -> u16 {
        self.controls.read(register).unwrap_or_else(|| self.chips.read(register))
    }

    fn read_cia(&mut self, chip: Chip, register: u8) -> u8 {
        match (chip, register) {
            (Chip::A, cia::PORT_A) => {
                let led = if self.chips.led_filter() { 0 } else { LED_OFF };
                self.controls.read_fire_buttons() | NO_DISK | led
            }
            (Chip::A, cia::SERIAL_DATA) => self.controls.read_keyboard(),
            _ => self.cia(chip).read(register),
        }
    }

    fn write_cia(&mut self, chip: Chip, register: u8, byte: u8) {
        match (chip, register) {
            (Chip::A, cia::PORT_A) => self.chips.set_led_filter(byte & LED_OFF == 0),
            _ => self.cia(chip).write(register, byte),
        }
    }
}

/// Whether the byte at `address` shows the keyboard, the mouse or a joystick.
pub fn is_control(address: u32) -> bool {
    CUSTOM.contains(&address) && Controls::REGISTERS.contains(&register_at(address))
        || matches!(cia::decode(address), Some((Chip::A, cia::PORT_A | cia::SERIAL_DATA)))
}

fn register_at(address: u32) -> Register {
    Register::at((address - CUSTOM.start) as u16 & !1)
}
