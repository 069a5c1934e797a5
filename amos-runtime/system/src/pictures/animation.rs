//! IFF animations: frames in a file, frames in memory, and playing a whole file.
//!
//! In memory, an animation is its frames' `FORM`s one after another, and then an end mark.

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, require};
use iff_ilbm::ChunkId;
use iff_ilbm::chunk::{Chunks, Form};

use super::load::IffForm;
use super::{Iff, iff_error};
use crate::cost;
use crate::files::Files;
use crate::screens::Screens;

const END_MARK: &[u8; 4] = b"AenD";
/// `FORM`, its length and its type.
const FORM_HEADER_BYTES: usize = 12;

/// What the header of a `FORM` in an animation announces.
enum Entry {
    /// The animation itself, whose frames come next.
    Animation,
    /// A frame with this many more bytes.
    Frame(usize),
}

impl Entry {
    fn parse(header: &[u8]) -> Result<Self> {
        let (&[name, length, kind], _) = header.as_chunks() else {
            return Err(ErrorCode::BAD_IFF_FORMAT.into());
        };
        require(name == ChunkId::FORM.0, ErrorCode::BAD_IFF_FORMAT)?;
        let length = (u32::from_be_bytes(length) as usize).next_multiple_of(2);
        Ok(match ChunkId(kind) {
            ChunkId::ANIM => Self::Animation,
            _ => Self::Frame(length.saturating_sub(kind.len())),
        })
    }
}

/// An `Iff Anim` that is under way.
#[derive(Debug)]
pub struct Playback {
    file: Vec<u8>,
    /// Where in `file` the second frame and the next frame start.
    second: usize,
    next: usize,
    /// 0 stands for ever.
    passes: u32,
    /// The vertical blanks that the frame on show has left.
    wait: u32,
}

/// The first frame from `start` on, and where the one after it starts.
fn frame_from(file: &[u8], start: usize) -> Option<(Form<'_>, usize)> {
    let mut chunks = Chunks::new(file.get(start..)?);
    let form = chunks.find_map(|chunk| chunk.as_form())?;
    Some((form, file.len() - chunks.rest().len()))
}

/// Reads up to `count` frames from an open file. Gives them as they lie in memory, and how
/// many there were.
pub fn read_frames(
    amiga: &mut Amiga,
    files: &mut Files,
    channel: i32,
    count: usize,
) -> Result<(Vec<u8>, usize)> {
    let length = files.length(channel)?;
    let (mut bytes, mut found) = (Vec::new(), 0);
    while found < count {
        let left = length.saturating_sub(files.position(channel)?);
        let Some(left) = left.checked_sub(FORM_HEADER_BYTES) else {
            break;
        };
        let header = files.read_bytes(channel, FORM_HEADER_BYTES)?;
        if let Entry::Frame(rest) = Entry::parse(&header)? {
            // The last pad byte is often missing.
            require((1..=left + 1).contains(&rest), ErrorCode::BAD_IFF_FORMAT)?;
            bytes.extend(header);
            bytes.extend(files.read_bytes(channel, rest)?);
            found += 1;
        }
    }
    amiga.spend(bytes.len() * cost::IFF_READ_BYTE);
    bytes.extend(END_MARK);
    Ok((bytes, found))
}

/// Goes through frames in memory.
pub struct FrameWalk {
    /// Of the next `FORM`.
    pub address: u32,
    /// How many more may be passed.
    pub left: usize,
}

impl FrameWalk {
    /// Passes the next frame, and gives its address and length.
    pub fn advance(&mut self, amiga: &mut Amiga) -> Result<Option<(u32, usize)>> {
        while self.left > 0 {
            let (start, header) = (self.address, amiga.peek::<FORM_HEADER_BYTES>(self.address));
            if header.starts_with(END_MARK) {
                break;
            }
            self.left -= 1;
            amiga.spend(cost::IFF_FRAME);
            self.address = start.wrapping_add(FORM_HEADER_BYTES as u32);
            if let Entry::Frame(rest) = Entry::parse(&header)? {
                self.address = self.address.wrapping_add(rest as u32);
                return Ok(Some((start, FORM_HEADER_BYTES + rest)));
            }
        }
        Ok(None)
    }
}

impl Playback {
    /// Stands after the first frame of `file`, which is to be played `passes` times.
    pub fn new(file: Vec<u8>, passes: u32) -> Result<Self> {
        let is_animation = Form::parse(&file).map_err(iff_error)?.kind == ChunkId::ANIM;
        let start = if is_animation { FORM_HEADER_BYTES } else { 0 };
        let (_, second) = frame_from(&file, start).ok_or(ErrorCode::BAD_IFF_FORMAT)?;
        Ok(Self { file, second, next: second, passes, wait: 0 })
    }

    pub fn first_frame(&self, mask: i32) -> Result<IffForm<'_>> {
        IffForm::first_in(&self.file, mask)
    }
}

impl Iff {
    /// Plays for one frame on the current screen. The playback is over once it has gone.
    pub fn advance(&mut self, amiga: &mut Amiga, screens: &mut Screens) -> Result {
        let Some(mut playback) = self.playback.take() else {
            return Ok(());
        };
        if playback.wait > 0 {
            playback.wait -= 1;
        } else {
            if let Some((frame, next)) = frame_from(&playback.file, playback.next) {
                self.delay = IffForm::new(frame, self.mask)?.show(amiga, screens)?;
                (playback.next, playback.wait) = (next, self.delay);
            } else if playback.passes == 1 {
                return Ok(());
            } else {
                playback.passes = playback.passes.saturating_sub(1);
                playback.next = playback.second;
            }
            screens.current_mut()?.swap_buffers();
        }
        self.playback = Some(playback);
        Ok(())
    }
}
