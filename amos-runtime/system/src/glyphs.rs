//! The 8x8 characters of `Print`: `font8x8` for Latin-1, and our own frame pieces for the codes
//! 1 to 31 and 128 to 159.

use std::sync::LazyLock;

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};

/// The width and the height of a character, in pixels.
pub const CELL: usize = 8;

/// Rows from the top, with the leftmost pixel in the highest bit.
pub type Glyph = [u8; 8];

/// The codes of a frame's pieces, clockwise from the top left corner.
pub(crate) type Border = [u8; 8];

pub(crate) const BLANK_FRAME: Border = [b' '; 8];

/// AMOS's six frames.
pub(crate) const FRAMES: [Border; 6] = [
    [136, 137, 138, 139, 141, 137, 140, 139],
    [128, 129, 130, 132, 135, 134, 133, 131],
    [157, 1, 2, 3, 4, 5, 6, 7],
    [8, 9, 10, 11, 12, 13, 14, 15],
    [16, 17, 18, 19, 20, 21, 22, 23],
    [24, 25, 26, 158, 28, 29, 30, 31],
];

/// How each frame looks: a cut through its top edge, and one through its left edge, from the
/// outside in.
const PROFILES: [(u8, u8); 6] = [
    (0b0001_0000, 0b0001_1000),
    (0b1000_0000, 0b1100_0000),
    (0b0110_1100, 0b0110_1100),
    (0b0101_0100, 0b0101_0100),
    (0b0011_1100, 0b0011_1100),
    (0b0100_1110, 0b0100_1110),
];

/// Where the lines of the first frame meet: the code, then arms to the left, right, top and bottom.
const JUNCTIONS: [(u8, [bool; 4]); 9] = [
    (137, [true, true, false, false]),
    (140, [false, true, true, false]),
    (141, [true, false, true, false]),
    (142, [true, true, false, true]),
    (143, [true, true, true, false]),
    (144, [false, true, true, true]),
    (145, [true, false, true, true]),
    (146, [true, true, true, true]),
    (139, [false, false, true, true]),
];

/// From code 147, the left halves of five buttons: up, down, left, right and close.
const FIRST_BUTTON: usize = 147;
const BUTTON_HALVES: [(Glyph, Glyph); 5] = [
    symmetric([0xFF, 0x80, 0x81, 0x83, 0x87, 0x8F, 0x80, 0xFF]),
    symmetric([0xFF, 0x80, 0x8F, 0x87, 0x83, 0x81, 0x80, 0xFF]),
    (ARROW_HEAD, mirrored(ARROW_TAIL)),
    (ARROW_TAIL, mirrored(ARROW_HEAD)),
    symmetric([0xFF, 0x80, 0x86, 0x81, 0x81, 0x86, 0x80, 0xFF]),
];
const ARROW_HEAD: Glyph = [0xFF, 0x80, 0x83, 0x8F, 0x8F, 0x83, 0x80, 0xFF];
const ARROW_TAIL: Glyph = [0xFF, 0x80, 0x80, 0x8F, 0x8F, 0x80, 0x80, 0xFF];

pub(crate) static GLYPHS: LazyLock<[Glyph; 256]> = LazyLock::new(|| {
    let mut glyphs = [[0; 8]; 256];
    glyphs[..128].copy_from_slice(&BASIC_LEGACY.map(mirrored));
    glyphs[160..].copy_from_slice(&LATIN_LEGACY.map(mirrored));
    for (codes, profile) in FRAMES.into_iter().zip(PROFILES) {
        for (code, piece) in codes.into_iter().zip(frame_pieces(profile)) {
            glyphs[usize::from(code)] = piece;
        }
    }
    for (code, arms) in JUNCTIONS {
        glyphs[usize::from(code)] = junction(arms);
    }
    let halves = BUTTON_HALVES.into_iter().flat_map(<[Glyph; 2]>::from);
    glyphs[FIRST_BUTTON..].iter_mut().zip(halves).for_each(|(glyph, half)| *glyph = half);
    glyphs
});

const fn mirrored(glyph: Glyph) -> Glyph {
    u64::from_be_bytes(glyph).reverse_bits().to_le_bytes()
}

const fn symmetric(left: Glyph) -> (Glyph, Glyph) {
    (left, mirrored(left))
}

fn upside_down(mut glyph: Glyph) -> Glyph {
    glyph.reverse();
    glyph
}

fn frame_pieces((top_cut, left_cut): (u8, u8)) -> [Glyph; 8] {
    let top: Glyph = std::array::from_fn(|y| if top_cut << y & 0x80 != 0 { 0xFF } else { 0 });
    let left = [left_cut; 8];
    // The two edges meet in a mitre.
    let corner = std::array::from_fn(|y| top[y] & 0xFF >> y | left_cut & !(0x7F >> y));
    let right_corner = mirrored(corner);
    let [bottom_right, bottom, bottom_left] = [right_corner, top, corner].map(upside_down);
    [corner, top, right_corner, mirrored(left), bottom_right, bottom, bottom_left, left]
}

fn junction([left, right, up, down]: [bool; 4]) -> Glyph {
    let arm = |present, bits| if present { bits } else { 0 };
    let stem = PROFILES[0].1;
    std::array::from_fn(|y| match y {
        0..3 => arm(up, stem),
        3 => arm(left, 0xF8) | arm(right, 0x1F) | stem,
        _ => arm(down, stem),
    })
}
