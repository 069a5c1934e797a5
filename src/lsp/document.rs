//! The text of a file, and the protocol's way to count in it: lines that end in LF, CR LF or CR, and
//! columns in UTF-16.

use std::cell::Cell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::{Position, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const BOM: char = '\u{FEFF}';
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

#[derive(Clone, Default)]
pub struct Document {
    /// Without their ends, and without a byte order mark.
    pub lines: Vec<String>,
    /// Whether the editor counts one at the start.
    has_bom: bool,
    /// The line, the byte and the column that were last converted. The next is counted from there,
    /// so that many places in a long line take one pass.
    last: Cell<(usize, usize, usize)>,
}

impl Document {
    pub fn new(text: &str) -> Self {
        let bare = text.strip_prefix(BOM).unwrap_or(text);
        let lines = bare.replace("\r\n", "\n").split(['\n', '\r']).map(String::from).collect();
        Self { lines, has_bom: bare.len() < text.len(), ..Self::default() }
    }

    pub fn of_lines(lines: Vec<String>) -> Self {
        Self { lines, ..Self::default() }
    }

    /// As a listing in UTF-8.
    pub fn listing(&self) -> Vec<u8> {
        self.lines.join("\n").into_bytes()
    }

    /// With `text` in the place of a range.
    pub fn edited(&self, range: lsp_types::Range, text: &str) -> Self {
        let offset = |position| {
            let (line, column) = self.place(position);
            self.lines.iter().take(line).map(|line| line.len() + 1).sum::<usize>() + column
        };
        let whole = self.lines.join("\n");
        let [start, end] = [range.start, range.end].map(|it| offset(it).min(whole.len()));
        let edited = [&whole[..start], text, &whole[end.max(start)..]].concat();
        Self { has_bom: self.has_bom, ..Self::new(&edited) }
    }

    fn line(&self, index: usize) -> (&str, usize) {
        (self.lines.get(index).map_or("", String::as_str), usize::from(self.has_bom && index == 0))
    }

    /// The line, and the column in bytes. One past a line's end stands for that end.
    pub fn place(&self, position: Position) -> (usize, usize) {
        let (text, mut units) = self.line(position.line as usize);
        let reaches = |&(_, character): &(usize, char)| {
            units += character.len_utf16();
            units > position.character as usize
        };
        (position.line as usize, text.char_indices().find(reaches).map_or(text.len(), |(at, _)| at))
    }

    /// The range of some bytes of a line.
    pub fn range(&self, line: usize, columns: Range<usize>) -> lsp_types::Range {
        let (text, skipped) = self.line(line);
        let position = |column| {
            let byte = text.floor_char_boundary(column);
            let last = Some(self.last.get()).filter(|&(last_line, ..)| last_line == line);
            let (_, from, before) = last.unwrap_or_default();
            let between = text[from.min(byte)..from.max(byte)].encode_utf16().count();
            let units = if byte < from { before - between } else { before + between };
            self.last.set((line, byte, units));
            Position::new(line as u32, (skipped + units) as u32)
        };
        lsp_types::Range::new(position(columns.start), position(columns.end))
    }
}

/// The file that a URI names, with its links followed, as the sandbox has it.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let is_file = uri.scheme()?.as_str().eq_ignore_ascii_case("file");
    let path = percent_decode_str(uri.path().as_str()).decode_utf8().ok().filter(|_| is_file)?;
    let path = Path::new(if cfg!(windows) { path.trim_start_matches('/') } else { &path });
    Some(path.canonicalize().unwrap_or_else(|_| path.into()))
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    let path = path.to_str()?;
    let path = if cfg!(windows) {
        format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/"))
    } else {
        path.into()
    };
    format!("file://{}", percent_encode(path.as_bytes(), ESCAPED)).parse().ok()
}
