//! Menu banks. Each item is a record, followed by its designs, its children and its next sibling.

use byteorder::{BigEndian, ByteOrder};

use super::item::{Flags, Item, Role, Shortcut};
use super::{Design, LEVELS};
use crate::banks::BankName;
use crate::input::Shifts;

pub(super) const NAME: &BankName = b"Menu    ";

/// Where the fields lie in a record. A pointer counts from the start of the bank, and 0 is none.
const NEXT: usize = 4;
const FIRST_CHILD: usize = 8;
const NUMBER: usize = 12;
const FLAGS: usize = 14;
const OFFSET: usize = 16;
const SHORTCUT: usize = 34;
const DESIGNS: [(usize, Role); 4] =
    [(38, Role::Background), (42, Role::Normal), (46, Role::Selected), (50, Role::Inactive)];
const INKS: usize = 64;
const RECORD_LENGTH: usize = 70;
/// The flag of the first item of a list.
const IS_FIRST: u16 = 0x0100;

pub(super) fn write(items: &[Item], bank: &mut Vec<u8>) {
    for (index, item) in items.iter().enumerate() {
        let mut record = [0; RECORD_LENGTH];
        let flags = item.flags.bits() | if index == 0 { IS_FIRST } else { 0 };
        let words = [item.number, flags, item.offset[0] as u16, item.offset[1] as u16];
        BigEndian::write_u16_into(&words, &mut record[NUMBER..][..size_of_val(&words)]);
        record[SHORTCUT..][..4].copy_from_slice(&match item.shortcut {
            None => [0; 4],
            Some(Shortcut::Character(character)) => [1, character, 0, 0],
            Some(Shortcut::Scancode(scancode, shifts)) => [0xFF, 0, scancode, shifts.bits()],
        });
        record[INKS..].copy_from_slice([item.inks, item.selected_inks].as_flattened());

        let start = bank.len();
        bank.extend(record);
        let point_to_end = |bank: &mut Vec<u8>, field| {
            let end = bank.len() as u32;
            BigEndian::write_u32(&mut bank[start + field..], end);
        };
        for (field, role) in DESIGNS {
            if let Some(design) = item.design(role) {
                point_to_end(bank, field);
                bank.extend(design.to_bytes());
            }
        }
        if item.has_children() {
            point_to_end(bank, FIRST_CHILD);
            write(&item.children, bank);
        }
        if index + 1 < items.len() {
            point_to_end(bank, NEXT);
        }
    }
}

/// Takes one list off the front of `bank`. As all parts lie in order, the pointers only say which
/// exist.
pub(super) fn read(bank: &mut &[u8], level: usize) -> Option<Vec<Item>> {
    let mut items: Vec<Item> = Vec::new();
    loop {
        let record = bank.split_off(..RECORD_LENGTH).filter(|_| level < LEVELS)?;
        let has = |field: usize| BigEndian::read_u32(&record[field..]) != 0;
        let word = |field: usize| BigEndian::read_u16(&record[field..]);
        let mut item = Item {
            number: word(NUMBER),
            flags: Flags::from_bits_truncate(word(FLAGS)),
            offset: crate::drawing::point(word(OFFSET).into(), word(OFFSET + 2).into()),
            shortcut: match *record[SHORTCUT..].first_chunk::<4>()? {
                [0, ..] => None,
                [1..0x80, character, _, _] => Some(Shortcut::Character(character)),
                [_, _, scancode, shifts] => {
                    Some(Shortcut::Scancode(scancode, Shifts::from_bits_retain(shifts)))
                }
            },
            inks: *record[INKS..].first_chunk()?,
            selected_inks: *record.last_chunk()?,
            ..Item::default()
        };
        for (_, role) in DESIGNS.into_iter().filter(|&(field, _)| has(field)) {
            let (design, length) = Design::from_bytes(bank)?;
            bank.split_off(..length)?;
            item.designs[role as usize] = Some(design.into());
        }
        if has(FIRST_CHILD) {
            item.children = read(bank, level + 1)?;
        }
        if items.last().is_some_and(|last| last.number >= item.number) {
            return None;
        }
        items.push(item);
        if !has(NEXT) {
            return Some(items);
        }
    }
}
