//! Files.

use amos_syntax::Keyword;
use amos_system::calendar::Stamp;
use amos_system::files::{DiskObject, Handle};
use amos_system::memory;
use amos_vm::Result;

use super::{Fault, Ldos, cost, ensure};
use crate::commands::files::disk;
use crate::parts::Amos;
use crate::table::keywords;

/// What a transfer gives when it has failed.
const FAILED: i32 = -1;
/// The protection bits that forbid when they are set.
const FORBIDDING_BITS: i32 = 0b1111;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Opens a file for both reading and writing, on a channel from 1 to 3: one that exists for
    /// mode 0, and otherwise a new one.
    "Lopen" { 0x0006 "channel,file$,mode" => open }
    /// The mode of `Lopen` for a file that exists.
    "Lold" { 0x0052 "-> int" => |_: &mut Ldos, _: &mut Amos| 0 }
    /// The mode of `Lopen` for a new file.
    "Lcreate" { 0x005E "-> int" => |_: &mut Ldos, _: &mut Amos| 1 }
    /// Closes a channel of `Lopen`, if it is open.
    "Lclose" {
        0x0016 "channel" [Leaves] => |_: &mut Ldos, amos: &mut Amos, channel: i32| {
            disk(amos).close_handle(handle(channel)?)
        },
    }
    /// Reads up to so many bytes into memory, and says how many there were.
    "Lload" { 0x0024 "(channel,address,length) -> int" => load }
    /// Writes memory to a file, and gives the length, or -1 if that fails.
    "Lsave" { 0x0034 "(channel,address,length) -> int" [Leaves] => save }
    /// Moves within a file, unless the position is negative or past its end. Gives the position.
    "Lseek" { 0x0044 "(channel,position) -> int" => seek }
    /// The length of a file; 0 for a folder.
    "Lsize" {
        0x0182 "(path$) -> int" => |ldos: &mut Ldos, amos: &mut Amos, path: &[u8]| {
            examine(ldos, amos, path).map(|object| object.length())
        },
    }
    /// Positive for a folder, and negative for a file.
    "Lfile Type" {
        0x018E "(path$) -> int" => |ldos: &mut Ldos, amos: &mut Amos, path: &[u8]| {
            examine(ldos, amos, path).map(|object| object.kind())
        },
    }
    /// The comment of a file or a folder.
    "Lget Comment" {
        0x0092 "(path$) -> text" => |ldos: &mut Ldos, amos: &mut Amos, path: &[u8]| {
            examine(ldos, amos, path).map(|object| object.details.comment().to_vec())
        },
    }
    /// Gives a file a comment of 1 to 79 characters, until the program ends.
    "Lset Comment" { 0x00A6 "path$,comment$" => set_comment }
    /// The protection bits of a file or a folder.
    "Lget Prot" {
        0x00BC "(path$) -> int" => |ldos: &mut Ldos, amos: &mut Amos, path: &[u8]| {
            examine(ldos, amos, path).map(|object| object.details.protection)
        },
    }
    /// Sets a file's protection bits, until the program ends. They forbid nothing here.
    "Lset Prot" { 0x00CC "path$,bits" => set_protection }
    /// Protection bits with the lowest four inverted, so that a set bit allows.
    "Lprot Conv" {
        0x05DC "(bits) -> int" => |_: &mut Ldos, _: &mut Amos, bits: i32| bits ^ FORBIDDING_BITS,
    }
    /// Sets a file's date, until the program ends. It is false if there is no such file.
    "Lset File Date" { 0x053A "(path$,days,minutes,ticks) -> int" => set_date }
    /// Sets the current folder of LDos's keywords, which until then is that of `Dir$`.
    "Lldir$" { 0x0556 "path$" => enter }
};

fn handle(channel: i32) -> Result<Handle> {
    Ok(Handle::numbered(channel).ok_or(Fault::BadChannel)?)
}

fn opened(amos: &mut Amos, channel: i32) -> Result<Handle> {
    let handle = handle(channel)?;
    amos.amiga.spend(cost::TRANSFER);
    ensure(amos.files.is_open(handle), Fault::NotOpen).map(|()| handle)
}

fn open(ldos: &mut Ldos, amos: &mut Amos, channel: i32, name: &[u8], mode: i32) -> Result {
    let handle = handle(channel)?;
    ensure(!amos.files.is_open(handle), Fault::ChannelInUse)?;
    let opened = disk(amos).open_handle(handle, &ldos.path(name), mode != 0);
    opened.map_err(|stop| Fault::NotOpen.replacing(stop))
}

fn load(_: &mut Ldos, amos: &mut Amos, channel: i32, address: i32, length: i32) -> Result<i32> {
    let (handle, Ok(length)) = (opened(amos, channel)?, length.try_into()) else {
        return Ok(FAILED);
    };
    let bytes = amos.files.read_handle(handle, length)?;
    amos.amiga.spend(bytes.len() * cost::TRANSFERRED_BYTE);
    amos.amiga.write(address as u32, bytes);
    Ok(bytes.len() as i32)
}

fn save(_: &mut Ldos, amos: &mut Amos, channel: i32, address: i32, length: i32) -> Result<i32> {
    let (handle, Ok(count)) = (opened(amos, channel)?, length.try_into()) else {
        return Ok(FAILED);
    };
    let bytes = memory::read(&mut amos.amiga, address as u32, count)?;
    amos.amiga.spend(count * cost::TRANSFERRED_BYTE);
    Ok(amos.files.write_handle(handle, &bytes).map_or(FAILED, |()| length))
}

fn seek(_: &mut Ldos, amos: &mut Amos, channel: i32, position: i32) -> Result<i32> {
    let handle = opened(amos, channel)?;
    Ok(amos.files.seek_handle(handle, position.try_into().ok())? as i32)
}

fn examine(ldos: &mut Ldos, amos: &mut Amos, name: &[u8]) -> Result<DiskObject> {
    ensure(!name.is_empty(), Fault::BadName)?;
    disk(amos).examine(&ldos.path(name)).map_err(|stop| Fault::BadName.replacing(stop))
}

fn set_comment(ldos: &mut Ldos, amos: &mut Amos, name: &[u8], comment: &[u8]) -> Result {
    examine(ldos, amos, name)?;
    let details = amos.files.details_mut(&ldos.path(name))?;
    ensure(!comment.is_empty() && details.set_comment(comment).is_ok(), Fault::BadComment)
}

fn set_protection(ldos: &mut Ldos, amos: &mut Amos, name: &[u8], bits: i32) -> Result {
    ensure(!name.is_empty(), Fault::BadName)?;
    let details = disk(amos).details_mut(&ldos.path(name));
    details.map_err(|stop| Fault::CannotProtect.replacing(stop))?.protection = bits;
    Ok(())
}

fn set_date(
    ldos: &mut Ldos,
    amos: &mut Amos,
    name: &[u8],
    days: i32,
    minutes: i32,
    ticks: i32,
) -> bool {
    let details = disk(amos).details_mut(&ldos.path(name));
    details.map(|details| details.stamp = Stamp { days, minutes, ticks }).is_ok()
}

fn enter(ldos: &mut Ldos, amos: &mut Amos, name: &[u8]) -> Result {
    ensure(!name.is_empty(), Fault::BadArgument)?;
    let folder = disk(amos).full_path(&ldos.path(name));
    ldos.folder = Some(folder.map_err(|stop| Fault::NoFolder.replacing(stop))?);
    Ok(())
}
