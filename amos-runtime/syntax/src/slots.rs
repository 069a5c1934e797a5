//! Names for the extensions that programs in the wild use. A program records only the slot.

use crate::vocabulary::{Term, TokenNumber, Vocabulary};

impl Vocabulary {
    /// A keyword's name, with the extension that it belongs to.
    pub fn describe(&self, Term { keyword, number }: Term) -> String {
        let (name, slot) = (keyword.name, number.slot);
        match self.extension(slot) {
            Some(extension) => format!("`{name}` of the {extension} extension in slot {slot}"),
            None => format!("`{name}`"),
        }
    }

    /// Says which extension a token that it lacks belongs to.
    pub(crate) fn describe_foreign(&self, TokenNumber { slot, token }: TokenNumber) -> String {
        match self.extension(slot).or(usual_occupant(slot)) {
            _ if slot == 0 => format!("keyword ${token:04X} of another AMOS version"),
            Some(name) => format!("the extension in slot {slot} (usually {name})"),
            None => format!("the extension in slot {slot}"),
        }
    }
}

fn usual_occupant(slot: u8) -> Option<&'static str> {
    Some(match slot {
        4 => "AMOS 3D",
        7 => "TOME",
        8 => "AMCAF or CText",
        9 => "Range",
        10 => "LDos",
        11 => "LSerial",
        12 => "TURBO Plus",
        13 => "PowerBobs or Personnal",
        14 => "Intuition",
        15 => "D-Sam",
        16 => "EasyLife",
        17 => "Sticks or Locale",
        18 => "CRAFT",
        19 => "MusiCRAFT or MED",
        20 => "AGA or OS DevKit",
        22 => "JD",
        24 => "GUI",
        _ => return None,
    })
}
