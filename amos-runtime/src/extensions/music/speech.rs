//! Speech. There is no voice: the words are shown for as long as saying them takes.

use std::ops::RangeInclusive;

use amos_syntax::Keyword;
use amos_system::audio::{Audio, FULL_VOLUME, Voices};
use amos_vm::{Result, Stop, within};

use crate::parts::Amos;
use crate::table::keywords;

const PITCHES: RangeInclusive<u16> = 65..=320;
const RATES: RangeInclusive<u16> = 40..=400;
const FREQUENCIES: RangeInclusive<u16> = 5000..=25_000;
const NO_MOUTH: [i8; 2] = [-1; 2];

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Shows English text, or phonemes after a `~`, as a caption for as long as saying it takes.
    /// With `background` 1, the program goes on meanwhile.
    "Say" { 0x01E4 "text$" [Prints] => say, 0x01F0 "text$,background" [Prints] => say }
    /// Sets the voice of `Say`: male 0 or female 1, natural 0 or robotic 1, a pitch from 65 to 320,
    /// and from 40 to 400 words a minute. Only the rate has an effect here.
    "Set Talk" { 0x01FA "sex,mode,pitch,rate" => set_talk }
    /// Sets the volume of `Say`, from 0 to 64, and its samples a second, from 5000 to 25000. Below
    /// 22200 it is slower.
    "Talk Misc" { 0x0312 "volume,frequency" => set_volume_and_frequency }
    /// Stops a `Say` that runs in the background.
    "Talk Stop" { 0x0302 "" => |audio: &mut Audio, _: &mut Amos| audio.narrator.interrupt() }
    /// Waits until the mouth of a `Say` in the background changes its shape.
    "Mouth Read" { 0x02F2 "" => read_mouth }
    /// The width of the mouth at the last `Mouth Read`, or -1 if speech was over.
    "Mouth Width" { 0x02CE "-> int" => mouth::<0> }
    /// The height of the mouth at the last `Mouth Read`, or -1 if speech was over.
    "Mouth Height" { 0x02E0 "-> int" => mouth::<1> }
};

fn say(audio: &mut Audio, amos: &mut Amos, text: &[u8], background: Option<i32>) {
    audio.stop_notes(&mut amos.amiga, Voices::ALL);
    let frames = audio.narrator.say(text);
    if let (Some(console), Some(caption)) = (&mut amos.console, audio.narrator.caption()) {
        console.print(&format!("[{}]\n", caption.words.join(" ")));
    }
    if background.unwrap_or(0) as u16 == 0 {
        amos.waits.sleep(frames);
    }
}

fn set_talk(
    audio: &mut Audio,
    _: &mut Amos,
    _sex: Option<i32>,
    _mode: Option<i32>,
    pitch: Option<i32>,
    rate: Option<i32>,
) -> Result {
    let narrator = &mut audio.narrator;
    narrator.interrupt();
    narrator.rate = rate.map_or(Ok(narrator.rate), |rate| within(rate, RATES))?;
    pitch.map_or(Ok(()), |pitch| within(pitch, PITCHES).map(drop))
}

fn set_volume_and_frequency(
    audio: &mut Audio,
    _: &mut Amos,
    volume: Option<i32>,
    frequency: Option<i32>,
) -> Result {
    let narrator = &mut audio.narrator;
    narrator.interrupt();
    narrator.frequency = frequency.map_or(Ok(narrator.frequency), |it| within(it, FREQUENCIES))?;
    volume.map_or(Ok(()), |volume| within(volume, ..=FULL_VOLUME).map(drop))
}

fn read_mouth(audio: &mut Audio, _: &mut Amos) -> Result {
    let narrator = &mut audio.narrator;
    match narrator.mouth() {
        Some(mouth) if mouth == narrator.mouth_read => return Err(Stop::Blocked),
        mouth => narrator.mouth_read = mouth.unwrap_or(NO_MOUTH),
    }
    Ok(())
}

fn mouth<const SIDE: usize>(audio: &mut Audio, _: &mut Amos) -> i32 {
    audio.narrator.mouth_read[SIDE].into()
}
