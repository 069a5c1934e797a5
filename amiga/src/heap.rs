//! A first-fit allocator over a range of addresses.

use std::collections::BTreeMap;
use std::ops::Range;

/// As in Exec, blocks start and end on multiples of 8.
const GRANULE: u32 = 8;

/// Hands out blocks of addresses. It holds no bytes.
#[derive(Debug)]
pub struct Heap {
    /// Start and end of each free block.
    free: BTreeMap<u32, u32>,
    /// Start and end of each block in use.
    used: BTreeMap<u32, u32>,
}

impl Heap {
    /// A heap in which all of `addresses` are free.
    pub fn new(addresses: Range<u32>) -> Self {
        Self { free: [(addresses.start, addresses.end)].into(), used: BTreeMap::new() }
    }

    /// The start of the first free block of `length` bytes, if there is one.
    pub fn allocate(&mut self, length: usize) -> Option<u32> {
        let length = u32::try_from(length.max(1)).ok()?.checked_next_multiple_of(GRANULE)?;
        let (&start, &end) = self.free.iter().find(|&(start, end)| end - start >= length)?;
        self.free.remove(&start);
        if start + length < end {
            self.free.insert(start + length, end);
        }
        self.used.insert(start, start + length);
        Some(start)
    }

    /// Frees the block that starts at `start`, if there is one.
    pub fn free(&mut self, start: u32) {
        let Some(end) = self.used.remove(&start) else {
            return;
        };
        let end = self.free.remove(&end).unwrap_or(end);
        let before = self.free.range(..start).next_back();
        let joined = before.filter(|&(_, &end)| end == start).map_or(start, |(&start, _)| start);
        self.free.insert(joined, end);
    }

    pub(crate) fn shrink(&mut self, start: u32, length: u32) {
        let cut = start + length.next_multiple_of(GRANULE);
        if let Some(&end) = self.used.get(&start).filter(|&&end| cut < end) {
            self.used.extend([(start, cut), (cut, end)]);
            self.free(cut);
        }
    }

    /// Gives up its highest addresses, until no more than `bytes` are free.
    pub(crate) fn confine(&mut self, bytes: u32) {
        let surplus = self.available().saturating_sub(bytes);
        if let Some(mut last) = self.free.last_entry() {
            *last.get_mut() = last.get().saturating_sub(surplus).max(*last.key());
        }
    }

    pub(crate) fn largest(&self) -> u32 {
        self.free.iter().map(|(start, end)| end - start).max().unwrap_or(0)
    }

    pub(crate) fn available(&self) -> u32 {
        self.free.iter().map(|(start, end)| end - start).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freed_neighbours_join() {
        let mut heap = Heap::new(8..104);
        let blocks = [30, 32, 25].map(|length| heap.allocate(length).unwrap());
        assert_eq!(blocks, [8, 40, 72]);
        assert_eq!(heap.allocate(1), None);
        for index in [0, 2, 1] {
            heap.free(blocks[index]);
        }
        assert_eq!(heap.allocate(96), Some(8));
    }
}
