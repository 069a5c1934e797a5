//! What the default look promises, measured in its pixels.

use art::{Effect, Look, Meter, Picture, Preset};

use crate::support::{draw, frame, look, picture, portrait};

const SIZE: [usize; 2] = [960, 540];
const SMALL: [usize; 2] = [320, 180];
const DEFAULT: &str = "base = 'default'\n";

/// The range of levels of a usual, a dark, a bright and a dull photo.
const EXPOSURES: [[f64; 2]; 4] = [[0.0, 255.0], [0.0, 60.0], [150.0, 255.0], [100.0, 150.0]];

fn lit(toml: &str, picture: &Picture, seconds: f64) -> Vec<u8> {
    draw(&format!("{DEFAULT}{toml}"), picture, seconds)
}

fn stage([width, height]: [usize; 2]) -> Picture {
    Picture::empty(width, height).unwrap()
}

fn greens(pixels: &[u8]) -> Vec<u8> {
    pixels.chunks(3).map(|pixel| pixel[1]).collect()
}

fn green_at_95_percent(pixels: &[u8]) -> u8 {
    let mut greens = greens(pixels);
    let place = greens.len() * 95 / 100;
    *greens.select_nth_unstable(place).1
}

fn mean(levels: &[u8]) -> f64 {
    levels.iter().map(|&level| f64::from(level)).sum::<f64>() / levels.len() as f64
}

/// The mean of each square of one default cell.
fn by_cells(levels: &[u8]) -> Vec<f64> {
    const CELL: usize = 6;
    let mut cells = vec![0.0; levels.len() / (CELL * CELL)];
    for (at, &level) in levels.iter().enumerate() {
        cells[at / SIZE[0] / CELL * (SIZE[0] / CELL) + at % SIZE[0] / CELL] += f64::from(level);
    }
    cells
}

fn correlation(first: &[f64], second: &[f64]) -> f64 {
    let covariance = |a: &[f64], b: &[f64]| {
        let products: f64 = a.iter().zip(b).map(|(a, b)| a * b).sum();
        products - a.iter().sum::<f64>() * b.iter().sum::<f64>() / a.len() as f64
    };
    covariance(first, second) / (covariance(first, first) * covariance(second, second)).sqrt()
}

#[test]
fn pure_rain_is_bright_with_white_heads_on_black() {
    for seconds in [0.0, 3.0, 60.0] {
        let pixels = frame(&mut Effect::new(Preset::DigitalRain.look(), 0), &stage(SIZE), seconds);
        assert!(green_at_95_percent(&pixels) >= 170, "{}", green_at_95_percent(&pixels));
        let count = |test: fn(&[u8]) -> bool| pixels.chunks(3).filter(|p| test(p)).count();
        assert!(count(|pixel| pixel == [255; 3]) > 200);
        assert!(count(|pixel| pixel[1] < 32) > SIZE[0] * SIZE[1] / 4);
    }
}

#[test]
fn a_photo_of_any_exposure_is_bright_and_made_of_code() {
    for [black, white] in EXPOSURES {
        let level = |x, y| (black + (white - black) * portrait(SIZE, x, y)) as u8;
        let photo = picture(SIZE, |x, y| [level(x, y)]);
        assert!(green_at_95_percent(&lit("", &photo, 1.0)) >= 140, "{black} to {white}");

        let own =
            Vec::from_iter((0..SIZE[0] * SIZE[1]).map(|at| level(at % SIZE[0], at / SIZE[0])));
        let code = greens(&lit("background = 0", &photo, 1.0));
        let likeness = correlation(&by_cells(&own), &by_cells(&code));
        assert!(likeness >= 0.8, "{black} to {white}: {likeness}");
    }
}

