//! The layout of a tracker module of 31 instruments, which both of its players read.

use super::FULL_VOLUME;
use super::paula::VOICES;
use super::song::{Score, Sound};

pub(super) const INSTRUMENTS: usize = 31;
const INSTRUMENT_BYTES: usize = 30;
/// Where the first instrument's numbers are: after the module's title and its own name.
const FIRST_INSTRUMENT: usize = 20 + 22;
const SONG_LENGTH: usize = 950;
pub(super) const RESTART: usize = 951;
/// The pattern to play at each position of the song.
const POSITIONS: usize = 952;
pub(super) const MOST_POSITIONS: usize = 128;
pub(super) const SIGNATURE: usize = 1080;
pub(super) const PATTERNS: usize = 1084;
pub(super) const ROWS: usize = 64;
const CELL_BYTES: usize = 4;
pub(super) const ROW_BYTES: usize = VOICES * CELL_BYTES;
const PATTERN_BYTES: usize = ROWS * ROW_BYTES;

/// Ticks a row.
pub(super) const FIRST_SPEED: u8 = 6;
pub(super) const SLOWEST_SPEED: u8 = 31;
pub(super) const VIBRATO_SWING: u8 = 2;

pub(super) mod effect {
    pub const ARPEGGIO: u8 = 0x0;
    pub const SLIDE_UP: u8 = 0x1;
    pub const SLIDE_DOWN: u8 = 0x2;
    pub const PORTAMENTO: u8 = 0x3;
    pub const VIBRATO: u8 = 0x4;
    pub const PORTAMENTO_AND_VOLUME: u8 = 0x5;
    pub const VIBRATO_AND_VOLUME: u8 = 0x6;
    pub const TREMOLO: u8 = 0x7;
    pub const SIGNAL: u8 = 0x8;
    pub const SAMPLE_OFFSET: u8 = 0x9;
    pub const VOLUME_SLIDE: u8 = 0xA;
    pub const POSITION_JUMP: u8 = 0xB;
    pub const SET_VOLUME: u8 = 0xC;
    pub const PATTERN_BREAK: u8 = 0xD;
    /// To NoiseTracker, only the filter's switch.
    pub const EXTENDED: u8 = 0xE;
    pub const SET_SPEED: u8 = 0xF;

    // ProTracker's extended effects, by the high nibble of the value.
    pub const SET_FILTER: u8 = 0xE0;
    pub const FINE_SLIDE_UP: u8 = 0xE1;
    pub const FINE_SLIDE_DOWN: u8 = 0xE2;
    pub const GLISSANDO: u8 = 0xE3;
    pub const VIBRATO_SHAPE: u8 = 0xE4;
    pub const SET_FINETUNE: u8 = 0xE5;
    pub const PATTERN_LOOP: u8 = 0xE6;
    pub const TREMOLO_SHAPE: u8 = 0xE7;
    pub const RETRIGGER: u8 = 0xE9;
    pub const FINE_VOLUME_UP: u8 = 0xEA;
    pub const FINE_VOLUME_DOWN: u8 = 0xEB;
    pub const NOTE_CUT: u8 = 0xEC;
    pub const NOTE_DELAY: u8 = 0xED;
    pub const PATTERN_DELAY: u8 = 0xEE;
    pub const INVERT_LOOP: u8 = 0xEF;
}

/// What a row has for one voice. An instrument or period of 0 is none.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    pub(super) instrument: u8,
    pub(super) period: u16,
    pub(super) effect: u8,
    pub(super) value: u8,
}

impl Cell {
    fn decode([first, second, third, value]: [u8; CELL_BYTES]) -> Self {
        Self {
            instrument: first & 0xF0 | third >> 4,
            period: u16::from_be_bytes([first & 0xF, second]),
            effect: third & 0xF,
            value,
        }
    }

    pub(super) fn encode(self) -> [u8; CELL_BYTES] {
        let [high, low] = self.period.to_be_bytes();
        [self.instrument & 0xF0 | high, low, self.instrument << 4 | self.effect, self.value]
    }

    /// The effect and its value, with each extended effect as one of its own.
    pub(super) fn command(self) -> (u8, u8) {
        match self.effect {
            effect::EXTENDED => (effect::EXTENDED << 4 | self.value >> 4, self.value & 0xF),
            effect => (effect, self.value),
        }
    }

    /// Whether its note is a goal to slide to.
    pub(super) fn glides(self) -> bool {
        matches!(self.effect, effect::PORTAMENTO | effect::PORTAMENTO_AND_VOLUME)
    }

    pub(super) fn slides_volume(self) -> bool {
        use effect::{PORTAMENTO_AND_VOLUME, VIBRATO_AND_VOLUME, VOLUME_SLIDE};
        matches!(self.effect, VOLUME_SLIDE | PORTAMENTO_AND_VOLUME | VIBRATO_AND_VOLUME)
    }

    pub(super) fn instrument_among(self, instruments: &[Instrument]) -> Option<&Instrument> {
        instruments.get(usize::from(self.instrument).wrapping_sub(1))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Instrument {
    pub(super) sound: Sound,
    pub(super) volume: u8,
    /// Eighths of a semitone, as a signed nibble.
    pub(super) finetune: u8,
    /// Where in the module its whole sample is, and how long the module says that is.
    pub(super) offset: usize,
    pub(super) bytes: usize,
}

impl Score<'_> {
    pub(super) fn instruments(self) -> [Instrument; INSTRUMENTS] {
        let last_pattern = self.read::<MOST_POSITIONS>(POSITIONS).into_iter().max().unwrap_or(0);
        let mut next_sample = PATTERNS + PATTERN_BYTES * (usize::from(last_pattern) + 1);
        std::array::from_fn(|number| {
            let record = FIRST_INSTRUMENT + INSTRUMENT_BYTES * number;
            let [words, loop_start, loop_words] = [0, 4, 6].map(|field| self.word(record + field));
            let [finetune, volume] = self.read(record + 2);
            let (offset, bytes) = (next_sample, 2 * usize::from(words));
            next_sample += bytes;
            let attack_words =
                if loop_start == 0 { words } else { loop_start.saturating_add(loop_words) };
            // A loop of one word is a tracker's way to say that there is none.
            let sustain = self
                .block(offset + 2 * usize::from(loop_start), loop_words)
                .filter(|_| loop_words > 1);
            Instrument {
                sound: Sound { attack: self.block(offset, attack_words), sustain },
                volume: volume.min(FULL_VOLUME),
                finetune: finetune & 0xF,
                offset,
                bytes,
            }
        })
    }

    /// The number of positions in the song.
    pub(super) fn song_length(self) -> usize {
        usize::from(self.read::<1>(SONG_LENGTH)[0]).min(MOST_POSITIONS)
    }

    pub(super) fn cells(self, position: usize, row: usize) -> [Cell; VOICES] {
        let [pattern] = self.read(POSITIONS + position);
        let start = PATTERNS + PATTERN_BYTES * usize::from(pattern) + ROW_BYTES * row;
        std::array::from_fn(|voice| Cell::decode(self.read(start + CELL_BYTES * voice)))
    }
}
