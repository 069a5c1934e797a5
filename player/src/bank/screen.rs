//! Packs a picture as `Spack` would pack its screen.

use std::str::FromStr;

use amos_runtime::banks::{Format, Mode, SavedBank, SavedPicture};
use iff_ilbm::{ColourMode, Header, Picture, ViewMode};
use planar::Rgb12;

use super::art::{Art, LARGEST};
use super::palette::{self, Shared};
use super::{Recipe, Unfit, unfit};
use crate::error::Result;
use crate::host::Host;
use crate::picture::reduce::{Request, SPECIAL_MODE_PLANES};
use crate::picture::{Loss, mark_resolution};

/// The size of a screen's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resolution {
    /// Half as wide.
    pub hires: bool,
    /// Half as high.
    pub laced: bool,
}

impl FromStr for Resolution {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let (hires, laced) = match text.to_ascii_lowercase().as_str() {
            "lowres" | "lores" => (false, false),
            "hires" => (true, false),
            "laced" => (false, true),
            "hires+laced" => (true, true),
            _ => return Err("give lowres, hires, laced or hires+laced"),
        };
        Ok(Self { hires, laced })
    }
}

impl Art {
    /// The one that is asked for, or that its file names, or else that suits its size at `depth`.
    fn resolution(&self, depth: usize, recipe: &Recipe) -> Resolution {
        let guess = || {
            let header = Header { planes: depth as u8, ..*self.picture.header() };
            let mut picture = Picture::blank(header).ok()?;
            mark_resolution(&mut picture);
            picture.view_mode
        };
        let mode = self.picture.view_mode.or_else(guess).unwrap_or_default();
        let [hires, laced] = [ViewMode::HIRES, ViewMode::LACE].map(|it| mode.contains(it));
        recipe.resolution.unwrap_or(Resolution { hires, laced })
    }

    /// The limit that hires sets on a picture with too many colours for it.
    pub(super) fn most_planes(&self, recipe: &Recipe) -> Option<u8> {
        let depth = usize::from(self.picture.header().planes).min(SPECIAL_MODE_PLANES.into());
        let is_too_deep = depth > Format::DEEPEST_HIRES && self.resolution(depth, recipe).hires;
        is_too_deep.then_some(Format::DEEPEST_HIRES as u8)
    }
}

/// For a picture that shares its palette with no image.
pub(super) fn pack_alone(
    art: Art,
    given: Option<&[Rgb12]>,
    number: u16,
    recipe: &Recipe,
    host: &Host,
) -> Result<SavedBank> {
    let note = |loss: Loss| host.observer.note(format!("{}: {loss}", art.path.display()));
    if art.width > LARGEST.0 || art.height > LARGEST.1 {
        return Err(unfit(&art.path, Unfit::TooLarge(art.width, art.height)));
    }
    (!art.is_opaque()).then(|| note(Loss::Opaque));
    let Request { planes, ehb, ham6, .. } = recipe.mode;
    let is_free = planes.is_none() && !ehb && given.is_none();
    let ham6 = ham6
        || is_free
            && art.picture.colour_mode() == ColourMode::Ham6
            && !art.picture.has_line_palettes();
    if !(ehb || ham6) {
        let request = Request { planes: planes.or(art.most_planes(recipe)), ..recipe.mode };
        return pack(
            &art,
            palette::share(&[&art], given, request, 1, host)?,
            false,
            number,
            recipe,
        );
    }
    if given.is_some() {
        return Err(unfit(&art.path, Unfit::SpecialMode));
    }
    let picture = Request { ham6, ..recipe.mode }.apply(art.picture.clone(), &mut Vec::new())?;
    if picture.to_rgb() != art.colours.as_flattened() {
        host.observer
            .note(format!("{}: its colours are reduced to those of the mode", art.path.display()));
    }
    let palette = picture.palette();
    let colours =
        std::array::from_fn(|index| palette.get(index).map_or(0, |&it| Rgb12::nearest(it).value()));
    let shared =
        Shared { colours, depth: SPECIAL_MODE_PLANES.into(), pixels: vec![picture.indices()] };
    pack(&art, shared, ham6, number, recipe)
}

/// The first pixels of `shared` are those of `art`.
pub(super) fn pack(
    art: &Art,
    shared: Shared,
    ham: bool,
    number: u16,
    recipe: &Recipe,
) -> Result<SavedBank> {
    let Shared { colours, depth, pixels } = shared;
    let Resolution { hires, laced } = art.resolution(depth, recipe);
    if hires && depth > Format::DEEPEST_HIRES {
        return Err(unfit(&art.path, Unfit::DeepHires));
    }
    let (width, height) = (art.width as i32, art.height as i32);
    let format = Format { width, height, depth, mode: Mode { hires, laced, ham } };
    let pixels = pixels.into_iter().next().unwrap_or_default();
    let bank = SavedPicture { format, palette: Some(colours), pixels }.to_bank(number);
    bank.ok_or_else(|| unfit(&art.path, Unfit::TooLarge(art.width, art.height)))
}
