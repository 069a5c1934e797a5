//! A picture or an animation as a work.

use std::path::PathBuf;

use iff_ilbm::cycling::Direction;
use serde::{Deserialize, Serialize};

use super::{Purpose, Recipe, Spelled, portable};
use crate::error::{Error, Result};
use crate::file::{InputFile, Kind};
use crate::host::{Host, MemoryFiles};
use crate::picture::convert::Conversion;
use crate::picture::ranges::{Given, Range};
use crate::picture::save::Format;
use crate::picture::{self, Container, Loss, Opened, Still};
use crate::source::{self, FrameSource, Span};

/// A picture's file, and how it cycles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureRecipe {
    /// The file.
    pub path: PathBuf,
    /// Ranges in place of the file's own that they overlap.
    pub ranges: Vec<Spelled<Range>>,
    /// Whether each step of a cycle fades into the next.
    pub blend: bool,
    /// The second after midnight for a scene with a day. By default it follows the clock.
    pub time: Option<u32>,
}

/// What a panel tells of a picture.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PictureFacts {
    /// In its own pixels.
    pub width: u16,
    /// Likewise.
    pub height: u16,
    /// How many bits a pixel has.
    pub planes: u8,
    /// What moves.
    pub cycles: Vec<Cycle>,
}

/// Colours that move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cycle {
    /// Their numbers, in the order in which they pass on.
    pub colours: Vec<u8>,
    /// The steps a second, which are negative in reverse.
    pub rate: f64,
}

impl PictureRecipe {
    /// Its size and its cycles.
    pub fn facts(&self, host: &Host) -> Result<PictureFacts> {
        let opened = source::picture::read(&host.read(&self.path)?, host)?.viewable()?;
        let picture = opened.animation.first();
        let cycling = self.given().cycling(picture);
        let cycling = cycling.map_err(|source| Error::Cycle { path: self.path.clone(), source })?;
        let cycles = cycling.cycles.iter().map(|cycle| Cycle {
            colours: cycle.registers().collect(),
            rate: cycle.rate().steps_per_second()
                * if cycle.direction() == Direction::Down { -1.0 } else { 1.0 },
        });
        let iff_ilbm::Header { width, height, planes, .. } = *picture.header();
        Ok(PictureFacts { width, height, planes, cycles: cycles.collect() })
    }

    /// Its first frame, as plain colours.
    pub fn still(&self, host: &Host) -> Result<Still> {
        let file = host.read(&self.path)?;
        let still = match Still::read(&file.bytes) {
            Err(picture::Error::Foreign) => {
                host.files.decode_foreign(&file).and_then(|png| Ok(Still::read(&png)?))
            }
            other => other.map_err(Error::from),
        };
        still.map_err(|cause| Error::unreadable(&self.path, cause))
    }

    /// A floppy that boots an Amiga 500 into it. A picture that does not fit is reduced first.
    pub fn floppy(&self, host: &Host) -> Result<Vec<u8>> {
        let (file, span) = (host.read(&self.path)?, Span { start: 0, frames: None });
        let options = source::picture::Options { blend: false, ..self.options() };
        match source::picture::to_floppy(&file, &options, span, host) {
            Err(misfit @ (Error::BeyondFloppy { .. } | Error::AnimationOnFloppy(_))) => {
                host.observer.note(format!("{misfit}; the disk has a version that fits"));
                let bytes = self.convert(&file, Format::Iff, true, host)?;
                let fitted = InputFile { kind: Kind::Iff, bytes, ..file };
                source::picture::to_floppy(&fitted, &Default::default(), span, host)
            }
            other => other,
        }
    }

    fn convert(
        &self,
        file: &InputFile,
        format: Format,
        for_floppy: bool,
        host: &Host,
    ) -> Result<Vec<u8>> {
        let conversion =
            Conversion { format, mode: Default::default(), for_floppy, ranges: self.given() };
        let converted =
            conversion.whole(conversion.prepare(source::picture::read(file, host)?)?)?;
        for loss in converted.losses {
            host.observer.note(format!("{}: {loss}", file.path.display()));
        }
        Ok(converted.bytes)
    }

    fn given(&self) -> Given {
        Given(self.ranges.iter().map(|range| range.0).collect())
    }

    fn options(&self) -> source::picture::Options {
        let (blend, time) = (self.blend, self.time);
        source::picture::Options { ranges: self.given(), blend, time, ..Default::default() }
    }
}

impl Recipe for PictureRecipe {
    const ENGINE: &str = "picture";

    fn open(&self, purpose: Purpose, host: &Host) -> Result<Box<dyn FrameSource>> {
        let clock = if let Purpose::Live(clock) = purpose { Some(clock) } else { None };
        let options = source::picture::Options { clock, ..self.options() };
        source::picture::open(&host.read(&self.path)?, &options, host)
    }

    fn gather(&self, host: &Host) -> Result<(Self, MemoryFiles)> {
        let file = host.read(&self.path)?;
        // What would not play is refused now, and not by whoever opens the page.
        source::picture::open(&file, &self.options(), host)?;
        let Opened { animation, facts } = source::picture::read(&file, host)?;
        let is_indexed = animation.first().is_indexed();
        let is_photo = facts.container != Container::Iff && !is_indexed;
        let bytes = if is_photo {
            let still = self.still(host)?;
            let (width, height) = (still.image.width(), still.image.height());
            if width.max(height) > portable::LONGEST_SIDE {
                let (name, most) = (self.path.display(), portable::LONGEST_SIDE);
                host.observer.note(format!("{name}: the page has it within {most} pixels a side"));
            }
            portable::portable(still)?
        } else if facts.container == Container::Foreign || facts.losses.contains(&Loss::Exif) {
            self.convert(&file, Format::Png, false, host)?
        } else {
            file.bytes
        };
        let path =
            PathBuf::from(self.path.file_name().unwrap_or_default().to_string_lossy().as_ref());
        Ok((Self { path: path.clone(), ..self.clone() }, MemoryFiles::from_iter([(path, bytes)])))
    }
}
