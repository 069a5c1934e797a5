//! The sound alone, as 16-bit stereo WAV.

use std::io::{Seek, Write};

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Plan, Sink};
use crate::error::{Error, Result};
use crate::frame::FrameRef;
use crate::source::{SAMPLE_RATE, Sound};

/// WAV counts its bytes in 32 bits, which lasts a little longer than this.
const MAX_HOURS: f64 = 6.0;

struct Wav<W: Write + Seek>(WavWriter<W>);

/// Writes the sound of a program.
pub fn wav<'a>(file: impl Write + Seek + 'a, plan: &Plan) -> Result<Box<dyn Sink + 'a>> {
    if plan.format.sound != Sound::Samples {
        return Err(Error::Silent);
    }
    let hours = plan.format.rate.time_of(plan.frames.unwrap_or(0)) / 3600.0;
    if hours > MAX_HOURS {
        return Err(Error::TooLongForWav(MAX_HOURS));
    }
    let spec = WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    Ok(Box::new(Wav(WavWriter::new(file, spec)?)))
}

impl<W: Write + Seek> Sink for Wav<W> {
    fn push(&mut self, _frame: FrameRef, samples: &[[i16; 2]]) -> Result<()> {
        let samples = samples.as_flattened();
        let mut writer = self.0.get_i16_writer(samples.len().try_into()?);
        samples.iter().for_each(|&sample| writer.write_sample(sample));
        Ok(writer.flush()?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(self.0.finalize()?)
    }
}
