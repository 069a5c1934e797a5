//! The bitplanes of the inside view.

use super::{ACCENT, BLACK, MARGIN};
use crate::frame::{Area, FrameRef};
use crate::sketch::{LINE, Sketch, WHITE};
use crate::source::Inspection;

/// Each bitplane in black and white, in a grid that fills `room`.
pub fn draw(sketch: &mut Sketch, inspection: &Inspection, frame: FrameRef, room: (usize, usize)) {
    let planes = usize::from(inspection.planes).min(u8::BITS as usize);
    if planes == 0 || inspection.indices.len() != frame.width * frame.height {
        return;
    }
    let zoom_for = |columns: usize| {
        let width = (room.0 / columns).saturating_sub(2 * MARGIN) as f32;
        let height = (room.1 / planes.div_ceil(columns)).saturating_sub(2 * MARGIN + LINE) as f32;
        (width / frame.width as f32).min(height / frame.height as f32)
    };
    let columns = (1..=planes).max_by(|&a, &b| zoom_for(a).total_cmp(&zoom_for(b))).unwrap_or(1);
    let [width, height] =
        [frame.width, frame.height].map(|side| (side as f32 * zoom_for(columns)) as usize);
    for plane in 0..planes {
        let left = MARGIN + plane % columns * (width + 2 * MARGIN);
        let top = MARGIN + plane / columns * (height + LINE + 2 * MARGIN);
        sketch.text(left, top, &format!("Plane {}", plane + 1), ACCENT);
        sketch.paint(&Area::at(left, top + LINE, width, height), |x, y| {
            let index = inspection.indices
                [y * frame.height / height * frame.width + x * frame.width / width];
            Some(if index >> plane & 1 == 1 { WHITE } else { BLACK })
        });
    }
}
