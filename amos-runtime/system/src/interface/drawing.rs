//! The Interface instructions that draw.

use amos_vm::{Result, require};

use super::cells::Colours;
use super::item::{ILLEGAL, Item, SYNTAX, TOO_BIG, numbers, short};
use super::session::Session;
use super::syntax::Instruction;
use crate::bitmaps::Rect;
use crate::drawing::{Font, Graphics, Painter, Pattern, Point, TextStyle, Writing};

const MOST_SAVED_BLOCKS: usize = 256;

/// A negative argument leaves a setting as it is.
fn given(value: i32) -> Option<u8> {
    (value >= 0).then_some(value as u8)
}

impl Session<'_, '_> {
    pub(super) fn draw(&mut self, instruction: Instruction, arguments: &[Item]) -> Result {
        use Instruction::*;
        let [a, b, c, d, e] = numbers(arguments).map(short);
        let layout = &mut self.dialog.layout;
        match instruction {
            Base => layout.base = [a & !15, b],
            Size => layout.size = [(a + 15) & !15, b],
            Corners => (layout.from, layout.to) = ([a, b], [c, d]),
            Save => {
                require(self.dialog.saved.len() < MOST_SAVED_BLOCKS, TOO_BIG)?;
                self.get_block(a as u16)?;
                self.dialog.saved.push(a as u16);
            }
            Block => self.get_block(a as u16)?,
            FirstImage => self.dialog.first_image = a,
            Unpack => _ = self.unpack([a, b], c)?,
            Line => _ = self.line::<0>([a & !7, b], c, d & !7)?,
            VerticalLine => _ = self.line::<1>([a & !7, b], c, d)?,
            Box => self.image_box([a & !7, b], c, [d & !7, e])?,
            Print | PrintOutline | VerticalText => {
                let text = self.text_of(&arguments[2])?;
                self.lettering(instruction, [a, b], &text, [d, e])?;
            }
            GraphicBox | GraphicSquare | GraphicLine | GraphicEllipse | GraphicPlot => {
                self.shape(instruction, [a, b], [c, d])?;
            }
            _ => self.change_setting(instruction, numbers(arguments))?,
        }
        Ok(())
    }

    fn change_setting(&mut self, instruction: Instruction, [a, b, c]: [i32; 3]) -> Result {
        use Instruction::*;
        match instruction {
            // A font that is not available leaves the current one.
            SetFont
                if let Ok(Ok(font)) = usize::try_from(a)
                    .map(|number| self.desk.fonts.load(self.desk.files, number)) =>
            {
                self.desk.screens.graphics()?.font = font;
            }
            // The second argument should ask for outlines, but AMOS sets the wrong flag.
            SetPattern
                if let Ok(pattern) =
                    Pattern::numbered(self.desk.amiga, self.desk.banks, short(a)) =>
            {
                self.desk.screens.graphics()?.pattern = pattern;
            }
            _ => {}
        }
        let graphics = self.desk.screens.graphics()?;
        match instruction {
            Ink => {
                graphics.ink = given(a).unwrap_or(graphics.ink);
                graphics.paper = given(b).unwrap_or(graphics.paper);
                graphics.outline = given(c).unwrap_or(graphics.outline);
            }
            SetFont if b >= 0 => graphics.text_style = TextStyle::from_bits_retain(b as u8),
            SetWriting if a >= 0 => graphics.writing = Writing::from_bits_truncate(a as u8),
            SetLine if a >= 0 => graphics.line_pattern = a as u16,
            _ => {}
        }
        Ok(())
    }

    fn get_block(&mut self, number: u16) -> Result {
        let ([x, y], [width, height]) = (self.dialog.layout.base, self.dialog.layout.size);
        let area = Rect::sized(x & !15, y, (width + (x & 15) + 15) & !15, height);
        let area = area.intersection(self.desk.screens.current()?.logic.bounds());
        Ok(self
            .desk
            .blocks
            .get(self.desk.amiga, self.desk.screens, number, area, false)
            .map_err(|_| SYNTAX)?)
    }

    /// Draws one image of the resource bank, and gives its size.
    fn unpack(&mut self, at: Point, image: i32) -> Result<Point> {
        self.step()?;
        let (resources, image) = (self.dialog.resources, image + self.dialog.first_image);
        require(resources.has_image(self.desk.amiga, image), SYNTAX)?;
        let (layout, bitmap) = (&mut self.dialog.layout, self.desk.screens.current()?.logic);
        // An image that does not fit the screen is left out.
        let size = resources
            .draw_image(self.desk.amiga, bitmap, image, layout.on_screen(at))
            .unwrap_or_default();
        (layout.from, layout.to) = (at, [at[0] + size[0], at[1] + size[1]]);
        Ok(size)
    }

