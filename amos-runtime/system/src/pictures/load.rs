//! Shows one IFF `FORM`: a whole picture, or the changes for a frame of an animation.

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, Stop};
use iff_ilbm::chunk::{Chunk, Form};
use iff_ilbm::delta::{Delta, FrameHeader, PlaneMut};
use iff_ilbm::{ChunkId, ColourRange, Header, Limits, Picture, ViewMode};
use ocs::Rgb12;

use super::{iff_error, words};
use crate::bitmaps::Bitmap;
use crate::cost;
use crate::palette::COLOURS;
use crate::screens::{Direction, Format, HIDDEN_FLAG, Mode, Placement, Screens, Shift};

/// AMOS's own chunk, with the screen's place on the display.
pub(super) const AMSC: ChunkId = ChunkId(*b"AMSC");
/// The chunks that AMOS reads, by their bit in `Mask Iff`.
const MASK_BITS: [ChunkId; 8] = [
    ChunkId::BMHD,
    ChunkId::CAMG,
    ChunkId::CMAP,
    ChunkId::CCRT,
    ChunkId::BODY,
    AMSC,
    ChunkId::ANHD,
    ChunkId::DLTA,
];
/// The mask of all but `DLTA`.
pub const STILL_CHUNKS: i32 = 0x7F;

/// A `FORM` seen through `Mask Iff`.
#[derive(Clone, Copy)]
pub struct IffForm<'a> {
    form: Form<'a>,
    mask: i32,
}

impl<'a> IffForm<'a> {
    /// The picture in a file, or the first of an animation.
    pub fn first_in(file: &'a [u8], mask: i32) -> Result<Self> {
        let form = Form::parse(file).map_err(iff_error)?;
        if form.kind != ChunkId::ANIM {
            return Self::new(form, mask);
        }
        Self::new(
            form.chunks()
                .find_map(|chunk| chunk.as_form())
                .ok_or_else(|| missing(ChunkId::FORM))?,
            mask,
        )
    }

    pub(super) fn new(form: Form<'a>, mask: i32) -> Result<Self> {
        match form.kind {
            ChunkId::ILBM | ChunkId::PBM | ChunkId::ACBM => Ok(Self { form, mask }),
            other => Err(iff_error(iff_ilbm::Error::NotAPicture(other))),
        }
    }

    /// The screen that it needs, if it is a whole picture.
    pub fn screen_format(self) -> Result<Option<Format>> {
        if self.find(ChunkId::BODY).is_none() {
            return Ok(None);
        }
        let header = self.header()?.ok_or_else(|| missing(ChunkId::BMHD))?;
        let format = self.format_for(&header);
        if !format.is_possible() {
            return Err(ErrorCode::ILLEGAL_SCREEN_PARAMETER.with(describe(&header)));
        }
        Ok(Some(format))
    }

    /// Puts a screen that was opened for it where AMOS had it when it was saved.
    pub fn place_screen(self, screens: &mut Screens, number: usize) -> Result {
        if let Some(chunk) = self.find(AMSC) {
            let [placement @ .., flags] = words::<7>(chunk.data);
            *screens.place(number)? = Placement::from_words(placement);
            screens.set_hidden(number, flags & HIDDEN_FLAG != 0)?;
        }
        Ok(())
    }

    /// Shows it on the current screen, and gives the frames that it asks to stay for.
    pub fn show(self, amiga: &mut Amiga, screens: &mut Screens) -> Result<u32> {
        if self.find(ChunkId::BODY).is_some() {
            show_picture(amiga, screens, self)?;
        } else if let Some(delta) = self.find(ChunkId::DLTA) {
            let header = self.find(ChunkId::ANHD).ok_or_else(|| missing(ChunkId::ANHD))?;
            let header = FrameHeader::parse(header.data).map_err(iff_error)?;
            apply_delta(amiga, screens.current()?.logic, &header, delta.data)?;
            return Ok(header.jiffies);
        }
        Ok(0)
    }

    fn header(self) -> Result<Option<Header>> {
        self.find(ChunkId::BMHD)
            .map(|chunk| Header::parse(chunk.data).map_err(iff_error))
            .transpose()
    }

