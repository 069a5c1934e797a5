//! The palette panel.

use std::ops::RangeInclusive;

use iff_ilbm::cycling::Direction;

use super::{ACCENT, BLACK, MARGIN, Overlay, Panels, SHADE, label};
use crate::frame::{Area, FrameBuf, FrameRef, Layout};
use crate::sketch::{Colour, GLYPH, LINE, Sketch, WHITE};
use crate::source::Inspection;

const SWATCHES_PER_ROW: usize = 64;
const SWATCH_HEIGHT: usize = 14;
const BAR_HEIGHT: usize = 7;
/// Neighbouring ranges differ in colour.
const BAR_COLOURS: [Colour; 4] =
    [ACCENT, [64, 220, 255, 255], [255, 120, 200, 255], [140, 240, 90, 255]];
const BAR_OFF: Colour = [110, 110, 120, 255];
const HINT: Colour = [170, 175, 190, 255];

/// The mark over a range's swatches.
#[derive(Clone)]
pub struct Bar {
    pub colours: Vec<u8>,
    /// The way that its colours move, if that is known.
    pub direction: Option<Direction>,
    pub is_on: bool,
    pub is_chosen: bool,
}

/// What is drawn with the swatches.
#[derive(Clone, Default)]
pub struct Marks {
    pub bars: Vec<Bar>,
    /// The colours that are being made a range.
    pub dragged: Option<RangeInclusive<u8>>,
    /// A heading, and hints.
    pub lines: Vec<String>,
}

impl Marks {
    fn of(inspection: &Inspection) -> Self {
        let bar = |&(first, last): &(u8, u8)| Bar {
            colours: (first..=last).collect(),
            direction: None,
            is_on: true,
            is_chosen: false,
        };
        Self { bars: inspection.ranges.iter().map(bar).collect(), ..Self::default() }
    }
}

impl Panels {
    /// The number of the swatch that the mouse is on.
    pub fn colour_under_pointer(&self) -> Option<usize> {
        let (strip, (x, y)) = self.strip.zip(self.pointer)?;
        strip.swatch_at((x / self.grain[0]) as usize, (y / self.grain[1]) as usize)
    }

    /// The number of the swatch nearest to a point, in the screen's own pixels.
    pub fn colour_nearest(&self, (x, y): (f32, f32)) -> Option<usize> {
        Some(self.strip?.swatch_nearest((x / self.grain[0]) as usize, (y / self.grain[1]) as usize))
    }

    pub(super) fn draw_palette(
        &mut self,
        overlay: &mut Overlay,
        strip: Strip,
        inspection: &Inspection,
        frame: FrameRef,
    ) {
        self.strip = Some(strip);
        let own = self.marks.clone().filter(|_| self.palette);
        let (marks, sketch) = (own.unwrap_or_else(|| Marks::of(inspection)), &mut overlay.sketch);
        strip.draw(sketch, &inspection.palette, &marks.bars);
        let top = write_above(sketch, strip.top, &marks.lines);
        let pointed = self.colour_under_pointer().filter(|_| !self.rests);
        if let Some(number) = pointed {
            let [red, green, blue] = inspection.palette[number];
            let top = top.saturating_sub(GLYPH + MARGIN);
            label(sketch, top, &format!("Colour {number}  #{red:02X}{green:02X}{blue:02X}"));
        }
        let lit = marks.dragged.or(pointed.map(|number| number as u8..=number as u8));
        overlay.lit = lit.and_then(|colours| light(frame, &inspection.indices, colours));
    }
}

/// Writes a heading and hints on a shade that ends at `bottom`, and gives its top.
fn write_above(sketch: &mut Sketch, bottom: usize, lines: &[String]) -> usize {
    let (columns, mut rows) =
        ((sketch.width.saturating_sub(2 * MARGIN) / GLYPH).max(1), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        let (characters, colour) =
            (Vec::from_iter(line.chars()), if at == 0 { WHITE } else { HINT });
        rows.extend(characters.chunks(columns).map(|row| (String::from_iter(row), colour)));
    }
    let top = bottom.saturating_sub(rows.len() * LINE + rows.len().min(1) * MARGIN / 2);
    sketch.fill(&Area { columns: 0..sketch.width, rows: top..bottom }, SHADE);
    for (row, (text, colour)) in rows.iter().enumerate() {
        sketch.text(MARGIN, top + MARGIN / 2 + row * LINE, text, *colour);
    }
    top
}

