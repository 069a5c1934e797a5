//! AMOS's own music banks.
//!
//! A bank begins with the offsets of its instruments, songs and patterns; each of those begins with
//! a count. A song has a list of patterns for each voice, and a pattern has a stream of words for
//! each voice: periods to play, and commands.

mod arrangement;
mod transcription;

pub use transcription::SavedModule;

use super::FULL_VOLUME;
use super::paula::VOICES;
use super::song::{Beat, Part, Score, Sound};
use super::tone::Tone;

/// Where the bank's header has the offset of each section.
const INSTRUMENTS: usize = 0;
const SONGS: usize = 4;
const PATTERNS: usize = 8;
const INSTRUMENT_BYTES: usize = 32;

/// The tempo at which the music takes a step in every frame.
pub(super) const FULL_TEMPO: u8 = 100;
const FIRST_TEMPO: u8 = 17;
const LOUDEST: u8 = FULL_VOLUME - 1;
const VIBRATO_SWING: u8 = 4;
/// A voice that reads this many words without a pause is going round in circles.
const MOST_WORDS_IN_A_STEP: usize = 1000;

/// In a list of patterns. Any other negative word sends the voice back to the list's start.
const END_OF_SONG: u16 = 0xFFFF;

/// The meaning of a word of a pattern.
enum Command {
    Note(u16),
    /// The first format's note: this pause, and a word with the period or 0.
    NoteAndPause(u8),
    Pause(u8),
    EndOfPattern,
    JumpTo(u8),
    /// 0 marks the place to come back to.
    Repeat(u8),
    Instrument(u8),
    Volume(u8),
    Tempo(u8),
    Filter(bool),
    Effect(Effect),
    Unused,
}

/// What goes on between steps, until it is replaced or the pattern ends.
#[derive(Clone, Copy, Debug, Default)]
enum Effect {
    #[default]
    None,
    Arpeggio(u8),
    Portamento(u8),
    Vibrato(u8),
    VolumeSlide(u8),
    Slide(i16),
}

impl Command {
    fn decode(word: u16) -> Self {
        let [code, value] = word.to_be_bytes();
        match code {
            0x00..0x40 => Self::Note(period(word)),
            0x40..0x80 => Self::NoteAndPause(value),
            0x80 => Self::EndOfPattern,
            0x83 => Self::Volume(value),
            0x84 => Self::Effect(Effect::None),
            0x85 => Self::Repeat(value),
            0x86 => Self::Filter(true),
            0x87 => Self::Filter(false),
            0x88 => Self::Tempo(value),
            0x89 => Self::Instrument(value),
            0x8A => Self::Effect(Effect::Arpeggio(value)),
            0x8B => Self::Effect(Effect::Portamento(value)),
            0x8C => Self::Effect(Effect::Vibrato(value)),
            0x8D => Self::Effect(Effect::VolumeSlide(value)),
            0x8E => Self::Effect(Effect::Slide(-i16::from(value))),
            0x8F => Self::Effect(Effect::Slide(value.into())),
            0x90 => Self::Pause(value),
            0x91 => Self::JumpTo(value),
            _ => Self::Unused,
        }
    }
}

fn period(word: u16) -> u16 {
    word & 0xFFF
}

/// One song, being played.
#[derive(Clone, Debug)]
pub(super) struct Song {
    tracks: [Track; VOICES],
    pub(super) tempo: u8,
    /// The tempo adds up here, frame by frame, until it pays for a step.
    credit: u16,
}

/// One voice's progress. Places are offsets in the bank.
#[derive(Clone, Debug, Default)]
struct Track {
    voice: usize,
    list_start: usize,
    list_place: usize,
    /// `None` between patterns.
    place: Option<usize>,
    /// Steps until it reads on; 0 once it has ended.
    pause: u8,
    repeat_mark: Option<usize>,
    repeats: u8,
    instrument: Option<u8>,
    sound: Sound,
    tone: Tone,
    effect: Effect,
    /// The next note is to be glided to.
    glides: bool,
    arpeggio_step: u8,
}

impl Song {
    /// The song with this number, from 1, if the bank has it.
    pub(super) fn start(score: Score, number: usize) -> Option<Self> {
        let songs = score.follow(SONGS, 0);
        (1..=score.word(songs).into()).contains(&number).then(|| {
            let song = score.follow(songs + 4 * number - 2, songs);
            let tracks = std::array::from_fn(|voice| {
                let list = song + usize::from(score.word(song + 2 * voice));
                Track { voice, list_start: list, list_place: list, pause: 1, ..Track::default() }
            });
            Self { tracks, tempo: FIRST_TEMPO, credit: FULL_TEMPO.into() }
        })
    }

    /// The next frame at the given volume, or `None` once every voice has ended.
    pub(super) fn advance(&mut self, score: Score, volume: u8) -> Option<Beat> {
        self.credit = self.credit.saturating_add(self.tempo.into());
        let steps = self.credit >= FULL_TEMPO.into();
        if steps {
            self.credit -= u16::from(FULL_TEMPO);
            if self.tracks.iter().all(|track| track.pause == 0) {
                return None;
            }
        }
        let mut beat = Beat::default();
        for (track, part) in self.tracks.iter_mut().zip(&mut beat.parts) {
            let struck = steps && track.step(score, &mut self.tempo, &mut beat.led_filter);
            let period = if steps { track.tone.period } else { track.apply_effect() };
            let volume =
                (u16::from(track.tone.volume) * u16::from(volume) / u16::from(FULL_VOLUME)) as u8;
            *part = Part {
                strike: struck.then_some(track.sound),
                period,
                volume,
                meter: struck.then_some(volume),
            };
        }
        Some(beat)
    }
}

