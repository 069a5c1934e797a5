//! Keywords that need the editor, the Amiga's devices, ARexx or other programs. They are listed
//! and checked, and stop the program that reaches them.

use amos_syntax::{Action, Keyword, Syntax};

use crate::table::keywords;

pub(crate) static EDITOR: &[Keyword] = keywords! {
    /// Traces the program in the editor.
    "Follow" { 0x00D4 "value?,..."; Action::Syntax(Syntax::Variadic) }
    /// Lets the user choose a program in the editor.
    "Psel$" {
        0x2362 "(s$) -> text",
        0x2370 "(s$,s$) -> text",
        0x237A "(s$,s$,s$) -> text",
        0x2386 "(s$,s$,s$,s$) -> text",
    }
    /// Opens the debugger.
    "Monitor" { 0x2B4A "" }
};

pub(crate) static SYSTEM: &[Keyword] = keywords! {
    /// Works with an Amiga device.
    "Dev Open" { 0x2970 "n,s$,n,n,n" }
    /// Works with an Amiga device.
    "Dev Close" { 0x2988 "", 0x2998 "n" }
    /// Works with an Amiga device.
    "Dev Base" { 0x29A0 "(n) -> int" }
    /// Works with an Amiga device.
    "Dev Do" { 0x29B0 "n,n" }
    /// Works with an Amiga device.
    "Dev Send" { 0x29C0 "n,n" }
    /// Works with an Amiga device.
    "Dev Abort" { 0x29D2 "n" }
    /// Works with an Amiga device.
    "Dev Check" { 0x29E2 "(n) -> int" }
    /// Talks to ARexx.
    "Arexx Open" { 0x2AC0 "s$" }
    /// Talks to ARexx.
    "Arexx Close" { 0x2AD2 "" }
    /// Talks to ARexx.
    "Arexx Exist" { 0x2AE4 "(s$) -> int" }
    /// Talks to ARexx.
    "Arexx" { 0x2AF6 "-> int" }
    /// Talks to ARexx.
    "Arexx$" { 0x2B02 "(n) -> text" }
    /// Talks to ARexx.
    "Arexx Wait" { 0x2B10 "" }
    /// Talks to ARexx.
    "Arexx Answer" { 0x2B20 "n", 0x2B34 "n,s$" }
    /// Runs an AmigaDOS command.
    "Exec" { 0x2B3E "s$" }
    /// Starts a compiled program.
    "||apcmp||" { 0x2BF4 "" }
};
