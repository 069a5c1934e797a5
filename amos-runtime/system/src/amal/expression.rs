//! AMAL's expressions: 16 bits, strictly left to right.

use amiga::{Buttons, Port};
use amos_vm::ErrorCode;

use super::target::{Axis, Field};
use crate::objects::Mover;
use crate::scanner::{Parsed, Scanner};

/// How deep functions may be nested in each other's arguments.
const DEEPEST: usize = 32;

/// `RA` to `RZ`, which all channels share, or a channel's own `R0` to `R9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Register {
    Shared(u8),
    Own(u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Variable {
    Field(Field),
    Register(Register),
}

#[derive(Debug)]
pub(super) struct Expression {
    pub(super) first: Operand,
    pub(super) rest: Vec<(Operator, Operand)>,
}

#[derive(Debug)]
pub(super) enum Operand {
    Number(i16),
    Variable(Variable),
    /// `On`
    Moving,
    /// `XM`, `YM`
    Mouse(Axis),
    /// `K1`, `K2`
    MouseKey(Buttons),
    /// `J0`, `J1`
    Joystick(Port),
    /// `XS(screen,x)`, `YS(screen,y)`
    ToScreen(Axis, Box<[Expression; 2]>),
    /// `XH(screen,x)`, `YH(screen,y)`
    ToHardware(Axis, Box<[Expression; 2]>),
    /// `BC(bob,first,last)`, `SC(sprite,first,last)`
    Collision(Mover, Box<[Expression; 3]>),
    /// `C(n)`
    Collided(Box<[Expression; 1]>),
    /// `Z(mask)`
    Random(Box<[Expression; 1]>),
    /// `V(voice)`
    Volume(Box<[Expression; 1]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Equal,
    Unequal,
    Less,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
    And,
    Or,
    Xor,
}

impl Operator {
    fn of(symbol: u8) -> Option<Self> {
        Some(match symbol {
            b'=' => Self::Equal,
            b'<' => Self::Less,
            b'>' => Self::Greater,
            b'+' => Self::Add,
            b'-' => Self::Subtract,
            b'*' => Self::Multiply,
            b'/' => Self::Divide,
            b'&' => Self::And,
            b'|' => Self::Or,
            b'!' => Self::Xor,
            _ => return None,
        })
    }

    pub(super) fn apply(self, left: i16, right: i16) -> i16 {
        match self {
            Self::Equal => truth(left == right),
            Self::Unequal => truth(left != right),
            Self::Less => truth(left < right),
            Self::Greater => truth(left > right),
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.checked_div(right).unwrap_or(left),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
        }
    }
}

pub(super) fn truth(condition: bool) -> i16 {
    -i16::from(condition)
}

impl Scanner<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        self.nested_expression(0)
    }

    pub(super) fn variable(&mut self) -> Parsed<Variable> {
        Ok(match self.next() {
            Some(b'A') => Variable::Field(Field::Image),
            Some(b'X') => Variable::Field(Field::Position(Axis::X)),
            Some(b'Y') => Variable::Field(Field::Position(Axis::Y)),
            Some(b'R') => Variable::Register(match self.next() {
                Some(digit @ b'0'..=b'9') => Register::Own(digit - b'0'),
                Some(letter @ b'A'..=b'Z') => Register::Shared(letter - b'A'),
                _ => return Err(self.syntax_error()),
            }),
            _ => return Err(self.syntax_error()),
        })
    }

    fn nested_expression(&mut self, depth: usize) -> Parsed<Expression> {
        self.require(depth < DEEPEST, ErrorCode::AMAL_TOO_LONG)?;
        let first = self.operand(depth)?;
        let mut rest = Vec::new();
        while let Some(mut operator) = self.take(Operator::of) {
            if operator == Operator::Less && self.eat(b'>') {
                operator = Operator::Unequal;
            }
            rest.push((operator, self.operand(depth)?));
        }
        Ok(Expression { first, rest })
    }

    fn operand(&mut self, depth: usize) -> Parsed<Operand> {
        match self.peek() {
            Some(b'-' | b'$' | b'0'..=b'9') => return self.number().map(Operand::Number),
            Some(b'A' | b'R') => return self.variable().map(Operand::Variable),
            _ => {}
        }
        Ok(match self.next() {
            Some(b'X') => self.coordinate(Axis::X, depth)?,
            Some(b'Y') => self.coordinate(Axis::Y, depth)?,
            Some(b'O') => Operand::Moving,
            Some(b'K') if self.eat(b'1') => Operand::MouseKey(Buttons::LEFT),
            Some(b'K') if self.eat(b'2') => Operand::MouseKey(Buttons::RIGHT),
            Some(b'J') if self.eat(b'0') => Operand::Joystick(Port::Mouse),
            Some(b'J') if self.eat(b'1') => Operand::Joystick(Port::Joystick),
            Some(b'B') if self.eat(b'C') => Operand::Collision(Mover::Bob, self.arguments(depth)?),
            Some(b'S') if self.eat(b'C') => {
                Operand::Collision(Mover::Sprite, self.arguments(depth)?)
            }
            Some(b'C') => Operand::Collided(self.arguments(depth)?),
            Some(b'Z') => Operand::Random(self.arguments(depth)?),
            Some(b'V') => Operand::Volume(self.arguments(depth)?),
            _ => return Err(self.syntax_error()),
        })
    }

    /// What an `X` or a `Y` begins.
    fn coordinate(&mut self, axis: Axis, depth: usize) -> Parsed<Operand> {
        Ok(if self.eat(b'M') {
            Operand::Mouse(axis)
        } else if self.eat(b'S') {
            Operand::ToScreen(axis, self.arguments(depth)?)
        } else if self.eat(b'H') {
            Operand::ToHardware(axis, self.arguments(depth)?)
        } else {
            Operand::Variable(Variable::Field(Field::Position(axis)))
        })
    }

    fn arguments<const N: usize>(&mut self, depth: usize) -> Parsed<Box<[Expression; N]>> {
        let arguments = (0..N).map(|index| {
            self.expect(if index == 0 { b'(' } else { b',' })?;
            self.nested_expression(depth + 1)
        });
        let arguments = arguments.collect::<Parsed<Vec<_>>>()?;
        // AMOS does not insist on this one.
        self.eat(b')');
        arguments.try_into().map_err(|_| self.syntax_error())
    }
}
