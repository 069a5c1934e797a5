//! ProTracker modules, and sound effects that borrow their voices.

use amos_syntax::Keyword;
use amos_system::audio::{
    Audio, Edition, FULL_VOLUME, Note, ProTracker, Sample, Timing, VOICES, Voices,
};
use amos_vm::{ErrorCode, Result, within};

use super::operands::{self, prepared};
use super::{Amcaf, cost};
use crate::commands::NO_EFFECT;
use crate::parts::Amos;
use crate::table::keywords;

/// AMCAF works out periods for an American Amiga, so effects are a little flat on this one.
const NTSC_HZ: u32 = 3_579_545;
const LOWEST_RATE: i16 = 400;
const HIGHEST_RATE: i16 = 30_000;
const INSTRUMENT_RATE: i32 = 15_625;
/// How much of the player's variables lies before `Pt Data Base`.
const BEFORE_BASE: u32 = 318;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Plays a ProTracker module over and over, from the start or from a position of its song.
    "Pt Play" { 0x108E "bank" => play, 0x109E "bank,position" => play }
    /// Stops the module, and with it any effect.
    "Pt Stop" { 0x10A8 "" => |amcaf: &mut Amcaf, amos: &mut Amos| amcaf.sound.stop(amos) }
    /// Goes on from where `Pt Stop` left off.
    "Pt Continue" { 0x15CC "" => resume }
    /// Chooses a module for its instruments, without playing it.
    "Pt Bank" {
        0x13C6 "bank" => |amcaf: &mut Amcaf, amos: &mut Amos, bank: i32| amcaf.sound.load(amos, bank, 0),
    }
    /// Sets the beats a minute of the module that is playing; 0 gives one tick a frame from then on.
    "Pt Cia Speed" { 0x10F2 "tempo" => set_tempo }
    /// Sets the volume of the module, from 0 to 64.
    "Pt Volume" {
        0x10C6 "volume" => |amcaf: &mut Amcaf, _: &mut Amos, volume: i32| {
            amcaf.sound.player.volume = limited(volume);
        },
    }
    /// Chooses the voices on which the module is heard.
    "Pt Voice" {
        0x10D6 "voices" => |amcaf: &mut Amcaf, amos: &mut Amos, voices: i32| {
            amcaf.sound.player.set_voices(&mut amos.amiga, Voices::from_mask(voices));
        },
    }
    /// The value of the module's last effect 8 since the last call, 255 if it has gone back, or 0.
    "Pt Signal" {
        0x10B6 "-> int" => |amcaf: &mut Amcaf, _: &mut Amos| i32::from(amcaf.sound.player.take_signal()),
    }
    /// The volume of the note that has begun on a voice (0 to 3) since the last call, or 0.
    "Pt Vu" { 0x10E6 "(voice) -> int" => meter }
    /// The position that the song has reached.
    "Pt Cpattern" {
        0x15DE "-> int" => |amcaf: &mut Amcaf, _: &mut Amos| amcaf.sound.player.place().0 as i32,
    }
    /// The row that the song plays next, from 0 to 63.
    "Pt Cpos" {
        0x15F0 "-> int" => |amcaf: &mut Amcaf, _: &mut Amos| amcaf.sound.player.place().1 as i32,
    }
    /// The low four bits of the instrument that the last row has named for a voice.
    "Pt Cinstr" {
        0x15FE "(voice) -> int" => |amcaf: &mut Amcaf, _: &mut Amos, voice: i32| {
            note(amcaf, voice).map(|note| i32::from(note.instrument & 0xF))
        },
    }
    /// The rate of the note on a voice, in bytes a second, or 0.
    "Pt Cnote" {
        0x160E "(voice) -> int" => |amcaf: &mut Amcaf, _: &mut Amos, voice: i32| {
            note(amcaf, voice).map(|note| NTSC_HZ.checked_div(note.period.into()).unwrap_or(0) as i32)
        },
    }
    /// The address of a copy of the player's variables, which is renewed in each frame.
    "Pt Data Base" { 0x1386 "-> int" => data_base }
    /// The address of the sample of one of the module's instruments, from 1 to 31.
    "Pt Instr Address" {
        0x1398 "(instrument) -> int" => |amcaf: &mut Amcaf, _: &mut Amos, number: i32| {
            instrument(amcaf, number).map(|sample| sample.address as i32)
        },
    }
    /// The length of the sample of one of the module's instruments.
    "Pt Instr Length" {
        0x13B0 "(instrument) -> int" => |amcaf: &mut Amcaf, _: &mut Amos, number: i32| {
            instrument(amcaf, number).map(|sample| sample.length as i32)
        },
    }
    /// Plays an instrument as an effect, as `Pt Sam Play` does a sample; by default at 15625.
    "Pt Instr Play" {
        0x13D4 "instrument" => |amcaf: &mut Amcaf, amos: &mut Amos, number: i32| {
            play_instrument(amcaf, amos, 0b1111, number, None)
        },
        0x13EA "voices,instrument" => play_instrument,
        0x13F4 "voices,instrument,rate" => play_instrument,
    }
    /// Chooses the AMOS sample bank of `Pt Sam Play`.
    "Pt Sam Bank" { 0x142A "bank" => set_sample_bank }
    /// Plays a sample, and keeps the module off its voices meanwhile. A negative sample repeats;
    /// negative voices mean the one of them that `Pt Free Voice` picks.
    "Pt Sam Play" {
        0x143C "sample" => |amcaf: &mut Amcaf, amos: &mut Amos, number: i32| {
            play_sample(amcaf, amos, 0b1111, number, None)
        },
        0x1450 "voices,sample" => play_sample,
        0x145A "voices,sample,rate" => play_sample,
    }
    /// Plays signed bytes from memory as an effect. With a negative length they repeat.
    "Pt Raw Play" { 0x1412 "voices,address,length,rate" => play_raw }
    /// Stops effects, and gives their voices back to the module.
    "Pt Sam Stop" {
        0x1400 "voices" => |amcaf: &mut Amcaf, amos: &mut Amos, voices: i32| {
            amcaf.sound.effects.silence(&mut amos.amiga, Voices::from_mask(voices));
        },
    }
    /// Sets the volume, from 0 to 64, of the effects to come, or of those on some voices now.
    "Pt Sam Volume" {
        0x1466 "volume" => |amcaf: &mut Amcaf, _: &mut Amos, volume: i32| {
            amcaf.sound.effect_volume = limited(volume);
        },
        0x147C "voices,volume" => |amcaf: &mut Amcaf, amos: &mut Amos, voices: i32, volume: i32| {
            amcaf.sound.effects.set_volume(&mut amos.amiga, Voices::from_mask(voices), limited(volume));
        },
    }
    /// Changes the rate of the effects on some voices, from 400 to 30000.
    "Pt Sam Freq" {
        0x161E "voices,rate" => |amcaf: &mut Amcaf, amos: &mut Amos, voices: i32, rate: i32| {
            let period = (NTSC_HZ / playable(rate)) as u16;
            amcaf.sound.effects.set_sample_period(&mut amos.amiga, Voices::from_mask(voices), period);
        },
    }
    /// The bit of the voice, among all or among some, that an effect would disturb least.
    "Pt Free Voice" { 0x17C6 "-> int" => free_voice, 0x17DA "(voices) -> int" => free_voice }
    /// Keeps other programs from using the sound. No effect here.
    "Audio Lock" { 0x0956 ""; NO_EFFECT }
    /// Lets other programs use the sound. No effect here.
    "Audio Free" { 0x0966 ""; NO_EFFECT }
};

