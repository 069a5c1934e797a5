//! What a program says, as a caption along the bottom of the picture.

use amos_runtime::Caption;

use crate::frame::{Area, FrameBuf, FrameRef, Scale};
use crate::sketch::{Colour, GLYPH, LINE, Sketch, WHITE};

/// Opaque, so that a caption adds only two colours to an export.
const BLACK: Colour = [0, 0, 0, 255];
const LINES: usize = 2;
const MOST_COLUMNS: usize = 60;

/// Draws the lines that hold the word which is being said.
pub fn draw(sketch: &mut Sketch, caption: Caption) {
    let (columns, rows) = (sketch.width / GLYPH, sketch.height / LINE);
    let lines = page(caption, columns.saturating_sub(4).clamp(1, MOST_COLUMNS));
    for (row, line) in (rows.saturating_sub(lines.len() + 1)..).zip(lines) {
        let length = line.chars().count();
        let left = columns.saturating_sub(length + 2) / 2 * GLYPH;
        sketch.fill(&Area::at(left, row * LINE, (length + 2) * GLYPH, LINE), BLACK);
        sketch.text(left + GLYPH, row * LINE + 1, &line, WHITE);
    }
}

/// An RGB frame with the caption on it, in letters that are enlarged `zoom` times.
pub fn burn(frame: FrameRef, caption: Caption, zoom: usize) -> FrameBuf {
    let height = frame.height.div_ceil(zoom);
    let above = (height / LINE).saturating_sub(LINES + 1) * LINE;
    let mut sketch = Sketch::new(frame.width.div_ceil(zoom), height - above, [0; 4]);
    draw(&mut sketch, caption);
    let (mut burnt, mut scratch) = (frame.to_buf(), Vec::new());
    let over = sketch.frame().enlarge(Scale::ONE.times(zoom), &mut scratch);
    let rows = burnt.pixels.chunks_exact_mut(frame.row_bytes()).skip(above * zoom);
    for (row, over) in rows.zip(over.rows()) {
        for (pixel, &[red, green, blue, alpha]) in
            row.as_chunks_mut().0.iter_mut().zip(over.as_chunks().0)
        {
            *pixel = if alpha == 0 { *pixel } else { [red, green, blue] };
        }
    }
    burnt
}

fn page(Caption { words, reached }: Caption, columns: usize) -> Vec<String> {
    let (mut lines, mut line_reached) = (Vec::<Vec<char>>::new(), 0);
    for (index, word) in words.iter().enumerate() {
        for piece in Vec::from_iter(word.chars()).chunks(columns) {
            match lines.last_mut().filter(|line| line.len() + piece.len() < columns) {
                Some(line) => line.extend([' '].iter().chain(piece)),
                None => lines.push(piece.to_vec()),
            }
        }
        if index == reached {
            line_reached = lines.len().saturating_sub(1);
        }
    }
    lines.iter().skip(line_reached / LINES * LINES).take(LINES).map(String::from_iter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_speech_turns_its_pages() {
        let words = ["one", "two", "three", "four", "unspeakably"].map(String::from);
        assert_eq!(page(Caption { words: &words, reached: 2 }, 8), ["one two", "three"]);
        assert_eq!(page(Caption { words: &words, reached: 3 }, 8), ["four", "unspeaka"]);
    }
}
