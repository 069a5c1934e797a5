//! Writes MP4 and WebM, with the best encoders that this ffmpeg has.
//!
//! The frames go down a pipe. Another ffmpeg encodes the sound meanwhile, since a second pipe could
//! stall the first, and a last pass only copies the two together.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail};
use player::frame::FrameRef;
use player::rate::Rate;

use super::container::{Container, first_that_works, rehearse};
use super::process::{self, Process, options};
use super::sound::SoundTrack;
use crate::footage::yuv;

/// The video to write.
#[derive(Clone, Copy, Debug)]
pub struct Movie {
    pub container: Container,
    pub size: (usize, usize),
    pub rate: Rate,
    /// Whether the frames are RGBA and not RGB.
    pub has_alpha: bool,
}

impl Movie {
    fn command(&self, codec: &str) -> Command {
        let stored = if self.has_alpha { "yuva420p" } else { "yuv420p" };
        let (Rate { frames, seconds }, (width, height)) = (self.rate, yuv::even_size(self.size));
        let mut command = process::command("ffmpeg");
        options(&mut command, &format!("-f rawvideo -pix_fmt {stored} -s {width}x{height}"));
        options(&mut command, &format!("-framerate {frames}/{seconds} -i pipe:0 -vf"));
        // Newer versions take the colours from the frames, and older ones from the encoder.
        command.arg(
            "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
        );
        options(&mut command, "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1");
        options(options(&mut command, "-color_range tv"), codec);
        command
    }

    fn start(&self, codec: &str, path: &Path) -> Result<Process> {
        let mut command = self.command(codec);
        options(&mut command, self.container.file_options()).arg(process::file(path));
        let process = Process::spawn(command.stdin(Stdio::piped()))?;
        process.widen_pipes();
        Ok(process)
    }
}

pub struct Encoder {
    process: Process,
    container: Container,
    path: PathBuf,
    planes: Vec<u8>,
    /// The format of the picture, if this ffmpeg cannot write the container's usual one.
    pub substitute: Option<&'static str>,
}

impl Encoder {
    /// Starts on the file `path`, beside which there must be room for scratch files.
    pub fn start(path: PathBuf, movie: Movie) -> Result<Self> {
        let codecs = movie.container.picture_codecs();
        // The best nearly always works, so it loads while it is tried.
        let mut process = movie.start(codecs[0].1, &path)?;
        let &(format, codec) = first_that_works(codecs, |(_, codec)| {
            rehearse(&mut movie.command(codec), yuv::planar_length(movie.size, movie.has_alpha))
        })?;
        if codec != codecs[0].1 {
            drop(process);
            process = movie.start(&format!("{codec} -y"), &path)?;
        }
        let substitute = (format != codecs[0].0).then_some(format);
        Ok(Self { process, container: movie.container, path, planes: Vec::new(), substitute })
    }

    pub fn push(&mut self, frame: FrameRef) -> Result<()> {
        yuv::to_planes(frame, &mut self.planes);
        let pipe = self.process.child.stdin.as_mut().context("ffmpeg has no input")?;
        if pipe.write_all(&self.planes).is_err() {
            self.process.finish().map_err(|error| self.without_path(&error))?;
            bail!("ffmpeg stopped early");
        }
        Ok(())
    }

    pub fn finish(mut self, sound: Option<SoundTrack>) -> Result<()> {
        // Both then come to their ends side by side.
        drop(self.process.child.stdin.take());
        let sound = sound.map(SoundTrack::finish);
        let written = self.process.finish().and_then(|()| match sound.transpose()?.flatten() {
            Some(sound) => self.add_sound(&sound),
            None => Ok(()),
        });
        written.map_err(|error| self.without_path(&error))?;
        // A network disk may not say that it is full until now, and ffmpeg does not ask.
        Ok(File::options().write(true).open(&self.path)?.sync_data()?)
    }

    /// The user never chose the names of the staged files.
    fn without_path(&self, error: &anyhow::Error) -> anyhow::Error {
        let name = process::file(&self.path);
        anyhow!(format!("{error:#}").replace(&*name.to_string_lossy(), "the video"))
    }

    fn add_sound(&self, sound: &Path) -> Result<()> {
        let silent = self.path.with_extension("silent");
        fs::rename(&self.path, &silent)?;
        let mut command = process::command("ffmpeg");
        for part in [&*silent, sound] {
            command.args(["-f", self.container.name(), "-i"]).arg(process::file(part));
        }
        options(&mut command, "-map 0:v -map 1:a -c copy");
        options(&mut command, self.container.file_options()).arg(process::file(&self.path));
        Process::spawn(&mut command)?.finish()
    }
}
