//! Starts and stops music, and plays its beats on the voices that no effect has taken.

use amiga::{Amiga, Ram};
use amos_vm::{ErrorCode, Result, within};

use super::music::{FULL_TEMPO, Song};
use super::paula::{Channel, Workspace};
use super::song::{Beat, MusicBank};
use super::tracker::Module;
use super::{Audio, DEFAULT_VOLUME, Voices};
use crate::banks::Banks;

const MUSIC_BANK: i32 = 3;
const DEFAULT_TRACKER_BANK: i32 = 6;
const TRACKER_NAME: &[u8; 8] = b"Tracker ";
/// A song can interrupt another, which goes on afterwards, up to this depth.
const MOST_SONGS: usize = 3;

/// The player of AMOS music.
pub struct Jukebox {
    source: Option<MusicBank>,
    /// The last is the one that plays.
    songs: Vec<Song>,
    pub volume: u8,
    voices: Voices,
}

impl Default for Jukebox {
    fn default() -> Self {
        Self { source: None, songs: Vec::new(), volume: DEFAULT_VOLUME, voices: Voices::ALL }
    }
}

impl Jukebox {
    pub fn set_tempo(&mut self, tempo: i32) -> Result {
        let tempo = within(tempo, ..=FULL_TEMPO)?;
        if let Some(song) = self.songs.last_mut() {
            song.tempo = tempo;
        }
        Ok(())
    }
}

/// The player of tracker modules. It waits while AMOS music plays.
pub struct TrackerDeck {
    playing: Option<(MusicBank, Module)>,
    /// The bank that was last loaded.
    bank: i32,
    pub loops: bool,
}

impl Default for TrackerDeck {
    fn default() -> Self {
        Self { playing: None, bank: DEFAULT_TRACKER_BANK, loops: false }
    }
}

impl Audio {
    pub fn start_song(&mut self, amiga: &mut Amiga, banks: &Banks, number: usize) -> Result {
        let source = MusicBank::find(amiga, banks, MUSIC_BANK, b"Musi")
            .ok_or(ErrorCode::MUSIC_BANK_NOT_FOUND)?;
        let song = Song::start(source.score(amiga), number).ok_or(ErrorCode::MUSIC_NOT_DEFINED)?;
        self.workspace(amiga)?;
        if self.music.source != Some(source) {
            self.music =
                Jukebox { source: Some(source), volume: self.music.volume, ..Jukebox::default() };
            self.silence(amiga, Voices::ALL);
        }
        if self.music.songs.len() < MOST_SONGS {
            self.music.songs.push(song);
        }
        Ok(())
    }

    /// Ends the song that is playing, so that the one it interrupted goes on.
    pub fn stop_song(&mut self, amiga: &mut Amiga) {
        if self.music.songs.pop().is_some() {
            self.silence(amiga, self.free_voices(self.music.voices));
        }
        if self.music.songs.is_empty() {
            self.music.source = None;
        }
    }

    pub fn stop_all_songs(&mut self, amiga: &mut Amiga) {
        self.music.songs.truncate(1);
        self.stop_song(amiga);
    }

    /// Chooses the voices on which the music that is playing may be heard.
    pub fn set_music_voices(&mut self, amiga: &mut Amiga, voices: Voices) {
        if self.music.source.is_some() {
            self.music.voices = voices;
            self.silence(
                amiga,
                self.free_voices(Voices::matching(|voice| !voices.contains(voice))),
            );
        }
    }

    pub fn load_module(
        &mut self,
        amiga: &mut Amiga,
        banks: &mut Banks,
        bytes: &[u8],
        bank: i32,
    ) -> Result {
        if self.tracker.playing.as_ref().is_some_and(|(source, _)| source.number == bank) {
            self.stop_module(amiga);
        }
        banks.store(amiga, bank, TRACKER_NAME, Ram::Chip, bytes)?;
        self.tracker.bank = bank;
        Ok(())
    }

    /// Plays the module in a bank, given by number or address; by default the one last loaded.
    pub fn start_module(&mut self, amiga: &mut Amiga, banks: &Banks, bank: Option<i32>) -> Result {
        let source =
            MusicBank::named_by(amiga, banks, bank.unwrap_or(self.tracker.bank), TRACKER_NAME)?
                .ok_or(ErrorCode::NOT_A_TRACKER_MODULE)?;
        self.workspace(amiga)?;
        self.silence(amiga, Voices::ALL);
        self.tracker.playing = Some((source, Module::start(source.score(amiga))));
        Ok(())
    }

    pub fn stop_module(&mut self, amiga: &mut Amiga) {
        if self.tracker.playing.take().is_some() {
            self.silence(amiga, self.free_voices(Voices::ALL));
        }
    }

    pub(super) fn advance_music(&mut self, amiga: &mut Amiga, banks: &Banks, workspace: Workspace) {
        if let Some(source) = self.music.source {
            self.advance_song(amiga, banks, workspace, source);
        } else if let Some((source, mut module)) = self.tracker.playing.take() {
            let beat = source
                .is_intact(amiga, banks)
                .then(|| module.advance(source.score(amiga), self.tracker.loops));
            self.tracker.playing = Some((source, module));
            match beat.flatten() {
                Some(beat) => self.perform(amiga, workspace, &beat, Voices::ALL),
                None => self.stop_module(amiga),
            }
        }
    }

    fn advance_song(
        &mut self,
        amiga: &mut Amiga,
        banks: &Banks,
        workspace: Workspace,
        source: MusicBank,
    ) {
        if !source.is_intact(amiga, banks) {
            return self.stop_all_songs(amiga);
        }
        let Jukebox { songs, volume, .. } = &mut self.music;
        let beat = songs.last_mut().and_then(|song| song.advance(source.score(amiga), *volume));
        match beat {
            Some(beat) => self.perform(amiga, workspace, &beat, self.music.voices),
            None => self.stop_song(amiga),
        }
    }

    fn perform(&mut self, amiga: &mut Amiga, workspace: Workspace, beat: &Beat, voices: Voices) {
        if let Some(on) = beat.led_filter {
            amiga.chips.set_led_filter(on);
        }
        let heard = self.free_voices(voices);
        for (voice, part) in beat.parts.iter().enumerate() {
            if let Some(volume) = part.meter {
                workspace.meters().show(amiga, voice, volume);
            }
            if heard.contains(voice) {
                part.play_on(&mut Channel::new(amiga, voice), workspace.silence());
            }
        }
    }

    /// Those of `voices` that play no effect.
    pub fn free_voices(&self, voices: Voices) -> Voices {
        Voices::matching(|voice| voices.contains(voice) && !self.voices[voice].plays_effect())
    }
}
