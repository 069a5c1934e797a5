//! Notes and samples that a program starts itself.

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, require};

use super::envelope::{Envelope, Shape};
use super::paula::{BUFFER_BYTES, Block, Channel, VOICES, Workspace, period_for};
use super::samples::{Sample, Stream};
use super::waves::{CONCERT_PITCH, NOISE, SQUARE, Wave, frequency};
use super::{Audio, DEFAULT_VOLUME, Voices};
use crate::banks::Banks;

/// Noise plays as a sample of this rate would.
const NOISE_RATE: u32 = 2000;
/// `Boom` and `Shoot` play this much noise, even if their envelope lasts longer.
const BURST_BYTES: u32 = 510;

/// What `Play` sounds on a voice.
#[derive(Clone, Copy, Debug)]
pub enum Instrument {
    Wave(u16),
    /// A sample of whichever bank is current when the note is played.
    Sample(i32),
}

impl Instrument {
    pub const NOISE: Self = Self::Wave(NOISE);
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Voice {
    volume: u8,
    instrument: Instrument,
    loops_samples: bool,
    envelope: Option<Envelope>,
    pub(super) stream: Option<Stream>,
}

impl Default for Voice {
    fn default() -> Self {
        Self {
            volume: DEFAULT_VOLUME,
            instrument: Instrument::Wave(SQUARE),
            loops_samples: false,
            envelope: None,
            stream: None,
        }
    }
}

impl Voice {
    pub(super) fn plays_effect(&self) -> bool {
        self.envelope.is_some() || self.stream.is_some()
    }
}

/// The rate at which a sample sounds `note`.
fn transposed(rate: u32, note: u8) -> u32 {
    rate * frequency(note) / CONCERT_PITCH
}

impl Audio {
    pub fn set_instrument(
        &mut self,
        amiga: &mut Amiga,
        banks: &Banks,
        voices: Voices,
        instrument: Instrument,
    ) -> Result {
        match instrument {
            Instrument::Wave(number) => _ = self.wave(number)?,
            Instrument::Sample(number) => _ = self.bank_sample(amiga, banks, number)?,
        }
        for voice in voices.iter() {
            self.voices[voice].instrument = instrument;
        }
        Ok(())
    }

    /// A sample follows at once, and a note from its envelope's next phase.
    pub fn set_volume(&mut self, amiga: &mut Amiga, voices: Voices, volume: u8) {
        for voice in voices.iter() {
            let state = &mut self.voices[voice];
            state.volume = volume;
            if state.stream.is_some() && state.envelope.is_none() {
                Channel::new(amiga, voice).set_volume(volume);
            }
        }
    }

    /// Changes the pitch of the samples that the voices are playing.
    pub fn set_sample_period(&mut self, amiga: &mut Amiga, voices: Voices, period: u16) {
        for voice in voices.iter().filter(|&voice| self.voices[voice].stream.is_some()) {
            Channel::new(amiga, voice).set_period(period);
        }
    }

    /// Plays `note` with each voice's instrument. Note 0 is a rest.
    pub fn play_note(
        &mut self,
        amiga: &mut Amiga,
        banks: &Banks,
        voices: Voices,
        note: u8,
    ) -> Result {
        if note == 0 {
            self.silence(amiga, voices);
            return Ok(());
        }
        voices.iter().try_for_each(|voice| match self.voices[voice].instrument {
            Instrument::Wave(NOISE) => {
                let shape = self.wave(NOISE)?.envelope;
                self.start_noise(amiga, voice, note, shape, None)
            }
            Instrument::Wave(number) => self.start_wave(amiga, voice, number, note, None),
            Instrument::Sample(number) => {
                let (sample, rate) = self.bank_sample(amiga, banks, number)?;
                self.start_sample(amiga, voice, sample, transposed(rate, note))
            }
        })
    }

    pub fn ring_bell(&mut self, amiga: &mut Amiga, note: u8) -> Result {
        if note == 0 {
            self.silence(amiga, Voices::ALL);
            return Ok(());
        }
        (0..VOICES)
            .try_for_each(|voice| self.start_wave(amiga, voice, SQUARE, note, Some(Shape::BELL)))
    }

    pub fn boom(&mut self, amiga: &mut Amiga) -> Result {
        self.burst(amiga, 36, Shape::BOOM)
    }

    pub fn shoot(&mut self, amiga: &mut Amiga) -> Result {
        self.burst(amiga, 60, Shape::SHOOT)
    }

    pub fn play_sample(
        &mut self,
        amiga: &mut Amiga,
        voices: Voices,
        sample: Sample,
        rate: u32,
    ) -> Result {
        voices.iter().try_for_each(|voice| self.start_sample(amiga, voice, sample, rate))
    }

    /// Applies to what is playing as well.
    pub fn set_sample_loop(&mut self, amiga: &mut Amiga, voices: Voices, loops: bool) {
        for voice in voices.iter() {
            self.voices[voice].loops_samples = loops;
            self.redirect_stream(amiga, voice, |stream| stream.loops = loops);
        }
    }

    /// Makes `sample` follow what the voices are playing, without a gap.
    pub fn queue_sample(&mut self, amiga: &mut Amiga, voices: Voices, sample: Sample) {
        for voice in voices.iter() {
            self.redirect_stream(amiga, voice, |stream| stream.successor = Some(sample));
        }
    }

    /// Whether a queued sample is still waiting; `None` if the voice plays no sample.
    pub fn has_queued_sample(&mut self, amiga: &mut Amiga, voice: usize) -> Option<bool> {
        self.feed_stream(amiga, self.workspace?, voice);
        self.voices[voice].stream.map(|stream| stream.successor.is_some())
    }

