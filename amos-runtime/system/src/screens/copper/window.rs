//! The display window, fetch and scroll registers for a screen.

use crate::screens::Screen;

/// DIWSTOP's x has a ninth bit that is always set, so a window that ends earlier is moved right.
const EARLIEST_STOP: i32 = 176;

/// A screen's horizontal extent as DIWSTRT counts it, which is one more than its hardware x.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    start: i32,
    width: i32,
    hires: bool,
}

/// The registers that read one or two playfields into a [`Window`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Fetch {
    pub(super) start: u16,
    pub(super) stop: u16,
    pub(super) modulos: [u16; 2],
    /// BPLCON1.
    pub(super) delays: u16,
}

impl Window {
    /// The screen's place, cut to what the hardware can fetch.
    pub(super) fn of(screen: &Screen) -> Self {
        let hires = screen.mode.hires;
        let latest_stop = if hires { 465 } else { 481 };
        let (mut start, mut width) = (screen.window().left + 1, screen.window().width());
        let stop = start + width;
        if stop >= latest_stop {
            width = latest_stop - 16 - start;
        } else if stop <= EARLIEST_STOP {
            start = EARLIEST_STOP - width;
        }
        Self { start, width, hires }
    }

    /// DIWSTRT and DIWSTOP. They span all lines: it is bitplane DMA that is switched on and off.
    pub(super) fn registers(self) -> (u16, u16) {
        (self.start as u16 | 0x0100, (self.start + self.width) as u16 & 0xFF | 0x3700)
    }

    /// How to fetch the odd and the even planes. For a plain screen, both are that screen.
    pub(super) fn fetch(self, playfields: [&Screen; 2]) -> Fetch {
        // The colour clocks and bytes of a fetch unit, which is 16 lowres or hires pixels' worth.
        let (clocks, early_bytes) = if self.hires { (4, 4) } else { (8, 2) };
        let start = ((self.start - 1 - 2 * clocks) >> 1) & -clocks;
        let stop = start + (self.width >> 1) - 8;
        let bytes = (self.width >> (4 - i32::from(self.hires))) * 2;

        // The playfields share a fetch, so neither can scroll finely unless both do.
        let fine = playfields.map(|screen| i32::from(screen.shown.offset_x & 15));
        let fine =
            if fine.contains(&0) { [0; 2] } else { fine.map(|x| x >> i32::from(self.hires)) };
        let starts_early = fine[1] != 0;
        let [odd, even] = if starts_early { fine.map(|x| 2 * clocks - x) } else { fine };
        let modulos = playfields.map(|screen| {
            let row = screen.physic.row_bytes() as i32;
            let other_field = if screen.mode.laced { row } else { 0 };
            ((row - bytes).max(0) + other_field - i32::from(starts_early) * early_bytes) as u16
        });
        Fetch {
            start: (start - i32::from(starts_early) * clocks) as u16,
            stop: stop as u16,
            modulos,
            delays: (even << 4 | odd) as u16,
        }
    }
}
