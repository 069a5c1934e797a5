//! A first-fit allocator over a range of addresses.

use std::collections::BTreeMap;
use std::ops::Range;

/// As in Exec, blocks start and end on multiples of 8.
const GRANULE: u32 = 8;
/// The addresses are cut into at most so many pages, so that a search can pass over most of them.
const MOST_PAGES: u32 = 1 << 15;
const SMALLEST_PAGE: u32 = 512;

/// Hands out blocks of addresses. It holds no bytes.
#[derive(Debug)]
pub struct Heap {
    /// Start and end of each free block.
    free: BTreeMap<u32, u32>,
    /// Start and end of each block in use.
    used: BTreeMap<u32, u32>,
    available: u32,
    first: u32,
    page_bytes: u32,
    /// A binary tree with its root at 1 and a leaf for each page. Each node has the length of the
    /// longest free block that starts in the pages below it.
    longest: Vec<u32>,
}

impl Heap {
    /// A heap in which all of `addresses` are free.
    pub fn new(addresses: Range<u32>) -> Self {
        let bytes = addresses.len() as u32;
        let page_bytes = bytes.div_ceil(MOST_PAGES).max(SMALLEST_PAGE);
        let pages = bytes.div_ceil(page_bytes).next_power_of_two() as usize;
        let (free, used) = Default::default();
        let (first, longest) = (addresses.start, vec![0; 2 * pages]);
        let mut heap = Self { free, used, available: 0, first, page_bytes, longest };
        heap.add_free(addresses);
        heap
    }

    /// The start of the first free block of `length` bytes, if there is one.
    pub fn allocate(&mut self, length: usize) -> Option<u32> {
        let length = u32::try_from(length.max(1)).ok()?.checked_next_multiple_of(GRANULE)?;
        let (mut node, pages) = ((self.largest() >= length).then_some(1)?, self.longest.len() / 2);
        while node < pages {
            node = 2 * node + usize::from(self.longest[2 * node] < length);
        }
        let start = self.free_in(node - pages).find(|block| block.len() as u32 >= length)?.start;
        self.take(start..start + length);
        Some(start)
    }

    /// Frees the block that starts at `start`, if there is one, and gives its addresses.
    pub fn free(&mut self, start: u32) -> Option<Range<u32>> {
        let end = self.used.remove(&start)?;
        let before = self.free.range(..start).next_back().filter(|&(_, &end)| end == start);
        let first = before.map_or(start, |(&first, _)| first);
        self.remove_free(first);
        let last = self.remove_free(end).unwrap_or(end);
        self.add_free(first..last);
        Some(start..end)
    }

    /// Puts `block` to use, if it is free.
    pub(crate) fn take(&mut self, block: Range<u32>) {
        let around = self.free.range(..=block.start).next_back();
        if let Some((&start, &end)) = around.filter(|&(_, &end)| block.end <= end) {
            self.remove_free(start);
            self.add_free(start..block.start);
            self.add_free(block.end..end);
            self.used.insert(block.start, block.end);
        }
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
        let surplus = self.available.saturating_sub(bytes);
        if let Some((&start, &end)) = self.free.last_key_value() {
            self.remove_free(start);
            self.add_free(start..end.saturating_sub(surplus));
        }
    }

    pub(crate) fn largest(&self) -> u32 {
        self.longest[1]
    }

    pub(crate) fn available(&self) -> u32 {
        self.available
    }

    fn add_free(&mut self, block: Range<u32>) {
        if !block.is_empty() {
            self.free.insert(block.start, block.end);
            self.available += block.len() as u32;
            self.measure_page_of(block.start);
        }
    }

    /// Gives the end of the free block that starts at `start`, if there is one.
    fn remove_free(&mut self, start: u32) -> Option<u32> {
        let end = self.free.remove(&start)?;
        self.available -= end - start;
        self.measure_page_of(start);
        Some(end)
    }

    fn free_in(&self, page: usize) -> impl Iterator<Item = Range<u32>> {
        let first = self.first + page as u32 * self.page_bytes;
        self.free
            .range(first..first.saturating_add(self.page_bytes))
            .map(|(&start, &end)| start..end)
    }

    fn measure_page_of(&mut self, address: u32) {
        let page = ((address - self.first) / self.page_bytes) as usize;
        let mut node = self.longest.len() / 2 + page;
        self.longest[node] = self.free_in(page).map(|block| block.len() as u32).max().unwrap_or(0);
        while node > 1 {
            node /= 2;
            self.longest[node] = self.longest[2 * node].max(self.longest[2 * node + 1]);
        }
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

    #[test]
    fn the_first_gap_that_fits_is_taken_however_many_there_are() {
        let (mut heap, mut blocks) = (Heap::new(0x1000..0x9000), Vec::new());
        for turn in 0..3000 {
            let length = 8 + turn * 37 % 23 * 8;
            let gaps = Vec::from_iter(heap.free.iter().map(|(&start, &end)| (start, end - start)));
            assert_eq!(heap.available(), gaps.iter().map(|gap| gap.1).sum());
            assert_eq!(heap.largest(), gaps.iter().map(|gap| gap.1).max().unwrap_or(0));
            let block = heap.allocate(length);
            assert_eq!(block, gaps.iter().find(|gap| gap.1 as usize >= length).map(|gap| gap.0));
            blocks.extend(block);
            if turn % 3 != 0 || block.is_none() {
                heap.free(blocks.swap_remove(turn * 101 % blocks.len()));
            }
        }
    }
}
