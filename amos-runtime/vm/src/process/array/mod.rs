//! Arrays. Their shape, and all that is done with it, is the same for numbers and for strings.

mod sorting;

use std::cell::{Cell, OnceCell, RefCell};
use std::mem;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use amos_syntax::Type;

use super::Vm;
use super::text::Text;
use super::windows::{NumberWindow, POINTER_SIZE, TextWindow};
use super::word::Word;
use crate::code::{ArrayId, Code, LENGTH_WORD, Place, Reg, budget};
use crate::error_code::ErrorCode;
use crate::host::{Host, Mapped};
use crate::stop::{Result, require, require_that, within};
use crate::value::Value;

const MOST_PARKED_CELLS: usize = 256;
/// As on a 64-bit host, so that `Free` is the same on all.
const TEXT_CELL_BYTES: usize = 24;
const _: () = assert!(size_of::<RefCell<Text>>() <= TEXT_CELL_BYTES);

/// One kind of cell is in use, or neither before `Dim`. Two fields spare the inner loop a tag.
#[derive(Clone, Default)]
pub(super) struct Array<W: Word> {
    numbers: Rc<[Cell<W>]>,
    texts: Rc<[RefCell<Text>]>,
    /// The second of `sizes`, or 0.
    row: u16,
    /// The number of indices in each dimension.
    sizes: Box<[u16]>,
    window: OnceCell<Rc<dyn Mapped>>,
    /// In strict code, what it takes of AMOS's buffer, without its strings.
    own_bytes: usize,
}

#[derive(Default)]
pub(super) struct Arrays<W: Word>(pub(super) Vec<Array<W>>);

impl<W: Word> Index<ArrayId> for Arrays<W> {
    type Output = Array<W>;

    #[inline(always)]
    fn index(&self, array: ArrayId) -> &Array<W> {
        &self.0[usize::from(array)]
    }
}

impl<W: Word> IndexMut<ArrayId> for Arrays<W> {
    #[inline(always)]
    fn index_mut(&mut self, array: ArrayId) -> &mut Array<W> {
        &mut self.0[usize::from(array)]
    }
}

impl<W: Word> Array<W> {
    #[inline(always)]
    pub(super) fn number(&self, index: i32) -> std::result::Result<&Cell<W>, ErrorCode> {
        cell(&self.numbers, index)
    }

    #[inline(always)]
    pub(super) fn text(&self, index: i32) -> std::result::Result<&RefCell<Text>, ErrorCode> {
        cell(&self.texts, index)
    }

    #[inline(always)]
    pub(super) fn has_short_text(&self, index: i32) -> bool {
        self.text(index).is_ok_and(|cell| cell.borrow().is_short())
    }

    /// An index that is out of bounds gives one that has no cell.
    #[inline(always)]
    pub(super) fn flatten(&self, dimension: u8, outer: i32, index: i32) -> i32 {
        let size = u32::from(match dimension {
            1 => self.row,
            _ => self.sizes.get(usize::from(dimension)).copied().unwrap_or(0),
        });
        if index.cast_unsigned() < size && outer.cast_unsigned() <= 0xFFFF {
            (outer.cast_unsigned() * size + index.cast_unsigned()).cast_signed()
        } else {
            -1
        }
    }

    /// For an array of numbers in two dimensions: a cell's index, and its value.
    #[inline(always)]
    pub(super) fn in_grid(
        &self,
        row: i32,
        column: i32,
    ) -> std::result::Result<(i32, W), ErrorCode> {
        let [row, column] = [row, column].map(|index| u64::from(index.cast_unsigned()));
        let flat = row * u64::from(self.row) + column;
        if column >= self.row.into() || flat >= self.numbers.len() as u64 {
            return Err(miss(self.numbers.is_empty()));
        }
        Ok((flat as i32, self.numbers[flat as usize].get()))
    }

