//! Keywords that concern the Amiga's editor or Workbench, neither of which is here.

use amos_syntax::Action::Intrinsic;
use amos_syntax::{Intrinsic as I, Keyword};

use super::NO_EFFECT;
use crate::parts::Amos;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Frees the Workbench's memory. No effect here.
    "Close Workbench" { 0x1704 ""; NO_EFFECT }
    /// Frees the editor's screen. No effect here.
    "Close Editor" { 0x171A ""; NO_EFFECT }
    /// Frees the editor's memory. No effect here.
    "Kill Editor" { 0x2B72 ""; NO_EFFECT }
    /// Shows AMOS in front of the Workbench. No effect here.
    "Amos To Front" { 0x24AA ""; NO_EFFECT }
    /// Shows the Workbench in front of AMOS. No effect here.
    "Amos To Back" { 0x24BE ""; NO_EFFECT }
    /// Whether AMOS is in front, which it always is.
    "Amos Here" { 0x24D0 "-> int"; Intrinsic(I::Constant(-1)) }
    /// Disables the key that switches to the Workbench. No effect here.
    "Amos Lock" { 0x24E0 ""; NO_EFFECT }
    /// Enables the key that switches to the Workbench. No effect here.
    "Amos Unlock" { 0x24F0 ""; NO_EFFECT }
    /// How the program was started: 0 stands for the interpreter.
    "Prg State" { 0x252C "-> int"; Intrinsic(I::Constant(0)) }
    /// Marks the program as an accessory of the editor. No effect here.
    "Set Accessory" { 0x2578 ""; NO_EFFECT }
    /// Text that is handed on to a program started with `Run`.
    "Command Line$" {
        0x253C "-> text" => |amos: &mut Amos| amos.program.command_line.clone(),
        0x253C "=text$" => |amos: &mut Amos, text: &[u8]| amos.program.command_line = text.into(),
    }
};
