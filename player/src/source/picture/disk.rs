//! A cycling picture as a floppy that boots an Amiga.

use floppy::Floppy;

use super::{CyclingSource, Options};
use crate::error::{Error, Result};
use crate::file::InputFile;
use crate::host::Host;
use crate::picture::Loss;
use crate::source::{FrameSource, Span};

/// An ADF image that plays, without end, what another export with these options has: one
/// loop if `span` has no length, and else the true rates.
pub fn to_floppy(file: &InputFile, options: &Options, span: Span, host: &Host) -> Result<Vec<u8>> {
    let mut source = CyclingSource::open(file, options, host)?;
    let (path, start) = (file.path.clone(), span.start);
    if source.reel.ticks() > 1 {
        return Err(Error::AnimationOnFloppy(path));
    }
    source.advance()?;
    let make = |source: &CyclingSource| {
        Floppy::new(&source.reel.picture, &source.cycling, start)
            .map_err(|misfit| Error::BeyondFloppy { path: path.clone(), misfit })
    };
    // A refusal comes before any note on the loop.
    let mut floppy = make(&source)?;
    if span.frames.is_none() {
        source.natural_span(start)?;
        floppy = make(&source)?;
    }
    let is_transparent = source.alpha.iter().flatten().any(|&alpha| alpha < u8::MAX);
    let notes = floppy.roundings.iter().map(ToString::to_string);
    for note in notes.chain(is_transparent.then(|| Loss::Opaque.to_string())) {
        host.observer.note(format!("{}: {note}", path.display()));
    }
    Ok(floppy.adf)
}
