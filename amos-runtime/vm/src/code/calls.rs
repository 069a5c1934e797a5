//! Calls that leave the inner loop for a plain function.

use amos_syntax::{Routine, Type};

use super::{Operand, Reg};

/// A call of a keyword's function, with its arguments sorted by the way that they are passed.
pub struct NativeCall {
    pub(crate) callee: Callee,
    pub(crate) ints: Box<[Reg]>,
    pub(crate) floats: Box<[Reg]>,
    /// Strings, and arguments of any type.
    pub(crate) values: Box<[Operand]>,
    pub(crate) list: Box<[Reg]>,
    pub(crate) result: Option<Operand>,
}

#[derive(Clone, Copy)]
pub enum Callee {
    Keyword(Routine),
    Service(Service),
}

/// The VM's own functions, for parts of statements and for the rarer operators.
#[derive(Clone, Copy, Debug)]
pub enum Service {
    Print,
    /// `Print`, at the console alone.
    Show,
    PrintToFile,
    Using,
    Prompt,
    ReadAnswers,
    NextAnswer,
    InputFromFile,
    Remove,
    Abs,
    Floor,
    CallCode,
    ProcedureInCode,
    FloatBits,
}

impl Service {
    fn parameters(self) -> &'static [Type] {
        use Type::{Any, Int, Text};
        match self {
            Self::Abs | Self::Floor | Self::FloatBits => &[Any],
            Self::CallCode | Self::ProcedureInCode => &[Int],
            Self::Print | Self::Show => &[Any, Text],
            Self::PrintToFile => &[Int, Any, Text],
            Self::Using => &[Text, Any],
            Self::Prompt => &[Text],
            Self::ReadAnswers => &[Text, Int],
            Self::NextAnswer => &[],
            Self::InputFromFile => &[Int, Int, Int],
            Self::Remove => &[Text, Text],
        }
    }

    pub(crate) fn call(self, arguments: &[Operand], result: Option<Operand>) -> NativeCall {
        let parameters = self.parameters().iter().copied();
        NativeCall::new(Callee::Service(self), parameters.zip(arguments.iter().copied()), result)
    }
}

impl NativeCall {
    /// Each argument comes after the type of its parameter.
    pub(crate) fn new(
        callee: Callee,
        arguments: impl Iterator<Item = (Type, Operand)> + Clone,
        result: Option<Operand>,
    ) -> Self {
        let taken_as = |types: &'static [Type]| {
            arguments.clone().filter(|(ty, _)| types.contains(ty)).map(|(_, argument)| argument)
        };
        Self {
            callee,
            ints: taken_as(&[Type::Int]).map(|argument| argument.reg).collect(),
            floats: taken_as(&[Type::Float]).map(|argument| argument.reg).collect(),
            values: taken_as(&[Type::Text, Type::Any]).collect(),
            list: Box::default(),
            result,
        }
    }
}
