//! A list of programs to pick from, with the joystick, the keyboard or the mouse.

use amos_runtime::{Buttons, InputEvent, Joystick};
use art::Cell;

use crate::error::Result;
use crate::frame::{Area, FrameRef};
use crate::lettering;
use crate::script::Script;
use crate::sketch::{Colour, GLYPH, LINE, Sketch, WHITE};
use crate::source::{Controls, Format, FrameSource, KeyHelp, Room, Span};

/// Hires, so that long paths fit.
const WIDTH: usize = 640;
const HEIGHT: usize = 256;
const MARGIN: usize = 2 * GLYPH;
const LIST_TOP: usize = 3 * LINE + 1;
/// The room under the list, for a hint.
const FOOT: usize = 2 * LINE - 1;

const BACKGROUND: Colour = [8, 16, 12, 255];
const BAR: Colour = [0, 96, 48, 255];
const GREEN: Colour = [0, 255, 102, 255];
const DIM: Colour = [136, 170, 148, 255];

/// The frames before a held direction repeats, and between repeats.
const REPEAT: (u32, u32) = (15, 3);
const KEYS: &[KeyHelp] = &[("Arrows", "move in the list"), ("Return, fire", "run the program")];

/// The programs of a disk or a folder, as a frame source.
pub struct Picker {
    names: Vec<String>,
    selected: usize,
    joystick: Joystick,
    /// For how many frames the joystick has been as it is.
    held: u32,
    /// The line under the mouse.
    pointed: Option<usize>,
    choice: Option<String>,
    sketch: Sketch,
    /// In a terminal, its columns and rows, and the sketch as characters.
    text: Option<([usize; 2], Vec<Cell>)>,
    no_input: Script,
}

impl Picker {
    /// A list of `names`, at the first.
    pub fn new(names: Vec<String>) -> Self {
        Self {
            names,
            selected: 0,
            joystick: Joystick::empty(),
            held: 0,
            pointed: None,
            choice: None,
            sketch: Sketch::new(WIDTH, HEIGHT, BACKGROUND),
            text: None,
            no_input: Script::default(),
        }
    }

    fn rows(&self) -> usize {
        (self.sketch.height.saturating_sub(LIST_TOP + FOOT) / LINE).max(1)
    }

    fn page_start(&self) -> usize {
        self.selected / self.rows() * self.rows()
    }

    fn steer(&mut self) {
        let is_on = |switch| isize::from(self.joystick.contains(switch));
        let pages = is_on(Joystick::RIGHT) - is_on(Joystick::LEFT);
        let lines = is_on(Joystick::DOWN) - is_on(Joystick::UP) + pages * self.rows() as isize;
        let last = self.names.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(lines).min(last);
    }

    fn pick(&mut self) {
        self.choice = self.names.get(self.selected).cloned();
    }

    fn draw(&mut self) {
        let (first, rows, sketch) = (self.page_start(), self.rows(), &mut self.sketch);
        let (width, height) = (sketch.width, sketch.height);
        let columns = width.saturating_sub(2 * MARGIN) / GLYPH;
        sketch.fill(&Area::at(0, 0, width, height), BACKGROUND);
        let heading = format!("Pick a program: {} of {}", self.selected + 1, self.names.len());
        sketch.text(MARGIN, 10, &heading, GREEN);
        for (index, name) in self.names.iter().enumerate().skip(first).take(rows) {
            let top = LIST_TOP + (index - first) * LINE;
            if index == self.selected {
                sketch.fill(&Area::at(GLYPH, top - 1, width.saturating_sub(2 * GLYPH), LINE), BAR);
            }
            let shown: String =
                name.chars().skip(name.chars().count().saturating_sub(columns)).collect();
            sketch.text(MARGIN, top, &shown, WHITE);
            sketch.text(MARGIN, top, &shown[..shown.rfind('/').map_or(0, |slash| slash + 1)], DIM);
        }
        let hint = "Return runs it. Left and Right turn the page. Home comes back here.";
        sketch.text(MARGIN, height.saturating_sub(2 * GLYPH), hint, DIM);
        if let Some(([columns, rows], cells)) = &mut self.text {
            cells.resize(*columns * *rows, lettering::block([[0; 3]; 2]));
            lettering::cover(cells, sketch);
        }
    }
}

impl FrameSource for Picker {
    fn format(&self) -> Format {
        Format { pixel_aspect: 0.5, ..Format::default() }
    }

    fn advance(&mut self) -> Result<bool> {
        self.held = self.held.saturating_add(1);
        if self.held >= REPEAT.0 && self.held.is_multiple_of(REPEAT.1) {
            self.steer();
        }
        self.draw();
        Ok(true)
    }

    fn frame(&self) -> FrameRef<'_> {
        self.sketch.frame()
    }

    fn natural_span(&mut self, start: u64) -> Result<Span> {
        Ok(Span { start, frames: Some(1) })
    }

    fn keys(&self) -> &'static [KeyHelp] {
        KEYS
    }

    fn fit(&mut self, room: Room) -> Result<bool> {
        (self.sketch, self.text) = match room {
            Room::Pixels(_) => (Sketch::new(WIDTH, HEIGHT, BACKGROUND), None),
            Room::Cells(grid @ [columns, rows]) => (
                Sketch::lettered(columns * GLYPH, rows * LINE, BACKGROUND),
                Some((grid, Vec::new())),
            ),
        };
        self.draw();
        Ok(false)
    }

    fn cells(&self) -> Option<([usize; 2], &[Cell])> {
        self.text.as_ref().map(|(grid, cells)| (*grid, &cells[..]))
    }

    fn take_choice(&mut self) -> Option<String> {
        self.choice.take()
    }

    fn controls(&mut self) -> Option<&mut dyn Controls> {
        Some(self)
    }
}

impl Controls for Picker {
    fn input(&mut self, event: InputEvent) {
        match event {
            InputEvent::Joystick(_, switches) if switches.contains(Joystick::FIRE) => self.pick(),
            InputEvent::Joystick(_, switches) => {
                (self.joystick, self.held) = (switches, 0);
                self.steer();
            }
            InputEvent::KeyDown(key) if key.character == b'\r' => self.pick(),
            InputEvent::MouseMove { y, .. } => {
                let down = y.saturating_sub(self.area().y.into());
                let below = down.saturating_mul(self.sketch.height as i32) / HEIGHT as i32
                    - (LIST_TOP as i32 - 1);
                let row =
                    usize::try_from(below).ok().map(|it| it / LINE).filter(|&it| it < self.rows());
                let index = row.map(|row| self.page_start() + row);
                self.pointed = index.filter(|&index| index < self.names.len());
                self.selected = self.pointed.unwrap_or(self.selected);
            }
            InputEvent::MouseButtons(Buttons::LEFT) if self.pointed.is_some() => self.pick(),
            _ => {}
        }
    }

    fn reads_keyboard(&self) -> bool {
        false
    }

    fn draws_pointer(&self) -> bool {
        false
    }

    fn area(&self) -> ocs::Area {
        ocs::Area::PAL
    }

    fn recording(&self) -> &Script {
        &self.no_input
    }

    fn frames(&self) -> u64 {
        0
    }
}
