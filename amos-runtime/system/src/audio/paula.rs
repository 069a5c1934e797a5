//! The voices as Paula's registers, and the chip RAM that they need.

use amiga::{Amiga, Ram};
use amos_vm::Result;
use ocs::{Beam, Dma, Interrupts, PAULA_HZ, Register};

use crate::memory;

pub const VOICES: usize = 4;
/// The size of each of a voice's two buffers. At the highest rate one lasts seven frames.
pub(super) const BUFFER_BYTES: u32 = 4096;
/// AMOS asks for no shorter period than this.
const SHORTEST_PERIOD: u32 = 124;

/// A set of voices: bit `n` is voice `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voices(u8);

impl Voices {
    pub const ALL: Self = Self(0b1111);

    /// The voices in the low four bits of `mask`, or all of them if it is left out.
    pub fn from_mask(mask: impl Into<Option<i32>>) -> Self {
        mask.into().map_or(Self::ALL, |mask| Self(mask as u8 & Self::ALL.0))
    }

    pub fn matching(test: impl Fn(usize) -> bool) -> Self {
        Self((0..VOICES).map(|voice| u8::from(test(voice)) << voice).sum())
    }

    pub fn contains(self, voice: usize) -> bool {
        self.0 >> voice & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..VOICES).filter(move |&voice| self.contains(voice))
    }
}

/// Signed bytes in chip RAM, which a voice plays in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) address: u32,
    pub(super) words: u16,
}

/// The period at which Paula plays `rate` bytes a second.
pub(super) fn period_for(rate: u32) -> u16 {
    (PAULA_HZ / rate.max(1)).clamp(SHORTEST_PERIOD, u16::MAX.into()) as u16
}

/// One of Paula's channels.
pub(super) struct Channel<'a> {
    amiga: &'a mut Amiga,
    number: usize,
    /// When in this frame its writes are made, if not at once.
    moment: Option<Beam>,
}

impl<'a> Channel<'a> {
    pub(super) fn new(amiga: &'a mut Amiga, number: usize) -> Self {
        Self::at(amiga, number, None)
    }

    pub(super) fn at(amiga: &'a mut Amiga, number: usize, moment: Option<Beam>) -> Self {
        Self { amiga, number, moment }
    }

    fn write(&mut self, register: Register, value: u16) {
        match self.moment {
            Some(beam) => self.amiga.write_at(beam, register, value),
            None => self.amiga.chips.write(register, value),
        }
    }

    /// Plays `block` from its beginning, and again and again unless another is queued.
    pub(super) fn start(&mut self, block: Block) {
        self.stop();
        self.queue(block);
        self.enable();
        self.write(Register::INTREQ, Interrupts::audio(self.number).bits());
    }

    /// Starts what is queued, unless the channel is playing already.
    pub(super) fn enable(&mut self) {
        self.write(Register::DMACON, (Dma::SET | Dma::audio(self.number)).bits());
    }

    /// Sets what follows the block that is playing.
    pub(super) fn queue(&mut self, block: Block) {
        let location = Register::audlc(self.number);
        self.write(location, (block.address >> 16) as u16);
        self.write(location.next(), block.address as u16);
        self.write(Register::audlen(self.number), block.words);
    }

    /// Whether the queued block has begun since this was last asked.
    pub(super) fn has_moved_on(&mut self) -> bool {
        let chips = &mut self.amiga.chips;
        let request = chips.read(Register::INTREQR) & Interrupts::audio(self.number).bits();
        chips.write(Register::INTREQ, request);
        request != 0
    }

    /// Stopping it at once also drops what it was to do later in the frame.
    pub(super) fn stop(&mut self) {
        let (dma, interrupt) = (Dma::audio(self.number), Interrupts::audio(self.number));
        if self.moment.is_none() {
            let own =
                Register::audlc(self.number).offset()..=Register::audvol(self.number).offset();
            self.amiga.cancel_writes(|register, value| match register {
                Register::DMACON => value & dma.bits() != 0,
                Register::INTREQ => value & interrupt.bits() != 0,
                _ => own.contains(&register.offset()),
            });
        }
        self.write(Register::DMACON, dma.bits());
    }

    pub(super) fn set_period(&mut self, period: u16) {
        self.write(Register::audper(self.number), period);
    }

    pub(super) fn set_volume(&mut self, volume: u8) {
        self.write(Register::audvol(self.number), volume.into());
    }
}

/// The extension's chip RAM: the four VU meters, a silent word, noise, and two buffers a voice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Workspace(u32);

impl Workspace {
    const SILENCE: u32 = VOICES as u32;
    const NOISE: u32 = Self::SILENCE + 2;
    const BUFFERS: u32 = Self::NOISE + BUFFER_BYTES;
    const BYTES: u32 = Self::BUFFERS + 2 * VOICES as u32 * BUFFER_BYTES;

    pub(super) fn reserve(amiga: &mut Amiga) -> Result<Self> {
        let workspace = Self(memory::allocate(amiga, Ram::Chip, Self::BYTES as usize)?);
        amiga.write(workspace.noise(), &white_noise());
        Ok(workspace)
    }

    pub(super) fn meters(self) -> VuMeters {
        VuMeters { address: self.0 }
    }

    pub(super) fn silence(self) -> Block {
        Block { address: self.0 + Self::SILENCE, words: 1 }
    }

    /// The address of [`BUFFER_BYTES`] of white noise.
    pub(super) fn noise(self) -> u32 {
        self.0 + Self::NOISE
    }

    pub(super) fn buffer(self, voice: usize, second: bool) -> u32 {
        self.0 + Self::BUFFERS + (2 * voice as u32 + u32::from(second)) * BUFFER_BYTES
    }
}

/// The high bytes of a linear congruential generator, with the constants of Numerical Recipes.
fn white_noise() -> Vec<u8> {
    let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    std::iter::successors(Some(0), next)
        .take(BUFFER_BYTES as usize)
        .map(|state| (state >> 24) as u8)
        .collect()
}

/// A byte for each voice, with the volume of the last note that the music has begun on it.
#[derive(Clone, Copy, Debug)]
pub struct VuMeters {
    pub address: u32,
}

impl VuMeters {
    pub fn show(self, amiga: &mut Amiga, voice: usize, volume: u8) {
        amiga.write(self.address + voice as u32, &[volume]);
    }

    /// The volume of the note that has begun on a voice since this was last asked, or 0.
    pub fn take(self, amiga: &mut Amiga, voice: usize) -> u8 {
        let meter = amiga.ram_mut(self.address, VOICES).and_then(|meters| meters.get_mut(voice));
        meter.map_or(0, std::mem::take)
    }
}
