//! Puts a frame, and what lies over it, on the screen.

use anyhow::{Context, Error, Result};
use player::frame::{FrameRef, Layout, Scale};
use player::live::{Event, Placement, Scene, natural_size};
use player::source::FrameSource;
use sdl2::VideoSubsystem;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Texture, TextureCreator, WindowCanvas};
use sdl2::video::{FullscreenType, WindowContext};

use crate::window::Options;

const NAME: &str = "Copperfall";
/// The part of the desktop that a new window may cover.
const DESKTOP_SHARE: f32 = 0.85;
const LARGEST_OPENING_ZOOM: f32 = 3.0;
/// At a lower zoom that is not whole, the eye sees that some pixels are wider than others.
const UNEVEN_BELOW: f32 = 3.0;
const SMALLEST_WINDOW: (u32, u32) = (320, 200);

/// Opens a window that suits the source's first frame.
pub fn open(
    video: &VideoSubsystem,
    source: &dyn FrameSource,
    options: &Options,
) -> Result<WindowCanvas> {
    let (width, height) = natural_size(source.frame(), &source.format());
    let desktop = video.display_usable_bounds(0).map_err(Error::msg)?;
    let room =
        (desktop.width() as f32 / width).min(desktop.height() as f32 / height) * DESKTOP_SHARE;
    let zoom = if room < 1.0 { room } else { room.floor().min(LARGEST_OPENING_ZOOM) };
    let side = |side: f32, least: u32| ((side * zoom).round() as u32).max(least);
    let mut window =
        video.window(NAME, side(width, SMALLEST_WINDOW.0), side(height, SMALLEST_WINDOW.1));
    window.position_centered().resizable().allow_highdpi();
    if options.fullscreen || options.screensaver {
        window.fullscreen_desktop();
    }
    let window = window.build().context("cannot open a window")?;
    window.into_canvas().present_vsync().build().context("cannot draw in the window")
}

pub struct Display<'a> {
    canvas: WindowCanvas,
    picture: Layer<'a>,
    overlay: Layer<'a>,
    enlarged: Vec<u8>,
}

impl<'a> Display<'a> {
    pub fn new(canvas: WindowCanvas, textures: &'a TextureCreator<WindowContext>) -> Self {
        let layer = || Layer { textures, texture: None };
        Self { canvas, picture: layer(), overlay: layer(), enlarged: Vec::new() }
    }

    /// Tells the player of the window's present size.
    pub fn size(&self) -> Event {
        let window = self.canvas.window();
        let size = window.drawable_size();
        Event::Resized { size, density: size.0 as f32 / window.size().0.max(1) as f32 }
    }

    pub fn set_title(&mut self, title: &str) {
        let title = if title.is_empty() { NAME.to_owned() } else { format!("{title} - {NAME}") };
        // Only a NUL is refused, which no file name holds.
        let _ = self.canvas.window_mut().set_title(&title);
    }

    pub fn toggle_fullscreen(&mut self) -> Result<()> {
        let window = self.canvas.window_mut();
        let windowed = window.fullscreen_state() == FullscreenType::Off;
        window
            .set_fullscreen(if windowed { FullscreenType::Desktop } else { FullscreenType::Off })
            .map_err(Error::msg)
    }

    pub fn show(&mut self, Scene { frame, format, placement, overlay }: Scene) -> Result<()> {
        let Placement { corner: (left, top), size: (width, height) } = placement;
        let placed = Rect::new(left as i32, top as i32, width, height);
        let zoom = [(width, frame.width), (height, frame.height)]
            .map(|(shown, side)| shown as f32 / side as f32);
        let sharp = format.pixel_art
            && zoom.iter().all(|&zoom| zoom.fract() == 0.0 || zoom >= UNEVEN_BELOW);
        // Enlarged past its size and then smoothed down, pixel art stays both even and crisp.
        let [x, y] = zoom.map(|zoom| {
            if format.pixel_art && !sharp { zoom.ceil().min(UNEVEN_BELOW) as usize } else { 1 }
        });
        let frame = frame.enlarge(Scale { x, y }, &mut self.enlarged);
        self.canvas.set_draw_color(Color::BLACK);
        self.canvas.clear();
        self.canvas.copy(self.picture.load(frame, sharp)?, None, placed).map_err(Error::msg)?;
        if let Some(overlay) = overlay {
            let (overlay, zoom) = (overlay.sketch.frame(), overlay.zoom);
            let area = Rect::new(0, 0, overlay.width as u32 * zoom, overlay.height as u32 * zoom);
            self.canvas.copy(self.overlay.load(overlay, true)?, None, area).map_err(Error::msg)?;
        }
        self.canvas.present();
        Ok(())
    }
}

/// A texture that follows the shape of the frames put in it.
struct Layer<'a> {
    textures: &'a TextureCreator<WindowContext>,
    texture: Option<(Texture<'a>, Shape)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Shape {
    size: (u32, u32),
    layout: Layout,
    sharp: bool,
}

impl<'a> Layer<'a> {
    fn load(&mut self, frame: FrameRef, sharp: bool) -> Result<&Texture<'a>> {
        let shape = Shape {
            size: (frame.width.try_into()?, frame.height.try_into()?),
            layout: frame.layout,
            sharp,
        };
        let texture = match self.texture.take() {
            Some((texture, old)) if old == shape => texture,
            _ => self.create(shape)?,
        };
        let (texture, _) = self.texture.insert((texture, shape));
        texture.update(None, frame.pixels, frame.row_bytes())?;
        Ok(texture)
    }

    fn create(&self, shape: Shape) -> Result<Texture<'a>> {
        sdl2::hint::set("SDL_RENDER_SCALE_QUALITY", if shape.sharp { "nearest" } else { "linear" });
        let (format, blend) = match shape.layout {
            Layout::Rgb => (PixelFormatEnum::RGB24, BlendMode::None),
            Layout::Rgba => (PixelFormatEnum::RGBA32, BlendMode::Blend),
        };
        let (width, height) = shape.size;
        let made = self.textures.create_texture_streaming(format, width, height);
        let mut texture =
            made.with_context(|| format!("this display cannot show {width}x{height} pixels"))?;
        texture.set_blend_mode(blend);
        Ok(texture)
    }
}
