//! `-o NAME.adf`. The `floppy` crate's own tests boot such disks.

use std::time::Duration;

use floppy::Floppy;
use iff_ilbm::cycling::{Cycling, Motion};
use iff_ilbm::{Crng, Header, Picture, PixelFormat, ViewMode};

use crate::support::*;

const FRAME: Duration = Duration::from_millis(20);

/// Diagonal stripes in every colour, with a range.
fn stripes([width, height]: [u16; 2], planes: u8, mode: ViewMode) -> Picture {
    let row = |y: u16| (0..width).map(move |x| ((x + y) % (1 << planes)) as u8);
    let header = Header { aspect: (0, 0), ..Header::new(width, height, planes) };
    let mut picture =
        Picture::from_pixels(header, &Vec::from_iter((0..height).flat_map(row))).unwrap();
    picture.cmap = (0..=255).take(1 << planes).map(|n: u8| [n % 16 * 17, n / 16 * 17, 0]).collect();
    picture.view_mode = Some(mode);
    picture.ranges.push(Crng::new(1, 7, 12.0).into());
    picture
}

fn disk(picture: &Picture, cycling: &Cycling, start: u64) -> Vec<u8> {
    Floppy::new(picture, cycling, start).unwrap().adf
}

fn looped(picture: &Picture) -> Cycling {
    picture.cycling().close_loop(FRAME, 3000).cycling
}

#[test]
fn a_floppy_has_the_rates_of_any_other_export() {
    let mut picture = stripes([640, 8], 4, ViewMode::HIRES);
    picture.ranges.push(Crng::new(8, 12, -7.3).into());
    let folder = Folder::with("a.iff", picture.to_bytes());
    folder.run("render a.iff -o loop.ADF");
    assert!(folder.read("loop.ADF") == disk(&picture, &looped(&picture), 0));
    folder.run("render a.iff -o true.adf --frames 1 --start 77");
    assert!(folder.read("true.adf") == disk(&picture, &picture.cycling(), 77));
}

#[test]
fn the_built_in_rain_s_floppy_has_the_frames_of_its_listing() {
    let folder = Folder::new();
    folder.run("render -o rain.adf");
    let picture = Picture::read(include_bytes!("../../demos/matrix.iff")).unwrap();
    let cycling = looped(&picture);
    assert!(folder.read("rain.adf") == disk(&picture, &cycling, 0));

    let draw = |frame: u32| {
        let mut pixels = picture.to_rgb();
        let palette = picture.palette_at(&cycling, FRAME * frame, Motion::Stepped);
        picture.draw(&palette, PixelFormat::Rgb24, &mut pixels);
        pixels
    };
    let shown = Vec::from_iter((0..2 * 124).map(draw));
    let listed = Vec::from_iter(folder.frames("render").into_iter().map(|frame| frame.pixels));
    assert!(listed.len() == 124 && shown.windows(124).any(|run| run == listed));
}

#[test]
fn rain_bakes_straight_to_a_floppy() {
    let folder = Folder::with("photo.iff", stripes([64, 48], 8, ViewMode(0)).to_bytes());
    folder.run("rain photo.iff -o rain.adf");
    assert_eq!(folder.names(), ["photo.iff", "rain.adf"]);
    folder.run("rain photo.iff -o baked.iff");
    folder.run("render baked.iff -o baked.adf");
    assert!(folder.read("rain.adf") == folder.read("baked.adf"));
}

#[test]
fn a_refusal_gives_a_command_that_makes_the_picture_fit() {
    let mut fine = stripes([32, 8], 3, ViewMode(0));
    fine.cmap[1] = [0x12, 0x34, 0x56];
    let mut wide = stripes([1500, 30], 3, ViewMode(0));
    wide.cmap.clone_from(&fine.cmap);
    let mut busy = stripes([32, 8], 5, ViewMode(0));
    busy.ranges = vec![busy.ranges[0].clone(); 40];
    let slender = ViewMode::HIRES | ViewMode::SUPER_HIRES;
    for (picture, cause, size, keeps_range) in [
        (fine, "#123456", [32, 8], true),
        (wide, "#123456", [640, 13], true),
        (busy, "40 ranges", [32, 8], true),
        (stripes([352, 290], 5, ViewMode(0)), "hires", [352, 286], true),
        (stripes([640, 256], 5, ViewMode::HIRES), "hires", [320, 256], true),
        (stripes([1280, 64], 3, slender), "super-hires", [640, 64], true),
        (stripes([1280, 1024], 4, ViewMode(0)), "1280x1024", [640, 512], true),
        (stripes([640, 480], 8, ViewMode(0)), "256 colours", [320, 240], false),
        (stripes([64, 8], 8, ViewMode::HAM), "six bitplanes", [64, 8], false),
    ] {
        let folder = Folder::with("a.iff", picture.to_bytes());
        let message = folder.failure("render a.iff -o a.adf", 1);
        assert_mentions(&message, &["a.iff", cause]);
        assert_eq!(folder.names(), ["a.iff"]);
        let notes = folder.run(message.rsplit_once("copperfall ").unwrap().1).stderr;
        assert!(!notes.is_empty(), "{cause}");
        folder.run("render a-ocs.iff -o a.adf");
        let fitted = Picture::read(&folder.read("a-ocs.iff")).unwrap();
        assert_eq!([fitted.header().width, fitted.header().height], size, "{cause}");
        assert_eq!(fitted.ranges.first() == picture.ranges.first(), keeps_range, "{cause}");
    }
}

#[test]
fn a_name_is_quoted_in_that_command() {
    let folder = Folder::with("$(a);.iff", stripes([64, 8], 6, ViewMode(0)).to_bytes());
    let message = folder.failure("render $(a);.iff -o a.adf", 1);
    assert_mentions(&message, &["convert '$(a);.iff' '$(a);-ocs.iff' --floppy"]);
}

#[test]
fn what_a_floppy_cannot_do_is_refused() {
    let picture = stripes([32, 8], 3, ViewMode(0)).to_bytes();
    let folder = Folder::with("a.adf", &picture);
    folder.write("a.asc", "Print 1\n");
    for (options, cause) in [
        ("a.asc", "a.asc is an AMOS program"),
        ("a.adf --blend", "--blend"),
        ("--scale 2", "--scale"),
        ("--seed 2", "runs no program"),
    ] {
        assert_mentions(&folder.failure(&format!("render {options} -o b.adf"), 2), &[cause]);
    }
    assert!(!folder.command("render a.adf -o a.adf").output().unwrap().status.success());
    assert!(folder.read("a.adf") == picture);
}
