//! Cycling ranges as they are stored: IFF's three chunks, and Canvas Cycle's.

use std::time::Duration;

use crate::chunk::{self, Chunk};
use crate::cycling::{Cell, Cycle, Direction, Gait, Rate};
use crate::{ChunkId, Rgb};

const PAD: [u8; 2] = [0; 2];
const ACTIVE: u16 = 1;
const REVERSE: u16 = 2;
/// Deluxe Paint's slowest setting, which it uses to mean "off".
const RATE_OFF: u16 = 36;
/// The stored rate that steps on each of [`TICKS_PER_SECOND`].
const RATE_EVERY_TICK: u32 = 16384;
const TICKS_PER_SECOND: u32 = 60;

/// A stored cycling range, active or not.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ColourRange {
    /// Deluxe Paint's.
    Crng(Crng),
    /// Graphicraft's.
    Ccrt(Ccrt),
    /// Deluxe Paint IV's.
    Drng(Drng),
    /// Canvas Cycle's. It is written as [the nearest `CRNG`](CanvasRange::to_crng).
    Canvas(CanvasRange),
}

/// A `CRNG` chunk: neighbouring registers that rotate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Crng {
    /// The first register.
    pub low: u8,
    /// The last register.
    pub high: u8,
    /// The speed: 16384 is 60 steps a second; 0 and 36 mean off.
    pub rate: u16,
    /// Whether the range cycles.
    pub active: bool,
    /// Whether colours move to lower registers and not to higher ones.
    pub reverse: bool,
}

impl Crng {
    /// An active range at the nearest rate that can be stored. Colours move to higher
    /// registers, or to lower ones if `steps_per_second` is negative.
    pub fn new(low: u8, high: u8, steps_per_second: f64) -> Self {
        let rate =
            steps_per_second.abs() * f64::from(RATE_EVERY_TICK) / f64::from(TICKS_PER_SECOND);
        let rate = rate.round() as u16;
        Self {
            low,
            high,
            rate: rate + u16::from(rate == RATE_OFF),
            active: true,
            reverse: steps_per_second < 0.0,
        }
    }

    fn write(self, out: &mut Vec<u8>) {
        out.extend([PAD, self.rate.to_be_bytes(), flags(self.active, self.reverse)].as_flattened());
        out.extend([self.low, self.high]);
    }
}

/// A range of a Canvas Cycle scene: neighbouring registers that rotate or swing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CanvasRange {
    /// The first register.
    pub low: u8,
    /// The last register.
    pub high: u8,
    /// The speed, if it has one.
    pub rate: Option<Rate>,
    /// Whether the range cycles.
    pub active: bool,
    /// The way that its colours move.
    pub direction: Direction,
    /// The way that it goes through its steps.
    pub gait: Gait,
}

impl CanvasRange {
    /// The nearest range that an IFF file holds, which never swings.
    pub fn to_crng(self) -> Crng {
        let steps_per_second = self.rate.map_or(0.0, Rate::steps_per_second);
        Crng {
            active: self.active && self.rate.is_some(),
            reverse: self.direction == Direction::Down,
            ..Crng::new(self.low, self.high, steps_per_second)
        }
    }
}

/// A `CCRT` chunk: neighbouring registers that rotate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ccrt {
    /// The first register.
    pub low: u8,
    /// The last register.
    pub high: u8,
    /// 0 is off, 1 moves colours to lower registers and -1 to higher ones.
    pub direction: i16,
    /// The whole seconds between steps.
    pub seconds: u32,
    /// The further microseconds between steps.
    pub microseconds: u32,
}

/// A `DRNG` chunk: a row of cells, each a register, a plain colour or a shade between its
/// neighbours.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Drng {
    /// The first cell.
    pub low: u8,
    /// The last cell.
    pub high: u8,
    /// The speed, as in [`Crng::rate`].
    pub rate: u16,
    /// Whether the range cycles.
    pub active: bool,
    /// The cells that hold a plain colour.
    pub colours: Vec<(u8, Rgb)>,
    /// The cells that hold a register, as (cell, register).
    pub registers: Vec<(u8, u8)>,
}

impl Drng {
    fn parse(data: &[u8]) -> Option<Self> {
        let (&[low, high, r0, r1, f0, f1, colours, registers], cells) = data.split_first_chunk()?;
        let (colours, cells) = cells.split_at_checked(4 * usize::from(colours))?;
        let registers = cells.get(..2 * usize::from(registers))?;
        Some(Self {
            low,
            high,
            rate: u16::from_be_bytes([r0, r1]),
            active: u16::from_be_bytes([f0, f1]) & ACTIVE != 0,
            colours: (colours.as_chunks::<4>().0.iter())
                .map(|&[cell, rgb @ ..]| (cell, rgb))
                .collect(),
            registers: (registers.as_chunks::<2>().0.iter()).map(|&pair| pair.into()).collect(),
        })
    }

    fn write(&self, out: &mut Vec<u8>) {
        let colours = self.colours.iter().take(u8::MAX.into());
        let registers = self.registers.iter().take(u8::MAX.into());
        out.extend([self.low, self.high]);
        out.extend(self.rate.to_be_bytes());
        out.extend(flags(self.active, false));
        out.extend([colours.len() as u8, registers.len() as u8]);
        out.extend(colours.flat_map(|&(cell, [r, g, b])| [cell, r, g, b]));
        out.extend(registers.flat_map(|&(cell, register)| [cell, register]));
    }

