//! What is known about files and folders, which AMCAF calls objects.

use amos_syntax::Keyword;
use amos_system::cost;
use amos_system::files::{Details, DiskObject, Name, Scan};
use amos_vm::{ErrorCode, Result, Stop, require};

use super::Amcaf;
use super::dates::{stamp_of, time_of};
use super::operands::prepared;
use crate::parts::Amos;
use crate::table::keywords;

/// AmigaDOS's error numbers.
const NOT_FOUND: i32 = 205;
const NO_MORE_ENTRIES: i32 = 232;
const DOS_ERRORS: [(i32, &str); 24] = [
    (103, "not enough memory available"),
    (121, "file is not executable"),
    (202, "object is in use"),
    (203, "object already exists"),
    (204, "directory not found"),
    (NOT_FOUND, "object not found"),
    (207, "object is too large"),
    (210, "object name invalid"),
    (211, "invalid object lock"),
    (212, "object is not of required type"),
    (213, "disk is not validated"),
    (214, "disk is write-protected"),
    (215, "rename across devices attempted"),
    (216, "directory not empty"),
    (217, "too many levels"),
    (218, "device (or volume) is not mounted"),
    (219, "seek failure"),
    (220, "comment is too long"),
    (221, "disk is full"),
    (222, "object is protected from deletion"),
    (223, "file is write protected"),
    (224, "file is read protected"),
    (225, "not a valid DOS disk"),
    (NO_MORE_ENTRIES, "no more entries in directory"),
];

/// Gives a field of the object that is named, or else of the one that was examined last.
macro_rules! field {
    (|$object:ident| $value:expr) => {
        |amcaf: &mut Amcaf, amos: &mut Amos, name: Option<&[u8]>| {
            amcaf.files.named_or_last(amos, name).map(|$object| $value)
        }
    };
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Starts to read a folder, and examines the folder itself.
    "Examine Dir" { 0x063A "folder$" => examine_folder }
    /// Examines the next object of the folder and gives its name, or "" after the last.
    "Examine Next$" { 0x064C "-> text" => examine_next }
    /// Stops reading a folder.
    "Examine Stop" { 0x0660 "" => |amcaf: &mut Amcaf, _: &mut Amos| amcaf.files.stop() }
    /// Examines a file or a folder, for the `Object` functions without a name.
    "Examine Object" {
        0x0672 "name$" => |amcaf: &mut Amcaf, amos: &mut Amos, name: &[u8]| {
            amcaf.files.examine(amos, name)
        },
    }
    /// Above 0 for a folder, and below 0 for a file.
    "Object Type" {
        0x0688 "-> int" => field!(|object| object.kind()),
        0x069A "(name$) -> int" => field!(|object| object.kind()),
    }
    /// The length of a file.
    "Object Size" {
        0x06A2 "-> int" => field!(|object| object.length()),
        0x06B4 "(name$) -> int" => field!(|object| object.length()),
    }
    /// The blocks of 512 bytes that a file takes.
    "Object Blocks" {
        0x06BC "-> int" => field!(|object| object.blocks()),
        0x06D0 "(name$) -> int" => field!(|object| object.blocks()),
    }
    /// The name of an object as its folder spells it.
    "Object Name$" {
        0x06D8 "-> text" => field!(|object| object.name.as_bytes().to_vec()),
        0x06EC "(name$) -> text" => field!(|object| object.name.as_bytes().to_vec()),
    }
    /// An object's date: that of the start of the run, unless the program has set another.
    "Object Date" {
        0x06F4 "-> int" => field!(|object| object.details.stamp.days),
        0x0706 "(name$) -> int" => field!(|object| object.details.stamp.days),
    }
    /// An object's time, as `Current Time` counts.
    "Object Time" {
        0x070E "-> int" => field!(|object| time_of(object.details.stamp)),
        0x0720 "(name$) -> int" => field!(|object| time_of(object.details.stamp)),
    }
    /// Protection bits as letters: `hsparwed`, with a dash for each that does not hold.
    "Object Protection$" { 0x0728 "(bits) -> text" [Computes] => protection_letters }
    /// The protection bits that `Protect Object` has set, or 0.
    "Object Protection" {
        0x0742 "-> int" => field!(|object| object.details.protection),
        0x075A "(name$) -> int" => field!(|object| object.details.protection),
    }
    /// The comment that `Set Object Comment` has set, or "".
    "Object Comment$" {
        0x0762 "-> text" => field!(|object| object.details.comment().to_vec()),
        0x0778 "(name$) -> text" => field!(|object| object.details.comment().to_vec()),
    }
    /// Sets the bits that `Object Protection` gives for the rest of the run. They protect nothing.
    "Protect Object" { 0x0780 "name$,bits" => protect }
    /// Sets an object's comment, for the rest of the run.
    "Set Object Comment" { 0x0798 "name$,comment$" => set_comment }
    /// Sets an object's date and time, for the rest of the run.
    "Set Object Date" { 0x16F8 "name$,date,time" => set_date }
    /// AmigaDOS's number for what went wrong when an object was last examined, or 0.
    "Io Error" { 0x0532 "-> int" => |amcaf: &mut Amcaf, _: &mut Amos| amcaf.files.error }
    /// The message for one of AmigaDOS's error numbers.
    "Io Error$" { 0x0522 "(number) -> text" [Computes] => error_text }
};

