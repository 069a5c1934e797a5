//! A conversation beside the live window.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use ocs::Area;
use player::direct::View;
use player::live::{JoystickKeys, Player};

use super::conversation::Conversation;
use crate::session::Session;
use crate::window::{Desktop, Opening};

/// Runs until either the prompt or the window is left.
pub fn hold(
    desktop: Desktop,
    conversation: &Rc<RefCell<Conversation>>,
    area: Option<Area>,
) -> Result<()> {
    let view = View::new(conversation.borrow().direct.clone(), area);
    let player = Player::new(Box::new(view), "direct mode")?;
    let joysticks = [JoystickKeys::arrows(), JoystickKeys::default()];
    let mut session = Session::new(player.with_joystick_keys(joysticks), None);
    let failure = Rc::new(RefCell::new(Ok(())));
    let (conversation, noted) = (conversation.clone(), failure.clone());
    session.errand = Some(Box::new(move || {
        conversation.borrow_mut().attend(Duration::ZERO).unwrap_or_else(|error| {
            *noted.borrow_mut() = Err(error);
            ControlFlow::Break(())
        })
    }));
    desktop.run(session, Opening::Window)?;
    failure.replace(Ok(()))
}
