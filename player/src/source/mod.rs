//! The one interface between whatever makes frames and whatever shows or saves them.

mod monitor;
pub mod picture;
pub mod program;
pub mod rain;
mod seen;

use std::path::PathBuf;
use std::time::Duration;

use amos_runtime::{Caption, InputEvent};
use art::{Cell, Look};

use crate::error::{Error, Result};
use crate::file::{InputFile, Kind};
use crate::frame::FrameRef;
use crate::host::Host;
use crate::rate::Rate;
use crate::script::Script;
pub use monitor::Monitor;
pub(crate) use monitor::Tube;
pub(crate) use seen::Seen;

/// Stereo samples a second, for every source that makes sound.
pub const SAMPLE_RATE: u32 = ocs::SAMPLE_RATE;

/// A program, a cycling picture, an animation or the rain effect.
///
/// A new source stands before frame 0. Only the first four methods are required.
pub trait FrameSource {
    /// The facts that go with the frames.
    fn format(&self) -> Format;

    /// Makes the next frame. `false` means that there are no more, as at the end of a video.
    fn advance(&mut self) -> Result<bool>;

    /// The frame that [`FrameSource::advance`] made last. It is never empty.
    fn frame(&self) -> FrameRef<'_>;

    /// A number that changes whenever the frame may have, so that a large one need not be compared.
    fn revision(&self) -> Option<u64> {
        None
    }

    /// What to export when the user gives no frame count. `start` is their `--start`.
    fn natural_span(&mut self, start: u64) -> Result<Span>;

    /// The same, for an export of the sound alone.
    fn sound_span(&mut self, start: u64) -> Result<Span> {
        self.natural_span(start)
    }

    /// The frame to save as a still when the user gives no `--start`.
    fn poster_frame(&mut self) -> Result<u64> {
        Ok(0)
    }

    /// What to try when an export turns out not to move.
    fn advice_on_stillness(&self) -> &'static str {
        "--cycle turns a picture's colours, and `copperfall rain` lets code fall on it"
    }

    /// Passes over `count` frames. Override it to do so without drawing.
    fn skip(&mut self, count: u64) -> Result<()> {
        for _ in 0..count {
            if !self.advance()? {
                break;
            }
        }
        Ok(())
    }

    /// Has the next frame show the moment that is so long past the start of `frame`. `false` means
    /// that the source cannot, so an export at another rate drops and repeats its frames.
    fn seek(&mut self, _frame: u64, _past: Duration) -> Result<bool> {
        Ok(false)
    }

    /// A width and height that its frames will have at least, so that too large an export is
    /// refused before any search.
    fn least_size(&self) -> [usize; 2] {
        [1; 2]
    }

    /// For an output that can be thrown away: lets the next [`FrameSource::begin`] take the likely
    /// size, where making sure is slow. After [`Error::Outgrown`] it can begin again.
    fn guess_size(&mut self) {}

    /// Has a new source make the first frame of an export, as [`FrameSource::advance`] does. All
    /// the frames of `span` must then have one size.
    fn begin(&mut self, span: Span) -> Result<bool> {
        self.skip(span.start)?;
        self.advance()
    }

    /// Asks for sound from the next frame on. Until then none need be made.
    fn want_samples(&mut self) {}

    /// The left and right samples that go with the last frame, under [`Sound::Samples`].
    fn samples(&self) -> &[[i16; 2]] {
        &[]
    }

    /// The keys that [`FrameSource::press`] answers, for the window's help.
    fn keys(&self) -> &'static [KeyHelp] {
        &[]
    }

    /// Acts on a typed character and returns a line of ASCII for the window to show.
    ///
    /// Letters come in lower case. The window keeps Space, `.`, `?`, `f`, `h`, `i`, `p` and `s`.
    fn press(&mut self, _key: char) -> Option<String> {
        None
    }

    /// Offers the room that it is shown in. `true` means that its frames now have that size.
    fn fit(&mut self, _room: Room) -> Result<bool> {
        Ok(false)
    }

    /// The columns and rows, and the characters, that it makes for [`Room::Cells`] in place of frames.
    fn cells(&self) -> Option<([usize; 2], &[Cell])> {
        None
    }

    /// What it says in [`Room::Cells`], where its frames are too coarse to carry the words.
    fn caption(&self) -> Option<Caption<'_>> {
        None
    }

    /// Takes up a change to a file that it follows, and returns a line that says so.
    fn refresh(&mut self, _now: Duration) -> Result<Option<String>> {
        Ok(None)
    }

    /// Its present look, as the text of a preset file.
    fn preset(&self) -> Option<String> {
        None
    }

    /// Takes another look, if it is rain, and draws its frame again.
    fn set_look(&mut self, _look: Look) -> Result<()> {
        Ok(())
    }

    /// What lies behind the last frame, if it is made from a palette.
    fn inspect(&self) -> Option<Inspection> {
        None
    }

    /// The program that the user has just picked, if the source is a list of them.
    fn take_choice(&mut self) -> Option<String> {
        None
    }

    /// Has a picture cycle so from the next frame on, in place of its own ranges.
    fn set_cycling(&mut self, _cycling: iff_ilbm::cycling::Cycling) {}

    /// The way in for keys, mouse and joysticks, if the source takes them.
    fn controls(&mut self) -> Option<&mut dyn Controls> {
        None
    }
}

