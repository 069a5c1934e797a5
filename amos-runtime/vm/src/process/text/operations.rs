//! The operations on strings. A buffer with one owner is used again, and appended to in place.

use std::mem;
use std::ops::Range;
use std::rc::Rc;

use amos_syntax::Slice;

use super::{Buffer, Short, Text, is_unshared};
use crate::code::{ArrayId, Reg, TEMPORARIES};
use crate::error_code::ErrorCode;
use crate::process::Vm;
use crate::process::word::Word;
use crate::value::MAX_TEXT_LENGTH;

type Result<T = ()> = std::result::Result<T, ErrorCode>;

const MOST_UNUSED: usize = 32;
/// For a needle up to this length, a plain loop beats a vectorised search.
const SHORT_NEEDLE: usize = 12;

impl<W: Word> Vm<W> {
    #[inline(always)]
    pub(in crate::process) fn are_short(&self, a: Reg, b: Reg) -> bool {
        self.texts[a].is_short() && self.texts[b].is_short()
    }

    #[inline(always)]
    pub(in crate::process) fn is_short_join(&self, d: Reg, a: Reg, b: Reg) -> bool {
        let fits = || self.texts[a].len() + self.texts[b].len() <= Short::LONGEST;
        self.are_short(a, b) && self.texts[d].is_short() && fits()
    }

    #[inline(always)]
    pub(in crate::process) fn set_text(&mut self, d: Reg, text: Text) {
        let old = mem::replace(&mut self.texts[d], text);
        self.discard(old);
    }

    #[inline(always)]
    pub(in crate::process) fn copy_text(&mut self, d: Reg, a: Reg) {
        let was_short = self.texts[d].is_short();
        let text = self.texts[a].clone();
        let old = mem::replace(&mut self.texts[d], text);
        if was_short { mem::forget(old) } else { self.discard(old) }
    }

    #[inline(always)]
    pub(in crate::process) fn load_text(&mut self, d: Reg, array: ArrayId, index: i32) -> Result {
        let was_last = self.texts[d].is_last_owner();
        let text = self.arrays[array].text(index)?.borrow().clone();
        let old = self.texts[d].replace(text);
        if was_last {
            self.discard(old)
        } else {
            old.let_go()
        }
        Ok(())
    }

    #[inline(always)]
    pub(in crate::process) fn discard(&mut self, text: Text) {
        match text.into_buffer() {
            Some(buffer) if Rc::strong_count(&buffer) == 1 => self.recycle(buffer),
            _ => {}
        }
    }

    /// Keeps a buffer that is finished with, so that another need not be allocated.
    #[inline(never)]
    fn recycle(&mut self, buffer: Buffer) {
        if self.unused.len() < MOST_UNUSED && is_unshared(&buffer) {
            self.unused.push(buffer);
        }
    }

    /// Gives `d` a long string. `build` may read the `sources`, and `d` may be one of them.
    #[inline(always)]
    fn produce(&mut self, d: Reg, sources: &[Reg], build: impl FnOnce(&Self, &mut Vec<u8>)) {
        let is_free = self.texts[d].unshared().is_some() && !sources.contains(&d);
        let own = is_free.then(|| mem::take(&mut self.texts[d]).into_buffer()).flatten();
        let buffer = own.or_else(|| self.unused.pop()).unwrap_or_default();
        buffer.borrow_mut().clear();
        build(self, &mut buffer.borrow_mut());
        self.set_text(d, buffer.into());
    }

    #[inline(always)]
    fn short(&self, bytes: &[u8]) -> Option<Short> {
        if self.sees_sharing { None } else { Short::new(bytes) }
    }

