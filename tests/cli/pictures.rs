//! Playing and describing pictures and animations.

use iff_ilbm::chunk::{self, ChunkId};
use iff_ilbm::{Crng, Header, Picture, ViewMode};
use serde_json::{Value, json};

use crate::support::{Folder, assert_mentions, text};

/// A row of sixteen pixels, where pixel `n` has colour `n` and a red of `17n`.
pub fn ramp(ranges: &[Crng]) -> Picture {
    let mut picture = Picture::from_pixels(Header::new(16, 1, 4), &Vec::from_iter(0..16)).unwrap();
    picture.cmap = (0..16).map(|n| [17 * n, 0, 0]).collect();
    picture.ranges = ranges.iter().map(|&range| range.into()).collect();
    picture
}

/// Two frames of the ramp, half a second each. The second has colour 1 in its first pixel.
pub fn animation(ranges: &[Crng]) -> Vec<u8> {
    let mut header = [0; 40];
    (header[0], header[17]) = (5, 30);
    let mut delta = vec![0; 64];
    delta[3] = 64;
    delta.extend([1, 0x81, 0b1101_0101, 0]);
    let mut file = Vec::new();
    chunk::write_form(&mut file, ChunkId::ANIM, |out| {
        out.extend(ramp(ranges).to_bytes());
        chunk::write_form(out, ChunkId::ILBM, |out| {
            chunk::write(out, ChunkId::ANHD, &header);
            chunk::write(out, ChunkId::DLTA, &delta);
        });
    });
    file
}

fn with_ramp(ranges: &[Crng]) -> Folder {
    Folder::with("in.iff", ramp(ranges).to_bytes())
}

/// The colour that pixel `x` started as, in each frame.
fn history(folder: &Folder, arguments: &str, x: usize) -> Vec<u8> {
    let frames = folder.frames(&format!("render {arguments}"));
    frames.iter().map(|frame| frame.pixel(x, 0)[0] / 17).collect()
}

#[test]
fn a_range_cycles_for_exactly_one_loop() {
    let folder = with_ramp(&[Crng::new(1, 3, 15.0)]);
    assert_eq!(history(&folder, "in.iff", 1), [1, 1, 1, 1, 3, 3, 3, 2, 2, 2]);
    assert_eq!(history(&folder, "in.iff --start 1000006 --frames 2", 1), [3, 2]);
}

#[test]
fn the_cycle_option_replaces_only_the_ranges_that_it_overlaps() {
    let folder = with_ramp(&[Crng::new(1, 3, 15.0), Crng::new(8, 9, 30.0)]);
    let arguments = "in.iff --cycle 2-5@-25 --frames 5";
    assert_eq!(history(&folder, arguments, 1), [1; 5]);
    assert_eq!(history(&folder, arguments, 2), [2, 2, 3, 3, 4]);
    assert_eq!(history(&folder, arguments, 8), [8, 8, 9, 9, 8]);
    assert_eq!(history(&folder, "in.iff --cycle 0-15@0", 8), [8]);
}

#[test]
fn an_indexed_png_or_gif_cycles_and_blends() {
    let folder = with_ramp(&[]);
    for name in ["in.png", "in.gif"] {
        folder.run(&format!("convert in.iff {name}"));
        let blended = history(&folder, &format!("{name} --cycle 0-8@12.5 --blend"), 0);
        assert_eq!((blended.len(), &blended[..5]), (36, &[0, 2, 4, 6, 8][..]));
    }
}

#[test]
fn a_bad_range_is_a_usage_error() {
    let folder = with_ramp(&[]);
    for (range, cause) in [
        ("1-31@5", "only colours 0-15"),
        ("5-1@5", "below the last"),
        ("1-5", "1-31@12.5"),
        ("1-5@nan", "steps a second"),
    ] {
        let message = folder.failure(&format!("render in.iff --cycle {range} -o a.gif"), 2);
        assert_mentions(&message, &[cause]);
    }
}

#[test]
fn ranges_that_do_not_meet_are_nudged_with_a_note() {
    let folder = with_ramp(&[Crng::new(1, 7, 9.1), Crng::new(8, 12, 3.7)]);
    let output = folder.run("render in.iff --max-loop 10 -o a.gif");
    assert_mentions(&text(&output.stderr), &["nudged", "within 10 s"]);
    let colours = history(&folder, "in.iff --max-loop 10", 8);
    assert!(colours.len() <= 500);
    assert_eq!((colours[0], colours[colours.len() - 1]), (8, 9));
}

#[test]
fn a_range_that_no_pixel_shows_does_not_lengthen_the_loop() {
    let mut picture = ramp(&[Crng::new(1, 3, 15.0), Crng::new(20, 30, 0.7)]);
    picture.cmap.resize(32, [0, 255, 0]);
    let folder = Folder::with("in.iff", picture.to_bytes());
    assert_eq!(folder.frames("render in.iff").len(), 10);
}

