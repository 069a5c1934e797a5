//! A picture on its way into a bank: its colours, what is clear in it, and its cells.

use std::path::PathBuf;
use std::str::FromStr;

use amos_runtime::banks::{ImageBank, SavedImage};
use iff_ilbm::{ColourMode, Picture, Rgb};
use planar::Rgb12;

use super::{Recipe, Unfit, hot_spot, unfit};
use crate::error::Result;
use crate::file::InputFile;
use crate::host::Host;
use crate::picture::{Loss, Opened, colours_needed, is_half_transparent, is_shown};
use crate::source::picture::{load, read};

/// What the blitter can draw, and a screen can be.
pub(super) const LARGEST: (usize, usize) = (1008, 1023);
/// The colours of a screen, without their half-bright twins.
pub(super) const REGISTERS: usize = 32;

/// Which pixels of an image are clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transparency {
    /// Those that its file says; in a bob with a palette and none such, those of colour 0.
    #[default]
    Own,
    /// None.
    Opaque,
    /// Those that its file says, and those of this colour.
    Key(Rgb),
}

impl FromStr for Transparency {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let digits = text.trim_start_matches(['#', '$']);
        match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
            _ if text.eq_ignore_ascii_case("none") => Ok(Self::Opaque),
            (6, Ok([_, colour @ ..])) => Ok(Self::Key(colour)),
            (3, Ok([.., high, low])) => {
                Ok(Self::Key(Rgb12::new(u16::from_be_bytes([high, low])).to_rgb()))
            }
            _ => Err("give a colour such as FF00FF, or none"),
        }
    }
}

pub(super) struct Art {
    pub(super) path: PathBuf,
    pub(super) picture: Picture,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) colours: Vec<Rgb>,
    pub(super) is_shown: Vec<bool>,
    /// Whether colour 0 stands for its clear pixels alone.
    pub(super) is_masked: bool,
    hot_spot: Option<(i16, i16)>,
}

impl Art {
    /// One for each frame. Nothing is masked yet.
    pub(super) fn read(file: &InputFile, host: &Host) -> Result<Vec<Self>> {
        let Opened { animation, facts } = load(file, host)?.viewable()?;
        let note = |text: &str| host.observer.note(format!("{}: {text}", file.path.display()));
        if animation.first().active_ranges().next().is_some() {
            note("a bank keeps no cycling ranges; `Shift Up` turns the colours");
        }
        let (mut arts, mut is_soft, mut room) = (Vec::new(), false, 32 * super::MOST_CHIP_BYTES);
        for frame in animation.frames().take(animation.loop_durations().len()) {
            let picture = frame.picture;
            let (width, height) = (picture.header().width.into(), picture.header().height.into());
            room = room
                .checked_sub(width * height)
                .ok_or_else(|| unfit(&file.path, Unfit::TooMuch))?;
            let alpha = facts.alpha_of(&picture).unwrap_or_else(|| vec![u8::MAX; width * height]);
            is_soft |= alpha.iter().copied().any(is_half_transparent);
            arts.push(Self {
                path: file.path.clone(),
                width,
                height,
                colours: picture.to_rgb().as_chunks().0.into(),
                is_shown: alpha.into_iter().map(is_shown).collect(),
                is_masked: false,
                hot_spot: hot_spot::stored(&file.bytes, &picture),
                picture,
            });
        }
        is_soft.then(|| note(&Loss::HalfTransparency.to_string()));
        Ok(arts)
    }

    /// The registers of a picture that has a palette, less those that a long one does not use.
    pub(super) fn palette_of(file: &InputFile, host: &Host) -> Result<Option<Vec<Rgb12>>> {
        let picture = read(file, host)?.animation.into_first();
        let length = match picture.colour_mode() {
            ColourMode::Indexed if picture.palette().len() > REGISTERS => {
                colours_needed(&picture.indices()).max(REGISTERS)
            }
            ColourMode::Indexed | ColourMode::ExtraHalfBrite => REGISTERS,
            _ => return Ok(None),
        };
        Ok(Some(picture.palette().into_iter().take(length).map(Rgb12::nearest).collect()))
    }

    pub(super) fn is_opaque(&self) -> bool {
        !self.is_shown.contains(&false)
    }

