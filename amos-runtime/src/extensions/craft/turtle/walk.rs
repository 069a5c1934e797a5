//! The turtle itself. Its coordinates have 16 bits of fraction.

use amos_system::drawing::{Point, Writing};
use amos_vm::{Result, within};

use super::heading::{Heading, PIXEL};
use super::{Given, Order};
use crate::extensions::craft::cost;
use crate::parts::Amos;
use crate::sequences::autoback;

const FARTHEST: i32 = i16::MAX as i32;
const LAST_INK: u8 = 31;
/// Where the turtle starts if there is no screen.
const DEFAULT_HOME: Point = [160, 100];

#[derive(Clone, Copy)]
pub(super) struct Places {
    pub(super) position: Point,
    pub(super) home: Point,
    remembered: Option<Point>,
}

pub(in crate::extensions::craft) struct Turtle {
    pub(super) heading: Heading,
    pub(super) is_pen_up: bool,
    pub(super) proportions: [i32; 2],
    pub(super) error_position: usize,
    /// A `Tr Exec` that is under way, and how often it has run.
    pub(super) unfinished: Option<(Vec<u8>, u16)>,
    /// They depend on the screen that is current when they are first needed.
    places: Option<Places>,
    remembered_angle: i32,
    /// How far into the line pattern it is, if its last move drew a line.
    line_phase: Option<usize>,
}

impl Default for Turtle {
    fn default() -> Self {
        Self {
            heading: Heading::default(),
            is_pen_up: false,
            proportions: [1, 1],
            error_position: 0,
            unfinished: None,
            places: None,
            remembered_angle: 0,
            line_phase: None,
        }
    }
}

fn middle_of(pixel: i32) -> i32 {
    pixel * PIXEL + PIXEL / 2
}

/// A number of pixels; 0 if it is left out.
fn checked(pixels: Given) -> Result<i32> {
    within(pixels.unwrap_or(0), -FARTHEST..=FARTHEST)
}

/// The middle of a pixel, with `default`'s coordinate for one that is left out.
fn point([x, y]: [Given; 2], default: Point) -> Result<Point> {
    let coordinate = |given: Given, default| match given {
        Some(_) => checked(given).map(middle_of),
        None => Ok(default),
    };
    Ok([coordinate(x, default[0])?, coordinate(y, default[1])?])
}

/// How many pixels across and down make a square.
fn aspect(amos: &Amos) -> [i32; 2] {
    let mode = amos.screens.current().map(|screen| screen.mode).unwrap_or_default();
    [mode.hires && !mode.laced, mode.laced && !mode.hires].map(|is_fine| 1 + i32::from(is_fine))
}

impl Turtle {
    pub(super) fn places(&mut self, amos: &Amos) -> &mut Places {
        self.places.get_or_insert_with(|| {
            let centre = amos.screens.current().map(|it| [it.width() / 2, it.height() / 2]);
            let home = centre.unwrap_or(DEFAULT_HOME).map(middle_of);
            Places { position: home, home, remembered: None }
        })
    }

    pub(super) fn obey(&mut self, amos: &mut Amos, order: Order, numbers: [Given; 2]) -> Result {
        let degrees = numbers[0].unwrap_or(0);
        match order {
            Order::Angle => self.heading = Heading::default().turned(degrees),
            Order::Left => self.heading = self.heading.turned(degrees.wrapping_neg()),
            Order::Right => self.heading = self.heading.turned(degrees),
            Order::Towards => {
                self.heading = Heading::towards(self.way_to(amos, numbers)?).unwrap_or(self.heading)
            }
            Order::Forward => self.walk(amos, checked(numbers[0])?)?,
            Order::Back => self.walk(amos, -checked(numbers[0])?)?,
            Order::Move | Order::Draw => {
                let target = point(numbers, self.places(amos).position)?;
                self.go(amos, target, matches!(order, Order::Draw))?
            }
            Order::MoveBy | Order::DrawBy => {
                let way = [checked(numbers[0])? * PIXEL, checked(numbers[1])? * PIXEL];
                self.shift(amos, way, matches!(order, Order::DrawBy))?
            }
            Order::PenUp => self.is_pen_up = true,
            Order::PenDown => self.is_pen_up = false,
            Order::Ink => self.set_ink(amos, numbers)?,
            Order::Home => {
                let home = self.places(amos).home;
                self.heading = Heading::default();
                self.go(amos, home, false)?
            }
            Order::SetHome => {
                // For a coordinate that is left out, CRAFT takes the other of the old ones.
                let home = &mut self.places(amos).home;
                *home = point(numbers, [home[1], home[0]])?
            }
            Order::Remember(axis) => {
                let Places { position, home, remembered } = self.places(amos);
                remembered.get_or_insert(*home)[axis] = position[axis]
            }
            Order::Recall(axis) => {
                let Places { position, home, remembered } = self.places(amos);
                position[axis] = remembered.unwrap_or(*home)[axis]
            }
            Order::RememberAngle => self.remembered_angle = self.heading.angle,
            Order::RecallAngle => self.heading = Heading::at(self.remembered_angle),
        }
        Ok(())
    }

