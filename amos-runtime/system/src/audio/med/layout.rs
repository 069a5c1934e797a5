//! Where the parts of an MMD0, MMD1 or MMD2 module lie. Its pointers count from its first byte.

use bitflags::bitflags;

use crate::audio::FULL_VOLUME;
use crate::audio::song::Score;

// In a song's header.
const SONG: usize = 8;
const BLOCKS: usize = 16;
pub(super) const SAMPLES: usize = 24;
pub(super) const EXPANSION: usize = 32;
pub(super) const PROGRESS: usize = 40;
const HEADER_BYTES: usize = 52;

// In a song. MMD2 has pointers in the place of the sequence.
const BLOCK_COUNT: usize = 504;
const LENGTH: usize = 506;
const SEQUENCE: usize = 508;
const SECTIONS: usize = 512;
const SECTION_VOLUMES: usize = 516;
const TEMPO: usize = 764;
const TRANSPOSE: usize = 766;
const TRACK_VOLUMES: usize = 770;
const MASTER_VOLUME: usize = 786;
pub(super) const SAMPLE_COUNT: usize = 787;
const SONG_BYTES: usize = 788;

const LONGEST_SEQUENCE: usize = 256;
/// Where a sequence of MMD2 has its length, after its name.
const SEQUENCE_LENGTH: usize = 40;
const MOST_TRACKS: usize = 64;
const MOST_PAGES: usize = 16;
/// Where a block's information points to its pages of further commands.
const PAGES: usize = 12;

bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Flags: u8 {
        const FILTER = 0x01;
        const HEX_VOLUMES = 0x10;
        /// Slides pass over a line's first tick, as a tracker's do.
        const TRACKER_SLIDES = 0x20;
    }
}

/// What a pointer leads to, unless it is null or leads out of the module.
pub(super) fn pointer(score: Score, offset: usize) -> Option<usize> {
    Some(score.follow(offset, 0)).filter(|&target| target != 0 && score.contains(target))
}

/// One of a module's songs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Song {
    version: u8,
    pub(super) header: usize,
    pub(super) start: usize,
    pub(super) tempo: u16,
    pub(super) ticks_a_line: u8,
    /// How many lines make a beat, if the tempo is in beats a minute.
    pub(super) beat: Option<u8>,
    pub(super) transpose: i8,
    pub(super) flags: Flags,
}

