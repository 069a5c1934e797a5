//! The player's shell on SDL.

mod controllers;
mod display;
mod events;
mod opening;
mod wakefulness;

use std::time::Instant;

use anyhow::{Error, Result};
use player::live::Event;
use sdl2::render::WindowCanvas;
use sdl2::{Sdl, VideoSubsystem};

use crate::session::Session;
use controllers::Controllers;
use display::Display;
pub use opening::Opening;
use wakefulness::Wakefulness;

/// A display that windows can open on.
pub struct Desktop {
    sdl: Sdl,
    video: VideoSubsystem,
}

impl Desktop {
    pub fn find(opening: Opening) -> Option<Self> {
        opening.set_hints();
        let sdl = sdl2::init().ok()?;
        let video = sdl.video().ok()?;
        // With no display SDL falls back on a driver that shows nothing, and does not say so.
        let driver = video.current_video_driver();
        let is_asked_for = std::env::var("SDL_VIDEODRIVER").is_ok_and(|name| name == driver);
        let is_blind = matches!(driver, "offscreen" | "dummy" | "evdev") && !is_asked_for;
        (!is_blind).then_some(Self { sdl, video })
    }

    /// Plays until the user quits.
    pub fn run(self, mut session: Session, opening: Opening) -> Result<()> {
        let canvases = opening.open(&self.video, session.player.source())?;
        let textures = Vec::from_iter(canvases.iter().map(WindowCanvas::texture_creator));
        let displays = canvases.into_iter().zip(&textures);
        let mut displays =
            Vec::from_iter(displays.map(|(canvas, made)| Display::new(canvas, made)));
        let outcome = self.event_loop(&mut session, &mut displays, opening);
        session.finish(outcome)
    }

    /// The first of `displays` is the player's own, and the others are a screen saver's.
    fn event_loop(
        &self,
        session: &mut Session,
        displays: &mut [Display],
        opening: Opening,
    ) -> Result<()> {
        let mut pump = self.sdl.event_pump().map_err(Error::msg)?;
        let (mut controllers, clock) = (Controllers::default(), Instant::now());
        let mut wakefulness = Wakefulness::new(self.video.clone());
        sizes(displays).into_iter().for_each(|event| session.player.handle(event));
        loop {
            session.player.tick(clock.elapsed())?;
            if session.serve(&mut displays[0]).is_break() {
                return Ok(());
            }
            let player = &mut session.player;
            self.sdl.mouse().show_cursor(player.needs_cursor());
            if let Some(scene) = player.scene() {
                displays[0].show(scene)?;
                for (monitor, display) in displays.iter_mut().enumerate().skip(1) {
                    display.show(player.scene_on(monitor))?;
                }
            }
            if player.has_controls() || opening == Opening::EveryMonitor {
                controllers.start(&self.sdl);
            }
            std::thread::sleep(player.time_to_sleep(clock.elapsed()));
            for event in pump.poll_iter() {
                wakefulness.notice(&event);
                let exposed = (event.is_window() || event.is_render()).then(|| sizes(displays));
                let of_devices = exposed.into_iter().flatten().chain(controllers.notice(&event));
                for event in of_devices.chain(events::translate(event)) {
                    session.player.handle(event);
                }
                if session.serve(&mut displays[0]).is_break() {
                    return Ok(());
                }
            }
            wakefulness.tick();
        }
    }
}

/// Tells the player of the windows' present sizes.
fn sizes(displays: &[Display]) -> [Event; 2] {
    let others = displays[1..].iter().map(Display::size).collect();
    let (size, density) = (displays[0].size(), displays[0].density());
    [Event::Resized { size, density }, Event::OtherMonitors(others)]
}
