//! Places of a map that step through tiles, and the redrawing of what has changed.

use amos_syntax::Keyword;
use amos_vm::{ErrorCode, Result};

use super::map::Map;
use super::record::Field::{self, Byte, Long, Word};
use super::record::{
    ANIMATION_BANK, ANIMATION_COUNT, ANIMATIONS_ON, MAP_SIZE, MOST_UPDATES, Record, UPDATES_ON,
};
use super::{Tome, cost, on_record, updates};
use crate::parts::Amos;
use crate::table::keywords;

// An animation, as it lies in its bank. The map editor saves such banks.
const ANIMATION_BYTES: u32 = 64;
const PLACE: [Field; 2] = [Word(0), Word(2)];
/// 0 when it has ended or is frozen.
const REPEATS: Field = Word(4);
const DELAY: Field = Word(6);
/// The updates until its next step. While it is frozen, this keeps its repeats.
const TIMER: Field = Word(8);
const LENGTH: Field = Word(10);
const POSITION: Field = Word(12);
/// Of the tile that it changes, among all of the map's.
const INDEX: Field = Long(14);
/// Whether its script has a distance across and down before each tile.
const MOVES: Field = Word(18);
const SCRIPT: Field = Byte(20);
const LONGEST_SCRIPT: usize = 44;
const FOR_EVER: i32 = -1;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// The bytes that `Map Anim Bank` needs.
    "Map Ab Length" { 0x0344 "(updates,animations) -> int" [Computes] => bank_length }
    /// Chooses the bank for changes that wait for `Map Update`, and for animations.
    "Map Anim Bank" {
        0x02E6 "bank,updates,animations" => on_record!(choose_bank(bank, updates, animations)),
    }
    /// Starts an empty list of the map's changes.
    "Map Update On" { 0x0262 "" => on_record!(|record| updates::switch_on(record)) }
    /// Stops listing the map's changes.
    "Map Update Off" { 0x0276 "" => on_record!(|record| record.set(UPDATES_ON, 0)) }
    /// Steps the animations, and draws the changes in a view that begins at a place of the map.
    "Map Update" { 0x028A "x,y" => on_record!(update(x, y)) }
    /// Lets `Map Update` step the animations.
    "Map Anim On" { 0x02C2 "" => on_record!(|record| record.set(ANIMATIONS_ON, 1)) }
    /// Stops all animations.
    "Map Anim Off" { 0x02D4 "" => on_record!(|record| record.set(ANIMATIONS_ON, 0)) }
    /// Defines an animation, counted from 0, with a character for each tile; -1 repeats it for ever.
    /// With a negative number, a step across and one down come before each tile.
    "Map Anim" { 0x02FE "number,x,y,repeats,delay,tiles$" => define }
    /// Holds an animation.
    "Map An Freeze" { 0x0380 "number" => on_record!(freeze(number)) }
    /// Lets an animation go on.
    "Map An Unfreeze" { 0x0394 "number" => on_record!(unfreeze(number)) }
    /// Moves the place at which an animation is drawn.
    "Map An Move" { 0x03D0 "number,x,y" => on_record!(move_to(number, x, y)) }
    /// How far an animation is into its string.
    "Map An Point" { 0x03AA "(number) -> int" => on_record!(position(number)) }
    /// The highest number of an animation that runs at a place, or -1.
    "Map An At" { 0x03BE "(x,y) -> int" => on_record!(find(x, y)) }
};

/// Its address.
#[derive(Clone, Copy)]
struct Animation(u32);

impl Animation {
    /// `None` if the bank has no room for that number, which TOME passes over.
    fn numbered(record: &mut Record, number: i32) -> Result<Option<Self>> {
        if number as u32 >= record.count(ANIMATION_COUNT) {
            return Ok(None);
        }
        let bank = record.bank(ANIMATION_BANK)?;
        let first = bank.wrapping_add_signed(Long(0).read(record.amos, bank));
        Ok(Some(Self(first.wrapping_add(number as u32 * ANIMATION_BYTES))))
    }

    /// One that is running.
    fn running(record: &mut Record, number: u32) -> Result<Option<Self>> {
        record.amos.amiga.spend(cost::STEP);
        let is_running =
            |it: &Self, amos: &mut Amos| it.get(amos, REPEATS) != 0 && it.get(amos, LENGTH) != 0;
        Ok(Self::numbered(record, number as i32)?.filter(|it| is_running(it, record.amos)))
    }

    fn get(self, amos: &mut Amos, field: Field) -> i32 {
        field.read(amos, self.0)
    }

    fn set(self, amos: &mut Amos, field: Field, value: i32) {
        field.write(amos, self.0, value);
    }

    fn copy(self, amos: &mut Amos, from: Field, to: Field) {
        let value = self.get(amos, from);
        self.set(amos, to, value);
    }

    fn place(self, amos: &mut Amos) -> [i32; 2] {
        PLACE.map(|field| self.get(amos, field))
    }

    fn set_place(self, amos: &mut Amos, [x, y]: [i32; 2]) {
        self.set(amos, PLACE[0], x);
        self.set(amos, PLACE[1], y);
    }

