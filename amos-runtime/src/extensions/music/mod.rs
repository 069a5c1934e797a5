//! The Music extension. `voices` has a bit for each of the four voices: 0 and 3 are on the left, 1
//! and 2 on the right.

mod med;
mod speech;

use amos_syntax::Keyword;
use amos_system::audio::{Audio, FULL_VOLUME, Instrument, Sample, Voices};
use amos_system::memory;
use amos_vm::{ErrorCode, Result, within};

use crate::extension::{Extension, State};
use crate::parts::Amos;
use crate::table::keywords;

const BELL_NOTE: i32 = 70;
const HIGHEST_NOTE: u8 = 96;
const LAST_VOICE: usize = 3;
const LAST_SAMPLE_BANK: i32 = 16;
/// AMOS refuses lower rates, and shorter raw samples.
const LOWEST_RATE: u32 = 501;
const SHORTEST_RAW_SAMPLE: u32 = 257;

pub(super) static EXTENSION: Extension = Extension {
    name: "Music",
    slot: 1,
    is_stock: true,
    tables: &[KEYWORDS, med::KEYWORDS, speech::KEYWORDS, FILES],
    start: Some(|| Box::<Audio>::default()),
};

static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Rings a bell, at a pitch from 1 to 96.
    "Bell" { 0x0118 "" => bell, 0x0124 "note" => bell }
    /// Makes the sound of an explosion.
    "Boom" { 0x0074 "" => boom }
    /// Makes the sound of a shot.
    "Shoot" { 0x007E "" => shoot }
    /// Plays a note from 1 to 96 (46 is 440 Hz, 0 a rest), then waits so many frames.
    "Play" {
        0x0144 "note,frames" => play_on_all,
        0x0152 "voices,note,frames" => play,
    }
    /// Stops the notes that `Play` has started.
    "Play Off" { 0x012C "" => play_off, 0x013C "voices" => play_off }
    /// Sets the volume, from 0 to 63, of some voices, or of all voices and the music.
    "Volume" { 0x01A4 "volume" => set_all_volumes, 0x01B2 "voices,volume" => set_volume }
    /// Defines a wave from 256 characters, each a signed level.
    "Set Wave" { 0x015E "wave,shape$" => set_wave }
    /// Deletes a wave, and gives every voice wave 1.
    "Del Wave" { 0x0170 "wave" => delete_wave }
    /// Makes a phase (0 to 6) the last of a wave's envelope. 0 frames ends the note, and -1 repeats
    /// it.
    "Set Envel" { 0x0180 "wave,phase To frames,volume" => set_envelope }
    /// Makes `Play` use a wave on some voices. Wave 0 is noise, and wave 1 a square.
    "Wave" { 0x01BC "wave To voices" => use_wave }
    /// Makes `Play` use noise on some voices.
    "Noise To" { 0x0064 "voices" => use_noise }
    /// Makes `Play` use a sample on some voices.
    "Sample" { 0x00CE "sample To voices" => use_sample }
    /// Turns on the filter that cuts high frequencies.
    "Led On" { 0x01CA "" => |_: &mut Audio, amos: &mut Amos| amos.amiga.chips.set_led_filter(true) }
    /// Turns off the filter that cuts high frequencies.
    "Led Off" {
        0x01D6 "" => |_: &mut Audio, amos: &mut Amos| amos.amiga.chips.set_led_filter(false),
    }
    /// Chooses the bank, from 1 to 16, that samples come from. At first it is 5.
    "Sam Bank" { 0x008A "bank" => set_sample_bank }
    /// Plays a sample of the sample bank, at its own rate or at so many bytes a second.
    "Sam Play" {
        0x00DE "sample" => play_sample_on_all,
        0x00EE "voices,sample" => play_sample,
        0x00F8 "voices,sample,rate" => play_sample,
    }
    /// Plays signed bytes from memory.
    "Sam Raw" { 0x0104 "voices,address,length,rate" => play_raw_sample }
    /// Stops the samples on some voices, or on all.
    "Sam Stop" { 0x0246 "" => stop_samples, 0x0256 "voices" => stop_samples }
    /// Makes samples repeat.
    "Sam Loop On" { 0x009A "" => loop_samples::<true>, 0x00AC "voices" => loop_samples::<true> }
    /// Makes samples play once.
    "Sam Loop Off" { 0x00B4 "" => loop_samples::<false>, 0x00C6 "voices" => loop_samples::<false> }
    /// Queues memory to follow the sample that is playing, without a gap.
    "Sam Swap" { 0x0232 "voices To address,length" => swap_sample }
    /// 0 while a `Sam Swap` waits on a voice (0 to 3), -1 once it has begun, and 1 if no sample
    /// plays.
    "Sam Swapped" { 0x0220 "(voice) -> int" => sample_swapped }
    /// Plays a song of the music in bank 3. One that it interrupts goes on afterwards.
    "Music" { 0x0058 "song" => start_song }
    /// Ends the song that is playing.
    "Music Stop" { 0x003C "" => stop_song }
    /// Ends all songs.
    "Music Off" { 0x002C "" => stop_all_songs }
    /// Sets the volume of songs, from 0 to 63.
    "Mvolume" { 0x0196 "volume" => set_music_volume }
    /// Sets the speed of the song that is playing: steps in a hundred frames.
    "Tempo" { 0x004C "tempo" => set_tempo }
    /// Chooses the voices on which the song that is playing is heard.
    "Voice" { 0x0020 "voices" => set_music_voices }
    /// The volume of the note that music has begun on a voice (0 to 3) since the last call, or 0.
    "Vumeter" { 0x0012 "(voice) -> int" => vu_meter }
    /// The address of the four bytes that `Vumeter` reads.
    "Mubase" { 0x0006 "-> int" => meters_address }
    /// Loads a tracker module into a bank.
    "Track Load" { 0x02BA "file$,bank" => load_module }
    /// Plays a tracker module, by default the last loaded. As in AMOS, `pattern` is ignored.
    "Track Play" {
        0x0296 "" => start_module,
        0x02A8 "bank" => start_module,
        0x02B0 "bank,pattern" => start_module,
    }
    /// Stops the tracker module.
    "Track Stop" { 0x025E "" => stop_module }
    /// Makes tracker modules repeat.
    "Track Loop On" { 0x026E "" => |audio: &mut Audio, _: &mut Amos| audio.tracker.loops = true }
    /// Makes tracker modules play once.
    "Track Loop Of" { 0x0282 "" => |audio: &mut Audio, _: &mut Amos| audio.tracker.loops = false }
    /// The manual's spelling of `Track Loop Of`, which the AMOS editor does not accept.
    "Track Loop Off" { 0x0282 "" => |audio: &mut Audio, _: &mut Amos| audio.tracker.loops = false }
};

