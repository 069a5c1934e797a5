//! Chooses an operation's routine. For the commonest, one routine also does the operation after it,
//! which keeps its own for jumps that lead there.

use super::chain::{Dispatch, Sequel, Then};
use super::operations::*;
use super::{Operation, Routine};
use crate::code::Op;
use crate::process::word::Word;

/// That of the first of `ops`.
pub(super) fn routine<W: Word>(ops: &[Op]) -> Routine<W> {
    let kind = Kind::of(&ops[0]);
    let next = ops.get(if let Op::FlattenLoad { .. } = ops[0] { 2 } else { 1 });
    next.and_then(|next| pair(kind, Kind::of(next))).unwrap_or_else(|| kind.routine())
}

/// In each group, any of the kinds before the arrow pairs with any after it.
macro_rules! pairs {
    ($($($first:ident)* => $seconds:tt)*) => {
        fn pair<W: Word>(first: Kind, second: Kind) -> Option<Routine<W>> {
            $({
                pairs!(@after $seconds);
                let found = match first {
                    $(Kind::$first => after::<W, $first>(second),)*
                    _ => None,
                };
                if found.is_some() {
                    return found;
                }
            })*
            None
        }
    };
    (@after [$($second:ident)*]) => {
        fn after<W: Word, O: Operation>(second: Kind) -> Option<Routine<W>> {
            Some(match second {
                $(Kind::$second => Then::<O, Then<$second, Dispatch>>::follow,)*
                _ => return None,
            })
        }
    };
}

pairs! {
    Move Add Subtract Multiply MultiplyAdd Modulo Halve And Xor PeekByte WrappingAdd Load Store FlattenLoad
    JumpIfLess JumpIfLessOrEqual JumpIfEqual JumpIfUnequal => [
        Move Add Subtract And WrappingAdd Modulo Load Store Flatten FlattenLoad
        Jump JumpIfLess JumpIfLessOrEqual JumpIfEqual JumpIfUnequal NextByOne
    ]
    Load FlattenLoad FloatAdd FloatSubtract FloatMultiply FloatMultiplyAdd => [
        Load Store FloatAdd FloatSubtract FloatMultiply FloatMultiplyAdd NextByOne
    ]
    Move Add Subtract JumpIfLess JumpIfLessOrEqual => [Call1 Call2 Call3 Leave1 Leave2 Leave3]
    Move Add Subtract And WrappingAdd Xor Store => [Return Gosub0]
    And Add Load => [PokeByte Switch Xor]
    Flatten => [Store Load FlattenLoad Add Subtract]
    TextEqual TextUnequal TextOrder => [JumpIfUnequal]
    Subtract Add => [TextLoad TextMove]
    TextLoad TextMove => [TextLoad TextStore TextMove TextEqual TextUnequal TextOrder Len]
    ReadInt Len Asc => [ReadInt Add Len MultiplyAdd Store JumpIfLess JumpIfLessOrEqual]
    JumpIfUnequal => [Leave1 Leave2]
}
