//! What the user should hear while a source is opened, measured or exported.

use std::cell::RefCell;

/// A remark that does not stop the work. Its text may hold a file's name, unescaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Something that the user should know.
    Note(String),
    /// The result may not be what the user meant.
    Warning(String),
}

/// Is told how many frames of a job are done, and is dropped when the job ends.
pub type Progress = Box<dyn FnMut(u64)>;

/// Hears notices and progress.
pub trait Observer {
    /// Takes a notice.
    fn notify(&self, notice: Notice);

    /// Hears that a job begins, and of how many frames if that is known.
    fn begin(&self, _job: &'static str, _frames: Option<u64>) -> Progress {
        Box::new(|_| {})
    }
}

impl dyn Observer + '_ {
    pub(crate) fn note(&self, text: impl Into<String>) {
        self.notify(Notice::Note(text.into()));
    }

    pub(crate) fn warn(&self, text: impl Into<String>) {
        self.notify(Notice::Warning(text.into()));
    }
}

/// An observer that keeps the notices until they are taken.
#[derive(Debug, Default)]
pub struct Notices(RefCell<Vec<Notice>>);

impl Notices {
    /// Those since the last call.
    pub fn take(&self) -> Vec<Notice> {
        self.0.take()
    }
}

impl Observer for Notices {
    fn notify(&self, notice: Notice) {
        self.0.borrow_mut().push(notice);
    }
}
