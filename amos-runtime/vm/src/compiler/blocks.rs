//! Tests and loops. AMOS matches the two kinds separately, so each has a stack of its own.

use std::rc::Rc;

use amos_syntax::TestError::Structure;
use amos_syntax::ast::{Expr, For, Position, Variable};
use amos_syntax::{TestError, Type};

use super::{Compiler, Result};
use crate::code::{Audit, LabelId, Op, Operand, Place, Reg, Span, budget};
use crate::cost;
use crate::problem::Fault;

#[derive(Default)]
pub(super) struct Blocks {
    tests: Vec<OpenTest>,
    loops: Vec<OpenLoop>,
    /// The next of the registers that are reserved for limits and steps.
    next_register: Reg,
}

struct OpenTest {
    position: Position,
    /// Whether it was opened with `Then`, and so ends with its line.
    one_line: bool,
    /// Where a false condition leads. `None` after `Else`.
    otherwise: Option<LabelId>,
    end: LabelId,
}

struct OpenLoop {
    position: Position,
    kind: Loop,
    body: LabelId,
    exit: LabelId,
    /// The first register for a limit or a step that this loop, or one round it, may use.
    first_register: Reg,
    /// What it and those round it take of AMOS's stack.
    stack_bytes: u32,
}

#[derive(Clone)]
enum Loop {
    For {
        counter: Rc<Variable>,
        limit: Reg,
        step: Reg,
    },
    /// The condition is compiled at the bottom, where `test` will stand.
    While {
        condition: Rc<Expr>,
        test: LabelId,
    },
    Repeat,
    Do,
}

impl Blocks {
    /// What a subroutine that is called from here must not disturb.
    pub(super) fn loop_registers(&self) -> Span {
        let first = self.loops.first().map_or(self.next_register, |open| open.first_register);
        Span::between(first, self.next_register)
    }

    /// How many loops are open.
    pub(super) fn depth(&self) -> u32 {
        self.loops.len() as u32
    }

    pub(super) fn is_in_test(&self) -> bool {
        !self.tests.is_empty()
    }

    /// What the open loops take of AMOS's stack.
    pub(super) fn stack_bytes(&self) -> u32 {
        self.loops.last().map_or(0, |open| open.stack_bytes)
    }

    /// The label after the `count`th loop from the inside.
    pub(super) fn exit(&self, count: i32) -> Result<LabelId> {
        let depth =
            usize::try_from(count).ok().and_then(|count| self.loops.len().checked_sub(count));
        let open = depth.and_then(|depth| self.loops.get(depth));
        Ok(open.ok_or(Structure("Not enough loops to exit"))?.exit)
    }
}

pub(super) fn is_literal(expression: &Expr) -> bool {
    matches!(expression, Expr::Int(_))
}

