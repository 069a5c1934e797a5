//! What the palette panel shows of the editor.

use iff_ilbm::cycling::Direction;

use super::Editor;
use super::ranges::Shown;
use crate::live::panels::{Bar, Marks};

const KEYS: &str = "Drag: new range  Click, Tab: choose  Ctrl+S: save";
const KEYS_OF_RANGE: [&str; 2] =
    ["Up, Down, Enter: rate  R: reverse  O: on or off", "Del: delete  Ctrl+Z: undo  Ctrl+S: save"];

impl Editor {
    pub fn marks(&self) -> Marks {
        let mut bars = Vec::from_iter(self.ranges.shown().map(|range| Bar {
            colours: range.cycle.registers().collect(),
            direction: Some(range.cycle.direction()),
            is_on: range.is_on,
            is_chosen: range.is_chosen && self.drag.is_none(),
        }));
        let dragged = self.drag.map(|(from, to)| from.min(to)..=from.max(to));
        bars.extend(self.drag.zip(dragged.clone()).map(|((from, to), colours)| Bar {
            colours: colours.collect(),
            direction: Some(Direction::down_if(to < from)),
            is_on: true,
            is_chosen: true,
        }));
        Marks { bars, dragged, lines: self.prompt().unwrap_or_else(|| self.lines()) }
    }

    fn lines(&self) -> Vec<String> {
        let unsaved = if self.is_unsaved() { "  (unsaved)" } else { "" };
        let (state, keys) = match (self.drag, self.ranges.chosen()) {
            (Some((from, to)), _) if from != to => (format!("New range {from}-{to}"), &[][..]),
            (_, Some(range)) => (describe(&range), &KEYS_OF_RANGE[..]),
            _ => (format!("Ranges: {}", self.ranges.shown().count()), &[KEYS][..]),
        };
        std::iter::once(state + unsaved).chain(keys.iter().map(|&line| line.into())).collect()
    }
}

fn describe(range: &Shown) -> String {
    let ((low, high), rate) = (range.ends(), rounded(range.steps_per_second()));
    let way = if rate < 0.0 { "down" } else { "up" };
    let off = if range.is_on { "" } else { ", off" };
    format!("{low}-{high}: {} steps a second, {way}{off}", rate.abs())
}

/// A rate as the user gave it, before a file's grain.
pub fn rounded(rate: f64) -> f64 {
    (rate * 100.0).round() / 100.0
}
