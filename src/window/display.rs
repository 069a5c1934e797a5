//! Puts a frame, and what lies over it, on the screen.

use anyhow::{Context, Error, Result};
use player::frame::{FrameRef, Layout};
use player::live::{Placement, Scene};
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Texture, TextureCreator, WindowCanvas};
use sdl2::video::{FullscreenType, WindowContext};

use crate::session::Frontend;

pub const NAME: &str = "Copperfall";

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

    /// In the screen's own pixels.
    pub fn size(&self) -> (u32, u32) {
        self.canvas.window().drawable_size()
    }

    /// How many of those make one point.
    pub fn density(&self) -> f32 {
        self.size().0 as f32 / self.canvas.window().size().0.max(1) as f32
    }

    pub fn show(&mut self, scene: Scene) -> Result<()> {
        let (scale, sharp) = scene.stretch();
        let Scene { frame, is_frame_new, placement, overlay, .. } = scene;
        let Placement { corner: (left, top), size: (width, height) } = placement;
        let placed = Rect::new(left, top, width, height);
        let picture = match &self.picture.texture {
            Some((texture, _)) if !is_frame_new => texture,
            _ => self.picture.load(frame.enlarge(scale, &mut self.enlarged), sharp)?,
        };
        self.canvas.set_draw_color(Color::BLACK);
        self.canvas.clear();
        self.canvas.copy(picture, None, placed).map_err(Error::msg)?;
        if let Some(overlay) = overlay {
            let (overlay, zoom) = (overlay.sketch.frame(), overlay.zoom);
            let area = Rect::new(0, 0, overlay.width as u32 * zoom, overlay.height as u32 * zoom);
            self.canvas.copy(self.overlay.load(overlay, true)?, None, area).map_err(Error::msg)?;
        }
        self.canvas.present();
        Ok(())
    }
}

impl Frontend for Display<'_> {
    fn set_title(&mut self, title: &str) {
        let title = if title.is_empty() { NAME.to_owned() } else { format!("{title} - {NAME}") };
        // Only a NUL is refused, which no file name holds.
        let _ = self.canvas.window_mut().set_title(&title);
    }

    fn toggle_fullscreen(&mut self) -> Result<()> {
        let window = self.canvas.window_mut();
        let windowed = window.fullscreen_state() == FullscreenType::Off;
        window
            .set_fullscreen(if windowed { FullscreenType::Desktop } else { FullscreenType::Off })
            .map_err(Error::msg)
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
