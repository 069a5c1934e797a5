//! Collisions.

use amos_syntax::Keyword;
use amos_system::objects::Mover::{self, Bob, Sprite};
use amos_system::objects::{SPRITES, Scene};
use amos_vm::{Result, within};
use ocs::Register;

use crate::parts::Amos;
use crate::table::keywords;

/// The bits of `CLXCON` that let the odd sprites take part.
const ALL_SPRITES: i32 = 0xF000;
const ALL_PLANES: i32 = 0x3F;

macro_rules! test {
    ($subject:expr, $against:expr) => {
        |amos: &mut Amos, number: i32, first: Option<i32>, last: Option<i32>| {
            test(amos, $subject, number, $against, first, last)
        }
    };
}

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// True if a bob touches another on its screen. `Col` tells which.
    "Bob Col" {
        0x1B36 "(bob) -> int" => test!(Bob, Bob),
        0x1B46 "(bob,first To last) -> int" => test!(Bob, Bob),
    }
    /// True if a sprite touches another. Their images need `Make Mask`.
    "Sprite Col" {
        0x1A32 "(sprite) -> int" => test!(Sprite, Sprite),
        0x1A44 "(sprite,first To last) -> int" => test!(Sprite, Sprite),
    }
    /// True if a bob touches a sprite.
    "Bobsprite Col" {
        0x1B14 "(bob) -> int" => test!(Bob, Sprite),
        0x1B2A "(bob,first To last) -> int" => test!(Bob, Sprite),
    }
    /// True if a sprite touches a bob.
    "Spritebob Col" {
        0x1A10 "(sprite) -> int" => test!(Sprite, Bob),
        0x1A26 "(sprite,first To last) -> int" => test!(Sprite, Bob),
    }
    /// True if the last test hit this number. `Col(-n)` is the first number from `n` that it hit.
    "Col" { 0x1B52 "(number) -> int" => |amos: &mut Amos, n: i32| amos.collisions.report(n) }
    /// Chooses the planes, and their values, that count as solid for `Hardcol`.
    "Set Hardcol" { 0x1A50 "planes,values" => set_hardcol }
    /// True if the chipset saw a hardware sprite touch another, or for -1 the playfields meet.
    "Hardcol" { 0x1A64 "(sprite) -> int" => hardcol }
};

fn test(
    amos: &mut Amos,
    subject: Mover,
    number: i32,
    against: Mover,
    first: Option<i32>,
    last: Option<i32>,
) -> Result<bool> {
    let most = if against == Sprite { i32::from(SPRITES) - 1 } else { i32::MAX };
    let word = |n, most| within(n, 0..=most).map(|n: i32| u16::try_from(n).unwrap_or(u16::MAX));
    let numbers = word(first.unwrap_or(0), i32::MAX)?..=word(last.unwrap_or(most), most)?;
    let Amos { amiga, collisions, bobs, sprites, screens, banks, .. } = amos;
    let scene = Scene { bobs, sprites, screens, banks };
    Ok(collisions.test(amiga, &scene, subject, word(number, i32::MAX)?, against, numbers))
}

fn set_hardcol(amos: &mut Amos, planes: i32, values: i32) {
    let control = ALL_SPRITES | (planes & ALL_PLANES) << 6 | values & ALL_PLANES;
    amos.amiga.chips.write(Register::CLXCON, control as u16);
}

fn hardcol(amos: &mut Amos, sprite: i32) -> Result<bool> {
    let sprite = (sprite >= 0).then(|| within(sprite, ..8)).transpose()?;
    Ok(amos.collisions.read_hardware(&mut amos.amiga, sprite))
}
