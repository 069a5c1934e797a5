//! `copperfall rain`: inputs, options, loops, video and baking.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use crate::support::{Folder, Ppm, assert_mentions, text};

const SMALL: &str = "--size 160x90";

fn photo() -> RgbImage {
    RgbImage::from_fn(160, 90, |x, y| Rgb([x as u8, (2 * y) as u8, 99]))
}

fn with_photo() -> Folder {
    let folder = Folder::new();
    photo().save(folder.path("in.png")).unwrap();
    folder
}

/// Thirty frames at the NTSC rate, with a tone.
fn with_video() -> Folder {
    let folder = Folder::new();
    let sources = "-f lavfi -i testsrc=s=160x90:r=30000/1001:d=1 -f lavfi -i sine=d=1";
    folder.tool("ffmpeg", &format!("{sources} -pix_fmt yuv420p in.mp4"));
    folder
}

#[test]
fn amount_0_gives_back_the_picture_whatever_its_format_or_name() {
    let folder = with_photo();
    folder.tool("ffmpeg", "-i in.png in.bmp");
    folder.write("misnamed.jpg", folder.read("in.png"));
    for name in ["in.png", "in.bmp", "misnamed.jpg"] {
        let frames = folder.frames(&format!("rain {name} --amount 0 --start 5 --frames 1"));
        assert!(frames[0].pixels == *photo(), "{name}");
    }
}

#[test]
fn a_late_start_gives_the_frames_of_a_full_render() {
    let folder = with_photo();
    let rain = "rain in.png --speed 0s=0,20s=3";
    let all = folder.frames(&format!("{rain} --frames 902"));
    assert!(folder.frames(&format!("{rain} --start 900 --frames 2")) == all[900..]);
}

#[test]
fn a_loop_is_written_once_and_then_repeats() {
    let folder = Folder::new();
    let once = folder.frames(&format!("rain {SMALL} --loop 1.5"));
    assert_eq!(once.len(), 75);
    assert!(folder.frames(&format!("rain {SMALL} --loop 1.5 --start 75")) == once);
    assert_eq!(folder.frames(&format!("rain {SMALL}")).len(), 400);
    let open = folder.run(&format!("rain {SMALL} --loop 1 --amount 0s=0,1s=1 -o -"));
    assert_mentions(&text(&open.stderr), &["amount", "seam"]);
}

#[test]
fn options_override_a_preset_or_a_preset_file() {
    let folder = Folder::with("my.toml", "color = 'red'\nspeed = 3\ninvert-ramp = true");
    let frame =
        |options: &str| folder.frames(&format!("rain {SMALL} --start 9 --frames 1 {options}"));
    assert!(
        frame("--preset my.toml --speed 2")
            == frame("--preset plain --color #f00 --speed 2 --invert-ramp")
    );
    assert!(frame("") == frame("--preset digital-rain"));
    assert!(frame("--preset digital-rain --ramp binary") != frame("--preset digital-rain"));
}

#[test]
fn a_value_out_of_range_is_clamped_with_a_message() {
    let folder = Folder::new();
    let run = |trail: &str| folder.run(&format!("rain {SMALL} --frames 1 --trail {trail} -o -"));
    assert!(run("-3").stdout == run("0").stdout);
    assert_mentions(&text(&run("-3").stderr), &["trail -3", "0 to 1"]);
}

#[test]
fn bad_input_is_refused_by_name_before_any_output() {
    let folder = with_photo();
    folder.write("cut.png", &folder.read("in.png")[..100]);
    folder.write("notes.txt", "not a picture\n".repeat(200));
    folder.write("bad.toml", "speed = ");
    let before = folder.names();
    for (arguments, code, named) in [
        ("absent.png", 1, "absent.png"),
        ("cut.png", 1, "cut.png"),
        ("notes.txt", 1, "notes.txt"),
        ("--preset bad.toml", 1, "bad.toml"),
        ("--custom-ramp 1\u{10FFFD}", 1, "U+10FFFD"),
        ("--preset drizzle", 2, "digital-rain"),
        ("--speed fast", 2, "--speed"),
        ("--size 90000x90000", 2, "64 million"),
    ] {
        for output in ["out.png", "out.iff"] {
            let message = folder.failure(&format!("rain {arguments} -o {output}"), code);
            assert_mentions(&message, &[named]);
        }
    }
    assert_eq!(folder.names(), before);
}

