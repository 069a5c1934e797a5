//! One dialog channel: its program, its variables and what it has put on the screen.

use std::rc::Rc;

use amos_vm::{ErrorCode, Result};

use super::item::Item;
use super::resources::Resources;
use super::syntax::Script;
use super::thread::Thread;
use super::zone::{SliderLooks, Zone};
use crate::drawing::Point;

/// Where drawing goes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    /// All coordinates count from here.
    pub(super) base: Point,
    pub(super) size: Point,
    /// The corners of what was drawn last.
    pub(super) from: Point,
    pub(super) to: Point,
}

impl Layout {
    pub(super) fn on_screen(&self, [x, y]: Point) -> Point {
        [self.base[0] + x, self.base[1] + y]
    }
}

/// A key that presses a zone.
pub(super) struct Shortcut {
    pub(super) code: u8,
    pub(super) shifts: u8,
    pub(super) zone: usize,
}

/// What the left button went down on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Held {
    Nothing,
    /// A zone that answers on release, when a button goes to `position`.
    Zone {
        index: usize,
        position: i32,
        quits: bool,
    },
    /// A button with `NW`, which answers in every frame.
    Repeating {
        index: usize,
    },
    /// A slider, and where its knob is held, if it is.
    Slider {
        index: usize,
        grip: Option<i32>,
    },
    /// The screen, and how far below its top it is held.
    Screen {
        grip: i32,
    },
}

impl Held {
    pub(super) fn is_slider(self, zone: usize) -> bool {
        matches!(self, Self::Slider { index, .. } if index == zone)
    }
}

/// What `RU` waits for, besides a button that quits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wait {
    /// Frames without input after which it gives up, or 0.
    pub(super) patience: u32,
    pub(super) since: u64,
    pub(super) flags: i32,
}

impl Wait {
    pub(super) const CLEAR_KEYS: i32 = 1;
    pub(super) const IGNORE_HELD_BUTTON: i32 = 2;
    pub(super) const ANY_KEY: i32 = 4;
    pub(super) const ANY_CLICK: i32 = 8;
    pub(super) const RETURN_STAYS: i32 = 16;
}

#[derive(Default)]
pub struct Dialog {
    pub(super) script: Rc<Script>,
    pub(super) resources: Resources,
    pub(super) screen: usize,
    pub(super) variables: Vec<Item>,
    pub(super) layout: Layout,
    /// Added to every image number.
    pub(super) first_image: i32,
    pub(super) slider_looks: SliderLooks,
    /// The value of `ZV` for the zones that follow.
    pub(super) zone_variable: Item,
    pub(super) zones: Vec<Zone>,
    pub(super) shortcuts: Vec<Shortcut>,
    /// The blocks that hold what the dialog covers.
    pub(super) saved: Vec<u16>,
    pub(super) is_shown: bool,
    pub is_frozen: bool,
    /// The zone that is being typed in.
    pub(super) editing: Option<usize>,
    pub(super) held: Option<Held>,
    /// The number of the zone that was used last.
    pub(super) answer: i32,
    /// The program, while it is in `RU`.
    pub(super) waiting: Option<(Thread, Wait)>,
    /// The last frame in which input was looked at.
    pub(super) polled: Option<u64>,
}

impl Dialog {
    pub fn variable(&mut self, index: i32) -> Result<&mut Item> {
        let variable = usize::try_from(index).ok().and_then(|index| self.variables.get_mut(index));
        Ok(variable.ok_or(ErrorCode::INTERFACE_VARIABLE_NOT_DEFINED)?)
    }

    /// The zone that was used since the last call, 0 for none, or -1 once the dialog has gone.
    pub fn take_answer(&mut self) -> i32 {
        if self.is_shown { std::mem::take(&mut self.answer) } else { -1 }
    }

    /// The value of a zone. Where several share the number, `rank` counts them from 1.
    pub fn value(&self, number: i32, rank: i32) -> Result<Item> {
        let mut zones = self.zones.iter().filter(|zone| zone.number == number);
        let zone = zones.nth(rank.max(1) as usize - 1);
        Ok(zone.ok_or(ErrorCode::INTERFACE_CHANNEL_NOT_DEFINED)?.value())
    }

    pub(super) fn zone_index_at(&self, [x, y]: Point) -> Option<usize> {
        self.zones.iter().position(|zone| zone.area.contains(x, y))
    }

    /// The number of the zone at a point of the screen, or -1.
    pub fn zone_at(&self, point: Point) -> i32 {
        self.zone_index_at(point).map_or(-1, |index| self.zones[index].number)
    }
}
