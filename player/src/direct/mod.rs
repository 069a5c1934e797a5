//! Direct mode and the debugger, as a conversation in lines of text.
//!
//! A shell loops: while [`Direct::is_busy`] it calls [`Direct::run_frame`], and otherwise it reads a
//! line for [`Direct::enter`]. It shows what [`Direct::take_answers`] gives. A shell with
//! a picture plays a [`View`] instead, which runs the frames, also while the prompt waits.

mod command;
mod completion;
mod display;
mod obeying;
mod view;

use std::mem;

use amos_runtime::Console;
use amos_runtime::debug::{Debugger, Frame, Motion, Outcome, Refusal};

use crate::error::Error;
use crate::report::{printable, snippet};
use crate::source::program::Launch;
use command::Command;
pub use completion::Words;
pub use view::View;

type Result<T, E = Error> = std::result::Result<T, E>;

/// The frames from the last input to the first look for an endless wait. Later looks grow rarer.
const FIRST_LOOK: u64 = 10;

/// Reads the program, anew each time, and gives the console of its `Print` and `Input`.
pub type Opener = Box<dyn Fn() -> Result<(Launch, Box<dyn Console>)>>;

/// What there is around a direct mode.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    /// A person types the lines, for whom an empty one repeats the last step.
    pub has_user: bool,
    /// Keys, the mouse or a joystick may come at any time.
    pub has_controls: bool,
}

/// A conversation with a debugger.
pub struct Direct {
    debugger: Debugger,
    open: Opener,
    surroundings: Surroundings,
    /// The program's, for messages.
    name: String,
    /// The last frame of the input script.
    last_input: u64,
    /// The frames since it was set going or had input, and how many they will be at the next look.
    quiet: (u64, u64),
    /// Whether it is being stopped because it waits for what cannot come.
    is_stuck: bool,
    /// The lines of blocks that are not closed yet, and how many blocks those are.
    unfinished: (String, isize),
    last_step: Option<String>,
    answers: Vec<String>,
    has_failed: bool,
    has_quit: bool,
}

impl Direct {
    /// Stands before the program's start, until it is given a command such as `:continue`.
    pub fn new(open: Opener, surroundings: Surroundings) -> Result<Self> {
        let (launch, console) = open()?;
        Ok(Self {
            debugger: launch.debug(console)?,
            open,
            surroundings,
            last_input: launch.script.last_frame().unwrap_or(0),
            name: launch.name,
            quiet: (0, FIRST_LOOK),
            is_stuck: false,
            unfinished: Default::default(),
            last_step: None,
            answers: Vec::new(),
            has_failed: false,
            has_quit: false,
        })
    }

    /// Sets breakpoints, each as after `:break`, and has any program run or take its first step.
    pub fn begin(&mut self, breakpoints: &[String], is_paused: bool) -> Result<(), Refusal> {
        breakpoints.iter().try_for_each(|it| self.obey(command::breakpoint(it.trim())))?;
        self.answers.clear();
        let motion = if is_paused { Motion::Steps(1) } else { Motion::Continue };
        if self.debugger.is_over() { Ok(()) } else { self.debugger.resume(motion) }
    }

    /// Whether it has frames to run before it takes the next line.
    pub fn is_busy(&self) -> bool {
        self.debugger.is_busy()
    }

    /// What to show before the next line.
    pub fn prompt(&self) -> String {
        if self.unfinished.1 > 0 {
            return "...> ".into();
        }
        if self.debugger.is_over() {
            return "AMOS> ".into();
        }
        let Frame { procedure, statement } = self.debugger.frame(self.debugger.depth().1);
        format!("{} {}> ", procedure.as_deref().unwrap_or("line"), statement.line)
    }

    /// What the next line may have.
    pub fn words(&self) -> Words {
        Words::new(command::names().chain(self.debugger.names()))
    }

    /// Takes a line of AMOS, or after a colon, a command.
    pub fn enter(&mut self, line: &str) {
        let line = line.trim_start_matches('\u{FEFF}').trim_end_matches(['\r', '\n']);
        self.quiet = (0, FIRST_LOOK);
        if let Some(command) = line.trim_start().strip_prefix(':') {
            self.command(command);
        } else if !line.trim().is_empty() {
            self.last_step = None;
            self.unfinished.0 += &format!("{line}\n");
            self.unfinished.1 += self.debugger.blocks_opened_by(line);
            if self.unfinished.1 <= 0 {
                self.execute();
            }
        } else if let Some(step) = self.last_step.take().filter(|_| self.surroundings.has_user) {
            self.command(&step);
        }
    }

