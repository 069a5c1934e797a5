//! Interface, the language in which programs describe dialog boxes, and the requesters built on it.

mod cells;
mod changes;
mod dialog;
mod drawing;
mod evaluate;
mod events;
mod execute;
mod hypertext;
mod item;
mod look;
mod requesters;
mod resources;
mod session;
mod syntax;
mod thread;
mod zone;
mod zones;

use std::collections::BTreeMap;
use std::rc::Rc;

use amos_vm::{ErrorCode, Result, Stop, require};

use requesters::Requester;
use session::Session;
use syntax::Script;

use crate::desk::Desk;
use crate::screens::Screens;

pub use dialog::Dialog;
pub use item::Item;
pub use requesters::{READER_SIZE, REQUESTER_SCREEN, SELECTOR_SIZE};
pub use resources::{Resources, dress_screen};

pub const DEFAULT_VARIABLES: u16 = 16;
const MOST_CHANNELS: usize = 256;
/// The channels of `Dialog Box` and of the requesters, which no program can name.
const BOX_CHANNEL: i32 = i32::MIN + 1;
const REQUESTER_CHANNEL: i32 = i32::MIN + 2;

#[derive(Default)]
pub struct Interface {
    dialogs: BTreeMap<i32, Dialog>,
    /// 0 for the built-in resources.
    pub resource_bank: i32,
    /// Where in its program the last error was.
    pub error_position: usize,
    /// While a dialog holds the program, the others get no input before this frame.
    held_until: u64,
    requester: Option<Requester>,
}

impl Interface {
    pub fn dialog(&mut self, channel: i32) -> Result<&mut Dialog> {
        Ok(self.dialogs.get_mut(&channel).ok_or(ErrorCode::INTERFACE_CHANNEL_NOT_DEFINED)?)
    }

    pub fn has_dialogs(&self) -> bool {
        !self.dialogs.is_empty()
    }

    /// Whether no dialog has an answer to give, or will have one without input.
    pub fn is_at_rest(&self) -> bool {
        self.dialogs.values().all(|dialog| match &dialog.waiting {
            Some((_, wait)) => wait.patience == 0 && dialog.held.is_none(),
            None => dialog.answer == 0 && dialog.held.is_none(),
        })
    }

    pub fn freeze_all(&mut self, is_frozen: bool) {
        self.dialogs.values_mut().for_each(|dialog| dialog.is_frozen = is_frozen);
    }

    /// Checks a program and ties it to the current screen. Its variables count from 0.
    pub fn open(
        &mut self,
        screens: &Screens,
        channel: i32,
        source: &[u8],
        resources: Resources,
        last_variable: u16,
    ) -> Result {
        self.error_position = 0;
        require(
            !self.dialogs.contains_key(&channel),
            ErrorCode::INTERFACE_CHANNEL_ALREADY_DEFINED,
        )?;
        require(self.dialogs.len() < MOST_CHANNELS, ErrorCode::INTERFACE_OUT_OF_MEMORY)?;
        let screen = screens.current_number().map_err(|_| ErrorCode::INTERFACE_SCREEN_MODIFIED)?;
        require(!source.is_empty(), ErrorCode::INTERFACE_BAD_SYNTAX)?;
        let script = Script::parse(source).map_err(|(code, position)| {
            self.error_position = position;
            code.with(format!("at character {position} of the Interface program"))
        })?;
        let variables = vec![Item::default(); usize::from(last_variable) + 1];
        let dialog =
            Dialog { script: Rc::new(script), resources, screen, variables, ..Dialog::default() };
        self.dialogs.insert(channel, dialog);
        Ok(())
    }

