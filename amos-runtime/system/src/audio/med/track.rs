//! One voice of a MED song: its notes, and the commands that concern it alone.

use super::command::*;
use super::instrument::Instrument;
use super::layout::{Cell, Flags, Song};
use super::pitch::{OCTAVE, SHORTEST_PERIOD, Tuning};
use super::synth::Synth;
use crate::audio::FULL_VOLUME;
use crate::audio::oscillator::Oscillator;
use crate::audio::paula::{Block, Channel};
use crate::audio::song::{Part, Score, Sound};
use crate::audio::tone::Tone;

const VIBRATO_SWING: u8 = 4;
const FINE_VIBRATO_SWING: u8 = 2;
const TREMOLO_SWING: u8 = 1;
/// A sample offset counts in these.
const OFFSET_BYTES: usize = 256;
/// The middle of a line of the usual six ticks.
const HALF_LINE: u8 = 3;
/// In the value of `SET_VOLUME`: the instrument keeps the volume.
const LASTING: u8 = 0x80;

/// What one voice does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    part: Part,
    /// What takes over when the waveform that is playing ends.
    waveform: Option<Block>,
    /// A synthetic note follows another without a break in the wave.
    is_legato: bool,
}

impl Step {
    pub(super) fn play_on(&self, channel: &mut Channel, silence: Block) {
        self.part.play_on(channel, silence);
        if let Some(waveform) = self.waveform {
            channel.queue(waveform);
        }
        if self.is_legato {
            channel.enable();
        }
    }
}

/// Where a tick stands in its line.
#[derive(Clone, Copy)]
pub(super) struct Pulse<'a> {
    pub(super) score: Score<'a>,
    pub(super) song: Song,
    pub(super) tick: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Track {
    cell: Cell,
    /// The last one that was named, as commands have changed it, and its place in the list.
    instrument: Instrument,
    number: usize,
    /// The last note that a line has given, from 0 and transposed.
    note: i32,
    tuning: Tuning,
    tone: Tone,
    /// The last speed that a portamento was given, which a value of 0 repeats.
    portamento: u8,
    vibrato: Oscillator,
    tremolo: Oscillator,
    skipped_bytes: usize,
    /// The ticks until the note is let go, and how fast it fades after that.
    hold: Option<u16>,
    fade: u8,
    synth: Option<Synth>,
    /// Whether the note is synthetic and has no sample.
    is_pure: bool,
    /// Where a synthetic note's wave list begins, after `SYNTH_JUMP`.
    wave_entry: u8,
    /// What this tick has begun so far.
    step: Step,
}

impl Track {
    pub(super) fn begin_line(&mut self, pulse: Pulse, cell: Cell, instruments: &mut [Instrument]) {
        let number = usize::from(cell.instrument).wrapping_sub(1);
        if let Some(&instrument) = instruments.get(number) {
            (self.instrument, self.number) = (instrument, number);
            (self.tone.volume, self.skipped_bytes, self.wave_entry) = (instrument.volume, 0, 0);
        }
        if cell.note != 0 {
            let transpose = i32::from(pulse.song.transpose) + i32::from(self.instrument.transpose);
            self.note = i32::from(cell.note) - 1 + transpose;
        }
        let mut strikes = cell.note != 0;
        for &command in &cell.commands {
            strikes &= self.prepare(command, cell.note != 0, pulse.song.flags);
            if let (SET_VOLUME, LASTING..) = command {
                instruments[self.number].volume = self.tone.volume;
            }
        }
        self.cell = cell;
        if strikes {
            self.hold = self.full_hold();
            self.strike(pulse.score);
        }
    }

