//! The interactive player, for any shell.
//!
//! A shell loops: it gives the [`Player`] each [`Event`], calls [`Player::tick`] with the time,
//! carries out its [`Request`]s, shows its [`Scene`], or in a terminal its [`TextScene`], and sleeps.

mod actions;
mod backlog;
mod blocks;
mod devices;
mod editing;
mod editor;
mod event;
mod input;
mod joystick_keys;
mod keymap;
mod keys;
mod layout;
mod opening;
mod pace;
mod panels;
mod place;
mod playlist;
mod recorder;
mod remote;
mod room;
mod scene;
mod screensaver;
mod stage;
mod viewport;

use std::time::Duration;

use art::Cell;

use crate::error::{Error, Result};
use crate::script::Script;
use crate::source::{FrameSource, Seen, Sound};
pub use backlog::Backlog;
use devices::Devices;
use editing::Editing;
pub use event::{Event, KeyPress, Modifiers, Symbol};
pub use joystick_keys::{BadKeys, JoystickKeys};
use pace::Pace;
pub use panels::Overlay;
use panels::Panels;
pub use place::Place;
pub use playlist::Playlist;
use recorder::Recorder;
use room::Fitting;
pub use scene::{Scene, TextScene};
use screensaver::Screensaver;
use stage::{Fit, Stage};
use viewport::Viewport;
pub use viewport::{Placement, natural_size};

/// What only the shell can do.
#[derive(Debug)]
pub enum Request {
    /// Stop, after [`Player::finish`].
    Quit,
    /// Show this as the name of what plays. It may be empty.
    SetTitle(String),
    /// Fill the screen, or stop doing so.
    ToggleFullscreen,
    /// Save [`Player::screenshot`].
    Screenshot,
    /// Save this text as a preset file.
    SavePreset(String),
    /// Play one frame's left and right samples, at [`SAMPLE_RATE`](crate::source::SAMPLE_RATE).
    Sound(Vec<[i16; 2]>),
    /// Save the input of a run that is over.
    SaveRecording(Script),
    /// Tell the user of a failure that the player outlives.
    Report(Error),
}

/// A source on show, with its keys and panels.
pub struct Player {
    source: Box<dyn FrameSource>,
    title: String,
    motion: Motion,
    /// Whether the source is still the first, whose failure ends the player.
    original: bool,
    pace: Pace,
    viewport: Viewport,
    fitting: Fitting,
    fit: Fit,
    has_crt: bool,
    /// One for each monitor.
    stages: Vec<Stage>,
    /// The last text scene.
    cells: Vec<Cell>,
    /// The same without the panels.
    bare_cells: Vec<Cell>,
    panels: Panels,
    devices: Devices,
    /// What the last key would type on an American keyboard, unless the player has acted on it.
    unanswered: Option<char>,
    playlist: Option<Playlist>,
    editing: Editing,
    timer: Option<opening::Timer>,
    recorder: Option<Recorder>,
    screensaver: Option<Screensaver>,
    /// The panels of the last scene.
    overlay: Option<Overlay>,
    /// The frame on the screen, while nothing but a new one would change that.
    shown: Seen,
    /// Whether the last scene had another frame than the one before.
    is_frame_new: bool,
    requests: Vec<Request>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Playing,
    /// Paused, with so many single steps asked for.
    Paused(u32),
    /// The source has failed or has no more frames.
    Over,
}

impl Player {
    /// Takes a new source to its first frame.
    pub fn new(mut source: Box<dyn FrameSource>, title: &str) -> Result<Self> {
        opening::begin(source.as_mut())?;
        Ok(Self {
            pace: Pace::new(source.format().rate),
            source,
            title: title.to_owned(),
            motion: Motion::Playing,
            original: true,
            viewport: Viewport::default(),
            fitting: Fitting::default(),
            fit: Fit::Whole,
            has_crt: false,
            stages: vec![Stage::default()],
            cells: Vec::new(),
            bare_cells: Vec::new(),
            panels: Panels::default(),
            devices: Devices::default(),
            unanswered: None,
            playlist: None,
            editing: Editing::default(),
            timer: None,
            recorder: None,
            screensaver: None,
            overlay: None,
            shown: Seen::default(),
            is_frame_new: true,
            requests: vec![Request::SetTitle(title.to_owned())],
        })
    }

    /// Lets it reload its file and open others.
    pub fn with_playlist(self, playlist: Playlist) -> Self {
        Self { playlist: Some(playlist), ..self }
    }

    /// Chooses the keys of `Joy(1)` and of `Joy(0)`. A key that both have is the latter's.
    pub fn with_joystick_keys(mut self, keys: [JoystickKeys; 2]) -> Self {
        self.devices.keys = keys;
        self
    }

    /// Repeats the first source's frame, which is a pattern, over the whole room.
    pub fn tiled(self) -> Self {
        Self { fit: Fit::Tiled, ..self }
    }

