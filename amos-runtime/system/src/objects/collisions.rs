//! Collisions between the masks of bobs and sprites, and those that the chipset notices.

use std::ops::RangeInclusive;

use amiga::Amiga;
use ocs::{Blit, Channel, Minterm, Register, Source};

use super::{Bobs, Pose, SPRITES, Sprites};
use crate::banks::{Banks, ImageBank, ImageTable};
use crate::bitmaps::Rect;
use crate::cost;
use crate::images::{Flips, Mask, Shape};
use crate::screens::Screens;

/// For each pair of sprites, the bit of `CLXDAT` for its meeting with pairs 0 to 3 and with the
/// two playfields.
const HARDWARE_BITS: [[Option<u8>; 6]; 4] = [
    [None, Some(9), Some(10), Some(11), Some(1), Some(5)],
    [Some(9), None, Some(12), Some(13), Some(2), Some(6)],
    [Some(10), Some(12), None, Some(14), Some(3), Some(7)],
    [Some(11), Some(13), Some(14), None, Some(4), Some(8)],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Bob,
    Sprite,
}

#[derive(Debug, Default)]
pub struct Collisions {
    /// The numbers that the last test found, in rising order.
    hits: Vec<u8>,
    /// Room for those that are near enough to compare.
    near: Vec<(u8, Pose)>,
}

impl Collisions {
    /// `Col(n)`: whether `n` was hit or, for a negative `n`, the first number from `-n` that was.
    pub fn report(&self, n: i32) -> i32 {
        match n {
            0.. => -i32::from(self.hits.contains(&(n as u8))),
            _ => self.hits.iter().map(|&hit| i32::from(hit)).find(|hit| -hit <= n).unwrap_or(0),
        }
    }
}

/// A mask, and where it is.
#[derive(Clone, Copy)]
struct Body {
    mask: u32,
    shape: Shape,
    area: Rect,
}

impl Body {
    fn of(amiga: &Amiga, table: ImageTable, pose: Pose) -> Option<Self> {
        let slot = table.slot(Flips::split(pose.image as u16).0)?;
        let image = slot.image(amiga)?;
        let Mask::At(mask) = slot.mask(amiga, image) else {
            return None;
        };
        let (left, top) = image.shape.corner(pose.x, pose.y);
        Some(Self { mask, shape: image.shape, area: Rect::default() }.at((left.into(), top.into())))
    }

    fn at(self, (left, top): (i32, i32)) -> Self {
        Self { area: Rect::sized(left, top, self.shape.width(), self.shape.height.into()), ..self }
    }

    /// The mask from the word that holds the corner of `overlap`, for a blit `words` wide.
    fn source(self, overlap: Rect, words: u16) -> Source {
        let (x, y) = (overlap.left - self.area.left, overlap.top - self.area.top);
        let row_bytes = self.shape.row_bytes() as i32;
        let address = self.mask.wrapping_add_signed(y * row_bytes + x / 16 * 2);
        Source::Memory(Channel { address, modulo: (row_bytes - i32::from(words) * 2) as i16 })
    }

    /// The blit that ANDs two masks, if their rectangles overlap. As in AMOS, the last word is not
    /// masked: inside a wider image, the left edge of the other also counts just to its right.
    fn comparison(self, other: Self) -> Option<Blit> {
        let overlap = Some(self.area.intersection(other.area)).filter(|area| !area.is_empty())?;
        let (left, right) =
            if other.area.left <= self.area.left { (other, self) } else { (self, other) };
        let shift = (right.area.left - left.area.left) as u8 % 16;
        let words = (overlap.width() / 16) as u16 + u16::from(shift != 0);
        Some(Blit {
            a: left.source(overlap, words),
            b: right.source(overlap, words),
            width: words,
            height: overlap.height() as u16,
            minterm: Minterm(Minterm::A.0 & Minterm::B.0),
            b_shift: shift,
            first_word_mask: u16::MAX >> shift,
            ..Blit::default()
        })
    }
}

/// The poses in which an image's rectangle can meet a certain other.
#[derive(Clone, Copy)]
struct Vicinity {
    image: i16,
    first: [i16; 2],
    size: [u32; 2],
}

/// Picks the candidates that are near a body. A crowd shares a few images, and reading one costs
/// more than all the rest, so their vicinities are remembered.
struct Sieve<'a> {
    amiga: &'a Amiga,
    table: ImageTable,
    area: Rect,
    itself: Option<u16>,
    vicinities: [Option<Vicinity>; 16],
    count: usize,
    near: &'a mut Vec<(u8, Pose)>,
}

impl<'a> Sieve<'a> {
    fn new(
        amiga: &'a Amiga,
        table: ImageTable,
        Body { area, .. }: Body,
        itself: Option<u16>,
        near: &'a mut Vec<(u8, Pose)>,
    ) -> Self {
        Self { amiga, table, area, itself, vicinities: Default::default(), count: 0, near }
    }

    #[inline(always)]
    fn offer(&mut self, number: u8, pose: Pose) {
        if self.itself == Some(number.into()) {
            return;
        }
        self.count += 1;
        let index = pose.image as usize % self.vicinities.len();
        let Vicinity { first, size, .. } = match self.vicinities[index] {
            Some(known) if known.image == pose.image => known,
            _ => *self.vicinities[index]
                .insert(vicinity(self.amiga, self.table, self.area, pose.image)),
        };
        let is_within =
            |at: i16, axis: usize| u32::from(at.wrapping_sub(first[axis]) as u16) < size[axis];
        if is_within(pose.x, 0) & is_within(pose.y, 1) {
            self.near.push((number, pose));
        }
    }
}

