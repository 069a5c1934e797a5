//! One voice of a module: its notes, and the effects that concern it alone.

use crate::audio::FULL_VOLUME;
use crate::audio::module::effect::*;
use crate::audio::module::{Cell, Instrument, VIBRATO_SWING};
use crate::audio::oscillator::Oscillator;
use crate::audio::paula::Block;
use crate::audio::scale::Scale;
use crate::audio::song::{Part, Sound};
use crate::audio::tone::Tone;

const TREMOLO_SWING: u8 = 4;
/// A sample offset counts in these.
const OFFSET_WORDS: u16 = 128;
/// What each speed of `EFx` adds in a tick. At [`INVERSION_DUE`] it inverts a byte.
const INVERSION_RATES: [u8; 16] = [0, 5, 6, 7, 8, 10, 11, 13, 16, 19, 22, 26, 32, 43, 64, 128];
const INVERSION_DUE: u8 = 128;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Track {
    pub(super) cell: Cell,
    pub(super) sound: Sound,
    pub(super) tone: Tone,
    scale: Scale,
    /// The last values that these effects were given, which a value of 0 repeats.
    portamento: u8,
    offset: u8,
    /// Whether a portamento goes by whole semitones.
    is_stepped: bool,
    vibrato: Oscillator,
    tremolo: Oscillator,
    inversion: Inversion,
    /// Where its pattern loop begins, and how many more times that goes round.
    loop_row: u8,
    laps: u8,
}

/// `EFx` inverts an instrument's loop in memory, a byte at a time.
#[derive(Clone, Copy, Debug, Default)]
struct Inversion {
    speed: u8,
    progress: u8,
    byte: u32,
}

impl Track {
    pub(super) fn begin_row(&mut self, cell: Cell, instruments: &[Instrument]) -> Part {
        self.cell = cell;
        if let Some(&Instrument { sound, volume, finetune, .. }) =
            cell.instrument_among(instruments)
        {
            (self.sound, self.tone.volume, self.scale) = (sound, volume, Scale { finetune });
            self.inversion.byte = 0;
        }
        let (effect, value) = cell.command();
        match effect {
            PORTAMENTO if value != 0 => self.portamento = value,
            VIBRATO => self.vibrato.adjust(value),
            TREMOLO => self.tremolo.adjust(value),
            SAMPLE_OFFSET => self.skip_into_sample(value),
            SET_VOLUME => self.tone.volume = value.min(FULL_VOLUME),
            GLISSANDO => self.is_stepped = value != 0,
            SET_FINETUNE => self.scale.finetune = value,
            INVERT_LOOP => self.inversion.speed = value,
            _ => {}
        }
        let strike = self.take_note();
        // A new shape has no say in whether this row's note restarts the wave.
        match effect {
            VIBRATO_SHAPE => self.vibrato.shape = value,
            TREMOLO_SHAPE => self.tremolo.shape = value,
            _ => {}
        }
        let strike = self.run_timed_effect(0).or(strike);
        Part { strike, ..self.steady() }
    }

    /// A tick in which nothing changes.
    pub(super) fn steady(&self) -> Part {
        Part { period: self.tone.period, volume: self.tone.volume, ..Part::default() }
    }

    /// The sound that the row's note begins at once, if it does.
    fn take_note(&mut self) -> Option<Sound> {
        let period = (self.cell.period != 0).then(|| self.scale.tune(self.cell.period))?;
        if self.cell.glides() {
            self.tone.goal = Some(period);
            return None;
        }
        self.tone.period = period;
        let ((effect, _), sound) = (self.cell.command(), self.sound);
        if effect == NOTE_DELAY {
            return None;
        }
        self.vibrato.begin_note();
        self.tremolo.begin_note();
        // ProTracker skips as far again for the notes that follow without an instrument.
        if effect == SAMPLE_OFFSET {
            self.skip_into_sample(0);
        }
        Some(sound)
    }

    fn skip_into_sample(&mut self, value: u8) {
        self.offset = if value == 0 { self.offset } else { value };
        let skipped = OFFSET_WORDS * u16::from(self.offset);
        self.sound.attack = self.sound.attack.filter(|it| it.words > skipped).map(|it| Block {
            address: it.address + 2 * u32::from(skipped),
            words: it.words - skipped,
        });
    }

