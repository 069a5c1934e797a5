//! Cycling pictures and animations as a frame source.

mod daylight;
mod disk;
mod file;
mod reel;

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use iff_ilbm::cycling::{Cycle, Cycling, Motion};
use iff_ilbm::{ColourMode, PixelFormat, Rgb};
use planar::Palette;

use super::{Format, FrameSource, Inspection, KeyHelp, Span};
use crate::error::{Error, Result};
use crate::file::InputFile;
use crate::frame::{FrameRef, Layout};
use crate::host::{Host, Observer};
use crate::indexed::Indexed;
use crate::picture::ranges::Given;
use crate::picture::{Container, NOON, Opened};
use crate::rate::Rate;
pub use daylight::Clock;
use daylight::Daylight;
pub use disk::to_floppy;
pub use file::{load, read};
use reel::Reel;

/// How long a frame lasts.
pub const TICK: Duration = Duration::from_millis(1000 / Rate::PAL.frames as u64);
const DEFAULT_MAX_LOOP: Duration = Duration::from_secs(60);
/// The most that [`Options::max_loop`] should be.
pub const LONGEST_LOOP: Duration = Duration::from_secs(3600);
/// The keys double or halve the speed up to this many times.
const MAX_DOUBLINGS: i32 = 4;
/// The last is only for a scene with a day.
const KEYS: &[KeyHelp] = &[
    ("C", "cycling: own, all ranges, off"),
    ("B", "blend between steps"),
    ("+ -", "faster, slower"),
    ("0", "normal speed"),
    ("[ ]", "earlier, later in the day"),
];

/// How a picture cycles.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Ranges in place of the file's own that they overlap.
    pub ranges: Given,
    /// Whether each step of a cycle fades into the next.
    pub blend: bool,
    /// The longest loop to export. By default a minute, or one turn of the slowest range.
    pub max_loop: Option<Duration>,
    /// The second after midnight for a scene with a day. By default the clock's, or else noon.
    pub time: Option<u32>,
    /// A shell that plays live gives this. A scene then follows it and blends, as on its web page.
    pub clock: Option<Clock>,
}

/// Opens a picture or animation of any kind.
pub fn open(file: &InputFile, options: &Options, host: &Host) -> Result<Box<dyn FrameSource>> {
    Ok(Box::new(CyclingSource::open(file, options, host)?))
}

struct CyclingSource {
    reel: Reel,
    is_photo: bool,
    alpha: Option<Vec<u8>>,
    daylight: Option<Daylight>,
    /// The ranges that move now.
    cycling: Cycling,
    /// What the C key makes of them next, in turn, with its message.
    other_cyclings: VecDeque<(Cycling, &'static str)>,
    /// The message that brings `cycling` back.
    cycling_name: &'static str,
    motion: Motion,
    max_loop: Option<Duration>,
    observer: Rc<dyn Observer>,
    /// The speed is 2 to this power.
    doublings: i32,
    /// The time of the next frame.
    time: Duration,
    /// The colours that `pixels` were drawn with.
    palette: Vec<Rgb>,
    pixels: Vec<u8>,
    /// How often they have been drawn.
    revision: u64,
}

impl CyclingSource {
    fn open(file: &InputFile, options: &Options, host: &Host) -> Result<Self> {
        let Opened { animation, facts } = load(file, host)?.viewable()?;
        let daylight = match (facts.day.clone(), options.time, options.clock) {
            (None, Some(_), _) => return Err(Error::NoDay(file.path.clone())),
            (Some(day), None, Some(clock)) => Some(Daylight::following(day, clock)),
            (day, time, _) => day.map(|day| Daylight::at(day, time.unwrap_or(NOON))),
        };
        let is_scene = matches!(facts.container, Container::CanvasCycle | Container::LivingWorlds);
        let blends = options.blend || is_scene && options.clock.is_some();
        let (first, given) = (animation.first(), &options.ranges);
        let cycling = given
            .cycling(first)
            .map_err(|source| Error::Cycle { path: file.path.clone(), source })?;
        let (is_moving, idle) = (!cycling.cycles.is_empty(), given.idle(first));
        let with_idle =
            (!idle.is_empty()).then(|| cycling.cycles.iter().cloned().chain(idle).collect());
        let other_cyclings = [
            with_idle.map(|all| (all, "Cycling on, with the ranges that the file has off")),
            is_moving.then(|| (Cycling::default(), "Cycling off")),
        ];
        // An Amiga shows a whole screen: its transparent colour and mask only matter to a brush.
        let shows_alpha =
            facts.container != Container::Iff || first.colour_mode() == ColourMode::Rgba;
        Ok(Self {
            alpha: shows_alpha.then(|| facts.alpha_of(first)).flatten(),
            is_photo: is_photo(first, facts.container),
            reel: Reel::new(animation),
            daylight,
            cycling,
            other_cyclings: other_cyclings.into_iter().flatten().collect(),
            cycling_name: if is_moving { "Cycling on" } else { "Cycling off" },
            motion: if blends { Motion::Blended } else { Motion::Stepped },
            max_loop: options.max_loop,
            observer: Rc::clone(&host.observer),
            doublings: 0,
            time: Duration::ZERO,
            palette: Vec::new(),
            pixels: Vec::new(),
            revision: 0,
        })
    }