impl Compiler<'_> {
    pub(super) fn open_if(&mut self, condition: &Expr, one_line: bool) -> Result {
        if one_line && self.blocks.tests.last().is_some_and(|outer| !outer.one_line) {
            self.remark(Structure("No THEN in a structured test"));
        }
        let (otherwise, end) = (self.out.label(), self.out.label());
        self.blocks.tests.push(OpenTest {
            position: self.position.clone(),
            one_line,
            otherwise: Some(otherwise),
            end,
        });
        self.jump_if(condition, false, otherwise)
    }

    /// `Else`, or with a condition, `Else If`.
    pub(super) fn otherwise(&mut self, condition: Option<&Expr>) -> Result {
        // In `If a Then If b Then x Else y Else z`, the second Else ends the inner test.
        self.close_tests_while(|test| test.one_line && test.otherwise.is_none());
        let test = self.blocks.tests.last_mut().ok_or(Structure("ELSE without IF"))?;
        let next = condition.map(|_| self.out.label());
        let here = std::mem::replace(&mut test.otherwise, next)
            .ok_or(Structure("No ELSE IF after an ELSE"))?;
        self.out.jump(test.end);
        self.out.place(here);
        self.begin_statement(false);
        condition.zip(next).map_or(Ok(()), |(condition, next)| {
            self.mark();
            self.jump_if(condition, false, next)
        })
    }

    pub(super) fn end_if(&mut self) -> Result {
        let test = self.blocks.tests.pop_if(|test| !test.one_line);
        self.close_test(test.ok_or(Structure("ENDIF without IF"))?);
        Ok(())
    }

    pub(super) fn end_line(&mut self) {
        self.close_tests_while(|test| test.one_line);
    }

    fn close_tests_while(&mut self, is_over: fn(&OpenTest) -> bool) {
        while let Some(test) = self.blocks.tests.pop_if(|test| is_over(test)) {
            self.close_test(test);
        }
    }

    fn close_test(&mut self, test: OpenTest) {
        for label in test.otherwise.into_iter().chain([test.end]) {
            self.out.place(label);
        }
    }

    /// Reports the blocks that are still open at the end of a scope.
    pub(super) fn end_blocks(&mut self) {
        let Blocks { tests, loops, .. } = std::mem::take(&mut self.blocks);
        let tests = tests.into_iter().map(|test| (test.position, Structure("IF without ENDIF")));
        let loops = loops.into_iter().map(|open| (open.position, open.kind.unclosed()));
        tests.chain(loops).for_each(|(position, error)| self.error(Fault::new(position, error)));
    }

    /// Reserves consecutive registers, so that a `Gosub` can save those in use as one span.
    pub(super) fn reserve_loop_registers(&mut self, count: usize) -> Result {
        let mut first = None;
        for _ in 0..count {
            first.get_or_insert(self.variables.register(Type::Int)?.reg);
        }
        self.blocks.next_register = first.unwrap_or_default();
        Ok(())
    }

    /// The limit and the step are read once, after the counter is set. The body runs at least once.
    pub(super) fn open_for(&mut self, header: For) -> Result {
        let For { counter, from, to, step } = header;
        let first_register = self.blocks.next_register;
        let bounds = self.start_for(&counter, &from, [&to, &step]);
        let [limit, step] = bounds.clone().unwrap_or_default();
        self.open_loop(Loop::For { counter: counter.into(), limit, step }, first_register);
        bounds.map(drop)
    }

    fn start_for(
        &mut self,
        counter: &Variable,
        from: &Expr,
        bounds: [&Expr; 2],
    ) -> Result<[Reg; 2]> {
        let place = self.place(counter)?;
        self.assign(place, from)?;
        let [limit, step] = bounds.map(|bound| self.loop_bound(bound, counter.name.ty));
        Ok([limit?, step?])
    }

    fn loop_bound(&mut self, bound: &Expr, ty: Type) -> Result<Reg> {
        if ty == Type::Text {
            return Err(TestError::TypeMismatch);
        }
        let value = self.typed(bound, ty)?;
        let kept = match is_literal(bound) {
            true if value.is_constant() => return Ok(value.reg),
            true => self.variables.register(ty)?,
            false => {
                self.blocks.next_register += 1;
                Operand { reg: self.blocks.next_register - 1, ty }
            }
        };
        self.copy(kept, value).map(|()| kept.reg)
    }

    pub(super) fn next(&mut self, named: Option<&Variable>) -> Result {
        let Some(&OpenLoop { kind: Loop::For { ref counter, limit, step }, body: to, .. }) =
            self.blocks.loops.last()
        else {
            return Err(Structure("NEXT without FOR"));
        };
        let counter = &counter.clone();
        self.close_loop(|compiler| {
            if named.is_some_and(|named| named.name != counter.name) {
                return Err(Structure("FOR without matching NEXT"));
            }
            let is_float = counter.name.ty == Type::Float;
            let place = compiler.place(counter)?;
            let d = compiler.load(place)?.reg;
            // `Next` steps only the register, so a counter in an array is stepped here too.
            if let Place::Cell { .. } = place {
                compiler.write(place, |compiler, stepped| {
                    let (d, a, b) = (stepped.reg, d, step);
                    compiler.out.op(if is_float {
                        Op::FloatAdd { d, a, b }
                    } else {
                        Op::WrappingAdd { d, a, b }
                    });
                    Ok(())
                })?;
            }
            let by_one = compiler.out.known_int(step) == Some(1);
            compiler.out.branch(|cost| match is_float {
                false if by_one => Op::NextByOne { d, limit, to, cost },
                true => Op::FloatNext { d, limit, step, to, cost },
                false => Op::Next { d, limit, step, to, cost },
            });
            Ok(())
        })
    }

    pub(super) fn open_while(&mut self, condition: Expr) {
        let test = self.out.label();
        self.open_loop(
            Loop::While { condition: condition.into(), test },
            self.blocks.next_register,
        );
    }

    pub(super) fn wend(&mut self) -> Result {
        let Some(&OpenLoop {
            kind: Loop::While { ref condition, test }, body, ref position, ..
        }) = self.blocks.loops.last()
        else {
            return Err(Structure("WEND without WHILE"));
        };
        let condition = &condition.clone();
        self.position = position.clone();
        self.begin_statement(false);
        self.out.place(test);
        self.close_loop(|compiler| compiler.jump_if(condition, true, body))
    }

    pub(super) fn open_repeat(&mut self) {
        self.open_loop(Loop::Repeat, self.blocks.next_register);
    }

    pub(super) fn until(&mut self, condition: &Expr) -> Result {
        let Some(&OpenLoop { kind: Loop::Repeat, body, .. }) = self.blocks.loops.last() else {
            return Err(Structure("UNTIL without REPEAT"));
        };
        self.close_loop(|compiler| compiler.jump_if(condition, false, body))
    }

    pub(super) fn open_do(&mut self) {
        self.open_loop(Loop::Do, self.blocks.next_register);
    }

    pub(super) fn end_do(&mut self) -> Result {
        let Some(&OpenLoop { kind: Loop::Do, body, .. }) = self.blocks.loops.last() else {
            return Err(Structure("LOOP without DO"));
        };
        self.close_loop(|compiler| {
            compiler.out.jump(body);
            Ok(())
        })
    }

    fn open_loop(&mut self, kind: Loop, first_register: Reg) {
        let own = if let Loop::For { .. } = kind { budget::FOR } else { budget::OTHER_LOOP };
        let stack_bytes = self.blocks.stack_bytes() + own as u32;
        self.audit(Audit::Loop(stack_bytes));
        if let Loop::While { test, .. } = kind {
            self.out.jump(test);
        }
        let (body, exit) = (self.out.label_here(), self.out.label());
        self.blocks.loops.push(OpenLoop {
            position: self.position.clone(),
            kind,
            body,
            exit,
            first_register,
            stack_bytes,
        });
    }

    fn close_loop(&mut self, jump_back: impl FnOnce(&mut Self) -> Result) -> Result {
        self.out.spend(cost::LOOP);
        let outcome = jump_back(self);
        if let Some(closed) = self.blocks.loops.pop() {
            self.out.place(closed.exit);
        }
        outcome
    }
}

impl Loop {
    fn unclosed(self) -> TestError {
        Structure(match self {
            Self::For { .. } => "FOR without matching NEXT",
            Self::While { .. } => "WHILE without matching WEND",
            Self::Repeat => "REPEAT without matching UNTIL",
            Self::Do => "DO without LOOP",
        })
    }
}