    /// The number of indices in each dimension; none before `Dim`.
    pub(super) fn sizes(&self) -> &[u16] {
        &self.sizes
    }

    pub(super) fn value(&self, index: i32, ty: Type) -> Option<Value> {
        Some(match ty {
            Type::Text => Value::Text(self.text(index).ok()?.borrow().bytes().to_vec()),
            Type::Float => Value::Float(self.number(index).ok()?.get().float().into()),
            _ => Value::Int(self.number(index).ok()?.get().int()),
        })
    }

    /// The memory that it takes.
    pub(super) fn footprint(&self) -> usize {
        let texts: usize = self.texts.iter().map(|cell| cell.borrow().footprint()).sum();
        size_of_val(&*self.numbers) + self.texts.len() * TEXT_CELL_BYTES + texts
    }

    /// What it takes of AMOS's buffer, where `text_bytes` counts each string.
    pub(super) fn bytes_in_amos(&self, mut text_bytes: impl FnMut(&Text) -> usize) -> usize {
        self.own_bytes + self.texts.iter().map(|cell| text_bytes(&cell.borrow())).sum::<usize>()
    }

    /// For two arrays that have nothing else.
    #[inline(always)]
    fn exchange_numbers(&mut self, other: &mut Self) {
        mem::swap(&mut self.numbers, &mut other.numbers);
        mem::swap(&mut self.sizes, &mut other.sizes);
        mem::swap(&mut self.row, &mut other.row);
    }

    #[inline(always)]
    fn cell_count(&self) -> usize {
        self.numbers.len() + self.texts.len()
    }

    /// The number of cells, or "Non dimensioned array".
    fn length(&self) -> Result<usize> {
        let length = self.cell_count();
        require(length > 0, ErrorCode::NON_DIMENSIONED_ARRAY)?;
        Ok(length)
    }

    /// The number of dimensions, log2 of a cell's size, then each bound and its stride.
    fn header(&self, cell_size: usize) -> Result<Vec<u8>> {
        let mut header = vec![self.sizes.len() as u8, cell_size.ilog2() as u8];
        let mut stride = self.length()?;
        for &size in &self.sizes {
            stride /= usize::from(size);
            header.extend([size - 1, stride as u16].map(u16::to_be_bytes).as_flattened());
        }
        Ok(header)
    }

    /// The address of the header or, with an index, of that cell.
    pub(super) fn address(
        &self,
        host: &mut impl Host,
        ty: Type,
        index: Option<i32>,
    ) -> Result<u32> {
        let is_float = ty == Type::Float;
        let cell_size =
            if ty == Type::Text { POINTER_SIZE } else { NumberWindow::<W>::cell_size(is_float) };
        let header = self.header(cell_size)?;
        let offset = match index {
            Some(index) => header.len() + within::<usize>(index, ..self.length()?)? * cell_size,
            None => 0,
        };
        let window = self.window.get_or_init(|| match ty {
            Type::Text => Rc::new(TextWindow { header, cells: self.texts.clone() }),
            _ => Rc::new(NumberWindow::new(header, self.numbers.clone(), is_float)),
        });
        Ok(address_of(host, window)? + offset as u32)
    }
}

#[inline(always)]
fn cell<C>(cells: &[C], index: i32) -> std::result::Result<&C, ErrorCode> {
    cells.get(index.cast_unsigned() as usize).ok_or_else(|| miss(cells.is_empty()))
}

#[inline(always)]
fn miss(is_empty: bool) -> ErrorCode {
    std::hint::cold_path();
    if is_empty { ErrorCode::NON_DIMENSIONED_ARRAY } else { ErrorCode::ILLEGAL_CALL }
}

fn blank_cells<C: Clone + Default>(count: usize) -> Rc<[C]> {
    std::iter::repeat_n(C::default(), count).collect()
}

fn address_of(host: &mut impl Host, variable: &Rc<dyn Mapped>) -> Result<u32> {
    Ok(host.address_of(variable).ok_or(ErrorCode::OUT_OF_MEMORY)?)
}

