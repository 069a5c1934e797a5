//! The operators between two values.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Xor,
    Or,
    And,
    Compare(Relation),
    Add,
    Subtract,
    Modulo,
    Multiply,
    Divide,
    Power,
}

/// A comparison, as the set of orderings that make it true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation(u8);

impl Relation {
    pub const LESS: Self = Self(0b001);
    pub const EQUAL: Self = Self(0b010);
    pub const LESS_OR_EQUAL: Self = Self(0b011);
    pub const GREATER: Self = Self(0b100);
    pub const UNEQUAL: Self = Self(0b101);
    pub const GREATER_OR_EQUAL: Self = Self(0b110);

    #[inline]
    pub fn holds(self, ordering: Ordering) -> bool {
        self.0 >> (ordering as i8 + 1) & 1 == 1
    }

    /// AMOS's truth value: -1 or 0.
    #[inline]
    pub fn test<T: PartialOrd + ?Sized>(self, a: &T, b: &T) -> i32 {
        -i32::from(self.holds(a.partial_cmp(b).unwrap_or(Ordering::Equal)))
    }

    pub fn negated(self) -> Self {
        Self(!self.0 & 0b111)
    }
}
