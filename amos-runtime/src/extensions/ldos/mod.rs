//! LDos, by Niklas Sjöberg: files that are read and written at once, folders, and text in memory.

mod ansi;
mod buffers;
mod codes;
mod cost;
mod dates;
mod devices;
mod files;
mod folders;
mod packing;
mod requester;
mod strings;
mod system;

use amos_vm::{ErrorCode, Result, Stop};

use crate::extension::{Extension, State};
use crate::parts::Amos;

const SLOT: u8 = 10;

pub(super) static EXTENSION: Extension = Extension {
    name: "LDos",
    slot: SLOT,
    is_stock: false,
    tables: &[
        files::KEYWORDS,
        folders::KEYWORDS,
        buffers::KEYWORDS,
        strings::KEYWORDS,
        ansi::KEYWORDS,
        dates::KEYWORDS,
        codes::KEYWORDS,
        packing::KEYWORDS,
        requester::KEYWORDS,
        devices::KEYWORDS,
        system::KEYWORDS,
    ],
    start: Some(|| Box::<Ldos>::default()),
};

#[derive(Default)]
struct Ldos {
    /// The full path that `Lldir$` has chosen. Until then, LDos follows `Dir$`.
    folder: Option<Vec<u8>>,
    walks: folders::Walks,
    line_end: buffers::LineEnd,
    terminal: ansi::Terminal,
    requester: requester::Requester,
    device: devices::Device,
    variables: system::Variables,
}

impl Ldos {
    /// `name` as seen from LDos's own current folder.
    fn path(&self, name: &[u8]) -> Vec<u8> {
        match (&self.folder, name.iter().position(|&byte| byte == b':')) {
            (Some(folder), None) => [folder, name].concat(),
            (Some(folder), Some(0)) => {
                [folder.split(|&byte| byte == b':').next().unwrap_or_default(), name].concat()
            }
            _ => name.into(),
        }
    }
}

/// `Default` changes none of it.
impl State for Ldos {
    fn reset(&mut self, _: &mut Amos) {}

    fn vertical_blank(&mut self, _: &mut Amos) {}
}

/// LDos's own errors, with their numbers.
#[derive(Clone, Copy)]
enum Fault {
    BadChannel = 0,
    ChannelInUse = 1,
    NotOpen = 2,
    BadName = 3,
    BadComment = 5,
    CannotProtect = 6,
    NoEntry = 7,
    StartAfterEnd = 8,
    DeviceInUse = 9,
    NoDevice = 10,
    BadPattern = 16,
    ShortPassword = 17,
    BadArgument = 18,
    NoMoreVolumes = 20,
    TooFewWords = 21,
    NoFolder = 22,
    NotTerminated = 23,
    LongRotation = 26,
    EmptyComparison = 27,
}

impl Fault {
    fn code(self) -> ErrorCode {
        ErrorCode::of_extension(SLOT, self as u8)
    }

    fn words(self) -> &'static str {
        match self {
            Self::BadChannel => "LDos's channels are 1 to 3",
            Self::ChannelInUse => "the channel already has a file",
            Self::NotOpen => "the file is not open",
            Self::BadName => "there is no such file or folder",
            Self::BadComment => "a comment has 1 to 79 characters",
            Self::CannotProtect => "the protection bits cannot be set",
            Self::NoEntry => "no folder is being read",
            Self::StartAfterEnd => "the start lies after the end",
            Self::DeviceInUse => "a device is already open",
            Self::NoDevice => "no device is open",
            Self::BadPattern => "a pattern has a wildcard, and at most 50 characters",
            Self::ShortPassword => "the password is too short",
            Self::BadArgument => "an argument is empty, or a range runs the wrong way",
            Self::NoMoreVolumes => "the list of volumes has ended",
            Self::TooFewWords => "the string has too few words",
            Self::NoFolder => "there is no such folder",
            Self::NotTerminated => "the string must end with Chr$(0)",
            Self::LongRotation => "a rotation is by 0 to 31 bits",
            Self::EmptyComparison => "an empty string cannot be compared",
        }
    }

    /// In the place of an error of AMOS's, whose detail it keeps.
    fn replacing(self, stop: Stop) -> Stop {
        match stop {
            Stop::Error(_, Some(detail)) => self.code().with(format!("{}: {detail}", self.words())),
            Stop::Error(..) => self.into(),
            other => other,
        }
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        fault.code().with(fault.words())
    }
}

/// Raises `fault` unless `condition` holds.
fn ensure(condition: bool, fault: Fault) -> Result {
    if condition { Ok(()) } else { Err(fault.into()) }
}
