//! Writes an AMOS song down as a tracker's rows, by playing it.

use std::collections::HashMap;

use super::arrangement::{MusicLoss, Row, arrange};
use super::{Effect, FULL_TEMPO, INSTRUMENT_BYTES, INSTRUMENTS, SONGS, Song, Track, VIBRATO_SWING};
use crate::audio::module::{self, Cell, effect};
use crate::audio::song::Score;
use crate::banks::{BankName, SavedBank};

const MUSIC: &[u8] = b"Musi";
const TRACKER: &BankName = b"Tracker ";
/// Where `Track Play` looks unless it is told otherwise.
const USUAL_TRACKER_BANK: u16 = 6;
const SIGNATURES: [&[u8; 4]; 4] = [b"M.K.", b"M!K!", b"FLT4", b"4CHN"];
const MOST_ROWS: usize = module::MOST_POSITIONS * module::ROWS;
/// A bank can claim thousands, each of which would repeat all its samples.
const MOST_SONGS: usize = 64;
/// The tempo of a module whose ticks are frames, and the lowest that it can be given.
const FRAME_BPM: u32 = 125;
const LOWEST_BPM: u32 = 32;

/// A tracker module.
#[derive(Clone, Debug)]
pub struct SavedModule {
    /// The `.mod` file.
    pub file: Vec<u8>,
    /// What it lacks of an AMOS song.
    pub losses: Vec<MusicLoss>,
}

impl SavedModule {
    /// Bank 6, with the module of four voices in `file`, if it is one.
    pub fn bank_of(file: &[u8]) -> Option<SavedBank> {
        let signature = file.get(module::SIGNATURE..)?.first_chunk()?;
        let bank = || SavedBank::of_data(USUAL_TRACKER_BANK, TRACKER, amiga::Ram::Chip, file);
        SIGNATURES.contains(&signature).then(bank)
    }

    /// The module of a tracker bank, or one for each song of a music bank.
    pub fn all_in(bank: &SavedBank) -> Option<Vec<Self>> {
        if let Some(file) = bank.data(TRACKER) {
            return Some(vec![Self { file: file.into(), losses: Vec::new() }]);
        }
        let score = Score { address: 0, bytes: bank.data(MUSIC)? };
        let songs =
            (1..=MOST_SONGS).map_while(|number| Some((number, Song::start(score, number)?)));
        Some(songs.map(|(number, song)| transcribe(score, number, song)).collect())
    }
}

fn transcribe(score: Score, number: usize, song: Song) -> SavedModule {
    const TITLE_AT: usize = 12;
    let mut scribe = Scribe { score, song, instruments: Vec::new(), losses: Vec::new() };
    let (mut rows, mut seen, mut restart) = (Vec::<Row>::new(), HashMap::new(), None);
    while restart.is_none() {
        let Some(row) = scribe.row().filter(|_| rows.len() < MOST_ROWS) else {
            scribe.lose(if rows.len() < MOST_ROWS { MusicLoss::Ending } else { MusicLoss::Length });
            break;
        };
        let places = scribe.song.tracks.each_ref().map(Track::progress);
        restart = seen.insert((places, row.tempo), rows.len());
        rows.extend(restart.is_none().then_some(row));
    }
    for index in 0..rows.len() {
        let tempo = rows[index].tempo;
        if index == 0 || restart == Some(index) || rows[index - 1].tempo != tempo {
            let (speed, bpm, is_exact) = pace(tempo);
            rows[index].commands.extend([speed, bpm].map(|value| (effect::SET_SPEED, value)));
            (!is_exact).then(|| scribe.lose(MusicLoss::Tempo));
        }
    }
    let songs = score.follow(SONGS, 0);
    let title = score.read(score.follow(songs + 4 * number - 2, songs) + TITLE_AT);
    let records = scribe.instruments.iter();
    let first = score.follow(INSTRUMENTS, 0) + 2;
    let records: Vec<_> =
        records.map(|&it| (it, first + INSTRUMENT_BYTES * usize::from(it))).collect();
    let mut losses = scribe.losses;
    let file = arrange(score, title, &records, rows, restart, &mut losses);
    SavedModule { file, losses }
}

