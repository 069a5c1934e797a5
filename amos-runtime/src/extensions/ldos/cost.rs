//! What LDos's work takes on an Amiga 500, in microseconds. Bytes and packing are measured
//! with the library, and the rest is estimated.

/// Looking at one byte of a string or of memory.
pub(super) const BYTE: usize = 11;
/// A call of AmigaDOS on an open file, and each byte from or to a hard disk.
pub(super) const TRANSFER: usize = 600;
pub(super) const TRANSFERRED_BYTE: usize = 2;
/// Adding up or encrypting one long word.
pub(super) const LONG_WORD: usize = 9;
pub(super) const ANSI_BYTE: usize = 20;
pub(super) const MATCHED_BYTE: usize = 40;
/// One byte of the plain data.
pub(super) const PACKED_BYTE: usize = 16;
pub(super) const UNPACKED_BYTE: usize = 5;
/// A command to a drive.
pub(super) const DEVICE_COMMAND: usize = 1000;
