//! The wave forms that `Play` sounds, and the pitch of its notes.

use std::collections::BTreeMap;

use super::envelope::Shape;

/// The wave whose number stands for noise. Only its envelope is used.
pub(super) const NOISE: u16 = 0;
pub(super) const SQUARE: u16 = 1;
/// The frequency of the note at which a sample plays at its own rate.
pub(super) const CONCERT_PITCH: u32 = 440;
const CONCERT_NOTE: i32 = 46;
const WAVE_BYTES: usize = 256;

/// The frequency of a note from 1 (a low C) to 96, in the whole hertz that AMOS works with.
pub(super) fn frequency(note: u8) -> u32 {
    let octaves = f64::from(i32::from(note) - CONCERT_NOTE) / 12.0;
    (f64::from(CONCERT_PITCH) * libm::exp2(octaves)).round() as u32
}

#[derive(Clone, Debug)]
pub(super) struct Wave {
    cycle: [i8; WAVE_BYTES],
    pub(super) envelope: Shape,
}

impl Wave {
    /// A wave of the first 256 of `bytes`, with the default envelope.
    pub(super) fn new(bytes: &[u8]) -> Option<Self> {
        Some(Self { cycle: bytes.first_chunk()?.map(u8::cast_signed), envelope: Shape::DEFAULT })
    }

    /// One cycle for `note`. Paula's rate is limited, so each octave from 110 Hz up has half the
    /// bytes.
    pub(super) fn cycle_for(&self, note: u8) -> Vec<u8> {
        const MOST_HALVINGS: u8 = 6;
        let halvings = ((note + 2) / 12).saturating_sub(1).min(MOST_HALVINGS);
        let mean = |&[first, second]: &[i8; 2]| ((i16::from(first) + i16::from(second)) >> 1) as i8;
        let cycle = (0..halvings)
            .fold(self.cycle.to_vec(), |cycle, _| cycle.as_chunks().0.iter().map(mean).collect());
        cycle.into_iter().map(i8::cast_unsigned).collect()
    }
}

pub(super) fn built_in() -> BTreeMap<u16, Wave> {
    let cycle = std::array::from_fn(|at| if at < WAVE_BYTES / 2 { i8::MAX } else { -i8::MAX });
    [NOISE, SQUARE].map(|number| (number, Wave { cycle, envelope: Shape::DEFAULT })).into()
}
