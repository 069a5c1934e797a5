//! The palette panel.

use super::{ACCENT, BLACK};
use crate::frame::{Area, FrameBuf, FrameRef, Layout};
use crate::sketch::Sketch;
use crate::source::Inspection;

const SWATCHES_PER_ROW: usize = 64;
const SWATCH_HEIGHT: usize = 14;
const RANGE_MARK_HEIGHT: usize = 3;

/// The frame dimmed, with the pixels of one colour number in white.
pub fn light(frame: FrameRef, indices: &[u8], number: usize) -> Option<FrameBuf> {
    const DIMMED: u8 = 3;
    if indices.len() != frame.width * frame.height {
        return None;
    }
    let pixels = frame.pixels.chunks_exact(frame.layout.bytes_per_pixel()).zip(indices).flat_map(
        |(pixel, &index)| {
            if usize::from(index) == number {
                [u8::MAX; 3]
            } else {
                [pixel[0], pixel[1], pixel[2]].map(|level| level / DIMMED)
            }
        },
    );
    Some(FrameBuf {
        width: frame.width,
        height: frame.height,
        layout: Layout::Rgb,
        pixels: pixels.collect(),
    })
}

/// The palette's swatches along the bottom edge.
pub struct Strip {
    colours: usize,
    columns: usize,
    width: usize,
    pub top: usize,
}

impl Strip {
    const ROW_HEIGHT: usize = RANGE_MARK_HEIGHT + SWATCH_HEIGHT;

    pub fn new(colours: usize, sketch: &Sketch) -> Self {
        let columns = colours.min(SWATCHES_PER_ROW);
        let top = sketch.height.saturating_sub(colours.div_ceil(columns) * Self::ROW_HEIGHT);
        Self { colours, columns, width: sketch.width, top }
    }

    pub fn swatch_at(&self, x: usize, y: usize) -> Option<usize> {
        let number = y.checked_sub(self.top)? / Self::ROW_HEIGHT * self.columns
            + x * self.columns / self.width;
        (x < self.width && number < self.colours).then_some(number)
    }

    /// A bar above the swatches marks each range that cycles.
    pub fn draw(&self, sketch: &mut Sketch, inspection: &Inspection) {
        sketch.fill(&Area { columns: 0..self.width, rows: self.top..sketch.height }, BLACK);
        for (number, &[red, green, blue]) in inspection.palette.iter().enumerate() {
            let edge = |column: usize| (column * self.width).div_ceil(self.columns);
            let (left, right) = (edge(number % self.columns), edge(number % self.columns + 1));
            let top = self.top + number / self.columns * Self::ROW_HEIGHT;
            let swatch = Area::at(
                left,
                top + RANGE_MARK_HEIGHT,
                (right - left).saturating_sub(1),
                SWATCH_HEIGHT,
            );
            sketch.fill(&swatch, [red, green, blue, u8::MAX]);
            let mut ranges = inspection
                .ranges
                .iter()
                .map(|&(first, last)| usize::from(first)..=usize::from(last));
            if let Some(range) = ranges.find(|range| range.contains(&number)) {
                let gap = if number == *range.end() { 2 } else { 0 };
                sketch
                    .fill(&Area::at(left, top + 1, (right - left).saturating_sub(gap), 1), ACCENT);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_swatch_under_the_mouse_is_the_one_drawn_there() {
        let palette: Vec<_> = (0..=u8::MAX).map(|number| [number, 1, 1]).collect();
        let mut sketch = Sketch::new(450, 300, [0; 4]);
        let strip = Strip::new(palette.len(), &sketch);
        strip.draw(&mut sketch, &Inspection { palette, ..Inspection::default() });
        let pixels = sketch.frame().pixels.as_chunks::<4>().0.iter().enumerate();
        let swatches: Vec<_> = pixels.filter(|(_, pixel)| pixel[1] == 1).collect();
        assert!(swatches.len() > 256);
        for (at, pixel) in swatches {
            assert_eq!(strip.swatch_at(at % 450, at / 450), Some(pixel[0].into()));
        }
    }

    #[test]
    fn lighting_a_colour_dims_the_others() {
        let frame =
            FrameRef { width: 2, height: 1, layout: Layout::Rgb, pixels: &[90, 60, 30, 9, 9, 9] };
        assert_eq!(light(frame, &[4, 5], 5).unwrap().pixels, [30, 20, 10, 255, 255, 255]);
    }
}
