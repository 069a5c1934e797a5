//! How long a program waits for the blitter: the chip's own cycles, on a bus that it shares.

use ocs::Channels;

/// Longer than a colour clock, because the display takes its share. It is fitted to timed copies
/// and fills.
const CYCLE_NANOS: usize = 383;
/// Setting the registers for one plane.
const PLANE_MICROS: usize = 15;

/// The time of a blit over `words` in each of `planes`.
#[inline]
pub fn blit_micros(channels: Channels, words: usize, planes: usize) -> usize {
    micros(words * channels.cycles_per_word(), planes)
}

/// The time of a line of `dots` in each of `planes`.
#[inline]
pub fn line_micros(dots: usize, planes: usize) -> usize {
    micros(dots * ocs::Line::CYCLES_PER_DOT, planes)
}

#[inline]
fn micros(cycles: usize, planes: usize) -> usize {
    (cycles * CYCLE_NANOS / 1000 + PLANE_MICROS) * planes
}
