//! The font that a look asks for.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FontChoice {
    Monospace,
    Serif,
    SansSerif,
    /// A file or a family.
    Named(String),
}

impl FontChoice {
    pub(crate) fn named(name: &str) -> Self {
        match name.to_lowercase().as_str() {
            "monospace" => Self::Monospace,
            "serif" => Self::Serif,
            "sans-serif" | "sans serif" => Self::SansSerif,
            _ => Self::Named(name.to_owned()),
        }
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Monospace => "monospace",
            Self::Serif => "serif",
            Self::SansSerif => "sans-serif",
            Self::Named(name) => name,
        }
    }
}
