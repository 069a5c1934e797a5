//! The display mode for a picture, its place in the raster, and its bitplanes.

use iff_ilbm::{ColourMode, Picture, ViewMode};
use ocs::Area;

use crate::error::Misfit;
use crate::paints::Paints;

const HIRES_PLANES: usize = 4;
/// The screen that Workbench and paint programs open. Pictures are centred on it.
const STANDARD: Area = Area { x: 128, y: 44, width: 320, height: 256 };
/// Between the blanks. Bitplanes are fetched no further right, and a short field ends here.
const OVERSCAN: Area = Area { x: 96, y: 26, width: 368, height: 286 };
/// The same fetches show this much further left in hires.
const HIRES_LEAD: u16 = 8;

/// One of the original chipset's four resolutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolution {
    /// Pixels of half the width.
    pub hires: bool,
    /// Lines of half the height.
    pub interlace: bool,
}

impl Resolution {
    /// Neither hires nor interlace.
    pub const LORES: Self = Self { hires: false, interlace: false };

    /// The one that keeps the shape of a picture's pixels. Square ones are lores, unless the
    /// picture is too large for that or names hires. `None` for those of super-hires.
    pub fn of(picture: &Picture) -> Option<Self> {
        let (across, down) = picture.pixel_aspect();
        Some(match f32::from(across) / f32::from(down) {
            ..0.3 => return None,
            0.3..0.67 => Self { hires: true, ..Self::LORES },
            1.5.. => Self { interlace: true, ..Self::LORES },
            _ => {
                let names_hires = picture.view_mode.is_some_and(|m| m.contains(ViewMode::HIRES));
                let is_fine = names_hires || !Self::LORES.holds(size_of(picture));
                Self { hires: is_fine, interlace: is_fine }
            }
        })
    }

    /// The width and height of a full screen.
    pub fn standard_size(self) -> [usize; 2] {
        self.pixels_in(STANDARD)
    }

    /// The width and height of a screen with all its overscan.
    pub fn largest_size(self) -> [usize; 2] {
        self.pixels_in(OVERSCAN)
    }

    /// The pixels across, and the rows down, in one lores pixel.
    pub(crate) fn density(self) -> [usize; 2] {
        [self.hires, self.interlace].map(|is_fine| 1 + usize::from(is_fine))
    }

    fn pixels_in(self, area: Area) -> [usize; 2] {
        let [across, down] = self.density();
        [usize::from(area.width) * across, usize::from(area.height) * down]
    }

    fn holds(self, [width, height]: [usize; 2]) -> bool {
        let most = self.largest_size();
        width <= most[0] && height <= most[1]
    }
}

pub struct Screen {
    pub resolution: Resolution,
    pub mode: ColourMode,
    pub planes: usize,
    /// What is fetched and shown. Beside the picture it has the border's colour.
    pub window: Area,
    /// The picture's width and height.
    pub size: [usize; 2],
    /// The pixels to the left of the picture in each row.
    pub margin: usize,
    /// Each row of the window, as one row of each plane after another.
    pub bitmap: Vec<u8>,
}

impl Screen {
    pub fn new(picture: &Picture, paints: &Paints) -> Result<Self, Misfit> {
        let mut resolution = Resolution::of(picture).ok_or(Misfit::SuperHires)?;
        let size = size_of(picture);
        if !resolution.holds(size) {
            return Err(Misfit::Size { size, most: resolution.largest_size() });
        }
        if resolution.hires && paints.planes > HIRES_PLANES {
            // Lores has square pixels too, and more colours.
            if !(resolution.interlace && Resolution::LORES.holds(size)) {
                return Err(Misfit::DeepHires);
            }
            resolution = Resolution::LORES;
        }
        let (window, margin) = place(resolution, size);
        let Paints { mode, planes, .. } = *paints;
        let mut screen = Self { resolution, mode, planes, window, size, margin, bitmap: vec![] };
        screen.draw(&paints.pixels);
        Ok(screen)
    }

    /// The bytes in one row of one plane.
    pub fn row_bytes(&self) -> usize {
        self.resolution.pixels_in(self.window)[0] / 8
    }

    /// The bytes in one row of all planes.
    pub fn line_bytes(&self) -> usize {
        self.row_bytes() * self.planes
    }

    /// How many fields make a frame.
    pub fn fields(&self) -> usize {
        self.resolution.density()[1]
    }

    fn draw(&mut self, pixels: &[u8]) {
        let [width, height] = self.resolution.pixels_in(self.window);
        let (row_bytes, line_bytes) = (self.row_bytes(), self.line_bytes());
        self.bitmap = vec![0; line_bytes * height];
        let mut padded = vec![0; width];
        let rows = pixels.chunks(self.size[0].max(1));
        for (line, row) in self.bitmap.chunks_mut(line_bytes).zip(rows) {
            padded[self.margin..][..row.len()].copy_from_slice(row);
            planar::chunky_to_planes(&padded, &mut Vec::from_iter(line.chunks_mut(row_bytes)));
        }
    }
}

fn size_of(picture: &Picture) -> [usize; 2] {
    [picture.header().width, picture.header().height].map(usize::from)
}

/// The window for a picture that fits, and the margin that centres it as far as there is room.
fn place(resolution: Resolution, [width, height]: [usize; 2]) -> (Area, usize) {
    let [across, down] = resolution.density();
    let lines = height.div_ceil(down).max(1) as u16;
    let y = (STANDARD.y + STANDARD.height / 2 - lines.div_ceil(2)).max(OVERSCAN.y);
    let y = y.min(OVERSCAN.y + OVERSCAN.height - lines);
    let columns = match (width <= resolution.standard_size()[0], resolution.hires) {
        (true, _) => STANDARD,
        (false, false) => OVERSCAN,
        (false, true) => Area { x: OVERSCAN.x - HIRES_LEAD, ..OVERSCAN },
    };
    let middle = usize::from(STANDARD.x + STANDARD.width / 2 - columns.x) * across;
    let spare = resolution.pixels_in(columns)[0] - width;
    (Area { y, height: lines, ..columns }, middle.saturating_sub(width.div_ceil(2)).min(spare))
}
