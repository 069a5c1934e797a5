//! Fitting a picture into an Amiga display mode.

mod exact;
mod floppy;
mod palette;
mod pixels;

use iff_ilbm::{ChunkId, ColourMode, Compression, Header, Masking, Picture, Rgb, ViewMode};
use planar::Rgb12;

use super::{Loss, Result, colours_needed, is_half_transparent, is_shown, planes_for};
use exact::{Exact, Fitted};
pub(crate) use palette::Histogram;
pub(crate) use pixels::map as map_pixels;

/// The most planes that every Amiga shows as plain colours.
const OCS_PLANES: u8 = 5;
/// The planes of EHB and of HAM6.
pub const SPECIAL_MODE_PLANES: u8 = 6;
const EHB_REGISTERS: usize = 32;
const HAM6_REGISTERS: usize = 16;
const MAX_INDEXED_PLANES: u8 = 8;
/// A masking and a transparent colour that hide nothing.
const OPAQUE: (Masking, u16) = (Masking::None, 0);
/// Chunks that describe the old pixels, and would misdescribe the new.
const TIED_TO_PIXELS: [ChunkId; 7] = [
    ChunkId::SHAM,
    ChunkId::CTBL,
    ChunkId::PCHG,
    ChunkId::ANHD,
    ChunkId::DPAN,
    ChunkId::TINY,
    ChunkId::CMYK,
];

/// The display mode to fit a picture into.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    /// 1 to 8, 24 or 32. EHB and HAM6 overrule it.
    pub planes: Option<u8>,
    /// Extra Half-Brite.
    pub ehb: bool,
    /// Hold And Modify.
    pub ham6: bool,
    /// Whether errors of colour are spread to the neighbouring pixels.
    pub dither: bool,
}

impl Request {
    /// The picture as a floppy can show it, in the mode asked for or else the nearest to its own.
    pub fn fit_floppy(self, source: Picture, losses: &mut Vec<Loss>) -> Result<Picture> {
        floppy::fit(self, source, losses)
    }

    /// Whether the user asked for a change of mode.
    pub fn is_given(&self) -> bool {
        self.planes.is_some() || self.ehb || self.ham6 || self.dither
    }

    /// Whether it asks for colours without a palette.
    pub fn is_true_colour(&self) -> bool {
        self.planes > Some(MAX_INDEXED_PLANES)
    }

    /// The picture in the mode asked for. It keeps its indices and ranges if they fit.
    pub fn apply(&self, source: Picture, losses: &mut Vec<Loss>) -> Result<Picture> {
        let mode = match self.planes {
            _ if self.ehb => ColourMode::ExtraHalfBrite,
            _ if self.ham6 => ColourMode::Ham6,
            Some(24) if source.alpha().is_none_or(|alpha| is_opaque(&alpha)) => ColourMode::Rgb,
            Some(24 | 32) => ColourMode::Rgba,
            _ => ColourMode::Indexed,
        };
        let planes = self.planes.unwrap_or(source.header().planes);
        match mode {
            ColourMode::Rgb => rebuild(&source, 24, OPAQUE, &source.to_rgb()),
            ColourMode::Rgba => with_alpha_planes(&source, &source.to_rgba()),
            ColourMode::Indexed
                if source.is_indexed() && colours_needed(&source.indices()) <= 1 << planes =>
            {
                repack(&source, planes)
            }
            _ if mode != ColourMode::Indexed && mode == source.colour_mode() => Ok(source),
            ColourMode::ExtraHalfBrite if fits_half_brite(&source) => {
                let mut picture = repack(&source, SPECIAL_MODE_PLANES)?;
                picture.cmap.truncate(EHB_REGISTERS);
                picture.view_mode = picture.view_mode.map(|mode| mode | ViewMode::EHB);
                Ok(picture)
            }
            _ => self.recolour(&source, mode, losses),
        }
    }

