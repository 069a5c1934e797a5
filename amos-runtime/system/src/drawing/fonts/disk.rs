//! Amiga bitmap fonts: a `name.font` file lists the sizes, each of which is a file of its own.

use super::font::{Character, Font};

const CONTENTS_IDS: [u16; 2] = [0x0F00, 0x0F02];
const CONTENTS_ENTRY: usize = 260;
const PATH_FIELD: usize = 256;

const HUNK_HEADER: usize = 0x3F3;
const DISK_FONT_ID: u16 = 0x0F80;
/// Where these lie in the first hunk.
const FILE_ID: usize = 18;
const TEXT_FONT: usize = 58;
/// The fields of a `TextFont`.
const TF_Y_SIZE: usize = 20;
const TF_FLAGS: usize = 23;
const TF_X_SIZE: usize = 24;
const TF_BASELINE: usize = 26;
const TF_BOLD_SMEAR: usize = 28;
const TF_LO_HI_CHAR: usize = 32;
const TF_MODULO: usize = 38;
/// Its pointers to the strip, and to the characters' places, spaces and kerns.
const TF_TABLES: [usize; 4] = [34, 40, 44, 48];

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    bytes.get(at..)?.first_chunk().copied().map(u16::from_be_bytes)
}

pub(super) fn long(bytes: &[u8], at: usize) -> Option<usize> {
    bytes.get(at..)?.first_chunk().map(|&long| u32::from_be_bytes(long) as usize)
}

/// The path below `Fonts:` and the height of each size that a `.font` file lists.
pub(super) fn sizes(contents: &[u8]) -> Option<Vec<(Vec<u8>, u16)>> {
    word(contents, 0).filter(|id| CONTENTS_IDS.contains(id))?;
    let entries = contents.get(4..)?.chunks_exact(CONTENTS_ENTRY).take(word(contents, 2)?.into());
    let size = |entry: &[u8]| {
        let path = entry[..PATH_FIELD].split(|&byte| byte == 0).next()?;
        Some((path.to_vec(), word(entry, PATH_FIELD)?))
    };
    entries.map(size).collect()
}

/// The font in a file, which is an executable with one hunk. Its pointers count from the hunk's
/// start.
pub(super) fn parse(file: &[u8]) -> Option<Font> {
    long(file, 0).filter(|&kind| kind == HUNK_HEADER)?;
    // Five longs, a size for each hunk, then the first hunk's kind and size.
    let hunk = file.get(long(file, 8)?.checked_add(7)?.checked_mul(4)?..)?;
    word(hunk, FILE_ID).filter(|&id| id == DISK_FONT_ID)?;
    let [strip, places, spaces, kerns] = TF_TABLES.map(|field| long(hunk, TEXT_FONT + field));
    text_font(hunk, TEXT_FONT, [strip?, places?, spaces?, kerns?])
}

/// The font whose `TextFont` and four tables are at these places in `bytes`.
pub(super) fn text_font(bytes: &[u8], at: usize, tables: [usize; 4]) -> Option<Font> {
    let ([strip, places, spaces, kerns], fields) = (tables, bytes.get(at..)?);
    let height = word(fields, TF_Y_SIZE)?;
    let row_bytes = usize::from(word(fields, TF_MODULO)?);
    let strip = bytes.get(strip..)?.get(..row_bytes * usize::from(height))?;
    let [first, last] = word(fields, TF_LO_HI_CHAR)?.to_be_bytes();
    let stand_in = usize::from(last.checked_sub(first)?) + 1;

    let character = |code: u8| {
        let index = if (first..=last).contains(&code) { (code - first).into() } else { stand_in };
        let metric = |table, default| match table {
            0 => Some(default),
            start => word(bytes.get(start..)?, 2 * index).map(|n| i32::from(n as i16)),
        };
        let locations = bytes.get(places..)?;
        Some(Character {
            start: word(locations, 4 * index)?.into(),
            width: word(locations, 4 * index + 2)?.into(),
            kern: metric(kerns, 0)?,
            space: metric(spaces, word(fields, TF_X_SIZE)?.into())?,
        })
    };
    let characters: Vec<_> = (0..=u8::MAX).map(character).collect::<Option<_>>()?;
    Some(Font {
        height: height.into(),
        baseline: word(fields, TF_BASELINE)?.into(),
        bold_smear: word(fields, TF_BOLD_SMEAR)?.into(),
        flags: *fields.get(TF_FLAGS)?,
        characters: characters.try_into().ok()?,
        strip: strip.to_vec(),
        row_bytes,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A proportional font two rows high, with "A" and a stand-in.
    fn file() -> Vec<u8> {
        let [strip, places, spaces, kerns] = TF_TABLES.map(|field| TEXT_FONT + field);
        let mut hunk = vec![0; kerns + 4];
        let mut set = |at: usize, bytes: &[u8]| hunk[at..][..bytes.len()].copy_from_slice(bytes);
        set(FILE_ID, &DISK_FONT_ID.to_be_bytes());
        set(TEXT_FONT + TF_Y_SIZE, &[0, 2]);
        set(TEXT_FONT + TF_LO_HI_CHAR, b"AA");
        set(TEXT_FONT + TF_MODULO, &[0, 1]);
        for (pointer, table) in [
            (strip, &[0b1010_0011, 0b0100_0001][..]),
            (places, &[0, 0, 0, 3, 0, 6, 0, 2]),
            (spaces, &[0, 5, 0, 3]),
            (kerns, &[0xFF, 0xFF, 0, 0]),
        ] {
            hunk[pointer + 3] = hunk.len() as u8;
            hunk.extend(table);
        }
        let header = [HUNK_HEADER as u32, 0, 1, 0, 0, 32, 0x3E9, 32].map(u32::to_be_bytes);
        [header.as_flattened(), &hunk].concat()
    }

    #[test]
    fn characters_have_their_own_bits_and_widths() {
        let font = parse(&file()).unwrap();
        let rows = |code| [0, 1].map(|y| font.bits(font.character(code), 0, y));
        assert_eq!([rows(b'A'), rows(b'z')], [[0xA000, 0x4000], [0xC000, 0x4000]]);
        assert_eq!(font.length(b"AAz"), 11);
    }

    #[test]
    fn a_file_cut_short_is_refused() {
        let file = file();
        assert!((0..file.len()).all(|length| parse(&file[..length]).is_none()));
    }
}
