//! What the editor asks: a rate, a file's name, and leave to replace or to discard.

use std::error::Error as _;
use std::path::Path;

use super::document::{Draft, ENDINGS};
use super::marks::rounded;
use super::{Editor, Key};
use crate::error::Error;
use crate::live::place::Place;
use crate::picture::ranges::{MAX_STEPS_PER_SECOND, MIN_STEPS_PER_SECOND};

const LONGEST_ANSWER: usize = 255;

pub enum Question {
    Rate(Field),
    Name(Field),
    /// Whether to replace a file. The name is kept for another try.
    Replace(Draft, Field),
    Unsaved,
}

pub struct Field {
    text: String,
    /// Whether it is still the suggestion, which typing replaces.
    is_suggested: bool,
}

impl Field {
    fn suggesting(text: String) -> Self {
        Self { text, is_suggested: true }
    }

    fn offer_next_format(&mut self) {
        let name = Path::new(&self.text);
        let own = name.extension().unwrap_or_default();
        let place = ENDINGS.iter().position(|ending| own.eq_ignore_ascii_case(ending));
        let next = ENDINGS[place.map_or(0, |place| (place + 1) % ENDINGS.len())];
        self.text = name.with_extension(next).display().to_string();
    }
}

impl Editor {
    pub(super) fn ask_name(&mut self) {
        self.question = Some(Question::Name(Field::suggesting(self.document.suggestion())));
    }

    pub(super) fn ask_rate(&mut self) {
        let rate = self.ranges.chosen().map(|range| rounded(range.steps_per_second()));
        self.question = rate.map(|rate| Question::Rate(Field::suggesting(rate.to_string())));
    }

    /// The question that is open, as lines to show.
    pub(super) fn prompt(&self) -> Option<Vec<String>> {
        Some(match self.question.as_ref()? {
            Question::Rate(Field { text, .. }) => {
                vec![format!("Steps a second: {text}_"), "Enter: set  Esc: cancel".into()]
            }
            Question::Name(Field { text, .. }) => vec![
                format!("Save as: {text}_"),
                "Enter: save  Tab: IFF, PNG or GIF  Esc: cancel".into(),
            ],
            Question::Replace(draft, Field { text, .. }) => {
                let which =
                    if self.document.is_original(&draft.path) { "the original " } else { "" };
                let losses = draft.losses.iter().map(|loss| format!("Note: {loss}"));
                let lines = std::iter::once(format!("Replace {which}{text}?")).chain(losses);
                lines.chain(["Y: replace  N: another name".into()]).collect()
            }
            Question::Unsaved => vec![
                "The ranges are not saved".into(),
                "S: save  D: discard  Esc: go on editing".into(),
            ],
        })
    }

    /// `false` if no question is open.
    pub(super) fn type_in(&mut self, character: char) -> bool {
        if let Some(Question::Rate(field) | Question::Name(field)) = &mut self.question
            && !character.is_control()
        {
            if std::mem::take(&mut field.is_suggested) {
                field.text.clear();
            }
            field.text.extend((field.text.len() < LONGEST_ANSWER).then_some(character));
        }
        self.is_asking()
    }

    /// `false` if the key only matters for what it types.
    pub(super) fn answer(&mut self, key: Key) -> bool {
        use Key::{Command, Letter, Named};
        match (self.question.take(), key) {
            (Some(Question::Replace(_, name)), Letter('n') | Named(Place::Escape)) => {
                self.question = Some(Question::Name(name));
            }
            (_, Named(Place::Escape)) => self.interrupted = None,
            (Some(Question::Unsaved), Letter('s') | Command('s')) => self.ask_name(),
            (Some(Question::Unsaved), Letter('d')) => self.is_discarded = true,
            (Some(Question::Rate(rate)), Named(Place::Return)) => self.take_rate(rate),
            (Some(Question::Name(name)), Named(Place::Return)) => self.take_name(name),
            (Some(Question::Replace(draft, name)), Letter('y')) => self.save(draft, name),
            (mut question, _) => {
                let mut is_edit = true;
                match (&mut question, key) {
                    (Some(Question::Name(name)), Named(Place::Tab)) => name.offer_next_format(),
                    (
                        Some(Question::Name(field) | Question::Rate(field)),
                        Named(Place::Backspace),
                    ) => {
                        field.text.pop();
                        field.is_suggested = false;
                    }
                    _ => is_edit = false,
                }
                self.question = question;
                return is_edit;
            }
        }
        true
    }

    fn take_rate(&mut self, field: Field) {
        let speeds = MIN_STEPS_PER_SECOND..=MAX_STEPS_PER_SECOND;
        match field.text.trim().replace(',', ".").parse::<f64>() {
            Ok(rate) if speeds.contains(&rate.abs()) => self.ranges.set_rate(rate),
            _ => {
                let (least, most) = speeds.into_inner();
                self.news = Some(format!("Give {least} to {most}; a minus runs downwards"));
                self.question = Some(Question::Rate(Field::suggesting(field.text)));
            }
        }
    }

    fn take_name(&mut self, name: Field) {
        match self.document.draft(name.text.trim(), self.ranges.stored()) {
            Ok(draft) if self.document.would_replace(&draft.path) => {
                self.question = Some(Question::Replace(draft, name));
            }
            Ok(draft) => self.save(draft, name),
            Err(error) => self.refuse(&error, name),
        }
    }

    fn save(&mut self, draft: Draft, name: Field) {
        let losses = String::from_iter(draft.losses.iter().map(|loss| format!("; {loss}")));
        match self.document.write(draft) {
            Ok(()) => self.news = Some(format!("Saved {}{losses}", name.text)),
            Err(error) => self.refuse(&error, name),
        }
    }

    fn refuse(&mut self, error: &Error, name: Field) {
        let causes = std::iter::successors(error.source(), |&cause| cause.source());
        let causes = String::from_iter(causes.map(|cause| format!(": {cause}")));
        self.news = Some(format!("Not saved: {error}{causes}"));
        self.question = Some(Question::Name(name));
    }
}
