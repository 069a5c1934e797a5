//! Pictures.

use std::borrow::Cow;

use amos_syntax::{Keyword, latin1};
use amos_system::pictures::{IffForm, STILL_CHUNKS, screen_as_iff, uncrunched};
use amos_vm::{Result, Stop, within};
use iff_ilbm::Compression;

use crate::parts::Amos;
use crate::sequences::pictures;
use crate::strict;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Shows an IFF picture on the current screen, or on a new one that fits it.
    "Load Iff" { 0x17D4 "name$" [Rearranges] => load, 0x17E4 "name$,screen" [Rearranges] => load }
    /// Saves the current screen as an IFF picture, packed unless `packed` is 0.
    "Save Iff" { 0x0AFC "name$" [Leaves] => save, 0x0B0C "name$,packed" [Leaves] => save }
    /// Chooses the chunks that are read: from bit 0 BMHD, CAMG, CMAP, CCRT, BODY, AMSC, ANHD, DLTA.
    "Mask Iff" { 0x17EE "bits" => |amos: &mut Amos, bits: i32| amos.iff.mask = bits }
    /// The value for `Mask Iff` that reads a whole still picture.
    "Picture" { 0x17FE "-> int" => |_: &mut Amos| STILL_CHUNKS }
};

fn load(amos: &mut Amos, name: &[u8], screen: Option<i32>) -> Result {
    let file = amos.files.read(name)?;
    if amos.program.language.is_strict {
        strict::require_ilbm(&file).map_err(|stop| in_file(stop, name))?;
    }
    let show =
        |file: Cow<[u8]>| pictures::show(amos, IffForm::first_in(&file, amos.iff.mask)?, screen);
    uncrunched(&file).and_then(show).map_err(|stop| in_file(stop, name))
}

/// Puts the name of the file before the cause of an error.
pub(crate) fn in_file(stop: Stop, name: &[u8]) -> Stop {
    match stop {
        Stop::Error(code, Some(cause)) => {
            code.with(format_args!("{:?}: {cause}", latin1::decode(name)))
        }
        other => other,
    }
}

fn save(amos: &mut Amos, name: &[u8], packed: Option<i32>) -> Result {
    let compression = match within(packed.unwrap_or(1), 0..3)? {
        0 => Compression::None,
        _ => Compression::ByteRun1,
    };
    let file = screen_as_iff(&mut amos.amiga, &amos.screens, compression)?;
    amos.files.write(name, file)
}
