//! The beam, the buttons and keys as the hardware shows them, and the computer itself.

use amiga::Ram;
use amos_syntax::Action::Intrinsic;
use amos_syntax::Intrinsic::Constant;
use amos_syntax::Keyword;
use ocs::Beam;

use super::cost;
use crate::commands::NO_EFFECT;
use crate::parts::Amos;
use crate::table::keywords;

/// The address and the bit of each mouse button, which is clear while it is held.
const LEFT_BUTTON: (u32, u8) = (0xBF_E001, 0x40);
const RIGHT_BUTTON: (u32, u8) = (0xDF_F016, 0x04);
const KEYBOARD: u32 = 0xBF_EC01;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Waits until the beam reaches a line. Only the low 8 bits of the line count.
    "Vbl Wait" { 0x00A6 "line" => wait_for_line }
    /// True while the left mouse button is held.
    "Left Click" { 0x0392 "-> int" [Polls] => |amos: &mut Amos| is_held(amos, LEFT_BUTTON) }
    /// True while the right mouse button is held.
    "Right Click" { 0x0BFC "-> int" [Polls] => |amos: &mut Amos| is_held(amos, RIGHT_BUTTON) }
    /// True if the last thing that the keyboard sent is a press of this key.
    "Raw Key" { 0x0164 "(scancode) -> int" [Polls] => raw_key }
    /// The last scan code that the keyboard sent, plus 128 if the key was released.
    "Is Raw Key" { 0x0C0E "-> int" [Polls] => |amos: &mut Amos| i32::from(last_key(amos)) }
    /// The last two digits of the processor's number: 0, for a 68000.
    "Cpu Info" { 0x0628 "-> int"; Intrinsic(Constant(0)) }
    /// The floating-point unit, 881 or 882: 0, for none.
    "Math Info" { 0x0636 "-> int"; Intrinsic(Constant(0)) }
    /// The bytes in the largest free block of chip RAM.
    "Chip Largest" { 0x0BBE "-> int" => |amos: &mut Amos| amos.amiga.largest_free(Ram::Chip) as i32 }
    /// The bytes in the largest free block of fast RAM.
    "Fast Largest" { 0x0BD0 "-> int" => |amos: &mut Amos| amos.amiga.largest_free(Ram::Fast) as i32 }
    /// Shares the processor with other tasks again. No effect here.
    "Multi Yes" { 0x0006 ""; NO_EFFECT }
    /// Keeps other tasks from the processor. No effect here.
    "Multi No" { 0x0016 ""; NO_EFFECT }
    /// Sets AMOS's priority among the tasks. No effect here.
    "Amos Pri" { 0x0928 "priority"; NO_EFFECT }
    /// Opens the Workbench again. No effect here.
    "Workbench Open" { 0x099E ""; NO_EFFECT }
    /// Shows the Workbench and stops in the system's machine-code debugger.
    "Debug" { 0x0C84 "" }
};

/// It ends with the line, so that a loop of any speed passes it only once in a frame.
fn wait_for_line(amos: &mut Amos, line: i32) {
    let lines = (u16::from(line as u8)..Beam::LINES_PER_FRAME).step_by(256);
    let micros = lines.map(|line| amos.amiga.clock.until_end_of_line(line)).min();
    amos.amiga.spend(micros.unwrap_or(0));
}

fn is_held(amos: &mut Amos, (address, bit): (u32, u8)) -> bool {
    let [wires] = amos.amiga.peek(address);
    wires & bit == 0
}

fn last_key(amos: &mut Amos) -> u8 {
    let [wire] = amos.amiga.peek(KEYBOARD);
    (!wire).rotate_right(1)
}

/// A release counts as a negative code.
fn raw_key(amos: &mut Amos, scancode: i32) -> bool {
    amos.amiga.spend(cost::HANDSHAKE);
    i16::from(last_key(amos) as i8) == scancode as i16
}
