//! Goes back in a run by taking it again from its start.
//!
//! A run repeats, given the same deeds of the user at the same moments. So those are all that is kept.

use amiga::Speed;
use amos_system::files::Retakes;
use amos_system::input::InputEvent;
use amos_vm::{ErrorCode, Fault, Problem};

use super::machine::{Aim, Event, Machine, Moment, Script};
use super::tape::Tape;
use crate::diagnostic::Diagnostic;
use crate::includes::{Unit, Whole};
use crate::listing::Listing;
use crate::options::Options;
use crate::program::Program;
use crate::runtime::Runtime;

#[derive(Clone, Debug)]
enum Deed {
    Input(InputEvent),
    /// So many frames went by without the program.
    Hold(u64),
    /// Lines were typed, with the variables of a frame. They may have sent the program elsewhere.
    Type {
        lines: String,
        frame: usize,
        has_jumped: bool,
    },
    GiveUpLine,
    Skip,
    /// The user went back from here.
    Leave,
}

pub(super) struct Timeline {
    pub(super) machine: Machine,
    journal: Vec<(Moment, Deed)>,
    /// How many of the deeds this take has done. Until that is all, it is in the past.
    done: usize,
    /// What the user should know, and has not been told.
    pub(super) warnings: Vec<String>,
    setup: Setup,
}

/// All that a take starts from.
struct Setup {
    program: Program,
    /// The included files as they were at first, since the user may be editing them.
    whole: Option<Whole>,
    speed: Speed,
    seed: u32,
    is_strict: bool,
    script: Script,
    tape: Tape,
    saves: Retakes,
}

impl Setup {
    fn start(&mut self) -> Result<Machine, Diagnostic> {
        let Self { speed, seed, is_strict, .. } = *self;
        let (console, sandbox) = (Box::new(self.tape.clone()), self.saves.next_take());
        let options = Options { speed, seed, console: Some(console), sandbox, is_strict };
        let whole = self.whole.as_ref().map(Whole::without_typed_lines);
        let runtime = Runtime::start(&self.program, whole, options, true)?;
        self.whole = Some(runtime.loaded.whole.without_typed_lines());
        self.tape.rewind();
        Ok(Machine::new(runtime, self.script.clone()))
    }
}

impl Timeline {
    pub(super) fn new(
        program: &Program,
        options: Options,
        script: Script,
    ) -> Result<Self, Diagnostic> {
        let Options { speed, seed, console, sandbox, is_strict } = options;
        let saves = Retakes::new(sandbox).map_err(|cause| {
            let stop = ErrorCode::I_O_ERROR.with(format_args!("cannot read the saves: {cause}"));
            Unit { program: program.clone(), name: None }.diagnostic(Fault::of_line(0, stop))
        })?;
        let (program, tape) = (program.clone(), Tape::new(console));
        let mut setup = Setup { program, whole: None, speed, seed, is_strict, script, tape, saves };
        Ok(Self {
            machine: setup.start()?,
            journal: Vec::new(),
            done: 0,
            warnings: Vec::new(),
            setup,
        })
    }

    pub(super) fn is_past(&self) -> bool {
        self.done < self.journal.len()
    }

    /// Only in the present, like [`hold`](Self::hold).
    pub(super) fn input(&mut self, event: InputEvent) {
        self.record(self.machine.now, Deed::Input(event));
        self.machine.runtime.input(event);
    }

    pub(super) fn hold(&mut self) {
        let now = self.machine.now;
        match self.journal.last_mut() {
            Some((at, Deed::Hold(count)))
                if (Moment { frames: at.frames + *count, ..*at }) == now =>
            {
                *count += 1;
            }
            _ => self.record(now, Deed::Hold(1)),
        }
        self.warnings.extend(self.machine.hold().err().map(|stop| Problem::from(stop).to_string()));
    }

    /// In the past, this gives up the future, unless the lines cannot be compiled.
    pub(super) fn type_lines(&mut self, lines: &str, frame: usize) -> Result<(), Diagnostic> {
        self.machine.begin_line(lines, frame)?;
        self.record(self.machine.now, Deed::Type { lines: lines.into(), frame, has_jumped: false });
        Ok(())
    }

    pub(super) fn give_up_line(&mut self) {
        self.record(self.machine.now, Deed::GiveUpLine);
        self.machine.end_line();
    }

    pub(super) fn skip(&mut self) {
        self.record(self.machine.now, Deed::Skip);
        self.machine.skip();
    }

    fn record(&mut self, at: Moment, deed: Deed) {
        if self.is_past() {
            self.make_present();
        }
        self.journal.push((at, deed));
        self.done += 1;
    }

    fn make_present(&mut self) {
        self.journal.truncate(self.done);
        self.setup.tape.cut();
        if let Err(cause) = self.setup.saves.go_live() {
            self.warnings.push(format!("cannot put the saves back as they were: {cause}"));
        }
    }