pub(super) struct Sound {
    player: ProTracker,
    effects: Audio,
    effect_volume: u8,
    /// The frame in which the effect on each voice ends, unless it repeats.
    ends: [Option<u64>; VOICES],
    sample_bank: Option<i32>,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            player: ProTracker::new(Edition::Amcaf),
            effects: Audio::default(),
            effect_volume: FULL_VOLUME,
            ends: [None; VOICES],
            sample_bank: None,
        }
    }
}

impl Sound {
    pub(super) fn reset(&mut self, amos: &mut Amos) {
        self.player.reset(&mut amos.amiga);
        self.effects.reset(&mut amos.amiga);
        self.effect_volume = FULL_VOLUME;
    }

    pub(super) fn vertical_blank(&mut self, amos: &mut Amos) {
        self.effects.vertical_blank(&mut amos.amiga, &amos.banks);
        // An effect's time is up even if something else has stopped or slowed its voice.
        let (free, frame) = (self.effects.free_voices(Voices::ALL), amos.amiga.clock.frame());
        let is_overdue = |voice: usize| self.ends[voice].is_some_and(|end| frame > end + 1);
        let overdue = Voices::matching(|voice| !free.contains(voice) && is_overdue(voice));
        self.effects.silence(&mut amos.amiga, overdue);
        self.player.vertical_blank(
            &mut amos.amiga,
            &amos.banks,
            self.effects.free_voices(Voices::ALL),
        );
    }

    fn stop(&mut self, amos: &mut Amos) {
        if self.player.is_playing() {
            self.player.stop(&mut amos.amiga, Voices::ALL);
            self.effects.silence(&mut amos.amiga, Voices::ALL);
        }
    }

    fn load(&mut self, amos: &mut Amos, bank: i32, position: u8) -> Result {
        let address = amos.banks.start_or_address(bank)?;
        if !ProTracker::recognises(&mut amos.amiga, address) {
            return Err(
                ErrorCode::ILLEGAL_CALL.with("it is not a ProTracker module of four voices")
            );
        }
        self.effects.silence(&mut amos.amiga, Voices::ALL);
        self.player.load(&mut amos.amiga, &amos.banks, address, position)
    }

