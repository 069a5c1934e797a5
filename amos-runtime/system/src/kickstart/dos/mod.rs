//! AmigaDOS, on the program's sandbox.

mod locks;
mod streams;

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, Stop};

use locks::{ChangeFunction, DescribeFunction, LockFunction, Locks};
use streams::{StreamFunction, Streams};

use super::allocations::Allocations;
use super::layout::PROCESS;
use super::names::functions;
use super::request::{Reply, Request};
use crate::calendar::Stamp;
use crate::files::{DiskObject, Files, split_path};

/// Where a process keeps what `IoErr` gives.
const LAST_ERROR: u32 = PROCESS + 148;
/// The kind of `AllocDosObject` that is a `FileInfoBlock`.
const INFO_BLOCK: u32 = 2;

functions! {
    /// Those that need no file.
    pub(super) enum OtherFunction {
        IoErr SetIoErr DateStamp Delay AllocDosObject FreeDosObject FilePart CheckSignal
    }
}

#[derive(Clone, Copy)]
pub(super) enum DosFunction {
    Stream(StreamFunction),
    Lock(LockFunction),
    Describe(DescribeFunction),
    Change(ChangeFunction),
    Other(OtherFunction),
}

impl DosFunction {
    pub(super) fn named(name: &str) -> Option<Self> {
        (StreamFunction::named(name).map(Self::Stream))
            .or(LockFunction::named(name).map(Self::Lock))
            .or(DescribeFunction::named(name).map(Self::Describe))
            .or(ChangeFunction::named(name).map(Self::Change))
            .or(OtherFunction::named(name).map(Self::Other))
    }
}

/// Why a function has failed.
enum Failure {
    /// For `IoErr` to tell.
    Dos(u32),
    /// It stops the program.
    Stop(Stop),
}

impl Failure {
    const NO_MEMORY: Self = Self::Dos(103);
    const BAD_LOCK: Self = Self::Dos(211);
    const WRONG_TYPE: Self = Self::Dos(212);
    const BAD_SEEK: Self = Self::Dos(219);
    const NO_MORE_ENTRIES: Self = Self::Dos(232);
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        let Stop::Error(code, _) = stop else {
            return Self::Stop(stop);
        };
        Self::Dos(match code {
            ErrorCode::I_O_ERROR => 202,
            ErrorCode::FILE_ALREADY_EXISTS => 203,
            ErrorCode::FILE_NOT_FOUND | ErrorCode::DIRECTORY_NOT_FOUND => 205,
            ErrorCode::ILLEGAL_CALL | ErrorCode::ILLEGAL_FILE_NAME => 210,
            ErrorCode::DISC_IS_WRITE_PROTECTED => 214,
            ErrorCode::DIRECTORY_NOT_EMPTY => 216,
            ErrorCode::DEVICE_NOT_AVAILABLE => 218,
            ErrorCode::DISC_FULL => 221,
            ErrorCode::FILE_IS_WRITE_PROTECTED => 223,
            _ => return Self::Stop(stop),
        })
    }
}

type Answer = std::result::Result<Reply, Failure>;

#[derive(Default)]
pub(super) struct Dos {
    streams: Streams,
    locks: Locks,
}

impl Dos {
    pub(super) fn call(
        &mut self,
        function: DosFunction,
        call: &mut Request,
        files: &mut Files,
        memory: &mut Allocations,
    ) -> Result<Reply> {
        let answer = match function {
            DosFunction::Stream(function) => self.streams.call(function, call, files, memory),
            DosFunction::Lock(function) => self.locks.call(function, call, files, memory),
            DosFunction::Describe(function) => self.locks.describe(function, call, files),
            DosFunction::Change(function) => locks::change(function, call, files),
            DosFunction::Other(function) => Ok(call_other(function, call, memory)),
        };
        match answer {
            Ok(reply) => Ok(reply),
            Err(Failure::Stop(stop)) => Err(stop),
            Err(Failure::Dos(number)) => {
                call.amiga.set_long(LAST_ERROR, number);
                use StreamFunction::{FGetC, FPutC, FPuts, Read, Seek, Write};
                let is_counting = matches!(
                    function,
                    DosFunction::Stream(Read | Write | Seek | FGetC | FPutC | FPuts)
                );
                Ok(is_counting.into())
            }
        }
    }

    /// What has been written to the program's shell since this was last asked.
    pub(super) fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.streams.output)
    }
}

fn call_other(function: OtherFunction, call: &mut Request, memory: &mut Allocations) -> Reply {
    use OtherFunction::*;
    let (d, amiga) = (call.d, &mut *call.amiga);
    Reply::Value(match function {
        IoErr => amiga.long(LAST_ERROR),
        SetIoErr => {
            let before = amiga.long(LAST_ERROR);
            amiga.set_long(LAST_ERROR, d[1]);
            before
        }
        DateStamp => {
            let Stamp { days, minutes, ticks } = Stamp::now(&amiga.clock);
            write_longs(amiga, d[1], &[days, minutes, ticks].map(i32::cast_unsigned));
            d[1]
        }
        Delay => {
            let frames = i64::from(d[1].min(i32::MAX as u32));
            amiga.clock.set_remaining(amiga.clock.remaining() - frames * amiga.clock.per_frame());
            0
        }
        AllocDosObject if d[1] == INFO_BLOCK => {
            memory.allocate(amiga, DiskObject::INFO_BYTES as u32, 0)
        }
        FreeDosObject => {
            memory.free(amiga, d[2]);
            0
        }
        FilePart => d[1].wrapping_add(split_path(&call.text(d[1])).0.len() as u32),
        // Ctrl-C is AMOS's to see.
        CheckSignal => 0,
        AllocDosObject => return Reply::Unknown,
    })
}

fn write_longs(amiga: &mut Amiga, address: u32, longs: &[u32]) {
    amiga.write(address, &longs.iter().flat_map(|long| long.to_be_bytes()).collect::<Vec<_>>());
}

/// A cleared structure, by its address in long words, as AmigaDOS counts.
fn new_structure(
    amiga: &mut Amiga,
    memory: &mut Allocations,
    bytes: u32,
) -> std::result::Result<u32, Failure> {
    Some(memory.allocate(amiga, bytes, 0) / 4).filter(|&it| it != 0).ok_or(Failure::NO_MEMORY)
}
