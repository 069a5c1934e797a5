//! What menus and dialogs borrow, to draw and to hear the user.

use amiga::Amiga;

use crate::banks::Banks;
use crate::drawing::Fonts;
use crate::files::Files;
use crate::input::Input;
use crate::objects::Blocks;
use crate::screens::Screens;

pub struct Desk<'a> {
    pub amiga: &'a mut Amiga,
    pub screens: &'a mut Screens,
    pub input: &'a mut Input,
    /// For images, patterns and resources.
    pub banks: &'a Banks,
    /// For what a dialog covers.
    pub blocks: &'a mut Blocks,
    pub fonts: &'a mut Fonts,
    /// For fonts, and for the file selector.
    pub files: &'a mut Files,
}
