//! One screen: its bitmaps, colours and place on the display.

use amos_vm::{ErrorCode, Result, require, within_or};
use ocs::Bplcon0;

use super::Zones;
use crate::bitmaps::{Bitmap, Rect};
use crate::drawing::Graphics;
use crate::palette::Colours;
use crate::text::Windows;

/// The BPLCON0 bits that a program chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mode {
    pub hires: bool,
    pub laced: bool,
    pub ham: bool,
}

impl Mode {
    pub const HIRES: u16 = Bplcon0::HIRES.bits();
    pub const LACED: u16 = Bplcon0::INTERLACE.bits();
    pub const HAM: u16 = Bplcon0::HAM.bits();
    pub(crate) const LOWRES: Self = Self { hires: false, laced: false, ham: false };

    pub fn from_bits(bits: u16) -> Self {
        let has = |bit| bits & bit != 0;
        Self { hires: has(Self::HIRES), laced: has(Self::LACED), ham: has(Self::HAM) }
    }

    pub fn bits(self) -> u16 {
        let bit = |set, bit| if set { bit } else { 0 };
        bit(self.hires, Self::HIRES) | bit(self.laced, Self::LACED) | bit(self.ham, Self::HAM)
    }

    /// How many pixels fit in one hardware unit across and down, as shifts.
    pub(crate) fn shifts(self) -> (u32, u32) {
        (self.hires.into(), self.laced.into())
    }
}

/// What a screen is opened with.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// In pixels. It is rounded down to a multiple of 16.
    pub width: i32,
    pub height: i32,
    /// The number of bitplanes.
    pub depth: usize,
    pub mode: Mode,
}

impl Format {
    pub const DEEPEST_HIRES: usize = 4;
    /// A screen is less than this wide and high.
    const SIZE_LIMIT: i32 = 1024;
    /// That of the screen which a program finds.
    pub const DEFAULT: Self = Self { width: 320, height: 200, depth: 4, mode: Mode::LOWRES };

    pub fn is_possible(self) -> bool {
        self.check().is_ok()
    }

    pub(super) fn check(self) -> Result {
        let error = ErrorCode::ILLEGAL_SCREEN_PARAMETER;
        within_or(error, self.width, 16..Self::SIZE_LIMIT)?;
        within_or(error, self.height, 1..Self::SIZE_LIMIT)?;
        require((1..=Bitmap::MAX_DEPTH).contains(&self.depth), error)
    }
}

/// The values of `Screen Display` and `Screen Offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// In hardware coordinates.
    pub x: i16,
    pub y: i16,
    /// In lowres pixels.
    pub width: i16,
    pub height: i16,
    /// The pixel of the bitmap that shows at the top left.
    pub offset_x: i16,
    pub offset_y: i16,
}

impl Placement {
    /// In the order in which pictures and screen records store it.
    pub(crate) fn to_words(self) -> [u16; 6] {
        [self.x, self.y, self.width, self.height, self.offset_x, self.offset_y]
            .map(i16::cast_unsigned)
    }

    /// Where a new screen goes. A large one starts further into the overscan.
    pub(super) fn initial(bitmap: &Bitmap, mode: Mode) -> Self {
        const OVERSCAN_WIDTH: i32 = 336;
        const PAL_HEIGHT: i32 = 256;
        let (across, down) = mode.shifts();
        let width = bitmap.width() >> across;
        Self {
            x: if width < OVERSCAN_WIDTH { 129 } else { 113 },
            y: if bitmap.height() >> down < PAL_HEIGHT { 50 } else { 42 },
            width: width as i16,
            height: bitmap.height() as i16,
            ..Self::default()
        }
    }
}

/// A screen's part in a dual playfield, with the number of the other screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dual {
    First(usize),
    Second(usize),
}

/// Where drawing goes on a screen with two bitmaps, or with bobs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Autoback {
    /// Drawing reaches only the logical bitmap.
    #[default]
    Off,
    /// It reaches both bitmaps, without regard to bobs.
    Both,
    /// It reaches both bitmaps, behind the bobs and in step with the beam.
    Full,
}

/// The memory that `Screen Base` points to.
#[derive(Debug)]
pub(super) struct Record {
    pub(super) address: u32,
    /// What was last written, from which a program's changes can be told.
    pub(super) words: Vec<u16>,
}

