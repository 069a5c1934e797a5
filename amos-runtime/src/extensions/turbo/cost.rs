//! What TURBO's own code takes on an Amiga 500, in microseconds, beside the blitter's time. Those
//! of drawing are fitted to timed loops, and the others estimated from the length of its code.

/// Finding a pixel, and changing or reading it in one plane.
pub(super) const PIXEL: usize = 30;
pub(super) const PIXEL_PLANE: usize = 8;
/// What `F Plot` adds to that.
pub(super) const PLOT: usize = 40;
/// Clipping a line, and working out the blitter's registers.
pub(super) const LINE: usize = 20;
/// A square root, for `F Sqr` or for eight pixels of a circle.
pub(super) const ROOT: usize = 120;
/// Finding an icon or a block, and clipping it.
pub(super) const IMAGE: usize = 110;
/// Copying a word of an icon with the processor.
pub(super) const IMAGE_WORD: usize = 2;
/// Finding the icon of a scene's next tile.
pub(super) const TILE: usize = 25;
/// Working out the registers of a scroll that is not stored.
pub(super) const SCROLL: usize = 110;
pub(super) const STAR_MOVE: usize = 20;
pub(super) const STAR_DRAW: usize = 15;
/// Looking at one zone, tile, byte or word.
pub(super) const STEP: usize = 5;
/// `Raw Key` waits for the keyboard's handshake.
pub(super) const HANDSHAKE: usize = 160;
