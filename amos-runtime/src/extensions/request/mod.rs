//! The Request extension, which chooses where the system's requesters appear. There are none here.

use amos_syntax::Keyword;

use crate::commands::NO_EFFECT;
use crate::extension::Extension;
use crate::table::keywords;

pub(super) static EXTENSION: Extension =
    Extension { name: "Request", slot: 3, is_stock: true, tables: &[KEYWORDS], start: None };

static KEYWORDS: &[Keyword] = keywords! {
    /// Makes the system's requesters appear in AMOS. No effect here.
    "Request On" { 0x0006 ""; NO_EFFECT }
    /// Answers the system's requesters with Cancel. No effect here.
    "Request Off" { 0x0016 ""; NO_EFFECT }
    /// Makes the system's requesters appear on the Workbench. No effect here.
    "Request Wb" { 0x0028 ""; NO_EFFECT }
};
