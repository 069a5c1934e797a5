//! Notes, samples, AMOS music, and tracker and MED modules, played through Paula.
//!
//! Each of the four voices plays either an effect (a note or a sample) or its part of the music. An
//! effect takes the voice, and the music has it back from its next note after the effect has ended.

mod effects;
mod envelope;
mod med;
mod module;
mod music;
mod oscillator;
mod paula;
mod performance;
mod protracker;
mod samples;
mod scale;
mod song;
mod speech;
mod timer;
mod tone;
mod tracker;
mod waves;

use std::collections::BTreeMap;

use amiga::Amiga;
use amos_vm::Result;

use self::effects::Voice;
use self::med::MedDeck;
use self::paula::Workspace;
use self::performance::{Jukebox, TrackerDeck};
use self::waves::Wave;

use crate::banks::Banks;

pub use effects::Instrument;
pub use music::SavedModule;
pub use paula::{VOICES, Voices, VuMeters};
pub use protracker::{Edition, Note, ProTracker, Timing};
pub use samples::Sample;
pub use speech::{Caption, Narrator};

/// Volumes that programs give are below this.
pub const FULL_VOLUME: u8 = 64;
const DEFAULT_VOLUME: u8 = 56;
const DEFAULT_SAMPLE_BANK: i32 = 5;

pub struct Audio {
    /// Chip RAM of its own, reserved when the first sound is made.
    workspace: Option<Workspace>,
    voices: [Voice; VOICES],
    waves: BTreeMap<u16, Wave>,
    pub sample_bank: i32,
    pub music: Jukebox,
    pub tracker: TrackerDeck,
    med: MedDeck,
    pub narrator: Narrator,
}

impl Default for Audio {
    fn default() -> Self {
        Self {
            workspace: None,
            voices: Default::default(),
            waves: waves::built_in(),
            sample_bank: DEFAULT_SAMPLE_BANK,
            music: Jukebox::default(),
            tracker: TrackerDeck::default(),
            med: MedDeck::default(),
            narrator: Narrator::default(),
        }
    }
}

impl Audio {
    /// Stops all sound, and forgets the program's waves and settings.
    pub fn reset(&mut self, amiga: &mut Amiga) {
        self.silence(amiga, Voices::ALL);
        *self = Self { workspace: self.workspace, ..Self::default() };
    }

    pub fn vertical_blank(&mut self, amiga: &mut Amiga, banks: &Banks) {
        self.narrator.vertical_blank();
        if let Some(workspace) = self.workspace {
            self.advance_effects(amiga, workspace);
            self.advance_music(amiga, banks, workspace);
            self.advance_med(amiga, banks, workspace);
        }
    }

    /// The VU meters, once there has been any sound.
    pub fn vu_meters(&self) -> Option<VuMeters> {
        self.workspace.map(Workspace::meters)
    }

    /// The VU meters, which are made if need be.
    pub fn reserve_vu_meters(&mut self, amiga: &mut Amiga) -> Result<VuMeters> {
        Ok(self.workspace(amiga)?.meters())
    }

    fn workspace(&mut self, amiga: &mut Amiga) -> Result<Workspace> {
        let workspace = self.workspace.map_or_else(|| Workspace::reserve(amiga), Ok)?;
        Ok(*self.workspace.insert(workspace))
    }
}
