//! `Def Fn` and `Fn`.

use std::rc::Rc;

use amos_syntax::ast::{Expr, Function};
use amos_syntax::{Name, Relation, TestError, Type};
use foldhash::HashMap;

use super::{Compiler, Result};
use crate::code::{Control, LabelId, Operand};
use crate::error_code::ErrorCode;

/// `Fn` is compiled in line, so this also bounds the compiler's own recursion.
const MAX_DEPTH: usize = 8;

pub(super) type Functions = HashMap<Name, UserFunction>;

/// `Def Fn` is an instruction: the definition that ran last is the one that counts.
#[derive(Clone)]
pub(super) struct UserFunction {
    /// Holds the number, from 1, of that definition.
    current: Operand,
    /// In the order in which they are written.
    definitions: Vec<Rc<Function>>,
}

impl Compiler<'_> {
    pub(super) fn declare_function(&mut self, function: Rc<Function>) -> Result {
        let parameters = function.parameters.iter().map(|parameter| parameter.name.clone());
        self.variables.own.function_parameters.extend(parameters);
        let current = self.variables.register(Type::Int)?;
        let known = self.functions.entry(function.name.clone());
        known
            .or_insert(UserFunction { current, definitions: Vec::new() })
            .definitions
            .push(function);
        Ok(())
    }

    pub(super) fn define_function(&mut self, function: &Function) -> Result {
        let UserFunction { current, definitions } = self.function_named(&function.name)?;
        let (current, earlier) =
            (*current, definitions.partition_point(|it| it.place < function.place));
        let number = self.out.int(earlier as i32 + 1)?;
        self.copy(current, number)
    }

    fn function_named(&self, name: &Name) -> Result<&UserFunction> {
        self.functions.get(name).ok_or_else(|| TestError::UndefinedFunction(name.to_string()))
    }

    /// The result has the type of the body, not of the name.
    pub(super) fn user_function(&mut self, name: &Name, arguments: &[Expr]) -> Result<Operand> {
        self.function_depth += 1;
        if self.function_depth > MAX_DEPTH {
            return Err(TestError::Limit("`Fn` is nested more than 8 deep"));
        }
        self.out.check_size(0)?;
        let UserFunction { current, definitions } = self.function_named(name)?.clone();
        let mut result =
            self.out.temporary(if name.ty == Type::Text { Type::Text } else { Type::Any })?;
        let (mark, done, depth) = (self.out.mark(), self.out.label(), self.function_depth);
        for (number, definition) in (1..).zip(&definitions) {
            let is_last = number as usize == definitions.len();
            let (other, number) = (self.out.label(), self.out.int(number)?);
            self.jump_if_related(Relation::UNEQUAL, current, number, other)?;
            let (start, is_only) = (self.out.progress(), definitions.len() == 1);
            match self.expand(definition, arguments, &mut result, is_only, done) {
                // At the prompt, a faulty definition stays in the past when it has been replaced.
                Err(error)
                    if self.purpose.is_some()
                        && !is_last
                        && (depth == 1 || !matches!(error, TestError::Limit(_))) =>
                {
                    self.out.take_back(start);
                    (self.function_depth, self.blame) = (depth, Default::default());
                    self.out.control(Control::Raise(ErrorCode::ILLEGAL_USER_FUNCTION_CALL));
                }
                outcome => outcome?,
            }
            self.out.place(other);
            self.out.release(mark);
        }
        self.out.control(Control::Raise(ErrorCode::USER_FUNCTION_NOT_DEFINED));
        self.out.place(done);
        self.function_depth -= 1;
        Ok(result)
    }

    /// Compiles a call of one definition. If it `is_only`, it settles the type of the result.
    fn expand(
        &mut self,
        Function { parameters, body, .. }: &Function,
        arguments: &[Expr],
        result: &mut Operand,
        is_only: bool,
        done: LabelId,
    ) -> Result {
        if parameters.len() != arguments.len() {
            self.out.control(Control::Raise(ErrorCode::ILLEGAL_USER_FUNCTION_CALL));
            return Ok(());
        }
        for (parameter, argument) in parameters.iter().zip(arguments) {
            let place = self.place(parameter)?;
            self.assign(place, argument)?;
        }
        let value = self.value(body)?;
        if is_only && (value.ty == Type::Text) == (result.ty == Type::Text) {
            result.ty = value.ty;
        }
        self.copy(*result, value)?;
        self.out.jump(done);
        Ok(())
    }
}
