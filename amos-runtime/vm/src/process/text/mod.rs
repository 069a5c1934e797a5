//! Strings. A short one is held in its register. Assigning a long one shares its bytes, as in AMOS.

mod operations;
mod packed;
mod short;

use std::cell::{Ref, RefCell};
use std::cmp::Ordering;
use std::mem;
use std::ops::Deref;
use std::rc::Rc;

pub(super) use packed::{Buffer, Text};
use short::Short;

use crate::code::LENGTH_WORD;
use crate::host::Mapped;

/// What a buffer takes on the host besides its characters.
const OVERHEAD: usize = 64;

impl Default for Text {
    #[inline(always)]
    fn default() -> Self {
        Short::EMPTY.into()
    }
}

/// A string's characters, while they are being read.
pub(super) enum Bytes<'a> {
    Short([u8; 16], usize),
    Long(Ref<'a, Vec<u8>>),
}

impl Deref for Bytes<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Short(padded, length) => &padded[..*length],
            Self::Long(bytes) => bytes,
        }
    }
}

impl Text {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Rc::new(RefCell::new(bytes)).into()
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> Bytes<'_> {
        match self.short() {
            Ok(short) => Bytes::Short(short.padded(), short.len()),
            Err(buffer) => Bytes::Long(buffer.borrow()),
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        match self.short() {
            Ok(short) => short.len(),
            Err(buffer) => buffer.borrow().len(),
        }
    }

    #[inline(always)]
    pub(super) fn copy_to(&self, buffer: &mut Vec<u8>) {
        buffer.clear();
        self.append_to(buffer);
    }

    /// A short string is copied with its padding, which takes no call of `memcpy`.
    #[inline(always)]
    fn append_to(&self, buffer: &mut Vec<u8>) {
        match self.short() {
            Ok(short) => {
                let length = buffer.len() + short.len();
                buffer.extend_from_slice(&short.padded());
                buffer.truncate(length);
            }
            Err(own) => buffer.extend_from_slice(&own.borrow()),
        }
    }

    /// 0 for the empty string.
    #[inline(always)]
    pub(super) fn first(&self) -> u8 {
        match self.short() {
            Ok(short) => short.padded()[0],
            Err(buffer) => buffer.borrow().first().copied().unwrap_or(0),
        }
    }

    #[inline(always)]
    pub(super) fn order(&self, other: &Self) -> Ordering {
        match (self.short(), other.short()) {
            (Ok(a), Ok(b)) => a.cmp(&b),
            (Err(a), Err(b)) => a.borrow().cmp(&b.borrow()),
            _ => self.order_of_bytes(other),
        }
    }

    #[inline(never)]
    fn order_of_bytes(&self, other: &Self) -> Ordering {
        self.bytes().cmp(&other.bytes())
    }

    #[inline(always)]
    pub(super) fn is_last_owner(&self) -> bool {
        self.with_buffer(Rc::strong_count) == Some(1)
    }

    /// Drops one that is not the last owner of a buffer, without the call that would free that.
    #[inline(always)]
    pub(super) fn let_go(self) {
        match self.into_buffer() {
            Some(last) if Rc::strong_count(&last) == 1 => mem::forget(last),
            _ => {}
        }
    }

    /// Its buffer, if no other variable and no address refers to that.
    #[inline(always)]
    fn unshared(&self) -> Option<&RefCell<Vec<u8>>> {
        self.short().err().filter(|_| self.with_buffer(is_unshared) == Some(true))
    }

    fn buffer(&self) -> Buffer {
        thread_local!(static EMPTY: Buffer = Buffer::default());
        self.with_buffer(Rc::clone).unwrap_or_else(|| EMPTY.with(Rc::clone))
    }

    /// The same for all the variables that share it.
    pub(super) fn identity(&self) -> usize {
        Rc::as_ptr(&self.buffer()).addr()
    }

    pub(super) fn mapped(&self) -> Rc<dyn Mapped> {
        self.buffer()
    }

    /// The memory that it takes outside its register.
    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        match self.short() {
            Ok(_) => 0,
            Err(buffer) => buffer.borrow().capacity() + OVERHEAD,
        }
    }

    /// This owner's share of that.
    pub(super) fn footprint(&self) -> usize {
        self.with_buffer(Rc::strong_count).map_or(self.len(), |owners| self.size() / owners)
    }
}

#[inline(always)]
fn is_unshared(buffer: &Buffer) -> bool {
    Rc::strong_count(buffer) == 1 && Rc::weak_count(buffer) == 0
}

impl PartialEq for Text {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (self.short(), other.short()) {
            (Ok(a), Ok(b)) => a == b,
            _ => self.len() == other.len() && self.order_of_bytes(other).is_eq(),
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_owner_that_lets_go_leaves_the_buffer_to_the_other() {
        let first = Text::new(b"a string that needs a buffer".to_vec());
        let second = first.clone();
        assert!(!first.is_last_owner() && !Text::default().is_last_owner());
        second.let_go();
        assert!(first.is_last_owner());
        assert_eq!(&*first.bytes(), b"a string that needs a buffer");
    }
}