    #[inline(always)]
    pub(in crate::process) fn set_bytes(&mut self, d: Reg, bytes: &[u8]) -> Result {
        match self.short(bytes) {
            Some(short) => self.set_text(d, short.into()),
            None => self.set_long(d, bytes)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn set_long(&mut self, d: Reg, bytes: &[u8]) -> Result {
        check_length(bytes.len())?;
        self.produce(d, &[], |_, out| out.extend_from_slice(bytes));
        Ok(())
    }

    #[inline(always)]
    pub(in crate::process) fn chr(&mut self, d: Reg, a: Reg) -> Result {
        let code = u8::try_from(self.int(a)).map_err(|_| ErrorCode::ILLEGAL_CALL)?;
        match self.short(&[code]) {
            Some(short) => self.set_text(d, short.into()),
            None => self.set_long_character(d, code),
        }
        Ok(())
    }

    #[inline(never)]
    fn set_long_character(&mut self, d: Reg, code: u8) {
        self.produce(d, &[], |_, out| out.push(code));
    }

    #[inline(always)]
    pub(in crate::process) fn join(&mut self, d: Reg, a: Reg, b: Reg) -> Result {
        if let (Ok(a), Ok(b)) = (self.texts[a].short(), self.texts[b].short())
            && let Some(joined) = a.joined(b)
        {
            self.set_text(d, joined.into());
            return Ok(());
        }
        self.join_long(d, a, b)
    }

    #[inline(never)]
    fn join_long(&mut self, d: Reg, a: Reg, b: Reg) -> Result {
        let length = self.texts[a].len() + self.texts[b].len();
        check_length(length)?;
        match self.texts[d].unshared().filter(|_| d == a && a != b) {
            Some(own) => self.texts[b].append_to(&mut own.borrow_mut()),
            None => self.produce(d, &[a, b], |vm, out| {
                out.reserve(length + Short::LONGEST + 1);
                vm.texts[a].append_to(out);
                vm.texts[b].append_to(out);
            }),
        }
        Ok(())
    }

    #[inline(never)]
    pub(in crate::process) fn instr(&mut self, d: Reg, a: Reg, b: Reg, from: Reg) -> Result {
        let from = count(self.int(from))?.saturating_sub(1);
        let found = find(&self.texts[a].bytes(), &self.texts[b].bytes(), from);
        self.set_int(d, found.map_or(0, |index| index as i32 + 1));
        Ok(())
    }

    /// Position 0 acts as 1, and a slice is cut to the string.
    #[inline(always)]
    pub(in crate::process) fn slice(
        &self,
        slice: Slice,
        text: Reg,
        start: Reg,
        wanted: Reg,
    ) -> Result<Range<usize>> {
        let (length, wanted) = (self.texts[text].len(), count(self.int(wanted))?);
        let first = match slice {
            Slice::Left => 0,
            Slice::Right => length.saturating_sub(wanted),
            Slice::Mid => count(self.int(start))?.saturating_sub(1).min(length),
        };
        Ok(first..first + wanted.min(length - first))
    }

    #[inline(always)]
    pub(in crate::process) fn cut(&mut self, d: Reg, a: Reg, range: Range<usize>) {
        let short = match self.texts[a].short() {
            Ok(whole) => Some(whole.part(range.clone())),
            Err(whole) => self.short(&whole.borrow()[range.clone()]),
        };
        match short {
            Some(short) => self.set_text(d, short.into()),
            None => self.cut_long(d, a, range),
        }
    }

    #[inline(never)]
    fn cut_long(&mut self, d: Reg, a: Reg, range: Range<usize>) {
        self.produce(d, &[a], |vm, out| out.extend_from_slice(&vm.texts[a].bytes()[range]));
    }

    #[inline(never)]
    pub(in crate::process) fn overwrite(&mut self, d: Reg, range: Range<usize>, a: Reg) {
        if self.texts[d].unshared().is_none() {
            self.cut_long(d, d, 0..self.texts[d].len());
        }
        let Some(mut target) = self.texts[d].unshared().map(|own| own.borrow_mut()) else {
            return;
        };
        if a == d {
            // AMOS copies forwards, byte by byte, so a string written over itself repeats its
            // start.
            range.enumerate().for_each(|(from, to)| target[to] = target[from]);
        } else {
            let source = self.texts[a].bytes();
            target[range].iter_mut().zip(source.iter()).for_each(|(old, &new)| *old = new);
        }
    }

    #[inline(always)]
    pub(in crate::process) fn store_text(&mut self, array: ArrayId, index: i32, a: Reg) -> Result {
        if !self.texts[a].is_short() {
            self.claim_space(self.texts[a].size())?;
        }
        let cell = self.arrays[array].text(index)?;
        // A temporary is finished with, and lets go of its buffer.
        let text = &mut self.texts[a];
        let old =
            cell.replace(if TEMPORARIES.contains(&a) { mem::take(text) } else { text.clone() });
        self.discard(old);
        Ok(())
    }

    #[inline(always)]
    pub(in crate::process) fn swap_texts(&self, arrays: [ArrayId; 2], indices: [Reg; 2]) -> Result {
        let cell = |which: usize| self.arrays[arrays[which]].text(self.int(indices[which]));
        let (a, b) = (cell(0)?, cell(1)?);
        if !std::ptr::eq(a, b) {
            a.replace(b.replace(a.take()));
        }
        Ok(())
    }
}

#[inline(always)]
fn check_length(length: usize) -> Result {
    if length > MAX_TEXT_LENGTH { Err(ErrorCode::STRING_TOO_LONG) } else { Ok(()) }
}

#[inline(always)]
fn count(n: i32) -> Result<usize> {
    usize::try_from(n).map_err(|_| ErrorCode::ILLEGAL_CALL)
}

/// The index of `needle` at or after `from`. The empty string is found nowhere.
#[inline(always)]
fn find(haystack: &[u8], needle: &[u8], from: usize) -> Option<usize> {
    let (&first, rest) = needle.split_first()?;
    let tail = haystack.get(from..)?;
    // Trying each place is quickest for a short needle, but quadratic for a long one.
    if rest.len() > SHORT_NEEDLE {
        return memchr::memmem::find(tail, needle).map(|at| from + at);
    }
    let starts = tail.get(..tail.len().checked_sub(rest.len())?)?;
    let matches = |&at: &usize| rest.iter().zip(&tail[at + 1..]).all(|(a, b)| a == b);
    memchr::memchr_iter(first, starts).find(matches).map(|at| from + at)
}
