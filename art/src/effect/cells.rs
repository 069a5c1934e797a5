//! The rain as characters and colours, for a terminal.

use std::ops::Range;

use planar::Rgb;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::band::GROUND_TRAIL;
use super::ink::{mix, weight_of};
use super::lighting::{Lighting, Lit};
use super::writing::Writing;
use super::{Effect, Shear};
use crate::glyphs::narrow;
use crate::grid::{Column, places};
use crate::look::{Control, Look};
use crate::picture::Picture;

/// A terminal's cell is about this many times as high as it is wide.
const CELL_ASPECT: f64 = 2.0;
/// A terminal's strokes are thin, so its characters get more light.
const THIN_STROKES: f32 = 1.3;
/// At full bloom, the shares of a cell's light and of each neighbour's that show behind it.
const OWN_BLOOM: f32 = 0.022;
const NEIGHBOURS_BLOOM: f32 = 0.004;
/// A message is paler than the rain, having no size to tell it apart.
const MESSAGE_LIGHT: f32 = 2.0;

/// One place in a grid of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Never a control character. `None` is the right half of a character two columns wide.
    pub character: Option<char>,
    /// The character's colour.
    pub colour: Rgb,
    /// The colour behind it.
    pub background: Rgb,
}

/// What the picture has under one cell.
#[derive(Clone, Copy)]
struct Patch {
    /// Over black.
    colour: Rgb,
    /// `None` where there is no figure.
    luma: Option<u8>,
    alpha: f32,
}

impl Effect {
    /// Replaces `out` with the rain at a moment as rows of cells, from the top.
    ///
    /// The picture, of any size, is stretched over the whole grid.
    pub fn cells(
        &mut self,
        picture: &Picture,
        [columns, rows]: [usize; 2],
        seconds: f64,
        out: &mut Vec<Cell>,
    ) {
        out.clear();
        if columns == 0 || rows == 0 {
            return;
        }
        let seconds = self.within_loop(seconds);
        let timing = self.timing(seconds);
        let (look, at) = (&self.look, |control| self.look.at(control, seconds));
        let figure = self.darkroom.figure(picture, look, seconds);
        let characters = Vec::from_iter(look.characters().into_iter().map(printable));
        // One wide character in the ramp makes every lane two columns wide.
        let lane_width = characters.iter().map(|&character| width(character)).fold(1, usize::max);
        let lanes = columns.div_ceil(lane_width);

        let message = Message::new(look, [columns, rows], picture.has_figure());
        let shear = Shear::new(look.track(Control::Slant).at(seconds), rows);
        let offset = |y| (shear.offset(y) * CELL_ASPECT / lane_width as f64) as usize;
        let mut lighting = Lighting::new(look, seconds, timing, rows);
        lighting.writing = message.area().map(|[across, down]| {
            let [top, bottom] = [down.start, down.end].map(offset);
            let first = across.start / lane_width + top.min(bottom);
            let last = across.end.div_ceil(lane_width) + top.max(bottom);
            let duration = at(Control::WriteTime).into();
            Writing::new([first..last, down], seconds, duration, self.loop_seconds)
        });
        let stream = |number| lighting.stream(Column::new(self.seed, number), number);
        let streams = Vec::from_iter((0..lanes + offset(0).max(offset(rows))).map(stream));
        let lit = Vec::from_iter(places([lanes, rows]).map(|(lane, y)| {
            let patch = Patch::of(picture, figure, [lane, y], [lanes, rows]);
            (patch, lighting.cell(&streams[lane + offset(y)], y, patch.luma))
        }));

        let black = at(Control::BlackLevel);
        let tone = |patch: &Patch| {
            (f32::from(patch.luma.unwrap_or(0)) / 255.0 - black).max(0.0) / (1.0 - black)
        };
        let light = |(patch, lit): &(Patch, Lit)| match look.is_flat() {
            true => (lit.light + lit.white) * (lit.light + lit.white) * patch.alpha,
            false => (lit.light + lit.figure * tone(patch) * tone(patch)) * patch.alpha,
        };
        let (amount, bloom) = (at(Control::Amount), at(Control::Bloom));
        let (background, floor) = (at(Control::Background), at(Control::GlowFloor));
        for (x, y) in places([columns, rows]) {
            let lane = x / lane_width;
            let own @ (patch, cell) = &lit[y * lanes + lane];
            let around = [
                (lane.wrapping_sub(1), y),
                (lane + 1, y),
                (lane, y.wrapping_sub(1)),
                (lane, y + 1),
            ];
            let around = around.into_iter().filter(|&(lane, y)| lane < lanes && y < rows);
            let around: f32 = around.map(|(lane, y)| light(&lit[y * lanes + lane])).sum();
            let trail = streams[lane + offset(y)].drops.trail().fade(y as f32 + 0.5);
            let ground = background * tone(patch) * patch.alpha * (floor + GROUND_TRAIL * trail);
            let ground = if cell.is_reached { ground * ground } else { 0.0 };
            let behind = ground + bloom * (OWN_BLOOM * light(own) + NEIGHBOURS_BLOOM * around);

            let (character, light) = match message.letter(x, y).filter(|_| cell.letter > 0.0) {
                Some(letter) => (letter, cell.letter * MESSAGE_LIGHT),
                None if x % lane_width > 0 || light(own) == 0.0 => (' ', 0.0),
                None => (characters[usize::from(cell.choice)], light(own) * THIN_STROKES),
            };
            let over_picture = |light: f32| {
                let rain = self.shades.of(light);
                [0, 1, 2].map(|at| match look.dissolve && amount < 1.0 {
                    true => mix(patch.colour[at], 0, weight_of(cell.dissolved)).max(rain[at]),
                    false => mix(patch.colour[at], rain[at], weight_of(amount)),
                })
            };
            let [colour, background] = [behind + light, behind].map(over_picture);
            out.push(Cell { character: Some(character), colour, background });
        }
        out.chunks_mut(columns).for_each(make_room_for_wide_characters);
    }
}

