//! One palette for several pictures, in which colour 0 is kept for what is clear.

use iff_ilbm::{ColourMode, Rgb};
use planar::Rgb12;

use super::art::{Art, REGISTERS};
use super::{Unfit, unfit};
use crate::error::Result;
use crate::host::Host;
use crate::picture::planes_for;
use crate::picture::reduce::{Histogram, Request, map_pixels};

/// That of the screen which a program starts with. A shallower bob would leave planes undrawn.
pub(super) const USUAL_DEPTH: usize = 4;
const DEEPEST: usize = REGISTERS.ilog2() as usize;

pub(super) struct Shared {
    pub(super) colours: [u16; REGISTERS],
    pub(super) depth: usize,
    /// For each picture.
    pub(super) pixels: Vec<Vec<u8>>,
}

/// Pictures that already agree keep their indices. Others get their own colours if those fit, and
/// else the best that do. `least_depth` counts only where neither `given` nor `request` sets one.
pub(super) fn share(
    arts: &[&Art],
    given: Option<&[Rgb12]>,
    request: Request,
    least_depth: usize,
    host: &Host,
) -> Result<Shared> {
    let planes = request.planes.map(usize::from);
    let depth_for = |colours| usize::from(planes_for(colours));
    let own: Vec<_> = arts.iter().map(|art| Own::of(art)).collect();
    let agreed = agreed(&own).filter(|it| planes.is_none_or(|planes| it.needed <= 1 << planes));
    let (palette, depth) = match (given, agreed) {
        (Some(given), _) => {
            let depth = planes.unwrap_or(depth_for(given.len()).min(DEEPEST));
            if given.len() > 1 << depth {
                return Err(unfit(&arts[0].path, Unfit::LongPalette(given.len(), 1 << depth)));
            }
            let mut palette = given.to_vec();
            palette.resize(given.len().max(2), Rgb12::default());
            (palette, depth)
        }
        (None, Some(Agreed { palette, needed })) => {
            let length = if palette.len() <= REGISTERS { palette.len() } else { needed };
            (palette, planes.unwrap_or(depth_for(length).max(least_depth)))
        }
        (None, None) => {
            let histogram = Histogram::of(weighted(arts));
            let needed = histogram.len() + usize::from(arts.iter().any(|art| art.is_masked));
            let depth = planes.unwrap_or(depth_for(needed).clamp(least_depth, DEEPEST));
            (choose(arts, &histogram, 1 << depth)?, depth)
        }
    };
    let registers = &palette[..palette.len().min(REGISTERS).min(1 << depth)];
    let fit = |(art, own): (&&Art, Option<Own>)| match own.filter(|it| it.suits(&palette, depth)) {
        Some(own) => own.indices,
        None => map(art, registers, request.dither),
    };
    let pixels: Vec<_> = arts.iter().zip(own).map(fit).collect();
    for (art, pixels) in arts.iter().zip(&pixels) {
        if let Some(change) = change(art, pixels, &palette, registers.len()) {
            host.observer.note(format!("{}: {change}", art.path.display()));
        }
    }
    let colours = std::array::from_fn(|index| palette.get(index).map_or(0, |it| it.value()));
    Ok(Shared { colours, depth, pixels })
}

/// A picture's own indices, where a screen can show them.
struct Own {
    indices: Vec<u8>,
    palette: Vec<Rgb12>,
    used: Vec<usize>,
}

impl Own {
    fn of(art: &Art) -> Option<Self> {
        let mut indices = art.picture.is_indexed().then(|| art.picture.indices())?;
        let mut is_used = [false; 256];
        for (index, &is_shown) in indices.iter_mut().zip(&art.is_shown) {
            match is_shown || !art.is_masked {
                true => is_used[usize::from(*index)] = true,
                false => *index = 0,
            }
        }
        let palette: Vec<_> = art.picture.palette().into_iter().map(Rgb12::nearest).collect();
        for twin in (REGISTERS..is_used.len()).rev() {
            let bright = twin - REGISTERS;
            if is_used[twin]
                && (bright >= REGISTERS || *palette.get(twin)? != palette[bright].half_brite())
            {
                return None;
            }
            is_used[bright] |= is_used[twin] && bright > 0;
        }
        let used: Vec<_> = (0..is_used.len()).filter(|&index| is_used[index]).collect();
        let is_sound = !(art.is_masked && is_used[0]) && used.last() < Some(&palette.len());
        is_sound.then_some(Self { indices, palette, used })
    }

