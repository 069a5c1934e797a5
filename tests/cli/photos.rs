//! Every command opens the same pictures, upright and in sRGB.

use std::io::Cursor;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{DynamicImage, ImageEncoder, Rgb, RgbImage};
use moxcms::ColorProfile;
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use crate::support::{Folder, assert_mentions, text};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
/// A green in Adobe RGB, and what Little CMS makes of it in sRGB.
const WIDE_GREEN: [u8; 3] = [101, 168, 88];
const SRGB_GREEN: [u8; 3] = [42, 170, 82];
/// Exif data which says that the picture needs a quarter turn clockwise.
const ON_ITS_SIDE: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

/// Red on the left and blue on the right.
fn halves() -> RgbImage {
    RgbImage::from_fn(64, 32, |x, _| Rgb(if x < 32 { RED } else { BLUE }))
}

/// What `convert`, `render` and `rain` each make of a file.
#[track_caller]
fn views(folder: &Folder, name: &str) -> [RgbImage; 3] {
    ["convert {} o.png", "render {} -o o.png", "rain {} --amount 0 -o o.png"].map(|command| {
        let output = folder.run(&command.replace("{}", name));
        assert!(!text(&output.stderr).contains("warning"), "{name}: {}", text(&output.stderr));
        image::open(folder.path("o.png")).unwrap().into_rgb8()
    })
}

#[track_caller]
fn assert_near(got: Rgb<u8>, wanted: [u8; 3], name: &str) {
    assert!(got.0.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 5), "{name}: {got:?}");
}

#[track_caller]
fn assert_shows(file: Vec<u8>, wanted: [u8; 3], name: &str) {
    for view in views(&Folder::with(name, file), name) {
        assert_near(view[(0, 0)], wanted, name);
    }
}

/// A PNG, a JPEG and a WebP with a profile, Exif data or both.
fn tagged(image: &RgbImage, icc: &[u8], exif: &[u8]) -> [(&'static str, Vec<u8>); 3] {
    fn write(mut encoder: impl ImageEncoder, image: &RgbImage, icc: &[u8], exif: &[u8]) {
        if !icc.is_empty() {
            encoder.set_icc_profile(icc.into()).unwrap();
        }
        if !exif.is_empty() {
            encoder.set_exif_metadata(exif.into()).unwrap();
        }
        image.write_with_encoder(encoder).unwrap();
    }
    let [mut png, mut jpeg, mut webp] = [const { Vec::new() }; 3];
    write(PngEncoder::new(&mut png), image, icc, exif);
    write(JpegEncoder::new_with_quality(&mut jpeg, 100), image, icc, exif);
    write(WebPEncoder::new_lossless(&mut webp), image, icc, exif);
    [("a.png", png), ("a.jpg", jpeg), ("a.webp", webp)]
}

/// A TIFF of 64 by 32 pixels.
fn tiff_file<C: colortype::ColorType<Inner = u8>>(pixels: &[u8], icc: &[u8], turn: u16) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut image = encoder.new_image::<C>(64, 32).unwrap();
    image.encoder().write_tag(Tag::Orientation, turn).unwrap();
    image.encoder().write_tag(Tag::IccProfile, icc).unwrap();
    image.write_data(pixels).unwrap();
    file.into_inner()
}

/// A PNG of two pixels side by side, each with its own entry in the palette.
fn indexed_png(colours: [[u8; 3]; 2], describe: impl FnOnce(&mut png::Info)) -> Vec<u8> {
    let (mut file, mut info) = (Vec::new(), png::Info::with_size(2, 1));
    (info.color_type, info.palette) = (png::ColorType::Indexed, Some(colours.concat().into()));
    describe(&mut info);
    let encoder = png::Encoder::with_info(&mut file, info).unwrap();
    encoder.write_header().unwrap().write_image_data(&[0, 1]).unwrap();
    file
}

fn srgb() -> Vec<u8> {
    ColorProfile::new_srgb().encode().unwrap()
}

#[test]
fn the_common_formats_open_everywhere_by_their_content() {
    let folder = Folder::new();
    for ending in ["bmp", "gif", "png", "ppm", "qoi", "tiff", "webp"] {
        let name = format!("a.{ending}");
        halves().save(folder.path(&name)).unwrap();
        folder.write("picture", folder.read(&name));
        assert!(views(&folder, "picture").iter().all(|view| *view == halves()), "{name}");
        assert_mentions(&folder.stdout("info picture"), &["64x32"]);
    }
}

#[test]
fn a_picture_on_its_side_is_turned_upright() {
    let mut files = Vec::from(tagged(&halves(), &[], ON_ITS_SIDE));
    let [.., prefixed] = tagged(&halves(), &[], &[b"Exif\0\0", ON_ITS_SIDE].concat());
    files.extend([prefixed, ("a.tif", tiff_file::<colortype::RGB8>(&halves(), &srgb(), 6))]);
    files.push((
        "a.png",
        indexed_png([RED, BLUE], |info| info.exif_metadata = Some(ON_ITS_SIDE.into())),
    ));
    for (name, file) in files {
        for view in views(&Folder::with(name, file), name) {
            assert_eq!(view.height(), 2 * view.width(), "{name}");
            assert_near(view[(0, 0)], RED, name);
            assert_near(view[(0, view.height() - 1)], BLUE, name);
        }
    }
}

