//! Those of AMOS's own routines that machine code reaches with `SyCall`: memory, and the beam.

use super::allocations::{Allocations, CHIP};
use super::graphics;
use super::request::{Reply, Request};

const WAIT_VBL: u32 = 23;
/// These give the address in `D0`.
const SY_CHIP: u32 = 55;
const SY_FAST: u32 = 56;
const SY_FREE: u32 = 74;
/// These came with AMOS Professional, and give it in `A0`.
const MEM_RESERVE: u32 = 87;
const MEM_FREE: u32 = 88;
const MEM_FAST_CLEAR: u32 = 90;
const MEM_CHIP_CLEAR: u32 = 91;
const MEM_FAST: u32 = 92;
const MEM_CHIP: u32 = 93;

pub(super) fn call(number: u32, call: &mut Request, memory: &mut Allocations) -> Reply {
    let requirements = match number {
        WAIT_VBL => return graphics::call(graphics::GraphicsFunction::WaitTOF, call),
        SY_FREE | MEM_FREE => {
            memory.free(call.amiga, call.a[1]);
            return Reply::Done;
        }
        SY_CHIP | MEM_CHIP | MEM_CHIP_CLEAR => CHIP,
        SY_FAST | MEM_FAST | MEM_FAST_CLEAR => 0,
        MEM_RESERVE => call.d[1],
        _ => return Reply::Unknown,
    };
    let address = memory.allocate(call.amiga, call.d[0], requirements);
    if number < MEM_RESERVE { Reply::Value(address) } else { Reply::Address(address) }
}
