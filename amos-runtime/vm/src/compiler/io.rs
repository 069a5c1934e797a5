//! Statements that read or write a list of values: `Print`, `Input`, `Data`, `Read` and `Field`.

use amos_syntax::ast::{Expr, Input, InputSource, PrintItem, Variable};
use amos_syntax::{TestError, Type};

use super::{Compiler, Purpose, Result};
use crate::code::{Audit, Control, Datum, LabelId, Op, Operand, Place, Service};
use crate::cost;
use crate::value::Value;

impl Compiler<'_> {
    pub(super) fn print(&mut self, channel: Option<&Expr>, items: &[PrintItem]) -> Result {
        let channel = channel.map(|channel| self.typed(channel, Type::Int)).transpose()?;
        let mark = self.out.mark();
        let is_aside = self.purpose.is_some_and(|purpose| purpose != Purpose::Run);
        let service = if is_aside { Service::Show } else { Service::Print };
        for PrintItem { picture, value, ending } in items {
            let value = match picture {
                None => self.value(value)?,
                Some(picture) => {
                    let arguments = [self.typed(picture, Type::Text)?, self.value(value)?];
                    let text = self.out.temporary(Type::Text)?;
                    self.out.service(Service::Using, &arguments, Some(text));
                    text
                }
            };
            self.out.spend(cost::KEYWORD * if ending.is_empty() { 1 } else { 2 });
            let ending = self.out.text(ending)?;
            match channel {
                Some(channel) => {
                    self.out.service(Service::PrintToFile, &[channel, value, ending], None)
                }
                None => self.out.service(service, &[value, ending], None),
            }
            self.out.release(mark);
        }
        Ok(())
    }

    pub(super) fn input(&mut self, input: &Input) -> Result {
        let split = self.out.int((!input.whole_line).into())?;
        let channel = match &input.source {
            InputSource::Channel(channel) => Some(self.typed(channel, Type::Int)?),
            InputSource::Keyboard { prompt, .. } => {
                self.ask(prompt.as_ref(), split, &input.variables)?;
                None
            }
        };
        self.fill(&input.variables, |compiler, d| {
            let is_text = compiler.out.int((d.ty == Type::Text).into())?;
            match channel {
                Some(channel) => compiler.out.service(
                    Service::InputFromFile,
                    &[channel, split, is_text],
                    Some(d),
                ),
                None => compiler.out.service(Service::NextAnswer, &[], Some(d)),
            }
            if d.ty == Type::Text {
                compiler.audit(Audit::Text(d.reg));
            }
            Ok(())
        })?;
        match input.source {
            InputSource::Keyboard { new_line: true, .. } => {
                self.print(None, &[PrintItem::line_end()])
            }
            _ => Ok(()),
        }
    }

    /// Prompts, and waits until every variable has an answer.
    fn ask(&mut self, prompt: Option<&Expr>, split: Operand, variables: &[Variable]) -> Result {
        let prompt = match prompt {
            Some(prompt) => self.typed(prompt, Type::Text)?,
            None => self.out.text(b"? ")?,
        };
        self.out.service(Service::Prompt, &[prompt], None);
        let is_text = variables.iter().map(|variable| (variable.name.ty == Type::Text).into());
        let list = is_text.map(|is_text| self.out.int(is_text)).collect::<Result<Vec<_>>>()?;
        self.out.service_with_list(Service::ReadAnswers, &[prompt, split], &list, None);
        Ok(())
    }

    /// Has `fetch` write a value for each of `variables` in turn.
    fn fill(
        &mut self,
        variables: &[Variable],
        fetch: impl Fn(&mut Self, Operand) -> Result,
    ) -> Result {
        let mark = self.out.mark();
        for variable in variables {
            self.out.spend(cost::KEYWORD + cost::ASSIGNMENT);
            // The value comes first, since a `Data` expression needs all the temporaries. In
            // strict code, a string needs room while the variable still has its old one.
            let is_direct = variable.indices.is_empty() && !self.mode.is_strict;
            let value = match is_direct.then(|| self.place(variable)).transpose()? {
                Some(Place::Register(own)) => own,
                _ => self.out.temporary(variable.name.ty)?,
            };
            fetch(self, value)?;
            let place = self.place(variable)?;
            self.store(place, value)?;
            self.out.release(mark);
        }
        Ok(())
    }

    pub(super) fn read(&mut self, variables: &[Variable]) -> Result {
        self.fill(variables, |compiler, d| {
            // Linking fills in where the items are.
            compiler.out.op(Op::Read { d, first: 0, end: 0 });
            Ok(())
        })
    }

    pub(super) fn data(&mut self, items: Vec<Expr>) {
        let first = self.out.code.data.len() as u32;
        for label in self.fresh_labels.drain(..) {
            self.out.code.labels[label as usize].data = Some(first);
        }
        for item in items {
            let datum = match item {
                Expr::Omitted => Datum::Empty,
                Expr::Int(n) => Datum::Int(n),
                Expr::Float(x) => self.out.datum(Value::Float(x)),
                Expr::Text(text) => self.out.datum(Value::Text(text.to_vec())),
                expression => {
                    let label = self.out.label();
                    self.data_code.push((self.position.clone(), label, expression));
                    Datum::Code(label)
                }
            };
            self.out.code.data.push(datum);
        }
    }

    pub(super) fn datum_code(&mut self, label: LabelId, expression: &Expr) -> Result {
        self.begin_statement(false);
        self.out.place(label);
        let value = self.value(expression)?;
        self.out.control(Control::Deliver(value));
        Ok(())
    }

    pub(super) fn field(&mut self, channel: &Expr, fields: &[(Expr, Variable)]) -> Result {
        let channel = self.int(channel)?;
        let fields = fields.iter().map(|(width, variable)| match variable.name.ty {
            Type::Text => Ok((self.int(width)?, self.place(variable)?)),
            _ => Err(TestError::TypeMismatch),
        });
        let fields = fields.collect::<Result<_>>()?;
        self.out.control(Control::Field(channel, fields));
        Ok(())
    }
}
