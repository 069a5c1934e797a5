//! Reading a picture's `FORM`.

use crate::chunk::{Chunk, Form};
use crate::line_palettes::LinePalettes;
use crate::{
    ChunkId, ColourRange, Error, Header, Masking, Picture, Result, Rgb, ViewMode, Warning, body,
};

/// Paint programs store 16 at most. Each costs time in every frame.
const MAX_RANGES: usize = 256;

/// How much a file may ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// The most pixels in a picture. The default is 64 million.
    pub pixels: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { pixels: 64_000_000 }
    }
}

impl Limits {
    /// Refuses a header that asks for too much.
    pub fn check(self, header: &Header) -> Result<()> {
        if header.pixels() > self.pixels {
            return Err(Error::TooLarge {
                width: header.width,
                height: header.height,
                limit: self.pixels,
            });
        }
        Ok(())
    }
}

impl Picture {
    /// Reads a `FORM` of type ILBM, PBM or ACBM.
    pub fn from_form(form: Form<'_>, limits: Limits) -> Result<Self> {
        Self::from_chunks(form.kind, form.chunks(), limits)
    }

    pub(crate) fn from_chunks<'a>(
        kind: ChunkId,
        chunks: impl Iterator<Item = Chunk<'a>>,
        limits: Limits,
    ) -> Result<Self> {
        let pixels_id = match kind {
            ChunkId::ILBM | ChunkId::PBM => ChunkId::BODY,
            ChunkId::ACBM => ChunkId::ABIT,
            other => return Err(Error::NotAPicture(other)),
        };
        let mut picture = Self::with_body(Header::default(), Vec::new());
        picture.form = kind;
        let (mut header, mut pixels) = (None, None);
        for chunk in chunks {
            match chunk.id {
                // What follows the pixels may be padding, junk or a second file.
                _ if pixels.is_some() && (chunk.is_cut || chunk.id == ChunkId::FORM) => break,
                ChunkId::BMHD => header = header.or(Some(Header::parse(chunk.data)?)),
                id if id == pixels_id => pixels = pixels.or(Some(chunk.data)),
                _ => picture.add_property(chunk),
            }
        }

        if let Some(inks) = picture.chunk(ChunkId::CMYK).filter(|_| picture.cmap.is_empty()) {
            picture.cmap = parse_cmyk(inks);
            header = header.map(|header| Header { full_cmap: true, ..header });
        }
        if kind == ChunkId::PBM {
            picture.start_unflagged_ranges();
        }

        let has_pixels = |header: &Header| header.pixels() > 0 && header.planes > 0;
        match (header.filter(has_pixels), pixels) {
            (Some(header), Some(data)) => picture.add_pixels(header, data, limits)?,
            (None, Some([_, ..])) if header.is_none() => {
                return Err(Error::MissingChunk(ChunkId::BMHD));
            }
            (None, _) if !picture.cmap.is_empty() => {
                picture.header.full_cmap = header.is_some_and(|header| header.full_cmap);
            }
            _ => return Err(Error::MissingChunk(pixels_id)),
        }
        Ok(picture)
    }

    fn add_property(&mut self, chunk: Chunk<'_>) {
        match chunk.id {
            ChunkId::CMAP => self.cmap = parse_cmap(chunk.data),
            ChunkId::CAMG => self.view_mode = ViewMode::parse(chunk.data),
            ChunkId::CRNG | ChunkId::CCRT | ChunkId::DRNG => match ColourRange::parse(chunk) {
                Some(range) if self.ranges.len() < MAX_RANGES => self.ranges.push(range),
                _ => self.warn_of(chunk.id),
            },
            _ => self.other_chunks.push(chunk.into()),
        }
    }

    /// Deluxe Paint on the PC never sets the active flag: there, a range with a rate cycles.
    fn start_unflagged_ranges(&mut self) {
        let is_flagged = |range: &ColourRange| matches!(range, ColourRange::Crng(range) if range.active && range.low < range.high);
        if self.ranges.iter().any(is_flagged) {
            return;
        }
        for range in self.ranges.iter_mut().filter(|range| range.id() == ChunkId::CRNG) {
            let started = range.switched_on();
            if started.cycle().is_some() {
                *range = started;
            }
        }
    }

    fn add_pixels(&mut self, mut header: Header, data: &[u8], limits: Limits) -> Result<()> {
        limits.check(&header)?;
        header.check_planes()?;
        if self.form == ChunkId::PBM && usize::from(header.planes) > planar::MAX_PLANES {
            return Err(Error::UnsupportedPlanes(header.planes));
        }
        if self.form != ChunkId::ILBM && header.masking == Masking::Plane {
            header.masking = Masking::None;
        }
        self.body = body::read(self.form, &header, data, &mut self.warnings)?;
        self.header = header;

        for id in LinePalettes::CHUNKS {
            match self.chunk(id).map(|data| LinePalettes::parse(id, data, &header)) {
                Some(Some(palettes)) => {
                    self.line_palettes = palettes;
                    break;
                }
                Some(None) => self.warn_of(id),
                None => {}
            }
        }
        Ok(())
    }

    fn warn_of(&mut self, damaged: ChunkId) {
        let warning = Warning::DamagedChunk(damaged);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

pub(crate) fn parse_cmap(data: &[u8]) -> Vec<Rgb> {
    data.as_chunks().0.to_vec()
}

/// Four bytes a colour, from 0 for no ink to 255 for full ink.
fn parse_cmyk(data: &[u8]) -> Vec<Rgb> {
    let colour = |&[inks @ .., black]: &[u8; 4]| {
        inks.map(|ink| (u16::from(!ink) * u16::from(!black) / u16::from(u8::MAX)) as u8)
    };
    data.as_chunks().0.iter().map(colour).collect()
}
