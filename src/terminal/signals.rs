//! Signals and job control, which must wait until the terminal is restored.

use std::io;

use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use super::Message;

/// Passes on each signal from now on.
pub fn forward(deliver: impl Fn(Message) + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            deliver(match signal {
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Resume,
                _ => Message::End(signal),
            });
        }
    });
    Ok(())
}

/// Does what Ctrl-Z would outside raw mode: a script that started the player stops with it.
pub fn suspend() -> io::Result<()> {
    Ok(process::kill_current_process_group(Signal::TSTP)?)
}

/// Returns when the process is continued, or at once where there is no shell to do that.
pub fn stop() -> io::Result<()> {
    if process::getsid(None)? == process::getpgrp() {
        return Ok(());
    }
    signal_hook::low_level::raise(SIGSTOP)
}
