//! What only live rain does: it follows the room that it has, and its preset's file.

use std::time::Duration;

use art::{Cell, Look};

use super::{Backdrop, Rain, Sizing};
use crate::error::Result;
use crate::host::Watch;
use crate::source::{FrameSource, Room};

/// The pixels of backdrop for each character, which is twice as high as it is wide.
const CELL: [usize; 2] = [4, 8];

type Reopen = Box<dyn Fn(Sizing) -> Result<Backdrop>>;

#[derive(Default)]
pub(super) struct Live {
    /// In a terminal, the columns and rows of `cells`.
    pub grid: Option<[usize; 2]>,
    pub cells: Vec<Cell>,
    pub backdrop_size: [usize; 2],
    reopen: Option<Reopen>,
    keeps_shape: bool,
    preset_file: Option<PresetFile>,
    has_been_fitted: bool,
}

struct PresetFile {
    watch: Watch,
    read: Box<dyn Fn() -> Result<Look>>,
}

impl Rain {
    /// Has it take the size of the room that it is shown in, with a backdrop from `reopen`.
    pub fn filling(mut self, reopen: impl Fn(Sizing) -> Result<Backdrop> + 'static) -> Self {
        self.live.reopen = Some(Box::new(reopen));
        self
    }

    /// The same, but the backdrop keeps its shape within the room.
    pub fn fitting(mut self, reopen: impl Fn(Sizing) -> Result<Backdrop> + 'static) -> Self {
        self.live.keeps_shape = true;
        self.filling(reopen)
    }

    /// Has it take the look that `read` gives whenever the watched file changes.
    pub fn following(mut self, watch: Watch, read: impl Fn() -> Result<Look> + 'static) -> Self {
        self.live.preset_file = Some(PresetFile { watch, read: Box::new(read) });
        self
    }

    pub(super) fn fit_to(&mut self, room: Room) -> Result<bool> {
        let (size, grid) = match room {
            Room::Pixels(size) => (size, None),
            Room::Cells(grid) => ([0, 1].map(|side| grid[side] * CELL[side]), Some(grid)),
        };
        if let Some(reopen) = self.live.reopen.as_ref().filter(|_| size != self.live.backdrop_size)
        {
            let sizing = if self.live.keeps_shape { Sizing::Within } else { Sizing::Exactly };
            self.backdrop = reopen(sizing(size.map(|side| side as u32)))?;
            if self.live.has_been_fitted && self.loop_frames.is_none() {
                // A video begins again, since to decode up to this frame could take long.
                self.replay_start = Some(self.next.saturating_sub(1));
            }
        }
        (self.live.grid, self.live.has_been_fitted) = (grid, true);
        self.draw_again()?;
        Ok(self.live.reopen.is_some() && !self.live.keeps_shape)
    }

    pub(super) fn reload(&mut self, now: Duration) -> Result<Option<String>> {
        let Some(PresetFile { watch, read }) = &mut self.live.preset_file else {
            return Ok(None);
        };
        if !watch.has_changed(now) {
            return Ok(None);
        }
        let name = watch.path().file_name().unwrap_or_default().display().to_string();
        self.first_look = read()?;
        self.wear(self.first_look.clone())?;
        Ok(Some(format!("Reloaded {name}")))
    }

    /// The moment of the frame on show.
    pub(super) fn seconds_shown(&self) -> f64 {
        self.backdrop.rate().time_of(self.within_loop(self.next.saturating_sub(1)))
    }

    pub(super) fn wear(&mut self, look: Look) -> Result<()> {
        self.effect.change_look(look, self.seconds_shown());
        self.draw_again()
    }

    /// A change shows at once, though the player may be paused.
    fn draw_again(&mut self) -> Result<()> {
        self.next = self.next.saturating_sub(1);
        self.advance().map(drop)
    }
}