#[test]
fn an_animation_keeps_its_timing_and_loops_with_its_ranges() {
    let folder = Folder::with("in.anim", animation(&[]));
    assert_eq!(history(&folder, "in.anim", 0), [[0; 25], [1; 25]].concat());
    assert_eq!(history(&folder, "in.anim --start 49 --frames 2", 0), [1, 0]);
    assert_eq!(history(&folder, "in.anim --cycle 4-6@1", 4).len(), 150);
}

#[test]
fn hires_pixels_are_rendered_tall() {
    let mut picture = ramp(&[]);
    picture.view_mode = Some(ViewMode::HIRES);
    let frames = Folder::with("in.iff", picture.to_bytes()).frames("render in.iff");
    assert_eq!((frames[0].width, frames[0].height), (16, 2));
}

#[test]
fn info_shows_size_mode_palette_and_ranges() {
    let folder = with_ramp(&[Crng::new(1, 3, -15.0)]);
    let facts = ["16x1", "indexed, 4 planes", "#110000", "CRNG 1-3, 15 steps a second, reverse"];
    assert_mentions(&folder.stdout("info in.iff"), &facts);

    let facts: Value = serde_json::from_str(&folder.stdout("info in.iff --json")).unwrap();
    assert_eq!((&facts["width"], &facts["palette"][15]), (&json!(16), &json!("#FF0000")));
    assert_eq!(facts["ranges"][0]["steps_per_second"], json!(15.0));
}

#[test]
fn info_lists_the_ranges_that_are_switched_off() {
    let folder =
        with_ramp(&[Crng { active: false, ..Crng::new(1, 3, 15.0) }, Crng::new(8, 9, 0.0)]);
    let facts = ["none active", "switched off CRNG 1-3, 15 steps a second", "CRNG 8-9, no rate"];
    assert_mentions(&folder.stdout("info in.iff"), &facts);
    let facts: Value = serde_json::from_str(&folder.stdout("info in.iff --json")).unwrap();
    assert_eq!((&facts["ranges"], &facts["ranges_off"][1]["low"]), (&json!([]), &json!(8)));
}

#[test]
fn an_option_that_cannot_apply_to_the_source_is_refused() {
    let folder = with_ramp(&[]);
    folder.write("a.asc", "Print 1");
    for (command, option) in [
        ("render in.iff -o a.png", "--view 128,42,32,32"),
        ("render in.iff -o a.png", "--speed 2"),
        ("info in.iff", "--seed 2"),
        ("render a.asc -o a.png", "--cycle 1-2@3"),
        ("render a.asc -o a.png", "--program b"),
        ("render -o a.png", "--blend"),
        ("play in.iff", "--max-loop 3"),
    ] {
        let name = option.split(' ').next().unwrap();
        assert_mentions(&folder.failure(&format!("{command} {option}"), 2), &[name, "is for"]);
    }
    assert_eq!(folder.names(), ["a.asc", "in.iff"]);
}

#[test]
fn text_in_a_picture_cannot_drive_the_terminal_or_break_the_json() {
    let mut picture = ramp(&[]);
    picture.other_chunks.push(iff_ilbm::OwnedChunk {
        id: ChunkId(*b"ANNO"),
        data: b"caf\xe9\x1b[2J\x9b\x7f".into(),
    });
    let folder = Folder::with("in.iff", picture.to_bytes());
    let shown = folder.stdout("info in.iff");
    assert!(shown.contains("café") && !shown.contains(['\x1b', '\u{9b}']));
    let facts: Value = serde_json::from_str(&folder.stdout("info in.iff --json")).unwrap();
    assert!(facts["note"].as_str().unwrap().starts_with("café"));
}

#[test]
fn a_damaged_picture_warns_and_a_hopeless_one_is_refused_by_name() {
    let whole = ramp(&[]).to_bytes();
    let folder = Folder::with("cut.iff", &whole[..whole.len() - 4]);
    let output = folder.run("render cut.iff -o cut.png");
    assert_mentions(&text(&output.stderr), &["warning", "cut.iff", "cut short"]);

    folder.write("huge.iff", [&whole[..20], &[0xFF; 4], &whole[24..]].concat());
    folder.write("sound.iff", b"FORM\0\0\0\x048SVX");
    for (name, cause) in [("huge.iff", "65535x65535"), ("sound.iff", "8SVX")] {
        assert_mentions(&folder.failure(&format!("convert {name} out.png"), 1), &[name, cause]);
    }
    assert!(!folder.path("out.png").exists());
}
