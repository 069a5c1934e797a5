//! `Call`, and procedures in machine code.

use std::rc::Rc;

use amos_syntax::ast::{Expr, Variable};
use amos_syntax::{Name, Type};

use super::{Compiler, Result};
use crate::code::{Control, LENGTH_WORD, Op, Operand, Place, Service};
use crate::cost;

/// In a tokenised program the code comes after a line's header, a token and a distance.
const CODE_OFFSET: usize = 6;

impl Compiler<'_> {
    pub(super) fn call_code(&mut self, address: &Expr, arguments: &[Expr]) -> Result {
        self.out.spend(cost::KEYWORD);
        let address = self.typed(address, Type::Int)?;
        let list = arguments.iter().map(|argument| match self.value(argument)? {
            text if text.ty == Type::Text => self.address_of_text(text),
            number => self.convert(number, Type::Int),
        });
        let list = list.collect::<Result<Vec<_>>>()?;
        self.out.service_with_list(Service::CallCode, &[address], &list, None);
        Ok(())
    }

    /// The parameters go as they lie in an Amiga's memory, and `D0` comes back as `Param`.
    pub(super) fn procedure_in_code(&mut self, body: &Rc<[u8]>) -> Result {
        let parameters = self.heading.as_ref().map(|heading| heading.parameters.clone());
        let (Some(parameters), Some(code)) = (parameters, body.get(CODE_OFFSET..)) else {
            self.unsupported("a machine-code procedure that has lost its code in a listing".into());
            return Ok(());
        };
        let list =
            parameters.iter().map(|name| self.in_memory(name)).collect::<Result<Vec<_>>>()?;
        let index = self.out.int(self.out.code.machine_code.len() as i32)?;
        self.out.code.machine_code.push(code.into());
        let result = Some(Operand::param(Type::Int));
        self.out.service_with_list(Service::ProcedureInCode, &[index], &list, result);
        Ok(())
    }

    fn in_memory(&mut self, name: &Name) -> Result<Operand> {
        let place = self.place(&Variable {
            name: name.clone(),
            indices: Vec::new(),
            position: self.position.clone(),
        })?;
        let value = self.load(place)?;
        match value.ty {
            Type::Text => self.address_of_text(value),
            Type::Float => {
                let bits = self.out.temporary(Type::Int)?;
                self.out.service(Service::FloatBits, &[value], Some(bits));
                Ok(bits)
            }
            _ => Ok(value),
        }
    }

    /// Machine code gets it from its length word on.
    fn address_of_text(&mut self, text: Operand) -> Result<Operand> {
        let (d, b) = (self.out.temporary(Type::Int)?.reg, self.out.int(-(LENGTH_WORD as i32))?.reg);
        self.out.control(Control::Varptr(d, Place::Register(text)));
        self.out.op(Op::WrappingAdd { d, a: d, b });
        Ok(Operand { reg: d, ty: Type::Int })
    }
}
