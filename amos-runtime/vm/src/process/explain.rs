//! Works out what an error was about, from the operation that raised it and the registers.

use amos_syntax::ast::Position;
use amos_syntax::{Form, Slice};

use super::Vm;
use super::word::Word;
use crate::code::{ArrayId, Code, Control, Op, Operand, Place, Reg, Site, Subject, TextOp};
use crate::detail::Detail;
use crate::error_code::ErrorCode;
use crate::problem::{Fault, Problem};
use crate::stop::Stop;
use crate::value::Value;

/// Gives the [sites](crate::sites_of) of the statement with an index.
pub type SitesOf<'a> = &'a dyn Fn(usize) -> Vec<Site>;

/// The part of a statement that is to blame, and why.
type Cause = (Position, String);

impl<W: Word> Vm<W> {
    /// `stop`, at the statement where the program stands.
    pub(super) fn fault(&self, stop: Stop, code: &Code, sites_of: SitesOf) -> Fault {
        let statement = code.position_at(self.pc);
        let (error, detail) = match &stop {
            Stop::Error(error, detail) => (Some(*error), detail.as_deref().cloned()),
            _ => (None, None),
        };
        let (calls, hint) = (self.callers(code), self.advice(&stop, code));
        let mut fault = Fault { calls, hint, ..Fault::new(statement.clone(), stop) };
        // Housekeeping can fail too, and then the operation at `pc` is innocent.
        if !self.has_raised {
            return fault;
        }
        let found =
            if code.sites.is_none() { sites_of(code.statement_at(self.pc)) } else { Vec::new() };
        let sites = code.sites.as_ref().unwrap_or(&found);
        let site = sites.iter().find(|site| site.ops.contains(&self.pc));
        let mut cause = error.and_then(|error| self.bad_index(error, sites, code));
        if let Some(Subject::Call { form, written_at, values }) = site.map(|site| &site.subject) {
            let call = Keyword { form, written_at, values };
            cause = cause.or_else(|| self.bad_argument(&call, error?, detail.as_ref(), code));
            if cause.is_none() && matches!(code.ops[self.pc as usize], Op::Native { .. }) {
                fault.values = self.arguments_given(&call);
            }
        }
        let part = cause.as_ref().map(|(part, _)| part).or(site.map(|site| &site.position));
        // The body of an `Fn` is on another line.
        if let Some(part) = part.filter(|part| part.line == statement.line) {
            fault.position = part.clone();
        }
        if let (Some((_, why)), Problem::Run { detail, .. }) = (cause, &mut fault.problem) {
            *detail = Some(why);
        }
        fault
    }

    fn bad_index(&self, error: ErrorCode, sites: &[Site], code: &Code) -> Option<Cause> {
        let statement = code.statement_start(self.pc);
        let (cells, after_indices) = cells_used(code, self.pc);
        let earlier = &sites[..sites.partition_point(|it| it.ops.end <= after_indices)];
        cells.into_iter().find_map(|used| {
            let own = earlier.iter().rev().take_while(|site| site.ops.end >= statement);
            let (position, name, indices) =
                own.into_iter().find_map(|site| match &site.subject {
                    Subject::Cell { name, array, indices, flat } if (*array, *flat) == used => {
                        Some((site.position.clone(), name, indices))
                    }
                    _ => None,
                })?;
            let sizes = self.arrays[used.0].sizes();
            if sizes.is_empty() && error == ErrorCode::NON_DIMENSIONED_ARRAY {
                return Some((position, format!("the Dim of {name}() has not run")));
            }
            let mut given = (1..).zip(indices.iter().map(|&index| self.int(index)).zip(sizes));
            let (number, (value, &size)) =
                given.find(|&(_, (index, &size))| !(0..size.into()).contains(&index))?;
            let which =
                if sizes.len() == 1 { "the index".into() } else { format!("index {number}") };
            let detail = Detail::outside(value, &(..size));
            Some((position, detail.about(&format!("{which} of {name}()"))))
        })
    }

    fn bad_argument(
        &self,
        call: &Keyword,
        error: ErrorCode,
        detail: Option<&Detail>,
        code: &Code,
    ) -> Option<Cause> {
        if let Some(detail @ &Detail::Outside { value, .. }) = detail {
            let has_it = |&index: &usize| self.value(call.values[index]) == Value::Int(value);
            return call.blame(&Vec::from_iter((0..call.values.len()).filter(has_it)), detail);
        }
        let negative = |index, reg| {
            let detail = Detail::outside(self.int(reg), &(0..));
            (self.int(reg) < 0).then(|| call.blame(&[index], &detail))?
        };
        match code.ops[self.pc as usize] {
            _ if error != ErrorCode::ILLEGAL_CALL => None,
            Op::Text(TextOp::Chr { a, .. }) => {
                call.blame(&[0], &Detail::outside::<u8>(self.int(a), &(..)))
            }
            Op::Text(TextOp::Instr { from, .. }) => negative(2, from),
            Op::Text(
                TextOp::Slice { slice, start, count, .. }
                | TextOp::Overwrite { slice, start, count, .. },
            ) => negative(1, start).or(negative(2, count).filter(|_| slice == Slice::Mid)),
            Op::Math { a, .. } => {
                let x = Value::Float(self.float(a).into());
                let why = format!("{} is {x}, but must be at least 0", call.name(0));
                Some((call.written_at.first()?.clone(), why))
            }
            _ => None,
        }
    }

    /// Those that the line does not show.
    fn arguments_given(&self, call: &Keyword) -> Vec<String> {
        let given = call.values.iter().enumerate().filter(|(_, value)| !value.is_constant());
        given.map(|(index, &value)| format!("{}={}", call.name(index), self.value(value))).collect()
    }
}

/// A keyword where it is used.
struct Keyword<'a> {
    form: &'static Form,
    written_at: &'a [Position],
    values: &'a [Operand],
}

impl Keyword<'_> {
    fn name(&self, index: usize) -> &'static str {
        let names = self.form.parameter_names();
        names.get(index).or(names.last()).map_or("a number", |name| name.trim_end_matches('?'))
    }

    /// `suspects` are the arguments that have the value which was refused.
    fn blame(&self, suspects: &[usize], detail: &Detail) -> Option<Cause> {
        let first = self.written_at.get(*suspects.first()?)?;
        let last = self.written_at.get(*suspects.last()?)?;
        let columns =
            first.columns.start.min(last.columns.start)..first.columns.end.max(last.columns.end);
        let mut names = Vec::from_iter(suspects.iter().map(|&index| self.name(index)));
        names.dedup();
        Some((Position { columns, ..*first }, detail.about(&names.join(" or "))))
    }
}

/// The array and the index of each cell that the operation at `pc` uses, and the first operation
/// after those that worked out the indices.
fn cells_used(code: &Code, pc: u32) -> (Vec<(ArrayId, Reg)>, u32) {
    match code.ops[pc as usize] {
        Op::FlattenLoad { array, index, .. } => (vec![(array, index)], pc + 1),
        Op::Load { array, index, .. }
        | Op::Store { array, index, .. }
        | Op::Text(TextOp::Load { array, index, .. } | TextOp::Store { array, index, .. }) => {
            (vec![(array, index)], pc)
        }
        Op::Text(TextOp::Swap { arrays, indices }) => {
            (arrays.into_iter().zip(indices).collect(), pc)
        }
        _ if let Some(&Control::Varptr(_, Place::Cell { array, index, .. })) =
            code.control_at(pc) =>
        {
            (vec![(array, index)], pc)
        }
        _ => (Vec::new(), pc),
    }
}