static FILES: &[Keyword] = keywords! {
    /// Reads up to so many bytes from an open file into memory or a bank.
    "Sload" { 0x0210 "file To address,length" => load_bytes }
    /// Writes memory to an open file.
    "Ssave" { 0x0324 "file,start To end" [Leaves] => save_bytes }
};

impl State for Audio {
    fn reset(&mut self, amos: &mut Amos) {
        Audio::reset(self, &mut amos.amiga);
    }

    fn vertical_blank(&mut self, amos: &mut Amos) {
        Audio::vertical_blank(self, &mut amos.amiga, &amos.banks);
        amos.amal.common.vu_meters = self.vu_meters();
    }
}

fn bell(audio: &mut Audio, amos: &mut Amos, note: Option<i32>) -> Result {
    audio.ring_bell(&mut amos.amiga, within(note.unwrap_or(BELL_NOTE), ..=HIGHEST_NOTE)?)
}

fn play(audio: &mut Audio, amos: &mut Amos, voices: Option<i32>, note: i32, frames: i32) -> Result {
    let frames = within(frames, ..)?;
    audio.play_note(
        &mut amos.amiga,
        &amos.banks,
        Voices::from_mask(voices),
        within(note, ..=HIGHEST_NOTE)?,
    )?;
    amos.waits.sleep(frames);
    Ok(())
}

fn play_off(audio: &mut Audio, amos: &mut Amos, voices: Option<i32>) {
    audio.stop_notes(&mut amos.amiga, Voices::from_mask(voices));
}

