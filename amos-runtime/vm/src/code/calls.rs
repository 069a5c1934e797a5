//! Calls that leave the inner loop for a plain function.

use amos_syntax::{Routine, Type};

use super::{Code, Operand};

/// A call of a keyword's function.
pub struct NativeCall {
    /// An index into [`Code::callees`].
    pub(crate) callee: u16,
    /// Whether it is a part of `Print`.
    pub(crate) prints: bool,
    /// Where its arguments start in [`Code::arguments`], and how many there are of each kind.
    pub(crate) first: u32,
    pub(crate) singles: [u8; 3],
    pub(crate) listed: u32,
    /// Whether it has any but single integers.
    pub(crate) has_others: bool,
    pub(crate) result: Option<Operand>,
}

#[derive(Clone, Copy)]
pub enum Callee {
    Keyword(Routine),
    Service(Service),
}

impl Callee {
    /// What tells it from every other.
    pub(crate) fn identity(self) -> Result<*const (), Service> {
        match self {
            Self::Keyword(routine) => Ok(std::ptr::from_ref(routine).cast()),
            Self::Service(service) => Err(service),
        }
    }
}

/// The VM's own functions, for parts of statements and for the rarer operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub(crate) fn parameters(self) -> &'static [Type] {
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
}

impl NativeCall {
    /// The types of parameter that are passed in one way, in the order of [`arguments`](Self::arguments).
    pub(crate) const KINDS: [&[Type]; 3] = [&[Type::Int], &[Type::Float], &[Type::Text, Type::Any]];

    /// Its integers, its floats, its other values, and its list.
    #[inline(always)]
    pub(crate) fn arguments<'a>(&self, code: &'a Code) -> [&'a [Operand]; 4] {
        let [ints, floats, values] = self.singles.map(usize::from);
        let count = ints + floats + values + self.listed as usize;
        let (ints, rest) = code.arguments[self.first as usize..][..count].split_at(ints);
        let (floats, rest) = rest.split_at(floats);
        let (values, list) = rest.split_at(values);
        [ints, floats, values, list]
    }
}
