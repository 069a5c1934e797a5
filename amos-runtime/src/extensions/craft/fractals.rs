//! The Mandelbrot and Julia sets. Their coordinates are 16 bits, in which 8192 stands for 1.

use std::ops::Range;

use amos_syntax::Keyword;
use amos_system::drawing::overlap;
use amos_system::screens::screen_number;
use amos_vm::{Result, Stop, within};

use super::{Craft, Fault, cost};
use crate::parts::Amos;
use crate::table::keywords;

const FRACTION_BITS: u32 = 13;
/// The square of the distance from which a point never returns.
const ESCAPE: i32 = 4 << (2 * FRACTION_BITS);
const MOST_ITERATIONS: usize = 1024;
const LONGEST_STEP: u16 = 1024;
/// Windows and scans stay below this.
const PIXEL_LIMIT: i32 = 0x4000;

type Given = Option<i32>;
type Complex = [i16; 2];

#[derive(Clone, Copy)]
struct Window {
    screen: usize,
    corner: [i32; 2],
    size: [i32; 2],
}

pub(super) struct Fractal {
    window: Option<Window>,
    /// Of the window's top left pixel.
    position: Option<Complex>,
    /// 0 until it is set.
    steps: [u16; 2],
    /// The lines of the window that the next fractal, or the one under way, has yet to draw.
    scan: Range<i32>,
    /// For the points of the set, and then for each number of iterations.
    colours: [u8; MOST_ITERATIONS + 1],
}

impl Default for Fractal {
    fn default() -> Self {
        let colours = std::array::from_fn(|index| index as u8);
        Self { window: None, position: None, steps: [0; 2], scan: 0..PIXEL_LIMIT, colours }
    }
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Forgets the window, position, steps and colours of fractals.
    "Fr Reset" { 0x0748 "" => |craft: &mut Craft, _: &mut Amos| craft.fractal = Fractal::default() }
    /// Chooses where fractals are drawn. What is left out is as large as the screen allows.
    "Fr Window" {
        0x081A "screen" => set_window,
        0x080C "x,y,width,height" => set_window_here,
        0x07F2 "screen,x,y,width,height" => set_window,
    }
    /// Sets the point at the top left of the fractal window, where 8192 stands for 1.
    "Fr Position" { 0x077E "x,y" => set_position }
    /// The x of the point at the top left of the fractal window.
    "Fr X Position" { 0x0756 "-> int" => position::<0> }
    /// The y of the point at the top left of the fractal window.
    "Fr Y Position" { 0x076A "-> int" => position::<1> }
    /// Sets the distance between pixels, from 1 to 1024. Given two, CRAFT uses `x` for both.
    "Fr Step" {
        0x07C4 "step" => |craft: &mut Craft, amos: &mut Amos, step: Given| {
            set_steps(craft, amos, step, step)
        },
        0x07B2 "x,y" => set_steps,
    }
    /// The distance between a fractal's columns.
    "Fr X Step" { 0x0792 "-> int" => step::<0> }
    /// The distance between a fractal's lines.
    "Fr Y Step" { 0x07A2 "-> int" => step::<1> }
    /// Sets the colour of points that escape after so many iterations; 0 for those that stay.
    "Fr Colour" { 0x07CC "iterations,colour" => set_colour }
    /// The colour of points that escape after so many iterations.
    "Fr Get Colour" { 0x07DE "(iterations) -> int" => colour }
    /// Makes the next fractal draw only one line of its window, or so many.
    "Fr Scan" {
        0x0834 "line" => |craft: &mut Craft, amos: &mut Amos, line: Given| {
            set_scan(craft, amos, line, Some(1))
        },
        0x0844 "line,count" => set_scan,
    }
    /// Makes the next fractal fill its window.
    "Fr Scan All" {
        0x0822 "" => |craft: &mut Craft, _: &mut Amos| craft.fractal.scan = 0..PIXEL_LIMIT,
    }
    /// Draws the Julia set of a complex number, with up to 1024 iterations.
    "Fr Julia" { 0x084E "real,imaginary,iterations" => julia }
    /// Draws the Mandelbrot set, with 2 to 1024 iterations.
    "Fr Mandelbrot" { 0x0862 "iterations" => mandelbrot }
};

fn pixels(given: Given, least: i32, default: i32) -> Result<i32> {
    given.map_or(Ok(default), |given| within(given, least..PIXEL_LIMIT))
}

fn set_window(
    craft: &mut Craft,
    amos: &mut Amos,
    screen: i32,
    x: Given,
    y: Given,
    width: Given,
    height: Given,
) -> Result {
    let screen = amos.screens.screen(screen_number(screen)?)?;
    craft.fractal.window = None;
    let [x, y] = [pixels(x, 0, 0)?, pixels(y, 0, 0)?];
    let size = [pixels(width, 1, screen.width() - x)?, pixels(height, 1, screen.height() - y)?];
    craft.fractal.window = Some(Window { screen: screen.number, corner: [x, y], size });
    Ok(())
}

fn set_window_here(
    craft: &mut Craft,
    amos: &mut Amos,
    x: Given,
    y: Given,
    width: Given,
    height: Given,
) -> Result {
    let screen = amos.screens.current_number()? as i32;
    set_window(craft, amos, screen, x, y, width, height)
}

