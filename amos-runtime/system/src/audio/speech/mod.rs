//! `Say`, with no voice: an utterance takes its time, moves a mouth, and has words for a caption.

mod phonemes;
mod spelling;

use std::collections::VecDeque;

use amos_syntax::latin1;

/// Words a minute, and samples a second.
const USUAL_RATE: u16 = 150;
const USUAL_FREQUENCY: u16 = 22_200;
const FRAME_MICROS: u64 = 20_000;
/// AMOS has so many bytes for an utterance's phonemes.
const LONGEST_TEXT: usize = 1024;
/// A caption stays for a moment after its last word.
const LINGER_FRAMES: u32 = 25;

/// A width and a height, from 0 to 15.
pub type Mouth = [i8; 2];
const CLOSED: Mouth = [5, 0];

/// A sound or a pause, at the usual rate.
#[derive(Clone, Copy, Debug)]
struct Sound {
    millis: u16,
    mouth: Mouth,
}

impl Sound {
    /// What a mark of punctuation adds.
    fn pause(mark: char) -> Option<Self> {
        let millis = match mark {
            '.' | '?' | '!' => 400,
            ',' | ';' | ':' | '-' => 200,
            _ => return None,
        };
        Some(Self { millis, mouth: CLOSED })
    }
}

/// A word as it is shown, and as it is said.
struct Word {
    text: String,
    sounds: Vec<Sound>,
}

pub struct Narrator {
    /// Words a minute.
    pub rate: u16,
    /// The voice's samples a second. Fewer make it slower.
    pub frequency: u16,
    /// The mouth in each frame that is still to come, and the word that is being said.
    frames: VecDeque<(Mouth, usize)>,
    words: Vec<String>,
    /// The frames for which the caption still stays.
    linger: u32,
    /// What `Mouth Read` has found last.
    pub mouth_read: Mouth,
}

/// The words that are being said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caption<'a> {
    /// All of the utterance, without control characters.
    pub words: &'a [String],
    /// Which of them the voice has reached.
    pub reached: usize,
}

impl Default for Narrator {
    fn default() -> Self {
        Self {
            rate: USUAL_RATE,
            frequency: USUAL_FREQUENCY,
            frames: VecDeque::new(),
            words: Vec::new(),
            linger: 0,
            mouth_read: [0; 2],
        }
    }
}

impl Narrator {
    /// Begins on English text, or on phonemes after a `~`, and says how many frames that takes.
    pub fn say(&mut self, text: &[u8]) -> u32 {
        let text = latin1::until_nul(&text[..text.len().min(LONGEST_TEXT)]);
        let (text, read): (_, fn(&str) -> Word) = match text.strip_prefix(b"~") {
            Some(phonemes) => (phonemes, phonemes::word),
            None => (text, spelling::word),
        };
        let text = latin1::decode(text);
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        let words = words.filter(|word| !word.is_empty()).map(read);
        self.stop();
        let usual = u64::from(USUAL_RATE) * u64::from(USUAL_FREQUENCY);
        let speed = (u64::from(self.rate) * u64::from(self.frequency)).max(1);
        let mut micros = 0;
        for Word { text, sounds } in words {
            self.words.extend(text.contains(char::is_alphanumeric).then_some(text));
            for Sound { millis, mouth } in sounds {
                micros += 1000 * u64::from(millis) * usual / speed;
                let word = self.words.len().saturating_sub(1);
                self.frames.resize(micros.div_ceil(FRAME_MICROS) as usize, (mouth, word));
            }
        }
        self.linger = LINGER_FRAMES;
        self.frames.len() as u32
    }

    pub fn stop(&mut self) {
        self.frames.clear();
        self.words.clear();
    }

    /// Stops an utterance that is under way, and leaves the caption of one that is over.
    pub fn interrupt(&mut self) {
        if self.mouth().is_some() {
            self.stop();
        }
    }

    /// `None` unless it is speaking.
    pub fn mouth(&self) -> Option<Mouth> {
        self.frames.front().map(|&(mouth, _)| mouth)
    }

    pub fn caption(&self) -> Option<Caption<'_>> {
        let last = self.words.len().checked_sub(1)?;
        let reached = self.frames.front().map_or(last, |&(_, word)| word);
        Some(Caption { words: &self.words, reached })
    }

    pub(super) fn vertical_blank(&mut self) {
        if self.frames.pop_front().is_none() {
            self.linger = self.linger.saturating_sub(1);
        }
        if self.linger == 0 {
            self.words.clear();
        }
    }
}
