//! Canvas Cycle and Living Worlds scenes.

use iff_ilbm::{Crng, Picture};
use serde_json::{Value, json};

use crate::support::*;

const GREYS: &str = "[[0,0,0],[50,50,50],[100,100,100],[150,150,150]]";

/// A row of four greys. A rate of 2800 takes a step in five frames.
fn scene(range: &str) -> String {
    format!(
        "{{filename:'A.LBM',width:4,height:1,colors:{GREYS},cycles:[{{low:0,high:3,{range}}}],pixels:[\n0,1,2,3]}}"
    )
}

/// Black at 06:00, and the greys at 18:00.
fn living_world() -> String {
    let (base, night) = (scene("rate:2800"), "[[0,0,0],[0,0,0],[0,0,0],[0,0,0]]");
    format!(
        "{{base:{base},palettes:{{a:{{colors:{night}}},'b-1':{{colors:{GREYS},cycles:[]}}}},timeline:{{21600:'a',\"64800\":'b-1'}}}}"
    )
}

fn greys(frame: &Ppm) -> Vec<u8> {
    frame.pixels.iter().step_by(3).copied().collect()
}

/// The place of the black pixel in every fifth frame of one loop.
fn places(range: &str) -> Vec<usize> {
    let frames = Folder::with("a.json", scene(range)).frames("render a.json");
    frames
        .iter()
        .step_by(5)
        .filter_map(|frame| greys(frame).iter().position(|&grey| grey == 0))
        .collect()
}

#[test]
fn every_spelling_gives_the_same_frames() {
    let bare = scene("rate:2800,reverse:0");
    let strict = json!({
        "filename": "}\"{", "width": 4, "height": 1, "pixels": [0, 1, 2, 3], "groups": [{}],
        "colors": serde_json::from_str::<Value>(GREYS).unwrap(),
        "cycles": [{ "low": 0, "high": 3, "rate": 2800.0, "reverse": false }],
    });
    let utf16 = format!("\u{FEFF}{bare}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("{strict:#}"),
        format!("\u{FEFF}{strict:#}\n").replace('\n', "\r\n"),
        format!("CanvasCycle.processImage({bare});\n"),
        format!("/* it's {{ saved }}\n{} */\nvar scene =\n{bare};\n// done", "*".repeat(2000)),
        format!("export default {};", bare.replace("]}", ",],}")),
    ];
    let wanted = Folder::with("a.json", &bare).frames("render a.json");
    assert_eq!((wanted.len(), greys(&wanted[5])), (20, vec![150, 0, 50, 100]));
    for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert!(Folder::with("a.LBM.js", file).frames("render a.LBM.js") == wanted);
    }
}

#[test]
fn a_listing_that_mentions_a_scene_is_still_a_program() {
    for listing in ["Rem a={width:1}\n", "' f({width:1})\nEnd\n", "A$=\"({width:1})\"\n"] {
        Folder::with("a.asc", listing).run("check a.asc");
    }
}

#[test]
fn each_mode_moves_as_in_canvas_cycle() {
    assert_eq!(places("rate:2800,reverse:1"), [0, 1, 2, 3]);
    assert_eq!(places("rate:2800,reverse:2"), [0, 3, 2, 1]);
    assert_eq!(places("rate:2800,reverse:3"), [0, 1, 2, 3, 0, 3, 2, 1]);
    assert_eq!(places("rate:2800,reverse:4"), [1, 1, 1, 0]);
    assert_eq!(places("rate:2800,reverse:5"), [2, 3, 2, 0]);
    assert_eq!(places("rate:0,reverse:9"), [0]);
}

#[test]
fn the_fields_of_later_tools_count() {
    assert_eq!(places("rate:2800,reverse:true"), [0, 3, 2, 1]);
    assert_eq!(places("rate:2800,reverse:1,active:true"), [0, 3, 2, 1]);
    assert_eq!(places("rate:2800,active:false"), [0]);
}

#[test]
fn the_time_of_day_is_noon_unless_it_is_given() {
    let folder = Folder::with("w.js", living_world());
    let at = |options: &str| greys(&folder.frames(&format!("render w.js --frames 1 {options}"))[0]);
    assert_eq!(at(""), [0, 25, 50, 75]);
    assert_eq!(at("--time 18:00"), [0, 50, 100, 150]);
    assert_eq!(at("--time 3:00:00 --start 5"), [37, 0, 12, 25]);

    let notes = text(&folder.run("convert w.js w.iff --time 18:00").stderr);
    assert_mentions(&notes, &["one time of day"]);
    let picture = Picture::read(&folder.read("w.iff")).unwrap();
    assert_eq!(picture.cmap[3], [150; 3]);
    assert_eq!(picture.ranges, [Crng::new(0, 3, 10.0).into()]);

    assert_mentions(&folder.failure("render w.js --time 25:00 -o a.png", 2), &["00:00 to 23:59"]);
    for command in ["render w.iff --time 9:00 -o a.png", "convert w.iff a.png --time 9:00"] {
        assert_mentions(&folder.failure(command, 2), &["--time", "w.iff"]);
    }
}

#[test]
fn a_shadow_that_is_white_all_day_keeps_the_base_picture_s_colour() {
    let white = "{colors:[[255,255,255],[255,255,255]]}";
    let day = format!("palettes:{{a:{white},b:{white}}},timeline:{{0:'a',60:'b'}}");
    let folder = Folder::with("w.js", format!("{{base:{},{day}}}", scene("rate:0")));
    assert_eq!(greys(&folder.frames("render w.js")[0]), [0, 255, 100, 150]);
}

#[test]
fn info_and_convert_tell_of_days_and_swings() {
    let folder = Folder::with("w.js", living_world());
    let info: Value = serde_json::from_str(&folder.stdout("info w.js --json")).unwrap();
    assert_eq!(info["format"], "Living Worlds");
    assert_eq!(info["day"], json!(["06:00:00", "18:00:00"]));
    folder.write("a.json", scene("rate:2800,reverse:3"));
    assert_mentions(
        &folder.stdout("info a.json"),
        &["Canvas Cycle", "0-3, 10 steps a second, ping-pong"],
    );
    assert_mentions(&text(&folder.run("convert a.json a.png").stderr), &["swing"]);
    folder.run("rain a.json --size 64x16 -o rain.png");
}

#[test]
fn a_bad_scene_is_refused_with_its_cause() {
    let good = scene("rate:1");
    let ranges = vec!["{low:0,high:1}"; 256].join(",");
    for (file, cause) in [
        ("{\"name\": \"a package\"}".into(), "no `width`"),
        ("// nothing".into(), "no Canvas Cycle scene"),
        (good[..good.len() - 3].into(), "cut short"),
        (format!("\n\n{}", good.replace("\n0,1", "\n0,256")), "line 4"),
        (good.replace("width:4", "width:5"), "5x1 cannot have 4 pixels"),
        (good.replace("width:4,height:1", "width:60000,height:60000"), "60000"),
        (good.replace("cycles:[", &format!("cycles:[{ranges},")), "257 ranges"),
        (scene("rate:1,reverse:6"), "reverse: 6"),
        (format!("{{a:{}", "[']',/*]*/".repeat(100_000)), "32 deep"),
        (living_world().replace(":'a'", ":'c'"), "palette \"c\""),
        (living_world().replace("21600", "noon"), "\"noon\""),
    ] {
        let message = Folder::with("a.json", file).failure("info a.json", 1);
        assert_mentions(&message, &["a.json", cause]);
    }
}
