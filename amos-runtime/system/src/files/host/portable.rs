//! Spells every Amiga name so that Linux, macOS and Windows all accept it.
//!
//! A character that one of them would refuse becomes its full-width twin. Those are outside
//! Latin-1, so no name that was saved as it stands can be mistaken for one.

use std::ffi::OsStr;

use super::folder::Spelling;
use crate::files::name::Name;

pub(super) const PORTABLE: Spelling = Spelling { to_host, from_host };

const FORBIDDEN: &str = "<>:\"/\\|?*";
/// Windows takes these for devices, with any ending.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];
/// From `!` to `！`, and so on up to `~`.
const TO_FULL_WIDTH: u32 = 0xFEE0;
/// From a control character or the space to its picture, such as `␠`.
const TO_PICTURE: u32 = 0x2400;

fn twin(c: char) -> char {
    let offset = if c <= ' ' { TO_PICTURE } else { TO_FULL_WIDTH };
    char::from_u32(u32::from(c) + offset).unwrap_or(c)
}

fn is_device(name: &str) -> bool {
    let stem =
        name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_uppercase();
    let unnumbered = stem.strip_suffix(|c: char| c.is_ascii_digit() || "¹²³".contains(c));
    DEVICES.contains(&&*stem) || unnumbered.is_some_and(|stem| NUMBERED_DEVICES.contains(&stem))
}

fn to_host(name: &Name) -> String {
    let name = name.to_string();
    let spell = |(at, c): (usize, char)| {
        let is_dropped = at + 1 == name.len() && ". ".contains(c);
        let is_refused = c < ' ' || FORBIDDEN.contains(c) || at == 0 && is_device(&name);
        if is_dropped || is_refused { twin(c) } else { c }
    };
    name.char_indices().map(spell).collect()
}

fn from_host(name: &OsStr) -> Name {
    let Some(text) = name.to_str().filter(|text| !text.is_ascii()) else {
        return Name::from_host(name);
    };
    let plain = |c: char| ('\0'..='~').find(|&plain| twin(plain) == c).unwrap_or(c);
    Name::from(&*text.chars().map(plain).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_host_refuses_is_respelled_and_it_reads_back() {
        for (name, spelled) in [
            ("Été 100%25.dat", "Été 100%25.dat"),
            ("What?<*>", "What？＜＊＞"),
            ("end.", "end．"),
            ("end ", "end␠"),
            ("aux.iff", "ａux.iff"),
            ("COM1", "ＣOM1"),
            ("Console", "Console"),
        ] {
            assert_eq!(to_host(&name.into()), spelled);
            assert_eq!(from_host(spelled.as_ref()).to_string(), name);
        }
    }
}
