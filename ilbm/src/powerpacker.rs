//! PowerPacker (`PP20`), a wrapper that Amiga users put around any kind of file.

use std::borrow::Cow;

pub use crunch::powerpacker::is_packed;

use crate::Result;

/// The contents of a crunched file, at most 16 MB. Any other file is returned as it is.
pub fn unpack(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    Ok(crunch::powerpacker::unpack(file)?)
}
