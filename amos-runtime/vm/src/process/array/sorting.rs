//! `Sort` and `Match`.

use std::cell::Cell;
use std::cmp::Ordering;

use amos_syntax::Type;

use crate::code::{ArrayId, Operand};
use crate::cost;
use crate::host::Host;
use crate::process::Vm;
use crate::process::text::Text;
use crate::process::word::Word;
use crate::stop::Result;

impl<W: Word> Vm<W> {
    pub(in crate::process) fn sort(
        &mut self,
        host: &mut impl Host,
        array: ArrayId,
        ty: Type,
    ) -> Result {
        let array = &self.arrays[array];
        let count = array.length()? as i64;
        if ty == Type::Text {
            let mut texts: Vec<_> = array.texts.iter().map(|cell| cell.borrow().clone()).collect();
            texts.sort_unstable_by(Text::order);
            array.texts.iter().zip(texts).for_each(|(cell, text)| drop(cell.replace(text)));
        } else {
            let mut words: Vec<_> = array.numbers.iter().map(Cell::get).collect();
            match ty {
                Type::Int => words.sort_unstable_by_key(|word| word.int()),
                _ => words.sort_unstable_by(|&a, &b| order(ty, a, b)),
            }
            array.numbers.iter().zip(words).for_each(|(cell, word)| cell.set(word));
        }
        host.spend(count * i64::from(count.ilog2()) * cost::COMPARISON);
        Ok(())
    }

    /// The index of `value` in a sorted array, or minus one more than the place where it belongs.
    pub(in crate::process) fn search(&self, array: ArrayId, value: Operand) -> Result<i32> {
        let array = &self.arrays[array];
        let length = array.length()?;
        let found = if value.ty == Type::Text {
            let wanted = &self.texts[value.reg];
            bisect(length, |index| array.texts[index].borrow().order(wanted))
        } else {
            bisect(length, |index| {
                order(value.ty, array.numbers[index].get(), self.words[value.reg])
            })
        };
        Ok(found.map_or_else(|place| -(place as i32 + 1), |index| index as i32))
    }
}

/// Looks at the cells that AMOS looks at, which decides among equal ones and in an unsorted array:
/// it halves its stride down to nothing, and walks on from there.
fn bisect(length: usize, compare: impl Fn(usize) -> Ordering) -> std::result::Result<usize, usize> {
    let (mut first, mut stride) = (0, length / 2);
    while stride > 0 {
        match compare(first + stride) {
            Ordering::Equal => return Ok(first + stride),
            Ordering::Less => first += stride,
            Ordering::Greater => {}
        }
        stride /= 2;
    }
    match (first..length).find(|&index| compare(index).is_ge()) {
        Some(index) if compare(index).is_eq() => Ok(index),
        place => Err(place.unwrap_or(length)),
    }
}

fn order<W: Word>(ty: Type, a: W, b: W) -> Ordering {
    // Adding zero turns -0 into 0.
    let float = |word: W| word.float().into() + 0.0;
    if ty == Type::Float { f64::total_cmp(&float(a), &float(b)) } else { a.int().cmp(&b.int()) }
}
