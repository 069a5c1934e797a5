//! The built-in images. Programs count on their numbers and sizes; the drawing is our own.
//!
//! Each is a piece of a panel, which is a few rings around a plain face.

use amiga::Amiga;

use crate::bitmaps::{Bitmap, Rect};
use crate::cost;
use crate::drawing::Point;

pub(super) const PALETTE: [u16; 8] = [0x000, 0x0F2, 0x077, 0xFFF, 0xF00, 0x0DD, 0x0AA, 0xFF3];
const BLACK: u8 = 0;
const DARK: u8 = 2;
const RED: u8 = 4;
const LIGHT: u8 = 5;
const FACE: u8 = 6;

/// From the outside in, each ring's colour at the top and left, and at the bottom and right.
#[derive(Clone, Copy)]
struct Panel(&'static [[u8; 2]], u8);

const RAISED: Panel = Panel(&[[LIGHT, DARK]], FACE);
const PRESSED: Panel = Panel(&[[BLACK, LIGHT], [DARK, FACE]], FACE);
const GROOVE: Panel = Panel(&[[FACE; 2], [FACE; 2], [FACE; 2], [DARK, LIGHT]], FACE);
const FRAME: Panel = Panel(&[[LIGHT, DARK], [FACE; 2], [FACE; 2], [BLACK, LIGHT]], DARK);
const SLOT: Panel = Panel(&[[LIGHT, DARK], [FACE; 2], [FACE; 2], [DARK, LIGHT]], BLACK);
const WELL: Panel = Panel(&[[BLACK, LIGHT]], DARK);
const TICK_BOX: Panel = Panel(&[[FACE; 2], [BLACK, LIGHT]], DARK);

/// A sign on a piece, as a test of a point counted from its centre in half lines.
type Sign = fn(i32, i32) -> bool;

const NONE: Sign = |_, _| false;
const UP: Sign = |x, y| y.abs() <= 3 && x.abs() <= y + 4;
const DOWN: Sign = |x, y| UP(x, -y);
const LEFT: Sign = |x, y| UP(y, x);
const RIGHT: Sign = |x, y| UP(y, -x);
const CROSS: Sign = |x, y| y.abs() <= 5 && (x.abs() - y.abs()).abs() <= 1;
const SQUARE: Sign = |x, y| (x.abs() / 2).max(y.abs()) / 2 == 2;
const DOT: Sign = |x, y| x.abs() <= 5 && y.abs() <= 3;

/// Which ends of the panel a piece has, along one axis.
type Ends = [bool; 2];
const BOTH: Ends = [true, true];
/// The start, the middle and the end of a line of pieces.
const THIRDS: [Ends; 3] = [[true, false], [false, false], [false, true]];

#[derive(Clone, Copy)]
enum Set {
    /// Nine pieces, row by row.
    Box(Panel),
    Row(Panel),
    Column(Panel),
    /// Two pieces: up and down.
    Button(Sign),
    /// Two pieces: off and on.
    Tick,
}

/// The number of each set's first image, and the size of its pieces.
const SETS: [(i32, Point, Set); 29] = [
    (1, [16, 8], Set::Box(RAISED)),
    (10, [16, 8], Set::Row(GROOVE)),
    (13, [64, 16], Set::Button(NONE)),
    (15, [24, 12], Set::Tick),
    (17, [8, 16], Set::Row(SLOT)),
    (20, [16, 10], Set::Button(CROSS)),
    (22, [24, 10], Set::Button(CROSS)),
    (24, [24, 10], Set::Button(SQUARE)),
    (26, [24, 10], Set::Button(DOT)),
    (28, [16, 10], Set::Row(RAISED)),
    (31, [16, 4], Set::Row(RAISED)),
    (34, [16, 7], Set::Button(UP)),
    (36, [16, 7], Set::Button(DOWN)),
    (38, [16, 4], Set::Row(PRESSED)),
    (41, [16, 10], Set::Row(RAISED)),
    (44, [16, 10], Set::Row(PRESSED)),
    (47, [16, 8], Set::Row(RAISED)),
    (50, [16, 8], Set::Row(PRESSED)),
    (53, [16, 8], Set::Button(LEFT)),
    (55, [16, 8], Set::Button(RIGHT)),
    (57, [16, 4], Set::Row(RAISED)),
    (60, [16, 4], Set::Row(PRESSED)),
    (63, [16, 8], Set::Button(UP)),
    (65, [16, 8], Set::Button(DOWN)),
    (67, [16, 8], Set::Box(FRAME)),
    (76, [24, 8], Set::Column(SLOT)),
    (79, [16, 8], Set::Box(WELL)),
    (88, [16, 16], Set::Row(RAISED)),
    (91, [16, 16], Set::Row(PRESSED)),
];

pub(super) struct Piece {
    size: Point,
    panel: Panel,
    ends: [Ends; 2],
    sign: Sign,
}

pub(super) fn piece(number: i32) -> Option<Piece> {
    let &(first, size, set) = SETS.iter().rfind(|&&(first, ..)| first <= number)?;
    let index = (number - first) as usize;
    let (panel, ends, sign) = match set {
        Set::Box(panel) => (panel, [THIRDS[index % 3], *THIRDS.get(index / 3)?], NONE),
        Set::Row(panel) => (panel, [*THIRDS.get(index)?, BOTH], NONE),
        Set::Column(panel) => (panel, [BOTH, *THIRDS.get(index)?], NONE),
        Set::Button(sign) => (*[RAISED, PRESSED].get(index)?, [BOTH; 2], sign),
        Set::Tick => (TICK_BOX, [BOTH; 2], *[NONE, CROSS].get(index)?),
    };
    Some(Piece { size, panel, ends, sign })
}

impl Piece {
    fn colour(&self, x: i32, y: i32) -> u8 {
        let ([width, height], [across, down]) = (self.size, self.ends);
        if (self.sign)((x - width / 2) | 1, 2 * y + 1 - height) {
            return RED;
        }
        // Hires pixels are half as wide as they are high.
        let edges = [
            (across[0], x / 2, 0),
            (down[0], y, 0),
            (across[1], (width - 1 - x) / 2, 1),
            (down[1], height - 1 - y, 1),
        ];
        let nearest = edges.into_iter().filter(|edge| edge.0).min_by_key(|edge| edge.1);
        let Panel(rings, face) = self.panel;
        nearest.and_then(|(_, ring, side)| Some(rings.get(ring as usize)?[side])).unwrap_or(face)
    }

    /// Draws as much as fits the bitmap, and gives the size.
    pub(super) fn draw(&self, amiga: &mut Amiga, bitmap: Bitmap, [left, top]: Point) -> Point {
        let [width, height] = self.size;
        let area = Rect::sized(left, top, width, height).intersection(bitmap.bounds());
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                bitmap.set_pixel(amiga.chips.ram_mut(), x, y, self.colour(x - left, y - top));
            }
        }
        amiga.spend((width * height) as usize * cost::INTERFACE_PIXEL);
        self.size
    }
}