    fn execute(&mut self) {
        let (lines, _) = mem::take(&mut self.unfinished);
        self.has_failed = false;
        if let Err(fault) = self.debugger.execute(&lines) {
            self.refuse(fault.into());
        }
    }

    fn command(&mut self, text: &str) {
        (self.has_failed, self.last_step) = (false, None);
        match Command::read(text) {
            Err(mistake) => self.fail(format!("error: {}", mistake.to_string().trim_end())),
            Ok(command) => {
                let is_step = matches!(command, Command::Go(_) | Command::GoBack(_));
                self.last_step = is_step.then(|| text.into());
                self.obey(command).unwrap_or_else(|refusal| self.refuse(refusal));
            }
        }
    }

    /// Takes on what it is busy with, for a frame at most. If it is not busy, a frame goes by.
    pub fn run_frame(&mut self) {
        match self.debugger.run_frame() {
            Some(outcome) => self.tell(outcome),
            None if self.debugger.is_busy() && !self.surroundings.has_controls => {
                self.look_for_wait()
            }
            None => {}
        }
    }

    fn look_for_wait(&mut self) {
        let (frames, next_look) = &mut self.quiet;
        *frames += u64::from(self.last_input == 0 || self.debugger.frames() > self.last_input);
        if frames == next_look {
            *next_look += FIRST_LOOK + *frames / 4;
            if self.debugger.waits_for_input() {
                self.is_stuck = true;
                self.debugger.interrupt();
            }
        }
    }

    /// Ctrl-C: stops what is running, and drops the lines of an unfinished block.
    pub fn interrupt(&mut self) {
        self.debugger.interrupt();
        self.unfinished = Default::default();
    }

    fn tell(&mut self, outcome: Outcome) {
        let is_stuck = mem::take(&mut self.is_stuck);
        let heading = match outcome {
            Outcome::Done => return,
            Outcome::Quit => return self.has_quit = true,
            Outcome::LineFailed(fault) => return self.fail(snippet(&self.name, &fault)),
            Outcome::Failed(fault) => {
                self.fail(snippet(&self.name, &fault));
                None
            }
            Outcome::Ended => {
                self.answers.push("The program has ended.".into());
                None
            }
            Outcome::Interrupted if is_stuck => {
                self.answers
                    .push("It waits for a key, the mouse or a joystick, and none can come.".into());
                Some("Stopped at")
            }
            Outcome::Hit(hits) => {
                self.answers.extend(hits.iter().map(display::hit));
                Some("At")
            }
            Outcome::Halted | Outcome::Interrupted => Some("Stopped at"),
            Outcome::Arrived => Some("At"),
            Outcome::AtStart => Some("Back at the start,"),
        };
        if let Some(heading) = heading.filter(|_| !self.debugger.is_over()) {
            self.answers.push(format!("{heading} {}", display::place(&self.debugger)));
        }
        self.answers.extend(display::watches(&mut self.debugger).into_iter().map(|(_, text)| text));
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.fail(match refusal {
            Refusal::Fault(fault) => snippet(&self.name, &fault),
            Refusal::NotRunning => {
                "error: no program is running; :run or :start begins again".into()
            }
            other => format!("error: {other}"),
        });
    }

    fn fail(&mut self, message: String) {
        self.answers.push(message);
        self.has_failed = true;
    }

    /// What it has had to say since the last call, made printable. `Print` goes to the console.
    pub fn take_answers(&mut self) -> Vec<String> {
        let warnings = self.debugger.take_warnings().into_iter().map(|it| format!("warning: {it}"));
        warnings.chain(self.answers.drain(..)).map(|answer| printable(&answer)).collect()
    }

    /// Whether the user has asked to leave.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// There are no more lines. Returns whether the last went well.
    pub fn finish(&mut self) -> bool {
        if self.unfinished.1 > 0 {
            self.execute();
        }
        self.close_files();
        !self.has_failed
    }

    fn close_files(&mut self) {
        if let Err(fault) = self.debugger.close_files() {
            self.refuse(fault.into());
        }
    }
}
