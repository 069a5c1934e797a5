//! Strings. Assignment shares the bytes, as in AMOS; a buffer with one owner is used again.

use std::cell::{Ref, RefCell};
use std::cmp::Ordering;
use std::mem;
use std::ops::Range;
use std::rc::Rc;

use amos_syntax::Slice;

use super::Vm;
use super::word::Word;
use crate::code::{Reg, TEMPORARIES, TextOp};
use crate::error_code::ErrorCode;
use crate::host::Mapped;
use crate::value::MAX_TEXT_LENGTH;

type Result<T = ()> = std::result::Result<T, ErrorCode>;

/// In memory, a word with the length stands before the characters.
pub(super) const LENGTH_WORD: usize = 2;
/// What a string takes on the host besides its characters.
const OVERHEAD: usize = 64;
const MOST_UNUSED: usize = 32;
/// Up to this length, a plain loop beats a call of a vectorised routine.
const SHORT: usize = 12;

#[derive(Clone, Default)]
pub(super) struct Text(Rc<RefCell<Vec<u8>>>);

impl Text {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self(Rc::new(RefCell::new(bytes)))
    }

    #[inline]
    pub(super) fn bytes(&self) -> Ref<'_, Vec<u8>> {
        self.0.borrow()
    }

    /// The buffer, if no other variable and no address refers to it.
    #[inline]
    fn unshared(&mut self) -> Option<&mut Vec<u8>> {
        Rc::get_mut(&mut self.0).map(RefCell::get_mut)
    }

    /// The same for all the variables that share it.
    pub(super) fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub(super) fn mapped(&self) -> Rc<dyn Mapped> {
        self.0.clone()
    }

    /// The memory that the string takes.
    #[inline]
    pub(super) fn size(&self) -> usize {
        self.bytes().capacity() + OVERHEAD
    }

    /// This owner's share of that.
    pub(super) fn footprint(&self) -> usize {
        self.size() / Rc::strong_count(&self.0)
    }
}

impl Mapped for RefCell<Vec<u8>> {
    fn size(&self) -> usize {
        LENGTH_WORD + self.borrow().len()
    }

    fn read(&self, offset: usize) -> u8 {
        let bytes = self.borrow();
        match offset.checked_sub(LENGTH_WORD) {
            Some(index) => bytes[index],
            None => (bytes.len() as u16).to_be_bytes()[offset],
        }
    }

    fn write(&self, offset: usize, byte: u8) {
        if let Some(index) = offset.checked_sub(LENGTH_WORD) {
            self.borrow_mut()[index] = byte;
        }
    }
}

impl<W: Word> Vm<W> {
    #[inline(always)]
    pub(super) fn text_op(&mut self, op: &TextOp) -> Result {
        match *op {
            TextOp::Move { d, a } => self.texts[d] = self.texts[a].clone(),
            TextOp::Join { d, a, b } => self.join(d, a, b)?,
            TextOp::Compare { relation, d, a, b } => {
                let holds = relation.holds(order(&self.texts[a].bytes(), &self.texts[b].bytes()));
                self.set_int(d, -i32::from(holds));
            }
            TextOp::Len { d, a } => {
                let length = self.texts[a].bytes().len();
                self.set_int(d, length as i32);
            }
            TextOp::Asc { d, a } => {
                let code = self.texts[a].bytes().first().copied();
                self.set_int(d, code.unwrap_or(0).into());
            }
            TextOp::Chr { d, a } => {
                let code = u8::try_from(self.int(a)).map_err(|_| ErrorCode::ILLEGAL_CALL)?;
                self.produce(d, |_, out| out.push(code));
            }
            TextOp::Instr { d, a, b, from } => {
                let from = count(self.int(from))?.saturating_sub(1);
                let found = find(&self.texts[a].bytes(), &self.texts[b].bytes(), from);
                self.set_int(d, found.map_or(0, |index| index as i32 + 1));
            }
            TextOp::Slice { slice, d, a, start, count } => {
                let range = self.slice(slice, a, start, count)?;
                self.produce(d, |vm, out| append(out, &vm.texts[a].bytes()[range]));
            }
            TextOp::Overwrite { slice, d, a, start, count } => {
                let range = self.slice(slice, d, start, count)?;
                self.overwrite(d, range, a);
            }
            TextOp::Load { d, array, index } => {
                let cell = self.arrays[usize::from(array)].text(self.int(index))?;
                self.texts[d] = cell.borrow().clone();
            }
            TextOp::Store { array, index, a } => self.store_text(array, self.int(index), a)?,
            TextOp::Swap { arrays, indices } => {
                let cell = |which: usize| {
                    self.arrays[usize::from(arrays[which])].text(self.int(indices[which]))
                };
                let (a, b) = (cell(0)?, cell(1)?);
                if !std::ptr::eq(a, b) {
                    a.swap(b);
                }
            }
        }
        Ok(())
    }

