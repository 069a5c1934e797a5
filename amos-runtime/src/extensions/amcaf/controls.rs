//! More joysticks and buttons, and a mouse in the joystick's port.

use amiga::{Buttons, Joystick, Port};
use amos_syntax::Keyword;
use amos_vm::{Result, within};

use super::Amcaf;
use crate::parts::Amos;
use crate::table::keywords;

/// The counters of the joystick's port: down, then across.
const JOY1DAT: u32 = 0xDF_F00C;

pub(super) static JOYSTICKS: &[Keyword] = keywords! {
    /// Like `Joy`, for joystick 0 or 1 on the parallel port. None is plugged in here.
    "Pjoy" { 0x08E0 "(joystick) -> int" [Polls] => unplugged }
    /// Whether a joystick on the parallel port is pushed left, which here it never is.
    "Pjleft" { 0x08EC "(joystick) -> int" [Polls] => unplugged }
    /// Whether a joystick on the parallel port is pushed right, which here it never is.
    "Pjright" { 0x08FA "(joystick) -> int" [Polls] => unplugged }
    /// Whether a joystick on the parallel port is pushed up, which here it never is.
    "Pjup" { 0x0908 "(joystick) -> int" [Polls] => unplugged }
    /// Whether a joystick on the parallel port is pulled down, which here it never is.
    "Pjdown" { 0x0914 "(joystick) -> int" [Polls] => unplugged }
    /// Whether the button of a joystick on the parallel port is held, which here it never is.
    "Pfire" { 0x0922 "(joystick) -> int" [Polls] => unplugged }
    /// Whether a button, from 0 to 6, is held in a port. Here there are fire and the mouse's right.
    "Xfire" { 0x15BE "(port,button) -> int" [Polls] => button }
};

pub(super) static SECOND_MOUSE: &[Keyword] = keywords! {
    with_state;

    /// The x of a mouse in the joystick's port, in hardware coordinates. Here that holds a joystick.
    "X Smouse" { 0x153C "-> int" [Points] => position::<0> }
    /// The y of the second mouse.
    "Y Smouse" { 0x154A "-> int" [Points] => position::<1> }
    /// Moves the second mouse across.
    "Smouse X" { 0x1558 "x" [Rearranges] => place::<0> }
    /// Moves the second mouse up or down.
    "Smouse Y" { 0x1568 "y" [Rearranges] => place::<1> }
    /// Sets how many times the second mouse's movement is halved; at first once.
    "Smouse Speed" { 0x1578 "halvings" [Rearranges] => set_speed }
    /// The buttons of the second mouse, of which the left is the joystick's fire.
    "Smouse Key" {
        0x158C "-> int" [Polls] => |_: &mut Amcaf, amos: &mut Amos| i32::from(fires(amos, Port::Joystick)),
    }
    /// Keeps the second mouse over the current screen, or between two corners.
    "Limit Smouse" {
        0x159C "" [Rearranges] => limit_to_screen,
        0x15B0 "x1,y1 To x2,y2" [Rearranges] => limit,
    }
};

fn unplugged(_: &mut Amos, joystick: i32) -> Result<i32> {
    within(joystick, 0..2).map(|_: i32| 0)
}

fn fires(amos: &Amos, port: Port) -> bool {
    amos.input.joystick(port).contains(Joystick::FIRE)
}

fn button(amos: &mut Amos, port: i32, button: i32) -> Result<bool> {
    Ok(match (within(port, 0..2)?, within(button, 0..7)?) {
        (0, 0) => fires(amos, Port::Mouse),
        (_, 0) => fires(amos, Port::Joystick),
        (0, 1) => amos.input.mouse.buttons().contains(Buttons::RIGHT),
        _ => false,
    })
}

pub(super) struct SecondMouse {
    /// X and y, in counts.
    counts: [i16; 2],
    last_counters: [u8; 2],
    halvings: u32,
    /// Two corners in hardware coordinates.
    limits: [[i16; 2]; 2],
}

impl Default for SecondMouse {
    fn default() -> Self {
        Self {
            counts: [256, 96],
            last_counters: [0; 2],
            halvings: 1,
            limits: [[128, 48], [447, 303]],
        }
    }
}

impl SecondMouse {
    pub(super) fn vertical_blank(&mut self, amos: &mut Amos) {
        let [down, across] = amos.amiga.peek(JOY1DAT);
        for (axis, counter) in [across, down].into_iter().enumerate() {
            let before = std::mem::replace(&mut self.last_counters[axis], counter);
            let moved = self.counts[axis].wrapping_add((counter.wrapping_sub(before) as i8).into());
            let [low, high] = self.limits.map(|corner| corner[axis] << self.halvings);
            self.counts[axis] = moved.max(low).min(high);
        }
    }
}

fn position<const AXIS: usize>(amcaf: &mut Amcaf, _: &mut Amos) -> i32 {
    let mouse = &amcaf.settings.mouse;
    (mouse.counts[AXIS] >> mouse.halvings).into()
}

fn place<const AXIS: usize>(amcaf: &mut Amcaf, _: &mut Amos, place: i32) {
    let mouse = &mut amcaf.settings.mouse;
    mouse.counts[AXIS] = (place as i16) << mouse.halvings;
}

fn set_speed(amcaf: &mut Amcaf, _: &mut Amos, halvings: i32) -> Result {
    let (mouse, halvings) = (&mut amcaf.settings.mouse, within(halvings, ..i16::BITS)?);
    mouse.counts = mouse.counts.map(|count| count >> mouse.halvings << halvings);
    mouse.halvings = halvings;
    Ok(())
}

fn limit_to_screen(amcaf: &mut Amcaf, amos: &mut Amos) -> Result {
    let screen = amos.screens.current()?;
    let (window, width, height) = (screen.window(), screen.width(), screen.height());
    limit(amcaf, amos, window.left, window.top, window.left + width - 1, window.top + height - 1);
    Ok(())
}

fn limit(amcaf: &mut Amcaf, _: &mut Amos, x1: i32, y1: i32, x2: i32, y2: i32) {
    amcaf.settings.mouse.limits = [[x1, y1], [x2, y2]].map(|corner| corner.map(|n| n as i16));
}
