//! A video as a backdrop, decoded a frame ahead of the one in use.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use anyhow::{Result, ensure};
use art::{Channels, Exposure, Picture};
use player::rate::Rate;
use player::source::Sound;
use player::source::rain::{Crop, Focus, Sizing, Video, exposure_of};

use super::decode::{self, Decoding};
use super::{Input, survey};
use crate::footage::Colours;
use crate::message;

/// A video that stops this much before its stated length is damaged.
const MISSING_SECONDS: f64 = 0.5;

/// What is wanted of an input.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub sizing: Sizing,
    pub focus: Focus,
    /// Whether a video is to be looked through for its exposure.
    pub is_metered: bool,
    /// Without colour, a video comes down its pipe in a third of the bytes.
    pub in_colour: bool,
}

pub struct VideoFile {
    input: Input,
    channels: Channels,
    crop: Crop,
    exposure: Option<Exposure>,
    current: Picture,
    decoder: Option<Decoder>,
}

/// A running ffmpeg, and a thread that fills pictures from it. Two pictures go round between the
/// thread and [`VideoFile`], so memory stays flat.
struct Decoder {
    process: decode::Decoder,
    /// The number of the frame that comes next.
    next: u64,
    filled: Receiver<io::Result<Picture>>,
    spare: Sender<Picture>,
}

impl Video for VideoFile {
    fn rate(&self) -> Rate {
        self.input.stream.pace.rate
    }

    fn seconds(&self) -> Option<f64> {
        self.input.stream.seconds
    }

    fn sound(&self) -> Sound {
        self.input.stream.sound.map_or(Sound::Silent, |_| Sound::TrackOf(self.input.path.clone()))
    }

    fn picture(&mut self, number: u64) -> player::Result<Option<&Picture>> {
        let exists = self
            .seek(number)
            .map_err(|cause| player::Error::unreadable(&self.input.path, cause))?;
        Ok(exists.then_some(&self.current))
    }
}

impl VideoFile {
    pub fn new(input: Input, request: Request) -> Result<Self> {
        let stream = input.stream;
        let channels = if stream.has_alpha {
            Channels::Rgba
        } else if request.in_colour || stream.colours != Colours::SRGB {
            Channels::Rgb
        } else {
            Channels::Grey
        };
        Picture::empty(stream.size[0] as usize, stream.size[1] as usize)?;
        // A video that was made that large has been played somewhere.
        let size = match request.sizing {
            Sizing::Playable => stream.size,
            sizing => sizing.apply(stream.size),
        };
        let seeks_subject = request.focus == Focus::Subject && size != stream.size;
        let views = seeks_subject.then(|| survey::views(&input));
        let crop =
            Crop::new(stream.size, size, request.focus, views.as_deref().unwrap_or_default());
        let current = Picture::new(size[0] as usize, size[1] as usize, channels)?;
        let mut video = Self { input, channels, crop, exposure: None, current, decoder: None };
        if request.is_metered || seeks_subject {
            // It nearly always plays from the start, so ffmpeg can load meanwhile.
            video.decoder = Some(video.start(0)?);
            let views = views.unwrap_or_else(|| survey::views(&video.input));
            video.exposure = exposure_of(&views, crop)?;
        }
        Ok(video)
    }

    /// Makes a frame the current one, unless it is past the end. Any but the last or the next starts
    /// the decoding afresh.
    fn seek(&mut self, number: u64) -> Result<bool> {
        if self.decoder.as_ref().is_some_and(|decoder| decoder.next.checked_sub(1) == Some(number))
        {
            return Ok(true);
        }
        let running = self.decoder.take().filter(|decoder| decoder.next == number);
        let is_running = running.is_some();
        let mut decoder = running.map_or_else(|| self.start(number), Ok)?;
        match decoder.filled.recv()? {
            Ok(mut picture) => {
                if let Some(exposure) = &self.exposure {
                    picture.hold_exposure(exposure.clone());
                }
                // The thread is gone only after the last frame, when it needs no more pictures.
                let _ = decoder.spare.send(std::mem::replace(&mut self.current, picture));
                decoder.next = number.saturating_add(1);
                self.decoder = Some(decoder);
                Ok(true)
            }
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                decoder.process.finish()?;
                ensure!(number > 0, "none of its frames can be decoded");
                if is_running {
                    self.warn_if_cut_short(number);
                }
                Ok(false)
            }
            Err(error) => Err(error.into()),
        }
    }

    fn warn_if_cut_short(&self, frames: u64) {
        let Input { stream, path, .. } = &self.input;
        let reached = stream.pace.rate.time_of(frames);
        let stated = stream.seconds.unwrap_or(0.0);
        if stated - reached > MISSING_SECONDS {
            let name = path.display();
            message::warn(format_args!(
                "{name} breaks off after {reached:.1} of {stated:.1} seconds"
            ));
        }
    }

    fn start(&self, first: u64) -> Result<Decoder> {
        let (width, height) = (self.current.width(), self.current.height());
        let decoding = Decoding {
            wind_to: None,
            first,
            sampling: None,
            crop: self.crop,
            size: [width as u32, height as u32],
            channels: self.channels,
        };
        let (process, mut frames) = decode::Decoder::start(&self.input, decoding)?;
        let (spare, empty) = channel::<Picture>();
        let (done, filled) = channel();
        spare.send(self.current.clone())?;
        thread::Builder::new().spawn(move || {
            for mut picture in empty {
                let read = picture.fill(|pixels| frames.read(width * height, pixels));
                if done.send(read.map(|()| picture)).is_err() {
                    break;
                }
            }
        })?;
        Ok(Decoder { process, next: first, filled, spare })
    }
}
