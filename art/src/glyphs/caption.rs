//! A message, wrapped and centred, to lay over the rain.

use std::ops::Range;

use super::{Atlas, load_shapes};
use crate::Error;
use crate::look::Look;
use crate::picture::Picture;

/// The width of a letter over its height.
const LETTER_ASPECT: f32 = 0.62;
/// The tallest letters, as a share of the frame's shorter side.
const TALLEST_LETTERS: f32 = 0.09;
/// The share of the frame's height that the lines may fill.
const TALLEST_MESSAGE: f32 = 0.25;
/// The space above and below a line, as a share of the letters' height.
const LEADING: f32 = 0.15;

/// Rows of coverage, each with the pixel at which it starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caption {
    top: usize,
    rows: Vec<(usize, Vec<u8>)>,
}

impl Caption {
    /// Lays out a look's text: in the middle of pure rain, or at the foot of a figure.
    pub(crate) fn new(
        look: &Look,
        weight: u16,
        [width, height]: [usize; 2],
        picture: &Picture,
    ) -> Result<Self, Error> {
        if look.text.is_empty() {
            return Ok(Self::default());
        }
        let (letter_height, lines) = wrap(&look.text, width, height);
        let letters = Vec::from_iter(lines.iter().flat_map(|line| line.chars()));
        let shapes = load_shapes(&letters, &look.font, weight)?;
        let atlas = Atlas::new(&shapes, letter_width(letter_height) as f32, letter_height as f32);

        let leading = (letter_height as f32 * LEADING) as usize;
        let (mut rows, mut first) = (Vec::new(), 0);
        for line in &lines {
            let tiles = first..first + line.chars().count();
            first = tiles.end;
            let length = (tiles.len() * atlas.tile_size()[0]).min(width);
            let blank = vec![vec![0; length]; leading];
            let inked = (0..letter_height).map(|y| {
                let row = tiles.clone().flat_map(|tile| atlas.row(tile, y));
                Vec::from_iter(row.copied().take(length))
            });
            let band = blank.iter().cloned().chain(inked).chain(blank.clone());
            rows.extend(band.map(|row| ((width - length) / 2, row)));
        }
        let spare = height.saturating_sub(rows.len());
        let top =
            if picture.has_figure() { spare.saturating_sub(letter_height / 2) } else { spare / 2 };
        Ok(Self { top, rows })
    }

    /// The columns and rows that it takes of a frame so high, if there is a message.
    pub(crate) fn area(&self, height: usize) -> Option<[Range<usize>; 2]> {
        let (left, widest) = self.rows.iter().max_by_key(|(_, row)| row.len())?;
        Some([*left..left + widest.len(), self.top..(self.top + self.rows.len()).min(height)])
    }

    /// Where the message starts on row `y` of the frame, and its coverage from there.
    pub(crate) fn row(&self, y: usize) -> Option<(usize, &[u8])> {
        let (left, coverage) = self.rows.get(y.checked_sub(self.top)?)?;
        Some((*left, coverage))
    }
}

fn letter_width(letter_height: usize) -> usize {
    (letter_height as f32 * LETTER_ASPECT).ceil() as usize
}

/// The tallest letters in which the text fits, and its lines, with a space at each end.
fn wrap(text: &str, width: usize, height: usize) -> (usize, Vec<String>) {
    let mut letter_height = ((width.min(height) as f32 * TALLEST_LETTERS) as usize).max(1);
    loop {
        let columns = (width / letter_width(letter_height)).saturating_sub(2);
        let lines = textwrap::wrap(text, columns.max(1));
        let fits = (lines.len() * letter_height) as f32 <= height as f32 * TALLEST_MESSAGE;
        if fits || letter_height == 1 {
            let padded = lines.iter().map(|line| format!(" {line} "));
            return (letter_height, padded.collect());
        }
        letter_height -= 1;
    }
}
