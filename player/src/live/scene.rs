//! What a shell draws.

use art::Cell;

use super::panels::Overlay;
use super::stage::{Glass, Stage, Staged};
use super::viewport::Placement;
use super::{Player, blocks};
use crate::frame::{FrameRef, Scale};
use crate::lettering;
use crate::source::Format;

/// The pixels each way that a monitor needs for a scanline, where one half block shows their mean.
const SCANLINE: usize = 3;
/// At a lower zoom that is not whole, the eye sees that some pixels are wider than others.
const UNEVEN_BELOW: f32 = 3.0;

/// A frame on black, and what lies over it.
pub struct Scene<'a> {
    /// The picture.
    pub frame: FrameRef<'a>,
    /// `false` if only the panels have changed since the last scene.
    pub is_frame_new: bool,
    /// The shape and the kind of its pixels.
    pub format: Format,
    /// Where it goes.
    pub placement: Placement,
    /// The panels, if any is open.
    pub overlay: Option<&'a Overlay>,
}

impl Scene<'_> {
    /// How to enlarge the frame before it is stretched to its place, and whether that stretch
    /// repeats pixels. Enlarged past its size and smoothed down, pixel art stays even and crisp.
    pub fn stretch(&self) -> (Scale, bool) {
        let (width, height) = self.placement.size;
        let zoom = [(width, self.frame.width), (height, self.frame.height)]
            .map(|(shown, side)| shown as f32 / side as f32);
        let is_art = self.format.pixel_art;
        let sharp = is_art && zoom.iter().all(|&zoom| zoom.fract() == 0.0 || zoom >= UNEVEN_BELOW);
        let [x, y] = zoom
            .map(|zoom| if is_art && !sharp { zoom.ceil().min(UNEVEN_BELOW) as usize } else { 1 });
        (Scale { x, y }, sharp)
    }
}

/// The picture and its panels as characters, for the whole of a terminal.
pub struct TextScene<'a> {
    /// The length of a row, which is never zero.
    pub columns: usize,
    /// The rows, from the top. A panel's characters may be any, controls too.
    pub cells: &'a [Cell],
    /// Whether each colour matters, as in a picture, and not as in a glow.
    pub is_exact: bool,
}

impl Player {
    /// What to show, unless it is the same as at the last call.
    pub fn scene(&mut self) -> Option<Scene<'_>> {
        self.has_news().then(|| self.scene_on(0))
    }

    /// The last scene, for one of [`Event::OtherMonitors`](super::Event::OtherMonitors), counted from 1.
    pub fn scene_on(&mut self, monitor: usize) -> Scene<'_> {
        let other = monitor.checked_sub(1).and_then(|other| self.viewport.others.get(other));
        let (room, monitor) = other.map_or((self.viewport.size, 0), |&room| (room, monitor));
        self.stages.resize_with(self.viewport.others.len() + 1, Stage::default);
        let overlay = self.overlay.as_ref().filter(|_| monitor == 0);
        let lit = overlay.and_then(|overlay| overlay.lit.as_ref());
        let frame = lit.map_or_else(|| self.source.frame(), |lit| lit.frame());
        let glass = if self.has_crt { Glass::Crt(1) } else { Glass::None };
        let Staged { frame, format, placement } =
            self.stages[monitor].set((frame, self.source.format()), room, self.fit, glass);
        if monitor == 0 {
            self.viewport.placed = placement;
        }
        Scene { frame, is_frame_new: self.is_frame_new, format, placement, overlay }
    }

    /// What a terminal shows after [`Event::TextResized`](super::Event::TextResized), unless that is
    /// known to be the same as at the last call.
    pub fn text_scene(&mut self) -> Option<TextScene<'_>> {
        let grid = self.viewport.grid?;
        let has_news = self.has_news();
        let characters = self.source.cells();
        if let Some(([columns, _], cells)) = characters {
            self.viewport.placed = Placement { corner: (0, 0), size: self.viewport.size };
            blocks::copy(cells, columns, grid, &mut self.bare_cells);
        } else if !has_news {
            return None;
        } else if self.is_frame_new {
            let lit = self.overlay.as_ref().and_then(|overlay| overlay.lit.as_ref());
            let frame = lit.map_or_else(|| self.source.frame(), |lit| lit.frame());
            let glass = if self.has_crt { Glass::Crt(SCANLINE) } else { Glass::None };
            let (picture, room) = ((frame, self.source.format()), self.viewport.size);
            let staged = self.stages[0].set(picture, room, self.fit, glass);
            self.viewport.placed = staged.placement;
            blocks::draw(staged.frame, staged.placement, grid, &mut self.bare_cells);
        }
        self.cells.clone_from(&self.bare_cells);
        if let Some(overlay) = &self.overlay {
            lettering::cover(&mut self.cells, &overlay.sketch);
        }
        Some(TextScene { columns: grid[0], cells: &self.cells, is_exact: characters.is_none() })
    }

    /// Draws the panels, and tells whether anything has changed.
    fn has_news(&mut self) -> bool {
        let had_overlay = self.overlay.is_some();
        self.overlay = self.panels.draw(self.source.as_ref(), &self.viewport);
        let is_lit = self.overlay.as_ref().is_some_and(|overlay| overlay.lit.is_some());
        if is_lit {
            self.shown.clear();
        }
        self.is_frame_new =
            is_lit || self.source.cells().is_some() || self.shown.update(self.source.as_ref());
        self.is_frame_new || had_overlay || self.overlay.is_some()
    }
}
