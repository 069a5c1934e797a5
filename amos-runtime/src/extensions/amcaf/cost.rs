//! What AMCAF's work takes on an Amiga 500, in microseconds, beyond the cost of any statement.
//! These are estimates from the lengths of its loops.

pub(super) const CIPHER_BYTE: usize = 4;
pub(super) const UNPACK_BYTE: usize = 20;
/// Finding a pixel, and reading or writing it in each plane.
pub(super) const PIXEL: usize = 20;
pub(super) const PIXEL_PLANE: usize = 8;
/// Clipping a line and working out its registers, or those of any blit.
pub(super) const BLIT_SETUP: usize = 150;
/// A row of `Bcircle`, with its square root.
pub(super) const CIRCLE_ROW: usize = 300;
/// A word that the CPU moves or combines in one plane.
pub(super) const WORD: usize = 5;
pub(super) const CHUNKY_PIXEL: usize = 5;
pub(super) const FIRE_PIXEL: usize = 18;
pub(super) const TRANSITION_PIXEL: usize = 6;
/// Weighing one colour against another.
pub(super) const COLOUR: usize = 35;
pub(super) const ROTATION: usize = 170;
/// One step of a star or a splinter: erasing it, moving it or drawing it.
pub(super) const PARTICLE: usize = 35;
/// Waiting for Paula when a sample starts.
pub(super) const SAMPLE_START: usize = 770;

pub(super) fn pixels(count: usize, depth: usize) -> usize {
    count * (PIXEL + PIXEL_PLANE * depth)
}