#[inline(never)]
fn vicinity(amiga: &Amiga, table: ImageTable, area: Rect, image: i16) -> Vicinity {
    let Some(Body { area: own, .. }) = Body::of(amiga, table, Pose { x: 0, y: 0, image }) else {
        return Vicinity { image, first: [0; 2], size: [0; 2] };
    };
    let first = [area.left - own.right, area.top - own.bottom].map(|edge| (edge + 1) as i16);
    let size = [area.width() + own.width(), area.height() + own.height()].map(|sum| sum as u32 - 1);
    Vicinity { image, first, size }
}

/// What can collide.
pub struct Scene<'a> {
    pub bobs: &'a Bobs,
    pub sprites: &'a Sprites,
    pub screens: &'a Screens,
    pub banks: &'a Banks,
}

impl Scene<'_> {
    /// The body to be tested, and the screen whose coordinates it is in, if not the hardware's.
    fn subject(
        &self,
        amiga: &Amiga,
        table: ImageTable,
        subject: Mover,
        number: u16,
        against: Mover,
    ) -> Option<(Body, Option<usize>)> {
        let number = u8::try_from(number).ok()?;
        if subject == Mover::Sprite {
            let pose = (number < SPRITES).then(|| self.sprites.pose(number))?;
            return Some((Body::of(amiga, table, pose)?, None));
        }
        let bob = self.bobs.active(number.into()..=number.into()).next()?;
        let body = Body::of(amiga, table, bob.pose)?;
        if against == Mover::Bob {
            return Some((body, Some(bob.screen)));
        }
        let screen = self.screens.screen(bob.screen).ok()?;
        Some((body.at(screen.to_hardware(body.area.left, body.area.top)), None))
    }

    /// Gives `sieve` these bobs or sprites, in the coordinates of `screen` or of the hardware.
    fn offer_candidates(
        &self,
        kind: Mover,
        screen: Option<usize>,
        numbers: RangeInclusive<u16>,
        sieve: &mut Sieve,
    ) {
        match (kind, screen) {
            (Mover::Sprite, _) => (0..SPRITES)
                .map(|number| (number, self.sprites.pose(number)))
                .filter(|&(number, pose)| numbers.contains(&number.into()) && pose.image > 0)
                .for_each(|(number, pose)| sieve.offer(number, pose)),
            (Mover::Bob, Some(screen)) => {
                let bobs = self.bobs.active(numbers).filter(|bob| bob.screen == screen);
                bobs.for_each(|bob| sieve.offer(bob.number, bob.pose));
            }
            (Mover::Bob, None) => {
                for bob in self.bobs.active(numbers) {
                    if let Ok(screen) = self.screens.screen(bob.screen) {
                        let (x, y) = screen.to_hardware(bob.pose.x.into(), bob.pose.y.into());
                        sieve.offer(bob.number, Pose { x: x as i16, y: y as i16, ..bob.pose });
                    }
                }
            }
        }
    }
}

impl Collisions {
    /// Tests one bob or sprite against those of a kind with `numbers`, and keeps the hits for
    /// `Col`.
    pub fn test(
        &mut self,
        amiga: &mut Amiga,
        scene: &Scene,
        subject: Mover,
        number: u16,
        against: Mover,
        numbers: RangeInclusive<u16>,
    ) -> bool {
        self.hits.clear();
        let mut micros = cost::COLLISION_TEST;
        if let Some(table) = scene.banks.image_table(amiga, ImageBank::Sprites)
            && let Some((body, screen)) = scene.subject(amiga, table, subject, number, against)
        {
            let itself = Some(number).filter(|_| subject == against);
            let mut sieve = Sieve::new(amiga, table, body, itself, &mut self.near);
            scene.offer_candidates(against, screen, numbers, &mut sieve);
            micros += sieve.count * cost::COLLISION_CANDIDATE;
            for (other, pose) in self.near.drain(..) {
                if let Some(blit) = Body::of(amiga, table, pose).and_then(|it| body.comparison(it))
                {
                    micros += cost::COLLISION_OVERLAP;
                    if !blit.run(amiga.chips.ram_mut()).all_zero {
                        self.hits.push(other);
                    }
                }
            }
        }
        amiga.spend(micros);
        !self.hits.is_empty()
    }

    /// `Hardcol`: whether a hardware sprite has met another since the last call or, without one,
    /// whether the playfields have met. `Col` then has sprites as 0 to 7 and playfields as 8 to 11.
    pub fn read_hardware(&mut self, amiga: &mut Amiga, sprite: Option<usize>) -> bool {
        let met = amiga.chips.read(Register::CLXDAT);
        let bits = sprite.map_or([None; 6], |sprite| HARDWARE_BITS[sprite / 2]);
        let is_hit = |&n: &u8| bits[usize::from(n / 2)].is_some_and(|bit| met >> bit & 1 != 0);
        self.hits = (0..12).filter(is_hit).collect();
        match sprite {
            Some(_) => (0..8).any(|n| is_hit(&n)),
            None => met & 1 != 0,
        }
    }
}
