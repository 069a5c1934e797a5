//! Open files.

use std::collections::BTreeMap;

use amos_syntax::latin1;
use amos_vm::Stop;

use super::{Allocations, Answer, Failure, Reply, Request, new_structure};
use crate::files::{Files, Handle};
use crate::kickstart::names::functions;
use crate::{cost, memory};

const OLD_FILE: u32 = 1005;
const NEW_FILE: u32 = 1006;
const FROM_START: i32 = -1;
const FROM_HERE: i32 = 0;
const FILE_HANDLE_BYTES: u32 = 44;
const MOST_STREAMS: usize = 256;
const END_OF_FILE: u32 = u32::MAX;

functions! {
    /// Those that take or give an open file.
    pub(in crate::kickstart) enum StreamFunction {
        Open Input Output Close Read FGetC Write WriteChars FPutC FPuts PutStr Flush IsInteractive
        WaitForChar Seek
    }
}

#[derive(Clone, Copy)]
enum Stream {
    File(Handle),
    /// It has nothing to read.
    Shell,
    Nil,
}

#[derive(Default)]
pub(super) struct Streams {
    /// By what the program has for each.
    open: BTreeMap<u32, Stream>,
    /// What `Input` and `Output` give, once they have been asked.
    shell: Option<u32>,
    pub(super) output: Vec<u8>,
}

impl Streams {
    pub(super) fn call(
        &mut self,
        function: StreamFunction,
        call: &mut Request,
        files: &mut Files,
        memory: &mut Allocations,
    ) -> Answer {
        use StreamFunction::*;
        let d = call.d;
        let stream = self.open.get(&d[1]).copied().ok_or(Failure::BAD_LOCK);
        Ok(Reply::Value(match function {
            Open => {
                if self.open.len() >= MOST_STREAMS {
                    return Err(Failure::NO_MEMORY);
                }
                call.amiga.spend(cost::DISK_ACCESS);
                let stream = open(files, &call.text(d[1]), d[2])?;
                self.add(stream, call, memory)?
            }
            Input | Output => match self.shell {
                Some(shell) => shell,
                None => {
                    let shell = self.add(Stream::Shell, call, memory)?;
                    *self.shell.insert(shell)
                }
            },
            Close if self.shell == Some(d[1]) => return Ok(true.into()),
            Close => {
                let stream = stream?;
                self.open.remove(&d[1]);
                memory.free(call.amiga, d[1] * 4);
                if let Stream::File(handle) = stream {
                    // Few programs look at the result, and a save must not be lost unseen.
                    files.close_handle(handle).map_err(Failure::Stop)?;
                }
                return Ok(true.into());
            }
            Read => {
                let bytes = read(files, stream?, d[3].cast_signed().max(0) as usize)?;
                call.amiga.write(d[2], bytes);
                call.amiga.spend(cost::copying(bytes.len()));
                bytes.len() as u32
            }
            FGetC => read(files, stream?, 1)?.first().map_or(END_OF_FILE, |&byte| byte.into()),
            Write => self.write_memory(call, files, stream?, d[2], d[3])?,
            WriteChars => self.write_memory(call, files, Stream::Shell, d[1], d[2])?,
            FPutC => self.write(files, stream?, &[d[2] as u8]).map(|()| d[2])?,
            FPuts => self.write(files, stream?, &call.text(d[2])).map(|()| 0)?,
            PutStr => self.write(files, Stream::Shell, &call.text(d[1])).map(|()| 0)?,
            Flush => return Ok(files.flush().map(|()| true)?.into()),
            IsInteractive => return Ok(matches!(stream?, Stream::Shell).into()),
            WaitForChar => return Ok(false.into()),
            Seek => match stream? {
                Stream::File(handle) => {
                    seek(files, handle, d[2].cast_signed(), d[3].cast_signed())?
                }
                _ => return Err(Failure::BAD_SEEK),
            },
        }))
    }

    fn add(
        &mut self,
        stream: Stream,
        call: &mut Request,
        memory: &mut Allocations,
    ) -> Result<u32, Failure> {
        let number = new_structure(call.amiga, memory, FILE_HANDLE_BYTES)?;
        self.open.insert(number, stream);
        Ok(number)
    }

    fn write_memory(
        &mut self,
        call: &mut Request,
        files: &mut Files,
        stream: Stream,
        address: u32,
        length: u32,
    ) -> Result<u32, Failure> {
        let bytes = memory::read(call.amiga, address, length.cast_signed().max(0) as usize)?;
        call.amiga.spend(cost::copying(bytes.len()));
        self.write(files, stream, &bytes).map(|()| bytes.len() as u32)
    }

    fn write(&mut self, files: &mut Files, stream: Stream, bytes: &[u8]) -> Result<(), Failure> {
        match stream {
            Stream::File(handle) => files.write_handle(handle, bytes)?,
            Stream::Shell => self.output.extend(bytes),
            Stream::Nil => {}
        }
        Ok(())
    }
}

fn open(files: &mut Files, name: &[u8], mode: u32) -> Result<Stream, Failure> {
    match &name.to_ascii_uppercase()[..] {
        b"*" | b"CONSOLE:" => return Ok(Stream::Shell),
        [b'N', b'I', b'L', b':', ..] => return Ok(Stream::Nil),
        [b'C', b'O', b'N', b':', ..] | [b'R', b'A', b'W', b':', ..] => {
            let window = format!("the Workbench window {:?}", latin1::decode(name));
            return Err(Stop::unsupported(window).into());
        }
        _ => {}
    }
    let handle = Handle::of_system().find(|&it| !files.is_open(it)).ok_or(Failure::NO_MEMORY)?;
    let is_new = mode == NEW_FILE || mode != OLD_FILE && !files.exists(name);
    if !is_new && files.examine(name)?.size.is_none() {
        return Err(Failure::WRONG_TYPE);
    }
    files.open_handle(handle, name, is_new)?;
    Ok(Stream::File(handle))
}

fn read(files: &mut Files, stream: Stream, count: usize) -> Result<&[u8], Failure> {
    Ok(if let Stream::File(handle) = stream { files.read_handle(handle, count)? } else { &[] })
}

/// Gives the position before.
fn seek(files: &mut Files, handle: Handle, distance: i32, mode: i32) -> Result<u32, Failure> {
    let before = files.seek_handle(handle, None)?;
    let origin = match mode {
        ..=FROM_START => 0,
        FROM_HERE => before,
        _ => files.length_of_handle(handle)?,
    };
    let wanted = origin.checked_add_signed(distance as isize);
    let has_moved = Some(files.seek_handle(handle, wanted)?) == wanted;
    if has_moved { Ok(before as u32) } else { Err(Failure::BAD_SEEK) }
}
