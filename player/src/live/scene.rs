//! What a shell draws.

use super::Player;
use super::panels::Overlay;
use super::viewport::Placement;
use crate::frame::FrameRef;
use crate::source::Format;

/// A frame on black, and what lies over it.
pub struct Scene<'a> {
    /// The picture.
    pub frame: FrameRef<'a>,
    /// The shape and the kind of its pixels.
    pub format: Format,
    /// Where it goes.
    pub placement: Placement,
    /// The panels, if any is open.
    pub overlay: Option<&'a Overlay>,
}

impl Player {
    /// What to show, unless it is the same as at the last call.
    pub fn scene(&mut self) -> Option<Scene<'_>> {
        let (mut frame, format) = (self.source.frame(), self.source.format());
        self.overlay = self.panels.draw(self.source.as_ref(), self.viewport.size);
        match &self.overlay {
            Some(overlay) => {
                self.shown.clear();
                frame = overlay.lit.as_ref().map_or(frame, |lit| lit.frame());
            }
            None if frame.pixels == self.shown => return None,
            None => frame.pixels.clone_into(&mut self.shown),
        }
        let placement = self.viewport.place(frame, &format);
        Some(Scene { frame, format, placement, overlay: self.overlay.as_ref() })
    }
}
