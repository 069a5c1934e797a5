//! Ctrl-C, `kill` and a terminal that closes: leave no unfinished file behind.

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// The shell's convention is this plus the number of the signal.
const STOPPED_BY_SIGNAL: i32 = 128;

static SCRATCH_FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static WATCHING: Once = Once::new();

/// The folders that an interruption removes. It waits for as long as they are held.
pub fn scratch_folders() -> MutexGuard<'static, Vec<PathBuf>> {
    WATCHING.call_once(watch);
    SCRATCH_FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Leaves the signals to the window or the terminal, which quit in good order.
pub fn leave_to_player() {
    WATCHING.call_once(|| {});
}

/// Ends with the status that tells of a signal.
pub fn end_by(signal: i32) -> ! {
    std::process::exit(STOPPED_BY_SIGNAL + signal)
}

fn watch() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let watched = [SIGINT, SIGTERM].into_iter().chain((!outlives_terminal()).then_some(SIGHUP));
        // Without the handler, an interruption leaves only a hidden folder behind.
        if let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) {
            std::thread::spawn(move || signals.forever().next().map(|signal| stop(signal)));
        }
    }
}

/// Whether SIGHUP is ignored, as under `nohup`. A handler would undo that.
#[cfg(unix)]
fn outlives_terminal() -> bool {
    use std::io::IsTerminal;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal_hook::consts::SIGHUP - 1) & 1 == 1,
        // Only Linux tells, but `nohup` always takes the output away from the terminal.
        None => !std::io::stderr().is_terminal(),
    }
}

#[cfg_attr(not(unix), expect(dead_code))]
fn stop(signal: i32) -> ! {
    let folders = scratch_folders();
    // Held to the end, so that the main thread cannot report its vanished files as a fault.
    let _stderr = std::io::stderr().lock();
    for folder in folders.iter() {
        // Moved first, so that a writer that is still running cannot refill it.
        let doomed = folder.with_extension("interrupted");
        let _ = fs::rename(folder, &doomed).and_then(|()| fs::remove_dir_all(doomed));
    }
    crate::message::note("interrupted; no unfinished file was kept");
    end_by(signal)
}
