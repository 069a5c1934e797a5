//! The command-line options of a picture.

use std::time::Duration;

use chrono::{Local, NaiveTime, Timelike};
use player::picture::ranges::{Given, Range};
use player::source::picture::{self, LONGEST_LOOP, TICK};

/// How a picture cycles.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "picture")]
pub struct Options {
    #[command(flatten)]
    pub ranges: RangeOptions,
    /// Fade smoothly from each step of a cycle to the next
    #[arg(long)]
    pub blend: bool,
    /// The longest loop to export; rates are nudged to close within it [default: 60, or one turn
    /// of the slowest range]
    #[arg(long, value_name = "SECONDS", value_parser = parse_max_loop)]
    pub max_loop: Option<Duration>,
    /// The time of day in a Living Worlds scene [default: the clock's in a window, else 12:00]
    #[arg(long, value_name = "HH:MM", value_parser = parse_time)]
    pub time: Option<u32>,
    /// Whether the frames are watched as they are made.
    #[arg(skip)]
    pub is_live: bool,
}

impl Options {
    pub fn for_player(&self) -> picture::Options {
        let Self { blend, max_loop, time, .. } = *self;
        let clock: picture::Clock = || Local::now().num_seconds_from_midnight();
        picture::Options {
            ranges: self.ranges.given(),
            blend,
            max_loop,
            time,
            clock: self.is_live.then_some(clock),
        }
    }
}

/// Ranges to add to a picture.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "ranges")]
pub struct RangeOptions {
    /// Cycle colours, as in 1-31@12.5 (steps a second; negative for reverse, 0 for off). Replaces
    /// the file's ranges that it overlaps. Repeatable
    #[arg(long, value_name = "LOW-HIGH@RATE")]
    pub cycle: Vec<Range>,
}

impl RangeOptions {
    pub fn given(&self) -> Given {
        Given(self.cycle.clone())
    }
}

/// The seconds after midnight.
pub fn parse_time(text: &str) -> Result<u32, &'static str> {
    let time =
        text.parse::<NaiveTime>().or(Err("give 00:00 to 23:59, with seconds if you like"))?;
    Ok(time.num_seconds_from_midnight())
}

fn parse_max_loop(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    (seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .filter(|length| (TICK..=LONGEST_LOOP).contains(length))
        .ok_or("give 0.02 to 3600 seconds")
}
