//! The options that every export takes.

use anyhow::{Context, Result, ensure};
use player::export::{self, Fit};
use player::rate::Rate;

const MOST_SECONDS: f64 = 86_400.0;
const RATES: std::ops::RangeInclusive<f64> = 0.1..=240.0;
/// Television's rates, which are written rounded, and the frames that each has in 1001 seconds.
const NTSC_RATES: [(&str, u32); 5] = [
    ("23.976", 24_000),
    ("23.98", 24_000),
    ("29.97", 30_000),
    ("59.94", 60_000),
    ("119.88", 120_000),
];

/// Which frames to save, and how large.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "export")]
pub struct Options {
    /// The first frame, counted from 0 [default: 0, or for a still of a program the picture that
    /// it settles on]
    #[arg(long, value_name = "N")]
    pub start: Option<u64>,
    /// How many frames [default: one for a still, else one seamless loop]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub frames: Option<u64>,
    /// Whole loops, enough to last this long
    #[arg(long, value_name = "S", value_parser = parse_seconds, conflicts_with = "frames")]
    pub seconds: Option<f64>,
    /// Frames a second, such as 30, 29.97 or 25/2 [default: the source's]
    #[arg(long, value_name = "N", value_parser = parse_rate)]
    pub fps: Option<Rate>,
    /// The frame's size [default: the source's]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<[u32; 2]>,
    /// Show all of the picture between bars, or fill the frame and crop [default: contain for
    /// pixel art, cover for photos and video]
    #[arg(long, value_name = "contain|cover", requires = "size")]
    pub fit: Option<Fit>,
    /// Enlarge by a whole number [default: 1, or 2 for pixel art as video with no --size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    pub scale: Option<u8>,
    /// Give it a monitor's scanlines, mask and glow
    #[arg(long)]
    pub crt: bool,
}

impl Options {
    pub(super) fn for_player(&self) -> export::Options {
        let Self { start, frames, seconds, fps, size, fit, scale, crt: _ } = *self;
        export::Options { start, frames, seconds, rate: fps, size, fit, scale }
    }
}

fn parse_size(text: &str) -> Result<[u32; 2]> {
    let sides = text.split_once(['x', 'X']);
    let (width, height) = sides.context("give a width and a height, such as 1920x1080")?;
    let size: [u32; 2] = [width.parse()?, height.parse()?];
    art::Picture::empty(size[0] as usize, size[1] as usize)?;
    Ok(size)
}

pub fn parse_seconds(text: &str) -> Result<f64> {
    let seconds: f64 = text.strip_suffix('s').unwrap_or(text).parse()?;
    ensure!(
        seconds > 0.0 && seconds <= MOST_SECONDS,
        "give more than 0 seconds and at most {MOST_SECONDS}"
    );
    Ok(seconds)
}

fn parse_rate(text: &str) -> Result<Rate> {
    let (frames, seconds) = match (text.split_once('/'), NTSC_RATES.iter().find(|it| it.0 == text))
    {
        (Some((frames, seconds)), _) => (frames.parse()?, seconds.parse()?),
        (None, Some(&(_, frames))) => (frames, 1001),
        (None, None) => ((text.parse::<f64>()? * 1000.0).round() as u32, 1000),
    };
    ensure!(
        RATES.contains(&(f64::from(frames) / f64::from(seconds))),
        "give {} to {} frames a second",
        RATES.start(),
        RATES.end()
    );
    let common = (1..=seconds.min(1000)).rfind(|part| frames % part == 0 && seconds % part == 0);
    Ok(Rate { frames: frames / common.unwrap_or(1), seconds: seconds / common.unwrap_or(1) })
}
