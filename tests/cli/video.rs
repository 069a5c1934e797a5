//! Video as people have it: its timing, colours, sound and names. ffmpeg makes each input.

use image::{Rgb, RgbImage, RgbaImage};

use crate::support::{Folder, Ppm, assert_mentions, text};

fn made(name: &str, arguments: &str) -> Folder {
    let folder = Folder::new();
    folder.tool("ffmpeg", &format!("{arguments} {name}"));
    folder
}

fn entries(folder: &Folder, wanted: &str, name: &str) -> String {
    text(&folder.tool("ffprobe", &format!("-of csv=p=0 -show_entries {wanted} {name}")))
}

fn untouched(folder: &Folder, name: &str) -> RgbaImage {
    folder.run(&format!("rain {name} --amount 0 -o out.png"));
    image::open(folder.path("out.png")).unwrap().into_rgba8()
}

#[track_caller]
fn assert_near(got: &[u8], wanted: &[u8], tolerance: u8) {
    let is_near = got.iter().zip(wanted).all(|(got, wanted)| got.abs_diff(*wanted) <= tolerance);
    assert!(is_near, "{got:?} is not {wanted:?}");
}

/// How many frames each picture lasts.
fn runs(frames: &[Ppm]) -> Vec<usize> {
    frames.chunk_by(Ppm::eq).map(<[_]>::len).collect()
}

/// The sound at 8000 samples a second, from the start of the file.
fn sound(folder: &Folder, name: &str) -> Vec<u8> {
    folder.tool("ffmpeg", &format!("-i {name} -af aresample=8000:first_pts=0 -ac 1 -f u8 -"))
}

fn gif_with_delays(hundredths: &[u16]) -> Folder {
    let mut bytes = Vec::new();
    let mut encoder = gif::Encoder::new(&mut bytes, 64, 64, &[]).unwrap();
    for (number, &delay) in (1..).zip(hundredths) {
        let frame = gif::Frame::from_rgb(64, 64, &[number * 40; 64 * 64 * 3]);
        encoder.write_frame(&gif::Frame { delay, ..frame }).unwrap();
    }
    drop(encoder);
    Folder::with("in.gif", bytes)
}

#[test]
fn each_picture_keeps_its_own_time() {
    for delays in [&[10, 10, 10, 200][..], &[100, 10, 10], &[100, 100], &[3, 7, 13, 50], &[4; 4]] {
        let folder = gif_with_delays(delays);
        let all = folder.frames("rain in.gif --amount 0");
        let frame_time = f64::from(delays.iter().sum::<u16>()) / all.len() as f64;
        let shown: Vec<_> = runs(&all).iter().map(|&frames| frames as f64 * frame_time).collect();
        let is_right =
            shown.iter().zip(delays).all(|(got, &own)| (got - f64::from(own)).abs() < 2.0);
        assert!(shown.len() == delays.len() && is_right, "{shown:?} for {delays:?}");
        assert!(frame_time < 4.2, "{delays:?}");
        assert!(folder.frames("rain in.gif --amount 0 --start 2") == all[2..], "{delays:?}");
    }
}

#[test]
fn the_rain_moves_on_over_a_held_picture() {
    let frames = gif_with_delays(&[10, 10, 100]).frames("rain in.gif --cell-size 72 --speed 5");
    assert!(runs(&frames).len() > 30);
}

#[test]
fn a_varying_rate_loses_no_picture() {
    // Half a second at 60 a second, and then six pictures in three seconds.
    let source = "-f lavfi -i testsrc=s=64x64:r=60:d=3.5,select=lt(n\\,30)+not(mod(n\\,30))";
    let folder = made("in.mkv", &format!("{source} -c:v ffv1"));
    let runs = runs(&folder.frames("rain in.mkv --amount 0"));
    assert_eq!((runs.len(), &runs[..30], &runs[30..35]), (36, &[1; 30][..], &[30; 5][..]));
}

