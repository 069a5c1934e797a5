//! The screen of a direct mode, as a frame source.

use std::cell::RefCell;
use std::rc::Rc;

use amos_runtime::InputEvent;
use ocs::Area;

use super::Direct;
use crate::caption;
use crate::error::Result;
use crate::frame::{FrameBuf, FrameRef, Layout};
use crate::script::Script;
use crate::source::program::{Framing, drawn, inspection};
use crate::source::{Controls, Format, FrameSource, Inspection, Sound, Span};

/// Runs the frames of a [`Direct`], whether that is busy or waits for a line.
pub struct View {
    direct: Rc<RefCell<Direct>>,
    framing: Framing,
    picture: FrameBuf,
    samples: Vec<[i16; 2]>,
    /// How far the program had come when a picture of the past was made.
    stilled_at: Option<(u64, u64)>,
    no_input: Script,
}

impl View {
    /// Without an `area`, the frame grows to hold the screens.
    pub fn new(direct: Rc<RefCell<Direct>>, area: Option<Area>) -> Self {
        Self {
            direct,
            framing: Framing::new(area),
            picture: FrameBuf { width: 1, height: 1, layout: Layout::Rgb, pixels: vec![0; 3] },
            samples: Vec::new(),
            stilled_at: None,
            no_input: Script::default(),
        }
    }
}

impl FrameSource for View {
    fn format(&self) -> Format {
        Format { sound: Sound::Samples, ..Format::default() }
    }

    fn advance(&mut self) -> Result<bool> {
        let direct = &mut *self.direct.borrow_mut();
        self.framing.include(direct.debugger.runtime());
        let (view, (before, _)) = (self.framing.view()?, direct.debugger.progress());
        direct.debugger.set_output(Some(view), true);
        direct.run_frame();
        let (debugger, runtime) = (&direct.debugger, direct.debugger.runtime());
        let progress = debugger.progress();
        self.samples.clear();
        if debugger.is_in_the_past() && !debugger.is_busy() {
            if self.stilled_at.replace(progress) != Some(progress)
                && let Some(frame) = drawn(&debugger.still(view))
            {
                self.picture = frame.to_buf();
            }
        } else if let Some(frame) = drawn(runtime.chipset()).filter(|_| progress.0 > before) {
            let zoom = view.width() / usize::from(view.area().width);
            let captioned = runtime.caption().map(|said| caption::burn(frame, said, zoom));
            (self.picture, self.stilled_at) = (captioned.unwrap_or_else(|| frame.to_buf()), None);
            self.samples.extend(runtime.chipset().sound());
        }
        Ok(true)
    }

    fn frame(&self) -> FrameRef<'_> {
        self.picture.frame()
    }

    fn natural_span(&mut self, start: u64) -> Result<Span> {
        Ok(Span { start, frames: None })
    }

    fn samples(&self) -> &[[i16; 2]] {
        &self.samples
    }

    fn inspect(&self) -> Option<Inspection> {
        inspection(self.direct.borrow().debugger.runtime().chipset())
    }

    fn controls(&mut self) -> Option<&mut dyn Controls> {
        Some(self)
    }
}

impl Controls for View {
    fn input(&mut self, event: InputEvent) {
        self.direct.borrow_mut().debugger.input(event);
    }

    fn reads_keyboard(&self) -> bool {
        self.direct.borrow().debugger.runtime().reads_keyboard()
    }

    fn area(&self) -> Area {
        self.framing.view().map_or(Area::PAL, |view| view.area())
    }

    fn recording(&self) -> &Script {
        &self.no_input
    }

    fn frames(&self) -> u64 {
        self.direct.borrow().debugger.frames()
    }
}
