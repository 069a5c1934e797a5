//! Denise: bitplanes, sprites and colour registers become pixels.
//!
//! A line is drawn in spans. The chipset draws up to the beam before any write that changes the
//! picture, so a line without such a write in view is a single span.

mod collisions;
mod colours;
mod fetch;
mod line_buffer;
mod playfield;
mod priority;
pub mod record;
pub mod shown;
pub mod sprites;
mod window;

use std::ops::Range;

use planar::{Ham, Rgb};

use self::collisions::Collisions;
use self::colours::{Colours, Mode};
use self::line_buffer::{LineBuffer, pixel_range};
use self::playfield::Playfield;
use self::priority::Layers;
use self::record::Style;
use self::shown::Survey;
use self::sprites::Sprites;
use self::window::Window;
use crate::frame::{Row, overlap};
use crate::{Area, Bplcon0, Register};
pub use fetch::{Fetch, MAX_PLANES, Shape};

/// Where every line's drawing ends.
pub const LINE_END: u16 = Area::RASTER.width;

#[derive(Clone, Debug, Default)]
pub(crate) struct Denise {
    pub colours: Colours,
    pub sprites: Sprites,
    pub collisions: Collisions,
    pub survey: Survey,
    playfield: Playfield,
    window: Window,
    bplcon2: u16,
    /// The line is drawn up to here.
    x: u16,
    /// Hold-and-modify: the position that it has reached, and the colour to the left of that.
    held: Option<(u16, Rgb)>,
    /// The colour indices of what is in front, where there is more than one playfield to see.
    front: LineBuffer,
    /// Pixels brought to the frame's resolution.
    resampled: LineBuffer,
}

/// What like lines share.
pub struct Stencil {
    places: [Range<u16>; 2],
    /// The positions that are not border.
    open: Range<u16>,
}

impl Denise {
    pub fn write(&mut self, register: Register, value: u16) {
        match register {
            Register::BPLCON0 => {
                self.hold_last_colour();
                let bplcon0 = Bplcon0::from_bits_retain(value);
                let hires = bplcon0.contains(Bplcon0::HIRES);
                if hires != self.playfield.is_hires() {
                    self.playfield.set_hires(hires);
                    self.sprites.clear();
                }
                self.colours.set_mode(bplcon0);
            }
            Register::BPLCON1 => self.playfield.set_scroll(value),
            Register::BPLCON2 => self.bplcon2 = value,
            Register::DIWSTRT => self.window.set_start(value),
            Register::DIWSTOP => self.window.set_stop(value),
            Register::CLXCON => self.collisions.set_control(value),
            _ => {}
        }
    }

    #[inline]
    pub fn load(&mut self, fetch: &Fetch, in_view: bool) {
        let places = self.playfield.place(fetch.shape);
        if in_view || self.sprites.are_live() || self.collisions.watches_playfields() {
            self.playfield.convert(fetch, &places);
        }
        self.survey.add_planes(fetch.shape.planes.into());
    }

    /// The style of the line's rest, if `fetch` is all of its data and only pixels can come of it.
    #[inline]
    pub fn style(&self, fetch: Option<&Fetch>) -> Option<Style> {
        let is_busy = self.playfield.has_begun()
            || self.sprites.are_live()
            || self.collisions.watches_playfields();
        let (shape, scroll) = (fetch.unwrap_or(&Fetch::NOTHING).shape, self.playfield.scroll());
        (!is_busy).then(|| {
            Style::new(self.x, shape, self.window, scroll, self.bplcon2, self.colours.mode())
        })
    }

    /// A bit for each colour register that a line without sprites may have shown.
    pub fn colours_used(&self) -> u32 {
        match self.colours.mode() {
            Mode::DualPlayfield => u32::MAX,
            _ => self.playfield.values_used() | 1,
        }
    }

    /// Draws `line` up to position `end`. Without a `row`, only collisions come of it.
    #[inline]
    pub fn draw_to(&mut self, line: u16, end: u16, mut row: Option<&mut Row>) {
        let (start, data_start) = (self.x, self.playfield.start());
        self.sprites.trigger(&(start..end), self.playfield.is_hires());
        let mut drawn = start;
        while let Some(open) = self.window.next_opening(&mut self.x, end) {
            let Some(span) = overlap(&open, &(data_start..end)) else {
                continue;
            };
            if let Some(row) = &mut row {
                self.draw_border(&(drawn..span.start), row);
            }
            self.draw_window(line, &span, row.as_deref_mut());
            drawn = span.end;
        }
        if let Some(row) = row {
            self.draw_border(&(drawn..end), row);
        }
    }

