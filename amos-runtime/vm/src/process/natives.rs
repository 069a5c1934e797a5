//! Calls of the keywords' functions.

use std::mem;

use amos_syntax::Type;

use super::word::Word;
use super::{Vm, services};
use crate::code::{Callee, Code, NativeCall, Operand, Service};
use crate::error_code::ErrorCode;
use crate::host::Host;
use crate::native::{Args, MAX_PARAMETERS, Native, NativeFn};
use crate::stop::{Result, Stop};
use crate::value::Value;

pub(super) type Function<H> = fn(&mut H, &mut Args<'_>) -> Result<Value>;

/// The function that a call leads to on the host `H`.
pub(super) fn bind<H: Host>(callee: Callee) -> Function<H> {
    macro_rules! service {
        ($function:ident) => {
            |host, args| services::$function::<H>.invoke(host, args)
        };
    }
    match callee {
        Callee::Keyword(routine) => match Native::of(routine) {
            Some(native) => native.call,
            None => |_, _| Err(Stop::unsupported("a keyword of another host")),
        },
        Callee::Service(Service::Print) => service!(print),
        Callee::Service(Service::Show) => service!(show),
        Callee::Service(Service::PrintToFile) => service!(print_to_file),
        Callee::Service(Service::Using) => service!(using),
        Callee::Service(Service::Prompt) => service!(prompt),
        Callee::Service(Service::ReadAnswers) => service!(read_answers),
        Callee::Service(Service::NextAnswer) => service!(next_answer),
        Callee::Service(Service::InputFromFile) => service!(input_from_file),
        Callee::Service(Service::Remove) => service!(remove),
        Callee::Service(Service::Abs) => service!(abs),
        Callee::Service(Service::Floor) => service!(floor),
        Callee::Service(Service::CallCode) => service!(call_code),
        Callee::Service(Service::ProcedureInCode) => service!(procedure_in_code),
        Callee::Service(Service::FloatBits) => service!(float_bits),
    }
}

/// Room for a call's arguments. The buffers of strings are used again.
pub(super) struct Arguments {
    ints: [i32; MAX_PARAMETERS],
    floats: [f64; MAX_PARAMETERS],
    values: [Value; MAX_PARAMETERS],
    list: Vec<i32>,
    /// Of a string whose place a number has taken.
    spare: Vec<u8>,
}

impl Default for Arguments {
    fn default() -> Self {
        let values = [const { Value::Int(0) }; MAX_PARAMETERS];
        Self {
            ints: Default::default(),
            floats: Default::default(),
            values,
            list: Vec::new(),
            spare: Vec::new(),
        }
    }
}

impl<W: Word> Vm<W> {
    #[inline(always)]
    pub(super) fn native<H: Host>(
        &mut self,
        call: &NativeCall,
        code: &Code,
        function: Function<H>,
        host: &mut H,
    ) -> Result {
        let (count, first) =
            (usize::from(call.singles[0]).min(MAX_PARAMETERS), call.first as usize);
        let given = &code.arguments[first..first + count];
        let mut gather =
            |index: usize| self.arguments.ints[index] = self.words[given[index].reg].int();
        match count {
            1 => gather(0),
            _ => (0..count).for_each(gather),
        }
        let mut args = Args { ints: &[], floats: &[], values: &[], list: &[] };
        if call.has_others {
            self.gather_others(call, code);
            args.floats = &self.arguments.floats[..call.singles[1].into()];
            args.values = &self.arguments.values[..call.singles[2].into()];
            args.list = &self.arguments.list[..call.listed as usize];
        }
        args.ints = &self.arguments.ints[..count];
        if call.prints {
            host.catch_up_to_print()
        } else {
            host.catch_up()
        }
        // It is read where it lies: moving it would wait for the stores of its parts.
        let outcome = function(host, &mut args);
        match (&outcome, call.result) {
            (&Ok(Value::Int(n)), Some(Operand { reg, ty: Type::Int })) => self.set_int(reg, n),
            (Ok(result), Some(d)) => self.deliver(d, result)?,
            (Ok(_), None) => {}
            (Err(_), _) => return outcome.map(drop),
        }
        Ok(())
    }

    #[inline(never)]
    fn deliver(&mut self, d: Operand, result: &Value) -> std::result::Result<(), ErrorCode> {
        self.set_value(d, result)
    }

    #[inline(never)]
    fn gather_others(&mut self, call: &NativeCall, code: &Code) {
        let [_, floats, values, list] = call.arguments(code);
        for (slot, float) in self.arguments.floats.iter_mut().zip(floats) {
            *slot = self.words[float.reg].float().into();
        }
        for (index, &argument) in values.iter().enumerate() {
            match &mut self.arguments.values[index] {
                Value::Text(buffer) if argument.ty == Type::Text => {
                    self.texts[argument.reg].copy_to(buffer);
                }
                _ if argument.ty == Type::Text => {
                    let mut buffer = mem::take(&mut self.arguments.spare);
                    self.texts[argument.reg].copy_to(&mut buffer);
                    self.arguments.values[index] = Value::Text(buffer);
                }
                _ => {
                    let number = self.number(argument).into();
                    if let Value::Text(buffer) =
                        mem::replace(&mut self.arguments.values[index], number)
                    {
                        self.arguments.spare = buffer;
                    }
                }
            }
        }
        self.arguments.list.clear();
        self.arguments.list.extend(list.iter().map(|item| self.words[item.reg].int()));
    }
}
