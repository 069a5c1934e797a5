//! Runs a program ahead of its export, to learn its size, its loop, its picture or its sound.

use amos_runtime::Status;
use anyhow::{Result, bail};

use super::Launch;
use super::camera::{Camera, Framing};
use super::poster::{self, Glimpse, Reason};
use super::repeat::{self, Repeat};
use crate::message;
use crate::progress::Progress;
use crate::source::{Rate, Span};

/// Two minutes, which shows a loop of up to one minute twice.
const SEARCH_FRAMES: u64 = 6000;

/// The view that holds every frame of `span`.
pub fn framing(launch: &Launch, mut framing: Framing, span: Span) -> Result<Framing> {
    let end = span.start.saturating_add(span.frames.unwrap_or(SEARCH_FRAMES));
    let (mut run, mut progress) = (launch.rehearse()?, Progress::new("measuring", Some(end)));
    // An error is left for the export itself to meet, after the frames that come before it.
    while run.frames < end && !framing.is_final() && run.step().is_ok() {
        if run.frames > span.start {
            framing.include(&run.runtime);
        }
        progress.reach(run.frames);
    }
    Ok(framing)
}

/// One turn of the loop that the picture falls into, at `start` or later.
pub fn picture_loop(launch: &Launch, framing: Framing, start: u64) -> Result<Span> {
    let name = &launch.name;
    let Some(found) = repeat::find(&checksums(launch, framing, start, SEARCH_FRAMES)?) else {
        bail!(
            "{name} shows no loop within {} seconds; give the length with --frames",
            search_seconds()
        );
    };
    let span = one_turn(found, start);
    let start = span.start;
    message::note(match found.period {
        1 => format!("{name} stands still from frame {start}; --frames saves more than that one"),
        period => format!("{name} repeats every {period} frames from frame {start}"),
    });
    Ok(span)
}

/// The same for a program whose frame 0 lies one `period` in, where it repeats already.
pub fn known_loop(launch: &Launch, framing: Framing, start: u64, period: u64) -> Result<Span> {
    let found = repeat::find(&checksums(launch, framing, period + start % period, 2 * period)?);
    Ok(found.map_or(Span { start, frames: Some(period) }, |found| one_turn(found, start)))
}

/// A start that the user chose stands, unless it lies before the loop.
fn one_turn(found: Repeat, start: u64) -> Span {
    let later = if start > 0 && found.start == 0 { 0 } else { found.first_change };
    Span { start: start + later as u64, frames: Some(found.period as u64) }
}

fn checksums(launch: &Launch, framing: Framing, start: u64, frames: u64) -> Result<Vec<u32>> {
    let mut camera = Camera::new(launch.rehearse()?, framing);
    camera.skip(start)?;
    let mut progress = Progress::new("looking for the loop", Some(frames));
    (1..=frames)
        .map(|done| {
            progress.reach(done);
            camera.shoot().map(|()| crc32fast::hash(camera.frame().pixels))
        })
        .collect()
}

/// The frame of the picture that the program settles on.
pub fn poster_frame(launch: &Launch, framing: Framing) -> Result<u64> {
    let mut camera = Camera::new(launch.rehearse()?, framing);
    let mut progress = Progress::new("waiting for the picture", Some(SEARCH_FRAMES));
    let (mut glimpses, mut end) = (Vec::new(), SEARCH_FRAMES);
    while camera.run.frames < end {
        camera.shoot().inspect_err(|_| {
            if let Some(last) = glimpses.len().checked_sub(1) {
                message::note(format_args!(
                    "--start {last} saves the last frame before this error"
                ));
            }
        })?;
        glimpses.push(Glimpse::of(camera.frame(), glimpses.last().copied()));
        if camera.run.runtime.status() == Status::Ended && end == SEARCH_FRAMES {
            // Long enough that what it leaves outweighs all that it held before.
            end = end.min(2 * camera.run.frames + poster::TAIL_FRAMES as u64);
        }
        progress.reach(camera.run.frames);
    }
    drop(progress);
    let (frame, reason) = poster::choose(&glimpses);
    let (name, seconds) = (&launch.name, search_seconds());
    let why = match reason {
        Reason::Settles => format!("the picture that {name} settles on"),
        Reason::GoesBlack => format!("the picture that {name} holds before it goes black"),
        Reason::NeverSettles => format!("as {name} does not settle within {seconds} seconds"),
    };
    message::note(format_args!("saving frame {frame}, {why}; --start chooses another"));
    Ok(frame as u64)
}

/// From `start` until the sound has stopped for good.
pub fn sound(launch: &Launch, start: u64) -> Result<Span> {
    let mut run = launch.rehearse()?;
    run.runtime.set_sound(true);
    let mut frames = 0;
    while run.frames < start.saturating_add(SEARCH_FRAMES) {
        run.step()?;
        if run.runtime.chipset().sound().iter().any(|&sample| sample != [0; 2]) {
            frames = run.frames.saturating_sub(start);
        }
    }
    let (name, seconds) = (&launch.name, search_seconds());
    match frames {
        0 => bail!("{name} makes no sound within {seconds} seconds; give the length with --frames"),
        _ if frames > SEARCH_FRAMES / 2 => bail!(
            "{name} still sounds after {} seconds; give the length with --frames",
            seconds / 2.0
        ),
        _ => Ok(Span { start, frames: Some(frames) }),
    }
}

fn search_seconds() -> f64 {
    Rate::PAL.time_of(SEARCH_FRAMES)
}
