//! A CIA's 24-bit counter of frames or lines, with its alarm. Byte 0 is the lowest.

const MODULUS: u64 = 1 << 24;
const HIGH_BYTE: usize = 2;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeOfDay {
    count: u32,
    alarm: u32,
    /// Reading the high byte holds what is read, until the low byte is.
    held: Option<u32>,
    /// Writing the high byte stops it, until the low byte is written.
    is_stopped: bool,
}

impl TimeOfDay {
    /// Counts up, and gives whether it has reached the alarm.
    pub(super) fn advance(&mut self, ticks: u64) -> bool {
        if self.is_stopped {
            return false;
        }
        let before_alarm = u64::from(self.alarm.wrapping_sub(self.count + 1)) % MODULUS;
        self.count = ((u64::from(self.count) + ticks) % MODULUS) as u32;
        ticks > before_alarm
    }

    pub(super) fn read(&mut self, index: usize) -> u8 {
        let count = self.held.unwrap_or(self.count);
        match index {
            0 => self.held = None,
            HIGH_BYTE => self.held = Some(count),
            _ => {}
        }
        count.to_le_bytes()[index]
    }

    pub(super) fn write(&mut self, index: usize, byte: u8) {
        set_byte(&mut self.count, index, byte);
        match index {
            0 => self.is_stopped = false,
            HIGH_BYTE => self.is_stopped = true,
            _ => {}
        }
    }

    pub(super) fn write_alarm(&mut self, index: usize, byte: u8) {
        set_byte(&mut self.alarm, index, byte);
    }
}

fn set_byte(number: &mut u32, index: usize, byte: u8) {
    let mut bytes = number.to_le_bytes();
    bytes[index] = byte;
    *number = u32::from_le_bytes(bytes);
}
