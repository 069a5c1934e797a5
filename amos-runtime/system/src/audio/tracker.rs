//! Tracker modules of 31 instruments, played as AMOS plays them: with NoiseTracker's effects.

use super::FULL_VOLUME;
use super::module::effect::*;
use super::module::{
    Cell, FIRST_SPEED, INSTRUMENTS, Instrument, RESTART, ROWS, SLOWEST_SPEED, VIBRATO_SWING,
};
use super::paula::VOICES;
use super::song::{Beat, Part, Score, Sound};
use super::tone::Tone;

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
        Self {
            instruments: score.instruments(),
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
        let (length, restart) = (score.song_length(), usize::from(score.read::<1>(RESTART)[0]));
        if self.position >= length {
            self.position = loops.then_some(if restart < length { restart } else { 0 })?;
        }
        Some(self.play_row(score))
    }

    fn play_row(&mut self, score: Score) -> Beat {
        let cells = score.cells(self.position, self.row);
        self.row += 1;
        let mut next_position = (self.row == ROWS).then_some(self.position + 1);
        let mut beat = Beat::default();
        for (voice, (track, cell)) in self.tracks.iter_mut().zip(cells).enumerate() {
            beat.parts[voice] = track.begin_row(cell, &self.instruments);
            match cell.effect {
                POSITION_JUMP => next_position = Some(cell.value.into()),
                PATTERN_BREAK => next_position = next_position.or(Some(self.position + 1)),
                EXTENDED => beat.led_filter = Some(cell.value & 1 == 0),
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
        let instrument = cell.instrument_among(instruments);
        if let Some(instrument) = instrument {
            (self.sound, self.tone.volume) = (instrument.sound, instrument.volume);
        }
        let strikes = cell.period != 0 && !cell.glides();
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
        if self.cell.slides_volume() {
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
