//! Synthetic sounds. Each runs two small programs: one for its volume, and one for its waveform and
//! pitch.

use std::ops::Range;

use crate::audio::FULL_VOLUME;
use crate::audio::paula::Block;
use crate::audio::song::Score;
use crate::audio::tone::sine;

// In a patch.
const SPEEDS: usize = 18;
const PART_COUNT: usize = 20;
const VOLUME_LIST: usize = 22;
const WAVE_LIST: usize = 150;
const PARTS: usize = 278;

const LIST_BYTES: u8 = 128;
const ENVELOPE_BYTES: u8 = 128;
const VIBRATO_BYTES: u16 = 32;

/// Lower bytes in a list are volumes, waveforms or arguments.
const FIRST_COMMAND: u8 = 0x80;
// The commands of both lists.
const SPEED: u8 = 0xF0;
const WAIT: u8 = 0xF1;
const CHANGE_DOWN: u8 = 0xF2;
const CHANGE_UP: u8 = 0xF3;
const JUMP_IN_OTHER: u8 = 0xFA;
const HALT: u8 = 0xFB;
const JUMP: u8 = 0xFE;
const END: u8 = 0xFF;
// Those of the volume list.
const ENVELOPE_ONCE: u8 = 0xF4;
const ENVELOPE_LOOP: u8 = 0xF5;
const ENVELOPE_STOP: u8 = 0xF6;
// Those of the wave list.
const VIBRATO_DEPTH: u8 = 0xF4;
const VIBRATO_SPEED: u8 = 0xF5;
const RESET_PITCH: u8 = 0xF6;
const VIBRATO_WAVE: u8 = 0xF7;
const ARPEGGIO: u8 = 0xFC;

/// Where a synthetic instrument begins in its module.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch(pub(super) usize);

impl Patch {
    /// Where one of its waveforms is: a length in words, then the bytes. A hybrid's first part is
    /// its sample.
    pub(super) fn part(self, score: Score, number: u8) -> Option<usize> {
        let start = || score.follow(self.0 + PARTS + 4 * usize::from(number), self.0);
        (u16::from(number) < score.word(self.0 + PART_COUNT)).then(start)
    }

    fn level(self, score: Score, waveform: u8, index: usize) -> i8 {
        self.part(score, waveform)
            .map_or(0, |start| i8::from_be_bytes(score.read(start + 2 + index)))
    }
}

/// A list that is being run.
#[derive(Clone, Debug)]
struct List {
    start: usize,
    next: u8,
    /// It takes a step once in so many ticks.
    speed: u8,
    countdown: u8,
    /// The steps that it still rests for.
    wait: u8,
    /// What each step adds to the volume, or takes from the period.
    change: i16,
}

impl List {
    fn new(start: usize, speed: u8) -> Self {
        Self { start, next: 0, speed, countdown: 0, wait: 0, change: 0 }
    }

    fn is_due(&mut self) -> bool {
        let is_due = self.countdown <= 1;
        self.countdown = if is_due { self.speed } else { self.countdown - 1 };
        is_due
    }

    fn jump(&mut self, to: u8) {
        (self.next, self.wait) = (to, 0);
    }

    fn byte(&self, score: Score, at: u8) -> u8 {
        if at < LIST_BYTES { score.read::<1>(self.start + usize::from(at))[0] } else { END }
    }

    fn take(&mut self, score: Score) -> u8 {
        let byte = self.byte(score, self.next);
        self.next = self.next.saturating_add(1);
        byte
    }

    /// Runs to the next plain value, which ends the step, or to a wait or the end. `own` carries out
    /// the commands that only this list has.
    fn step(
        &mut self,
        score: Score,
        other: &mut Self,
        mut own: impl FnMut(&mut Self, u8),
    ) -> Option<u8> {
        self.wait = self.wait.saturating_sub(1);
        // A loop with no wait in it would hang an Amiga.
        for _ in 0..LIST_BYTES {
            if self.wait > 0 || matches!(self.byte(score, self.next), HALT | END) {
                break;
            }
            match self.take(score) {
                value @ ..FIRST_COMMAND => return Some(value),
                SPEED => self.speed = self.take(score),
                WAIT => self.wait = self.take(score).max(1),
                CHANGE_DOWN => self.change = -i16::from(self.take(score)),
                CHANGE_UP => self.change = self.take(score).into(),
                JUMP => self.next = self.take(score),
                JUMP_IN_OTHER => other.jump(self.take(score)),
                command => own(self, command),
            }
        }
        None
    }
}

