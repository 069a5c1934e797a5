//! A short string or a pointer to a long one, in two words.
#![allow(
    unsafe_code,
    reason = "an enum is moved as one vector, which waits for the stores of its halves: calls with \
              strings took twice as long"
)]

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::ptr;
use std::rc::Rc;

use super::short::Short;

pub(in crate::process) type Buffer = Rc<RefCell<Vec<u8>>>;

/// No short string has this as its low word.
const LONG: u64 = u64::MAX;
const POINTER_BYTES: usize = size_of::<usize>();

/// Where the code [can tell](crate::code::Code::sees_sharing) which strings share their bytes, only
/// empty ones are short.
pub(in crate::process) struct Text {
    low: u64,
    /// If `low` is [`LONG`], this is from `Rc::into_raw` and owns a count. Otherwise it is as much of
    /// the high word as it has room for.
    pointer: *const RefCell<Vec<u8>>,
    rest: [u8; 8 - POINTER_BYTES],
}

impl From<Short> for Text {
    #[inline(always)]
    fn from(Short { high, low }: Short) -> Self {
        // The length is below 16, so this changes nothing; but it rules out `LONG`.
        let low = low & !0xF0;
        let rest = *high.to_le_bytes().last_chunk().unwrap_or(&[0; _]);
        Self { low, pointer: ptr::without_provenance(high as usize), rest }
    }
}

impl From<Buffer> for Text {
    #[inline(always)]
    fn from(buffer: Buffer) -> Self {
        Self { low: LONG, pointer: Rc::into_raw(buffer), rest: [0; _] }
    }
}

impl Text {
    #[inline(always)]
    pub(in crate::process) fn is_short(&self) -> bool {
        self.low != LONG
    }

    /// The string itself, or else its buffer.
    #[inline(always)]
    pub(super) fn short(&self) -> Result<Short, &RefCell<Vec<u8>>> {
        if !self.is_short() {
            // SAFETY: its count keeps the buffer alive.
            return Err(unsafe { &*self.pointer });
        }
        let mut high = (self.pointer.addr() as u64).to_le_bytes();
        if let Some(end) = high.last_chunk_mut() {
            *end = self.rest;
        }
        Ok(Short { high: u64::from_le_bytes(high), low: self.low })
    }

    #[inline(always)]
    pub(super) fn with_buffer<T>(&self, look: impl FnOnce(&Buffer) -> T) -> Option<T> {
        // SAFETY: the pointer is from `into_raw`, and its count stays with it.
        (!self.is_short()).then(|| look(&ManuallyDrop::new(unsafe { Rc::from_raw(self.pointer) })))
    }

    /// As `mem::replace`, but word by word.
    #[inline(always)]
    pub(in crate::process) fn replace(&mut self, new: Self) -> Self {
        // SAFETY: it reads through a reference. Being volatile keeps it from joining its neighbour.
        let old = Self { low: unsafe { ptr::read_volatile(&self.low) }, ..*self };
        std::mem::forget(std::mem::replace(self, new));
        old
    }

    #[inline(always)]
    pub(super) fn into_buffer(self) -> Option<Buffer> {
        let text = ManuallyDrop::new(self);
        // SAFETY: the pointer is from `into_raw`, and its count goes with the result.
        (!text.is_short()).then(|| unsafe { Rc::from_raw(text.pointer) })
    }
}

impl Clone for Text {
    #[inline(always)]
    fn clone(&self) -> Self {
        std::mem::forget(self.with_buffer(Rc::clone));
        Self { ..*self }
    }
}

impl Drop for Text {
    #[inline(always)]
    fn drop(&mut self) {
        /// Dropping it in line would give a routine a variable on the stack, and so a real call.
        #[inline(never)]
        fn release(_: Buffer) {}
        if !self.is_short() {
            // SAFETY: the pointer is from `into_raw`, and its count ends here.
            release(unsafe { Rc::from_raw(self.pointer) });
        }
    }
}
