//! Fill patterns: 16 pixels wide, and repeated down the screen.

use std::rc::Rc;

use amiga::Amiga;
use amos_vm::{ErrorCode, Result};

use crate::banks::{Banks, ImageBank};
use crate::bitmaps::Bitmap;

const BUILT_IN_HEIGHT: u32 = 16;

/// Whether a pixel of a built-in pattern is in the ink.
type Rule = fn(u32, u32) -> bool;

/// Our own designs, each in the spirit of the one that AMOS has under its number.
const BUILT_IN: [Rule; 35] = [
    |_, _| false,
    |x, y| (x + y) % 2 == 0,
    // Textures.
    |x, y| y % 4 < 2 && (x + y / 4 * 4) % 8 == y % 4 * 2,
    |x, y| y % 4 == 0 || (x + y / 4 * 2) % 4 == 0,
    |x, y| (x / 4 + y / 4) % 2 == 0 && x % 4 == [y % 4, 3 - y % 4][(y / 4 % 2) as usize],
    |x, y| (x / 2 * 3 + y / 2 * 5) % 8 < 3,
    |x, y| y % 4 == 0 && (x + y) % 8 == 0,
    |x, y| {
        if (x / 4 + y / 4) % 2 == 0 { (x + y) % 4 < 2 } else { (x + 16 - y) % 4 < 3 }
    },
    |x, y| y % 8 == x / 6 % 2 || (x + y / 8 * 5 + y / 3) % 8 == 0,
    |x, y| x % 4 == 0 && y % 2 == 0 || y % 8 == 0 && x % 2 == 0,
    |x, y| (x + y) % 8 < 4 && (x + 16 - y) % 8 < 6,
    |x, y| y % 4 == [0, 1, 2, 3, 3, 3, 2, 1][((x + y / 4 * 4) % 8) as usize],
    |x, y| (x + 16 - y) % 8 == 0 || (x + y) % 8 == 0 && x % 8 < 4,
    |x, y| (x / 4 + y / 4) % 2 == 0,
    |x, y| (x % 8).abs_diff(4) + (y % 8).abs_diff(4) <= 4,
    |x, y| y % 4 == 0 || y % 4 == 2 && x % 4 < 2,
    // Hatching, fine and then coarse.
    |x, y| (x + y) % 8 == 0,
    |x, y| (x + y) % 8 == 0 || x % 8 == y % 8,
    |x, _| x % 8 == 0,
    |_, y| y % 8 == 0,
    |x, y| x % 8 == 0 || y % 8 == 0,
    |x, y| (x + y) % 16 == 0,
    |x, y| (x + y) % 16 < 4,
    |x, y| (x + y) % 16 == 0 || x == y,
    |x, _| x == 0,
    |_, y| y == 0,
    |x, y| x % 8 == 4 || y % 8 == 4,
    // Shades, in eighths.
    shade::<1>,
    shade::<2>,
    shade::<3>,
    shade::<4>,
    shade::<5>,
    shade::<6>,
    shade::<7>,
    |x, y| x * y == 0 && (x + y) % 2 == 0,
];

fn shade<const EIGHTHS: u8>(x: u32, y: u32) -> bool {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    BAYER[y as usize % 4][x as usize % 4] < 2 * EIGHTHS
}

/// A pattern of one plane chooses between ink and paper. One with more planes does so plane by
/// plane.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    /// The rows of each plane in turn; none for a solid fill.
    words: Rc<[u16]>,
    /// A power of two.
    height: usize,
}

impl Pattern {
    /// Pattern 0 is solid.
    pub fn built_in(number: usize) -> Option<Self> {
        let Some(index) = number.checked_sub(1) else {
            return Some(Self::default());
        };
        let rule = BUILT_IN.get(index)?;
        let row = |y| (0..u16::BITS).fold(0, |word, x| word << 1 | u16::from(rule(x, y)));
        Some(Self {
            words: (0..BUILT_IN_HEIGHT).map(row).collect(),
            height: BUILT_IN_HEIGHT as usize,
        })
    }

    /// The left 16 pixels of an image, with its height cut to a power of two.
    pub(crate) fn from_image(
        depth: usize,
        height: usize,
        word: impl Fn(usize, usize) -> u16,
    ) -> Self {
        let Some(power) = height.checked_ilog2() else {
            return Self::default();
        };
        let height = 1 << power;
        Self { words: (0..depth * height).map(|n| word(n / height, n % height)).collect(), height }
    }

    #[inline]
    pub(super) fn row(&self, plane: usize, y: usize) -> u16 {
        if self.words.is_empty() {
            return u16::MAX;
        }
        let first = if self.words.len() == self.height { 0 } else { plane * self.height };
        self.words.get(first + (y & (self.height - 1))).copied().unwrap_or(0)
    }
}

impl Pattern {
    /// The pattern of `Set Pattern`. A negative number means a sprite image; a missing one is
    /// solid.
    pub fn numbered(amiga: &Amiga, banks: &Banks, number: i32) -> Result<Self> {
        if let Ok(number) = usize::try_from(number) {
            return Ok(Self::built_in(number).ok_or(ErrorCode::ILLEGAL_CALL)?);
        }
        let slot = banks.image_slot(amiga, ImageBank::Sprites, number.unsigned_abs() as u16);
        let Some(image) = slot.and_then(|slot| slot.image(amiga)) else {
            return Ok(Self::default());
        };
        let (shape, bytes) = (image.shape, image.bytes(amiga));
        let word = |plane, y| {
            let at = plane * shape.plane_bytes() + y * shape.row_bytes();
            u16::from_be_bytes([bytes[at], bytes[at + 1]])
        };
        Ok(Self::from_image(
            usize::from(shape.depth).min(Bitmap::MAX_DEPTH),
            shape.height.into(),
            word,
        ))
    }
}
