//! The line editor, on a thread of its own so that frames can run while it waits.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context as _, Result};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use player::direct::Words;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{Behavior, CompletionType, Config, Context, Editor, Helper};

use crate::interrupt;

pub enum Typed {
    Line(String),
    /// Ctrl-C.
    Interrupt,
    End,
}

pub struct Prompt {
    questions: mpsc::Sender<(String, Words)>,
    answers: mpsc::Receiver<Typed>,
    is_asking: bool,
    /// Set by Ctrl-C while the editor does not have the terminal.
    is_interrupted: Arc<AtomicBool>,
    #[cfg(unix)]
    modes: rustix::termios::Termios,
}

impl Prompt {
    pub fn new() -> Result<Self> {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        interrupt::leave_to_player();
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGINT, is_interrupted.clone())?;
        let config = Config::builder()
            .behavior(Behavior::PreferTerm)
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .auto_add_history(true);
        let editor = Editor::with_config(config.build()).context("cannot use the terminal")?;
        let ((questions, asked), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || serve(editor, &asked, &answer));
        Ok(Self {
            questions,
            answers,
            is_asking: false,
            is_interrupted,
            #[cfg(unix)]
            modes: rustix::termios::tcgetattr(std::io::stdin())?,
        })
    }

    pub fn is_asking(&self) -> bool {
        self.is_asking
    }

    pub fn ask(&mut self, prompt: String, words: Words) {
        self.is_asking = true;
        // If the thread is gone, the answer says so.
        let _ = self.questions.send((prompt, words));
    }

    /// What has been typed, if it comes within `patience`.
    pub fn answer(&mut self, patience: Duration) -> Option<Typed> {
        let typed = match self.answers.recv_timeout(patience) {
            Err(mpsc::RecvTimeoutError::Timeout) => return None,
            typed => typed.unwrap_or(Typed::End),
        };
        self.is_asking = false;
        Some(typed)
    }

    pub fn take_interrupt(&self) -> bool {
        self.is_interrupted.swap(false, Ordering::Relaxed)
    }
}

impl Drop for Prompt {
    /// The window may be closed while the editor has the terminal.
    fn drop(&mut self) {
        if self.is_asking {
            #[cfg(unix)]
            let _ = rustix::termios::tcsetattr(
                std::io::stdin(),
                rustix::termios::OptionalActions::Now,
                &self.modes,
            );
            let _ = crossterm::execute!(std::io::stderr(), crossterm::event::DisableBracketedPaste);
            crate::message::say("");
        }
    }
}

fn serve(
    mut editor: Editor<Completion, FileHistory>,
    questions: &mpsc::Receiver<(String, Words)>,
    answers: &mpsc::Sender<Typed>,
) {
    // A history that cannot be kept is no reason to stop.
    let history = history_file();
    let _ = history.as_ref().map(|file| editor.load_history(file));
    for (prompt, words) in questions {
        editor.set_helper(Some(Completion(words)));
        let typed = match editor.readline(&prompt) {
            Ok(line) => Typed::Line(line),
            Err(ReadlineError::Interrupted) => Typed::Interrupt,
            Err(_) => Typed::End,
        };
        let _ = history.as_ref().map(|file| editor.append_history(file));
        let _ = answers.send(typed);
    }
}

fn history_file() -> Option<PathBuf> {
    let folder = choose_native_strategy().ok()?.data_dir().join(env!("CARGO_PKG_NAME"));
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("direct-history"))
}

struct Completion(Words);

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.complete(&line[..cursor]))
    }
}

impl Hinter for Completion {
    type Hint = String;
}
impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}
