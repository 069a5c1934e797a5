//! Bitplane DMA: which colour clocks of a line fetch, and from where.

use std::ops::Range;

use crate::denise::{Fetch, MAX_PLANES, Shape};
use crate::ram::{self, Pointer};
use crate::{Beam, Bplcon0, Register};

/// Fetches come in units of this many colour clocks: a word of each plane in lores, two in hires.
const UNIT: u16 = 8;
/// The hardware's limits on `DDFSTRT` and `DDFSTOP`.
const EARLIEST_START: u16 = 0x18;
const LATEST_STOP: u16 = 0xD8;
const NO_RUN: Range<u16> = u16::MAX..u16::MAX;

#[derive(Clone, Debug)]
pub struct BitplaneDma {
    pointers: [Pointer; MAX_PLANES],
    modulos: [i16; 2],
    ddfstrt: u16,
    ddfstop: u16,
    first_line: u16,
    end_line: u16,
    plane_count: usize,
    hires: bool,
    enabled: bool,
    /// The beam is between the display window's top and bottom.
    in_window: bool,
    /// The colour clocks in which this line fetches, as far as the registers now foretell.
    run: Range<u16>,
    /// Where the first word not yet handed over begins.
    next_word: u16,
    /// Bit `n` is set if the `n`th colour clock of each unit fetches.
    busy_slots: u8,
}

impl Default for BitplaneDma {
    fn default() -> Self {
        Self {
            pointers: Default::default(),
            modulos: [0; 2],
            ddfstrt: 0,
            ddfstop: 0,
            first_line: 0,
            end_line: 0,
            plane_count: 0,
            hires: false,
            enabled: false,
            in_window: false,
            run: NO_RUN,
            next_word: NO_RUN.start,
            busy_slots: 0,
        }
    }
}

impl BitplaneDma {
    pub fn write_pointer(&mut self, plane: usize, register: Register, value: u16) {
        self.pointers[plane].write_half(register.offset(), value);
    }

    pub fn write(&mut self, register: Register, value: u16, now: Beam) {
        match register {
            Register::BPL1MOD => self.modulos[0] = ram::modulo(value),
            Register::BPL2MOD => self.modulos[1] = ram::modulo(value),
            Register::DDFSTRT => self.ddfstrt = value & 0xFC,
            Register::DDFSTOP => self.ddfstop = value & 0xFC,
            Register::DIWSTRT => self.first_line = value >> 8,
            // The ninth bit of the end line is the inverse of the eighth.
            Register::DIWSTOP => self.end_line = value >> 8 | !value >> 7 & 0x100,
            Register::BPLCON0 => self.set_mode(Bplcon0::from_bits_retain(value)),
            _ => {}
        }
        self.plan(now);
    }

    pub fn set_enabled(&mut self, enabled: bool, now: Beam) {
        self.enabled = enabled;
        self.plan(now);
    }

    #[inline]
    pub fn begin_line(&mut self, line: u16) {
        self.in_window &= line != 0;
        self.run = NO_RUN;
        self.plan(Beam::new(line, 0));
    }

    /// The colour clock from which this line's fetches shut out sprite DMA. A sprite whose first slot
    /// comes just after the start has already been granted its turn.
    #[inline]
    pub fn first_slot(&self) -> u16 {
        if self.plane_count == 0 { NO_RUN.start } else { self.run.start.saturating_add(2) }
    }

    /// The first even colour clock, from `clock` on, that no bitplane takes.
    #[inline]
    pub fn free_even_slot(&self, clock: u16) -> u16 {
        let mut slot = clock.next_multiple_of(2);
        while self.run.contains(&slot)
            && self.busy_slots >> ((slot - self.run.start) % UNIT) & 1 != 0
        {
            slot += 2;
        }
        slot
    }

    /// Hands over the words that have arrived by `clock`, and adds the modulos after the last.
    #[inline]
    pub fn fetch<'a>(&mut self, clock: u16, ram: &'a [u8]) -> Option<Fetch<'a>> {
        let elapsed = clock.min(self.run.end).checked_sub(self.next_word)?;
        let (words, word_clocks) =
            if self.hires { (elapsed / (UNIT / 2), UNIT / 2) } else { (elapsed / UNIT, UNIT) };
        if words == 0 {
            return None;
        }
        let arrival = self.next_word + word_clocks;
        self.next_word += words * word_clocks;
        let last = self.next_word + word_clocks > self.run.end;
        let modulos = if last { self.modulos } else { [0; 2] };
        let steps = std::array::from_fn(|plane| {
            i32::from(plane < self.plane_count)
                * (2 * i32::from(words) + i32::from(modulos[plane % 2]))
        });
        let shape = Shape { planes: self.plane_count as u16, words, arrival };
        let fetch = Fetch { ram, pointers: self.pointers, steps, shape };
        self.go_past(&fetch);
        (self.plane_count > 0).then_some(fetch)
    }

    /// Leaves the pointers as `fetch` does.
    #[inline]
    pub fn go_past(&mut self, fetch: &Fetch) {
        self.pointers = fetch.after(1).pointers;
    }

    /// The lines on which the display window opens and closes.
    #[inline]
    pub fn edges(&self) -> [u16; 2] {
        [self.first_line, self.end_line]
    }

    fn set_mode(&mut self, mode: Bplcon0) {
        /// The plane, from 1, that each colour clock of a unit fetches; none is fetched as 7 or 8.
        const LORES_ORDER: [usize; UNIT as usize] = [8, 4, 6, 2, 7, 3, 5, 1];
        const HIRES_ORDER: [usize; UNIT as usize] = [4, 2, 3, 1, 4, 2, 3, 1];

        self.hires = mode.contains(Bplcon0::HIRES);
        self.plane_count = mode.fetched_planes();
        let order = if self.hires { HIRES_ORDER } else { LORES_ORDER };
        self.busy_slots = order
            .iter()
            .rev()
            .fold(0, |slots, &plane| slots << 1 | u8::from(plane <= self.plane_count));
    }

    /// Works out what is left of this line's run. The comparators match on equality only, so a
    /// start or stop that the beam has already passed is missed.
    #[inline]
    fn plan(&mut self, now: Beam) {
        self.in_window =
            (self.in_window || now.line == self.first_line) && now.line != self.end_line;
        let active = self.enabled && self.in_window;
        if now.clock <= self.run.start {
            let start = self.ddfstrt.max(EARLIEST_START);
            let starts = active && (now.clock..=LATEST_STOP).contains(&start);
            self.run = if starts { start..self.run_end(start, start) } else { NO_RUN };
            self.next_word = self.run.start;
        } else if !active {
            self.run.end = self.run.end.min(now.clock);
            self.next_word = NO_RUN.start;
        } else if now.clock + 2 * UNIT <= self.run.end {
            self.run.end = self.run_end(self.run.start, now.clock);
        }
    }

    /// The run ends with the unit that begins at or after the stop position.
    #[inline]
    fn run_end(&self, start: u16, now: u16) -> u16 {
        let stop = if self.ddfstop < now { LATEST_STOP } else { self.ddfstop.min(LATEST_STOP) };
        start + (stop - start).next_multiple_of(UNIT) + UNIT
    }
}
