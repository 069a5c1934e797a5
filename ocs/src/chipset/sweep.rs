//! The beam's progress. The copper keeps step with it.

use super::Chipset;
use crate::agnus::copper::Surroundings;
use crate::frame::Field;
use crate::{Beam, Dma, Interrupts, Register};

impl Chipset {
    /// Runs up to a position in the current frame. One that has passed does nothing, and one beyond
    /// the end of its line or the frame stops there.
    #[inline]
    pub fn run_to(&mut self, target: Beam) {
        self.run_lazily_to(target);
        self.settle();
    }

    /// Like [`run_to`](Self::run_to), but the work waits until memory or a register is next
    /// changed, a register is read, or the frame ends. Many lines at once are much faster than one
    /// at a time. Until then [`frame`](Self::frame) and [`colours`](Self::colours) lag behind.
    #[inline]
    pub fn run_lazily_to(&mut self, target: Beam) {
        let Beam { line, clock } = target.min(Beam::LAST);
        self.owed = self.owed.max(Beam::new(line, clock.min(Beam::LAST.clock)));
        if self.copper.is_dangerous() {
            self.settle();
        }
    }

    #[inline]
    pub(super) fn settle(&mut self) {
        if self.owed > self.beam {
            self.run_to_owed();
        }
    }

    fn run_to_owed(&mut self) {
        while self.beam.line < self.owed.line {
            self.run_copper(Beam::CLOCKS_PER_LINE);
            let next = self.finish_lines(self.owed.line);
            self.begin_line(next);
        }
        self.run_copper(self.owed.clock);
    }

    /// Runs to the end of the frame, and leaves the beam at the start of the next. The copper will
    /// start that one from whatever `COP1LC` holds when the beam first moves.
    pub fn finish_frame(&mut self) {
        self.run_to(Beam::LAST);
        self.run_copper(Beam::CLOCKS_PER_LINE);
        self.finish_lines(Beam::LINES_PER_FRAME);
        self.paula.end_frame(&self.ram);
        self.last_shown = self.denise.survey.take(self.interlace);

        self.frame_start += u64::from(Beam::CLOCKS_PER_FRAME);
        self.long_frame = !(self.interlace && self.long_frame);
        if let Some(frame) = &mut self.frame {
            frame.begin_field(match (self.interlace, self.long_frame) {
                (false, _) => Field::Both,
                (true, true) => Field::Upper,
                (true, false) => Field::Lower,
            });
        }
        self.paula.request(Interrupts::VERTICAL_BLANK);
        self.owed = Beam::default();
        self.begin_line(0);
    }

    /// Colour clocks since power-on.
    #[inline]
    pub(super) fn now(&self) -> u64 {
        self.frame_start + u64::from(self.beam.clocks())
    }

    /// Moves the beam along its line, with the copper's writes on the way.
    #[inline]
    fn run_copper(&mut self, until: u16) {
        if self.beam == Beam::default() && until > 0 {
            self.copper.begin_frame();
        }
        if !self.copper.sleeps_through(self.beam.line) {
            self.run_copper_moves(until);
        }
        self.copper.pass(until);
        self.beam.clock = until;
    }

    fn run_copper_moves(&mut self, until: u16) {
        while self.dma.runs(Dma::COPPER) {
            let line_start = self.now() - u64::from(self.beam.clock);
            let blitter_idle =
                self.blitter.idle_from.saturating_sub(line_start).min(Beam::CLOCKS_PER_LINE.into())
                    as u16;
            let around = Surroundings {
                line: self.beam.line,
                ram: &self.ram,
                bitplanes: &self.bitplanes,
                blitter_idle,
            };
            let Some(write) = self.copper.run(until, &around) else {
                return;
            };
            self.beam.clock = write.clock;
            // A real blitter cannot do two blits at once, and a wild list must not make this one try.
            if write.register != Register::BLTSIZE || write.clock >= blitter_idle {
                self.apply(write.register, write.value);
            }
        }
    }

    #[inline]
    fn begin_line(&mut self, line: u16) {
        (self.beam, self.is_line_written) = (Beam::new(line, 0), false);
        self.copper.begin_line();
        self.bitplanes.begin_line(line);
        self.sprite_dma.begin_line(line);
    }
}
