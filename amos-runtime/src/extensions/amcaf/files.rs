//! Whole files, volumes and paths.

use amos_syntax::{Keyword, latin1};
use amos_system::files::{DosPattern, Name, split_path};
use amos_vm::{ErrorCode, Result};

use super::operands::{WORK, contents, store};
use crate::commands::banks::{read, write};
use crate::extensions::music::{load_bytes, save_bytes};
use crate::parts::Amos;
use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Loads any file into a new work bank; in chip RAM if its number is negative.
    "Wload" { 0x0456 "file$,bank" => load::<false> }
    /// Loads any file into a new data bank; in chip RAM if its number is negative.
    "Dload" { 0x0464 "file$,bank" => load::<true> }
    /// Saves the contents of a bank, with no header.
    "Wsave" { 0x0472 "file$,bank" [Leaves] => save }
    /// The same as `Wsave`.
    "Dsave" { 0x0480 "file$,bank" [Leaves] => save }
    /// Copies a file.
    "File Copy" { 0x048E "file$ To copy$" [Leaves] => copy }
    /// Reads up to so many bytes from an open file into memory or a bank.
    "Sload" { 0x17A6 "file To address,length" => load_bytes }
    /// Writes memory to an open file.
    "Ssave" {
        0x17B6 "file,start To end" [Leaves] => |amos: &mut Amos, file: i32, start: i32, end: i32| {
            save_bytes(amos, file, amos.banks.start_or_address(start)? as i32, end)
        },
    }
    /// 0 for a volume that can be written to and is not in use, as each is here.
    "Disk State" { 0x02BE "(volume$) -> int" => disk_state }
    /// What stands before the colon of a path: 0 a drive, 1 an assign, 2 the name of a volume.
    "Disk Type" { 0x02D0 "(path$) -> int" => disk_type }
    /// The slot, from 0 to 71, in which AmigaDOS keeps a name in its folder.
    "Dos Hash" { 0x02E0 "(name$) -> int" [Computes] => hash }
    /// The last part of a path.
    "Filename$" {
        0x02F0 "(path$) -> text" [Computes] => |_: &mut Amos, path: &[u8]| split_path(path).1.to_vec(),
    }
    /// A path without its last part, and without the slash before that.
    "Path$" { 0x03E0 "(path$) -> text" [Computes] => folder }
    /// A path with a slash added, if it needs one before a file's name.
    "Extpath$" { 0x03EC "(path$) -> text" [Computes] => extended }
    /// 1 if a name fits an AmigaDOS pattern in any letter case, or else 0. `*` is the same as `#?`.
    "Pattern Match" { 0x0300 "(name$,pattern$) -> int" [Computes] => matches }
    /// The tool types in the icon of a file, each on a line.
    "Tool Types$" { 0x09D6 "(file$) -> text" => tool_types }
};

fn load<const IS_DATA: bool>(amos: &mut Amos, name: &[u8], bank: i32) -> Result {
    let file = read(amos, name)?;
    store(amos, bank, if IS_DATA { b"Datas   " } else { WORK }, IS_DATA, &file)
}

fn save(amos: &mut Amos, name: &[u8], bank: i32) -> Result {
    let (_, bytes) = contents(amos, bank, None)?;
    write(amos, name, &bytes)
}

fn copy(amos: &mut Amos, name: &[u8], copy: &[u8]) -> Result {
    let file = read(amos, name)?;
    write(amos, copy, &file)
}

/// What stands before the colon, and whether that is a whole volume.
fn device(amos: &Amos, path: &[u8]) -> Result<(Name, bool)> {
    let current = amos.files.current_folder();
    let path = if path.contains(&b':') { path } else { &current };
    let colon = path.iter().position(|&byte| byte == b':').ok_or(ErrorCode::ILLEGAL_CALL)?;
    let wanted = Name::new(&path[..colon]);
    let listed = amos.files.devices().find(|(name, _)| **name == wanted);
    let reached = || amos.files.volume_info(&path[..=colon]).ok().map(|_| true);
    let is_volume = listed.map(|(_, is_volume)| is_volume).or_else(reached);
    let missing = || ErrorCode::FILE_NOT_FOUND.with(format!("{wanted}: is not mounted"));
    let is_volume = is_volume.ok_or_else(missing)?;
    Ok((wanted, is_volume))
}

