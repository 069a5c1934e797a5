//! A picture as half blocks: two pixels to a character, one above the other.

use std::ops::Range;

use art::Cell;

use super::viewport::Placement;
use crate::frame::{FrameRef, Layout};
use crate::lettering::block;

const BLACK: [u8; 3] = [0; 3];

/// Replaces `cells` with a frame on black. Each pixel is the mean light of those that it covers.
pub fn draw(
    frame: FrameRef,
    placement: Placement,
    [columns, rows]: [usize; 2],
    cells: &mut Vec<Cell>,
) {
    debug_assert_eq!(frame.layout, Layout::Rgb);
    let Placement { corner, size } = placement;
    let spans = Vec::from_iter((0..columns).map(|x| covered(x, corner.0, size.0, frame.width)));
    let pixels = frame.pixels.as_chunks::<3>().0;
    let pixel = |across: &Range<usize>, down: Range<usize>| {
        let count = (across.len() * down.len()).max(1) as f32;
        let mut light = [0_u64; 3];
        for pixel in down.flat_map(|y| &pixels[y * frame.width..][across.clone()]) {
            for (light, &level) in light.iter_mut().zip(pixel) {
                *light += u64::from(level).pow(2);
            }
        }
        light.map(|light| ((light as f32 / count).sqrt() + 0.5) as u8)
    };
    cells.clear();
    for row in 0..rows {
        let halves = [0, 1].map(|half| covered(2 * row + half, corner.1, size.1, frame.height));
        cells.extend(spans.iter().map(|span| block(halves.clone().map(|down| pixel(span, down)))));
    }
}

/// The pixels under `place`, of a side of `own` pixels that is stretched to `length` from `start`.
fn covered(place: usize, start: i32, length: u32, own: usize) -> Range<usize> {
    let Some(along) = u32::try_from(place as i64 - i64::from(start)).ok().filter(|&at| at < length)
    else {
        return 0..0;
    };
    let edge = |along: u32| (u64::from(along) * own as u64 / u64::from(length)) as usize;
    edge(along)..edge(along + 1).max(edge(along) + 1)
}

/// Replaces `cells` with a grid of another size, cut off or filled up with black.
pub fn copy(from: &[Cell], width: usize, [columns, rows]: [usize; 2], cells: &mut Vec<Cell>) {
    cells.clear();
    for (row, line) in from.chunks(width).take(rows).enumerate() {
        cells.extend(line.iter().take(columns));
        cells.resize((row + 1) * columns, block([BLACK; 2]));
    }
    cells.resize(rows * columns, block([BLACK; 2]));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn halves(levels: &[u8], width: usize, placement: Placement, columns: usize) -> Vec<[u8; 2]> {
        let pixels = Vec::from_iter(levels.iter().flat_map(|&level| [level; 3]));
        let height = levels.len() / width;
        let (frame, mut cells) =
            (FrameRef { width, height, layout: Layout::Rgb, pixels: &pixels }, vec![]);
        draw(frame, placement, [columns, 1], &mut cells);
        cells.iter().map(|cell| [cell.colour[0], cell.background[0]]).collect()
    }

    #[test]
    fn pixels_that_fit_keep_their_colours() {
        let placement = Placement { corner: (1, 0), size: (2, 2) };
        assert_eq!(halves(&[1, 2, 3, 255], 2, placement, 4), [[0, 0], [1, 3], [2, 255], [0, 0]]);
    }

    #[test]
    fn a_reduced_picture_keeps_its_light() {
        let placement = Placement { corner: (0, 0), size: (1, 2) };
        assert_eq!(halves(&[0, 255, 9, 9], 2, placement, 1), [[180, 9]]);
    }
}
