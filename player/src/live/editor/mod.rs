//! Edits a picture's cycling ranges on the palette strip.

mod dialogue;
mod document;
mod marks;
mod ranges;

use super::event::{Event, KeyPress, Modifiers, Symbol};
use super::layout;
use super::place::Place;
use dialogue::Question;
pub use document::Document;
pub use ranges::Ranges;

/// A key, as far as the editor tells them apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Letter(char),
    /// With Ctrl or Command.
    Command(char),
    Redo,
    Named(Place),
}

impl Key {
    fn of(press: KeyPress) -> Option<Self> {
        let is_held = |modifiers| press.modifiers.intersects(modifiers);
        let is_command = is_held(Modifiers::CTRL | Modifiers::SYSTEM);
        let is_shifted = is_held(Modifiers::LEFT_SHIFT | Modifiers::RIGHT_SHIFT);
        Some(match layout::shortcut(press.symbol, press.place)? {
            Symbol::Character('\r') | Symbol::Named(Place::KpEnter) => Self::Named(Place::Return),
            Symbol::Character('\t') => Self::Named(Place::Tab),
            Symbol::Character('\x08') => Self::Named(Place::Backspace),
            Symbol::Character('\x7F') => Self::Named(Place::Delete),
            Symbol::Character('z') if is_command && is_shifted => Self::Redo,
            Symbol::Character('y') if is_command => Self::Redo,
            Symbol::Character(letter) if is_command => Self::Command(letter),
            Symbol::Character(letter) => Self::Letter(letter),
            Symbol::Named(place) => Self::Named(place),
        })
    }
}

pub struct Editor {
    pub document: Document,
    pub ranges: Ranges,
    /// The colours at which a drag began and is now.
    drag: Option<(u8, u8)>,
    question: Option<Question>,
    /// What the user was doing when told of unsaved ranges.
    interrupted: Option<Event>,
    /// Whether the user has chosen to lose the ranges as they are.
    is_discarded: bool,
    /// Whether the text of the last key is the editor's already.
    owns_text: bool,
    /// A line for the player to show.
    pub news: Option<String>,
}

impl Editor {
    pub fn new(document: Document) -> Self {
        Self {
            ranges: Ranges::new(document.saved.clone(), document.registers),
            document,
            drag: None,
            question: None,
            interrupted: None,
            is_discarded: false,
            owns_text: false,
            news: None,
        }
    }

    /// Takes a later version of the file. Unsaved ranges stay, on the new picture.
    pub fn update(&mut self, later: Document) {
        let is_unsaved = self.is_unsaved();
        if self.document.update(later) && !is_unsaved {
            self.ranges = Ranges::new(self.document.saved.clone(), 0);
        }
        self.ranges.registers = self.document.registers;
    }

    pub fn is_unsaved(&self) -> bool {
        self.ranges.stored() != self.document.saved
    }

    /// Whether it waits for an answer, and so takes every key.
    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Holds back `event`, which would leave unsaved ranges, until the user has decided on them.
    pub fn interrupt(&mut self, event: Event) {
        (self.question, self.interrupted) = (Some(Question::Unsaved), Some(event));
    }

    /// The event that was held back, once it may go ahead.
    pub fn resume(&mut self) -> Option<Event> {
        self.interrupted.take_if(|_| self.question.is_none())
    }

    /// Whether leaving now would lose something unasked.
    pub fn must_ask(&self) -> bool {
        self.is_unsaved() && !self.is_discarded
    }

    /// Acts on a key, a character or the wheel, and says whether it was the editor's.
    /// Unless the strip `is_open`, only saving is.
    pub fn handle(&mut self, event: &Event, is_open: bool) -> bool {
        match *event {
            Event::KeyDown(press) => {
                let (key, is_asking) = (Key::of(press), self.is_asking());
                self.is_discarded = false;
                self.owns_text = match key {
                    // A held key must not answer the question that it has raised.
                    Some(key) if is_asking => {
                        (!press.is_repeat || key == Key::Named(Place::Backspace))
                            && self.answer(key)
                    }
                    Some(key) => (is_open || key == Key::Command('s')) && self.press(key),
                    None => false,
                };
                self.owns_text || is_asking
            }
            Event::Text(_) if self.owns_text => std::mem::take(&mut self.owns_text),
            Event::Text(character) => self.type_in(character),
            Event::Wheel(notches) if is_open && !self.is_asking() => {
                self.ranges.step_rate(notches);
                self.ranges.chosen().is_some()
            }
            _ => false,
        }
    }

    fn press(&mut self, key: Key) -> bool {
        match key {
            Key::Command('s') => self.ask_name(),
            Key::Command('z') => {
                self.news = (!self.ranges.undo()).then(|| "Nothing to undo".into())
            }
            Key::Redo => self.news = (!self.ranges.redo()).then(|| "Nothing to redo".into()),
            Key::Named(Place::Tab) => self.ranges.choose_next(0..=u8::MAX),
            _ if self.ranges.chosen().is_none() => return false,
            Key::Named(Place::Up) => self.ranges.step_rate(1),
            Key::Named(Place::Down) => self.ranges.step_rate(-1),
            Key::Named(Place::Return) => self.ask_rate(),
            Key::Named(Place::Delete | Place::Backspace) => self.ranges.delete(),
            Key::Letter('r') => self.ranges.reverse(),
            Key::Letter('o') => self.ranges.switch(),
            _ => return false,
        }
        true
    }

    /// The button has gone down on a colour.
    pub fn begin_drag(&mut self, colour: usize) {
        let can_begin = colour < self.ranges.registers && !self.is_asking();
        self.drag = can_begin.then_some((colour as u8, colour as u8));
    }

    pub fn drag_to(&mut self, colour: usize) {
        if let Some((_, to)) = &mut self.drag {
            *to = colour.min(self.ranges.registers - 1) as u8;
        }
    }

    /// A drag makes a range, and a click chooses one. `false` if there was neither.
    pub fn end_drag(&mut self) -> bool {
        match self.drag.take() {
            Some((from, to)) if from == to => self.ranges.choose_next(from..=to),
            Some((from, to)) => self.ranges.add(from, to),
            None => return false,
        }
        self.is_discarded = false;
        true
    }
}

/// A closed window or a signal leaves no time to ask, so unsaved ranges go into a new file.
impl Drop for Editor {
    fn drop(&mut self) {
        if !self.must_ask() {
            return;
        }
        let name = self.document.free_name("unsaved", "iff");
        let draft = self.document.draft(&name, self.ranges.stored());
        let outcome = draft.and_then(|draft| self.document.write(draft));
        let (observer, path) = (&self.document.host.observer, self.document.path());
        match outcome {
            Ok(()) => observer.note(format!(
                "the unsaved ranges are kept in {}",
                path.with_file_name(name).display()
            )),
            Err(error) => {
                let options = self.ranges.shown().filter(|range| range.is_on).map(|range| {
                    let (low, high) = range.ends();
                    format!(" --cycle {low}-{high}@{}", marks::rounded(range.steps_per_second()))
                });
                let (path, options) = (path.display(), String::from_iter(options));
                observer.warn(format!(
                    "the ranges of {path} are unsaved ({error}); they were{options}"
                ));
            }
        }
    }
}
