//! MED and OctaMED modules.

use amos_syntax::Keyword;
use amos_system::audio::Audio;
use amos_vm::Result;

use crate::commands::NO_EFFECT;
use crate::commands::pictures::in_file;
use crate::parts::Amos;
use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Loads a MED or OctaMED module into a work bank.
    "Med Load" { 0x0334 "file$,bank" => load }
    /// Plays a song, from 0, of a MED module, by default the last loaded. The song repeats.
    "Med Play" { 0x0346 "" => play, 0x0356 "bank" => play, 0x035E "bank,song" => play }
    /// Stops the MED module.
    "Med Stop" { 0x0368 "" => |audio: &mut Audio, amos: &mut Amos| audio.stop_med(&mut amos.amiga) }
    /// Goes on with the MED module from where it was stopped.
    "Med Cont" {
        0x0376 "" => |audio: &mut Audio, amos: &mut Amos| audio.continue_med(&mut amos.amiga),
    }
    /// Lets MED modules play their MIDI instruments. No effect here: those stay silent.
    "Med Midi On" { 0x0384 ""; NO_EFFECT }
};

fn load(audio: &mut Audio, amos: &mut Amos, name: &[u8], bank: i32) -> Result {
    let bytes = amos.files.read(name)?;
    let loaded = audio.load_med(&mut amos.amiga, &mut amos.banks, &bytes, bank);
    loaded.map_err(|stop| in_file(stop, name))
}

fn play(audio: &mut Audio, amos: &mut Amos, bank: Option<i32>, song: Option<i32>) -> Result {
    audio.start_med(&mut amos.amiga, &amos.banks, bank, song.unwrap_or(0) as u16)
}