    /// Settles which pixels are clear.
    pub(super) fn mask(&mut self, transparency: Transparency, kind: ImageBank, host: &Host) {
        let is_bob = kind == ImageBank::Sprites;
        match transparency {
            Transparency::Opaque => self.is_shown.fill(true),
            Transparency::Key(key) => {
                for (is_shown, colour) in self.is_shown.iter_mut().zip(&self.colours) {
                    *is_shown &= *colour != key;
                }
            }
            Transparency::Own if is_bob && self.is_opaque() && self.picture.is_indexed() => {
                self.is_shown = self.picture.indices().into_iter().map(|it| it != 0).collect();
                if !self.is_opaque() {
                    host.observer.note(format!(
                        "{}: its colour 0 is taken to be clear; --transparent says otherwise",
                        self.path.display()
                    ));
                }
            }
            Transparency::Own => {}
        }
        self.is_masked = is_bob || !self.is_opaque();
    }

    /// The size of its images, and how many there are across and down.
    pub(super) fn cells(&self, recipe: &Recipe) -> Result<[(usize, usize); 2]> {
        let size = (self.width, self.height);
        let (width, height) = recipe.cell.map_or(size, |(wide, high)| (wide.into(), high.into()));
        let count = |whole: usize, part| whole.checked_div(part).unwrap_or(0);
        let (across, down) = (count(self.width, width), count(self.height, height));
        let why = match recipe.cell {
            _ if width > LARGEST.0 || height > LARGEST.1 => Unfit::TooLarge(width, height),
            Some(cell) if across * down == 0 => Unfit::NoCell { size, cell },
            _ if across * down > super::MOST_IMAGES => Unfit::TooMany,
            _ => return Ok([(width, height), (across, down)]),
        };
        Err(unfit(&self.path, why))
    }

    /// Its images, given the value of each pixel.
    pub(super) fn cut(
        &self,
        pixels: &[u8],
        depth: usize,
        recipe: &Recipe,
        host: &Host,
    ) -> Result<Vec<SavedImage>> {
        let [(width, height), (across, down)] = self.cells(recipe)?;
        let (size, used) = ((self.width, self.height), (across * width, down * height));
        if used != size {
            host.observer.warn(format!(
                "{}: {}x{} is no whole number of cells, so only its top left {}x{} is used",
                self.path.display(),
                size.0,
                size.1,
                used.0,
                used.1,
            ));
        }
        let own = self.hot_spot.filter(|_| recipe.cell.is_none());
        let hot_spot =
            recipe.hot_spot.map(|it| it.within(width, height)).or(own).unwrap_or_default();
        let image = |cell: usize| {
            let corner = cell / across * height * self.width + cell % across * width;
            let rows = pixels[corner..].chunks(self.width).take(height);
            let pixels = rows.flat_map(|row| &row[..width]).copied().collect();
            SavedImage { width, height, depth, hot_spot, pixels }
        };
        let mut images: Vec<_> = (0..across * down).map(image).collect();
        // The last row of a sheet is seldom full.
        let is_drawn =
            |image: &SavedImage| !self.is_masked || image.pixels.iter().any(|&it| it != 0);
        images.truncate(images.iter().rposition(is_drawn).unwrap_or(0) + 1);
        if recipe.trim && self.is_masked {
            images = images.into_iter().map(trimmed).collect();
        }
        Ok(images)
    }
}

/// Its hot spot stays on the same pixel. One pixel is left of an image that is all clear.
fn trimmed(image: SavedImage) -> SavedImage {
    let drawn = || (0..image.pixels.len()).filter(|&at| image.pixels[at] != 0);
    let (columns, rows) =
        (|| drawn().map(|at| at % image.width), || drawn().map(|at| at / image.width));
    let [left, top] = [columns().min(), rows().min()].map(Option::unwrap_or_default);
    let [right, bottom] = [columns().max(), rows().max()].map(Option::unwrap_or_default);
    let kept = image.pixels.chunks(image.width).take(bottom + 1).skip(top);
    SavedImage {
        width: right + 1 - left,
        height: bottom + 1 - top,
        hot_spot: (image.hot_spot.0 - left as i16, image.hot_spot.1 - top as i16),
        pixels: kept.flat_map(|row| &row[left..=right]).copied().collect(),
        ..image
    }
}
