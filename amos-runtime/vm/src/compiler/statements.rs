//! Hands each statement to the part of the compiler that knows it.

use amos_syntax::Event;
use amos_syntax::ast::{Branch, Expr, Position, Statement, Transfer};

use super::{Compiler, Result};
use crate::code::{Audit, Control, ERRTRAP, Op, Reg};
use crate::cost;

impl<'a> Compiler<'a> {
    pub(super) fn statement(&mut self, statement: &'a Statement) -> Result {
        self.out.check_size()?;
        let is_trapped = std::mem::take(&mut self.after_trap);
        self.begin_statement(is_trapped);
        if !matches!(statement, Statement::Label(_) | Statement::Data(_)) {
            self.fresh_labels.clear();
            self.out.spend(cost::STATEMENT);
        }
        if is_step(statement) {
            self.mark();
        }
        match statement {
            Statement::Label(name) => {
                let label = self.labels[&name.word];
                self.out.place(label);
                self.audit(Audit::Label);
                self.fresh_labels.push(label);
            }
            Statement::Assign(variable, value) => {
                let place = self.place(variable)?;
                self.assign(place, value)?;
            }
            Statement::Instruction(call) => {
                self.out.spend(cost::KEYWORD);
                self.call(call, self.anywhere())?;
            }
            Statement::CallProcedure(name, arguments) => self.call_procedure(name, arguments)?,
            Statement::Dim(arrays) => arrays.iter().try_for_each(|array| self.dim(array))?,
            Statement::Share(names) => self.share(names)?,

            Statement::If { condition, then } => self.open_if(condition, *then)?,
            Statement::ElseIf(condition) => self.otherwise(Some(condition))?,
            Statement::Else => self.otherwise(None)?,
            Statement::EndIf => self.end_if()?,
            Statement::For(header) => self.open_for(header)?,
            Statement::Next(counter) => self.next(counter.as_ref())?,
            Statement::While(condition) => self.open_while(condition),
            Statement::Wend => self.wend()?,
            Statement::Repeat => self.open_repeat(),
            Statement::Until(condition) => self.until(condition)?,
            Statement::Do => self.open_do(),
            Statement::Loop => self.end_do()?,

            Statement::Leave(result) => self.leave(result.as_ref())?,
            Statement::Goto(label) => self.go(Transfer::Goto, label)?,
            Statement::On(selector, branch) => self.on(selector, branch)?,
            Statement::OnError(branch) => {
                let branch =
                    branch.as_ref().filter(|branch| !matches!(branch.targets[..], [Expr::Int(0)]));
                let jumps = branch.map(|branch| self.jumps(branch)).transpose()?;
                self.out.control(Control::OnError(jumps.and_then(|jumps| jumps.first().copied())));
            }
            Statement::OnBreak(branch) => self.handle(Event::Break, branch, None)?,
            Statement::OnMenu(branch) => self.handle(Event::Menu, branch, None)?,
            Statement::Every(period, branch) => {
                let period = self.int(period)?;
                self.handle(Event::Every, branch, Some(period))?;
            }
            Statement::Trap => {
                let a = self.out.int(0)?.reg;
                self.out.op(Op::Move { d: ERRTRAP, a });
                self.after_trap = true;
            }

            Statement::Follow(expressions) => self.follow(expressions.as_deref()),
            Statement::Data(items) => self.data(items),
            Statement::Read(variables) => self.read(variables)?,
            Statement::DefFn(function) => self.define_function(function)?,
            Statement::Print { channel, items } => self.print(channel.as_ref(), items)?,
            Statement::Input(input) => self.input(input)?,
            Statement::Field(channel, fields) => self.field(channel, fields)?,
            Statement::MachineCode(body) => self.procedure_in_code(body)?,
            Statement::CallCode(address, values) => self.call_code(address, values)?,
            Statement::Unsupported(what) => self.unsupported(what.clone()),
        }
        Ok(())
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
