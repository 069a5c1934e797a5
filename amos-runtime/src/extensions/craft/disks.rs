//! Files, folders and volumes.

use amiga::Ram;
use amos_syntax::Keyword;
use amos_system::files::{BLOCK_BYTES, DiskObject, Files, Scan};
use amos_system::{cost, memory};
use amos_vm::{ErrorCode, Result, Stop};

use super::Craft;
use crate::commands::files::disk;
use crate::parts::Amos;
use crate::table::keywords;

const NO_DISK: i32 = -1;
const WRITABLE: i32 = 2;
const FAST_FILE_SYSTEM: &[u8] = b"DOS\x01";
/// AmigaDOS's numbers for errors.
const NOT_FOUND: i32 = 205;
const BAD_NAME: i32 = 210;
const WRONG_TYPE: i32 = 212;
const NO_MORE_ENTRIES: i32 = 232;

#[derive(Default)]
pub(super) struct Disks {
    scan: Option<Scan>,
    /// Whether the walk began at a file, and so can go nowhere.
    is_on_file: bool,
    /// The memory that `Dr Fib` points to.
    info_block: Option<u32>,
    last_error: i32,
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Begins to read a folder, and gives its own name.
    "Dr Name$" { 0x02DE "(path$) -> text" => begin }
    /// The next name in the folder, and an empty string after the last.
    "Dr Next$" { 0x02EE "-> text" => next }
    /// The comment of the entry that has just been read.
    "Dr Comment$" {
        0x02FC "-> text" => |craft: &mut Craft, _: &mut Amos| craft.disks.current().map(comment),
    }
    /// The protection bits of the entry that has just been read.
    "Dr Protect" {
        0x030E "-> int" => |craft: &mut Craft, _: &mut Amos| {
            craft.disks.current().map(|entry| entry.details.protection)
        },
    }
    /// The length of the entry that has just been read; 0 for a folder.
    "Dr Length" {
        0x031E "-> int" => |craft: &mut Craft, _: &mut Amos| {
            craft.disks.current().map(DiskObject::length)
        },
    }
    /// Positive if the entry that has just been read is a folder, and negative for a file.
    "Dr Type" {
        0x032E "-> int" => |craft: &mut Craft, _: &mut Amos| {
            craft.disks.current().map(DiskObject::kind)
        },
    }
    /// The address of the `FileInfoBlock` of the entry that has just been read.
    "Dr Fib" { 0x033C "-> int" => info_block }
    /// Ends the reading of a folder.
    "Dr Forget" { 0x0348 "" => |craft: &mut Craft, _: &mut Amos| craft.disks.forget() }
    /// The length of a file; 0 for a folder.
    "File Length" {
        0x0294 "(path$) -> int" => |craft: &mut Craft, amos: &mut Amos, path: &[u8]| {
            examine(craft, amos, path).map(|object| object.length())
        },
    }
    /// Positive for a folder, and negative for a file.
    "File Type" {
        0x02A6 "(path$) -> int" => |craft: &mut Craft, amos: &mut Amos, path: &[u8]| {
            examine(craft, amos, path).map(|object| object.kind())
        },
    }
    /// The protection bits of a file or a folder.
    "File Protect" {
        0x026C "(path$) -> int" => |craft: &mut Craft, amos: &mut Amos, path: &[u8]| {
            examine(craft, amos, path).map(|object| object.details.protection)
        },
    }
    /// The comment of a file or a folder.
    "File Comment$" {
        0x0280 "(path$) -> text" => |craft: &mut Craft, amos: &mut Amos, path: &[u8]| {
            examine(craft, amos, path).map(|object| comment(&object))
        },
    }
    /// Sets a file's protection bits, until the program ends. They forbid nothing here.
    "Set Protect" { 0x02B6 "path$,bits" => set_protection }
    /// Gives a file a comment of up to 79 characters, until the program ends.
    "Set Comment" { 0x02CA "path$,comment$" => set_comment }
    /// AmigaDOS's number for the last failure of these keywords.
    "Disc Error" { 0x0358 "-> int" => |craft: &mut Craft, _: &mut Amos| craft.disks.last_error }
    /// The blocks that can still be written to a volume, or -1 if there is none.
    "Db Free" {
        0x021E "(drive$) -> int" => |craft: &mut Craft, amos: &mut Amos, drive: &[u8]| {
            blocks(craft, amos, drive).map_or(NO_DISK, |[_, free]| free)
        },
    }
    /// The blocks that programs have written to a volume, or -1 if there is none.
    "Db Used" {
        0x022C "(drive$) -> int" => |craft: &mut Craft, amos: &mut Amos, drive: &[u8]| {
            blocks(craft, amos, drive).map_or(NO_DISK, |[used, _]| used)
        },
    }
    /// The bytes in a block of a volume, or -1 if there is none.
    "Db Size" {
        0x023A "(drive$) -> int" => |craft: &mut Craft, amos: &mut Amos, drive: &[u8]| {
            blocks(craft, amos, drive).map_or(NO_DISK, |_| BLOCK_BYTES as i32)
        },
    }
    /// 2 for a volume that can be written to, as all can, or -1 if there is none.
    "Disc State" {
        0x0248 "(drive$) -> int" => |craft: &mut Craft, amos: &mut Amos, drive: &[u8]| {
            blocks(craft, amos, drive).map_or(NO_DISK, |_| WRITABLE)
        },
    }
    /// The file system of a volume, `"DOS"+Chr$(1)` for all, or an empty string if there is none.
    "Disc Type$" {
        0x025A "(drive$) -> text" => |craft: &mut Craft, amos: &mut Amos, drive: &[u8]| {
            blocks(craft, amos, drive).map_or(Vec::new(), |_| FAST_FILE_SYSTEM.into())
        },
    }
};