    /// Builds a string in the spare buffer, whose place the old value of `d` then takes.
    #[inline(always)]
    pub(super) fn produce(&mut self, d: Reg, build: impl FnOnce(&Self, &mut Vec<u8>)) {
        let mut buffer = mem::take(&mut self.spare);
        buffer.clear();
        build(self, &mut buffer);
        match self.texts[d].unshared() {
            Some(old) => self.spare = mem::replace(old, buffer),
            None => self.replace_shared(d, buffer),
        }
    }

    #[inline(never)]
    fn replace_shared(&mut self, d: Reg, buffer: Vec<u8>) {
        self.texts[d] = self.unused.pop().unwrap_or_default();
        self.spare = self.texts[d].0.replace(buffer);
    }

    /// Keeps a string that is finished with, so that another need not be allocated.
    #[inline]
    pub(super) fn recycle(&mut self, mut text: Text) {
        if self.unused.len() < MOST_UNUSED && text.unshared().is_some() {
            self.unused.push(text);
        }
    }

    #[inline(never)]
    fn join(&mut self, d: Reg, a: Reg, b: Reg) -> Result {
        if self.texts[a].bytes().len() + self.texts[b].bytes().len() > MAX_TEXT_LENGTH {
            return Err(ErrorCode::STRING_TOO_LONG);
        }
        if d == a && a != b && self.texts[d].unshared().is_some() {
            append(&mut self.texts[d].0.borrow_mut(), &self.texts[b].bytes());
        } else {
            self.produce(d, |vm, out| {
                append(out, &vm.texts[a].bytes());
                append(out, &vm.texts[b].bytes());
            });
        }
        Ok(())
    }

    /// Position 0 acts as 1, and a slice is cut to the string.
    #[inline(always)]
    fn slice(&self, slice: Slice, text: Reg, start: Reg, wanted: Reg) -> Result<Range<usize>> {
        let (length, wanted) = (self.texts[text].bytes().len(), count(self.int(wanted))?);
        let first = match slice {
            Slice::Left => 0,
            Slice::Right => length.saturating_sub(wanted),
            Slice::Mid => count(self.int(start))?.saturating_sub(1).min(length),
        };
        Ok(first..first + wanted.min(length - first))
    }

    #[inline(never)]
    fn overwrite(&mut self, d: Reg, range: Range<usize>, a: Reg) {
        if self.texts[d].unshared().is_none() {
            self.produce(d, |vm, out| append(out, &vm.texts[d].bytes()));
        }
        let mut target = self.texts[d].0.borrow_mut();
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
    fn store_text(&mut self, array: u16, index: i32, a: Reg) -> Result {
        self.claim_space(self.texts[a].size())?;
        let cell = self.arrays[usize::from(array)].text(index)?;
        let old = cell.replace(self.texts[a].clone());
        // A temporary is finished with, and can take over the old buffer.
        if TEMPORARIES.contains(&a) {
            self.texts[a] = old;
        }
        Ok(())
    }
}

#[inline(always)]
fn count(n: i32) -> Result<usize> {
    usize::try_from(n).map_err(|_| ErrorCode::ILLEGAL_CALL)
}

/// Single characters are so common that a call of `memcpy` for each would dominate.
#[inline(always)]
fn append(out: &mut Vec<u8>, bytes: &[u8]) {
    match *bytes {
        [byte] => out.push(byte),
        _ => out.extend_from_slice(bytes),
    }
}

#[inline(always)]
fn order(a: &[u8], b: &[u8]) -> Ordering {
    if a.len() > SHORT {
        return a.cmp(b);
    }
    let difference = a.iter().zip(b).find(|(a, b)| a != b);
    difference.map_or(a.len().cmp(&b.len()), |(a, b)| a.cmp(b))
}

/// The index of `needle` at or after `from`. The empty string is found nowhere.
#[inline(never)]
fn find(haystack: &[u8], needle: &[u8], from: usize) -> Option<usize> {
    let (&first, rest) = needle.split_first()?;
    let tail = haystack.get(from..)?;
    // Trying each place is quickest for a short needle, but quadratic for a long one.
    if rest.len() > SHORT {
        return memchr::memmem::find(tail, needle).map(|at| from + at);
    }
    let starts = tail.get(..tail.len().checked_sub(rest.len())?)?;
    let matches = |&at: &usize| rest.iter().zip(&tail[at + 1..]).all(|(a, b)| a == b);
    memchr::memchr_iter(first, starts).find(matches).map(|at| from + at)
}
