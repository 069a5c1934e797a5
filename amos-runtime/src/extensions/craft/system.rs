//! The machine, the Workbench and the shell.

use amos_syntax::Action::Intrinsic;
use amos_syntax::Intrinsic::Constant;
use amos_syntax::Keyword;
use amos_system::memory;
use amos_system::screens::LAST_LINE;
use amos_vm::{Result, Stop, within};
use ocs::Beam;

use super::Craft;
use super::memory::even_address;
use crate::commands::NO_EFFECT;
use crate::parts::Amos;
use crate::sequences::{autoback, console};
use crate::table::keywords;

/// The length of Intuition's `Preferences`.
const PREFERENCES_BYTES: usize = 232;
/// Those of Workbench 1.3 that are not 0, as words from an offset.
const USUAL_PREFERENCES: [(usize, &[u16]); 5] = [
    // The font's height and the printer's port, then the serial rate.
    (0, &[0x0800, 5]),
    // The keys' repeat time and delay, and a double click: each in seconds and microseconds.
    (4, &[0, 0, 0, 50_000, 0, 0, 0x9, 0x27C0, 0, 1, 0x7, 0xA120]),
    // The pointer's hot spot, colours and speed.
    (100, &[0xFF00, 0xD22, 0x000, 0xFCA, 1]),
    // The Workbench's colours.
    (110, &[0x05A, 0xFFF, 0x002, 0xF80]),
    // The corner of the display.
    (120, &[129, 44]),
];

pub(super) struct Settings {
    priority: i8,
    preferences: [u8; PREFERENCES_BYTES],
}

impl Default for Settings {
    fn default() -> Self {
        let mut preferences = [0; PREFERENCES_BYTES];
        for (offset, words) in USUAL_PREFERENCES {
            let bytes = words.iter().flat_map(|word| word.to_be_bytes());
            preferences[offset..].iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
        }
        Self { priority: 0, preferences }
    }
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// The colour that `Ink` has chosen for drawing.
    "Gr Ink" {
        0x0A60 "-> int" => |amos: &mut Amos| amos.screens.graphics().map(|it| i32::from(it.ink)),
    }
    /// The colour that `Ink` has chosen for the background.
    "Gr Back" {
        0x0A6C "-> int" => |amos: &mut Amos| amos.screens.graphics().map(|it| i32::from(it.paper)),
    }
    /// The colour that `Ink` has chosen for outlines.
    "Gr Border" {
        0x0A7A "-> int" => |amos: &mut Amos| amos.screens.graphics().map(|it| i32::from(it.outline)),
    }
    /// Draws text like `Text`, in the middle of the screen's width.
    "Gr Centre" { 0x0A8A "y,text$" => centre }
    /// The mouse buttons that are held, as the hardware shows them: 1 left, 2 right, 4 middle.
    "Hw Mouse Key" {
        0x0A32 "-> int" [Polls] => |amos: &mut Amos| i32::from(amos.input.mouse.buttons().bits()),
    }
    /// The line that the beam is on, from 0 to 312.
    "Y Beam" { 0x0A44 "-> int" => |amos: &mut Amos| i32::from(amos.amiga.clock.beam().line) }
    /// Waits until the beam has reached a line, unless it is already past it.
    "Beam Wait" { 0x0A50 "line" => wait_for_beam }
    /// Restarts the machine as if it had been switched off. Here it ends the program.
    "Hard Reset" { 0x0A12 "" [Leaves] => reset }
    /// Restarts the machine. Here it ends the program.
    "Warm Reset" { 0x0A22 "" [Leaves] => reset }
    /// Whether there is a shell to print to, as there is with `copperfall run`.
    "Cli Here" { 0x0AEA "-> int" => |amos: &mut Amos| amos.console.is_some() }
    /// Prints to the shell, if there is one.
    "Cli Print" { 0x08BE "text$" [Prints] => console::show }
    /// Runs an AmigaDOS command.
    "Cli Execute" { 0x08AC "command$" }
    /// Opens the Workbench again. No effect here.
    "Open Workbench" { 0x0876 ""; NO_EFFECT }
    /// Shows the Workbench in front of the system's other screens. No effect here.
    "Wb To Front" { 0x089A ""; NO_EFFECT }
    /// Shows the Workbench behind the system's other screens. No effect here.
    "Wb To Back" { 0x088A ""; NO_EFFECT }
    /// Lets other tasks run again. No effect here.
    "Multi On" { 0x092C ""; NO_EFFECT }
    /// Keeps other tasks from running. No effect here.
    "Multi Off" { 0x093A ""; NO_EFFECT }
    /// The address of the AMOS interpreter's own variables.
    "Amos Base" { 0x0A9C "-> int" }
    /// Whether this is AMOS Professional, which it is.
    "Amos Pro" { 0x0AF8 "-> int"; Intrinsic(Constant(-1)) }
    /// CRAFT's version times 100.
    "Craft Version" { 0x0AAC "-> int"; Intrinsic(Constant(100)) }
};