#[derive(Debug, Default)]
pub struct Screen {
    pub number: usize,
    pub mode: Mode,
    /// The bitmap to draw on.
    pub logic: Bitmap,
    pub physic: Bitmap,
    pub autoback: Autoback,
    pub zones: Zones,
    /// BPLCON2: the order of the playfields and sprites.
    pub priorities: u16,
    pub windows: Windows,
    pub graphics: Graphics,
    pub(crate) palette: Colours,
    pub(super) hidden: bool,
    /// A clone shows another screen's bitmaps.
    pub(super) is_clone: bool,
    pub(super) dual: Option<Dual>,
    pub(crate) requested: Placement,
    /// `requested` as of the last rebuild, cut to what can be shown, with `height` in lines.
    pub(crate) shown: Placement,
    pub(super) record: Option<Record>,
    /// How far a program has poked each plane on show away from that of `physic`.
    pub(super) poked_planes: [u32; Bitmap::MAX_DEPTH],
}

impl Screen {
    /// As `Screen Open` would leave it, for describing a screen that does not exist.
    pub(crate) fn unopened(bitmap: Bitmap, mode: Mode, palette: Colours) -> Self {
        let requested = Placement::initial(&bitmap, mode);
        Self { logic: bitmap, physic: bitmap, mode, palette, requested, ..Self::default() }
    }

    pub fn width(&self) -> i32 {
        self.logic.width()
    }

    pub fn height(&self) -> i32 {
        self.logic.height()
    }

    pub fn depth(&self) -> usize {
        self.logic.depth()
    }

    /// The number of pixel values: 64 in HAM.
    pub fn colours(&self) -> i32 {
        1 << self.depth()
    }

    pub fn palette(&self) -> &Colours {
        &self.palette
    }

    pub fn is_double_buffered(&self) -> bool {
        self.logic != self.physic
    }

    pub fn dual(&self) -> Option<Dual> {
        self.dual
    }

    /// What the program last asked for; [`Screens::place`](super::Screens::place) changes it.
    pub fn placement(&self) -> Placement {
        self.requested
    }

    /// The screen's place on the display, in hardware coordinates.
    pub fn window(&self) -> Rect {
        let Placement { x, y, width, height, .. } = self.shown;
        Rect::sized(x.into(), y.into(), width.into(), height.into())
    }

    /// `X Hard` and `Y Hard`, which ignore the screen's offset.
    pub fn to_hardware(&self, x: i32, y: i32) -> (i32, i32) {
        let (across, down) = self.mode.shifts();
        let convert =
            |at: i32, shift: u32, start: i16| (at as i16 >> shift).wrapping_add(start).into();
        (convert(x, across, self.shown.x), convert(y, down, self.shown.y))
    }

    /// `X Screen` and `Y Screen`.
    pub fn to_screen(&self, x: i32, y: i32) -> (i32, i32) {
        let (across, down) = self.mode.shifts();
        let convert = |at: i32, shift: u32, start, offset| {
            ((at as i16).wrapping_sub(start) << shift).wrapping_add(offset).into()
        };
        let shown = self.shown;
        (convert(x, across, shown.x, shown.offset_x), convert(y, down, shown.y, shown.offset_y))
    }

    /// The zone at a hardware position, or 0.
    pub fn zone_at_hardware(&self, x: i32, y: i32) -> i32 {
        let (column, row) = self.to_screen(x, y);
        if self.window().contains(x, y) { self.zones.at(column, row) } else { 0 }
    }

    pub(crate) fn swap_buffers(&mut self) {
        std::mem::swap(&mut self.logic, &mut self.physic);
        if self.is_double_buffered() {
            self.poked_planes = Default::default();
        }
    }

    /// The address of each plane on show, `offset` bytes on.
    pub(super) fn plane_pointers(&self, offset: i32) -> impl Iterator<Item = u32> + use<> {
        let planes = self.physic.planes().zip(self.poked_planes);
        planes.map(move |(plane, poked)| plane.wrapping_add(poked).wrapping_add_signed(offset))
    }

    /// Makes the requested placement the shown one. A size of zero keeps the old size.
    pub(super) fn settle(&mut self) {
        let (across, down) = self.mode.shifts();
        let fit = |size: i16, most: i32| (size != 0).then(|| (size as u16).min(most as u16) as i16);
        let width = fit(self.requested.width & !15, self.width() >> across);
        let height = fit(self.requested.height, self.height()).map(|rows| rows >> down);
        self.shown = Placement {
            x: self.requested.x & !15,
            width: width.unwrap_or(self.shown.width),
            height: height.unwrap_or(self.shown.height),
            ..self.requested
        };
    }

    /// BPLCON0 for this screen alone.
    pub(crate) fn control(&self) -> u16 {
        self.mode.bits() | (Bplcon0::planes(self.depth()) | Bplcon0::COLOUR).bits()
    }
}
