//! The rain for a terminal.

use art::{Cell, Effect, Picture};

use crate::support::{look, picture};

const GRID: [usize; 2] = [41, 12];

fn cells(toml: &str, picture: &Picture, grid: [usize; 2], seconds: f64) -> Vec<Cell> {
    let mut cells = Vec::new();
    Effect::new(look(&format!("base = 'default'\n{toml}")), 0)
        .cells(picture, grid, seconds, &mut cells);
    assert_eq!(cells.len(), grid[0] * grid[1]);
    cells
}

fn lines(toml: &str, seconds: f64) -> Vec<String> {
    let cells = cells(toml, &Picture::empty(1, 1).unwrap(), GRID, seconds);
    cells
        .chunks(GRID[0])
        .map(|row| row.iter().filter_map(|cell| cell.character).collect())
        .collect()
}

#[test]
fn half_width_katakana_fall() {
    let (before, after) = (lines("", 1.0), lines("", 1.5));
    assert!(before != after && before.iter().all(|line| line.chars().count() == GRID[0]));
    assert!(before.concat().chars().filter(|letter| ('ｦ'..='ﾝ').contains(letter)).count() > 100);
    assert!(lines("custom-ramp = 'カ'", 1.0).concat().contains('ｶ'));
}

#[test]
fn the_message_is_written_in_the_middle_and_stays_text() {
    let toml = r#"text = "WAKE\u001b[2J 雨 UP""#;
    assert!(!lines(toml, 0.0).concat().contains("WAKE"));
    assert!(lines(toml, 9.0)[5].contains(" WAKE [2J 雨 UP "));
    assert!(
        !lines(r#"custom-ramp = "\u0007\u009b\u202ea""#, 1.0)
            .concat()
            .contains(['\u{7}', '\u{9b}', '\u{202e}'])
    );
}

#[test]
fn a_wide_character_takes_two_columns() {
    for line in lines("custom-ramp = '雨a'", 1.0) {
        assert_eq!(line.chars().count() + line.matches('雨').count(), GRID[0]);
    }
}

#[test]
fn the_figure_shows_and_amount_0_is_the_picture() {
    let photo = picture([82, 50], |x, _| if x < 40 { [10, 0, 20] } else { [240, 200, 160] });
    let green = |x: usize| -> u32 {
        let cells = cells("", &photo, GRID, 1.0);
        cells[x..].iter().step_by(GRID[0]).map(|cell| u32::from(cell.colour[1])).sum()
    };
    assert!((0..10).map(green).sum::<u32>() * 3 < (30..40).map(green).sum());
    for dissolve in [true, false] {
        let last = cells(&format!("amount = 0\ndissolve = {dissolve}"), &photo, GRID, 1.0)[40];
        assert_eq!([last.colour, last.background], [[240, 200, 160]; 2]);
    }
}

#[test]
fn a_grid_may_have_any_size() {
    let photo = picture([3, 2], |_, _| [9, 9, 9, 99]);
    for grid in [[0, 0], [0, 3], [3, 0], [1, 1], [2, 90], [300, 1]] {
        for slant in [-45, 0, 45] {
            cells(&format!("text = 'A long 雨 message'\nslant = {slant}"), &photo, grid, 9.0);
        }
    }
}
