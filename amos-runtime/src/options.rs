//! What the caller chooses about a run.

use amiga::Speed;
use amos_system::files::Sandbox;

/// The terminal of a program that runs without a window.
pub trait Console {
    /// Shows what the program prints, with `\n` line ends and without AMOS's control codes.
    fn print(&mut self, text: &str);
    /// The next line of input without its line end, or `None` when there is no more.
    fn read_line(&mut self) -> Option<String>;
    /// Whether the program may wait for keys instead, when there are no more lines.
    fn falls_back_to_keyboard(&self) -> bool {
        false
    }
}

/// How a program is run.
#[derive(Default)]
pub struct Options {
    /// The speed of the CPU.
    pub speed: Speed,
    /// The first seed of `Rnd`.
    pub seed: u32,
    /// With a console, `Print` also writes to it, and `Input` reads from it.
    pub console: Option<Box<dyn Console>>,
    /// The files that the program can reach.
    pub sandbox: Sandbox,
    /// Whether it has only what AMOS Professional gives it on an Amiga 500 with 1 MB.
    pub is_strict: bool,
}
