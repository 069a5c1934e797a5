//! The list of keys, in as many columns and pages as its room calls for.

use super::{ACCENT, MARGIN, SLATE};
use crate::frame::Area;
use crate::sketch::{GLYPH, LINE, Sketch, WHITE};
use crate::source::KeyHelp;

/// The letters between keys and their text, and between two columns.
const GAP: usize = 2;

type Line<'a> = (&'a str, String);

/// Draws one page of the groups of keys, and tells how many pages there are.
pub fn draw(sketch: &mut Sketch, groups: [&[KeyHelp]; 2], page: usize) -> usize {
    let room = (sketch.width.saturating_sub(2 * MARGIN) / GLYPH).max(1);
    // One line is for the margins, and one for the page's number.
    let rows = (sketch.height / LINE).saturating_sub(2).max(1);
    let groups = groups.map(|group| wrap(group, room));
    let together = groups.concat();
    let columns: Vec<&[Line]> = if together.len() <= rows && width(&together) <= room {
        vec![&together]
    } else {
        groups.iter().flat_map(|group| group.chunks(rows)).collect()
    };
    let mut pages: Vec<Vec<&[Line]>> = Vec::new();
    for column in columns {
        match pages.last_mut() {
            Some(page) if page_width(page) + GAP + width(column) <= room => page.push(column),
            _ => pages.push(vec![column]),
        }
    }
    let page = page.min(pages.len() - 1);
    let footer = (pages.len() > 1).then(|| format!("{}/{}, H for more", page + 1, pages.len()));
    draw_page(sketch, &pages[page], footer);
    pages.len()
}

fn draw_page(sketch: &mut Sketch, columns: &[&[Line]], footer: Option<String>) {
    let rows = columns.iter().map(|column| column.len()).max().unwrap_or(0);
    let width = page_width(columns).max(footer.as_ref().map_or(0, String::len)) * GLYPH;
    let height = (rows + usize::from(footer.is_some())) * LINE;
    let mut left = (sketch.width.saturating_sub(width) / 2).max(MARGIN);
    let top = (sketch.height.saturating_sub(height) / 2).max(MARGIN);
    let panel = Area::at(left - MARGIN, top - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN);
    sketch.fill(&panel, SLATE);
    sketch.text(left, top + rows * LINE, &footer.unwrap_or_default(), ACCENT);
    for column in columns {
        for (row, (keys, text)) in column.iter().enumerate() {
            sketch.text(left, top + row * LINE, keys, ACCENT);
            sketch.text(left + indent(column) * GLYPH, top + row * LINE, text, WHITE);
        }
        left += (self::width(column) + GAP) * GLYPH;
    }
}

/// Breaks each text between words, so that no line is longer than `room`.
fn wrap(group: &[KeyHelp], room: usize) -> Vec<Line<'static>> {
    let (mut lines, room) = (Vec::<Line>::new(), room.saturating_sub(indent(group)));
    for &(keys, text) in group {
        let mut words = text.split(' ');
        let mut line = (keys, words.next().unwrap_or_default().to_owned());
        for word in words {
            if line.1.len() + 1 + word.len() <= room {
                line.1.extend([" ", word]);
            } else {
                lines.push(std::mem::replace(&mut line, ("", word.to_owned())));
            }
        }
        lines.push(line);
    }
    lines
}

fn indent<T>(column: &[(&str, T)]) -> usize {
    column.iter().map(|(keys, _)| keys.len()).max().unwrap_or(0) + GAP
}

fn width(column: &[Line]) -> usize {
    indent(column) + column.iter().map(|(_, text)| text.len()).max().unwrap_or(0)
}

fn page_width(columns: &[&[Line]]) -> usize {
    columns.iter().map(|column| width(column) + GAP).sum::<usize>() - GAP
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::live::keys::HELP;

    #[test]
    fn every_word_is_on_some_page_at_any_size() {
        let groups = [HELP, &[("Arrows, Ctrl", "a joystick and its one button"); 20]];
        let letters = |(keys, text): &KeyHelp| format!("{keys}{text}").replace(' ', "").len();
        let wanted: usize = groups.concat().iter().map(letters).sum();
        for (width, height) in [(240, 60), (320, 200), (640, 240), (900, 200), (640, 360)] {
            let (mut page, mut pages, mut found) = (0, 1, 0);
            while page < pages {
                let mut sketch = Sketch::lettered(width, height, [0; 4]);
                pages = draw(&mut sketch, groups, page);
                for letter in sketch.letters().iter().filter(|letter| letter.character != ' ') {
                    assert!(letter.left + GLYPH <= width && letter.top + GLYPH <= height);
                    found += 1;
                }
                page += 1;
                found -= if pages > 1 { format!("{page}/{pages},Hformore").len() } else { 0 };
            }
            assert_eq!(found, wanted, "{width}x{height}");
        }
    }
}
