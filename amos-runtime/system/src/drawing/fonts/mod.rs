//! The fonts of graphic text: the built-in ones, and those in `Fonts:`.

mod bank;
mod disk;
mod font;

use std::rc::Rc;

use amos_syntax::latin1;
use amos_vm::{ErrorCode, Result};

use crate::files::Files;

pub use font::Font;

/// Programs look fonts up by name, so the built-in one answers to those of Commodore's, in their
/// heights and about their widths.
type StandIn = (&'static str, u8, u8);
const ROM_FONTS: [StandIn; 2] = [("topaz", 8, 8), ("topaz", 10, 9)];
/// What Workbench 1.3 has in `Fonts:`, which many programs take for granted.
const WORKBENCH_FONTS: [StandIn; 14] = [
    ("diamond", 8, 12),
    ("diamond", 12, 20),
    ("emerald", 10, 17),
    ("emerald", 12, 20),
    ("garnet", 8, 9),
    ("garnet", 10, 16),
    ("opal", 8, 9),
    ("opal", 8, 12),
    ("ruby", 8, 8),
    ("ruby", 8, 12),
    ("ruby", 10, 15),
    ("sapphire", 10, 14),
    ("sapphire", 12, 19),
    ("topaz", 8, 11),
];
/// The second is where a boot disk keeps them, and so finds a `Fonts` folder beside the program.
const FOLDERS: [&[u8]; 2] = [b"Fonts:", b"SYS:Fonts/"];
/// The columns of `Font$`.
const NAME_WIDTH: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FontSources {
    Rom,
    Disc,
    Both,
}

#[derive(Clone, Debug)]
struct Listed {
    name: Vec<u8>,
    height: u16,
    is_in_rom: bool,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    BuiltIn { width: u8 },
    File(Vec<u8>),
    Loaded(Rc<Font>),
}

impl Listed {
    fn stand_in((family, width, height): StandIn, is_in_rom: bool) -> Self {
        Self {
            name: format!("{family}.font").into(),
            height: height.into(),
            is_in_rom,
            origin: Origin::BuiltIn { width },
        }
    }
}

/// What `Get Fonts` found, if it has been used, and the fonts that are kept in memory.
#[derive(Debug, Default)]
pub struct Fonts(Option<Vec<Listed>>, Vec<Listed>);

impl Fonts {
    fn get(&mut self, number: usize) -> Result<Option<&mut Listed>> {
        let fonts = self.0.as_mut().ok_or(ErrorCode::FONTS_NOT_EXAMINED)?;
        Ok(fonts.get_mut(number.wrapping_sub(1)))
    }

    /// [Opens](Self::open) a font, which from then on is listed with those of the ROM.
    pub fn keep_in_memory(&mut self, files: &mut Files, path: &[u8], height: u16) -> Result {
        let (font, name) = (Self::open(files, path, height)?, crate::files::split_path(path).1);
        let height = font.height as u16;
        let is_same = |it: &Listed| it.height == height && it.name.eq_ignore_ascii_case(name);
        let in_rom = ROM_FONTS.map(|font| Listed::stand_in(font, true));
        if !in_rom.iter().chain(&self.1).any(is_same) {
            let origin = Origin::Loaded(font);
            self.1.push(Listed { name: name.into(), height, is_in_rom: true, origin });
        }
        Ok(())
    }

    /// The text of `Font$`, which is empty past the last font.
    pub fn describe(&mut self, number: usize) -> Result<Vec<u8>> {
        let describe = |Listed { name, height, is_in_rom, .. }: &mut Listed| {
            let source = if *is_in_rom { "Rom " } else { "Disc" };
            latin1::encode(&format!(
                "{:NAME_WIDTH$.NAME_WIDTH$}{height:<4}{source}",
                latin1::decode(name)
            ))
        };
        Ok(self.get(number)?.map(describe).unwrap_or_default())
    }
}

impl Font {
    /// The font that a screen starts with.
    pub fn system() -> Rc<Self> {
        thread_local!(static SYSTEM: Rc<Font> = Font::built_in(8, 8).into());
        SYSTEM.with(Rc::clone)
    }
}

impl Fonts {
    pub fn examine(&mut self, files: &mut Files, sources: FontSources) {
        let mut fonts = Vec::new();
        if sources != FontSources::Disc {
            fonts.extend(ROM_FONTS.map(|font| Listed::stand_in(font, true)));
            fonts.extend(self.1.iter().cloned());
        }
        if sources != FontSources::Rom {
            let mut found = FOLDERS.into_iter().map(|folder| fonts_in(files, folder));
            let stand_ins = || WORKBENCH_FONTS.map(|font| Listed::stand_in(font, false)).into();
            fonts.extend(found.find(|found| !found.is_empty()).unwrap_or_else(stand_ins));
        }
        self.0 = Some(fonts);
    }

    /// The font with this number in the list. Number 0 is the system's.
    pub fn load(&mut self, files: &mut Files, number: usize) -> Result<Rc<Font>> {
        if number == 0 {
            return Ok(Font::system());
        }
        let missing =
            || ErrorCode::FONT_NOT_AVAILABLE.with(format_args!("the list has no font {number}"));
        self.get(number)?.ok_or_else(missing)?.load(files)
    }

    /// The font with a name such as `topaz.font`, which may have a path, in its nearest height.
    pub fn open(files: &mut Files, name: &[u8], height: u16) -> Result<Rc<Font>> {
        let start = name.iter().rposition(|byte| b":/".contains(byte)).map_or(0, |at| at + 1);
        let (folder, family) = name.split_at(start);
        let mut known = Self::default();
        match folder {
            [] => known.examine(files, FontSources::Both),
            _ => known.0 = Some(fonts_in(files, folder)),
        }
        let sizes = known.0.iter_mut().flatten().filter(|it| it.name.eq_ignore_ascii_case(family));
        let missing = || ErrorCode::FONT_NOT_AVAILABLE.with(latin1::decode(name));
        sizes.min_by_key(|it| it.height.abs_diff(height)).ok_or_else(missing)?.load(files)
    }
}

impl Listed {
    fn load(&mut self, files: &mut Files) -> Result<Rc<Font>> {
        let font: Rc<Font> = match &self.origin {
            Origin::Loaded(font) => font.clone(),
            Origin::BuiltIn { width } => Font::built_in(*width, self.height as u8).into(),
            Origin::File(path) => {
                let font = files.read(path).ok().and_then(|file| disk::parse(&file));
                let detail =
                    || format!("{} is missing or not an Amiga bitmap font", latin1::decode(path));
                font.ok_or_else(|| ErrorCode::FONT_NOT_AVAILABLE.with(detail()))?.into()
            }
        };
        self.origin = Origin::Loaded(font.clone());
        Ok(font)
    }
}

fn fonts_in(files: &mut Files, folder: &[u8]) -> Vec<Listed> {
    let mut fonts = Vec::new();
    for entry in files.list(folder).unwrap_or_default() {
        let name = entry.name.as_bytes();
        if name.to_ascii_lowercase().ends_with(b".font") {
            let contents = files.read(&[folder, name].concat()).unwrap_or_default();
            let listed = |(path, height): (Vec<u8>, u16)| Listed {
                name: name.into(),
                height,
                is_in_rom: false,
                origin: Origin::File([folder, &path].concat()),
            };
            fonts.extend(disk::sizes(&contents).into_iter().flatten().map(listed));
        }
    }
    fonts
}
