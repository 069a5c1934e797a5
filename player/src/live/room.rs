//! Tells a source of the room that it has, once that has stopped changing.

use std::time::Duration;

use super::stage::Fit;
use super::{Player, Request};
use crate::error::Result;
use crate::frame::{FrameBuf, Scale};
use crate::source::Room;

/// A new size may mean decoding a photo again, which would stall each step of a drag.
const SETTLING: Duration = Duration::from_millis(100);
/// The pixels of a screenshot for each character of a terminal.
const CELL: [usize; 2] = [12, 24];

#[derive(Default)]
pub struct Fitting {
    /// What the source was told last.
    told: Option<Room>,
    /// Another room, and since when it has held.
    pending: Option<(Room, Duration)>,
}

impl Player {
    pub(super) fn follow_room(&mut self, now: Duration) {
        let Some(room) = self.viewport.room().filter(|&room| Some(room) != self.fitting.told)
        else {
            self.fitting.pending = None;
            return;
        };
        self.fitting.pending.take_if(|(pending, _)| *pending != room);
        let (_, since) = *self.fitting.pending.get_or_insert((room, now));
        if self.fitting.told.is_none() || now >= since + SETTLING {
            self.fitting.told = Some(room);
            self.shown.clear();
            match self.source.fit(room) {
                Ok(true) => self.fit = Fit::Filling,
                Ok(false) => {}
                Err(error) => self.requests.push(Request::Report(error)),
            }
        }
    }

    /// The frame to save as a screenshot, and the enlargement that makes its pixels square.
    pub fn screenshot(&mut self) -> Result<(FrameBuf, Scale)> {
        let Some((room, [columns, rows])) =
            self.fitting.told.zip(self.source.cells().map(|(size, _)| size))
        else {
            let (frame, format) = if self.has_crt && self.viewport.grid.is_none() {
                let scene = self.scene_on(0);
                (scene.frame, scene.format)
            } else {
                (self.source.frame(), self.source.format())
            };
            return Ok((frame.to_buf(), Scale::squaring(format.pixel_aspect)));
        };
        let drawn = self.source.fit(Room::Pixels([columns * CELL[0], rows * CELL[1]]));
        let frame = drawn.map(|_| (self.source.frame().to_buf(), Scale::ONE));
        self.source.fit(room).and(frame)
    }
}
