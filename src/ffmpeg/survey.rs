//! A few small frames from all through a video, by which to expose and crop the whole of it.

use std::thread;

use art::Channels;
use image::{DynamicImage, RgbaImage};
use player::source::rain::Crop;

use super::Input;
use super::decode::{Decoder, Decoding};

const VIEWS: u32 = 5;
const LONGEST_SIDE: u32 = 480;

/// Those of the frames that can be read. Playing the video reports any damage.
pub(super) fn views(input: &Input) -> Vec<DynamicImage> {
    let stream = &input.stream;
    let interval = stream.seconds.or(stream.file_seconds).unwrap_or(0.0) / f64::from(VIEWS);
    let views = match interval {
        ..=0.0 => Vec::new(),
        // Winding on decodes from the last key frame, so with few of those one pass is shorter.
        _ if stream.key_frames < VIEWS as usize => {
            let step = ((interval / stream.pace.rate.time_of(1)).round() as u64).max(1);
            read(input, None, step, VIEWS)
        }
        _ => thread::scope(|scope| {
            let moments = (0..VIEWS).map(|number| interval * (f64::from(number) + 0.5));
            let view = |at| scope.spawn(move || read(input, Some(at), 1, 1));
            let readers = Vec::from_iter(moments.map(view));
            readers.into_iter().flat_map(|reader| reader.join().unwrap_or_default()).collect()
        }),
    };
    // A bare stream states no length, and cannot be wound on.
    if views.is_empty() { read(input, None, 1, 1) } else { views }
}

/// The middle frame of each `step`, up to `count` of them.
fn read(input: &Input, wind_to: Option<f64>, step: u64, count: u32) -> Vec<DynamicImage> {
    let own = input.stream.size;
    let size @ [width, height] =
        own.map(|side| side.div_ceil(own[0].max(own[1]).div_ceil(LONGEST_SIDE)));
    let (first, sampling, crop) = (step / 2, Some(step), Crop::WHOLE);
    let decoding = Decoding { wind_to, first, sampling, size, crop, channels: Channels::Rgba };
    let Ok((_process, mut frames)) = Decoder::start(input, decoding) else {
        return Vec::new();
    };
    let views = (0..count).map_while(|_| {
        let mut view = RgbaImage::new(width, height);
        frames.read((width * height) as usize, &mut view).ok().map(|()| view.into())
    });
    views.collect()
}