    fn suits(&self, palette: &[Rgb12], depth: usize) -> bool {
        self.used
            .iter()
            .all(|&index| index < 1 << depth && palette.get(index) == Some(&self.palette[index]))
    }
}

struct Agreed {
    palette: Vec<Rgb12>,
    /// The highest index that is used, and one.
    needed: usize,
}

/// The palette that suits every picture as it is, if there is one.
fn agreed(all: &[Option<Own>]) -> Option<Agreed> {
    let all: Vec<_> = all.iter().map(Option::as_ref).collect::<Option<_>>()?;
    let (mut palette, mut needed) = (Vec::new(), 0);
    for own in &all {
        palette.extend(own.palette.iter().skip(palette.len()));
        for &index in &own.used {
            (palette[index], needed) = (own.palette[index], needed.max(index + 1));
        }
    }
    let depth = usize::from(planes_for(needed));
    all.iter().all(|own| own.suits(&palette, depth)).then_some(Agreed { palette, needed })
}

fn shown(art: &Art) -> impl Iterator<Item = Rgb> + Clone {
    let pixels = art.colours.iter().zip(&art.is_shown);
    pixels.filter(|&(_, &is_shown)| is_shown || !art.is_masked).map(|(&colour, _)| colour)
}

/// The pixels to choose colours for. Small bobs count as much as the large picture behind them.
fn weighted<'a>(arts: &'a [&Art]) -> impl Iterator<Item = Rgb> + 'a {
    let of = |is_masked| {
        arts.iter().filter(move |art| art.is_masked == is_masked).flat_map(|art| shown(art))
    };
    of(false).chain(of(true).cycle().take(of(true).count().max(of(false).count())))
}

/// `count` registers, of which no masked picture needs the first.
fn choose(arts: &[&Art], histogram: &Histogram, count: usize) -> Result<Vec<Rgb12>> {
    let count = count.min(REGISTERS);
    let mut registers = histogram.choose(count, ColourMode::Indexed)?;
    let mut is_needed = vec![false; count];
    for art in arts.iter().filter(|art| art.is_masked) {
        let pixels: Vec<_> = shown(art).collect();
        let values =
            map_pixels(&pixels, pixels.len().max(1), &registers, ColourMode::Indexed, false);
        values.into_iter().for_each(|value| is_needed[usize::from(value)] = true);
    }
    match is_needed.iter().position(|&is_needed| !is_needed) {
        Some(spare) => registers[..=spare].rotate_right(1),
        None => {
            registers = histogram.choose(count - 1, ColourMode::Indexed)?;
            registers.insert(0, Rgb12::default());
        }
    }
    Ok(registers)
}

fn map(art: &Art, registers: &[Rgb12], dither: bool) -> Vec<u8> {
    let reserved = u8::from(art.is_masked);
    let free = &registers[reserved.into()..];
    let is_clear = |at: usize| art.is_masked && !art.is_shown[at];
    // What is clear must leave no error for its neighbours.
    let colour = |at| if is_clear(at) { free[0].to_rgb() } else { art.colours[at] };
    let colours: Vec<_> = (0..art.colours.len()).map(colour).collect();
    let values = map_pixels(&colours, art.width, free, ColourMode::Indexed, dither);
    values
        .into_iter()
        .enumerate()
        .map(|(at, it)| if is_clear(at) { 0 } else { it + reserved })
        .collect()
}

/// What has happened to its colours, if anything.
fn change(art: &Art, pixels: &[u8], palette: &[Rgb12], count: usize) -> Option<String> {
    let visible =
        pixels.iter().zip(&art.colours).filter(|&(&value, _)| value > 0 || !art.is_masked);
    let mut pairs = visible.map(|(&value, &wanted)| (palette[usize::from(value)], wanted));
    if pairs.clone().any(|(got, wanted)| got != Rgb12::nearest(wanted)) {
        Some(format!("its colours are reduced to a palette of {count}"))
    } else {
        let is_rounded = pairs.any(|(got, wanted)| got.to_rgb() != wanted);
        is_rounded.then(|| crate::picture::Loss::TwelveBits.to_string())
    }
}
