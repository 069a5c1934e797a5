//! Shows a source in a window.

#[cfg(feature = "window")]
mod sdl;

use std::path::Path;

use anyhow::Result;
use player::host::Host;
use player::live::JoystickKeys;
use player::source::FrameSource;
use player::source::program::Picker;

use crate::{message, open, options};

/// How the window opens.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "window")]
pub struct Options {
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Fill the screen, and quit on any key, button or movement
    #[arg(long)]
    pub screensaver: bool,
    /// The keys of Joy(1): arrows, wasd, keypad, none, or UP,DOWN,LEFT,RIGHT,FIRE [default: arrows]
    #[arg(long, value_name = "KEYS")]
    pub joy1: Option<JoystickKeys>,
    /// The keys of Joy(0); wasd puts two players on one keyboard [default: none]
    #[arg(long, value_name = "KEYS")]
    pub joy0: Option<JoystickKeys>,
}

/// Where a source came from, so that the window can reload it and open others like it.
pub struct Origin<'a> {
    /// `None` for the built-in rain.
    pub path: Option<&'a Path>,
    pub options: &'a options::Options,
    pub host: Host,
    /// Where to save a program's input.
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub record: Option<&'a Path>,
}

/// Plays `source` until the user closes the window.
pub fn show(source: Box<dyn FrameSource>, title: &str, options: &Options) -> Result<()> {
    run(source, title, None, options)
}

/// Plays a file, or the built-in rain, and whatever the user opens after it.
pub fn play(origin: Origin, options: &Options) -> Result<()> {
    let error = match open::file_or_rain(origin.path, origin.options, &origin.host) {
        Ok(source) => return run(source, "", Some(origin), options),
        Err(error) => error,
    };
    let Some(choice @ player::Error::SeveralPrograms { names, .. }) = error.downcast_ref() else {
        return Err(error);
    };
    // With no display, the list is the answer.
    run(Box::new(Picker::new(names.clone())), "", Some(origin), options)
        .or_else(|_| message::print(&format!("{choice}\n")))
}

#[cfg(feature = "window")]
use sdl::run;

#[cfg(not(feature = "window"))]
fn run(_: Box<dyn FrameSource>, _: &str, _: Option<Origin>, _: &Options) -> Result<()> {
    anyhow::bail!("this build has no window; `copperfall render -o FILE` saves the frames")
}
