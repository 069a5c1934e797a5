//! The ProTracker player of the AMCAF and MusiCRAFT extensions.

mod sequencer;
mod source;
mod track;

use amiga::{Amiga, Ram};
use amos_vm::Result;
use ocs::Beam;

use self::sequencer::{FIRST_TEMPO, Sequencer};
use self::source::Source;
use super::module::{ROW_BYTES, SIGNATURE, SLOWEST_SPEED};
use super::paula::{Block, Channel, VOICES};
use super::song::Score;
use super::timer::{COUNTS_A_TICK, Timer, charge_tick};
use super::{FULL_VOLUME, Sample, Voices};
use crate::banks::Banks;
use crate::memory;

/// The two players differ in details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// The first row comes after a row's time, and `Fxx` from 32 up is a tempo.
    Amcaf,
    /// The first row comes at once, and `Fxx` is always a speed.
    MusiCraft,
}

/// What paces the ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// A timer, at the song's tempo.
    Cia,
    /// One tick a frame, whatever the tempo.
    VerticalBlank,
}

/// What a voice of the song is doing.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// The instrument that the last row has named, or 0.
    pub instrument: u8,
    pub period: u16,
    /// The lengths of its sample and of that one's loop, which is 0 if there is none.
    pub words: u16,
    pub loop_words: u16,
}

pub struct ProTracker {
    edition: Edition,
    source: Option<Source>,
    song: Sequencer,
    is_playing: bool,
    timer: Timer,
    pub timing: Timing,
    /// From 0 to [`FULL_VOLUME`].
    pub volume: u8,
    voices: Voices,
    /// The volume of the last note on each voice, until someone clears it.
    pub meters: [u8; VOICES],
    published: Option<u32>,
}

impl ProTracker {
    pub fn new(edition: Edition) -> Self {
        Self {
            edition,
            source: None,
            song: Sequencer::new(edition, Score { address: 0, bytes: &[] }, 0),
            is_playing: false,
            timer: Timer::default(),
            timing: if edition == Edition::Amcaf { Timing::Cia } else { Timing::VerticalBlank },
            volume: FULL_VOLUME,
            voices: if edition == Edition::Amcaf { Voices::ALL } else { Voices::from_mask(0) },
            meters: [0; VOICES],
            published: None,
        }
    }

    /// Whether ProTracker has signed the module at `address`.
    pub fn recognises(amiga: &mut Amiga, address: u32) -> bool {
        matches!(&amiga.peek(address.wrapping_add(SIGNATURE as u32)), b"M.K." | b"M!K!")
    }

    /// Stops, and makes ready to play the module at `address` from a position of its song.
    pub fn load(&mut self, amiga: &mut Amiga, banks: &Banks, address: u32, position: u8) -> Result {
        self.stop(amiga, Voices::ALL);
        if let Some(old) = self.source.take() {
            old.close(amiga);
        }
        let source = self.source.insert(Source::open(amiga, banks, address)?);
        self.song = Sequencer::new(self.edition, source.score(amiga), position.into());
        self.meters = [0; VOICES];
        amiga.chips.set_led_filter(false);
        Ok(())
    }

    /// Goes on from where it stands, and says whether there is a module for that.
    pub fn play(&mut self, amiga: &Amiga) -> bool {
        if !self.is_playing {
            self.timer = Timer::start(amiga, self.tick_counts());
        }
        self.is_playing = self.source.is_some();
        self.is_playing
    }

