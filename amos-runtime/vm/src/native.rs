//! Lets a plain typed function serve as a keyword.
//!
//! The function takes its host and then one parameter for each of its usage:
//!
//! | Usage | Parameter |
//! |---|---|
//! | `n` | `i32`, which is [`OMITTED`] if the program leaves it out, or `Option<i32>` |
//! | `n#` | `f64` |
//! | `s$` | `&[u8]` or `Option<&[u8]>`, in Latin-1 |
//! | `v?` | `&Value` |
//! | `n,...` and `x,y To ...` | `&[i32]` |
//!
//! Trailing `Option`s and a list may have no place in the usage, so that one function serves the
//! short and the long forms. It returns `()`, `i32`, `bool`, `f64`, `Vec<u8>` or `Value`, bare or
//! in a [`Result`].

use std::any::Any;

use amos_syntax::{Piece, Routine, Type, Usage};

use crate::stop::Result;
use crate::value::{OMITTED, Value};

/// A function of the host `H`, with the types of its parameters erased. A reference to one is a
/// keyword's [`Routine`].
pub struct Native<H> {
    pub call: fn(&mut H, &mut Args<'_>) -> Result<Value>,
    pub signature: fn() -> Signature,
    pub role: Role<H>,
}

impl<H: 'static> Native<H> {
    /// `None` if `routine` belongs to another host.
    pub fn of(routine: Routine) -> Option<&'static Self> {
        (routine as &dyn Any).downcast_ref()
    }
}

/// What a keyword means for a program that may be [waiting](crate::Process::endless_wait).
pub enum Role<H> {
    /// Does not end the program, and gives an unknown result.
    Plain,
    /// May end the program, do lasting work or make input of its own.
    Leaves,
    /// Holds the program until there is input.
    Asks,
    /// Gives input, and leaves it there.
    Polls,
    /// Gives input and takes it away, unless the function says that there is none.
    Takes(fn(&H) -> bool),
    /// Gives input that also depends on the layout.
    Points,
    /// Gives a result that follows from the arguments and the layout.
    Measures,
    /// Gives a result that follows from the arguments.
    Computes,
    /// Changes the layout: where the pointer is, and the screens, zones and dialogs under it.
    Rearranges,
    Prints,
    MovesCursor,
}

/// The arguments of one call, already converted to the types of the usage.
pub struct Args<'a> {
    pub(crate) ints: &'a [i32],
    pub(crate) floats: &'a [f64],
    pub(crate) values: &'a [Value],
    pub(crate) list: &'a [i32],
}

pub trait Parameter {
    type Of<'a>;
    const PIECE: Piece;
    const OPTIONAL: bool;
    fn take<'a>(args: &mut Args<'a>) -> Self::Of<'a>;
}

macro_rules! parameters {
    ($($type:ty as $of:ty, $piece:expr, $optional:literal, |$args:ident| $take:expr;)*) => {$(
        impl Parameter for $type {
            type Of<'a> = $of;
            const PIECE: Piece = $piece;
            const OPTIONAL: bool = $optional;
            #[inline]
            fn take<'a>($args: &mut Args<'a>) -> $of {
                $take
            }
        }
    )*};
}

parameters! {
    i32 as i32, Piece::Parameter(Type::Int), false,
        |args| args.ints.split_off_first().map_or(OMITTED, |&n| n);
    Option<i32> as Option<i32>, Piece::Parameter(Type::Int), true,
        |args| args.ints.split_off_first().copied().filter(|&n| n != OMITTED);
    f64 as f64, Piece::Parameter(Type::Float), false,
        |args| args.floats.split_off_first().map_or(0.0, |&x| x);
    &[u8] as &'a [u8], Piece::Parameter(Type::Text), false,
        |args| args.values.split_off_first().and_then(Value::as_text).unwrap_or_default();
    Option<&[u8]> as Option<&'a [u8]>, Piece::Parameter(Type::Text), true,
        |args| args.values.split_off_first().and_then(Value::as_text);
    &Value as &'a Value, Piece::Parameter(Type::Any), true,
        |args| args.values.split_off_first().unwrap_or(&Value::Int(OMITTED));
    &[i32] as &'a [i32], Piece::List, true, |args| args.list;
}

pub trait Returned {
    const TYPE: Option<Type>;
    fn into_result(self) -> Result<Value>;
}

