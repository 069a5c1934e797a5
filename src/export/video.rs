//! MP4 and WebM: hands frames and sound to their encoders.

use std::path::PathBuf;

use anyhow::Result;
use player::export::{Plan, Sink};
use player::frame::{FrameRef, Scale};
use player::rate::Rate;
use player::source::Sound;

use crate::ffmpeg::{Container, Encoder, Movie, SoundFrom, SoundTrack};
use crate::message;

pub struct VideoSink {
    encoder: Encoder,
    track: Option<SoundTrack>,
    has_alpha: bool,
    scale: Scale,
    rate: Rate,
    frames: u64,
    opaque: Vec<u8>,
    enlarged: Vec<u8>,
}

impl VideoSink {
    /// `path` is in a staging folder, so that scratch files beside it go away with it.
    pub fn new(path: PathBuf, container: Container, plan: &Plan) -> Result<Self> {
        let sound = match &plan.format.sound {
            Sound::Silent => None,
            Sound::Samples => Some(SoundFrom::Samples),
            Sound::TrackOf(video) => Some(SoundFrom::Video(video.clone(), plan.start_seconds)),
        };
        let start = |from| SoundTrack::start(path.with_extension("sound"), container, from);
        let track = sound.map(start).transpose()?;
        let has_alpha = plan.starts_transparent && container == Container::WebM;
        let (size, scale, rate) = (plan.enlarged_size(), plan.scale, plan.format.rate);
        let encoder = Encoder::start(path, Movie { container, size, rate, has_alpha })?;
        if let Some(format) = encoder.substitute {
            message::warn(format_args!(
                "this ffmpeg cannot write it as H.264, so the video is {format}, which fewer \
                 players know"
            ));
        }
        if plan.starts_transparent && !has_alpha {
            message::note("an .mp4 shows transparent parts over black; a .webm keeps them");
        }
        let (opaque, enlarged) = Default::default();
        Ok(Self { encoder, track, has_alpha, scale, rate, frames: 0, opaque, enlarged })
    }
}

impl Sink for VideoSink {
    fn push(&mut self, frame: FrameRef, samples: &[[i16; 2]]) -> player::Result<()> {
        let frame = if self.has_alpha { frame } else { frame.to_rgb(&mut self.opaque) };
        let frame = frame.enlarge(self.scale, &mut self.enlarged);
        self.encoder.push(frame).map_err(player::Error::host)?;
        self.frames += 1;
        self.push_sound(samples)
    }

    fn push_sound(&mut self, samples: &[[i16; 2]]) -> player::Result<()> {
        if let Some(track) = &self.track {
            track.push(samples, self.rate.time_of(self.frames));
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> player::Result<()> {
        self.encoder.finish(self.track).map_err(player::Error::host)
    }
}
