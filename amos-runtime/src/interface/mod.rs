//! Interface, the language in which programs describe dialog boxes, and the requesters built on it.

mod changes;
mod dialog;
mod drawing;
mod evaluate;
mod events;
mod execute;
mod hypertext;
mod look;
mod requesters;
mod resources;
mod syntax;
mod zones;

use std::collections::BTreeMap;
use std::rc::Rc;

use dialog::{Dialog, Session};
pub(crate) use evaluate::Item;
use requesters::Requester;
pub(crate) use resources::Resources;
use syntax::Script;

use crate::error_code::ErrorCode;
use crate::machine::Machine;
use crate::stop::{Result, Stop};

pub(crate) const DEFAULT_VARIABLES: u16 = 16;
const MOST_CHANNELS: usize = 256;
/// The channels of `Dialog Box` and of the requesters, which no program can name.
const BOX_CHANNEL: i32 = i32::MIN + 1;
const REQUESTER_CHANNEL: i32 = i32::MIN + 2;

#[derive(Default)]
pub(crate) struct Interface {
    dialogs: BTreeMap<i32, Dialog>,
    /// 0 for the built-in resources.
    pub(crate) resource_bank: i32,
    /// Where in its program the last error was.
    pub(crate) error_position: usize,
    /// While a dialog holds the program, the others get no input before this frame.
    held_until: u64,
    requester: Option<Requester>,
}

impl Interface {
    pub(crate) fn dialog(&mut self, channel: i32) -> Result<&mut Dialog> {
        Ok(self.dialogs.get_mut(&channel).ok_or(ErrorCode::INTERFACE_CHANNEL_NOT_DEFINED)?)
    }

    /// Whether no dialog has an answer to give, or will have one without input.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.dialogs.values().all(|dialog| match &dialog.waiting {
            Some((_, wait)) => wait.patience == 0 && dialog.held.is_none(),
            None => dialog.answer == 0 && dialog.held.is_none(),
        })
    }

    pub(crate) fn freeze_all(&mut self, is_frozen: bool) {
        self.dialogs.values_mut().for_each(|dialog| dialog.is_frozen = is_frozen);
    }
}

impl Machine {
    /// Checks a program and ties it to the current screen. Its variables count from 0.
    pub(crate) fn open_dialog(
        &mut self,
        channel: i32,
        source: &[u8],
        resources: Resources,
        last_variable: u16,
    ) -> Result {
        let interface = &mut self.interface;
        interface.error_position = 0;
        ErrorCode::INTERFACE_CHANNEL_ALREADY_DEFINED
            .unless(!interface.dialogs.contains_key(&channel))?;
        ErrorCode::INTERFACE_OUT_OF_MEMORY.unless(interface.dialogs.len() < MOST_CHANNELS)?;
        let screen =
            self.display.current_number().map_err(|_| ErrorCode::INTERFACE_SCREEN_MODIFIED)?;
        ErrorCode::INTERFACE_BAD_SYNTAX.unless(!source.is_empty())?;
        let script = Script::parse(source).map_err(|(code, position)| {
            interface.error_position = position;
            code.with(format!("at character {position} of the Interface program"))
        })?;
        let variables = vec![Item::default(); usize::from(last_variable) + 1];
        let dialog =
            Dialog { script: Rc::new(script), resources, screen, variables, ..Dialog::default() };
        interface.dialogs.insert(channel, dialog);
        Ok(())
    }

    /// Works on a dialog with its screen as the current one.
    fn with_dialog<T>(
        &mut self,
        channel: i32,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        let screen = self.interface.dialog(channel)?.screen;
        let before = self.display.current_number();
        self.display.select(screen).map_err(|_| ErrorCode::INTERFACE_SCREEN_MODIFIED)?;
        let mut dialog = std::mem::take(self.interface.dialog(channel)?);
        let mut session = Session::new(self, &mut dialog);
        let result = work(&mut session);
        if let Err(Stop::Error(..)) = result {
            self.interface.error_position = session.position;
        }
        *self.interface.dialog(channel)? = dialog;
        if let Ok(before) = before {
            self.display.select(before)?;
        }
        result
    }

    pub(crate) fn run_dialog(
        &mut self,
        channel: i32,
        label: Option<i32>,
        base: [Option<i32>; 2],
    ) -> Result<i32> {
        self.with_dialog(channel, |session| {
            let result = session.run(label, base);
            match result {
                Ok(_) => {}
                Err(Stop::Blocked) => session.m.interface.held_until = session.m.clock.frame + 2,
                Err(_) => session.erase(),
            }
            result
        })
    }

    /// Opens a program, runs it with `values` as its first variables, and closes it.
    pub(crate) fn dialog_box(
        &mut self,
        source: &[u8],
        values: [Item; 2],
        base: [Option<i32>; 2],
    ) -> Result<i32> {
        if self.interface.dialog(BOX_CHANNEL).is_err() {
            let resources = Resources::current(self)?;
            self.open_dialog(BOX_CHANNEL, source, resources, DEFAULT_VARIABLES)?;
            self.interface.dialog(BOX_CHANNEL)?.variables.splice(..values.len(), values);
        }
        let result = self.run_dialog(BOX_CHANNEL, None, base);
        if !matches!(result, Err(Stop::Blocked)) {
            self.close_dialog(BOX_CHANNEL)?;
        }
        result
    }

    pub(crate) fn update_dialog(
        &mut self,
        channel: i32,
        zone: i32,
        value: Option<&Item>,
        extra: [Option<i32>; 2],
    ) -> Result {
        if !self.interface.dialog(channel)?.is_shown {
            return Ok(());
        }
        self.with_dialog(channel, |session| session.update_zones(zone, value, extra))
    }

    pub(crate) fn erase_dialog(&mut self, channel: i32) -> Result {
        // With its screen closed there is nothing to put back.
        _ = self.with_dialog(channel, |session| {
            session.erase();
            Ok(())
        });
        self.interface.dialog(channel)?.is_shown = false;
        Ok(())
    }

    pub(crate) fn close_dialog(&mut self, channel: i32) -> Result {
        self.erase_dialog(channel)?;
        self.interface.dialogs.remove(&channel);
        Ok(())
    }

    pub(crate) fn close_dialogs(&mut self) -> Result {
        self.interface.requester = None;
        while let Some((&channel, _)) = self.interface.dialogs.last_key_value() {
            self.close_dialog(channel)?;
        }
        Ok(())
    }

    /// Lets the dialogs that are on the screen answer the user while the program goes on.
    pub(crate) fn serve_dialogs(&mut self) -> Result {
        if self.clock.frame < self.interface.held_until {
            return Ok(());
        }
        let is_live =
            |dialog: &Dialog| dialog.is_shown && !dialog.is_frozen && dialog.waiting.is_none();
        let live = self.interface.dialogs.iter().filter(|(_, dialog)| is_live(dialog));
        for channel in live.map(|(&channel, _)| channel).collect::<Vec<_>>() {
            if let Err(stop) = self.serve_dialog(channel) {
                // Otherwise the error would come again in every frame.
                self.interface.dialog(channel)?.is_frozen = true;
                return Err(stop);
            }
        }
        Ok(())
    }

    fn serve_dialog(&mut self, channel: i32) -> Result {
        self.with_dialog(channel, |session| {
            if session.poll()? {
                session.erase();
            }
            Ok(())
        })
    }
}
