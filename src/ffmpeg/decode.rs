//! A video's frames, as sRGB pixels at a steady rate.

use std::io::{self, Read};
use std::process::{ChildStdout, Stdio};

use anyhow::Result;
use art::Channels;
use player::rate::Rate;
use player::source::rain::Crop;

use super::Input;
use super::process::{Process, options};
use crate::footage::{Stream, ToSrgb, stretch_studio_range};

/// Which frames are wanted, and in what form.
#[derive(Clone, Copy, Debug)]
pub struct Decoding {
    /// Skips to about this many seconds without decoding, and counts the frames from there.
    pub wind_to: Option<f64>,
    pub first: u64,
    /// Gives only one frame of so many, and may give a neighbour in its place.
    pub sampling: Option<u64>,
    pub crop: Crop,
    /// The cropped picture is scaled to this.
    pub size: [u32; 2],
    pub channels: Channels,
}

/// A running ffmpeg, which is stopped when dropped.
pub struct Decoder(Process);

/// The frames of a [`Decoder`], which another thread may read.
pub struct Frames {
    pipe: ChildStdout,
    finish: Finish,
}

/// What is left to do to the bytes that ffmpeg sends.
enum Finish {
    Nothing,
    /// ffmpeg takes longer to stretch brightness to the full range than to decode it.
    Stretch,
    Convert {
        colours: ToSrgb,
        deep: Vec<u8>,
    },
}

impl Decoder {
    pub fn start(input: &Input, decoding: Decoding) -> Result<(Self, Frames)> {
        let stream = &input.stream;
        let (pixel_format, finish) = match (ToSrgb::new(stream.colours), decoding.channels) {
            (Some(colours), _) => ("rgba64le", Finish::Convert { colours, deep: Vec::new() }),
            (None, Channels::Rgba) => ("rgba", Finish::Nothing),
            (None, Channels::Rgb) => ("rgb24", Finish::Nothing),
            (None, Channels::Grey) if stream.has_studio_range => ("gray", Finish::Stretch),
            (None, Channels::Grey) => ("gray", Finish::Nothing),
        };
        let conversion = match finish {
            Finish::Stretch => ":in_range=pc:out_range=pc".into(),
            _ if decoding.channels == Channels::Grey => String::new(),
            _ => matrix_option(stream.matrix),
        };
        let (timing, fill) = (timing(stream, decoding.first), fill(decoding.crop, decoding.size));
        let mut reading = decoding.wind_to.map_or_else(String::new, |at| format!("-ss {at:.3}"));
        let mut choice = String::new();
        if let Some(step) = decoding.sampling {
            reading += " -skip_frame noref";
            choice = format!("select=not(mod(pts\\,{step})),setpts=PTS/{step},");
        }
        let mut command = input.picture_command(&reading)?;
        let filters = format!("{timing},{choice}{fill}{conversion}");
        command.args(["-vf", &filters, "-pix_fmt", pixel_format]);
        let Rate { frames, seconds } = stream.pace.rate;
        options(&mut command, &format!("-r {frames}/{seconds} -f rawvideo pipe:1"))
            .stdout(Stdio::piped());
        if let Some(sound) = stream.sound {
            input.keep_in_step_with(sound.index, &mut command);
        }
        let mut process = Process::spawn(&mut command)?;
        process.widen_pipes();
        let pipe = process.take_output()?;
        Ok((Self(process), Frames { pipe, finish }))
    }

    /// After the last frame: whether ffmpeg ended well.
    pub fn finish(&mut self) -> Result<()> {
        self.0.finish()
    }
}

impl Frames {
    /// Fills a frame of `count` pixels. Past the last, the error is `UnexpectedEof`.
    pub fn read(&mut self, count: usize, pixels: &mut [u8]) -> io::Result<()> {
        match &mut self.finish {
            Finish::Nothing => self.pipe.read_exact(pixels),
            Finish::Stretch => self.pipe.read_exact(pixels).map(|()| stretch_studio_range(pixels)),
            Finish::Convert { colours, deep } => {
                deep.resize(count * ToSrgb::BYTES_PER_PIXEL, 0);
                self.pipe.read_exact(deep).map(|()| colours.convert(deep, pixels))
            }
        }
    }
}

/// Frames are counted after the rate is made steady, so that any start gives the same ones.
///
/// No filter may count from its own start, since ffmpeg makes them anew at a change of size. It is
/// the output's `-r` that fills the time before the first picture.
fn timing(stream: &Stream, first: u64) -> String {
    let Rate { frames, seconds } = stream.pace.rate;
    // With the first picture on a frame exactly, rounded timestamps cannot tip either way.
    let period = stream.pace.rate.time_of(1);
    let nudge = (stream.lead / period).round() * period - stream.lead;
    // A last picture that is briefer than a frame is still shown.
    let ending = if stream.pace.is_steady { "round" } else { "pass" };
    let first = first.min(1 << 52);
    format!(
        "settb=AVTB,setpts=PTS+({nudge:.6})/TB,\
         fps={frames}/{seconds}:eof_action={ending},\
         trim=start_pts={first},setpts=PTS-{first}"
    )
}

fn fill(crop: Crop, [width, height]: [u32; 2]) -> String {
    let Crop { kept: [across, down], alignment: [left, top] } = crop;
    format!(
        "crop=ceil(iw*{across}):ceil(ih*{down}):(iw-ow)*{left}:(ih-oh)*{top}:exact=1,\
         scale={width}:{height}"
    )
}

/// For the `scale` filter.
pub(super) fn matrix_option(matrix: Option<&str>) -> String {
    matrix.map(|name| format!(":in_color_matrix={name}")).unwrap_or_default()
}
