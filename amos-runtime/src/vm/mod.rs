//! Runs compiled code, a frame at a time.

mod array;
mod calls;
pub(crate) mod code;
mod control;
mod cursor;
mod events;
mod execute;
mod menus;
mod natives;
mod polling;
mod registers;
mod text;
mod word;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::iter::repeat_with;

use array::Array;
use calls::Stack;
use code::{Code, Operand, TEMPORARIES};
use control::Field;
use events::Events;
use execute::Pause;
use natives::Arguments;
use registers::File;
use text::Text;
use word::Word;

use crate::diagnostic::Located;
use crate::machine::Machine;
use crate::stop::{Result, Stop};
use crate::value::{Type, Value};

/// An alarm that is due at once.
const NOW: i64 = 1 << 40;

/// A running program, in either precision.
pub(crate) trait Process {
    /// Runs the program from a vertical blank until it waits or the frame's time is up.
    fn run_frame(&mut self, code: &Code, m: &mut Machine)
    -> std::result::Result<(), Located<Stop>>;

    /// Between frames: the wait that the program will never leave without more input.
    fn endless_wait(&self, code: &Code, m: &mut Machine) -> Option<polling::Wait>;
}

pub(crate) fn start(code: &Code) -> Box<dyn Process> {
    if code.double_precision {
        Box::new(Vm::<u64>::new(code))
    } else {
        Box::new(Vm::<u32>::new(code))
    }
}

#[derive(Default)]
struct Vm<W: Word> {
    pc: u32,
    words: File<W>,
    texts: File<Text>,
    /// Only temporaries have a type that is found at run time.
    values: Vec<Value>,
    arrays: Vec<Array<Cell<W>>>,
    text_arrays: Vec<Array<RefCell<Text>>>,

    stack: Stack<W>,
    events: Events,
    /// Whether the operation at `pc` is a keyword that is waiting.
    blocked: bool,
    /// While a menu's procedure runs: how many calls were under way before it.
    menu_caller: Option<usize>,
    /// While a `Data` expression is worked out: where `Read` goes on, and where the value goes.
    reading: Option<(u32, Operand)>,
    fields: HashMap<i32, Vec<Field>>,
    /// Bytes claimed since the memory in use was last counted.
    claimed: usize,
    empty: Text,
    /// Buffers that are kept between operations.
    spare: Vec<u8>,
    unused: Vec<Text>,
    arguments: Arguments,
}

impl<W: Word> Vm<W> {
    fn new(code: &Code) -> Self {
        let mut vm = Self {
            values: vec![Value::Int(0); TEMPORARIES.end.into()],
            arrays: repeat_with(Array::default).take(code.array_count.into()).collect(),
            text_arrays: repeat_with(Array::default).take(code.text_array_count.into()).collect(),
            ..Self::default()
        };
        for (constant, value) in &code.constants {
            // The compiler has checked the type and the length.
            _ = vm.set_value(*constant, value.clone());
        }
        vm
    }

    /// Runs until the frame's work is done or an error is raised. `update_due` is cleared once
    /// AMOS's housekeeping has been done.
    fn run(&mut self, code: &Code, m: &mut Machine, update_due: &mut bool) -> Result {
        let mut at_checkpoint = self.blocked || m.asleep > 0 || m.menus.holds_program();
        loop {
            if let Some(text) = m.language.new_param.take() {
                self.set_value(Operand::param(Type::Text), Value::Text(text))?;
            }
            if at_checkpoint && std::mem::take(update_due) {
                m.catch_up_beam();
                m.update()?;
                if m.asleep == 0 && !m.menus.is_open() {
                    self.interrupt(code, m)?;
                }
            }
            if at_checkpoint && m.menus.is_open() {
                self.serve_menu(code, m)?;
            }
            if m.asleep > 0 || m.menus.holds_program() || m.clock.remaining() <= 0 {
                return Ok(());
            }
            self.blocked = false;
            let alarm = if *update_due || m.menus.is_open() { NOW } else { 0 };
            match self.execute(code, m, alarm) {
                Ok(pause) => at_checkpoint = pause == Pause::Checkpoint,
                Err(Stop::Blocked) => {
                    self.blocked = true;
                    // The keyword is tried again only if housekeeping may have changed something.
                    if !*update_due {
                        return Ok(());
                    }
                    at_checkpoint = true;
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    fn interrupt(&mut self, code: &Code, m: &mut Machine) -> Result {
        let Some(jump) = self.events.take(m)? else {
            return Ok(());
        };
        self.rewind_if_blocked(code, m);
        self.go(jump, code, m)
    }

    /// A statement that is interrupted while it waits starts again afterwards.
    fn rewind_if_blocked(&mut self, code: &Code, m: &mut Machine) {
        if self.blocked {
            self.abandon_statement(m);
            self.go_to_statement(code.statement_at(self.pc), code);
        }
    }

    /// Forgets what the current statement had under way.
    fn abandon_statement(&mut self, m: &mut Machine) {
        self.blocked = false;
        m.language.wake_at = None;
        if let Some((after_read, _)) = self.reading.take() {
            self.pc = after_read - 1;
        }
    }
}

impl<W: Word> Process for Vm<W> {
    fn endless_wait(&self, code: &Code, m: &mut Machine) -> Option<polling::Wait> {
        polling::endless_wait(self, code, m)
    }

    fn run_frame(
        &mut self,
        code: &Code,
        m: &mut Machine,
    ) -> std::result::Result<(), Located<Stop>> {
        self.events.vertical_blank();
        let mut update_due = true;
        m.asleep = m.asleep.saturating_sub(1);
        while let Err(stop) = self.run(code, m, &mut update_due) {
            self.abandon_statement(m);
            let line = code.statements[code.statement_at(self.pc)].line;
            if !matches!(stop, Stop::Error(error, _) if self.catch(error, code, m)) {
                return Err((line, stop));
            }
        }
        Ok(())
    }
}