    /// Prepares for whole lines of one [`style`](Self::style) that leave the window as they find it.
    /// One [`end_line`](Self::end_line) ends them all.
    pub fn stencil(&mut self, fetch: Option<&Fetch>) -> Stencil {
        let places = fetch.map(|fetch| self.playfield.place(fetch.shape)).unwrap_or_default();
        let open = { self.window }.next_opening(&mut 0, LINE_END);
        let open = open.and_then(|open| overlap(&open, &(self.playfield.start()..LINE_END)));
        Stencil { places, open: open.unwrap_or_default() }
    }

    /// Draws one of those lines.
    #[inline(always)]
    pub fn draw_with(&mut self, stencil: &Stencil, fetch: Option<&Fetch>, row: &mut Row) {
        let Stencil { places, open } = stencil;
        self.draw_border(&(0..open.start), row);
        if let Some(fetch) = fetch {
            self.playfield.convert(fetch, places);
            self.held = None;
            self.draw_layers(open, Some(row));
        }
        self.draw_border(&(open.end..LINE_END), row);
    }

    #[inline]
    pub fn end_line(&mut self) {
        self.x = 0;
        self.held = None;
        self.playfield.end_line();
        self.sprites.clear();
    }

    /// Hold-and-modify that is turned on within a line goes on from the colour to its left.
    fn hold_last_colour(&mut self) {
        if self.colours.mode() != Mode::HoldAndModify && self.x > self.playfield.start() {
            let last = pixel_range(&(0..self.x), self.playfield.is_hires()).end - 1;
            self.held = Some((self.x, self.colours.palette().get(self.playfield.pixels()[last])));
        }
    }

    #[inline]
    fn draw_window(&mut self, line: u16, span: &Range<u16>, row: Option<&mut Row>) {
        if let Some(data) = overlap(span, self.playfield.covered()) {
            self.survey.add_span(line, data, self.playfield.is_hires());
        }
        let pixels = pixel_range(span, self.playfield.is_hires());
        self.collisions.check_playfields(&self.playfield.pixels()[pixels]);
        self.draw_layers(span, row);
    }

    #[inline(always)]
    fn draw_layers(&mut self, span: &Range<u16>, row: Option<&mut Row>) {
        let mode = self.colours.mode();
        let layered = self.sprites.any_shown() || mode == Mode::DualPlayfield && row.is_some();
        if layered {
            let layers = Layers {
                playfield: self.playfield.pixels(),
                sprites: &self.sprites,
                mode,
                bplcon2: self.bplcon2,
            };
            let pixels = pixel_range(span, self.playfield.is_hires());
            layers.resolve(pixels, &mut self.collisions, &mut self.front);
        }
        match row {
            Some(row) if mode == Mode::HoldAndModify => {
                self.draw_hold_and_modify(span, layered, row)
            }
            Some(row) => self.draw_indexed(span, layered, row),
            None => {}
        }
    }

    #[inline(always)]
    fn draw_border(&mut self, span: &Range<u16>, row: &mut Row) {
        let format = row.format;
        if let Some((_, bytes)) = row.clip(span) {
            format.fill(self.colours.palette().get(0), bytes);
        }
    }

    #[inline(always)]
    fn draw_indexed(&mut self, span: &Range<u16>, layered: bool, row: &mut Row) {
        let (scale, format) = (row.scale, row.format);
        let Some((visible, bytes)) = row.clip(span) else {
            return;
        };
        let line = if layered { &self.front } else { self.playfield.pixels() };
        let indices =
            line.resample(&visible, self.playfield.is_hires(), scale, &mut self.resampled);
        self.colours.palette().look_up(indices, format, bytes);
    }

    #[inline(never)]
    fn draw_hold_and_modify(&mut self, span: &Range<u16>, layered: bool, row: &mut Row) {
        let (scale, format, hires) = (row.scale, row.format, self.playfield.is_hires());
        let Some((visible, bytes)) = row.clip(span) else {
            return;
        };
        let (line, palette) = (self.playfield.pixels(), self.colours.palette());
        // Pixels behind the border or outside the view still modify the colour.
        let (reached, held) = self.held.unwrap_or((self.playfield.start(), palette.get(0)));
        let held =
            Ham::Six.skip(palette, held, &line[pixel_range(&(reached..visible.start), hires)]);
        let pixels = line.resample(&visible, hires, scale, &mut self.resampled);
        self.held = Some((visible.end, Ham::Six.decode(palette, held, pixels, format, bytes)));
        if layered {
            let sprites = self.front.resample(&visible, hires, scale, &mut self.resampled);
            for (pixel, &index) in bytes.chunks_exact_mut(format.bytes_per_pixel()).zip(sprites) {
                if index != 0 {
                    pixel[..3].copy_from_slice(&palette.get(index));
                }
            }
        }
    }
}