fn set_all_volumes(audio: &mut Audio, amos: &mut Amos, volume: i32) -> Result {
    set_volume(audio, amos, None, volume)?;
    set_music_volume(audio, amos, volume)
}

fn set_volume(audio: &mut Audio, amos: &mut Amos, voices: Option<i32>, volume: i32) -> Result {
    audio.set_volume(&mut amos.amiga, Voices::from_mask(voices), within(volume, ..FULL_VOLUME)?);
    Ok(())
}

fn set_envelope(
    audio: &mut Audio,
    _: &mut Amos,
    wave: i32,
    phase: i32,
    frames: i32,
    volume: i32,
) -> Result {
    audio.set_envelope_phase(
        within(wave, ..)?,
        within(phase, ..)?,
        frames as i16,
        within(volume, ..FULL_VOLUME)?,
    )
}

fn use_wave(audio: &mut Audio, amos: &mut Amos, wave: i32, voices: i32) -> Result {
    audio.set_instrument(
        &mut amos.amiga,
        &amos.banks,
        Voices::from_mask(voices),
        Instrument::Wave(within(wave, ..)?),
    )
}

fn use_sample(audio: &mut Audio, amos: &mut Amos, sample: i32, voices: i32) -> Result {
    audio.set_instrument(
        &mut amos.amiga,
        &amos.banks,
        Voices::from_mask(voices),
        Instrument::Sample(sample),
    )
}

fn set_sample_bank(audio: &mut Audio, _: &mut Amos, bank: i32) -> Result {
    audio.sample_bank = within(bank, 1..=LAST_SAMPLE_BANK)?;
    Ok(())
}

fn play_sample(
    audio: &mut Audio,
    amos: &mut Amos,
    voices: Option<i32>,
    number: i32,
    rate: Option<i32>,
) -> Result {
    let (sample, own_rate) = audio.bank_sample(&mut amos.amiga, &amos.banks, number)?;
    let rate = rate.map_or(Ok(own_rate), |rate| within(rate, LOWEST_RATE..))?;
    audio.play_sample(&mut amos.amiga, Voices::from_mask(voices), sample, rate)
}

fn play_raw_sample(
    audio: &mut Audio,
    amos: &mut Amos,
    voices: i32,
    address: i32,
    length: i32,
    rate: i32,
) -> Result {
    let sample =
        Sample { address: address.cast_unsigned(), length: within(length, SHORTEST_RAW_SAMPLE..)? };
    audio.play_sample(
        &mut amos.amiga,
        Voices::from_mask(voices),
        sample,
        within(rate, LOWEST_RATE..)?,
    )
}

fn stop_samples(audio: &mut Audio, amos: &mut Amos, voices: Option<i32>) {
    audio.silence(&mut amos.amiga, Voices::from_mask(voices));
}

fn loop_samples<const LOOPS: bool>(audio: &mut Audio, amos: &mut Amos, voices: Option<i32>) {
    audio.set_sample_loop(&mut amos.amiga, Voices::from_mask(voices), LOOPS);
}

fn swap_sample(
    audio: &mut Audio,
    amos: &mut Amos,
    voices: i32,
    address: i32,
    length: i32,
) -> Result {
    let sample =
        Sample { length: within(length, ..)?, address: amos.banks.start_or_address(address)? };
    audio.queue_sample(&mut amos.amiga, Voices::from_mask(voices), sample);
    Ok(())
}

fn sample_swapped(audio: &mut Audio, amos: &mut Amos, voice: i32) -> Result<i32> {
    Ok(match audio.has_queued_sample(&mut amos.amiga, within(voice, ..=LAST_VOICE)?) {
        Some(true) => 0,
        Some(false) => -1,
        None => 1,
    })
}

pub(super) fn load_bytes(amos: &mut Amos, file: i32, address: i32, length: i32) -> Result {
    let (length, address): (usize, _) =
        (within(length, ..)?, amos.banks.start_or_address(address)?);
    let left = open_length(amos, file)?.saturating_sub(amos.files.position(file)?);
    if left > 0 {
        let bytes = amos.files.read_bytes(file, length.min(left))?;
        amos.amiga.write(address, &bytes);
    }
    Ok(())
}

