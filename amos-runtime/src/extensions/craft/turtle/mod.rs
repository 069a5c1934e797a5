//! The turtle's keywords.

mod heading;
mod language;
mod walk;

use amiga::Ram;
use amos_syntax::Keyword;
use amos_system::memory;
use amos_vm::{ErrorCode, Result, Stop, require, within};

use heading::PIXEL;
use language::Reader;
pub(super) use walk::Turtle;

use super::{Craft, Fault, cost};
use crate::parts::Amos;
use crate::table::keywords;

const MOST_REPEATS: u16 = 2000;
const LARGEST_PROPORTION: i32 = 16;

type Given = Option<i32>;

/// What both a keyword and a command of `Tr Exec` can ask for. An axis is 0 for x and 1 for y.
#[derive(Clone, Copy)]
enum Order {
    Angle,
    Left,
    Right,
    Towards,
    Forward,
    Back,
    Move,
    MoveBy,
    Draw,
    DrawBy,
    PenUp,
    PenDown,
    Ink,
    Home,
    SetHome,
    Remember(usize),
    RememberAngle,
    Recall(usize),
    RecallAngle,
}

/// The function of a keyword that gives an order.
macro_rules! order {
    ($order:expr) => {
        |craft: &mut Craft, amos: &mut Amos, first: Given, second: Given| {
            craft.turtle.obey(amos, $order, [first, second])
        }
    };
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Puts the turtle in the middle of the screen, facing up, with its pen down.
    "Tr Reset" { 0x0524 "" => |craft: &mut Craft, _: &mut Amos| craft.turtle = Turtle::default() }
    /// Makes the turtle face so many degrees clockwise from straight up.
    "Tr Angle" { 0x0532 "degrees" => order!(Order::Angle) }
    /// Where the turtle faces, from -179 to 180 degrees.
    "Tr Get Angle" {
        0x0542 "-> int" => |craft: &mut Craft, _: &mut Amos| craft.turtle.heading.degrees(),
    }
    /// Turns the turtle anticlockwise.
    "Tr Left" { 0x0554 "degrees" => order!(Order::Left) }
    /// Turns the turtle clockwise.
    "Tr Right" { 0x0562 "degrees" => order!(Order::Right) }
    /// Makes the turtle face a point.
    "Tr Towards" { 0x0572 "x,y" => order!(Order::Towards) }
    /// Moves the turtle forward, drawing if its pen is down.
    "Tr Forward" { 0x0586 "distance" => order!(Order::Forward) }
    /// Short for `Tr Forward`.
    "Tr Forw" { 0x0598 "distance" => order!(Order::Forward) }
    /// Moves the turtle backward, drawing if its pen is down.
    "Tr Back" { 0x05A6 "distance" => order!(Order::Back) }
    /// How far the turtle is from a point.
    "Tr Distance" { 0x05B4 "(x,y) -> int" => distance }
    /// Makes the turtle walk without drawing.
    "Tr Pen Up" { 0x05C8 "" => order!(Order::PenUp) }
    /// Makes the turtle draw as it walks, in the ink's colour.
    "Tr Pen Down" { 0x05D8 "" => order!(Order::PenDown) }
    /// Whether the turtle's pen is down.
    "Tr Pen State" { 0x05EA "-> int" => |craft: &mut Craft, _: &mut Amos| !craft.turtle.is_pen_up }
    /// Puts the turtle at a point, without drawing.
    "Tr Move" { 0x0610 "x,y" => order!(Order::Move) }
    /// Shifts the turtle, without drawing.
    "Tr Move Rel" { 0x05FC "right,down" => order!(Order::MoveBy) }
    /// Takes the turtle to a point, drawing even if its pen is up.
    "Tr Draw" { 0x0634 "x,y" => order!(Order::Draw) }
    /// Shifts the turtle, drawing even if its pen is up.
    "Tr Draw Rel" { 0x0620 "right,down" => order!(Order::DrawBy) }
    /// The turtle's x.
    "Tr X Pos" { 0x0644 "-> int" => position::<0> }
    /// The turtle's y.
    "Tr Y Pos" { 0x0652 "-> int" => position::<1> }
    /// Multiplies the turtle's steps, by -16 to 16 but not by 0.
    "Tr Proportions" {
        0x0678 "both" => |craft: &mut Craft, amos: &mut Amos, both: Given| {
            set_proportions(craft, amos, both, both)
        },
        0x0660 "x,y" => set_proportions,
    }
    /// Moves the turtle's home, which at first is the middle of the screen.
    "Tr Set Home" { 0x0680 "x,y" => order!(Order::SetHome) }
    /// Puts the turtle at its home, facing up.
    "Tr Home" { 0x0694 "" => order!(Order::Home) }
    /// The x of the turtle's home.
    "Tr X Home" { 0x06A2 "-> int" => home::<0> }
    /// The y of the turtle's home.
    "Tr Y Home" { 0x06B2 "-> int" => home::<1> }
    /// Notes the turtle's x.
    "Tr Remember X" { 0x06C2 "" => order!(Order::Remember(0)) }
    /// Notes the turtle's y.
    "Tr Remember Y" { 0x06D6 "" => order!(Order::Remember(1)) }
    /// Notes where the turtle faces.
    "Tr Remember A" { 0x06EA "" => order!(Order::RememberAngle) }
    /// Gives the turtle the x that was noted.
    "Tr Memorize X" { 0x06FE "" => order!(Order::Recall(0)) }
    /// Gives the turtle the y that was noted.
    "Tr Memorize Y" { 0x0712 "" => order!(Order::Recall(1)) }
    /// Makes the turtle face as was noted.
    "Tr Memorize A" { 0x0726 "" => order!(Order::RecallAngle) }
    /// Runs turtle commands such as `"PU;M160,100;PD;F50;R72"`, once or up to 2000 times.
    "Tr Exec" { 0x050E "commands$" => execute, 0x04FC "commands$,times" => execute }
    /// Where in its string the last `Tr Exec` failed, or 0.
    "Tr Error" {
        0x0516 "-> int" => |craft: &mut Craft, _: &mut Amos| craft.turtle.error_position as i32,
    }
    /// The address of the turtle's variables. Here it is a copy, made by each use of the keyword.
    "Tr Base" { 0x073A "-> int" => record }
};

