//! Values as they pass between a program and its keywords.

use std::fmt;

use amos_syntax::{Type, latin1};

/// The most characters that a string can have.
pub const MAX_TEXT_LENGTH: usize = 0xFFBF;

/// What AMOS passes for a number that is left out, as in `Locate ,5`.
pub const OMITTED: i32 = i32::MIN;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Int(i32),
    Float(f64),
    /// Latin-1.
    Text(Vec<u8>),
}

/// A number whose type is found when the program runs.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Int(i32),
    Float(f64),
}

impl Number {
    /// Cut towards zero.
    #[inline(always)]
    pub(crate) fn to_int(self) -> i32 {
        match self {
            Self::Int(n) => n,
            Self::Float(x) => x as i32,
        }
    }

    #[inline(always)]
    pub(crate) fn to_float(self) -> f64 {
        match self {
            Self::Int(n) => n.into(),
            Self::Float(x) => x,
        }
    }
}

impl From<Number> for Value {
    #[inline(always)]
    fn from(number: Number) -> Self {
        match number {
            Number::Int(n) => Self::Int(n),
            Number::Float(x) => Self::Float(x),
        }
    }
}

impl Value {
    pub fn ty(&self) -> Type {
        match self {
            Self::Int(_) => Type::Int,
            Self::Float(_) => Type::Float,
            Self::Text(_) => Type::Text,
        }
    }

    /// Text counts as 0.
    #[inline]
    pub(crate) fn to_number(&self) -> Number {
        match *self {
            Self::Int(n) => Number::Int(n),
            Self::Float(x) => Number::Float(x),
            Self::Text(_) => Number::Int(0),
        }
    }

    /// The number, cut towards zero. Text counts as 0.
    #[inline]
    pub fn to_int(&self) -> i32 {
        self.to_number().to_int()
    }

    #[inline]
    pub(crate) fn to_float(&self) -> f64 {
        self.to_number().to_float()
    }

    #[inline]
    pub fn as_text(&self) -> Option<&[u8]> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// On one short line, and much as a program would write it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 60;
        match *self {
            Self::Int(n) => n.fmt(f),
            Self::Float(x) if f64::from(x as f32) == x => write!(f, "{:?}", x as f32),
            Self::Float(x) => write!(f, "{x:?}"),
            Self::Text(ref text) if text.len() > LONGEST => {
                write!(f, "{:?}... ({} characters)", latin1::decode(&text[..LONGEST]), text.len())
            }
            Self::Text(ref text) => write!(f, "{:?}", latin1::decode(text)),
        }
    }
}
