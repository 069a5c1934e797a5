//! `copperfall convert`, checked against netpbm and ffmpeg.

use std::process::Command;

use iff_ilbm::{Animation, ChunkId, ColourMode, Crng, Header, Masking, OwnedChunk, Picture};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::pictures::animation;
use crate::support::{Folder, Ppm, assert_mentions, text};

/// Smooth colours, at a width that needs padding.
fn photo() -> RgbImage {
    RgbImage::from_fn(75, 40, |x, y| Rgb([x * 3 + 20, y * 6, x + y * 2].map(|v| v as u8)))
}

fn with_photo() -> Folder {
    let folder = Folder::new();
    photo().save(folder.path("photo.png")).unwrap();
    folder
}

fn brush(masking: Masking) -> Picture {
    let header = Header { masking, transparent_colour: 2, aspect: (1, 2), ..Header::new(5, 1, 3) };
    let mut picture = Picture::from_pixels(header, &[7, 2, 3, 3, 0]).unwrap();
    picture.set_mask(&[255, 0, 0, 255, 255]).unwrap();
    // Equal colours must keep their own indices.
    picture.cmap = (0..8).map(|n| [n / 2 * 41, 3, 200]).collect();
    picture
}

/// Runs `convert` with `out.iff` as the output, and reads that.
#[track_caller]
pub fn to_iff(folder: &Folder, arguments: &str) -> Picture {
    folder.run(&format!("convert {arguments} out.iff"));
    Picture::read(&folder.read("out.iff")).unwrap()
}

fn mean_error(one: &[u8], other: &[u8]) -> f64 {
    let errors = one.iter().zip(other).map(|(a, b)| f64::from(a.abs_diff(*b)));
    errors.sum::<f64>() / one.len() as f64
}

#[test]
fn netpbm_and_ffmpeg_read_the_same_pixels_as_we_do() {
    let folder = with_photo();
    for mode in [
        "--planes 1",
        "--planes 5 --dither",
        "--planes 6",
        "--planes 8",
        "--planes 24",
        "--ehb",
        "--ham6",
    ] {
        let ours = to_iff(&folder, &format!("photo.png {mode}")).to_rgb();
        let ffmpeg = folder.tool("ffmpeg", "-i out.iff -f rawvideo -pix_fmt rgb24 -");
        assert!(ffmpeg == ours, "ffmpeg, {mode}");

        let netpbm = Command::new("ilbmtoppm").arg(folder.path("out.iff")).output();
        let netpbm = Ppm::split(&netpbm.expect("the tests need netpbm").stdout).remove(0);
        // HAM6 has four bits a component, and netpbm fills the other four in its own way.
        let mask = if mode == "--ham6" { 0xF0 } else { 0xFF };
        let masked = |pixels: &[u8]| Vec::from_iter(pixels.iter().map(|value| value & mask));
        assert!(masked(&netpbm.pixels) == masked(&ours), "netpbm, {mode}");
    }
}

#[test]
fn richer_modes_come_closer_and_all_use_12_bit_colours() {
    let folder = with_photo();
    let errors = ["--planes 3", "--planes 5", "--ehb", "--ham6", "--planes 24"].map(|mode| {
        let picture = to_iff(&folder, &format!("photo.png {mode}"));
        assert!(picture.cmap.as_flattened().iter().all(|value| value % 17 == 0));
        mean_error(&picture.to_rgb(), &photo())
    });
    assert!(errors.is_sorted_by(|worse, better| worse > better), "{errors:?}");
    assert_eq!(errors[4], 0.0);
    assert_eq!(to_iff(&folder, "photo.png --ehb").colour_mode(), ColourMode::ExtraHalfBrite);
}

#[test]
fn an_ehb_picture_comes_back_from_png_with_its_indices() {
    let folder = with_photo();
    let original = to_iff(&folder, "photo.png --ehb");
    folder.run("convert out.iff ehb.png");
    assert_eq!(to_iff(&folder, "ehb.png --ehb"), original);
}

#[test]
fn dithering_keeps_a_shade_that_12_bits_lack() {
    let folder = Folder::new();
    let shades = RgbImage::from_fn(64, 66, |_, y| Rgb([[0x66, 0x77, 0x6E][y.min(2) as usize]; 3]));
    shades.save(folder.path("in.png")).unwrap();
    let mean = |options: &str| mean_error(&to_iff(&folder, options).to_rgb(), &[0; 64 * 66 * 3]);
    assert!((mean("in.png --planes 1 --dither") - 110.0).abs() < 1.0);
    assert!((mean("in.png --planes 1") - 110.0).abs() > 7.0);
}

#[test]
fn by_default_a_photo_gets_five_planes_and_12_bit_art_stays_exact() {
    let folder = with_photo();
    let output = folder.run("convert photo.png out.iff");
    assert_mentions(&text(&output.stderr), &["32 colours", "--planes 24"]);

    let art = RgbImage::from_fn(10, 10, |x, y| Rgb([x as u8 * 17, y as u8 * 17, 0]));
    art.save(folder.path("art.png")).unwrap();
    let picture = to_iff(&folder, "art.png");
    assert_eq!((picture.header().planes, picture.to_rgb()), (7, art.into_raw()));
}

