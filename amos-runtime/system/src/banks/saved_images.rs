//! The images of a saved bank, with a byte for each pixel.

use planar::{chunky_to_planes, planes_to_chunky};

use super::ImageBank;
use super::file::Stored;
use super::images::ImageFile;
use super::saved::SavedBank;
use crate::bitmaps::Bitmap;
use crate::images::Shape;
use crate::palette::Colours;

/// The bobs or the icons of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImageSet {
    /// Which of the two.
    pub kind: ImageBank,
    /// The first is number 1.
    pub images: Vec<SavedImage>,
    /// What `Get Bob Palette` gives.
    pub palette: Colours,
}

/// A bob or an icon. An empty slot has no pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedImage {
    /// In pixels. A bank pads it to a multiple of 16.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// The number of bitplanes.
    pub depth: usize,
    /// From the top left corner.
    pub hot_spot: (i16, i16),
    /// Row by row.
    pub pixels: Vec<u8>,
}

impl ImageSet {
    /// The bitplanes of its deepest image, and at least one.
    pub fn depth(&self) -> usize {
        self.images.iter().map(|image| image.depth).fold(1, usize::max)
    }
}

impl SavedImage {
    fn new(shape: Shape, planes: &[u8]) -> Self {
        if planes.is_empty() {
            return Self::default();
        }
        let (width, height) = (shape.width() as usize, shape.height.into());
        let planes: Vec<_> = planes.chunks(shape.plane_bytes()).take(Bitmap::MAX_DEPTH).collect();
        let mut pixels = vec![0; width * height];
        planes_to_chunky(&planes, &mut pixels);
        Self { width, height, depth: planes.len(), hot_spot: (shape.hot_x, shape.hot_y), pixels }
    }

    fn write(&self, file: &mut Vec<u8>) {
        let (hot_x, hot_y) = self.hot_spot;
        let [words, height, depth] =
            [self.width.div_ceil(16), self.height, self.depth].map(|count| count as u16);
        let shape = Shape { words, height, depth, hot_x, hot_y, ..Shape::default() };
        file.extend(shape.header());
        file.extend(planes_of(&self.pixels, self.width, self.depth));
    }
}

/// One plane after another, with rows of whole words.
pub(crate) fn planes_of(pixels: &[u8], width: usize, depth: usize) -> Vec<u8> {
    let rows = pixels.chunks(width.max(1));
    let padding = vec![0; width.next_multiple_of(16) - width];
    let padded: Vec<u8> = rows.flat_map(|row| row.iter().chain(&padding)).copied().collect();
    let mut planes = vec![0; padded.len() / 8 * depth];
    let mut each: Vec<_> = planes.chunks_mut((padded.len() / 8).max(1)).collect();
    chunky_to_planes(&padded, &mut each);
    planes
}

impl SavedBank {
    /// The bank of these images.
    pub fn of_images(set: &ImageSet) -> Self {
        let mut file =
            [&set.kind.signature()[..], &(set.images.len() as u16).to_be_bytes()].concat();
        set.images.iter().for_each(|image| image.write(&mut file));
        file.extend(set.palette.iter().flat_map(|colour| colour.to_be_bytes()));
        Self { info: set.kind.info(set.images.len(), file.len()), file }
    }

    /// Its images, if it is the bank of bobs or of icons.
    pub fn images(&self) -> Option<ImageSet> {
        let Stored::Images(ImageFile { kind, images, palette, .. }, _) = self.stored()? else {
            return None;
        };
        let images = images.into_iter().map(|(shape, planes)| SavedImage::new(shape, planes));
        Some(ImageSet { kind, images: images.collect(), palette })
    }
}
