//! Reads an input file and tells its kind from its content.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use amos_runtime::banks::SavedBank;
use amos_runtime::{Disk, LoadError, MAX_DISK_BYTES, MountError, Notation};
use iff_ilbm::powerpacker;

use crate::error::{Error, Result};
use crate::picture;

/// A hard disk may have its mark in any of its first 16 blocks.
const HEAD_BYTES: u64 = 8192;
const MEGABYTE: u64 = 1 << 20;
/// Pictures that are left to ffmpeg. Several have no mark to know them by.
const FOREIGN_ENDINGS: [&str; 16] = [
    "dds", "dpx", "exr", "hdr", "ico", "j2k", "jp2", "jxl", "pct", "pcx", "pict", "psd", "ras",
    "rgb", "sgi", "tga",
];

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An IFF picture or animation, perhaps crunched with PowerPacker.
    Iff,
    /// A picture in any other format.
    Image,
    /// An AMOS program, as text or tokenised.
    Program,
    /// One or more AMOS memory banks.
    Bank,
    /// A disk image or an archive.
    Disk,
    /// A folder, which has no bytes of its own.
    Folder,
}

impl Kind {
    /// The kind of the file at `path`, reading only its start.
    pub fn of(path: &Path, reader: impl Read) -> Option<Self> {
        Self::of_named(path, &read_head(reader).ok()?)
    }

    /// The name counts only where the content says nothing.
    fn of_named(path: &Path, head: &[u8]) -> Option<Self> {
        let ending = path.extension().unwrap_or_default();
        let is_foreign = FOREIGN_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known));
        Self::detect(head).or(is_foreign.then_some(Self::Image))
    }

    fn detect(head: &[u8]) -> Option<Self> {
        // A listing may begin like a four-letter mark, as in `FORMAT=1`.
        let is_binary = head.iter().take(1024).any(|&byte| byte == 0);
        if picture::recognises(head) || picture::is_heif(head) {
            Some(Self::Image)
        } else if head.starts_with(b"PP20\x09") || is_binary && picture::is_iff(head) {
            Some(Self::Iff)
        } else if is_binary && SavedBank::recognises(head) {
            Some(Self::Bank)
        } else if is_binary && Disk::recognises(head) {
            Some(Self::Disk)
        } else {
            // NULs may pad the end of a listing, but also a header that starts with a control code.
            let is_code = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
            let is_header = is_binary && head.first().is_some_and(is_code);
            Notation::of(head).filter(|_| !is_header).map(|_| Self::Program)
        }
    }

    /// The kind's name in a sentence, with its article.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Iff => "an IFF file",
            Self::Image => "a picture",
            Self::Program => "an AMOS program",
            Self::Bank => "an AMOS bank",
            Self::Disk => "a disk image or an archive",
            Self::Folder => "a folder",
        }
    }

    fn max_megabytes(self) -> u64 {
        match self {
            Self::Iff | Self::Image => 1024,
            Self::Disk | Self::Folder => MAX_DISK_BYTES / MEGABYTE,
            Self::Program | Self::Bank => 16,
        }
    }
}

/// A file that has been read whole.
pub struct InputFile {
    /// Its name, as the user gave it.
    pub path: PathBuf,
    /// What it holds.
    pub kind: Kind,
    /// As stored, even if crunched.
    pub bytes: Vec<u8>,
}

impl InputFile {
    /// Reads the file called `path`, of `length` bytes if that is known. An empty, unknown or
    /// oversized file is refused by name.
    pub fn read(path: &Path, mut reader: impl Read, length: Option<u64>) -> Result<Self> {
        let unreadable = |cause| Error::unreadable(path, cause);
        let mut bytes = read_head(&mut reader).map_err(unreadable)?;
        let path = path.to_owned();
        if bytes.is_empty() {
            return Err(Error::EmptyFile(path));
        }
        let Some(kind) = Kind::of_named(&path, &bytes) else {
            return Err(match LoadError::of_executable(&bytes) {
                Some(source) => Error::Load { name: path.display().to_string(), source },
                None => Error::UnknownFile(path),
            });
        };
        let megabytes = kind.max_megabytes();
        let (limit, length) = (megabytes * MEGABYTE, length.unwrap_or(0));
        if length <= limit {
            bytes.reserve(length as usize);
            reader.take(limit).read_to_end(&mut bytes).map_err(unreadable)?;
        }
        if length.max(bytes.len() as u64) > limit {
            return Err(Error::FileTooLarge { path, megabytes, kind: kind.describe() });
        }
        Ok(Self { path, kind: kind_within(&bytes).unwrap_or(kind), bytes })
    }

    /// How it is stored, if it is a program.
    pub fn notation(&self) -> Option<Notation> {
        let bytes = (self.kind == Kind::Program).then_some(&self.bytes)?;
        Notation::of(&powerpacker::unpack(bytes).ok()?)
    }

    /// Its files, if it is a disk image.
    pub fn disk(&self) -> Result<Disk> {
        Disk::from_image(&self.bytes, &self.path.display().to_string()).map_err(|cause| {
            MountError::NotADisk { path: self.path.clone(), cause: cause.to_string() }.into()
        })
    }
}

/// The kind of what PowerPacker has crunched.
fn kind_within(bytes: &[u8]) -> Option<Kind> {
    match powerpacker::unpack(bytes).ok()? {
        Cow::Owned(unpacked) => Kind::detect(&unpacked[..unpacked.len().min(HEAD_BYTES as usize)]),
        Cow::Borrowed(_) => None,
    }
}

fn read_head(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    reader.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_that_starts_like_a_magic_number_is_still_a_program() {
        for listing in
            ["FORMAT=1\n", "DOSE=2", "LIST$=\"a\"", "PP20=3", "BMAX=1", "P1=0", "P2\nEnd"]
        {
            assert_eq!(Kind::detect(listing.as_bytes()), Some(Kind::Program), "{listing}");
        }
        assert_eq!(Kind::detect(b"FORM\0\0\0\x04ILBM"), Some(Kind::Iff));
        assert_eq!(Kind::detect(b"DOS\0\0\0"), Some(Kind::Disk));
        assert_eq!(Kind::detect(b"\x7fELF\0"), None);
    }

    #[test]
    fn programs_and_banks_are_what_the_runtime_takes_for_them() {
        assert_eq!(Kind::detect(b"Print 1\n\0\0"), Some(Kind::Program));
        assert_eq!(Kind::detect(b"AMOS Pro101v\0\x01\0\0\0\0\0\x02"), Some(Kind::Program));
        assert_eq!(Kind::detect(b"AmSp\0\x02"), Some(Kind::Bank));
        assert_eq!(Kind::detect(b"AmBk=1"), Some(Kind::Program));
        assert_eq!(Kind::detect(&[0; 512]), None);
    }
}
