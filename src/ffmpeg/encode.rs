//! Writes MP4 and WebM, with the best encoders that this ffmpeg has.
//!
//! The frames go down a pipe. Sound is added afterwards in a pass that only copies the picture,
//! since a second pipe could stall the first.

use std::fs::{self, File};
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail};
use player::rate::Rate;

use super::Input;
use super::process::{self, Process, options};

const VP9: &str = "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -b:v 0 -crf 24";
const SOUND_RATE: u32 = ocs::SAMPLE_RATE;
const SURROUND: u8 = 6;

/// A video format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Mp4,
    WebM,
}

impl Container {
    /// Formats that browsers play and the encoders for them, the best first.
    fn picture_codecs(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Mp4 => &[
                ("H.264", "-c:v libx264 -preset veryfast -crf 16"),
                // It has no constant quality, but a narrow range of quantisers comes to the same.
                ("H.264", "-c:v libopenh264 -b:v 50M -qmin 16 -qmax 20"),
                ("VP9", VP9),
            ],
            Self::WebM => &[("VP9", VP9)],
        }
    }

    fn sound_codecs(self) -> &'static [&'static str] {
        match self {
            Self::Mp4 => &["-c:a aac"],
            Self::WebM => &["-c:a libopus", "-c:a opus -strict experimental"],
        }
    }

    /// Always a count that has one standard layout, which every player knows.
    fn sound_channels(self, own: u64) -> u8 {
        match (self, own) {
            (Self::Mp4, 1) => 1,
            (Self::Mp4, 3..) => SURROUND,
            _ => 2,
        }
    }

    fn sound_kilobits(self, channels: u8) -> u32 {
        match (self, channels) {
            (Self::Mp4, SURROUND) => 384,
            (Self::Mp4, _) => 192,
            (Self::WebM, _) => 160,
        }
    }

    /// Without `-xerror`, older versions exit with 0 when the end of the file does not fit.
    fn file_options(self) -> &'static str {
        match self {
            Self::Mp4 => "-xerror -f mp4 -movflags +faststart",
            Self::WebM => "-xerror -f webm",
        }
    }
}

/// The video to write.
#[derive(Clone, Copy, Debug)]
pub struct Movie {
    pub container: Container,
    /// Of the frames that are given.
    pub size: (usize, usize),
    pub enlarged_size: (usize, usize),
    pub rate: Rate,
    /// Whether the frames are RGBA and not RGB.
    pub has_alpha: bool,
}

impl Movie {
    fn frame_bytes(&self) -> usize {
        self.size.0 * self.size.1 * if self.has_alpha { 4 } else { 3 }
    }

    fn command(&self, codec: &str) -> Command {
        let (given, stored) =
            if self.has_alpha { ("rgba", "yuva420p") } else { ("rgb24", "yuv420p") };
        let (Rate { frames, seconds }, (width, height)) = (self.rate, self.size);
        let (wide, tall) = self.enlarged_size;
        let mut command = process::command("ffmpeg");
        options(&mut command, &format!("-f rawvideo -pix_fmt {given} -s {width}x{height}"));
        options(&mut command, &format!("-framerate {frames}/{seconds} -i pipe:0 -vf"));
        // 4:2:0 needs even sides. Players assume BT.709, so convert to that and say so: to the
        // frames for newer versions, and to the encoder for older ones.
        command.arg(format!(
            "scale={wide}:{tall}:flags=neighbor,pad=ceil(iw/2)*2:ceil(ih/2)*2:color=black@0,\
             scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,format={stored},\
             setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
        ));
        options(&mut command, "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1");
        options(options(&mut command, "-color_range tv"), codec);
        command
    }
}

