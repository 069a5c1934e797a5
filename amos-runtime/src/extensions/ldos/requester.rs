//! The file requester, for which AMOS's own file selector stands in.

use amos_syntax::{Keyword, latin1};
use amos_system::drawing::Fonts;
use amos_system::files::split_path;
use amos_vm::Result;

use super::Ldos;
use crate::commands::NO_EFFECT;
use crate::commands::interface::select_file;
use crate::parts::Amos;
use crate::table::keywords;

/// The flags of `Lfreq` that matter here.
const FONTS: i32 = 0x8;
const FOLDERS_ONLY: i32 = 0x2000;
/// The selector gives nothing unless it has a name.
const ANY_NAME: &[u8] = b"(this folder)";

/// What was last chosen.
#[derive(Default)]
pub(super) struct Requester {
    folder: Vec<u8>,
    file: Vec<u8>,
    font_size: i32,
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Lets the user choose a file; with the flag $2000 a folder, and with $8 a font. Gives its
    /// path, or an empty string for Cancel.
    "Lfreq" { 0x01A0 "(title$,flags) -> text" [Asks] => choose }
    /// Sets the folder that `Lfreq` opens on.
    "Lset Freq Dir" {
        0x01EE "path$" => |ldos: &mut Ldos, _: &mut Amos, path: &[u8]| {
            ldos.requester.folder = path.into()
        },
    }
    /// The folder that was last chosen with `Lfreq`.
    "Lget Freq Dir" {
        0x0216 "-> text" => |ldos: &mut Ldos, _: &mut Amos| ldos.requester.folder.clone(),
    }
    /// The name of the file that was last chosen with `Lfreq`.
    "Lget Freq File" {
        0x0202 "-> text" => |ldos: &mut Ldos, _: &mut Amos| ldos.requester.file.clone(),
    }
    /// The size of the font that was last chosen with `Lfreq`.
    "Lfontsize Freq" { 0x04DC "-> int" => |ldos: &mut Ldos, _: &mut Amos| ldos.requester.font_size }
    /// Places the requester on the Workbench. No effect here.
    "Lpos Freq" { 0x049E "x,y"; NO_EFFECT }
    /// Sets the size of the requester on the Workbench, in characters. No effect here.
    "Lcust Freq" { 0x04B0 "devices,names,lines"; NO_EFFECT }
};

fn choose(ldos: &mut Ldos, amos: &mut Amos, title: &[u8], flags: i32) -> Result<Vec<u8>> {
    let (start, requester) = (ldos.path(&ldos.requester.folder), &mut ldos.requester);
    let wants_folder = flags & FOLDERS_ONLY != 0;
    let name = if wants_folder { ANY_NAME } else { &requester.file };
    let mut path = select_file(amos, &start, Some(name), Some(title), None)?;
    if path.is_empty() {
        return Ok(path);
    }
    if flags & FONTS != 0 {
        (path, requester.font_size) = font_at(amos, &path);
    }
    let (folder, file) = split_path(&path);
    let file = if wants_folder { &[] } else { file };
    (requester.folder, requester.file) = (without_slash(folder).into(), file.into());
    Ok([folder, file].concat())
}

fn without_slash(folder: &[u8]) -> &[u8] {
    folder.strip_suffix(b"/").unwrap_or(folder)
}

/// The user may choose one size, as in `ruby/12`, or `ruby.font` for the smallest.
fn font_at(amos: &mut Amos, path: &[u8]) -> (Vec<u8>, i32) {
    let (family, file) = split_path(path);
    match latin1::decode(file).parse() {
        Ok(size) => ([without_slash(family), b".font"].concat(), size),
        Err(_) => (path.into(), Fonts::open(&mut amos.files, path, 0).map_or(0, |it| it.height)),
    }
}