    /// Gives the picture a new palette: its own colours if they fit, or else the best of 12 bits.
    fn recolour(
        &self,
        source: &Picture,
        mode: ColourMode,
        losses: &mut Vec<Loss>,
    ) -> Result<Picture> {
        let rgb = source.to_rgb();
        let colours: &[Rgb] = rgb.as_chunks().0;
        let alpha = source.alpha().filter(|alpha| !is_opaque(alpha));
        if alpha.iter().flatten().copied().any(is_half_transparent) {
            losses.push(Loss::HalfTransparency);
        }
        let shows = |at: usize| alpha.as_ref().is_none_or(|alpha| is_shown(alpha[at]));
        let exact = Exact::of(colours, shows);

        let exact_planes = |exact: &Exact| {
            planes_for(exact.len() + usize::from(alpha.is_some())).min(MAX_INDEXED_PLANES)
        };
        let planes = match mode {
            ColourMode::Indexed => {
                self.planes.or(exact.as_ref().map(exact_planes)).unwrap_or(OCS_PLANES)
            }
            _ => SPECIAL_MODE_PLANES,
        };
        let (count, flags) = match mode {
            ColourMode::Ham6 => (HAM6_REGISTERS, ViewMode::HAM),
            ColourMode::ExtraHalfBrite => (EHB_REGISTERS, ViewMode::EHB),
            _ => (1 << planes, ViewMode::default()),
        };
        // As in a Deluxe Paint brush, colour 0 is the transparent one where it can be spared.
        let needs_all = exact.as_ref().is_some_and(|exact| exact.len() == count);
        let masking = match (&alpha, mode) {
            (None, _) => Masking::None,
            (Some(_), ColourMode::Indexed) if !needs_all => Masking::TransparentColour,
            (Some(_), _) => Masking::Plane,
        };
        let reserved = u8::from(masking == Masking::TransparentColour);
        let free = count - usize::from(reserved);

        let fitted = exact.and_then(|exact| exact.fit(free, mode));
        let is_exact = fitted.is_some();
        let Fitted { registers, mut values } = match fitted {
            Some(fitted) => fitted,
            None => {
                let shown = colours.iter().enumerate().filter(|&(at, _)| shows(at));
                let chosen = Histogram::of(shown.map(|(_, &colour)| colour)).choose(free, mode)?;
                let width = source.header().width.into();
                let values = pixels::map(colours, width, &chosen, mode, self.dither);
                Fitted { registers: chosen.into_iter().map(Rgb12::to_rgb).collect(), values }
            }
        };
        if reserved > 0 {
            for (at, value) in values.iter_mut().enumerate() {
                *value = if shows(at) { *value + reserved } else { 0 };
            }
        }

        let mut picture = rebuild(source, planes, (masking, 0), &values)?;
        if let Some(alpha) = alpha {
            picture.set_mask(&alpha)?;
        }
        picture.cmap = [vec![Rgb::default(); reserved.into()], registers].concat();
        picture.cmap.resize(count, Rgb::default());
        picture.view_mode = Some(picture.view_mode.unwrap_or_default() | flags);
        if !is_exact && picture.to_rgb() != rgb {
            let is_ham = mode == ColourMode::Ham6;
            losses.push(if is_ham { Loss::HamColours } else { Loss::Colours(1 << planes) });
        }
        Ok(picture)
    }
}

/// A picture like `source` whose pixels are `rgba`.
pub fn with_alpha_planes(source: &Picture, rgba: &[u8]) -> Result<Picture> {
    rebuild(source, 32, OPAQUE, rgba)
}

fn is_opaque(alpha: &[u8]) -> bool {
    alpha.iter().all(|&value| value == u8::MAX)
}

/// Whether every pixel past colour 31 already has the colour that EHB would give it.
fn fits_half_brite(source: &Picture) -> bool {
    let palette: Vec<_> = source.palette().into_iter().map(Rgb12::from_rgb).collect();
    let fits = |index: usize| match index.checked_sub(EHB_REGISTERS) {
        Some(twin) => twin < EHB_REGISTERS && palette[index] == palette[twin].half_brite(),
        None => true,
    };
    source.is_indexed() && source.indices().into_iter().map(usize::from).all(fits)
}

/// The same indices, colours and ranges in another number of planes.
fn repack(source: &Picture, planes: u8) -> Result<Picture> {
    let transparency = (source.header().masking, source.header().transparent_colour);
    let mut picture = rebuild(source, planes, transparency, &source.indices())?;
    if let Some(alpha) = source.alpha() {
        picture.set_mask(&alpha)?;
    }
    picture.cmap = source.palette();
    picture.cmap.resize(1 << planes, Rgb::default());
    picture.ranges.clone_from(&source.ranges);
    Ok(picture)
}

/// A picture with new pixels and no palette, and all else as in `source`.
fn rebuild(
    source: &Picture,
    planes: u8,
    (masking, transparent_colour): (Masking, u16),
    pixels: &[u8],
) -> Result<Picture> {
    let header = Header {
        planes,
        masking,
        compression: Compression::ByteRun1,
        full_cmap: true,
        transparent_colour,
        ..*source.header()
    };
    let mut picture = Picture::from_pixels(header, pixels)?;
    picture.view_mode = Some(source.view_mode.unwrap_or_default().plain());
    picture.other_chunks.clone_from(&source.other_chunks);
    picture.other_chunks.retain(|chunk| !TIED_TO_PIXELS.contains(&chunk.id));
    Ok(picture)
}