impl Track {
    /// Takes a step, and says whether a note began.
    fn step(&mut self, score: Score, tempo: &mut u8, led_filter: &mut Option<bool>) -> bool {
        let due = self.pause == 1;
        self.pause = self.pause.saturating_sub(1);
        let mut struck = false;
        for _ in 0..if due { MOST_WORDS_IN_A_STEP } else { 0 } {
            let Some(word) = self.next_word(score) else {
                break;
            };
            match Command::decode(word) {
                Command::Note(period) => {
                    self.set_note(period);
                    struck = true;
                }
                Command::NoteAndPause(steps) => {
                    if let Some(word @ 1..) = self.next_word(score) {
                        self.tone.period = period(word);
                        struck = true;
                    }
                    self.pause = steps;
                    break;
                }
                Command::Pause(steps) => {
                    self.pause = steps;
                    break;
                }
                Command::EndOfPattern => self.leave_pattern(),
                Command::JumpTo(position) => {
                    self.list_place = self.list_start + 2 * usize::from(position);
                    self.leave_pattern();
                }
                Command::Repeat(count) => self.repeat(count),
                Command::Instrument(number) => self.choose_instrument(score, number),
                Command::Volume(volume) => self.tone.volume = volume.min(LOUDEST),
                Command::Tempo(value) => *tempo = value,
                Command::Filter(on) => *led_filter = Some(on),
                Command::Effect(effect) => {
                    self.glides |= matches!(effect, Effect::Portamento(_));
                    self.effect = effect;
                }
                Command::Unused => {}
            }
        }
        struck
    }

    fn next_word(&mut self, score: Score) -> Option<u16> {
        let place = self
            .place
            .or_else(|| self.next_pattern(score))
            .filter(|&place| score.contains(place))?;
        self.place = Some(place + 2);
        Some(score.word(place))
    }

    fn next_pattern(&mut self, score: Score) -> Option<usize> {
        if (0x8000..END_OF_SONG).contains(&score.word(self.list_place)) {
            self.list_place = self.list_start;
        }
        let (patterns, number) = (score.follow(PATTERNS, 0), score.word(self.list_place));
        self.list_place += 2;
        let offset = score.word(patterns + 2 + 2 * (VOICES * usize::from(number) + self.voice));
        (number < score.word(patterns) && offset != 0).then_some(patterns + usize::from(offset))
    }

    fn leave_pattern(&mut self) {
        (self.place, self.repeat_mark, self.repeats, self.effect) = (None, None, 0, Effect::None);
    }

    fn set_note(&mut self, period: u16) {
        if std::mem::take(&mut self.glides) {
            self.tone.goal = Some(period);
        } else {
            self.tone.period = period;
        }
    }

    /// As in AMOS, the first such command only sets the count, and it takes a second to go back.
    fn repeat(&mut self, count: u8) {
        match (count, self.repeats) {
            (0, _) => self.repeat_mark = self.place,
            (_, 0) => self.repeats = count,
            (_, 1) => self.repeats = 0,
            _ => {
                self.repeats -= 1;
                self.place = self.repeat_mark.or(self.place);
            }
        }
    }

    fn with_instrument(score: Score, number: u8) -> Self {
        let mut track = Self::default();
        track.choose_instrument(score, number);
        track
    }

    /// An instrument has the offsets of its attack and sustain, their lengths in words, and a
    /// volume.
    fn choose_instrument(&mut self, score: Score, number: u8) {
        let instruments = score.follow(INSTRUMENTS, 0);
        let record = instruments + 2 + INSTRUMENT_BYTES * usize::from(number);
        let [attack, sustain] = [0, 1].map(|part| {
            score.block(
                score.follow(record + 4 * part, instruments),
                score.word(record + 8 + 2 * part),
            )
        });
        (self.instrument, self.sound) = (Some(number), Sound { attack, sustain });
        self.tone.volume = score.word(record + 12).min(LOUDEST.into()) as u8;
    }

    /// The period for a frame between steps.
    fn apply_effect(&mut self) -> u16 {
        match self.effect {
            Effect::None | Effect::Slide(0) => {}
            Effect::Slide(change) => self.tone.slide(change),
            Effect::Portamento(speed) => self.tone.glide(speed),
            Effect::VolumeSlide(nibbles) => self.tone.slide_volume(nibbles, LOUDEST),
            Effect::Vibrato(nibbles) => return self.tone.vibrate(nibbles, VIBRATO_SWING),
            Effect::Arpeggio(nibbles) => {
                self.arpeggio_step = (self.arpeggio_step + 1) % 3;
                return self.tone.arpeggio(nibbles, self.arpeggio_step);
            }
        }
        self.tone.period
    }
}