pub(super) static SETTINGS: &[Keyword] = keywords! {
    with_state;

    /// Sets the program's priority, from -128 to 127. There is no other task here to yield to.
    "Set Amos Pri" {
        0x094A "priority" => |craft: &mut Craft, _: &mut Amos, priority: i32| {
            within(priority, ..).map(|priority| craft.system.priority = priority)
        },
    }
    /// The program's priority.
    "Amos Pri" {
        0x095E "-> int" => |craft: &mut Craft, _: &mut Amos| i32::from(craft.system.priority),
    }
    /// Copies the usual preferences of Workbench 1.3 to memory or a bank.
    "Wb Def Prefs" {
        0x096C "address,length" => |_: &mut Craft, amos: &mut Amos, address: i32, length: i32| {
            Settings::default().copy_to(amos, address, length)
        },
    }
    /// Copies the Workbench's preferences to memory or a bank.
    "Wb Prefs" {
        0x0982 "address,length" => |craft: &mut Craft, amos: &mut Amos, address: i32, length: i32| {
            craft.system.copy_to(amos, address, length)
        },
    }
    /// Sets the Workbench's preferences from memory or a bank. Here only `Wb Prefs` sees them.
    "Set Wb Prefs" {
        0x09AC "address,length" => set_preferences,
        0x0994 "address,length,announce" => set_preferences,
    }
};

impl Settings {
    fn copy_to(&self, amos: &mut Amos, address: i32, length: i32) -> Result {
        let (address, length) = (even_address(amos, address)?, within(length, 0..)?);
        amos.amiga.write(address, &self.preferences[..PREFERENCES_BYTES.min(length)]);
        Ok(())
    }
}

fn set_preferences(
    craft: &mut Craft,
    amos: &mut Amos,
    address: i32,
    length: i32,
    _announce: Option<i32>,
) -> Result {
    let (address, length) = (even_address(amos, address)?, within(length, 0..)?);
    let bytes = memory::read(&mut amos.amiga, address, PREFERENCES_BYTES.min(length))?;
    craft.system.preferences[..bytes.len()].copy_from_slice(&bytes);
    Ok(())
}

fn centre(amos: &mut Amos, y: Option<i32>, text: &[u8]) -> Result {
    let screen = amos.screens.current_mut()?;
    let (left, cursor) =
        ((screen.width() - screen.graphics.font.length(text)) >> 1, screen.graphics.cursor);
    screen.graphics.locate(Some(left), y);
    autoback::paint(amos, |painter| painter.text(text))?;
    amos.screens.graphics()?.cursor = cursor;
    Ok(())
}

fn wait_for_beam(amos: &mut Amos, line: i32) -> Result {
    amos.amiga.clock.wait_for(Beam::new(within(line, ..=LAST_LINE as u16)?, 0));
    Ok(())
}

fn reset(_: &mut Amos) -> Result {
    Err(Stop::End)
}
