//! Where the picture lies in the room that a shell has, and where the pointer lies in the picture.

use crate::frame::FrameRef;
use crate::source::Format;

/// Pixel art keeps to a whole zoom, with even pixels, if that is at least this part of what would fit.
const WHOLE_ZOOM_SHARE: f32 = 0.8;

/// A rectangle in the screen's own pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Its left and top edges.
    pub corner: (u32, u32),
    /// Its width and height, which are never zero.
    pub size: (u32, u32),
}

pub struct Viewport {
    pub size: (u32, u32),
    pub density: f32,
    /// Where the picture was drawn last.
    placed: Placement,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { size: (1, 1), density: 1.0, placed: Placement { corner: (0, 0), size: (1, 1) } }
    }
}

impl Viewport {
    pub fn place(&mut self, frame: FrameRef, format: &Format) -> Placement {
        self.placed = place(natural_size(frame, format), self.size, format.pixel_art);
        self.placed
    }

    /// A pointer's position in the screen's own pixels.
    pub fn locate(&self, x: f32, y: f32) -> (f32, f32) {
        (x * self.density, y * self.density)
    }

    /// A pointer's position as parts of the picture's width and height.
    pub fn locate_in_picture(&self, x: f32, y: f32) -> (f32, f32) {
        let ((x, y), Placement { corner, size }) = (self.locate(x, y), self.placed);
        ((x - corner.0 as f32) / size.0 as f32, (y - corner.1 as f32) / size.1 as f32)
    }
}

/// The frame's size with its pixels stretched, never squeezed, to their shape.
pub fn natural_size(frame: FrameRef, format: &Format) -> (f32, f32) {
    let aspect = format.pixel_aspect;
    (frame.width as f32 * aspect.max(1.0), frame.height as f32 / aspect.min(1.0))
}

/// Where a picture of `natural` size goes in a window of `room`.
fn place(natural: (f32, f32), room: (u32, u32), pixel_art: bool) -> Placement {
    let fit = (room.0 as f32 / natural.0).min(room.1 as f32 / natural.1);
    let zoom = if pixel_art && fit.floor() >= fit * WHOLE_ZOOM_SHARE { fit.floor() } else { fit };
    let side = |side: f32| ((side * zoom).round() as u32).max(1);
    let size = (side(natural.0), side(natural.1));
    Placement {
        corner: (room.0.saturating_sub(size.0) / 2, room.1.saturating_sub(size.1) / 2),
        size,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixel_art_keeps_a_whole_zoom_unless_that_wastes_the_window() {
        assert_eq!(
            place((320.0, 256.0), (1920, 1080), true),
            Placement { corner: (320, 28), size: (1280, 1024) }
        );
        assert_eq!(
            place((320.0, 256.0), (600, 480), true),
            Placement { corner: (0, 0), size: (600, 480) }
        );
        assert_eq!(
            place((1920.0, 1080.0), (960, 1000), false),
            Placement { corner: (0, 230), size: (960, 540) }
        );
    }
}
