//! Runs Interface statements.

use amos_vm::{ErrorCode, Result, Stop, require};

use super::dialog::{Held, Wait};
use super::item::{ILLEGAL, Item, SYNTAX, TOO_BIG, numbers, short};
use super::session::{Routine, Session};
use super::syntax::{Action, Instruction};
use super::thread::{MOST_CALLS, Thread};
use crate::drawing::Writing;

/// How deep zones can set each other off.
const MOST_ROUTINES: usize = 16;

impl Session<'_, '_> {
    /// Runs the program from a label or from its start, or goes on with one that waits in `RU`.
    ///
    /// Gives the zone that ended the wait. A program without `RU` stays on the screen, and gives 0.
    pub(super) fn run(&mut self, label: Option<i32>, base: [Option<i32>; 2]) -> Result<i32> {
        let mut thread = if self.dialog.waiting.is_some() {
            self.finish_waiting()?
        } else {
            self.start(label, base)?
        };
        if let Some(wait) = self.resume(&mut thread)? {
            self.begin_waiting(thread, wait)?;
            return Err(Stop::Blocked);
        }
        self.desk.input.keyboard.clear();
        if thread.has_waited {
            self.erase();
            return Ok(self.dialog.answer);
        }
        self.edit_from(0)?;
        Ok(0)
    }

    fn start(&mut self, label: Option<i32>, base: [Option<i32>; 2]) -> Result<Thread> {
        self.erase();
        let first = label.filter(|&label| label >= 0).map_or(Ok(0), |label| self.label(label))?;
        let dialog = &mut *self.dialog;
        for (kept, given) in dialog.layout.base.iter_mut().zip(base) {
            *kept = given.map_or(*kept, short);
        }
        (dialog.layout.from, dialog.layout.to) = ([0, 0], [0, 0]);
        dialog.zones.clear();
        dialog.shortcuts.clear();
        (dialog.answer, dialog.is_shown, dialog.is_frozen) = (0, true, false);
        self.desk.screens.graphics()?.writing = Writing::empty();
        self.desk.input.keyboard.clear();
        Ok(Thread::at(first))
    }

    fn begin_waiting(&mut self, mut thread: Thread, wait: Wait) -> Result {
        if wait.flags & Wait::CLEAR_KEYS != 0 {
            self.desk.input.keyboard.clear();
        }
        if wait.flags & Wait::IGNORE_HELD_BUTTON != 0 && self.is_button_down() {
            self.dialog.held = Some(Held::Nothing);
        }
        thread.has_waited = true;
        self.dialog.waiting = Some((thread, wait));
        self.edit_from(0)
    }

    fn finish_waiting(&mut self) -> Result<Thread> {
        let (quits, now) = (self.poll()?, self.desk.amiga.clock.frame());
        let is_late = |wait: &Wait| wait.patience > 0 && now - wait.since >= wait.patience.into();
        let ended = self.dialog.waiting.take_if(|(_, wait)| quits || is_late(wait));
        let (thread, _) = ended.ok_or(Stop::Blocked)?;
        if !quits {
            self.dialog.answer = 0;
        }
        Ok(thread)
    }

    fn label(&self, number: i32) -> Result<usize> {
        Ok(*self.dialog.script.labels.get(&number).ok_or(ErrorCode::INTERFACE_LABEL_NOT_DEFINED)?)
    }

    /// Runs one of a zone's blocks, and gives what it has asked for.
    pub(super) fn run_routine(&mut self, zone: usize, block: usize) -> Result<Routine> {
        let depth = self.routine.map_or(0, |outer| outer.depth) + 1;
        require(depth <= MOST_ROUTINES, TOO_BIG)?;
        let position = self.dialog.zones[zone].position;
        let routine =
            Routine { zone, position, result: position, quits: false, no_wait: false, depth };
        let (outer, layout) = (self.routine.replace(routine), self.dialog.layout);
        require(self.resume(&mut Thread::at(block))?.is_none(), ILLEGAL)?;
        self.dialog.layout = layout;
        Ok(std::mem::replace(&mut self.routine, outer).unwrap_or(routine))
    }

