//! A screen's drawing settings, which the Amiga keeps in a `RastPort`.

use std::ops::Range;
use std::rc::Rc;

use bitflags::bitflags;

use super::{Font, Pattern, Point, SliderLook};

/// The columns and the rows of a rectangle.
pub type Bounds = [Range<i32>; 2];

/// The rectangle with these two corners, both included.
pub fn between(from: Point, to: Point) -> Bounds {
    [0, 1].map(|axis| from[axis].min(to[axis])..from[axis].max(to[axis]).saturating_add(1))
}

pub fn overlap(a: &Bounds, b: &Bounds) -> Option<Bounds> {
    let common = [0, 1].map(|axis| a[axis].start.max(b[axis].start)..a[axis].end.min(b[axis].end));
    common.iter().all(|range| !range.is_empty()).then_some(common)
}

bitflags! {
    /// `Gr Writing`. With no flag, a shape's set bits take the ink and its clear bits do nothing.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Writing: u8 {
        /// Clear bits take the paper.
        const JAM2 = 1;
        /// Set bits invert the screen, and no colour is used.
        const COMPLEMENT = 2;
        /// Set and clear bits change places first.
        const INVERSVID = 4;
    }

    /// `Set Text`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct TextStyle: u8 {
        const UNDERLINED = 1;
        const BOLD = 2;
        const ITALIC = 4;
    }
}

#[derive(Clone, Debug)]
pub struct Graphics {
    pub ink: u8,
    pub paper: u8,
    pub outline: u8,
    /// Whether bars and polygons get an outline.
    pub has_outline: bool,
    pub writing: Writing,
    /// A bit for each plane that drawing may change.
    pub planes: u8,
    pub line_pattern: u16,
    /// How far into the pattern the next line starts.
    pub line_phase: usize,
    pub pattern: Pattern,
    pub cursor: Point,
    /// Never empty, and within the screen.
    pub clip: Bounds,
    pub font: Rc<Font>,
    pub text_style: TextStyle,
    pub slider_track: SliderLook,
    pub slider_knob: SliderLook,
}

impl Default for Graphics {
    fn default() -> Self {
        Self::new(1, 1, (1, 0))
    }
}

impl Graphics {
    /// The settings of a new screen, which takes its colours from its text window.
    pub fn new(width: i32, height: i32, (ink, paper): (u8, u8)) -> Self {
        Self {
            ink,
            paper,
            outline: u8::MAX,
            has_outline: false,
            writing: Writing::JAM2,
            planes: u8::MAX,
            line_pattern: u16::MAX,
            line_phase: 0,
            pattern: Pattern::default(),
            cursor: [0, 0],
            clip: [0..width, 0..height],
            font: Font::system(),
            text_style: TextStyle::empty(),
            slider_track: SliderLook { paper, outline: ink, pattern: 2 },
            slider_knob: SliderLook { paper, outline: ink, pattern: 1 },
        }
    }

    /// Moves the cursor, except along an axis that is `None`, and says where it is.
    pub fn locate(&mut self, x: Option<i32>, y: Option<i32>) -> Point {
        self.cursor = super::point(x.unwrap_or(self.cursor[0]), y.unwrap_or(self.cursor[1]));
        self.cursor
    }

    pub(super) fn brush(&self) -> Brush {
        Brush { ink: self.ink, paper: self.paper, writing: self.writing, planes: self.planes }
    }
}

/// What turns a shape's bits into colours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Brush {
    pub(super) ink: u8,
    pub(super) paper: u8,
    pub(super) writing: Writing,
    pub(super) planes: u8,
}

impl Brush {
    /// What becomes of a word of `plane` when `bits` are drawn on the part of it that is in `mask`.
    #[inline]
    pub(super) fn apply(self, plane: usize, old: u16, bits: u16, mask: u16) -> u16 {
        let all_if = |condition: bool| u16::from(condition).wrapping_neg();
        let [ink, paper, allowed] =
            [self.ink, self.paper, self.planes].map(|bits| all_if(bits >> plane & 1 != 0));
        let bits = bits ^ all_if(self.writing.contains(Writing::INVERSVID));
        let (new, written) = if self.writing.contains(Writing::COMPLEMENT) {
            (!old, bits)
        } else {
            (bits & ink | !bits & paper, bits | all_if(self.writing.contains(Writing::JAM2)))
        };
        old ^ (old ^ new) & written & mask & allowed
    }
}
