//! The two 8520 CIAs: ports, timers, time of day and interrupt flags. A chip catches up with the
//! clock only when it is touched.
//!
//! Not modelled: the `CNT` pin, the timers' outputs on port B, and whatever is plugged into the
//! disk, serial and parallel ports.

mod time_of_day;
mod timer;

use std::ops::Range;

use ocs::Beam;
use time_of_day::TimeOfDay;
use timer::Timer;

/// Both chips answer all over this range, each on its own half of the data bus.
const ADDRESSES: Range<u32> = 0xBF_0000..0xC0_0000;

pub(crate) const PORT_A: u8 = 0x0;
const PORT_B: u8 = 0x1;
const DIRECTION_A: u8 = 0x2;
const DIRECTION_B: u8 = 0x3;
const TIMER_A_LOW: u8 = 0x4;
const TIMER_A_HIGH: u8 = 0x5;
const TIMER_B_LOW: u8 = 0x6;
const TIMER_B_HIGH: u8 = 0x7;
const TIME_LOW: u8 = 0x8;
const TIME_HIGH: u8 = 0xA;
pub(crate) const SERIAL_DATA: u8 = 0xC;
const INTERRUPT_CONTROL: u8 = 0xD;
const CONTROL_A: u8 = 0xE;
const CONTROL_B: u8 = 0xF;

/// In either control register: the timer counts pulses of `CNT`, which never come.
const COUNTS_PULSES: u8 = 0x20;
/// In control register B: the timer counts timer A's underflows; the time's registers set the
/// alarm.
const COUNTS_TIMER_A: u8 = 0x40;
const WRITES_ALARM: u8 = 0x80;
/// Read: a flag is set that the mask lets through. Written: the mask's bits are set, not cleared.
const INTERRUPT_SET: u8 = 0x80;
/// The timers count at the 68000's E clock.
const COLOUR_CLOCKS_PER_TICK: u64 = 5;
/// The flag that a whole byte has come in from the serial line.
const SERIAL_FLAG: u8 = 0x08;

/// One of the two CIAs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    /// At `$BFE001`, with the keyboard and the fire buttons.
    A,
    /// At `$BFD000`.
    B,
}

impl Chip {
    /// The address of its interrupt control register.
    pub fn interrupt_control(self) -> u32 {
        [0xBF_E001, 0xBF_D000][self as usize] + (u32::from(INTERRUPT_CONTROL) << 8)
    }
}

/// The chip and the register that answer at `address`, such as `$BFE001` or `$BFD800`.
pub(crate) fn decode(address: u32) -> Option<(Chip, u8)> {
    let (chip, deselected) = if address & 1 == 1 { (Chip::A, 0x1000) } else { (Chip::B, 0x2000) };
    (ADDRESSES.contains(&address) && address & deselected == 0)
        .then_some((chip, (address >> 8) as u8 & 0xF))
}

pub(crate) struct Cias([Cia; 2]);

impl Default for Cias {
    /// The operating system keeps its time with CIA-A's timers, and leaves CIA-B's to programs.
    fn default() -> Self {
        Self([
            Cia {
                mask: SERIAL_FLAG,
                ..Cia::new(Timer::RUNNING, Beam::CLOCKS_PER_FRAME.into(), [0x03, 0x00])
            },
            Cia::new(Timer::STOPPED, Beam::CLOCKS_PER_LINE.into(), [0xC0, 0xFF]),
        ])
    }
}

impl Cias {
    /// A chip as it is so many colour clocks from the start.
    pub(crate) fn at(&mut self, chip: Chip, now: u64) -> &mut Cia {
        let cia = &mut self.0[chip as usize];
        cia.advance_to(now);
        cia
    }

    pub(crate) fn may_interrupt(&self, chip: Chip) -> bool {
        self.0[chip as usize].mask != 0
    }
}

pub(crate) struct Cia {
    /// The colour clock that it has reached.
    now: u64,
    ports: [u8; 2],
    /// A set bit makes a port's pin an output.
    directions: [u8; 2],
    timers: [Timer; 2],
    time: TimeOfDay,
    /// The colour clocks in one count of `time`.
    time_unit: u64,
    serial: u8,
    /// What was last on the serial line.
    received: u8,
    /// From bit 0: timer A, timer B, the alarm and the serial line.
    flags: u8,
    pub(crate) mask: u8,
}

