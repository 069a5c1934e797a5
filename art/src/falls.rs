//! A waterfall by moonlight, in which only the palette moves.

use planar::Rgb12;

use crate::cycling::{Cycle, CyclingPicture};
use crate::spot::{Spot, rough, smooth, square};

#[rustfmt::skip]
const PALETTE: [u16; CyclingPicture::COLOURS] = [
    0x001, 0x013, 0x124, 0x235, 0x347, 0x569, 0x9AC, 0xFFE, // the night, and the moon
    0x012, 0x123, 0x245, 0x467, // rock
    0xEFF, 0xBDF, 0x8BE, 0x69C, 0x47B, 0x369, 0x58B, 0x9CE, // the falls
    0x469, 0x347, 0x236, 0x124, 0x124, 0x236, // ripples
    0xFFE, 0xBCD, 0x569, 0x235, 0x347, 0x9AC, // glitter
];
const NIGHT: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
const ROCK: [u8; 5] = [0, 8, 9, 10, 11];
const FALLS: Cycle = Cycle { first: 12, length: 8, frames_per_step: 4 };
const RIPPLES: Cycle = Cycle { first: 20, length: 6, frames_per_step: 8 };
const GLITTER: Cycle = Cycle { first: 26, length: 6, frames_per_step: 8 };

const MOON: (f32, f32) = (244.0, 56.0);
const MOON_RADIUS: f32 = 17.0;
/// The middle of the edge that the water falls over.
const LIP: (f32, f32) = (104.0, 72.0);
const SHORE: f32 = 186.0;
/// The column and the height of each pine on the cliff.
const PINES: [(f32, f32); 10] = [
    (6., 44.),
    (22., 32.),
    (37., 40.),
    (53., 27.),
    (68., 33.),
    (135., 30.),
    (148., 38.),
    (163., 26.),
    (176., 19.),
    (192., 17.),
];
/// The same on the near bank.
const NEAR_PINES: [(f32, f32); 2] = [(313.0, 128.0), (291.0, 74.0)];

/// The scene of the manual's walkthrough, with ranges for the falls, the ripples and the glitter.
pub fn falls_picture() -> CyclingPicture {
    let mut picture = CyclingPicture::new(PALETTE.map(Rgb12::new), vec![FALLS, RIPPLES, GLITTER]);
    for y in 0..CyclingPicture::HEIGHT {
        for x in 0..CyclingPicture::WIDTH {
            let at = Spot { x: x as f32, y: y as f32 };
            let water_or_land = || if at.y < SHORE { at.land() } else { at.lake() };
            picture.plot(x, y, at.near_bank().or_else(|| at.spray()).unwrap_or_else(water_or_land));
        }
    }
    picture
}

impl Spot {
    fn land(self) -> u8 {
        let pine =
            || PINES.iter().find_map(|&(x, height)| self.pine(x, cliff_top(x) + 4.0, height));
        (self.falls().or_else(|| self.cliff()).or_else(pine).or_else(|| self.mountains()))
            .unwrap_or_else(|| self.sky())
    }

    fn sky(self) -> u8 {
        let Self { x, y } = self;
        let from_moon = libm::hypotf(x - MOON.0, y - MOON.1);
        let cloud = (rough(1, x / 70.0, y / 7.0) - 0.56).max(0.0) * (y / 90.0).min(1.0) * 7.0;
        if from_moon < MOON_RADIUS {
            let seas = (rough(2, x / 8.0, y / 7.0) - 0.48).max(0.0) * 3.0;
            return self.shade(&NIGHT, 7.0 - seas.min(0.6));
        }
        let halo = libm::expf((MOON_RADIUS - from_moon) / 26.0);
        let light = 0.9 + 3.5 * (y / 150.0) * (y / 150.0) + 3.4 * halo + cloud * (0.8 + 2.0 * halo);
        match self.chance(3) {
            star if star < 0.0016 && light < 2.4 => GLITTER.register(self.any(4, GLITTER), 0),
            star if star < 0.007 && light < 2.4 => NIGHT[4 + usize::from(star < 0.003)],
            _ => self.shade(&NIGHT, light.min(5.8)),
        }
    }