#[test]
fn a_held_exposure_does_not_follow_the_picture() {
    let grey = |gain: f64| picture(SMALL, |x, y| [(portrait(SMALL, x, y) * gain) as u8]);
    let brightness = |picture: &Picture| mean(&greens(&lit("", picture, 1.0)));
    let (day, mut dusk) = (grey(250.0), grey(100.0));
    assert!((brightness(&dusk) / brightness(&day) - 1.0).abs() < 0.1);
    let mut meter = Meter::default();
    meter.add(&day);
    dusk.hold_exposure(meter.exposure());
    assert!(brightness(&dusk) < 0.6 * brightness(&day));
}

#[test]
fn manual_levels_lighten_and_darken_and_the_black_level_stays_black() {
    let photo = picture(SMALL, |x, y| [if y < 90 { 45 } else { (x / 2) as u8 }]);
    let brightness =
        |toml: &str| mean(&greens(&lit(&format!("exposure = 0\n{toml}"), &photo, 1.0)));
    let ordered = ["gamma = 0.5", "", "white-level = 0.6", "white-level = 0.6\ngamma = 2"];
    assert!(ordered.map(brightness).is_sorted_by(|darker, lighter| darker < lighter));
    let top = &lit("black-level = 0.2\nbloom = 0", &photo, 1.0)[..SMALL[0] * 3 * 85];
    assert!(top.iter().all(|&level| level == 0));
}

#[test]
fn an_effect_follows_a_picture_that_is_filled_again() {
    let mut photo = picture(SMALL, |x, _| [x as u8]);
    let mut effect = Effect::new(Look::default(), 0);
    frame(&mut effect, &photo, 1.0);
    photo.fill(|bytes| bytes.reverse());
    assert!(frame(&mut effect, &photo, 1.0) == lit("", &photo, 1.0));
}

#[test]
fn the_bloom_fades_into_the_dark_without_bands() {
    // Only the left of the picture has any rain, and it is the same all the way down.
    let photo = picture(SIZE, |x, _| [if x < 240 { 255 } else { 0 }]);
    let toml = "black-level = 0.1\nbloom = 1\nambient = 1\ncustom-ramp = '█'\nbackground = 0";
    let greens = greens(&lit(toml, &photo, 1.0));
    let column = |x: usize| mean(&Vec::from_iter(greens[x..].iter().step_by(SIZE[0]).copied()));
    let halo = Vec::from_iter((272..312).map(column));
    assert!(column(244) > 60.0 && halo[0] > 10.0 && column(900) == 0.0);
    // A band would be a run of equal columns, and then a step of a whole level.
    assert!(
        halo.array_windows().all(|[near, far]| (-0.1..0.8).contains(&(near - far))),
        "{halo:?}"
    );
    assert!(halo.windows(5).all(|run| run[0] > run[4]), "{halo:?}");
}

#[test]
fn the_bloom_is_alike_at_any_size() {
    let brightness = |size| mean(&greens(&lit("cell-size = 60\nbloom = 1", &stage(size), 1.0)));
    for size in [[640, 360], [1280, 720], [1920, 1080]] {
        assert!((brightness(size) / brightness(SIZE) - 1.0).abs() < 0.08, "{size:?}");
    }
}

#[test]
fn every_setting_changes_the_picture_in_either_palette() {
    let photo = picture(SMALL, |x, y| [(portrait(SMALL, x, y) * 200.0) as u8]);
    for palette in ["glow", "flat"] {
        let draw = |toml: &str| {
            lit(&format!("palette = '{palette}'\ncell-size = 60\n{toml}"), &photo, 1.0)
        };
        let settings = [
            "",
            "bloom = 1",
            "ambient = 1",
            "variety = 0",
            "depth = 1",
            "slant = 20",
            "slant = -20",
            "stretch = 0.7",
            "bold = 1",
            "exposure = 0",
            "white-level = 0.5",
            "gamma = 2",
            "detail = 0",
            "mirror = false",
            "empty-start = true",
            "amount = 0.5",
            "amount = 0.5\ndissolve = false",
            "text = 'A'\nwrite-time = 0",
            "text = 'A'\nwrite-time = 1.3",
        ];
        let frames = std::collections::HashSet::<_>::from_iter(settings.map(draw));
        assert_eq!(frames.len(), settings.len(), "{palette}");
    }
}

