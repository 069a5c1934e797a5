//! Numbers that change with time.

use std::fmt;

/// A number, or keyframes joined by straight lines and held before the first and after the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// In order of time, and never empty.
    keys: Vec<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Key {
    seconds: f64,
    value: f64,
}

impl Track {
    pub(crate) fn constant(value: f64) -> Self {
        Self { keys: vec![Key { seconds: 0.0, value }] }
    }

    /// Reads `0.5` or `0s=0,2s=1`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if !text.contains('=') {
            return finite(text).map(Self::constant);
        }
        let key = |pair: &str| {
            let (time, value) = pair.split_once('=')?;
            let time = time.trim();
            let seconds = match time.strip_suffix("ms") {
                Some(milliseconds) => finite(milliseconds)? / 1000.0,
                None => finite(time.strip_suffix('s').unwrap_or(time))?,
            };
            let value = finite(value)?;
            (seconds >= 0.0).then_some(Key { seconds, value })
        };
        let mut keys = text.split(',').map(key).collect::<Option<Vec<_>>>()?;
        keys.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Some(Self { keys })
    }

    /// The value at a moment.
    pub fn at(&self, seconds: f64) -> f64 {
        let passed = self.keys.partition_point(|key| key.seconds <= seconds);
        let before = self.keys[passed.saturating_sub(1)];
        match self.keys.get(passed) {
            Some(after) if passed > 0 => {
                let progress = (seconds - before.seconds) / (after.seconds - before.seconds);
                before.value + (after.value - before.value) * progress
            }
            _ => before.value,
        }
    }

    /// Whether it has this value at every moment.
    pub fn is_always(&self, value: f64) -> bool {
        self.keys.iter().all(|key| key.value == value)
    }

    pub(crate) fn times(&self) -> impl Iterator<Item = f64> {
        self.keys.iter().map(|key| key.seconds)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        self.keys.iter_mut().map(|key| &mut key.value)
    }
}

/// The form that options and preset files take.
impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let [Key { seconds: 0.0, value }] = self.keys[..] {
            return write!(f, "{value}");
        }
        let keys = self.keys.iter().map(|key| format!("{}s={}", key.seconds, key.value));
        f.write_str(&Vec::from_iter(keys).join(","))
    }
}

fn finite(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    number.is_finite().then_some(number)
}
