//! What the effect keeps from one frame to the next, only to save making it again.

use std::convert::Infallible;

use crate::develop::Levels;
use crate::look::Look;
use crate::picture::Picture;

/// A value that is made again only when its key changes.
#[derive(Debug)]
pub(super) struct Kept<K, V>(Option<(K, V)>);

impl<K, V> Default for Kept<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Kept<K, V> {
    pub(super) fn try_get<E>(
        &mut self,
        key: K,
        make: impl FnOnce() -> Result<V, E>,
    ) -> Result<&V, E> {
        let entry = match self.0.take().filter(|entry| entry.0 == key) {
            Some(entry) => entry,
            None => (key, make()?),
        };
        Ok(&self.0.insert(entry).1)
    }

    pub(super) fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        let Ok(value) = self.try_get::<Infallible>(key, || Ok(make()));
        value
    }
}

/// The latest picture, developed.
#[derive(Debug, Default)]
pub(super) struct Darkroom(Kept<(u64, Levels), Picture>);

impl Darkroom {
    /// The brightness that a look gives a picture.
    pub(super) fn figure<'a>(
        &'a mut self,
        picture: &'a Picture,
        look: &Look,
        seconds: f64,
    ) -> &'a Picture {
        match Levels::of(look, seconds).filter(|_| picture.has_figure()) {
            Some(levels) => self.0.get((picture.revision(), levels), || levels.develop(picture)),
            None => picture,
        }
    }
}
