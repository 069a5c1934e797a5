//! Palettes, as screens and banks keep them.

/// Every screen has this many colours, whatever its depth.
pub const COLOURS: usize = 32;
pub const RGB_BITS: u16 = 0xFFF;

/// A palette of `$RGB` values.
pub type Colours = [u16; COLOURS];
/// New values for some of the colours.
pub type Changes = [Option<u16>; COLOURS];

/// The colours whose bit is set in `mask`. A value with its top bit set is left out too.
pub fn masked(colours: &Colours, mask: i32) -> Changes {
    std::array::from_fn(|index| {
        (mask >> index & 1 == 1 && colours[index] as i16 >= 0).then_some(colours[index] & RGB_BITS)
    })
}
