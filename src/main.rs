//! The `copperfall` command: the only code that knows files, clocks and devices.

mod banks;
mod commands;
mod console;
mod export;
mod ffmpeg;
mod footage;
mod host;
mod interrupt;
mod lsp;
mod message;
mod observer;
mod open;
mod options;
mod output;
mod playlist;
mod saves;
mod session;
mod show;
mod terminal;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match commands::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => message::report(&error),
    }
}