    /// The voice that is best for an effect: one that the module is kept off, or else where it
    /// plays its briefest sound. If all have effects, AMCAF takes the one that would last longest.
    fn best_voice(&self, among: Voices) -> Option<usize> {
        let (free, notes) = (self.effects.free_voices(among), self.player.notes());
        let is_idle = |voice| !self.player.is_playing() || !self.player.voices().contains(voice);
        let briefest = |&voice: &usize| {
            let Note { words, loop_words, .. } = notes[voice];
            (loop_words, words, std::cmp::Reverse(voice))
        };
        let longest = |&voice: &usize| (self.ends[voice], std::cmp::Reverse(voice));
        let unused = free.iter().find(|&voice| is_idle(voice));
        unused.or(free.iter().min_by_key(briefest)).or(among.iter().max_by_key(longest))
    }

    fn play_effect(
        &mut self,
        amos: &mut Amos,
        mask: i32,
        sample: Sample,
        rate: i32,
        repeats: bool,
    ) -> Result {
        let mut voices = Voices::from_mask(mask.wrapping_abs());
        if mask < 0 {
            let best = self.best_voice(voices);
            voices = Voices::matching(|voice| Some(voice) == best);
        }
        if sample.length == 0 {
            return Ok(());
        }
        let (amiga, rate) = (&mut amos.amiga, playable(rate));
        self.effects.silence(amiga, voices);
        self.effects.set_volume(amiga, voices, self.effect_volume);
        self.effects.set_sample_loop(amiga, voices, repeats);
        self.effects.play_sample(amiga, voices, sample, rate)?;
        self.effects.set_sample_period(amiga, voices, (NTSC_HZ / rate) as u16);
        let end = amiga.clock.frame() + 50 * u64::from(sample.length) / u64::from(rate);
        voices.iter().for_each(|voice| self.ends[voice] = (!repeats).then_some(end));
        amiga.spend(cost::SAMPLE_START);
        Ok(())
    }
}

fn limited(volume: i32) -> u8 {
    volume.clamp(0, FULL_VOLUME.into()) as u8
}

/// Only the low 16 bits of a rate count, and they have a sign.
fn playable(rate: i32) -> u32 {
    (rate as i16).clamp(LOWEST_RATE, HIGHEST_RATE) as u32
}

fn play(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32, position: Option<i32>) -> Result {
    amcaf.sound.stop(amos);
    amcaf.sound.load(amos, bank, position.unwrap_or(0) as u8 & 0x7F)?;
    resume(amcaf, amos)
}

fn resume(amcaf: &mut Amcaf, amos: &mut Amos) -> Result {
    prepared(amcaf.sound.player.play(&amos.amiga).then_some(()), "Pt Play")
}

fn set_tempo(amcaf: &mut Amcaf, _: &mut Amos, tempo: i32) {
    let player = &mut amcaf.sound.player;
    player.timing = if tempo == 0 { Timing::VerticalBlank } else { Timing::Cia };
    if tempo != 0 {
        player.set_tempo(tempo.max(0) as u8);
    }
}

fn meter(amcaf: &mut Amcaf, _: &mut Amos, voice: i32) -> Result<i32> {
    Ok(std::mem::take(&mut amcaf.sound.player.meters[within(voice, ..VOICES)?]).into())
}

fn note(amcaf: &Amcaf, voice: i32) -> Result<Note> {
    Ok(amcaf.sound.player.notes()[within(voice, ..VOICES)?])
}

fn data_base(Amcaf { sound, .. }: &mut Amcaf, amos: &mut Amos) -> Result<i32> {
    Ok((sound.player.publish(&mut amos.amiga)? + BEFORE_BASE) as i32)
}

fn instrument(amcaf: &Amcaf, number: i32) -> Result<Sample> {
    Ok(amcaf.sound.player.instrument(within(number, 1..)?).ok_or(ErrorCode::ILLEGAL_CALL)?)
}

fn play_instrument(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    voices: i32,
    number: i32,
    rate: Option<i32>,
) -> Result {
    let sample = instrument(amcaf, number.wrapping_abs())?;
    amcaf.sound.play_effect(amos, voices, sample, rate.unwrap_or(INSTRUMENT_RATE), number < 0)
}

fn set_sample_bank(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32) -> Result {
    amcaf.sound.sample_bank = Some(operands::bank(amos, bank)?.0);
    Ok(())
}

fn play_sample(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    voices: i32,
    number: i32,
    rate: Option<i32>,
) -> Result {
    let bank = amos.banks.get(prepared(amcaf.sound.sample_bank, "Pt Sam Bank")?)?;
    let found = Sample::in_bank(&mut amos.amiga, bank, number.wrapping_abs());
    let missing = |_| ErrorCode::ILLEGAL_CALL.with(format!("the bank has no sample {number}"));
    let (sample, own_rate) = found.map_err(missing)?;
    amcaf.sound.play_effect(amos, voices, sample, rate.unwrap_or(own_rate as i32), number < 0)
}

fn play_raw(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    voices: i32,
    address: i32,
    length: i32,
    rate: i32,
) -> Result {
    let sample = Sample { address: address as u32, length: length.unsigned_abs() };
    amcaf.sound.play_effect(amos, voices, sample, rate, length < 0)
}

fn free_voice(amcaf: &mut Amcaf, _: &mut Amos, voices: Option<i32>) -> i32 {
    amcaf.sound.best_voice(Voices::from_mask(voices)).map_or(0, |voice| 1 << voice)
}