    /// Does what comes before the line's note, and says whether that may sound at once.
    fn prepare(&mut self, (command, value): (u8, u8), has_note: bool, flags: Flags) -> bool {
        let period = has_note.then(|| self.tuning.period(self.note));
        match (command, value) {
            (PORTAMENTO, _) => {
                self.tone.goal = period.or(self.tone.goal);
                self.portamento = if value == 0 { self.portamento } else { value };
                return false;
            }
            (SPECIAL, ONLY_PITCH) => {
                self.tone.period = period.unwrap_or(self.tone.period);
                return false;
            }
            (SPECIAL, HALF_LATE | THIRD_LATE | TWO_THIRDS_LATE) | (DELAY_AND_RETRIGGER, 1..) => {
                self.hold = self.full_hold();
                return false;
            }
            (SPECIAL, STOP_NOTE) => self.silence(),
            (VIBRATO | FINE_VIBRATO, _) => self.vibrato.adjust(value),
            (TREMOLO, _) => self.tremolo.adjust(value),
            (HOLD_AND_DECAY, _) => {
                (self.instrument.decay, self.instrument.hold) = (value >> 4, value & 0xF);
            }
            (SET_VOLUME, _) => {
                let volume = match value {
                    LASTING.. => value - LASTING,
                    _ if flags.contains(Flags::HEX_VOLUMES) => value,
                    _ => 10 * (value >> 4) + (value & 0xF),
                };
                self.tone.volume = if volume <= FULL_VOLUME { volume } else { self.tone.volume };
            }
            (SYNTH_JUMP, _) => {
                self.wave_entry = value;
                self.synth.iter_mut().for_each(|synth| synth.jump_in_waves(value));
            }
            (SET_FINETUNE, ..=7 | 0xF8..) => self.instrument.finetune = value.cast_signed(),
            (SAMPLE_OFFSET, _) => self.skipped_bytes = OFFSET_BYTES * usize::from(value),
            _ => {}
        }
        true
    }

    fn full_hold(&self) -> Option<u16> {
        (self.instrument.hold > 0).then_some(self.instrument.hold.into())
    }

    /// A note is held through a line if the next has only an instrument, or slides to its note.
    pub(super) fn hold_for(&mut self, next: &Cell, ticks: u8) {
        let glides = next.commands.iter().any(|&(command, _)| command == PORTAMENTO);
        if if next.note == 0 { next.instrument != 0 } else { glides } {
            self.hold = self.hold.map(|hold| hold.saturating_add(ticks.into()));
        }
    }

    pub(super) fn silence(&mut self) {
        (self.synth, self.is_pure, self.skipped_bytes) = (None, false, 0);
        self.step.part.strike = Some(Sound::default());
    }

    fn strike(&mut self, score: Score) {
        let Instrument { sample, patch, finetune, .. } = self.instrument;
        if sample.is_none() && patch.is_none() {
            return;
        }
        let was_pure = std::mem::replace(&mut self.is_pure, sample.is_none());
        if self.note < 0 && !self.is_pure {
            self.note = self.note.rem_euclid(OCTAVE);
        }
        let (sound, shift) = sample.map_or((Sound::default(), Tuning::LOW_SHIFT), |sample| {
            sample.sound(score, self.note, self.skipped_bytes)
        });
        self.step.is_legato = was_pure && self.is_pure;
        self.step.part.strike = (!self.step.is_legato).then_some(sound);
        self.tuning = Tuning { finetune, shift };
        (self.tone.period, self.fade) = (self.tuning.period(self.note), 0);
        self.vibrato.begin_note();
        let volume = self.synth.as_ref().map_or(0, Synth::volume);
        self.synth = patch.map(|patch| Synth::new(score, patch, volume));
        self.synth.iter_mut().for_each(|synth| synth.jump_in_waves(self.wave_entry));
    }

    /// Runs a tick, the first of a line too. `gain` is the track's.
    pub(super) fn advance(&mut self, pulse: Pulse, gain: u32) -> Step {
        self.release_and_fade();
        let (mut bend, mut tremor) = (0, 0);
        for index in 0..self.cell.commands.len() {
            let command = self.cell.commands[index];
            if self.cell.note != 0 && restrikes(command, pulse) {
                self.hold = self
                    .hold
                    .map(|hold| hold.saturating_add(pulse.tick.into()))
                    .or(self.full_hold());
                self.strike(pulse.score);
            }
            self.slide(command, pulse);
            bend += i32::from(self.waver(command, pulse));
            if command.0 == TREMOLO {
                tremor = self.tremolo.advance(TREMOLO_SWING) as i8;
            }
        }
        let mut period = self.tone.period;
        let mut volume = self.tone.volume.saturating_add_signed(tremor).min(FULL_VOLUME);
        if let Some(modulation) = self.synth.as_mut().map(|synth| synth.advance(pulse.score)) {
            let raised = |semitones| self.tuning.period(self.note + i32::from(semitones));
            period = modulation.semitones.map_or(period, raised);
            bend += i32::from(modulation.bend);
            if self.instrument.has_own_volume {
                volume = FULL_VOLUME;
            }
            volume = scaled(volume, u32::from(modulation.volume) * u32::from(FULL_VOLUME));
            self.step.waveform = modulation.waveform.filter(|_| self.is_pure);
        }
        self.step.part.period = (i32::from(period) + bend).clamp(1, u16::MAX.into()) as u16;
        self.step.part.volume = scaled(volume, gain);
        std::mem::take(&mut self.step)
    }

