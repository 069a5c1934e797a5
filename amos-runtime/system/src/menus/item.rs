//! The tree of menu items.

use std::rc::Rc;

use bitflags::bitflags;

use super::Design;
use crate::drawing::Point;
use crate::input::{Key, Shifts};

/// The numbers that lead from a title down to an item.
pub type Path = Vec<u16>;

bitflags! {
    /// The bits are those of a menu bank.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u16 {
        /// It is drawn again in every frame.
        const CALLED = 0x00FF;
        /// The program or the user chose its offset.
        const PLACED = 0x0200;
        /// It starts a new panel.
        const SEPARATE = 0x0400;
        /// The next item goes below it, not beside it.
        const COLUMN = 0x0800;
        const INACTIVE = 0x1000;
        /// Its panel, if a row, spans the screen.
        const FULL_WIDTH = 0x2000;
        /// The user may drag the panel that it starts.
        const PANEL_MOVES = 0x4000;
        /// The user may drag it within its panel.
        const ITEM_MOVES = 0x8000;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Character(u8),
    Scancode(u8, Shifts),
}

impl Shortcut {
    fn matches(self, key: Key) -> bool {
        self == Self::Character(key.character) || self == Self::Scancode(key.scancode, key.shifts)
    }
}

/// The strings of `Menu$`, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Normal,
    Selected,
    Inactive,
    Background,
}

/// Ink, paper and outline.
pub(super) type Inks = [u8; 3];

#[derive(Debug, Default)]
pub struct Item {
    pub(super) number: u16,
    pub flags: Flags,
    /// From the item before it, or for the first of a list, from its parent.
    pub offset: Point,
    pub(super) size: Point,
    /// Where drawing it leaves the pen, which is where the next item goes.
    pub(super) advance: Point,
    pub shortcut: Option<Shortcut>,
    pub(super) designs: [Option<Rc<Design>>; 4],
    pub(super) inks: Inks,
    /// For when it is selected and has no design for that.
    pub(super) selected_inks: Inks,
    /// The address of the memory that `(REserve n)` gave its procedures.
    pub(super) data: Option<u32>,
    /// In the order of their numbers.
    pub(super) children: Vec<Item>,
}

/// The width of the frame around a panel that has no background of its own.
pub(super) const MARGIN: i32 = 2;

impl Item {
    pub(super) fn design(&self, role: Role) -> Option<&Rc<Design>> {
        self.designs[role as usize].as_ref()
    }

    pub fn has_children(&self) -> bool {
        !self.children.is_empty()
    }

    /// Fixes the offset, along each axis that is given.
    pub fn place(&mut self, x: Option<i32>, y: Option<i32>) {
        self.offset =
            crate::drawing::point(x.unwrap_or(self.offset[0]), y.unwrap_or(self.offset[1]));
        if x.or(y).is_some() {
            self.flags |= Flags::PLACED;
        }
    }

    pub(super) fn position_of(&self, number: u16) -> Result<usize, usize> {
        self.children.binary_search_by_key(&number, |child| child.number)
    }

    pub(super) fn find(&self, path: &[u16]) -> Option<&Self> {
        path.iter()
            .try_fold(self, |item, &number| item.children.get(item.position_of(number).ok()?))
    }

    pub(super) fn find_mut(&mut self, path: &[u16]) -> Option<&mut Self> {
        path.iter().try_fold(self, |item, &number| {
            let index = item.position_of(number).ok()?;
            item.children.get_mut(index)
        })
    }

    /// Visits all that lies below this item, parents first.
    pub(super) fn walk(&self, path: &mut Path, visit: &mut impl FnMut(&Path, &Self)) {
        for child in &self.children {
            path.push(child.number);
            visit(path, child);
            child.walk(path, visit);
            path.pop();
        }
    }

    /// The first item without children that answers to `key`.
    pub(super) fn with_shortcut(&self, key: Key) -> Option<Path> {
        let mut found = None;
        self.walk(&mut Path::new(), &mut |path, item| {
            if !item.has_children() && item.shortcut.is_some_and(|shortcut| shortcut.matches(key)) {
                found.get_or_insert_with(|| path.clone());
            }
        });
        found
    }

    /// Gives an offset to everything below this item, once it has been measured.
    pub(super) fn arrange(&mut self, mut next: Point) {
        for (index, item) in self.children.iter_mut().enumerate() {
            if (index == 0 || item.flags.contains(Flags::SEPARATE))
                && item.design(Role::Background).is_none()
            {
                next = next.map(|n| n + MARGIN);
            }
            if !item.flags.contains(Flags::PLACED) {
                item.offset = next;
            }
            let (beside, below) = ([item.advance[0], 0], [0, item.advance[1]]);
            let is_column = item.flags.contains(Flags::COLUMN);
            item.arrange(if is_column { beside } else { below });
            next = if is_column { below } else { beside };
        }
    }
}
