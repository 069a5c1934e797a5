//! The display mode for a picture whose file names none.

use iff_ilbm::{ColourMode, Header, Picture, ViewMode};

/// With more planes than this, the original chipset has no hires.
const HIRES_PLANES: u8 = 4;
/// With more than this, a picture is for a later Amiga anyway.
const OCS_PLANES: u8 = 6;
/// A picture of this size is well past the widest lores screen and the tallest without interlace.
const LEAST_HIRES_LACED: (u16, u16) = (512, 291);

/// Marks `picture` as hires or interlaced, where the shape of its pixels or its size calls for it.
pub fn mark_resolution(picture: &mut Picture) {
    let Some(resolution) = by_pixel_shape(picture).or_else(|| by_size(picture.header())) else {
        return;
    };
    let colours = match picture.colour_mode() {
        ColourMode::Ham6 | ColourMode::Ham8 => ViewMode::HAM,
        ColourMode::ExtraHalfBrite => ViewMode::EHB,
        _ => ViewMode::default(),
    };
    picture.view_mode = Some(resolution | colours);
}

fn by_pixel_shape(picture: &Picture) -> Option<ViewMode> {
    let (across, down) = picture.pixel_aspect();
    match f32::from(across) / f32::from(down) {
        ..0.3 => Some(ViewMode::HIRES | ViewMode::SUPER_HIRES),
        0.3..0.6 => Some(ViewMode::HIRES),
        1.6.. => Some(ViewMode::LACE),
        _ => None,
    }
}

fn by_size(&Header { width, height, planes, .. }: &Header) -> Option<ViewMode> {
    let is_large = width >= LEAST_HIRES_LACED.0 && height >= LEAST_HIRES_LACED.1;
    match (width, height) {
        // One of the two alone changes the pixels' shape, so it takes the size of a real screen.
        (640..=736, 200..=290) if planes <= HIRES_PLANES => Some(ViewMode::HIRES),
        (320, 400 | 512) if planes <= OCS_PLANES => Some(ViewMode::LACE),
        _ if is_large && (planes <= HIRES_PLANES || planes > OCS_PLANES) => {
            Some(ViewMode::HIRES | ViewMode::LACE)
        }
        _ => None,
    }
}
