//! Opens the windows.

use anyhow::{Context, Error, Result, ensure};
use player::live::natural_size;
use player::source::FrameSource;
use sdl2::VideoSubsystem;
use sdl2::render::WindowCanvas;
use sdl2::video::Window;

use super::display::NAME;

/// The part of the desktop that a new window may cover.
const DESKTOP_SHARE: f32 = 0.85;
const LARGEST_OPENING_ZOOM: f32 = 3.0;
const SMALLEST_WINDOW: (u32, u32) = (320, 200);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Window,
    Fullscreen,
    EveryMonitor,
    /// In the X11 window with this number, which is another program's.
    Within(u32),
}

impl Opening {
    /// SDL's defaults suit a game that owns the screen. The environment still overrules these.
    pub(super) fn set_hints(self) {
        sdl2::hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        match self {
            Self::EveryMonitor => {
                sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
                sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
            }
            Self::Within(_) => {
                sdl2::hint::set("SDL_VIDEODRIVER", "x11");
                // The window was not made for OpenGL.
                sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
            }
            Self::Window | Self::Fullscreen => {}
        }
    }

    /// At least one window.
    pub(super) fn open(
        self,
        video: &VideoSubsystem,
        source: &dyn FrameSource,
    ) -> Result<Vec<WindowCanvas>> {
        let windows = match self {
            Self::Window | Self::Fullscreen => {
                vec![suiting(video, source, self == Self::Fullscreen)?]
            }
            Self::EveryMonitor => {
                let monitors = video.num_video_displays().map_err(Error::msg)?.max(1);
                (0..monitors).map(|monitor| covering(video, monitor)).collect::<Result<_>>()?
            }
            Self::Within(id) => vec![adopt(video, id)?],
        };
        let canvas = |(number, window): (usize, Window)| {
            let canvas = match self {
                Self::Within(_) => window.into_canvas().software(),
                // To wait for each monitor in turn would divide the frame rate among them.
                _ if number > 0 => window.into_canvas(),
                _ => window.into_canvas().present_vsync(),
            };
            canvas.build().context("cannot draw in the window")
        };
        windows.into_iter().enumerate().map(canvas).collect()
    }
}

/// A window that suits the source's first frame.
fn suiting(
    video: &VideoSubsystem,
    source: &dyn FrameSource,
    is_fullscreen: bool,
) -> Result<Window> {
    let (width, height) = natural_size(source.frame(), &source.format());
    let desktop = video.display_usable_bounds(0).map_err(Error::msg)?;
    let room =
        (desktop.width() as f32 / width).min(desktop.height() as f32 / height) * DESKTOP_SHARE;
    let zoom = if room < 1.0 { room } else { room.floor().min(LARGEST_OPENING_ZOOM) };
    let side = |side: f32, least: u32| ((side * zoom).round() as u32).max(least);
    let mut window =
        video.window(NAME, side(width, SMALLEST_WINDOW.0), side(height, SMALLEST_WINDOW.1));
    window.position_centered().resizable().allow_highdpi();
    if is_fullscreen {
        window.fullscreen_desktop();
    }
    let mut window = window.build().context("cannot open a window")?;
    window.set_minimum_size(SMALLEST_WINDOW.0, SMALLEST_WINDOW.1)?;
    Ok(window)
}

fn covering(video: &VideoSubsystem, monitor: i32) -> Result<Window> {
    let bounds = video.display_bounds(monitor).map_err(Error::msg)?;
    let mut window = video.window(NAME, bounds.width(), bounds.height());
    window.position(bounds.x(), bounds.y()).allow_highdpi().fullscreen_desktop();
    window.build().context("cannot open a window")
}

#[expect(unsafe_code, reason = "the sdl2 crate has no safe way to take over a window")]
fn adopt(video: &VideoSubsystem, id: u32) -> Result<Window> {
    ensure!(video.current_video_driver() == "x11", "only X11 can draw in another program's window");
    // SAFETY: SDL's X11 driver takes this argument as a window's number, and never reads through it.
    let raw = unsafe { sdl2::sys::SDL_CreateWindowFrom(std::ptr::without_provenance(id as usize)) };
    ensure!(!raw.is_null(), "cannot draw in window {id:#x}: {}", sdl2::get_error());
    // SAFETY: `raw` is a live window that nothing else owns, and it has no Metal view.
    Ok(unsafe { Window::from_ll(video.clone(), raw, std::ptr::null_mut()) })
}
