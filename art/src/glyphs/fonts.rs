//! Finds a shape for each character: in the chosen font, then the built-in one, then any other.

use std::path::Path;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Outline, VariableFont};
use fontdb::{Database, FaceInfo, Stretch, Style};

use super::blocks::Block;
use super::{fold_width, is_katakana};
use crate::Error;
use crate::look::{FontChoice, Look};

/// No font comes near this size, so a larger file is not read to find out.
const LARGEST_FILE: u64 = 512 << 20;
/// M PLUS 1 Code at each of its weights.
const BUILT_IN: [(u16, &[u8]); 6] = [
    (200, include_bytes!("../../fonts/mplus1code-200.otf")),
    (300, include_bytes!("../../fonts/mplus1code-300.otf")),
    (400, include_bytes!("../../fonts/mplus1code-400.otf")),
    (500, include_bytes!("../../fonts/mplus1code-500.otf")),
    (600, include_bytes!("../../fonts/mplus1code-600.otf")),
    (700, include_bytes!("../../fonts/mplus1code-700.otf")),
];

#[rustfmt::skip]
const SERIF_FAMILIES: &[&str] =
    &["DejaVu Serif", "Noto Serif", "Liberation Serif", "Georgia", "Times New Roman", "FreeSerif"];
#[rustfmt::skip]
const SANS_FAMILIES: &[&str] =
    &["DejaVu Sans", "Noto Sans", "Liberation Sans", "Verdana", "Arial", "Helvetica", "FreeSans"];

/// How much a full-width glyph is narrowed to stand in for a half-width character.
const HALF_WIDTH: f32 = 0.72;

/// Read only when the built-in font is not enough.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Blank,
    Block(Block),
    Outline {
        outline: Outline,
        /// The size of one of the outline's units, across and down, in ems.
        unit: [f32; 2],
        is_mirrored: bool,
    },
}

/// The shapes of a look's ramp.
pub(crate) fn ramp_shapes(look: &Look, weight: u16) -> Result<Vec<Shape>, Error> {
    let characters = look.characters();
    let mut shapes = load_shapes(&characters, &look.font, weight)?;
    for (shape, character) in shapes.iter_mut().zip(characters) {
        if let Shape::Outline { is_mirrored, .. } = shape {
            *is_mirrored = look.mirror && is_katakana(character);
        }
    }
    Ok(shapes)
}

/// The shapes of `characters`, in their order.
pub(crate) fn load_shapes(
    characters: &[char],
    font: &FontChoice,
    weight: u16,
) -> Result<Vec<Shape>, Error> {
    let mut search = Search::new(characters, weight);
    match font {
        FontChoice::Monospace => {}
        FontChoice::Named(name) if Path::new(name).is_file() => search.try_file(Path::new(name))?,
        FontChoice::Named(name) => search.try_family(&[name]).ok_or_else(|| no_such(name))?,
        FontChoice::Serif => search.try_family(SERIF_FAMILIES).ok_or_else(|| no_such("serif"))?,
        // The built-in font has no serifs, so it will do where none of these is installed.
        FontChoice::SansSerif => search.try_family(SANS_FAMILIES).unwrap_or_default(),
    }
    let nearest = BUILT_IN.iter().min_by_key(|(own, _)| own.abs_diff(weight));
    nearest.and_then(|(_, data)| search.try_data(data, 0));
    if search.missing().next().is_some() {
        search.try_all_installed();
    }
    let missing = Vec::from_iter(search.missing());
    let shapes = Option::from_iter(search.found.into_iter().map(|(_, shape)| shape));
    shapes.ok_or(Error::MissingCharacters(missing))
}

impl Look {
    /// Whether the built-in font draws all of it, so that it is the same on any computer.
    pub fn has_only_built_in_characters(&self) -> bool {
        let characters = Vec::from_iter(self.characters().into_iter().chain(self.text.chars()));
        let (weight, data) = BUILT_IN[0];
        let mut search = Search::new(&characters, weight);
        search.try_data(data, 0);
        self.font == FontChoice::Monospace && search.missing().next().is_none()
    }
}

fn no_such(name: &str) -> Error {
    Error::NoSuchFont(name.to_owned())
}

struct Search {
    found: Vec<(char, Option<Shape>)>,
    weight: u16,
}

impl Search {
    fn new(characters: &[char], weight: u16) -> Self {
        let without_a_font = |&character: &char| match character {
            _ if character.is_whitespace() => (character, Some(Shape::Blank)),
            _ => (character, Block::of(character).map(Shape::Block)),
        };
        let found = characters.iter().map(without_a_font).collect();
        Self { found, weight }
    }

    fn missing(&self) -> impl Iterator<Item = char> {
        let unfound = self.found.iter().filter(|(_, shape)| shape.is_none());
        unfound.map(|&(character, _)| character)
    }

    fn try_file(&mut self, path: &Path) -> Result<(), Error> {
        let unreadable = |source| Error::UnreadableFont { path: path.to_owned(), source };
        if path.metadata().map_err(unreadable)?.len() > LARGEST_FILE {
            return Err(Error::NotAFont(path.to_owned()));
        }
        let data = std::fs::read(path).map_err(unreadable)?;
        self.try_data(&data, 0).ok_or_else(|| Error::NotAFont(path.to_owned()))
    }

    /// Tries the first of `families` that is installed.
    fn try_family(&mut self, families: &[&str]) -> Option<()> {
        let faces = self.installed_faces();
        let face = families.iter().find_map(|family| {
            let is_named = |(name, _): &(String, _)| name.eq_ignore_ascii_case(family);
            faces.iter().find(|face| face.families.iter().any(is_named))
        })?;
        self.try_face(face)
    }

    fn try_all_installed(&mut self) {
        for face in self.installed_faces() {
            self.try_face(face);
            if self.missing().next().is_none() {
                break;
            }
        }
    }

    /// The plainest faces of the nearest weight come first.
    fn installed_faces(&self) -> Vec<&'static FaceInfo> {
        let mut faces = Vec::from_iter(INSTALLED.faces());
        faces.sort_by_key(|face| {
            (
                face.style != Style::Normal,
                face.stretch != Stretch::Normal,
                face.weight.0.abs_diff(self.weight),
                &face.post_script_name,
            )
        });
        faces
    }

    fn try_face(&mut self, face: &FaceInfo) -> Option<()> {
        INSTALLED.with_face_data(face.id, |data, index| self.try_data(data, index))?
    }

    /// Takes what is still missing from a font. `None` means that the data is no font.
    fn try_data(&mut self, data: &[u8], index: u32) -> Option<()> {
        let mut font = FontRef::try_from_slice_and_index(data, index).ok()?;
        font.set_variation(b"wght", self.weight.into());
        let unit = font.units_per_em()?.recip();
        let outline_of = |character, narrowing: f32| {
            // Glyph 0 is the box that stands for whatever a font lacks.
            let glyph = Some(font.glyph_id(character)).filter(|glyph| glyph.0 != 0)?;
            Some(Shape::Outline {
                outline: font.outline(glyph)?,
                unit: [unit * narrowing, unit],
                is_mirrored: false,
            })
        };
        for (character, shape) in self.found.iter_mut().filter(|(_, shape)| shape.is_none()) {
            let usual = fold_width(*character);
            let narrowing = if usual.is_ascii() { 1.0 } else { HALF_WIDTH };
            *shape = outline_of(*character, 1.0).or_else(|| outline_of(usual, narrowing));
        }
        Some(())
    }
}
