//! What TOME's own code takes on an Amiga 500, in microseconds.

/// Finding a tile and clipping its icon, besides the drawing. It is fitted to timed loops.
pub(super) const TILE: usize = 590;
/// Looking at one place of a map, one zone or one animation.
pub(super) const STEP: usize = 12;
