//! What the user reads: messages, exit status, and text made safe for a terminal.

mod wider;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};

pub use player::report::{printable, snippet};

/// A mistake on the command line, which ends with exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// A failure that has been laid out in full already, and is printed as it stands.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Rendered(pub String);

/// Writes a command's answer to standard output, made [`printable`].
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout
        .write_all(printable(text).as_bytes())
        .and_then(|()| stdout.flush())
        .context("cannot write to standard output")
}

/// Tells the user something that they should know, on standard error.
pub fn note(text: impl Display) {
    say(format_args!("note: {text}"));
}

/// Tells the user that the result may not be what they meant, on standard error.
pub fn warn(text: impl Display) {
    say(format_args!("warning: {text}"));
}

/// Prints a failure and gives the exit status that goes with it.
pub fn report(error: &anyhow::Error) -> ExitCode {
    let of_player = error.downcast_ref::<player::Error>();
    match (error.downcast_ref::<Rendered>(), of_player) {
        (Some(rendered), _) => say(rendered),
        (_, Some(player::Error::Program { name, fault, missing })) => {
            say(snippet(name, fault));
            if let Some(command) = missing.as_deref().and_then(wider::command) {
                note(format_args!(
                    "a folder above the program has that file; open it with\n  {command}"
                ));
            }
        }
        _ => say(format_args!("error: {error:#}")),
    }
    let is_misuse = error.is::<Usage>() || of_player.is_some_and(player::Error::is_misuse);
    ExitCode::from(if is_misuse { 2 } else { 1 })
}

/// Writes a line to standard error, made [`printable`].
pub fn say(text: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}
