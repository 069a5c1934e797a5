//! A module's way through its rows and patterns.

use super::Edition;
use super::track::Track;
use crate::audio::module::effect::*;
use crate::audio::module::{FIRST_SPEED, INSTRUMENTS, Instrument, ROWS, SLOWEST_SPEED};
use crate::audio::paula::VOICES;
use crate::audio::song::{Beat, Score};

/// Beats a minute: 125 is fifty ticks a second.
pub(super) const FIRST_TEMPO: u8 = 125;
/// The signal that the song has gone back.
const REPEATING: u8 = 0xFF;

#[derive(Clone, Debug)]
pub(super) struct Sequencer {
    edition: Edition,
    pub(super) instruments: [Instrument; INSTRUMENTS],
    pub(super) tracks: [Track; VOICES],
    /// The place of the next row.
    pub(super) position: usize,
    pub(super) row: usize,
    pub(super) speed: u8,
    pub(super) tempo: u8,
    /// Ticks since the last row.
    pub(super) tick: u8,
    /// How many more rows' time the last row lasts.
    delay: u8,
    /// Where the last row has asked to go on.
    jump: Jump,
    pub(super) signal: u8,
    /// In both players, the very first step of a slide in a song moves nothing.
    skips_slide: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Jump {
    position: Option<usize>,
    row: Option<usize>,
}

impl Sequencer {
    pub(super) fn new(edition: Edition, score: Score, position: usize) -> Self {
        Self {
            edition,
            instruments: score.instruments(),
            tracks: Default::default(),
            position,
            row: 0,
            speed: FIRST_SPEED,
            tempo: FIRST_TEMPO,
            tick: if edition == Edition::MusiCraft { FIRST_SPEED } else { 0 },
            delay: 0,
            jump: Jump::default(),
            signal: 0,
            skips_slide: true,
        }
    }

    pub(super) fn advance(&mut self, score: Score) -> Beat {
        self.tick = if self.tick + 1 < self.speed { self.tick + 1 } else { 0 };
        let beat = if self.tick == 0 && self.delay == 0 {
            self.play_row(score)
        } else {
            self.delay -= u8::from(self.tick == 0);
            let parts = self.tracks.each_mut().map(|track| {
                let slides = matches!(track.cell.effect, SLIDE_UP | SLIDE_DOWN);
                let is_skipped = slides && std::mem::take(&mut self.skips_slide);
                if is_skipped { track.steady() } else { track.continue_row(self.tick) }
            });
            Beat { parts, led_filter: None }
        };
        if self.tick == 0 && self.delay == 0 {
            self.move_on(score);
        }
        beat
    }

    fn play_row(&mut self, score: Score) -> Beat {
        let mut beat = Beat::default();
        for (voice, cell) in score.cells(self.position, self.row).into_iter().enumerate() {
            let mut part = self.tracks[voice].begin_row(cell, &self.instruments);
            let is_metered = match self.edition {
                Edition::Amcaf => {
                    cell.instrument != 0 || cell.period != 0 && cell.effect == SET_VOLUME
                }
                Edition::MusiCraft => part.strike.is_some(),
            };
            part.meter = is_metered.then_some(part.volume);
            beat.parts[voice] = part;
            match cell.command() {
                (SET_FILTER, value) => beat.led_filter = Some(value & 1 == 0),
                (effect, value) => self.direct(voice, effect, value),
            }
        }
        beat
    }

    /// Carries out an effect that concerns the whole song.
    fn direct(&mut self, voice: usize, effect: u8, value: u8) {
        match (effect, value) {
            (FINE_SLIDE_UP | FINE_SLIDE_DOWN, _) => self.skips_slide = false,
            (SIGNAL, _) => self.signal = value,
            (POSITION_JUMP, _) => self.jump = Jump { position: Some(value.into()), row: None },
            (PATTERN_BREAK, _) => {
                // The row is written in decimal.
                let row = usize::from(10 * (value >> 4) + (value & 0xF));
                self.jump.position.get_or_insert(self.position + 1);
                self.jump.row = (row < ROWS).then_some(row);
            }
            (PATTERN_LOOP, _) => {
                self.jump.row = self.tracks[voice].lap(self.row, value).or(self.jump.row);
            }
            (PATTERN_DELAY, _) => self.delay = value,
            (SET_SPEED, 0) => {}
            (SET_SPEED, _) if value > SLOWEST_SPEED && self.edition == Edition::Amcaf => {
                self.tempo = value;
            }
            (SET_SPEED, _) => self.speed = value,
            _ => {}
        }
    }

    fn move_on(&mut self, score: Score) {
        let Jump { position, row } = std::mem::take(&mut self.jump);
        self.row = row.unwrap_or(if position.is_some() { 0 } else { (self.row + 1) % ROWS });
        let has_run_out = row.is_none() && self.row == 0;
        if let Some(next) = position.or(has_run_out.then_some(self.position + 1)) {
            let next = if next < score.song_length() { next } else { 0 };
            if next <= self.position {
                self.signal = REPEATING;
            }
            self.position = next;
        }
    }
}