impl<W: Word> Vm<W> {
    /// AMOS works out sizes with 16-bit multiplications, which limits all but the last.
    pub(super) fn dim(&mut self, array: ArrayId, ty: Type, bounds: &[Reg], code: &Code) -> Result {
        let sizes = bounds.iter().map(|&bound| Ok(within(self.int(bound), ..u16::MAX)? + 1));
        let sizes: Box<[u16]> = sizes.collect::<Result<_>>()?;
        let mut count = 1usize;
        for &size in &sizes {
            require_that(count <= 0xFFFF, "all but the last dimension may have 65535 cells")?;
            count *= usize::from(size);
        }
        let cell_size = if ty == Type::Text { TEXT_CELL_BYTES } else { size_of::<W>() };
        self.claim_space(count.saturating_mul(cell_size))?;
        require(self.arrays[array].sizes.is_empty(), ErrorCode::ARRAY_ALREADY_DIMENSIONED)?;
        let in_amos = NumberWindow::<W>::cell_size(ty == Type::Float);
        let bytes = budget::array_bytes(sizes.iter().map(|&size| size.into()), in_amos);
        let own_bytes = if sizes.is_empty() || code.budget.is_none() { 0 } else { bytes };
        self.take_room(own_bytes, own_bytes, code)?;
        let array = &mut self.arrays[array];
        (array.row, array.own_bytes) = (sizes.get(1).copied().unwrap_or(0), own_bytes);
        array.sizes = sizes;
        match ty {
            Type::Text => array.texts = blank_cells(count),
            _ => array.numbers = blank_cells(count),
        }
        Ok(())
    }

    /// Does a `Dim` with the array that an earlier call has left, if that fits. Says whether it has.
    #[inline(always)]
    pub(super) fn unpark_array(&mut self, array: ArrayId, bounds: &[Reg]) -> bool {
        let sizes = self.parked[array].sizes.iter().map(|&size| i32::from(size) - 1);
        let fits = !bounds.is_empty()
            && self.arrays[array].sizes.is_empty()
            && sizes.eq(bounds.iter().map(|&bound| self.int(bound)));
        if fits {
            self.arrays[array].exchange_numbers(&mut self.parked[array]);
        }
        fits
    }

    /// Takes a procedure's array away, unless its `Dim` has not run.
    #[inline(always)]
    pub(super) fn take_array(&mut self, array: ArrayId) -> Option<Array<W>> {
        let has_cells = self.arrays[array].cell_count() > 0;
        has_cells.then(|| mem::replace(&mut self.arrays[array], self.no_array.clone()))
    }

    /// The same, where it is finished with. A small one is kept for the next `Dim`.
    #[inline(always)]
    pub(super) fn park_array(&mut self, array: ArrayId) {
        let (finished, parked) = (&mut self.arrays[array], &mut self.parked[array]);
        let is_small = (1..=MOST_PARKED_CELLS).contains(&finished.numbers.len());
        let is_plain = finished.window.get().is_none() && finished.own_bytes == 0;
        if is_small && is_plain && !finished.sizes.is_empty() {
            finished.numbers.iter().for_each(|cell| cell.set(W::default()));
            finished.exchange_numbers(parked);
        }
        self.take_array(array);
    }

    /// The compiler keeps a number whose address is taken in an array of one cell.
    pub(super) fn varptr(&self, host: &mut impl Host, place: Place) -> Result<u32> {
        let text = match place {
            Place::Register(text) => self.texts[text.reg].mapped(),
            Place::Cell { array, index, ty: Type::Text } => {
                self.arrays[array].text(self.int(index))?.borrow().mapped()
            }
            Place::Cell { array, index, ty } => {
                return self.arrays[array].address(host, ty, Some(self.int(index)));
            }
        };
        Ok(address_of(host, &text)? + LENGTH_WORD as u32)
    }
}
