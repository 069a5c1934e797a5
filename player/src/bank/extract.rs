//! Takes the pictures, sounds and music out of a bank.

use std::io::Cursor;

use amos_runtime::banks::{
    Format as Screen, ImageBank, ImageSet, SavedBank, SavedImage, SavedModule, SavedPicture,
    SavedSample,
};
use hound::{SampleFormat, WavSpec, WavWriter};
use iff_ilbm::{Header, Masking, Picture, ViewMode};
use planar::Rgb12;

use super::{Unfit, hot_spot};
use crate::error::{Error, Result};
use crate::picture::reduce::SPECIAL_MODE_PLANES;
use crate::picture::save::Format;
use crate::picture::{self, Loss};

/// For a sample that has no rate: that of a tracker's middle C.
const USUAL_RATE: u16 = 8363;
/// Samples can share their bytes, but not so often.
const MOST_SAMPLE_BYTES: usize = 64 << 20;

/// The kind of file to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Of bobs, icons and packed pictures.
    Pictures(Format),
    /// WAV files, of samples.
    Sounds,
    /// MOD files, of tracker modules and AMOS's songs.
    Modules,
}

impl Wanted {
    /// What a file name's ending calls for.
    pub fn of_ending(ending: &str) -> Option<Self> {
        match ending.to_ascii_lowercase().as_str() {
            "wav" => Some(Self::Sounds),
            "mod" => Some(Self::Modules),
            other => Format::of_ending(other).map(Self::Pictures),
        }
    }
}

/// The files that one bank gives.
#[derive(Debug, Default)]
pub struct Extracted {
    /// In the bank's order. An empty slot gives an empty picture or sound, so that numbers stay.
    pub files: Vec<Vec<u8>>,
    /// What they lack.
    pub losses: Vec<String>,
}

/// `None` if the bank has nothing of that kind.
pub fn extract(bank: &SavedBank, wanted: Wanted) -> Result<Option<Extracted>> {
    let mut found = Extracted::default();
    match wanted {
        Wanted::Pictures(format) if let Some(set) = bank.images() => found.images(&set, format)?,
        Wanted::Pictures(format) if let Some(it) = SavedPicture::in_bank(bank) => {
            found.picture(&it, format)?
        }
        Wanted::Sounds if let Some(samples) = bank.samples() => found.samples(&samples)?,
        Wanted::Modules if let Some(modules) = SavedModule::all_in(bank) => {
            for SavedModule { file, losses } in modules {
                found.files.push(file);
                losses.into_iter().for_each(|loss| found.lose(loss));
            }
        }
        _ => {}
    }
    Ok(Some(found).filter(|found| !found.files.is_empty()))
}

impl Extracted {
    fn lose(&mut self, loss: impl ToString) {
        let loss = loss.to_string();
        self.losses.extend((!self.losses.contains(&loss)).then_some(loss));
    }

    fn encode(&mut self, picture: Picture, format: Format) -> Result<Vec<u8>> {
        let mut losses: Vec<Loss> = Vec::new();
        let file = format.encode(picture, None, &mut losses)?;
        losses.into_iter().for_each(|loss| self.lose(loss));
        Ok(file)
    }

    fn images(&mut self, set: &ImageSet, format: Format) -> Result<()> {
        let depth = set.depth();
        if set.palette.iter().skip(1 << depth).any(|&colour| colour != 0) {
            self.lose(format_args!(
                "only the {} colours that its images can use are kept",
                1 << depth
            ));
        }
        let blank = SavedImage { width: 1, height: 1, pixels: vec![0], ..SavedImage::default() };
        for image in &set.images {
            let SavedImage { width, height, hot_spot, pixels, .. } =
                if image.pixels.is_empty() { &blank } else { image };
            let is_clear = set.kind == ImageBank::Sprites || image.pixels.is_empty();
            let masking = if is_clear { Masking::TransparentColour } else { Masking::None };
            let header = Header { masking, ..header(*width, *height, depth)? };
            let mut picture = coloured(header, pixels, Some(&set.palette), ViewMode::default())?;
            picture
                .other_chunks
                .extend((format == Format::Iff).then(|| hot_spot::iff_chunk(*hot_spot)));
            let mut file = self.encode(picture, format)?;
            match format {
                _ if *hot_spot == (0, 0) => {}
                Format::Png => hot_spot::add_to_png(&mut file, *hot_spot),
                Format::Iff => {}
                _ => self.lose("the hot spots are left out; a PNG or an IFF keeps them"),
            }
            self.files.push(file);
        }
        Ok(())
    }

    fn picture(&mut self, saved: &SavedPicture, format: Format) -> Result<()> {
        let Screen { width, height, depth, mode } = saved.format;
        let flags = [
            (mode.hires, ViewMode::HIRES),
            (mode.laced, ViewMode::LACE),
            (mode.ham, ViewMode::HAM),
        ];
        let set = flags.into_iter().filter(|&(is_set, _)| is_set);
        let view_mode = set.fold(ViewMode::default(), |all, (_, flag)| all | flag);
        if saved.palette.is_none() {
            self.lose("`Pack` keeps no palette, so the picture is in greys");
        }
        let header = Header {
            aspect: (1 + u8::from(mode.laced), 1 + u8::from(mode.hires)),
            ..header(width as usize, height as usize, depth)?
        };
        let picture = coloured(header, &saved.pixels, saved.palette.as_ref(), view_mode)?;
        let file = self.encode(picture, format)?;
        self.files.push(file);
        Ok(())
    }

    fn samples(&mut self, samples: &[SavedSample]) -> Result<()> {
        if samples.iter().map(|it| it.data.len() as u64).sum::<u64>() > MOST_SAMPLE_BYTES as u64 {
            return Err(Error::library(Unfit::Overlapping));
        }
        if samples.iter().any(|sample| !sample.name.is_empty()) {
            self.lose("the names of the samples are left out; `copperfall info` lists them");
        }
        for SavedSample { rate, data, .. } in samples {
            let spec = WavSpec {
                channels: 1,
                sample_rate: if *rate == 0 { USUAL_RATE } else { *rate }.into(),
                bits_per_sample: 8,
                sample_format: SampleFormat::Int,
            };
            let mut file = Cursor::new(Vec::new());
            let mut writer = WavWriter::new(&mut file, spec)?;
            data.iter().try_for_each(|byte| writer.write_sample(byte.cast_signed()))?;
            writer.finalize()?;
            self.files.push(file.into_inner());
        }
        Ok(())
    }
}

fn header(width: usize, height: usize, depth: usize) -> Result<Header> {
    let too_long = |_| picture::Error::TooLong(width as u32, height as u32);
    let [width, height] = [width, height].map(|side| u16::try_from(side).map_err(too_long));
    Ok(Header { full_cmap: true, ..Header::new(width?, height?, depth as u8) })
}

fn coloured(
    header: Header,
    pixels: &[u8],
    palette: Option<&[u16; 32]>,
    mode: ViewMode,
) -> Result<Picture> {
    let mut picture = Picture::from_pixels(header, pixels).map_err(picture::Error::from)?;
    let colours = palette.into_iter().flatten().take(1 << header.planes);
    picture.cmap = colours.map(|&colour| Rgb12::new(colour).to_rgb()).collect();
    let has_twins =
        header.planes == SPECIAL_MODE_PLANES && !mode.contains(ViewMode::HAM) && palette.is_some();
    picture.view_mode = Some(if has_twins { mode | ViewMode::EHB } else { mode });
    Ok(picture)
}
