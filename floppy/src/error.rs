//! What the original chipset cannot show, or not quite.

use iff_ilbm::Rgb;

/// Why a picture cannot go on a floppy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    /// Its pixels are plain colours, or HAM8.
    #[error("it needs more than the six bitplanes of an Amiga 500")]
    Deep,
    /// Its pixels choose among this many colours.
    #[error("it has {0} colours, and an Amiga 500 has 32")]
    Colours(usize),
    /// A colour that it shows does not have 12 bits.
    #[error("#{:02X}{:02X}{:02X} is not among the 4096 colours of an Amiga 500", .0[0], .0[1], .0[2])]
    Colour(Rgb),
    /// Its size or the shape of its pixels calls for hires, and it has over four planes.
    #[error("it needs hires, in which an Amiga 500 has 16 colours, and no EHB or HAM")]
    DeepHires,
    /// Its pixels are narrower than those of hires.
    #[error("it needs super-hires, which an Amiga 500 lacks")]
    SuperHires,
    /// It is larger than the screen, with all its overscan.
    #[error("it is {}x{}, and such a screen has at most {}x{}", .size[0], .size[1], .most[0], .most[1])]
    Size {
        /// Its width and height.
        size: [usize; 2],
        /// Those of the screen.
        most: [usize; 2],
    },
    /// Its palette changes faster than the copper can write.
    #[error("it changes more colours between two lines than an Amiga 500 has time for")]
    LinePalettes,
    /// The processor cannot work out its palette within a frame, or its tables outgrow chip RAM.
    #[error("its {0} ranges are more than an Amiga 500 has time and memory for")]
    Ranges(usize),
}

/// Colours that the Amiga shows a little differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rounding {
    /// A palette of four-bit values that does not say so.
    #[error("its colours have four bits, so an Amiga shows $F0 as $FF, a little brighter")]
    FourBits,
    /// The darker half of an EHB palette.
    #[error("the half-bright colours are rounded down to 12 bits, as an Amiga 500 makes them")]
    HalfBrite,
    /// The cells of a `DRNG` that are not registers.
    #[error("the shades within a range are rounded down to 12 bits")]
    Shades,
}