pub(super) struct Examiner {
    last: DiskObject,
    /// The folder that is being read.
    scan: Option<Scan>,
    error: i32,
}

impl Default for Examiner {
    fn default() -> Self {
        let last = DiskObject { name: Name::default(), size: Some(0), details: Details::default() };
        Self { last, scan: None, error: 0 }
    }
}

impl Examiner {
    pub(super) fn stop(&mut self) {
        self.scan = None;
    }

    /// Whatever keeps an object from being found, AMCAF reports a missing file.
    fn examine(&mut self, amos: &mut Amos, name: &[u8]) -> Result {
        require(!name.is_empty(), ErrorCode::ILLEGAL_CALL)?;
        amos.amiga.spend(cost::DISK_ACCESS);
        let found = amos.files.examine(name);
        self.error = if found.is_ok() { 0 } else { NOT_FOUND };
        self.last = found.map_err(|stop| match stop {
            Stop::Error(_, detail) => Stop::Error(ErrorCode::FILE_NOT_FOUND, detail),
            other => other,
        })?;
        Ok(())
    }

    fn named_or_last(&mut self, amos: &mut Amos, name: Option<&[u8]>) -> Result<&DiskObject> {
        name.map_or(Ok(()), |name| self.examine(amos, name))?;
        Ok(&self.last)
    }
}

fn examine_folder(Amcaf { files, .. }: &mut Amcaf, amos: &mut Amos, name: &[u8]) -> Result {
    files.stop();
    files.examine(amos, name)?;
    require(files.last.size.is_none(), ErrorCode::I_O_ERROR)?;
    files.scan = Some(amos.files.scan(name)?);
    Ok(())
}

fn examine_next(Amcaf { files, .. }: &mut Amcaf, amos: &mut Amos) -> Result<Vec<u8>> {
    amos.amiga.spend(cost::FOLDER_ENTRY);
    let Some(object) = prepared(files.scan.as_mut(), "Examine Dir")?.advance() else {
        (files.scan, files.error) = (None, NO_MORE_ENTRIES);
        return Ok(Vec::new());
    };
    files.last = object.clone();
    Ok(files.last.name.as_bytes().into())
}

fn protection_letters(_: &mut Amcaf, _: &mut Amos, bits: i32) -> Vec<u8> {
    // The low four bits forbid what their letters allow.
    let holds = bits as u8 ^ 0x0F;
    (0..).zip(b"hsparwed").map(|(n, &it)| if holds << n & 0x80 == 0 { b'-' } else { it }).collect()
}

fn protect(_: &mut Amcaf, amos: &mut Amos, name: &[u8], bits: i32) -> Result {
    amos.files.details_mut(name).map(|details| details.protection = bits)
}

fn set_comment(_: &mut Amcaf, amos: &mut Amos, name: &[u8], comment: &[u8]) -> Result {
    amos.files.details_mut(name)?.set_comment(comment)
}

fn set_date(_: &mut Amcaf, amos: &mut Amos, name: &[u8], date: i32, time: i32) -> Result {
    amos.files.details_mut(name).map(|details| details.stamp = stamp_of(date, time))
}

fn error_text(_: &mut Amcaf, _: &mut Amos, number: i32) -> Vec<u8> {
    DOS_ERRORS.iter().find(|error| error.0 == number).map_or("", |error| error.1).into()
}
