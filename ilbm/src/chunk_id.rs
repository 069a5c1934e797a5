//! The names of chunks.

use std::fmt;

/// The four-letter name of a chunk, or the type of a `FORM`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChunkId(pub [u8; 4]);

macro_rules! chunk_ids {
    ($($name:ident $bytes:literal $doc:literal;)*) => {
        impl ChunkId {
            $(#[doc = $doc] pub const $name: Self = Self(*$bytes);)*
        }
    };
}

chunk_ids! {
    FORM b"FORM" "A group of chunks.";
    CAT b"CAT " "A row of groups.";
    LIST b"LIST" "A row of groups that share properties.";
    PROP b"PROP" "The properties that a `LIST` gives to its forms of one type.";
    ILBM b"ILBM" "A picture in interleaved bitplanes.";
    PBM b"PBM " "A picture with one byte per pixel, from Deluxe Paint on the PC.";
    ACBM b"ACBM" "A picture with one whole bitplane after another.";
    ANIM b"ANIM" "An animation.";
    BMHD b"BMHD" "The bitmap header.";
    CMAP b"CMAP" "The palette.";
    CMYK b"CMYK" "The palette as printer's inks, from Soft-Logik.";
    CAMG b"CAMG" "The Amiga display mode.";
    CRNG b"CRNG" "A Deluxe Paint cycling range.";
    CCRT b"CCRT" "A Graphicraft cycling range.";
    DRNG b"DRNG" "A Deluxe Paint IV cycling range.";
    BODY b"BODY" "The pixels of an ILBM or PBM.";
    ABIT b"ABIT" "The pixels of an ACBM.";
    VDAT b"VDAT" "One plane in the Atari ST's vertical compression.";
    SHAM b"SHAM" "Sliced HAM: a palette for each line.";
    CTBL b"CTBL" "Digi-View's palette for each line.";
    PCHG b"PCHG" "Palette changes by line.";
    TINY b"TINY" "A thumbnail, from Deluxe Paint on the PC.";
    ANHD b"ANHD" "The header of an animation frame.";
    DLTA b"DLTA" "The changes that make an animation frame.";
    DPAN b"DPAN" "Deluxe Paint's animation settings.";
}

impl ChunkId {
    /// The name that `bytes` starts with, if it is printable as IFF demands.
    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let name = *bytes.first_chunk()?;
        name.iter().all(|letter| matches!(letter, b' '..=b'~')).then_some(Self(name))
    }
}

impl fmt::Display for ChunkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.trim_ascii_end().escape_ascii().fmt(f)
    }
}

impl fmt::Debug for ChunkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0.escape_ascii())
    }
}
