//! Procedure calls and subroutines.
//!
//! Most calls need only a return address and their numbers saved. Whatever else one has, such as an
//! error handler or a place in its `Data`, is made when it is first needed.

mod frames;
mod texts;

use std::mem;

use super::Vm;
use super::array::Array;
use super::events::ErrorState;
use super::registers::{File, REGISTERS};
use super::slots::Slots;
use super::text::Text;
use super::word::Word;
use crate::code::{Code, Scope, ScopeId, Span, TEMPORARIES};
use crate::error_code::ErrorCode;

type Result<T = ()> = std::result::Result<T, ErrorCode>;

/// The most procedure calls, and the most subroutines, that may be under way.
const MAX_DEPTH: usize = 100_000;
/// The most locals of one kind that they may have between them.
const MAX_SAVED: usize = 1 << 21;

/// So many registers are copied one by one, since a vector load would wait for the recent stores to
/// them.
pub(super) const FEW: usize = 8;
const BLOCK: usize = FEW;

/// What a call of a procedure has to itself, besides its variables.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// How many calls are under way, this one included.
    depth: usize,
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

/// A stack whose one check, for its limit, also serves as the bounds check.
#[derive(Default)]
struct Bounded<T: Clone + Default, const LIMIT: usize, const ALLOCATED: usize> {
    slots: Slots<T, LIMIT, ALLOCATED>,
    length: u32,
}

impl<T: Clone + Default, const LIMIT: usize, const ALLOCATED: usize> Bounded<T, LIMIT, ALLOCATED> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.length as usize
    }

    #[inline(always)]
    fn push(&mut self, count: u16) -> Result<&mut [T]> {
        let (start, end) = (self.len(), self.len() + usize::from(count));
        let slots = self.slots.get_mut(start..end).ok_or(ErrorCode::OUT_OF_STACK_SPACE)?;
        self.length = end as u32;
        Ok(slots)
    }

    #[inline(always)]
    fn pop(&mut self, count: u16) -> Option<&[T]> {
        let start = self.length.wrapping_sub(count.into());
        let slots = self.slots.get(start as usize..)?.get(..count.into())?;
        self.length = start;
        Some(slots)
    }
}

#[derive(Default)]
pub(super) struct Stack<W: Word> {
    returns: Bounded<u32, MAX_DEPTH, { MAX_DEPTH + 768 }>,
    numbers: Bounded<W, MAX_SAVED, { MAX_SAVED + 832 }>,
    /// That of the innermost call that has one.
    context: Context,
    outer_contexts: Vec<Context>,
    gosubs: Vec<Gosub>,

    /// No deeper call has a context or a subroutine.
    plain_beyond: usize,
    /// Those from `text_count` on are empty.
    texts: Vec<Text>,
    text_count: u32,
    /// How many calls are under way of each procedure that has strings, by the first of those.
    calls: File<u32, { REGISTERS + 640 }>,
    /// `None` for one whose `Dim` had not run.
    pub(super) arrays: Vec<Option<Array<W>>>,
}

impl<W: Word> Stack<W> {
    pub(super) fn texts(&self) -> &[Text] {
        &self.texts[..self.text_count as usize]
    }

    /// How many strings are saved once `more` are.
    #[inline(always)]
    fn text_end(&self, more: Span) -> usize {
        self.text_count as usize + usize::from(more.count)
    }

    #[inline(always)]
    pub(super) fn has_room_for_gosub(&self) -> bool {
        self.gosubs.len() != self.gosubs.capacity()
    }

    #[inline(always)]
    pub(super) fn is_gosub_plain(&self) -> bool {
        self.gosubs.last().is_some_and(|gosub| gosub.loops.count == 0)
    }

    #[cold]
    fn begin_context(&mut self, depth: usize) {
        let fresh = Context { depth, ..Context::default() };
        self.outer_contexts.push(mem::replace(&mut self.context, fresh));
        self.plain_beyond = depth;
    }
}

impl<W: Word> Vm<W> {
    #[inline(always)]
    pub(super) fn call_depth(&self) -> usize {
        self.stack.returns.len()
    }

    #[inline(always)]
    pub(super) fn context_if_any(&self) -> Option<&Context> {
        (self.stack.context.depth == self.call_depth()).then_some(&self.stack.context)
    }

    /// That of the current call, or of the main program.
    #[inline(always)]
    pub(super) fn context(&mut self) -> &mut Context {
        let (depth, stack) = (self.call_depth(), &mut self.stack);
        if stack.context.depth != depth {
            stack.begin_context(depth);
        }
        &mut stack.context
    }

    /// Enters any procedure, and returns its first operation.
    #[inline(never)]
    pub(super) fn call(&mut self, code: &Code, id: ScopeId, return_to: u32) -> Result<u32> {
        let scope = &code.scopes[id as usize];
        if self.stack.arrays.len() >= MAX_SAVED {
            return Err(ErrorCode::OUT_OF_STACK_SPACE);
        }
        if scope.texts.count == 0 {
            self.call_plain(scope.numbers, scope.number_parameters, return_to)?;
        } else {
            let parameters = (scope.number_parameters, scope.text_parameters);
            self.call_with_texts(scope.numbers, scope.texts, parameters, return_to)?;
        }
        for array in scope.arrays.ids() {
            match self.take_array(array) {
                None => self.stack.arrays.push(None),
                saved => self.stack.arrays.push(saved),
            }
        }
        Ok(scope.entry)
    }

