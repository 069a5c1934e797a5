//! From AmigaDOS paths to places on volumes.

use std::collections::BTreeMap;

use amos_syntax::latin1;
use amos_vm::{ErrorCode, Result};

use super::name::Name;

/// A file or folder, which need not exist.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    /// An index into the list of volumes.
    pub(super) volume: usize,
    pub(super) path: Vec<Name>,
}

impl Place {
    pub(super) fn root(volume: usize) -> Self {
        Self { volume, path: Vec::new() }
    }

    /// Whether this is `other` or inside it.
    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.volume == other.volume && self.path.starts_with(&other.path)
    }
}

#[derive(Default)]
pub(super) struct Places {
    /// What stands before a colon: volumes and assigns.
    pub(super) names: BTreeMap<Name, Place>,
    /// The program's own folder, and its name on the host.
    pub(super) own: Place,
    pub(super) own_name: Option<Name>,
    /// The program's folder as part of the widest volume that shows it.
    pub(super) home: Place,
    /// The name on the host of that volume's top.
    pub(super) top_name: Option<Name>,
    pub(super) current: Place,
    /// The folders that are volumes themselves, and which volumes.
    nested: Vec<(Place, usize)>,
}

impl Places {
    pub(super) fn assign(&mut self, name: Name, place: Place) {
        self.names.insert(name, place);
    }

    pub(super) fn nest(&mut self, folder: Place, volume: usize) {
        self.nested.push((folder, volume));
    }

    /// Starts in the program's folder as part of the nearest mounted volume that `shows` it, so that
    /// it can reach its neighbours there.
    pub(super) fn start(&mut self, shows: impl Fn(&Place) -> bool) {
        let own = self.own.volume;
        let around = self.nested.iter().filter(|(at, volume)| *volume == own && at.volume != own);
        let around = around.map(|(at, _)| at).filter(|at| shows(at));
        self.current = around.clone().min_by_key(|at| at.path.len()).unwrap_or(&self.own).clone();
        self.home = around.max_by_key(|at| at.path.len()).unwrap_or(&self.own).clone();
    }

    /// The steps of a path that starts at the top of a disk which is not here. The first is that
    /// disk's name, which may be empty.
    pub(super) fn old_path(&self, path: &[u8]) -> Option<Vec<Name>> {
        let text = path.split(|&byte| byte == 0).next()?;
        let (volume, rest) = text.split_at(text.iter().position(|&byte| byte == b':')?);
        let is_present = match volume {
            b"" => {
                self.current.volume != self.own.volume && self.current.volume != self.home.volume
            }
            name => self.names.contains_key(&Name::new(name)),
        };
        let mut steps = vec![Name::new(volume)];
        for step in rest[1..].split_inclusive(|&byte| byte == b'/') {
            match step.strip_suffix(b"/").unwrap_or(step) {
                b"." => {}
                b"" | b".." => _ = steps.pop().filter(|_| !steps.is_empty())?,
                name => steps.push(Name::new(name)),
            }
        }
        (!is_present).then_some(steps)
    }

    /// The place that `path` names, as seen from the current folder.
    pub(super) fn parse(&self, path: &[u8], exists: impl Fn(&Place) -> bool) -> Result<Place> {
        let text = path.split(|&byte| byte == 0).next().unwrap_or_default();
        let error =
            |code: ErrorCode, cause| code.with(format!("\"{}\" {cause}", latin1::decode(text)));
        let (mut place, rest) = match *text.split(|&byte| byte == b':').collect::<Vec<_>>() {
            [rest] => (self.current.clone(), rest),
            [b"", rest] => (Place::root(self.current.volume), rest),
            [volume, rest] => match self.names.get(&Name::new(volume)) {
                Some(place) => (place.clone(), rest),
                None => (self.own.clone(), self.after_own_folder(rest, exists)),
            },
            _ => return Err(error(ErrorCode::ILLEGAL_FILE_NAME, "has two colons")),
        };
        for step in rest.split_inclusive(|&byte| byte == b'/') {
            match step.strip_suffix(b"/").unwrap_or(step) {
                b"." => {}
                b"" | b".." => {
                    let cause = "is outside the program's folder and the mounted volumes";
                    place.path.pop().ok_or_else(|| error(ErrorCode::FILE_NOT_FOUND, cause))?;
                }
                name => place.path.push(Name::new(name)),
            }
        }
        Ok(place)
    }

    /// For a program in a folder called `Zybex`, `DH0:Games/Zybex/Title` means its `Title`, unless
    /// it has a `Games` of its own.
    fn after_own_folder<'a>(&self, path: &'a [u8], exists: impl Fn(&Place) -> bool) -> &'a [u8] {
        let steps: Vec<_> = path.split(|&byte| byte == b'/').map(Name::new).collect();
        let folders = &steps[..steps.len() - 1];
        let first = || Place { volume: self.own.volume, path: steps[..1].to_vec() };
        match folders.iter().position(|step| Some(step) == self.own_name.as_ref()) {
            Some(own) if !exists(&first()) => {
                &path[steps[..=own].iter().map(|step| step.as_bytes().len() + 1).sum()..]
            }
            _ => path,
        }
    }

    /// The place under its innermost volume, so that all routes to a file share one layer.
    pub(super) fn innermost(&self, place: Place) -> Place {
        let around = self.nested.iter().rev().filter(|(at, _)| place.is_within(at));
        match around.max_by_key(|(at, _)| at.path.len()) {
            Some((at, volume)) => {
                Place { volume: *volume, path: place.path[at.path.len()..].to_vec() }
            }
            None => place,
        }
    }
}