#[test]
fn only_katakana_are_mirrored() {
    let is_mirrored = |ramp: &str| {
        let draw = |mirror| {
            let toml = format!("custom-ramp = '{ramp}'\ncell-size = 72\nmirror = {mirror}");
            lit(&toml, &stage(SMALL), 0.0)
        };
        draw(true) != draw(false)
    };
    assert_eq!(["ｶ", "カ", "AMIGA7"].map(is_mirrored), [true, true, false]);
}

#[test]
fn a_palette_runs_from_its_tail_to_its_head() {
    let pixels = lit("palette = 'rgb(0, 0, 255), lime, red'\ncell-size = 60", &stage(SMALL), 1.0);
    for channel in 0..3 {
        let is_pure = |pixel: &[u8]| (0..3).all(|at| (pixel[at] > 128) == (at == channel));
        assert!(pixels.chunks(3).any(is_pure), "{channel}");
    }
    assert!(Look::default().apply_toml("palette = 'red'").is_err());
}

#[test]
fn an_empty_start_fills_from_the_top() {
    let toml = "empty-start = true\nbloom = 0\ndepth = 1";
    let lowest = |seconds| lit(toml, &stage(SIZE), seconds).iter().rposition(|&level| level > 0);
    assert_eq!(lowest(0.0), None);
    // No drop falls more than 17 rows a second.
    assert!((10 * 6..18 * 6).contains(&(lowest(1.0).unwrap() / 3 / SIZE[0])));
    assert!(lit(toml, &stage(SIZE), 60.0) == lit("bloom = 0\ndepth = 1", &stage(SIZE), 60.0));
}

#[test]
fn the_amount_dissolves_a_picture_column_by_column_from_the_top() {
    let photo = picture(SIZE, |_, _| [200, 0, 0]);
    assert!(lit("amount = 0\ntext = 'A'", &photo, 9.0).chunks(3).all(|pixel| pixel == [200, 0, 0]));
    let half = lit("amount = 0.5\ncolor = '#00ff00'\nbloom = 0", &photo, 1.0);
    let untouched = |x: usize| {
        let column = half.as_chunks().0[x..].iter().step_by(SIZE[0]).rev();
        column.take_while(|&&pixel| pixel == [200, 0, 0]).count()
    };
    let depths = std::collections::BTreeSet::from_iter((0..SIZE[0]).map(untouched));
    assert!(depths.len() > 40 && depths.contains(&0) && depths.contains(&SIZE[1]));
    assert!(lit("amount = 0.999999", &photo, 1.0) == lit("", &photo, 1.0));
}

#[test]
fn drops_write_the_message_and_leave_it_behind() {
    // With no characters in the ramp, only the letters have any light.
    let toml = "custom-ramp = ' .'\nroll = 0\nblack-level = 0.5\nbloom = 0\ntext = 'WAKE UP'";
    let black = picture(SIZE, |_, _| [0]);
    let written = |seconds| greens(&lit(toml, &black, seconds)).iter().filter(|&&g| g > 0).count();
    let [none, some, all, later] = [0.0, 1.4, 2.0, 99.0].map(written);
    assert!(none == 0 && some > all / 5 && some < all * 4 / 5 && later == all, "{some} {all}");
}

#[test]
fn a_loop_closes_with_depth_slant_and_a_message() {
    for seconds in [0.5, 4.0] {
        let toml = "base = 'digital-rain'\nslant = 10\ntext = 'HI'\ncell-size = 50";
        let mut effect = Effect::new(look(toml), 0);
        effect.repeat_after(seconds);
        let [start, end] = [0.0, seconds - 1e-7].map(|at| frame(&mut effect, &stage(SMALL), at));
        assert!(start.iter().zip(end).all(|(first, last)| first.abs_diff(last) <= 4));
    }
}