    /// Three ridges, the nearest and darkest first.
    fn mountains(self) -> Option<u8> {
        let Self { x, y } = self;
        [(178.0, 16.0, 1.0), (166.0, 44.0, 2.0), (152.0, 70.0, 2.9)].into_iter().zip(5..).find_map(
            |((foot, height, light), seed)| {
                let peaks = 1.0 - (2.0 * rough(seed, x / 60.0, 0.0) - 1.0).abs() * 1.6;
                let depth = y - (foot - height * peaks * 0.6);
                (depth > 0.0).then(|| self.shade(&NIGHT, light + (depth - 6.0).max(0.0) / 30.0))
            },
        )
    }

    fn cliff(self) -> Option<u8> {
        let Self { x, y } = self;
        let depth = y - cliff_top(x);
        if depth < 0.0 {
            return None;
        }
        // Tall blocks, each lit on the edges that face the moon.
        let block = |x: f32, y: f32| {
            let column = libm::floorf((x + 9.0 * rough(8, x / 9.0, y / 22.0)) / 9.0);
            let row = libm::floorf((y + x * 0.35) / 21.0 + 3.0 * smooth(9, column, 0.0));
            smooth(10, column, row)
        };
        let own = block(x, y);
        let edge = match (block(x + 1.0, y) != own || block(x, y - 1.0) != own, depth < 1.5) {
            (_, true) => 1.6,
            (true, _) => 1.5 * own,
            _ if block(x - 2.0, y) != own || block(x, y + 2.0) != own => -0.9,
            _ => 0.0,
        };
        let from_falls = (x - LIP.0).abs();
        let glow = 1.3 * libm::expf(-from_falls / 45.0) + (x - 120.0).max(0.0) / 130.0;
        let light = 0.1 + own * 1.1 + edge + glow + 0.7 * (rough(11, x / 3.0, y / 6.0) - 0.5);
        let mist = libm::expf(-libm::hypotf((x - LIP.0) / 52.0, (y - SHORE) / 20.0));
        Some(match mist * 2.2 - 0.35 > self.threshold() {
            true => self.shade(&NIGHT, 2.6 + 4.6 * mist),
            false => self.shade(&ROCK, light),
        })
    }

    fn falls(self) -> Option<u8> {
        let (across, drop) = (self.x - LIP.0, self.y - LIP.1);
        let spread = 1.0 + drop.max(0.0) / 230.0;
        let strand = libm::roundf(across / spread);
        let is_wet =
            strand.abs() < 13.0 + 5.0 * smooth(12, strand, drop / 26.0) * (drop / 14.0).min(1.0);
        if !is_wet || drop < strand * strand / 90.0 {
            return None;
        }
        // Water gathers speed, so its bands lengthen.
        let fallen = libm::sqrtf(drop + 2.0) * (3.2 + 1.2 * smooth(13, strand, 0.0));
        let phase = 14.0 * smooth(14, strand / 3.5, drop / 60.0) + 3.5 * smooth(15, strand, 0.0);
        let is_thin = smooth(16, strand / 1.5, drop / 70.0) < 0.26 && self.threshold() < 0.5;
        Some(if is_thin {
            NIGHT[4]
        } else {
            FALLS.register(0, (fallen + phase + self.threshold()) as usize)
        })
    }

    /// Foam that boils out from the foot of the falls.
    fn spray(self) -> Option<u8> {
        let Self { x, y } = self;
        let reach =
            libm::hypotf((x - LIP.0) / 38.0, (y - SHORE) / if y < SHORE { 15.0 } else { 5.0 });
        let billows = rough(17, x / 7.0, y / 5.0);
        let density = 2.2 * (0.55 + 0.7 * billows - reach);
        (self.chance(18) < density).then(|| match self.chance(19) < density - 0.9 {
            true => NIGHT[6 + usize::from(self.threshold() < density - 0.9)],
            false => FALLS.register(0, (reach * 9.0 + billows * 12.0) as usize),
        })
    }