impl Patch {
    /// The average of the pixels in one of so many cells.
    fn of(picture: &Picture, figure: &Picture, cell: [usize; 2], cells: [usize; 2]) -> Self {
        if !picture.has_figure() {
            return Self { colour: [0; 3], luma: None, alpha: 1.0 };
        }
        let [across, down] = [(0, picture.width()), (1, picture.height())].map(|(axis, side)| {
            let start = cell[axis] * side / cells[axis];
            let end = ((cell[axis] + 1) * side / cells[axis]).max(start + 1);
            (start..end).step_by((end - start).div_ceil(4))
        });
        let (mut sums, mut alpha, mut count) = ([0; 4], 0, 0);
        for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
            let ([red, green, blue], weight) =
                (picture.colour(x, y), u32::from(picture.alpha(x, y)));
            for (sum, level) in sums.iter_mut().zip([red, green, blue, figure.luma_row(y)[x]]) {
                *sum += u32::from(level) * weight;
            }
            (alpha, count) = (alpha + weight, count + 255);
        }
        Self {
            colour: [0, 1, 2].map(|at| (sums[at] / count) as u8),
            luma: Some((sums[3] / alpha.max(1)) as u8),
            alpha: alpha as f32 / count as f32,
        }
    }
}

/// A look's text, wrapped and centred: in the middle of pure rain, or at the foot of a figure.
struct Message {
    top: usize,
    /// Each line's first column, and a character for each column.
    lines: Vec<(usize, Vec<char>)>,
}

impl Message {
    fn new(look: &Look, [columns, rows]: [usize; 2], has_figure: bool) -> Self {
        let text =
            String::from_iter(look.text.chars().map(|c| if c == '\n' { c } else { printable(c) }));
        // Wrapping counts characters, so leave room for the widest.
        let widest = text.chars().map(width).fold(1, usize::max);
        let lines = textwrap::wrap(&text, (columns.saturating_sub(2) / widest).max(1));
        let place = |line: &str| {
            let line = format!(" {line} ");
            let cells =
                line.chars().flat_map(|letter| [letter, ' '].into_iter().take(width(letter)));
            (columns.saturating_sub(line.width()) / 2, cells.collect())
        };
        let lines =
            Vec::from_iter(lines.iter().filter(|_| !text.is_empty()).map(|line| place(line)));
        let spare = rows.saturating_sub(lines.len());
        Self { top: if has_figure { spare.saturating_sub(1) } else { spare / 2 }, lines }
    }

    fn area(&self) -> Option<[Range<usize>; 2]> {
        let (left, line) = self.lines.iter().max_by_key(|(_, line)| line.len())?;
        Some([*left..left + line.len(), self.top..self.top + self.lines.len()])
    }

    fn letter(&self, x: usize, y: usize) -> Option<char> {
        let (left, line) = self.lines.get(y.checked_sub(self.top)?)?;
        line.get(x.checked_sub(*left)?).copied()
    }
}

/// The character in as few columns as it can take, or a space if it takes none of its own.
fn printable(character: char) -> char {
    if matches!(character.width(), Some(1 | 2)) { narrow(character) } else { ' ' }
}

fn width(character: char) -> usize {
    character.width().unwrap_or(1)
}

fn make_room_for_wide_characters(row: &mut [Cell]) {
    for x in 0..row.len() {
        if row[x].character.is_some_and(|character| width(character) == 2) {
            match row.get_mut(x + 1) {
                Some(next) => next.character = None,
                None => row[x].character = Some(' '),
            }
        }
    }
}
