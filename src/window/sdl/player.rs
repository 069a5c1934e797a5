//! The state of the window, and what each event does to it.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use sdl2::Sdl;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Mod;

use super::devices::{Devices, key_switch};
use super::display::Display;
use super::keys::Action;
use super::layout;
use super::pace::Pace;
use super::panels::Panels;
use super::playlist::Playlist;
use super::recorder::Recorder;
use super::speaker::Speaker;
use crate::file::InputFile;
use crate::frame::Scale;
use crate::output::Output;
use crate::source::{self, Source};
use crate::window::title_of;
use crate::{export, message};

const WHEEL_LINES: isize = 3;

pub struct Player<'a> {
    source: Box<dyn Source>,
    title: String,
    display: Display<'a>,
    speaker: Speaker,
    devices: Devices,
    playlist: Option<Playlist<'a>>,
    recorder: Option<Recorder>,
    panels: Panels,
    /// What the last key would type on an American keyboard, unless the window has acted on it.
    unanswered: Option<char>,
    pace: Pace,
    motion: Motion,
    /// Whether the source is still the one from the command line, whose failure is the command's.
    original: bool,
    /// The pixels on the screen, while nothing but a new frame would change them.
    shown: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Playing,
    /// Paused, with so many single steps asked for.
    Paused(u32),
    /// The source has failed or has no more frames.
    Over,
}

/// Takes a new source to its first frame.
pub fn begin(source: &mut dyn Source) -> Result<()> {
    source.want_samples();
    ensure!(source.advance()?, "there are no frames to show");
    Ok(())
}

impl<'a> Player<'a> {
    /// Takes a source that stands on its first frame.
    pub fn new(
        source: Box<dyn Source>,
        title: &str,
        mut display: Display<'a>,
        sdl: &Sdl,
        playlist: Option<Playlist<'a>>,
        recorder: Option<Recorder>,
    ) -> Self {
        display.set_title(title);
        let pace = Pace::new(source.format().rate, Instant::now());
        let (title, panels, motion) = (title.to_owned(), Panels::default(), Motion::Playing);
        Self {
            source,
            title,
            display,
            speaker: Speaker::new(sdl),
            devices: Devices::new(sdl),
            playlist,
            recorder,
            panels,
            unanswered: None,
            pace,
            motion,
            original: true,
            shown: Vec::new(),
        }
    }

    /// Saves the recording, if one was asked for.
    pub fn finish(mut self) -> Result<()> {
        self.recorder.map_or(Ok(()), |recorder| recorder.finish(self.source.as_mut()))
    }

    /// A program draws its own pointer, but the panels hide that.
    pub fn needs_cursor(&mut self) -> bool {
        self.source.controls().is_none()
            || self.panels.palette
            || self.panels.inside
            || self.motion != Motion::Playing
    }

    pub fn wait(&self) {
        std::thread::sleep(self.pace.time_to_sleep(Instant::now()));
    }

    /// Does what has fallen due: a reload, and the next frames.
    pub fn tick(&mut self) -> Result<()> {
        if let Some(path) = self.playlist.as_mut().and_then(Playlist::changed) {
            self.open_or_complain(&path);
        }
        if let Some(controls) = self.source.controls() {
            self.devices.take().into_iter().for_each(|event| controls.input(event));
        }
        let due = self.pace.frames_due(Instant::now());
        let frames = match &mut self.motion {
            Motion::Playing => due,
            Motion::Paused(steps) => std::mem::take(steps),
            Motion::Over => 0,
        };
        for _ in 0..frames {
            match self.source.advance() {
                Ok(true) => {
                    self.pace.nudge(self.speaker.play(self.source.samples()));
                    continue;
                }
                Ok(false) => {}
                Err(error) if self.original => return Err(error),
                Err(error) => self.complain(&error),
            }
            self.motion = Motion::Over;
            break;
        }
        Ok(())
    }

    pub fn draw(&mut self) -> Result<()> {
        let (frame, format) = (self.source.frame(), self.source.format());
        match self.panels.draw(self.source.as_ref(), self.display.size()) {
            Some(overlay) => {
                self.shown.clear();
                let frame = overlay.lit.as_ref().map_or(frame, |lit| lit.frame());
                self.display.show(frame, &format, Some((overlay.sketch.frame(), overlay.zoom)))
            }
            None if frame.pixels == self.shown => Ok(()),
            None => {
                frame.pixels.clone_into(&mut self.shown);
                self.display.show(frame, &format, None)
            }
        }
    }

