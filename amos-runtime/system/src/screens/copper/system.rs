//! The list that AMOS writes for its screens and rainbows.

use std::ops::Range;

use ocs::{Bplcon0, Dma, Register};

use super::window::Window;
use super::writer::{Crossing, END, WHOLE_POSITION, Writer};
use super::{ColourMark, EARLY_COLOURS, INSTRUCTION_BYTES, PointerMark};
use crate::palette::COLOURS;
use crate::screens::screen::Dual;
use crate::screens::{Mode, Rainbow, Screen, Screens};

/// The list starts with a wait and the sprite pointers.
pub(super) const SPRITES_AT: usize = INSTRUCTION_BYTES;
const SPRITES_LINE: i32 = 16;
/// The colour clock at which the copper starts on a line.
const LINE_START: u8 = 2;
const BITPLANES_OFF: u16 = Dma::BITPLANES.bits();
const BITPLANES_ON: u16 = Dma::SET.union(Dma::MASTER).union(Dma::BITPLANES).bits();
/// Enough for one screen with a rainbow.
const USUAL_BYTES: usize = 1024;

pub(super) struct Built {
    pub(super) list: Writer,
    pub(super) colour_marks: Vec<ColourMark>,
    pub(super) pointer_marks: Vec<PointerMark>,
    pub(super) interlaced: bool,
}

pub(super) fn build(screens: &Screens) -> Built {
    let bands = screens.bands();
    let mut builder = Builder {
        screens,
        out: Built {
            list: Writer::with_capacity(USUAL_BYTES),
            colour_marks: Vec::new(),
            pointer_marks: Vec::new(),
            interlaced: bands.iter().filter_map(|band| band.screen).any(|screen| screen.mode.laced),
        },
        line: 0,
        screen: None,
        rainbow: None,
        covered: None,
    };
    builder.wait(SPRITES_LINE, Crossing::ForScreen);
    for (channel, &address) in screens.copper.sprites.iter().enumerate() {
        builder.out.list.set_pointer(Register::sprpt(channel), address);
    }
    for band in &bands {
        builder.rainbows_until(band.lines.start);
        match band.screen {
            Some(screen) => builder.start_screen(screen, band.lines.len() > 1),
            None => builder.start_gap(),
        }
    }
    builder.out.list.push(END);
    builder.out
}

/// The value that a rainbow's colour gets back when the rainbow ends.
#[derive(Clone, Copy)]
struct Covered {
    colour: usize,
    value: u16,
    restored: bool,
}

struct Builder<'a> {
    screens: &'a Screens,
    out: Built,
    /// The first line that the list has not dealt with.
    line: i32,
    /// The last screen that was started.
    screen: Option<&'a Screen>,
    /// Only one rainbow acts at a time: this one, until its lines are over.
    rainbow: Option<&'a Rainbow>,
    covered: Option<Covered>,
}

impl<'a> Builder<'a> {
    fn wait(&mut self, line: i32, crossing: Crossing) {
        self.out.list.wait(line, LINE_START, WHOLE_POSITION, crossing);
    }

    fn set_colour(&mut self, index: usize, value: u16) {
        let offset = (Register::color(0).offset() + 2 * index as u16) % 0x200;
        self.out.list.set(Register::at(offset), value);
    }

    /// The colour that a rainbow changes on this line, and its value.
    fn rainbow_colour(&self) -> Option<(usize, u16)> {
        let rainbow = self.rainbow.filter(|rainbow| self.line < rainbow.lines().end)?;
        Some((rainbow.colour, rainbow.value_on(self.line)))
    }

    /// Ends this line with its rainbow's colour, if it has one.
    fn finish_line(&mut self) {
        if let Some((index, value)) = self.rainbow_colour() {
            self.set_colour(index, value);
        }
        self.line += 1;
    }

    fn rainbows_until(&mut self, end: i32) {
        loop {
            if self.rainbow_colour().is_none() {
                // There is no wait before this, so a rainbow's last entry never shows.
                self.restore_colour();
                self.start_rainbow(end);
            }
            if self.line >= end {
                return;
            }
            self.wait(self.line, Crossing::ForColour);
            self.finish_line();
        }
    }

    fn restore_colour(&mut self) {
        if let Some(covered) = self.covered.filter(|covered| !covered.restored) {
            self.covered = Some(Covered { restored: true, ..covered });
            match self.screen {
                Some(_) => self.set_colour(covered.colour, covered.value),
                None => self.set_colour(0, self.screens.background),
            }
        }
    }

