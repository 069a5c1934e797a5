//! A screen's colours, and the effects that change them in the vertical blank: Shift, Flash and
//! Fade.

use std::ops::RangeInclusive;

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, require};

use super::Screens;
use crate::palette::{COLOURS, Changes, Colours, RGB_BITS};

/// The upper half belongs to the mouse pointer and the other sprites.
pub(super) const DEFAULT_PALETTE: Colours = [
    0x000, 0xA40, 0xFFF, 0x000, 0xF00, 0x0F0, 0x00F, 0x666, 0x555, 0x333, 0x733, 0x373, 0x773,
    0x337, 0x737, 0x377, 0x000, 0xEC8, 0xC60, 0xEA0, 0x27F, 0x49D, 0x5AE, 0xADF, 0xBDF, 0xCEF,
    0xFFF, 0x408, 0xA0E, 0xE0E, 0xE08, 0xEEE,
];

const CURSOR_COLOUR: usize = 3;
const CURSOR_FLASH: [u16; MOST_FLASH_STEPS] = [
    0x000, 0x440, 0x880, 0xBB0, 0xDD0, 0xEE0, 0xFF2, 0xFF8, 0xFFC, 0xFFF, 0xAAF, 0x88C, 0x66A,
    0x226, 0x004, 0x001,
];
const MOST_FLASHES: usize = 16;
const MOST_FLASH_STEPS: usize = 16;

/// Counts down vertical blanks in 16 bits, so that a delay of 0 lasts 65,536 frames.
#[derive(Clone, Copy, Debug)]
struct Countdown(u16);

impl Countdown {
    const NEXT_BLANK: Self = Self(1);