macro_rules! returned {
    ($($type:ty, $kind:expr, |$value:pat_param| $convert:expr;)*) => {$(
        impl Returned for $type {
            const TYPE: Option<Type> = $kind;
            #[inline]
            fn into_result(self) -> Result<Value> {
                let $value = self;
                Ok($convert)
            }
        }
    )*};
}

returned! {
    (), None, |()| Value::Int(0);
    i32, Some(Type::Int), |n| Value::Int(n);
    bool, Some(Type::Int), |truth| Value::Int(-i32::from(truth));
    f64, Some(Type::Float), |x| Value::Float(x);
    Vec<u8>, Some(Type::Text), |text| Value::Text(text);
    Value, Some(Type::Any), |value| value;
}

impl<T: Returned> Returned for Result<T> {
    const TYPE: Option<Type> = T::TYPE;
    #[inline]
    fn into_result(self) -> Result<Value> {
        self?.into_result()
    }
}

/// Any function that can serve as a keyword. `Marker` only tells the implementations apart.
pub trait NativeFn<H, Marker> {
    fn invoke(&self, host: &mut H, args: &mut Args<'_>) -> Result<Value>;
    fn signature(&self) -> Signature;
}

/// The same for a function that takes a state of its own before the host, as an extension's do.
pub trait NativeMethod<S, H, Marker> {
    fn invoke(&self, state: &mut S, host: &mut H, args: &mut Args<'_>) -> Result<Value>;
    fn signature(&self) -> Signature;
}

macro_rules! for_each_arity {
    (@arity $Trait:ident [$($lent:ident: $Lent:ident),*] $($P:ident)*) => {
        // The first bound infers the parameter types; the second lends them the call's lifetime.
        impl<F, $($Lent,)* R: Returned, $($P: Parameter),*> $Trait<$($Lent,)* (R, $($P),*)> for F
        where
            F: Fn($(&mut $Lent,)* $($P),*) -> R + for<'a> Fn($(&mut $Lent,)* $($P::Of<'a>),*) -> R,
        {
            #[inline]
            #[allow(unused_variables, reason = "with no parameters")]
            fn invoke(&self, $($lent: &mut $Lent,)* args: &mut Args<'_>) -> Result<Value> {
                fn typed<$($Lent,)* R, $($P),*>(
                    function: &impl Fn($(&mut $Lent,)* $($P),*) -> R,
                ) -> &impl Fn($(&mut $Lent,)* $($P),*) -> R {
                    function
                }
                let function = typed::<$($Lent,)* R, $($P::Of<'_>),*>(self);
                function($($lent,)* $($P::take(args)),*).into_result()
            }

            fn signature(&self) -> Signature {
                Signature { parameters: vec![$(($P::PIECE, $P::OPTIONAL)),*], result: R::TYPE }
            }
        }
    };
    ($($first:ident $($rest:ident)*)?) => {
        for_each_arity!(@arity NativeFn [host: H] $($first $($rest)*)?);
        for_each_arity!(@arity NativeMethod [state: S, host: H] $($first $($rest)*)?);
        $(for_each_arity!($($rest)*);)?
    };
}

pub(crate) const MAX_PARAMETERS: usize = 10;
for_each_arity!(P0 P1 P2 P3 P4 P5 P6 P7 P8 P9);

/// The Rust types of a function.
#[derive(Debug)]
pub struct Signature {
    parameters: Vec<(Piece, bool)>,
    result: Option<Type>,
}

impl Signature {
    /// Whether it takes and gives what `usage` says.
    pub fn serves(&self, usage: &Usage) -> bool {
        let is_single = |piece: &Piece| matches!(piece, Piece::Parameter(_));
        let is_list = |piece: &Piece| matches!(piece, Piece::List | Piece::Points);
        let mut taken = self.parameters.iter().filter(|(piece, _)| is_single(piece));
        let mut given = usage.pieces.iter().filter(|piece| is_single(piece));
        let takes_list = self.parameters.iter().any(|(piece, _)| is_list(piece));
        given.all(|given| taken.next().is_some_and(|(taken, _)| taken == given))
            && taken.all(|&(_, optional)| optional)
            && (takes_list || !usage.pieces.iter().any(is_list))
            && self.result == usage.result
    }
}