#[test]
fn a_recording_that_states_no_rate_gets_its_real_one() {
    let picked = "select=eq(mod(n\\,100)\\,0)+eq(mod(n\\,100)\\,31)+eq(mod(n\\,100)\\,68)";
    let folder =
        made("in.mkv", &format!("-f lavfi -i testsrc=s=32x32:r=1000:d=1,{picked} -c:v ffv1"));
    folder.run("rain in.mkv -o out.mp4");
    assert_eq!(entries(&folder, "stream=r_frame_rate,nb_frames", "out.mp4"), "30/1,30\n");
}

#[test]
fn a_video_that_changes_size_keeps_its_time() {
    let folder = Folder::new();
    let parts = ["64x48", "128x96"].map(|size| {
        folder.tool("ffmpeg", &format!("-f lavfi -i testsrc=s={size}:d=0.4 -c:v mjpeg -f mjpeg -"))
    });
    folder.write("in.mjpeg", parts.concat());
    folder.tool("ffmpeg", "-f mjpeg -i in.mjpeg -c copy in.mkv");
    let all = folder.frames("rain in.mkv --amount 0");
    // ffmpeg may drop the picture before the change.
    assert!(all.len() == 20 && runs(&all).len() >= 19, "{:?}", runs(&all));
    assert!(folder.frames("rain in.mkv --amount 0 --start 5") == all[5..]);
}

#[test]
fn hdr_and_wide_gamuts_come_out_in_their_colours() {
    // Each signal is the colour 200,40,40 of sRGB, in BT.2020 with white at 203 nits.
    for (transfer, signal) in
        [("arib-std-b67", [156, 65, 47]), ("smpte2084", [122, 80, 67]), ("bt709", [164, 69, 49])]
    {
        let folder = Folder::new();
        RgbImage::from_pixel(32, 32, Rgb(signal)).save(folder.path("in.png")).unwrap();
        let filters = format!(
            "scale=out_color_matrix=bt2020,format=yuv444p10le,\
             setparams=colorspace=bt2020nc:color_primaries=bt2020:color_trc={transfer}"
        );
        let tags = format!("-colorspace bt2020nc -color_primaries bt2020 -color_trc {transfer}");
        for frames in [1, 3] {
            let output = format!("-frames:v {frames} -c:v ffv1 in.mkv");
            folder.tool("ffmpeg", &format!("-y -loop 1 -i in.png -vf {filters} {tags} {output}"));
            assert_near(&untouched(&folder, "in.mkv")[(9, 9)].0, &[200, 40, 40], 6);
        }
    }
}

#[test]
fn untagged_video_has_the_matrix_of_its_size() {
    for (size, matrix) in [("1280x720", "bt709"), ("720x1280", "bt709"), ("720x576", "bt601")] {
        let filters = format!(
            "format=rgb24,scale=out_color_matrix={matrix},format=yuv420p,setparams=colorspace=unknown"
        );
        let folder = made("in.y4m", &format!("-f lavfi -i color=0x20C040:{size}:d=0.08,{filters}"));
        assert_near(&untouched(&folder, "in.y4m")[(9, 9)].0, &[0x20, 0xC0, 0x40], 4);
    }
}

#[test]
fn webm_keeps_its_transparency_in_and_out() {
    for codec in ["libvpx -auto-alt-ref 0", "libvpx-vp9"] {
        let source = "-f lavfi -i color=red:32x32:d=0.12,format=rgba,pad=64:32:color=black@0";
        let folder = made("in.webm", &format!("{source} -pix_fmt yuva420p -c:v {codec}"));
        folder.run("rain in.webm --amount 0 -o again.webm");
        for name in ["in.webm", "again.webm"] {
            let picture = untouched(&folder, name);
            assert_near(&[picture[(8, 8)][3], picture[(56, 8)][3]], &[255, 0], 4);
        }
        assert_mentions(&text(&folder.run("rain in.webm -o a.mp4").stderr), &["over black"]);
    }
}

