//! A program's saves, for a shell that has no folders to keep them in.

mod archive;
mod likeness;
mod owner;
mod shelf;

pub use likeness::{checksum, sampled_lines, share_most_lines};
pub use owner::{Claim, Likeness, Owner, claim};
pub use shelf::{Change, Kept, Shelf};
