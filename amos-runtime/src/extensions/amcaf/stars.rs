//! Stars that fly outwards from a point. Places and speeds are in 64ths of a pixel.

use amos_syntax::Keyword;
use amos_vm::{Result, within};

use super::errors::Fault;
use super::operands::{plane_of, prepared};
use super::particles::{Limits, Pair, Particle, Swarm, sum};
use super::{Amcaf, Dice};
use crate::parts::Amos;
use crate::table::keywords;

const FRACTION_BITS: u32 = 6;
const WORDS: usize = 6;
/// No new star is slower, across and down together.
const SLOWEST: i16 = 16;
/// `Td Stars Init` moves each star up to this many times more than once.
const HEAD_START: u16 = 31;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Reserves a bank for so many stars.
    "Td Stars Bank" { 0x0A7E "bank,stars" => reserve }
    /// Keeps stars on the current screen, and starts them at its middle; or keeps them in an
    /// area, after which they need `Td Stars Origin`.
    "Td Stars Limit" { 0x0A94 "" => limit, 0x0AAA "x1,y1 To x2,y2" => limit }
    /// Sets the point that stars come from.
    "Td Stars Origin" {
        0x0AB8 "x,y" => |amcaf: &mut Amcaf, _: &mut Amos, x: i32, y: i32| {
            amcaf.settings.stars.origin = [x, y].map(|pixels| (pixels << FRACTION_BITS) as i16);
        },
    }
    /// Sets what each step adds to a star's speed, in 64ths of a pixel.
    "Td Stars Gravity" {
        0x0B78 "x,y" => |amcaf: &mut Amcaf, _: &mut Amos, x: i32, y: i32| {
            amcaf.settings.stars.gravity = [x as i16, y as i16];
        },
    }
    /// Makes stars gain speed, as they do at first.
    "Td Stars Accelerate On" { 0x0B92 "" => accelerate::<true> }
    /// Makes stars keep their speed.
    "Td Stars Accelerate Off" { 0x0BAE "" => accelerate::<false> }
    /// Chooses the planes of slow stars and of faster ones. The fastest are drawn in both.
    "Td Stars Planes" { 0x0BCC "slow,fast" => set_planes }
    /// Scatters the stars.
    "Td Stars Init" { 0x0AD0 "" => scatter }
    /// Erases, moves and draws the stars on a screen with one bitmap.
    "Td Stars Single Do" { 0x0AE4 "" => animate::<false> }
    /// Erases, moves and draws the stars on a screen with two bitmaps.
    "Td Stars Double Do" { 0x0AFC "" => animate::<true> }
    /// Erases the stars where they are.
    "Td Stars Single Del" { 0x0B14 "" => erase::<false> }
    /// Erases the stars where they were before their last step.
    "Td Stars Double Del" { 0x0B2E "" => erase::<true> }
    /// Moves all stars by a step, or one of them, counted from 0.
    "Td Stars Move" { 0x0B48 "" => advance, 0x0B5C "star" => advance }
    /// Draws the stars of `Td Stars Bank` where they are, without moving them.
    "Td Stars Draw" { 0x0B64 "" => draw }
};

#[derive(Clone, Copy)]
pub(super) struct Starfield {
    swarm: Option<Swarm<WORDS>>,
    limits: Limits,
    origin: Pair,
    gravity: Pair,
    accelerates: bool,
    planes: [i32; 2],
}

impl Default for Starfield {
    fn default() -> Self {
        let (limits, origin, gravity) = Default::default();
        Self { swarm: None, limits, origin, gravity, accelerates: true, planes: [0, 1] }
    }
}

struct Star {
    place: Pair,
    last_place: Pair,
    speed: Pair,
}

impl Particle<WORDS> for Star {
    fn decode([x, y, last_x, last_y, across, down]: [i16; WORDS]) -> Self {
        Self { place: [x, y], last_place: [last_x, last_y], speed: [across, down] }
    }

    fn encode(&self) -> [i16; WORDS] {
        let Self { place: [x, y], last_place: [last_x, last_y], speed: [across, down] } = *self;
        [x, y, last_x, last_y, across, down]
    }
}

/// The size of a speed, less one if it is negative.
fn rough_size(speed: i16) -> i16 {
    speed.max(!speed)
}

impl Starfield {
    fn swarm(&self) -> Result<Swarm<WORDS>> {
        prepared(self.swarm, "Td Stars Bank")
    }

    fn launch(&self, star: &mut Star, dice: &mut Dice, amos: &Amos) {
        star.place = self.origin;
        star.speed = loop {
            let speed = [(); 2].map(|()| dice.roll(amos, 127) as i16 - 63);
            if rough_size(speed[0]) + rough_size(speed[1]) >= SLOWEST {
                break speed;
            }
        };
    }