impl Disks {
    pub(super) fn forget(&mut self) {
        self.scan = None;
    }

    fn current(&self) -> Result<&DiskObject> {
        let not_begun = || ErrorCode::ILLEGAL_CALL.with("no folder is being read");
        Ok(&self.scan.as_ref().ok_or_else(not_begun)?.current)
    }

    /// Notes a failure for `Disc Error`.
    fn access<'a, T>(
        &mut self,
        amos: &'a mut Amos,
        work: impl FnOnce(&'a mut Files) -> Result<T>,
    ) -> Result<T> {
        work(disk(amos)).inspect_err(|stop| {
            self.last_error = match stop {
                Stop::Error(ErrorCode::ILLEGAL_FILE_NAME, _) => BAD_NAME,
                _ => NOT_FOUND,
            }
        })
    }

    /// Gives the current entry's name, and shows the entry at `Dr Fib`.
    fn announce(&self, amos: &mut Amos) -> Result<Vec<u8>> {
        let entry = self.current()?;
        if let Some(address) = self.info_block {
            amos.amiga.write(address, &entry.info_block());
        }
        Ok(entry.name.as_bytes().into())
    }
}

fn comment(object: &DiskObject) -> Vec<u8> {
    object.details.comment().into()
}

fn begin(Craft { disks, .. }: &mut Craft, amos: &mut Amos, path: &[u8]) -> Result<Vec<u8>> {
    disks.forget();
    let scan = disks.access(amos, |files| files.scan(path))?;
    (disks.is_on_file, disks.scan) = (scan.current.size.is_some(), Some(scan));
    disks.announce(amos)
}

fn next(Craft { disks, .. }: &mut Craft, amos: &mut Amos) -> Result<Vec<u8>> {
    let name = &disks.current()?.name;
    if disks.is_on_file {
        let error = ErrorCode::I_O_ERROR.with(format!("{name} is not a folder"));
        disks.last_error = WRONG_TYPE;
        return Err(error);
    }
    amos.amiga.spend(cost::FOLDER_ENTRY);
    if disks.scan.as_mut().and_then(Scan::advance).is_some() {
        return disks.announce(amos);
    }
    (disks.scan, disks.last_error) = (None, NO_MORE_ENTRIES);
    Ok(Vec::new())
}

fn info_block(Craft { disks, .. }: &mut Craft, amos: &mut Amos) -> Result<i32> {
    let address = match disks.info_block {
        Some(address) => address,
        None => memory::allocate(&mut amos.amiga, Ram::Fast, DiskObject::INFO_BYTES)?,
    };
    disks.info_block = Some(address);
    disks.announce(amos).map(|_| address as i32)
}

fn examine(craft: &mut Craft, amos: &mut Amos, path: &[u8]) -> Result<DiskObject> {
    craft.disks.access(amos, |files| files.examine(path))
}

fn blocks(craft: &mut Craft, amos: &mut Amos, drive: &[u8]) -> Option<[i32; 2]> {
    craft.disks.access(amos, |files| files.blocks(drive)).ok()
}

fn set_protection(craft: &mut Craft, amos: &mut Amos, path: &[u8], bits: i32) -> Result {
    craft.disks.access(amos, |files| files.details_mut(path))?.protection = bits;
    Ok(())
}

fn set_comment(craft: &mut Craft, amos: &mut Amos, path: &[u8], comment: &[u8]) -> Result {
    craft.disks.access(amos, |files| files.details_mut(path))?.set_comment(comment)
}