    /// Three images as the start, the repeated middle and the end of a line. Gives the last's size.
    fn line<const AXIS: usize>(&mut self, start: Point, image: i32, end: i32) -> Result<Point> {
        require(end > start[AXIS], ILLEGAL)?;
        let mut at = start;
        loop {
            let length = self.unpack(at, image + 1)?[AXIS];
            at[AXIS] += length;
            if length == 0 || at[AXIS] + length > end {
                break;
            }
        }
        at[AXIS] = end - self.unpack(start, image)?[AXIS];
        let size = self.unpack(at, image + 2)?;
        self.dialog.layout.from = start;
        Ok(size)
    }

    /// Nine images as the top, the repeated middle and the bottom lines of a box.
    fn image_box(&mut self, [left, top]: Point, image: i32, [right, bottom]: Point) -> Result {
        require(bottom > top, ILLEGAL)?;
        let [_, height] = self.line::<0>([left, top], image + 3, right)?;
        if height > 0 {
            for row in 1..(bottom - top) / height {
                self.line::<0>([left, top + row * height], image + 3, right)?;
            }
        }
        let [_, height] = self.line::<0>([left, top], image, right)?;
        self.line::<0>([left, bottom - height], image + 6, right)?;
        self.dialog.layout.from = [left, top];
        Ok(())
    }

    fn lettering(
        &mut self,
        instruction: Instruction,
        [x, y]: Point,
        text: &[u8],
        inks: [i32; 2],
    ) -> Result {
        match instruction {
            Instruction::PrintOutline => {
                self.desk.screens.graphics()?.writing = Writing::empty();
                for around in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]] {
                    self.print(around, text, inks[0])?;
                }
                self.print([x, y], text, inks[1])
            }
            Instruction::VerticalText => {
                let height = self.desk.screens.graphics()?.font.height;
                for (row, letter) in (0..).zip(text.chunks(1)) {
                    self.print([x, y + row * height], letter, inks[0])?;
                }
                // AMOS adds the height to the wrong coordinate.
                let layout = &mut self.dialog.layout;
                (layout.from, layout.to) = ([x, y], [x + text.len() as i32 * height, y]);
                Ok(())
            }
            _ => self.print([x, y], text, inks[0]),
        }
    }

    fn print(&mut self, at: Point, text: &[u8], ink: i32) -> Result {
        let graphics = self.desk.screens.graphics()?;
        graphics.ink = given(ink).unwrap_or(graphics.ink);
        let height = if text.is_empty() { 0 } else { graphics.font.height };
        let layout = &mut self.dialog.layout;
        (layout.from, layout.to) =
            (at, [at[0] + graphics.font.length(text), at[1] + height].map(short));
        let top_left = layout.on_screen(at);
        self.desk.screens.paint_logic(self.desk.amiga, |painter| text_at(painter, top_left, text))
    }

    fn shape(&mut self, instruction: Instruction, first: Point, second: Point) -> Result {
        let layout = &mut self.dialog.layout;
        let (from, to) = (layout.on_screen(first), layout.on_screen(second));
        (layout.from, layout.to) = (first, second);
        match instruction {
            Instruction::GraphicBox => {
                require(from[0] < to[0] && from[1] < to[1], ILLEGAL)?;
                self.desk.screens.paint_logic(self.desk.amiga, |painter| painter.bar(from, to))
            }
            Instruction::GraphicSquare => self
                .desk
                .screens
                .paint_logic(self.desk.amiga, |painter| painter.rectangle(from, to)),
            Instruction::GraphicLine => self
                .desk
                .screens
                .paint_logic(self.desk.amiga, |painter| painter.polyline(&[from, to])),
            Instruction::GraphicEllipse => {
                require(second.iter().all(|&radius| radius > 0), ILLEGAL)?;
                layout.to = first;
                self.desk.screens.paint_logic(self.desk.amiga, |painter| {
                    painter.ellipse(from, second.map(|radius| radius as u16))
                })
            }
            // `GP` takes no notice of the base.
            _ => {
                layout.to = first.map(|n| n + 1);
                self.desk.screens.paint_logic(self.desk.amiga, |painter| {
                    painter.graphics.ink = given(second[0]).unwrap_or(painter.graphics.ink);
                    painter.plot(first);
                })
            }
        }
    }

    /// Shows `text` in the system font, cut or padded to `columns` characters.
    pub(super) fn print_cells(
        &mut self,
        at: Point,
        columns: usize,
        text: &[u8],
        colours: Colours,
    ) -> Result {
        self.step()?;
        let mut text: Vec<_> = text.iter().map(|&byte| byte.max(b' ')).collect();
        text.resize(columns, b' ');
        let screen = self.desk.screens.current()?;
        let mut plain =
            Graphics::new(screen.width(), screen.height(), (colours.pen, colours.paper));
        (plain.font, plain.writing) = (Font::system(), Writing::JAM2);
        self.desk.screens.paint_logic(self.desk.amiga, |painter| {
            let settings = std::mem::replace(painter.graphics, plain);
            text_at(painter, at, &text);
            *painter.graphics = settings;
        })
    }
}

fn text_at(painter: &mut Painter, [left, top]: Point, text: &[u8]) {
    painter.graphics.cursor = [left, top + painter.graphics.font.baseline];
    painter.text(text);
}
