//! TOME's settings and progress, laid out as the original has them at `Map Base`.

use amiga::Ram;
use amos_system::bitmaps::Rect;
use amos_system::memory;
use amos_vm::Result;

use crate::parts::Amos;

const RECORD_BYTES: usize = 214;
pub(super) const TAG_COUNT: u32 = 8;

/// A number at an offset. Words and longs are signed.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Byte(u32),
    Word(u32),
    Long(u32),
}

use Field::{Byte, Long, Word};

impl Field {
    /// The one that many further on, in an array that begins with this.
    pub(super) fn nth(self, index: u32) -> Self {
        match self {
            Byte(offset) => Byte(offset + index),
            Word(offset) => Word(offset + 2 * index),
            Long(offset) => Long(offset + 4 * index),
        }
    }

    pub(super) fn read(self, amos: &mut Amos, base: u32) -> i32 {
        let amiga = &mut amos.amiga;
        match self {
            Byte(offset) => u8::from_be_bytes(amiga.peek(base.wrapping_add(offset))).into(),
            Word(offset) => i16::from_be_bytes(amiga.peek(base.wrapping_add(offset))).into(),
            Long(offset) => i32::from_be_bytes(amiga.peek(base.wrapping_add(offset))),
        }
    }

    pub(super) fn write(self, amos: &mut Amos, base: u32, value: i32) {
        let (offset, length) = match self {
            Byte(offset) => (offset, 1),
            Word(offset) => (offset, 2),
            Long(offset) => (offset, 4),
        };
        amos.amiga.write(base.wrapping_add(offset), &value.to_be_bytes()[4 - length..]);
    }
}

// A pair is across and then down.
pub(super) const ICONS_ADDRESS: Field = Long(4);
pub(super) const ICON_COUNT: Field = Word(8);
pub(super) const FIRST_PLACE: [Field; 2] = [Word(10), Word(12)];
pub(super) const TILE_SIZE: [Field; 2] = [Long(14), Long(18)];
/// That of the last map that was used.
pub(super) const MAP_SIZE: [Field; 2] = [Word(22), Word(24)];
pub(super) const MAP_BANK: Field = Long(26);
pub(super) const VIEW_START: [Field; 2] = [Long(32), Long(36)];
pub(super) const VIEW_END: [Field; 2] = [Long(40), Long(44)];
pub(super) const BRIK_BANK: Field = Long(48);
pub(super) const VALUE_BANK: Field = Long(52);
pub(super) const TAGS_SEEN: Field = Byte(72);
pub(super) const TAGS_ON: Field = Word(74);
pub(super) const ZONE_BANK: Field = Long(76);
pub(super) const TILE_SIZE_WORDS: [Field; 2] = [Word(100), Word(102)];
pub(super) const UPDATES_ON: Field = Word(104);
pub(super) const HAS_UPDATES: Field = Word(106);
pub(super) const UPDATE_COUNT: Field = Long(108);
pub(super) const ANIMATIONS_ON: Field = Word(112);
pub(super) const ANIMATION_BANK: Field = Long(114);
pub(super) const ANIMATION_COUNT: Field = Long(118);
pub(super) const MOST_UPDATES: Field = Long(122);
/// The place that `Map Handle` last showed.
pub(super) const HANDLED_PLACE: [Field; 2] = [Word(130), Word(132)];
pub(super) const TINY_BANK: Field = Long(162);
/// Arrays with an entry for each tag.
pub(super) const TAGGED_TILES: Field = Byte(174);
pub(super) const TAG_PLACES: [Field; 2] = [Word(182), Word(198)];

/// The record, together with AMOS's parts.
pub(super) struct Record<'a> {
    pub(super) amos: &'a mut Amos,
    pub(super) address: u32,
}

impl<'a> Record<'a> {
    pub(super) fn new(amos: &'a mut Amos) -> Result<Self> {
        let address = memory::allocate(&mut amos.amiga, Ram::Fast, RECORD_BYTES)?;
        let mut record = Self { amos, address };
        record.set_tile_size([32, 32]);
        record.set_pair(MAP_SIZE, [200, 50]);
        record.set_pair(VIEW_END, [320, 192]);
        let banks = [MAP_BANK, BRIK_BANK, VALUE_BANK, ANIMATION_BANK, TINY_BANK];
        banks.into_iter().zip(6..).for_each(|(field, bank)| record.set(field, bank));
        record.set(ZONE_BANK, 12);
        Ok(record)
    }

    pub(super) fn reset(&mut self) {
        let tags = (0..TAG_COUNT).map(|tag| TAGGED_TILES.nth(tag));
        tags.chain([UPDATES_ON, TAGS_ON]).for_each(|field| self.set(field, 0));
    }

    pub(super) fn get(&mut self, field: Field) -> i32 {
        field.read(self.amos, self.address)
    }

    pub(super) fn set(&mut self, field: Field, value: i32) {
        field.write(self.amos, self.address, value);
    }

    pub(super) fn is(&mut self, field: Field) -> bool {
        self.get(field) != 0
    }

    /// A count that loops run to, cut to 16 bits.
    pub(super) fn count(&mut self, field: Field) -> u32 {
        self.get(field).clamp(0, u16::MAX.into()) as u32
    }

    pub(super) fn pair(&mut self, fields: [Field; 2]) -> [i32; 2] {
        fields.map(|field| self.get(field))
    }

    pub(super) fn set_pair(&mut self, fields: [Field; 2], values: [i32; 2]) {
        fields.into_iter().zip(values).for_each(|(field, value)| self.set(field, value));
    }

    /// Where the bank that a field names begins.
    pub(super) fn bank(&mut self, field: Field) -> Result<u32> {
        let bank = self.get(field);
        self.amos.banks.start_or_address(bank)
    }

    pub(super) fn tile_size(&mut self) -> [i32; 2] {
        self.pair(TILE_SIZE).map(|side| side.clamp(1, i16::MAX.into()))
    }

    pub(super) fn set_tile_size(&mut self, size: [i32; 2]) {
        self.set_pair(TILE_SIZE, size);
        self.set_pair(TILE_SIZE_WORDS, size);
    }

    pub(super) fn view(&mut self) -> Rect {
        let ([left, top], [right, bottom]) = (self.pair(VIEW_START), self.pair(VIEW_END));
        Rect { left, top, right, bottom }
    }
}