    fn lake(self) -> u8 {
        let (x, out) = (self.x, self.y - SHORE);
        // Waves are longer and farther apart as they come near.
        let (along, away) = ((x - 160.0) / (9.0 + out * 0.35), 12.0 * libm::sqrtf(out + 3.0));
        let (wave, swell) = (smooth(20, along, away), rough(21, along / 2.0, away / 5.0));
        let in_path = libm::expf(-square((x - MOON.0) / (10.0 + out * 0.38)));
        if smooth(22, along * 2.2, away) < in_path * 0.68 - 0.04 {
            return GLITTER.register(0, (swell * 14.0 + wave * 7.0) as usize);
        }
        let ring = libm::hypotf(x - LIP.0, out * 3.6);
        let in_pool = libm::expf(-square((x - LIP.0) / (24.0 + out * 0.2)) - out / 38.0);
        if smooth(23, along * 2.0, away) < in_pool * 0.75 - 0.04 {
            return FALLS.register(0, (away / 2.0 + wave * 6.0) as usize);
        }
        if wave < 0.2 + 0.62 * libm::expf(-square(ring / 120.0)) + in_path * 0.3 {
            return RIPPLES.register(0, (libm::sqrtf(ring) * 3.4 + swell * 4.0) as usize);
        }
        let mirrored =
            Self { x: x + libm::roundf((wave - 0.5) * (4.0 + out / 6.0)), y: SHORE - 1.0 - out };
        match mirrored.cliff() {
            Some(_) => self.shade(&NIGHT, 1.3 - out / 90.0),
            None => self
                .shade(&NIGHT, if mirrored.mountains().is_some() { 1.4 } else { 2.9 - out / 55.0 }),
        }
    }

    fn near_bank(self) -> Option<u8> {
        let top =
            |x: f32| 232.0 + 34.0 * square((320.0 - x) / 80.0) + 6.0 * rough(24, x / 9.0, 0.0);
        let grass = 7.0 * square(square(smooth(25, self.x, 0.0)));
        let pine = || NEAR_PINES.iter().find_map(|&(x, height)| self.pine(x, top(x) + 2.0, height));
        (self.y > top(self.x) - grass).then_some(NIGHT[0]).or_else(pine)
    }

    fn pine(self, trunk: f32, foot: f32, height: f32) -> Option<u8> {
        let (out, down) = ((self.x - trunk).abs(), self.y - (foot - height));
        // Each tier of branches droops, and is wider than the one above.
        let tier = libm::fmodf((down - out * 0.45 + height) / (2.6 + height / 20.0), 1.0);
        let ragged = 0.75 + 0.5 * smooth(26, self.x / 2.0, self.y / 2.0);
        let reach = if down > height * 0.9 {
            height / 60.0
        } else {
            down * 0.24 * (0.45 + 0.65 * tier) * ragged
        };
        ((0.0..height).contains(&down) && out <= reach).then_some(NIGHT[0])
    }

    fn any(self, seed: u64, cycle: Cycle) -> usize {
        (self.chance(seed) * cycle.length as f32) as usize
    }
}

fn cliff_top(x: f32) -> f32 {
    let from_falls = (x - LIP.0).abs();
    let banks =
        ((from_falls - 12.0) / 10.0).clamp(0.0, 1.0) * (4.0 + 12.0 * rough(27, x / 16.0, 0.0));
    let slope = square((x - 150.0).max(0.0) / 6.0) * (0.7 + 0.6 * rough(28, x / 7.0, 0.0));
    LIP.1 + 2.0 - banks + slope
}