impl Cia {
    fn new(timer: Timer, time_unit: u64, directions: [u8; 2]) -> Self {
        Self {
            now: 0,
            ports: [u8::MAX; 2],
            directions,
            timers: [timer; 2],
            time: TimeOfDay::default(),
            time_unit,
            serial: 0,
            received: u8::MAX,
            flags: 0,
            mask: 0,
        }
    }

    fn advance_to(&mut self, now: u64) {
        let (before, now) = (self.now, now.max(self.now));
        self.now = now;
        let elapsed = |unit: u64| now / unit - before / unit;
        let ticks = |timer: &Timer| match timer.control() & COUNTS_PULSES {
            0 => elapsed(COLOUR_CLOCKS_PER_TICK),
            _ => 0,
        };
        let [a, b] = &mut self.timers;
        let a_underflows = a.advance(ticks(a));
        let is_chained = b.control() & COUNTS_TIMER_A != 0;
        let b_underflows = b.advance(if is_chained { a_underflows } else { ticks(b) });
        let rings = self.time.advance(elapsed(self.time_unit));
        self.flags |=
            u8::from(a_underflows > 0) | u8::from(b_underflows > 0) << 1 | u8::from(rings) << 2;
    }

    pub(crate) fn receive(&mut self, byte: u8) {
        if std::mem::replace(&mut self.received, byte) != byte {
            self.flags |= SERIAL_FLAG;
        }
    }

    pub(crate) fn change_flags(&mut self, bits: u8) -> u8 {
        let flags = if bits & INTERRUPT_SET == 0 { self.flags & !bits } else { self.flags | bits };
        std::mem::replace(&mut self.flags, flags & !INTERRUPT_SET)
    }

    pub(crate) fn is_interrupting(&self) -> bool {
        self.flags & self.mask != 0
    }

    pub(crate) fn read(&mut self, register: u8) -> u8 {
        let from = |first: u8| usize::from(register - first);
        match register {
            // An input that nothing drives is pulled high.
            PORT_A | PORT_B => self.ports[from(PORT_A)] | !self.directions[from(PORT_A)],
            DIRECTION_A | DIRECTION_B => self.directions[from(DIRECTION_A)],
            TIMER_A_LOW | TIMER_A_HIGH => self.timers[0].count()[from(TIMER_A_LOW)],
            TIMER_B_LOW | TIMER_B_HIGH => self.timers[1].count()[from(TIMER_B_LOW)],
            TIME_LOW..=TIME_HIGH => self.time.read(from(TIME_LOW)),
            SERIAL_DATA => self.serial,
            INTERRUPT_CONTROL => {
                let flags = std::mem::take(&mut self.flags);
                if flags & self.mask == 0 { flags } else { flags | INTERRUPT_SET }
            }
            CONTROL_A | CONTROL_B => self.timers[from(CONTROL_A)].control(),
            _ => 0,
        }
    }

    pub(crate) fn write(&mut self, register: u8, byte: u8) {
        let from = |first: u8| usize::from(register - first);
        match register {
            PORT_A | PORT_B => self.ports[from(PORT_A)] = byte,
            DIRECTION_A | DIRECTION_B => self.directions[from(DIRECTION_A)] = byte,
            TIMER_A_LOW => self.timers[0].write_low(byte),
            TIMER_A_HIGH => self.timers[0].write_high(byte),
            TIMER_B_LOW => self.timers[1].write_low(byte),
            TIMER_B_HIGH => self.timers[1].write_high(byte),
            TIME_LOW..=TIME_HIGH if self.timers[1].control() & WRITES_ALARM != 0 => {
                self.time.write_alarm(from(TIME_LOW), byte);
            }
            TIME_LOW..=TIME_HIGH => self.time.write(from(TIME_LOW), byte),
            SERIAL_DATA => self.serial = byte,
            INTERRUPT_CONTROL if byte & INTERRUPT_SET != 0 => self.mask |= byte,
            INTERRUPT_CONTROL => self.mask &= !byte,
            CONTROL_A | CONTROL_B => self.timers[from(CONTROL_A)].write_control(byte),
            _ => {}
        }
    }
}