    fn cell(&self, number: u8) -> Cell {
        let register = self.registers.iter().find(|(cell, _)| *cell == number);
        let colour = self.colours.iter().find(|(cell, _)| *cell == number);
        match (register, colour) {
            (Some(&(_, register)), _) => Cell::Register(register),
            (None, Some(&(_, colour))) => Cell::Colour(colour),
            (None, None) => Cell::Shade,
        }
    }
}

impl ColourRange {
    /// Reads a `CRNG`, `CCRT` or `DRNG` chunk. Any other, or one that is too short, gives `None`.
    pub fn parse(chunk: Chunk<'_>) -> Option<Self> {
        match chunk.id {
            ChunkId::CRNG => {
                let &[_, _, r0, r1, f0, f1, low, high] = chunk.data.first_chunk()?;
                let flags = u16::from_be_bytes([f0, f1]);
                Some(Self::Crng(Crng {
                    low,
                    high,
                    rate: u16::from_be_bytes([r0, r1]),
                    active: flags & ACTIVE != 0,
                    reverse: flags & REVERSE != 0,
                }))
            }
            ChunkId::CCRT => {
                let (&[d0, d1, low, high], delay) = chunk.data.split_first_chunk()?;
                let (&seconds, delay) = delay.split_first_chunk()?;
                Some(Self::Ccrt(Ccrt {
                    low,
                    high,
                    direction: i16::from_be_bytes([d0, d1]),
                    seconds: u32::from_be_bytes(seconds),
                    microseconds: u32::from_be_bytes(*delay.first_chunk()?),
                }))
            }
            ChunkId::DRNG => Drng::parse(chunk.data).map(Self::Drng),
            _ => None,
        }
    }

    /// The name of the chunk that stores the range.
    pub fn id(&self) -> ChunkId {
        match self {
            Self::Crng(_) | Self::Canvas(_) => ChunkId::CRNG,
            Self::Ccrt(_) => ChunkId::CCRT,
            Self::Drng(_) => ChunkId::DRNG,
        }
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        chunk::write_with(out, self.id(), |out| match self {
            Self::Crng(range) => range.write(out),
            Self::Canvas(range) => range.to_crng().write(out),
            Self::Ccrt(range) => {
                out.extend(range.direction.to_be_bytes());
                out.extend([range.low, range.high]);
                out.extend(range.seconds.to_be_bytes());
                out.extend(range.microseconds.to_be_bytes());
                out.extend(PAD);
            }
            Self::Drng(range) => range.write(out),
        });
    }

    /// The same range, set to cycle. One with no rate still does not move.
    pub fn switched_on(&self) -> Self {
        let mut range = self.clone();
        match &mut range {
            Self::Crng(Crng { active, .. })
            | Self::Drng(Drng { active, .. })
            | Self::Canvas(CanvasRange { active, .. }) => *active = true,
            Self::Ccrt(Ccrt { direction: direction @ 0, .. }) => *direction = 1,
            Self::Ccrt(_) => {}
        }
        range
    }

    /// The registers that it names, whether it cycles or not.
    pub fn registers(&self) -> Vec<u8> {
        match self {
            Self::Crng(Crng { low, high, .. })
            | Self::Ccrt(Ccrt { low, high, .. })
            | Self::Canvas(CanvasRange { low, high, .. }) => (*low..=*high).collect(),
            Self::Drng(range) => range.registers.iter().map(|&(_, register)| register).collect(),
        }
    }

    /// The movement that the range describes, or `None` if it is off or empty.
    pub fn cycle(&self) -> Option<Cycle> {
        match self {
            Self::Crng(range) if range.active => {
                let direction = Direction::down_if(range.reverse);
                Cycle::of_registers(range.low..=range.high, paint_rate(range.rate)?, direction)
            }
            Self::Ccrt(range) if range.direction != 0 => {
                let delay = Duration::from_secs(range.seconds.into())
                    + Duration::from_micros(range.microseconds.into());
                let direction = Direction::down_if(range.direction > 0);
                Cycle::of_registers(range.low..=range.high, Rate::new(1, delay)?, direction)
            }
            Self::Drng(range) if range.active => {
                let cells = (range.low..=range.high).map(|number| range.cell(number));
                Cycle::new(cells.collect(), paint_rate(range.rate)?, Direction::Up)
            }
            Self::Canvas(range) if range.active => {
                let cycle =
                    Cycle::of_registers(range.low..=range.high, range.rate?, range.direction);
                Some(cycle?.with_gait(range.gait))
            }
            _ => None,
        }
    }
}

impl From<Crng> for ColourRange {
    fn from(range: Crng) -> Self {
        Self::Crng(range)
    }
}

fn flags(active: bool, reverse: bool) -> [u8; 2] {
    (u16::from(active) * ACTIVE + u16::from(reverse) * REVERSE).to_be_bytes()
}

fn paint_rate(rate: u16) -> Option<Rate> {
    let period = Duration::from_secs(RATE_EVERY_TICK.into());
    Rate::new(u32::from(rate) * TICKS_PER_SECOND, period).filter(|_| rate != RATE_OFF)
}