/// Where a video's sound comes from.
pub enum SoundFrom<'a> {
    /// A file of 16-bit stereo samples, low byte first.
    Samples(&'a Path),
    /// These seconds of another video's sound.
    Video(&'a Path, Range<f64>),
}

pub struct Encoder {
    process: Process,
    container: Container,
    path: PathBuf,
    /// The format of the picture, if this ffmpeg cannot write the container's usual one.
    pub substitute: Option<&'static str>,
}

impl Encoder {
    /// Starts on the file `path`, beside which there must be room for scratch files.
    pub fn start(path: PathBuf, movie: Movie) -> Result<Self> {
        let codecs = movie.container.picture_codecs();
        let &(format, codec) = first_that_works(codecs, |(_, codec)| {
            rehearse(&mut movie.command(codec), movie.frame_bytes())
        })?;
        let mut command = movie.command(codec);
        options(&mut command, movie.container.file_options()).arg(process::file(&path));
        Ok(Self {
            process: Process::spawn(command.stdin(Stdio::piped()))?,
            container: movie.container,
            path,
            substitute: (format != codecs[0].0).then_some(format),
        })
    }

    pub fn push(&mut self, pixels: &[u8]) -> Result<()> {
        let pipe = self.process.child.stdin.as_mut().context("ffmpeg has no input")?;
        if pipe.write_all(pixels).is_err() {
            self.process.finish().map_err(|error| self.without_path(&error))?;
            bail!("ffmpeg stopped early");
        }
        Ok(())
    }

    pub fn finish(mut self, sound: Option<SoundFrom>) -> Result<()> {
        let written = self.process.finish().and_then(|()| match sound {
            None => Ok(()),
            Some(SoundFrom::Samples(path)) => self.add_sound(File::open(path)?.into(), 2),
            Some(SoundFrom::Video(path, seconds)) => self.add_sound_of(path, seconds),
        });
        written.map_err(|error| self.without_path(&error))?;
        // A network disk may not say that it is full until now, and ffmpeg does not ask.
        Ok(File::options().write(true).open(&self.path)?.sync_data()?)
    }

    /// The user never chose the name of the staged file.
    fn without_path(&self, error: &anyhow::Error) -> anyhow::Error {
        let name = process::file(&self.path);
        anyhow!(format!("{error:#}").replace(&*name.to_string_lossy(), "the video"))
    }

    /// A separate ffmpeg decodes, because it must pass over damage that `-xerror` would stop at.
    fn add_sound_of(&self, video: &Path, Range { start, end }: Range<f64>) -> Result<()> {
        let input = Input::probe(video)?;
        let Some(track) = input.stream.sound else {
            return Ok(());
        };
        let channels = self.container.sound_channels(track.channels);
        // Silence fills a late start and any gap, so that a sample's place is its time.
        let filters = format!(
            "aresample={SOUND_RATE}:async=1:first_pts=0,apad,\
             atrim={start:.6}:{end:.6},asetpts=PTS-STARTPTS"
        );
        let mut command = input.command("")?;
        options(&mut command, &format!("-map 0:{} -af {filters}", track.index));
        options(&mut command, &format!("{} pipe:1", raw_sound(channels))).stdout(Stdio::piped());
        input.keep_in_step_with(input.stream.index, &mut command);
        let mut decoder = Process::spawn(&mut command)?;
        self.add_sound(decoder.take_output()?.into(), channels)?;
        decoder.finish().with_context(|| format!("cannot read the sound of {}", video.display()))
    }

    fn add_sound(&self, samples: Stdio, channels: u8) -> Result<()> {
        let reading_samples = || {
            let mut command = process::command("ffmpeg");
            options(&mut command, &format!("{} -i pipe:0", raw_sound(channels)));
            command
        };
        let codec = first_that_works(self.container.sound_codecs(), |codec| {
            rehearse(options(&mut reading_samples(), codec), 4096 * usize::from(channels))
        })?;
        let silent = self.path.with_extension("silent");
        fs::rename(&self.path, &silent)?;
        let mut command = reading_samples();
        command.args(["-f", if self.container == Container::Mp4 { "mp4" } else { "webm" }]);
        command.arg("-i").arg(process::file(&silent));
        options(&mut command, &format!("-map 1:v -map 0:a -c:v copy {codec}"));
        options(&mut command, &format!("-b:a {}k", self.container.sound_kilobits(channels)));
        options(&mut command, self.container.file_options()).arg(process::file(&self.path));
        Process::spawn(command.stdin(samples))?.finish()
    }
}

fn raw_sound(channels: u8) -> String {
    format!("-f s16le -ar {SOUND_RATE} -ac {channels}")
}

/// Encodes so many zeros. Being listed is no proof: a build may list a stub for OpenH264.
fn rehearse(command: &mut Command, bytes: usize) -> Result<()> {
    process::output_from(options(command, "-f null -"), &vec![0; bytes]).map(drop)
}

/// If none does, the error is that of the first.
fn first_that_works<T>(choices: &[T], attempt: impl Fn(&T) -> Result<()>) -> Result<&T> {
    let (best, others) = choices.split_first().context("there is no encoder")?;
    match others {
        [] => Ok(best),
        _ => attempt(best)
            .map(|()| best)
            .or_else(|error| others.iter().find(|other| attempt(other).is_ok()).ok_or(error)),
    }
}