    /// Counts one frame. When that ends the wait, it starts one of `delay` frames.
    fn elapses(&mut self, delay: u16) -> bool {
        self.0 = self.0.wrapping_sub(1);
        let elapsed = self.0 == 0;
        if elapsed {
            self.0 = delay;
        }
        elapsed
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    /// Values move to higher indexes.
    Up,
    Down,
}

#[derive(Clone, Debug)]
pub struct Shift {
    pub delay: u16,
    /// Each end wraps at 32.
    pub range: RangeInclusive<usize>,
    pub direction: Direction,
    /// Whether the value that leaves one end enters at the other, which otherwise keeps its own.
    pub rotates: bool,
}

impl Shift {
    fn apply(&self, palette: &mut Colours) {
        let colours = &mut palette[self.range.clone()];
        let vacated = match self.direction {
            Direction::Up => 0,
            Direction::Down => colours.len() - 1,
        };
        let kept = colours[vacated];
        match self.direction {
            Direction::Up => colours.rotate_right(1),
            Direction::Down => colours.rotate_left(1),
        }
        if !self.rotates {
            colours[vacated] = kept;
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct FlashStep {
    colour: u16,
    frames: u16,
}

#[derive(Debug)]
struct Flash {
    index: usize,
    /// The next one first.
    steps: Vec<FlashStep>,
}

/// Reads `(RGB,frames)(RGB,frames)…`.
fn parse_flash(text: &[u8]) -> Option<Vec<FlashStep>> {
    let step = |text: &str| {
        let (colour, frames) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        let is_rgb = colour.len() == 3 && colour.bytes().all(|digit| digit.is_ascii_hexdigit());
        let colour = u16::from_str_radix(colour, 16).ok().filter(|_| is_rgb)?;
        let frames = frames.trim_matches(' ').parse::<i32>().ok()? as u16;
        (frames != 0).then_some(FlashStep { colour, frames })
    };
    let steps: Option<Vec<_>> = str::from_utf8(text).ok()?.split_inclusive(')').map(step).collect();
    steps.filter(|steps| steps.len() <= MOST_FLASH_STEPS)
}

/// A fade works on its own copy of the colours, and so overwrites what is written meanwhile.
#[derive(Debug)]
struct Fade {
    delay: u16,
    present: Colours,
    target: Colours,
}

/// `from` with each of red, green and blue one step nearer to `to`.
pub fn approach(from: u16, to: u16) -> u16 {
    [0x100, 0x010, 0x001].into_iter().fold(from, |colour, unit| {
        match (from & (unit * 0xF)).cmp(&(to & (unit * 0xF))) {
            std::cmp::Ordering::Less => colour + unit,
            std::cmp::Ordering::Equal => colour,
            std::cmp::Ordering::Greater => colour - unit,
        }
    })
}

#[derive(Debug)]
struct Running<Effect> {
    screen: usize,
    wait: Countdown,
    effect: Effect,
}

impl<Effect> Running<Effect> {
    fn new(screen: usize, effect: Effect) -> Self {
        Self { screen, wait: Countdown::NEXT_BLANK, effect }
    }
}

/// There is one shift and one fade for all screens.
#[derive(Debug, Default)]
pub(super) struct Effects {
    shift: Option<Running<Shift>>,
    flashes: Vec<Running<Flash>>,
    fade: Option<Running<Fade>>,
}

impl Effects {
    fn stop_shift(&mut self, screen: usize) {
        self.shift.take_if(|shift| shift.screen == screen);
    }

    fn stop_flashes(&mut self, screen: usize) {
        self.flashes.retain(|flash| flash.screen != screen);
    }

    pub(super) fn stop_all(&mut self, screen: usize) {
        self.stop_shift(screen);
        self.stop_flashes(screen);
        self.fade.take_if(|fade| fade.screen == screen);
    }
}

impl Screens {
    /// Sets a colour of a screen, and of the copper list that shows it. The index wraps at 32.
    #[inline]
    pub fn set_colour(&mut self, amiga: &mut Amiga, screen: usize, index: usize, rgb: u16) {
        let (index, rgb) = (index % COLOURS, rgb & RGB_BITS);
        if let Ok(owner) = self.screen_mut(screen) {
            owner.palette[index] = rgb;
            self.copper.patch_colour(amiga.chips.ram_mut(), screen, index, rgb);
        }
    }

    /// Changes colours of the current screen.
    pub fn set_palette(&mut self, amiga: &mut Amiga, changes: &Changes) -> Result {
        let screen = self.current_number()?;
        for (index, rgb) in changes.iter().enumerate() {
            if let Some(rgb) = *rgb {
                self.set_colour(amiga, screen, index, rgb);
            }
        }
        Ok(())
    }

    /// Starts a shift on the current screen. Even one that is refused stops the last.
    pub fn start_shift(&mut self, shift: Shift) -> Result {
        let screen = self.current_number()?;
        self.effects.shift = None;
        let (first, last) = (shift.range.start() % COLOURS, shift.range.end() % COLOURS);
        require(first < last, ErrorCode::SHIFT_DECLARATION_ERROR)?;
        self.effects.shift = Some(Running::new(screen, Shift { range: first..=last, ..shift }));
        Ok(())
    }

    /// Stops the shift if it is the current screen's.
    pub fn stop_shift(&mut self) -> Result {
        self.effects.stop_shift(self.current_number()?);
        Ok(())
    }

    /// Flashes a colour of the current screen as `text` says. An empty text stops it.
    pub fn start_flash(&mut self, index: usize, text: &[u8]) -> Result {
        let steps = parse_flash(text);
        let is_valid = steps.is_some();
        self.replace_flash(index % COLOURS, steps.unwrap_or_default())?;
        require(is_valid, ErrorCode::FLASH_DECLARATION_ERROR)
    }

    /// Starts the text cursor's flash, if the current screen has its colour and there is room.
    pub fn flash_cursor_colour(&mut self, amiga: &Amiga) -> Result {
        self.flash_like_cursor(amiga, CURSOR_COLOUR)
    }

    pub(crate) fn flash_like_cursor(&mut self, amiga: &Amiga, colour: usize) -> Result {
        if self.current()?.depth() == 1 || self.effects.flashes.len() == MOST_FLASHES {
            return Ok(());
        }
        let steps = CURSOR_FLASH.map(|colour| FlashStep { colour, frames: 2 });
        self.replace_flash(colour, steps.into())?;
        // It starts once the time for opening the screen has passed, so that `Flash Off` is in
        // time.
        let late = amiga.clock.present_frame() - amiga.clock.frame();
        if let Some(flash) = self.effects.flashes.last_mut() {
            flash.wait.0 = flash.wait.0.saturating_add(late as u16);
        }
        Ok(())
    }

    fn replace_flash(&mut self, index: usize, steps: Vec<FlashStep>) -> Result {
        let screen = self.current_number()?;
        let flashes = &mut self.effects.flashes;
        require(flashes.len() < MOST_FLASHES, ErrorCode::TOO_MANY_COLOURS_IN_FLASH)?;
        flashes.retain(|flash| (flash.screen, flash.effect.index) != (screen, index));
        if !steps.is_empty() {
            flashes.push(Running::new(screen, Flash { index, steps }));
        }
        Ok(())
    }

    /// Stops the current screen's flashes.
    pub fn stop_flashes(&mut self) -> Result {
        self.effects.stop_flashes(self.current_number()?);
        Ok(())
    }

    /// Fades colours of the current screen, in the place of any fade under way.
    pub fn start_fade(&mut self, delay: u16, changes: &Changes) -> Result {
        let screen = self.current()?;
        let present = screen.palette;
        let target = std::array::from_fn(|index| changes[index].unwrap_or(present[index]));
        self.effects.fade = Some(Running::new(screen.number, Fade { delay, present, target }));
        Ok(())
    }

    pub(super) fn step_colour_effects(&mut self, amiga: &mut Amiga) {
        let mut effects = std::mem::take(&mut self.effects);
        effects.shift.iter_mut().for_each(|shift| self.step_shift(amiga, shift));
        effects.flashes.iter_mut().for_each(|flash| self.step_flash(amiga, flash));
        effects.fade.iter_mut().for_each(|fade| self.step_fade(amiga, fade));
        effects.fade.take_if(|fade| fade.effect.present == fade.effect.target);
        self.effects = effects;
    }

    fn step_shift(
        &mut self,
        amiga: &mut Amiga,
        Running { screen, wait, effect }: &mut Running<Shift>,
    ) {
        if wait.elapses(effect.delay)
            && let Ok(owner) = self.screen(*screen)
        {
            let mut palette = owner.palette;
            effect.apply(&mut palette);
            for index in effect.range.clone() {
                self.set_colour(amiga, *screen, index, palette[index]);
            }
        }
    }

    fn step_flash(
        &mut self,
        amiga: &mut Amiga,
        Running { screen, wait, effect }: &mut Running<Flash>,
    ) {
        let step = effect.steps[0];
        if wait.elapses(step.frames) {
            self.set_colour(amiga, *screen, effect.index, step.colour);
            effect.steps.rotate_left(1);
        }
    }

    fn step_fade(
        &mut self,
        amiga: &mut Amiga,
        Running { screen, wait, effect }: &mut Running<Fade>,
    ) {
        if wait.elapses(effect.delay) {
            for (index, (colour, target)) in
                effect.present.iter_mut().zip(effect.target).enumerate()
            {
                if *colour != target {
                    *colour = approach(*colour, target);
                    self.set_colour(amiga, *screen, index, *colour);
                }
            }
        }
    }
}