    /// Runs to the end, or to an `RU`.
    fn resume(&mut self, thread: &mut Thread) -> Result<Option<Wait>> {
        let script = self.dialog.script.clone();
        loop {
            self.step()?;
            let statement = script.statements.get(thread.place.next).ok_or(SYNTAX)?;
            thread.place.next += 1;
            self.position = statement.position;
            let parameters = &thread.place.parameters;
            let arguments =
                statement.arguments.iter().map(|terms| self.evaluate(terms, parameters));
            let arguments = arguments.collect::<Result<Vec<_>>>()?;
            match statement.action {
                Action::Close | Action::Builtin(Instruction::Exit) => match thread.outer.pop() {
                    Some(outer) => thread.place = outer,
                    None => return Ok(None),
                },
                Action::Builtin(Instruction::RunUntil) => {
                    let [patience, flags] = numbers(&arguments);
                    let since = self.desk.amiga.clock.frame();
                    return Ok(Some(Wait { patience: patience as u32, since, flags }));
                }
                Action::Builtin(instruction) => self.execute(instruction, &arguments, thread)?,
                Action::User(word) => {
                    let &(block, count) = script.definitions.get(&word).ok_or(SYNTAX)?;
                    require(arguments.len() == count, SYNTAX)?;
                    thread.enter(block)?;
                    thread.place.parameters = arguments.into();
                }
                Action::Open { .. } => return Err(SYNTAX.into()),
            }
        }
    }

    /// Steps over the block that comes next, and gives its first statement.
    pub(super) fn take_block(&self, thread: &mut Thread) -> Result<usize> {
        let open = thread.place.next;
        match self.dialog.script.statements.get(open).map(|statement| &statement.action) {
            Some(&Action::Open { after: Some(after) }) => thread.place.next = after,
            _ => return Err(SYNTAX.into()),
        }
        Ok(open + 1)
    }

    fn execute(
        &mut self,
        instruction: Instruction,
        arguments: &[Item],
        thread: &mut Thread,
    ) -> Result {
        use Instruction::*;
        let [first, second] = numbers(arguments);
        match instruction {
            Jump => thread.place.next = self.label(first)?,
            JumpSubroutine => {
                require(thread.place.returns.len() < MOST_CALLS, TOO_BIG)?;
                thread.place.returns.push(thread.place.next);
                thread.place.next = self.label(first)?;
            }
            Return => thread.place.next = thread.place.returns.pop().ok_or(SYNTAX)?,
            If => {
                let block = self.take_block(thread)?;
                if !matches!(arguments, [Item::Number(0)]) {
                    thread.enter(block)?;
                }
            }
            Call => return Err(Stop::unsupported("calling machine code")),
            SetVariable => *self.dialog.variable(first)? = arguments[1].clone(),
            SetZoneVariable => self.dialog.zone_variable = arguments[0].clone(),
            ButtonReturn => self.routine.iter_mut().for_each(|routine| routine.result = first),
            ButtonQuit => self.own_routine()?.quits = true,
            NoWait => self.own_routine()?.no_wait = true,
            ButtonChange => self.change_buttons(first, second)?,
            ZoneChange => {
                self.own_routine()?;
                self.update_zones(first, Some(&arguments[1]), [None, None])?;
            }
            ScreenMove => self.grab_screen()?,
            Key => self.add_shortcut(first as u8, second as u8)?,
            SetSlider => self.dialog.slider_looks.set(numbers(arguments)),
            Button | Edit | Digits | HorizontalSlider | VerticalSlider | ActiveList
            | InactiveList | HyperText => self.add_zone(instruction, arguments, thread)?,
            _ => self.draw(instruction, arguments)?,
        }
        Ok(())
    }
}
