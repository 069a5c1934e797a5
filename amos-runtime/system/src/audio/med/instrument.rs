//! A module's instruments: samples of one or several octaves, synthetic sounds, and hybrids.

use super::layout::{EXPANSION, SAMPLE_COUNT, SAMPLES, Song, pointer};
use super::pitch::{OCTAVE, Tuning};
use super::synth::Patch;
use crate::audio::FULL_VOLUME;
use crate::audio::song::{Score, Sound};

const MOST_INSTRUMENTS: u8 = 63;
const RECORD_BYTES: usize = 8;
/// A length and a type.
const HEADER_BYTES: usize = 6;
const HYBRID: i16 = -2;
const SYNTHETIC: i16 = -1;
/// A sample that has two more octaves below the usual three.
const EXTENDED: i16 = 7;
/// In a sample's type: the right side follows the left.
const STEREO: i16 = 0x20;
/// The size of an instrument's extra record from which it has flags, and the flag for a loop.
const FLAGGED_BYTES: usize = 6;
const LOOPS: u8 = 1;

/// A sample that is stored once for each of several octaves, each time twice as long.
struct Octaves {
    count: u32,
    /// Which of them plays in each octave of the keyboard, counting from the shortest.
    picks: [u32; 6],
    /// By how many octaves the shortest is transposed.
    shift: i32,
}

/// By the sample's type, from 1.
const OCTAVES: [Octaves; 6] = [
    Octaves { count: 5, picks: [4, 3, 2, 1, 1, 0], shift: -3 },
    Octaves { count: 3, picks: [2, 2, 1, 1, 0, 0], shift: -2 },
    Octaves { count: 2, picks: [1, 1, 0, 0, 0, 0], shift: -1 },
    Octaves { count: 4, picks: [3, 3, 2, 2, 1, 0], shift: -3 },
    Octaves { count: 6, picks: [5, 4, 3, 2, 1, 0], shift: -4 },
    Octaves { count: 7, picks: [6, 5, 4, 3, 2, 1], shift: -5 },
];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Instrument {
    pub(super) volume: u8,
    pub(super) transpose: i8,
    pub(super) finetune: i8,
    /// The ticks for which a note is held, or 0 for ever.
    pub(super) hold: u8,
    /// What follows: a fade's speed, or where a synthetic sound's volume list goes on.
    pub(super) decay: u8,
    /// Before OctaMED 5, a volume list sets the volume and does not scale it.
    pub(super) has_own_volume: bool,
    /// A hybrid has both, and an instrument for MIDI neither.
    pub(super) sample: Option<Sample>,
    pub(super) patch: Option<Patch>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    kind: i16,
    start: usize,
    bytes: usize,
    /// The start and the length of its loop, in words.
    repeat: Option<[u16; 2]>,
}

/// The instruments of a song. The extra records of the module's first song serve all of them.
pub(super) fn instruments(score: Score, song: Song) -> Vec<Instrument> {
    let [count] = score.read(song.start + SAMPLE_COUNT);
    let table = pointer(score, SAMPLES).filter(|_| count > 0);
    let read = |number: u8| {
        let record = song.start + RECORD_BYTES * usize::from(number);
        let repeat = [score.word(record), score.word(record + 2)];
        let [midi_channel, _, volume, transpose] = score.read(record + 4);
        let extra = extra_record(score, number);
        let field = |at: usize| extra.get(at).copied().unwrap_or(0);
        let loops = repeat[1] > 1 && (extra.len() < FLAGGED_BYTES || field(5) & LOOPS != 0);
        let start = table.filter(|_| number < count && midi_channel == 0);
        let start = start.and_then(|table| pointer(score, table + 4 * usize::from(number)));
        let (sample, patch) = match start.map(|start| (start, kind_at(score, start))) {
            Some((start, SYNTHETIC)) => (None, Some(Patch(start))),
            Some((start, HYBRID)) => (Patch(start).part(score, 0), Some(Patch(start))),
            _ => (start, None),
        };
        Instrument {
            volume: volume.min(FULL_VOLUME),
            transpose: transpose.cast_signed(),
            finetune: field(3).cast_signed(),
            hold: field(0),
            decay: field(1),
            has_own_volume: extra.len() < FLAGGED_BYTES,
            sample: sample.and_then(|start| Sample::at(score, start, loops.then_some(repeat))),
            patch,
        }
    };
    (0..MOST_INSTRUMENTS).map(read).collect()
}

fn extra_record(score: Score<'_>, number: u8) -> &[u8] {
    let record = pointer(score, EXPANSION).and_then(|expansion| {
        let (count, bytes) = (score.word(expansion + 8), usize::from(score.word(expansion + 10)));
        let start = pointer(score, expansion + 4)? + bytes * usize::from(number);
        score.bytes.get(start..start + bytes).filter(|_| u16::from(number) < count)
    });
    record.unwrap_or_default()
}

fn kind_at(score: Score, header: usize) -> i16 {
    score.word(header + 4).cast_signed()
}

impl Sample {
    /// Paula cannot play one of 16 bits.
    fn at(score: Score, header: usize, repeat: Option<[u16; 2]>) -> Option<Self> {
        let (kind, bytes) = (kind_at(score, header) & !STEREO, score.follow(header, 0));
        let start = header + HEADER_BYTES;
        (0..=EXTENDED).contains(&kind).then_some(Self { kind, start, bytes, repeat })
    }

    /// What plays a note, from `skipped` bytes in, and by how many semitones it is shifted.
    pub(super) fn sound(self, score: Score, note: i32, skipped: usize) -> (Sound, i32) {
        let octaves = OCTAVES.get((self.kind as usize).wrapping_sub(1));
        let (pick, shortest, shift) = match octaves {
            Some(Octaves { count, picks, shift }) => {
                let pick = picks[((note / OCTAVE) as usize).min(picks.len() - 1)];
                (pick, self.bytes / ((1 << count) - 1), OCTAVE * (shift + pick as i32))
            }
            None => (0, self.bytes, if self.kind == EXTENDED { Tuning::LOW_SHIFT } else { 0 }),
        };
        let start = self.start + (shortest << pick) - shortest;
        let repeat = self.repeat.map(|words| words.map(|words| (2 * usize::from(words)) << pick));
        let end = repeat.map_or(shortest << pick, |[from, length]| from + length);
        let skipped = if skipped < end { skipped } else { 0 };
        let block = |from: usize, bytes: usize| {
            score.block(start + from, u16::try_from(bytes / 2).unwrap_or(u16::MAX))
        };
        let sustain = repeat.and_then(|[from, length]| block(from, length));
        (Sound { attack: block(skipped, end - skipped), sustain }, shift)
    }
}