#[test]
fn a_wide_gamut_is_brought_to_srgb() {
    let icc = ColorProfile::new_adobe_rgb().encode().unwrap();
    let image = RgbImage::from_pixel(64, 32, Rgb(WIDE_GREEN));
    let mut files = Vec::from(tagged(&image, &icc, &[]));
    files.push(("a.tif", tiff_file::<colortype::RGB8>(&image, &icc, 1)));
    files.push((
        "a.png",
        indexed_png([WIDE_GREEN; 2], |info| info.icc_profile = Some(icc.clone().into())),
    ));

    let mut deep = Vec::new();
    let mut encoder = PngEncoder::new(&mut deep);
    encoder.set_icc_profile(icc.clone()).unwrap();
    DynamicImage::from(DynamicImage::from(image).into_rgba16())
        .write_with_encoder(encoder)
        .unwrap();
    files.push(("deep.png", deep));

    let mut gif = gif::Encoder::new(Vec::new(), 1, 1, &WIDE_GREEN).unwrap();
    gif.write_raw_extension(gif::Extension::Application.into(), &[b"ICCRGBG1012", &icc]).unwrap();
    gif.write_frame(&gif::Frame::from_indexed_pixels(1, 1, [0], None)).unwrap();
    files.push(("a.gif", gif.into_inner().unwrap()));

    let mut header = [0u32; 31];
    header[..4].copy_from_slice(&[124, 1, 1, 24 << 16 | 1]);
    (header[14], header[28], header[29]) = (u32::from_be_bytes(*b"MBED"), 128, icc.len() as u32);
    let ([red, green, blue], header) = (WIDE_GREEN, header.map(u32::to_le_bytes).concat());
    let start = b"BM\0\0\0\0\0\0\0\0\x8A\0\0\0";
    files.push(("a.bmp", [start, &header[..], &[blue, green, red, 0], &icc].concat()));

    for (name, file) in files {
        assert_shows(file, SRGB_GREEN, name);
    }
}

#[test]
fn linear_light_is_brought_to_srgb() {
    let gamma = Some(png::ScaledFloat::new(1.0));
    assert_shows(indexed_png([[128; 3]; 2], |info| info.source_gamma = gamma), [188; 3], "a.png");
    let icc = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    assert_shows(tiff_file::<colortype::Gray8>(&[128; 64 * 32], &icc, 1), [188; 3], "a.tif");
}

#[test]
fn inks_go_through_their_printers_profile() {
    // A press on which any cyan prints as a grey with an L* of 50, in a table of 8 bits.
    let curves = |count| Vec::from_iter(0..=u8::MAX).repeat(count);
    let grid = [[255, 128, 128].repeat(8), [128, 128, 128].repeat(8)].concat();
    let matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1].map(|cell| [0, cell, 0, 0]).concat();
    let table =
        [b"mft1\0\0\0\0\x04\x03\x02\0", &matrix[..], &curves(4), &grid, &curves(3)].concat();
    let length = |length: usize| (length as u32).to_be_bytes();
    let mut icc = [&length(144 + table.len())[..], b"\0\0\0\0\x02\x10\0\0prtrCMYKLab "].concat();
    icc.resize(128, 0);
    icc[36..40].copy_from_slice(b"acsp");
    icc.extend([length(1), *b"A2B0", length(144), length(table.len())].concat());
    icc.extend(table);
    let cyan = [255, 0, 0, 0].repeat(64 * 32);
    assert_shows(tiff_file::<colortype::CMYK8>(&cyan, &icc, 1), [119; 3], "a.tif");
}

#[test]
fn a_picture_that_is_marked_as_srgb_keeps_every_value() {
    let image = RgbImage::from_fn(256, 16, |x, y| Rgb([x as u8, y as u8 * 17, !x as u8]));
    let [(name, file), ..] = tagged(&image, &srgb(), &[]);
    assert!(views(&Folder::with(name, file), name).iter().all(|view| *view == image));

    let gamma = Some(png::ScaledFloat::from_scaled(45455));
    let folder = Folder::with("a.png", indexed_png([[9; 3]; 2], |info| info.source_gamma = gamma));
    assert_eq!(views(&folder, "a.png")[0][(0, 0)].0, [9; 3]);
}

#[test]
fn a_broken_profile_is_named_and_the_picture_still_opens() {
    let [(name, file), ..] = tagged(&halves(), &srgb()[..100], &[]);
    let output = Folder::with(name, file).run("convert a.png b.png");
    assert_mentions(&text(&output.stderr), &["warning", "a.png", "profile"]);
}

#[test]
fn what_only_ffmpeg_decodes_opens_everywhere_too() {
    let folder = Folder::new();
    halves().save(folder.path("in.png")).unwrap();
    for (name, options) in [("a.TGA", ""), ("a.pcx", ""), ("a.tif", "-pix_fmt pal8")] {
        folder.tool("ffmpeg", &format!("-i in.png {options} {name}"));
        for view in views(&folder, name) {
            assert_near(view[(0, 0)], RED, name);
            assert_near(view[(63, 31)], BLUE, name);
        }
    }
    assert_mentions(&folder.stdout("info a.pcx"), &["PCX", "64x32"]);
}
