//! Standard input and output, as the console of a program.

use std::cell::RefCell;
use std::io::{self, BufRead};
use std::rc::Rc;

use amos_runtime::Console;
use anyhow::Result;

use crate::message;

/// A program can print this much within a frame before it is passed on.
const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone)]
pub struct Terminal {
    printed: Rc<RefCell<Printed>>,
    /// Whether scripted keys or the last frame can end a wait that stdin cannot.
    may_wait: bool,
    reads_lines: bool,
}

#[derive(Default)]
struct Printed {
    text: String,
    /// Whether anything has been printed in this frame.
    is_new: bool,
    /// Whether the last line has no end yet.
    is_mid_line: bool,
    /// Kept for the end of the frame, since a program has no way to hear of it.
    failure: Option<anyhow::Error>,
}

impl Printed {
    fn flush(&mut self) {
        if !self.text.is_empty() && self.failure.is_none() {
            self.failure = message::print(&self.text).err();
        }
        self.text.clear();
    }
}

impl Terminal {
    pub fn new(may_wait: bool) -> Self {
        Self { printed: Rc::default(), may_wait, reads_lines: true }
    }

    /// For a program that has a window to read keys in.
    pub fn for_printing() -> Self {
        Self { reads_lines: false, ..Self::new(true) }
    }

    /// Passes on what has been printed, and returns whether there has been any since the last call.
    pub fn flush(&self) -> Result<bool> {
        let mut printed = self.printed.borrow_mut();
        printed.flush();
        printed.failure.take().map_or(Ok(std::mem::take(&mut printed.is_new)), Err)
    }

    /// Whether something else would be written in the middle of a line. It is taken to end that.
    pub fn take_open_line(&self) -> bool {
        std::mem::take(&mut self.printed.borrow_mut().is_mid_line)
    }
}

/// The next line of standard input, without its end. It is in UTF-8, or else in Latin-1.
pub fn next_line() -> Option<String> {
    let line = io::stdin().lock().split(b'\n').next()?.ok()?;
    let line = line.strip_suffix(b"\r").unwrap_or(&line);
    Some(
        str::from_utf8(line)
            .map_or_else(|_| line.iter().copied().map(char::from).collect(), String::from),
    )
}

impl Console for Terminal {
    fn print(&mut self, text: &str) {
        let mut printed = self.printed.borrow_mut();
        printed.text.push_str(text);
        (printed.is_new, printed.is_mid_line) = (true, !text.ends_with('\n'));
        if printed.text.len() >= BUFFER_BYTES {
            printed.flush();
        }
    }

    fn read_line(&mut self) -> Option<String> {
        self.printed.borrow_mut().flush();
        self.reads_lines.then(next_line)?
    }

    fn falls_back_to_keyboard(&self) -> bool {
        self.may_wait
    }
}