#[test]
fn a_phone_photo_comes_out_upright() {
    // A TIFF header and one entry: orientation 6, a quarter turn clockwise.
    let exif = b"MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let white_left = RgbImage::from_fn(64, 32, |x, _| Rgb([if x < 32 { 255 } else { 0 }; 3]));
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    white_left.write_with_encoder(encoder).unwrap();
    let frame = &Folder::with("in.jpg", jpeg).frames("rain in.jpg --amount 0 --frames 1")[0];
    assert_eq!((frame.width, frame.height), (32, 64));
    assert!(frame.pixel(16, 8)[0] > 250 && frame.pixel(16, 56)[0] < 5);
}

#[test]
fn transparency_reaches_a_png() {
    let mut png = Cursor::new(Vec::new());
    let cut_out =
        RgbaImage::from_fn(64, 64, |x, _| Rgba([200, 200, 200, if x < 32 { 255 } else { 0 }]));
    cut_out.write_to(&mut png, ImageFormat::Png).unwrap();
    let folder = Folder::with("in.png", png.into_inner());
    folder.run("rain in.png -o out.png");
    let out = image::open(folder.path("out.png")).unwrap().into_rgba8();
    assert!(out.pixels().zip(cut_out.pixels()).all(|(out, original)| out[3] == original[3]));
}

#[test]
fn a_video_keeps_its_frames_rate_and_sound() {
    let folder = with_video();
    folder.run("rain in.mp4 -o out.mp4");
    let entries = "-of csv=p=0 -show_entries stream=codec_type,r_frame_rate,nb_frames out.mp4";
    assert_mentions(&text(&folder.tool("ffprobe", entries)), &["video,30000/1001,30\n", "audio"]);
    let decoded = Ppm::split(&folder.tool("ffmpeg", "-i in.mp4 -c:v ppm -f image2pipe -"));
    assert!(folder.frames("rain in.mp4 --amount 0") == decoded);
}

#[test]
fn a_video_rains_as_its_frames_would_whatever_its_range_or_depth() {
    let folder = Folder::new();
    let black_and_white = |x: u32, _| Rgb([if x < 80 { 0 } else { 255 }; 3]);
    RgbImage::from_fn(160, 90, black_and_white).save(folder.path("in.png")).unwrap();
    let expected = folder.frames("rain in.png --frames 1");
    for format in [
        "yuv420p",
        "yuv444p10le",
        "gbrp10le",
        "gray",
        "yuv420p -vf scale=out_range=pc -color_range pc",
    ] {
        folder.tool(
            "ffmpeg",
            &format!("-y -loop 1 -i in.png -frames:v 2 -c:v ffv1 -pix_fmt {format} in.mkv"),
        );
        assert!(folder.frames("rain in.mkv --frames 1") == expected, "{format}");
    }
}

#[test]
fn a_video_can_start_at_any_frame_that_it_has() {
    let folder = with_video();
    assert!(folder.frames("rain in.mp4 --start 17") == folder.frames("rain in.mp4")[17..]);
    assert_mentions(&folder.failure("rain in.mp4 --loop 2 -o out.gif", 1), &["shorter"]);
    assert_mentions(&folder.failure("rain in.mp4 --start 30 -o out.png", 1), &["frame 30"]);
}

#[test]
fn a_phone_video_comes_out_upright() {
    let folder = with_video();
    let mut video = folder.read("in.mp4");
    // The first two rows of the track's matrix, in 16.16 fixed point, become a quarter turn.
    let matrix = video.windows(4).position(|name| name == b"tkhd").unwrap() + 44;
    let turn = [0, 1, 0, -1, 0].map(|entry: i32| (entry << 16).to_be_bytes());
    video[matrix..][..20].copy_from_slice(turn.as_flattened());
    folder.write("turned.mp4", video);
    let upright = Ppm::split(&folder.tool("ffmpeg", "-i turned.mp4 -c:v ppm -f image2pipe -"));
    assert_eq!((upright[0].width, upright[0].height), (90, 160));
    assert!(folder.frames("rain turned.mp4 --amount 0") == upright);
}

