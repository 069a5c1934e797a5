//! Arrays as the bytes that they are in an Amiga's memory.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::text::Text;
use super::word::Word;
use crate::host::Mapped;

pub(super) const POINTER_SIZE: usize = 4;

pub(super) struct NumberWindow<W> {
    header: Vec<u8>,
    cells: Rc<[Cell<W>]>,
    is_float: bool,
    /// The last bits written and their value. A float's bytes come one by one, and a half-written
    /// float would not survive conversion.
    latch: Cell<(u64, W)>,
}

impl<W: Word> NumberWindow<W> {
    pub(super) fn new(header: Vec<u8>, cells: Rc<[Cell<W>]>, is_float: bool) -> Self {
        Self { header, cells, is_float, latch: Cell::default() }
    }

    pub(super) fn cell_size(is_float: bool) -> usize {
        if is_float { size_of::<W>() } else { size_of::<i32>() }
    }

    /// The cell with this byte in it, the cell's bits, and the byte's shift.
    fn locate(&self, offset: usize) -> Option<(&Cell<W>, u64, usize)> {
        let (offset, size) =
            (offset.checked_sub(self.header.len())?, Self::cell_size(self.is_float));
        let cell = &self.cells[offset / size];
        let bits = match (self.latch.get(), cell.get()) {
            ((bits, latched), word) if latched == word => bits,
            (_, word) if self.is_float => word.float_in_memory(),
            (_, word) => word.int().cast_unsigned().into(),
        };
        Some((cell, bits, 8 * (size - 1 - offset % size)))
    }
}

impl<W: Word> Mapped for NumberWindow<W> {
    fn size(&self) -> usize {
        self.header.len() + self.cells.len() * Self::cell_size(self.is_float)
    }

    fn read(&self, offset: usize) -> u8 {
        self.locate(offset)
            .map_or_else(|| self.header[offset], |(_, bits, shift)| (bits >> shift) as u8)
    }

    fn write(&self, offset: usize, byte: u8) {
        if let Some((cell, bits, shift)) = self.locate(offset) {
            let bits = bits & !(0xFF << shift) | u64::from(byte) << shift;
            cell.set(if self.is_float {
                W::from_float_in_memory(bits)
            } else {
                W::from_int(bits as i32)
            });
            self.latch.set((bits, cell.get()));
        }
    }
}

/// Its cells are pointers to the strings, and cannot be written.
pub(super) struct TextWindow {
    pub(super) header: Vec<u8>,
    pub(super) cells: Rc<[RefCell<Text>]>,
}

impl Mapped for TextWindow {
    fn size(&self) -> usize {
        self.header.len() + self.cells.len() * POINTER_SIZE
    }

    fn read(&self, offset: usize) -> u8 {
        self.header.get(offset).copied().unwrap_or(0)
    }

    fn write(&self, _offset: usize, _byte: u8) {}

    fn pointer_at(&self, offset: usize) -> Option<(Rc<dyn Mapped>, usize)> {
        let offset = offset.checked_sub(self.header.len())?;
        Some((self.cells[offset / POINTER_SIZE].borrow().mapped(), offset % POINTER_SIZE))
    }
}
