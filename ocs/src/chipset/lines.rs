//! DMA and drawing, which catch up with the beam before a write and at the end of a line.
//!
//! Lines on which the copper and the sprites rest differ only in their bitplane data. They are
//! finished together, and of those only the ones that have changed since the last frame are drawn.

use std::ops::Range;

use super::Chipset;
use crate::agnus::WRITE_DELAY;
use crate::denise::record::{Change, Records, Style};
use crate::denise::{Denise, Fetch, LINE_END};
use crate::frame::overlap;
use crate::{Beam, Dma, Frame};

impl Chipset {
    /// Does the DMA that a write made now comes too late for, and says when that write takes effect.
    pub(super) fn fetch_before_write(&mut self) -> Beam {
        let effective = Beam::new(self.beam.line, self.beam.clock + WRITE_DELAY);
        self.fetch_to(effective.clock);
        effective
    }

    /// Draws the pixels that a write made now comes too late for.
    pub(super) fn draw_to_beam(&mut self) {
        self.fetch_to(self.beam.clock);
        let (line, x) = (self.beam.line, (2 * self.beam.clock).saturating_sub(1));
        let mut row = self.frame.as_mut().and_then(|frame| frame.row(line));
        self.denise.draw_to(line, x, row.as_mut());
    }

    /// Finishes the beam's line, and the like ones that follow it before `limit`. Gives the next.
    pub(super) fn finish_lines(&mut self, limit: u16) -> u16 {
        self.fetch_sprites(u16::MAX);
        let (first, next_event) = (self.beam.line, self.next_event(limit));
        let fetch = self.bitplanes.fetch(u16::MAX, &self.ram);
        let style = self.denise.style(fetch.as_ref());
        let mut artist = Artist {
            denise: &mut self.denise,
            frame: self.frame.as_mut(),
            records: &mut self.records,
        };
        artist.review(first..first + 1, style, fetch.as_ref());
        artist.finish(first, fetch.as_ref());
        // The window's flip-flop may have ended the line otherwise than it began it.
        if next_event == first + 1
            || style.is_none()
            || artist.denise.style(fetch.as_ref()) != style
        {
            return first + 1;
        }

        let (last, below) = (next_event - 1, |line: u16| fetch.map(|it| it.after(line - first)));
        artist.review(first + 1..next_event, style, below(first + 1).as_ref());
        artist.draw_changed(first + 1..last, below(first + 1));
        // Changed or not, this one tells the survey how far down the display reaches.
        artist.finish(last, below(last).as_ref());
        below(last).inspect(|fetch| self.bitplanes.go_past(fetch));
        next_event
    }

    /// The first line that may not be like the beam's, or `limit`.
    #[inline]
    fn next_event(&self, limit: u16) -> u16 {
        let next = self.beam.line + 1;
        if self.is_line_written || next == limit {
            return next;
        }
        let events = self.bitplanes.edges().into_iter().chain(self.sprite_dma.events());
        let limit = events.filter(|&line| line >= next).fold(limit, u16::min);
        if !self.dma.runs(Dma::COPPER) {
            return limit;
        }
        (next..limit).find(|&line| !self.copper.sleeps_through(line)).unwrap_or(limit)
    }

    #[inline]
    fn fetch_to(&mut self, clock: u16) {
        self.fetch_sprites(clock);
        if let Some(fetch) = self.bitplanes.fetch(clock, &self.ram) {
            let in_view = self.frame.as_ref().is_some_and(|frame| frame.shows(self.beam.line));
            self.denise.load(&fetch, in_view);
        }
    }

    #[inline]
    fn fetch_sprites(&mut self, clock: u16) {
        let shut_out = if self.dma.runs(Dma::SPRITES) { self.bitplanes.first_slot() } else { 0 };
        self.sprite_dma.fetch(clock, shut_out, &self.ram, &mut self.denise.sprites);
    }
}

/// Denise, with the frame that she draws on.
struct Artist<'a> {
    denise: &'a mut Denise,
    frame: Option<&'a mut Frame>,
    records: &'a mut Records,
}

impl Artist<'_> {
    /// Finds which of some like lines have changed. `fetch` is that of the first.
    #[inline]
    fn review(&mut self, lines: Range<u16>, style: Option<Style>, fetch: Option<&Fetch>) {
        if let Some(frame) = &self.frame {
            let style = style.filter(|style| frame.is_drawn_whole_from(style.x()));
            self.records.review(lines, style, fetch, self.denise.colours.registers());
        }
    }

    /// Takes Denise through the rest of a reviewed line, and draws it if it has changed.
    fn finish(&mut self, line: u16, fetch: Option<&Fetch>) {
        let change = self.records.change(line);
        let mut frame = self.frame.as_deref_mut().filter(|_| change != Change::None);
        if let Some(fetch) = fetch {
            self.denise.load(fetch, frame.is_some());
        }
        let mut row = frame.as_mut().and_then(|frame| frame.row(line));
        self.denise.draw_to(line, LINE_END, row.as_mut());
        if change != Change::None {
            self.end_row(line, change);
        }
        self.denise.end_line();
    }

    /// Draws those of some reviewed lines that have changed. `fetch` is that of the first.
    fn draw_changed(&mut self, lines: Range<u16>, fetch: Option<Fetch>) {
        let Some(in_view) = self.frame.as_ref().and_then(|frame| overlap(&lines, &frame.lines()))
        else {
            return;
        };
        let stencil = self.denise.stencil(fetch.as_ref());
        for line in in_view {
            let change = self.records.change(line);
            if change != Change::None
                && let Some(mut row) = self.frame.as_mut().and_then(|frame| frame.row(line))
            {
                let fetch = fetch.map(|fetch| fetch.after(line - lines.start));
                self.denise.draw_with(&stencil, fetch.as_ref(), &mut row);
                self.end_row(line, change);
            }
        }
        self.denise.end_line();
    }

    #[inline(always)]
    fn end_row(&mut self, line: u16, change: Change) {
        if let Some(frame) = &mut self.frame {
            frame.finish_line(line);
        }
        if change == Change::Colours {
            self.records.set_colours_used(line, self.denise.colours_used());
        }
    }
}
