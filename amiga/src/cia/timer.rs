//! One of a CIA's two 16-bit interval timers.

/// The bits of a control register.
const START: u8 = 0x01;
const ONE_SHOT: u8 = 0x08;
/// A strobe, which always reads as 0.
const LOAD: u8 = 0x10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Timer {
    count: u16,
    /// What the count starts again from.
    latch: u16,
    control: u8,
}

impl Timer {
    pub(super) const STOPPED: Self = Self { count: u16::MAX, latch: u16::MAX, control: 0 };
    pub(super) const RUNNING: Self = Self { control: START, ..Self::STOPPED };

    /// The low byte and the high byte.
    pub(super) fn count(&self) -> [u8; 2] {
        self.count.to_le_bytes()
    }

    pub(super) fn control(&self) -> u8 {
        self.control
    }

    /// Counts down, and gives how often it has passed zero.
    pub(super) fn advance(&mut self, ticks: u64) -> u64 {
        if self.control & START == 0 {
            return 0;
        }
        let Some(after_first) = ticks.checked_sub(u64::from(self.count) + 1) else {
            self.count -= ticks as u16;
            return 0;
        };
        self.count = self.latch;
        if self.control & ONE_SHOT != 0 {
            self.control &= !START;
            return 1;
        }
        let period = u64::from(self.latch) + 1;
        self.count -= (after_first % period) as u16;
        1 + after_first / period
    }

    pub(super) fn write_low(&mut self, byte: u8) {
        self.latch = self.latch & 0xFF00 | u16::from(byte);
    }

    /// This loads a timer that is stopped, and loads and starts one that is to run once.
    pub(super) fn write_high(&mut self, byte: u8) {
        self.latch = u16::from_be_bytes([byte, self.latch as u8]);
        if self.control & (START | ONE_SHOT) != START {
            self.count = self.latch;
        }
        if self.control & ONE_SHOT != 0 {
            self.control |= START;
        }
    }

    pub(super) fn write_control(&mut self, byte: u8) {
        self.control = byte & !LOAD;
        if byte & LOAD != 0 {
            self.count = self.latch;
        }
    }
}
