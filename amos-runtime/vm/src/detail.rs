//! What more there is to say of an error than its number.

use std::fmt;
use std::ops::{Bound, RangeBounds};

use crate::value::OMITTED;

#[derive(Clone, Debug)]
pub enum Detail {
    Text(String),
    /// A number that is not from `low` to `high`.
    Outside {
        value: i32,
        low: i32,
        high: i32,
    },
}

/// A type of integer that an argument can be narrowed to.
pub trait Whole: TryFrom<i32> + PartialOrd + Copy {
    const LIMITS: [Self; 2];
    fn widened(self) -> i128;
}

macro_rules! whole {
    ($($type:ty)*) => {$(
        impl Whole for $type {
            const LIMITS: [Self; 2] = [Self::MIN, Self::MAX];
            fn widened(self) -> i128 {
                self as i128
            }
        }
    )*};
}
whole!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl Detail {
    #[cold]
    pub(crate) fn outside<T: Whole>(value: i32, range: &impl RangeBounds<T>) -> Self {
        let end = |bound: Bound<&T>, limit: T, inwards: i128| {
            let end = match bound {
                Bound::Included(end) => end.widened(),
                Bound::Excluded(end) => end.widened() + inwards,
                Bound::Unbounded => limit.widened(),
            };
            end.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        let [least, most] = T::LIMITS;
        Self::Outside {
            value,
            low: end(range.start_bound(), least, 1),
            high: end(range.end_bound(), most, -1),
        }
    }

    /// In words, with `subject` for the number that is out of range.
    pub(crate) fn about(&self, subject: &str) -> String {
        let (value, low, high) = match *self {
            Self::Text(ref text) => return text.clone(),
            Self::Outside { value: OMITTED, .. } => return format!("{subject} cannot be left out"),
            Self::Outside { value, low, high } => (value, low, high),
        };
        let rule = match (low, high) {
            _ if low > high => "there are none".into(),
            _ if low == high => format!("must be {low}"),
            (i32::MIN, _) => format!("must be at most {high}"),
            (_, i32::MAX) => format!("must be at least {low}"),
            _ => format!("must be from {low} to {high}"),
        };
        format!("{subject} is {value}, but {rule}")
    }
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.about("a number"))
    }
}
