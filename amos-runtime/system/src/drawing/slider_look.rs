//! The colours of a slider.

/// `Set Slider` also takes an ink, but AMOS draws the pattern in the outline's colour.
#[derive(Clone, Copy, Debug)]
pub struct SliderLook {
    pub paper: u8,
    pub outline: u8,
    /// As for `Set Pattern`.
    pub pattern: i32,
}