    /// Stops waves and noise, and leaves samples.
    pub fn stop_notes(&mut self, amiga: &mut Amiga, voices: Voices) {
        self.silence(
            amiga,
            Voices::matching(|voice| {
                voices.contains(voice) && self.voices[voice].envelope.is_some()
            }),
        );
    }

    /// Stops whatever the voices are sounding.
    pub fn silence(&mut self, amiga: &mut Amiga, voices: Voices) {
        voices.iter().for_each(|voice| self.silence_voice(amiga, voice));
    }

    pub(super) fn silence_voice(&mut self, amiga: &mut Amiga, voice: usize) {
        let state = &mut self.voices[voice];
        (state.envelope, state.stream) = (None, None);
        Channel::new(amiga, voice).stop();
    }

    pub(super) fn advance_effects(&mut self, amiga: &mut Amiga, workspace: Workspace) {
        for voice in 0..VOICES {
            self.feed_stream(amiga, workspace, voice);
            let state = &mut self.voices[voice];
            match state.envelope.as_mut().map(|envelope| envelope.advance(state.volume)) {
                Some(Some(volume)) => Channel::new(amiga, voice).set_volume(volume),
                Some(None) => self.silence_voice(amiga, voice),
                None => {}
            }
        }
    }

    /// Noise on every voice, each a semitone above the next, which spreads it across the stereo.
    fn burst(&mut self, amiga: &mut Amiga, lowest_note: u8, shape: Shape) -> Result {
        ((0..VOICES).rev().zip(lowest_note..)).try_for_each(|(voice, note)| {
            self.start_noise(amiga, voice, note, shape, Some(BURST_BYTES))
        })
    }

    fn start_wave(
        &mut self,
        amiga: &mut Amiga,
        voice: usize,
        number: u16,
        note: u8,
        shape: Option<Shape>,
    ) -> Result {
        let wave = self.wave(number)?;
        let (cycle, shape) = (wave.cycle_for(note), shape.unwrap_or(wave.envelope));
        let workspace =
            self.take_voice(amiga, voice, cycle.len() as u32 * frequency(note), Some(shape))?;
        let address = workspace.buffer(voice, false);
        amiga.write(address, &cycle);
        Channel::new(amiga, voice).start(Block { address, words: cycle.len() as u16 / 2 });
        Ok(())
    }

    /// Without a `length`, it lasts as long as the envelope.
    fn start_noise(
        &mut self,
        amiga: &mut Amiga,
        voice: usize,
        note: u8,
        shape: Shape,
        length: Option<u32>,
    ) -> Result {
        let workspace = self.take_voice(amiga, voice, transposed(NOISE_RATE, note), Some(shape))?;
        let noise = Sample { address: workspace.noise(), length: length.unwrap_or(BUFFER_BYTES) };
        self.start_stream(amiga, workspace, voice, noise, length.is_none());
        Ok(())
    }

    fn start_sample(
        &mut self,
        amiga: &mut Amiga,
        voice: usize,
        sample: Sample,
        rate: u32,
    ) -> Result {
        let workspace = self.take_voice(amiga, voice, rate, None)?;
        self.start_stream(amiga, workspace, voice, sample, self.voices[voice].loops_samples);
        Ok(())
    }

    /// Stops a voice, and sets its rate and volume for a new effect.
    fn take_voice(
        &mut self,
        amiga: &mut Amiga,
        voice: usize,
        rate: u32,
        shape: Option<Shape>,
    ) -> Result<Workspace> {
        let workspace = self.workspace(amiga)?;
        self.silence_voice(amiga, voice);
        let state = &mut self.voices[voice];
        state.envelope = shape.map(Envelope::new);
        let volume = if shape.is_some() { 0 } else { state.volume };
        let mut channel = Channel::new(amiga, voice);
        channel.set_period(period_for(rate));
        channel.set_volume(volume);
        Ok(workspace)
    }

    pub(super) fn wave(&mut self, number: u16) -> Result<&mut Wave> {
        Ok(self.waves.get_mut(&number).ok_or(ErrorCode::WAVE_NOT_DEFINED)?)
    }

    /// Defines a wave from the first 256 of `bytes`, with the default envelope.
    pub fn set_wave(&mut self, amiga: &mut Amiga, number: u16, bytes: &[u8]) -> Result {
        let wave = Wave::new(bytes).ok_or(ErrorCode::WAVE_TOO_SHORT)?;
        if self.waves.insert(number, wave).is_some() {
            self.stop_notes(amiga, Voices::ALL);
        }
        Ok(())
    }

    /// Deletes a wave, and gives every voice the square wave.
    pub fn delete_wave(&mut self, amiga: &mut Amiga, number: u16) -> Result {
        require(number > SQUARE, ErrorCode::WAVE_RESERVED)?;
        self.stop_notes(amiga, Voices::ALL);
        self.waves.remove(&number).ok_or(ErrorCode::WAVE_NOT_DEFINED)?;
        self.voices.iter_mut().for_each(|voice| voice.instrument = Instrument::Wave(SQUARE));
        Ok(())
    }

    pub fn set_envelope_phase(
        &mut self,
        wave: u16,
        phase: usize,
        frames: i16,
        volume: u8,
    ) -> Result {
        require(self.wave(wave)?.envelope.set_last(phase, frames, volume), ErrorCode::ILLEGAL_CALL)
    }
}