    /// How many steps right and down a point is. CRAFT allows for hires here, but not for interlace.
    pub(super) fn way_to(&mut self, amos: &mut Amos, [x, y]: [Given; 2]) -> Result<[f64; 2]> {
        amos.screens.current()?;
        amos.amiga.spend(cost::TURTLE_MOVE);
        let (from, to) = (self.places(amos).position, point([x, y], [middle_of(0); 2])?);
        let [right, down] =
            [0, 1].map(|axis| (f64::from(to[axis]) - f64::from(from[axis])) / f64::from(PIXEL));
        Ok([right / f64::from(aspect(amos)[0]), down])
    }

    fn set_ink(&mut self, amos: &mut Amos, [ink, paper]: [Given; 2]) -> Result {
        let graphics = amos.screens.graphics()?;
        for (colour, given) in [(&mut graphics.paper, paper), (&mut graphics.ink, ink)] {
            *colour = given.map_or(Ok(*colour), |given| within(given, ..=LAST_INK))?;
        }
        self.line_phase = None;
        Ok(())
    }

    fn walk(&mut self, amos: &mut Amos, distance: i32) -> Result {
        amos.screens.current()?;
        self.shift(amos, self.heading.step().map(|part| part * distance), !self.is_pen_up)
    }

    fn shift(&mut self, amos: &mut Amos, way: Point, draws: bool) -> Result {
        let (from, aspect) = (self.places(amos).position, aspect(amos));
        let along = |axis: usize| way[axis].wrapping_mul(aspect[axis] * self.proportions[axis]);
        self.go(amos, [0, 1].map(|axis| from[axis].wrapping_add(along(axis))), draws)
    }

    fn go(&mut self, amos: &mut Amos, to: Point, draws: bool) -> Result {
        amos.amiga.spend(cost::TURTLE_MOVE);
        let from = std::mem::replace(&mut self.places(amos).position, to);
        let ends = [from, to].map(|end| end.map(|coordinate| coordinate.div_euclid(PIXEL)));
        let phase = self.line_phase.take();
        if draws {
            self.line_phase = Some(draw_line(amos, ends, phase)?);
        }
        Ok(())
    }

    /// A word of flags, then the angle, the step, the position, the home and the proportions.
    pub(super) fn record(&mut self, amos: &Amos) -> Vec<u8> {
        const ALL_IS_KNOWN: u8 = 0b1011;
        let Places { position, home, .. } = *self.places(amos);
        // The step is a size with a sign bit, which a level one has for up.
        let [x, y] = self.heading.step();
        let step = [x.abs() | x & i32::MIN, y.abs() | (y - 1) & i32::MIN];
        let pairs = [step, position, home, self.proportions.map(|factor| factor * PIXEL)];
        let longs = [self.heading.angle].into_iter().chain(pairs.into_iter().flatten());
        let flags = ALL_IS_KNOWN | u8::from(self.is_pen_up) << 2;
        [flags, 0].into_iter().chain(longs.flat_map(i32::to_be_bytes)).collect()
    }
}

/// Draws a line that may go on from an earlier one, and gives the phase for the next. AMOS's own
/// cursor and phase stay as they are.
fn draw_line(amos: &mut Amos, ends: [Point; 2], phase: Option<usize>) -> Result<usize> {
    let graphics = amos.screens.graphics()?;
    let own = (graphics.cursor, graphics.line_phase);
    graphics.line_phase = phase.unwrap_or(0);
    autoback::paint(amos, |painter| {
        painter.polyline(&ends);
        if phase.is_some() && painter.graphics.writing.contains(Writing::COMPLEMENT) {
            // The joint has now been inverted twice.
            painter.plot(ends[0]);
        }
    })?;
    let graphics = amos.screens.graphics()?;
    let next = graphics.line_phase;
    (graphics.cursor, graphics.line_phase) = own;
    Ok(next)
}
