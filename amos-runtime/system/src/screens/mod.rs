//! Screens, and the copper list that shows them.
//!
//! A keyword changes a [`Screen`] and calls [`Screens::invalidate`]. At the next
//! [update](Screens::update) the screens are cut into bands and written as a
//! list for the copper. Colours and buffer swaps do not wait for that: they are patched into the
//! newest list.

mod colours;
mod copper;
mod layout;
mod lifecycle;
mod printing;
mod rainbow;
mod record;
mod screen;
mod surface;
mod zones;

pub use colours::{Direction, Shift, approach};
pub use copper::SPRITE_CHANNELS;
pub use rainbow::{RAINBOWS, Rainbow};
pub use screen::{Autoback, Dual, Format, Mode, Placement, Screen};
pub use zones::{Zone, Zones};

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, Stop, require, within, within_or};

use crate::bitmaps::{Bitmap, Rect};
use crate::palette::Colours;

/// Programs may open screens 0 to 7.
pub const USER_SCREENS: usize = 8;
/// The numbers above those are for the system's own screens, such as the file selector's.
pub(crate) const ALL_SCREENS: usize = 12;
/// The last line of a PAL display, as AMOS counts.
pub const LAST_LINE: i32 = 311;
/// `Def Scroll` numbers its zones from 1 to this.
pub const SCROLL_ZONES: usize = 10;

/// Marks a hidden screen in a saved picture and in the record of `Screen Base`.
pub(crate) const HIDDEN_FLAG: u16 = 0x8000;
/// The bit that tells `Physic(n)` from `Logic(n)`. Both have the sign bit set.
const PHYSIC_BIT: i32 = 1 << 30;

/// The two bitmaps of a screen. They are the same until `Double Buffer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffer {
    /// The one that is drawn on.
    Logic,
    /// The one on show.
    Physic,
}

impl Buffer {
    /// The value of `Logic(screen)` or `Physic(screen)`. Screen -1 is the current one.
    pub fn code(self, screen: i32) -> i32 {
        match self {
            Self::Logic => (screen | i32::MIN) & !PHYSIC_BIT,
            Self::Physic => screen | i32::MIN | PHYSIC_BIT,
        }
    }
}

/// An area that `Scroll` moves, and by how much.
#[derive(Clone, Copy, Debug)]
pub struct ScrollZone {
    pub area: Rect,
    pub step: (i32, i32),
}

pub struct Screens {
    screens: [Option<Box<Screen>>; ALL_SCREENS],
    /// The open screens' numbers, from front to back.
    order: Vec<usize>,
    current: Option<usize>,
    /// Whether the copper list no longer matches the screens.
    stale: bool,
    /// Whether a stale list is rebuilt without `View`.
    pub auto_view: bool,
    /// The colour of lines without a screen.
    pub background: u16,
    /// What a new screen starts with.
    pub default_palette: Colours,
    pub rainbows: [Option<Rainbow>; RAINBOWS],
    pub scroll_zones: [Option<ScrollZone>; SCROLL_ZONES],

    effects: colours::Effects,
    copper: copper::Lists,
    undrawn: printing::Undrawn,
    /// The bitmaps of closed screens, which the beam may still be showing.
    retired: Vec<Bitmap>,
}

impl Default for Screens {
    fn default() -> Self {
        Self {
            screens: Default::default(),
            order: Vec::new(),
            current: None,
            stale: true,
            auto_view: true,
            background: 0,
            default_palette: colours::DEFAULT_PALETTE,
            rainbows: Default::default(),
            scroll_zones: Default::default(),

            effects: Default::default(),
            copper: Default::default(),
            undrawn: Default::default(),
            retired: Vec::new(),
        }
    }
}

/// `number` as that of a program's screen, or "Valid screen numbers range 0 to 7".
pub fn screen_number(number: i32) -> Result<usize> {
    within_or(ErrorCode::BAD_SCREEN_NUMBER, number, ..USER_SCREENS)
}

#[cold]
fn not_open(number: usize) -> Stop {
    ErrorCode::SCREEN_NOT_OPENED.with(format_args!("there is no screen {number}"))
}

impl Screens {
    /// The screen with this number, or "Screen not opened".
    #[inline]
    pub fn screen(&self, number: usize) -> Result<&Screen> {
        let screen = self.screens.get(number).and_then(Option::as_deref);
        screen.ok_or_else(|| not_open(number))
    }

    #[inline]
    pub fn screen_mut(&mut self, number: usize) -> Result<&mut Screen> {
        let screen = self.screens.get_mut(number).and_then(Option::as_deref_mut);
        screen.ok_or_else(|| not_open(number))
    }

