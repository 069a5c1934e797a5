//! Draws or measures one item. It can pause while the program runs one of the item's procedures.

use std::rc::Rc;

use amiga::Ram;
use amos_vm::Result;

use super::design::{Command, Design};
use super::item::{Flags, Inks, Item, Path, Role};
use crate::banks::ImageBank;
use crate::desk::Desk;
use crate::drawing::{Painter, Pattern, Point, TextStyle, Writing, point};
use crate::images::Flips;
use crate::memory;
use crate::objects::{Blend, Stamp};

/// A procedure that an item needs, and what it is to find in the 68000's registers.
#[derive(Debug)]
pub struct Call {
    pub name: Vec<u8>,
    /// From `Dreg(0)` on: x, y, and whether the item is to be drawn, is selected, and is new on the
    /// screen.
    pub data_registers: [i32; 5],
    /// `Areg(1)`: the item's own memory.
    pub data_address: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Measure,
    /// With its background.
    FirstDrawing,
    Normal,
    Selected,
}

#[derive(Debug)]
pub(super) struct Rendering {
    pub(super) path: Path,
    pub(super) purpose: Purpose,
    /// The designs that are still to run, the next one last.
    designs: Vec<(Rc<Design>, Inks)>,
    next_command: usize,
    origin: Point,
    /// From `origin`.
    pub(super) pen: Point,
    /// The furthest that the pen has gone.
    pub(super) size: Point,
    /// What procedures are told. An item with a design for being selected is never said to be.
    is_highlighted: bool,
}

impl Rendering {
    pub(super) fn new(item: &Item, path: Path, origin: Point, purpose: Purpose) -> Self {
        let special = match purpose {
            // AMOS shows the inactive design only on an item that has a background.
            _ if item.flags.contains(Flags::INACTIVE) => {
                item.design(Role::Background).and(item.design(Role::Inactive))
            }
            Purpose::Selected => item.design(Role::Selected),
            _ => None,
        };
        let is_highlighted = purpose == Purpose::Selected && special.is_none();
        let inks = if is_highlighted { item.selected_inks } else { item.inks };
        let face = special.or(item.design(Role::Normal)).map(|design| (design.clone(), inks));
        let [ink, paper, outline] = item.inks;
        let background = item.design(Role::Background).filter(|_| purpose.is_first());
        let designs = face
            .into_iter()
            .chain(background.map(|design| (design.clone(), [paper, ink, outline])));
        Self {
            path,
            purpose,
            designs: designs.collect(),
            next_command: 0,
            origin,
            pen: [0; 2],
            size: [0; 2],
            is_highlighted,
        }
    }

    fn on_screen(&self, [x, y]: Point) -> Point {
        point(self.origin[0] + x, self.origin[1] + y)
    }

    fn move_to(&mut self, [x, y]: Point) {
        self.pen = point(x, y);
        self.size = [0, 1].map(|axis| self.size[axis].max(self.pen[axis]));
    }

    /// Takes up the pen where a procedure has left it.
    pub(super) fn resume(&mut self, pen: Point) {
        self.move_to([0, 1].map(|axis| pen[axis].wrapping_sub(self.origin[axis])));
    }

    /// Runs to the end, or gives a procedure that must run first.
    pub(super) fn run(&mut self, desk: &mut Desk, root: &mut Item) -> Result<Option<Call>> {
        while let Some((design, inks)) = self.designs.last().cloned() {
            if self.next_command == 0 {
                self.origin = self.on_screen(self.pen);
                self.pen = [0; 2];
                let graphics = desk.screens.graphics()?;
                [graphics.ink, graphics.paper, graphics.outline] = inks;
                graphics.writing = Writing::JAM2;
            }
            while let Some(command) = design.0.get(self.next_command) {
                self.next_command += 1;
                if let Some(procedure) = self.obey(desk, root, command)? {
                    return Ok(Some(procedure));
                }
            }
            self.designs.pop();
            self.next_command = 0;
        }
        Ok(None)
    }

    fn draw(&self, desk: &mut Desk, draw: impl FnOnce(&mut Painter)) -> Result {
        if self.purpose == Purpose::Measure {
            Ok(())
        } else {
            desk.screens.paint_physic(desk.amiga, draw)
        }
    }

