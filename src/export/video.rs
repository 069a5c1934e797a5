//! MP4 and WebM: hands frames and sound to the encoder.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use player::export::{Plan, Sink};
use player::frame::FrameRef;
use player::rate::Rate;
use player::source::Sound;

use crate::ffmpeg::{Container, Encoder, Movie, SoundFrom};
use crate::message;

pub struct VideoSink {
    encoder: Encoder,
    has_alpha: bool,
    rate: Rate,
    start: f64,
    frames: u64,
    track: Track,
    scratch: Vec<u8>,
}

enum Track {
    None,
    Raw { path: PathBuf, file: BufWriter<File>, heard: bool },
    Of(PathBuf),
}

impl VideoSink {
    /// `path` is in a staging folder, so that scratch files beside it go away with it.
    pub fn new(path: PathBuf, container: Container, plan: &Plan) -> Result<Self> {
        let track = match &plan.format.sound {
            Sound::Silent => Track::None,
            Sound::Samples => {
                let path = path.with_extension("pcm");
                Track::Raw { file: BufWriter::new(File::create(&path)?), path, heard: false }
            }
            Sound::TrackOf(video) => Track::Of(video.clone()),
        };
        let has_alpha = plan.starts_transparent && container == Container::WebM;
        let (size, rate) = ((plan.width, plan.height), plan.format.rate);
        let movie = Movie { container, size, enlarged_size: plan.enlarged_size(), rate, has_alpha };
        let encoder = Encoder::start(path, movie)?;
        if let Some(format) = encoder.substitute {
            message::warn(format_args!(
                "this ffmpeg cannot write it as H.264, so the video is {format}, which fewer \
                 players know"
            ));
        }
        if plan.starts_transparent && !has_alpha {
            message::note("an .mp4 shows transparent parts over black; a .webm keeps them");
        }
        let start = plan.start_seconds;
        Ok(Self { encoder, has_alpha, rate, start, frames: 0, track, scratch: Vec::new() })
    }
}

impl Sink for VideoSink {
    fn push(&mut self, frame: FrameRef, samples: &[[i16; 2]]) -> player::Result<()> {
        if self.has_alpha {
            // A player that ignores alpha would show the colours that it hides.
            let shown = |&pixel: &[u8; 4]| if pixel[3] == 0 { [0; 4] } else { pixel };
            self.scratch.clear();
            self.scratch.extend(frame.pixels.as_chunks().0.iter().flat_map(shown));
            self.encoder.push(&self.scratch).map_err(player::Error::host)?;
        } else {
            self.encoder
                .push(frame.to_rgb(&mut self.scratch).pixels)
                .map_err(player::Error::host)?;
        }
        self.frames += 1;
        self.push_sound(samples)
    }

    fn push_sound(&mut self, samples: &[[i16; 2]]) -> player::Result<()> {
        if let Track::Raw { file, heard, .. } = &mut self.track {
            for sample in samples.as_flattened() {
                *heard |= *sample != 0;
                file.write_all(&sample.to_le_bytes())?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> player::Result<()> {
        let seconds = self.start..self.start + self.rate.time_of(self.frames);
        let sound = match &mut self.track {
            Track::None | Track::Raw { heard: false, .. } => None,
            Track::Raw { path, file, .. } => {
                file.flush()?;
                Some(SoundFrom::Samples(path))
            }
            Track::Of(video) => Some(SoundFrom::Video(video, seconds)),
        };
        self.encoder.finish(sound).map_err(player::Error::host)
    }
}
