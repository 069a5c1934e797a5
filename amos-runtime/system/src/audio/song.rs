//! What the kinds of music have in common: each turns its bank into a [`Beat`] at every tick.

use amiga::Amiga;
use amos_vm::Result;

use super::paula::{Block, Channel, VOICES};
use crate::banks::Banks;

/// The bank that music is playing from. It stops when that is erased or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MusicBank {
    pub(super) number: i32,
    pub(super) start: u32,
    length: usize,
    header: [u8; 16],
}

impl MusicBank {
    /// The bank with this number, if its name begins with `name`.
    pub(super) fn find(
        amiga: &mut Amiga,
        banks: &Banks,
        number: i32,
        name: &[u8],
    ) -> Option<MusicBank> {
        let bank = banks.find(number).filter(|&bank| bank.name(amiga).starts_with(name))?;
        Some(MusicBank {
            number,
            start: bank.start,
            length: bank.length,
            header: amiga.peek(bank.start),
        })
    }

    /// The bank that a number or its start stands for, if its name begins with `name`.
    pub(super) fn named_by(
        amiga: &mut Amiga,
        banks: &Banks,
        bank_or_start: i32,
        name: &[u8],
    ) -> Result<Option<MusicBank>> {
        let start = banks.start_or_address(bank_or_start)?;
        let found = banks.all().into_iter().find(|(_, bank)| bank.start == start);
        Ok(found.and_then(|(number, _)| Self::find(amiga, banks, number, name)))
    }

    pub(super) fn is_intact(self, amiga: &mut Amiga, banks: &Banks) -> bool {
        Self::find(amiga, banks, self.number, b"") == Some(self)
    }

    /// Whether its memory still begins as it did.
    pub(super) fn has_its_header(self, amiga: &mut Amiga) -> bool {
        amiga.peek(self.start) == self.header
    }

    pub(super) fn score(self, amiga: &Amiga) -> Score<'_> {
        Score::at(amiga, self.start, self.length)
    }
}

/// A bank of music. Whatever lies outside it reads as zero.
#[derive(Clone, Copy)]
pub(super) struct Score<'a> {
    pub(super) address: u32,
    pub(super) bytes: &'a [u8],
}

impl<'a> Score<'a> {
    pub(super) fn at(amiga: &'a Amiga, address: u32, length: usize) -> Self {
        Self { address, bytes: amiga.ram(address, length).unwrap_or_default() }
    }

    pub(super) fn contains(self, offset: usize) -> bool {
        offset < self.bytes.len()
    }

    pub(super) fn read<const N: usize>(self, offset: usize) -> [u8; N] {
        self.bytes.get(offset..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N])
    }

    pub(super) fn word(self, offset: usize) -> u16 {
        u16::from_be_bytes(self.read(offset))
    }

    /// The place that the long word at `offset` points to, counting from `base`.
    pub(super) fn follow(self, offset: usize, base: usize) -> usize {
        base.saturating_add(u32::from_be_bytes(self.read(offset)) as usize).min(self.bytes.len())
    }

    /// As much of a sample as the bank holds, if that is anything.
    pub(super) fn block(self, offset: usize, words: u16) -> Option<Block> {
        let words = usize::from(words).min(self.bytes.len().saturating_sub(offset) / 2) as u16;
        (words > 0).then(|| Block { address: self.address + offset as u32, words })
    }
}

/// An instrument's sample. A part that is missing is silence.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sound {
    pub(super) attack: Option<Block>,
    /// Repeats after the attack.
    pub(super) sustain: Option<Block>,
}

/// What one voice does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Part {
    /// The sound that begins.
    pub(super) strike: Option<Sound>,
    pub(super) period: u16,
    pub(super) volume: u8,
    /// What the VU meter is to show.
    pub(super) meter: Option<u8>,
}

impl Part {
    pub(super) fn play_on(&self, channel: &mut Channel, silence: Block) {
        channel.set_period(self.period);
        channel.set_volume(self.volume);
        if let Some(sound) = self.strike {
            channel.start(sound.attack.unwrap_or(silence));
            channel.queue(sound.sustain.unwrap_or(silence));
        }
    }
}

/// What the music does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Beat {
    pub(super) parts: [Part; VOICES],
    pub(super) led_filter: Option<bool>,
}
