//! What the plain effect promises, measured in its pixels.

use art::{Control, Effect, Picture};
use proptest::prelude::*;

use crate::support::{draw, frame, look, picture};

/// Solid green cells of two pixels on [`TALL`], so that a pixel's green is its cell's light.
const BARE_CELLS: &str = "custom-ramp = '█'\ncolor = '#00ff00'\nbackground = 0\ncell-size = 10\n";
const TALL: [usize; 2] = [216, 400];
/// The grey whose tail is just at full brightness: 0.05 + 1.5 x 0.796 squared is 1.
const FULL_TAIL_GREY: u8 = 203;

const SMALL: [usize; 2] = [160, 90];

fn colours(x: usize, y: usize) -> [u8; 3] {
    [x * 3, y * 2, x + y].map(|level| level as u8)
}

/// Each column's cells, from the top.
fn columns(toml: &str, grey: u8, seconds: f64) -> Vec<Vec<[u8; 3]>> {
    let pixels = draw(&format!("{BARE_CELLS}{toml}"), &picture(TALL, |_, _| [grey]), seconds);
    let column = |x| pixels.as_chunks().0[x..].iter().step_by(2 * TALL[0]).copied().collect();
    (0..TALL[0]).step_by(2).map(column).collect()
}

/// The rows of the heads in each column.
fn heads(toml: &str, seconds: f64) -> Vec<Vec<usize>> {
    let is_head = |cells: &[[u8; 3]], row: usize| cells[row][1] > 128 && cells[row + 1][1] == 0;
    let heads = |cells: Vec<_>| (0..cells.len() - 1).filter(|&row| is_head(&cells, row)).collect();
    columns(toml, FULL_TAIL_GREY, seconds).into_iter().map(heads).collect()
}

/// How far the first head of each column falls between two moments.
fn falls(toml: &str, from: f64, to: f64) -> Vec<usize> {
    let fall = |(before, after): (Vec<usize>, Vec<usize>)| {
        after.iter().find_map(|row| row.checked_sub(before[0])).unwrap()
    };
    heads(toml, from).into_iter().zip(heads(toml, to)).map(fall).collect()
}

fn extremes(values: impl IntoIterator<Item = usize>) -> (usize, usize) {
    let widen = |(min, max), value: usize| (value.min(min), value.max(max));
    values.into_iter().fold((usize::MAX, 0), widen)
}

#[test]
fn amount_0_is_the_input() {
    let expected = (0..SMALL[1]).flat_map(|y| (0..SMALL[0]).flat_map(move |x| colours(x, y)));
    assert!(draw("amount = 0", &picture(SMALL, colours), 1.0) == Vec::from_iter(expected));
}

#[test]
fn amount_fades_evenly() {
    let input = picture(SMALL, colours);
    let [none, half, full] =
        ["0", "'0s=0,2s=1'", "1"].map(|amount| draw(&format!("amount = {amount}"), &input, 1.0));
    assert!((0..half.len()).all(|at| half[at].abs_diff(none[at].midpoint(full[at])) <= 1));
}

#[test]
fn speed_0_stands_still() {
    let input = picture(SMALL, colours);
    assert!(draw("speed = 0", &input, 0.0) == draw("speed = 0", &input, 77.7));
    assert!(draw("", &input, 0.0) != draw("", &input, 0.02));
}

#[test]
fn roll_0_never_swaps() {
    // The top half of every cell is drawn only by the ramp's other character.
    let input = picture([1080, 1080], |_, _| [255]);
    let ever_swaps = |roll: f64| {
        let toml =
            format!("custom-ramp = '▀▄'\ncell-size = 72\nbackground = 0\ntrail = 1\nroll = {roll}");
        (0..3).any(|second| {
            draw(&toml, &input, second.into())[..1080 * 3].iter().any(|&level| level > 0)
        })
    };
    assert!(!ever_swaps(0.0));
    assert!(ever_swaps(0.01));
}

#[test]
fn the_black_level_leaves_the_dark_stage_black() {
    let input = picture(SMALL, |_, y| [if y < 60 { 50 } else { 220 }]);
    let lit_rows = |toml: &str| {
        let pixels = draw(toml, &input, 1.0);
        Vec::from_iter(pixels.chunks(SMALL[0] * 3).map(|row| row.iter().any(|&level| level > 0)))
    };
    let rows = lit_rows("black-level = 0.2\nroll = 1\nbackground = 1");
    assert!(!rows[..58].contains(&true) && !rows[60..].contains(&false));
    assert!(!lit_rows("roll = 1").contains(&false));
}

#[test]
fn columns_fall_7_to_17_rows_a_second() {
    for start in [0.0, 36_000.0] {
        assert_eq!(extremes(falls("", start, start + 1.0)), (7, 17));
    }
}

#[test]
fn drops_are_19_to_45_rows_apart() {
    let gaps =
        |rows: Vec<usize>| Vec::from_iter(rows.array_windows().map(|[above, below]| below - above));
    assert_eq!(extremes(heads("", 3.0).into_iter().flat_map(gaps)), (19, 45));
}

#[test]
fn the_tail_fades_with_the_square() {
    for (cells, heads) in columns("", FULL_TAIL_GREY, 2.0).iter().zip(heads("", 2.0)) {
        // The root of a square falls in a straight line, here over half the gap between drops.
        let root = |behind: usize| (f64::from(cells[heads[1] - behind][1]) / 255.0).sqrt();
        let gap = (heads[heads.len() - 1] - heads[0]) as f64 / (heads.len() - 1) as f64;
        for behind in 2..8 {
            let expected = root(1) - (behind - 1) as f64 / (gap / 2.0);
            assert!((root(behind) - expected).abs() < 0.015);
        }
    }
}

