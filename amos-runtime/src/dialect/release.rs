//! One release of an extension: what each of its tokens means.

use std::fmt;
use std::sync::LazyLock;

use amos_syntax::Keyword;

use crate::extension::Extension;
use crate::extensions::EXTENSIONS;

/// The newest release of each extension that is built.
pub(super) static BUILT: LazyLock<Vec<Release>> =
    LazyLock::new(|| EXTENSIONS.iter().map(|extension| Release::newest(extension)).collect());

pub(super) struct Release {
    pub(super) name: &'static str,
    /// `None` for the newest of an extension that is built.
    pub(super) version: Option<&'static str>,
    pub(super) usual_slot: u8,
    pub(super) built: Option<&'static Extension>,
    pub(super) tokens: Vec<(u16, &'static Keyword)>,
}

impl Release {
    fn newest(extension: &'static Extension) -> Self {
        Self {
            name: extension.name,
            version: None,
            usual_slot: extension.slot,
            built: Some(extension),
            tokens: extension.keywords().flat_map(Keyword::by_token).collect(),
        }
    }

    pub(super) fn is_stock(&self) -> bool {
        self.version.is_none() && self.built.is_some_and(|extension| extension.is_stock)
    }

    pub(super) fn keyword_name(&self, token: u16) -> Option<&'static str> {
        self.tokens.iter().find(|&&(own, _)| own == token).map(|(_, keyword)| keyword.name)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.version.map_or(Ok(()), |version| write!(f, " {version}"))
    }
}
