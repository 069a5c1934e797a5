//! Shows the player's notices, and a progress bar that appears only when a job takes a while.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use player::host::{Notice, Observer, Progress};

use crate::message;

const PATIENCE: Duration = Duration::from_millis(500);

/// Tells the user on standard error.
pub struct Stderr;

impl Observer for Stderr {
    fn notify(&self, notice: Notice) {
        match notice {
            Notice::Note(text) => message::note(text),
            Notice::Warning(text) => message::warn(text),
        }
    }

    fn begin(&self, job: &'static str, total: Option<u64>) -> Progress {
        let (began, mut shown) = (Instant::now(), None);
        Box::new(move |frames| {
            if began.elapsed() > PATIENCE {
                shown.get_or_insert_with(|| bar(total).with_message(job)).set_position(frames);
            }
        })
    }
}

/// Draws on standard error, and only if that is a terminal.
fn bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{msg} {wide_bar} {pos}/{len} frames, {eta} left"),
        None => (ProgressBar::no_length(), "{msg} {spinner} {pos} frames in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
