//! Opening, cloning, pairing and closing screens.

use amiga::{Amiga, Ram};
use amos_vm::{ErrorCode, Result, require};

use super::screen::Dual;
use super::{Autoback, Format, Placement, Screen, Screens, USER_SCREENS};
use crate::bitmaps::{Bitmap, Rect, clear_area};
use crate::drawing::{Canvas, Graphics};
use crate::text::Windows;
use crate::{cost, memory};

/// BPLCON2 with all sprites in front of both playfields.
const SPRITES_IN_FRONT: u16 = 0o44;
/// The BPLCON2 bit that puts the second playfield in front.
const SECOND_IN_FRONT: u16 = 0x40;
/// AMOS's "screen already opened", which has no message of its own.
const SCREEN_IN_USE: ErrorCode = ErrorCode(46);

/// The colour that a new screen is filled with.
pub(super) fn paper(depth: usize) -> u8 {
    (depth > 1).into()
}

impl Screens {
    /// Reserves a blank bitmap in chip RAM. `width` is rounded up to a multiple of 16.
    pub(crate) fn allocate_bitmap(
        &mut self,
        amiga: &mut Amiga,
        width: u16,
        height: u16,
        depth: usize,
    ) -> Result<Bitmap> {
        let length = Bitmap::at(0, width, height, depth).length();
        let address = memory::allocate(amiga, Ram::Chip, length).or_else(|_| {
            self.free_retired_bitmaps(amiga);
            memory::allocate(amiga, Ram::Chip, length)
        })?;
        Ok(Bitmap::at(address, width, height, depth))
    }

    pub(super) fn free_retired_bitmaps(&mut self, amiga: &mut Amiga) {
        while let Some(bitmap) = self.retired.pop() {
            amiga.free(bitmap.address());
        }
    }

    /// Opens a screen whose number is free, in front and as the current one.
    pub fn open(&mut self, amiga: &mut Amiga, number: usize, format: Format) -> Result {
        let Format { width, height, depth, mode } = format;
        format.check()?;
        let bitmap = self.allocate_bitmap(amiga, width as u16 & !15, height as u16, depth)?;
        amiga.spend(cost::SCREEN_OPEN);
        // It is the text window that AMOS clears, and that has only whole rows of characters.
        clear_area(amiga, bitmap, Rect::sized(0, 0, bitmap.width(), height & !7), paper(depth));
        let mut windows = Windows::new(bitmap.row_bytes(), height as usize, depth);
        windows.show_cursor(&mut Canvas::new(amiga.chips.ram_mut(), bitmap));
        self.insert(Screen {
            number,
            mode,
            logic: bitmap,
            physic: bitmap,
            priorities: SPRITES_IN_FRONT,
            palette: self.default_palette,
            requested: Placement::initial(&bitmap, mode),
            graphics: Graphics::new(bitmap.width(), height, windows.current.colours()),
            windows,
            ..Screen::default()
        })?;
        self.select(number)
    }

    /// Shows the current screen a second time, as screen `number`.
    pub fn open_clone(&mut self, number: usize) -> Result {
        let original = self.current()?;
        if self.screen(number).is_ok() {
            return Err(SCREEN_IN_USE.with(format_args!("screen {number} is already open")));
        }
        self.insert(Screen {
            number,
            mode: original.mode,
            logic: original.logic,
            physic: original.physic,
            priorities: original.priorities,
            palette: original.palette,
            hidden: original.hidden,
            is_clone: true,
            requested: original.requested,
            shown: original.shown,
            ..Screen::default()
        })
    }

    pub fn close(&mut self, amiga: &mut Amiga, number: usize) -> Result {
        self.screen(number)?;
        self.effects.stop_all(number);
        if let Some(record) = self.screen_mut(number)?.record.take() {
            amiga.free(record.address);
        }
        self.remove(number)?;
        self.rebuild_copper_list(amiga);
        amiga.spend(cost::SCREEN_CLOSE);
        Ok(())
    }

    /// Gives the current screen, which has one bitmap, a second with the same picture.
    pub fn add_second_bitmap(&mut self, amiga: &mut Amiga) -> Result {
        let shown = self.current()?.physic;
        let hidden = self.allocate_bitmap(
            amiga,
            shown.width() as u16,
            shown.height() as u16,
            shown.depth(),
        )?;
        hidden.copy_from(amiga.chips.ram_mut(), &shown, shown.bounds(), (0, 0), Bitmap::COPY);
        let screen = self.current_mut()?;
        screen.logic = hidden;
        screen.autoback = Autoback::Full;
        Ok(())
    }

    fn insert(&mut self, mut screen: Screen) -> Result {
        let number = screen.number;
        screen.settle();
        *self.screens.get_mut(number).ok_or(ErrorCode::BAD_SCREEN_NUMBER)? = Some(screen.into());
        self.bring_to_front(number)
    }

    fn remove(&mut self, number: usize) -> Result {
        self.take_from_order(number)?;
        let screen = self.screens[number].take().ok_or(ErrorCode::SCREEN_NOT_OPENED)?;
        if let Some(Dual::First(other) | Dual::Second(other)) = screen.dual {
            self.screen_mut(other)?.dual = None;
        }
        if !screen.is_clone {
            self.retired.push(screen.physic);
            self.retired.extend(screen.is_double_buffered().then_some(screen.logic));
        }
        if self.current == Some(number) {
            let eligible = |screen: &&Screen| !screen.is_clone && screen.number < USER_SCREENS;
            let next = self.screens().find(eligible).map(|screen| screen.number);
            self.current = next;
        }
        Ok(())
    }

    /// Hides or shows a screen. The second of a dual playfield goes with the first.
    pub fn set_hidden(&mut self, number: usize, hidden: bool) -> Result {
        let screen = self.screen_mut(number)?;
        screen.hidden = hidden || matches!(screen.dual, Some(Dual::Second(_)));
        self.invalidate();
        Ok(())
    }

    /// Shows screen `second` through colour 0 of screen `first`.
    pub fn pair(&mut self, first: usize, second: usize) -> Result {
        let (front, back) = (self.screen(first)?, self.screen(second)?);
        let deepest = if front.mode.hires { 2 } else { 3 };
        require(
            first != second
                && front.dual.or(back.dual).is_none()
                && front.mode == back.mode
                && front.depth() <= deepest
                && matches!(front.depth().checked_sub(back.depth()), Some(0 | 1)),
            ErrorCode::CANNOT_SET_DUAL_PLAYFIELD,
        )?;
        let front = self.screen_mut(first)?;
        front.dual = Some(Dual::First(second));
        front.priorities = (front.priorities | (front.priorities & 0o7) << 3) & 0o77;
        self.screen_mut(second)?.dual = Some(Dual::Second(first));
        self.set_hidden(second, true)
    }

    /// Puts one screen of a dual playfield in front of the other.
    pub fn set_dual_priority(&mut self, front: usize, back: usize) -> Result {
        match (self.screen(front)?.dual, self.screen(back)?.dual) {
            (Some(_), Some(Dual::Second(_))) if front != back => {
                self.screen_mut(front)?.priorities &= !SECOND_IN_FRONT;
            }
            (Some(_), Some(Dual::First(_))) if front != back => {
                self.screen_mut(back)?.priorities |= SECOND_IN_FRONT;
            }
            _ => return Err(ErrorCode::SCREEN_NOT_IN_DUAL_PLAYFIELD_MODE.into()),
        }
        self.invalidate();
        Ok(())
    }
}
