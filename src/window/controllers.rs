//! Game controllers, as two joysticks.

use amos_runtime::Joystick;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;
use sdl2::{GameControllerSubsystem, Sdl};

/// How far a stick must lean to close a switch.
const LEAN: i16 = i16::MAX / 2;

#[derive(Default)]
pub struct Controllers {
    system: Option<Result<GameControllerSubsystem, String>>,
    pads: Vec<GameController>,
}

impl Controllers {
    /// Left until the first program, as the search for controllers takes a while.
    pub fn start(&mut self, sdl: &Sdl) {
        self.system.get_or_insert_with(|| sdl.game_controller());
    }

    /// The joysticks' new state, if the event is a controller's.
    pub fn notice(&mut self, event: &Event) -> Option<player::live::Event> {
        match (event, &self.system) {
            (&Event::ControllerDeviceAdded { which, .. }, Some(Ok(system))) => {
                self.pads.extend(system.open(which))
            }
            (&Event::ControllerDeviceRemoved { which, .. }, _) => {
                self.pads.retain(|pad| pad.instance_id() != which)
            }
            _ => {}
        }
        let state = |number: usize| self.pads.get(number).map_or(Joystick::empty(), pad_state);
        event.is_controller().then(|| player::live::Event::Controllers([0, 1].map(state)))
    }
}

fn pad_state(pad: &GameController) -> Joystick {
    let (x, y) = (pad.axis(Axis::LeftX), pad.axis(Axis::LeftY));
    let mut state = Joystick::empty();
    state.set(Joystick::UP, pad.button(Button::DPadUp) || y < -LEAN);
    state.set(Joystick::DOWN, pad.button(Button::DPadDown) || y > LEAN);
    state.set(Joystick::LEFT, pad.button(Button::DPadLeft) || x < -LEAN);
    state.set(Joystick::RIGHT, pad.button(Button::DPadRight) || x > LEAN);
    state.set(
        Joystick::FIRE,
        [Button::A, Button::B, Button::X, Button::Y].into_iter().any(|button| pad.button(button)),
    );
    state
}