fn set_position(craft: &mut Craft, _: &mut Amos, x: i32, y: i32) -> Result {
    craft.fractal.position = Some([within(x, ..)?, within(y, ..)?]);
    Ok(())
}

fn position<const AXIS: usize>(craft: &mut Craft, _: &mut Amos) -> Result<i32> {
    Ok(craft.fractal.position.ok_or(Fault::NoPosition)?[AXIS].into())
}

fn set_steps(Craft { fractal, .. }: &mut Craft, _: &mut Amos, x: Given, y: Given) -> Result {
    let [x, y] = [x, y].map(|step| step.map(|step| within(step, 1..=LONGEST_STEP)).transpose());
    let (x, y) = (x?, y?);
    fractal.steps[0] = x.unwrap_or(fractal.steps[0]);
    if y.is_some() {
        fractal.steps[1] = x.unwrap_or(u16::MAX);
    }
    Ok(())
}

fn step<const AXIS: usize>(craft: &mut Craft, _: &mut Amos) -> Result<i32> {
    Ok(Some(craft.fractal.steps[AXIS]).filter(|&step| step != 0).ok_or(Fault::NoStep)?.into())
}

fn set_colour(craft: &mut Craft, _: &mut Amos, iterations: i32, colour: i32) -> Result {
    craft.fractal.colours[within(iterations, ..=MOST_ITERATIONS)?] = within(colour, ..)?;
    Ok(())
}

fn colour(craft: &mut Craft, _: &mut Amos, iterations: i32) -> Result<i32> {
    Ok(craft.fractal.colours[within(iterations, ..=MOST_ITERATIONS)?].into())
}

fn set_scan(Craft { fractal, .. }: &mut Craft, _: &mut Amos, line: Given, count: Given) -> Result {
    let first = pixels(line, 0, fractal.scan.start)?;
    fractal.scan = first..first + pixels(count, 1, fractal.scan.len() as i32)?;
    Ok(())
}

fn julia(craft: &mut Craft, amos: &mut Amos, real: i32, imaginary: i32, limit: i32) -> Result {
    let constant = [within(real, ..)?, within(imaginary, ..)?];
    craft.fractal.draw(amos, Some(constant), within(limit, 1..=MOST_ITERATIONS)?)
}

fn mandelbrot(craft: &mut Craft, amos: &mut Amos, limit: i32) -> Result {
    craft.fractal.draw(amos, None, within(limit, 2..=MOST_ITERATIONS)?)
}

impl Fractal {
    /// Draws line by line, and blocks whenever the frame's time is used up, so that the picture is
    /// seen to grow. With no `constant`, each point is its own.
    fn draw(&mut self, amos: &mut Amos, constant: Option<Complex>, limit: usize) -> Result {
        let Window { screen, corner: [left, top], size } = self.window.ok_or(Fault::NoWindow)?;
        let [real, imaginary] = self.position.ok_or(Fault::NoPosition)?.map(i32::from);
        let [across, down] = self.steps.map(i32::from);
        if across == 0 || down == 0 {
            return Err(Fault::NoStep.into());
        }
        let screen = amos.screens.screen(screen)?;
        let lines = top + self.scan.start..top + self.scan.end.min(size[1]);
        let [columns, lines] =
            overlap(&[left..left + size[0], lines], &screen.graphics.clip).unwrap_or_default();
        let bitmap = screen.logic;
        for y in lines {
            if amos.amiga.clock.remaining() <= 0 {
                self.scan.start = y - top;
                return Err(Stop::Blocked);
            }
            let mut rounds = 0;
            for x in columns.clone() {
                let point =
                    [real + (x - left) * across, imaginary - (y - top) * down].map(|n| n as i16);
                let escape = escape_time(point, constant.unwrap_or(point), limit);
                bitmap.set_pixel(
                    amos.amiga.chips.ram_mut(),
                    x,
                    y,
                    self.colours[escape.unwrap_or(0)],
                );
                rounds += escape.unwrap_or(limit) + 1;
            }
            let pixel = cost::FRACTAL_PIXEL + bitmap.depth() * cost::FRACTAL_PLANE;
            amos.amiga.spend(columns.len() * pixel + rounds * cost::FRACTAL_ITERATION);
            amos.amiga.catch_up_beam();
        }
        self.scan = 0..PIXEL_LIMIT;
        Ok(())
    }
}

/// The iteration at which a point escapes. One that starts outside counts as the first.
fn escape_time(start: Complex, constant: Complex, limit: usize) -> Option<usize> {
    let [mut x, mut y] = start.map(i32::from);
    let [real, imaginary] = constant.map(i32::from);
    for iteration in 0..=limit {
        if (x * x).wrapping_add(y * y) >= ESCAPE {
            return Some(iteration.max(1));
        }
        let squared = [(x * x - y * y) >> FRACTION_BITS, (x * y) >> (FRACTION_BITS - 1)];
        [x, y] = [squared[0] + real, squared[1] + imaginary].map(|n| (n as i16).into());
    }
    None
}
