//! What `convert` keeps, and that it names whatever it cannot.

use iff_ilbm::chunk::{self, ChunkId};
use iff_ilbm::{Ccrt, ColourRange, Crng, Drng, Header, OwnedChunk, Picture, ViewMode};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::convert::to_iff;
use crate::pictures::{animation, ramp};
use crate::support::{Folder, assert_mentions, text};

#[track_caller]
fn notes(folder: &Folder, arguments: &str) -> String {
    text(&folder.run(&format!("convert {arguments}")).stderr)
}

/// A row of so many colours, of which hardly any fits 12 bits.
fn row_of(count: u32) -> RgbImage {
    RgbImage::from_fn(count, 1, |x, _| Rgb([x as u8, 201, 255 - x as u8]))
}

#[test]
fn ranges_survive_png_and_gif_as_grafx2_stores_them() {
    let off = Crng { active: false, ..Crng::new(8, 9, 30.0) };
    let original = ramp(&[Crng::new(1, 3, -15.0), off]);
    let folder = Folder::with("in.iff", original.to_bytes());
    let records = b"\x10\0\0\x03\x01\x03\x20\0\0\0\x08\x09";
    let gif_start = b"\x21\xFF\x0BCRNG\0\0\0\x001.0\x0C";
    for (name, start) in [("a.png", &b"\0\0\0\x0CcrNg"[..]), ("a.gif", gif_start)] {
        assert_eq!(notes(&folder, &format!("in.iff {name}")), "");
        let stored = [start, records].concat();
        assert!(folder.read(name).windows(stored.len()).any(|part| part == stored), "{name}");
        assert_eq!(to_iff(&folder, name).ranges, original.ranges);
        assert!(folder.frames(&format!("render {name}")) == folder.frames("render in.iff"));
    }
}

#[test]
fn half_bright_twins_and_graphicraft_ranges_move_alike_in_a_png() {
    let mut picture = Picture::from_pixels(Header::new(64, 1, 6), &Vec::from_iter(0..64)).unwrap();
    picture.cmap = (0..32).map(|n| [8 * n, 0, 0]).collect();
    picture.view_mode = Some(ViewMode::EHB);
    let range = Ccrt { low: 1, high: 4, direction: 1, seconds: 0, microseconds: 66_666 };
    picture.ranges.push(ColourRange::Ccrt(range));
    let folder = Folder::with("in.iff", picture.to_bytes());
    assert_eq!(notes(&folder, "in.iff a.png"), "");
    let frames = |name| folder.frames(&format!("render {name} --frames 20"));
    assert!(frames("a.png") == frames("in.iff"));
}

#[test]
fn each_loss_is_named() {
    let folder = Folder::with("cycling.iff", ramp(&[Crng::new(1, 3, 15.0)]).to_bytes());
    folder.write("moving.anim", animation(&[]));
    folder.run("render cycling.iff -o moving.gif");
    folder.write("many.iff", ramp(&[Crng::new(1, 3, 15.0); 17]).to_bytes());
    let mut odd = ramp(&[]);
    let (colours, registers) = (vec![(0, [9; 3])], vec![(1, 4)]);
    odd.ranges.push(ColourRange::Drng(Drng {
        low: 0,
        high: 1,
        rate: 999,
        active: true,
        colours,
        registers,
    }));
    odd.other_chunks.push(OwnedChunk { id: ChunkId(*b"AUTH"), data: b"Ada".into() });
    odd.view_mode = Some(ViewMode::HIRES);
    folder.write("odd.iff", odd.to_bytes());
    RgbaImage::from_pixel(2, 2, Rgba([9, 9, 9, 200])).save(folder.path("soft.png")).unwrap();
    image::ImageBuffer::from_pixel(2, 2, Rgb([999u16; 3])).save(folder.path("deep.png")).unwrap();

    for (arguments, loss) in [
        ("cycling.iff a.jpg", "ranges"),
        ("cycling.iff a.iff --planes 24", "ranges"),
        ("cycling.iff a.png --planes 2", "ranges"),
        ("cycling.iff a.iff --planes 2", "reduced to 4 colours"),
        ("many.iff a.gif", "ranges"),
        ("odd.iff a.png", "ranges"),
        ("odd.iff a.png", "author"),
        ("odd.iff a.jpg", "shape of the pixels"),
        ("moving.anim a.anim --planes 5", "first frame"),
        ("moving.anim a-%04d.png", "timing"),
        ("moving.gif a.iff", "first frame"),
        ("soft.png a.iff", "half-transparent"),
        ("soft.png a.iff --ham6", "half-transparent"),
        ("soft.png a.gif", "half-transparent"),
        ("soft.png a.jpg", "no transparency"),
        ("deep.png a.png", "8 bits"),
    ] {
        assert_mentions(&notes(&folder, arguments), &[loss]);
    }
    for arguments in ["soft.png a.png", "soft.png a.iff --planes 24", "odd.iff a.iff --planes 6"] {
        assert_eq!(notes(&folder, arguments), "", "{arguments}");
    }
}

