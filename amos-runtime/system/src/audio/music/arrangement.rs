//! Lays rows and instruments out as a ProTracker module.

use super::Track;
use crate::audio::module::{Cell, INSTRUMENTS, MOST_POSITIONS, ROW_BYTES, ROWS, effect};
use crate::audio::paula::{Block, VOICES};
use crate::audio::song::{Score, Sound};

const TITLE_BYTES: usize = 20;
const NAME_BYTES: usize = 22;
/// Where an instrument of AMOS has its name, which is as long as a song's.
const NAME_AT: usize = 16;
type Name = [u8; 16];
/// What ProTracker writes where NoiseTracker had the place to restart at.
const NO_RESTART: u8 = 127;
/// A module with more patterns than this has another signature.
const MOST_PLAIN_PATTERNS: usize = 64;
/// AMOS ends a sample that does not loop on this many words of silence.
const SILENT_WORDS: u16 = 2;

/// What a module cannot say of an AMOS song.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum MusicLoss {
    #[error("effects are left out where a note needs two")]
    Effects,
    #[error("only the first 31 instruments are kept")]
    Instruments,
    #[error("a sample of over 128 KB loses its loop")]
    LongSample,
    #[error("it is cut after 128 patterns")]
    Length,
    #[error("it starts again at its end, where AMOS stops")]
    Ending,
    #[error("its tempo is rounded to whole beats a minute")]
    Tempo,
}

pub(super) struct Row {
    pub(super) cells: [Cell; VOICES],
    /// Effects that belong to no voice.
    pub(super) commands: Vec<(u8, u8)>,
    pub(super) tempo: u8,
    pub(super) opens_pattern: bool,
}

/// `instruments` has the number of each, and where its record is. After the last row the song goes
/// on from the row `restart`.
pub(super) fn arrange(
    score: Score,
    title: Name,
    instruments: &[(u8, usize)],
    mut rows: Vec<Row>,
    restart: Option<usize>,
    losses: &mut Vec<MusicLoss>,
) -> Vec<u8> {
    let mut lose = |loss| losses.extend((!losses.contains(&loss)).then_some(loss));
    // The song's own patterns repeat best, unless they are too many.
    let mut starts =
        pattern_starts(&rows, |index| restart == Some(index) || rows[index].opens_pattern);
    if starts.len() > MOST_POSITIONS {
        starts = pattern_starts(&rows, |index| restart == Some(index));
    }
    let ends: Vec<_> = starts.iter().skip(1).copied().chain([rows.len()]).collect();
    let back = restart.and_then(|row| starts.binary_search(&row).ok()).filter(|&it| it > 0);
    let (mut patterns, mut order) = (Vec::<Vec<u8>>::new(), Vec::new());
    for (&start, &end) in starts.iter().zip(&ends).take(MOST_POSITIONS) {
        let leave = match back.filter(|_| end == rows.len()) {
            Some(position) => Some((effect::POSITION_JUMP, position as u8)),
            None => (end - start < ROWS).then_some((effect::PATTERN_BREAK, 0)),
        };
        let own = &mut rows[start..end];
        own.last_mut().into_iter().for_each(|last| last.commands.extend(leave));
        let mut pattern: Vec<u8> = own.iter().flat_map(|row| row.encode(&mut lose)).collect();
        pattern.resize(ROWS * ROW_BYTES, 0);
        let known = patterns.iter().position(|other| *other == pattern);
        order.push(known.unwrap_or(patterns.len()) as u8);
        patterns.extend(known.is_none().then_some(pattern));
    }
    (starts.len() > MOST_POSITIONS).then(|| lose(MusicLoss::Length));

    let (mut file, mut samples) = (padded(&title, TITLE_BYTES), Vec::new());
    for index in 0..INSTRUMENTS {
        let (name, track) =
            instruments.get(index).map_or_else(Default::default, |&(number, at)| {
                (
                    score.read::<{ size_of::<Name>() }>(at + NAME_AT),
                    Track::with_instrument(score, number),
                )
            });
        let (data, loop_start, loop_words) = sample(score, track.sound, &mut lose);
        file.extend(padded(&name, NAME_BYTES));
        let fields = [(data.len() / 2) as u16, track.tone.volume.into(), loop_start, loop_words];
        file.extend(fields.into_iter().flat_map(u16::to_be_bytes));
        samples.extend(data);
    }
    file.extend([order.len() as u8, NO_RESTART]);
    order.resize(MOST_POSITIONS, 0);
    let signature = if patterns.len() > MOST_PLAIN_PATTERNS { b"M!K!" } else { b"M.K." };
    [file, order, signature.to_vec(), patterns.concat(), samples].concat()
}

fn pattern_starts(rows: &[Row], must_open: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut starts = vec![0];
    for index in 1..rows.len() {
        if must_open(index) || starts.last() == Some(&index.wrapping_sub(ROWS)) {
            starts.push(index);
        }
    }
    starts
}

impl Row {
    /// A command takes a voice that has no effect, or else one whose effect is not its volume.
    fn encode(&self, lose: &mut impl FnMut(MusicLoss)) -> Vec<u8> {
        let mut cells = self.cells;
        let mut spare: Vec<_> = cells.iter_mut().collect();
        spare.sort_by_key(|cell| {
            ((cell.effect, cell.value) != (0, 0), cell.effect == effect::SET_VOLUME)
        });
        for (cell, &command) in spare.into_iter().zip(&self.commands) {
            ((cell.effect, cell.value) != (0, 0)).then(|| lose(MusicLoss::Effects));
            (cell.effect, cell.value) = command;
        }
        cells.into_iter().flat_map(Cell::encode).collect()
    }
}

/// The sample's bytes, and the start and the length of its loop in words.
fn sample(score: Score, sound: Sound, lose: &mut impl FnMut(MusicLoss)) -> (Vec<u8>, u16, u16) {
    let bytes = |block: Option<Block>| {
        block.map_or(&[][..], |it| &score.bytes[it.address as usize..][..2 * usize::from(it.words)])
    };
    let (attack, sustain) =
        (bytes(sound.attack), bytes(sound.sustain.filter(|it| it.words > SILENT_WORDS)));
    let words = |bytes: &[u8]| (bytes.len() / 2) as u16;
    if sustain.is_empty() {
        (attack.into(), 0, 1)
    } else if attack.ends_with(sustain) {
        (attack.into(), words(attack) - words(sustain), words(sustain))
    } else if words(attack).checked_add(words(sustain)).is_some() {
        ([attack, sustain].concat(), words(attack), words(sustain))
    } else {
        lose(MusicLoss::LongSample);
        (attack.into(), 0, 1)
    }
}

fn padded(name: &[u8], length: usize) -> Vec<u8> {
    let mut name = amos_syntax::latin1::until_nul(name).trim_ascii_end().to_vec();
    name.resize(length, 0);
    name
}
