//! The digital rain: a video effect, and 32-colour pictures that rain by palette cycling.
//!
//! A [`Look`] holds every control. An [`Effect`] draws it over a [`Picture`] at any moment, and
//! [`bake`] turns the two into a [`CyclingPicture`] for an Amiga. [`crane`] has the pictures and sounds of
//! the tutorial's game.
//!
//! ```
//! use art::{Control, Effect, Look, Picture, Preset, Setting};
//!
//! let mut look = Preset::DigitalRain.look();
//! look.set(Setting::Number(Control::Speed), "0s=0,2s=1")?;
//! let mut rgb = Vec::new();
//! Effect::new(look, 0).draw(&Picture::empty(640, 360)?, 1.5, &mut rgb)?;
//! assert_eq!(rgb.len(), 640 * 360 * 3);
//! # Ok::<(), art::Error>(())
//! ```

mod bake;
pub mod crane;
mod crt;
mod cycling;
mod develop;
mod effect;
mod error;
mod falls;
mod glyphs;
mod grid;
mod light;
mod look;
mod near_layer;
mod picture;
mod random;
mod shades;
mod signature;
mod spot;

pub use bake::{BAKED_CONTROLS, bake, listing};
pub use crt::Crt;
pub use cycling::CyclingPicture;
pub use effect::{Cell, Effect};
pub use error::Error;
pub use falls::falls_picture;
pub use look::{Adjustment, Control, Look, Preset, Ramp, Setting, Track};
pub use near_layer::near_layer_picture;
pub use picture::{Channels, Exposure, Meter, Picture};
pub use signature::signature_picture;
