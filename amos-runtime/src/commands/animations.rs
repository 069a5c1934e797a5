//! IFF animations.

use amiga::Ram;
use amos_syntax::Keyword;
use amos_system::pictures::{FrameWalk, IffForm, read_frames};
use amos_vm::{ErrorCode, Result, within};

use super::pictures::in_file;
use crate::parts::Amos;
use crate::sequences::pictures;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Plays an IFF animation on a new screen, once or `times` times.
    "Iff Anim" {
        0x260C "name$ To screen" => play_file,
        0x261E "name$ To screen,times" => play_file,
    }
    /// Loads frames from an open file into a new bank or to an address, and gives their number.
    "Frame Load" {
        0x25CC "(channel To bank) -> int" => load,
        0x25E0 "(channel To bank,count) -> int" => load,
    }
    /// The memory that the next frames of an open file need.
    "Frame Length" {
        0x262A "(channel) -> int" => length,
        0x263E "(channel,count) -> int" => length,
    }
    /// Draws loaded frames on the current screen or a new one, and gives the next frame's address.
    "Frame Play" {
        0x25EC "(bank,count) -> int" => play,
        0x2600 "(bank,count,screen) -> int" => play,
    }
    /// The address after some loaded frames.
    "Frame Skip" { 0x2648 "(bank) -> int" => skip, 0x265A "(bank,count) -> int" => skip }
    /// How many vertical blanks the last frame played asks to wait.
    "Frame Param" { 0x2664 "-> int" => |amos: &mut Amos| amos.iff.delay as i32 }
};

/// Smaller numbers are banks, and others addresses.
const FIRST_ADDRESS: i32 = 1024;

fn frame_count(count: Option<i32>) -> Result<usize> {
    within(count.unwrap_or(1), ..0x8000)
}

fn play_file(amos: &mut Amos, name: &[u8], screen: i32, times: Option<i32>) -> Result {
    let times = within(times.unwrap_or(1), 0..)?;
    pictures::play_animation(amos, name, screen, times).map_err(|stop| in_file(stop, name))
}

fn load(amos: &mut Amos, channel: i32, bank: i32, count: Option<i32>) -> Result<i32> {
    let (bank, count) = (within(bank, 1..)?, within(count.unwrap_or(1), 1..)?);
    let (frames, found) = read_frames(&mut amos.amiga, &mut amos.files, channel, count)?;
    if bank < FIRST_ADDRESS {
        amos.banks.reserve(&mut amos.amiga, bank, b"Iff     ", Ram::Fast, false, frames.len())?;
    }
    amos.amiga.write(amos.banks.start_or_address(bank)?, &frames);
    Ok(found as i32)
}

fn length(amos: &mut Amos, channel: i32, count: Option<i32>) -> Result<i32> {
    let count = match frame_count(count)? {
        0 => usize::MAX,
        count => count,
    };
    let position = amos.files.position(channel)?;
    let (frames, _) = read_frames(&mut amos.amiga, &mut amos.files, channel, count)?;
    amos.files.seek(channel, position as i32)?;
    Ok(frames.len() as i32)
}

fn walk(amos: &Amos, bank: i32, count: Option<i32>) -> Result<FrameWalk> {
    Ok(FrameWalk { address: amos.banks.start_or_address(bank)?, left: frame_count(count)? })
}

/// A whole picture among the frames opens `screen`, if that is given.
fn play(amos: &mut Amos, bank: i32, count: Option<i32>, screen: Option<i32>) -> Result<i32> {
    let mut frames = walk(amos, bank, count)?;
    while let Some((address, length)) = frames.advance(&mut amos.amiga)? {
        let frame = amos.amiga.ram(address, length).ok_or(ErrorCode::BAD_IFF_FORMAT)?.to_vec();
        pictures::show(amos, IffForm::first_in(&frame, amos.iff.mask)?, screen)?;
    }
    Ok(frames.address as i32)
}

fn skip(amos: &mut Amos, bank: i32, count: Option<i32>) -> Result<i32> {
    let mut frames = walk(amos, bank, count)?;
    while frames.advance(&mut amos.amiga)?.is_some() {}
    Ok(frames.address as i32)
}
