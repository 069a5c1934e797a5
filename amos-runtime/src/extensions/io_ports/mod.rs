//! The IOPorts extension. No device is built, so each keyword stops the program that reaches it.

use amos_syntax::Keyword;

use crate::extension::Extension;
use crate::table::keywords;

pub(super) static EXTENSION: Extension =
    Extension { name: "IOPorts", slot: 6, is_stock: true, tables: &[KEYWORDS], start: None };

static KEYWORDS: &[Keyword] = keywords! {
    /// Works with the serial port.
    "Serial Open" { 0x0006 "n,n", 0x001C "n,n,n,n,n" }
    /// Works with the serial port.
    "Serial Close" { 0x002C "", 0x0040 "n" }
    /// Works with the serial port.
    "Serial Speed" { 0x0048 "n,n", 0x0086 "n,n" }
    /// Works with the serial port.
    "Serial Check" { 0x005E "(n) -> int" }
    /// Works with the serial port.
    "Serial Send" { 0x0072 "n,s$" }
    /// Works with the serial port.
    "Serial Bits" { 0x009C "n,n,n" }
    /// Works with the serial port.
    "Serial X" { 0x00B2 "n,n" }
    /// Works with the serial port.
    "Serial Buf" { 0x00C4 "n,n" }
    /// Works with the serial port.
    "Serial Parity" { 0x00D8 "n,n" }
    /// Works with the serial port.
    "Serial Get" { 0x00EE "(n) -> int" }
    /// Works with the serial port.
    "Serial Input$" { 0x0100 "(n) -> text" }
    /// Works with the serial port.
    "Serial Fast" { 0x0114 "n" }
    /// Works with the serial port.
    "Serial Slow" { 0x0126 "n" }
    /// Works with the serial port.
    "Serial Error" { 0x0138 "(n) -> int" }
    /// Works with the serial port.
    "Serial Out" { 0x014C "n,n,n" }
    /// Works with the serial port.
    "Serial Status" { 0x0162 "(n) -> int" }
    /// Works with the serial port.
    "Serial Base" { 0x0176 "(n) -> int" }
    /// Works with the serial port.
    "Serial Abort" { 0x0188 "n" }
    /// Works with the printer.
    "Printer Open" { 0x019C "" }
    /// Works with the printer.
    "Printer Close" { 0x01AE "" }
    /// Works with the printer.
    "Printer Send" { 0x01C2 "s$" }
    /// Works with the printer.
    "Printer Out" { 0x01D6 "n,n" }
    /// Works with the printer.
    "Printer Dump" { 0x01EA "", 0x01FE "n,n To n,n", 0x020C "n,n To n,n,n,n,n" }
    /// Works with the printer.
    "Printer Abort" { 0x0220 "" }
    /// Works with the printer.
    "Printer Check" { 0x0234 "-> int" }
    /// Works with the printer.
    "Printer Online" { 0x0248 "-> int" }
    /// Works with the printer.
    "Printer Base" { 0x025C "-> int" }
    /// Works with the printer.
    "Printer Error" { 0x026E "-> int" }
    /// Works with the parallel port.
    "Parallel Open" { 0x0282 "" }
    /// Works with the parallel port.
    "Parallel Close" { 0x0296 "" }
    /// Works with the parallel port.
    "Parallel Send" { 0x02AA "s$" }
    /// Works with the parallel port.
    "Parallel Out" { 0x02BE "n,n" }
    /// Works with the parallel port.
    "Parallel Abort" { 0x02D4 "" }
    /// Works with the parallel port.
    "Parallel Check" { 0x02E8 "-> int" }
    /// Works with the parallel port.
    "Parallel Status" { 0x02FC "-> int" }
    /// Works with the parallel port.
    "Parallel Base" { 0x0312 "-> int" }
    /// Works with the parallel port.
    "Parallel Error" { 0x0326 "-> int" }
    /// Works with the parallel port.
    "Parallel Input$" { 0x033A "(n) -> text", 0x0352 "(n,n) -> text" }
};
