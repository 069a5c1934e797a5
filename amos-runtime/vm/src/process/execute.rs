//! The inner loop.

use amos_syntax::Operator;

use super::Vm;
use super::cursor::Cursor;
use super::natives::Function;
use super::word::Word;
use crate::code::{Code, Op, Operand, PARAM, Reg};
use crate::error_code::ErrorCode;
use crate::host::Host;
use crate::numbers::arithmetic::{
    self, add, divide, halve, modulo, multiply, subtract, wrap_between,
};
use crate::numbers::bits;
use crate::numbers::functions::{self, power};
use crate::stop::{Result, Stop, require};

/// Why the inner loop has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The alarm has rung, and the program is between statements, where AMOS looks for events.
    Checkpoint,
    /// A keyword has put the program to sleep or used up the frame.
    Time,
    /// A keyword is waiting for something, and will be called again.
    Blocked,
    /// Traced code has something to tell its debugger.
    Signal,
}

impl<W: Word> Vm<W> {
    /// Runs until the first backward jump or call at which no more than `alarm` microseconds of the
    /// frame remain. After an error, `pc` is the operation that raised it.
    #[inline(never)]
    pub(super) fn execute<H: Host>(
        &mut self,
        code: &Code,
        natives: &[Function<H>],
        host: &mut H,
        alarm: i64,
    ) -> Result<Pause> {
        let mut cursor = Cursor::new(&code.ops, self.pc);
        let mut until_alarm = host.time_left() - alarm;

        let outcome: Result<Pause> = loop {
            macro_rules! attempt {
                ($result:expr) => {
                    match $result {
                        Ok(value) => value,
                        Err(stop) => {
                            std::hint::cold_path();
                            break Err(Stop::from(stop));
                        }
                    }
                };
            }
            macro_rules! jump {
                ($to:expr, $cost:expr) => {
                    jump!($to, $cost, |to| to < cursor.pc())
                };
                ($to:expr, $cost:expr, $is_checkpoint:expr) => {{
                    let to: u32 = $to;
                    until_alarm -= i64::from($cost);
                    let pause = until_alarm <= 0 && {
                        std::hint::cold_path();
                        $is_checkpoint(to)
                    };
                    cursor.go(to);
                    if pause {
                        break Ok(Pause::Checkpoint);
                    }
                }};
            }
            macro_rules! jump_if {
                ($condition:expr, $to:expr, $cost:expr) => {
                    if $condition {
                        jump!($to, $cost)
                    }
                };
            }
            /// Lets `$work` see and spend the machine's time.
            macro_rules! on_the_clock {
                ($cost:expr, $work:expr) => {{
                    host.set_time_left(until_alarm + alarm - i64::from($cost));
                    let result = $work;
                    until_alarm = host.time_left() - alarm;
                    attempt!(result)
                }};
            }

            #[allow(unsafe_code, reason = "see `Cursor`")]
            // SAFETY: the loop ends at the sentinel.
            let op = unsafe { cursor.take() };
            match *op {
                Op::Sentinel => break Err(Stop::End),
                Op::Move { d, a } => self.words[d] = self.words[a],
                Op::Add { d, a, b } => self.set_int(d, attempt!(add(self.int(a), self.int(b)))),
                Op::Subtract { d, a, b } => {
                    self.set_int(d, attempt!(subtract(self.int(a), self.int(b))));
                }
                Op::Multiply { d, a, b } => {
                    self.set_int(d, attempt!(multiply(self.int(a), self.int(b))));
                }
                Op::MultiplyAdd { d, a, b, c } => {
                    let product = attempt!(multiply(self.int(a), self.int(b)));
                    self.set_int(d, attempt!(add(product, self.int(c))));
                }
                Op::Divide { d, a, b } => {
                    self.set_int(d, attempt!(divide(self.int(a), self.int(b))))
                }
                Op::Modulo { d, a, b } => self.set_int(d, modulo(self.int(a), self.int(b))),
                Op::Halve { bits, d, a } => self.set_int(d, halve(self.int(a), bits)),
                Op::Min { d, a, b } => self.set_int(d, self.int(a).min(self.int(b))),
                Op::Max { d, a, b } => self.set_int(d, self.int(a).max(self.int(b))),
                Op::Abs { d, a } => self.set_int(d, self.int(a).wrapping_abs()),
                Op::And { d, a, b } => self.set_int(d, self.int(a) & self.int(b)),
                Op::Or { d, a, b } => self.set_int(d, self.int(a) | self.int(b)),
                Op::Xor { d, a, b } => self.set_int(d, self.int(a) ^ self.int(b)),
                Op::WrappingAdd { d, a, b } => {
                    self.set_int(d, self.int(a).wrapping_add(self.int(b)))
                }
                Op::WrapBetween { d, a, low, high } => {
                    self.set_int(d, wrap_between(self.int(a), self.int(low), self.int(high)));
                }
                Op::Negate { d, a } => self.set_int(d, self.int(a).wrapping_neg()),
                Op::Compare { relation, d, a, b } => {
                    self.set_int(d, relation.test(&self.int(a), &self.int(b)));
                }

                Op::Bits { operation, d, a, amount } => {
                    self.set_int(d, bits::apply(operation, self.int(a), self.int(amount)))
                }
                Op::Dynamic { operator, d, a, b } => attempt!(self.dynamic(operator, d, a, b)),

                Op::Math { function, d, a } => {
                    let x = attempt!(functions::apply(
                        function,
                        self.float(a).into(),
                        host.language().degrees,
                        W::DOUBLE
                    ));
                    self.words[d] = W::rounded(x);
                }
                Op::Power { d, a, b } => {
                    self.words[d] =
                        W::rounded(power(self.float(a).into(), self.float(b).into(), W::DOUBLE))
                }
                Op::ToFloat { d, a } => self.words[d] = W::rounded(self.int(a).into()),
                Op::ToInt { d, a } => self.set_int(d, self.float(a).into() as i32),
                Op::FloatAdd { d, a, b } => self.set_float(d, self.float(a) + self.float(b)),
                Op::FloatSubtract { d, a, b } => self.set_float(d, self.float(a) - self.float(b)),
                Op::FloatMultiply { d, a, b } => self.set_float(d, self.product(a, b)),
                Op::FloatMultiplyAdd { d, a, b, c } => {
                    self.set_float(d, self.product(a, b) + self.float(c));
                }
                Op::FloatMultiplySubtract { d, a, b, c } => {
                    self.set_float(d, self.product(a, b) - self.float(c));
                }
                Op::FloatSubtractProduct { d, a, b, c } => {
                    self.set_float(d, self.float(c) - self.product(a, b));
                }
                Op::FloatAddProducts { d, a, b, c, e } => {
                    self.set_float(d, self.product(a, b) + self.product(c, e));
                }
                Op::FloatSubtractProducts { d, a, b, c, e } => {
                    self.set_float(d, self.product(a, b) - self.product(c, e));
                }
                Op::FloatDivide { d, a, b } => {
                    attempt!(require(
                        self.float(b) != W::Float::default(),
                        ErrorCode::DIVISION_BY_ZERO
                    ));
                    self.set_float(d, self.float(a) / self.float(b));
                }
                Op::FloatAbs { d, a } => self.words[d] = W::rounded(self.float(a).into().abs()),
                Op::FloatNegate { d, a } => self.set_float(d, -self.float(a)),
                Op::FloatCompare { relation, d, a, b } => {
                    self.set_int(d, relation.test(&self.float(a), &self.float(b)));
                }

                Op::Load { d, array, index } => {
                    self.words[d] =
                        attempt!(self.arrays[usize::from(array)].number(self.int(index))).get();
                }
                Op::Store { array, index, a } => {
                    attempt!(self.arrays[usize::from(array)].number(self.int(index)))
                        .set(self.words[a]);
                }
                Op::Flatten { dimension, d, array, a, b } => {
                    let array = &self.arrays[usize::from(array)];
                    self.set_int(d, array.flatten(dimension, self.int(a), self.int(b)));
                }
                Op::FlattenLoad { dimension, index, array, a, b, d } => {
                    let array = &self.arrays[usize::from(array)];
                    let flat = array.flatten(dimension, self.int(a), self.int(b));
                    let value = attempt!(array.number(flat)).get();
                    self.set_int(index, flat);
                    self.words[d] = value;
                    #[allow(unsafe_code, reason = "see `Cursor`")]
                    // SAFETY: this operation is not the sentinel, and `link` has fused it with a
                    // `Load`.
                    unsafe {
                        cursor.take()
                    };
                }
                Op::Text(ref op) => attempt!(self.text_op(op)),
                Op::Peek { width, d, a, due } => {
                    let address = self.int(a).cast_unsigned();
                    let value = match host.plain_memory(address).and_then(|bytes| width.read(bytes))
                    {
                        Some(value) => value,
                        None => at_present(host, until_alarm + alarm - i64::from(due))
                            .peek(width, address),
                    };
                    self.set_int(d, value);
                }
                Op::Poke { width, a, value, due } => {
                    let (address, value) = (self.int(a).cast_unsigned(), self.int(value));
                    if host
                        .plain_memory(address)
                        .and_then(|bytes| width.write(bytes, value))
                        .is_none()
                    {
                        at_present(host, until_alarm + alarm - i64::from(due))
                            .poke(width, address, value);
                    }
                }

                Op::Jump { to, cost } => jump!(to, cost),
                Op::JumpIfLess { a, b, to, cost } => jump_if!(self.int(a) < self.int(b), to, cost),
                Op::JumpIfLessOrEqual { a, b, to, cost } => {
                    jump_if!(self.int(a) <= self.int(b), to, cost);
                }
                Op::JumpIfEqual { a, b, to, cost } => {
                    jump_if!(self.int(a) == self.int(b), to, cost)
                }
                Op::JumpIfUnequal { a, b, to, cost } => {
                    jump_if!(self.int(a) != self.int(b), to, cost)
                }
                Op::JumpIfFloatLess { a, b, to, cost } => {
                    jump_if!(self.float(a) < self.float(b), to, cost);
                }
                Op::JumpIfFloatLessOrEqual { a, b, to, cost } => {
                    jump_if!(self.float(a) <= self.float(b), to, cost);
                }
                Op::Next { d, limit, step, to, cost } => {
                    let (step, limit) = (self.int(step), self.int(limit));
                    let counter = self.int(d).wrapping_add(step);
                    self.set_int(d, counter);
                    jump_if!(if step < 0 { counter >= limit } else { counter <= limit }, to, cost);
                }
                Op::NextByOne { d, limit, to, cost } => {
                    let counter = self.int(d).wrapping_add(1);
                    self.set_int(d, counter);
                    jump_if!(counter <= self.int(limit), to, cost);
                }
                // A rising float counter stops short of its limit; a falling one includes it.
                Op::FloatNext { d, limit, step, to, cost } => {
                    let (step, limit) = (self.float(step), self.float(limit));
                    let counter = self.float(d) + step;
                    self.set_float(d, counter);
                    jump_if!((counter < limit) != (step < W::Float::default()), to, cost);
                }
                Op::Switch { a, count } => {
                    let skip = self.int(a).cast_unsigned();
                    cursor.go(cursor.pc() + if skip <= count { skip } else { 0 });
                }
                Op::Read { d, first, end } => {
                    if let Some(label) = attempt!(self.read(d, code, (first, end), cursor.pc())) {
                        cursor.go(code.labels[label as usize].pc);
                    }
                }
                Op::Gosub { loops, to, cost } => {
                    attempt!(self.gosub(loops, cursor.pc()));
                    jump!(to, cost, |_| true);
                }
                Op::Return { cost } => {
                    let to = attempt!(self.end_gosub().ok_or(ErrorCode::RETURN_WITHOUT_GOSUB));
                    jump!(to, cost, |_| true);
                }
                Op::Call { scope, cost } => {
                    jump!(attempt!(self.call(code, scope, cursor.pc())), cost, |_| { true });
                }
                Op::CallPlain { parameters, numbers, to, cost } => {
                    attempt!(self.call_plain(numbers, parameters, cursor.pc()));
                    jump!(to, cost, |_| true);
                }
                Op::Leave { result, numbers, cost } => {
                    self.words[PARAM] = self.words[result];
                    jump!(attempt!(self.leave(code, numbers)), cost, |_| true);
                }
                Op::Native { index, cost } => {
                    let (call, function) = (&code.calls[index as usize], natives[index as usize]);
                    on_the_clock!(cost, self.native(call, function, host));
                    if host.is_asleep() || host.time_left() <= 0 {
                        break Ok(Pause::Time);
                    }
                }
                Op::Control { index, cost } => {
                    self.pc = cursor.pc();
                    let control = &code.controls[index as usize];
                    let is_checkpoint = on_the_clock!(cost, self.control(control, code, host));
                    jump!(self.pc, 0, |_| is_checkpoint);
                }
            }
        };
        host.set_time_left(until_alarm + alarm);
        self.pc = cursor.pc() - u32::from(outcome.is_err());
        outcome
    }

    #[inline(never)]
    fn dynamic(&mut self, operator: Operator, d: Operand, a: Reg, b: Reg) -> Result {
        let value = arithmetic::apply(
            operator,
            &self.values[usize::from(a)],
            &self.values[usize::from(b)],
        )?;
        self.set_value(d, value)
    }

    #[inline(always)]
    fn product(&self, a: Reg, b: Reg) -> W::Float {
        self.float(a) * self.float(b)
    }
}

/// The host at the moment when `remaining` is left of the frame.
#[inline(never)]
fn at_present<H: Host>(host: &mut H, remaining: i64) -> &mut H {
    host.set_time_left(remaining);
    host.catch_up();
    host
}