    fn step(&self, star: &mut Star, dice: &mut Dice, amos: &Amos) {
        (star.last_place, star.place) = (star.place, sum(star.place, star.speed));
        if !self.limits.contain(star.place) {
            return self.launch(star, dice, amos);
        }
        star.speed = sum(star.speed, self.gravity);
        if self.accelerates {
            star.speed = sum(star.speed, star.speed.map(|it| rough_size(it) / 16 * it.signum()));
        }
    }

    /// Sets each star's pixel as `look` says: its place, and a bit for each of the two planes.
    fn paint(&self, amos: &mut Amos, look: impl Fn(&Star) -> (Pair, u8)) -> Result {
        let swarm = self.swarm()?;
        require_two_planes(amos)?;
        let bitmap = amos.screens.current()?.logic;
        let planes = [plane_of(bitmap, self.planes[0])?, plane_of(bitmap, self.planes[1])?];
        swarm.for_each(amos, |amos, star: &mut Star| {
            let (place, bits) = look(star);
            let [x, y] = place.map(|it| i32::from(it as u16 >> FRACTION_BITS));
            for (index, plane) in planes.iter().enumerate() {
                plane.set_pixel(amos.amiga.chips.ram_mut(), x, y, bits >> index);
            }
        });
        Ok(())
    }
}

fn require_two_planes(amos: &Amos) -> Result<i32> {
    match amos.screens.current()?.depth() {
        ..2 => Err(Fault::FewerThanTwoPlanes.into()),
        depth => Ok(depth as i32),
    }
}

fn reserve(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32, stars: i32) -> Result {
    amcaf.settings.stars.swarm = Some(Swarm::reserve(amos, bank, b"Stars   ", stars)?);
    Ok(())
}

fn limit(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    x1: Option<i32>,
    y1: Option<i32>,
    x2: Option<i32>,
    y2: Option<i32>,
) -> Result {
    let field = &mut amcaf.settings.stars;
    field.limits = Limits::new(amos, [x1, y1, x2, y2], FRACTION_BITS)?;
    field.origin = match x1 {
        None => field.limits.0[1].map(|end| end.div_ceil(2) as i16),
        // AMCAF averages each corner's x with its own y.
        Some(_) => field.limits.0.map(|[x, y]| (x.wrapping_add(y) / 2) as i16),
    };
    Ok(())
}

fn accelerate<const IS_ON: bool>(amcaf: &mut Amcaf, _: &mut Amos) {
    amcaf.settings.stars.accelerates = IS_ON;
}

fn set_planes(amcaf: &mut Amcaf, amos: &mut Amos, slow: i32, fast: i32) -> Result {
    let depth = require_two_planes(amos)?;
    amcaf.settings.stars.planes = [within(slow, 0..depth)?, within(fast, 0..depth)?];
    Ok(())
}

fn scatter(Amcaf { settings, dice, .. }: &mut Amcaf, amos: &mut Amos) -> Result {
    settings.stars.swarm()?.for_each(amos, |amos, star| {
        settings.stars.launch(star, dice, amos);
        for _ in 0..=dice.roll(amos, HEAD_START) {
            settings.stars.step(star, dice, amos);
        }
    });
    Ok(())
}

fn advance(Amcaf { settings, dice, .. }: &mut Amcaf, amos: &mut Amos, star: Option<i32>) -> Result {
    let all = settings.stars.swarm()?;
    let swarm = star.map_or(Ok(all), |star| all.only(star))?;
    swarm.for_each(amos, |amos, star| settings.stars.step(star, dice, amos));
    Ok(())
}

fn erase<const IS_DOUBLE: bool>(amcaf: &mut Amcaf, amos: &mut Amos) -> Result {
    amcaf
        .settings
        .stars
        .paint(amos, |star| (if IS_DOUBLE { star.last_place } else { star.place }, 0))
}

fn draw(amcaf: &mut Amcaf, amos: &mut Amos) -> Result {
    amcaf.settings.stars.paint(amos, |Star { place, speed: [across, down], .. }| {
        let pixels = across.unsigned_abs().wrapping_add(down.unsigned_abs()) >> FRACTION_BITS;
        (*place, pixels.clamp(1, 3) as u8)
    })
}

fn animate<const IS_DOUBLE: bool>(amcaf: &mut Amcaf, amos: &mut Amos) -> Result {
    erase::<IS_DOUBLE>(amcaf, amos)?;
    advance(amcaf, amos, None)?;
    draw(amcaf, amos)
}
