//! A shape as one bit per pixel, in words that line up with the screen's.

use std::ops::Range;

use super::Point;
use super::graphics::Bounds;

/// The bits of screen word `index` that lie in `columns`.
#[inline]
pub(super) fn bits_within(columns: &Range<i32>, index: usize) -> u16 {
    let from_edge = |edge: i32| (0xFFFF_u32 >> (edge - 16 * index as i32).clamp(0, 16)) as u16;
    from_edge(columns.start) & !from_edge(columns.end)
}

/// The screen words that hold `columns`, which are not negative.
#[inline]
pub(super) fn words_of(columns: &Range<i32>) -> Range<usize> {
    columns.start as usize / 16..(columns.end as usize).div_ceil(16)
}

/// No bit outside its bounds is ever set.
#[derive(Clone)]
pub(super) struct Mask {
    /// Not empty, and within a screen.
    pub(super) bounds: Bounds,
    first_word: usize,
    row_words: usize,
    words: Vec<u16>,
}

impl Mask {
    pub(super) fn new(bounds: Bounds) -> Self {
        let words = words_of(&bounds[0]);
        let (first_word, row_words) = (words.start, words.len());
        Self { words: vec![0; row_words * bounds[1].len()], bounds, first_word, row_words }
    }

    fn row_range(&self, y: i32) -> Range<usize> {
        let start = (y - self.bounds[1].start) as usize * self.row_words;
        start..start + self.row_words
    }

    pub(super) fn row(&self, y: i32) -> &[u16] {
        &self.words[self.row_range(y)]
    }

    pub(super) fn row_mut(&mut self, y: i32) -> &mut [u16] {
        let range = self.row_range(y);
        &mut self.words[range]
    }

    /// Sets up to 16 pixels, of which the first is at a point in one of the mask's rows.
    #[inline]
    pub(super) fn add_bits(&mut self, [x, y]: Point, bits: u16) {
        let spread = u32::from(bits) << 16 >> (x & 15);
        for (index, part) in [(x >> 4, spread >> 16), ((x >> 4) + 1, spread)] {
            if let Some(at) = (index as usize).checked_sub(self.first_word)
                && at < self.row_words
            {
                self.row_mut(y)[at] |= part as u16 & bits_within(&self.bounds[0], index as usize);
            }
        }
    }

    /// Sets or clears a run of pixels in one of the mask's rows.
    pub(super) fn set_run(&mut self, columns: Range<i32>, y: i32, is_set: bool) {
        let columns = columns.start.max(self.bounds[0].start)..columns.end.min(self.bounds[0].end);
        if columns.is_empty() {
            return;
        }
        let first_word = self.first_word;
        let row = self.row_mut(y);
        for index in words_of(&columns) {
            let (word, bits) = (&mut row[index - first_word], bits_within(&columns, index));
            *word = if is_set { *word | bits } else { *word & !bits };
        }
    }

    /// The first column of `columns` whose pixel in row `y` is set, or clear; else the end of
    /// `columns`.
    fn find(&self, columns: Range<i32>, y: i32, is_set: bool) -> i32 {
        let row = self.row(y);
        let found = words_of(&columns).find_map(|index| {
            let word = row[index - self.first_word];
            let hits = if is_set { word } else { !word } & bits_within(&columns, index);
            (hits != 0).then(|| 16 * index as i32 + hits.leading_zeros() as i32)
        });
        found.unwrap_or(columns.end)
    }

    /// The run of set pixels around a point that is set.
    fn run_around(&self, [x, y]: Point) -> Range<i32> {
        let (row, before) = (self.row(y), self.bounds[0].start..x);
        let start = words_of(&before).rev().find_map(|index| {
            let gaps = !row[index - self.first_word] & bits_within(&before, index);
            (gaps != 0).then(|| 16 * (index as i32 + 1) - gaps.trailing_zeros() as i32)
        });
        start.unwrap_or(before.start)..self.find(x..self.bounds[0].end, y, false)
    }

    /// The set pixels that can be reached from `seed` without a diagonal step, and how many they
    /// are.
    pub(super) fn region_around(mut self, [x, y]: Point) -> (Self, usize) {
        let mut region = Self::new(self.bounds.clone());
        let mut count = 0;
        let mut to_search = vec![(x..x + 1, y)];
        while let Some((columns, y)) = to_search.pop() {
            let mut x = self.find(columns.clone(), y, true);
            while x < columns.end {
                let run = self.run_around([x, y]);
                self.set_run(run.clone(), y, false);
                region.set_run(run.clone(), y, true);
                count += run.len();
                let neighbours = [y - 1, y + 1].into_iter().filter(|y| self.bounds[1].contains(y));
                to_search.extend(neighbours.map(|y| (run.clone(), y)));
                x = self.find(run.end.min(columns.end)..columns.end, y, true);
            }
        }
        (region, count)
    }
}
