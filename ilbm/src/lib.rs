#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod animation;
mod body;
pub mod byterun1;
pub mod chunk;
mod chunk_id;
mod collection;
mod colours;
pub mod cycling;
#[cfg(feature = "image")]
mod decoder;
pub mod delta;
mod error;
mod header;
mod line_palettes;
mod picture;
mod pixels;
pub mod powerpacker;
mod range;
mod read;
mod transparency;
mod write;

pub use animation::{Animation, Frame, Frames};
pub use chunk::{ChunkId, OwnedChunk};
pub use collection::{Collection, Member};
pub use colours::ColourMode;

#[cfg(feature = "image")]
pub use decoder::{IffDecoder, register_with_image};
pub use error::{Error, Result, Warning};
pub use header::{Compression, Header, Masking, ViewMode};
pub use picture::Picture;
pub use planar::{PixelFormat, Rgb};
pub use range::{CanvasRange, Ccrt, ColourRange, Crng, Drng};
pub use read::Limits;