fn disk_state(amos: &mut Amos, path: &[u8]) -> Result<i32> {
    device(amos, path).map(|_| 0)
}

fn disk_type(amos: &mut Amos, path: &[u8]) -> Result<i32> {
    let (name, is_volume) = device(amos, path)?;
    Ok(match &name.as_bytes().to_ascii_uppercase()[..] {
        b"RAM" | [b'D', b'F' | b'H', b'0'..=b'9'] => 0,
        b"SYS" => 1,
        _ => 1 + i32::from(is_volume),
    })
}

fn hash(_: &mut Amos, name: &[u8]) -> i32 {
    let add = |hash, byte: &u8| (13 * hash + i32::from(byte.to_ascii_uppercase())) & 0x7FF;
    name.iter().fold(name.len() as i32, add) % 72
}

fn folder(_: &mut Amos, path: &[u8]) -> Vec<u8> {
    let (folder, _) = split_path(path);
    folder.strip_suffix(b"/").unwrap_or(folder).to_vec()
}

fn extended(_: &mut Amos, path: &[u8]) -> Vec<u8> {
    [path, if split_path(path).1.is_empty() { b"" } else { b"/" }].concat()
}

fn matches(_: &mut Amos, name: &[u8], pattern: &[u8]) -> Result<i32> {
    let pattern = if pattern.is_empty() { b"*" } else { pattern };
    let parts: Vec<_> = pattern.split(|&byte| byte == b'*').collect();
    let pattern = DosPattern::parse(&parts.join(&b"#?"[..]).to_ascii_uppercase());
    Ok(pattern.ok_or(ErrorCode::ILLEGAL_CALL)?.matches(&name.to_ascii_uppercase())?.into())
}

fn tool_types(amos: &mut Amos, name: &[u8]) -> Result<Vec<u8>> {
    let name = [name, b".info"].concat();
    let lines = read(amos, &name).ok().and_then(|icon| tool_types_in(&icon));
    let cause = || format!("{} is missing or not an icon", latin1::decode(&name));
    lines.ok_or_else(|| ErrorCode::I_O_ERROR.with(cause()))
}

/// An icon is a `DiskObject`, and then whatever each of its pointers that is not null stands for.
fn tool_types_in(icon: &[u8]) -> Option<Vec<u8>> {
    const MAGIC: [u8; 2] = [0xE3, 0x10];
    const IMAGES: [usize; 2] = [22, 26];
    const DEFAULT_TOOL: usize = 50;
    const TOOL_TYPES: usize = 54;
    const DRAWER: usize = 66;
    fn take<'a>(rest: &mut &'a [u8], count: usize) -> Option<&'a [u8]> {
        rest.split_off(..count)
    }
    let number = |bytes: &[u8]| bytes.iter().fold(0, |n, &byte| n << 8 | usize::from(byte));
    let rest = &mut &*icon;
    let header = take(rest, 78).filter(|header| header.starts_with(&MAGIC))?;
    let has = |pointer: usize| number(&header[pointer..][..4]) != 0;
    take(rest, if has(DRAWER) { 56 } else { 0 })?;
    for _ in IMAGES.into_iter().filter(|&image| has(image)) {
        let image = take(rest, 20)?;
        let [width, height, depth] = [4, 6, 8].map(|at| number(&image[at..][..2]));
        take(rest, (2 * width.div_ceil(16) * height).checked_mul(depth)?)?;
    }
    let line = |rest: &mut &[u8]| {
        let length = number(take(rest, 4)?);
        Some([take(rest, length)?.split(|&byte| byte == 0).next()?, b"\r\n"].concat())
    };
    if has(DEFAULT_TOOL) {
        line(rest)?;
    }
    let pointers = if has(TOOL_TYPES) { number(take(rest, 4)?) / 4 } else { 0 };
    let lines: Option<Vec<_>> = (1..pointers).map(|_| line(rest)).collect();
    Some(lines?.concat())
}