    /// Whether it shows everything with a monitor's scanlines, mask and glow.
    pub fn with_crt(self, has_crt: bool) -> Self {
        Self { has_crt, ..self }
    }

    /// Has it ask for each run's input to be saved. The source must be a program.
    pub fn recording(mut self) -> Result<Self> {
        self.recorder = Some(Recorder::new(self.source.as_mut())?);
        Ok(self)
    }

    /// Has any key, button or movement end it.
    pub fn into_screensaver(self) -> Self {
        Self { screensaver: Some(Screensaver::default()), ..self }
    }

    /// Does what has fallen due by `now`, counted from any fixed moment: the next frames, and a
    /// reload. Only a failure of the first source is an error.
    pub fn tick(&mut self, now: Duration) -> Result<()> {
        self.panels.tick(now);
        self.open_editor();
        self.follow_room(now);
        if let Some(controls) = self.source.controls() {
            self.devices.take().into_iter().for_each(|event| controls.input(event));
        }
        if let Some(program) = self.source.take_choice() {
            self.pick(Some(program));
        }
        let due = self.pace.frames_due(now);
        let frames = match &mut self.motion {
            Motion::Playing => due,
            Motion::Paused(steps) => std::mem::take(steps),
            Motion::Over => 0,
        };
        self.advance(frames)?;
        if self.playlist.as_mut().is_some_and(|playlist| playlist.has_changed(now)) {
            self.reload();
        }
        match self.source.refresh(now) {
            Ok(notice) => notice.into_iter().for_each(|notice| self.say(notice)),
            Err(error) => self.requests.push(Request::Report(error)),
        }
        self.follow_timer(now);
        Ok(())
    }

    fn advance(&mut self, frames: u32) -> Result<()> {
        // Frames that are late need not be drawn, unless their sound is wanted.
        let is_silent = self.source.format().sound != Sound::Samples;
        let skipped = if is_silent { frames.saturating_sub(1) } else { 0 };
        for _ in skipped..frames {
            let passed = if skipped > 0 { self.source.skip(skipped.into()) } else { Ok(()) };
            match passed.and_then(|()| self.source.advance()) {
                Ok(true) => {
                    let samples = Some(self.source.samples()).filter(|samples| !samples.is_empty());
                    self.requests.extend(samples.map(|samples| Request::Sound(samples.to_vec())));
                    continue;
                }
                Ok(false) => {}
                Err(error) if self.original => return Err(error),
                Err(error) => self.requests.push(Request::Report(error)),
            }
            self.motion = Motion::Over;
            break;
        }
        Ok(())
    }

    /// How long the shell may wait before the next [`Player::tick`].
    pub fn time_to_sleep(&self, now: Duration) -> Duration {
        self.pace.time_to_sleep(now)
    }

    /// Makes the next frame later, or earlier, by `share` of a frame, to follow a sound device's clock.
    pub fn nudge(&mut self, share: f32) {
        self.pace.nudge(share);
    }

    /// What it has asked for since the last call, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// What is on show.
    pub fn source(&self) -> &dyn FrameSource {
        self.source.as_ref()
    }

    /// Shows a line of ASCII over the picture for a few seconds.
    pub fn say(&mut self, text: impl Into<String>) {
        self.panels.say(text);
    }

    /// Tells of the way out, for a shell that has no button for it.
    pub fn say_how_to_leave(&mut self) {
        let has_controls = self.has_controls();
        self.say(if has_controls {
            "Ctrl-C quits, Alt+H lists the keys"
        } else {
            "Esc quits, H lists the keys"
        });
    }

    /// Whether the range editor is open, and so has Ctrl+Z for its undo.
    pub fn is_editing(&self) -> bool {
        self.panels.palette && self.panels.marks.is_some()
    }

    /// Whether the source takes keys, mouse and game controllers.
    pub fn has_controls(&mut self) -> bool {
        self.source.controls().is_some()
    }

    /// Whether the shell should show its pointer. A program draws its own, but the panels hide that.
    pub fn needs_cursor(&mut self) -> bool {
        let is_covered = self.panels.palette || self.panels.inside;
        let is_drawn = self.source.controls().is_some_and(|controls| controls.draws_pointer());
        self.screensaver.is_none() && (!is_drawn || is_covered || self.motion != Motion::Playing)
    }

    /// Ends it, and gives the recordings that are still to be saved.
    pub fn finish(mut self) -> Vec<Script> {
        let waiting = self.requests.into_iter().filter_map(|request| match request {
            Request::SaveRecording(script) => Some(script),
            _ => None,
        });
        waiting
            .chain(self.recorder.and_then(|recorder| recorder.finish(self.source.as_mut())))
            .collect()
    }

    fn set_motion(&mut self, motion: Motion) {
        self.motion = motion;
        let paused = if motion == Motion::Playing { "" } else { " (paused)" };
        self.requests
            .push(Request::SetTitle(format!("{}{paused}", self.title).trim_start().into()));
    }
}
