//! Where the system's data lies in RAM, and which addresses stand for its routines.

use amiga::{Amiga, Interrupt, SYSTEM_RAM};

use super::library::{Library, VERSION};

const fn in_ram(offset: u32) -> u32 {
    SYSTEM_RAM.start + offset
}

// The tops of three stacks.
pub(super) const SUPERVISOR_STACK: u32 = in_ram(0x2000);
pub(super) const USER_STACK: u32 = in_ram(0x8000);
pub(super) const ARGUMENTS: u32 = in_ram(0x9000);
pub(super) const MOST_ARGUMENTS: usize = 1024;
/// What `A5` points to. It starts with a list of routines for the vertical blank, which a zero ends.
pub(super) const DATA_ZONE: u32 = in_ram(0xB000);
pub(super) const BLANK_ROUTINES: u32 = 8;
const BASES_IN_DATA_ZONE: [(Library, i32); 3] =
    [(Library::DOS, 0x2B8), (Library::GRAPHICS, -0x18AE), (Library::INTUITION, -0x18A6)];
pub(super) const PROCESS: u32 = in_ram(0xE000);
/// Each holds the instruction that it is named for.
pub(super) const RTS: u32 = in_ram(0xE200);
pub(super) const RTE: u32 = RTS + 2;
/// Each library has a page, with its jump table below the middle and its base above.
const LIBRARIES: u32 = in_ram(0x1_0000);
const PAGE: u32 = 0x800;
const BASE_IN_PAGE: u32 = 0x500;
const NAME_IN_BASE: u32 = 0x2C0;
const JUMP_BYTES: usize = 6;
const JMP: [u8; 2] = [0x4E, 0xF9];
/// A copper list that does nothing, for code that puts the Workbench's back.
const EMPTY_COPPER_LIST: u32 = 0xFFC;

/// Nothing is there, but a jump to it is noticed.
const ROM: u32 = 0xF8_0000;
const ROM_AMOS: u32 = ROM + 0x1_0000;
const ROM_STEPS: u32 = ROM + 0x2_0000;
/// AMOS's tables of routines, whose addresses stand just below its data zone.
const AMOS_TABLES: [&str; 3] = [SY_CALL, "EcCall", "WiCall"];
pub(super) const SY_CALL: &str = "SyCall";

pub(super) const LEVELS: std::ops::RangeInclusive<u8> = 1..=6;

/// An address at which Rust takes over from the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// BASIC is running.
    Idle,
    /// The routine that BASIC called has returned.
    Return,
    /// Waits for the time that a function takes, and returns.
    Sleep,
    /// An interrupt's server has returned.
    NextServer,
    /// The system's handler of this level.
    Interrupt(u8),
    /// The function so many bytes below a library's base.
    Function(Library, u16),
    /// One of AMOS's own routines: its table and its number.
    Amos(&'static str, u32),
}

impl Entry {
    const STEPS: [Self; 4] = [Self::Idle, Self::Return, Self::Sleep, Self::NextServer];

    pub(super) fn at(address: u32) -> Option<Self> {
        let (page, offset) = ((address / PAGE % 32) as usize, address % PAGE);
        match address {
            ROM..ROM_AMOS => Some(Self::Function(Library::numbered(page)?, offset as u16)),
            ROM_AMOS..ROM_STEPS => Some(Self::Amos(AMOS_TABLES.get(page)?, offset / 4)),
            _ => {
                let mut all = Self::STEPS.into_iter().chain(LEVELS.map(Self::Interrupt));
                all.nth((address.checked_sub(ROM_STEPS)? / 2) as usize)
            }
        }
    }

    pub(super) fn address(self) -> u32 {
        match self {
            Self::Idle => ROM_STEPS,
            Self::Return => ROM_STEPS + 2,
            Self::Sleep => ROM_STEPS + 4,
            Self::NextServer => ROM_STEPS + 6,
            Self::Interrupt(level) => ROM_STEPS + 6 + 2 * u32::from(level),
            Self::Function(library, offset) => ROM + library.page() + u32::from(offset) % PAGE,
            Self::Amos(table, number) => {
                let page = AMOS_TABLES.iter().take_while(|&&other| other != table).count();
                ROM_AMOS + page as u32 * PAGE + number * 4
            }
        }
    }
}

impl Library {
    fn page(self) -> u32 {
        self.number() as u32 * PAGE
    }

    /// The address that opening it gives.
    pub fn base(self) -> u32 {
        LIBRARIES + self.page() + BASE_IN_PAGE
    }
}

/// The address of the vector of a level of interrupts, from the table's start.
pub(super) fn vector(level: u8) -> u32 {
    0x60 + 4 * u32::from(level)
}

/// Writes what a program finds in a machine that has booted.
pub(super) fn boot(amiga: &mut Amiga) {
    for library in Library::all() {
        let base = library.base();
        for offset in (JUMP_BYTES..BASE_IN_PAGE as usize).step_by(JUMP_BYTES) {
            let place = base - offset as u32;
            amiga.write(place, &JMP);
            amiga.set_long(place + 2, Entry::Function(library, offset as u16).address());
        }
        amiga.write(base + NAME_IN_BASE, library.name().as_bytes());
        amiga.set_long(base + 10, base + NAME_IN_BASE);
        amiga.write(base + 20, &VERSION.to_be_bytes());
    }
    let (exec, graphics) = (Library::EXEC.base(), Library::GRAPHICS.base());
    amiga.set_long(4, exec);
    // `MaxLocMem`, `ThisTask`, the two counts of nesting with `AttnFlags`, the rates of the beam
    // and the mains, and that of the CIAs' timers.
    amiga.set_long(exec + 62, ocs::CHIP_RAM_BYTES as u32);
    amiga.set_long(exec + 276, PROCESS);
    amiga.write(exec + 294, &[0xFF, 0xFF, 0, 3]);
    amiga.write(exec + 530, &[50, 50]);
    amiga.set_long(exec + 568, ocs::PAULA_HZ / 5);
    // `copinit`, `LOFlist`, and the flag for PAL.
    amiga.set_long(EMPTY_COPPER_LIST, 0xFFFF_FFFE);
    amiga.set_long(graphics + 38, EMPTY_COPPER_LIST);
    amiga.set_long(graphics + 50, EMPTY_COPPER_LIST);
    amiga.write(graphics + 207, &[4]);

    amiga.write(RTS, &[0x4E, 0x75, 0x4E, 0x73]);
    // The first routine is the Music extension's, so programs put theirs after it.
    amiga.write(DATA_ZONE, &[0; 4 * BLANK_ROUTINES as usize]);
    amiga.set_long(DATA_ZONE, RTS);
    for (library, offset) in BASES_IN_DATA_ZONE {
        amiga.set_long(DATA_ZONE.wrapping_add_signed(offset), library.base());
    }
    for (place, table) in (1..).zip(AMOS_TABLES) {
        amiga.set_long(DATA_ZONE - 4 * place, Entry::Amos(table, 0).address());
    }

    for level in LEVELS {
        amiga.set_long(vector(level), Entry::Interrupt(level).address());
    }
    amiga.chips.write(ocs::Register::INTENA, 0x7FFF);
    for source in [Interrupt::PORTS, Interrupt::VERTICAL_BLANK, Interrupt::EXTERNAL] {
        amiga.allow_interrupt(source, true);
    }
    amiga.allow_interrupts(true);
}