    /// Works on a dialog with its screen as the current one.
    fn with_dialog<T>(
        &mut self,
        desk: &mut Desk,
        channel: i32,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        let (dialog, before) = (self.dialog(channel)?, desk.screens.current_number());
        desk.screens.select(dialog.screen).map_err(|_| ErrorCode::INTERFACE_SCREEN_MODIFIED)?;
        let mut session = Session::new(desk, dialog);
        let result = work(&mut session);
        if let Err(Stop::Error(..)) = result {
            self.error_position = session.position;
        }
        if let Ok(before) = before {
            desk.screens.select(before)?;
        }
        result
    }

    pub fn run(
        &mut self,
        desk: &mut Desk,
        channel: i32,
        label: Option<i32>,
        base: [Option<i32>; 2],
    ) -> Result<i32> {
        let result = self.with_dialog(desk, channel, |session| {
            session.run(label, base).inspect_err(|stop| {
                if !matches!(stop, Stop::Blocked) {
                    session.erase()
                }
            })
        });
        if let Err(Stop::Blocked) = result {
            self.hold_others(&desk.amiga.clock);
        }
        result
    }

    fn hold_others(&mut self, clock: &amiga::Clock) {
        self.held_until = clock.frame() + 2;
    }

    /// Opens a program, runs it with `values` as its first variables, and closes it.
    pub fn run_box(
        &mut self,
        desk: &mut Desk,
        source: &[u8],
        values: [Item; 2],
        base: [Option<i32>; 2],
    ) -> Result<i32> {
        if self.dialog(BOX_CHANNEL).is_err() {
            let resources = Resources::of_bank(desk.amiga, desk.banks, self.resource_bank)?;
            self.open(desk.screens, BOX_CHANNEL, source, resources, DEFAULT_VARIABLES)?;
            self.dialog(BOX_CHANNEL)?.variables.splice(..values.len(), values);
        }
        let result = self.run(desk, BOX_CHANNEL, None, base);
        if !matches!(result, Err(Stop::Blocked)) {
            self.close(desk, BOX_CHANNEL)?;
        }
        result
    }

    pub fn update(
        &mut self,
        desk: &mut Desk,
        channel: i32,
        zone: i32,
        value: Option<&Item>,
        extra: [Option<i32>; 2],
    ) -> Result {
        if !self.dialog(channel)?.is_shown {
            return Ok(());
        }
        self.with_dialog(desk, channel, |session| session.update_zones(zone, value, extra))
    }

    pub fn erase(&mut self, desk: &mut Desk, channel: i32) -> Result {
        // With its screen closed there is nothing to put back.
        _ = self.with_dialog(desk, channel, |session| {
            session.erase();
            Ok(())
        });
        self.dialog(channel)?.is_shown = false;
        Ok(())
    }

    pub fn close(&mut self, desk: &mut Desk, channel: i32) -> Result {
        self.erase(desk, channel)?;
        self.dialogs.remove(&channel);
        Ok(())
    }

    pub fn close_all(&mut self, desk: &mut Desk) -> Result {
        self.requester = None;
        while let Some((&channel, _)) = self.dialogs.last_key_value() {
            self.close(desk, channel)?;
        }
        Ok(())
    }

    /// Lets the dialogs that are on the screen answer the user while the program goes on.
    pub fn serve_all(&mut self, desk: &mut Desk) -> Result {
        if desk.amiga.clock.frame() < self.held_until {
            return Ok(());
        }
        let is_live =
            |dialog: &Dialog| dialog.is_shown && !dialog.is_frozen && dialog.waiting.is_none();
        let live = self.dialogs.iter().filter(|(_, dialog)| is_live(dialog));
        for channel in live.map(|(&channel, _)| channel).collect::<Vec<_>>() {
            if let Err(stop) = self.serve(desk, channel) {
                // Otherwise the error would come again in every frame.
                self.dialog(channel)?.is_frozen = true;
                return Err(stop);
            }
        }
        Ok(())
    }

    fn serve(&mut self, desk: &mut Desk, channel: i32) -> Result {
        self.with_dialog(desk, channel, |session| {
            if session.poll()? {
                session.erase();
            }
            Ok(())
        })
    }
}
