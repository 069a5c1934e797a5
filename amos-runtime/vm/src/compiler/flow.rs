//! Jumps, subroutines and procedure calls.

use std::rc::Rc;

use amos_syntax::ast::{Branch, Expr, Transfer};
use amos_syntax::{Name, TestError, Type};

use super::variables::as_variable;
use super::{Compiler, Result};
use crate::code::{Control, Jump, Op, Operand, PARAM, ScopeId, TEMPORARIES, Target};
use crate::cost;

impl Compiler<'_> {
    /// A bare integer name is a label, never a variable. Any other expression names one.
    pub(super) fn target(&mut self, label: &Expr) -> Result<Target> {
        if let Some(name) = label.as_name().filter(|name| name.ty == Type::Int) {
            let known = self.labels.get(&name.word).map(|&label| Target::Label(label));
            let undefined = || TestError::UndefinedLabel(name.to_string());
            return self.blaming(&as_variable(label)?.position, |_| known.ok_or_else(undefined));
        }
        match label {
            Expr::Int(number) if let Some(&label) = self.labels.get(&*number.to_string()) => {
                Ok(Target::Label(label))
            }
            _ => self.value(label).map(Target::Computed),
        }
    }

    fn procedure(&self, name: &Name) -> Result<(ScopeId, Rc<[Name]>)> {
        self.procedures
            .get(name)
            .cloned()
            .ok_or_else(|| TestError::UndefinedProcedure(name.to_string()))
    }

    pub(super) fn jump(&mut self, transfer: Transfer, target: &Expr) -> Result<Jump> {
        let target = match (transfer, target.as_name()) {
            (Transfer::Proc, None) => return Err(TestError::Syntax("expected a procedure".into())),
            (Transfer::Proc, Some(name)) => match self.procedure(name)? {
                (scope, parameters) if parameters.is_empty() => Target::Procedure(scope),
                _ => return Err(TestError::ParameterCount(name.to_string())),
            },
            _ => self.target(target)?,
        };
        Ok(Jump { transfer, target, loops: self.blocks.loop_registers() })
    }

    pub(super) fn jumps(&mut self, branch: &Branch) -> Result<Box<[Jump]>> {
        branch.targets.iter().map(|target| self.jump(branch.transfer, target)).collect()
    }

    /// A table of jumps, the first of which passes over the rest.
    pub(super) fn on(&mut self, selector: &Expr, branch: &Branch) -> Result {
        let (a, count) = (self.int(selector)?, branch.targets.len() as u32);
        self.out.op(Op::Switch { a, count });
        let labels: Vec<_> = (0..=count).map(|_| self.out.label()).collect();
        labels.iter().for_each(|&to| self.out.branch(|cost| Op::Jump { to, cost }));
        for (&label, target) in labels[1..].iter().zip(&branch.targets) {
            self.out.place(label);
            self.go(branch.transfer, target)?;

            self.out.jump(labels[0]);
        }
        self.out.place(labels[0]);
        Ok(())
    }

    /// `Goto`, `Gosub`, or a call of a procedure with no parameters.
    pub(super) fn go(&mut self, transfer: Transfer, label: &Expr) -> Result {
        match self.jump(transfer, label)? {
            Jump { transfer: Transfer::Goto, target: Target::Label(to), .. } => {
                if label.as_name().is_some() {
                    self.loop_entries.note_jump(&self.position, to, self.blocks.depth());
                }
                self.out.jump(to);
            }
            Jump { target: Target::Label(to), loops, .. } => {
                self.out.charging(|cost| Op::Gosub { loops, to, cost });
            }
            Jump { target: Target::Procedure(scope), .. } => {
                self.out.charging(|cost| Op::Call { scope, cost })
            }
            computed => self.out.control(Control::Go(computed)),
        }
        Ok(())
    }

    /// The numbers go to the first numeric temporaries, and the strings to the first string ones.
    pub(super) fn call_procedure(&mut self, name: &Name, arguments: &[Expr]) -> Result {
        let (scope, parameters) = self.procedure(name)?;
        if arguments.len() != parameters.len() {
            return Err(TestError::ParameterCount(name.to_string()));
        }
        for _ in arguments {
            self.out.temporary(Type::Any)?;
        }
        let (mut next_number, mut next_text, mark) =
            (TEMPORARIES.start, TEMPORARIES.start, self.out.mark());
        for (argument, &Name { ty, .. }) in arguments.iter().zip(&*parameters) {
            let next = if ty == Type::Text { &mut next_text } else { &mut next_number };
            let slot = Operand { reg: *next, ty };
            *next += 1;
            let value = self.value_for(argument, Some(slot))?;
            self.copy(slot, value)?;
            self.out.release(mark);
        }
        self.out.spend(cost::PROCEDURE - cost::STATEMENT);
        self.out.charging(|cost| Op::Call { scope, cost });
        Ok(())
    }

    /// The result's type decides which `Param` it sets.
    pub(super) fn leave(&mut self, result: Option<&Expr>) -> Result {
        let mut int_result = PARAM;
        if let Some(result) = result {
            match self.value(result)? {
                Operand { reg, ty: Type::Int } => int_result = reg,
                value if value.ty == Type::Any => self.out.control(Control::SetParam(value)),
                value => self.copy(Operand::param(value.ty), value)?,
            }
        }
        let scope = self.out.code.scopes.len() as ScopeId;
        self.out.charging(|cost| Op::Leave { result: int_result, scope, cost });
        Ok(())
    }
}
