//! Sprites.

use amos_syntax::Keyword;
use amos_system::objects::{Pose, SPRITES};
use amos_system::screens::Dual;
use amos_vm::{Result, require_that, within};

use crate::parts::Amos;
use crate::sequences::objects;
use crate::table::keywords;

const FEWEST_BUFFER_LINES: usize = 16;
/// `BPLCON2` has a field of this many bits for each playfield.
const PRIORITY_BITS: u16 = 3;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Shows a sprite at a hardware position. 0 to 7 have their own channels; 8 to 63 share.
    "Sprite" { 0x1A94 "number,x,y,image" => sprite }
    /// Takes one sprite away, or all.
    "Sprite Off" { 0x199E "" => switch_off, 0x19B0 "number" => switch_off }
    /// A sprite's hardware x.
    "X Sprite" { 0x20D2 "(number) -> int" => |amos: &mut Amos, n: i32| read(amos, n, |at| at.x) }
    /// A sprite's hardware y.
    "Y Sprite" { 0x20E2 "(number) -> int" => |amos: &mut Amos, n: i32| read(amos, n, |at| at.y) }
    /// The image that a sprite shows.
    "I Sprite" {
        0x23EC "(number) -> int" => |amos: &mut Amos, n: i32| read(amos, n, |at| at.image),
    }
    /// Shows the sprites' changes from the next frame on.
    "Sprite Update" { 0x19FC "" => objects::update_sprites }
    /// Shows the sprites' changes without being asked.
    "Sprite Update On" { 0x19E6 "" => |amos: &mut Amos| amos.updates.sprites = true }
    /// Leaves the showing of sprites' changes to the program.
    "Sprite Update Off" { 0x19CE "" => |amos: &mut Amos| amos.updates.sprites = false }
    /// Puts this many pairs of sprite channels in front of the current screen of a dual playfield.
    "Sprite Priority" { 0x19B8 "pairs" => priority }
    /// Gives each channel room for this many lines of sprites, not 128, and takes all sprites away.
    "Set Sprite Buffer" { 0x1986 "lines" => set_buffer }
};

fn sprite(
    amos: &mut Amos,
    number: i32,
    x: Option<i32>,
    y: Option<i32>,
    image: Option<i32>,
) -> Result {
    let number = within(number, ..SPRITES)?;
    let old = amos.sprites.pose(number);
    // A coordinate of 0 counts as never given.
    let is_placed = (x.is_some() || old.x != 0) && (y.is_some() || old.y != 0);
    require_that(is_placed, "x and y can be left out only once the sprite has a place")?;
    amos.sprites.change(number).set(x, y, image);
    Ok(())
}

fn switch_off(amos: &mut Amos, number: Option<i32>) -> Result {
    let number = number.map(|number| within(number, ..SPRITES)).transpose()?;
    objects::switch_off_sprites(amos, number.map_or(0..SPRITES, |number| number..number + 1));
    Ok(())
}

fn read(amos: &Amos, number: i32, field: fn(Pose) -> i16) -> Result<i32> {
    Ok(field(amos.sprites.pose(within(number, ..SPRITES)?)).into())
}

fn priority(amos: &mut Amos, pairs: i32) -> Result {
    let screen = amos.screens.current()?;
    let pairs: u16 = within(pairs, ..=4)?;
    let (owner, shift) = match screen.dual() {
        Some(Dual::Second(first)) => (first, PRIORITY_BITS),
        _ => (screen.number, 0),
    };
    let priorities = &mut amos.screens.screen_mut(owner)?.priorities;
    let field = (1 << PRIORITY_BITS) - 1;
    *priorities = *priorities & !(field << shift) | pairs << shift;
    Ok(())
}

fn set_buffer(amos: &mut Amos, lines: i32) -> Result {
    let lines = within(lines, FEWEST_BUFFER_LINES..)?;
    if lines != amos.sprites.buffer_lines() {
        objects::set_sprite_buffer(amos, lines)?;
        // AMOS hides the pointer meanwhile, and shows it afterwards whatever it was before.
        amos.input.mouse.show_count = 0;
    }
    Ok(())
}
