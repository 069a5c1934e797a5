//! Printing whose drawing is put off until something could see it.

use amiga::Amiga;
use amos_vm::Result;

use super::{Autoback, Screens};
use crate::cost;
use crate::drawing::Canvas;
use crate::text::{Backlog, Effects, Printer};

/// What is still to be drawn in the current window.
#[derive(Default)]
pub(super) struct Undrawn {
    backlog: Backlog,
    /// While there is any, the cursor is off the screen.
    is_any: bool,
}

impl Screens {
    /// Whether [`print_undrawn`](Self::print_undrawn) can take `text`.
    pub fn can_print_undrawn(&self, text: &[u8]) -> bool {
        self.current().is_ok_and(|screen| {
            screen.autoback != Autoback::Full
                && !screen.is_double_buffered()
                && self.undrawn.backlog.takes(&screen.windows.current, text)
        })
    }

    /// Prints, and charges for it. Until [`draw_text`](Self::draw_text), nothing else may use the
    /// screens, chip RAM or the beam.
    pub fn print_undrawn(
        &mut self,
        amiga: &mut Amiga,
        effects: &mut Effects,
        text: &[u8],
    ) -> Result {
        let number = self.current_number()?;
        let Some(screen) = self.screens[number].as_deref_mut() else {
            return Ok(());
        };
        let canvas = &mut Canvas::new(amiga.chips.ram_mut(), screen.logic);
        if !std::mem::replace(&mut self.undrawn.is_any, true) {
            screen.windows.hide_cursor(canvas);
        }
        let (window, backlog) = (&mut screen.windows.current, Some(&mut self.undrawn.backlog));
        let result = Printer { canvas, window, effects, backlog }.print(text);
        if window.cursor.is_on {
            canvas.charge_cursor();
        }
        let micros = cost::TEXT_CALL + canvas.micros;
        amiga.spend(micros);
        result
    }

    /// Draws what has been printed undrawn.
    #[inline]
    pub fn draw_text(&mut self, amiga: &mut Amiga) {
        if self.undrawn.is_any {
            self.draw_backlog(amiga);
        }
    }

    #[inline(never)]
    fn draw_backlog(&mut self, amiga: &mut Amiga) {
        self.undrawn.is_any = false;
        if let Some(screen) = self.current.and_then(|number| self.screens[number].as_deref_mut()) {
            let canvas = &mut Canvas::new(amiga.chips.ram_mut(), screen.logic);
            self.undrawn.backlog.draw(canvas, &screen.windows.current);
            screen.windows.show_cursor(canvas);
        }
    }
}
