//! The scenes of Canvas Cycle, and those of Living Worlds, which add palettes for a day.

mod wrapper;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use iff_ilbm::cycling::{Day, Direction, Gait, Rate};
use iff_ilbm::{CanvasRange, ColourRange, Rgb};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::palette::Stored;
use super::{Look, Pixels, header_for};
use crate::picture::{Container, Facts, MAX_COLOURS, MAX_RANGES_READ, NOON, Result};

const MAX_MEGABYTES: usize = 64;
/// A range takes as many steps as its rate in 280 seconds. This counts thousandths of a rate.
const RATE_SPAN: Duration = Duration::from_secs(280_000);
const RATE_PARTS: f64 = 1000.0;

/// Why a file is not a scene.
#[derive(Debug, thiserror::Error)]
enum BadScene {
    #[error("it is over {MAX_MEGABYTES} MB, the limit for a Canvas Cycle scene")]
    TooLarge,
    #[error("it holds no Canvas Cycle scene")]
    NoObject,
    #[error("its brackets nest more than {} deep", wrapper::MAX_DEPTH)]
    TooDeep,
    #[error("the scene is cut short")]
    CutShort,
    #[error("it is not a Canvas Cycle scene: {0}")]
    Syntax(json5::Error),
    #[error("it is not a Canvas Cycle scene, as it has no `{0}`")]
    Missing(&'static str),
    #[error("a scene of {0}x{1} cannot have {2} pixels")]
    PixelCount(u32, u32, usize),
    #[error("it has {0} {1}, and the limit is {2}")]
    TooMany(usize, &'static str, usize),
    #[error("a range has `reverse: {0}`, and the modes go up to 5")]
    Mode(f64),
    #[error("its timeline has {0:?}, which is not a second of the day")]
    Time(String),
    #[error("its timeline names the palette {0:?}, which it lacks")]
    Palette(String),
}

impl From<BadScene> for crate::picture::Error {
    fn from(error: BadScene) -> Self {
        Self::library(error)
    }
}

/// Living Worlds keeps the first five in `base`, and has the same form for each of its palettes.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Scene {
    width: Option<u32>,
    height: Option<u32>,
    pixels: Option<Vec<u8>>,
    colors: Option<Vec<Rgb>>,
    cycles: Vec<SceneRange>,
    base: Option<Box<Scene>>,
    palettes: BTreeMap<String, Scene>,
    timeline: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct SceneRange {
    low: u8,
    high: u8,
    #[serde(default)]
    rate: f64,
    reverse: Option<Reverse>,
    /// Only the Cycle8 editor writes these two.
    active: Option<bool>,
    name: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "`reverse` must be a number, true or false")]
enum Reverse {
    Mode(f64),
    Flag(bool),
}

pub fn recognises(head: &[u8]) -> bool {
    /// Enough for any comment and wrapper.
    const MOST: usize = 4096;
    wrapper::is_scene(&text_of(&head[..head.len().min(MOST)]))
}

/// UTF-8, unless a mark says UTF-16. A library's tables of other encodings would add a tenth to a
/// shared page.
fn text_of(file: &[u8]) -> Cow<'_, str> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(rest.as_chunks().0.iter().copied().map(unit)))
    };
    match file {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes).into(),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes).into(),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

pub fn read(file: &[u8], facts: &mut Facts) -> Result<Pixels> {
    if file.len() > MAX_MEGABYTES << 20 {
        return Err(BadScene::TooLarge.into());
    }
    let json = wrapper::unwrap(&text_of(file))?;
    let mut scene: Scene = json5::from_str(&json).map_err(BadScene::Syntax)?;
    if !scene.timeline.is_empty() {
        facts.day = scene.day()?;
    }
    let scene = scene.base.take().map_or(scene, |base| *base);

    let width = scene.width.ok_or(BadScene::Missing("width"))?;
    let height = scene.height.ok_or(BadScene::Missing("height"))?;
    let header = header_for(width, height)?;
    let mut palette = scene.palette()?.to_vec();
    let indices = scene.pixels.ok_or(BadScene::Missing("pixels"))?;
    if indices.len() != header.pixels() {
        return Err(BadScene::PixelCount(width, height, indices.len()).into());
    }
    if let Some(day) = &facts.day {
        facts.container = Container::LivingWorlds;
        day.apply(&mut palette, NOON);
    }
    at_most(scene.cycles.len(), "ranges", MAX_RANGES_READ)?;
    let ranges = scene.cycles.iter().map(SceneRange::to_range).collect::<Result<_>>()?;
    let palette = palette.as_flattened();
    Stored { header, indices, palette, alphas: &[], ranges }.show(&Look::default(), facts)
}

