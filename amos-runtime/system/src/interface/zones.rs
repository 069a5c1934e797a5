//! The instructions that make zones, and the drawing of them.

use amos_vm::{Result, require};

use super::cells::{CHARACTER, Colours};
use super::dialog::Shortcut;
use super::hypertext::{HyperText, Run};
use super::item::{ILLEGAL, Item, SYNTAX, TOO_BIG, numbers, short};
use super::session::Session;
use super::syntax::Instruction;
use super::thread::Thread;
use super::zone::{Field, Kind, List, Slider, Zone};
use crate::bitmaps::Rect;
use crate::drawing::{Axis, Writing};
use crate::text::LineEditor;

const MOST_ZONES: usize = 1024;
const LARGEST_SCREEN: i32 = 1024;
const LONGEST_FIELD: i32 = 1024;
/// The colour that flashes on a new screen.
const CARET_COLOUR: u8 = 3;
const CARET_HEIGHT: i32 = 2;

impl Session<'_, '_> {
    pub(super) fn add_zone(
        &mut self,
        instruction: Instruction,
        arguments: &[Item],
        thread: &mut Thread,
    ) -> Result {
        require(self.dialog.zones.len() < MOST_ZONES, TOO_BIG)?;
        let [number, x, y, width, height] = numbers(arguments).map(short);
        let variable = self.dialog.zone_variable.clone();
        let (kind, position) = self.new_kind(instruction, arguments, thread)?;
        let layout = &mut self.dialog.layout;
        let [left, top] = layout.on_screen([x, y]);
        // Zones of text are windows, which start and end on a word.
        let columns = (width + 1) & !1;
        let window =
            |rows: i32| Rect::sized(left & !15, top, columns * CHARACTER, rows * CHARACTER);
        let (area, extent) = match kind {
            Kind::Button { .. } | Kind::Slider(_) => {
                (Rect::sized(left, top, width, height), [width, height])
            }
            Kind::Field(_) => (window(1), [columns, CHARACTER]),
            Kind::List(_) | Kind::Text(_) => (window(height), [columns, CHARACTER]),
        };
        (layout.from, layout.to) = ([x, y], [x + extent[0], y + extent[1]].map(short));
        if !matches!(kind, Kind::Button { .. }) {
            require(
                !area.is_empty() && area.width().max(area.height()) <= LARGEST_SCREEN,
                ILLEGAL,
            )?;
        }
        let on_change =
            if let Kind::Field(_) = kind { None } else { Some(self.take_block(thread)?) };
        self.dialog.zones.push(Zone {
            number,
            area,
            position,
            variable,
            on_change,
            is_following: false,
            kind,
        });
        self.draw_zone(self.dialog.zones.len() - 1)
    }

    /// What is particular to a new zone, and its position.
    fn new_kind(
        &mut self,
        instruction: Instruction,
        arguments: &[Item],
        thread: &mut Thread,
    ) -> Result<(Kind, i32)> {
        let [.., paper, pen] = arguments else {
            return Err(SYNTAX.into());
        };
        let colours = Colours { paper: paper.number() as u8, pen: pen.number() as u8 };
        let [_, _, _, width, a, b, c, d, e] = numbers(arguments);
        let field = |text, longest: i32, number| {
            let longest = longest.max(0) as usize;
            Kind::Field(Field { editor: LineEditor::new(text, longest), longest, colours, number })
        };
        Ok(match instruction {
            Instruction::Button => (
                Kind::Button { on_draw: self.take_block(thread)?, min: short(c), max: short(d) },
                b,
            ),
            Instruction::Edit => {
                require((1..=LONGEST_FIELD).contains(&a), ILLEGAL)?;
                (field(self.text_of(&arguments[5])?, a, None), 0)
            }
            Instruction::Digits => {
                let text = if b & 1 == 0 { Vec::new() } else { a.to_string().into_bytes() };
                (field(text, ((short(width) + 1) & !1) - 1, Some(a)), 0)
            }
            Instruction::HorizontalSlider | Instruction::VerticalSlider => {
                let is_vertical = instruction == Instruction::VerticalSlider;
                let axis = if is_vertical { Axis::Vertical } else { Axis::Horizontal };
                let [size, total, step] = [c, d, e].map(|n| (n as u16).into());
                (
                    Kind::Slider(Slider {
                        axis,
                        size,
                        total,
                        step,
                        looks: self.dialog.slider_looks,
                    }),
                    b,
                )
            }
            Instruction::HyperText => {
                let text =
                    HyperText::new(self.desk.amiga, &arguments[5], short(c), d > 0, colours)?;
                self.dialog.zone_variable = Item::Number(text.line_count());
                (Kind::Text(text), 0)
            }
            _ => {
                let items = arguments[5].clone();
                let limit = items.array_length(self.desk.amiga)?;
                let first = i32::from(c as u16).min(limit);
                (Kind::List(List { items, first, limit, highlighted: None, flags: d, colours }), -1)
            }
        })
    }

