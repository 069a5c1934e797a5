//! The MusiCRAFT extension: a ProTracker player that ticks once a frame.

use amiga::Ram;
use amos_syntax::Action::Intrinsic;
use amos_syntax::Intrinsic::Constant;
use amos_syntax::Keyword;
use amos_system::audio::{Audio, Edition, FULL_VOLUME, ProTracker, VOICES, Voices, VuMeters};
use amos_system::banks::BankName;
use amos_vm::{ErrorCode, Result, require, within};

use crate::commands::NO_EFFECT;
use crate::commands::banks::read;
use crate::extension::{Extension, State};
use crate::parts::Amos;
use crate::table::keywords;
use crate::world::World;

const SLOT: u8 = 19;
const BANK_NAME: &BankName = b"Tracker ";
/// What a bank has after its module.
const PADDING: [u8; 4] = [0; 4];
const LAST_POSITION: u8 = 127;

pub(super) static EXTENSION: Extension = Extension {
    name: "MusiCRAFT",
    slot: SLOT,
    is_stock: false,
    tables: &[PLAY, KEYWORDS],
    start: Some(|| Box::<MusiCraft>::default()),
};

static PLAY: &[Keyword] = keywords! {
    world;

    /// Plays a module over and over on all voices, from the start or from a position of its song.
    "St Play" { 0x0016 "bank,position" => play, 0x0028 "bank" => play }
};

static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Loads a tracker module into a bank, which must not exist yet.
    "St Load" { 0x0006 "file$,bank" => load }
    /// Stops the module.
    "St Stop" { 0x0030 "" => |state: &mut MusiCraft, amos: &mut Amos| state.stop(amos) }
    /// Holds the module where it is, in silence.
    "St Pause On" {
        0x003E "" => |state: &mut MusiCraft, amos: &mut Amos| {
            state.player.stop(&mut amos.amiga, Voices::ALL);
        },
    }
    /// Lets the module go on. Each voice is heard again from its next note.
    "St Pause Off" { 0x0050 "" => resume }
    /// Chooses the voices on which the module that is playing is heard.
    "St Voice" {
        0x0062 "voices" => |state: &mut MusiCraft, amos: &mut Amos, voices: i32| {
            state.player.set_voices(&mut amos.amiga, Voices::from_mask(voices));
        },
    }
    /// Whether the module has a voice, from 0 to 3.
    "St Channel" {
        0x0072 "(voice) -> int" => |state: &mut MusiCraft, _: &mut Amos, voice: i32| {
            within(voice, ..VOICES).map(|voice| state.player.voices().contains(voice))
        },
    }
    /// Makes `Vumeter` fall by up to 64 a frame after each note. With 0 it works as usual.
    "St Vumeter Speed" {
        0x0084 "fall" => |state: &mut MusiCraft, _: &mut Amos, fall: i32| {
            within(fall, ..=FULL_VOLUME).map(|fall| state.fall = fall)
        },
    }
    /// No effect here, nor in MusiCRAFT, where it was never finished.
    "St Volume" { 0x009C ""; NO_EFFECT }
    /// The module's volume, which is always 64.
    "St Get Volume" { 0x00AC "-> int"; Intrinsic(Constant(FULL_VOLUME as i32)) }
    /// The address of a copy of the four voices' records of 46 bytes, renewed in each frame.
    "St Base" { 0x00C0 "-> int" => base }
    /// The release of MusiCRAFT that this one follows, times 100.
    "St Version" { 0x00CE "-> int"; Intrinsic(Constant(100)) }
};

struct MusiCraft {
    player: ProTracker,
    /// The Music extension's meters, from `St Play` until `St Stop`.
    meters: Option<VuMeters>,
    fall: u8,
}

impl Default for MusiCraft {
    fn default() -> Self {
        Self { player: ProTracker::new(Edition::MusiCraft), meters: None, fall: 0 }
    }
}

impl MusiCraft {
    fn stop(&mut self, amos: &mut Amos) {
        if self.meters.take().is_some() {
            self.player.set_voices(&mut amos.amiga, Voices::from_mask(0));
            self.player.stop(&mut amos.amiga, Voices::from_mask(0));
            amos.amiga.chips.set_led_filter(true);
        }
    }
}

impl State for MusiCraft {
    fn reset(&mut self, amos: &mut Amos) {
        self.stop(amos);
    }

    fn vertical_blank(&mut self, amos: &mut Amos) {
        let Some(meters) = self.meters else {
            return;
        };
        let fall = if self.fall == 0 { FULL_VOLUME } else { self.fall };
        self.player.meters = self.player.meters.map(|level| level.saturating_sub(fall));
        self.player.vertical_blank(&mut amos.amiga, &amos.banks, Voices::ALL);
        for (voice, level) in self.player.meters.into_iter().enumerate() {
            if level > 0 || self.fall > 0 {
                meters.show(&mut amos.amiga, voice, level);
            }
        }
    }
}

fn load(_: &mut MusiCraft, amos: &mut Amos, name: &[u8], bank: i32) -> Result {
    require(amos.banks.find(bank).is_none(), ErrorCode::BANK_ALREADY_RESERVED)?;
    let bytes = [&read(amos, name)?[..], &PADDING].concat();
    amos.banks.store(&mut amos.amiga, bank, BANK_NAME, Ram::Chip, &bytes).map(drop)
}

fn play(World { amos, extensions, .. }: &mut World, bank: i32, position: Option<i32>) -> Result {
    let position = within(position.unwrap_or(0), ..=LAST_POSITION)?;
    let bank = amos.banks.get(within::<u16>(bank, 1..)?.into())?;
    if bank.name(&amos.amiga) != *BANK_NAME {
        return Err(
            ErrorCode::of_extension(SLOT, 0).with("the bank does not hold a tracker module")
        );
    }
    let meters = extensions.get::<Audio>()?.reserve_vu_meters(&mut amos.amiga)?;
    let state: &mut MusiCraft = extensions.get()?;
    state.player.load(&mut amos.amiga, &amos.banks, bank.start, position)?;
    state.player.set_voices(&mut amos.amiga, Voices::ALL);
    state.meters = Some(meters);
    resume(state, amos);
    Ok(())
}

fn resume(state: &mut MusiCraft, amos: &mut Amos) {
    if state.meters.is_some() {
        state.player.play(&amos.amiga);
    }
}

fn base(state: &mut MusiCraft, amos: &mut Amos) -> Result<i32> {
    Ok(state.player.publish(&mut amos.amiga)? as i32)
}
