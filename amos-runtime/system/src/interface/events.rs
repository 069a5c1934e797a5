//! What the mouse and the keyboard do to a dialog, once a frame.

use amiga::Buttons;
use amos_vm::Result;

use super::cells::CHARACTER;
use super::dialog::{Held, Shortcut, Wait};
use super::session::Session;
use super::zone::{Kind, List};
use crate::drawing::Point;
use crate::input::Key;

const RETURN: u8 = b'\r';
const TAB: u8 = b'\t';
/// In `KY`, this bit marks a scan code.
const IS_SCANCODE: u8 = 0x80;
const ANY_KEY: u8 = 0xFF;
/// Shift, Ctrl, Alt and Amiga. Either key of a pair will do.
const SHIFT_GROUPS: [u8; 4] = [0x03, 0x08, 0x30, 0xC0];

impl Shortcut {
    fn answers_to(&self, key: Key) -> bool {
        let is_the_key = match self.code {
            0 => false,
            ANY_KEY => true,
            code @ IS_SCANCODE.. => code - IS_SCANCODE == key.scancode,
            code => code == key.character.to_ascii_uppercase(),
        };
        let agrees = |group| (self.shifts & group == 0) == (key.shifts.bits() & group == 0);
        is_the_key && SHIFT_GROUPS.into_iter().all(agrees)
    }
}

impl Session<'_, '_> {
    /// Acts on this frame's input. Gives whether the dialog should end.
    pub(super) fn poll(&mut self) -> Result<bool> {
        let frame = Some(self.desk.amiga.clock.frame());
        if std::mem::replace(&mut self.dialog.polled, frame) == frame {
            return Ok(false);
        }
        if let Some(held) = self.dialog.held {
            self.note_activity(0);
            return if self.is_button_down() { self.hold(held) } else { self.release(held) };
        }
        Ok(self.poll_keyboard()? || self.dialog.held.is_none() && self.poll_mouse()?)
    }

    pub(super) fn is_button_down(&self) -> bool {
        self.desk.input.mouse.buttons().contains(Buttons::LEFT)
    }

    fn pointer(&self) -> Result<Point> {
        let [x, y] = self.desk.input.mouse.position();
        Ok(self.desk.screens.current()?.to_screen(x, y).into())
    }

    /// Restarts the time limit of `RU`, and gives whether it was given `flag`.
    fn note_activity(&mut self, flag: i32) -> bool {
        self.dialog.waiting.as_mut().is_some_and(|(_, wait)| {
            wait.since = self.desk.amiga.clock.frame();
            wait.flags & flag != 0
        })
    }

    fn poll_keyboard(&mut self) -> Result<bool> {
        let key = match self.dialog.editing {
            Some(_) => self.desk.input.keyboard.take(),
            None if self.dialog.waiting.is_some() => self.desk.input.keyboard.take(),
            // A key that is no shortcut stays for the program to read.
            None => self.desk.input.keyboard.newest(),
        };
        let Some(key) = key else {
            return Ok(false);
        };
        let quits = self.note_activity(Wait::ANY_KEY);
        if let Some(index) = self.dialog.editing
            && self.type_into(index, key)?
        {
            return Ok(false);
        }
        if let Some(shortcut) =
            self.dialog.shortcuts.iter().find(|shortcut| shortcut.answers_to(key))
        {
            self.desk.input.keyboard.clear();
            return Ok(self.press(shortcut.zone)? || quits);
        }
        if key.character == TAB {
            self.edit_from(0)?;
            if self.dialog.editing.is_some() {
                self.desk.input.keyboard.clear();
            }
        }
        Ok(quits)
    }

