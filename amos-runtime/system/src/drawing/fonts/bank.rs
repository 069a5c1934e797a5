//! AMCAF's font banks: a header of offsets, a `TextFont`, a name, and the font's four tables.

use super::disk::{self, long};
use super::font::{Character, Font};

const SIGNATURE: &[u8] = b"FONT";
/// Where the offsets of the strip, the places, the spaces and the kerns are.
const OFFSETS: [usize; 4] = [8, 12, 16, 20];
const TEXT_FONT: usize = 24;
/// A `TextFont` begins with a message, which means nothing here.
const MESSAGE_BYTES: usize = 20;
const STRIP: usize = 106;
/// The flags of a font that is in memory, and of one from a disk or from the ROM.
const IN_MEMORY: u8 = 0x01;
const ORIGIN: u8 = 0x83;

impl Font {
    pub fn from_bank(bank: &[u8]) -> Option<Self> {
        bank.strip_prefix(SIGNATURE)?;
        let [strip, places, spaces, kerns] = OFFSETS.map(|at| long(bank, at));
        let font = disk::text_font(bank, TEXT_FONT, [strip?, places?, spaces?, kerns?])?;
        Some(Self { flags: font.flags & !ORIGIN | IN_MEMORY, ..font })
    }

    pub fn to_bank(&self) -> Vec<u8> {
        // After the last character comes the one that stands in for those that are missing.
        let table = |field: fn(&Character) -> Vec<u16>| -> Vec<u8> {
            let characters = self.characters.iter().chain(self.characters.last());
            characters.flat_map(field).flat_map(u16::to_be_bytes).collect()
        };
        let tables = [
            self.strip.clone(),
            table(|it| vec![it.start as u16, it.width as u16]),
            table(|it| vec![it.space as u16]),
            table(|it| vec![it.kern as u16]),
        ];
        let mut bank = [SIGNATURE, &[0; 4]].concat();
        let mut offset = STRIP;
        for table in &tables {
            bank.extend((offset as u32).to_be_bytes());
            offset += table.len();
        }
        bank.resize(TEXT_FONT + MESSAGE_BYTES, 0);
        let width = self.character(b'n').space;
        let (all_codes, row_bytes) = (0x00FF, self.row_bytes as i32);
        let metrics = [self.height, self.flags.into(), width, self.baseline, self.bold_smear];
        let words = metrics.into_iter().chain([0, all_codes, 0, 0, row_bytes]);
        bank.extend(words.flat_map(|word| (word as u16).to_be_bytes()));
        bank.resize(STRIP, 0);
        bank.extend(tables.concat());
        bank
    }
}