    /// Goes on in the script, and gives the tile to show.
    fn advance(self, amos: &mut Amos, map: Map) -> u8 {
        let (mut position, length) = (self.get(amos, POSITION), self.get(amos, LENGTH));
        let script =
            |amos: &mut Amos, position: i32| self.get(amos, SCRIPT.nth(position as u16 as u32));
        if self.get(amos, MOVES) != 0 && position + 2 < length {
            let [x, y] = self.place(amos);
            let [dx, dy] = [position, position + 1].map(|at| i32::from(script(amos, at) as i8));
            self.set_place(amos, [x + dx, y + dy]);
            self.set(amos, INDEX, map.index([x + dx, y + dy]) as i32);
            position += 2;
        }
        let is_last = position + 1 >= length;
        self.set(amos, POSITION, if is_last { 0 } else { position + 1 });
        let repeats = self.get(amos, REPEATS);
        if is_last && repeats != FOR_EVER {
            self.set(amos, REPEATS, repeats - 1);
        }
        script(amos, position) as u8
    }
}

fn animations_offset(updates: i32) -> i32 {
    (updates as u32).wrapping_mul(updates::ENTRY_BYTES).wrapping_add(updates::HEADER_BYTES) as i32
}

fn bank_length(_: &mut Tome, _: &mut Amos, updates: i32, animations: i32) -> i32 {
    animations_offset(updates).wrapping_add(animations.wrapping_mul(ANIMATION_BYTES as i32))
}

fn choose_bank(record: &mut Record, bank: i32, updates: i32, animations: i32) -> Result {
    record.set(ANIMATION_BANK, bank);
    let address = record.bank(ANIMATION_BANK)?;
    record.set(MOST_UPDATES, updates);
    record.set(ANIMATION_COUNT, animations);
    Long(0).write(record.amos, address, animations_offset(updates));
    Ok(())
}

fn update(record: &mut Record, x: i32, y: i32) -> Result {
    if record.is(ANIMATIONS_ON) {
        step_all(record)?;
    }
    updates::draw(record, [x, y])
}

fn step_all(record: &mut Record) -> Result {
    let map = Map::current(record)?;
    for number in 0..record.count(ANIMATION_COUNT) {
        let Some(animation) = Animation::running(record, number)? else {
            continue;
        };
        let timer = animation.get(record.amos, TIMER) - 1;
        animation.set(record.amos, TIMER, timer);
        if timer == 0 {
            animation.copy(record.amos, DELAY, TIMER);
            let tile = animation.advance(record.amos, map);
            let (index, place) = (animation.get(record.amos, INDEX), animation.place(record.amos));
            map.set_nth(record.amos, index as u32, tile);
            updates::add_if_on(record, tile, place)?;
        }
    }
    Ok(())
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn define(
    tome: &mut Tome,
    amos: &mut Amos,
    number: i32,
    x: i32,
    y: i32,
    repeats: i32,
    delay: i32,
    script: &[u8],
) -> Result {
    let record = &mut tome.open(amos)?;
    let Some(animation) = Animation::numbered(record, number.wrapping_abs())? else {
        return Ok(());
    };
    let width = Map::current(record).map_or_else(|_| record.get(MAP_SIZE[0]), |map| map.width);
    let script = &script[..script.len().min(LONGEST_SCRIPT)];
    let settings = [
        (REPEATS, repeats),
        (DELAY, delay),
        (TIMER, delay),
        (LENGTH, script.len() as i32),
        (POSITION, 0),
        (INDEX, y.wrapping_mul(width).wrapping_add(x)),
        (MOVES, (number < 0).into()),
    ];
    let tiles = script.iter().zip(0..).map(|(&tile, at)| (SCRIPT.nth(at), tile.into()));
    settings.into_iter().chain(tiles).for_each(|(field, value)| animation.set(amos, field, value));
    animation.set_place(amos, [x, y]);
    Ok(())
}

fn freeze(record: &mut Record, number: i32) -> Result {
    let (animation, amos) = (Animation::numbered(record, number)?, &mut *record.amos);
    if let Some(animation) = animation.filter(|it| it.get(amos, REPEATS) != 0) {
        animation.copy(amos, REPEATS, TIMER);
        animation.set(amos, REPEATS, 0);
    }
    Ok(())
}

fn unfreeze(record: &mut Record, number: i32) -> Result {
    let (animation, amos) = (Animation::numbered(record, number)?, &mut *record.amos);
    if let Some(animation) = animation.filter(|it| it.get(amos, REPEATS) == 0) {
        animation.copy(amos, TIMER, REPEATS);
        animation.copy(amos, DELAY, TIMER);
    }
    Ok(())
}

/// As in the original, one that stands still goes on changing its old place of the map.
fn move_to(record: &mut Record, number: i32, x: i32, y: i32) -> Result {
    if let Some(animation) = Animation::numbered(record, number)? {
        animation.set_place(record.amos, [x, y]);
    }
    Ok(())
}

fn position(record: &mut Record, number: i32) -> Result<i32> {
    let animation = Animation::numbered(record, number)?.ok_or(ErrorCode::ILLEGAL_CALL)?;
    Ok(animation.get(record.amos, POSITION))
}

fn find(record: &mut Record, x: i32, y: i32) -> Result<i32> {
    for number in (0..record.count(ANIMATION_COUNT)).rev() {
        if Animation::running(record, number)?.is_some_and(|it| it.place(record.amos) == [x, y]) {
            return Ok(number as i32);
        }
    }
    Ok(-1)
}
