//! Where the picture lies in the room that a shell has, and where the pointer lies in the picture.

use super::event::Event;
use crate::frame::FrameRef;
use crate::source::{Format, Room};

/// Pixel art keeps to a whole zoom, with even pixels, if that is at least this part of what would fit.
const WHOLE_ZOOM_SHARE: f32 = 0.8;

/// The most columns, and rows, of a terminal that are used.
const MOST_CELLS: usize = 1000;

/// A rectangle in the screen's own pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Its left and top edges, which may lie outside the room.
    pub corner: (i32, i32),
    /// Its width and height, which are never zero.
    pub size: (u32, u32),
}

pub struct Viewport {
    /// In the screen's own pixels, which in a terminal are half blocks.
    pub size: (u32, u32),
    pub density: f32,
    /// A terminal's columns and rows.
    pub grid: Option<[usize; 2]>,
    /// The sizes of the other monitors.
    pub others: Vec<(u32, u32)>,
    /// Where the picture was drawn last.
    pub placed: Placement,
    is_known: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        let placed = Placement { corner: (0, 0), size: (1, 1) };
        Self { size: (1, 1), density: 1.0, grid: None, others: Vec::new(), placed, is_known: false }
    }
}

impl Viewport {
    /// Takes the event if it tells of the room.
    pub fn resize(&mut self, event: &Event) -> bool {
        match *event {
            Event::Resized { size: (width, height), density } => {
                (self.size, self.density, self.grid) =
                    ((width.max(1), height.max(1)), density, None);
            }
            Event::TextResized { columns, rows } => {
                let grid = [columns, rows].map(|side| side.clamp(1, MOST_CELLS));
                (self.size, self.grid) = ((grid[0] as u32, 2 * grid[1] as u32), Some(grid));
            }
            Event::OtherMonitors(ref sizes) => {
                self.others = sizes.iter().map(|size| (size.0.max(1), size.1.max(1))).collect();
                return true;
            }
            _ => return false,
        }
        self.is_known = true;
        true
    }

    /// What a source must fill, so that each monitor can show a part of it at its own size.
    pub fn room(&self) -> Option<Room> {
        let widen = |most: (u32, u32), size: &(u32, u32)| (most.0.max(size.0), most.1.max(size.1));
        let (width, height) = self.others.iter().fold(self.size, widen);
        let pixels = Room::Pixels([width as usize, height as usize]);
        self.is_known.then(|| self.grid.map_or(pixels, Room::Cells))
    }

    /// A pointer's position in the screen's own pixels.
    pub fn locate(&self, x: f32, y: f32) -> (f32, f32) {
        if self.grid.is_some() { (x, 2.0 * y) } else { (x * self.density, y * self.density) }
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
pub fn place(natural: (f32, f32), room: (u32, u32), pixel_art: bool) -> Placement {
    let fit = (room.0 as f32 / natural.0).min(room.1 as f32 / natural.1);
    let zoom = if pixel_art && fit.floor() >= fit * WHOLE_ZOOM_SHARE { fit.floor() } else { fit };
    let side = |side: f32| ((side * zoom).round() as u32).max(1);
    let size = (side(natural.0), side(natural.1));
    Placement { corner: centre(size, room), size }
}

/// Where it goes to cover the room: at its own size, unless that is too small.
pub fn cover(natural: (f32, f32), room: (u32, u32)) -> Placement {
    let zoom = (room.0 as f32 / natural.0).max(room.1 as f32 / natural.1).max(1.0);
    let size = ((natural.0 * zoom).round() as u32, (natural.1 * zoom).round() as u32);
    Placement { corner: centre(size, room), size }
}

fn centre(size: (u32, u32), room: (u32, u32)) -> (i32, i32) {
    let edge = |side: u32, room: u32| ((i64::from(room) - i64::from(side)) / 2) as i32;
    (edge(size.0, room.0), edge(size.1, room.1))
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
