//! Fills and copies, with the time that the blitter takes over them.

use amiga::{Amiga, blit_micros};
use ocs::Channels;

use super::{Bitmap, Rect};

/// [`Bitmap::fill`] of an area that is inside the bitmap.
pub fn clear_area(amiga: &mut Amiga, bitmap: Bitmap, area: Rect, colour: u8) {
    bitmap.fill(amiga.chips.ram_mut(), area, colour);
    amiga.spend(blit_micros(Channels::CD, area.words(), bitmap.depth()));
}

/// `Bitmap::copy_from`.
pub fn copy_area(
    amiga: &mut Amiga,
    source: &Bitmap,
    area: Rect,
    target: &Bitmap,
    to: (i32, i32),
    minterm: u8,
) {
    let changed = target.copy_from(amiga.chips.ram_mut(), source, area, to, minterm);
    amiga.spend(blit_micros(Channels::BD, changed.words(), source.depth().min(target.depth())));
}
