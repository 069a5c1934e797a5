//! Runs a program ahead of its export, to learn its size, its loop, its picture or its sound.

use amos_runtime::Status;

use super::Launch;
use super::camera::{Camera, Framing};
use super::launch::Run;
use super::poster::{self, Glimpse, Reason};
use super::repeat::{self, Repeat};
use crate::error::{Error, Result};
use crate::host::Observer;
use crate::rate::Rate;
use crate::source::Span;

/// Two minutes, which shows a loop of up to one minute twice.
const SEARCH_FRAMES: u64 = 6000;
/// How often a search that may stop early looks at the frames so far.
const LOOK_EVERY: usize = 8;

/// The view that holds `framing`, and every frame of `span` that `run` has yet to make.
pub fn framing(
    run: &mut Run,
    mut framing: Framing,
    span: Span,
    observer: &dyn Observer,
) -> Framing {
    let end = span.start.saturating_add(span.frames.unwrap_or(SEARCH_FRAMES));
    let (mut progress, mut next_look) = (observer.begin("measuring", Some(end)), span.start);
    run.runtime.set_view(None);
    run.runtime.set_sound(false);
    while run.frames < end && !framing.is_final() {
        let mut lasting = None;
        if run.frames >= next_look {
            // A look reads much of the program, so they grow rarer.
            next_look = run.frames + 1 + (run.frames - span.start) / 4;
            lasting = run.runtime.lasting_view();
        }
        // An error is left for the export itself to meet, after the frames that come before it.
        if run.step().is_err() {
            break;
        }
        if run.frames > span.start {
            framing.include(&run.runtime);
        }
        if lasting.is_some_and(|view| framing.holds(view)) {
            break;
        }
        progress(run.frames);
    }
    framing
}

/// One turn of the loop that the picture falls into, at `start` or later.
pub fn picture_loop(launch: &Launch, framing: Framing, start: u64) -> Result<Span> {
    let name = &launch.name;
    let Some(found) = repeat::find(&checksums(launch, framing, start, SEARCH_FRAMES)?) else {
        return Err(no_loop(launch));
    };
    let span = one_turn(found, start);
    let start = span.start;
    launch.observer.note(match found.period {
        1 => format!("{name} stands still from frame {start}; --frames saves more than that one"),
        period => format!("{name} repeats every {period} frames from frame {start}"),
    });
    Ok(span)
}

/// A loop that a program stays in for ever.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// The fewest whole turns, in frames, that pass over the program's set-up.
    pub lead: u64,
    pub frames: u64,
    /// The first change of picture after the lead.
    pub first_change: u64,
}

/// The loop of a program that does nothing but turn its colours, so that nothing need be drawn and
/// the search ends once they have come round twice.
pub fn only_loop(launch: &Launch) -> Result<Turn> {
    let (mut run, mut palettes) = (launch.rehearse()?, Vec::new());
    let Repeat { start, period, .. } = loop {
        for _ in 0..LOOK_EVERY {
            run.step()?;
            palettes.push(run.runtime.chipset().colours());
        }
        let is_last_look = run.frames >= SEARCH_FRAMES;
        match repeat::find(&palettes) {
            // A picture that stands still may be only the set-up.
            Some(found) if found.period > 1 || is_last_look => break found,
            None if is_last_look => return Err(no_loop(launch)),
            _ => {}
        }
    };
    let lead = start.max(1).next_multiple_of(period);
    let first_change = repeat::first_change(&palettes[lead..lead + period]);
    Ok(Turn { lead: lead as u64, frames: period as u64, first_change: first_change as u64 })
}

fn no_loop(launch: &Launch) -> Error {
    Error::NoLoop { name: launch.name.clone(), seconds: search_seconds() }
}

fn next_checksum(camera: &mut Camera) -> Result<u32> {
    camera.shoot().map(|()| crc32fast::hash(camera.frame().pixels))
}

/// A start that the user chose stands, unless it lies before the loop.
fn one_turn(found: Repeat, start: u64) -> Span {
    let later = if start > 0 && found.start == 0 { 0 } else { found.first_change };
    Span { start: start + later as u64, frames: Some(found.period as u64) }
}

fn checksums(launch: &Launch, framing: Framing, start: u64, frames: u64) -> Result<Vec<u32>> {
    let mut camera = Camera::new(launch.rehearse()?, framing);
    camera.skip(start)?;
    let mut progress = launch.observer.begin("looking for the loop", Some(frames));
    (1..=frames)
        .map(|done| {
            progress(done);
            next_checksum(&mut camera)
        })
        .collect()
}

/// The frame of the picture that the program settles on.
pub fn poster_frame(launch: &Launch, framing: Framing) -> Result<u64> {
    let mut camera = Camera::new(launch.rehearse()?, framing);
    let mut progress = launch.observer.begin("waiting for the picture", Some(SEARCH_FRAMES));
    let (mut glimpses, mut end) = (Vec::new(), SEARCH_FRAMES);
    while camera.run.frames < end {
        camera.shoot().inspect_err(|_| {
            if let Some(last) = glimpses.len().checked_sub(1) {
                launch
                    .observer
                    .note(format!("--start {last} saves the last frame before this error"));
            }
        })?;
        glimpses.push(Glimpse::of(camera.frame(), glimpses.last().copied()));
        if camera.run.runtime.status() == Status::Ended && end == SEARCH_FRAMES {
            // Long enough that what it leaves outweighs all that it held before.
            end = end.min(2 * camera.run.frames + poster::TAIL_FRAMES as u64);
        }
        progress(camera.run.frames);
    }
    drop(progress);
    let (frame, reason) = poster::choose(&glimpses);
    let (name, seconds) = (&launch.name, search_seconds());
    let why = match reason {
        Reason::Settles => format!("the picture that {name} settles on"),
        Reason::GoesBlack => format!("the picture that {name} holds before it goes black"),
        Reason::NeverSettles => format!("as {name} does not settle within {seconds} seconds"),
    };
    launch.observer.note(format!("saving frame {frame}, {why}; --start chooses another"));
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
    let (name, seconds) = (launch.name.clone(), search_seconds());
    match frames {
        0 => Err(Error::NoSound { name, seconds }),
        _ if frames > SEARCH_FRAMES / 2 => {
            Err(Error::EndlessSound { name, seconds: seconds / 2.0 })
        }
        _ => Ok(Span { start, frames: Some(frames) }),
    }
}

fn search_seconds() -> f64 {
    Rate::PAL.time_of(SEARCH_FRAMES)
}