    fn find(self, id: ChunkId) -> Option<Chunk<'a>> {
        let bit = MASK_BITS.iter().position(|&known| known == id)?;
        let id = match (id, self.form.kind) {
            (ChunkId::BODY, ChunkId::ACBM) => ChunkId::ABIT,
            _ => id,
        };
        self.form.find(id).filter(|_| self.mask >> bit & 1 == 1)
    }

    /// Without a `CAMG`, the size of the page tells the mode.
    fn format_for(self, header: &Header) -> Format {
        let depth = usize::from(header.planes);
        let mode = match self.find(ChunkId::CAMG).and_then(|chunk| ViewMode::parse(chunk.data)) {
            Some(ViewMode(bits)) => Mode::from_bits(bits as u16),
            None => Mode {
                hires: header.page_size.0 >= 640 && depth <= Format::DEEPEST_HIRES,
                laced: header.page_size.1 >= 400,
                ham: false,
            },
        };
        Format {
            width: header.row_bytes() as i32 * 8,
            height: header.height.into(),
            depth: if mode.ham { depth.max(Bitmap::MAX_DEPTH) } else { depth },
            mode,
        }
    }

    /// AMOS takes the microseconds for milliseconds, and ignores the seconds.
    fn shift(self) -> Option<Shift> {
        let ColourRange::Ccrt(range) = ColourRange::parse(self.find(ChunkId::CCRT)?)? else {
            return None;
        };
        let (low, high) = (usize::from(range.low), usize::from(range.high));
        let delay = (range.microseconds / 20).min(u16::MAX.into()) as u16;
        (range.direction != 0 && delay != 0 && low < high && high < COLOURS).then_some(Shift {
            delay,
            range: low..=high,
            direction: if range.direction > 0 { Direction::Down } else { Direction::Up },
            rotates: true,
        })
    }
}

fn show_picture(amiga: &mut Amiga, screens: &mut Screens, chunks: IffForm<'_>) -> Result {
    let header = chunks.header()?;
    let mut palette = screens.default_palette;
    let cmap = chunks.find(ChunkId::CMAP).map_or(&[][..], |chunk| chunk.data);
    for (colour, &rgb) in palette.iter_mut().zip(cmap.as_chunks().0) {
        *colour = Rgb12::from_rgb(rgb).value();
    }
    screens.set_palette(amiga, &palette.map(Some))?;
    if let Some(shift) = chunks.shift() {
        screens.start_shift(shift)?;
    }

    let header = header.ok_or(ErrorCode::ILLEGAL_CALL)?;
    let bitmap = screens.current()?.logic;
    if header.row_bytes() > bitmap.row_bytes() || usize::from(header.planes) > bitmap.depth() {
        return Err(ErrorCode::PICTURE_DOES_NOT_FIT.with(describe(&header)));
    }
    let picture = Picture::from_form(chunks.form, Limits::default()).map_err(iff_error)?;
    screens.turn_cursor_off(amiga)?;
    let rows = usize::from(header.height).min(bitmap.height() as usize);
    for plane in 0..header.planes.into() {
        for y in 0..rows {
            let row = picture.plane_row(plane, y);
            amiga.chips.ram_mut()[bitmap.row(plane, y)][..row.len()].copy_from_slice(row);
        }
    }
    amiga.spend(rows * header.row_bytes() * usize::from(header.planes) * cost::IFF_BYTE);
    Ok(())
}

/// The frame is taken to be as wide as the bitmap.
fn apply_delta(amiga: &mut Amiga, bitmap: Bitmap, header: &FrameHeader, data: &[u8]) -> Result {
    let delta = Delta::new(header, data).map_err(iff_error)?;
    for plane in 0..bitmap.depth() {
        let bytes = &mut amiga.chips.ram_mut()[bitmap.plane_bytes(plane)];
        delta
            .apply(
                plane,
                PlaneMut { bytes, row_bytes: bitmap.row_bytes(), stride: bitmap.row_bytes() },
            )
            .map_err(iff_error)?;
    }

    amiga.spend(data.len() * cost::IFF_DELTA_BYTE);
    Ok(())
}

fn missing(chunk: ChunkId) -> Stop {
    iff_error(iff_ilbm::Error::MissingChunk(chunk))
}

fn describe(Header { width, height, planes, .. }: &Header) -> String {
    format!("the picture is {width}x{height} with {planes} planes")
}