    /// Gives whether the key has left the field or confirmed it, and so is no shortcut.
    fn type_into(&mut self, index: usize, key: Key) -> Result<bool> {
        let stays = self.note_activity(Wait::RETURN_STAYS);
        let zone = &mut self.dialog.zones[index];
        match (key.character, &mut zone.kind) {
            (RETURN, _) => self.dialog.answer = zone.number,
            (TAB, _) => {}
            (character, Kind::Field(field)) => {
                if field.number.is_none()
                    || character < b' '
                    || b"+-0123456789".contains(&character)
                {
                    field.editor.press(key);
                }
                return self.draw_zone(index).map(|()| false);
            }
            _ => return Ok(false),
        }
        if key.character == TAB || !stays {
            self.edit_from(index + 1)?;
        }
        Ok(true)
    }

    /// Moves the caret to the first field from this zone on, if there is one.
    pub(super) fn edit_from(&mut self, first: usize) -> Result {
        let zones = &self.dialog.zones;
        let next = (first..zones.len()).find(|&index| matches!(zones[index].kind, Kind::Field(_)));
        let last = std::mem::replace(&mut self.dialog.editing, next);
        last.into_iter().chain(next).try_for_each(|index| self.draw_zone(index))
    }

    fn poll_mouse(&mut self) -> Result<bool> {
        let (pointer, is_down) = (self.pointer()?, self.is_button_down());
        let under = self.dialog.zone_index_at(pointer);
        for index in 0..self.dialog.zones.len() {
            self.hover(index, (under == Some(index)).then_some(pointer), is_down)?;
        }
        if !is_down {
            return Ok(false);
        }
        let quits = self.note_activity(Wait::ANY_CLICK);
        Ok(under.map_or(Ok(false), |index| self.press(index))? || quits)
    }

    /// Highlights what the mouse is over in a list or a text.
    fn hover(&mut self, index: usize, pointer: Option<Point>, is_down: bool) -> Result {
        let zone = &mut self.dialog.zones[index];
        let cell =
            pointer.map(|[x, y]| [x - zone.area.left, y - zone.area.top].map(|n| n / CHARACTER));
        let (was_on_something, has_moved) = match &mut zone.kind {
            Kind::List(list) => {
                let item = cell
                    .map(|[_, row]| list.first + row)
                    .filter(|item| (0..list.limit).contains(item));
                if list.flags & List::NEEDS_CLICK != 0 && !(is_down && item.is_some()) {
                    return Ok(());
                }
                let last = std::mem::replace(&mut list.highlighted, item);
                (last.is_some(), last != item)
            }
            Kind::Text(text) => {
                let link = cell.and_then(|[column, row]| text.link_at(column as usize, row));
                let last = std::mem::replace(&mut text.pointed, link);
                (last.is_some(), last != link)
            }
            _ => return Ok(()),
        };
        if has_moved && was_on_something {
            zone.position = -1;
        }
        if has_moved { self.draw_zone(index) } else { Ok(()) }
    }

    fn press(&mut self, index: usize) -> Result<bool> {
        let [x, y] = self.pointer()?;
        let zone = &mut self.dialog.zones[index];
        let position = match &mut zone.kind {
            Kind::Button { min, max, .. } => {
                Some(if zone.position < *max { zone.position + 1 } else { *min })
            }
            Kind::List(list) => {
                let item = list.first + (y - zone.area.top) / CHARACTER;
                list.highlighted.filter(|&highlighted| highlighted == item)
            }
            Kind::Text(text) => text.choose(),
            Kind::Slider(_) => return self.press_slider(index, [x, y]).map(|()| false),
            Kind::Field(field) => {
                if zone.area.contains(x, y) {
                    field.editor.point_at(((x - zone.area.left) / CHARACTER) as usize);
                }
                return self.edit_from(index).map(|()| false);
            }
        };
        let Some(position) = position else {
            return Ok(false);
        };
        zone.position = position;
        let is_button = matches!(zone.kind, Kind::Button { .. });
        if is_button {
            self.draw_zone(index)?;
        }
        let Some(routine) = self.notify(index)? else {
            return Ok(false);
        };
        let zone = &mut self.dialog.zones[index];
        if !routine.no_wait {
            // `SM` may have taken hold of the screen.
            let held = Held::Zone { index, position: routine.result, quits: routine.quits };
            if self.dialog.held.is_none() {
                self.dialog.held = Some(held);
            } else {
                zone.position = routine.result;
            }
            return Ok(false);
        }
        self.dialog.answer = zone.number;
        if is_button {
            zone.position = routine.result;
            self.dialog.held = Some(Held::Repeating { index });
        }
        Ok(routine.quits)
    }

