//! The chips wired together, and what the host can see of them.

mod bus;
mod lines;
mod sweep;

use crate::agnus::bitplanes::BitplaneDma;
use crate::agnus::blitter::Blitter;
use crate::agnus::copper::Copper;
use crate::agnus::sprites::SpriteDma;
use crate::denise::Denise;
use crate::denise::record::Records;
use crate::paula::Paula;
use crate::{Beam, CHIP_RAM_BYTES, Dma, Frame, Listing, Rgb12, Shown, StereoSample, View};

/// Chip RAM and the three custom chips.
///
/// Nothing happens until the host calls [`run_to`](Self::run_to) or
/// [`finish_frame`](Self::finish_frame). So a host brings the beam up to date just before it touches
/// a register or memory that the display uses, and otherwise leaves the chipset alone.
#[derive(Clone)]
pub struct Chipset {
    ram: Box<[u8]>,
    beam: Beam,
    /// Where [`run_lazily_to`](Self::run_lazily_to) has sent the beam, if that is further.
    owed: Beam,
    /// Whether a register has been written on the beam's line.
    is_line_written: bool,
    /// Colour clocks from power-on to the start of this frame.
    frame_start: u64,
    long_frame: bool,
    interlace: bool,
    dma: Dma,
    interrupt_enables: u16,
    adkcon: u16,
    copper: Copper,
    blitter: Blitter,
    bitplanes: BitplaneDma,
    sprite_dma: SpriteDma,
    denise: Box<Denise>,
    paula: Paula,
    frame: Option<Frame>,
    records: Records,
    last_shown: Shown,
}

impl Default for Chipset {
    fn default() -> Self {
        Self::new()
    }
}

impl Chipset {
    /// A chipset as at power-on: memory and registers zero, DMA off, the beam at the start of a
    /// frame. It has no view and makes no sound.
    pub fn new() -> Self {
        Self {
            ram: vec![0; CHIP_RAM_BYTES].into(),
            beam: Beam::default(),
            owed: Beam::default(),
            is_line_written: false,
            frame_start: 0,
            long_frame: true,
            interlace: false,
            dma: Dma::empty(),
            interrupt_enables: 0,
            adkcon: 0,
            copper: Copper::default(),
            blitter: Blitter::default(),
            bitplanes: BitplaneDma::default(),
            sprite_dma: SpriteDma::default(),
            denise: Box::default(),
            paula: Paula::default(),
            frame: None,
            records: Records::default(),
            last_shown: Shown::default(),
        }
    }

    /// Chip RAM: [`CHIP_RAM_BYTES`] bytes, with words big-endian.
    #[inline]
    pub fn ram(&self) -> &[u8] {
        &self.ram
    }

    /// Chip RAM, to change. A change shows from the beam's current line on.
    #[inline]
    pub fn ram_mut(&mut self) -> &mut [u8] {
        self.settle();
        &mut self.ram
    }

    /// Where the beam stands.
    #[inline]
    pub fn beam(&self) -> Beam {
        self.beam.max(self.owed)
    }

    /// Chooses what is drawn, from the beam's position on. With no view nothing is, but the copper,
    /// collisions and sound still run. Setting the same view again changes nothing.
    ///
    /// The first frame of a view has only one field of an interlaced display, with its lines doubled.
    pub fn set_view(&mut self, view: Option<View>) {
        if view != self.view() {
            self.settle();
            self.begin_view(view);
        }
    }

    fn begin_view(&mut self, view: Option<View>) {
        self.frame = view.map(Frame::new);
        self.records = Records::new(self.frame.as_ref().map_or(0..0, Frame::lines));
    }

    /// What is being drawn.
    pub fn view(&self) -> Option<View> {
        self.frame.as_ref().map(Frame::view)
    }

    /// The picture, if there is a view. It is whole after [`finish_frame`](Self::finish_frame), until
    /// the beam moves on into the view and draws over it.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }

    /// What the last finished frame showed, with or without a view.
    pub fn shown(&self) -> Shown {
        self.last_shown
    }

    /// Chooses whether sound is made. Without it the channels still keep time and raise interrupts.
    pub fn set_sound(&mut self, wanted: bool) {
        self.settle();
        self.paula.run_to(self.beam, &self.ram);
        self.paula.set_output(wanted);
    }

    /// The [`SAMPLES_PER_FRAME`](crate::SAMPLES_PER_FRAME) samples of the last finished frame, or none
    /// if sound is off.
    pub fn sound(&self) -> &[StereoSample] {
        self.paula.samples()
    }

    /// Switches the low-pass filter that an Amiga ties to its power LED. It is off at first.
    pub fn set_led_filter(&mut self, on: bool) {
        self.settle();
        self.paula.led_filter = on;
    }

    /// Whether that filter is on.
    pub fn led_filter(&self) -> bool {
        self.paula.led_filter
    }

    /// The colour registers, which `read` cannot show.
    pub fn colours(&self) -> [Rgb12; 32] {
        *self.denise.colours.registers()
    }

    /// The copper list at `COP1LC`, disassembled.
    pub fn copper_listing(&self) -> Listing {
        self.copper.listing(&self.ram)
    }

    /// One bitplane (from 0) in white on black, as the next whole frame would show it if the host
    /// changed nothing. The chipset itself does not move.
    pub fn inspect_plane(&self, plane: u8, view: View) -> Frame {
        let mut copy = self.clone();
        if copy.beam() != Beam::default() {
            copy.finish_frame();
        }
        copy.denise.colours.inspect(plane);
        copy.begin_view(Some(view));
        copy.finish_frame();
        copy.frame.unwrap_or_else(|| Frame::new(view))
    }
}
