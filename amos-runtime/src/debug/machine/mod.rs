//! One run of traced code, which can stand still in the middle of a frame.

mod lines;

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use amos_syntax::ast::Position;
use amos_system::input::InputEvent;
use amos_vm::code::ScopeId;
use amos_vm::{Addition, Process, Signal, Stop};

use super::places::Place;
use crate::diagnostic::Diagnostic;
use crate::listing::Listing;
use crate::parts::Waits;
use crate::runtime::Runtime;
use crate::sequences::{frame, machine_code};
use crate::world::World;

/// The input that a program is given before each of its frames, by their number.
pub type Script = Rc<dyn Fn(u64) -> Vec<InputEvent>>;

/// A point in a run. None of these ever goes down, and between two points at least one goes up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment {
    pub(super) frames: u64,
    /// How many statements of the program have been reached.
    pub(super) steps: u64,
    /// Whether the last of them has been let go.
    pub(super) has_begun: bool,
    /// How often an error, `Stop` or the end of a typed line has come.
    pub(super) halts: u64,
}

/// Where to stop, besides the end of each frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Aim<'a> {
    pub(super) step: Option<u64>,
    /// At any statement that is inside no more calls than this.
    pub(super) nesting: Option<usize>,
    pub(super) places: &'a [Place],
}

/// Why the machine has returned.
#[derive(Debug)]
pub(super) enum Event {
    Frame,
    Statement,
    /// With its expressions. `None` for `Follow Off`.
    Follow(Option<Vec<String>>),
    /// `Stop` or `Direct`.
    Halt,
    /// Ctrl-C on the Amiga's keyboard.
    Break,
    Fault(Diagnostic),
    End,
    /// A typed `System` or `Edit`.
    Quit,
    /// `Run` or `Prun` has changed the program.
    Replaced,
    EndOfLine(Result<(), Diagnostic>),
}

pub(super) struct Machine {
    pub(super) runtime: Runtime,
    pub(super) now: Moment,
    /// Whether the program has ended.
    pub(super) is_over: bool,
    /// The frames that the program itself has had.
    pub(super) program_frames: u64,
    script: Script,
    is_mid_frame: bool,
    /// The steps of the programs that `Run` has replaced, or that `Prun` has to do with.
    other_steps: u64,
    /// What the program was waiting for when the typed line began that is running.
    waits: Option<Waits>,
    /// The places that the process stops at, and their statements.
    armed: Vec<(Place, Option<u32>)>,
    /// Expressions that have been compiled since the last typed line.
    known: HashMap<(ScopeId, String), Addition>,
}

impl Machine {
    pub(super) fn new(runtime: Runtime, script: Script) -> Self {
        Self {
            is_over: runtime.loaded.whole.main.program.lines().all(|it| it.is_empty()),
            runtime,
            now: Moment { has_begun: true, ..Moment::default() },
            program_frames: 0,
            script,
            is_mid_frame: false,
            other_steps: 0,
            waits: None,
            armed: Vec::new(),
            known: HashMap::new(),
        }
    }

    pub(super) fn process(&self) -> &dyn Process<World> {
        &*self.runtime.loaded.scheduler.process
    }

    pub(super) fn process_mut(&mut self) -> &mut dyn Process<World> {
        &mut *self.runtime.loaded.scheduler.process
    }

    pub(super) fn is_in_line(&self) -> bool {
        self.waits.is_some()
    }

    /// How many frames the program has had, with that which it is about to have.
    pub(super) fn coming_frame(&self) -> u64 {
        self.program_frames + u64::from(!self.is_mid_frame)
    }

    /// Whether it stands at a place that it was last told to stop at.
    pub(super) fn is_at(&self, place: &Place) -> bool {
        let here = Some(self.process().place().0);
        self.armed.iter().any(|(armed, statement)| *statement == here && armed == place)
    }

    /// Runs the typed line if there is one, and else the program.
    pub(super) fn advance(&mut self, aim: Aim) -> Event {
        let is_in_line = self.is_in_line();
        if !is_in_line {
            self.arm(aim);
        }
        let Runtime { world, loaded, .. } = &mut self.runtime;
        if !mem::replace(&mut self.is_mid_frame, true) {
            if !is_in_line || self.is_over {
                (self.script)(self.program_frames)
                    .into_iter()
                    .for_each(|it| world.amos.input.apply(it));
                self.program_frames += 1;
            }
            world.vertical_blank(true);
            loaded.scheduler.begin_frame(world);
        }
        let outcome = loaded.scheduler.go_on(world);
        self.now.steps = self.other_steps + self.process().steps();
        self.now.has_begun |= !is_in_line;
        let event = match outcome.map(|()| self.process_mut().take_signal()) {
            Ok(None) => {
                self.finish_frame();
                self.admit_guest()
            }
            Ok(Some(Signal::Statement)) => {
                // A typed line may have jumped here.
                (self.now.has_begun, self.is_over, self.waits) = (false, false, None);
                Event::Statement
            }
            Ok(Some(Signal::Follow(shown))) => {
                self.now.halts += 1;
                let text = |at: &Position| self.runtime.loaded.whole.source(at).excerpt().into();
                Event::Follow(shown.map(|all| all.iter().map(text).collect()))
            }
            Ok(Some(Signal::EndOfLine)) => {
                let flushed = self.runtime.world.amos.files.flush();
                flushed.map_or_else(|stop| self.stopped(stop), |()| Event::EndOfLine(Ok(())))
            }
            Err(stop) => self.stopped(stop),
        };
        if let Event::EndOfLine(_) = event {
            self.end_line();
        }
        event
    }

