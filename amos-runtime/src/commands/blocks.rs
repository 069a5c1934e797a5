//! Blocks.

use amos_syntax::Keyword;
use amos_system::bitmaps::Rect;
use amos_system::images::Flips;
use amos_system::objects::Blend;
use amos_system::objects::BlockKind::{self, Compressed, Plain};
use amos_vm::{ErrorCode, Result, require, within_or};

use crate::parts::Amos;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Keeps a rectangle of the current screen. With `masked`, its colour 0 is clear.
    "Get Block" {
        0x1146 "number,x,y,width,height" => get,
        0x1160 "number,x,y,width,height,masked" => get,
    }
    /// Draws a block on the logical screen, by default where it was taken from.
    "Put Block" {
        0x1172 "number" => put,
        0x1184 "number,x,y" => put,
        0x1190 "number,x,y,planes" => put,
        0x119E "number,x,y,planes,minterm" => put,
    }
    /// Forgets one block, or all.
    "Del Block" {
        0x11AE "" => |amos: &mut Amos| amos.blocks.delete_all(&mut amos.amiga, Plain),
        0x11BE "number" => |amos: &mut Amos, number: i32| delete(amos, Plain, number),
    }
    /// Flips a block from left to right.
    "Hrev Block" {
        0x2452 "number" => |amos: &mut Amos, n: i32| flip(amos, n, Flips::HORIZONTAL)
    }
    /// Flips a block upside down.
    "Vrev Block" {
        0x2464 "number" => |amos: &mut Amos, n: i32| flip(amos, n, Flips::VERTICAL)
    }
    /// Keeps a rectangle of the current screen, with `x` and `width` rounded down to 8.
    "Get Cblock" { 0x10F4 "number,x,y,width,height" => get_cblock }
    /// Draws a cblock on the logical screen, by default where it was taken from.
    "Put Cblock" { 0x110E "number" => put_cblock, 0x1120 "number,x,y" => put_cblock }
    /// Forgets one cblock, or all.
    "Del Cblock" {
        0x112C "" => |amos: &mut Amos| amos.blocks.delete_all(&mut amos.amiga, Compressed),
        0x113E "number" => |amos: &mut Amos, number: i32| delete(amos, Compressed, number),
    }
};

fn block_number(number: i32) -> Result<u16> {
    within_or(ErrorCode::ILLEGAL_BLOCK_PARAMETERS, number, 1..)
}

fn area(fields: [i32; 4]) -> Rect {
    let [x, y, width, height] = fields.map(|field| i32::from(field as i16));
    Rect::sized(x, y, width, height)
}

fn get(
    amos: &mut Amos,
    number: i32,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    masked: Option<i32>,
) -> Result {
    let is_masked = masked.is_some_and(|masked| masked != 0);
    amos.blocks.get(
        &mut amos.amiga,
        &amos.screens,
        block_number(number)?,
        area([x, y, width, height]),
        is_masked,
    )
}

fn put(
    amos: &mut Amos,
    number: i32,
    x: Option<i32>,
    y: Option<i32>,
    planes: Option<i32>,
    minterm: Option<i32>,
) -> Result {
    amos.blocks.put(
        &mut amos.amiga,
        &amos.screens,
        block_number(number)?,
        x,
        y,
        Blend::new(planes, minterm),
    )
}

fn get_cblock(amos: &mut Amos, number: i32, x: i32, y: i32, width: i32, height: i32) -> Result {
    amos.blocks.get_compressed(
        &mut amos.amiga,
        &amos.screens,
        block_number(number)?,
        area([x, y, width, height]),
    )
}

/// A negative coordinate is as good as none.
fn put_cblock(amos: &mut Amos, number: i32, x: Option<i32>, y: Option<i32>) -> Result {
    let [x, y] = [x, y].map(|at| at.map(|at| i32::from(at as i16)).filter(|&at| at >= 0));
    amos.blocks.put_compressed(&mut amos.amiga, &amos.screens, block_number(number)?, x, y)
}

fn flip(amos: &mut Amos, number: i32, flips: Flips) -> Result {
    amos.blocks.flip(&mut amos.amiga, number as u16, flips)
}

fn delete(amos: &mut Amos, kind: BlockKind, number: i32) -> Result {
    require(
        amos.blocks.delete(&mut amos.amiga, kind, block_number(number)?),
        ErrorCode::BLOCK_NOT_FOUND,
    )
}
