//! Drawing and text on the current screen. Autoback is for the caller to heed.

use amiga::Amiga;
use amos_vm::{ErrorCode, Result};

use super::Screens;
use super::zones::Zone;
use crate::banks::Banks;
use crate::bitmaps::Bitmap;
use crate::cost;
use crate::drawing::{Canvas, Graphics, Painter, Pattern, Slider, SliderLook};
use crate::text::{Area, CELL, Effects, Glyph, Printer, Window, Windows};

impl Screens {
    /// The current screen's drawing settings.
    #[inline]
    pub fn graphics(&mut self) -> Result<&mut Graphics> {
        Ok(&mut self.current_mut()?.graphics)
    }

    /// Lets drawing reach all of the current screen.
    pub fn unclip(&mut self) -> Result {
        let screen = self.current_mut()?;
        screen.graphics.clip = [0..screen.width(), 0..screen.height()];
        Ok(())
    }

    /// Draws on the current screen's logical bitmap, whatever its Autoback mode.
    #[inline]
    pub fn paint_logic<T>(
        &mut self,
        amiga: &mut Amiga,
        draw: impl FnOnce(&mut Painter) -> T,
    ) -> Result<T> {
        self.paint_on(amiga, self.current()?.logic, draw)
    }

    /// Draws with the current screen's settings on one of its bitmaps.
    #[inline]
    pub fn paint_on<T>(
        &mut self,
        amiga: &mut Amiga,
        bitmap: Bitmap,
        draw: impl FnOnce(&mut Painter) -> T,
    ) -> Result<T> {
        let screen = self.current_mut()?;
        // The graphics library hears of reordered planes only when buffers are swapped.
        let is_told = screen.is_double_buffered();
        let bitmap = if is_told { bitmap } else { bitmap.in_memory_order() };
        let graphics = &mut screen.graphics;
        let mut painter = Painter { canvas: Canvas::new(amiga.chips.ram_mut(), bitmap), graphics };
        let result = draw(&mut painter);
        let micros = painter.canvas.micros;
        amiga.spend(micros);
        Ok(result)
    }

    /// Draws a slider on the current screen with the looks of its track and of its knob.
    pub fn draw_slider(
        &mut self,
        amiga: &mut Amiga,
        banks: &Banks,
        slider: &Slider,
        looks: [SliderLook; 2],
    ) -> Result {
        let patterns =
            looks.map(|look| Pattern::numbered(amiga, banks, look.pattern).unwrap_or_default());
        self.paint_logic(amiga, |painter| painter.slider(slider, looks, &patterns))
    }

    /// Draws straight onto the bitmap that is on show.
    pub(crate) fn paint_physic(
        &mut self,
        amiga: &mut Amiga,
        draw: impl FnOnce(&mut Painter),
    ) -> Result {
        self.paint_on(amiga, self.current()?.physic, draw)
    }

    /// The current window of the current screen.
    pub fn window(&self) -> Result<&Window> {
        Ok(&self.current()?.windows.current)
    }

    /// Works on the current screen's windows while their cursor is off its logical bitmap.
    pub fn change_windows(
        &mut self,
        amiga: &mut Amiga,
        change: impl FnOnce(&mut Windows, &mut Canvas) -> Result,
    ) -> Result {
        self.change_windows_on(amiga, self.current()?.logic, change)
    }

    fn change_windows_on(
        &mut self,
        amiga: &mut Amiga,
        bitmap: Bitmap,
        change: impl FnOnce(&mut Windows, &mut Canvas) -> Result,
    ) -> Result {
        let windows = &mut self.current_mut()?.windows;
        let mut canvas = Canvas::new(amiga.chips.ram_mut(), bitmap);
        windows.hide_cursor(&mut canvas);
        let result = change(windows, &mut canvas);
        windows.show_cursor(&mut canvas);
        let micros = cost::TEXT_CALL + canvas.micros;
        amiga.spend(micros);
        result
    }

    /// Makes the zone of a `Zone$`.
    pub fn set_text_zone(&mut self, number: u8, cells: Area) -> Result {
        let zones = &mut self.current_mut()?.zones;
        let (x, y) = (cells.bytes(), cells.lines());
        // The bottom edge is one line too low, as in AMOS.
        let [from, to] = [[x.start * CELL, y.start], [x.end * CELL - 1, y.end]]
            .map(|corner| corner.map(|n| n as i32));
        *zones.slot(number.into()).ok_or(ErrorCode::ILLEGAL_TEXT_WINDOW_PARAMETER)? =
            Zone::new(from, to);
        Ok(())
    }

    /// Takes the cursor off the logical bitmap, without the delay of Autoback.
    pub(crate) fn turn_cursor_off(&mut self, amiga: &mut Amiga) -> Result {
        self.change_windows(amiga, |windows, _| {
            windows.current.cursor.is_on = false;
            Ok(())
        })
    }

    pub fn set_cursor_shape(&mut self, amiga: &mut Amiga, shape: Glyph) -> Result {
        self.change_windows(amiga, |windows, _| {
            windows.current.cursor.shape = shape;
            Ok(())
        })
    }

    /// `Cls` without a colour: only window 0 remains, and is cleared.
    pub fn clear_windows(&mut self, amiga: &mut Amiga) -> Result {
        self.change_windows(amiga, Windows::clear)
    }

    /// Prints in the current window on one of the screen's bitmaps.
    pub fn print_on(
        &mut self,
        amiga: &mut Amiga,
        bitmap: Bitmap,
        effects: &mut Effects,
        print: impl FnOnce(&mut Printer) -> Result,
    ) -> Result {
        self.change_windows_on(amiga, bitmap, |windows, canvas| {
            print(&mut Printer { canvas, window: &mut windows.current, effects, backlog: None })
        })
    }
}