pub(super) fn save_bytes(amos: &mut Amos, file: i32, start: i32, end: i32) -> Result {
    let bytes = memory::read(
        &mut amos.amiga,
        start.cast_unsigned(),
        within(end.wrapping_sub(start), 1..)?,
    )?;
    open_length(amos, file)?;
    amos.files.print(file, &bytes)
}

/// To `Sload` and `Ssave`, a file that is not open is an illegal call.
fn open_length(amos: &mut Amos, file: i32) -> Result<usize> {
    let closed = |_| ErrorCode::ILLEGAL_CALL.with(format!("file {file} is not open"));
    amos.files.length(file).map_err(closed)
}

fn set_music_volume(audio: &mut Audio, _: &mut Amos, volume: i32) -> Result {
    audio.music.volume = within(volume, ..FULL_VOLUME)?;
    Ok(())
}

fn vu_meter(audio: &mut Audio, amos: &mut Amos, voice: i32) -> Result<i32> {
    let voice = within(voice, ..=LAST_VOICE)?;
    Ok(audio.vu_meters().map_or(0, |meters| meters.take(&mut amos.amiga, voice)).into())
}

fn load_module(audio: &mut Audio, amos: &mut Amos, name: &[u8], bank: i32) -> Result {
    let bytes = amos.files.read(name)?;
    audio.load_module(&mut amos.amiga, &mut amos.banks, &bytes, bank)
}

fn boom(audio: &mut Audio, amos: &mut Amos) -> Result {
    audio.boom(&mut amos.amiga)
}

fn shoot(audio: &mut Audio, amos: &mut Amos) -> Result {
    audio.shoot(&mut amos.amiga)
}

fn stop_song(audio: &mut Audio, amos: &mut Amos) {
    audio.stop_song(&mut amos.amiga);
}

fn stop_all_songs(audio: &mut Audio, amos: &mut Amos) {
    audio.stop_all_songs(&mut amos.amiga);
}

fn stop_module(audio: &mut Audio, amos: &mut Amos) {
    audio.stop_module(&mut amos.amiga);
}

fn start_module(
    audio: &mut Audio,
    amos: &mut Amos,
    bank: Option<i32>,
    _pattern: Option<i32>,
) -> Result {
    audio.start_module(&mut amos.amiga, &amos.banks, bank)
}

fn play_on_all(audio: &mut Audio, amos: &mut Amos, note: i32, frames: i32) -> Result {
    play(audio, amos, None, note, frames)
}

fn set_wave(audio: &mut Audio, amos: &mut Amos, wave: i32, shape: &[u8]) -> Result {
    audio.set_wave(&mut amos.amiga, within(wave, 1..)?, shape)
}

fn delete_wave(audio: &mut Audio, amos: &mut Amos, wave: i32) -> Result {
    audio.delete_wave(&mut amos.amiga, within(wave, ..)?)
}

fn use_noise(audio: &mut Audio, amos: &mut Amos, voices: i32) -> Result {
    audio.set_instrument(&mut amos.amiga, &amos.banks, Voices::from_mask(voices), Instrument::NOISE)
}

fn play_sample_on_all(audio: &mut Audio, amos: &mut Amos, sample: i32) -> Result {
    play_sample(audio, amos, None, sample, None)
}

fn start_song(audio: &mut Audio, amos: &mut Amos, song: i32) -> Result {
    audio.start_song(&mut amos.amiga, &amos.banks, within(song, 1..)?)
}

fn set_tempo(audio: &mut Audio, _: &mut Amos, tempo: i32) -> Result {
    audio.music.set_tempo(tempo)
}

fn set_music_voices(audio: &mut Audio, amos: &mut Amos, voices: i32) {
    audio.set_music_voices(&mut amos.amiga, Voices::from_mask(voices));
}

fn meters_address(audio: &mut Audio, amos: &mut Amos) -> Result<i32> {
    Ok(audio.reserve_vu_meters(&mut amos.amiga)?.address.cast_signed())
}
