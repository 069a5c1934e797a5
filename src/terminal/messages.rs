//! Keeps standard error off the picture, where it would be painted over and lost.

use std::fs::File;
use std::io::{self, IsTerminal, Seek};
use std::os::fd::{AsFd, OwnedFd};

use rustix::stdio::dup2_stderr;

/// Holds back what any thread or library writes, a panic's message too, until it is dropped.
pub struct HeldMessages {
    terminal: OwnedFd,
    held: File,
}

impl HeldMessages {
    /// `None` where the messages go elsewhere already, or cannot be held.
    pub fn begin() -> Option<Self> {
        let stderr = Some(io::stderr()).filter(IsTerminal::is_terminal)?;
        let terminal = stderr.as_fd().try_clone_to_owned().ok()?;
        let held = tempfile::tempfile().ok()?;
        dup2_stderr(&held).ok()?;
        Some(Self { terminal, held })
    }
}

impl Drop for HeldMessages {
    fn drop(&mut self) {
        // With the terminal gone there is nobody left to tell.
        let _ = dup2_stderr(&self.terminal);
        let _ = self.held.rewind().and_then(|()| io::copy(&mut self.held, &mut io::stderr()));
    }
}
