//! Rotation in three dimensions, and perspective. Factors have eight bits of fraction.

use amos_syntax::Keyword;
use amos_vm::{ErrorCode, Result, require};

use super::waves::{cosine, rounded_shift, sine};
use super::{Amcaf, cost};
use crate::parts::Amos;
use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Sets what is added to each point once it has been rotated.
    "Vec Rot Pos" {
        0x1122 "x,y,z" => |amcaf: &mut Amcaf, _: &mut Amos, x: i32, y: i32, z: i32| {
            amcaf.camera.position = [x, y, z].map(word);
        },
    }
    /// Sets the three angles, of which 1024 make a turn. They count from `Vec Rot Precalc`.
    "Vec Rot Angles" {
        0x1138 "x,y,z" => |amcaf: &mut Amcaf, _: &mut Amos, x: i32, y: i32, z: i32| {
            amcaf.camera.angles = [x, y, z];
        },
    }
    /// Works out the rotation for the angles.
    "Vec Rot Precalc" { 0x1152 "" => prepare }
    /// Rotates and projects a point, and gives its x; or gives that of the last point.
    "Vec Rot X" { 0x1168 "-> int" => last::<0>, 0x1178 "(x,y,z) -> int" => project::<0> }
    /// Rotates and projects a point, and gives its y; or gives that of the last point.
    "Vec Rot Y" { 0x1184 "-> int" => last::<1>, 0x1194 "(x,y,z) -> int" => project::<1> }
    /// Rotates a point, and gives its distance; or gives that of the last point.
    "Vec Rot Z" { 0x11C4 "-> int" => last::<2>, 0x11D4 "(x,y,z) -> int" => project::<2> }
};

#[derive(Default)]
pub(super) struct Camera {
    position: [i32; 3],
    angles: [i32; 3],
    matrix: [[i32; 3]; 3],
    last: [i32; 3],
}

fn word(number: i32) -> i32 {
    (number as i16).into()
}

/// Each term is cut where AMCAF cuts it, since programs see the last bit.
fn prepare(Amcaf { camera, .. }: &mut Amcaf, amos: &mut Amos) {
    let [(sx, cx), (sy, cy), (sz, cz)] = camera.angles.map(|angle| (sine(angle), cosine(angle)));
    let cut = |product: i32| product >> 8;
    let (sxsy, cxsy) = (cut(sx * sy), cut(cx * sy));
    camera.matrix = [
        [sy, cut(sz * cy), cut(cz * cy)],
        [-cut(sx * cy), -cut(cz * cx - sxsy * sz), cut(sz * cx + sxsy * cz)],
        [cut(cx * cy), -cut(sx * cz + cxsy * sz), cut(sx * sz - cxsy * cz)],
    ];
    amos.amiga.spend(cost::ROTATION);
}

fn last<const AXIS: usize>(amcaf: &mut Amcaf, _: &mut Amos) -> i32 {
    amcaf.camera.last[AXIS]
}

fn project<const AXIS: usize>(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    x: i32,
    y: i32,
    z: i32,
) -> Result<i32> {
    let Camera { position, matrix, last, .. } = &mut amcaf.camera;
    amos.amiga.spend(cost::ROTATION);
    let turned = matrix.map(|[a, b, c]| a * word(x) + b * word(y) + c * word(z));
    last[2] = word(rounded_shift(turned[2], 8) + position[2]);
    require(last[2] != 0, ErrorCode::ILLEGAL_CALL)?;
    for axis in 0..2 {
        let offset = turned[axis] + (position[axis] << 8);
        // A 68000 leaves the dividend when the quotient does not fit a word.
        last[axis] = i16::try_from(offset / last[2]).map_or(word(offset), i32::from);
    }
    Ok(last[AXIS])
}
