//! Two packers that Amiga files come in: [PowerPacker](powerpacker), and AMOS's [Squash](squash).
//!
//! ```
//! let data = b"la la la la la la la la la la la la";
//! let packed = crunch::powerpacker::pack(data).expect("it is under 16 MB");
//! assert_eq!(&*crunch::powerpacker::unpack(&packed)?, data);
//! # Ok::<(), crunch::powerpacker::Error>(())
//! ```
//!
//! Both yield the last byte first, from a stream that is read from its last long word to its
//! first, and from the low bit of each.
#![warn(missing_docs)]

mod bits;
mod matching;
pub mod powerpacker;
pub mod squash;

/// PowerPacker keeps the length in three bytes, and no Amiga that ran AMOS squashed more.
const LONGEST_DATA: usize = 0xFF_FFFF;