/// A waveform that is followed as a volume.
#[derive(Clone, Copy, Debug)]
struct Envelope {
    waveform: u8,
    next: u8,
    loops: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Vibrato {
    depth: u8,
    speed: u16,
    /// In sixteenths of a byte of its wave.
    phase: u16,
    /// By default a sine.
    waveform: Option<u8>,
}

/// A note of a synthetic instrument.
#[derive(Clone, Debug)]
pub(super) struct Synth {
    patch: Patch,
    volumes: List,
    waves: List,
    volume: u8,
    envelope: Option<Envelope>,
    /// What its slides have added to the period.
    bend: i16,
    /// The part of the wave list that has the arpeggio's semitones, and which of them is next.
    arpeggio: (Range<u8>, u8),
    vibrato: Vibrato,
}

/// What a synthetic sound does to its voice in one tick.
pub(super) struct Modulation {
    pub(super) volume: u8,
    pub(super) waveform: Option<Block>,
    /// While an arpeggio runs.
    pub(super) semitones: Option<u8>,
    pub(super) bend: i16,
}

impl Synth {
    pub(super) fn new(score: Score, patch: Patch, volume: u8) -> Self {
        let [volume_speed, wave_speed] = score.read(patch.0 + SPEEDS);
        Self {
            patch,
            volumes: List::new(patch.0 + VOLUME_LIST, volume_speed),
            waves: List::new(patch.0 + WAVE_LIST, wave_speed),
            volume,
            envelope: None,
            bend: 0,
            arpeggio: (0..0, 0),
            vibrato: Vibrato::default(),
        }
    }

    pub(super) fn volume(&self) -> u8 {
        self.volume
    }

    pub(super) fn jump_in_volumes(&mut self, to: u8) {
        self.volumes.jump(to);
    }

    pub(super) fn jump_in_waves(&mut self, to: u8) {
        self.waves.next = to;
    }

    pub(super) fn advance(&mut self, score: Score) -> Modulation {
        if self.volumes.is_due() {
            self.step_volume(score);
        }
        let waveform = if self.waves.is_due() { self.step_wave(score) } else { None };
        let (notes, next) = &mut self.arpeggio;
        let semitones = notes.contains(next).then(|| {
            let semitones = self.waves.byte(score, *next);
            *next = if *next + 1 < notes.end { *next + 1 } else { notes.start };
            semitones
        });
        let bend = self.bend.wrapping_add(self.vibrate(score));
        Modulation { volume: self.volume, waveform, semitones, bend }
    }

    fn step_volume(&mut self, score: Score) {
        let changed = i16::from(self.volume) + self.volumes.change;
        self.volume = changed.clamp(0, FULL_VOLUME.into()) as u8;
        if let Some(Envelope { waveform, next, loops }) = self.envelope {
            let level = self.patch.level(score, waveform, next.into());
            self.volume = level.abs_diff(i8::MIN) / 4;
            let next = (next + 1) % ENVELOPE_BYTES;
            self.envelope = (loops || next > 0).then_some(Envelope { waveform, next, loops });
        }
        let volume = self.volumes.step(score, &mut self.waves, |list, command| match command {
            ENVELOPE_ONCE | ENVELOPE_LOOP => {
                let (waveform, loops) = (list.take(score), command == ENVELOPE_LOOP);
                self.envelope = Some(Envelope { waveform, next: 0, loops });
            }
            ENVELOPE_STOP => self.envelope = None,
            _ => {}
        });
        self.volume = volume.unwrap_or(self.volume).min(FULL_VOLUME);
    }

    fn step_wave(&mut self, score: Score) -> Option<Block> {
        self.bend = self.bend.wrapping_sub(self.waves.change);
        let waveform =
            self.waves.step(score, &mut self.volumes, |list, command| match command {
                VIBRATO_DEPTH => self.vibrato.depth = list.take(score),
                VIBRATO_SPEED => self.vibrato.speed = u16::from(list.take(score)) + 1,
                VIBRATO_WAVE => self.vibrato.waveform = Some(list.take(score)),
                RESET_PITCH => self.bend = 0,
                ARPEGGIO => {
                    let first = list.next;
                    while list.take(score) < FIRST_COMMAND {}
                    self.arpeggio = (first..list.next - 1, first);
                }
                _ => {}
            })?;
        let start = self.patch.part(score, waveform)?;
        score.block(start + 2, score.word(start))
    }

    fn vibrate(&mut self, score: Score) -> i16 {
        let Vibrato { depth, speed, phase, waveform } = &mut self.vibrato;
        if *depth == 0 {
            return 0;
        }
        let index = *phase / 16 % VIBRATO_BYTES;
        *phase = phase.wrapping_add(*speed);
        let level = match *waveform {
            Some(waveform) => self.patch.level(score, waveform, index.into()).into(),
            None => sine(2 * index as u8) / 2,
        };
        (level * i16::from(*depth)) >> 8
    }
}
