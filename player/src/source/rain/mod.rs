//! The rain effect as a frame source.

mod backdrop;
mod focus;
mod keys;
mod live;
mod video;

use std::rc::Rc;
use std::time::Duration;

use art::{Cell, Effect, Look};

use super::{Format, FrameSource, KeyHelp, Room, Span};
use crate::error::{Error, Result};
use crate::frame::{FrameRef, Layout};
use crate::host::Observer;
pub use backdrop::{Backdrop, Sizing, exposure_of};
pub use focus::{BadFocus, Crop, Focus};
pub use video::Video;

/// How long an export of a still picture lasts when the user names no length.
const DEFAULT_LOOP_SECONDS: f64 = 8.0;

/// Rain that falls on a backdrop.
pub struct Rain {
    backdrop: Backdrop,
    effect: Effect,
    observer: Rc<dyn Observer>,
    /// The look that it began with, to which a key returns.
    first_look: Look,
    loop_frames: Option<u64>,
    /// In a window, the frame at which the video last began again.
    replay_start: Option<u64>,
    next: u64,
    /// How far into that frame the rain is drawn, for an export at another rate.
    past: Duration,
    size: [usize; 2],
    layout: Layout,
    pixels: Vec<u8>,
    live: live::Live,
}

impl Rain {
    /// With `loop_seconds`, it repeats seamlessly after that long.
    pub fn new(
        backdrop: Backdrop,
        look: Look,
        seed: u64,
        loop_seconds: Option<f64>,
        observer: Rc<dyn Observer>,
    ) -> Self {
        let mut rain = Self {
            backdrop,
            effect: Effect::new(look.clone(), seed),
            observer,
            first_look: look,
            loop_frames: None,
            replay_start: None,
            next: 0,
            past: Duration::ZERO,
            size: [0; 2],
            layout: Layout::Rgb,
            pixels: Vec::new(),
            live: live::Live::default(),
        };
        if let Some(seconds) = loop_seconds {
            rain.close_loop(seconds);
        }
        rain
    }

    /// For a window: starts at a frame, and plays a video again when it ends.
    pub fn live_from(self, next: u64) -> Self {
        Self { next, replay_start: Some(0), ..self }
    }

    /// Rounds the loop to whole frames.
    fn close_loop(&mut self, seconds: f64) {
        let rate = self.backdrop.rate();
        let frames = (seconds / rate.time_of(1)).round().max(1.0) as u64;
        self.loop_frames = Some(frames);
        self.effect.repeat_after(rate.time_of(frames));
        for name in self.effect.look().unclosed_at(rate.time_of(frames)) {
            self.observer.warn(format!(
                "{name} ends the loop on another value than it starts with, so the seam will show"
            ));
        }
    }

    fn within_loop(&self, number: u64) -> u64 {
        self.loop_frames.map_or(number, |frames| number % frames)
    }
}

impl FrameSource for Rain {
    fn format(&self) -> Format {
        Format {
            rate: self.backdrop.rate(),
            pixel_art: false,
            sound: self.backdrop.sound(),
            ..Format::default()
        }
    }

    fn advance(&mut self) -> Result<bool> {
        let number = self.within_loop(self.next);
        let seconds = self.backdrop.rate().time_of(number) + self.past.as_secs_f64();
        let replayed = self.replay_start.unwrap_or(0);
        let Some(picture) = self.backdrop.picture(number.saturating_sub(replayed))? else {
            if self.loop_frames.is_some() {
                return Err(Error::VideoTooShort);
            }
            if self.replay_start.is_some_and(|start| start < number) {
                self.replay_start = Some(number);
                return self.advance();
            }
            return Ok(false);
        };
        self.next = self.next.saturating_add(1);
        self.live.backdrop_size = [picture.width(), picture.height()];
        if let Some(grid) = self.live.grid {
            self.effect.cells(picture, grid, seconds, &mut self.live.cells);
            return Ok(true);
        }
        if self.pixels.is_empty() && self.effect.cells_are_enlarged(picture, seconds) {
            self.observer.note("the frame is too small for this cell size; the cells are 2 pixels");
        }
        self.effect.draw(picture, seconds, &mut self.pixels)?;
        self.size = [picture.width(), picture.height()];
        self.layout = if picture.has_alpha() { Layout::Rgba } else { Layout::Rgb };
        Ok(true)
    }

    fn frame(&self) -> FrameRef<'_> {
        FrameRef {
            width: self.size[0],
            height: self.size[1],
            layout: self.layout,
            pixels: &self.pixels,
        }
    }

    fn natural_span(&mut self, start: u64) -> Result<Span> {
        if self.loop_frames.is_none() && matches!(self.backdrop, Backdrop::Still(_)) {
            if self.effect.look().last_keyframe() > 0.0 {
                return Err(Error::KeyframesWithoutLength);
            }
            self.observer.note(format!(
                "writing a loop of {DEFAULT_LOOP_SECONDS} seconds; --loop or --frames sets the length"
            ));
            self.close_loop(DEFAULT_LOOP_SECONDS);
        }
        let frames = self.loop_frames;
        Ok(Span { start, frames })
    }

    /// A still waits for the message and for an empty start to fill, as far as a video lasts.
    fn poster_frame(&mut self) -> Result<u64> {
        let mut number = (self.effect.settled_at() / self.backdrop.rate().time_of(1)) as u64;
        while number > 0 && self.backdrop.picture(number)?.is_none() {
            number /= 2;
        }
        Ok(number)
    }

    fn begin(&mut self, span: Span) -> Result<bool> {
        if let (Some(frames), Some(seconds)) = (self.loop_frames, self.backdrop.seconds())
            && self.backdrop.rate().time_of(frames - 1) >= seconds
        {
            return Err(Error::VideoTooShort);
        }
        self.skip(span.start)?;
        self.advance()
    }

    fn advice_on_stillness(&self) -> &'static str {
        "--speed and --amount above 0 let the rain fall"
    }

    fn skip(&mut self, count: u64) -> Result<()> {
        self.next = self.next.saturating_add(count);
        Ok(())
    }

    fn seek(&mut self, frame: u64, past: Duration) -> Result<bool> {
        // A video is quickest read in order.
        for passed in self.next..frame {
            self.backdrop.picture(self.within_loop(passed))?;
        }
        (self.next, self.past) = (frame, past);
        Ok(true)
    }

    fn keys(&self) -> &'static [KeyHelp] {
        keys::HELP
    }

    fn press(&mut self, key: char) -> Option<String> {
        let (look, notice) =
            keys::press(key, self.effect.look(), &self.first_look, self.seconds_shown())?;
        Some(self.wear(look).map_or_else(|error| error.to_string(), |()| notice))
    }

    fn fit(&mut self, room: Room) -> Result<bool> {
        self.fit_to(room)
    }

    fn cells(&self) -> Option<([usize; 2], &[Cell])> {
        Some((self.live.grid?, &self.live.cells))
    }

    fn refresh(&mut self, now: Duration) -> Result<Option<String>> {
        self.reload(now)
    }

    fn set_look(&mut self, look: Look) -> Result<()> {
        self.wear(look)
    }

    fn preset(&self) -> Option<String> {
        Some(self.effect.look().to_toml())
    }
}
