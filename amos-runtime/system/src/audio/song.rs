//! What the two kinds of music have in common: each turns its bank into a [`Beat`] every frame.

use super::paula::{Block, VOICES};

/// A bank of music. Whatever lies outside it reads as zero.
#[derive(Clone, Copy)]
pub(super) struct Score<'a> {
    pub(super) address: u32,
    pub(super) bytes: &'a [u8],
}

impl Score<'_> {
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

/// What one voice does in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Part {
    /// The sound that begins.
    pub(super) strike: Option<Sound>,
    pub(super) period: u16,
    pub(super) volume: u8,
    /// What the VU meter is to show.
    pub(super) meter: Option<u8>,
}

/// What the music does in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Beat {
    pub(super) parts: [Part; VOICES],
    pub(super) led_filter: Option<bool>,
}
