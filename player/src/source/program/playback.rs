//! A running program behind the frame-source interface.

use amos_runtime::{Caption, InputEvent, Status};
use ocs::{Area, Chipset, Rgb12};

use super::Launch;
use super::camera::{Camera, Framing};
use super::launch::Run;
use super::rehearsal::{self, Turn};
use crate::error::Result;
use crate::frame::FrameRef;
use crate::script::Script;
use crate::source::{Controls, Format, FrameSource, Inspection, KeyHelp, Room, Sound, Span};

const KEYS: &[KeyHelp] =
    &[("Arrows, Ctrl", "joystick and fire"), ("Alt+key", "when the program reads keys")];

/// A running program as a frame source.
pub struct Playback {
    launch: Launch,
    camera: Camera,
    /// The loop of a program that does nothing else, and is in it by frame 0.
    known_loop: Option<Turn>,
    wants_samples: bool,
    may_guess: bool,
}

impl Playback {
    /// Starts the program. Without a `view`, the frame grows to hold its screens.
    pub fn new(launch: Launch, view: Option<Area>) -> Result<Self> {
        let camera = Camera::new(launch.start(None)?, Framing::new(view));
        Ok(Self { launch, camera, known_loop: None, wants_samples: false, may_guess: false })
    }

    /// For a program that only turns its colours: finds the loop and starts whole turns in, so that its set-up
    /// is never seen. It then plays like a picture, and takes no input.
    pub fn within_its_loop(mut self) -> Result<Self> {
        let turn = rehearsal::only_loop(&self.launch)?;
        self.camera.skip(turn.lead)?;
        self.known_loop = Some(turn);
        Ok(self)
    }

    /// The run that the frames come from.
    pub fn run(&self) -> &Run {
        &self.camera.run
    }

    /// Fixes the view that holds all of `span`. `true` if that has needed no rehearsal, and the
    /// first frame is made. Otherwise the run is at its start.
    fn settle(&mut self, span: Span) -> Result<bool> {
        let Self { launch, camera, .. } = self;
        if launch.leaves_saves() {
            let observer = &*launch.observer;
            camera.fix(rehearsal::framing(&mut launch.rehearse()?, camera.framing, span, observer));
            return Ok(false);
        }
        // A run that is under way has outgrown its guess.
        let so_far = if camera.run.frames > 0 {
            camera.framing
        } else if let Some(needed) = camera.try_to_begin(span.start, self.may_guess)? {
            needed
        } else {
            return Ok(true);
        };
        // The run that has come this far goes on as the rehearsal.
        let framing = rehearsal::framing(&mut camera.run, so_far, span, &*launch.observer);
        camera.run = launch.start(None)?;
        camera.run.runtime.set_sound(self.wants_samples);
        camera.fix(framing);
        Ok(false)
    }
}

impl FrameSource for Playback {
    fn format(&self) -> Format {
        Format { sound: Sound::Samples, ..Format::default() }
    }

    fn advance(&mut self) -> Result<bool> {
        self.camera.shoot().map(|()| true)
    }

    fn frame(&self) -> FrameRef<'_> {
        self.camera.frame()
    }

    fn natural_span(&mut self, start: u64) -> Result<Span> {
        match self.known_loop {
            None => rehearsal::picture_loop(&self.launch, self.camera.framing, start),
            Some(Turn { frames, first_change, .. }) => Ok(Span {
                start: if start == 0 { first_change } else { start },
                frames: Some(frames),
            }),
        }
    }

    fn sound_span(&mut self, start: u64) -> Result<Span> {
        rehearsal::sound(&self.launch, start)
    }

    fn poster_frame(&mut self) -> Result<u64> {
        match self.known_loop {
            None => rehearsal::poster_frame(&self.launch, self.camera.framing),
            Some(_) => Ok(0),
        }
    }

    fn advice_on_stillness(&self) -> &'static str {
        "--start and --frames choose another part of the program, and --input presses its keys"
    }

    fn skip(&mut self, count: u64) -> Result<()> {
        self.camera.skip(count)
    }

    fn least_size(&self) -> [usize; 2] {
        self.camera.framing.view().map_or([1; 2], |view| [view.width(), view.height()])
    }

    fn guess_size(&mut self) {
        self.may_guess = true;
    }

    fn begin(&mut self, span: Span) -> Result<bool> {
        match (self.known_loop, span.frames) {
            (Some(_), _) => {}
            (None, Some(1)) => self.camera.crop_afterwards(),
            (None, _) => {
                if self.settle(span)? {
                    return Ok(true);
                }
            }
        }
        self.skip(span.start)?;
        self.advance()
    }

    fn want_samples(&mut self) {
        self.wants_samples = true;
        self.camera.run.runtime.set_sound(true);
    }

    fn samples(&self) -> &[[i16; 2]] {
        self.run().runtime.chipset().sound()
    }

    fn keys(&self) -> &'static [KeyHelp] {
        if self.known_loop.is_some() { &[] } else { KEYS }
    }

    fn fit(&mut self, room: Room) -> Result<bool> {
        self.camera.burns_captions = matches!(room, Room::Pixels(_));
        Ok(false)
    }

    fn caption(&self) -> Option<Caption<'_>> {
        self.run().runtime.caption().filter(|_| !self.camera.burns_captions)
    }

    fn inspect(&self) -> Option<Inspection> {
        inspection(self.run().runtime.chipset())
    }

    fn controls(&mut self) -> Option<&mut dyn Controls> {
        self.known_loop.is_none().then_some(self)
    }
}

impl Controls for Playback {
    fn input(&mut self, event: InputEvent) {
        self.camera.run.input(event);
    }

    fn reads_keyboard(&self) -> bool {
        let runtime = &self.run().runtime;
        runtime.reads_keyboard() && runtime.status() == Status::Running
    }

    fn area(&self) -> Area {
        self.run().runtime.chipset().view().map_or(Area::PAL, |view| view.area())
    }

    fn recording(&self) -> &Script {
        &self.run().script
    }

    fn frames(&self) -> u64 {
        self.run().frames
    }
}

/// The palette, the planes and the copper list of the last frame.
pub fn inspection(chipset: &Chipset) -> Option<Inspection> {
    let (view, planes) = (chipset.view()?, chipset.shown().planes as u8);
    let mut indices = vec![0; view.width() * view.height()];
    for plane in 0..planes {
        let picture = chipset.inspect_plane(plane, view);
        for (index, [level, _, _]) in indices.iter_mut().zip(picture.bytes().as_chunks().0) {
            *index |= u8::from(*level != 0) << plane;
        }
    }
    let copper = chipset.copper_listing().to_string().lines().map(String::from).collect();
    Some(Inspection {
        palette: chipset.colours().map(Rgb12::to_rgb).into(),
        ranges: Vec::new(),
        indices,
        planes,
        copper,
    })
}