    fn press_slider(&mut self, index: usize, pointer: Point) -> Result {
        let zone = &self.dialog.zones[index];
        let Kind::Slider(slider) = &zone.kind else {
            return Ok(());
        };
        let (shape, axis) = (slider.shape(zone.area, zone.position), slider.axis as usize);
        let (start, length) = shape.knob();
        let grip = pointer[axis] - shape.from[axis] - start;
        let is_on_knob = (0..length).contains(&grip);
        self.dialog.held = Some(Held::Slider { index, grip: is_on_knob.then_some(grip) });
        let step = if is_on_knob { 0 } else { slider.step * grip.signum() };
        self.slide(index, zone.position.saturating_add(step))
    }

    fn slide(&mut self, index: usize, position: i32) -> Result {
        let zone = &mut self.dialog.zones[index];
        let Kind::Slider(slider) = &zone.kind else {
            return Ok(());
        };
        let position = position.min(slider.total - slider.size).max(0);
        let has_moved = std::mem::replace(&mut zone.position, position) != position;
        self.draw_zone(index)?;
        if has_moved {
            self.notify(index)?;
        }
        Ok(())
    }

    /// `SM`: the screen follows the mouse up and down until the button is released.
    pub(super) fn grab_screen(&mut self) -> Result {
        let top = i32::from(self.desk.screens.current()?.placement().y);
        self.dialog.held = Some(Held::Screen { grip: self.desk.input.mouse.position()[1] - top });
        Ok(())
    }

    fn hold(&mut self, held: Held) -> Result<bool> {
        match held {
            Held::Repeating { index } => {
                self.dialog.answer = self.dialog.zones[index].number;
                return Ok(self.notify(index)?.is_some_and(|routine| routine.quits));
            }
            Held::Slider { index, grip: Some(grip) } => {
                let zone = &self.dialog.zones[index];
                if let Kind::Slider(slider) = &zone.kind {
                    let (shape, axis) =
                        (slider.shape(zone.area, zone.position), slider.axis as usize);
                    let offset = self.pointer()?[axis] - shape.from[axis] - grip;
                    if offset != shape.knob().0 {
                        let track = shape.to[axis] - shape.from[axis] + 1;
                        let position =
                            i64::from(offset) * i64::from(slider.total + 1) / i64::from(track);
                        self.slide(index, position.clamp(0, slider.total.into()) as i32)?;
                    }
                }
            }
            Held::Screen { grip } => {
                let top = self.desk.input.mouse.position()[1] - grip;
                self.desk.screens.place(self.dialog.screen)?.y = top as i16;
            }
            Held::Nothing | Held::Zone { .. } | Held::Slider { .. } => {}
        }
        Ok(false)
    }

    fn release(&mut self, held: Held) -> Result<bool> {
        self.dialog.held = None;
        match held {
            Held::Zone { index, position, quits } => {
                let zone = &mut self.dialog.zones[index];
                self.dialog.answer = zone.number;
                if matches!(zone.kind, Kind::Button { .. }) && zone.position != position {
                    zone.position = position;
                    self.draw_zone(index)?;
                }
                return Ok(quits);
            }
            Held::Repeating { index } => {
                self.dialog.answer = 0;
                self.draw_zone(index)?;
            }
            Held::Slider { index, .. } => {
                self.dialog.answer = self.dialog.zones[index].number;
                self.draw_zone(index)?;
            }
            Held::Nothing | Held::Screen { .. } => {}
        }
        Ok(false)
    }
}
