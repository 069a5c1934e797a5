//! Reads an input file and tells its kind from its content.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use amos_runtime::Disk;
use anyhow::{Context, Result, bail, ensure};
use iff_ilbm::powerpacker;

use crate::footage::heif;
use crate::picture;

const HEAD_BYTES: u64 = 1024;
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
    /// An AmigaDOS floppy image.
    Disk,
}

impl Kind {
    /// The kind of the file at `path`, reading only its start.
    pub fn of(path: &Path) -> Option<Self> {
        Self::of_named(path, &read_head(path).ok()?.1)
    }

    /// The name counts only where the content says nothing.
    fn of_named(path: &Path, head: &[u8]) -> Option<Self> {
        let ending = path.extension().unwrap_or_default();
        let is_foreign = FOREIGN_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known));
        Self::detect(head).or(is_foreign.then_some(Self::Image))
    }

    fn detect(head: &[u8]) -> Option<Self> {
        let starts = |magics: &[&[u8]]| magics.iter().any(|magic| head.starts_with(magic));
        if picture::recognises(head) || heif::is_still(head) {
            Some(Self::Image)
        } else if starts(&[b"PP20\x09"]) {
            Some(Self::Iff)
        } else if !head.contains(&0) || starts(&[b"AMOS ", b"\xFF\xFE", b"\xFE\xFF"]) {
            // Text comes before the four-letter marks, since a listing may begin `FORMAT=1`.
            Some(Self::Program)
        } else if starts(&[b"FORM", b"LIST", b"CAT ", b"PP20"]) {
            Some(Self::Iff)
        } else if starts(&[b"AmBk", b"AmSp", b"AmIc", b"AmBs"]) {
            Some(Self::Bank)
        } else {
            Disk::recognises(head).then_some(Self::Disk)
        }
    }

    /// The kind's name in a sentence, with its article.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Iff => "an IFF file",
            Self::Image => "a picture",
            Self::Program => "an AMOS program",
            Self::Bank => "an AMOS bank",
            Self::Disk => "a disk image",
        }
    }

    fn max_megabytes(self) -> u64 {
        match self {
            Self::Iff | Self::Image => 1024,
            Self::Disk => 256,
            Self::Program | Self::Bank => 16,
        }
    }
}

/// A file that has been read whole.
pub struct InputFile {
    pub path: PathBuf,
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

impl InputFile {
    /// Reads `path`. An empty, unknown or oversized file is refused by name.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let unreadable = || format!("cannot read {name}");
        let (file, mut bytes) = read_head(path).with_context(unreadable)?;
        ensure!(!bytes.is_empty(), "{name} is empty");
        let Some(kind) = Kind::of_named(path, &bytes) else {
            bail!(
                "{name} is not a picture (IFF, PNG, GIF, JPEG, WebP and others), an AMOS program or bank, or an ADF disk"
            );
        };
        let megabytes = kind.max_megabytes();
        let limit = megabytes * MEGABYTE;
        let too_large =
            || format!("{name} is over {megabytes} MB, the limit for {}", kind.describe());
        ensure!(file.metadata().with_context(unreadable)?.len() <= limit, too_large());
        // A pipe has no length to ask for.
        file.take(limit).read_to_end(&mut bytes).with_context(unreadable)?;
        ensure!(bytes.len() as u64 <= limit, too_large());
        let kind = kind_within(&bytes).unwrap_or(kind);
        Ok(Self { path: path.to_owned(), kind, bytes })
    }
}

/// The kind of what PowerPacker has crunched.
fn kind_within(bytes: &[u8]) -> Option<Kind> {
    match powerpacker::unpack(bytes).ok()? {
        Cow::Owned(unpacked) => Kind::detect(&unpacked[..unpacked.len().min(HEAD_BYTES as usize)]),
        Cow::Borrowed(_) => None,
    }
}

fn read_head(path: &Path) -> std::io::Result<(File, Vec<u8>)> {
    let file = File::open(path)?;
    let mut head = Vec::new();
    (&file).take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok((file, head))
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
}
