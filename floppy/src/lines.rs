//! The copper list of each field, with the colours that change between its lines.

use std::collections::BTreeMap;

use iff_ilbm::{ColourMode, Picture};
use ocs::{Chipset, Dma, Instruction, PixelFormat, Register, Rgb12, Scale, View};

use crate::copper;
use crate::error::Misfit;
use crate::paints::{Paints, exactly};
use crate::screen::Screen;

/// The last position of a line for which the copper can wait.
const LINE_END: u8 = 0xDE;
/// A colour that is written after that wait shows from here on.
const LINE_END_X: u16 = 448;
/// The copper sees eight bits of the line, so it must wait this one out to reach the rest.
const LAST_LOW_LINE: u16 = 255;

/// New colours for registers.
type Changes = BTreeMap<usize, Rgb12>;

pub fn copper_lists(
    picture: &Picture,
    paints: &Paints,
    screen: &Screen,
) -> Result<Vec<Vec<Instruction>>, Misfit> {
    let rows = changes_by_row(picture, paints, screen)?;
    let list = |field| {
        let mut list = copper::set_up(screen);
        add_changes(&mut list, &rows, field, paints, screen);
        list.push(Instruction::END);
        let is_right = rows.is_empty() || is_in_time(&list, &rows, field, paints, screen);
        is_right.then_some(list).ok_or(Misfit::LinePalettes)
    };
    (0..screen.fields()).map(list).collect()
}

/// For each row, all that has changed since the top. Empty for a picture with one palette.
fn changes_by_row(
    picture: &Picture,
    paints: &Paints,
    screen: &Screen,
) -> Result<Vec<Changes>, Misfit> {
    if !picture.has_line_palettes() {
        return Ok(Vec::new());
    }
    let registers = match paints.mode {
        ColourMode::Ham6 => 16,
        _ => 32.min(1 << paints.planes),
    };
    let mut pending = picture.line_colours().peekable();
    let mut changes = Changes::new();
    let row = |y: usize| {
        while let Some((_, number, colour)) = pending.next_if(|change| usize::from(change.0) <= y) {
            if let Some(register) = paints.slot_of(number).filter(|&slot| slot < registers) {
                changes.insert(register, exactly(colour)?);
            }
        }
        Ok(changes.clone())
    };
    (0..screen.size[1]).map(row).collect()
}

fn add_changes(
    list: &mut Vec<Instruction>,
    rows: &[Changes],
    field: usize,
    paints: &Paints,
    screen: &Screen,
) {
    let pixel_rows = paints.pixels.chunks(screen.size[0].max(1));
    let own_rows = rows.iter().zip(pixel_rows).skip(field).step_by(screen.fields());
    let mut written = Changes::new();
    for (line, (wanted, pixels)) in (screen.window.y..).zip(own_rows) {
        // The border shows register 0. Any other can wait for a row that uses it.
        let first_use = |register: usize| match register {
            0 => Some(0),
            _ => pixels.iter().position(|&value| paints.register_of(value) == Some(register)),
        };
        let mut due: Vec<_> = (wanted.iter())
            .filter(|&(register, colour)| written.get(register) != Some(colour))
            .filter_map(|(&register, &colour)| Some((first_use(register)?, register, colour)))
            .collect();
        due.sort_by_key(|&(x, ..)| x);
        if line > screen.window.y && (!due.is_empty() || line - 1 == LAST_LOW_LINE) {
            list.push(Instruction::wait(line - 1, LINE_END));
            if screen.window.x + screen.window.width > LINE_END_X {
                list.push(Instruction::wait(line, 2));
            }
        }
        for (_, register, colour) in due {
            list.push(Instruction::Move(Register::color(register), colour.value()));
            written.insert(register, colour);
        }
    }
}

/// Whether each colour arrives before its first pixel. That depends on the bus slots that the
/// bitplanes leave, so the chipset is asked: each row must look as it does with no hurry.
fn is_in_time(
    list: &[Instruction],
    rows: &[Changes],
    field: usize,
    paints: &Paints,
    screen: &Screen,
) -> bool {
    let unhurried = [copper::set_up(screen), vec![Instruction::END]].concat();
    let draw = |list: &[Instruction], rows: &[Changes]| {
        let mut chipset = Chipset::new();
        let memory = list.iter().flat_map(|step| step.to_bytes()).collect::<Vec<_>>();
        let first_row = memory.len() + field * screen.line_bytes();
        let memory = [memory, screen.bitmap.clone()].concat();
        chipset.ram_mut()[..memory.len()].copy_from_slice(&memory);
        for plane in 0..screen.planes {
            let address = first_row + plane * screen.row_bytes();
            chipset.write_pointer(Register::bplpt(plane), address as u32);
        }
        for (register, colour) in paints.palette().into_iter().take(32).enumerate() {
            chipset.write(Register::color(register), colour.value());
        }
        chipset.write(Register::COPJMP1, 0);
        let dma = Dma::SET | Dma::MASTER | Dma::COPPER | Dma::BITPLANES;
        chipset.write(Register::DMACON, dma.bits());
        chipset.set_view(View::new(screen.window, Scale::Doubled, PixelFormat::Rgb24).ok());
        let own_rows = rows.iter().skip(field).step_by(screen.fields());
        for (line, changes) in (screen.window.y..).zip(own_rows) {
            chipset.run_to(ocs::Beam::new(line, 8));
            for (&register, colour) in changes {
                chipset.write(Register::color(register), colour.value());
            }
        }
        chipset.finish_frame();
        chipset.frame().map(|frame| frame.bytes().to_vec())
    };
    draw(list, &[]) == draw(&unhurried, rows)
}
