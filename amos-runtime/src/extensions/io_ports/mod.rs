//! The IOPorts extension. The printer, on the parallel port, is always ready and takes no time.

mod serial;

use amiga::Ram;
use amos_syntax::Keyword;
use amos_system::bitmaps::Rect;
use amos_system::files::Port;
use amos_system::memory;
use amos_system::pictures::part_as_iff;
use amos_vm::{ErrorCode, Result, require, within};

use crate::extension::{Extension, State};
use crate::parts::Amos;
use crate::table::keywords;

const PRINTER: usize = 0;
const PARALLEL: usize = 1;
const REQUEST_BYTES: usize = 64;
/// In the parallel port's status: a printer is selected.
const SELECTED: i32 = 1 << 2;

pub(super) static EXTENSION: Extension = Extension {
    name: "IOPorts",
    slot: 6,
    is_stock: true,
    tables: &[serial::KEYWORDS, KEYWORDS],
    start: Some(|| Box::<Devices>::default()),
};

static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Opens the printer, which writes to `Printer.txt` among the saves.
    "Printer Open" { 0x019C "" => open::<PRINTER> }
    /// Closes the printer.
    "Printer Close" { 0x01AE "" => close::<PRINTER> }
    /// Prints a string on the open printer.
    "Printer Send" { 0x01C2 "text$" [Leaves] => send::<PRINTER> }
    /// Prints bytes from memory on the open printer.
    "Printer Out" { 0x01D6 "address,length" [Leaves] => send_memory::<PRINTER> }
    /// Prints the current screen, or a part, as `Printer-1.iff` and so on among the saves. The size
    /// on paper has no effect here.
    "Printer Dump" {
        0x01EA "" [Leaves] => dump_screen,
        0x01FE "x1,y1 To x2,y2" [Leaves] => dump,
        0x020C "x1,y1 To x2,y2,width,height,flags" [Leaves] => dump_at_size,
    }
    /// Stops what is being printed, which here is nothing.
    "Printer Abort" { 0x0220 "" => |_: &mut Devices, _: &mut Amos| () }
    /// Whether the open printer has finished, which it always has.
    "Printer Check" { 0x0234 "-> int" => answer::<PRINTER, -1> }
    /// Whether the open printer is ready, which it always is.
    "Printer Online" { 0x0248 "-> int" => answer::<PRINTER, -1> }
    /// The address of the open printer's I/O request.
    "Printer Base" { 0x025C "-> int" => base::<PRINTER> }
    /// The error number of the open printer's last job, which is always 0.
    "Printer Error" { 0x026E "-> int" => answer::<PRINTER, 0> }
    /// Opens the parallel port, which writes to `Printer.txt` among the saves.
    "Parallel Open" { 0x0282 "" => open::<PARALLEL> }
    /// Closes the parallel port.
    "Parallel Close" { 0x0296 "" => close::<PARALLEL> }
    /// Sends a string on the open parallel port.
    "Parallel Send" { 0x02AA "text$" [Leaves] => send::<PARALLEL> }
    /// Sends bytes from memory on the open parallel port.
    "Parallel Out" { 0x02BE "address,length" [Leaves] => send_memory::<PARALLEL> }
    /// Stops what the parallel port is sending, which here is nothing.
    "Parallel Abort" { 0x02D4 "" => |_: &mut Devices, _: &mut Amos| () }
    /// Whether the open parallel port has finished, which it always has.
    "Parallel Check" { 0x02E8 "-> int" => answer::<PARALLEL, -1> }
    /// The lines of the open parallel port: bit 0 busy, 1 out of paper, 2 selected. Here always 4.
    "Parallel Status" { 0x02FC "-> int" => answer::<PARALLEL, SELECTED> }
    /// The address of the open parallel port's I/O request.
    "Parallel Base" { 0x0312 "-> int" => base::<PARALLEL> }
    /// The error number of the open parallel port's last transfer, which is always 0.
    "Parallel Error" { 0x0326 "-> int" => answer::<PARALLEL, 0> }
    /// Waits for so many bytes from the parallel port, or for the byte `stop`.
    "Parallel Input$" { 0x033A "(length) -> text", 0x0352 "(length,stop) -> text" }
};

/// The address of the I/O request of each device that is open.
#[derive(Default)]
struct Devices([Option<u32>; 2]);

impl State for Devices {
    fn reset(&mut self, amos: &mut Amos) {
        close::<PRINTER>(self, amos);
        close::<PARALLEL>(self, amos);
    }

    fn vertical_blank(&mut self, _: &mut Amos) {}
}

fn open<const DEVICE: usize>(devices: &mut Devices, amos: &mut Amos) -> Result {
    require(devices.0[DEVICE].is_none(), ErrorCode::DEVICE_ALREADY_OPENED)?;
    devices.0[DEVICE] = Some(memory::allocate(&mut amos.amiga, Ram::Fast, REQUEST_BYTES)?);
    Ok(())
}

fn close<const DEVICE: usize>(devices: &mut Devices, amos: &mut Amos) {
    if let Some(request) = devices.0[DEVICE].take() {
        amos.amiga.free(request);
    }
}

fn base<const DEVICE: usize>(devices: &mut Devices, _: &mut Amos) -> Result<i32> {
    Ok(devices.0[DEVICE].ok_or(ErrorCode::DEVICE_NOT_OPENED)?.cast_signed())
}

fn answer<const DEVICE: usize, const ANSWER: i32>(
    devices: &mut Devices,
    amos: &mut Amos,
) -> Result<i32> {
    base::<DEVICE>(devices, amos).map(|_| ANSWER)
}

fn send<const DEVICE: usize>(devices: &mut Devices, amos: &mut Amos, bytes: &[u8]) -> Result {
    base::<DEVICE>(devices, amos)?;
    require(!bytes.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    amos.files.send(Port::Printer, bytes)
}

fn send_memory<const DEVICE: usize>(
    devices: &mut Devices,
    amos: &mut Amos,
    address: i32,
    length: i32,
) -> Result {
    let bytes = memory::read(&mut amos.amiga, address.cast_unsigned(), within(length, ..)?)?;
    send::<DEVICE>(devices, amos, &bytes)
}

fn dump_screen(devices: &mut Devices, amos: &mut Amos) -> Result {
    let screen = amos.screens.current()?;
    let (width, height) = (screen.width(), screen.height());
    dump(devices, amos, 0, 0, width, height)
}

fn dump(devices: &mut Devices, amos: &mut Amos, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    base::<PRINTER>(devices, amos)?;
    let file =
        part_as_iff(&amos.amiga, &amos.screens, Rect { left: x1, top: y1, right: x2, bottom: y2 })?;
    amos.files.print_picture(&file)
}

#[expect(clippy::too_many_arguments, reason = "the keyword has that many")]
fn dump_at_size(
    devices: &mut Devices,
    amos: &mut Amos,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    _width: i32,
    _height: i32,
    _flags: i32,
) -> Result {
    dump(devices, amos, x1, y1, x2, y2)
}
