//! Each export format, read back by ffmpeg.

use std::collections::HashSet;

use crate::support::{Folder, Ppm, assert_mentions, text};

/// Colours 1 to 7 turn every three frames while a block crosses them every 42.
pub const MOVING: &str = "\
    Screen Open 0,320,200,16,Lowres : Flash Off : Curs Off : Cls 0\n\
    For I=1 To 7 : Colour I,$222*I : Cls I,I*20,10 To I*20+20,60 : Next I\n\
    Colour 8,$F00 : Shift Up 3,1,7,1\n\
    Do : Cls 0,0,100 To 320,110 : Add X,1,0 To 41 : Cls 8,X*7,100 To X*7+9,110 : Wait Vbl : Loop";

/// An animation as ffmpeg shows it at 50 frames a second.
fn decoded(folder: &Folder, name: &str) -> Vec<Ppm> {
    // No one name for this option works in both ffmpeg 4.4 and 9.
    let is_new = text(&folder.tool("ffmpeg", "-h long")).contains("-fps_mode");
    let timing = if is_new { "-fps_mode" } else { "-vsync" };
    let output = "-c:v ppm -pix_fmt rgb24 -f image2pipe -";
    let shown = folder.tool("ffmpeg", &format!("-i {name} {timing} passthrough {output}"));
    let delays = text(
        &folder.tool("ffprobe", &format!("-show_entries packet=duration_time -of csv=p=0 {name}")),
    );
    let delays =
        delays.lines().map(|seconds| (seconds.parse::<f64>().unwrap() * 50.0).round() as usize);
    Ppm::split(&shown)
        .into_iter()
        .zip(delays)
        .flat_map(|(frame, delay)| vec![frame; delay])
        .collect()
}

fn streams(folder: &Folder, name: &str) -> String {
    let entries = "stream=codec_name,width,height,pix_fmt,nb_read_packets";
    text(
        &folder
            .tool("ffprobe", &format!("-count_packets -show_entries {entries} -of csv=p=0 {name}")),
    )
}

#[test]
fn gif_and_apng_decode_to_exactly_the_rendered_frames() {
    let folder = Folder::with("a.asc", MOVING);
    for render in [
        "render a.asc --frames 45",
        "render a.asc --start 20 --frames 9 --scale 3",
        "render --start 90 --frames 30",
    ] {
        let frames = folder.frames(render);
        for name in ["a.gif", "a.apng"] {
            folder.run(&format!("{render} -o {name}"));
            assert!(decoded(&folder, name) == frames, "{render} -o {name}");
        }
    }
}