    /// Carries out an effect that waits for its tick, and gives the sound that it begins.
    fn run_timed_effect(&mut self, tick: u8) -> Option<Sound> {
        let has_note = self.cell.period != 0;
        match (self.cell.command(), tick) {
            ((FINE_SLIDE_UP, value), 0) => self.tone.slide(-i16::from(value)),
            ((FINE_SLIDE_DOWN, value), 0) => self.tone.slide(value.into()),
            ((FINE_VOLUME_UP, value), 0) => self.tone.slide_volume(value << 4, FULL_VOLUME),
            ((FINE_VOLUME_DOWN, value), 0) => self.tone.slide_volume(value, FULL_VOLUME),
            ((NOTE_CUT, value), _) if tick == value => self.tone.volume = 0,
            ((NOTE_DELAY, value), _) if tick == value && has_note => return Some(self.sound),
            ((RETRIGGER, _), 0) if has_note => {}
            ((RETRIGGER, value @ 1..), _) if tick.is_multiple_of(value) => return Some(self.sound),
            _ => {}
        }
        None
    }

    /// A tick that brings no new row. It is tick 0 only in a row that is delayed.
    pub(super) fn continue_row(&mut self, tick: u8) -> Part {
        let (effect, value) = self.cell.command();
        let strike = self.run_timed_effect(tick);
        if self.cell.slides_volume() {
            self.tone.slide_volume(value, FULL_VOLUME);
        }
        let is_gliding = self.cell.glides() && self.tone.goal.is_some();
        match effect {
            SLIDE_UP => self.tone.slide(-i16::from(value)),
            SLIDE_DOWN => self.tone.slide(value.into()),
            _ if is_gliding => self.tone.glide(self.portamento),
            _ => {}
        }
        let Tone { period, volume, .. } = self.tone;
        let period = match effect {
            ARPEGGIO if value != 0 => self.tone.arpeggio_in(self.scale.onward(), value, tick),
            VIBRATO | VIBRATO_AND_VOLUME => {
                period.saturating_add_signed(self.vibrato.advance(VIBRATO_SWING))
            }
            _ if is_gliding && self.is_stepped => self.scale.snap(period),
            _ => period,
        };
        let tremor = if effect == TREMOLO { self.tremolo.advance(TREMOLO_SWING) } else { 0 };
        let volume = volume.saturating_add_signed(tremor as i8).min(FULL_VOLUME);
        Part { strike, period, volume, meter: None }
    }

    /// `E6x` on this row: the row to go back to, if any.
    pub(super) fn lap(&mut self, row: usize, count: u8) -> Option<usize> {
        if count == 0 {
            self.loop_row = row as u8;
            return None;
        }
        self.laps = self.laps.checked_sub(1).unwrap_or(count);
        (self.laps > 0).then_some(self.loop_row.into())
    }

    /// The address of the byte that `EFx` inverts in this tick.
    pub(super) fn next_inversion(&mut self) -> Option<u32> {
        let Inversion { speed, progress, byte } = &mut self.inversion;
        *progress += INVERSION_RATES[usize::from(*speed)];
        if *progress < INVERSION_DUE {
            return None;
        }
        *progress = 0;
        let sustain = self.sound.sustain?;
        *byte = (*byte + 1) % (2 * u32::from(sustain.words));
        Some(sustain.address + *byte)
    }

    /// The 42 bytes that ProTracker keeps for a voice, which programs read for their scopes.
    pub(super) fn record(&self, voice: usize) -> Vec<u8> {
        let [attack, sustain] = [self.sound.attack, self.sound.sustain].map(|block| {
            let Block { address, words } = block.unwrap_or(Block {
                address: self.sound.attack.map_or(0, |it| it.address),
                words: 1,
            });
            [&address.to_be_bytes()[..], &words.to_be_bytes()].concat()
        });
        let Tone { period, volume, goal, .. } = self.tone;
        let (vibrato, tremolo) = (self.vibrato, self.tremolo);
        let is_rising = goal.is_some_and(|goal| goal < period);
        [
            &self.cell.encode()[..],
            &attack,
            &sustain,
            &period.to_be_bytes(),
            &[self.scale.finetune, volume, 0, 1 << voice, is_rising.into(), self.portamento],
            &goal.unwrap_or(0).to_be_bytes(),
            &[vibrato.nibbles, 4 * vibrato.step, tremolo.nibbles, 4 * tremolo.step],
            &[tremolo.shape << 4 | vibrato.shape],
            &[self.inversion.speed << 4 | u8::from(self.is_stepped)],
            &[self.offset, self.loop_row, self.laps, self.inversion.progress],
            &sustain[..4],
            &attack[4..],
        ]
        .concat()
    }
}
