//! Why something cannot go in a bank, or come out of one.

/// Why something cannot go in a bank, or come out of one.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Unfit {
    #[error("it is {0}x{1}, and AMOS allows at most 1008x1023; --cell cuts a sheet into images")]
    TooLarge(usize, usize),
    #[error("it is {}x{}, which is smaller than one cell of {}x{}", .size.0, .size.1, .cell.0, .cell.1)]
    NoCell { size: (usize, usize), cell: (u16, u16) },
    #[error("a bank holds at most 16383 images or samples")]
    TooMany,
    #[error("the bank would need over 2 MB of chip RAM, which is more than any Amiga has")]
    TooMuch,
    #[error("hires has at most 16 colours, and no EHB or HAM")]
    DeepHires,
    #[error("its {0} colours do not fit; a screen of that depth has {1}")]
    LongPalette(usize, usize),
    #[error("it has no palette of its own; make it a bank first, and name that")]
    NoPalette,
    #[error("--ehb and --ham6 are for packed pictures with a palette of their own")]
    SpecialMode,
    #[error("there would be two banks with the number {0}")]
    SameNumber(u16),
    #[error("the WAV file is damaged")]
    DamagedWav,
    #[error("it holds no sound")]
    Silent,
    #[error("it is compressed (format {0}); save it as PCM or floats")]
    CompressedWav(u16),
    #[error("its samples overlap so much that it must be damaged")]
    Overlapping,
}