    /// Stops the song, if it is playing, and silences `voices`.
    pub fn stop(&mut self, amiga: &mut Amiga, voices: Voices) {
        if std::mem::take(&mut self.is_playing) {
            voices.iter().for_each(|voice| Channel::new(amiga, voice).stop());
        }
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// The voices on which the song may be heard.
    pub fn voices(&self) -> Voices {
        self.voices
    }

    /// Chooses those voices, and silences the ones that the song gives up.
    pub fn set_voices(&mut self, amiga: &mut Amiga, voices: Voices) {
        let before = std::mem::replace(&mut self.voices, voices);
        for voice in before.iter().filter(|&voice| self.is_playing && !voices.contains(voice)) {
            Channel::new(amiga, voice).stop();
        }
    }

    /// Sets the beats a minute, until the song sets its own.
    pub fn set_tempo(&mut self, tempo: u8) {
        self.song.tempo = tempo.max(SLOWEST_SPEED + 1);
    }

    /// Puts the settings back as a program finds them. The module stays loaded.
    pub fn reset(&mut self, amiga: &mut Amiga) {
        self.stop(amiga, Voices::ALL);
        let song = Sequencer::clone(&self.song);
        let (source, published) = (self.source.take(), self.published);
        *self = Self { source, song, published, ..Self::new(self.edition) };
        (self.song.tempo, self.song.signal) = (FIRST_TEMPO, 0);
    }

    /// The position in the song, and the row, that come next.
    pub fn place(&self) -> (usize, usize) {
        (self.song.position, self.song.row)
    }

    /// The value of the last `8xx` since this was asked, 255 if the song has gone back, or 0.
    pub fn take_signal(&mut self) -> u8 {
        std::mem::take(&mut self.song.signal)
    }

    pub fn notes(&self) -> [Note; VOICES] {
        let words = |block: Option<Block>| block.map_or(0, |block| block.words);
        self.song.tracks.each_ref().map(|track| Note {
            instrument: track.cell.instrument,
            period: track.tone.period,
            words: words(track.sound.attack),
            loop_words: words(track.sound.sustain),
        })
    }

    /// The whole sample of an instrument, from 1.
    pub fn instrument(&self, number: usize) -> Option<Sample> {
        let instrument = self.song.instruments.get(number.wrapping_sub(1))?;
        let address = self.source.as_ref()?.address + instrument.offset as u32;
        Some(Sample { address, length: instrument.bytes as u32 })
    }

    /// The address of a copy of the player's state, which is renewed in each frame from now on.
    pub fn publish(&mut self, amiga: &mut Amiga) -> Result<u32> {
        let variables = self.variables();
        let reserve = || memory::allocate(amiga, Ram::Fast, variables.len());
        let address = *self.published.insert(self.published.map_or_else(reserve, Ok)?);
        amiga.write(address, &variables);
        Ok(address)
    }

    /// Its state as the original lays it out: a record for each voice, the addresses of the
    /// samples and the module, and the place in the song.
    fn variables(&self) -> Vec<u8> {
        let record_bytes = if self.edition == Edition::Amcaf { 44 } else { 46 };
        let Sequencer { tracks, instruments, speed, tick, position, row, .. } = &self.song;
        let mut bytes = Vec::new();
        for (voice, track) in tracks.iter().enumerate() {
            bytes.extend(track.record(voice));
            bytes.resize((voice + 1) * record_bytes, 0);
        }
        let module = self.source.as_ref().map_or(0, |source| source.address);
        let offsets = instruments.iter().map(|instrument| instrument.offset as u32).chain([0]);
        bytes.extend(offsets.flat_map(|offset| (module + offset).to_be_bytes()));
        bytes.extend([*speed, *tick, *position as u8, 0, 0, 0, 0, 0, 0, 0]);
        let words = [(row * ROW_BYTES) as u16, 0, self.song.tempo.into()];
        bytes.extend(words.into_iter().flat_map(u16::to_be_bytes));
        bytes.extend([self.song.signal, 0, 0, self.volume]);
        bytes
    }

    /// Plays a frame on those of its voices that are `free`. It stops if its bank has gone.
    pub fn vertical_blank(&mut self, amiga: &mut Amiga, banks: &Banks, free: Voices) {
        let heard = Voices::matching(|voice| free.contains(voice) && self.voices.contains(voice));
        if self.is_playing && self.source.as_ref().is_some_and(|it| !it.is_intact(amiga, banks)) {
            self.stop(amiga, heard);
        }
        match self.timing {
            _ if !self.is_playing => {}
            Timing::VerticalBlank => self.tick(amiga, heard, None),
            Timing::Cia => self.run_timer(amiga, heard),
        }
        if let Some(address) = self.published {
            amiga.write(address, &self.variables());
        }
    }

    fn run_timer(&mut self, amiga: &mut Amiga, heard: Voices) {
        // The timer has started on the next tick before this one can change the tempo.
        while let Some(moment) = self.timer.next_tick(self.tick_counts()) {
            self.tick(amiga, heard, Some(moment));
        }
    }

    fn tick_counts(&self) -> u32 {
        COUNTS_A_TICK / u32::from(self.song.tempo) + 1
    }

    fn tick(&mut self, amiga: &mut Amiga, heard: Voices, moment: Option<Beam>) {
        let Some(source) = &self.source else {
            return;
        };
        let beat = self.song.advance(source.score(amiga));
        let (silence, has_row) = (Block { address: source.silence, words: 1 }, self.song.tick == 0);
        charge_tick(amiga, has_row);
        if let Some(on) = beat.led_filter {
            amiga.chips.set_led_filter(on);
        }
        let scaled =
            |level| (u16::from(level) * u16::from(self.volume) / u16::from(FULL_VOLUME)) as u8;
        for (voice, (track, mut part)) in self.song.tracks.iter_mut().zip(beat.parts).enumerate() {
            if let Some([byte]) = track.next_inversion().and_then(|at| amiga.ram_mut(at, 1)) {
                *byte = !*byte;
            }
            if heard.contains(voice) {
                self.meters[voice] = part.meter.map_or(self.meters[voice], scaled);
                part.volume = scaled(part.volume);
                let mut channel = Channel::at(amiga, voice, moment);
                part.play_on(&mut channel, silence);
                // An instrument without a note takes over where the old one's loop ends.
                if has_row {
                    channel.queue(track.sound.sustain.unwrap_or(silence));
                }
            }
        }
    }
}