    /// The number of the screen that keywords act on, or "Screen not opened".
    #[inline]
    pub fn current_number(&self) -> Result<usize> {
        Ok(self.current.ok_or(ErrorCode::SCREEN_NOT_OPENED)?)
    }

    #[inline]
    pub fn current(&self) -> Result<&Screen> {
        self.screen(self.current_number()?)
    }

    #[inline]
    pub fn current_mut(&mut self) -> Result<&mut Screen> {
        self.screen_mut(self.current_number()?)
    }

    /// The screen that a program names, or the current one if it names none.
    pub fn named_or_current(&self, number: Option<i32>) -> Result<&Screen> {
        match number {
            Some(number) => self.screen(screen_number(number)?),
            None => self.current(),
        }
    }

    /// The screen and bitmap that a screen number, `Logic`, `Physic`, `Logic(n)` or `Physic(n)`
    /// stands for.
    pub fn resolve(&self, code: i32) -> Result<(&Screen, Bitmap)> {
        if code >= 0 {
            let screen = self.screen(within(code, ..USER_SCREENS)?)?;
            return Ok((screen, screen.logic));
        }
        let screen = match code as i16 {
            ..0 => self.current()?,
            number => self.screen(within(number.into(), ..USER_SCREENS)?)?,
        };
        Ok((screen, if code & PHYSIC_BIT == 0 { screen.logic } else { screen.physic }))
    }

    /// Makes a screen the current one. A clone cannot be.
    pub fn select(&mut self, number: usize) -> Result {
        require(!self.screen(number)?.is_clone, ErrorCode::ILLEGAL_SCREEN_PARAMETER)?;
        self.current = Some(number);
        Ok(())
    }

    /// The open screens, from front to back.
    pub fn screens(&self) -> impl Iterator<Item = &Screen> + Clone {
        self.order.iter().filter_map(|&number| self.screens[number].as_deref())
    }

    /// The open screens, by number.
    pub(crate) fn screens_mut(&mut self) -> impl Iterator<Item = &mut Screen> {
        self.screens.iter_mut().filter_map(Option::as_deref_mut)
    }

    /// The frontmost of the program's screens at a hardware position, not counting those in
    /// front of screen `from`.
    pub fn screen_at(&self, x: i32, y: i32, from: Option<usize>) -> Option<&Screen> {
        self.screens()
            .skip_while(|screen| from.is_some_and(|from| screen.number != from))
            .filter(|screen| screen.number < USER_SCREENS && !screen.hidden)
            .find(|screen| screen.window().contains(x, y))
    }

    pub fn bring_to_front(&mut self, number: usize) -> Result {
        self.take_from_order(number)?;
        self.order.insert(0, number);
        Ok(())
    }

    pub fn send_to_back(&mut self, number: usize) -> Result {
        self.take_from_order(number)?;
        self.order.push(number);
        Ok(())
    }

    fn take_from_order(&mut self, number: usize) -> Result {
        self.screen(number)?;
        self.order.retain(|&other| other != number);
        self.invalidate();
        Ok(())
    }

    /// Where a screen is to be shown, for changing. The change appears at the next rebuild.
    pub fn place(&mut self, number: usize) -> Result<&mut Placement> {
        self.invalidate();
        Ok(&mut self.screen_mut(number)?.requested)
    }

    /// Notes that the copper list must be rebuilt.
    #[inline]
    pub fn invalidate(&mut self) {
        self.stale = true;
    }

    /// Swaps a screen's two bitmaps. The display follows at the next vertical blank.
    pub fn swap_buffers(&mut self, number: usize) -> Result {
        self.screen_mut(number)?.swap_buffers();
        Ok(())
    }

    /// Swaps the bitmaps of all the program's screens.
    pub fn swap_all_buffers(&mut self) {
        self.screens[..USER_SCREENS].iter_mut().flatten().for_each(|screen| screen.swap_buffers());
    }

    /// Puts back the settings that a program finds, and takes the copper back from it.
    pub fn restore_settings(&mut self, amiga: &mut Amiga) -> Result {
        self.install_copper_lists(amiga)?;
        self.rainbows = Default::default();
        self.scroll_zones = Default::default();
        self.default_palette = colours::DEFAULT_PALETTE;
        self.background = 0;
        self.auto_view = true;
        Ok(())
    }

    /// The display's part of the vertical blank.
    pub fn vertical_blank(&mut self, amiga: &mut Amiga) {
        self.free_retired_bitmaps(amiga);
        self.start_copper_list(amiga);
        self.step_colour_effects(amiga);
        self.exchange_records(amiga);
    }

    /// The display's part of the housekeeping. It comes after that of bobs and sprites.
    pub fn update(&mut self, amiga: &mut Amiga) {
        if self.stale && self.auto_view {
            self.rebuild_copper_list(amiga);
        }
    }
}
