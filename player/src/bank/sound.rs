//! A WAV file as Paula can play it: one channel of signed bytes.

use std::ops::RangeInclusive;
use std::path::Path;

use amos_runtime::banks::{SavedBank, SavedSample};

use super::resample::{length_at, resample};
use super::wav::Wav;
use super::{Unfit, unfit};
use crate::error::Result;
use crate::host::Host;

/// The rates that AMOS takes, up to the highest at which Paula fetches every byte.
pub const RATES: RangeInclusive<u16> = 501..=28_603;

pub(super) struct Sound {
    name: String,
    rate: u16,
    data: Vec<u8>,
}

impl Sound {
    /// Without `rate` it keeps its own, or a whole fraction of one that is too high.
    pub(super) fn read(
        path: &Path,
        file: &[u8],
        rate: Option<u16>,
        room: usize,
        host: &Host,
    ) -> Result<Self> {
        let wav = Wav::parse(file).map_err(|why| unfit(path, why))?;
        let own = wav.rate / wav.rate.div_ceil((*RATES.end()).into());
        // A bank from an Amiga may have a rate a little past the limit, and comes back as it was.
        let is_amigas = wav.width == 1 && wav.channels == 1 && wav.rate < 1 << 15;
        let rate =
            rate.unwrap_or((if is_amigas { wav.rate } else { own } as u16).max(*RATES.start()));
        match length_at(wav.mixed().len(), wav.rate, rate.into()) {
            0 => return Err(unfit(path, Unfit::Silent)),
            length if length > room => return Err(unfit(path, Unfit::TooMuch)),
            _ => {}
        }
        let changes = [
            (wav.channels > 1).then(|| "one channel".into()),
            (wav.width > 1).then(|| "8 bits".into()),
            (wav.rate != u32::from(rate)).then(|| format!("{rate} Hz")),
        ];
        let changes: Vec<String> = changes.into_iter().flatten().collect();
        if !changes.is_empty() {
            host.observer.note(format!("{}: converted to {}", path.display(), changes.join(", ")));
        }
        let values = resample(wav.mixed().collect(), wav.rate, rate.into());
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            rate,
            data: values
                .into_iter()
                .map(|it| ((it * 128.0).round() as i8).cast_unsigned())
                .collect(),
        })
    }

    pub(super) fn len(&self) -> usize {
        self.data.len()
    }

    pub(super) fn bank(sounds: &[Self]) -> SavedBank {
        let samples = sounds.iter().map(|it| SavedSample {
            name: it.name.clone(),
            rate: it.rate,
            data: &it.data,
        });
        SavedBank::of_samples(&samples.collect::<Vec<_>>())
    }
}
