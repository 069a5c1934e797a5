//! Menus.

use amos_syntax::{Keyword, latin1};
use amos_system::input::Shifts;
use amos_system::menus::{Design, Flags, Item, LEVELS, Path, Shortcut};
use amos_vm::{ErrorCode, OMITTED, Result, Value, require_that, within};

use crate::parts::Amos;
use crate::table::keywords;
use crate::world::World;

/// An item's number is less than this.
const NUMBER_LIMIT: u16 = 1024;

// The flags as numbers, which `for_level` and `for_item` take: first those to clear, then those to
// set.
const COLUMN: u16 = Flags::COLUMN.bits();
const FULL_WIDTH: u16 = Flags::FULL_WIDTH.bits();
const PANEL_MOVES: u16 = Flags::PANEL_MOVES.bits();
const ITEM_MOVES: u16 = Flags::ITEM_MOVES.bits();
const INACTIVE: u16 = Flags::INACTIVE.bits();
const SEPARATE: u16 = Flags::SEPARATE.bits();
const CALLED: u16 = Flags::CALLED.bits();
const LAYOUT: u16 = COLUMN | FULL_WIDTH;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Defines a title or an item. Brackets in its text hold drawing commands, as in "(INk 1,3)".
    "Menu$" {
        0x0964 "(path,...)=normal$" => define,
        0x0964 "(path,...)=normal$,selected$" => define,
        0x0964 "(path,...)=normal$,selected$,inactive$" => define,
        0x0964 "(path,...)=normal$,selected$,inactive$,background$" => define,
    }
    /// Lets the right mouse button open the menu.
    "Menu On" { 0x07B8 "" => turn_on }
    /// Keeps the menu shut.
    "Menu Off" { 0x07C6 "" => |amos: &mut Amos| amos.menus.is_on = false }
    /// True once after each choice; with a level, the number that was chosen there.
    "Choice" {
        0x0970 "-> int" [Takes(has_no_choice)] => |amos: &mut Amos| {
            std::mem::take(&mut amos.menus.is_choice_new)
        },
        0x097E "(level) -> int" [Takes(has_no_choice)] => choice,
    }
    /// Deletes the whole menu, or an item with all that is below it.
    "Menu Del" {
        0x0956 "" => |amos: &mut Amos| amos.menus.delete_all(&mut amos.amiga),
        0x0956 "(path,...)" => delete,
    }
    /// Gives an item a key, as a character or as a scan code with modifiers, or takes it away.
    "Menu Key" {
        0x084E "(path,...)" => set_key,
        0x084E "(path,...) To key?" => set_key,
        0x084E "(path,...) To key?,shifts" => set_key,
    }
    /// Saves the menu in a bank.
    "Menu To Bank" { 0x0790 "bank" => save }
    /// Replaces the menu by one from a bank, on the current screen.
    "Bank To Menu" { 0x07A4 "bank" => load }
    /// Works out the items' sizes and places now, and not when the menu first opens.
    "Menu Calc" { 0x07D4 "" => measure }
    /// Makes the menu open where the pointer is.
    "Menu Mouse On" { 0x07E4 "" => |amos: &mut Amos| amos.menus.opens_at_mouse = true }
    /// Makes the menu open in its fixed place.
    "Menu Mouse Off" { 0x07F8 "" => |amos: &mut Amos| amos.menus.opens_at_mouse = false }
    /// Sets where the first title goes.
    "Menu Base" { 0x080C "x,y" => set_base }
    /// Sets where an item goes, relative to the one before it.
    "Set Menu" { 0x081E "(path,...) To x,y" => set_offset }
    /// An item's x, relative to the one before it.
    "X Menu" { 0x0832 "(path,...) -> int" => offset::<0> }
    /// An item's y, relative to the one before it.
    "Y Menu" { 0x0840 "(path,...) -> int" => offset::<1> }
    /// Stacks items in a column. Given a level, this and the like apply to items defined later.
    "Menu Bar" {
        0x0862 "level" => for_level::<0, COLUMN>,
        0x0862 "(path,...)" => for_item::<0, COLUMN>,
    }
    /// Lines items up in a row.
    "Menu Line" {
        0x0872 "level" => for_level::<LAYOUT, 0>,
        0x0872 "(path,...)" => for_item::<LAYOUT, 0>,
    }
    /// Lines items up in a row as wide as the screen.
    "Menu Tline" {
        0x0882 "level" => for_level::<LAYOUT, FULL_WIDTH>,
        0x0882 "(path,...)" => for_item::<LAYOUT, FULL_WIDTH>,
    }
    /// Lets the user drag a group of items by its first, with the left button.
    "Menu Movable" {
        0x0894 "level" => for_level::<0, PANEL_MOVES>,
        0x0894 "(path,...)" => for_item::<0, PANEL_MOVES>,
    }
    /// Stops the user from dragging a group of items.
    "Menu Static" {
        0x08A8 "level" => for_level::<PANEL_MOVES, 0>,
        0x08A8 "(path,...)" => for_item::<PANEL_MOVES, 0>,
    }
    /// Lets the user drag an item within its group.
    "Menu Item Movable" {
        0x08BA "level" => for_level::<0, ITEM_MOVES>,
        0x08BA "(path,...)" => for_item::<0, ITEM_MOVES>,
    }
    /// Stops the user from dragging an item.
    "Menu Item Static" {
        0x08D2 "level" => for_level::<ITEM_MOVES, 0>,
        0x08D2 "(path,...)" => for_item::<ITEM_MOVES, 0>,
    }
    /// Lets an item be chosen.
    "Menu Active" {
        0x08EA "level" => for_level::<INACTIVE, 0>,
        0x08EA "(path,...)" => for_item::<INACTIVE, 0>,
    }
    /// Stops an item from being chosen.
    "Menu Inactive" {
        0x08FC "level" => for_level::<0, INACTIVE>,
        0x08FC "(path,...)" => for_item::<0, INACTIVE>,
    }
    /// Makes an item start a group with a frame of its own.
    "Menu Separate" {
        0x0910 "level" => for_level::<0, SEPARATE>,
        0x0910 "(path,...)" => for_item::<0, SEPARATE>,
    }
    /// Joins an item to the group before it.
    "Menu Link" {
        0x0924 "level" => for_level::<SEPARATE, 0>,
        0x0924 "(path,...)" => for_item::<SEPARATE, 0>,
    }
    /// Draws an item again in every frame that it is shown, so that its procedure can animate it.
    "Menu Called" { 0x0934 "(path,...)" => for_item::<0, CALLED> }
    /// Draws an item only when it changes.
    "Menu Once" { 0x0946 "(path,...)" => for_item::<CALLED, 0> }
};

