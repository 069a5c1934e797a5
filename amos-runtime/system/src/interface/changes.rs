//! New values for zones, from the program or from other zones.

use amos_vm::Result;

use super::item::{Item, short};
use super::session::{Routine, Session};
use super::zone::Kind;
use crate::text::LineEditor;

impl Session<'_, '_> {
    /// Runs a zone's block for changes, if it has one.
    pub(super) fn notify(&mut self, index: usize) -> Result<Option<Routine>> {
        self.dialog.zones[index].on_change.map(|block| self.run_routine(index, block)).transpose()
    }

    /// The zones with this number, except the one whose block is running.
    fn others_numbered(&self, number: i32) -> Vec<usize> {
        let own = self.routine.map(|routine| routine.zone);
        let zones = &self.dialog.zones;
        (0..zones.len())
            .filter(|&index| zones[index].number == number && Some(index) != own)
            .collect()
    }

    pub(super) fn change_buttons(&mut self, number: i32, position: i32) -> Result {
        if self.own_zone()?.is_following {
            return Ok(());
        }
        for index in self.others_numbered(number) {
            let zone = &mut self.dialog.zones[index];
            if let Kind::Button { .. } = zone.kind {
                zone.is_following = true;
                let updated = self.update_zone(index, Some(&Item::Number(position)), [None, None]);
                self.dialog.zones[index].is_following = false;
                updated?;
            }
        }
        Ok(())
    }

    /// Gives zones a new value. `extra` is a slider's size and total, or a list's choice and limit.
    pub(super) fn update_zones(
        &mut self,
        number: i32,
        value: Option<&Item>,
        extra: [Option<i32>; 2],
    ) -> Result {
        let mut zones = self.others_numbered(number).into_iter();
        zones.try_for_each(|index| self.update_zone(index, value, extra))
    }

    fn update_zone(
        &mut self,
        index: usize,
        value: Option<&Item>,
        extra: [Option<i32>; 2],
    ) -> Result {
        let zone = &mut self.dialog.zones[index];
        let number = value.map(Item::number);
        match &mut zone.kind {
            Kind::Button { .. } if number == Some(zone.position) => return Ok(()),
            Kind::Button { .. } => {}
            Kind::Slider(slider) => {
                slider.size = extra[0].map_or(slider.size, |size| (size as u16).into());
                slider.total = extra[1].map_or(slider.total, |total| (total as u16).into());
            }
            Kind::List(list) => {
                list.first = number.map_or(list.first, short);
                list.limit = extra[1].map_or(list.limit, short);
                if let Some(choice) = extra[0] {
                    (list.highlighted, zone.position) = ((choice >= 0).then_some(choice), choice);
                }
                return self.draw_zone(index);
            }
            Kind::Text(text) => {
                text.scroll_to(number.map(short));
                return self.draw_zone(index);
            }
            Kind::Field(field) => {
                if let Some(value) = value {
                    let text = match field.number {
                        Some(_) => value.number().to_string().into_bytes(),
                        None => value.to_text(self.desk.amiga)?,
                    };
                    field.editor = LineEditor::new(text, field.longest);
                }
                return self.draw_zone(index);
            }
        }
        zone.position = number.unwrap_or(zone.position);
        self.draw_zone(index)?;
        self.notify(index).map(drop)
    }
}