    /// Breaks when the user asks to quit.
    pub fn handle(&mut self, event: Event) -> ControlFlow<()> {
        if let Some(action) = self.action_of(&event) {
            self.devices.ignore_text();
            self.unanswered = None;
            let repeat = matches!(event, Event::KeyDown { repeat: true, .. });
            return if repeat && !action.repeats() {
                ControlFlow::Continue(())
            } else {
                self.act(action)
            };
        }
        self.pass_to_program(&event);
        match event {
            Event::Quit { .. } => return ControlFlow::Break(()),
            Event::KeyDown { scancode: Some(place), keymod, .. } => {
                self.unanswered = layout::american(place, keymod);
            }
            Event::TextInput { text, .. } if !self.program_has_keys() => {
                return text.chars().try_for_each(|character| self.type_in(character));
            }
            Event::MouseMotion { x, y, .. } => {
                self.panels.pointer = Some(self.display.locate(x, y))
            }
            Event::MouseWheel { y, .. } => self.panels.scroll(-WHEEL_LINES * y as isize),
            Event::DropFile { filename, .. } => self.open_or_complain(Path::new(&filename)),
            Event::Window { win_event: WindowEvent::Leave, .. } => self.panels.pointer = None,
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn program_has_keys(&mut self) -> bool {
        self.source.controls().is_some_and(|controls| controls.reads_keyboard())
    }

    /// What a key means to the window, unless it belongs to a program.
    fn action_of(&mut self, event: &Event) -> Option<Action> {
        let &Event::KeyDown { keycode, scancode, keymod, .. } = event else {
            return None;
        };
        let is_joystick =
            self.source.controls().is_some() && scancode.and_then(key_switch).is_some();
        let is_ours = keymod.intersects(Mod::LALTMOD | Mod::RALTMOD)
            || !(is_joystick || self.program_has_keys());
        Action::of(layout::shortcut(keycode, scancode)?).filter(|_| is_ours)
    }

    fn pass_to_program(&mut self, event: &Event) {
        let Some(controls) = self.source.controls() else {
            return;
        };
        self.devices.handle(event);
        if let &Event::MouseMotion { x, y, .. } = event {
            let (area, (across, down)) = (controls.area(), self.display.locate_in_picture(x, y));
            let along = |start: u16, length: u16, part: f32| {
                i32::from(start) + (f32::from(length) * part).floor() as i32
            };
            self.devices
                .point_at(along(area.x, area.width, across), along(area.y, area.height, down));
        }
    }

    /// Has the next [`Player::draw`] paint the window even if the frame is the same.
    pub fn expose(&mut self) {
        self.shown.clear();
    }

    fn type_in(&mut self, typed: char) -> ControlFlow<()> {
        let by_place = self.unanswered.take();
        match if typed.is_ascii() { Some(typed) } else { by_place } {
            Some('?') => self.panels.help ^= true,
            // Some layouts have it under Shift, where it names no key.
            Some('.') if by_place.is_some() => return self.act(Action::Step),
            Some(character) => {
                if let Some(status) = self.source.press(character.to_ascii_lowercase()) {
                    self.panels.say(status);
                }
            }
            None => {}
        }
        ControlFlow::Continue(())
    }

    fn act(&mut self, action: Action) -> ControlFlow<()> {
        match (action, self.motion) {
            (Action::Quit, _) => return ControlFlow::Break(()),
            (Action::Pause | Action::Step, Motion::Over) => {}
            (Action::Pause, Motion::Paused(_)) => self.set_motion(Motion::Playing),
            (Action::Pause | Action::Step, Motion::Playing) => self.set_motion(Motion::Paused(0)),
            (Action::Step, Motion::Paused(steps)) => self.motion = Motion::Paused(steps + 1),
            (Action::Fullscreen, _) => {
                self.display.toggle_fullscreen().unwrap_or_else(|error| self.complain(&error))
            }
            (Action::Screenshot, _) => {
                self.screenshot().unwrap_or_else(|error| self.complain(&error))
            }
            (Action::Help, _) => self.panels.help ^= true,
            (Action::Palette, _) => self.panels.palette ^= true,
            (Action::Inside, _) => self.panels.inside ^= true,
            (Action::Scroll(lines), _) => self.panels.scroll(lines),
            (Action::NextFile, _) => self.open_first(self.neighbours().into_iter()),
            (Action::PreviousFile, _) => self.open_first(self.neighbours().into_iter().rev()),
        }
        ControlFlow::Continue(())
    }

    fn set_motion(&mut self, motion: Motion) {
        self.motion = motion;
        let paused = if motion == Motion::Playing { "" } else { " (paused)" };
        self.display.set_title(format!("{}{paused}", self.title).trim_start());
    }

    /// Saves the frame in the current folder, under the first free number.
    fn screenshot(&mut self) -> Result<()> {
        let mut names =
            (1..).map(|number: u32| PathBuf::from(format!("copperfall-{number:04}.png")));
        let path = names.find(|path| path.symlink_metadata().is_err()).context("no free name")?;
        let (frame, scale) =
            (self.source.frame(), Scale::squaring(self.source.format().pixel_aspect));
        let mut output = Output::new::<&Path>([]);
        output.write(&path, |file| export::write_png(file, frame, scale))?;
        output.commit()?;
        self.panels.say(format!("Saved {}", path.display()));
        Ok(())
    }

    fn neighbours(&self) -> Vec<PathBuf> {
        self.playlist.as_ref().map(Playlist::following).unwrap_or_default()
    }

    fn open_first(&mut self, mut paths: impl Iterator<Item = PathBuf>) {
        if !paths.any(|path| self.open(&path).is_ok()) {
            self.panels.say("There is no other file to play here");
        }
    }

    fn open_or_complain(&mut self, path: &Path) {
        self.open(path).unwrap_or_else(|error| self.complain(&error));
    }

    /// On failure the old source plays on.
    fn open(&mut self, path: &Path) -> Result<()> {
        let playlist = self.playlist.as_mut().context("this window cannot open other files")?;
        let mut source = source::open(&InputFile::read(path)?, &playlist.options_for(path))?;
        begin(source.as_mut())?;
        playlist.select(path);
        let recorded = (self.recorder.as_mut())
            .map_or(Ok(()), |recorder| recorder.switch(self.source.as_mut(), source.as_mut()));
        self.pace = Pace::new(source.format().rate, Instant::now());
        (self.source, self.title, self.original) = (source, title_of(path), false);
        self.set_motion(Motion::Playing);
        self.panels.say(&self.title);
        recorded.unwrap_or_else(|error| self.complain(&error));
        Ok(())
    }

    /// Reports a failure that the window outlives.
    fn complain(&mut self, error: &anyhow::Error) {
        message::report(error);
        self.panels.say(format!("{error:#}").lines().next().unwrap_or_default());
    }
}
