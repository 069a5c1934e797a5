//! Palettes that follow the time of day, as in Living Worlds.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::gait::fade;
use crate::Rgb;

/// The palettes of a day, which fade into each other and meet again at midnight.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Day(BTreeMap<u32, Arc<[Rgb]>>);

impl Day {
    /// The length of a day.
    pub const SECONDS: u32 = 86_400;

    /// From each palette and its second after midnight. `None` if there are none.
    pub fn new(palettes: impl IntoIterator<Item = (u32, Arc<[Rgb]>)>) -> Option<Self> {
        let wrapped = palettes.into_iter().map(|(at, palette)| (at % Self::SECONDS, palette));
        Some(Self(wrapped.collect())).filter(|day| !day.0.is_empty())
    }

    /// The seconds after midnight that have a palette of their own, in order.
    pub fn times(&self) -> impl ExactSizeIterator<Item = u32> {
        self.0.keys().copied()
    }

    /// Gives `palette` the colours of a second after midnight, as far as the day has them.
    pub fn apply(&self, palette: &mut [Rgb], second: u32) {
        let second = second % Self::SECONDS;
        let before = self.0.range(..=second).next_back().or(self.0.last_key_value());
        let after = self.0.range(second + 1..).next().or(self.0.first_key_value());
        let Some(((&start, from), (&end, to))) = before.zip(after) else {
            return;
        };
        let since_start = |time: u32| ((time + Self::SECONDS - start) % Self::SECONDS) as usize;
        let whole = if start == end { Self::SECONDS as usize } else { since_start(end) };
        for ((colour, &from), &to) in palette.iter_mut().zip(&**from).zip(&**to) {
            *colour = fade(from, to, since_start(second), whole);
        }
    }
}
