//! Tracker modules of 31 instruments, played as AMOS plays them: with NoiseTracker's effects.

use super::FULL_VOLUME;
use super::paula::VOICES;
use super::song::{Beat, Part, Score, Sound};
use super::tone::Tone;

const INSTRUMENTS: usize = 31;
const INSTRUMENT_BYTES: usize = 30;
/// Where the first instrument's numbers are: after the module's title and its own name.
const FIRST_INSTRUMENT: usize = 20 + 22;
const SONG_LENGTH: usize = 950;
const RESTART: usize = 951;
/// The pattern to play at each position of the song.
const POSITIONS: usize = 952;
const MOST_POSITIONS: usize = 128;
const PATTERNS: usize = 1084;
const ROWS: usize = 64;
const CELL_BYTES: usize = 4;
const PATTERN_BYTES: usize = ROWS * VOICES * CELL_BYTES;

/// Frames a row.
const FIRST_SPEED: u8 = 6;
const SLOWEST_SPEED: u8 = 31;
const VIBRATO_SWING: u8 = 2;

const ARPEGGIO: u8 = 0x0;
const SLIDE_UP: u8 = 0x1;
const SLIDE_DOWN: u8 = 0x2;
const PORTAMENTO: u8 = 0x3;
const VIBRATO: u8 = 0x4;
const PORTAMENTO_AND_VOLUME: u8 = 0x5;
const VIBRATO_AND_VOLUME: u8 = 0x6;
const VOLUME_SLIDE: u8 = 0xA;
const POSITION_JUMP: u8 = 0xB;
const SET_VOLUME: u8 = 0xC;
const PATTERN_BREAK: u8 = 0xD;
const SET_FILTER: u8 = 0xE;
const SET_SPEED: u8 = 0xF;

/// What a row has for one voice. An instrument or period of 0 is none.
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    instrument: u8,
    period: u16,
    effect: u8,
    value: u8,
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
}

#[derive(Clone, Copy, Debug, Default)]
struct Instrument {
    sound: Sound,
    volume: u8,
}

/// A module, being played.
#[derive(Clone, Debug)]
pub(super) struct Module {
    instruments: [Instrument; INSTRUMENTS],
    tracks: [Track; VOICES],
    position: usize,
    row: usize,
    speed: u8,
    /// Frames since the last row.
    tick: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Track {
    cell: Cell,
    sound: Sound,
    tone: Tone,
    /// The last values that these effects were given, which a value of 0 repeats.
    portamento: u8,
    vibrato: u8,
}

impl Module {
    pub(super) fn start(score: Score) -> Self {
        let last_pattern = score.read::<MOST_POSITIONS>(POSITIONS).into_iter().max().unwrap_or(0);
        let mut next_sample = PATTERNS + PATTERN_BYTES * (usize::from(last_pattern) + 1);
        let instruments = std::array::from_fn(|number| {
            let record = FIRST_INSTRUMENT + INSTRUMENT_BYTES * number;
            let [words, volume, loop_start, loop_words] =
                [0, 2, 4, 6].map(|field| score.word(record + field));
            let sample = next_sample;
            next_sample += 2 * usize::from(words);
            let attack_words =
                if loop_start == 0 { words } else { loop_start.saturating_add(loop_words) };
            // A loop of one word is a tracker's way to say that there is none.
            let sustain = score
                .block(sample + 2 * usize::from(loop_start), loop_words)
                .filter(|_| loop_words > 1);
            Instrument {
                sound: Sound { attack: score.block(sample, attack_words), sustain },
                volume: (volume as u8).min(FULL_VOLUME),
            }
        });
        Self {
            instruments,
            tracks: Default::default(),
            position: 0,
            row: 0,
            speed: FIRST_SPEED,
            tick: 0,
        }
    }

