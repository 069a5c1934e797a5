//! A small RGBA drawing surface, for what the window lays over a frame and for contact sheets.

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};

use crate::frame::{Area, FrameRef, Layout};

/// Red, green, blue and straight alpha.
pub type Colour = [u8; 4];

/// Opaque white.
pub const WHITE: Colour = [255, 255, 255, 255];
/// The side of a letter.
pub const GLYPH: usize = 8;
/// From one line of text to the next.
pub const LINE: usize = GLYPH + 2;

/// Whatever is drawn past an edge is cut off.
pub struct Sketch {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    pixels: Vec<Colour>,
    /// For a terminal, which has letters of its own: the text, which is then not drawn.
    letters: Option<Vec<Letter>>,
}

/// A character, and the top left corner of its place.
pub(crate) struct Letter {
    pub left: usize,
    pub top: usize,
    pub character: char,
    pub colour: Colour,
}

impl Sketch {
    /// A surface of one colour.
    pub fn new(width: usize, height: usize, background: Colour) -> Self {
        Self { width, height, pixels: vec![background; width * height], letters: None }
    }

    /// A surface that keeps its text as letters.
    pub(crate) fn lettered(width: usize, height: usize, background: Colour) -> Self {
        Self { letters: Some(Vec::new()), ..Self::new(width, height, background) }
    }

    pub(crate) fn letters(&self) -> &[Letter] {
        self.letters.as_deref().unwrap_or_default()
    }

    /// What has been drawn.
    pub fn frame(&self) -> FrameRef<'_> {
        FrameRef {
            width: self.width,
            height: self.height,
            layout: Layout::Rgba,
            pixels: self.pixels.as_flattened(),
        }
    }

    /// Sets every pixel of `area`.
    pub fn fill(&mut self, area: &Area, colour: Colour) {
        self.paint(area, |_, _| Some(colour));
        if let Some(letters) = &mut self.letters {
            letters.retain(|letter| {
                !area.columns.contains(&(letter.left + GLYPH / 2))
                    || !area.rows.contains(&(letter.top + GLYPH / 2))
            });
        }
    }

    /// Sets each pixel of `area` to what `colour` gives for its place within the area.
    pub fn paint(&mut self, area: &Area, colour: impl Fn(usize, usize) -> Option<Colour>) {
        for (y, row) in self
            .pixels
            .chunks_exact_mut(self.width)
            .skip(area.rows.start)
            .take(area.rows.len())
            .enumerate()
        {
            for (x, pixel) in
                row.iter_mut().skip(area.columns.start).take(area.columns.len()).enumerate()
            {
                *pixel = colour(x, y).unwrap_or(*pixel);
            }
        }
    }

    /// Writes one line. What is not Latin-1 shows as a question mark.
    pub fn text(&mut self, left: usize, top: usize, text: &str, colour: Colour) {
        for (column, character) in text.chars().enumerate() {
            if let Some(letters) = &mut self.letters {
                letters.push(Letter { left: left + column * GLYPH, top, character, colour });
                continue;
            }
            let glyph = match character {
                ..'\u{80}' => BASIC_LEGACY[character as usize],
                '\u{A0}'..='ÿ' => LATIN_LEGACY[character as usize - 0xA0],
                _ => BASIC_LEGACY[usize::from(b'?')],
            };
            let cell = Area::at(left + column * GLYPH, top, GLYPH, GLYPH);
            self.paint(&cell, |x, y| (glyph[y] >> x & 1 == 1).then_some(colour));
        }
    }
}
