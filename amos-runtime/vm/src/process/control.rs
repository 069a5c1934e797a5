//! The rarer operations: computed jumps, and records.

use amos_syntax::ast::Transfer;
use amos_syntax::latin1;

use super::Vm;
use super::registers::VARIABLE_SPACE;
use super::text::Text;
use super::trace::Signal;
use super::word::Word;
use crate::code::{Code, Control, Jump, LabelId, Operand, Place, Target};
use crate::cost;
use crate::error_code::ErrorCode;
use crate::host::Host;
use crate::stop::{Result, Stop, require, within};
use crate::value::{MAX_TEXT_LENGTH, Value};

/// A string variable that `Field` has given a part of each record.
pub(super) struct Field {
    width: usize,
    place: Place,
    /// Of the cell, as it was when `Field` ran.
    index: i32,
}

impl<W: Word> Vm<W> {
    /// Runs `control` if it is one that loops are apt to have, and cannot fail. Says whether it has.
    #[inline(always)]
    pub(super) fn try_control(&mut self, control: &Control, code: &Code) -> bool {
        match *control {
            Control::Restore(None) => self.restore(None, code).is_ok(),
            Control::Restore(Some(Target::Label(label))) => self.restore(Some(label), code).is_ok(),
            Control::Dim { array, ref bounds, .. } => self.unpark_array(array, bounds),
            Control::Mark(statement) => self.pass_mark(statement),
            _ => false,
        }
    }

    /// Runs `control`, with `pc` at the next operation. Returns whether the program has jumped to
    /// the start of a statement.
    #[inline(never)]
    pub(super) fn control(
        &mut self,
        control: &Control,
        code: &Code,
        host: &mut impl Host,
    ) -> Result<bool> {
        match *control {
            Control::Literal(d, ref value) => self.set_value(d, value)?,
            Control::SetParam(a) => {
                let value = self.value(a);
                self.set_value(Operand::param(value.ty()), &value)?;
            }
            Control::Raise(error) => return Err(error.into()),
            Control::Unsupported(ref what) => return Err(Stop::unsupported(what)),
            Control::End => return Err(Stop::End),

            Control::Mark(statement) => self.mark(statement)?,
            Control::Follow(ref shown) => self.signal(Signal::Follow(shown.clone()))?,
            Control::EndOfLine => self.signal(Signal::EndOfLine)?,
            Control::Audit(audit) => self.audit(audit, code)?,

            Control::Go(jump) => return self.go(jump, code, host).map(|()| true),
            Control::Pop => _ = self.end_gosub().ok_or(ErrorCode::POP_WITHOUT_GOSUB)?,

            Control::OnError(jump) => self.on_error(jump, code)?,
            Control::Resume(resume) => return self.resume(resume, code, host).map(|()| true),
            Control::SetResumeLabel(target) => self.set_resume_label(target, code)?,
            Control::Errn(d) => {
                let number = self.context().errors.number();
                self.set_int(d, number);
            }
            Control::Handle(event, ref jumps, period) => self.handle(event, jumps, period, code)?,
            Control::Allow(event, allowed) => self.events.allow(event, allowed),

            Control::Deliver(a) => {
                if let Some((resume_at, d)) = self.reading {
                    self.set_value(d, &self.value(a))?;
                    (self.pc, self.reading) = (resume_at, None);
                }
            }
            Control::Restore(target) => {
                self.restore(target.map(|it| self.data_label(it, code)).transpose()?, code)?;
            }

            Control::Dim { array, ty, ref bounds } => self.dim(array, ty, bounds, code)?,
            Control::Sort { array, ty } => self.sort(host, array, ty)?,
            Control::Match { d, array, value } => self.set_int(d, self.search(array, value)?),
            Control::Varptr(d, place) => self.set_int(d, self.varptr(host, place)? as i32),
            Control::ArrayAddress { d, array, ty } => {
                self.set_int(d, self.arrays[array].address(host, ty, None)? as i32);
            }
            Control::Free(d) => {
                host.spend(cost::COLLECTION);
                let free = match &code.budget {
                    Some(budget) => budget.buffer().saturating_sub(self.buffer_in_use(code)),
                    None => VARIABLE_SPACE.saturating_sub(self.space_in_use()),
                };
                self.set_int(d, free as i32);
            }

            Control::Field(channel, ref fields) => self.field(host, self.int(channel), fields)?,
            Control::Get { channel, record } => {
                self.get(host, self.int(channel), self.int(record))?
            }
            Control::Put { channel, record } => {
                self.put(host, self.int(channel), self.int(record))?
            }
        }
        Ok(false)
    }

