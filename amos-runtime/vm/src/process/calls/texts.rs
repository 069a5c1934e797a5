//! Saves a procedure's strings while it runs. They only move, so no count of owners changes.

use std::mem;

use super::{MAX_SAVED, Result};
use crate::code::{Span, TEMPORARIES};
use crate::error_code::ErrorCode;
use crate::process::Vm;
use crate::process::text::Text;
use crate::process::word::Word;

/// So many saved strings cannot take much of the memory for variables, and are not counted.
const UNCOUNTED: usize = 256;

impl<W: Word> Vm<W> {
    #[inline(always)]
    pub(in crate::process) fn has_room_for(&self, texts: Span) -> bool {
        let end = self.stack.text_end(texts);
        end <= UNCOUNTED && end <= self.stack.texts.len()
    }

    #[inline(always)]
    pub(in crate::process) fn make_room(&mut self, texts: Span) -> Result {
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
    pub(in crate::process) fn save_texts(&mut self, texts: Span, parameters: u16) {
        let (first, end) = (self.stack.text_count as usize, self.stack.text_end(texts));
        let slots = &mut self.stack.texts[first..end];
        self.stack.text_count = end as u32;
        for local in 0..texts.count {
            let argument = &mut self.texts[TEMPORARIES.start.wrapping_add(local)];
            let fresh = if local < parameters {
                argument.replace(Text::default())
            } else {
                Text::default()
            };
            let saved = self.texts[texts.first.wrapping_add(local)].replace(fresh);
            put(&mut slots[usize::from(local)], saved);
        }
    }

    #[inline(always)]
    pub(in crate::process) fn are_all_short(&self, texts: Span) -> bool {
        (0..texts.count).all(|local| self.texts[texts.first.wrapping_add(local)].is_short())
    }

    /// `are_short` is what [`are_all_short`](Self::are_all_short) says of them.
    #[inline(always)]
    pub(in crate::process) fn restore_texts(&mut self, texts: Span, are_short: bool) {
        if !are_short {
            texts.ids().for_each(|local| self.set_text(local, Text::default()));
        }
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

/// For a `place` that is known to have no buffer to let go of.
#[inline(always)]
fn put(place: &mut Text, text: Text) {
    mem::forget(mem::replace(place, text));
}
