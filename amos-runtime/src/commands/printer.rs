//! The printer and the ports, which write to files among the saves.

use amos_syntax::{Action, Keyword, Syntax, latin1};
use amos_system::files::{Mode, Port};
use amos_vm::{ErrorCode, Result, Stop};

use super::files::folder_lines;
use crate::parts::Amos;
use crate::table::keywords;

/// Half of the paper's 80 characters.
const COLUMN: usize = 40;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Prints as `Print` does, on the printer: it adds to `Printer.txt` among the saves.
    "Lprint" { 0x0482 "value?;..."; Action::Syntax(Syntax::Lprint) }
    /// Lists a folder on the printer. The path may end with a pattern.
    "Ldir" { 0x1790 "" [Leaves] => list_folder, 0x179C "path$" [Leaves] => list_folder }
    /// Lists the names in a folder on the printer, in two columns.
    "Ldir/w" { 0x1766 "" [Leaves] => list_names, 0x1774 "path$" [Leaves] => list_names }
    /// Opens `PRT:` or `PAR:`, which write to `Printer.txt` among the saves, or `SER:`, which writes
    /// to `Serial.txt`.
    "Open Port" { 0x18DE "channel,port$" => open_port }
    /// The next byte that a port has received, or -1 if there is none, as here.
    "Port" { 0x189C "(channel) -> int" => received }
};

fn list_folder(amos: &mut Amos, path: Option<&[u8]>) -> Result {
    let lines = folder_lines(amos, path.unwrap_or_default(), None)?;
    amos.files.send(Port::Printer, &lines.concat())
}

fn list_names(amos: &mut Amos, path: Option<&[u8]>) -> Result {
    let lines = folder_lines(amos, path.unwrap_or_default(), Some(COLUMN))?;
    let mut rows = lines[1..].chunks(2).map(<[_]>::concat);
    amos.files.send(Port::Printer, &lines[0])?;
    rows.try_for_each(|row| {
        amos.files.send(Port::Printer, &[row.trim_ascii_end(), b"\r\n"].concat())
    })
}

fn open_port(amos: &mut Amos, channel: i32, name: &[u8]) -> Result {
    let unknown = || Stop::unsupported(format!("the port {:?}", latin1::decode(name)));
    Port::named(name).ok_or_else(unknown)?;
    amos.files.open(channel, name, Mode::Out)
}

fn received(amos: &mut Amos, channel: i32) -> Result<i32> {
    Ok(amos.files.port(channel)?.map(|_| -1).ok_or(ErrorCode::FILE_TYPE_MISMATCH)?)
}
