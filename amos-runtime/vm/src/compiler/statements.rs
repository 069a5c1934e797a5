//! Hands each statement to the part of the compiler that knows it.

use amos_syntax::ast::{Branch, Call, Expr, Position, Statement, Transfer};
use amos_syntax::{Action, Event, Intrinsic};

use super::{Compiler, Result, strict};
use crate::code::{Audit, Control, ERRTRAP, Op, Reg};
use crate::cost;

impl Compiler<'_> {
    pub(super) fn compile_statement(&mut self, statement: Statement) -> Result {
        self.out.check_size(self.data_code.len())?;
        let is_trapped = std::mem::take(&mut self.after_trap);
        self.begin_statement(is_trapped);
        if !matches!(statement, Statement::Label(_) | Statement::Data(_)) {
            self.fresh_labels.clear();
            self.out.spend(cost::STATEMENT);
        }
        if is_step(&statement) {
            self.mark();
        }
        match statement {
            Statement::For(header) => self.open_for(*header)?,
            Statement::While(condition) => self.open_while(condition),
            Statement::Data(items) => self.data(items),
            Statement::Label(_) => {
                let label = self.loop_entries.pass_label(self.blocks.depth());
                self.out.place(label);
                self.audit(Audit::Label);
                self.fresh_labels.push(label);
            }
            Statement::Assign(ref variable, ref value) => {
                let place = self.place(variable)?;
                self.assign(place, value)?;
            }
            Statement::Instruction(ref call) => {
                self.obey_setting(call);
                self.out.spend(cost::KEYWORD);
                self.call(call, self.anywhere())?;
            }
            Statement::CallProcedure(ref name, ref arguments) => {
                self.call_procedure(name, arguments)?
            }
            Statement::Dim(ref arrays) => {
                self.note_sure_arrays(arrays);
                arrays.iter().try_for_each(|array| self.dim(array))?;
            }
            Statement::Share(ref names) => self.share(names)?,

            Statement::If { ref condition, then } => self.open_if(condition, then)?,
            Statement::ElseIf(ref condition) => self.otherwise(Some(condition))?,
            Statement::Else => self.otherwise(None)?,
            Statement::EndIf => self.end_if()?,
            Statement::Next(ref counter) => self.next(counter.as_ref())?,
            Statement::Wend => self.wend()?,
            Statement::Repeat => self.open_repeat(),
            Statement::Until(ref condition) => self.until(condition)?,
            Statement::Do => self.open_do(),
            Statement::Loop => self.end_do()?,

            Statement::Leave(ref result) => self.leave(result.as_ref())?,
            Statement::Goto(ref label) => self.go(Transfer::Goto, label)?,
            Statement::On(ref selector, ref branch) => self.on(selector, branch)?,
            Statement::OnError(ref branch) => {
                let branch =
                    branch.as_ref().filter(|branch| !matches!(branch.targets[..], [Expr::Int(0)]));
                let jumps = branch.map(|branch| self.jumps(branch)).transpose()?;
                self.out.control(Control::OnError(jumps.and_then(|jumps| jumps.first().copied())));
            }
            Statement::OnBreak(ref branch) => self.handle(Event::Break, branch, None)?,
            Statement::OnMenu(ref branch) => self.handle(Event::Menu, branch, None)?,
            Statement::Every(ref period, ref branch) => {
                let period = self.int(period)?;
                self.handle(Event::Every, branch, Some(period))?;
            }
            Statement::Trap => {
                let a = self.out.int(0)?.reg;
                self.out.op(Op::Move { d: ERRTRAP, a });
                self.after_trap = true;
            }

            Statement::Follow(ref expressions) => self.follow(expressions.as_deref()),
            Statement::Read(ref variables) => self.read(variables)?,
            Statement::DefFn(ref function) => self.define_function(function)?,
            Statement::Print { ref channel, ref items } => self.print(channel.as_ref(), items)?,
            Statement::Input(ref input) => self.input(input)?,
            Statement::Field(ref channel, ref fields) => self.field(channel, fields)?,
            Statement::MachineCode(ref body) => self.procedure_in_code(body)?,
            Statement::CallCode(ref address, ref values) => self.call_code(address, values)?,
            Statement::Unsupported(ref what) => self.unsupported(what.clone()),
        }
        Ok(())
    }

    /// Those of the main program, or of a typed line, hold for the whole run.
    fn obey_setting(&mut self, call: &Call) {
        if self.heading.is_none() {
            let code = &mut self.out.code;
            code.double_precision |=
                matches!(call.form.action, Action::Intrinsic(Intrinsic::SetDoublePrecision));
            code.budget.iter_mut().for_each(|budget| strict::obey_setting(budget, call));
        }
    }

    /// `None` stands for `Follow Off`.
    fn follow(&mut self, expressions: Option<&[Position]>) {
        if self.mode.is_traced {
            self.out.free_control(Control::Follow(expressions.map(Into::into)));
        } else if expressions.is_some() {
            self.unsupported("the debugger outside `copperfall direct`".into());
        }
    }

    fn handle(&mut self, event: Event, branch: &Branch, period: Option<Reg>) -> Result {
        let jumps = self.jumps(branch)?;
        self.out.control(Control::Handle(event, jumps, period));
        Ok(())
    }
}

/// Whether a debugger stops before it. `Else If` is marked where its condition is.
fn is_step(statement: &Statement) -> bool {
    use Statement::{Data, Else, ElseIf, EndIf, Label, Share, Trap};
    !matches!(statement, Label(_) | Data(_) | Share(_) | Trap | Else | ElseIf(_) | EndIf)
}
