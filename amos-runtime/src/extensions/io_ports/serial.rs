//! The serial port, which is not built: each keyword stops the program that reaches it.

use amos_syntax::Keyword;

use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Opens a serial port on a channel from 0 to 3. Port 0 is the Amiga's own.
    "Serial Open" { 0x0006 "channel,port", 0x001C "channel,port,shared,no_xon,seven_wires" }
    /// Closes all serial channels, or one.
    "Serial Close" { 0x002C "", 0x0040 "channel" }
    /// Sets the baud rate of a serial channel.
    "Serial Speed" { 0x0048 "channel,baud", 0x0086 "channel,baud" }
    /// Whether a serial channel has finished sending.
    "Serial Check" { 0x005E "(channel) -> int" }
    /// Starts to send a string on a serial channel.
    "Serial Send" { 0x0072 "channel,text$" }
    /// Sets the bits of a character, and the stop bits, of a serial channel.
    "Serial Bits" { 0x009C "channel,bits,stop_bits" }
    /// Sets the four XON/XOFF characters of a serial channel; -1 turns that handshake off.
    "Serial X" { 0x00B2 "channel,characters" }
    /// Sets the size of a serial channel's input buffer.
    "Serial Buf" { 0x00C4 "channel,bytes" }
    /// Sets the parity of a serial channel; -1 for none.
    "Serial Parity" { 0x00D8 "channel,parity" }
    /// The next byte that a serial channel has received, or -1.
    "Serial Get" { 0x00EE "(channel) -> int" }
    /// All that a serial channel has received.
    "Serial Input$" { 0x0100 "(channel) -> text" }
    /// Makes a serial channel skip its checks, for high speeds such as MIDI's.
    "Serial Fast" { 0x0114 "channel" }
    /// Undoes `Serial Fast`.
    "Serial Slow" { 0x0126 "channel" }
    /// The error number of a serial channel's last transfer, or 0.
    "Serial Error" { 0x0138 "(channel) -> int" }
    /// Starts to send memory on a serial channel.
    "Serial Out" { 0x014C "channel,address,length" }
    /// The state of a serial channel's control lines, as bits.
    "Serial Status" { 0x0162 "(channel) -> int" }
    /// The address of a serial channel's I/O request.
    "Serial Base" { 0x0176 "(channel) -> int" }
    /// Stops what a serial channel is sending.
    "Serial Abort" { 0x0188 "channel" }
};
