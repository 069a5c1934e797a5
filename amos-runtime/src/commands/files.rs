//! Files.

use amos_syntax::Keyword;
use amos_system::cost;
use amos_system::files::{Files, Mode, Name, split_pattern};
use amos_vm::{ErrorCode, Result, require, within};

use crate::parts::Amos;
use crate::sequences::console;
use crate::table::keywords;

/// `Set Dir` refuses a width or a pattern from this length up.
const DIR_LIMIT: usize = 106;
const FREE_SPACE_WIDTH: usize = 10;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Opens a file for reading on a channel from 1 to 9.
    "Open In" { 0x18BC "channel,file$" => |amos: &mut Amos, channel: i32, file: &[u8]| {
        disk(amos).open(channel, file, Mode::In)
    } }
    /// Creates a file, or empties it, and opens it for writing.
    "Open Out" { 0x18CC "channel,file$" => |amos: &mut Amos, channel: i32, file: &[u8]| {
        disk(amos).open(channel, file, Mode::Out)
    } }
    /// Opens a file for writing at its end.
    "Append" { 0x18F0 "channel,file$" => |amos: &mut Amos, channel: i32, file: &[u8]| {
        disk(amos).open(channel, file, Mode::Append)
    } }
    /// Opens a file of records for `Get` and `Put`.
    "Open Random" { 0x18A8 "channel,file$" => |amos: &mut Amos, channel: i32, file: &[u8]| {
        disk(amos).open(channel, file, Mode::Random)
    } }
    /// Closes all channels, or one.
    "Close" {
        0x1900 "" => |amos: &mut Amos| amos.files.close_channels(),
        0x190C "channel" => |amos: &mut Amos, channel: i32| amos.files.close(channel),
    }
    /// The length of an open file.
    "Lof" { 0x187C "(channel) -> int" => length }
    /// Reads or sets the position in an open file.
    "Pof" {
        0x1890 "(channel) -> int" => position,
        0x1890 "(channel)=position" => |amos: &mut Amos, n: i32, to: i32| amos.files.seek(n, to),
    }
    /// Whether the position is at the end of the file.
    "Eof" { 0x1886 "(channel) -> int" => is_at_end }
    /// Sets the two characters that end a line for `Input #`; -1 for no second one.
    "Set Input" { 0x16F2 "first,second" => set_input }
    /// Whether there is a file or a folder with this name.
    "Exist" { 0x174E "(path$) -> int" => |amos: &mut Amos, path: &[u8]| disk(amos).exists(path) }
    /// Deletes a file or an empty folder.
    "Kill" { 0x1930 "path$" [Leaves] => |amos: &mut Amos, path: &[u8]| disk(amos).delete(path) }
    /// Renames or moves a file or a folder.
    "Rename" { 0x1920 "old$ To new$" [Leaves] => rename }
    /// Makes a folder.
    "Mkdir" {
        0x1870 "path$" [Leaves] => |amos: &mut Amos, path: &[u8]| disk(amos).make_folder(path),
    }
    /// Reads or sets the current folder.
    "Dir$" {
        0x175A "-> text" => |amos: &mut Amos| amos.files.current_folder(),
        0x175A "=path$" => |amos: &mut Amos, path: &[u8]| disk(amos).enter(path),
    }
    /// Goes up one folder.
    "Parent" { 0x1914 "" => |amos: &mut Amos| amos.files.enter_parent() }
    /// Prints what a folder holds. The path may end with a pattern.
    "Dir" {
        0x17A4 "" => |amos: &mut Amos| print_folder(amos, b"", false),
        0x17AE "path$" => |amos: &mut Amos, path: &[u8]| print_folder(amos, path, false),
    }
    /// Prints the names in a folder in two columns.
    "Dir/w" {
        0x177C "" => |amos: &mut Amos| print_folder(amos, b"", true),
        0x1788 "path$" => |amos: &mut Amos, path: &[u8]| print_folder(amos, path, true),
    }
    /// Sets the width of names in listings, and patterns for the files to leave out.
    "Set Dir" {
        0x17B6 "width" => set_dir,
        0x17C4 "width,patterns$" => set_dir,
    }
    /// The first entry of a folder: `*` or a space, the name, and the size.
    "Dir First$" { 0x172C "(path$) -> text" => first_entry }
    /// The next entry of the folder, or an empty string.
    "Dir Next$" { 0x173E "-> text" => |amos: &mut Amos| amos.files.listing.next_line() }
    /// The first volume or assign. A filter that begins with `D` or `A` keeps one kind.
    "Dev First$" { 0x2430 "(filter$) -> text" => first_device }
    /// The next volume or assign, or an empty string.
    "Dev Next$" { 0x2442 "-> text" => |amos: &mut Amos| amos.files.listing.next_line() }
    /// The same as `Dev First$`, as in AMOS Professional.
    "Prg First$" { 0x2340 "(filter$) -> text" => first_device }
    /// The same as `Dev Next$`.
    "Prg Next$" { 0x2352 "-> text" => |amos: &mut Amos| amos.files.listing.next_line() }
    /// Whether a name is that of a drive. Every name with a colon at its end leads somewhere.
    "Drive" { 0x193C "(name$) -> int" => |_: &mut Amos, name: &[u8]| name.ends_with(b":") }
    /// How many more bytes can be written to the current volume.
    "Dfree" { 0x1864 "-> int" => |amos: &mut Amos| -> Result<i32> {
        Ok(disk(amos).volume_info(b"")?.1 as i32)
    } }
    /// The name of a volume, a colon, and its free space in ten characters.
    "Disc Info$" { 0x2550 "(path$) -> text" => disk_info }
    /// Makes a name with a colon at its end stand for a folder.
    "Assign" { 0x2952 "name$ To path$" => assign }
};

