//! Files and folders by name, and the locks that stand for them. A lock keeps nobody out, since
//! there is nobody else.

use std::collections::BTreeMap;

use super::{Allocations, Answer, Failure, Reply, Request, new_structure, write_longs};
use crate::calendar::Stamp;
use crate::cost;
use crate::files::{BLOCK_BYTES, Files, Scan, split_path};
use crate::kickstart::names::functions;

const MOST_LOCKS: usize = 4096;
/// A `FileLock`, followed by the `DeviceList` of its volume and by the volume's name.
const VOLUME_IN_LOCK: u32 = 16;
const VOLUME: u32 = 20;
const NAME_IN_VOLUME: u32 = 40;
const VOLUME_NAME: u32 = VOLUME + 44;
const LONGEST_VOLUME_NAME: usize = 30;
const LOCK_BYTES: u32 = VOLUME_NAME + 32;
/// In an `InfoData`.
const VALIDATED: u32 = 82;
const DOS_DISK: u32 = u32::from_be_bytes(*b"DOS\0");
const NAME_TOO_LONG: Failure = Failure::Dos(120);

functions! {
    /// Those that change an object by its name.
    pub(in crate::kickstart) enum ChangeFunction {
        DeleteFile Rename SetComment SetProtection SetFileDate
    }
}

functions! {
    /// Those that tell of what is locked.
    pub(in crate::kickstart) enum DescribeFunction {
        Examine ExNext Info NameFromLock
    }
}

functions! {
    /// Those that make or end a lock.
    pub(in crate::kickstart) enum LockFunction {
        Lock CreateDir DupLock ParentDir UnLock CurrentDir
    }
}

struct Lock {
    /// From the volume on. That of a folder ends in `:` or `/`.
    path: Vec<u8>,
    scan: Option<Scan>,
}

#[derive(Default)]
pub(super) struct Locks {
    /// By what the program has for each.
    held: BTreeMap<u32, Lock>,
    /// The last one that was made the current folder.
    current: u32,
}

impl Locks {
    pub(super) fn call(
        &mut self,
        function: LockFunction,
        call: &mut Request,
        files: &mut Files,
        memory: &mut Allocations,
    ) -> Answer {
        use LockFunction::*;
        let d = call.d;
        let path = match function {
            Lock => absolute(files, &call.text(d[1]))?,
            CreateDir => {
                let name = call.text(d[1]);
                files.make_folder(&name)?;
                absolute(files, &name)?
            }
            DupLock => self.path(d[1], files)?,
            ParentDir => match &self.path(d[1], files)?[..] {
                [.., b':'] => return Ok(Reply::Value(0)),
                [path @ .., b'/'] | path => split_path(path).0.to_vec(),
            },
            UnLock => {
                if self.held.remove(&d[1]).is_some() {
                    memory.free(call.amiga, d[1] * 4);
                }
                return Ok(Reply::Done);
            }
            CurrentDir => {
                // `Dir$` may have moved on since.
                let here = files.current_folder();
                let before = match self.held.get(&self.current) {
                    Some(lock) if lock.path == here => self.current,
                    _ => self.add(here, call, memory)?,
                };
                files.enter(&self.path(d[1], files)?)?;
                self.current = d[1];
                return Ok(Reply::Value(before));
            }
        };
        call.amiga.spend(cost::DISK_ACCESS);
        self.add(path, call, memory).map(Reply::Value)
    }

    pub(super) fn describe(
        &mut self,
        function: DescribeFunction,
        call: &mut Request,
        files: &mut Files,
    ) -> Answer {
        use DescribeFunction::*;
        let d = call.d;
        match function {
            Examine => {
                let scan = files.scan(&self.path(d[1], files)?)?;
                call.amiga.write(d[2], &scan.current.info_block());
                call.amiga.spend(cost::DISK_ACCESS);
                if let Some(lock) = self.held.get_mut(&d[1]) {
                    lock.scan = Some(scan);
                }
            }
            ExNext => {
                let scan = self.held.get_mut(&d[1]).and_then(|lock| lock.scan.as_mut());
                let next = scan.and_then(Scan::advance).ok_or(Failure::NO_MORE_ENTRIES)?;
                call.amiga.write(d[2], &next.info_block());
                call.amiga.spend(cost::FOLDER_ENTRY);
            }
            Info => {
                let [used, free] = files.blocks(&self.path(d[1], files)?)?.map(i32::cast_unsigned);
                let (block, volume) = (BLOCK_BYTES as u32, d[1] + VOLUME / 4);
                let info = [0, 0, VALIDATED, used + free, used, block, DOS_DISK, volume, 0];
                write_longs(call.amiga, d[2], &info);
            }
            NameFromLock => {
                let path = self.path(d[1], files)?;
                let name = [path.strip_suffix(b"/").unwrap_or(&path), b"\0"].concat();
                if name.len() > d[3] as usize {
                    return Err(NAME_TOO_LONG);
                }
                call.amiga.write(d[2], &name);
            }
        }
        Ok(true.into())
    }

    /// Lock 0 is the top of the current volume.
    fn path(&self, lock: u32, files: &Files) -> Result<Vec<u8>, Failure> {
        match self.held.get(&lock) {
            Some(lock) => Ok(lock.path.clone()),
            None if lock == 0 => Ok(files.full_path(b":")?),
            None => Err(Failure::BAD_LOCK),
        }
    }

    fn add(
        &mut self,
        path: Vec<u8>,
        call: &mut Request,
        memory: &mut Allocations,
    ) -> Result<u32, Failure> {
        if self.held.len() >= MOST_LOCKS {
            return Err(Failure::NO_MEMORY);
        }
        let lock = new_structure(call.amiga, memory, LOCK_BYTES)?;
        let volume = path.iter().take_while(|&&byte| byte != b':').take(LONGEST_VOLUME_NAME);
        let volume: Vec<_> = volume.copied().collect();
        call.set_field(lock * 4, VOLUME_IN_LOCK, lock + VOLUME / 4);
        call.set_field(lock * 4, VOLUME + NAME_IN_VOLUME, lock + VOLUME_NAME / 4);
        call.amiga.write(lock * 4 + VOLUME_NAME, &[&[volume.len() as u8], &volume[..]].concat());
        self.held.insert(lock, Lock { path, scan: None });
        Ok(lock)
    }
}

/// A path for an object that exists, which holds whatever the current folder becomes.
fn absolute(files: &mut Files, name: &[u8]) -> Result<Vec<u8>, Failure> {
    if files.examine(name)?.size.is_none() {
        return Ok(files.full_path(name)?);
    }
    let (folder, file) = split_path(name);
    // A file is also found by the end of a path whose folder does not exist.
    Ok(files.full_path(folder).map_or(name.to_vec(), |folder| [&folder, file].concat()))
}

pub(super) fn change(function: ChangeFunction, call: &mut Request, files: &mut Files) -> Answer {
    use ChangeFunction::*;
    let d = call.d;
    match function {
        DeleteFile => files.delete(&call.text(d[1]))?,
        Rename => files.rename(&call.text(d[1]), &call.text(d[2]))?,
        SetComment => files.details_mut(&call.text(d[1]))?.set_comment(&call.text(d[2]))?,
        SetProtection => files.details_mut(&call.text(d[1]))?.protection = d[2].cast_signed(),
        SetFileDate => {
            let [days, minutes, ticks] = [0, 4, 8].map(|at| call.field(d[2], at).cast_signed());
            files.details_mut(&call.text(d[1]))?.stamp = Stamp { days, minutes, ticks };
        }
    }
    call.amiga.spend(cost::DISK_ACCESS);
    Ok(true.into())
}