/// The ticks of a row and the beats a minute that come nearest to an AMOS tempo.
fn pace(tempo: u8) -> (u8, u8, bool) {
    let (tempo, full) = (u32::from(tempo.clamp(1, FULL_TEMPO)), u32::from(FULL_TEMPO));
    let speed = ((full + tempo / 2) / tempo).min(module::SLOWEST_SPEED.into());
    let hundredths = FRAME_BPM * speed * tempo;
    let bpm = ((hundredths + full / 2) / full).max(LOWEST_BPM);
    (speed as u8, bpm as u8, bpm * full == hundredths)
}

struct Scribe<'a> {
    score: Score<'a>,
    song: Song,
    /// Those of the bank, in the order of their first use.
    instruments: Vec<u8>,
    losses: Vec<MusicLoss>,
}

impl Track {
    /// All that decides what it plays next.
    fn progress(&self) -> (usize, Option<usize>, u8, u8) {
        (self.list_place, self.place, self.pause, self.repeats)
    }
}

impl Scribe<'_> {
    fn lose(&mut self, loss: MusicLoss) {
        self.losses.extend((!self.losses.contains(&loss)).then_some(loss));
    }

    /// The next step, unless every voice has ended.
    fn row(&mut self) -> Option<Row> {
        let (before, mut filter) = (self.song.tracks.clone(), None);
        let Song { tracks, tempo, .. } = &mut self.song;
        let struck = tracks.each_mut().map(|track| track.step(self.score, tempo, &mut filter));
        if tracks.iter().all(|track| track.pause == 0) {
            return None;
        }
        let (after, tempo) = (tracks.clone(), *tempo);
        for track in tracks {
            (1..pace(tempo).0).for_each(|_| _ = track.apply_effect());
        }
        Some(Row {
            cells: std::array::from_fn(|voice| {
                self.cell(&before[voice], &after[voice], struck[voice])
            }),
            commands: filter.map(|on| (effect::EXTENDED, u8::from(!on))).into_iter().collect(),
            tempo,
            opens_pattern: before[0].list_place != after[0].list_place,
        })
    }

    fn cell(&mut self, before: &Track, after: &Track, is_struck: bool) -> Cell {
        let (effect, value) = match after.effect {
            Effect::None => (0, 0),
            Effect::Arpeggio(nibbles) => (effect::ARPEGGIO, nibbles),
            Effect::Portamento(speed) => (effect::PORTAMENTO, speed),
            Effect::VolumeSlide(nibbles) => (effect::VOLUME_SLIDE, nibbles),
            Effect::Slide(change @ ..0) => (effect::SLIDE_UP, -change as u8),
            Effect::Slide(change) => (effect::SLIDE_DOWN, change as u8),
            Effect::Vibrato(nibbles) => {
                let depth = (nibbles & 0xF) * (VIBRATO_SWING / module::VIBRATO_SWING);
                (effect::VIBRATO, nibbles & 0xF0 | depth.min(0xF))
            }
        };
        let (mut cell, mut volume) =
            (Cell { effect, value, ..Cell::default() }, before.tone.volume);
        if let Some(own) = after.instrument.filter(|_| is_struck) {
            let glide = after.tone.goal.filter(|_| effect == effect::PORTAMENTO);
            cell.period = glide.unwrap_or(after.tone.period);
            // A note that glides keeps its volume, which spares the column of effects.
            if glide.is_none()
                || before.instrument != after.instrument
                || volume != after.tone.volume
            {
                cell.instrument = self.number_of(own);
                volume = Track::with_instrument(self.score, own).tone.volume;
            }
            let keeps_volume =
                before.instrument == after.instrument && before.tone.volume == after.tone.volume;
            if volume != after.tone.volume && keeps_volume && value != 0 {
                (cell.instrument, volume) = (0, after.tone.volume);
            }
        }
        if volume != after.tone.volume {
            (value != 0).then(|| self.lose(MusicLoss::Effects));
            (cell.effect, cell.value) = (effect::SET_VOLUME, after.tone.volume);
        }
        cell
    }

    fn number_of(&mut self, instrument: u8) -> u8 {
        if !self.instruments.contains(&instrument) && self.instruments.len() < module::INSTRUMENTS {
            self.instruments.push(instrument);
        }
        let index = self.instruments.iter().position(|&it| it == instrument);
        index.is_none().then(|| self.lose(MusicLoss::Instruments));
        index.map_or(0, |index| index as u8 + 1)
    }
}
