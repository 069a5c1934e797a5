//! The statements that have a grammar of their own.

use std::rc::Rc;

use super::{BRACKETS, PARENTHESES, Parser, Pass, Result};
use crate::ast::{
    Branch, Declared, Expr, For, Function, Heading, Input, InputSource, PRINTER_CHANNEL, PrintItem,
    Statement, Transfer, Variable,
};
use crate::builtin::Syntax;
use crate::error::TestError;
use crate::token::{Kind, Name};
use crate::types::Type;
use crate::vocabulary::Term;

impl Parser<'_, '_> {
    #[inline]
    pub(super) fn statement(&mut self) -> Result {
        let term = match self.peek() {
            Some(Kind::Label(name)) => {
                self.advance();
                self.push(Statement::Label(name.clone()));
                return Ok(());
            }
            Some(Kind::Name(_)) => return self.named_statement(),
            Some(&Kind::Keyword(term)) => term,
            _ => return Err(self.expected("an instruction")),
        };
        match term.keyword.syntax() {
            None if self.grammars.is_instruction(term.keyword) => {
                self.advance();
                let call = self.instruction_call(term)?;
                self.finish(Statement::Instruction(call))
            }
            None => Err(self.expected("an instruction")),
            Some(Syntax::Remark) => {
                self.skip_rest_of_line();
                Ok(())
            }
            Some(Syntax::Procedure) => self.open_procedure(),
            Some(Syntax::EndProc) => self.close_procedure(),
            Some(syntax) => {
                let statement = self.special(term, syntax)?;
                use Statement::{Else, If, Trap};
                let runs_on = matches!(statement, If { then: true, .. } | Else | Trap);
                self.push(statement);
                if runs_on { Ok(()) } else { self.end_of_statement() }
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&mut self, statement: Statement) -> Result {
        self.push(statement);
        self.end_of_statement()
    }

    #[inline]
    fn end_of_statement(&self) -> Result {
        if self.at_end() { Ok(()) } else { Err(self.expected("the end of the statement")) }
    }

    /// An assignment, a call of a procedure, or a line number after `Then`.
    fn named_statement(&mut self) -> Result {
        let variable = self.variable()?;
        if variable.name.word.starts_with(|c: char| c.is_ascii_digit()) {
            return self.finish(Statement::Goto(Expr::Variable(variable)));
        }
        if variable.indices.is_empty() && (self.at_end() || self.at("[")) {
            let call = self.procedure_call(variable.name)?;
            return self.finish(call);
        }
        if variable.indices.is_empty() && !self.at("=") {
            let name = variable.name;
            return Err(TestError::Syntax(format!(
                "`{name}` is no keyword of AMOS or of a known extension, and no `=` follows it"
            )));
        }
        self.expect("=")?;
        let value = self.expression()?;
        self.finish(Statement::Assign(variable, value))
    }

    fn procedure_call(&mut self, name: Name) -> Result<Statement> {
        Ok(Statement::CallProcedure(name, self.enclosed(BRACKETS, Self::optional_expression)?))
    }

    fn special(&mut self, term: Term, syntax: Syntax) -> Result<Statement> {
        if let Syntax::Word | Syntax::Operator(_) | Syntax::Not | Syntax::Fn = syntax {
            return Err(self.expected("an instruction"));
        }
        self.advance();
        Ok(match syntax {
            Syntax::Dim => Statement::Dim(self.list(Self::array)?),
            Syntax::Share => Statement::Share(self.list(Self::declared)?),
            Syntax::If => Statement::If { condition: self.expression()?, then: self.eat("Then") },
            Syntax::ElseIf => Statement::ElseIf(self.expression()?),
            Syntax::Else => Statement::Else,
            Syntax::EndIf => Statement::EndIf,
            Syntax::For => self.for_loop()?,
            Syntax::Next => Statement::Next(self.unless_ended(Self::variable)?),
            Syntax::While => Statement::While(self.expression()?),
            Syntax::Wend => Statement::Wend,
            Syntax::Repeat => Statement::Repeat,
            Syntax::Until => Statement::Until(self.expression()?),
            Syntax::Do => Statement::Do,
            Syntax::Loop => Statement::Loop,
            Syntax::PopProc => self.leave()?,
            Syntax::Proc => self.name().and_then(|name| self.procedure_call(name))?,
            Syntax::On => Statement::On(self.expression()?, self.branch()?),
            Syntax::OnError => Statement::OnError(self.unless_ended(Self::branch)?),
            Syntax::OnBreakProc => Statement::OnBreak(Branch {
                transfer: Transfer::Proc,
                targets: vec![self.expression()?],
            }),
            Syntax::OnMenu => Statement::OnMenu(self.branch()?),
            Syntax::Every => Statement::Every(self.expression()?, self.branch()?),
            Syntax::Trap if self.at_end() => return Err(self.expected("an instruction")),
            Syntax::Trap => Statement::Trap,
            Syntax::Follow(false) => Statement::Follow(None),
            Syntax::Follow(true) if self.at_end() => Statement::Follow(Some(Vec::new())),
            Syntax::Follow(true) => Statement::Follow(Some(self.list(|parser| {
                let column = parser.column();
                parser.expression().map(|_| parser.since(column))
            })?)),
            Syntax::Data => self.data()?,
            Syntax::Read => Statement::Read(self.list(Self::variable)?),
            Syntax::DefFn => self.def_fn()?,
            Syntax::Print => {
                let channel = self.eat("#").then(|| self.channel()).transpose()?;
                self.print(channel)?
            }
            Syntax::PrintFile => self.channel().and_then(|channel| self.print(Some(channel)))?,
            Syntax::Lprint => self.print(Some(Expr::Int(PRINTER_CHANNEL)))?,
            Syntax::Input { whole_line, file } => self.input(whole_line, file)?,
            Syntax::Call => {
                let mut values = self.list(Self::expression)?;
                Statement::CallCode(values.remove(0), values)
            }
            Syntax::MachineCode => self.machine_code(),
            Syntax::Field => Statement::Field(self.channel()?, self.list(Self::field)?),
            _ => {
                while !self.at_end() {
                    self.advance();
                }
                Statement::Unsupported(self.vocabulary.describe(term))
            }
        })
    }

    /// Gives the last part.
    fn data(&mut self) -> Result<Statement> {
        const PART: usize = 1024;
        let mut items = vec![self.optional_expression()?];
        while self.eat(",") {
            if items.len() == PART {
                self.push(Statement::Data(std::mem::take(&mut items)));
                self.later_at_start = self.later.len();
            }
            items.push(self.optional_expression()?);
        }
        Ok(Statement::Data(items))
    }

    /// A listing has lost the code.
    fn machine_code(&mut self) -> Statement {
        let Some(Kind::MachineCode(code)) = self.peek() else {
            return Statement::MachineCode(Rc::default());
        };
        self.advance();
        Statement::MachineCode(code.clone())
    }

    fn unless_ended<T>(&mut self, part: fn(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if self.at_end() { Ok(None) } else { part(self).map(Some) }
    }

    fn open_procedure(&mut self) -> Result {
        if self.open.is_some() {
            return Err(TestError::Structure("Procedure not closed"));
        }
        self.advance();
        let header = self.name().and_then(|name| Ok((name, self.enclosed(BRACKETS, Self::name)?)));
        // One with a faulty header is opened too, so that its `End Proc` is no second error.
        let (name, parameters) =
            header.clone().unwrap_or_else(|_| (Name::new("", Type::Int), Vec::new()));
        let position = self.position.clone();
        self.open = Some(position.clone());
        if self.pass != Pass::Main {
            let parameters = if parameters.is_empty() { Rc::default() } else { parameters.into() };
            self.reader.open_procedure(Heading { position, name, parameters });
        }
        header.and_then(|_| self.end_of_statement())
    }

    fn close_procedure(&mut self) -> Result {
        self.advance();
        let leave = self.leave().map(|leave| self.push(leave));
        self.end_procedure();
        leave?;
        // AMOS's Test never reads the rest of the line, so programs have anything there.
        if !self.at_end() {
            self.skip_rest_of_line();
        }
        Ok(())
    }

    pub(super) fn end_procedure(&mut self) {
        if self.open.take().is_some() && self.pass != Pass::Main {
            self.reader.close_procedure();
        }
    }

    fn leave(&mut self) -> Result<Statement> {
        if self.open.is_none() {
            return Err(TestError::Structure("Procedure not opened"));
        }
        if !self.eat("[") {
            return Ok(Statement::Leave(None));
        }
        let result = self.expression()?;
        self.expect("]")?;
        Ok(Statement::Leave(Some(result)))
    }

    fn array(&mut self) -> Result<Variable> {
        let array = self.variable()?;
        if array.indices.is_empty() { Err(self.expected("`(`")) } else { Ok(array) }
    }

    fn declared(&mut self) -> Result<Declared> {
        let (name, is_array) = (self.name()?, self.eat("("));
        if is_array {
            self.expect(")")?;
        }
        Ok(Declared { name, is_array })
    }

    fn for_loop(&mut self) -> Result<Statement> {
        let counter = self.variable()?;
        self.expect("=")?;
        let from = self.expression()?;
        self.expect("To")?;
        let to = self.expression()?;
        let step = if self.eat("Step") { self.expression()? } else { Expr::Int(1) };
        Ok(Statement::For(For { counter, from, to, step }.into()))
    }

    fn branch(&mut self) -> Result<Branch> {
        let transfer = match self.peek_keyword().map(|keyword| keyword.name) {
            Some("Goto") => Transfer::Goto,
            Some("Gosub") => Transfer::Gosub,
            Some("Proc") => Transfer::Proc,
            _ => return Err(self.expected("`Goto`, `Gosub` or `Proc`")),
        };
        self.advance();
        Ok(Branch { transfer, targets: self.list(Self::expression)? })
    }

    fn def_fn(&mut self) -> Result<Statement> {
        let (name, parameters) = (self.name()?, self.enclosed(PARENTHESES, Self::variable)?);
        self.expect("=")?;
        Ok(Statement::DefFn(
            Function { place: self.place(), name, parameters, body: self.expression()? }.into(),
        ))
    }

    pub(super) fn place(&self) -> (usize, u32) {
        (self.position.line, self.position.columns.start)
    }

    fn channel(&mut self) -> Result<Expr> {
        let channel = self.expression()?;
        self.expect(",")?;
        Ok(channel)
    }

    fn print(&mut self, channel: Option<Expr>) -> Result<Statement> {
        let mut items = Vec::new();
        if self.at_end() {
            items.push(PrintItem::line_end());
        }
        while !self.at_end() {
            self.check_length()?;
            let mut item = PrintItem::line_end();
            if self.eat("Using") {
                item.picture = Some(self.expression()?);
                self.expect(";")?;
            }
            if item.picture.is_some() || !(self.at(",") || self.at(";")) {
                item.value = self.expression()?;
            }
            if self.eat(",") {
                item.ending = b"\t";
            } else if self.eat(";") {
                item.ending = b"";
            } else {
                self.end_of_statement()?;
            }
            items.push(item);
        }
        Ok(Statement::Print { channel, items })
    }

    fn input(&mut self, whole_line: bool, from_file: bool) -> Result<Statement> {
        let first = match self.peek() {
            _ if from_file => Some(self.channel()?),
            Some(Kind::Name(_)) => None,
            _ => {
                let prompt = self.expression()?;
                self.expect(";")?;
                Some(prompt)
            }
        };
        let variables = self.list(Self::variable)?;
        let new_line = !self.eat(";");
        let source = match first {
            Some(channel) if from_file => InputSource::Channel(channel),
            prompt => InputSource::Keyboard { prompt, new_line },
        };
        Ok(Statement::Input(Input { source, whole_line, variables }.into()))
    }

    fn field(&mut self) -> Result<(Expr, Variable)> {
        let width = self.expression()?;
        self.expect("As")?;
        Ok((width, self.variable()?))
    }
}
