//! Procedure calls and subroutines.
//!
//! Most calls need only a return address and their numbers saved. Whatever else one has, such as
//! strings, an error handler or a place in its `Data`, is made when it is first needed.

mod frames;

use std::mem;

use super::Vm;
use super::array::Array;
use super::events::ErrorState;
use super::text::Text;
use super::word::Word;
use crate::code::{Code, Scope, ScopeId, Span, TEMPORARIES};
use crate::error_code::ErrorCode;

type Result<T = ()> = std::result::Result<T, ErrorCode>;

/// The most procedure calls, and the most subroutines, that may be under way.
const MAX_DEPTH: usize = 100_000;
/// The most locals of one kind that they may have between them.
const MAX_SAVED: usize = 1 << 21;

/// What a call of a procedure has to itself, besides its variables.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// How many calls are under way, this one included.
    depth: usize,
    /// The procedure, if its strings and arrays have been saved.
    saved: Option<ScopeId>,
    /// The next item that `Read` takes, and the end of its scope's. `None` before the first.
    pub(super) data: Option<(u32, u32)>,
    pub(super) errors: ErrorState,
}

struct Gosub {
    return_to: u32,
    /// The loop registers that it has saved.
    loops: Span,
    depth: usize,
}

/// A stack whose one check, for its limit, also serves as the bounds check. Its memory is reserved
/// at once, but the system supplies it only as it is used.
struct Bounded<T, const LIMIT: usize> {
    slots: Box<[T]>,
    length: usize,
}

impl<T: Clone + Default, const LIMIT: usize> Default for Bounded<T, LIMIT> {
    fn default() -> Self {
        Self { slots: vec![T::default(); LIMIT].into(), length: 0 }
    }
}

impl<T, const LIMIT: usize> Bounded<T, LIMIT> {
    #[inline(always)]
    fn push(&mut self, count: u16) -> Result<&mut [T]> {
        let end = self.length + usize::from(count);
        let slots = self.slots.get_mut(self.length..end).ok_or(ErrorCode::OUT_OF_STACK_SPACE)?;
        self.length = end;
        Ok(slots)
    }

    #[inline(always)]
    fn pop(&mut self, count: u16) -> Option<&[T]> {
        let start = self.length.checked_sub(count.into())?;
        self.slots.get(start..mem::replace(&mut self.length, start))
    }
}

#[derive(Default)]
pub(super) struct Stack<W: Word> {
    returns: Bounded<u32, MAX_DEPTH>,
    numbers: Bounded<W, MAX_SAVED>,
    contexts: Vec<Context>,
    gosubs: Vec<Gosub>,

    /// No deeper call has a context or a subroutine.
    plain_beyond: usize,
    pub(super) texts: Vec<Text>,
    pub(super) arrays: Vec<Array<W>>,
}

impl<W: Word> Vm<W> {
    #[inline(always)]
    pub(super) fn call_depth(&self) -> usize {
        self.stack.returns.length
    }

    /// That of the current call, or of the main program.
    #[inline]
    pub(super) fn context(&mut self) -> &mut Context {
        let (depth, stack) = (self.call_depth(), &mut self.stack);
        stack.plain_beyond = depth;
        if stack.contexts.last().is_none_or(|context| context.depth != depth) {
            stack.contexts.push(Context { depth, ..Context::default() });
        }
        let last = stack.contexts.len() - 1;
        &mut stack.contexts[last]
    }

