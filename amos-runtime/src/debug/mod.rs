//! Direct mode and the debugger.
//!
//! A [`Debugger`] either waits or is busy with something that it was told to do. While it is busy,
//! [`run_frame`](Debugger::run_frame) takes that on until there is an [`Outcome`]:
//!
//! ```
//! use std::rc::Rc;
//!
//! use amos_runtime::debug::{Backwards, Debugger, Motion};
//! use amos_runtime::{Options, Program, Value};
//!
//! let program = Program::load(b"For I=1 To 9\nT=T+I\nNext")?;
//! let mut debugger = Debugger::new(&program, Options::default(), Rc::new(|_| Vec::new()))?;
//! debugger.add_breakpoint("3", Some("I=4"))?;
//! debugger.add_watch("T")?;
//! debugger.resume(Motion::Continue)?;
//! while debugger.run_frame().is_none() {}
//! assert_eq!(debugger.watches()[0].2, Some(Ok(Value::Int(10))));
//!
//! debugger.go_back(Backwards::Steps(1))?;
//! assert_eq!(debugger.watches()[0].2, Some(Ok(Value::Int(6))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backwards;
mod looking;
mod machine;
mod places;
mod points;
mod setting;
mod tape;
mod terms;
mod timeline;
mod typing;

use amos_system::input::InputEvent;
pub use amos_vm::Contents;
pub use backwards::Backwards;
pub use looking::{Frame, Reading};
pub use machine::Script;
use machine::{Aim, Event};
use ocs::View;
pub use places::Place;
use points::Points;
pub use points::{Duty, Expression, Point};
pub use terms::{Hit, Motion, Outcome, Refusal};
use timeline::Timeline;

use crate::diagnostic::Diagnostic;
use crate::options::Options;
use crate::program::Program;

/// What a busy debugger is doing.
#[derive(Clone, Copy, Default)]
struct Goal {
    step: Option<u64>,
    nesting: Option<usize>,
    /// It stops at the first statement of this frame of the program, or else at the frame's end.
    last_frame: Option<u64>,
    is_interrupted: bool,
}

/// A program under the user's control, or with an empty program, direct mode.
pub struct Debugger {
    timeline: Timeline,
    points: Points,
    goal: Option<Goal>,
    /// The call whose variables typed lines have, counted from the innermost.
    selected: usize,
    /// Input for the next frame that is not in the past.
    events: Vec<InputEvent>,
}

impl Debugger {
    /// Waits before the program's start. Like a run's, the console has `Print` and `Input`.
    pub fn new(program: &Program, options: Options, script: Script) -> Result<Self, Diagnostic> {
        let timeline = Timeline::new(program, options, script)?;
        Ok(Self {
            timeline,
            points: Points::default(),
            goal: None,
            selected: 0,
            events: Vec::new(),
        })
    }

    /// Takes over the breakpoints and watches of an earlier session.
    pub fn inherit(&mut self, earlier: &Self) {
        self.points = earlier.points.clone();
    }

    /// Whether [`run_frame`](Self::run_frame) has something to take on.
    pub fn is_busy(&self) -> bool {
        self.goal.is_some()
    }

    /// Sets the program going.
    pub fn resume(&mut self, motion: Motion) -> Result<(), Refusal> {
        if self.is_over() && (motion == Motion::Skip || !self.timeline.is_past()) {
            return Err(Refusal::NotRunning);
        }
        let machine = &self.timeline.machine;
        let (steps, nesting) = (machine.now.steps, machine.process().nesting() - self.selected);
        let mut goal = Goal::default();
        match motion {
            Motion::Continue => {}
            Motion::Steps(count) => goal.step = Some(steps.saturating_add(count)),
            Motion::Over => goal.nesting = Some(nesting),
            Motion::Out => goal.nesting = Some(nesting.checked_sub(1).ok_or(Refusal::NoCaller)?),
            Motion::Frames(count) => goal.last_frame = Some(self.frames().saturating_add(count)),
            Motion::Skip => {
                goal.step = Some(steps + 1);
                self.timeline.skip();
            }
        }
        self.points.settle(&mut self.timeline.machine);
        (self.goal, self.selected) = (Some(goal), 0);
        Ok(())
    }

    /// Runs AMOS statements in the selected call. A `Print` that only reads is done at once, and
    /// leaves no trace. Anything else makes it busy, and in the past gives up the old future.
    pub fn execute(&mut self, lines: &str) -> Result<(), Diagnostic> {
        let typed = self.runtime().loaded.whole.read_typed(lines)?;
        if !self.is_over() && typing::is_a_look(typed.lines()) {
            return self.timeline.machine.look(lines, self.selected);
        }
        self.timeline.type_lines(lines, self.selected)?;
        self.goal = Some(Goal::default());
        Ok(())
    }