    fn speed(&self) -> f64 {
        libm::scalbn(1.0, self.doublings)
    }

    fn draw(&mut self) {
        self.revision += 1;
        let Reel { picture, indices, .. } = &self.reel;
        let format = match self.alpha {
            Some(_) => PixelFormat::Rgba,
            None => PixelFormat::Rgb24,
        };
        self.pixels.resize(picture.header().pixels() * format.bytes_per_pixel(), 0);
        if indices.is_empty() {
            picture.draw(&self.palette, format, &mut self.pixels);
        } else {
            let palette: Palette = self.palette.iter().copied().collect();
            palette.look_up(indices, format, &mut self.pixels);
        }
        if let Some(alpha) = &self.alpha {
            for ([.., slot], &alpha) in self.pixels.as_chunks_mut::<4>().0.iter_mut().zip(alpha) {
                *slot = alpha;
            }
        }
    }

    fn change_speed(&mut self, doublings: i32) -> String {
        self.doublings = doublings.clamp(-MAX_DOUBLINGS, MAX_DOUBLINGS);
        format!("Speed x{}", self.speed())
    }
}

impl FrameSource for CyclingSource {
    fn format(&self) -> Format {
        let (wide, tall) = self.reel.picture.pixel_aspect();
        let pixel_aspect = f32::from(wide) / f32::from(tall);
        Format { pixel_aspect, pixel_art: !self.is_photo, ..Format::default() }
    }

    fn advance(&mut self) -> Result<bool> {
        let has_moved = self.reel.seek(self.time);
        if let Some(daylight) = &self.daylight {
            daylight.light(&mut self.reel.picture);
        }
        let palette = self.reel.picture.palette_at(&self.cycling, self.time, self.motion);
        if has_moved || palette != self.palette {
            self.palette = palette;
            self.draw();
        }
        self.time = self.time.saturating_add(TICK.mul_f64(self.speed()));
        Ok(true)
    }

    fn frame(&self) -> FrameRef<'_> {
        let header = self.reel.picture.header();
        FrameRef {
            width: header.width.into(),
            height: header.height.into(),
            layout: if self.alpha.is_some() { Layout::Rgba } else { Layout::Rgb },
            pixels: &self.pixels,
        }
    }

    fn revision(&self) -> Option<u64> {
        Some(self.revision)
    }

