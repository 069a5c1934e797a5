//! The window's event loop.

mod devices;
mod display;
mod keymap;
mod keys;
mod layout;
mod pace;
mod panels;
mod player;
mod playlist;
mod recorder;
mod speaker;
mod wakefulness;

use anyhow::{Error, Result, bail};
use sdl2::VideoSubsystem;
use sdl2::event::Event;

use super::{Options, Origin};
use crate::interrupt;
use crate::source::Source;
use display::Display;
use player::Player;
use playlist::Playlist;
use recorder::Recorder;
use wakefulness::Wakefulness;

/// How far the mouse must move to end the screen saver, so that a knock on the desk does not.
const SCREENSAVER_SLACK: u32 = 8;

pub fn run(
    mut source: Box<dyn Source>,
    title: &str,
    origin: Option<Origin>,
    options: &Options,
) -> Result<()> {
    interrupt::leave_to_window();
    let recorder =
        origin.as_ref().map(|origin| Recorder::new(origin, source.as_mut())).transpose()?.flatten();
    player::begin(source.as_mut())?;
    // SDL's defaults suit a game that owns the screen. The environment still overrules these.
    sdl2::hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    let sdl = sdl2::init().map_err(Error::msg)?;
    let video = open_video(&sdl)?;
    let canvas = display::open(&video, source.as_ref(), options)?;
    let textures = canvas.texture_creator();
    let mut player = Player::new(
        source,
        title,
        Display::new(canvas, &textures),
        &sdl,
        origin.map(Playlist::new),
        recorder,
    );
    let outcome = event_loop(
        &mut player,
        &sdl,
        Wakefulness::new(video),
        options.screensaver.then(Screensaver::default),
    );
    // The input that led to a failure is the most worth keeping.
    outcome.and(player.finish())
}

fn event_loop(
    player: &mut Player,
    sdl: &sdl2::Sdl,
    mut wakefulness: Wakefulness,
    mut screensaver: Option<Screensaver>,
) -> Result<()> {
    let mut events = sdl.event_pump().map_err(Error::msg)?;
    loop {
        sdl.mouse().show_cursor(screensaver.is_none() && player.needs_cursor());
        player.draw()?;
        player.wait();
        for event in events.poll_iter() {
            if event.is_window() || event.is_render() {
                player.expose();
            }
            wakefulness.notice(&event);
            let quit = match &mut screensaver {
                Some(screensaver) => screensaver.is_ended_by(&event),
                None => player.handle(event).is_break(),
            };
            if quit {
                return Ok(());
            }
        }
        wakefulness.tick();
        player.tick()?;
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

#[derive(Default)]
struct Screensaver {
    /// The mouse's first place, which the window reports on opening under it.
    mouse: Option<(i32, i32)>,
}

impl Screensaver {
    fn is_ended_by(&mut self, event: &Event) -> bool {
        match *event {
            Event::MouseMotion { x, y, .. } => {
                let (first_x, first_y) = *self.mouse.get_or_insert((x, y));
                x.abs_diff(first_x) + y.abs_diff(first_y) > SCREENSAVER_SLACK
            }
            Event::Quit { .. }
            | Event::KeyDown { .. }
            | Event::MouseButtonDown { .. }
            | Event::MouseWheel { .. }
            | Event::FingerDown { .. }
            | Event::ControllerButtonDown { .. } => true,
            _ => false,
        }
    }
}