    /// Has it stop what it is doing, within a frame.
    pub fn interrupt(&mut self) {
        if let Some(goal) = &mut self.goal {
            (goal.last_frame, goal.is_interrupted) = (Some(0), true);
        }
    }

    /// Runs to the end of a frame, or to an outcome. While it waits, a frame goes by without the
    /// program, unless that is in the past.
    pub fn run_frame(&mut self) -> Option<Outcome> {
        if !self.timeline.is_past() {
            self.events.drain(..).for_each(|event| self.timeline.input(event));
        }
        let Some(goal) = self.goal else {
            if !self.timeline.is_past() {
                self.timeline.hold();
            }
            return None;
        };
        let outcome = self.pursue(goal)?;
        self.goal = None;
        if !matches!(outcome, Outcome::Done | Outcome::LineFailed(_)) {
            self.selected = 0;
        }
        Some(outcome)
    }

    fn pursue(&mut self, goal: Goal) -> Option<Outcome> {
        let is_late =
            goal.last_frame.is_some_and(|last| self.timeline.machine.coming_frame() >= last);
        let timely = if goal.is_interrupted { Outcome::Interrupted } else { Outcome::Arrived };
        if goal.is_interrupted && self.timeline.machine.is_in_line() {
            self.timeline.give_up_line();
            return Some(timely);
        }
        loop {
            let machine = &self.timeline.machine;
            let is_in_line = machine.is_in_line();
            let next = (is_late || self.points.follow_changes()).then_some(machine.now.steps + 1);
            let aim = Aim {
                step: next.or(goal.step),
                nesting: goal.nesting,
                places: self.points.places(),
            };
            return Some(match self.timeline.advance(aim) {
                Event::Statement if is_in_line => Outcome::Arrived,
                Event::Statement => {
                    let machine = &mut self.timeline.machine;
                    let has_arrived = is_late
                        || goal.step.is_some_and(|step| machine.now.steps >= step)
                        || goal.nesting.is_some_and(|most| machine.process().nesting() <= most);
                    match self.points.hits(machine) {
                        hits if !hits.is_empty() => Outcome::Hit(hits),
                        _ if has_arrived => timely,
                        _ => continue,
                    }
                }
                Event::Frame if is_late => timely,
                Event::Frame | Event::Replaced => return None,
                Event::Follow(expressions) => {
                    let stops = expressions.is_some() && !is_in_line;
                    self.follow(expressions);
                    if !stops {
                        continue;
                    }
                    Outcome::Halted
                }
                Event::Halt => Outcome::Halted,
                Event::Break => Outcome::Interrupted,
                Event::Fault(fault) => Outcome::Failed(fault),
                Event::End => Outcome::Ended,
                Event::Quit => Outcome::Quit,
                Event::EndOfLine(result) => {
                    result.map_or_else(Outcome::LineFailed, |()| Outcome::Done)
                }
            });
        }
    }

    /// Gives typed lines the variables of the call that is so many out from the innermost.
    pub fn select(&mut self, frame: usize) {
        self.selected = frame.min(self.depth().0);
    }

    /// Passes on a key, the mouse or a joystick.
    pub fn input(&mut self, event: InputEvent) {
        // Of what comes in the past, it is enough that no key stays down.
        if !self.timeline.is_past()
            || matches!(
                event,
                InputEvent::KeyUp(_) | InputEvent::Joystick(..) | InputEvent::MouseButtons(_)
            )
        {
            self.events.push(event);
        }
    }

    /// Chooses what the coming frames draw, and whether they make sound.
    pub fn set_output(&mut self, view: Option<View>, has_sound: bool) {
        self.timeline.machine.runtime.set_view(view);
        self.timeline.machine.runtime.set_sound(has_sound);
    }

    /// Between frames: whether only input can end what it is doing.
    pub fn waits_for_input(&mut self) -> bool {
        !self.timeline.is_past() && self.timeline.machine.runtime.endless_wait().is_some()
    }

    /// What the user should know, and has not been told.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.timeline.warnings)
    }

    /// Closes the files that typed lines have opened. Those of a program that has not ended stay
    /// unfinished, as when it is stopped from outside.
    pub fn close_files(&mut self) -> Result<(), Diagnostic> {
        let is_over = self.is_over();
        let runtime = &mut self.timeline.machine.runtime;
        let files = &mut runtime.world.amos.files;
        let closed = if is_over { files.close_all() } else { files.abandon_all() };
        closed.map_err(|stop| runtime.loaded.explain(stop))
    }
}
