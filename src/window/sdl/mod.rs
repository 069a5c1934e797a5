//! The player's shell on SDL: its event loop, and what it does for the player.

mod controllers;
mod display;
mod events;
mod recordings;
mod screenshot;
mod speaker;
mod wakefulness;

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Error, Result, bail};
use player::live::{JoystickKeys, Player, Playlist, Request};
use player::source::FrameSource;
use sdl2::{Sdl, VideoSubsystem};

use super::{Options, Origin};
use crate::{interrupt, message};
use controllers::Controllers;
use display::Display;
use recordings::Recordings;
use speaker::Speaker;
use wakefulness::Wakefulness;

/// With an `origin`, the title is its file's name.
pub fn run(
    source: Box<dyn FrameSource>,
    title: &str,
    origin: Option<Origin>,
    options: &Options,
) -> Result<()> {
    interrupt::leave_to_window();
    let playlist = origin
        .as_ref()
        .map(|origin| Playlist::new(origin.path, origin.options.for_player(), origin.host.clone()));
    let mut player = match playlist {
        Some(playlist) => Player::new(source, &playlist.title())?.with_playlist(playlist),
        None => Player::new(source, title)?,
    };
    let joy1 = options.joy1.clone().unwrap_or_else(JoystickKeys::arrows);
    player = player.with_joystick_keys([joy1, options.joy0.clone().unwrap_or_default()]);
    let mut recordings = None;
    if let Some(origin @ Origin { record: Some(path), .. }) = &origin {
        player = player.recording()?;
        recordings = Some(Recordings::new(path, origin)?);
    }
    if options.screensaver {
        player = player.into_screensaver();
    }
    // SDL's defaults suit a game that owns the screen. The environment still overrules these.
    sdl2::hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    let sdl = sdl2::init().map_err(Error::msg)?;
    let video = open_video(&sdl)?;
    let canvas = display::open(&video, player.source(), options)?;
    let textures = canvas.texture_creator();
    let (display, speaker) = (Display::new(canvas, &textures), Speaker::new(&sdl));
    let mut shell = Shell { player, display, speaker, recordings };
    let outcome = shell.event_loop(&sdl, Wakefulness::new(video));
    // The input that led to a failure is the most worth keeping.
    let last = shell.player.finish();
    outcome.and(shell.recordings.map_or(Ok(()), |mut recordings| recordings.save(last)))
}

struct Shell<'a> {
    player: Player,
    display: Display<'a>,
    speaker: Speaker,
    recordings: Option<Recordings>,
}

impl Shell<'_> {
    fn event_loop(&mut self, sdl: &Sdl, mut wakefulness: Wakefulness) -> Result<()> {
        let mut pump = sdl.event_pump().map_err(Error::msg)?;
        let (mut controllers, clock) = (Controllers::default(), Instant::now());
        self.player.handle(self.display.size());
        loop {
            self.player.tick(clock.elapsed())?;
            if self.serve().is_break() {
                return Ok(());
            }
            sdl.mouse().show_cursor(self.player.needs_cursor());
            self.player.scene().map_or(Ok(()), |scene| self.display.show(scene))?;
            if self.player.has_controls() {
                controllers.start(sdl);
            }
            std::thread::sleep(self.player.time_to_sleep(clock.elapsed()));
            for event in pump.poll_iter() {
                wakefulness.notice(&event);
                let exposed = (event.is_window() || event.is_render()).then(|| self.display.size());
                let of_devices = exposed.into_iter().chain(controllers.notice(&event));
                of_devices
                    .chain(events::translate(event))
                    .for_each(|event| self.player.handle(event));
                if self.serve().is_break() {
                    return Ok(());
                }
            }
            wakefulness.tick();
        }
    }

    /// Carries out the player's requests, and breaks if one is to quit.
    fn serve(&mut self) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        for request in self.player.take_requests() {
            let mut outcome = Ok(());
            match request {
                Request::Quit => flow = ControlFlow::Break(()),
                Request::SetTitle(title) => self.display.set_title(&title),
                Request::Sound(samples) => self.player.nudge(self.speaker.play(&samples)),
                Request::ToggleFullscreen => outcome = self.display.toggle_fullscreen(),
                Request::Screenshot => {
                    let saved = screenshot::save(self.player.source());
                    outcome =
                        saved.map(|path| self.player.say(format!("Saved {}", path.display())));
                }
                Request::SaveRecording(script) => {
                    outcome = self.recordings.as_mut().map_or(Ok(()), |files| files.save([script]));
                }
                Request::Report(error) => outcome = Err(error.into()),
            }
            if let Err(error) = outcome {
                message::report(&error);
                self.player.say(format!("{error:#}").lines().next().unwrap_or_default());
            }
        }
        flow
    }
}

fn open_video(sdl: &sdl2::Sdl) -> Result<VideoSubsystem> {
    // With no display SDL falls back on a driver that shows nothing, and does not say so.
    let asked_for = |driver| std::env::var("SDL_VIDEODRIVER").is_ok_and(|name| name == driver);
    let blind = |driver| matches!(driver, "offscreen" | "dummy" | "evdev") && !asked_for(driver);
    match sdl.video() {
        Ok(video) if !blind(video.current_video_driver()) => Ok(video),
        _ => bail!(
            "there is no display to open a window on; `copperfall render -o FILE` saves the frames"
        ),
    }
}