    /// Moves on to the first line of the next rainbow, or to `end` if that comes sooner.
    fn start_rainbow(&mut self, end: i32) {
        let start = |rainbow: &Rainbow| rainbow.lines().start.max(self.line);
        let rainbows = self.screens.rainbows.iter().flatten();
        let due = rainbows
            .filter(|rainbow| start(rainbow) < rainbow.lines().end && start(rainbow) <= end);
        // Of those under way the lowest number wins, but of those yet to start the highest.
        let under_way = due.clone().find(|rainbow| start(rainbow) == self.line);
        let next = under_way.or_else(|| due.rev().min_by_key(|rainbow| start(rainbow)));
        self.line = next.map_or(end, start);
        self.rainbow = next;
        if let Some(&Rainbow { colour, .. }) = next {
            let value = match self.covered {
                Some(covered) if covered.colour == colour => covered.value,
                _ => self.screen.map_or(0, |screen| *screen.palette.get(colour).unwrap_or(&0)),
            };
            self.covered = Some(Covered { colour, value, restored: false });
        }
    }

    fn start_gap(&mut self) {
        self.wait(self.line, Crossing::ForScreen);
        self.out.list.set(Register::DMACON, BITPLANES_OFF);
        let background = self.screens.background;
        let rainbow = self.rainbow_colour().filter(|&(index, _)| index == 0);
        self.set_colour(0, rainbow.map_or(background, |(_, value)| value));
        if let Some(covered @ Covered { colour: 0, .. }) = &mut self.covered {
            covered.value = background;
            self.line += 1;
        }
    }

    /// Sets a screen up on this line, and shows it from the next if it `has_rows` there.
    fn start_screen(&mut self, screen: &'a Screen, has_rows: bool) {
        self.screen = Some(screen);
        if let Some(covered) = &mut self.covered {
            covered.value = *screen.palette.get(covered.colour).unwrap_or(&0);
            covered.restored = false;
        }
        self.wait(self.line, Crossing::ForScreen);
        self.out.list.set(Register::DMACON, BITPLANES_OFF);
        self.load_colours(screen, 0..EARLY_COLOURS);
        self.line += 1;
        self.load_playfields(screen);
        if has_rows {
            self.wait(self.line, Crossing::ForScreen);
            self.out.list.set(Register::DMACON, BITPLANES_ON);
            self.load_colours(screen, EARLY_COLOURS..COLOURS);
            self.finish_line();
        }
    }

    fn load_colours(&mut self, screen: &Screen, colours: Range<usize>) {
        let at = self.out.list.position();
        let mut palette = screen.palette;
        if let Some((index, value)) = self.rainbow_colour() {
            palette[index] = value;
        }
        for index in colours.clone() {
            self.set_colour(index, palette[index]);
        }
        self.out.colour_marks.push(ColourMark { screen: screen.number, colours, at });
    }

    fn load_playfields(&mut self, screen: &'a Screen) {
        let second = match screen.dual {
            Some(Dual::First(other)) => self.screens.screen(other).ok(),
            _ => None,
        };
        let row = (self.line - screen.window().top) << screen.mode.shifts().1;
        let mut control = screen.control();
        if self.out.interlaced {
            control |= Mode::LACED;
        }
        if let Some(second) = second {
            self.load_pointers(screen, row, (0..).step_by(2));
            self.load_pointers(second, row, (1..).step_by(2));
            control += (Bplcon0::planes(second.depth()) | Bplcon0::DUAL_PLAYFIELD).bits();
        } else {
            self.load_pointers(screen, row, 0..);
        }
        let window = Window::of(screen);
        let (window_start, window_stop) = window.registers();
        let fetch = window.fetch([screen, second.unwrap_or(screen)]);
        for (register, value) in [
            (Register::DIWSTRT, window_start),
            (Register::DIWSTOP, window_stop),
            (Register::DDFSTRT, fetch.start),
            (Register::DDFSTOP, fetch.stop),
            (Register::BPL1MOD, fetch.modulos[0]),
            (Register::BPL2MOD, fetch.modulos[1]),
            (Register::BPLCON0, control),
            (Register::BPLCON1, fetch.delays),
            (Register::BPLCON2, screen.priorities),
        ] {
            self.out.list.set(register, value);
        }
    }

    /// Points the hardware planes `slots` at `row` of what the screen shows.
    fn load_pointers(&mut self, screen: &Screen, row: i32, slots: impl Iterator<Item = usize>) {
        let row = row + i32::from(screen.shown.offset_y);
        let word = i32::from(screen.shown.offset_x as u16 / 16);
        let offset = row * screen.physic.row_bytes() as i32 + 2 * word;
        let at = self.out.list.position();
        for (address, slot) in screen.plane_pointers(offset).zip(slots) {
            self.out.list.set_pointer(Register::bplpt(slot), address);
        }
        let address = screen.physic.address().wrapping_add_signed(offset);
        self.out.pointer_marks.push(PointerMark { screen: screen.number, offset, at, address });
    }
}
