//! Exports at a size, a rate and a length, and the formats that hold whole animations.

use std::io::Cursor;

use iff_ilbm::{Crng, Header, Picture};
use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, DynamicImage, RgbImage, RgbaImage};

use crate::support::{Folder, Ppm, assert_mentions, text};

/// Blocks of all its colours, none black, of which the first seven after 0 cycle at `rate`.
fn cycling(size: (u16, u16), planes: u8, rate: f64) -> Picture {
    let number = |at: usize| (at / 3 * 7 + at / usize::from(size.0) / 2 * 5) % (1 << planes);
    let pixels = Vec::from_iter((0..size.0 as usize * size.1 as usize).map(|at| number(at) as u8));
    let mut picture = Picture::from_pixels(Header::new(size.0, size.1, planes), &pixels).unwrap();
    picture.cmap = (0..1 << planes).map(|n: usize| [(n * 37) as u8, 200, (n * 91) as u8]).collect();
    let last = (picture.cmap.len() - 1).min(7) as u8;
    picture.ranges.push(Crng::new(u8::from(planes > 1), last, rate).into());
    picture
}

/// A picture whose loop is seven steps of four frames.
fn scene() -> Folder {
    Folder::with("a.iff", cycling((40, 30), 4, 12.5).to_bytes())
}

fn photo(folder: &Folder) {
    let colour = |x: u32, y: u32| [55 + x as u8, 100 + y as u8, 150].into();
    RgbImage::from_fn(200, 100, colour).save(folder.path("photo.png")).unwrap();
}

/// The picture that an animation shows at each fiftieth of a second.
fn played(folder: &Folder, name: &str) -> Vec<RgbaImage> {
    let file = Cursor::new(folder.read(name));
    let frames = match name.ends_with(".gif") {
        true => GifDecoder::new(file).unwrap().into_frames(),
        false => WebPDecoder::new(file).unwrap().into_frames(),
    };
    let held = frames.map(Result::unwrap).flat_map(|frame| {
        let (milliseconds, per) = frame.delay().numer_denom_ms();
        vec![frame.into_buffer(); (milliseconds / per / 20) as usize]
    });
    held.collect()
}

#[track_caller]
fn assert_exact(folder: &Folder, command: &str, name: &str) {
    folder.run(&format!("{command} -o {name}"));
    let shown =
        played(folder, name).into_iter().map(|it| DynamicImage::from(it).into_rgb8().into_raw());
    assert!(shown.eq(folder.frames(command).into_iter().map(|it| it.pixels)), "{command}: {name}");
}

#[test]
fn pixel_art_is_centred_in_whole_pixels_between_black_bars() {
    let folder = scene();
    let own = &folder.frames("render a.iff --frames 1")[0];
    let fitted = &folder.frames("render a.iff --frames 1 --size 130x200")[0];
    assert_eq!((fitted.width, fitted.height), (130, 200));
    for (x, y) in (0..130).flat_map(|x| (0..200).map(move |y| (x, y))) {
        let is_inside = (5..125).contains(&x) && (55..145).contains(&y);
        let wanted = if is_inside { own.pixel((x - 5) / 3, (y - 55) / 3) } else { [0; 3] };
        assert_eq!(fitted.pixel(x, y), wanted, "at {x},{y}");
    }
    let covering = &folder.frames("render a.iff --frames 1 --size 60x60 --fit cover")[0];
    assert_eq!(
        [covering.pixel(0, 0), covering.pixel(59, 59)],
        [own.pixel(5, 0), own.pixel(34, 29)]
    );
}

#[test]
fn a_photo_covers_the_frame_unless_it_is_to_be_contained() {
    let folder = Folder::new();
    photo(&folder);
    let covering = &folder.frames("render photo.png --size 50x50")[0];
    assert!(covering.pixel(0, 0)[0].abs_diff(105) <= 2, "the middle half is kept");
    for command in ["render photo.png", "rain photo.png --amount 0 --frames 1"] {
        let contained = &folder.frames(&format!("{command} --size 80x80 --fit contain"))[0];
        let is_lit = |y| contained.pixel(0, y) != [0; 3];
        assert_eq!([19, 20, 59, 60].map(is_lit), [false, true, true, false], "{command}");
    }
}

#[test]
fn seconds_are_whole_loops_and_another_rate_keeps_them_seamless() {
    let mut picture = cycling((40, 30), 4, 15.0);
    picture.ranges = vec![Crng::new(1, 6, 15.0).into()];
    let folder = Folder::with("a.iff", picture.to_bytes());
    let lap = folder.frames("render a.iff");
    assert_eq!(lap.len(), 20);
    assert!(folder.frames("render a.iff --seconds 1") == [&lap[..]; 3].concat());
    // Each step lasts exactly two frames, which dropping some of fifty would not give.
    let frames = folder.frames("render a.iff --seconds 1 --fps 30");
    assert!(frames.chunk_by(Ppm::eq).map(<[_]>::len).eq([2; 18]));
    // A loop is 9.6 of these frames, so it takes three to come within 1% of a whole number.
    assert_eq!(folder.frames("render a.iff --fps 24").len(), 29);
}

