//! What a channel moves.

use amos_vm::{ErrorCode, Result, require};

use super::Stage;
use crate::objects::Pose;
use crate::screens::{Placement, Rainbow};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub(super) const BOTH: [Self; 2] = [Self::X, Self::Y];
}

/// AMAL's variables `X`, `Y` and `A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Position(Axis),
    Image,
}

impl Field {
    fn index(self) -> usize {
        match self {
            Self::Position(axis) => axis as usize,
            Self::Image => 2,
        }
    }

    fn of(self, pose: &mut Pose) -> &mut i16 {
        match self {
            Self::Position(Axis::X) => &mut pose.x,
            Self::Position(Axis::Y) => &mut pose.y,
            Self::Image => &mut pose.image,
        }
    }
}

/// A pair of a screen's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenPart {
    Display,
    Size,
    Offset,
}

impl ScreenPart {
    fn of(self, placement: &mut Placement, axis: Axis) -> &mut i16 {
        match (self, axis) {
            (Self::Display, Axis::X) => &mut placement.x,
            (Self::Display, Axis::Y) => &mut placement.y,
            (Self::Size, Axis::X) => &mut placement.width,
            (Self::Size, Axis::Y) => &mut placement.height,
            (Self::Offset, Axis::X) => &mut placement.offset_x,
            (Self::Offset, Axis::Y) => &mut placement.offset_y,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Sprite(u8),
    Bob(u8),
    Screen(usize, ScreenPart),
    /// `X` is its first entry, `Y` its top line and `A` its height.
    Rainbow(usize),
    /// Four words: marks of what has changed, then `X`, `Y` and `A`.
    Memory(u32),
}

impl Target {
    /// A script needs its bob or screen to exist already.
    pub(super) fn check(self, stage: &Stage) -> Result {
        match self {
            Self::Bob(number) => {
                require(stage.bobs.pose(number).is_some(), ErrorCode::BOB_NOT_DEFINED)
            }
            Self::Screen(number, _) => stage.screens.screen(number).map(|_| ()),
            _ => Ok(()),
        }
    }

    pub(super) fn get(self, stage: &mut Stage, field: Field) -> i16 {
        let value = match (self, field) {
            (Self::Sprite(number), _) => Some(*field.of(&mut stage.sprites.pose(number))),
            (Self::Bob(number), _) => stage.bobs.pose(number).map(|mut at| *field.of(&mut at)),
            (Self::Screen(number, part), Field::Position(axis)) => stage
                .screens
                .screen(number)
                .ok()
                .map(|screen| *part.of(&mut screen.placement(), axis)),
            (Self::Screen(..), Field::Image) => None,
            (Self::Rainbow(number), _) => stage.screens.rainbows[number]
                .as_ref()
                .map(Rainbow::placement)
                .map(|at| at[field.index()]),
            (Self::Memory(address), _) => {
                Some(i16::from_be_bytes(stage.amiga.peek(word_of(address, field))))
            }
        };
        value.unwrap_or(0)
    }

    pub(super) fn set(self, stage: &mut Stage, field: Field, value: i16) {
        match (self, field) {
            (Self::Sprite(number), _) => *field.of(stage.sprites.change(number)) = value,
            (Self::Bob(number), _) => {
                if let Some(pose) = stage.bobs.change(number) {
                    *field.of(pose) = value;
                }
            }
            (Self::Screen(number, part), Field::Position(axis)) => {
                if let Ok(placement) = stage.screens.place(number) {
                    *part.of(placement, axis) = value;
                }
            }
            (Self::Screen(..), Field::Image) => {}
            (Self::Rainbow(number), _) => {
                if let Some(rainbow) = &mut stage.screens.rainbows[number] {
                    let [base, top, height] = std::array::from_fn(|index| {
                        (index == field.index()).then_some(value.into())
                    });
                    rainbow.place(base, top, height);
                    stage.screens.invalidate();
                }
            }
            (Self::Memory(address), _) => {
                // Bit 0 marks `A`, bit 1 `X` and bit 2 `Y`.
                let [marks] = stage.amiga.peek(address);
                stage.amiga.write(address, &[marks | 1 << ((field.index() + 1) % 3)]);
                stage.amiga.write(word_of(address, field), &value.to_be_bytes());
            }
        }
    }

    /// Moves the target, and gives its new coordinate.
    pub(super) fn shift(self, stage: &mut Stage, axis: Axis, distance: i16) -> i16 {
        let position = self.get(stage, Field::Position(axis)).wrapping_add(distance);
        self.set(stage, Field::Position(axis), position);
        position
    }
}

fn word_of(address: u32, field: Field) -> u32 {
    address.wrapping_add(2 + 2 * field.index() as u32)
}
