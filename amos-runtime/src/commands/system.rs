//! Keywords that need the editor, a 68000, the Amiga's operating system or its devices. They are
//! listed and checked, and stop the program that reaches them.

use amos_syntax::{Action, Keyword, Syntax};

use crate::table::keywords;

pub(crate) static EDITOR: &[Keyword] = keywords! {
    /// Traces the program in the editor.
    "Follow" { 0x00D4 "value?,..."; Action::Syntax(Syntax::Variadic) }
    /// The first program in the editor.
    "Prg First$" { 0x2340 "(s$) -> text" }
    /// The next program in the editor.
    "Prg Next$" { 0x2352 "-> text" }
    /// Lets the user choose a program in the editor.
    "Psel$" {
        0x2362 "(s$) -> text",
        0x2370 "(s$,s$) -> text",
        0x237A "(s$,s$,s$) -> text",
        0x2386 "(s$,s$,s$,s$) -> text",
    }
    /// Runs another program and comes back.
    "Prun" { 0x2394 "s$" }
    /// Takes a bank from the program in the editor.
    "Bgrab" { 0x23A0 "n" }
    /// Runs a command of the editor.
    "Call Editor" { 0x2676 "n", 0x268A "n,n", 0x2694 "n,n,s$" }
    /// Asks the editor a question.
    "Ask Editor" { 0x26A0 "n", 0x26B2 "n,n", 0x26BC "n,n,s$" }
    /// The address of a bank of the program in the editor.
    "Bstart" { 0x2A74 "(n) -> int" }
    /// The length of a bank of the program in the editor.
    "Blength" { 0x2A82 "(n) -> int" }
    /// Gives a bank to the program in the editor.
    "Bsend" { 0x2A90 "n" }
    /// Opens the debugger.
    "Monitor" { 0x2B4A "" }
};

pub(crate) static SYSTEM: &[Keyword] = keywords! {
    /// Calls machine code.
    "Call" { 0x01EE "value?,..."; Action::Syntax(Syntax::Variadic) }
    /// Calls the Exec library.
    "Execall" { 0x01F8 "(n) -> int" }
    /// Calls the graphics library.
    "Gfxcall" { 0x0206 "(n) -> int" }
    /// Calls the DOS library.
    "Doscall" { 0x0214 "(n) -> int" }
    /// Calls the Intuition library.
    "Intcall" { 0x0222 "(n) -> int" }
    /// Loads machine code into a bank.
    "Pload" { 0x182A "s$,n" }
    /// Stands for the body of a procedure in machine code.
    "@_apml_@" { 0x258C ""; Action::Syntax(Syntax::MachineCode) }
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
    /// Works with an Amiga library.
    "Lib Open" { 0x29F2 "n,s$,n" }
    /// Works with an Amiga library.
    "Lib Close" { 0x2A06 "", 0x2A16 "n" }
    /// Works with an Amiga library.
    "Lib Call" { 0x2A1E "(n,n) -> int" }
    /// Works with an Amiga library.
    "Lib Base" { 0x2A30 "(n) -> int" }
    /// A constant from the system's equates.
    "Equ" { 0x2A40 "(s$) -> int" }
    /// The offset of a library's function.
    "Lvo" { 0x2A4A "(s$) -> int" }
    /// A number in a system structure.
    "Struc" { 0x2A54 "(n,s$) -> int", 0x2A54 "(n,s$)=n" }
    /// A string in a system structure.
    "Struc$" { 0x2A64 "(n,s$) -> text", 0x2A64 "(n,s$)=s$" }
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
    /// Chooses the bank that holds the system's equates.
    "Set Equate Bank" { 0x2BCC "n" }
    /// Starts a compiled program.
    "||apcmp||" { 0x2BF4 "" }
};