    fn natural_span(&mut self, start: u64) -> Result<Span> {
        if !self.cycling.cycles.is_empty() {
            let shown = self.reel.shown_registers();
            self.cycling = self.cycling.visible(|register| shown[usize::from(register)]);
        }
        let lap = duration_of(self.reel.ticks());
        let slowest = (self.cycling.cycles.iter().map(Cycle::seconds_per_turn)).fold(0.0, f64::max);
        let one_turn = Duration::from_secs_f64(slowest.min(LONGEST_LOOP.as_secs_f64()));
        let limit = self.max_loop.unwrap_or(DEFAULT_MAX_LOOP.max(one_turn));
        let closed = self.cycling.close_loop(lap, limit.div_duration_f64(lap) as u32);
        let frames = self.reel.ticks().saturating_mul(closed.frames.into());
        if closed.nudge > 0.0 {
            self.observer.note(format!(
                "rates were nudged by up to {:.2}% to close the loop after {} s, within {:.0} s \
                 (--max-loop)",
                closed.nudge * 100.0,
                Rate::PAL.time_of(frames),
                limit.as_secs_f64(),
            ));
        }
        self.cycling = closed.cycling;
        Ok(Span { start, frames: Some(frames) })
    }

    fn skip(&mut self, count: u64) -> Result<()> {
        self.time = self.time.saturating_add(duration_of(count));
        Ok(())
    }

    fn seek(&mut self, frame: u64, past: Duration) -> Result<bool> {
        self.time = duration_of(frame).saturating_add(past);
        Ok(true)
    }

    fn keys(&self) -> &'static [KeyHelp] {
        &KEYS[..KEYS.len() - usize::from(self.daylight.is_none())]
    }

    fn press(&mut self, key: char) -> Option<String> {
        Some(match key {
            'c' | 'b' if self.other_cyclings.is_empty() => "No range cycles here".into(),
            'c' => {
                self.other_cyclings.push_back((self.cycling.clone(), self.cycling_name));
                (self.cycling, self.cycling_name) = self.other_cyclings.pop_front()?;
                self.cycling_name.into()
            }
            'b' => {
                let status;
                (self.motion, status) = match self.motion {
                    Motion::Stepped => (Motion::Blended, "Blending on"),
                    Motion::Blended => (Motion::Stepped, "Blending off"),
                };
                status.into()
            }
            '+' | '=' => self.change_speed(self.doublings + 1),
            '-' => self.change_speed(self.doublings - 1),
            '0' => self.change_speed(0),
            '[' | ']' => self.daylight.as_mut()?.nudge(key == ']'),
            _ => return None,
        })
    }

    fn set_cycling(&mut self, cycling: Cycling) {
        let off = (!cycling.cycles.is_empty()).then(|| (Cycling::default(), "Cycling off"));
        (self.cycling, self.cycling_name) = (cycling, "Cycling on");
        self.other_cyclings = off.into_iter().collect();
    }

    fn inspect(&self) -> Option<Inspection> {
        let picture = &self.reel.picture;
        (!self.palette.is_empty()).then(|| Inspection {
            palette: self.palette.clone(),
            ranges: self.cycling.cycles.iter().flat_map(register_runs).collect(),
            indices: picture.indices(),
            planes: picture.header().planes,
            ..Inspection::default()
        })
    }
}

fn is_photo(picture: &iff_ilbm::Picture, container: Container) -> bool {
    container.holds_photo(|| {
        let (width, height) = (picture.header().width.into(), picture.header().height.into());
        let has_many_colours = |pixels: &[u8]| {
            Indexed::exact(FrameRef { width, height, layout: Layout::Rgb, pixels }).is_none()
        };
        !picture.is_indexed() && has_many_colours(&picture.to_rgb())
    })
}

/// The first and last of each run of neighbouring registers in a cycle.
fn register_runs(cycle: &Cycle) -> Vec<(u8, u8)> {
    let mut registers: Vec<u8> = cycle.registers().collect();
    registers.sort_unstable();
    let runs = registers.chunk_by(|one, next| next - one <= 1);
    runs.map(|run| (run[0], run[run.len() - 1])).collect()
}

fn duration_of(ticks: u64) -> Duration {
    Duration::from_nanos_u128(TICK.as_nanos() * u128::from(ticks))
}