/// The frame dimmed, with the pixels of some colour numbers in white.
fn light(frame: FrameRef, indices: &[u8], colours: RangeInclusive<u8>) -> Option<FrameBuf> {
    const DIMMED: u8 = 3;
    if indices.len() != frame.width * frame.height {
        return None;
    }
    let pixels = frame.pixels.chunks_exact(frame.layout.bytes_per_pixel()).zip(indices).flat_map(
        |(pixel, &index)| {
            if colours.contains(&index) {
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
#[derive(Clone, Copy)]
pub struct Strip {
    colours: usize,
    columns: usize,
    width: usize,
    pub top: usize,
}

impl Strip {
    const ROW_HEIGHT: usize = 1 + BAR_HEIGHT + 1 + SWATCH_HEIGHT;

    pub fn new(colours: usize, sketch: &Sketch) -> Self {
        let columns = colours.min(SWATCHES_PER_ROW);
        let top = sketch.height.saturating_sub(colours.div_ceil(columns) * Self::ROW_HEIGHT);
        Self { colours, columns, width: sketch.width, top }
    }

    fn swatch_at(&self, x: usize, y: usize) -> Option<usize> {
        let number = y.checked_sub(self.top)? / Self::ROW_HEIGHT * self.columns
            + x * self.columns / self.width;
        (x < self.width && number < self.colours).then_some(number)
    }

    fn swatch_nearest(&self, x: usize, y: usize) -> usize {
        let row =
            (y.saturating_sub(self.top) / Self::ROW_HEIGHT).min((self.colours - 1) / self.columns);
        (row * self.columns + x.min(self.width - 1) * self.columns / self.width)
            .min(self.colours - 1)
    }

    /// A colour's left edge, its width, and the top of its bar.
    fn cell(&self, number: usize) -> (usize, usize, usize) {
        let edge = |column: usize| (column * self.width).div_ceil(self.columns);
        let (left, right) = (edge(number % self.columns), edge(number % self.columns + 1));
        (left, right - left, self.top + number / self.columns * Self::ROW_HEIGHT + 1)
    }

    fn draw(&self, sketch: &mut Sketch, palette: &[[u8; 3]], bars: &[Bar]) {
        sketch.fill(&Area { columns: 0..self.width, rows: self.top..sketch.height }, BLACK);
        for (number, &[red, green, blue]) in palette.iter().enumerate() {
            let (left, width, top) = self.cell(number);
            let swatch =
                Area::at(left, top + BAR_HEIGHT + 1, width.saturating_sub(1), SWATCH_HEIGHT);
            sketch.fill(&swatch, [red, green, blue, u8::MAX]);
        }
        let mut bars = Vec::from_iter(bars.iter().zip(BAR_COLOURS.into_iter().cycle()));
        bars.sort_by_key(|(bar, _)| (bar.is_chosen, bar.is_on));
        for (bar, colour) in bars {
            self.draw_bar(sketch, bar, if bar.is_on { colour } else { BAR_OFF });
        }
    }

    /// An arrow over each swatch shows the way that its colour moves. A chosen bar has a white rim.
    fn draw_bar(&self, sketch: &mut Sketch, bar: &Bar, colour: Colour) {
        let has = |number: Option<u8>| number.is_some_and(|number| bar.colours.contains(&number));
        for &number in bar.colours.iter().filter(|&&number| usize::from(number) < self.colours) {
            let (is_first, is_last) = (!has(number.checked_sub(1)), !has(number.checked_add(1)));
            let (left, width, top) = self.cell(number.into());
            let width = width.saturating_sub(is_last.into());
            sketch.paint(&Area::at(left, top, width, Self::ROW_HEIGHT - 1), |x, y| {
                let is_end = is_first && x == 0 || is_last && x + 1 == width;
                let from_middle = y.abs_diff(BAR_HEIGHT / 2);
                let from_tip = match bar.direction {
                    Some(Direction::Up) => (width / 2 + 1).checked_sub(x),
                    Some(Direction::Down) => (x + 1).checked_sub(width / 2),
                    None => None,
                };
                if bar.is_chosen && (is_end || y == 0 || y + 2 == Self::ROW_HEIGHT) {
                    Some(WHITE)
                } else if from_tip.is_some_and(|from_tip| (from_middle..3).contains(&from_tip)) {
                    Some(BLACK)
                } else {
                    (y < BAR_HEIGHT).then_some(colour)
                }
            });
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
        strip.draw(&mut sketch, &palette, &[]);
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
        assert_eq!(light(frame, &[4, 5], 5..=5).unwrap().pixels, [30, 20, 10, 255, 255, 255]);
    }
}