    /// Enters any procedure, and returns its first operation.
    #[inline(never)]
    pub(super) fn call(&mut self, code: &Code, id: ScopeId, return_to: u32) -> Result<u32> {
        let (scope, stack) = (&code.scopes[id as usize], &self.stack);
        if stack.texts.len() + stack.arrays.len() >= MAX_SAVED {
            return Err(ErrorCode::OUT_OF_STACK_SPACE);
        }
        self.claim_space(self.texts.0[scope.texts.range()].iter().map(Text::size).sum())?;
        self.call_plain(scope.numbers, scope.number_parameters, return_to)?;
        self.context().saved = Some(id);
        for local in 0..scope.texts.count {
            let given = local < scope.text_parameters;
            let fresh =
                if given { &self.texts[TEMPORARIES.start + local] } else { &self.empty }.clone();
            self.stack.texts.push(mem::replace(&mut self.texts[scope.texts.first + local], fresh));
        }
        let arrays = self.arrays[scope.arrays.range()].iter_mut();
        self.stack.arrays.extend(arrays.map(|array| mem::replace(array, self.no_array.clone())));
        Ok(scope.entry)
    }

    /// Enters a procedure whose only locals are `numbers`.
    #[inline(always)]
    pub(super) fn call_plain(&mut self, numbers: Span, parameters: u16, return_to: u32) -> Result {
        self.stack.returns.push(1)?[0] = return_to;
        // One by one, since a vector load would wait for the recent stores to these registers.
        for (index, slot) in (0..).zip(self.stack.numbers.push(numbers.count)?) {
            let argument = self.words[TEMPORARIES.start.wrapping_add(index)];
            let fresh = if index < parameters { argument } else { W::default() };
            *slot = mem::replace(&mut self.words[numbers.first.wrapping_add(index)], fresh);
        }
        Ok(())
    }

    /// Leaves the current procedure, and returns where its caller goes on.
    #[inline(always)]
    pub(super) fn leave(&mut self, code: &Code, numbers: Span) -> Result<u32> {
        if self.call_depth() <= self.stack.plain_beyond {
            self.end_context(code)?;
        }
        self.restore_numbers(numbers);
        Ok(self.stack.returns.pop(1).ok_or(ErrorCode::ILLEGAL_CALL)?[0])
    }

    #[inline(always)]
    fn restore_numbers(&mut self, numbers: Span) {
        for (index, &saved) in (0..).zip(self.stack.numbers.pop(numbers.count).unwrap_or_default())
        {
            self.words[numbers.first.wrapping_add(index)] = saved;
        }
    }

    #[inline(never)]
    fn end_context(&mut self, code: &Code) -> Result {
        let context = *self.context();
        context.errors.check_resumed()?;
        while self.end_gosub().is_some() {}
        if let Some(scope) = context.saved {
            self.restore_others(&code.scopes[scope as usize]);
        }
        self.stack.contexts.pop();
        self.stack.plain_beyond = context.depth.saturating_sub(1);
        Ok(())
    }

    fn restore_others(&mut self, scope: &Scope) {
        for local in (0..scope.texts.count).rev() {
            if let Some(saved) = self.stack.texts.pop() {
                let finished = mem::replace(&mut self.texts[scope.texts.first + local], saved);
                self.recycle(finished);
            }
        }
        for array in self.arrays[scope.arrays.range()].iter_mut().rev() {
            if let Some(saved) = self.stack.arrays.pop() {
                *array = saved;
            }
        }
    }

    #[inline(always)]
    pub(super) fn gosub(&mut self, loops: Span, return_to: u32) -> Result {
        let (depth, stack) = (self.call_depth(), &mut self.stack);
        if stack.gosubs.len() >= MAX_DEPTH {
            return Err(ErrorCode::OUT_OF_STACK_SPACE);
        }
        for (index, slot) in (0..).zip(stack.numbers.push(loops.count)?) {
            *slot = self.words[loops.first.wrapping_add(index)];
        }
        stack.plain_beyond = depth;
        stack.gosubs.push(Gosub { return_to, loops, depth });
        Ok(())
    }

    /// Ends the current procedure's innermost subroutine, and returns where it came from.
    #[inline(always)]
    pub(super) fn end_gosub(&mut self) -> Option<u32> {
        let depth = self.call_depth();
        let Gosub { return_to, loops, .. } =
            self.stack.gosubs.pop_if(|gosub| gosub.depth == depth)?;
        self.restore_numbers(loops);
        Some(return_to)
    }
}