#[test]
fn the_rain_is_drawn_at_the_rate_and_loops_at_the_length_asked_for() {
    let folder = Folder::new();
    let frames = folder.frames("rain --size 160x90 --fps 100 --seconds 1");
    assert_eq!((frames.len(), frames[0].width), (100, 160));
    let own = folder.frames("rain --size 160x90 --loop 1");
    assert!(frames.iter().step_by(2).eq(&own));
    assert!(frames.chunks(2).filter(|pair| pair[0] != pair[1]).count() > 25);
}

#[test]
fn a_program_with_no_loop_runs_for_the_seconds_and_its_sound_stays_in_step() {
    let listing = "Curs Off : Flash Off : Cls 0 : Wait 50 : Colour 0,$FFF : Bell : Wait 0";
    let folder = Folder::with("bell.asc", listing);
    let onset = |options: &str| {
        folder.run(&format!("render bell.asc --size 64x64 --seconds 2 {options} -o a.mp4"));
        let sound = folder.tool("ffmpeg", "-i a.mp4 -ac 1 -ar 1000 -f s8 -");
        assert!(sound.len().abs_diff(2000) < 50, "{} ms of sound", sound.len());
        sound.iter().position(|&sample| (sample as i8).unsigned_abs() > 2).unwrap()
    };
    let own = onset("");
    for fps in [5, 60] {
        assert!(onset(&format!("--fps {fps}")).abs_diff(own) < 5);
        let shape = "-select_streams v -show_entries stream=r_frame_rate,nb_frames -of csv=p=0";
        let shape = text(&folder.tool("ffprobe", &format!("{shape} a.mp4")));
        assert_eq!(shape.trim(), format!("{fps}/1,{}", 2 * fps));
    }
}

#[test]
fn gif_and_webp_show_exactly_the_rendered_frames() {
    for planes in [1, 2, 4, 5, 8] {
        let folder = Folder::with("a.iff", cycling((61, 47), planes, 12.5).to_bytes());
        for options in ["", "--scale 3", "--size 131x99", "--blend"] {
            for name in ["a.webp", "a.gif"] {
                assert_exact(&folder, &format!("render a.iff --frames 30 {options}"), name);
            }
        }
    }
    let folder = Folder::new();
    assert_exact(&folder, "render --frames 12", "rain.gif");
    assert_exact(&folder, "render --frames 12", "rain.webp");
    photo(&folder);
    assert_exact(&folder, "rain photo.png --amount 0.5 --frames 3", "photo.webp");
}

#[test]
fn a_webp_keeps_transparency_and_its_bars_are_clear() {
    let folder = Folder::new();
    let sprite = RgbaImage::from_fn(4, 4, |x, y| [200, 50 * x as u8, 9, 15 + 80 * y as u8].into());
    sprite.save(folder.path("a.png")).unwrap();
    folder.run("render a.png --size 8x4 -o a.webp");
    let shown = &played(&folder, "a.webp")[0];
    assert_eq!(image::imageops::crop_imm(shown, 2, 0, 4, 4).to_image(), sprite);
    assert_eq!(shown[(0, 0)][3], 0);
}

#[test]
fn a_cycling_gif_has_one_table_and_leaves_out_what_stands_still() {
    let folder = Folder::with("a.iff", cycling((200, 150), 8, 12.5).to_bytes());
    folder.run("render a.iff --frames 28 -o a.gif");
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let decoder = options.read_info(Cursor::new(folder.read("a.gif"))).unwrap();
    let frames = Vec::from_iter(decoder.into_iter().map(Result::unwrap));
    assert!(frames.len() == 7 && frames.iter().all(|frame| frame.palette.is_none()));
    assert!(frames[1..].iter().all(|frame| frame.buffer.len() < frames[0].buffer.len() / 4));
}

#[test]
fn options_that_cannot_hold_are_refused() {
    let folder = scene();
    for (options, cause) in [
        ("--fit cover -o a.gif", "--size"),
        ("--size 0x10 -o a.gif", "--size"),
        ("--fps 0 -o a.gif", "frames a second"),
        ("--fps 1/0 -o a.gif", "frames a second"),
        ("--seconds 2 --frames 3 -o a.gif", "--frames"),
        ("--seconds 2 -o a.png", "one frame"),
        ("--fps 30 -o a.adf", "--fps"),
    ] {
        assert_mentions(&folder.failure(&format!("render a.iff {options}"), 2), &[cause]);
    }
    assert_mentions(&folder.failure("render a.iff --size 16384x8 -o a.webp", 1), &["16383"]);
    assert_eq!(folder.names(), ["a.iff"]);
}
