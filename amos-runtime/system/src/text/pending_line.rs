//! A line that the user is typing for `Input`.

use amos_vm::{ErrorCode, Result, require};

use super::codes;
use super::line_editor::LineEditor;
use super::window::Window;
use crate::input::Keyboard;

const LONGEST_INPUT: usize = 256;

/// An `Input` that waits for Return.
#[derive(Debug)]
pub struct PendingLine {
    editor: LineEditor,
    /// The columns of its field.
    field: std::ops::Range<usize>,
    /// How many characters the field showed last; `None` before it is first drawn.
    shown: Option<usize>,
    /// Where the cursor was left.
    cursor: (usize, usize),
    pub is_entered: bool,
}

impl PendingLine {
    /// Goes on with the `earlier` line, or starts one at the cursor. If an interrupt has moved the
    /// cursor meanwhile, the text moves with it.
    pub fn at_cursor(earlier: Option<Self>, window: &Window) -> Result<Self> {
        // Filling the last column would move on to the next row.
        let (cursor, end) = ((window.x, window.y), window.area.columns - 1);
        let line = match earlier {
            Some(line) if line.cursor == cursor => Self { field: line.field.start..end, ..line },
            other => {
                let blank = || LineEditor::new(Vec::new(), LONGEST_INPUT);
                let editor = other.map_or_else(blank, |line| line.editor);
                Self { editor, field: cursor.0..end, shown: None, cursor, is_entered: false }
            }
        };
        require(!line.field.is_empty(), ErrorCode::ILLEGAL_CALL)?;
        Ok(line)
    }

    /// Takes the keys up to Return, and gives what must be printed to show the result. Like AMOS,
    /// that turns the cursor on.
    pub fn take_keys(&mut self, keyboard: &mut Keyboard) -> Option<Vec<u8>> {
        let mut has_changed = self.shown.is_none();
        while !self.is_entered
            && let Some(key) = keyboard.take()
        {
            (self.is_entered, has_changed) = (key.character == codes::RETURN, true);
            self.editor.press(key);
        }
        has_changed.then(|| self.echo())
    }

    fn echo(&mut self) -> Vec<u8> {
        let (text, caret) = self.editor.view(self.field.len());
        let erased = self.shown.replace(text.len()).unwrap_or(0).saturating_sub(text.len());
        let go_to = |x: usize| codes::sequence(codes::LOCATE_X, x as u8);
        self.cursor.0 = self.field.start + caret;
        let (spaces, cursor_on) = (vec![b' '; erased], codes::sequence(codes::CURSOR, 1));
        [&go_to(self.field.start), text, &spaces, &go_to(self.cursor.0), &cursor_on].concat()
    }

    pub fn into_text(self) -> Vec<u8> {
        self.editor.text
    }
}
