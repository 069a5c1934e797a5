//! Keeps the screen on while a game controller is in use, which the desktop does not notice.

use std::time::{Duration, Instant};

use sdl2::VideoSubsystem;
use sdl2::event::Event;

/// How long one press or movement keeps the screen on.
const GRACE: Duration = Duration::from_secs(60);
/// A stick at rest drifts by less than this.
const DRIFT: u16 = i16::MAX as u16 / 2;

pub struct Wakefulness {
    video: VideoSubsystem,
    last_use: Option<Instant>,
}

impl Wakefulness {
    pub fn new(video: VideoSubsystem) -> Self {
        Self { video, last_use: None }
    }

    pub fn notice(&mut self, event: &Event) {
        let is_use = match *event {
            Event::ControllerButtonDown { .. } => true,
            Event::ControllerAxisMotion { value, .. } => value.unsigned_abs() > DRIFT,
            _ => false,
        };
        if is_use && self.last_use.replace(Instant::now()).is_none() {
            self.video.disable_screen_saver();
        }
    }

    pub fn tick(&mut self) {
        if self.last_use.take_if(|time| time.elapsed() > GRACE).is_some() {
            self.video.enable_screen_saver();
        }
    }
}