impl Scene {
    fn palette(&self) -> Result<&[Rgb]> {
        let colours = self.colors.as_deref().ok_or(BadScene::Missing("colors"))?;
        at_most(colours.len(), "colours", MAX_COLOURS)?;
        Ok(colours)
    }

    fn day(&self) -> Result<Option<Day>> {
        let own = self.palettes.values().map(|palette| Ok(palette.palette()?.to_vec()));
        let mut own = own.collect::<Result<Vec<_>>>()?;
        fill_unset(&mut own, self.base.as_deref().unwrap_or(self).palette()?);
        let palettes =
            BTreeMap::from_iter(self.palettes.keys().zip(own.into_iter().map(Arc::from)));
        let entry = |(time, name): (&String, &String)| {
            let second = time.parse().ok().filter(|&second| second <= Day::SECONDS);
            let second = second.ok_or_else(|| BadScene::Time(time.clone()))?;
            let palette = palettes.get(name).ok_or_else(|| BadScene::Palette(name.clone()))?;
            Ok((second, Arc::clone(palette)))
        };
        Ok(Day::new(self.timeline.iter().map(entry).collect::<Result<Vec<_>>>()?))
    }
}

impl SceneRange {
    fn to_range(&self) -> Result<ColourRange> {
        // To Canvas Cycle 1 is forward: it copies a CRNG's flags, where 1 only means active.
        let is_cycle8 = self.active.is_some() || self.name.is_some();
        let (direction, gait) = match self.reverse.unwrap_or(Reverse::Flag(false)) {
            Reverse::Flag(reverse) => (Direction::down_if(reverse), Gait::Steady),
            Reverse::Mode(1.0) => (Direction::down_if(is_cycle8), Gait::Steady),
            Reverse::Mode(2.0) => (Direction::Down, Gait::Steady),
            Reverse::Mode(..3.0) => (Direction::Up, Gait::Steady),
            Reverse::Mode(3.0) => (Direction::Up, Gait::PingPong),
            Reverse::Mode(4.0) => (Direction::Up, Gait::HalfSine),
            Reverse::Mode(5.0) => (Direction::Up, Gait::Sine),
            Reverse::Mode(_) if self.rate == 0.0 => (Direction::Up, Gait::Steady),
            Reverse::Mode(other) => return Err(BadScene::Mode(other).into()),
        };
        let rate = Rate::new((self.rate * RATE_PARTS).round() as u32, RATE_SPAN);
        let (low, high, active) = (self.low, self.high, self.active.unwrap_or(true));
        Ok(ColourRange::Canvas(CanvasRange { low, high, rate, active, direction, gait }))
    }
}

/// Several scenes leave the colour of their deepest shadows white all day, and their web page
/// corrects that from a list of its own. The base picture has the right colour.
fn fill_unset(palettes: &mut [Vec<Rgb>], base: &[Rgb]) {
    const WHITE: Rgb = [u8::MAX; 3];
    const SHADOW: u8 = 16;
    for (number, &colour) in base.iter().enumerate() {
        let is_unset = palettes.len() > 1
            && colour.iter().all(|&value| value < SHADOW)
            && palettes.iter().all(|palette| palette.get(number) == Some(&WHITE));
        if is_unset {
            for palette in &mut *palettes {
                palette[number] = colour;
            }
        }
    }
}

fn at_most(count: usize, things: &'static str, limit: usize) -> Result<()> {
    if count > limit { Err(BadScene::TooMany(count, things, limit).into()) } else { Ok(()) }
}
