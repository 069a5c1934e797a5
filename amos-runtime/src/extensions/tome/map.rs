//! A map is a width, a height, and rows with a byte for each tile. So is a brik.

use amos_system::bitmaps::Rect;
use amos_vm::{ErrorCode, Result, require};

use super::cost;
use super::record::{Field, MAP_BANK, MAP_SIZE, Record, VALUE_BANK};
use crate::parts::Amos;

pub(super) const HEADER_BYTES: u32 = 4;
/// A table of values has a byte for each of this many tiles.
const TILE_KINDS: i32 = 256;

#[derive(Clone, Copy)]
pub(super) struct Map {
    tiles: u32,
    pub(super) width: i32,
    pub(super) height: i32,
}

impl Map {
    pub(super) fn at(amos: &mut Amos, address: u32) -> Self {
        let side = |offset| i32::from(Field::Word(offset).read(amos, address) as u16);
        let [width, height] = [0, 2].map(side);
        Self { tiles: address.wrapping_add(HEADER_BYTES), width, height }
    }

    /// That of `Map Bank`.
    pub(super) fn current(record: &mut Record) -> Result<Self> {
        let address = record.bank(MAP_BANK)?;
        let map = Self::at(record.amos, address);
        record.set_pair(MAP_SIZE, [map.width, map.height]);
        Ok(map)
    }

    /// For work on all of it, which a wrong header must not send through the whole address space.
    pub(super) fn whole(record: &mut Record) -> Result<Self> {
        Self::current(record)?.checked(record.amos)
    }

    pub(super) fn checked(self, amos: &Amos) -> Result<Self> {
        let Self { tiles, width, height } = self;
        if self.area() == 0 || amos.amiga.ram(tiles, self.area()).is_none() {
            let cause = format_args!("there is no map of {width} by {height} tiles in that bank");
            return Err(ErrorCode::ILLEGAL_CALL.with(cause));
        }
        Ok(self)
    }

    pub(super) fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(super) fn bounds(self) -> Rect {
        Rect::sized(0, 0, self.width, self.height)
    }

    pub(super) fn require_place(self, [x, y]: [i32; 2]) -> Result {
        require(self.bounds().contains(x, y), ErrorCode::ILLEGAL_CALL)
    }

    /// The map repeats in each direction.
    pub(super) fn wrapped(self, [x, y]: [i32; 2]) -> [i32; 2] {
        [x.rem_euclid(self.width), y.rem_euclid(self.height)]
    }

    pub(super) fn index(self, [x, y]: [i32; 2]) -> u32 {
        y.wrapping_mul(self.width).wrapping_add(x) as u32
    }

    pub(super) fn get(self, amos: &mut Amos, place: [i32; 2]) -> u8 {
        Field::Byte(self.index(place)).read(amos, self.tiles) as u8
    }

    pub(super) fn set(self, amos: &mut Amos, place: [i32; 2], tile: u8) {
        self.set_nth(amos, self.index(place), tile);
    }

    /// Nothing beyond the map changes.
    pub(super) fn set_nth(self, amos: &mut Amos, index: u32, tile: u8) {
        if (index as usize) < self.area() {
            Field::Byte(index).write(amos, self.tiles, tile.into());
        }
    }

    /// All its tiles, for the time that a look at each takes.
    pub(super) fn tiles(self, amos: &mut Amos) -> &mut [u8] {
        amos.amiga.spend(self.area() * cost::STEP);
        amos.amiga.ram_mut(self.tiles, self.area()).unwrap_or_default()
    }
}

/// One of the tables, counted from 0, that give each tile a value.
#[derive(Clone, Copy)]
pub(super) struct Values(u32);

impl Values {
    pub(super) fn numbered(record: &mut Record, table: i32) -> Result<Self> {
        Ok(Self(record.bank(VALUE_BANK)?.wrapping_add_signed(table.wrapping_mul(TILE_KINDS))))
    }

    pub(super) fn of(self, amos: &mut Amos, tile: u8) -> i32 {
        Field::Byte(tile.into()).read(amos, self.0)
    }
}
