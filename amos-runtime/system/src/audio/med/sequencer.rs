//! A MED song's way through its lines and blocks, and its tempo.

use super::command::*;
use super::instrument::{Instrument, instruments};
use super::layout::{Block, Cell, Flags, PROGRESS, Song};
use super::track::{Pulse, Step, Track};
use crate::audio::paula::VOICES;
use crate::audio::song::Score;
use crate::audio::timer::COUNTS_A_TICK;

/// What the timer counts for a tick at tempo 1, were that not a tracker's speed. 33 is nearly one
/// tick a frame.
const COUNTS_A_TEMPO: u32 = 470_000;
/// Tempos from 1 to 10 make a line of six ticks last as many frames, roughly.
const TRACKER_COUNTS: [u32; 10] =
    [2417, 4833, 7250, 9666, 12083, 14500, 16916, 19332, 21436, 24163];
/// With so many lines to a beat, beats a minute mean what they do to a tracker.
const TRACKER_BEAT: u32 = 4;
const MOST_TICKS: u8 = 32;
/// From here on, the entries of a sequence are no blocks.
const RESERVED_ENTRY: u16 = 0x8000;
/// How many entries are passed over in the search for a block.
const MOST_SKIPS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Sequencer {
    /// With the tempo that it has now.
    song: Song,
    instruments: Vec<Instrument>,
    tracks: [Track; VOICES],
    /// The place of the next line.
    section: usize,
    position: usize,
    block_number: u16,
    line: usize,
    /// Ticks since the last line, or `None` if the next tick has one.
    tick: Option<u8>,
    /// How many more lines' time the last line lasts.
    repeats: u8,
    /// Where the loop within the block begins, and how many more times it goes round.
    loop_line: usize,
    laps: u8,
    pub(super) is_filtered: bool,
}

/// Where a line asks to go on.
#[derive(Default)]
struct Jump {
    position: Option<usize>,
    line: Option<usize>,
    stops: bool,
}

impl Sequencer {
    pub(super) fn new(score: Score, song: Song) -> Self {
        let mut sequencer = Self {
            song,
            instruments: instruments(score, song),
            tracks: Default::default(),
            section: 0,
            position: 0,
            block_number: 0,
            line: 0,
            tick: None,
            repeats: 0,
            loop_line: 0,
            laps: 0,
            is_filtered: song.flags.contains(Flags::FILTER),
        };
        sequencer.enter(score, 0);
        sequencer
    }

    /// Makes the next tick begin a line, with no note left over.
    pub(super) fn cue(&mut self) {
        (self.tick, self.repeats) = (None, 0);
        self.tracks.iter_mut().for_each(Track::silence);
    }

    pub(super) fn tick_counts(&self) -> u32 {
        let tempo = u32::from(self.song.tempo.clamp(1, FASTEST_TEMPO.into()));
        match (self.song.beat, TRACKER_COUNTS.get(tempo as usize - 1)) {
            (Some(lines), _) => TRACKER_BEAT * (COUNTS_A_TICK / (tempo * u32::from(lines)) + 1),
            (None, Some(counts)) => counts + 1,
            (None, None) => COUNTS_A_TEMPO / tempo + 1,
        }
    }

    pub(super) fn has_begun_line(&self) -> bool {
        self.tick == Some(0)
    }

    /// Where in the module its player's variables are, and their bytes.
    pub(super) fn progress(&self, is_playing: bool) -> (usize, Vec<u8>) {
        let state = if is_playing { u16::MAX } else { 0 };
        let words = [state, self.block_number, self.line as u16, self.position as u16, u16::MAX];
        let bytes = words.into_iter().flat_map(u16::to_be_bytes).chain(self.tick);
        (self.song.header + PROGRESS, bytes.collect())
    }

    /// The next tick, or `None` if the song stops there.
    pub(super) fn advance(&mut self, score: Score) -> Option<[Step; VOICES]> {
        let next = self.tick.map(|tick| tick + 1).filter(|&tick| tick < self.song.ticks_a_line);
        let tick = *self.tick.insert(next.unwrap_or(0));
        match (tick, self.repeats) {
            (0, 0) => self.play_line(score)?,
            (0, _) => self.repeats -= 1,
            _ => {}
        }
        let pulse = Pulse { score, song: self.song, tick };
        let step = |voice: usize| self.tracks[voice].advance(pulse, self.song.gain(score, voice));
        Some(std::array::from_fn(step))
    }

    fn block(&self, score: Score) -> Block {
        self.song.block(score, self.block_number)
    }

    fn play_line(&mut self, score: Score) -> Option<()> {
        let mut cells = self.block(score).line(score, self.line);
        let mut jump = Jump::default();
        for &command in cells.iter().flat_map(|cell| &cell.commands) {
            self.direct(command, &mut jump);
        }
        cells.resize(VOICES, Cell::default());
        let pulse = Pulse { score, song: self.song, tick: 0 };
        for (track, cell) in self.tracks.iter_mut().zip(cells) {
            track.begin_line(pulse, cell, &mut self.instruments);
        }
        if jump.stops {
            return None;
        }
        self.move_on(score, &jump);
        let coming = self.block(score).line(score, self.line);
        for (track, cell) in self.tracks.iter_mut().zip(&coming) {
            track.hold_for(cell, self.song.ticks_a_line);
        }
        Some(())
    }

    /// Carries out a command that concerns the whole song.
    fn direct(&mut self, (command, value): (u8, u8), jump: &mut Jump) {
        match (command, value) {
            (TICKS_A_LINE, _) => self.song.ticks_a_line = value.wrapping_sub(1) % MOST_TICKS + 1,
            (POSITION_JUMP, _) => jump.position = Some(value.into()),
            (SPECIAL, NEXT_BLOCK) => _ = jump.position.get_or_insert(self.position + 1),
            (NEXT_BLOCK_AT, _) => {
                jump.position.get_or_insert(self.position + 1);
                jump.line = Some(value.into());
            }
            (SPECIAL, ..=FASTEST_TEMPO) => self.song.tempo = value.into(),
            (SPECIAL, FILTER_OFF | FILTER_ON) => self.is_filtered = value == FILTER_ON,
            (SPECIAL, STOP_SONG) => jump.stops = true,
            (LOOP, 0) => self.loop_line = self.line,
            (LOOP, count) => {
                self.laps = self.laps.checked_sub(1).unwrap_or(count);
                jump.line = (self.laps > 0).then_some(self.loop_line).or(jump.line);
            }
            (REPEAT_LINE, _) if self.repeats == 0 => self.repeats = value,
            _ => {}
        }
    }

    fn move_on(&mut self, score: Score, jump: &Jump) {
        self.line = jump.line.unwrap_or(self.line + 1);
        if let Some(position) = jump.position {
            self.line = jump.line.unwrap_or(0);
            self.enter(score, position);
        } else if self.line > self.block(score).last_line {
            self.line = 0;
            self.enter(score, self.position + 1);
        }
    }

    /// Goes to the first block from a position of this section on. The song's end leads to its start.
    fn enter(&mut self, score: Score, position: usize) {
        self.position = position;
        for _ in 0..MOST_SKIPS {
            match self.song.block_number(score, self.section, self.position) {
                Some(RESERVED_ENTRY..) => self.position += 1,
                Some(number) => return self.block_number = number,
                None => {
                    let sections = self.song.section_count(score).max(1);
                    (self.section, self.position) = ((self.section + 1) % sections, 0);
                }
            }
        }
    }
}
