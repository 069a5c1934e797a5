//! The listings in `demos/` and the one that baking writes, through the runtime and the chipset.

use std::collections::HashSet;
use std::path::Path;

use crate::support::{Folder, Ppm};

/// Enough for any demo to finish setting itself up.
const SETTLED: usize = 400;

fn with_demos() -> Folder {
    let folder = Folder::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("demos").read_dir().unwrap() {
        let entry = entry.unwrap();
        if entry.file_type().unwrap().is_file() {
            folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
        }
    }
    folder
}

fn settled_frames(folder: &Folder, arguments: &str, count: usize) -> Vec<Ppm> {
    folder.frames(&format!("render {arguments} --start {SETTLED} --frames {count}"))
}

/// The least shift after which the frames repeat, and how many different ones there are.
fn period_and_pictures(frames: &[Ppm]) -> (usize, usize) {
    let repeats = |&shift: &usize| frames[shift..] == frames[..frames.len() - shift];
    let period = (1..).find(repeats).unwrap();
    (period, HashSet::<_>::from_iter(frames).len())
}

/// A picture file with each range turned down by its own number of steps.
fn turned(file: &[u8], steps: &[(std::ops::Range<usize>, usize)]) -> Vec<u8> {
    let mut picture = iff_ilbm::Picture::read(file).unwrap();
    for (range, steps) in steps {
        picture.cmap[range.clone()].rotate_left(steps % range.len());
    }
    picture.to_rgb()
}

/// Every frame is one of `pictures`, whole, and they follow one another in order.
#[track_caller]
fn assert_steps_every_four_frames(frames: &[Ppm], pictures: &[Vec<u8>]) {
    let step_of = |frame: &Ppm| pictures.iter().position(|whole| *whole == frame.pixels);
    let steps: Option<Vec<_>> = frames.iter().map(step_of).collect();
    let steps = steps.expect("a frame is torn or blank");
    let follows = |(from, to): (&usize, &usize)| (from + 1) % pictures.len() == *to;
    assert!(steps.iter().zip(&steps[4..]).all(follows), "{steps:?}");
}

#[test]
fn the_shipped_pictures_are_what_the_code_draws() {
    let folder = with_demos();
    assert!(folder.read("matrix.iff") == art::signature_picture().to_ilbm());
    assert!(folder.read("near.iff") == art::near_layer_picture().to_ilbm());
}

#[test]
fn the_built_in_rain_repeats_after_124_frames_with_31_pictures() {
    let frames = Folder::new().frames("render --frames 260");
    assert_eq!(period_and_pictures(&frames), (124, 31));
    let file = with_demos().read("matrix.iff");
    let pictures = Vec::from_iter((0..31).map(|step| turned(&file, &[(1..32, step)])));
    assert_steps_every_four_frames(&frames, &pictures);
}

#[test]
fn each_cycling_demo_has_its_loop() {
    let folder = with_demos();
    for (arguments, expected) in [
        ("matrix.asc", (124, 31)),
        ("matrix-every-frame.asc", (31, 31)),
        ("matrix-classic.asc --speed max", (120, 30)),
        ("matrix-copper.asc", (124, 31)),
        ("matrix-interrupt.asc", (124, 31)),
        ("matrix-layers.asc", (448, 448)),
    ] {
        let frames = settled_frames(&folder, arguments, expected.0 + 8);
        assert_eq!(period_and_pictures(&frames), expected, "{arguments}");
    }
}

#[test]
fn no_demo_shows_the_orange_default_screen() {
    let folder = with_demos();
    for name in folder.names().iter().filter(|name| name.ends_with(".asc")) {
        for frame in folder.frames(&format!("render {name} --frames 12")) {
            assert!(!frame.pixels.as_chunks().0.contains(&[0xAA, 0x44, 0x00]), "{name}");
        }
    }
}

#[test]
fn the_copper_shades_the_sky_from_night_to_dusk() {
    let frame = &settled_frames(&with_demos(), "matrix-copper.asc", 1)[0];
    // No character reaches the last pixel of its column.
    let sky = Vec::from_iter((0..255).map(|y| frame.pixel(7, y)));
    assert_eq!((sky[0], sky[254]), ([0; 3], [0xDD, 0x77, 0x11]));
    assert_eq!(HashSet::<_>::from_iter(&sky).len(), 14);
    let woven = |&[above, line, below]: &[[u8; 3]; 3]| above == below && line != above;
    assert!(sky.array_windows().any(woven), "shades alternate line by line");
}

#[test]
fn the_near_layer_falls_four_pixels_a_frame() {
    let frames = settled_frames(&with_demos(), "matrix-layers.asc", 2);
    let heads = |frame: &Ppm| {
        Vec::from_iter(frame.pixels.as_chunks().0.iter().map(|&pixel| pixel == [255; 3]))
    };
    let mut fallen = heads(&frames[0]);
    fallen.rotate_right(4 * frames[0].width);
    assert!(fallen.contains(&true) && fallen == heads(&frames[1]));
}

/// The row and the pixels of the white character in each of the CPC's 20 columns.
fn cpc_heads(frame: &Ppm) -> Vec<(usize, Vec<bool>)> {
    const SCREEN_TOP: usize = 70 - 42;
    let head = |column: usize| {
        let cell = |row: usize| {
            let pixel =
                |at: usize| frame.pixel(column * 16 + at % 16, SCREEN_TOP + row * 40 / 3 + at / 16);
            (row, Vec::from_iter((0..16 * 8).map(|at| pixel(at) == [255; 3])))
        };
        (0..15).map(cell).find(|(_, white)| white.contains(&true)).unwrap()
    };
    (0..20).map(head).collect()
}

#[test]
fn the_cpc_rain_falls_a_row_a_step_in_its_inks_and_rewrites_its_heads() {
    let frames = settled_frames(&with_demos(), "cpc-rain.asc", 80);
    let inks = [0x000, 0xFFF, 0x8F8, 0x0F0, 0x0F8, 0x8F0, 0x080];
    let inks = inks.map(|ink| planar::Rgb12::new(ink).to_rgb());
    let shown = HashSet::<_>::from_iter(frames[0].pixels.as_chunks().0.iter().copied());
    assert_eq!(shown, inks.into());

    let steps = Vec::from_iter(frames.iter().step_by(5).map(cpc_heads));
    for [before, after] in steps.array_windows() {
        assert!(before.iter().zip(after).all(|(from, to)| (from.0 + 1) % 15 == to.0));
    }
    // A lap later the heads are on the same cells, of which a few have been rewritten.
    let rewritten = (0..20).filter(|&column| steps[0][column] != steps[15][column]);
    assert!((1..=8).contains(&rewritten.count()));
}

#[test]
fn a_baked_listing_turns_both_ranges_without_tearing_at_any_speed() {
    let folder = Folder::new();
    folder.run("rain --text HELLO -o baked.iff");
    let file = folder.read("baked.iff");
    let picture = |step: usize| turned(&file, &[(1..21, step), (21..31, step / 2)]);
    let pictures = Vec::from_iter((0..20).map(picture));
    for speed in ["1", "3", "max"] {
        let frames = settled_frames(&folder, &format!("baked.asc --speed {speed}"), 232);
        assert_steps_every_four_frames(&frames, &pictures);
    }
}