/// The files, for the time that one access takes.
pub(crate) fn disk(amos: &mut Amos) -> &mut Files {
    amos.amiga.spend(cost::DISK_ACCESS);
    &mut amos.files
}

fn length(amos: &mut Amos, channel: i32) -> Result<i32> {
    Ok(amos.files.length(channel)? as i32)
}

fn position(amos: &mut Amos, channel: i32) -> Result<i32> {
    Ok(amos.files.position(channel)? as i32)
}

fn is_at_end(amos: &mut Amos, channel: i32) -> Result<bool> {
    Ok(position(amos, channel)? >= length(amos, channel)?)
}

pub(super) fn read_bytes(amos: &mut Amos, channel: i32, count: i32) -> Result<Vec<u8>> {
    let count = within::<u16>(count, 1..)?;
    amos.files.read_bytes(channel, count.into())
}

fn set_input(amos: &mut Amos, first: i32, second: i32) -> Result {
    amos.files.set_line_end(within(first, ..)?, second as i8 >= 0);
    Ok(())
}

fn rename(amos: &mut Amos, old: &[u8], new: &[u8]) -> Result {
    disk(amos).rename(old, new)
}

fn set_dir(amos: &mut Amos, width: Option<i32>, patterns: Option<&[u8]>) -> Result {
    if let Some(patterns) = patterns {
        require(patterns.len() < DIR_LIMIT, ErrorCode::STRING_TOO_LONG)?;
        amos.files.listing.hidden = patterns.to_vec();
    }
    if let Some(width) = width {
        amos.files.listing.name_width = within(width & !1, 1..DIR_LIMIT)?;
    }
    Ok(())
}

fn print_folder(amos: &mut Amos, path: &[u8], in_columns: bool) -> Result {
    let column = (amos.screens.window()?.area.columns / 2).max(1);
    let lines = folder_lines(amos, path, in_columns.then_some(column))?;
    lines.iter().try_for_each(|line| console::print(amos, line))
}

/// What `Dir` prints. With a `column`'s width, each entry is that wide and ends no line.
pub(super) fn folder_lines(
    amos: &mut Amos,
    path: &[u8],
    column: Option<usize>,
) -> Result<Vec<Vec<u8>>> {
    let entries = disk(amos).list(path)?;
    let folder = amos.files.full_path(split_pattern(path).0).unwrap_or_else(|_| path.to_vec());
    let mut lines = vec![[b"Directory of ", &folder[..], b"\r\n"].concat()];
    for entry in &entries {
        let mut line = amos.files.listing.line(entry.mark(), entry.name.as_bytes(), entry.size);
        if let Some(column) = column {
            line.truncate(amos.files.listing.name_width);
            line.resize(column, b' ');
        } else {
            line = [line.trim_ascii_end(), b"\r\n"].concat();
        }
        lines.push(line);
    }
    let total: u64 = entries.iter().filter_map(|entry| entry.size).sum();
    let total = if column.is_some() { String::new() } else { format!("{total} bytes used.") };
    lines.push((total + "\r\n").into_bytes());
    Ok(lines)
}

fn first_entry(amos: &mut Amos, path: &[u8]) -> Result<Vec<u8>> {
    let entries = disk(amos).list(path)?;
    amos.amiga.spend(entries.len() * cost::FOLDER_ENTRY);
    let listing = &mut amos.files.listing;
    let lines =
        entries.iter().map(|entry| listing.line(entry.mark(), entry.name.as_bytes(), entry.size));
    let lines = lines.collect();
    Ok(listing.start(lines))
}

fn first_device(amos: &mut Amos, filter: &[u8]) -> Vec<u8> {
    let (kind, pattern) = split_pattern(filter);
    let is_wanted = |&(_, is_volume): &(&Name, bool)| match kind.first() {
        Some(b'D' | b'd') => is_volume,
        Some(b'A' | b'a') => !is_volume,
        _ => true,
    };
    let devices = amos.files.devices().filter(is_wanted);
    let names = devices.map(|(name, _)| Name::new([name.as_bytes(), b":"].concat()));
    let names = names.filter(|name| pattern.is_empty() || name.matches(pattern));
    let lines = names.map(|name| amos.files.listing.line(b' ', name.as_bytes(), None)).collect();
    amos.files.listing.start(lines)
}

fn disk_info(amos: &mut Amos, path: &[u8]) -> Result<Vec<u8>> {
    let (name, free) = disk(amos).volume_info(path)?;
    Ok([name.as_bytes(), format!(":{free:<FREE_SPACE_WIDTH$}").as_bytes()].concat())
}

fn assign(amos: &mut Amos, name: &[u8], folder: &[u8]) -> Result {
    let name = name.strip_suffix(b":").filter(|name| !name.is_empty());
    disk(amos).assign(
        name.ok_or_else(|| ErrorCode::ILLEGAL_CALL.with("the name must end in a colon"))?,
        folder,
    )
}
