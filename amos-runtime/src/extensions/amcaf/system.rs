//! The machine, its operating system, and the extensions themselves.

use std::collections::BTreeMap;

use amiga::Ram;
use amos_syntax::Action::Intrinsic;
use amos_syntax::Intrinsic::Constant;
use amos_syntax::Keyword;
use amos_system::audio::Audio;
use amos_system::memory;
use amos_vm::{Result, Stop, within};

use super::waves::{TURN, sine};
use super::{Amcaf, SLOT};
use crate::commands::NO_EFFECT;
use crate::extension::Extension;
use crate::parts::Amos;
use crate::sequences::console;
use crate::table::keywords;
use crate::world::World;

const LAST_SLOT: u8 = 26;
const MUSIC_SLOT: u8 = 1;
/// The size of AMCAF's data, and where its palettes, its pointer to the sines and those are.
const ZONE_BYTES: i32 = 9142;
const PALETTES: u32 = 1194;
const SINES: u32 = 1714;

/// The addresses that `Extbase` has given out, by slot.
pub(super) type Zones = BTreeMap<u8, u32>;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// The release of AMCAF that this one follows.
    "Amcaf Version$" {
        0x0016 "-> text" => |_: &mut Amos| b"AMCAF extension V1.50beta4 11-Jan-98 by Chris Hodges.".to_vec(),
    }
    /// The length of the block at `Amcaf Base`.
    "Amcaf Length" { 0x002A "-> int"; Intrinsic(Constant(ZONE_BYTES)) }
    /// The processor, which here is a 68000.
    "Cpu" { 0x060E "-> int"; Intrinsic(Constant(68000)) }
    /// The floating-point unit, or 0 for none, as here.
    "Fpu" { 0x0618 "-> int"; Intrinsic(Constant(0)) }
    /// Whether the chipset is AGA, which here it is not.
    "Aga Detect" { 0x1712 "-> int"; Intrinsic(Constant(0)) }
    /// The number of the shell that started AMOS, or 0 for Workbench, as here.
    "Amos Cli" { 0x09B4 "-> int"; Intrinsic(Constant(0)) }
    /// The name under which AMOS was started: here `AMOSPro`.
    "Command Name$" { 0x09C2 "-> text" => |_: &mut Amos| b"AMOSPro".to_vec() }
    /// Writes to the terminal of `copperfall run`. As from Workbench, it is lost without one.
    "Write Cli" { 0x0ED8 "text$" [Prints] => console::show }
    /// Restarts the Amiga. Here it ends the program.
    "Reset Computer" { 0x041A "" [Leaves] => |_: &mut Amos| -> Result { Err(Stop::End) } }
    /// Opens the Workbench again. No effect here.
    "Open Workbench" { 0x0316 ""; NO_EFFECT }
    /// Frees the libraries and fonts that are not in use. No effect here.
    "Flush Libs" { 0x05D6 ""; NO_EFFECT }
    /// Starts an Amiga program beside this one.
    "Launch" { 0x0622 "file$", 0x0630 "file$,stack" }
    /// The address of the operating system's record of AMOS's task.
    "Amos Task" { 0x09A4 "-> int" }
    /// The address of the current screen's RastPort, for the graphics library.
    "Scrn Rastport" { 0x0540 "-> int" }
    /// The address of the current screen's BitMap, for the graphics library.
    "Scrn Bitmap" { 0x0554 "-> int" }
    /// The address of the current screen's Layer_Info, for the layers library.
    "Scrn Layerinfo" { 0x0566 "-> int" }
    /// The address of the current screen's Layer, for the layers library.
    "Scrn Layer" { 0x057A "-> int" }
    /// The address of the current screen's clipping Region, for the layers library.
    "Scrn Region" { 0x058A "-> int" }
};

pub(super) static EXTENSIONS: &[Keyword] = keywords! {
    world;

    /// The address of a block laid out as AMCAF's data, with a copy of its palettes and sines only.
    "Amcaf Base" { 0x0006 "-> int" => |world: &mut World| zone(world, SLOT.into()) }
    /// The address of the data of the extension in a slot, or 0 if there is none. Here only those of
    /// Music and AMCAF hold anything.
    "Extbase" { 0x0514 "(slot) -> int" => zone }
    /// Does to the extension in a slot what `Default` does.
    "Extdefault" { 0x0A4C "slot" => reset }
    /// Shuts down the extension in a slot. Here that is the same as `Extdefault`.
    "Extremove" { 0x0A5E "slot" => reset }
    /// Starts the extension in a slot afresh. Here that is the same as `Extdefault`.
    "Extreinit" { 0x0A6E "slot" => reset }
};

fn in_slot(slot: u8) -> impl Iterator<Item = &'static Extension> {
    crate::extensions::EXTENSIONS.iter().copied().filter(move |extension| extension.slot == slot)
}

fn zone(World { amos, extensions, .. }: &mut World, slot: i32) -> Result<i32> {
    let slot = within(slot, 1..=LAST_SLOT)?;
    if slot == MUSIC_SLOT {
        return Ok(extensions.get::<Audio>()?.reserve_vu_meters(&mut amos.amiga)?.address as i32);
    } else if in_slot(slot).next().is_none() {
        return Ok(0);
    }
    let Amcaf { zones, palettes, .. } = extensions.get()?;
    let reserve = || memory::allocate(&mut amos.amiga, Ram::Fast, ZONE_BYTES as usize);
    let zone = zones.get(&slot).copied().map_or_else(reserve, Ok)?;
    zones.insert(slot, zone);
    if slot == SLOT {
        let pointers = [((zone + SINES) >> 16) as u16, (zone + SINES) as u16, 0, 0];
        let sines = (0..TURN).map(|angle| sine(angle) as u16);
        let words = palettes.as_flattened().iter().copied().chain(pointers).chain(sines);
        amos.amiga.write(zone + PALETTES, &words.flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    }
    Ok(zone as i32)
}

fn reset(World { amos, extensions, .. }: &mut World, slot: i32) -> Result {
    for extension in in_slot(within(slot, 1..=LAST_SLOT)?) {
        extensions.of(extension).into_iter().for_each(|state| state.reset(amos));
    }
    Ok(())
}
