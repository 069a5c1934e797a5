//! Sample banks, and the feeding of a sample to Paula piece by piece.

use amiga::{Amiga, Ram};
use amos_vm::{ErrorCode, Result, require_that, within_or};

use super::Audio;
use super::paula::{BUFFER_BYTES, Block, Channel, Workspace};
use crate::banks::{Bank, Banks};
use crate::memory;

/// In a bank, each sample begins with a name, its rate and its length.
const NAME_BYTES: u32 = 8;
const HEADER_BYTES: u32 = NAME_BYTES + 6;

/// Signed bytes anywhere in memory.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub address: u32,
    pub length: u32,
}

impl Sample {
    /// A sample of a bank, from 1, and its rate.
    pub fn in_bank(amiga: &mut Amiga, bank: Bank, number: i32) -> Result<(Self, u32)> {
        require_that(number != 0, "samples are counted from 1")?;
        let count = u16::from_be_bytes(amiga.peek(bank.start));
        within_or(ErrorCode::SAMPLE_NOT_DEFINED, number, 1..=count)?;
        let offset = u32::from_be_bytes(amiga.peek(bank.start + 4 * number as u32 - 2));
        let room = (bank.length as u32).checked_sub(offset.saturating_add(HEADER_BYTES));
        let room = room.filter(|_| offset != 0).ok_or(ErrorCode::SAMPLE_NOT_DEFINED)?;

        let header = bank.start + offset;
        let rate = u16::from_be_bytes(amiga.peek(header + NAME_BYTES));
        let length = u32::from_be_bytes(amiga.peek(header + NAME_BYTES + 2)).min(room);
        Ok((Sample { address: header + HEADER_BYTES, length }, rate.into()))
    }
}

/// A part of a sample that fits a buffer.
#[derive(Clone, Copy, Debug)]
struct Piece {
    sample: Sample,
    number: u32,
}

impl Piece {
    fn first(sample: Sample) -> Self {
        Self { sample, number: 0 }
    }

    fn count(self) -> u32 {
        self.sample.length.div_ceil(BUFFER_BYTES).max(1)
    }

    /// The pieces are of equal length, so that none is over before the next frame can queue
    /// another.
    fn block(self) -> Block {
        let words = u64::from(self.sample.length / 2);
        let [start, end] = [0, 1]
            .map(|edge| (words * u64::from(self.number + edge) / u64::from(self.count())) as u32);
        Block { address: self.sample.address.wrapping_add(2 * start), words: (end - start) as u16 }
    }
}

/// A sample that is playing. Paula holds one piece and has the next queued.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stream {
    playing: Piece,
    pub(super) loops: bool,
    /// The sample that takes over at this one's end.
    pub(super) successor: Option<Sample>,
    /// Which of the voice's buffers the piece that is playing may be in.
    second_buffer: bool,
}

impl Stream {
    fn is_on_last_piece(&self) -> bool {
        self.playing.number + 1 == self.playing.count()
    }

    fn next_piece(&self) -> Option<Piece> {
        if self.is_on_last_piece() {
            self.successor.or(self.loops.then_some(self.playing.sample)).map(Piece::first)
        } else {
            Some(Piece { number: self.playing.number + 1, ..self.playing })
        }
    }

    /// The stream once its next piece has begun, if it has one.
    fn moved_on(self) -> Option<Self> {
        Some(Self {
            playing: self.next_piece()?,
            successor: self.successor.filter(|_| !self.is_on_last_piece()),
            second_buffer: !self.second_buffer,
            ..self
        })
    }
}

impl Audio {
    /// A sample of the current sample bank, from 1, and its rate.
    pub fn bank_sample(
        &self,
        amiga: &mut Amiga,
        banks: &Banks,
        number: i32,
    ) -> Result<(Sample, u32)> {
        let bank = banks.find(self.sample_bank);
        let bank = bank
            .filter(|&bank| bank.name(amiga).starts_with(b"Samp"))
            .ok_or(ErrorCode::SAMPLE_BANK_NOT_FOUND)?;
        Sample::in_bank(amiga, bank, number)
    }

    pub(super) fn start_stream(
        &mut self,
        amiga: &mut Amiga,
        workspace: Workspace,
        voice: usize,
        sample: Sample,
        loops: bool,
    ) {
        let stream =
            Stream { playing: Piece::first(sample), loops, successor: None, second_buffer: false };
        let block =
            in_chip_ram(amiga, workspace, Some(stream.playing), workspace.buffer(voice, false));
        Channel::new(amiga, voice).start(block);
        self.continue_stream(amiga, workspace, voice, stream);
    }

    /// Keeps a voice's queue filled, and frees the voice when its sample is over.
    pub(super) fn feed_stream(&mut self, amiga: &mut Amiga, workspace: Workspace, voice: usize) {
        if let Some(stream) = self.voices[voice].stream
            && Channel::new(amiga, voice).has_moved_on()
        {
            match stream.moved_on() {
                Some(stream) => self.continue_stream(amiga, workspace, voice, stream),
                None => self.silence_voice(amiga, voice),
            }
        }
    }

    /// Changes what follows the piece that a voice is playing, if it is playing a sample.
    pub(super) fn redirect_stream(
        &mut self,
        amiga: &mut Amiga,
        voice: usize,
        change: impl FnOnce(&mut Stream),
    ) {
        let Some(workspace) = self.workspace else {
            return;
        };
        self.feed_stream(amiga, workspace, voice);
        if let Some(mut stream) = self.voices[voice].stream {
            change(&mut stream);
            self.continue_stream(amiga, workspace, voice, stream);
        }
    }

    fn continue_stream(
        &mut self,
        amiga: &mut Amiga,
        workspace: Workspace,
        voice: usize,
        stream: Stream,
    ) {
        let block = in_chip_ram(
            amiga,
            workspace,
            stream.next_piece(),
            workspace.buffer(voice, !stream.second_buffer),
        );
        Channel::new(amiga, voice).queue(block);
        self.voices[voice].stream = Some(stream);
    }
}

/// Where Paula finds a piece. One in fast RAM is copied to `buffer`, because programs written on
/// an Amiga with nothing but chip RAM play samples from any bank.
fn in_chip_ram(
    amiga: &mut Amiga,
    workspace: Workspace,
    piece: Option<Piece>,
    buffer: u32,
) -> Block {
    match piece.map(Piece::block).filter(|block| block.words > 0) {
        None => workspace.silence(),
        Some(block) if Ram::at(block.address) == Ram::Chip => block,
        Some(block) => {
            let bytes = memory::read(amiga, block.address, 2 * usize::from(block.words))
                .unwrap_or_default();
            amiga.write(buffer, &bytes);
            Block { address: buffer, ..block }
        }
    }
}