    /// Jumps; a subroutine or a procedure returns to where `pc` is now.
    pub(super) fn go(&mut self, jump: Jump, code: &Code, host: &mut impl Host) -> Result {
        if let Target::Procedure(scope) = jump.target {
            self.pc = self.call(code, scope, self.pc)?;
            return Ok(());
        }
        let label = self.label(jump.target, code)?;
        if jump.transfer == Transfer::Gosub {
            self.gosub(jump.loops, self.pc)?;
        }
        self.go_to_label(label, code, host);
        Ok(())
    }

    pub(super) fn go_to_label(&mut self, label: LabelId, code: &Code, host: &mut impl Host) {
        let label = code.labels[label as usize];
        host.spend((-label.uncharged).into());
        self.pc = label.pc;
    }

    /// Where a jump leads. A computed label is the current scope's, or else the main program's.
    pub(super) fn label(&self, target: Target, code: &Code) -> Result<LabelId> {
        let name = match target {
            Target::Label(label) => return Ok(label),
            Target::Procedure(_) => return Err(ErrorCode::LABEL_NOT_DEFINED.into()),
            Target::Computed(operand) => self.label_name(operand),
        };
        let scopes = [code.scope_at(self.pc), &code.scopes[0]];
        match scopes.iter().find_map(|scope| scope.labels.get(&*name)) {
            Some(&label) => Ok(label),
            // AMOS would run that procedure's lines on the variables of this one.
            None if code.label_anywhere(&name).is_some() => {
                Err(Stop::unsupported(format!("a jump to the label {name} of another procedure")))
            }
            None => Err(ErrorCode::LABEL_NOT_DEFINED.with(name)),
        }
    }

    fn label_name(&self, operand: Operand) -> String {
        match self.value(operand) {
            Value::Text(name) => latin1::decode(&name).to_ascii_uppercase(),
            number => number.to_int().to_string(),
        }
    }

    /// A computed label may be anywhere in the program.
    fn data_label(&self, target: Target, code: &Code) -> Result<LabelId> {
        let Target::Computed(operand) = target else {
            return self.label(target, code);
        };
        let name = self.label_name(operand);
        code.label_anywhere(&name).ok_or_else(|| ErrorCode::LABEL_NOT_DEFINED.with(name))
    }

    fn field(&mut self, host: &mut impl Host, channel: i32, parts: &[(u16, Place)]) -> Result {
        let field = |&(width, place): &(u16, Place)| {
            let width = within(self.int(width), 1..=MAX_TEXT_LENGTH).ok()?;
            let index = if let Place::Cell { index, .. } = place { self.int(index) } else { 0 };
            Some(Field { width, place, index })
        };
        let fields: Vec<_> = parts.iter().map(field).collect::<Option<_>>().unwrap_or_default();
        let length = fields.iter().map(|field| field.width).sum();
        host.set_record_length(channel, (1..=MAX_TEXT_LENGTH).contains(&length).then_some(length))?;
        self.fields.insert(channel, fields);
        Ok(())
    }

    fn get(&mut self, host: &mut impl Host, channel: i32, number: i32) -> Result {
        let record = match host.get_record(channel, number) {
            Err(Stop::Error(ErrorCode::END_OF_FILE, _)) => Vec::new(),
            record => record?,
        };
        let mut rest = &record[..];
        for field in self.fields.get(&channel).into_iter().flatten() {
            // Past the end, AMOS has made room for the first field by the time its read fails.
            let part = rest.split_off(..field.width);
            let text = Text::new(part.map_or_else(|| vec![0; field.width], Vec::from));
            match field.place {
                Place::Register(variable) => self.texts[variable.reg] = text,
                Place::Cell { array, .. } => {
                    self.arrays[array].text(field.index)?.replace(text);
                }
            }
            require(part.is_some(), ErrorCode::I_O_ERROR)?;
        }
        Ok(self.claim_space(record.len())?)
    }

    fn put(&mut self, host: &mut impl Host, channel: i32, number: i32) -> Result {
        let mut record = Vec::new();
        for field in self.fields.get(&channel).into_iter().flatten() {
            let text = match field.place {
                Place::Register(variable) => self.texts[variable.reg].clone(),
                Place::Cell { array, .. } => self.arrays[array].text(field.index)?.borrow().clone(),
            };
            let end = record.len() + field.width;
            record.extend_from_slice(&text.bytes());
            record.resize(end, b' ');
        }
        host.put_record(channel, number, &record)
    }
}
