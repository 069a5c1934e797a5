//! How a frame meets the room that it is shown in: fitted, filling or tiled, and through a monitor.

use super::viewport::{self, Placement};
use crate::frame::{FrameRef, Layout};
use crate::source::{Format, Tube};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// All of the frame shows, on black.
    #[default]
    Whole,
    /// The source draws at the size of the room, or of the largest of several.
    Filling,
    /// The frame is a pattern, which repeats across.
    Tiled,
}

/// The working space for one room.
#[derive(Default)]
pub struct Stage {
    tiles: Vec<u8>,
    tube: Tube,
    flattened: Vec<u8>,
}

/// A frame and where it goes.
pub struct Staged<'a> {
    pub frame: FrameRef<'a>,
    pub format: Format,
    pub placement: Placement,
}

/// What lies between a frame and the eye.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glass {
    None,
    /// A monitor, with so many pixels each way for one of the room's.
    Crt(usize),
}

impl Stage {
    /// Makes a frame ready for a room. It comes out as RGB.
    pub fn set<'a>(
        &'a mut self,
        (frame, mut format): (FrameRef<'a>, Format),
        room: (u32, u32),
        fit: Fit,
        glass: Glass,
    ) -> Staged<'a> {
        let mut frame = frame.to_rgb(&mut self.flattened);
        let natural = viewport::natural_size(frame, &format);
        let placement = match fit {
            Fit::Whole => viewport::place(natural, room, format.pixel_art),
            Fit::Filling => viewport::cover(natural, room),
            Fit::Tiled => {
                // One tile is as high as the room, since a seam across would cut the falling letters.
                let zoom = room.1.div_ceil(frame.height as u32);
                let size = [room.0, room.1].map(|side| side.div_ceil(zoom));
                frame = tile(frame, size.map(|side| side as usize), &mut self.tiles);
                Placement { corner: (0, 0), size: (size[0] * zoom, size[1] * zoom) }
            }
        };
        if let Glass::Crt(fineness) = glass {
            let size = <[u32; 2]>::from(placement.size).map(|side| side as usize * fineness);
            // Only a room past the limit for pictures fails, and it then shows the plain frame.
            if let (Ok(()), Some(drawn)) = (self.tube.draw(frame, size), self.tube.frame()) {
                (frame, format.pixel_aspect, format.pixel_art) = (drawn, 1.0, false);
            }
        }
        Staged { frame, format, placement }
    }
}

fn tile<'a>(frame: FrameRef, [width, height]: [usize; 2], pixels: &'a mut Vec<u8>) -> FrameRef<'a> {
    pixels.resize(width * height * 3, 0);
    for (row, pattern) in pixels.chunks_exact_mut(width * 3).zip(frame.rows().cycle()) {
        row.chunks_mut(pattern.len()).for_each(|part| part.copy_from_slice(&pattern[..part.len()]));
    }
    FrameRef { width, height, layout: Layout::Rgb, pixels }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PIXELS: [u8; 12] = [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4];
    const FRAME: FrameRef = FrameRef { width: 2, height: 2, layout: Layout::Rgb, pixels: &PIXELS };

    #[test]
    fn tiles_cover_the_room_with_whole_pixels() {
        let mut stage = Stage::default();
        let staged = stage.set((FRAME, Format::default()), (14, 7), Fit::Tiled, Glass::None);
        assert_eq!(staged.placement, Placement { corner: (0, 0), size: (16, 8) });
        let levels = Vec::from_iter(staged.frame.pixels.iter().step_by(3).copied());
        assert_eq!(levels, [1, 2, 1, 2, 3, 4, 3, 4]);
    }

    #[test]
    fn a_monitor_is_drawn_at_the_size_that_it_is_shown() {
        let mut stage = Stage::default();
        let staged = stage.set((FRAME, Format::default()), (50, 20), Fit::Whole, Glass::Crt(1));
        assert_eq!(staged.placement, Placement { corner: (15, 0), size: (20, 20) });
        assert_eq!((staged.frame.width, staged.frame.height), (20, 20));
    }
}