#[test]
fn a_palettes_half_transparency_is_kept_wherever_it_can_be() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![200; 3]);
    encoder.set_trns(vec![51]);
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    let folder = Folder::with("in.png", file);
    let pixel = |name| image::open(folder.path(name)).unwrap().into_rgba8()[(0, 0)].0;
    folder.run("convert in.png a.png");
    folder.run("render in.png -o b.png");
    folder.run("convert in.png a.jpg");
    assert_eq!([pixel("a.png"), pixel("b.png")], [[200, 200, 200, 51]; 2]);
    assert_eq!(pixel("a.jpg"), [40, 40, 40, 255]);
    assert_eq!(to_iff(&folder, "in.png --planes 24").to_rgba(), [200, 200, 200, 51]);
    assert_mentions(&notes(&folder, "in.png a.iff"), &["half-transparent"]);
}

#[test]
fn hidden_colours_stay_hidden_in_a_jpeg() {
    let folder = Folder::new();
    RgbaImage::from_pixel(16, 16, Rgba([255, 0, 255, 0])).save(folder.path("in.png")).unwrap();
    folder.run("convert in.png a.jpg");
    assert!(image::open(folder.path("a.jpg")).unwrap().as_bytes().iter().all(|&value| value == 0));
}

#[test]
fn colours_that_fit_stay_exact() {
    let folder = Folder::new();
    for (count, mode, planes) in [
        (40, "", 6),
        (40, "--planes 8 --dither", 8),
        (256, "", 8),
        (32, "--ehb", 6),
        (15, "--ham6", 6),
    ] {
        row_of(count).save(folder.path("in.png")).unwrap();
        assert_eq!(notes(&folder, &format!("in.png a.iff {mode}")), "");
        let picture = Picture::read(&folder.read("a.iff")).unwrap();
        assert_eq!((picture.header().planes, picture.to_rgb()), (planes, row_of(count).into_raw()));
    }

    let twins = RgbImage::from_fn(32, 2, |x, y| Rgb(row_of(32)[(x, 0)].0.map(|value| value >> y)));
    twins.save(folder.path("in.png")).unwrap();
    assert_eq!(to_iff(&folder, "in.png --ehb").to_rgb(), twins.into_raw());

    // No colour can be spared to stand for the hole.
    let holed =
        RgbaImage::from_fn(5, 1, |x, _| Rgba([x as u8 % 4, 1, 1, if x < 4 { 255 } else { 0 }]));
    holed.save(folder.path("in.png")).unwrap();
    assert_eq!(to_iff(&folder, "in.png --planes 2").to_rgba(), holed.into_raw());
}

#[test]
fn a_screen_is_marked_with_the_resolution_that_its_size_calls_for() {
    let folder = Folder::new();
    let (lores, both) = (ViewMode::default(), ViewMode::HIRES | ViewMode::LACE);
    for (size, planes, mode) in [
        ([320, 256], 4, lores),
        ([640, 256], 4, ViewMode::HIRES),
        ([320, 512], 5, ViewMode::LACE),
        ([640, 512], 4, both),
        ([640, 480], 8, both),
        // The original chipset shows these only as a lores screen that scrolls.
        ([640, 512], 5, lores),
        ([960, 200], 4, lores),
    ] {
        RgbImage::new(size[0], size[1]).save(folder.path("in.png")).unwrap();
        let picture = to_iff(&folder, &format!("in.png --planes {planes}"));
        assert_eq!(picture.view_mode, Some(mode), "{size:?}");
    }

    let mut brush = ramp(&[]);
    brush.view_mode = Some(ViewMode::HIRES);
    folder.write("in.iff", brush.to_bytes());
    for name in ["a.png", "a.gif"] {
        folder.run(&format!("convert in.iff {name}"));
        assert_eq!(to_iff(&folder, name).view_mode, brush.view_mode, "{name}");
    }
}

#[test]
fn a_collection_gives_its_first_picture_or_a_file_for_each() {
    let mut file = Vec::new();
    let members = [b"    ".into(), ramp(&[]).to_bytes(), animation(&[])];
    chunk::write(&mut file, ChunkId::CAT, &members.concat());
    let folder = Folder::with("in.iff", file);
    assert_mentions(&notes(&folder, "in.iff a.png"), &["first of its 2 pictures"]);
    assert!(!notes(&folder, "in.iff f-%04d.png").contains("first of"));
    assert_eq!(folder.names(), ["a.png", "f-0000.png", "f-0001.png", "f-0002.png", "in.iff"]);
}
