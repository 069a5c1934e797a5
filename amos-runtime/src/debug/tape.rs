//! The console of a run that can be taken again.

use std::cell::RefCell;
use std::rc::Rc;

use crate::options::Console;

/// Keeps the lines that the program has read, and can be silent.
#[derive(Clone, Default)]
pub(super) struct Tape(Rc<RefCell<Reel>>);

#[derive(Default)]
struct Reel {
    console: Option<Box<dyn Console>>,
    /// Each line, after how often there had been none since the one before.
    lines: Vec<(u64, String)>,
    /// How many of them this take has read, and how often it has had none since.
    position: (usize, u64),
    /// How often there has been none since the last.
    misses: u64,
    is_silent: bool,
}

impl Tape {
    pub(super) fn new(console: Option<Box<dyn Console>>) -> Self {
        Self(Rc::new(Reel { console, ..Reel::default() }.into()))
    }

    pub(super) fn rewind(&self) {
        self.0.borrow_mut().position = (0, 0);
    }

    /// Forgets what this take has not read.
    pub(super) fn cut(&self) {
        let reel = &mut *self.0.borrow_mut();
        reel.lines.truncate(reel.position.0);
        reel.misses = reel.position.1;
    }

    /// Returns how it was.
    pub(super) fn set_silent(&self, is_silent: bool) -> bool {
        std::mem::replace(&mut self.0.borrow_mut().is_silent, is_silent)
    }
}

impl Console for Tape {
    fn print(&mut self, text: &str) {
        if let Reel { console: Some(console), is_silent: false, .. } = &mut *self.0.borrow_mut() {
            console.print(text);
        }
    }

    fn read_line(&mut self) -> Option<String> {
        let reel = &mut *self.0.borrow_mut();
        let (read, missed) = reel.position;
        if read == reel.lines.len() && missed == reel.misses {
            match reel.console.as_mut().and_then(|console| console.read_line()) {
                None => reel.misses += 1,
                Some(line) => reel.lines.push((std::mem::take(&mut reel.misses), line)),
            }
        }
        let due = reel.lines.get(read).filter(|(misses, _)| *misses == missed);
        reel.position = if due.is_some() { (read + 1, 0) } else { (read, missed + 1) };
        due.map(|(_, line)| line.clone())
    }

    fn falls_back_to_keyboard(&self) -> bool {
        self.0.borrow().console.as_ref().is_none_or(|console| console.falls_back_to_keyboard())
    }
}
