//! An extension that the user names.

use std::fmt;
use std::str::FromStr;

use super::catalogue;
use super::release::Release;

/// AMOS has this many slots, from 1.
pub(super) const SLOTS: u8 = 26;

/// Settles which extension a program means: `NAME` or `SLOT=NAME`, where the name may end in a
/// version, or stop after its first word.
///
/// ```
/// assert!("12=turbo".parse::<amos_runtime::ExtensionChoice>().is_ok());
/// ```
#[derive(Clone, Debug, Eq)]
pub struct ExtensionChoice {
    pub(super) slot: Option<u8>,
    /// Indices of releases in the catalogue; never empty.
    releases: Vec<usize>,
    spelled: String,
}

/// Why text names no extension.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChoiceError {
    /// What stands before `=` is no slot.
    #[error("a slot is a number from 1 to {SLOTS}")]
    Slot,
    /// No extension has that name.
    #[error("the known extensions are {}", names())]
    Name,
}

fn names() -> String {
    catalogue::extensions().map(|release| release.name).collect::<Vec<_>>().join(", ")
}

impl ExtensionChoice {
    pub(super) fn releases(&self) -> impl Iterator<Item = &'static Release> {
        self.releases.iter().filter_map(|&index| catalogue::releases().nth(index))
    }
}

/// However each was spelled.
impl PartialEq for ExtensionChoice {
    fn eq(&self, other: &Self) -> bool {
        (self.slot, &self.releases) == (other.slot, &other.releases)
    }
}

/// As the user spelled it.
impl fmt::Display for ExtensionChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled)
    }
}

impl FromStr for ExtensionChoice {
    type Err = ChoiceError;

    fn from_str(text: &str) -> Result<Self, ChoiceError> {
        let (slot, name) = match text.split_once('=') {
            Some((slot, name)) => {
                let slot = slot.trim().parse().ok().filter(|slot| (1..=SLOTS).contains(slot));
                (Some(slot.ok_or(ChoiceError::Slot)?), name)
            }
            None => (None, text),
        };
        let wanted = letters(name);
        let named = |spell: fn(&Release) -> &str| {
            let is_named = |release: &Release| {
                let rest = wanted.strip_prefix(&letters(spell(release)));
                rest.is_some_and(|rest| {
                    rest.is_empty() || release.version.is_some_and(|it| letters(it) == rest)
                })
            };
            let found = catalogue::releases().enumerate().filter(|(_, release)| is_named(release));
            Some(found.map(|(index, _)| index).collect::<Vec<_>>()).filter(|all| !all.is_empty())
        };
        let releases = named(|release| release.name)
            .or_else(|| named(|release| release.name.split(' ').next().unwrap_or_default()));
        Ok(Self { slot, releases: releases.ok_or(ChoiceError::Name)?, spelled: text.into() })
    }
}

fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
