//! Standard output, for binary frames.

use std::fs::File;
use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use crate::message::Usage;

pub fn for_frames() -> Result<File> {
    let advice = "PPM frames are binary; send standard output to a file or a pipe";
    ensure!(!io::stdout().is_terminal(), Usage(advice.into()));
    Ok(unbuffered_stdout()?)
}

/// `Stdout` searches all that it is given for line feeds and splits its writes there.
fn unbuffered_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}
