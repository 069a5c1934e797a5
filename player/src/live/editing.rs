//! Joins the range editor to the player.

use amos_runtime::Buttons;

use super::Player;
use super::editor::{Document, Editor};
use super::event::{Event, KeyPress};
use super::keys::Action;

/// The editor of the file on show, which is opened when the palette first is.
#[derive(Default)]
pub enum Editing {
    #[default]
    Unopened,
    Impossible,
    Open(Box<Editor>),
}

impl Player {
    /// Offers an event to the editor, and says whether it took it.
    pub(super) fn edit(&mut self, event: &Event) -> bool {
        self.open_editor();
        let leaves = match *event {
            Event::KeyDown(key) => {
                matches!(
                    self.action_of(key),
                    Some(Action::Quit | Action::NextFile | Action::PreviousFile)
                )
            }
            Event::FileDropped(_) => true,
            _ => false,
        };
        let Editing::Open(editor) = &mut self.editing else {
            return false;
        };
        let (before, is_open) = (editor.ranges.cycling(), self.panels.palette);
        let mut is_taken = editor.handle(event, is_open);
        match *event {
            _ if leaves && !is_taken && editor.must_ask() => {
                editor.interrupt(match *event {
                    Event::KeyDown(key) => Event::KeyDown(KeyPress { is_repeat: false, ..key }),
                    _ => event.clone(),
                });
                is_taken = true;
            }
            Event::ButtonDown(Buttons::LEFT) if is_open => {
                if let Some(colour) = self.panels.colour_under_pointer() {
                    editor.begin_drag(colour);
                }
            }
            Event::PointerMoved(x, y) => {
                if let Some(colour) = self.panels.colour_nearest(self.viewport.locate(x, y)) {
                    editor.drag_to(colour);
                }
                self.panels.rests = false;
            }
            Event::ButtonUp(Buttons::LEFT) => self.panels.rests |= editor.end_drag(),
            _ => {}
        }
        if editor.ranges.cycling() != before {
            self.source.set_cycling(editor.ranges.cycling());
        }
        if let Some(news) = editor.news.take() {
            self.panels.say(news);
        }
        self.panels.palette |= editor.is_asking();
        self.panels.marks = Some(editor.marks());
        if let Some(resumed) = editor.resume() {
            // The editor has had its say.
            let editing = std::mem::replace(&mut self.editing, Editing::Impossible);
            self.handle(resumed);
            if matches!(self.editing, Editing::Impossible) {
                self.editing = editing;
            }
        }
        is_taken
    }

    pub(super) fn open_editor(&mut self) {
        if self.panels.palette && matches!(self.editing, Editing::Unopened) {
            let editor = self.document().map(Editor::new);
            self.panels.marks = editor.as_ref().map(Editor::marks);
            self.editing = editor.map_or(Editing::Impossible, |it| Editing::Open(Box::new(it)));
        }
    }

    /// Follows a change of source. Edits outlive a reload of their own file.
    pub(super) fn refresh_editor(&mut self) {
        let (mut editing, document) = match std::mem::take(&mut self.editing) {
            Editing::Open(editor) => (Some(editor), self.document()),
            _ => (None, None),
        };
        self.panels.marks = None;
        if let Some(document) = document
            && let Some(mut editor) = editing.take_if(|it| it.document.path() == document.path())
        {
            editor.update(document);
            self.source.set_cycling(editor.ranges.cycling());
            self.panels.marks = Some(editor.marks());
            self.editing = Editing::Open(editor);
        }
    }

    fn document(&self) -> Option<Document> {
        self.playlist.as_ref()?.document()
    }
}
