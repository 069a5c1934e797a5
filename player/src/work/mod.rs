//! A look, a picture or a program as plain data, which a browser plays and a page holds.
//!
//! Each kind has a recipe of its own type, so that a build for one kind links no other.

mod files;
mod order;
mod page;
mod picture;
mod portable;
mod program;
mod rain;
mod review;
mod survey;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::export;
use crate::host::{Host, MemoryFiles};
use crate::live::Player;
use crate::source::FrameSource;
use crate::source::picture::Clock;
pub use files::WorkFiles;
pub use order::{Order, Output};
pub use page::page;
pub use picture::{Cycle, PictureFacts, PictureRecipe};
pub use portable::portable;
pub use program::ProgramRecipe;
pub use rain::RainRecipe;
pub use review::{Problem, Review};
pub use survey::{Exhibit, survey};

/// Something to play. Its files are the host's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Work<R> {
    /// What it is called.
    pub title: String,
    /// Whether it shows on a monitor.
    #[serde(default)]
    pub crt: bool,
    /// Whether its frame is a pattern, which repeats across the room.
    #[serde(default)]
    pub tiled: bool,
    /// How its frames are made.
    pub recipe: R,
}

/// What frames are wanted for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// To be watched, at this time of day.
    Live(Clock),
    /// To be saved.
    Export(&'a export::Options),
}

/// How one kind of work makes its frames.
pub trait Recipe: Serialize + DeserializeOwned {
    /// The name of the browser's module that plays it.
    const ENGINE: &str;

    /// A new source.
    fn open(&self, purpose: Purpose, host: &Host) -> Result<Box<dyn FrameSource>>;

    /// The same for another computer: only the files that it needs, with no path of the host's and
    /// no camera's notes.
    fn gather(&self, host: &Host) -> Result<(Self, MemoryFiles)>;
}

impl<R: Recipe> Work<R> {
    /// With no monitor and no tiling.
    pub fn new(title: impl Into<String>, recipe: R) -> Self {
        Self { title: title.into(), crt: false, tiled: false, recipe }
    }

    /// [`Recipe::gather`], for the whole work.
    pub fn gather(&self, host: &Host) -> Result<(Self, MemoryFiles)> {
        let (recipe, files) = self.recipe.gather(host)?;
        Ok((Self { title: self.title.clone(), crt: self.crt, tiled: self.tiled, recipe }, files))
    }

    /// Puts it on show.
    pub fn play(&self, clock: Clock, host: &Host) -> Result<Player> {
        let source = self.recipe.open(Purpose::Live(clock), host)?;
        let player = Player::new(source, &self.title)?.with_crt(self.crt);
        Ok(if self.tiled { player.tiled() } else { player })
    }
}

/// A value as its text in JSON: for what the command line also spells, and for numbers that
/// JavaScript would round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spelled<T>(pub T);

impl<T: std::fmt::Display> Serialize for Spelled<T> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}

impl<'de, T: std::str::FromStr<Err: std::fmt::Display>> Deserialize<'de> for Spelled<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        String::deserialize(from)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}
