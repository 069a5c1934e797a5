//! ZIP, LHA and gzip. Every name and size is checked before anything is unpacked.

use std::io::Cursor;

use delharc::header::ext::{EXT_HEADER_FILENAME, EXT_HEADER_PATH};
use delharc::{LhaDecodeReader, LhaHeader};
use flate2::bufread::GzDecoder;
use zip::ZipArchive;

use super::contents::{Contents, DiskError, Room, member_path, read_exactly};
use crate::files::name::{self, Name};

impl Contents {
    fn add_member(&mut self, path: Vec<Name>, file: Option<Vec<u8>>) {
        match file {
            Some(file) => self.add(path, Some(file)),
            None => self.damaged.push(name::join(&path)),
        }
    }
}

pub(super) fn zip(file: &[u8], room: &mut Room) -> Result<Contents, DiskError> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(DiskError::damaged)?;
    let (mut contents, mut members) = (Contents::default(), Vec::new());
    for index in 0..archive.len() {
        let member = archive.by_index_data(index).map_err(DiskError::damaged)?;
        room.claim(member.size())?;
        match member_path(member.name_raw())? {
            Some(path) if member.is_dir() => contents.add(path, None),
            Some(path) if !member.is_symlink() => members.push((index, path, member.size())),
            _ => {}
        }
    }
    for (index, path, size) in members {
        let member = archive.by_index(index).ok();
        contents.add_member(path, member.and_then(|member| read_exactly(member, size).ok()));
    }
    Ok(contents)
}

pub(super) fn lha(file: &[u8], room: &mut Room) -> Result<Contents, DiskError> {
    let open = || LhaDecodeReader::new(Cursor::new(file)).map_err(DiskError::damaged);
    let (mut archive, mut paths) = (open()?, Vec::new());
    let is_whole = loop {
        room.claim(archive.header().original_size)?;
        paths.push(member_path(&stored_path(archive.header()))?);
        match archive.seek_next_file() {
            Ok(true) => {}
            end => break end.is_ok(),
        }
    };
    let (mut archive, mut contents) = (open()?, Contents::default());
    for path in paths {
        match path {
            Some(path) if archive.header().is_directory() => contents.add(path, None),
            Some(path) => {
                let size = archive.header().original_size;
                let file = read_exactly(&mut archive, size).ok();
                contents.add_member(path, file.filter(|_| archive.crc_is_ok()));
            }
            None => {}
        }
        if !archive.seek_next_file().unwrap_or(false) {
            break;
        }
    }
    contents.damaged.extend((!is_whole).then(|| "/".into()));
    Ok(contents)
}

/// The library's own paths drop `..` without a word, and escape Latin-1.
fn stored_path(header: &LhaHeader) -> Vec<u8> {
    let extra = |kind| header.iter_extra().find_map(|extra| extra.strip_prefix(&[kind]));
    let name = extra(EXT_HEADER_FILENAME).unwrap_or(&header.filename);
    // On the Amiga, a file's comment follows its name.
    let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
    [extra(EXT_HEADER_PATH).unwrap_or_default(), b"/", name].concat()
}

/// The one file that it holds.
pub(super) fn gzip(file: &[u8], room: &mut Room) -> Result<Vec<u8>, DiskError> {
    let size = file.last_chunk().map_or(0, |&size| u32::from_le_bytes(size)).into();
    room.claim(size)?;
    read_exactly(GzDecoder::new(file), size).map_err(DiskError::damaged)
}
