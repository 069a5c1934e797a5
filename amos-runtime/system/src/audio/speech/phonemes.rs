//! The narrator's phonemes. Their lengths are estimates, which bring English to about the rate's
//! words a minute.

use super::{CLOSED, Mouth, Sound, Word};

const LONG: u16 = 180;
const SHORT: u16 = 140;
const CONSONANT: u16 = 80;

const OPEN: Mouth = [9, 10];
const WIDE: Mouth = [12, 5];
const ROUND: Mouth = [4, 7];
const NEUTRAL: Mouth = [8, 6];
const NARROW: Mouth = [8, 2];
const PURSED: Mouth = [3, 3];

/// Phonemes that look alike, each with how a caption spells it.
const GROUPS: [(u16, Mouth, &str); 10] = [
    (LONG, OPEN, "AA=ah AY=ai AW=ow"),
    (LONG, WIDE, "IY=ee EY=ay"),
    (LONG, ROUND, "AO=aw OW=oh OY=oy UW=oo"),
    (SHORT, OPEN, "AE=a AH=u"),
    (SHORT, WIDE, "IH=i EH=e IX=i IL=il IM=im IN=in"),
    (SHORT, ROUND, "OH=o UH=u UL=ul UM=um UN=un"),
    (SHORT, NEUTRAL, "AX=uh ER=er"),
    (CONSONANT, CLOSED, "B=b M=m P=p Q= QX="),
    (CONSONANT, PURSED, "W=w WH=wh R=r RX=r SH=sh ZH=zh CH=ch J=j"),
    (
        CONSONANT,
        NARROW,
        "D=d DX=t DH=th F=f G=g K=k L=l LX=l N=n NX=ng S=s T=t TH=th V=v Y=y Z=z /H=h /C=ch",
    ),
];

/// What is neither a phoneme nor a pause, such as a digit for stress, is passed over.
pub(super) fn word(phonemes: &str) -> Word {
    let phonemes = phonemes.to_ascii_uppercase();
    let (mut rest, mut word) = (&phonemes[..], Word { text: String::new(), sounds: Vec::new() });
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if let Some((code, spelling, sound)) = phoneme_at(rest) {
            word.text.push_str(spelling);
            word.sounds.push(sound);
            length = code.len();
        } else if let Some(pause) = Sound::pause(first) {
            word.text.push(first);
            word.sounds.push(pause);
        }
        rest = &rest[length..];
    }
    word
}

/// The longest that `text` begins with: its code, its spelling and its sound.
fn phoneme_at(text: &str) -> Option<(&'static str, &'static str, Sound)> {
    let all = GROUPS.into_iter().flat_map(|(millis, mouth, group)| {
        let entries = group.split(' ').filter_map(|entry| entry.split_once('='));
        entries.map(move |(code, spelling)| (code, spelling, Sound { millis, mouth }))
    });
    all.filter(|(code, ..)| text.starts_with(code)).max_by_key(|(code, ..)| code.len())
}