    /// The next frame, or `None` at the end of the song unless it `loops`.
    pub(super) fn advance(&mut self, score: Score, loops: bool) -> Option<Beat> {
        self.tick += 1;
        if self.tick < self.speed {
            return Some(Beat {
                parts: self.tracks.each_mut().map(|track| track.continue_row(self.tick)),
                led_filter: None,
            });
        }
        self.tick = 0;
        let [length, restart] =
            [SONG_LENGTH, RESTART].map(|offset| usize::from(score.read::<1>(offset)[0]));
        let length = length.min(MOST_POSITIONS);
        if self.position >= length {
            self.position = loops.then_some(if restart < length { restart } else { 0 })?;
        }
        Some(self.play_row(score))
    }

    fn play_row(&mut self, score: Score) -> Beat {
        let [pattern] = score.read(POSITIONS + self.position);
        let row = PATTERNS + PATTERN_BYTES * usize::from(pattern) + VOICES * CELL_BYTES * self.row;
        self.row += 1;
        let mut next_position = (self.row == ROWS).then_some(self.position + 1);
        let mut beat = Beat::default();
        for (voice, track) in self.tracks.iter_mut().enumerate() {
            let cell = Cell::decode(score.read(row + CELL_BYTES * voice));
            beat.parts[voice] = track.begin_row(cell, &self.instruments);
            match cell.effect {
                POSITION_JUMP => next_position = Some(cell.value.into()),
                PATTERN_BREAK => next_position = next_position.or(Some(self.position + 1)),
                SET_FILTER => beat.led_filter = Some(cell.value & 1 == 0),
                SET_SPEED => self.speed = cell.value.clamp(1, SLOWEST_SPEED),
                _ => {}
            }
        }
        if let Some(position) = next_position {
            (self.position, self.row) = (position, 0);
        }
        beat
    }
}

impl Track {
    fn begin_row(&mut self, cell: Cell, instruments: &[Instrument]) -> Part {
        self.cell = cell;
        let instrument = instruments.get(usize::from(cell.instrument).wrapping_sub(1));
        if let Some(instrument) = instrument {
            (self.sound, self.tone.volume) = (instrument.sound, instrument.volume);
        }
        let glides = matches!(cell.effect, PORTAMENTO | PORTAMENTO_AND_VOLUME);
        let strikes = cell.period != 0 && !glides;
        if strikes {
            (self.tone.period, self.tone.vibrato_step) = (cell.period, 0);
        } else if cell.period != 0 {
            self.tone.goal = Some(cell.period);
        }
        match (cell.effect, cell.value) {
            (SET_VOLUME, volume) => self.tone.volume = volume.min(FULL_VOLUME),
            (PORTAMENTO, speed @ 1..) => self.portamento = speed,
            (VIBRATO, nibbles @ 1..) => self.vibrato = nibbles,
            _ => {}
        }
        Part {
            strike: strikes.then_some(self.sound),
            period: self.tone.period,
            volume: self.tone.volume,
            meter: instrument.map(|instrument| instrument.volume),
        }
    }

    fn continue_row(&mut self, tick: u8) -> Part {
        let Cell { effect, value, .. } = self.cell;
        if matches!(effect, VOLUME_SLIDE | PORTAMENTO_AND_VOLUME | VIBRATO_AND_VOLUME) {
            self.tone.slide_volume(value, FULL_VOLUME);
        }
        match effect {
            SLIDE_UP => self.tone.slide(-i16::from(value)),
            SLIDE_DOWN => self.tone.slide(value.into()),
            PORTAMENTO | PORTAMENTO_AND_VOLUME => self.tone.glide(self.portamento),
            _ => {}
        }
        let period = match effect {
            ARPEGGIO if value != 0 => self.tone.arpeggio(value, tick),
            VIBRATO | VIBRATO_AND_VOLUME => self.tone.vibrate(self.vibrato, VIBRATO_SWING),
            _ => self.tone.period,
        };
        Part { period, volume: self.tone.volume, ..Part::default() }
    }
}