fn path(numbers: &[i32]) -> Result<Path> {
    numbers.iter().map(|&number| within(number, 1..NUMBER_LIMIT)).collect()
}

fn item<'m>(amos: &'m mut Amos, numbers: &[i32]) -> Result<&'m mut Item> {
    amos.menus.item(&path(numbers)?)
}

fn define(
    amos: &mut Amos,
    numbers: &[i32],
    normal: Option<&[u8]>,
    selected: Option<&[u8]>,
    inactive: Option<&[u8]>,
    background: Option<&[u8]>,
) -> Result {
    let parse = |source: &[u8]| {
        let malformed = || format!("a bad command in the menu text {:?}", latin1::decode(source));
        Design::parse(source).ok_or_else(|| ErrorCode::ILLEGAL_CALL.with(malformed()))
    };
    let [normal, selected, inactive, background] =
        [normal, selected, inactive, background].map(|source| source.map(parse).transpose());
    amos.menus.define(&amos.screens, &path(numbers)?, [normal?, selected?, inactive?, background?])
}

fn delete(amos: &mut Amos, numbers: &[i32]) -> Result {
    amos.menus.delete_item(&mut amos.amiga, &path(numbers)?)
}

fn save(amos: &mut Amos, bank: i32) -> Result {
    amos.menus.save(&mut amos.amiga, &mut amos.banks, bank)
}

fn load(amos: &mut Amos, bank: i32) -> Result {
    amos.menus.load(&mut amos.amiga, &amos.screens, &amos.banks, bank)
}

fn measure(amos: &mut Amos) -> Result {
    let (menus, mut desk) = amos.menus_at_desk();
    menus.measure(&mut desk)
}

fn turn_on(amos: &mut Amos) {
    amos.menus.is_on = amos.menus.is_defined();
    amos.input.keyboard.shortcut = None;
}

fn choice(amos: &mut Amos, level: i32) -> Result<i32> {
    Ok(amos.menus.choice.get(within(level, 1..=LEVELS)? - 1).map_or(0, |&number| number.into()))
}

fn set_key(amos: &mut Amos, numbers: &[i32], key: &Value, shifts: Option<i32>) -> Result {
    let shortcut = match key {
        Value::Int(OMITTED) => None,
        Value::Text(text) => {
            Some(Shortcut::Character(*text.first().ok_or(ErrorCode::ILLEGAL_CALL)?))
        }
        number => {
            let shifts = Shifts::from_bits_retain(within(shifts.unwrap_or(0), ..)?);
            Some(Shortcut::Scancode(within(number.to_int(), ..128)?, shifts))
        }
    };
    let item = item(amos, numbers)?;
    require_that(!item.has_children(), "an item with a menu of its own can have no key")?;
    item.shortcut = shortcut;
    amos.input.keyboard.was_read = true;
    Ok(())
}

fn set_base(amos: &mut Amos, x: Option<i32>, y: Option<i32>) -> Result {
    amos.menus.first_title().map(|title| title.place(x, y))
}

fn set_offset(amos: &mut Amos, numbers: &[i32], x: Option<i32>, y: Option<i32>) -> Result {
    item(amos, numbers).map(|item| item.place(x, y))
}

fn offset<const AXIS: usize>(amos: &mut Amos, numbers: &[i32]) -> Result<i32> {
    Ok((item(amos, numbers)?.offset[AXIS] as u16).into())
}

fn change(flags: &mut Flags, cleared: u16, set: u16) {
    *flags = Flags::from_bits_retain(flags.bits() & !cleared | set);
}

fn for_level<const CLEARED: u16, const SET: u16>(amos: &mut Amos, level: i32) -> Result {
    within(level, 1..=LEVELS)
        .map(|level| change(&mut amos.menus.level_flags[level - 1], CLEARED, SET))
}

fn for_item<const CLEARED: u16, const SET: u16>(amos: &mut Amos, numbers: &[i32]) -> Result {
    item(amos, numbers).map(|item| change(&mut item.flags, CLEARED, SET))
}

fn has_no_choice(world: &World) -> bool {
    !world.amos.menus.is_choice_new
}
