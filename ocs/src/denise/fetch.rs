//! Consecutive words of every plane, as Agnus hands them over.

use crate::ram::Pointer;

pub const MAX_PLANES: usize = 6;

#[derive(Clone, Copy)]
pub struct Fetch<'a> {
    pub ram: &'a [u8],
    /// Each plane's first word.
    pub pointers: [Pointer; MAX_PLANES],
    /// How far the fetch moves each pointer.
    pub steps: [i32; MAX_PLANES],
    pub shape: Shape,
}

/// How much is fetched, and when.
#[derive(Clone, Copy)]
pub struct Shape {
    pub planes: u16,
    pub words: u16,
    /// The colour clock at which the first word of every plane has arrived.
    pub arrival: u16,
}

impl<'a> Fetch<'a> {
    pub const NOTHING: Self = Self {
        ram: &[],
        pointers: [Pointer::new(0); _],
        steps: [0; _],
        shape: Shape { planes: 0, words: 0, arrival: 0 },
    };

    /// For each plane that is on, memory from its first word to the end.
    #[inline]
    pub fn planes(&self) -> impl Iterator<Item = &'a [u8]> {
        self.pointers.iter().take(self.shape.planes.into()).map(|pointer| pointer.onward(self.ram))
    }

    /// The same fetch, after so many like it.
    #[inline]
    pub fn after(mut self, count: u16) -> Self {
        for (pointer, step) in self.pointers.iter_mut().zip(self.steps) {
            pointer.advance(step.wrapping_mul(count.into()));
        }
        self
    }
}
