//! Shows a player in a window or in the terminal.

use std::num::ParseIntError;

use anyhow::{Context, Result, bail, ensure};
use player::live::{JoystickKeys, Player};

use crate::session::{Recordings, Session};
#[cfg(feature = "window")]
use crate::window::{Desktop, Opening};
use crate::{interrupt, terminal};

const XSCREENSAVER_WINDOW: &str = "XSCREENSAVER_WINDOW";
const NO_DISPLAY: &str = if cfg!(feature = "window") {
    "there is no display to open a window on"
} else {
    "this build opens no display"
};

/// Where and how a player shows.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "show")]
pub struct Options {
    /// Play in the terminal [default where there is no display]
    #[arg(long)]
    terminal: bool,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Cover every monitor, and quit on any key, button or movement
    #[arg(long)]
    screensaver: bool,
    /// Draw in this X11 window, as a screen saver [default: $XSCREENSAVER_WINDOW]
    #[arg(long, value_name = "ID", value_parser = parse_window, conflicts_with = "terminal")]
    window_id: Option<u32>,
    /// The keys of Joy(1): arrows, wasd, keypad, none, or UP,DOWN,LEFT,RIGHT,FIRE [default: arrows]
    #[arg(long, value_name = "KEYS")]
    joy1: Option<JoystickKeys>,
    /// The keys of Joy(0); wasd puts two players on one keyboard [default: none]
    #[arg(long, value_name = "KEYS")]
    joy0: Option<JoystickKeys>,
}

/// The place that a player is about to show in.
pub struct Venue {
    #[cfg(feature = "window")]
    window: Option<(Desktop, Opening)>,
    pub is_screensaver: bool,
    joysticks: [JoystickKeys; 2],
}

impl Venue {
    /// A window, unless there is no display or the user asks for the terminal.
    pub fn find(options: &Options) -> Result<Self> {
        interrupt::leave_to_player();
        let given = options.given_window()?;
        let is_screensaver = options.screensaver || given.is_some();
        let joy1 = options.joy1.clone().unwrap_or_else(JoystickKeys::arrows);
        let joysticks = [joy1, options.joy0.clone().unwrap_or_default()];
        #[cfg(feature = "window")]
        if !options.terminal {
            let opening = match given {
                Some(id) => Opening::Within(id),
                None if options.screensaver => Opening::EveryMonitor,
                None if options.fullscreen => Opening::Fullscreen,
                None => Opening::Window,
            };
            if let Some(desktop) = Desktop::find(opening) {
                return Ok(Self { window: Some((desktop, opening)), is_screensaver, joysticks });
            }
        }
        if !terminal::is_present() {
            ensure!(!options.terminal, "standard output is not a terminal that can show pictures");
            bail!("{NO_DISPLAY}, and no terminal; `copperfall render -o FILE` saves the frames");
        }
        Ok(Self {
            #[cfg(feature = "window")]
            window: None,
            is_screensaver,
            joysticks,
        })
    }

    pub fn is_terminal(&self) -> bool {
        #[cfg(feature = "window")]
        return self.window.is_none();
        #[cfg(not(feature = "window"))]
        true
    }

    /// Plays until the user quits.
    pub fn show(self, mut player: Player, recordings: Option<Recordings>) -> Result<()> {
        if self.is_screensaver {
            player = player.into_screensaver();
        } else if self.is_terminal() {
            player.say_how_to_leave();
        }
        let session = Session::new(player.with_joystick_keys(self.joysticks), recordings);
        #[cfg(feature = "window")]
        if let Some((desktop, opening)) = self.window {
            return desktop.run(session, opening);
        }
        terminal::run(session)
    }
}

impl Options {
    fn given_window(&self) -> Result<Option<u32>> {
        let named = std::env::var(XSCREENSAVER_WINDOW).ok().filter(|id| !id.trim().is_empty());
        match named.filter(|_| self.window_id.is_none() && !self.terminal) {
            Some(id) => parse_window(&id)
                .map(Some)
                .with_context(|| format!("{XSCREENSAVER_WINDOW} is not a window's number")),
            None => Ok(self.window_id),
        }
    }
}

fn parse_window(text: &str) -> Result<u32, ParseIntError> {
    let text = text.trim().to_ascii_lowercase();
    text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16))
}
