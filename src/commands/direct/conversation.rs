//! Carries lines to a direct mode, and its answers back.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use player::direct::Direct;

use super::prompt::{Prompt, Typed};
use crate::console::{self, Terminal};
use crate::message;

pub struct Conversation {
    pub direct: Rc<RefCell<Direct>>,
    terminal: Terminal,
    /// `None` for a script on standard input.
    prompt: Option<Prompt>,
    /// What is left of several lines that were pasted at once.
    pasted: VecDeque<String>,
}

impl Conversation {
    pub fn new(direct: Direct, terminal: Terminal, prompt: Option<Prompt>) -> Self {
        Self { direct: Rc::new(direct.into()), terminal, prompt, pasted: VecDeque::new() }
    }

    /// With no window: frames run only while there is something to do, and as fast as they can.
    pub fn hold(&mut self) -> Result<()> {
        while self.attend(Duration::MAX)?.is_continue() {
            let direct = &mut *self.direct.borrow_mut();
            if direct.is_busy() {
                direct.run_frame();
            }
        }
        Ok(())
    }

    /// Shows what is new, and passes on a line if one is wanted and comes within `patience`.
    pub fn attend(&mut self, patience: Duration) -> Result<ControlFlow<()>> {
        if !self.prompt.as_ref().is_some_and(Prompt::is_asking) {
            self.show_answers()?;
        }
        let direct = &mut *self.direct.borrow_mut();
        if self.prompt.as_ref().is_some_and(Prompt::take_interrupt) {
            // The terminal has shown it as `^C`.
            message::say("");
            self.pasted.clear();
            direct.interrupt();
        }
        let typed = match &mut self.prompt {
            _ if direct.has_quit() => Some(Typed::End),
            _ if direct.is_busy() => None,
            _ if let Some(line) = self.pasted.pop_front() => Some(Typed::Line(line)),
            None => Some(console::next_line().map_or(Typed::End, Typed::Line)),
            Some(prompt) => {
                if !prompt.is_asking() {
                    end_open_line(&self.terminal);
                    prompt.ask(direct.prompt(), direct.words());
                }
                prompt.answer(patience)
            }
        };
        match typed {
            Some(Typed::Line(lines)) => {
                let mut lines = lines.lines();
                direct.enter(lines.next().unwrap_or_default());
                self.pasted.extend(lines.map(String::from));
            }
            Some(Typed::Interrupt) => direct.interrupt(),
            Some(Typed::End) => return Ok(ControlFlow::Break(())),
            None => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn show_answers(&self) -> Result<()> {
        self.terminal.flush()?;
        for answer in self.direct.borrow_mut().take_answers() {
            end_open_line(&self.terminal);
            message::say(answer);
        }
        Ok(())
    }

    /// Returns whether all is well: a user has seen any error, but a script ends with its last.
    pub fn finish(&mut self) -> Result<bool> {
        let has_user = self.prompt.take().is_some();
        let went_well = self.direct.borrow_mut().finish();
        self.show_answers().map(|()| went_well || has_user)
    }
}

/// After `Print "a";`, a prompt would wipe the line out, and an answer would run on from it.
fn end_open_line(terminal: &Terminal) {
    if terminal.take_open_line() && io::stdout().is_terminal() {
        message::say("");
    }
}