#[test]
fn indices_palette_and_transparency_survive_png_and_gif() {
    let original = brush(Masking::TransparentColour);
    let folder = Folder::with("in.iff", original.to_bytes());
    for name in ["a.gif", "a.png"] {
        folder.run(&format!("convert in.iff {name}"));
        let back = to_iff(&folder, name);
        assert_eq!((back.indices(), &back.cmap), (original.indices(), &original.cmap));
        assert_eq!(back.transparent_index(), Some(2));
    }
    assert_eq!(to_iff(&folder, "a.png").pixel_aspect(), (1, 2));
}

#[test]
fn a_mask_that_hides_part_of_a_colour_survives_png() {
    let original = brush(Masking::Plane);
    let folder = Folder::with("in.iff", original.to_bytes());
    folder.run("convert in.iff a.png");
    assert_eq!(*image::open(folder.path("a.png")).unwrap().into_rgba8(), *original.to_rgba());
    assert_eq!(to_iff(&folder, "a.png").to_rgba(), original.to_rgba());
}

#[test]
fn reducing_keeps_transparent_pixels() {
    let folder = Folder::new();
    let dots = RgbaImage::from_fn(4, 1, |x, _| Rgba([0, 0, 0, x as u8 % 2 * 255]));
    dots.save(folder.path("in.png")).unwrap();
    for mode in ["", "--planes 1", "--ehb", "--ham6", "--planes 24"] {
        assert_eq!(to_iff(&folder, &format!("in.png {mode}")).to_rgba(), *dots.as_raw(), "{mode}");
    }
}

#[test]
fn a_wholly_transparent_picture_can_be_reduced() {
    let folder = Folder::new();
    RgbaImage::new(1, 1).save(folder.path("in.png")).unwrap();
    for mode in ["", "--ehb --dither", "--ham6"] {
        assert_eq!(to_iff(&folder, &format!("in.png {mode}")).alpha(), Some(vec![0]));
    }
}

#[test]
fn a_palette_becomes_a_chart_but_stays_a_palette_as_an_iff() {
    let folder = Folder::with("in.iff", b"FORM\0\0\0\x12ILBMCMAP\0\0\0\x06\xF0\0\0\0\x80\0");
    folder.run("convert in.iff a.png");
    let chart = image::open(folder.path("a.png")).unwrap().into_rgb8();
    assert_eq!((chart.dimensions(), chart[(16, 0)]), ((32, 16), Rgb([0, 0x88, 0])));
    let copy = to_iff(&folder, "in.iff");
    assert_eq!((copy.header().pixels(), copy.cmap.len()), (0, 2));
}

#[test]
fn a_png_of_two_bits_a_pixel_keeps_its_indices() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 5, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(vec![9; 12]);
    encoder.write_header().unwrap().write_image_data(&[0b1110_0100, 0b1000_0000]).unwrap();
    assert_eq!(to_iff(&Folder::with("in.png", file), "in.png").indices(), [3, 2, 1, 0, 2]);
}

#[test]
fn iff_to_iff_keeps_ranges_and_unknown_chunks_and_can_add_ranges() {
    let mut original = brush(Masking::Plane);
    original.ranges.push(Crng::new(1, 3, 15.0).into());
    original.other_chunks.push(OwnedChunk { id: ChunkId(*b"XYZ1"), data: vec![1, 2, 3] });
    let folder = Folder::with("in.iff", original.to_bytes());
    assert_eq!(to_iff(&folder, "in.iff"), original);

    let deeper = to_iff(&folder, "in.iff --planes 5 --cycle 4-31@-7.5");
    original.ranges.push(Crng::new(4, 31, -7.5).into());
    assert_eq!(deeper.to_rgba(), original.to_rgba());
    assert_eq!((deeper.ranges, deeper.other_chunks), (original.ranges, original.other_chunks));
}

#[test]
fn an_animation_becomes_numbered_files_or_stays_whole() {
    let folder = Folder::with("in.anim", animation(&[]));
    folder.run("convert in.anim f-%04d.png");
    assert_eq!(folder.names(), ["f-0000.png", "f-0001.png", "in.anim"]);
    assert_eq!(to_iff(&folder, "f-0001.png").indices()[..3], [1, 1, 2]);

    folder.run("convert in.anim copy.anim");
    assert_eq!(Animation::read(&folder.read("copy.anim")).unwrap().stored_frames(), 2);
    let output = folder.run("convert in.anim first.png");
    assert_mentions(&text(&output.stderr), &["first frame", "%04d"]);
}

#[test]
fn a_cut_jpeg_is_converted_with_a_warning() {
    let folder = with_photo();
    folder.run("convert photo.png a.jpg");
    assert!(folder.run("convert a.jpg a.png").stderr.is_empty());
    let whole = folder.read("a.jpg");
    folder.write("cut.jpg", &whole[..whole.len() - 100]);
    assert_mentions(&text(&folder.run("convert cut.jpg a.png").stderr), &["cut short"]);
}

#[test]
fn mistakes_are_named_and_write_nothing() {
    let folder = with_photo();
    for (arguments, code, cause) in [
        ("photo.png photo.png", 1, "it is the input"),
        ("photo.png a.gif", 1, "--planes 8"),
        ("photo.png a.xyz", 2, ".iff, .png"),
        ("photo.png a.iff --planes 9", 2, "1 to 8"),
        ("photo.png a.iff --planes 4 --ehb", 2, "six planes"),
        ("photo.png a.jpg --cycle 1-2@3", 2, "JPEG cannot store"),
        ("photo.png a.png --cycle 1-2@3", 2, "with a palette"),
    ] {
        assert_mentions(&folder.failure(&format!("convert {arguments}"), code), &[cause]);
    }
    assert_eq!(folder.names(), ["photo.png"]);
}