    pub(super) fn add_shortcut(&mut self, code: u8, shifts: u8) -> Result {
        require(self.dialog.shortcuts.len() < MOST_ZONES, TOO_BIG)?;
        let can_be_pressed =
            |zone: &Zone| matches!(zone.kind, Kind::Button { .. } | Kind::Field(_));
        let zone = self.dialog.zones.iter().rposition(can_be_pressed);
        self.dialog.shortcuts.extend(zone.map(|zone| Shortcut { code, shifts, zone }));
        Ok(())
    }

    pub(super) fn draw_zone(&mut self, index: usize) -> Result {
        let zone = &self.dialog.zones[index];
        match zone.kind {
            Kind::Button { on_draw, .. } => {
                let (area, outer) = (zone.area, self.dialog.layout);
                self.dialog.layout.base = [area.left, area.top].map(short);
                self.dialog.layout.size = [area.width(), area.height()];
                self.run_routine(index, on_draw)?;
                self.dialog.layout = outer;
                Ok(())
            }
            Kind::Field(_) => self.draw_field(index),
            Kind::Slider(ref slider) => {
                let is_held = self.dialog.held.is_some_and(|held| held.is_slider(index));
                let writing =
                    std::mem::replace(&mut self.desk.screens.graphics()?.writing, Writing::JAM2);
                let looks = slider.looks.0[usize::from(is_held)];
                self.desk.screens.draw_slider(
                    self.desk.amiga,
                    self.desk.banks,
                    &slider.shape(zone.area, zone.position),
                    looks,
                )?;
                self.desk.screens.graphics()?.writing = writing;
                Ok(())
            }
            Kind::List(_) => (0..zone.rows()).try_for_each(|row| self.draw_list_row(index, row)),
            Kind::Text(_) => (0..zone.rows()).try_for_each(|row| self.draw_text_row(index, row)),
        }
    }

    fn draw_field(&mut self, index: usize) -> Result {
        let zone = &mut self.dialog.zones[index];
        let columns = zone.columns();
        let Kind::Field(field) = &mut zone.kind else {
            return Ok(());
        };
        let (shown, caret) = field.editor.view(columns);
        let (shown, colours) = (shown.to_vec(), field.colours);
        let (start, [x, y]) = (zone.cell(0, 0), zone.cell(caret, 1));
        self.print_cells(start, columns, &shown, colours)?;
        if self.dialog.editing == Some(index) {
            let bitmap = self.desk.screens.current()?.logic;
            let caret = Rect::sized(x, y - CARET_HEIGHT, CHARACTER, CARET_HEIGHT);
            bitmap.fill(
                self.desk.amiga.chips.ram_mut(),
                caret.intersection(bitmap.bounds()),
                CARET_COLOUR,
            );
        }
        Ok(())
    }

    fn draw_list_row(&mut self, index: usize, row: i32) -> Result {
        let zone = &self.dialog.zones[index];
        let Kind::List(list) = &zone.kind else {
            return Ok(());
        };
        let (item, mut line) = (list.first + row, Vec::new());
        if let Some(cell) = list.items.cell(self.desk.amiga, item)? {
            if list.flags & List::NUMBERED != 0 {
                let width = list.items.array_length(self.desk.amiga)?.to_string().len();
                let number = item + i32::from(list.flags & List::COUNTS_FROM_ONE != 0);
                line.extend(format!("{number:width$} - ").bytes());
            }
            line.extend(cell.to_text(self.desk.amiga)?);
        }
        let colours =
            if list.highlighted == Some(item) { list.colours.inverse() } else { list.colours };
        self.print_cells(zone.cell(0, row), zone.columns(), &line, colours)
    }

    fn draw_text_row(&mut self, index: usize, row: i32) -> Result {
        let zone = &self.dialog.zones[index];
        let Kind::Text(page) = &zone.kind else {
            return Ok(());
        };
        for Run { columns, text, colours } in page.runs(row, zone.columns()) {
            let at = self.dialog.zones[index].cell(columns.start, row);
            self.print_cells(at, columns.len(), &text, colours)?;
        }
        Ok(())
    }
}
