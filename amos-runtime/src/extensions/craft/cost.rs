//! What CRAFT's work takes on an Amiga 500, in microseconds. The cipher, the turtle and
//! the fractals are measured with the library, and the rest is estimated.

/// Looking at one byte of a string or of memory.
pub(super) const BYTE: usize = 6;
pub(super) const DUMPED_BYTE: usize = 28;
pub(super) const SCRAMBLED_BYTE: usize = 16;
/// Changing up to a whole palette.
pub(super) const PALETTE: usize = 250;
/// Working out one move of the turtle, apart from its line.
pub(super) const TURTLE_MOVE: usize = 520;
/// Reading one character of a turtle's commands.
pub(super) const TURTLE_CHARACTER: usize = 120;
/// A fractal's pixel, each of its planes, and each round of its formula.
pub(super) const FRACTAL_PIXEL: usize = 14;
pub(super) const FRACTAL_PLANE: usize = 7;
pub(super) const FRACTAL_ITERATION: usize = 38;