/// The user's side of a running program.
pub trait Controls {
    /// Passes on an event, for the next frame.
    fn input(&mut self, event: InputEvent);

    /// Whether the program listens to keys, so that the window must leave them alone.
    fn reads_keyboard(&self) -> bool;

    /// Whether its frames show the mouse, so that the shell need not.
    fn draws_pointer(&self) -> bool {
        true
    }

    /// The part of the raster that the frame shows.
    fn area(&self) -> ocs::Area;

    /// All its input so far.
    fn recording(&self) -> &Script;

    /// How many frames it has run.
    fn frames(&self) -> u64;
}

/// The facts that go with a source's frames.
#[derive(Clone, Debug)]
pub struct Format {
    /// How fast the frames come.
    pub rate: Rate,
    /// A pixel's width over its height: 0.5 for hires without interlace.
    pub pixel_aspect: f32,
    /// Whether single pixels matter, so that video must be enlarged to keep their colours.
    pub pixel_art: bool,
    /// Where the sound comes from.
    pub sound: Sound,
}

impl Default for Format {
    /// Silent pixel art, with square pixels, at 50 frames a second.
    fn default() -> Self {
        Self { rate: Rate::PAL, pixel_aspect: 1.0, pixel_art: true, sound: Sound::Silent }
    }
}

/// Where a source's sound comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sound {
    /// It has none.
    Silent,
    /// From [`FrameSource::samples`], at [`SAMPLE_RATE`].
    Samples,
    /// The sound track, if it has one, of this video file.
    TrackOf(PathBuf),
}

/// The width and height that a live source is shown at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    /// In a window.
    Pixels([usize; 2]),
    /// In a terminal.
    Cells([usize; 2]),
}

/// A run of frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The first, counted from 0.
    pub start: u64,
    /// `None` runs until the source has no more.
    pub frames: Option<u64>,
}

/// One line of the window's help: the keys, and what they do.
pub type KeyHelp = (&'static str, &'static str);

/// The palette and planes behind a frame.
#[derive(Clone, Debug, Default)]
pub struct Inspection {
    /// The colours as they are now, with any cycling applied.
    pub palette: Vec<[u8; 3]>,
    /// The first and last colour of each range that cycles.
    pub ranges: Vec<(u8, u8)>,
    /// The colour number of each pixel of the frame; empty where there is none.
    pub indices: Vec<u8>,
    /// How many bits of a colour number are in use.
    pub planes: u8,
    /// The copper list, an instruction a line.
    pub copper: Vec<String>,
}

/// How to play a file, whichever kind it turns out to be.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// For a picture or an animation.
    pub picture: picture::Options,
    /// For a program or a disk.
    pub program: program::Options,
}

impl Options {
    /// Without the options that describe one particular file.
    pub fn for_another_file(&self) -> Self {
        let mut options = self.clone();
        options.picture.ranges.0.clear();
        options.picture.time = None;
        let program::Options { view, input, selection, .. } = &mut options.program;
        (*view, *input, *selection) = Default::default();
        options
    }
}

/// Opens a file as the source that its content calls for.
pub fn open(file: &InputFile, options: &Options, host: &Host) -> Result<Box<dyn FrameSource>> {
    match file.kind {
        Kind::Iff | Kind::Image => picture::open(file, &options.picture, host),
        Kind::Program | Kind::Disk | Kind::Folder => program::open(file, &options.program, host),
        Kind::Bank => Err(Error::Bank(file.path.clone())),
    }
}

/// Turns a failure for want of a choice among programs into a list to pick from.
pub fn or_picker(opened: Result<Box<dyn FrameSource>>) -> Result<Box<dyn FrameSource>> {
    match opened {
        Err(Error::SeveralPrograms { names, .. }) => Ok(Box::new(program::Picker::new(names))),
        other => other,
    }
}
