//! Finds what a path from the author's own disk means among the files that the user opened.

use std::collections::{BTreeSet, VecDeque};

use super::name::{self, Name};
use super::places::Place;
use super::store::MAX_DEPTH;
use super::volume::Volume;

/// What lies deeper in a larger tree is found only from the folders around the program.
const MOST_INDEXED: usize = 100_000;

/// The paths on one volume, each from its end, so that those with one ending lie together.
pub(super) struct Index(BTreeSet<Vec<Name>>);

fn reversed(path: &[Name]) -> Vec<Name> {
    path.iter().rev().cloned().collect()
}

impl Index {
    pub(super) fn of(volume: &Volume) -> Self {
        let mut paths = BTreeSet::new();
        let mut folders = VecDeque::from([Vec::new()]);
        while let Some(folder) = folders.pop_front().filter(|_| paths.len() < MOST_INDEXED) {
            for entry in volume.list(&folder) {
                let path = name::child(&folder, &entry.name);
                if entry.is_folder() && path.len() < MAX_DEPTH {
                    folders.push_back(path.clone());
                }
                paths.insert(reversed(&path));
            }
        }
        Self(paths)
    }

    fn ending_with(&self, ending: &[Name]) -> impl Iterator<Item = Vec<Name>> {
        let start = reversed(ending);
        let found = self.0.range(start.clone()..).take_while(move |path| path.starts_with(&start));
        found.map(|path| reversed(path))
    }
}

/// An old path is a list of steps, of which the first is the name of its volume.
pub(super) struct Search<'a> {
    /// The program's folder. Nothing beyond its volume is looked at.
    pub(super) home: &'a Place,
    /// What the top of that volume is called, as a folder.
    pub(super) top_name: Option<&'a Name>,
    pub(super) exists: &'a dyn Fn(&Place) -> bool,
    pub(super) index: &'a dyn Fn() -> &'a Index,
}

impl Search<'_> {
    /// What the path names, if that exists. `literal` takes its volume for the program's folder.
    pub(super) fn existing(&self, steps: &[Name], literal: &Place) -> Option<Place> {
        let mut endings = (0..steps.len()).map(|start| &steps[start..]);
        self.nearby(steps)
            .or_else(|| (self.exists)(literal).then(|| literal.clone()))
            .or_else(|| endings.find_map(|it| self.nearby(it).or_else(|| self.anywhere(it))))
    }

    /// Where to make what does not exist: in its folder if that is found, else beside the program.
    pub(super) fn new_place(&self, steps: &[Name], literal: Place) -> Place {
        let Some((name, folder @ [_, ..])) = steps.split_last() else {
            return literal;
        };
        let parent = Place { path: name::parent(&literal.path).to_vec(), ..literal };
        let folder = self.existing(folder, &parent).unwrap_or_else(|| self.home.clone());
        Place { path: name::child(&folder.path, name), ..folder }
    }

    /// In the program's folder, or in the nearest one above it that has `ending`.
    fn nearby(&self, ending: &[Name]) -> Option<Place> {
        let Place { volume, path } = self.home;
        let under = |depth| Place { volume: *volume, path: [&path[..depth], ending].concat() };
        let (first, rest) =
            ending.split_first().filter(|(first, _)| !first.as_bytes().is_empty())?;
        let from_top =
            (Some(first) == self.top_name).then(|| Place { volume: *volume, path: rest.into() });
        (0..=path.len()).rev().map(under).chain(from_top).find(self.exists)
    }

    /// The nearest with `ending`. A bare name says too little to be taken from a stranger's folder.
    fn anywhere(&self, ending: &[Name]) -> Option<Place> {
        let home = &self.home.path;
        let distance = |path: &[Name]| {
            let shared = home.iter().zip(path).take_while(|(a, b)| a == b).count();
            (home.len() - shared, path.len())
        };
        let paths = (self.index)().ending_with(ending);
        let fitting = paths.filter(|path| ending.len() > 1 || path.starts_with(home));
        let mut fitting = Vec::from_iter(fitting.map(|path| (distance(&path), path)));
        fitting.sort();
        let place = |(_, path)| Place { volume: self.home.volume, path };
        fitting.into_iter().map(place).find(self.exists)
    }
}
