//! What the keywords' work takes on an Amiga 500, in microseconds, beyond the cost of any
//! statement. The blitter's share comes from [`amiga::blit_micros`].

/// The time that the CPU takes to copy `count` bytes.
#[inline]
pub fn copying(count: usize) -> usize {
    count * 3 / 4
}

// Memory and files.

/// Packing and unpacking are this many times slower than copying.
pub const PACKING_PASSES: usize = 30;
/// The 68000 compares a byte at a time, which is this many times slower than copying.
pub const SEARCH_PASSES: usize = 8;
/// Finding a file on a hard disk.
pub const DISK_ACCESS: usize = 5000;
/// Reading each entry of a folder.
pub const FOLDER_ENTRY: usize = 1000;

// Screens.

/// AMOS waits for the beam once when it opens a screen, and four times when it closes one. As CPU
/// time, these waits shrink at higher speeds.
pub(crate) const SCREEN_OPEN: usize = 10_000;
pub(crate) const SCREEN_CLOSE: usize = 70_000;
/// Writing one instruction of the copper list.
pub(crate) const COPPER_INSTRUCTION: usize = 18;
pub const RAINBOW_ENTRY: usize = 60;
/// Looking at one zone.
pub const ZONE: usize = 7;
pub(crate) const ZOOM_BIT: usize = 14;
pub(crate) const APPEAR_PIXEL: usize = 60;
pub(crate) const APPEAR_BIT: usize = 11;

// Pictures.

pub(crate) const IFF_BYTE: usize = 1;
pub(crate) const IFF_DELTA_BYTE: usize = 5;
pub(crate) const IFF_SAVED_BYTE: usize = 4;
pub(crate) const IFF_READ_BYTE: usize = 1;
/// Finding the next frame in memory.
pub(crate) const IFF_FRAME: usize = 100;
pub(crate) const PACK_BYTE: usize = 70;
pub(crate) const UNPACK_BYTE: usize = 10;

// Drawing.

/// Setting up any shape, and one pixel of those that the CPU draws. These are estimates.
pub(crate) const SHAPE: usize = 400;
pub(crate) const POINT: usize = 120;
pub(crate) const ELLIPSE_PIXEL: usize = 40;
pub const LETTER: usize = 100;
/// `Paint` is AMOS's own code, so these are measured: a pixel filled, and one of the whole clip.
pub(crate) const PAINT_PIXEL: usize = 3;
pub(crate) const PAINT_SEARCH: usize = 1;

// Text.

/// A call of the text routines, apart from the characters.
pub(crate) const TEXT_CALL: usize = 150;
pub(crate) const CHARACTER_PLANE: usize = 58;
pub(crate) const CURSOR_PLANE: usize = 120;
/// Clearing or moving 16 bytes of a window.
pub(crate) const TEXT_16_BYTES: usize = 21;

// Objects, besides their blits.

/// Setting up the blits of one image.
pub(crate) const IMAGE_SETUP: usize = 250;
/// Finding an image and clipping it.
pub const PASTE: usize = 400;
/// Saving or restoring what a bob covers.
pub(crate) const BOB_BACKGROUND: usize = 40;
pub(crate) const BOB_PLACE: usize = 250;
pub(crate) const CBLOCK_PACK_BYTE: usize = 20;
pub(crate) const CBLOCK_UNPACK_BYTE: usize = 4;
/// An update, and what each sprite on show adds.
pub(crate) const SPRITE_UPDATE: usize = 500;
pub(crate) const SPRITE: usize = 400;
/// A test, and what each candidate and each overlap add.
pub(crate) const COLLISION_TEST: usize = 150;
pub(crate) const COLLISION_CANDIDATE: usize = 105;
pub(crate) const COLLISION_OVERLAP: usize = 130;

// AMAL and Interface.

/// Compiling one character.
pub const AMAL_CHARACTER: usize = 20;
/// A frame of a channel that is switched on, with nothing to do.
pub(crate) const AMAL_CHANNEL: usize = 70;
pub(crate) const AMAL_INSTRUCTION: usize = 12;
pub(crate) const AMAL_OPERAND: usize = 12;
pub(crate) const INTERFACE_STEP: usize = 60;
/// Unpacking one pixel of a built-in image.
pub(crate) const INTERFACE_PIXEL: usize = 3;
