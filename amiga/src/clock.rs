//! Emulated time. The CPU's work is counted in microseconds of an Amiga 500.

use ocs::Beam;

/// How long a PAL frame lasts.
const FRAME_MICROS: i64 = 20_000;
/// The cycles of an Amiga 500's 68000 in that time.
const FRAME_CYCLES: i64 = 2 * Beam::CLOCKS_PER_FRAME as i64;
/// Machine code runs at most this many times as fast, so that any host can finish a frame of it.
const FASTEST_CPU: f64 = 16.0;

/// How fast the emulated CPU is. Frames stay at 50 a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(f64);

impl Speed {
    /// An Amiga 500.
    pub const A500: Self = Self(1.0);
    /// A fixed, very large allowance per frame, so that results still repeat.
    pub const MAX: Self = Self(5000.0);
    const MIN: Self = Self(0.01);

    /// A multiple of an Amiga 500, if it is from 0.01 to that of [`Speed::MAX`].
    pub fn times(multiple: f64) -> Option<Self> {
        (Self::MIN.0..=Self::MAX.0).contains(&multiple).then_some(Self(multiple))
    }

    /// How many times an Amiga 500's it is.
    pub fn multiple(self) -> f64 {
        self.0
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::A500
    }
}

/// The machine's one clock. The beam, the CIAs and the blitter all take their time from it.
#[derive(Debug)]
pub struct Clock {
    frame: u64,
    /// CPU time used since the last vertical blank. One long job can take it past the frame.
    used: i64,
    per_frame: i64,
    beam_due: i64,
    cycles_per_frame: i64,
    /// What is left over from turning cycles into microseconds.
    fraction: i64,
}

impl Clock {
    /// A clock at the start of frame 0.
    pub fn new(speed: Speed) -> Self {
        Self {
            frame: 0,
            used: 0,
            per_frame: (FRAME_MICROS as f64 * speed.0) as i64,
            beam_due: 0,
            cycles_per_frame: (FRAME_CYCLES as f64 * speed.0.min(FASTEST_CPU)) as i64,
            fraction: 0,
        }
    }

    /// Vertical blanks since the start.
    #[inline]
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The frame that the CPU has reached, which is ahead of [`frame`](Self::frame) after a long
    /// job.
    pub fn present_frame(&self) -> u64 {
        self.frame + (self.used.max(0) / self.per_frame) as u64
    }

    /// Charges what some work takes on an Amiga 500.
    #[inline]
    pub fn spend(&mut self, micros: usize) {
        self.used += micros as i64;
    }

    /// Charges cycles of the 68000.
    #[inline]
    pub fn spend_cycles(&mut self, cycles: u32) {
        let scaled = i64::from(cycles) * self.per_frame + self.fraction;
        self.used += scaled / self.cycles_per_frame;
        self.fraction = scaled % self.cycles_per_frame;
    }

    /// Lets so many colour clocks pass, but no more than `most` microseconds or the frame's rest.
    pub(crate) fn pass(&mut self, clocks: u32, most: i64) {
        let micros = i64::from(clocks) * self.per_frame / i64::from(Beam::CLOCKS_PER_FRAME);
        self.used += micros.max(1).min(most).min(self.remaining()).max(0);
    }

    /// CPU time since the start.
    pub fn now(&self) -> i64 {
        self.frame as i64 * self.per_frame + self.used
    }

    /// The CPU time in one frame.
    pub fn per_frame(&self) -> i64 {
        self.per_frame
    }

    /// Goes back to when the beam was at a place in this frame, for what should have interrupted
    /// the work since.
    pub fn turn_back_to(&mut self, beam: Beam) {
        let present = std::mem::take(&mut self.used);
        self.wait_for(beam);
        (self.used, self.beam_due) = (self.used.min(present), 0);
    }

    /// CPU time until the next vertical blank; negative once that is due.
    #[inline]
    pub fn remaining(&self) -> i64 {
        self.per_frame - self.used
    }

    /// For a CPU that counts its own time down.
    #[inline]
    pub fn set_remaining(&mut self, micros: i64) {
        self.used = self.per_frame - micros;
    }

    /// Where the beam is now.
    pub fn beam(&self) -> Beam {
        let used = self.used.clamp(0, self.per_frame);
        Beam::from_clocks((used * i64::from(Beam::CLOCKS_PER_FRAME) / self.per_frame) as u32)
    }

    /// The CPU time until the beam has next finished `line`, which may be in the next frame.
    pub fn until_end_of_line(&self, line: u16) -> usize {
        let end = self.per_frame * (i64::from(line) + 1) / i64::from(Beam::LINES_PER_FRAME);
        (end - self.used - 1).rem_euclid(self.per_frame) as usize + 1
    }

    /// Lets time pass until the beam has reached a place in this frame, unless it already has.
    pub fn wait_for(&mut self, beam: Beam) {
        let time = u64::from(beam.clocks()) * self.per_frame as u64;
        self.used = self.used.max(time.div_ceil(Beam::CLOCKS_PER_FRAME.into()) as i64);
    }

    /// Colour clocks since the start.
    pub(crate) fn colour_clocks(&self) -> u64 {
        self.frame * u64::from(Beam::CLOCKS_PER_FRAME) + u64::from(self.beam().clocks())
    }

    /// Whether a line's time has passed since the beam last caught up.
    #[inline]
    pub fn has_beam_moved(&self) -> bool {
        self.used >= self.beam_due
    }

    /// Where the beam is now, if it has moved.
    #[inline]
    pub(crate) fn beam_if_moved(&mut self) -> Option<Beam> {
        self.has_beam_moved().then(|| {
            self.beam_due = self.used + self.per_frame / i64::from(Beam::LINES_PER_FRAME);
            self.beam()
        })
    }

    pub(crate) fn next_frame(&mut self) {
        self.frame += 1;
        self.beam_due = 0;
        self.used = (self.used - self.per_frame).max(0);
    }
}
