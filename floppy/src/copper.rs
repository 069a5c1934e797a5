//! The start of a copper list, which sets the display up.

use iff_ilbm::ColourMode;
use ocs::{Bplcon0, Instruction, Register};

use crate::screen::Screen;

/// The registers of later chipsets, with the values that make them act as the original one does.
const AS_ORIGINAL: [(Register, u16); 3] = [
    (Register::at(0x1FC), 0x0000), // FMODE: fetch a word at a time
    (Register::at(0x106), 0x0C00), // BPLCON3: the first bank of colours, and a coloured border
    (Register::at(0x10C), 0x0011), // BPLCON4: pixel values as they are
];
const SPRITES: usize = 8;
/// The lores pixels that one round of fetches supplies.
const FETCH_PIXELS: u16 = 16;

/// Everything but the colours and the bitplane pointers, which the boot code sets.
pub fn set_up(screen: &Screen) -> Vec<Instruction> {
    let Screen { window, resolution, .. } = *screen;
    let mut mode = Bplcon0::planes(screen.planes) | Bplcon0::COLOUR;
    mode.set(Bplcon0::HIRES, resolution.hires);
    mode.set(Bplcon0::INTERLACE, resolution.interlace);
    mode.set(Bplcon0::HAM, screen.mode == ColourMode::Ham6);
    // A window's edge shows a pixel before its position, which is stored without its top bits.
    let corner = |x: u16, y: u16| u16::from_be_bytes([y as u8, (x + 1) as u8]);
    let fetch_start = (window.x - if resolution.hires { 8 } else { 16 }) / 2;
    let modulo = (screen.line_bytes() * screen.fields() - screen.row_bytes()) as u16;
    let display = [
        (Register::BPLCON0, mode.bits()),
        (Register::BPLCON1, 0),
        (Register::BPLCON2, 0),
        (Register::BPL1MOD, modulo),
        (Register::BPL2MOD, modulo),
        (Register::DIWSTRT, corner(window.x, window.y)),
        (Register::DIWSTOP, corner(window.x + window.width, window.y + window.height)),
        (Register::DDFSTRT, fetch_start),
        (Register::DDFSTOP, fetch_start + (window.width - FETCH_PIXELS) / 2),
    ];
    // A sprite whose DMA stopped halfway down would stay as a stripe.
    let disarm = (0..SPRITES).map(|sprite| (Register::sprctl(sprite), 0));
    let moves = AS_ORIGINAL.into_iter().chain(display).chain(disarm);
    moves.map(|(register, value)| Instruction::Move(register, value)).collect()
}