    fn release_and_fade(&mut self) {
        let is_released = self.hold == Some(0);
        self.hold = self.hold.and_then(|hold| hold.checked_sub(1));
        match (&mut self.synth, self.instrument.decay) {
            _ if !is_released => {}
            (Some(synth), entry) => synth.jump_in_volumes(entry),
            (None, 0) => self.step.part.strike = Some(Sound::default()),
            (None, speed) => self.fade = speed,
        }
        if self.fade > self.tone.volume {
            (self.tone.volume, self.fade) = (0, 0);
        }
        self.tone.volume -= self.fade;
    }

    /// The commands that change the period or the volume for good.
    fn slide(&mut self, (command, value): (u8, u8), pulse: Pulse) {
        let (tone, is_first) = (&mut self.tone, pulse.tick == 0);
        let slides = pulse.slides();
        if slides && matches!(command, FADE | TRACKER_FADE | PORTAMENTO_AND_FADE | VIBRATO_AND_FADE)
        {
            tone.slide_volume(value, FULL_VOLUME);
        }
        let raised = tone.period.saturating_sub(value.into()).max(SHORTEST_PERIOD);
        let lowered = tone.period.saturating_add(value.into());
        match command {
            SLIDE_UP if slides => tone.period = raised,
            SLIDE_DOWN if slides => tone.period = lowered,
            PORTAMENTO | PORTAMENTO_AND_FADE if slides => tone.glide(self.portamento),
            FINE_SLIDE_UP if is_first => tone.period = raised,
            FINE_SLIDE_DOWN if is_first => tone.period = lowered,
            FINE_VOLUME_UP if is_first => {
                tone.volume = tone.volume.saturating_add(value).min(FULL_VOLUME);
            }
            FINE_VOLUME_DOWN if is_first => tone.volume = tone.volume.saturating_sub(value),
            CUT if pulse.tick == value => tone.volume = 0,
            _ => {}
        }
    }

    /// What a command adds to the period for this tick only.
    fn waver(&mut self, (command, value): (u8, u8), pulse: Pulse) -> i16 {
        match command {
            ARPEGGIO => {
                let semitones = [value & 0xF, value >> 4, 0][usize::from(pulse.tick % 3)];
                let period = |note| self.tuning.period(note).cast_signed();
                period(self.note + i32::from(semitones)) - period(self.note)
            }
            VIBRATO => self.vibrato.advance(VIBRATO_SWING),
            VIBRATO_AND_FADE if pulse.slides() => self.vibrato.advance(VIBRATO_SWING),
            FINE_VIBRATO => self.vibrato.advance(FINE_VIBRATO_SWING),
            TRILL if pulse.tick < HALF_LINE => -i16::from(value),
            _ => 0,
        }
    }
}

impl Pulse<'_> {
    fn slides(self) -> bool {
        self.tick > 0 || !self.song.flags.contains(Flags::TRACKER_SLIDES)
    }
}

/// Whether a command plays the line's note in this tick, late or again.
fn restrikes((command, value): (u8, u8), Pulse { song, tick, .. }: Pulse) -> bool {
    let (delay, interval) = (value >> 4, value & 0xF);
    match (command, value) {
        (SPECIAL, TWICE | HALF_LATE) => tick == HALF_LINE,
        (SPECIAL, THRICE) => tick > 0 && tick.is_multiple_of(2),
        (SPECIAL, THIRD_LATE) => tick == song.ticks_a_line / 3,
        (SPECIAL, TWO_THIRDS_LATE) => tick == song.ticks_a_line / 3 * 2,
        (DELAY_AND_RETRIGGER, 1..) => {
            tick == delay || tick > delay && interval > 0 && tick.is_multiple_of(interval)
        }
        _ => false,
    }
}

/// A gain of [`FULL_VOLUME`] squared changes nothing.
fn scaled(volume: u8, gain: u32) -> u8 {
    (u32::from(volume) * gain / u32::from(FULL_VOLUME).pow(2)) as u8
}
