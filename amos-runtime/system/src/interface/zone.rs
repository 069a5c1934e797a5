//! The active parts of a dialog: buttons, fields, sliders, lists and text.

use super::cells::{CHARACTER, Colours};
use super::hypertext::HyperText;
use super::item::Item;
use super::syntax::leading_number;
use crate::bitmaps::Rect;
use crate::drawing::{self, Axis, Point, SliderLook};
use crate::text::LineEditor;

pub(super) struct Zone {
    pub(super) number: i32,
    pub(super) area: Rect,
    pub(super) position: i32,
    pub(super) variable: Item,
    /// The block that runs when the position changes.
    pub(super) on_change: Option<usize>,
    /// Set while `BC` changes this zone, so that it does not change others in turn.
    pub(super) is_following: bool,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Button { on_draw: usize, min: i32, max: i32 },
    Field(Field),
    Slider(Slider),
    List(List),
    Text(HyperText),
}

pub(super) struct Field {
    pub(super) editor: LineEditor,
    pub(super) longest: usize,
    pub(super) colours: Colours,
    /// For a field of digits, the value that it has while it is empty.
    pub(super) number: Option<i32>,
}

pub(super) struct Slider {
    pub(super) axis: Axis,
    pub(super) size: i32,
    pub(super) total: i32,
    pub(super) step: i32,
    pub(super) looks: SliderLooks,
}

pub(super) struct List {
    pub(super) items: Item,
    pub(super) first: i32,
    /// Only the items before this one can be chosen.
    pub(super) limit: i32,
    pub(super) highlighted: Option<i32>,
    pub(super) flags: i32,
    pub(super) colours: Colours,
}

impl List {
    pub(super) const NUMBERED: i32 = 1;
    pub(super) const COUNTS_FROM_ONE: i32 = 2;
    pub(super) const NEEDS_CLICK: i32 = 4;
}

/// The track and the knob, at rest and while they are held.
#[derive(Clone, Copy, Debug)]
pub(super) struct SliderLooks(pub(super) [[SliderLook; 2]; 2]);

impl Default for SliderLooks {
    fn default() -> Self {
        let plain = |colour| SliderLook { paper: colour, outline: colour, pattern: 1 };
        Self([[plain(0), plain(4)], [plain(0), plain(3)]])
    }
}

impl SliderLooks {
    pub(super) fn set(&mut self, values: [i32; 8]) {
        let look = |at: usize| SliderLook {
            paper: values[at + 1] as u8,
            outline: values[at + 2] as u8,
            pattern: (values[at + 3] as u8).into(),
        };
        self.0 = [[look(0), look(4)]; 2];
    }
}

impl Slider {
    pub(super) fn shape(&self, area: Rect, position: i32) -> drawing::Slider {
        drawing::Slider {
            from: [area.left, area.top],
            to: [area.right - 1, area.bottom - 1],
            axis: self.axis,
            total: self.total as u16,
            position: position as u16,
            size: self.size as u16,
        }
    }
}

impl Zone {
    pub(super) fn value(&self) -> Item {
        match &self.kind {
            Kind::Field(Field { editor, number: Some(initial), .. }) => {
                let (sign, digits) = match editor.text.as_slice() {
                    [b'-', digits @ ..] => (-1, digits),
                    [b'+', digits @ ..] | digits => (1, digits),
                };
                Item::Number(leading_number(digits).map_or(*initial, |(n, _)| n.wrapping_mul(sign)))
            }
            Kind::Field(field) => Item::text(&field.editor.text),
            Kind::Text(text) if self.position == 0 => Item::text(&text.chosen),
            _ => Item::Number(self.position),
        }
    }

    pub(super) fn columns(&self) -> usize {
        (self.area.width() / CHARACTER) as usize
    }

    pub(super) fn rows(&self) -> i32 {
        self.area.height() / CHARACTER
    }

    /// The top left corner of a character.
    pub(super) fn cell(&self, column: usize, row: i32) -> Point {
        [self.area.left + column as i32 * CHARACTER, self.area.top + row * CHARACTER]
    }
}