#[test]
fn baking_writes_a_picture_and_a_listing_but_spares_another_listing() {
    let folder = with_photo();
    folder.run("rain in.png -o me.iff");
    let (picture, listing) = (folder.read("me.iff"), folder.read("me.asc"));
    assert_mentions(&text(&listing), &["Load Iff \"me.iff\""]);
    folder.run("rain in.png -o me.iff");

    folder.write("me.asc", "Rem mine");
    let refusal = folder.failure("rain in.png --seed 2 -o me.iff", 1);
    assert_mentions(&refusal, &["me.asc", "--force"]);
    assert!(folder.read("me.asc") == b"Rem mine" && folder.read("me.iff") == picture);

    folder.run("rain in.png --seed 2 -o me.iff --force");
    assert!(folder.read("me.asc") == listing && folder.read("me.iff") != picture);
    assert_mentions(&folder.failure("rain me.iff -o me.iff", 1), &["is the input"]);
}

#[test]
fn a_still_waits_for_the_message() {
    let folder = Folder::new();
    folder.run(&format!("rain {SMALL} --text HELLO -o still.png"));
    let still = image::open(folder.path("still.png")).unwrap().into_rgb8();
    let frames = folder.frames(&format!("rain {SMALL} --text HELLO --start 200 --frames 1"));
    assert!(frames[0].pixels == *still);
}

#[test]
fn a_picture_or_a_video_is_cropped_towards_its_subject_or_a_point() {
    let folder = Folder::new();
    let is_subject = |x: u32, y: u32| (250..300).contains(&x) && (20..70).contains(&y);
    let pixel =
        |x, y| Rgb([if is_subject(x, y) && (x / 8 + y / 8) % 2 == 0 { 255 } else { 40 }; 3]);
    RgbImage::from_fn(320, 90, pixel).save(folder.path("in.png")).unwrap();
    folder.tool("ffmpeg", "-loop 1 -i in.png -frames:v 10 -c:v ffv1 in.mkv");
    for input in ["in.png", "in.mkv"] {
        let shows_subject = |focus: &str| {
            let command = format!("rain {input} --size 90x90 --amount 0 --frames 1 {focus}");
            folder.frames(&command)[0].pixels.iter().any(|&level| level > 200)
        };
        let choices = ["", "--focus center", "--focus 0.1,0.5", "--focus 90%,50%"];
        assert_eq!(choices.map(shows_subject), [true, false, false, true], "{input}");
    }
}

#[test]
fn a_video_has_one_exposure_from_any_start() {
    // The left half stays a dim grey while a lamp goes on in the right.
    let folder = Folder::new();
    let lamp = "color=0x303030:s=160x90:r=10:d=2,drawbox=80:0:80:90:white:fill:enable=gte(t\\,1)";
    folder.tool("ffmpeg", &format!("-f lavfi -i {lamp} -c:v ffv1 in.mkv"));
    let rain = "rain in.mkv --speed 0 --bloom 0 --detail 0";
    let frames = folder.frames(rain);
    assert!(frames[0] != frames[19]);
    assert!((0..90).all(|y| (0..60).all(|x| frames[0].pixel(x, y) == frames[19].pixel(x, y))));
    assert!(folder.frames(&format!("{rain} --start 15")) == frames[15..]);
}

#[test]
fn a_phone_photo_becomes_a_video_that_phones_play() {
    let folder = Folder::new();
    image::GrayImage::new(3024, 4032).save(folder.path("in.png")).unwrap();
    let said = folder.run("rain in.png --frames 2 -o out.mp4");
    assert_mentions(&text(&said.stderr), &["1080x1440", "--size"]);
    let size = folder.tool("ffprobe", "-of csv=p=0 -show_entries stream=width,height out.mp4");
    assert_eq!(text(&size).trim(), "1080,1440");
}
