//! The strings of `Anim`, `Move X` and `Move Y`, which AMOS took over from STOS.

use amos_vm::ErrorCode;

use super::target::{Axis, Field, Target};
use super::{Countdown, Stage};
use crate::scanner::{Parsed, Scanner};

/// How far a string has been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    NotBegun,
    Playing,
    Finished,
}

/// One or more groups such as `(1,2,3)`, each of which must be `valid`.
fn groups<const N: usize>(
    scanner: &mut Scanner,
    valid: fn([i16; N]) -> bool,
) -> Parsed<Vec<[i16; N]>> {
    let mut groups = Vec::new();
    while groups.is_empty() || scanner.peek() == Some(b'(') {
        let group = scanner.group()?;
        scanner.require(valid(group), ErrorCode::AMAL_SYNTAX)?;
        groups.push(group);
    }
    Ok(groups)
}

/// `(image,delay)(image,delay)…`, and `L` to loop.
#[derive(Debug)]
pub(super) struct AnimString {
    steps: Vec<[i16; 2]>,
    loops: bool,
    next: usize,
    delay: Countdown,
    pub(super) progress: Progress,
}

impl AnimString {
    pub(super) fn parse(text: &[u8]) -> Parsed<Self> {
        let text = text.to_ascii_uppercase();
        let mut scanner = Scanner::new(&text);
        let steps = groups(&mut scanner, |[_, delay]| delay >= 0)?;
        let loops = match scanner.next() {
            None => false,
            Some(b'L') => true,
            Some(_) => return Err(scanner.syntax_error()),
        };
        Ok(Self { steps, loops, next: 0, delay: Countdown(1), progress: Progress::NotBegun })
    }

    pub(super) fn step(&mut self, stage: &mut Stage, target: Target) {
        if self.progress == Progress::Finished || !self.delay.tick() {
            return;
        }
        if self.loops {
            self.next %= self.steps.len();
        }
        self.progress = Progress::Finished;
        if let Some(&[image, delay]) = self.steps.get(self.next) {
            target.set(stage, Field::Image, image);
            if delay > 0 {
                self.next += 1;
                (self.delay, self.progress) = (Countdown(delay), Progress::Playing);
            }
        }
    }
}

/// `start(delay,step,count)…`, then `L` to loop or `E` to end, and the position at which to do so.
#[derive(Debug)]
pub(super) struct MoveString {
    axis: Axis,
    start: Option<i16>,
    legs: Vec<[i16; 3]>,
    loops: bool,
    end: Option<i16>,
    leg: usize,
    steps_left: Countdown,
    delay: Countdown,
    pub(super) progress: Progress,
}

impl MoveString {
    pub(super) fn parse(text: &[u8], axis: Axis) -> Parsed<Self> {
        let text = text.to_ascii_uppercase();
        let mut scanner = Scanner::new(&text);
        let start = (scanner.peek() != Some(b'(')).then(|| scanner.number()).transpose()?;
        let legs = groups(&mut scanner, |[delay, _, count]| delay > 0 && count >= 0)?;
        let loops = match scanner.next() {
            None | Some(b'E') => false,
            Some(b'L') => true,
            Some(_) => return Err(scanner.syntax_error()),
        };
        let end = scanner.peek().map(|_| scanner.number()).transpose()?;
        let (steps_left, delay, progress) = (Countdown(0), Countdown(1), Progress::NotBegun);
        Ok(Self { axis, start, legs, loops, end, leg: 0, steps_left, delay, progress })
    }

    pub(super) fn step(&mut self, stage: &mut Stage, target: Target) {
        if self.progress == Progress::NotBegun {
            self.restart(stage, target);
        }
        if self.progress == Progress::Finished || !self.delay.tick() {
            return;
        }
        let [delay, step, _] = self.legs[self.leg];
        self.delay = Countdown(delay);
        if Some(target.shift(stage, self.axis, step)) != self.end {
            if !self.steps_left.tick() {
                return;
            }
            if self.leg + 1 < self.legs.len() {
                return self.begin_leg(self.leg + 1);
            }
        }
        self.progress = Progress::Finished;
        if self.loops {
            self.restart(stage, target);
        }
    }

    fn restart(&mut self, stage: &mut Stage, target: Target) {
        if let Some(start) = self.start {
            target.set(stage, Field::Position(self.axis), start);
        }
        self.progress = Progress::Playing;
        self.begin_leg(0);
    }

    fn begin_leg(&mut self, leg: usize) {
        let [.., count] = self.legs[leg];
        (self.leg, self.steps_left) = (leg, Countdown(count));
    }
}
