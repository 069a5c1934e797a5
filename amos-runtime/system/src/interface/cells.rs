//! The size and the colours of text in a zone.

use crate::text::CELL;

pub(super) const CHARACTER: i32 = CELL as i32;

/// The paper and the pen of a zone that shows text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Colours {
    pub(super) paper: u8,
    pub(super) pen: u8,
}

impl Colours {
    pub(super) fn inverse(self) -> Self {
        Self { paper: self.pen, pen: self.paper }
    }
}
