//! Draws the frames of a running program, in a view that holds its screens.

use amos_runtime::Runtime;
use ocs::{Area, Chipset, PixelFormat, Scale, View};

use super::launch::Run;
use crate::caption;
use crate::error::{Error, Result};
use crate::frame::{FrameBuf, FrameRef, Layout};

/// What a camera shows before its first frame.
const BLANK: FrameRef = FrameRef { width: 1, height: 1, layout: Layout::Rgb, pixels: &[0; 3] };

pub struct Camera {
    pub run: Run,
    pub framing: Framing,
    mode: Mode,
    /// Whether what the program says goes into its frames.
    pub burns_captions: bool,
    captioned: Option<FrameBuf>,
}

/// A view must be chosen before a frame is run, but what the frame shows is known only after.
enum Mode {
    /// The framing grows one frame late, which nobody sees in a window.
    Following,
    /// The framing holds all that is to come.
    Fixed,
    /// It probably does. If not, it grows and the frame fails.
    Guessed,
    /// Everything is drawn and then cut down, which for one frame costs less than a rehearsal.
    Cropping(Option<FrameBuf>),
}

impl Camera {
    pub fn new(run: Run, framing: Framing) -> Self {
        Self { run, framing, mode: Mode::Following, burns_captions: true, captioned: None }
    }

    pub fn fix(&mut self, framing: Framing) {
        (self.framing, self.mode) = (framing, Mode::Fixed);
    }

    /// Runs up to frame `start` and shoots it, in the view that the frames before it need. Unless
    /// that will do for all that follow, it gives the view that this one frame needs.
    pub fn try_to_begin(&mut self, start: u64, may_guess: bool) -> Result<Option<Framing>> {
        let mut needed = self.framing;
        self.pass(start.saturating_sub(1))?;
        self.framing.include(&self.run.runtime);
        self.mode = Mode::Fixed;
        self.skip(start.min(1))?;
        let lasting = self.run.runtime.lasting_view();
        self.shoot()?;
        needed.include(&self.run.runtime);
        let lasts = needed.is_final() || lasting.is_some_and(|view| needed.holds(view));
        // In a chosen area only hires can make it grow, and the work then lost is on frames a
        // quarter of the size.
        let is_good_guess = may_guess && needed.fixed;
        if needed != self.framing || !(lasts || is_good_guess) {
            return Ok(Some(needed));
        }
        self.mode = if lasts { Mode::Fixed } else { Mode::Guessed };
        Ok(None)
    }

    pub fn crop_afterwards(&mut self) {
        self.mode = Mode::Cropping(None);
    }

    /// Runs and draws a frame.
    pub fn shoot(&mut self) -> Result<()> {
        if let Mode::Following = self.mode {
            self.framing.include(&self.run.runtime);
        }
        let cropping = matches!(self.mode, Mode::Cropping(_));
        self.run
            .runtime
            .set_view(Some(if cropping { Framing::EVERYTHING } else { self.framing }.view()?));
        self.run.step()?;
        if matches!(self.mode, Mode::Guessed)
            && !self.framing.holds(self.run.runtime.default_view())
        {
            self.framing.include(&self.run.runtime);
            return Err(Error::Outgrown);
        }
        let mut framing = self.framing;
        if cropping {
            framing.include(&self.run.runtime);
            self.mode = Mode::Cropping(Some(framing.cut_from(self.drawn())));
        }
        let said = self.run.runtime.caption().filter(|_| self.burns_captions);
        self.captioned = said.map(|said| caption::burn(self.bare(), said, framing.scale.factor()));
        Ok(())
    }

    pub fn skip(&mut self, count: u64) -> Result<()> {
        self.pass(count.saturating_sub(1))?;
        // The last is drawn, since an interlaced frame keeps half the lines of the one before.
        if count > 0 { self.shoot() } else { Ok(()) }
    }

    /// Runs frames without drawing them.
    fn pass(&mut self, count: u64) -> Result<()> {
        self.run.runtime.set_view(None);
        (0..count).try_for_each(|_| self.run.step().map(drop))
    }

    pub fn frame(&self) -> FrameRef<'_> {
        self.captioned.as_ref().map_or_else(|| self.bare(), FrameBuf::frame)
    }

    fn bare(&self) -> FrameRef<'_> {
        match &self.mode {
            Mode::Cropping(Some(picture)) => picture.frame(),
            _ => self.drawn(),
        }
    }

    fn drawn(&self) -> FrameRef<'_> {
        drawn(self.run.runtime.chipset()).unwrap_or(BLANK)
    }
}

/// The last frame of a chipset that has a view.
pub fn drawn(chipset: &Chipset) -> Option<FrameRef<'_>> {
    chipset.frame().map(|frame| FrameRef {
        width: frame.view().width(),
        height: frame.view().height(),
        layout: Layout::Rgb,
        pixels: frame.bytes(),
    })
}

/// A view that only ever grows, so that it holds all that it has been shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Framing {
    /// Whether the area is the user's choice, which stays.
    fixed: bool,
    area: Area,
    scale: Scale,
}

impl Framing {
    const EVERYTHING: Self = Self { fixed: true, area: Area::RASTER, scale: Scale::Doubled };

    pub fn new(chosen: Option<Area>) -> Self {
        Self { fixed: chosen.is_some(), area: chosen.unwrap_or(Area::PAL), scale: Scale::Lores }
    }

    /// Makes room for what the last frame displayed.
    pub fn include(&mut self, runtime: &Runtime) {
        *self = self.with(runtime.default_view());
    }

    pub fn holds(self, view: (Area, Scale)) -> bool {
        self.with(view) == self
    }

    fn with(self, (area, scale): (Area, Scale)) -> Self {
        let area = if self.fixed { self.area } else { self.area.union(area) };
        Self { area, scale: if scale == Scale::Doubled { scale } else { self.scale }, ..self }
    }

    /// Whether nothing could make it grow any more.
    pub fn is_final(self) -> bool {
        self.fixed && self.scale == Scale::Doubled
    }

    /// This view, out of a frame of [`Framing::EVERYTHING`].
    fn cut_from(self, everything: FrameRef) -> FrameBuf {
        let (drawn, wanted) = (Self::EVERYTHING.scale.factor(), self.scale.factor());
        let places = |start: u16, length: u16| {
            let (start, length) = (usize::from(start), usize::from(length));
            (start * drawn..(start + length) * drawn).step_by(drawn / wanted)
        };
        let (columns, rows) =
            (places(self.area.x, self.area.width), places(self.area.y, self.area.height));
        let (width, height, source) =
            (columns.len(), rows.len(), everything.pixels.as_chunks::<3>().0);
        let mut pixels = Vec::with_capacity(width * height);
        for row in rows.map(|y| &source[y * everything.width..]) {
            pixels.extend(columns.clone().map(|x| row[x]));
        }
        FrameBuf { width, height, layout: Layout::Rgb, pixels: pixels.into_flattened() }
    }

    pub fn view(self) -> Result<View> {
        View::new(self.area, self.scale, PixelFormat::Rgb24).map_err(Error::library)
    }
}