impl Song {
    /// The song with this number, from 0, or the last if there are fewer.
    pub(super) fn find(score: Score, number: u16) -> Result<Self, &'static str> {
        let version = match score.read(0) {
            [b'M', b'M', b'D', version @ b'0'..=b'2'] => version - b'0',
            [b'M', b'M', b'D', b'3'] => return Err("it needs the mixer of OctaMED Soundstudio"),
            [b'M', b'E', b'D', 0..=4] => return Err("it is a MED song; save it as a module"),
            _ => return Err("it does not begin with MMD0, MMD1 or MMD2"),
        };
        let next = |&header: &usize| pointer(score, pointer(score, header + EXPANSION)?);
        let header = std::iter::successors(Some(0), next).take(usize::from(number) + 1).last();
        let header = header.filter(|header| score.contains(header + HEADER_BYTES - 1));
        let start = header.and_then(|header| pointer(score, header + SONG));
        let start = start.filter(|start| score.contains(start + SONG_BYTES - 1));
        let (header, start) = header.zip(start).ok_or("it is cut short")?;
        let [transpose, flags, timing, ticks_a_line] = score.read(start + TRANSPOSE);
        Ok(Self {
            version,
            header,
            start,
            tempo: score.word(start + TEMPO),
            ticks_a_line,
            beat: (timing & 0x20 != 0).then_some((timing & 0x1F) + 1),
            transpose: transpose.cast_signed(),
            flags: Flags::from_bits_truncate(flags),
        })
    }

    /// How loud a track is, where [`FULL_VOLUME`] squared changes nothing.
    pub(super) fn gain(self, score: Score, track: usize) -> u32 {
        let volumes = match self.version {
            2 => pointer(score, self.start + SECTION_VOLUMES),
            _ => Some(self.start + TRACK_VOLUMES),
        };
        let level = |offset| u32::from(score.read::<1>(offset)[0].min(FULL_VOLUME));
        level(self.start + MASTER_VOLUME)
            * volumes.map_or(FULL_VOLUME.into(), |volumes| level(volumes + track))
    }

    /// A song of MMD2 plays several sequences of blocks, and an older one a single one.
    pub(super) fn section_count(self, score: Score) -> usize {
        if self.version == 2 { score.word(self.start + LENGTH).into() } else { 1 }
    }

    /// The number of the block at a position of a section, if that is so long.
    pub(super) fn block_number(self, score: Score, section: usize, position: usize) -> Option<u16> {
        if self.version < 2 {
            let length = usize::from(score.word(self.start + LENGTH)).min(LONGEST_SEQUENCE);
            let number = || score.read::<1>(self.start + SEQUENCE + position)[0].into();
            return (position < length).then(number);
        }
        let number = score.word(pointer(score, self.start + SECTIONS)? + 2 * section);
        let sequences = pointer(score, self.start + SEQUENCE)?;
        let list = pointer(score, sequences + 4 * usize::from(number))? + SEQUENCE_LENGTH;
        (position < score.word(list).into()).then(|| score.word(list + 2 + 2 * position))
    }

    /// A block that the song does not have stands for its first.
    pub(super) fn block(self, score: Score, number: u16) -> Block {
        let number = if number < score.word(self.start + BLOCK_COUNT) { number } else { 0 };
        let table = pointer(score, self.header + BLOCKS);
        let Some(start) = table.and_then(|table| pointer(score, table + 4 * usize::from(number)))
        else {
            return Block::default();
        };
        if self.version == 0 {
            let [tracks, last_line] = score.read(start).map(usize::from);
            return Block { is_compact: true, cells: start + 2, tracks, last_line, pages: None };
        }
        Block {
            is_compact: false,
            cells: start + 8,
            tracks: score.word(start).into(),
            last_line: score.word(start + 2).into(),
            pages: pointer(score, start + 4).and_then(|info| pointer(score, info + PAGES)),
        }
    }
}

/// MED's word for a pattern.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    /// MMD0 packs a cell into three bytes.
    is_compact: bool,
    cells: usize,
    tracks: usize,
    pub(super) last_line: usize,
    pages: Option<usize>,
}

/// What a line has for one track. A note or instrument of 0 is none.
#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    pub(super) note: u8,
    pub(super) instrument: u8,
    /// Each with its value.
    pub(super) commands: Vec<(u8, u8)>,
}

impl Block {
    /// The cells of a line. Only four are heard, but the others may direct the song.
    pub(super) fn line(self, score: Score, line: usize) -> Vec<Cell> {
        let first = line.min(self.last_line) * self.tracks;
        // On a host with 32-bit addresses, a cell far outside the module must not overflow.
        let cell = |track: usize| self.cell(score, (first + track).min(score.bytes.len()));
        (0..self.tracks.min(MOST_TRACKS)).map(cell).collect()
    }

    fn cell(self, score: Score, index: usize) -> Cell {
        if self.is_compact {
            let [note, both, value] = score.read(self.cells + 3 * index);
            let instrument = both >> 4 | note >> 3 & 0x10 | note >> 1 & 0x20;
            return Cell { note: note & 0x3F, instrument, commands: vec![(both & 0xF, value)] };
        }
        let [note, instrument, command, value] = score.read(self.cells + 4 * index);
        let pages = self.pages.into_iter().flat_map(|table| {
            let count = usize::from(score.word(table)).min(MOST_PAGES);
            (1..=count).filter_map(move |page| pointer(score, table + 4 * page))
        });
        let further = pages.map(|page| score.read::<2>(page + 2 * index).into());
        let commands = [(command, value)].into_iter().chain(further).collect();
        Cell { note: note & 0x7F, instrument: instrument & 0x3F, commands }
    }
}
