//! Sliders: a knob in a track.

use super::{Painter, Pattern, Point, SliderLook};

const SHORTEST_KNOB: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Horizontal,
    Vertical,
}

/// A knob that stands for `size` units out of `total`, from `position` on.
#[derive(Clone, Copy, Debug)]
pub struct Slider {
    pub from: Point,
    pub to: Point,
    pub axis: Axis,
    pub total: u16,
    pub position: u16,
    pub size: u16,
}

impl Slider {
    /// Where the knob starts, from the start of the track, and how long it is, in pixels.
    pub(crate) fn knob(&self) -> (i32, i32) {
        let axis = self.axis as usize;
        let track = u32::from((self.to[axis] - self.from[axis]) as u16);
        let total = u32::from(self.total.max(1));
        let size = if self.size >= self.total { total } else { self.size.into() };
        let position = u32::from(self.position).min(total);
        // AMOS keeps the pixels per unit in 16 bits, with as long a fraction as then fits.
        let fraction =
            [16, 8].into_iter().find(|bits| (track << bits) / total <= 0xFFFF).unwrap_or(0);
        let scale = (track << fraction) / total;
        let length = ((size * scale + (1 << fraction >> 1)) >> fraction).max(SHORTEST_KNOB) as i32;
        let furthest = track as i32 - length;
        let start = ((position * scale) >> fraction) as i32;
        (if position + size >= total { furthest } else { start.min(furthest) }, length)
    }
}

impl Painter<'_> {
    /// `patterns` are those of the track's look and of the knob's.
    pub fn slider(&mut self, slider: &Slider, looks: [SliderLook; 2], patterns: &[Pattern; 2]) {
        let settings = self.graphics.clone();
        let axis = slider.axis as usize;
        let (start, length) = slider.knob();
        let knob = slider.from[axis] + start;
        let edges = [slider.from[axis], knob, knob + length, slider.to[axis]];
        for (&[first, last], part) in edges.array_windows().zip([0, 1, 0]) {
            let (mut from, mut to) = (slider.from, slider.to);
            (from[axis], to[axis]) = (first, last);
            let graphics = &mut *self.graphics;
            let SliderLook { paper, outline, .. } = looks[part];
            (graphics.ink, graphics.paper, graphics.outline) = (outline, paper, outline);
            (graphics.has_outline, graphics.line_pattern) = (true, u16::MAX);
            graphics.pattern = patterns[part].clone();
            if first < last {
                self.bar(from, to);
            }
        }
        *self.graphics = settings;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_knob_is_in_proportion_and_stays_in_its_track() {
        let knob = |total, position, size| {
            Slider { from: [10, 0], to: [110, 9], axis: Axis::Horizontal, total, position, size }
                .knob()
        };
        assert_eq!(knob(10, 2, 3), (20, 30));
        assert_eq!(knob(1000, 500, 1), (49, 4));
        assert_eq!(knob(1000, 999, 1), (96, 4));
        assert_eq!(knob(0, 0, 0), (0, 100));
    }
}
