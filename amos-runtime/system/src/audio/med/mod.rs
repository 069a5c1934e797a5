//! MED and OctaMED modules, played on four voices as `medplayer.library` plays them.

mod command;
mod instrument;
mod layout;
mod pitch;
mod sequencer;
mod synth;
mod track;

use amiga::{Amiga, Ram};
use amos_vm::{ErrorCode, Result};
use ocs::Beam;

use self::layout::Song;
use self::sequencer::Sequencer;
use super::paula::{Channel, Workspace};
use super::song::{MusicBank, Score};
use super::timer::{Timer, charge_tick};
use super::{Audio, Voices};
use crate::banks::Banks;

const DEFAULT_BANK: i32 = 7;
const BANK_NAME: &[u8; 8] = b"Med     ";
/// AMOS reserves this much more than the file.
const SPARE_BYTES: usize = 8;

pub(super) struct MedDeck {
    /// The bank that was last loaded.
    bank: i32,
    /// The song that is playing, or that `Med Cont` would go on with.
    song: Option<(MusicBank, Box<Sequencer>)>,
    /// It runs while the song plays.
    timer: Option<Timer>,
}

impl Default for MedDeck {
    fn default() -> Self {
        Self { bank: DEFAULT_BANK, song: None, timer: None }
    }
}

impl Audio {
    /// Loads a module into a work bank. What is no module leaves no bank of that number.
    pub fn load_med(
        &mut self,
        amiga: &mut Amiga,
        banks: &mut Banks,
        bytes: &[u8],
        bank: i32,
    ) -> Result {
        if self.med.song.as_ref().is_some_and(|(source, _)| source.number == bank) {
            self.forget_med(amiga);
        }
        self.med.bank = bank;
        if let Err(cause) = Song::find(Score { address: 0, bytes }, 0) {
            banks.erase(amiga, bank);
            return Err(ErrorCode::NOT_A_MED_MODULE.with(cause));
        }
        let length = bytes.len() + SPARE_BYTES;
        let start = banks.reserve(amiga, bank, BANK_NAME, Ram::Chip, false, length)?.start;
        amiga.write(start, bytes);
        Ok(())
    }

    /// Plays a song, from 0, of the module in a bank; by default the one last loaded.
    pub fn start_med(
        &mut self,
        amiga: &mut Amiga,
        banks: &Banks,
        bank: Option<i32>,
        song: u16,
    ) -> Result {
        self.forget_med(amiga);
        let source = MusicBank::named_by(amiga, banks, bank.unwrap_or(self.med.bank), BANK_NAME)?
            .ok_or(ErrorCode::NOT_A_MED_MODULE)?;
        let score = source.score(amiga);
        let song = Song::find(score, song).map_err(|why| ErrorCode::NOT_A_MED_MODULE.with(why))?;
        let sequencer = Box::new(Sequencer::new(score, song));
        self.workspace(amiga)?;
        self.stop_module(amiga);
        self.silence(amiga, Voices::ALL);
        self.med.song = Some((source, sequencer));
        self.continue_med(amiga);
        Ok(())
    }

    pub fn stop_med(&mut self, amiga: &mut Amiga) {
        if self.med.timer.take().is_some() {
            self.silence(amiga, self.free_voices(Voices::ALL));
            self.publish_med(amiga);
        }
    }

    /// Goes on with the line after the one at which the song was stopped.
    pub fn continue_med(&mut self, amiga: &mut Amiga) {
        if let (Some((_, sequencer)), None) = (&mut self.med.song, self.med.timer) {
            sequencer.cue();
            amiga.chips.set_led_filter(sequencer.is_filtered);
            self.med.timer = Some(Timer::start(amiga, sequencer.tick_counts()));
        }
    }

    fn forget_med(&mut self, amiga: &mut Amiga) {
        self.med.song = None;
        self.stop_med(amiga);
    }

    pub(super) fn advance_med(&mut self, amiga: &mut Amiga, banks: &Banks, workspace: Workspace) {
        if self.med.song.as_ref().is_some_and(|(source, _)| !source.is_intact(amiga, banks)) {
            self.forget_med(amiga);
        }
        let heard = self.free_voices(Voices::ALL);
        while let (Some((source, sequencer)), Some(timer)) =
            (&mut self.med.song, &mut self.med.timer)
            && let Some(moment) = timer.next_tick(sequencer.tick_counts())
        {
            if !tick(amiga, *source, sequencer, workspace, heard, moment) {
                self.med.timer = None;
            }
            self.publish_med(amiga);
        }
    }

    /// Programs follow the song in its header, where the library keeps its place.
    fn publish_med(&self, amiga: &mut Amiga) {
        if let Some((source, sequencer)) = &self.med.song {
            let (offset, bytes) = sequencer.progress(self.med.timer.is_some());
            // The bank may have gone since the last vertical blank.
            if source.has_its_header(amiga) {
                amiga.write(source.start + offset as u32, &bytes);
            }
        }
    }
}

/// Plays a tick, and says whether the song goes on.
fn tick(
    amiga: &mut Amiga,
    source: MusicBank,
    sequencer: &mut Sequencer,
    workspace: Workspace,
    heard: Voices,
    moment: Beam,
) -> bool {
    let was_filtered = sequencer.is_filtered;
    let steps = sequencer.advance(source.score(amiga));
    charge_tick(amiga, sequencer.has_begun_line());
    if sequencer.is_filtered != was_filtered {
        amiga.chips.set_led_filter(sequencer.is_filtered);
    }
    for voice in heard.iter() {
        let mut channel = Channel::at(amiga, voice, Some(moment));
        match &steps {
            Some(steps) => steps[voice].play_on(&mut channel, workspace.silence()),
            None => channel.stop(),
        }
    }
    steps.is_some()
}
