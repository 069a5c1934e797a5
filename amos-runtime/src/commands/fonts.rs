//! Fonts.

use amos_syntax::Keyword;
use amos_system::drawing::FontSources;
use amos_vm::{Result, within};

use crate::parts::Amos;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Lists the built-in fonts and those in Fonts:, for Font$ and Set Font. Without any there, the
    /// built-in letters stand in for Workbench's fonts.
    "Get Fonts" {
        0x0F7A "" => |amos: &mut Amos| amos.fonts.examine(&mut amos.files, FontSources::Both),
    }
    /// Lists only the fonts in Fonts:.
    "Get Disc Fonts" {
        0x0F8A "" => |amos: &mut Amos| amos.fonts.examine(&mut amos.files, FontSources::Disc),
    }
    /// Lists only the two built-in fonts.
    "Get Rom Fonts" {
        0x0F9E "" => |amos: &mut Amos| amos.fonts.examine(&mut amos.files, FontSources::Rom),
    }
    /// Chooses the font of Text by its number in the list; 0 is the usual one.
    "Set Font" { 0x0FB2 "number" => set_font }
    /// The name, height and source of a font in the list, or "" after the last.
    "Font$" { 0x0FC2 "(number) -> text" => describe }
};

fn set_font(amos: &mut Amos, number: i32) -> Result {
    amos.screens.graphics()?.font = amos.fonts.load(&mut amos.files, within(number, ..)?)?;
    Ok(())
}

fn describe(amos: &mut Amos, number: i32) -> Result<Vec<u8>> {
    amos.fonts.describe(within(number, ..)?)
}
