//! Calls of the keywords' functions.

use amos_syntax::Type;

use super::word::Word;
use super::{Vm, services};
use crate::code::{Callee, NativeCall, Service};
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
}

impl Default for Arguments {
    fn default() -> Self {
        let values = [const { Value::Int(0) }; MAX_PARAMETERS];
        Self { ints: Default::default(), floats: Default::default(), values, list: Vec::new() }
    }
}

impl<W: Word> Vm<W> {
    #[inline(never)]
    pub(super) fn native<H: Host>(
        &mut self,
        call: &NativeCall,
        function: Function<H>,
        host: &mut H,
    ) -> Result {
        for (slot, &reg) in self.arguments.ints.iter_mut().zip(&call.ints) {
            *slot = self.words[reg].int();
        }
        for (slot, &reg) in self.arguments.floats.iter_mut().zip(&call.floats) {
            *slot = self.words[reg].float().into();
        }
        if call.values.len() + call.list.len() > 0 {
            self.gather_others(call);
        }
        host.catch_up();
        let mut args = Args {
            ints: &self.arguments.ints[..call.ints.len()],
            floats: &self.arguments.floats[..call.floats.len()],
            values: &self.arguments.values[..call.values.len()],
            list: &self.arguments.list[..call.list.len()],
        };
        match (function(host, &mut args), call.result) {
            (Ok(Value::Int(_)), None) => {}
            (Ok(Value::Int(n)), Some(d)) if d.ty == Type::Int => self.set_int(d.reg, n),
            (Ok(Value::Float(x)), Some(d)) if d.ty == Type::Float => {
                self.words[d.reg] = W::rounded(x)
            }
            (result, Some(d)) => self.set_value(d, result?)?,
            (result, None) => drop(result?),
        }
        Ok(())
    }

    #[inline(never)]
    fn gather_others(&mut self, call: &NativeCall) {
        for (index, &argument) in call.values.iter().enumerate() {
            match &mut self.arguments.values[index] {
                Value::Text(buffer) if argument.ty == Type::Text => {
                    buffer.clone_from(&self.texts[argument.reg].bytes());
                }
                _ => self.arguments.values[index] = self.value(argument),
            }
        }
        self.arguments.list.clear();
        self.arguments.list.extend(call.list.iter().map(|&reg| self.words[reg].int()));
    }
}