    /// Enters a procedure whose only locals are `numbers`.
    #[inline(always)]
    pub(super) fn call_plain(&mut self, numbers: Span, parameters: u16, return_to: u32) -> Result {
        self.stack.returns.push(1)?[0] = return_to;
        let slots = self.stack.numbers.push(numbers.count)?;
        if slots.len() > FEW {
            enter_many(&mut self.words, slots, numbers, parameters);
            return Ok(());
        }
        for index in (0..FEW as u16).take_while(|&index| index < numbers.count) {
            let argument = self.words[TEMPORARIES.start + index];
            let fresh = if index < parameters { argument } else { W::default() };
            let own = &mut self.words[numbers.first.wrapping_add(index)];
            slots[usize::from(index)] = mem::replace(own, fresh);
        }
        Ok(())
    }

    /// Leaves the current procedure, and returns where its caller goes on.
    #[inline(never)]
    pub(super) fn leave(&mut self, scope: &Scope) -> Result<u32> {
        if self.call_depth() <= self.stack.plain_beyond {
            self.end_context()?;
        }
        let return_to =
            self.leave_plain(scope.numbers, scope.texts).ok_or(ErrorCode::ILLEGAL_CALL)?;
        for array in scope.arrays.ids().rev() {
            self.park_array(array);
            if let Some(Some(saved)) = self.stack.arrays.pop() {
                self.arrays[array] = saved;
            }
        }
        Ok(return_to)
    }

    /// The same for all but its arrays, unless it has a context or a subroutine to end.
    #[inline(always)]
    pub(super) fn leave_plain(&mut self, numbers: Span, texts: Span) -> Option<u32> {
        if self.call_depth() <= self.stack.plain_beyond {
            return None;
        }
        if texts.count > 0 {
            return self.leave_with_texts(numbers, texts);
        }
        let return_to = self.stack.returns.pop(1)?[0];
        self.restore_numbers(numbers);
        Some(return_to)
    }

    #[inline(always)]
    fn restore_numbers(&mut self, numbers: Span) {
        let Some(saved) = self.stack.numbers.pop(numbers.count) else {
            return;
        };
        if saved.len() > FEW {
            return copy_many(&mut self.words.0[numbers.range()], saved);
        }
        for index in (0..FEW as u16).take_while(|&index| index < numbers.count) {
            self.words[numbers.first.wrapping_add(index)] = saved[usize::from(index)];
        }
    }

    #[inline(never)]
    fn end_context(&mut self) -> Result {
        self.context().errors.check_resumed()?;
        while self.end_gosub().is_some() {}
        let stack = &mut self.stack;
        stack.context = stack.outer_contexts.pop().unwrap_or_default();
        let innermost_gosub = stack.gosubs.last().map_or(0, |gosub| gosub.depth);
        stack.plain_beyond = stack.context.depth.max(innermost_gosub);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn gosub(&mut self, loops: Span, return_to: u32) -> Result {
        let (depth, stack) = (self.call_depth(), &mut self.stack);
        if stack.gosubs.len() >= MAX_DEPTH {
            return Err(ErrorCode::OUT_OF_STACK_SPACE);
        }
        if loops.count > 0 {
            let slots = stack.numbers.push(loops.count)?;
            match slots {
                [only] => *only = self.words[loops.first],
                _ => slots.copy_from_slice(&self.words.0[loops.range()]),
            }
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
        if loops.count > 0 {
            self.restore_numbers(loops);
        }
        Some(return_to)
    }
}

#[inline(always)]
fn enter_many<W: Word>(words: &mut File<W>, saved: &mut [W], numbers: Span, parameters: u16) {
    let locals = &mut words.0[numbers.range()];
    copy_many(saved, locals);
    each_block(locals.len(), |at| locals[at..at + BLOCK].fill(W::default()));
    for index in 0..parameters {
        words[numbers.first.wrapping_add(index)] = words[TEMPORARIES.start.wrapping_add(index)];
    }
}

#[inline(always)]
fn copy_many<W: Word>(to: &mut [W], from: &[W]) {
    let from = &from[..to.len()];
    each_block(to.len(), |at| to[at..at + BLOCK].copy_from_slice(&from[at..at + BLOCK]));
}

#[inline(always)]
pub(super) fn is_two_blocks(numbers: Span) -> bool {
    (BLOCK + 1..=2 * BLOCK).contains(&numbers.count.into())
}

/// Gives the starts of the blocks that cover so many registers; the last may overlap. They save the calls
/// of `memcpy` and `memset`.
#[inline(always)]
fn each_block(count: usize, mut work: impl FnMut(usize)) {
    work(0);
    if count > 2 * BLOCK {
        (1..(count - 1) / BLOCK).for_each(|block| work(block * BLOCK));
    }
    work(count - BLOCK);
}
