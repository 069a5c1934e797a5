//! The pictures and sounds of Paper Crane, the game of the manual's tutorial.

mod gate;
mod lettering;
mod scene;
mod sheet;
mod sounds;

use iff_ilbm::{Header, Masking, Picture};
use planar::Rgb12;

use crate::grid::places;
use crate::spot::Spot;
pub use sounds::{RATE, sounds};

#[rustfmt::skip]
const PALETTE: [u16; 32] = [
    0x000, 0xE87, // clear; and the sky, which the game replaces line by line
    0x102, 0x213, 0x324, 0x436, 0x647, 0x858, 0xA69, 0xD8A, 0xFAA, 0xFDC, // dusk
    0xFFE, 0xFE9, 0xFC5, 0xF93, 0xE52, 0xA23, 0x612, // fire
    0xCCE, 0x99C, // paper in shadow
    0xDFF, 0x5DF, 0x28E, 0x239, // wisps
    0xC68, 0xF97, // the lit side of clouds
    0xFFD, 0xFD8, 0xFA6, 0xD77, 0xFB7, // glitter, which cycles
];
const CLEAR: u8 = 0;
const SKY: u8 = 1;
// Ramps, each from dark to light.
const DUSK: [u8; 10] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
const FIRE: [u8; 7] = [18, 17, 16, 15, 14, 13, 12];
const PAPER: [u8; 3] = [20, 19, 12];
const WISP: [u8; 4] = [24, 23, 22, 21];
const CLOUD: [u8; 6] = [6, 7, 25, 26, 14, 13];
const GLITTER: [u8; 5] = [27, 28, 29, 30, 31];
const INK: u8 = DUSK[0];

/// Each picture after its name. They have one palette.
pub fn pictures() -> [(&'static str, Picture); 3] {
    [
        ("lake", paint(scene::SIZE, Masking::None, |at| Some(scene::colour(at)))),
        ("sheet", paint(sheet::SIZE, Masking::TransparentColour, sheet::colour)),
        ("title", paint(lettering::TITLE_SIZE, Masking::TransparentColour, lettering::title)),
    ]
}

fn paint(size: [usize; 2], masking: Masking, colour: impl Fn(Spot) -> Option<u8>) -> Picture {
    let pixel = |(x, y)| colour(Spot { x: x as f32, y: y as f32 }).unwrap_or(CLEAR);
    let pixels: Vec<_> = places(size).map(pixel).collect();
    let header = Header::new(size[0] as u16, size[1] as u16, PALETTE.len().ilog2() as u8);
    let mut picture = Picture::from_pixels(Header { masking, ..header }, &pixels)
        .expect("there is a pixel for each place");
    picture.cmap = PALETTE.map(|colour| Rgb12::new(colour).to_rgb()).into();
    picture
}

/// A shape with a line of `edge` around it.
fn outlined(at: Spot, edge: u8, shape: impl Fn(Spot) -> Option<u8>) -> Option<u8> {
    let beside = [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)];
    shape(at).or_else(|| beside.iter().find_map(|&(x, y)| shape(at.moved(x, y))).map(|_| edge))
}
