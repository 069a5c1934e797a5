//! What ends a screen saver.

use super::event::Event;

/// How far the mouse must move, so that a knock on the desk does not count.
const SLACK: f32 = 8.0;

#[derive(Default)]
pub struct Screensaver {
    /// The mouse's first place, which a window reports on opening under it.
    mouse: Option<(f32, f32)>,
}

impl Screensaver {
    pub fn is_ended_by(&mut self, event: &Event) -> bool {
        match *event {
            Event::PointerMoved(x, y) => {
                let (first_x, first_y) = *self.mouse.get_or_insert((x, y));
                (x - first_x).abs() + (y - first_y).abs() > SLACK
            }
            Event::Controllers(switches) => switches.iter().any(|pad| !pad.is_empty()),
            Event::Quit
            | Event::Text(_)
            | Event::KeyDown(_)
            | Event::ButtonDown(_)
            | Event::Wheel(_)
            | Event::Touched => true,
            _ => false,
        }
    }
}
