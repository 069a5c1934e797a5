//! The libraries, resources and devices that can be opened.

use amos_vm::Stop;

use super::names;

/// That of Kickstart 3.1.
pub(super) const VERSION: u16 = 40;
/// Functions lie this far apart.
const STEP: u16 = 6;
/// A library's first four functions are Exec's business. A resource has none of those.
const FIRST_FUNCTION: u16 = 5 * STEP;

/// What comes with every Amiga opens, even if none of its functions is here: to call it absent
/// would hide what the program needs.
const ALL: [(&str, &[&str]); 18] = [
    ("exec.library", names::EXEC),
    ("dos.library", names::DOS),
    ("graphics.library", names::GRAPHICS),
    ("intuition.library", names::INTUITION),
    ("ciaa.resource", names::CIA),
    ("ciab.resource", names::CIA),
    ("audio.device", names::DEVICE),
    ("diskfont.library", &[]),
    ("expansion.library", &[]),
    ("gadtools.library", &[]),
    ("icon.library", &[]),
    ("keymap.library", &[]),
    ("layers.library", &[]),
    ("mathffp.library", &[]),
    ("mathieeedoubbas.library", &[]),
    ("mathieeedoubtrans.library", &[]),
    ("mathtrans.library", &[]),
    ("utility.library", &[]),
];

/// A library, a resource or a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Library(u8);

impl Library {
    pub const EXEC: Self = Self(0);
    pub const DOS: Self = Self(1);
    pub const GRAPHICS: Self = Self(2);
    pub const INTUITION: Self = Self(3);
    pub(super) const CIA_A: Self = Self(4);
    pub(super) const CIA_B: Self = Self(5);
    pub(super) const AUDIO: Self = Self(6);

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..ALL.len() as u8).map(Self)
    }

    pub(super) fn numbered(number: usize) -> Option<Self> {
        Self::all().nth(number)
    }

    pub(super) fn number(self) -> usize {
        self.0.into()
    }

    pub(super) fn name(self) -> &'static str {
        ALL[self.number()].0
    }

    /// The one of this name, if that ends in `kind`.
    pub(super) fn named(name: &[u8], kind: &str) -> Option<Self> {
        Self::all().find(|it| it.name().as_bytes() == name && it.name().ends_with(kind))
    }

    /// The library of this name, if there is one of at least that version.
    pub fn open(name: &[u8], version: u32) -> Option<Self> {
        Self::named(name, ".library").filter(|_| version as i16 <= VERSION.cast_signed())
    }

    fn first_offset(self) -> u16 {
        if self.name().ends_with(".resource") { STEP } else { FIRST_FUNCTION }
    }

    /// The names of its functions, by their places.
    pub(super) fn functions(self) -> &'static [&'static str] {
        ALL[self.number()].1
    }

    /// The place that lies `offset` bytes below the base.
    pub(super) fn place(self, offset: u16) -> Option<usize> {
        let bytes = offset.checked_sub(self.first_offset()).filter(|it| it.is_multiple_of(STEP))?;
        Some(usize::from(bytes / STEP))
    }

    /// The name of the function that lies there.
    pub(super) fn function(self, offset: u16) -> Option<&'static str> {
        self.functions().get(self.place(offset)?).copied().filter(|&name| name != "_")
    }

    /// The place of a function of any library, as `Lvo` gives it.
    pub(super) fn offset_of(function: &str) -> Option<i32> {
        Self::all().find_map(|library| {
            let index = library.functions().iter().position(|&name| name == function)?;
            Some(-i32::from(library.first_offset() + index as u16 * STEP))
        })
    }

    /// The error for a function that is not here. `offset` is as a program writes it.
    pub(super) fn lacks(self, offset: i32) -> Stop {
        let function = u16::try_from(offset.wrapping_neg()).ok().and_then(|it| self.function(it));
        Stop::unsupported(match function {
            Some(function) => format!("{function} ({offset}) of {}", self.name()),
            None => format!("function {offset} of {}", self.name()),
        })
    }
}