    fn obey(
        &mut self,
        desk: &mut Desk,
        root: &mut Item,
        command: &Command,
    ) -> Result<Option<Call>> {
        let ([x, y], here) = (self.pen, self.on_screen(self.pen));
        let graphics = desk.screens.graphics()?;
        match *command {
            Command::Text(ref text) => {
                let font = graphics.font.clone();
                graphics.cursor = [here[0], here[1] + font.baseline];
                self.draw(desk, |painter| painter.text(text))?;
                self.move_to([x.wrapping_add(font.length(text)), y + font.height]);
            }
            Command::Locate(to @ [(0..), (0..)]) => self.move_to(to),
            Command::Bar(to @ [(0..), (0..)]) if to[0] > x && to[1] > y => {
                self.draw(desk, |painter| painter.bar(here, self.on_screen(to)))?;
                self.move_to(to.map(|n| n + 1));
            }
            Command::Line(to @ [(0..), (0..)]) => {
                self.draw(desk, |painter| painter.polyline(&[here, self.on_screen(to)]))?;
                self.move_to(to.map(|n| n + 1));
            }
            Command::Ellipse([across @ (1..), down @ (1..)]) => {
                self.draw(desk, |painter| painter.ellipse(here, [across as u16, down as u16]))?;
                self.move_to([x + across + 1, y + down + 1]);
            }
            // AMOS passes over shapes that make no sense.
            Command::Locate(_) | Command::Bar(_) | Command::Line(_) | Command::Ellipse(_) => {}
            Command::Bob(number) => self.image(desk, ImageBank::Sprites, number)?,
            Command::Icon(number) => self.image(desk, ImageBank::Icons, number)?,
            Command::Ink([(..2), colour]) => graphics.ink = colour as u8,
            Command::Ink([2, colour]) => graphics.paper = colour as u8,
            Command::Ink([_, colour]) => graphics.outline = colour as u8,
            Command::Outline(on) => graphics.has_outline = on != 0,
            Command::SetLine(bits) => graphics.line_pattern = bits as u16,
            Command::SetStyle(style) => {
                graphics.text_style = TextStyle::from_bits_retain(style as u8)
            }
            Command::Pattern(number) => {
                desk.screens.graphics()?.pattern =
                    Pattern::numbered(desk.amiga, desk.banks, number).unwrap_or_default()
            }
            Command::SetFont(number) => {
                desk.screens.graphics()?.font = desk
                    .fonts
                    .load(desk.files, number as usize)
                    .or_else(|_| desk.fonts.load(desk.files, 0))?;
            }
            Command::Reserve(length) => self.reserve(desk, root, length)?,
            Command::Procedure(ref name) => {
                let flags = [
                    self.purpose != Purpose::Measure,
                    self.is_highlighted,
                    self.purpose.is_first(),
                ];
                let [is_drawing, is_highlighted, is_first] = flags.map(|flag| -i32::from(flag));
                let data = root.find(&self.path).and_then(|item| item.data);
                return Ok(Some(Call {
                    name: name.clone(),
                    data_registers: [here[0], here[1], is_drawing, is_highlighted, is_first],
                    data_address: data.unwrap_or(0) as i32,
                }));
            }
        }
        Ok(None)
    }

    fn image(&mut self, desk: &mut Desk, bank: ImageBank, number: i32) -> Result {
        let Some(slot) = desk.banks.image_slot(desk.amiga, bank, number as u16) else {
            return Ok(());
        };
        if let Some(image) = slot.image(desk.amiga) {
            if self.purpose != Purpose::Measure {
                let bitmap = desk.screens.current()?.physic;
                let [x, y] = self.on_screen(self.pen).map(|n| n as i16);
                let (flips, clip) = (Flips::empty(), bitmap.bounds());
                Stamp { slot, flips, x, y, clip, blend: Blend::NORMAL }.draw(desk.amiga, bitmap);
            }
            self.move_to([
                self.pen[0] + image.shape.width(),
                self.pen[1] + i32::from(image.shape.height),
            ]);
        }
        Ok(())
    }

    fn reserve(&self, desk: &mut Desk, root: &mut Item, length: i32) -> Result {
        if self.purpose == Purpose::Measure && length > 0 {
            let block = memory::allocate(desk.amiga, Ram::Fast, length as usize)?;
            let unused =
                root.find_mut(&self.path).map_or(Some(block), |item| item.data.replace(block));
            unused.into_iter().for_each(|block| desk.amiga.free(block));
        }
        Ok(())
    }
}

impl Purpose {
    fn is_first(self) -> bool {
        matches!(self, Self::Measure | Self::FirstDrawing)
    }
}