    /// Runs on, and in the past does again what the user did.
    pub(super) fn advance(&mut self, aim: Aim) -> Event {
        let is_in_line = self.machine.is_in_line();
        let event = match self.redo_due(true) {
            Some(event) => event,
            None => self.advance_to_next_deed(aim),
        };
        let has_left =
            matches!(event, Event::Statement | Event::Replaced | Event::End | Event::Quit);
        if is_in_line && has_left {
            let typed = self.journal.iter_mut().rev().find_map(|(_, deed)| match deed {
                Deed::Type { has_jumped, .. } => Some(has_jumped),
                _ => None,
            });
            typed.into_iter().for_each(|has_jumped| *has_jumped = true);
        }
        self.redo_due(false);
        event
    }

    fn advance_to_next_deed(&mut self, aim: Aim) -> Event {
        let next = self.journal.get(self.done).map(|&(at, _)| at);
        let wanted = next.filter(|at| !at.has_begun && at.steps > self.machine.now.steps);
        let step = aim.step.into_iter().chain(wanted.map(|at| at.steps)).min();
        self.machine.advance(Aim { step, ..aim })
    }

    /// Does the deeds of this moment. One that leads away from its statement is left unless
    /// `may_leave`, and then its event comes back.
    fn redo_due(&mut self, may_leave: bool) -> Option<Event> {
        while let Some((at, deed)) = self.due() {
            let leaves = matches!(deed, Deed::Skip | Deed::Type { has_jumped: true, .. });
            if leaves && !may_leave {
                break;
            }
            if at != self.machine.now {
                self.warnings
                    .push("the run has not repeated; has one of its files changed?".into());
                self.make_present();
                break;
            }
            let event = self.redo(deed);
            if leaves && event.is_some() {
                return event;
            }
        }
        None
    }

    fn due(&self) -> Option<(Moment, Deed)> {
        let is_stuck = self.machine.is_over && !self.machine.is_in_line();
        self.journal.get(self.done).filter(|(at, _)| *at <= self.machine.now || is_stuck).cloned()
    }

    fn redo(&mut self, deed: Deed) -> Option<Event> {
        if let Deed::Leave = deed {
            self.make_present();
            return None;
        }
        self.done += 1;
        match deed {
            Deed::Input(event) => self.machine.runtime.input(event),
            Deed::Hold(count) => self.unseen(|it| (0..count).for_each(|_| drop(it.machine.hold()))),
            Deed::Type { lines, frame, .. } => return self.unseen(|it| it.retype(&lines, frame)),
            Deed::GiveUpLine => self.machine.end_line(),
            Deed::Skip => self.machine.skip(),
            Deed::Leave => {}
        }
        None
    }

    fn retype(&mut self, lines: &str, frame: usize) -> Option<Event> {
        self.machine.begin_line(lines, frame).ok()?;
        let mut last = None;
        while self.machine.is_in_line() {
            match self.due() {
                Some((_, deed @ (Deed::Input(_) | Deed::GiveUpLine))) => _ = self.redo(deed),
                // The line had ended by then.
                Some(_) => self.machine.end_line(),
                None => last = Some(self.machine.advance(Aim::default())),
            }
        }
        last
    }

    /// Does `work` with nothing printed or drawn.
    pub(super) fn unseen<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let view = self.machine.runtime.chipset().view();
        self.machine.runtime.set_view(None);
        let was_silent = self.setup.tape.set_silent(true);
        let outcome = work(self);
        self.setup.tape.set_silent(was_silent);
        self.machine.runtime.set_view(view);
        outcome
    }

    /// Goes back to before the first statement. The present stays where it is.
    pub(super) fn rewind(&mut self) -> Result<(), Diagnostic> {
        if !self.is_past() {
            self.journal.push((self.machine.now, Deed::Leave));
        }
        (self.machine, self.done) = (self.setup.start()?, 0);
        Ok(())
    }

    /// Goes to just before the statement of this step, after all that the user did there.
    pub(super) fn seek(&mut self, step: u64) -> Result<(), Diagnostic> {
        self.unseen(|timeline| {
            timeline.rewind()?;
            while timeline.machine.now.steps < step && timeline.is_past() {
                timeline.advance(Aim { step: Some(step), ..Aim::default() });
            }
            Ok(())
        })
    }

    /// Takes back up to `most` of the typed lines that came after the program's last statement, and
    /// returns how many.
    pub(super) fn undo_typing(&mut self, most: u64) -> Result<u64, Diagnostic> {
        let is_after_end = |at: &Moment| at.has_begun && at.steps == self.machine.now.steps;
        let late = self.journal[..self.done]
            .iter()
            .enumerate()
            .rev()
            .take_while(|(_, (at, _))| is_after_end(at));
        let typed = late.filter(|(_, (_, deed))| matches!(deed, Deed::Type { .. }));
        let Some((count, (last, _))) = (1..=most).zip(typed).last() else {
            return Ok(0);
        };
        self.journal[last].1 = Deed::Leave;
        self.journal.truncate(last + 1);
        self.done = 0;
        self.unseen(|timeline| {
            timeline.rewind()?;
            timeline.redo_due(false);
            while timeline.is_past() {
                timeline.advance(Aim::default());
            }
            Ok(count)
        })
    }
}