#[test]
fn sound_stays_in_step_whichever_stream_starts_first() {
    // A flash and a beep come together, two seconds in.
    for (name, picture_start, sound_start) in [("in.ts", 1, 0), ("in.ts", 0, 1), ("in.mkv", 1, 0)] {
        let picture =
            format!("color=black:64x64:25:d=3,negate=enable=gte(t\\,2),trim=start={picture_start}");
        let beep = format!("aevalsrc=gte(t\\,2)*sin(3000*t):d=3,atrim=start={sound_start}");
        let sources = format!("-copyts -f lavfi -i {picture} -f lavfi -i {beep}");
        let folder = made(name, &format!("{sources} -c:v mpeg2video -c:a mp2"));
        for (start, seconds) in [(0, 2.0), (40, 0.4)] {
            folder.run(&format!("rain {name} --amount 0 --start {start} -o out.mp4"));
            let light = folder.tool("ffmpeg", "-i out.mp4 -s 2x2 -pix_fmt gray -f rawvideo -");
            let flash = light.iter().position(|&level| level > 128).unwrap() as f64 / 100.0;
            let beep = sound(&folder, "out.mp4").iter().position(|&level| level > 170).unwrap();
            let (beep, case) = (beep as f64 / 8000.0, (name, picture_start, start));
            assert!((flash - seconds).abs() < 0.05, "{case:?}: flash at {flash}");
            assert!((flash - beep).abs() < 0.04, "{case:?}: flash at {flash}, beep at {beep}");
        }
    }
}

#[test]
fn the_default_sound_track_is_taken() {
    let sources =
        "-f lavfi -i testsrc=s=32x32:d=0.4 -f lavfi -i anullsrc=d=0.4 -f lavfi -i sine=d=0.4";
    let tracks = "-map 0 -map 1 -map 2 -disposition:a:0 0 -disposition:a:1 default";
    let folder = made("in.mkv", &format!("{sources} {tracks} -c:v ffv1 -c:a flac"));
    for name in ["out.mp4", "out.webm"] {
        folder.run(&format!("rain in.mkv -o {name}"));
        assert!(sound(&folder, name).iter().any(|&level| level > 135), "{name}");
    }
}

#[test]
fn sound_has_a_layout_that_players_know() {
    for (own, written) in [("5.1(side)", "5.1"), ("quad", "5.1"), ("mono", "mono")] {
        let sources =
            format!("-f lavfi -i testsrc=s=32x32:d=0.4 -f lavfi -i anullsrc=cl={own}:d=0.4");
        let folder = made("in.mkv", &format!("{sources} -c:v ffv1 -c:a ac3"));
        folder.run("rain in.mkv -o out.mp4");
        assert_eq!(
            entries(&folder, "stream=channel_layout -select_streams a", "out.mp4").trim(),
            written
        );
    }
}

#[test]
fn a_percent_sign_in_an_input_is_part_of_its_name() {
    for (ending, options, count) in [
        ("tga", "-frames:v 1", 5),
        ("sgi", "-frames:v 1", 5),
        ("gif", "", 3),
        ("png", "-f apng", 3),
        ("mp4", "", 3),
    ] {
        let plain = format!("in.{ending}");
        let folder = made(&plain, &format!("-f lavfi -i testsrc=s=32x32:d=0.12 {options}"));
        let frames = |name: &str| folder.frames(&format!("rain {name} --amount 0 --frames 5"));
        assert_eq!(frames(&plain).len(), count, "{plain}");
        for name in ["My%20dog", "100%d/a", "a%d"].map(|stem| format!("{stem}.{ending}")) {
            folder.write(&name, folder.read(&plain));
            assert!(frames(&name) == frames(&plain), "{name}");
        }
    }
}

#[test]
#[cfg(unix)]
fn mp4_is_written_by_an_ffmpeg_without_libx264() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, tools) = (Folder::new(), Folder::new());
    let script = "#!/bin/sh\ncase \"$*\" in *264*) echo Unknown encoder >&2; exit 1;; esac\n\
        PATH=${PATH#*:} exec ffmpeg \"$@\"\n";
    tools.write("ffmpeg", script);
    std::fs::set_permissions(tools.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", tools.path("").display(), std::env::var("PATH").unwrap());
    let mut command = folder.command("rain --size 64x64 --frames 3 -o out.mp4");
    assert_mentions(&text(&command.env("PATH", path).output().unwrap().stderr), &["H.264", "VP9"]);
    assert_eq!(entries(&folder, "stream=codec_name,nb_frames", "out.mp4"), "vp9,3\n");
}