#[test]
fn at_trail_0_only_pale_heads_fall_even_on_black() {
    let lit = Vec::from_iter(
        columns("trail = 0", 0, 1.0).concat().into_iter().filter(|cell| cell[1] > 0),
    );
    assert!((500..800).contains(&lit.len()), "about one cell in 32");
    assert_eq!(lit.iter().max().map(|cell| cell.map(|level| level / 8)), Some([21, 27, 21]));
}

#[test]
fn the_glow_shows_60_percent_between_drops_and_in_full_at_a_head() {
    let toml = "custom-ramp = ' .'\nroll = 0\ninvert-ramp = true\nbackground = 0.5";
    let pixels = draw(toml, &picture(TALL, |_, _| [200]), 1.0);
    assert_eq!(extremes(pixels.chunks(3).map(|pixel| pixel[1].into())), (60, 100));
}

#[test]
fn keyframed_speed_or_spacing_never_makes_a_drop_jump() {
    for toml in ["speed = '1000s=1,1001s=3'", "spacing = '1000s=32,1001s=40'"] {
        assert!(extremes(falls(toml, 1000.5, 1000.6)).1 <= 4, "{toml}");
    }
}

#[test]
fn changing_the_speed_live_leaves_the_drops_where_they_are() {
    let input = picture(SMALL, colours);
    let mut effect = Effect::new(look(""), 0);
    let before = frame(&mut effect, &input, 64.0);
    effect.change_look(look("speed = 4"), 64.0);
    assert!(frame(&mut effect, &input, 64.0) == before);
}

#[test]
fn a_frame_does_not_depend_on_those_before_it() {
    let toml = "cell-size = '0s=30,1s=60'\nweight = '0s=200,1s=700'";
    let input = picture(SMALL, colours);
    let mut effect = Effect::new(look(toml), 0);
    for seconds in [0.0, 0.9, 0.5] {
        assert!(frame(&mut effect, &input, seconds) == draw(toml, &input, seconds));
    }
}

#[test]
fn a_loop_runs_into_its_own_start() {
    let input = picture(SMALL, colours);
    for (toml, seconds) in [("", 0.5), ("", 7.3), ("speed = '0s=1,1s=3,2s=1'", 2.0)] {
        let mut effect = Effect::new(look(toml), 0);
        effect.repeat_after(seconds);
        let [start, middle, end] =
            [0.0, seconds / 2.0, seconds - 1e-7].map(|at| frame(&mut effect, &input, at));
        assert!(start.iter().zip(end).all(|(first, last)| first.abs_diff(last) <= 1));
        assert!(start != middle);
    }
}

#[test]
fn the_grid_is_the_same_at_any_size_and_either_way_up() {
    let cells = |size: [usize; 2]| {
        let toml = BARE_CELLS.replace("= 10", "= 50");
        let pixels = draw(&toml, &picture(size, |_, _| [180]), 1.0);
        let centre = |cell: usize| (2 * cell + 1) * 25 * size[0].min(size[1]) / 1080;
        let green = |at: usize| pixels[(centre(at / 21) * size[0] + centre(at % 21)) * 3 + 1];
        Vec::from_iter((0..21 * 21).map(green))
    };
    for size in [[160, 90], [1080, 1920], [3840, 2160]] {
        assert_eq!(cells(size), cells([1920, 1080]), "{size:?}");
    }
}

#[test]
fn a_cut_out_keeps_its_outline_in_whole_cells_with_no_fringe() {
    // Cells are 10 pixels. The figure ends at 56, past the middle of a cell, and hides pure red.
    let input = picture([216, 216], |x, _| if x < 56 { [0, 0, 200, 255] } else { [255, 0, 0, 0] });
    let row = |amount: f64| {
        let pixels =
            draw(&format!("cell-size = 50\ncolor = '#00ff00'\namount = {amount}"), &input, 0.0);
        pixels.as_chunks::<4>().0[..216].to_vec()
    };
    let (full, half) = (row(1.0), row(0.5));
    assert_eq!([55, 59, 60].map(|x| full[x][3]), [255, 255, 0]);
    assert_eq!([55, 59, 60].map(|x| half[x][3]), [255, 128, 0]);
    assert_eq!(half[57][..3], full[57][..3]);
}

#[test]
fn a_message_stands_in_the_middle_of_pure_rain() {
    let stage = Picture::empty(SMALL[0], SMALL[1]).unwrap();
    let (plain, lettered) = (draw("", &stage, 0.0), draw("text = 'WAKE UP'", &stage, 0.0));
    let changed = (0..plain.len()).filter(|&at| plain[at] != lettered[at]);
    assert_eq!(extremes(changed.map(|at| at / 3 / SMALL[0])), (40, 49));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_look_fills_a_frame_of_any_size(
        size in [1usize..70, 1usize..70],
        shares in prop::collection::vec(-0.3..1.3, Control::ALL.len()),
        base in prop::sample::select(&["plain", "default"]),
        seconds in 0.0..1e6,
        has_alpha: bool,
    ) {
        let mut look = look(&format!("base = '{base}'\ntext = 'A message that is longer than the frame'"));
        for (control, share) in Control::ALL.into_iter().zip(shares) {
            look.set_number(control, share * control.range().end());
        }
        let input = match has_alpha {
            true => picture(size, |x, y| [255, 255, 255, (x * y) as u8]),
            false => picture(size, |_, _| [255; 3]),
        };
        let pixels = frame(&mut Effect::new(look, 0), &input, seconds);
        prop_assert_eq!(pixels.len(), size[0] * size[1] * (3 + usize::from(has_alpha)));
    }
}
