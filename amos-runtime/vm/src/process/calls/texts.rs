//! Calls of procedures that have strings. Those are dear to save, so such a procedure saves its
//! locals only if it is already under way. Strings only move, so no count of owners changes.

use std::mem;

use super::{FEW, MAX_SAVED, Result};
use crate::code::{Span, TEMPORARIES};
use crate::error_code::ErrorCode;
use crate::process::Vm;
use crate::process::registers::TextFile;
use crate::process::text::Text;
use crate::process::word::Word;

/// So many saved strings cannot take much of the memory for variables, and are not counted.
const UNCOUNTED: usize = 256;

impl<W: Word> Vm<W> {
    /// Whether these strings are short, and their procedure has so many `calls` under way.
    #[inline(always)]
    pub(in crate::process) fn is_short_at(&self, texts: Span, calls: u32) -> bool {
        self.stack.calls[texts.first] == calls && self.are_all_short(texts)
    }

    /// Whether their procedure is under way, and there is room to save them.
    #[inline(always)]
    pub(in crate::process) fn can_recurse(&self, texts: Span) -> bool {
        self.stack.calls[texts.first] != 0 && self.has_room_for(texts)
    }

    /// `given` is how many numbers and how many strings are its parameters.
    #[inline(always)]
    pub(in crate::process) fn call_with_texts(
        &mut self,
        numbers: Span,
        texts: Span,
        given: (u16, u16),
        return_to: u32,
    ) -> Result {
        let calls = self.stack.calls[texts.first];
        if calls == 0 {
            let are_short = self.are_all_short(texts);
            self.stack.returns.push(1)?[0] = return_to;
            self.set_numbers(numbers, given.0);
            self.set_texts(texts, given.1, are_short);
        } else {
            self.make_room(texts)?;
            self.call_plain(numbers, given.0, return_to)?;
            self.save_texts(texts, given.1);
        }
        self.stack.calls[texts.first] = calls + 1;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn leave_with_texts(&mut self, numbers: Span, texts: Span) -> Option<u32> {
        let (calls, are_short) = (self.stack.calls[texts.first], self.are_all_short(texts));
        let return_to = self.stack.returns.pop(1)?[0];
        self.stack.calls[texts.first] = calls.wrapping_sub(1);
        if calls == 1 || !are_short {
            self.set_texts(texts, 0, are_short);
        }
        if calls != 1 {
            self.restore_numbers(numbers);
            self.restore_texts(texts);
        }
        Some(return_to)
    }

    #[inline(always)]
    fn set_numbers(&mut self, numbers: Span, parameters: u16) {
        let mut set = |local: u16| {
            let argument = self.words[TEMPORARIES.start.wrapping_add(local)];
            self.words[numbers.first.wrapping_add(local)] =
                if local < parameters { argument } else { W::default() };
        };
        if usize::from(numbers.count) > FEW {
            return (0..numbers.count).for_each(set);
        }
        (0..FEW as u16).take_while(|&local| local < numbers.count).for_each(&mut set);
    }

    #[inline(always)]
    fn set_texts(&mut self, texts: Span, parameters: u16, are_short: bool) {
        for local in 0..texts.count {
            let fresh = take_argument(&mut self.texts, local, parameters);
            let own = texts.first.wrapping_add(local);
            if are_short { put(&mut self.texts[own], fresh) } else { self.set_text(own, fresh) }
        }
    }

    #[inline(always)]
    fn has_room_for(&self, texts: Span) -> bool {
        let end = self.stack.text_end(texts);
        end <= UNCOUNTED && end <= self.stack.texts.len()
    }

    #[inline(always)]
    fn make_room(&mut self, texts: Span) -> Result {
        if self.has_room_for(texts) { Ok(()) } else { self.make_more_room(texts) }
    }

    #[inline(never)]
    fn make_more_room(&mut self, texts: Span) -> Result {
        let (end, stack) = (self.stack.text_end(texts), &mut self.stack);
        if end > MAX_SAVED {
            return Err(ErrorCode::OUT_OF_STACK_SPACE);
        }
        stack.texts.resize(end.max(stack.texts.len()), Text::default());
        self.claim_space(self.texts.0[texts.range()].iter().map(Text::size).sum())
    }

    /// After [`make_room`](Self::make_room).
    #[inline(always)]
    fn save_texts(&mut self, texts: Span, parameters: u16) {
        let (first, end) = (self.stack.text_count as usize, self.stack.text_end(texts));
        let slots = &mut self.stack.texts[first..end];
        self.stack.text_count = end as u32;
        for local in 0..texts.count {
            let fresh = take_argument(&mut self.texts, local, parameters);
            let saved = self.texts[texts.first.wrapping_add(local)].replace(fresh);
            put(&mut slots[usize::from(local)], saved);
        }
    }

    #[inline(always)]
    pub(in crate::process) fn are_all_short(&self, texts: Span) -> bool {
        (0..texts.count).all(|local| self.texts[texts.first.wrapping_add(local)].is_short())
    }

    /// Once they are all short.
    #[inline(always)]
    fn restore_texts(&mut self, texts: Span) {
        let first = self.stack.text_count.wrapping_sub(texts.count.into());
        let Some(slots) = self
            .stack
            .texts
            .get_mut(first as usize..(first as usize).wrapping_add(texts.count.into()))
        else {
            return;
        };
        self.stack.text_count = first;
        for local in 0..texts.count {
            let saved = slots[usize::from(local)].replace(Text::default());
            put(&mut self.texts[texts.first.wrapping_add(local)], saved);
        }
    }
}

/// What a local starts as.
#[inline(always)]
fn take_argument(texts: &mut TextFile, local: u16, parameters: u16) -> Text {
    let argument = &mut texts[TEMPORARIES.start.wrapping_add(local)];
    if local < parameters { argument.replace(Text::default()) } else { Text::default() }
}

/// For a `place` that is known to have no buffer to let go of.
#[inline(always)]
fn put(place: &mut Text, text: Text) {
    mem::forget(mem::replace(place, text));
}