#[test]
fn a_gif_keeps_256_colours_exactly_and_comes_close_beyond() {
    let folder = Folder::new();
    for (height, tolerance) in [(1, 0), (64, 16)] {
        let picture = image::RgbImage::from_fn(256, height, |x, y| [x as u8, y as u8, 7].into());
        picture.save(folder.path("a.png")).unwrap();
        folder.run("render a.png --frames 2 -o a.gif");
        let shown = &decoded(&folder, "a.gif")[1].pixels;
        let worst = shown.iter().zip(picture.as_raw()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(worst <= tolerance, "a level is {worst} out");
    }
}

#[test]
fn a_png_sequence_holds_the_rendered_frames() {
    let folder = Folder::with("a.asc", MOVING);
    let render = "render a.asc --start 20 --frames 11 --scale 2";
    folder.run(&format!("{render} -o a-%04d.png"));
    for (number, frame) in folder.frames(render).iter().enumerate() {
        let saved = image::open(folder.path(&format!("a-{number:04}.png"))).unwrap().to_rgb8();
        assert!(saved.dimensions() == (640, 512) && *saved == *frame.pixels, "frame {number}");
    }
    assert_eq!(folder.names().len(), 12);
}

#[test]
fn the_built_in_rain_is_one_loop_of_31_pictures_in_124_frames() {
    let folder = Folder::new();
    folder.run("render -o rain.gif");
    let frames = decoded(&folder, "rain.gif");
    assert_eq!((frames.len(), frames.iter().collect::<HashSet<_>>().len()), (124, 31));
    assert!(streams(&folder, "rain.gif").ends_with(",31\n"));
}

#[test]
fn a_still_of_the_built_in_rain_shows_rain() {
    let folder = Folder::new();
    folder.run("render -o rain.png");
    let picture = image::open(folder.path("rain.png")).unwrap().to_rgb8();
    assert!(picture.pixels().collect::<HashSet<_>>().len() > 8);
    assert!(picture.pixels().all(|pixel| pixel[1] >= pixel[0]));
}

#[test]
fn the_loop_of_a_program_starts_after_a_long_set_up_and_has_no_seam() {
    let folder = Folder::with("a.asc", format!("Wait 700\n{MOVING}"));
    let one_loop = folder.frames("render a.asc");
    assert_eq!(one_loop.len(), 42);
    let later = folder.frames("render a.asc --start 1000 --frames 84");
    assert!(later.windows(42).any(|frames| frames == one_loop));
}

#[test]
fn a_program_without_a_loop_asks_for_a_frame_count() {
    let folder = Folder::with("a.asc", "Do : Colour 1,Rnd(4095) : Wait Vbl : Loop");
    assert_mentions(&folder.failure("render a.asc -o a.gif", 1), &["no loop", "--frames"]);
    assert_eq!(folder.names(), ["a.asc"]);
}

#[test]
fn an_export_is_large_enough_for_a_hires_screen_that_opens_later() {
    let folder = Folder::with("a.asc", "Wait 10 : Screen Open 1,640,200,4,Hires");
    let sizes = |arguments| {
        folder
            .frames(arguments)
            .iter()
            .map(|frame| (frame.width, frame.height))
            .collect::<HashSet<_>>()
    };
    assert_eq!(sizes("render a.asc --frames 5"), [(320, 256)].into());
    assert_eq!(sizes("render a.asc --frames 30"), [(640, 512)].into());
    assert_eq!(sizes("render a.asc --frames 30 --view 128,50,100,20"), [(200, 40)].into());
}

#[test]
fn a_file_is_begun_again_when_its_view_turns_hires() {
    let later = "Do : If Timer=20 : Screen Open 1,640,50,4,Hires : Screen 0 : End If :";
    let folder = Folder::with("a.asc", MOVING.replace("Do :", later));
    for (frames, width) in [(10, 100), (40, 200)] {
        let render = format!("render a.asc --view 128,50,100,20 --start 3 --frames {frames}");
        folder.run(&format!("{render} -o a.apng"));
        let shown = decoded(&folder, "a.apng");
        assert!(shown[0].width == width && shown == folder.frames(&render), "{frames}");
        assert_eq!(folder.names(), ["a.apng", "a.asc"]);
    }
}

#[test]
fn too_large_a_frame_is_refused_before_the_program_runs() {
    let folder = Folder::with("a.asc", "Error 23");
    assert_mentions(&folder.failure("render a.asc --scale 28 -o a.gif", 1), &["64 million"]);
}

#[test]
fn one_frame_alone_equals_that_frame_of_a_longer_export() {
    for screen in
        ["Screen Display 0,120,35,,", "Screen Open 1,640,300,4,Hires+Laced : Draw 0,0 To 600,290"]
    {
        let folder =
            Folder::with("a.asc", MOVING.replace("Do :", &format!("{screen} : Screen 0 : Do :")));
        assert!(
            folder.frames("render a.asc --start 40 --frames 1")[0]
                == folder.frames("render a.asc --start 39 --frames 2")[1]
        );
    }
}

#[test]
fn video_is_in_formats_that_browsers_play_and_keeps_its_colours() {
    let folder = Folder::with("a.asc", "Flash Off : Curs Off : Colour 1,$C3");
    for (name, codec) in [("-a:b.mp4", "h264"), ("-a:b.webm", "vp9")] {
        folder.run(&format!("render a.asc --start 5 --frames 4 --output={name}"));
        assert_eq!(
            streams(&folder, &format!("file:{name}")),
            format!("{codec},640,512,yuv420p,4\n")
        );
        let shown = folder.tool("ffmpeg", &format!("-i file:{name} -c:v ppm -f image2pipe -"));
        let colour = Ppm::split(&shown)[0].pixel(320, 256);
        assert!(
            colour.iter().zip([0x00, 0xCC, 0x33]).all(|(a, b)| a.abs_diff(b) < 5),
            "{colour:?}"
        );
    }
}

#[test]
fn sound_goes_into_wav_and_video() {
    let folder = Folder::with("a.asc", "Bell : Wait 100");
    folder.run("render a.asc --frames 25 -o a.wav");
    let samples: Vec<i16> = hound::WavReader::open(folder.path("a.wav"))
        .unwrap()
        .samples()
        .map(Result::unwrap)
        .collect();
    assert_eq!(samples.len(), 48_000);
    assert!(samples.iter().any(|&sample| sample > 1000));
    for (name, codec) in [("a.mp4", "aac"), ("a.webm", "opus")] {
        folder.run(&format!("render a.asc --frames 25 --scale 1 -o {name}"));
        assert_mentions(&streams(&folder, name), &[codec, "yuv420p,25"]);
    }
}

#[test]
fn a_still_of_a_program_is_the_picture_that_it_settles_on() {
    let set_up = "Screen Open 0,320,256,4,Lowres : Flash Off : Cls 0 : Colour 2,$F00 : Wait 20";
    let bar = "Ink 2 : Bar 50,50 To 200,200";
    for rest in [
        bar.to_owned(),
        format!("{bar} : Wait Key"),
        format!("{bar} : Flash 3,\"(FFF,9)(000,9)\" : Curs On : Input A$"),
        format!("Curs Off : Do : Cls 0 : Wait 30 : {bar} : Wait 5 : Loop"),
        format!("Wait 4000 : {bar} : Wait Key"),
        format!("{bar} : Wait 100 : Fade 2 : Wait 50 : Screen Close 0"),
        format!("{bar} : Do : Ink Rnd(3) : Plot Rnd(319),Rnd(40) : Wait Vbl : Loop"),
    ] {
        let folder = Folder::with("a.asc", format!("{set_up}\n{rest}"));
        let note = text(&folder.run("render a.asc -o a.png").stderr);
        let picture = image::open(folder.path("a.png")).unwrap().to_rgb8();
        assert_eq!(picture[(100, 100)].0, [255, 0, 0], "{rest}: {note}");
        let frame = note.split_once("frame ").unwrap().1.split_once(',').unwrap().0;
        folder.run(&format!("render a.asc --start {frame} -o b.png"));
        assert!(folder.read("a.png") == folder.read("b.png"), "{rest}");
        assert!(folder.run("render a.asc --start 0 -o b.png").stderr.is_empty());
        assert!(folder.read("a.png") != folder.read("b.png"), "{rest}");
    }
}

#[test]
fn a_still_of_a_program_that_fails_says_which_frame_can_be_had() {
    let folder = Folder::with("a.asc", "Wait 20 : Print 1/A");
    assert_mentions(&folder.failure("render a.asc -o a.png", 1), &["--start", "Division by zero"]);
    assert_eq!(folder.names(), ["a.asc"]);
}

#[test]
fn an_animation_in_which_nothing_moves_gets_a_hint() {
    let folder = Folder::new();
    image::RgbImage::new(16, 16).save(folder.path("a.png")).unwrap();
    for name in ["a.gif", "a.apng", "a.mp4"] {
        let hint = text(&folder.run(&format!("render a.png -o {name}")).stderr);
        assert_mentions(&hint, &["nothing moves", name, "--cycle"]);
    }
    for arguments in ["render a.png -o b.png", "render --frames 9 -o b.gif"] {
        assert_eq!(text(&folder.run(arguments).stderr), "");
    }
}

#[test]
fn a_fast_apng_has_no_delay_that_browsers_would_stretch() {
    let folder = Folder::new();
    for rate in [100, 240] {
        folder.tool(
            "ffmpeg",
            &format!("-y -f lavfi -i testsrc=s=32x32:r={rate}:d=0.5 -pix_fmt yuv420p in.y4m"),
        );
        folder.run("rain in.y4m --amount 0.5 -o a.apng");
        let delays =
            folder.tool("ffprobe", "-show_entries packet=duration_time -of csv=p=0 a.apng");
        let delays: Vec<f64> = text(&delays).lines().map(|line| line.parse().unwrap()).collect();
        assert!(delays.iter().all(|&seconds| seconds >= 0.011), "{delays:?}");
        assert!((delays.iter().sum::<f64>() - 0.5).abs() < 0.015, "{delays:?}");
    }
}

#[test]
fn a_percent_sign_that_is_no_frame_number_stays_in_the_name() {
    let folder = Folder::new();
    let names = ["100%done.png", "My%20dog.mp4", "My%20dog.png", "a%d.webm"];
    for name in names {
        folder.run(&format!("render --frames 1 --scale 1 -o {name}"));
    }
    assert_eq!(folder.names(), names);
}

#[test]
fn a_shorter_sequence_names_the_older_frames_that_it_leaves() {
    let folder = Folder::with("a-7.png", "not of the pattern");
    assert!(folder.run("render --frames 5 -o a-%02d.png").stderr.is_empty());
    let warning = text(&folder.run("render --frames 2 -o a-%02d.png").stderr);
    assert_mentions(&warning, &["3 older frames", "a-02.png", "a-04.png"]);
    assert_eq!(folder.names().len(), 6);
    let warning = text(&folder.run("convert a-04.png a-%02d.png").stderr);
    assert_mentions(&warning, &["4 older frames", "a-01.png"]);
}

#[test]
fn a_crt_makes_a_scanline_of_each_row() {
    let folder = Folder::new();
    image::RgbImage::from_pixel(32, 256, [128; 3].into()).save(folder.path("a.png")).unwrap();
    for (option, pitch) in [("", 4), ("--scale 3", 3), ("--size 160x1280", 5)] {
        let frame = &folder.frames(&format!("render a.png --crt --frames 1 {option}"))[0];
        assert_eq!((frame.width, frame.height), (32 * pitch, 256 * pitch));
        let green = |y| frame.pixel(49, y)[1];
        assert!(green(100 * pitch) + 30 < green(100 * pitch + pitch / 2));
    }
    assert_mentions(&folder.failure("render --crt -o a.adf", 2), &["--crt"]);
}
