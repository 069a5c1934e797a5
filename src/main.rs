//! The `copperfall` command: the only code that knows files, clocks and devices.

// Sources keep their keys and their inside view, which only the window uses.
#![cfg_attr(not(feature = "window"), allow(dead_code))]

mod commands;
mod export;
mod ffmpeg;
mod file;
mod footage;
mod frame;
mod interrupt;
mod message;
mod output;
mod picture;
mod progress;
mod rate;
mod sketch;
mod source;
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match commands::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => message::report(&error),
    }
}
