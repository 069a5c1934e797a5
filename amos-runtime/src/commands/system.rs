//! Keywords that need the editor, the Amiga's devices, ARexx or other programs. They are listed
//! and checked, and stop the program that reaches them.

use amos_syntax::{Action, Keyword, Syntax};

use crate::table::keywords;

pub(crate) static EDITOR: &[Keyword] = keywords! {
    /// Under `copperfall direct`, stops at the prompt and watches these values.
    "Follow" { 0x00D4 "value?,..."; Action::Syntax(Syntax::Follow(true)) }
    /// Gives up the watches that `Follow` has set.
    "Follow Off" { 0x00C4 ""; Action::Syntax(Syntax::Follow(false)) }
    /// Lets the user choose a program in the editor.
    "Psel$" {
        0x2362 "(filter$) -> text",
        0x2370 "(filter$,default$) -> text",
        0x237A "(filter$,default$,title$) -> text",
        0x2386 "(filter$,default$,title$,subtitle$) -> text",
    }
    /// Under `copperfall direct`, stops at the prompt.
    "Monitor" { 0x2B4A ""; Action::Syntax(Syntax::Follow(true)) }
};

pub(crate) static SYSTEM: &[Keyword] = keywords! {
    /// Opens one of the Amiga's devices on a channel, with an I/O request of so many bytes.
    "Dev Open" { 0x2970 "channel,name$,length,unit,flags" }
    /// Closes all devices, or one.
    "Dev Close" { 0x2988 "", 0x2998 "channel" }
    /// The address of a device's I/O request.
    "Dev Base" { 0x29A0 "(channel) -> int" }
    /// Gives a device a command, and waits until it is done.
    "Dev Do" { 0x29B0 "channel,command" }
    /// Gives a device a command, and goes on meanwhile.
    "Dev Send" { 0x29C0 "channel,command" }
    /// Stops the command that `Dev Send` has given.
    "Dev Abort" { 0x29D2 "channel" }
    /// Whether a device has finished its command.
    "Dev Check" { 0x29E2 "(channel) -> int" }
    /// Opens an ARexx port with this name, for other programs to send messages to.
    "Arexx Open" { 0x2AC0 "name$" }
    /// Closes the program's ARexx port.
    "Arexx Close" { 0x2AD2 "" }
    /// Whether some program has an ARexx port with this name.
    "Arexx Exist" { 0x2AE4 "(name$) -> int" }
    /// 0 if no ARexx message waits, 1 if one does, and 2 if it wants a string in reply.
    "Arexx" { 0x2AF6 "-> int" }
    /// One of the arguments, from 0 to 15, of the ARexx message that has come.
    "Arexx$" { 0x2B02 "(number) -> text" }
    /// Waits for an ARexx message.
    "Arexx Wait" { 0x2B10 "" }
    /// Replies to the ARexx message with an error number, 0 for none, and a result.
    "Arexx Answer" { 0x2B20 "error", 0x2B34 "error,result$" }
    /// Runs an AmigaDOS command.
    "Exec" { 0x2B3E "command$" }
    /// Starts a compiled program.
    "||apcmp||" { 0x2BF4 "" }
};