fn position<const AXIS: usize>(craft: &mut Craft, amos: &mut Amos) -> i32 {
    craft.turtle.places(amos).position[AXIS].div_euclid(PIXEL)
}

fn home<const AXIS: usize>(craft: &mut Craft, amos: &mut Amos) -> i32 {
    craft.turtle.places(amos).home[AXIS].div_euclid(PIXEL)
}

fn distance(craft: &mut Craft, amos: &mut Amos, x: Given, y: Given) -> Result<i32> {
    let [right, down] = craft.turtle.way_to(amos, [x, y])?;
    Ok(libm::round(libm::hypot(right, down)) as i32)
}

fn set_proportions(craft: &mut Craft, _: &mut Amos, x: Given, y: Given) -> Result {
    let is_allowed = |factor: i32| (1..=LARGEST_PROPORTION).contains(&factor.abs());
    require([x, y].into_iter().flatten().all(is_allowed), ErrorCode::ILLEGAL_CALL)?;
    let [old_x, old_y] = craft.turtle.proportions;
    craft.turtle.proportions = [x.unwrap_or(old_x), y.unwrap_or(old_y)];
    Ok(())
}

/// Blocks between repeats when the frame's time is used up, so that the drawing is seen to grow.
fn execute(craft: &mut Craft, amos: &mut Amos, commands: &[u8], times: Given) -> Result {
    let (turtle, times) = (&mut craft.turtle, within(times.unwrap_or(1), ..=MOST_REPEATS)?);
    let unfinished = turtle.unfinished.take_if(|(text, _)| text == commands);
    let first = unfinished.map_or(0, |(_, repeats)| repeats);
    for repeat in first..times {
        if repeat > first && amos.amiga.clock.remaining() <= 0 {
            turtle.unfinished = Some((commands.into(), repeat));
            return Err(Stop::Blocked);
        }
        amos.amiga.spend(commands.len() * cost::TURTLE_CHARACTER);
        let mut reader = Reader(commands);
        turtle.error_position = 1;
        while let Some((order, numbers)) = reader.command()? {
            turtle.obey(amos, order, numbers).map_err(|stop| match stop {
                Stop::Error(ErrorCode::ILLEGAL_CALL, _) => Fault::TurtleValue.into(),
                other => other,
            })?;
            turtle.error_position = commands.len() - reader.0.len() + 1;
        }
        turtle.error_position = 0;
    }
    Ok(())
}

fn record(craft: &mut Craft, amos: &mut Amos) -> Result<i32> {
    let bytes = craft.turtle.record(amos);
    let address = match craft.turtle_record {
        Some(address) => address,
        None => memory::allocate(&mut amos.amiga, Ram::Fast, bytes.len())?,
    };
    craft.turtle_record = Some(address);
    amos.amiga.write(address, &bytes);
    Ok(address as i32)
}
