//! The register bus. Before a write, each chip that it concerns catches up with the beam.

use super::Chipset;
use crate::registers::{Group, set_or_clear};
use crate::{Bplcon0, Dma, Interrupts, Register, Rgb12};

/// The long-frame flag of `VPOSR` and `VPOSW`.
const LONG_FRAME: u16 = 0x8000;
/// The bits of `DMACON` that a write can change.
const DMA_WRITABLE: u16 = 0x07FF;

impl Chipset {
    /// Reads a register at the beam's position. Those that cannot be read give 0.
    pub fn read(&mut self, register: Register) -> u16 {
        self.settle();
        match register {
            Register::DMACONR => {
                let mut status = self.dma;
                status.set(Dma::BLITTER_BUSY, self.blitter.is_busy(self.now()));
                status.set(Dma::BLITTER_ZERO, self.blitter.all_zero);
                status.bits()
            }
            Register::VPOSR => (self.beam.line >> 8) | if self.long_frame { LONG_FRAME } else { 0 },
            Register::VHPOSR => self.beam.line << 8 | self.beam.clock,
            Register::CLXDAT => {
                self.draw_to_beam();
                self.denise.collisions.take()
            }
            Register::ADKCONR => self.adkcon,
            Register::INTENAR => self.interrupt_enables,
            Register::INTREQR => {
                self.paula.run_to(self.beam, &self.ram);
                self.paula.interrupt_requests
            }
            _ => 0,
        }
    }

    /// Writes both words of a pointer, given the register of its high word.
    pub fn write_pointer(&mut self, high: Register, address: u32) {
        self.write(high, (address >> 16) as u16);
        self.write(high.next(), address as u16);
    }

    /// Writes a register at the beam's position.
    pub fn write(&mut self, register: Register, value: u16) {
        self.settle();
        self.apply(register, value);
    }

    /// A write by the host or the copper.
    #[inline]
    pub(super) fn apply(&mut self, register: Register, value: u16) {
        self.is_line_written = true;
        match register.group() {
            Group::Colour { index } => {
                let colour = Rgb12::new(value);
                if self.denise.colours.registers()[usize::from(index)] != colour {
                    self.draw_to_beam();
                    self.denise.colours.set(index, colour);
                }
            }
            Group::BitplanePointer { plane } => {
                self.fetch_before_write();
                self.bitplanes.write_pointer(plane, register, value);
            }
            Group::SpritePointer { sprite } => {
                self.fetch_before_write();
                self.sprite_dma.write_pointer(sprite, register, value);
            }
            Group::Sprite { sprite, field } => {
                self.draw_to_beam();
                self.sprite_dma.write(sprite, field, value, &mut self.denise.sprites);
            }
            Group::Audio { channel, field } => {
                self.paula.write(channel, field, value, self.beam, &self.ram)
            }
            Group::Blitter => {
                self.blitter.write(register, value);
                self.run_blitter();
            }
            Group::Other => self.write_control(register, value),
        }
    }

    fn write_control(&mut self, register: Register, value: u16) {
        match register {
            Register::DMACON => self.set_dma(Dma::from_bits_retain(
                set_or_clear(self.dma.bits(), value) & DMA_WRITABLE,
            )),
            Register::INTENA => {
                self.interrupt_enables = set_or_clear(self.interrupt_enables, value)
            }
            Register::INTREQ => {
                self.paula.run_to(self.beam, &self.ram);
                self.paula.interrupt_requests = set_or_clear(self.paula.interrupt_requests, value);
            }
            Register::ADKCON => self.adkcon = set_or_clear(self.adkcon, value),
            Register::VPOSW => self.long_frame = value & LONG_FRAME != 0,
            _ => {
                // As on the real bus, every chip sees the write and takes what is meant for it.
                self.draw_to_beam();
                let effective = self.fetch_before_write();
                self.bitplanes.write(register, value, effective);
                self.denise.write(register, value);
                self.copper.write(register, value);
                if register == Register::BPLCON0 {
                    self.interlace = value & Bplcon0::INTERLACE.bits() != 0;
                }
            }
        }
    }

    fn set_dma(&mut self, dma: Dma) {
        let effective = self.fetch_before_write();
        let changed = std::mem::replace(&mut self.dma, dma) ^ dma;
        self.bitplanes.set_enabled(dma.runs(Dma::BITPLANES), effective);
        if changed.intersects(Dma::MASTER | Dma::AUDIO) {
            self.paula.set_dma(dma, self.beam, &self.ram);
        }
        self.run_blitter();
    }

    fn run_blitter(&mut self) {
        let now = self.now();
        if self.dma.runs(Dma::BLITTER) && self.blitter.run_pending(&mut self.ram, now) {
            self.paula.request(Interrupts::BLITTER);
        }
    }
}
