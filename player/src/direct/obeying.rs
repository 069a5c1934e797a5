//! Carries out the debugger's commands.

use std::iter;

use amos_runtime::debug::Refusal;

use super::command::{self, Command};
use super::{Direct, Result, display};
use crate::error::Error;
use crate::report::snippet;

impl Direct {
    pub(super) fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        let (debugger, answers) = (&mut self.debugger, &mut self.answers);
        let (_, selected) = debugger.depth();
        match command {
            Command::Stack | Command::Up(_) | Command::Down(_) | Command::List(None)
                if debugger.is_over() =>
            {
                return Err(Refusal::NotRunning);
            }
            Command::Go(motion) => debugger.resume(motion)?,
            Command::GoBack(how_far) => {
                let outcome = debugger.go_back(how_far)?;
                self.tell(outcome);
            }
            Command::Restart(motion) => match self.restart() {
                Ok(()) => self.debugger.resume(motion)?,
                Err(Error::Program { name, fault, .. }) => self.fail(snippet(&name, &fault)),
                Err(error) => {
                    let causes =
                        iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
                    self.fail(
                        causes.fold("error".into(), |text, cause| format!("{text}: {cause}")),
                    );
                }
            },
            Command::Break { place, condition } => {
                answers.push(display::point(&debugger.add_breakpoint(place, condition)?));
            }
            Command::BreakWhen(value) => {
                answers.push(display::point(&debugger.add_change_point(value)?))
            }
            Command::Watch(value) => {
                let point = debugger.add_watch(value)?;
                let reading =
                    display::watches(debugger).into_iter().find(|it| it.0 == point.number);
                answers.push(reading.map_or_else(|| display::point(&point), |(_, text)| text));
            }
            Command::Points if debugger.points().is_empty() => {
                answers.push("There are no breakpoints and no watches.".into());
            }
            Command::Points => answers.extend(debugger.points().iter().map(display::point)),
            Command::Delete(number) => debugger.delete(number)?,
            Command::Stack => answers.push(display::stack(debugger)),
            Command::Up(count) => self.select(selected.saturating_add(count)),
            Command::Down(count) => self.select(selected.saturating_sub(count)),
            Command::List(None) => {
                let here = debugger.frame(selected).statement;
                answers.push(display::listing(debugger, here.file.as_deref(), here.line));
            }
            Command::List(Some(place)) => {
                let place = debugger.find(place)?;
                answers.push(display::listing(debugger, place.file.as_deref(), place.line));
            }
            Command::Variables => {
                answers.extend(debugger.variables().into_iter().map(display::variable))
            }
            Command::Help => answers.push(command::help()),
            Command::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn select(&mut self, frame: usize) {
        self.debugger.select(frame);
        self.answers.push(format!("At {}", display::place(&self.debugger)));
    }

    /// A program that cannot start leaves the old one as it was.
    fn restart(&mut self) -> Result<()> {
        let (launch, console) = (self.open)()?;
        launch.rehearse()?;
        self.close_files();
        let mut debugger = launch.debug(console)?;
        debugger.inherit(&self.debugger);
        self.last_input = launch.script.last_frame().unwrap_or(0);
        (self.debugger, self.name) = (debugger, launch.name);
        Ok(())
    }
}