    fn arm(&mut self, aim: Aim) {
        let is_new = !self.armed.iter().map(|(place, _)| place).eq(aim.places);
        if is_new {
            let (whole, code) = (&self.runtime.loaded.whole, self.process().code());
            self.armed =
                aim.places.iter().map(|it| (it.clone(), it.statement(whole, code))).collect();
        }
        let stops = self.runtime.loaded.scheduler.process.stops();
        stops.step = aim.step.map(|step| step.saturating_sub(self.other_steps));
        stops.nesting = aim.nesting;
        if is_new {
            stops.statements = self.armed.iter().filter_map(|&(_, statement)| statement).collect();
        }
    }

    /// Starts the program that `Prun` has asked for, if it has.
    fn admit_guest(&mut self) -> Event {
        match self.runtime.open_guest() {
            Ok(None) => Event::Frame,
            Ok(Some(_)) if self.is_in_line() => {
                self.stopped(Stop::unsupported("`Prun` in a typed line"))
            }
            Ok(Some(guest)) => match self.runtime.start_guest(guest) {
                Ok(()) => self.change_program(),
                Err(fault) => Event::Fault(fault),
            },
            Err(stop) => self.stopped(stop),
        }
    }

    fn stopped(&mut self, stop: Stop) -> Event {
        self.now.halts += 1;
        let is_in_line = self.is_in_line();
        let is_for_user = is_in_line || matches!(stop, Stop::Halt | Stop::Break);
        let Err(stop) = (if is_for_user { Err(stop) } else { self.runtime.leave_guest(stop) })
        else {
            return self.change_program();
        };
        let Runtime { world, loaded, .. } = &mut self.runtime;
        let fault = match stop {
            Stop::Halt | Stop::Break if is_in_line => return Event::EndOfLine(Ok(())),
            Stop::Break => return Event::Break,
            Stop::Halt => {
                self.process_mut().pass_halt();
                return Event::Halt;
            }
            Stop::End => match world.amos.files.close_all() {
                Ok(()) => return self.end(),
                Err(stop) => loaded.explain(stop),
            },
            Stop::Run(name) => match loaded.run_another(name.as_deref(), world) {
                Ok(()) => return self.change_program(),
                Err(fault) => fault,
            },
            stop => loaded.explain(stop),
        };
        if is_in_line {
            return Event::EndOfLine(Err(fault));
        }
        self.process_mut().start_again();
        Event::Fault(fault)
    }

    fn end(&mut self) -> Event {
        let Position { line, columns } = self.process().place().1;
        let mut tokens = self.runtime.loaded.whole.line(line).tokens();
        let keyword = tokens.find(|token| token.columns.start == columns.start);
        let quits = self.is_in_line()
            && keyword.is_some_and(|it| it.kind.is("System") || it.kind.is("Edit"));
        self.end_line();
        self.process_mut().unwind();
        (self.is_over, self.now.has_begun) = (true, true);
        if quits { Event::Quit } else { Event::End }
    }

    fn change_program(&mut self) -> Event {
        (self.other_steps, self.now.has_begun) = (self.now.steps - self.process().steps(), true);
        (self.is_over, self.waits) = (false, None);
        self.armed.clear();
        self.known.clear();
        self.process_mut().stops().statements.clear();
        // As in any other run, the new program starts with a new frame.
        if self.is_mid_frame {
            self.finish_frame();
        }
        Event::Replaced
    }

    fn finish_frame(&mut self) {
        self.runtime.world.amos.amiga.finish_frame();
        (self.is_mid_frame, self.now.frames) = (false, self.now.frames + 1);
    }

    /// Lets a frame go by without the program, for which `Timer` then stands still too. Only an
    /// interrupt in machine code can fail.
    pub(super) fn hold(&mut self) -> amos_vm::Result {
        let world = &mut self.runtime.world;
        if !self.is_mid_frame {
            let timer = world.amos.timer;
            world.vertical_blank(true);
            world.amos.timer = if self.is_over { world.amos.timer } else { timer };
        }
        frame::hold(&mut world.amos);
        let interrupts = machine_code::finish_frame(&mut world.amos);
        self.finish_frame();
        interrupts
    }

    pub(super) fn skip(&mut self) {
        let Runtime { world, loaded, .. } = &mut self.runtime;
        loaded.scheduler.process.skip(world);
        (self.now.has_begun, self.now.halts) = (true, self.now.halts + 1);
    }
}
