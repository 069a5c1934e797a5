//! Walks through folders, and through the list of volumes.

use std::collections::BTreeMap;

use amos_syntax::Keyword;
use amos_system::cost;
use amos_system::files::{DiskObject, Name, Scan};
use amos_vm::{ErrorCode, Result, require};

use super::{Fault, Ldos, ensure};
use crate::commands::files::disk;
use crate::parts::Amos;
use crate::table::keywords;

const MOST_PUSHED: usize = 1024;
/// What `Ldev First` writes: a kind, and then what only a drive has.
const VOLUME_INFO_BYTES: usize = 80;
const ASSIGN: i32 = 1;
const VOLUME: i32 = 2;

#[derive(Default)]
pub(super) struct Walks {
    scan: Option<Scan>,
    /// By the numbers that stand for their locks in the program's memory.
    pushed: BTreeMap<u32, Scan>,
    last_lock: u32,
    /// The names that `Ldev Next` has yet to give, and whether each is a whole volume.
    volumes: Option<std::vec::IntoIter<(Name, bool)>>,
}

/// The function of a keyword that tells of the entry which has just been read.
macro_rules! of_entry {
    ($tell:expr) => {
        |ldos: &mut Ldos, _: &mut Amos| ldos.walks.current().map($tell)
    };
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Begins to read a folder, and gives its own name.
    "Lcat First" { 0x00FC "(path$) -> text" => begin }
    /// The next name in the folder, and an empty string after the last.
    "Lcat Next" { 0x010E "-> text" => next }
    /// Positive if the entry that has just been read is a folder, and negative for a file.
    "Lcat Type" { 0x011E "-> int" => of_entry!(DiskObject::kind) }
    /// The protection bits of the entry that has just been read.
    "Lcat Prot" { 0x012E "-> int" => of_entry!(|entry| entry.details.protection) }
    /// The length of the entry that has just been read; 0 for a folder.
    "Lcat Size" { 0x013E "-> int" => of_entry!(DiskObject::length) }
    /// How many blocks the entry that has just been read takes.
    "Lcat Blocks" { 0x014E "-> int" => of_entry!(DiskObject::blocks) }
    /// The date of the entry that has just been read, in days since 1978 began.
    "Lcat Stamp" { 0x0160 "-> int" => of_entry!(|entry| entry.details.stamp.days) }
    /// The comment of the entry that has just been read.
    "Lcat Comment" { 0x0170 "-> text" => of_entry!(|entry| entry.details.comment().to_vec()) }
    /// Puts the reading of a folder aside, in 264 bytes of memory.
    "Lcat Push" { 0x047E "address" => push }
    /// Goes on with the folder that `Lcat Push` has put aside.
    "Lcat Pull" { 0x048E "address" => pull }
    /// The first volume or assign, without its colon. It writes 80 bytes, of which the first long
    /// word is 1 for an assign and 2 for a volume.
    "Ldev First" { 0x04F0 "(address) -> text" => first_volume }
    /// The next volume or assign, and an empty string after the last.
    "Ldev Next" { 0x0502 "(address) -> text" => next_volume }
};

impl Walks {
    fn current(&self) -> Result<&DiskObject> {
        Ok(&self.scan.as_ref().ok_or(Fault::NoEntry)?.current)
    }
}

fn begin(ldos: &mut Ldos, amos: &mut Amos, name: &[u8]) -> Result<Vec<u8>> {
    ensure(!name.is_empty(), Fault::BadName)?;
    let scan = disk(amos).scan(&ldos.path(name)).map_err(|stop| Fault::BadName.replacing(stop))?;
    Ok(ldos.walks.scan.insert(scan).current.name.as_bytes().into())
}

fn next(Ldos { walks, .. }: &mut Ldos, amos: &mut Amos) -> Result<Vec<u8>> {
    amos.amiga.spend(cost::FOLDER_ENTRY);
    if let Some(entry) = walks.scan.as_mut().ok_or(Fault::NoEntry)?.advance() {
        return Ok(entry.name.as_bytes().into());
    }
    walks.scan = None;
    Ok(Vec::new())
}

fn push(Ldos { walks, .. }: &mut Ldos, amos: &mut Amos, address: i32) -> Result {
    require(walks.pushed.len() < MOST_PUSHED, ErrorCode::OUT_OF_MEMORY)?;
    let (mut lock, mut info) = (0, vec![0; DiskObject::INFO_BYTES]);
    if let Some(scan) = walks.scan.take() {
        walks.last_lock = walks.last_lock % u32::MAX + 1;
        (lock, info) = (walks.last_lock, scan.current.info_block());
        walks.pushed.insert(lock, scan);
    }
    amos.amiga.write(address as u32, &[&lock.to_be_bytes()[..], &info].concat());
    Ok(())
}

fn pull(Ldos { walks, .. }: &mut Ldos, amos: &mut Amos, address: i32) {
    walks.scan = walks.pushed.remove(&u32::from_be_bytes(amos.amiga.peek(address as u32)));
}

fn first_volume(ldos: &mut Ldos, amos: &mut Amos, address: i32) -> Result<Vec<u8>> {
    let volumes = amos.files.devices().map(|(name, is_volume)| (name.clone(), is_volume));
    ldos.walks.volumes = Some(volumes.collect::<Vec<_>>().into_iter());
    next_volume(ldos, amos, address)
}

fn next_volume(Ldos { walks, .. }: &mut Ldos, amos: &mut Amos, address: i32) -> Result<Vec<u8>> {
    let Some((name, is_volume)) = walks.volumes.as_mut().ok_or(Fault::NoMoreVolumes)?.next() else {
        walks.volumes = None;
        return Ok(Vec::new());
    };
    let mut info = if is_volume { VOLUME } else { ASSIGN }.to_be_bytes().to_vec();
    info.resize(VOLUME_INFO_BYTES, 0);
    amos.amiga.write(address as u32, &info);
    Ok(name.as_bytes().into())
}
