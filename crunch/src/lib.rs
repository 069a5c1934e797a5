//! Packers that Amiga files come in: [PowerPacker](powerpacker), AMOS's [Squash](squash), and
//! [Ross's](ross). The files of the [Imploder](imploder) can be read.
//!
//! ```
//! let data = b"la la la la la la la la la la la la";
//! let packed = crunch::powerpacker::pack(data).expect("it is under 16 MB");
//! assert_eq!(&*crunch::powerpacker::unpack(&packed)?, data);
//! # Ok::<(), crunch::powerpacker::Error>(())
//! ```
//!
//! The first two yield the last byte first, from a stream that is read from its last long word
//! to its first, and from the low bit of each.
#![warn(missing_docs)]

mod bits;
pub mod imploder;
mod matching;
pub mod powerpacker;
pub mod ross;
pub mod squash;

/// PowerPacker keeps the length in three bytes, and no Amiga that ran AMOS squashed more.
const LONGEST_DATA: usize = 0xFF_FFFF;
