//! A few small frames from all through a video, by which to expose and crop the whole of it.

use std::thread;

use anyhow::Result;
use art::Channels;
use image::{DynamicImage, RgbaImage};
use player::source::rain::Crop;

use super::Input;
use super::decode::{Decoder, Decoding};

const VIEWS: u32 = 5;
const LONGEST_SIDE: u32 = 480;

/// Those of the frames that can be read. Playing the video reports any damage.
pub(super) fn views(input: &Input) -> Vec<DynamicImage> {
    let length = input.stream.seconds.or(input.stream.file_seconds).unwrap_or(0.0);
    let moments = (0..VIEWS).map(|number| length * (f64::from(number) + 0.5) / f64::from(VIEWS));
    let views = thread::scope(|scope| {
        let moments = moments.filter(|&seconds| seconds > 0.0);
        let readers = Vec::from_iter(moments.map(|at| scope.spawn(move || view(input, Some(at)))));
        Vec::from_iter(readers.into_iter().filter_map(|reader| reader.join().ok()?.ok().flatten()))
    });
    // A bare stream states no length, and cannot be wound on.
    if views.is_empty() { Vec::from_iter(view(input, None).ok().flatten()) } else { views }
}

fn view(input: &Input, wind_to: Option<f64>) -> Result<Option<DynamicImage>> {
    let own = input.stream.size;
    let size @ [width, height] =
        own.map(|side| side.div_ceil(own[0].max(own[1]).div_ceil(LONGEST_SIDE)));
    let decoding =
        Decoding { wind_to, first: 0, size, crop: Crop::WHOLE, channels: Channels::Rgba };
    let (_process, mut frames) = Decoder::start(input, decoding)?;
    let mut pixels = vec![0; (width * height * 4) as usize];
    frames.read(pixels.len() / 4, &mut pixels)?;
    Ok(RgbaImage::from_raw(width, height, pixels).map(DynamicImage::from))
}
