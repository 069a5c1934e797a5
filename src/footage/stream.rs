//! Reads ffprobe's report of a file.

use std::cmp::Reverse;

use player::rate::Rate;
use serde_json::Value;

use super::Colours;
use super::pace::Pace;

/// How ffmpeg's pixel formats with alpha begin.
const WITH_ALPHA: [&str; 8] = ["rgba", "bgra", "argb", "abgr", "yuva", "gbrap", "ya", "pal8"];
const EIGHT_BIT_YUV: [&str; 3] = ["yuv420p", "yuv422p", "yuv444p"];
/// Their standards say BT.601, whatever the size.
const ALWAYS_BT601: [&str; 4] = ["mjpeg", "webp", "vp8", "theora"];
/// The formats whose timestamps may begin anywhere and jump.
const FLOATING_START: [&str; 6] = ["mpegts", "mpeg", "ogg", "hls", "dhav", "live_flv"];

/// The video stream of a file that a player would show.
#[derive(Clone, Copy, Debug)]
pub struct Stream {
    pub index: u64,
    /// Upright, and in square pixels.
    pub size: [u32; 2],
    pub pace: Pace,
    /// The seconds from the start of the file to the first picture.
    pub lead: f64,
    /// The seconds from the start of the file to the stated end of the last picture.
    pub seconds: Option<f64>,
    /// About how long the file lasts, which Matroska and WebM state in place of that.
    pub file_seconds: Option<f64>,
    /// How many of the packets in the report can be decoded on their own.
    pub key_frames: usize,
    pub has_floating_start: bool,
    /// Whether it stores brightness in bytes from 16 to 235, as most video does.
    pub has_studio_range: bool,
    /// ffmpeg's name for the matrix that players assume, where the file states none.
    pub matrix: Option<&'static str>,
    pub colours: Colours,
    pub has_alpha: bool,
    /// The decoder to ask for, where ffmpeg's own would drop the alpha.
    pub alpha_decoder: Option<&'static str>,
    pub sound: Option<Track>,
    pub is_still: bool,
}

/// The sound track that a player would choose.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub index: u64,
    pub channels: u64,
}

impl Stream {
    /// What the report must show.
    pub const ENTRIES: &str = "format=format_name,start_time,duration:\
        stream_disposition=attached_pic,default:stream_side_data_list:stream_tags=alpha_mode:\
        stream=index,codec_type,codec_name,width,height,pix_fmt,sample_aspect_ratio,\
        color_range,color_space,color_transfer,color_primaries,\
        r_frame_rate,avg_frame_rate,start_time,duration,channels:\
        packet=stream_index,pts_time,dts_time,duration_time,flags";

    /// `None` if the file has no picture.
    pub fn from_report(report: &Value) -> Option<Self> {
        // ffmpeg offers to play a text file as a film of a terminal.
        let format = report["format"]["format_name"].as_str().filter(|&name| name != "tty")?;
        let of_type = |kind: &'static str| {
            list(&report["streams"]).filter(move |stream| stream["codec_type"] == kind)
        };
        let is_default = |stream: &Value| stream["disposition"]["default"] == 1;
        let moves = |stream: &Value| packets_of(stream, report).nth(1).is_some();
        let video = of_type("video")
            .filter(|stream| stream["disposition"]["attached_pic"] != 1)
            .min_by_key(|stream| Reverse((moves(stream), is_default(stream))))?;
        let sound = of_type("audio")
            .filter(|stream| stream["channels"].as_u64() > Some(0))
            .min_by_key(|stream| Reverse(is_default(stream)));

        let pixel_format = video["pix_fmt"].as_str()?;
        let name = |key: &str| video[key].as_str().unwrap_or("unknown");
        let colours = Colours::named(name("color_transfer"), name("color_primaries"));
        let alpha_decoder = alpha_decoder(video);
        let starts = number(&video["start_time"]).zip(number(&report["format"]["start_time"]));
        let lead = starts.map_or(0.0, |(picture, file)| (picture - file).max(0.0));
        let is_lone_picture = packets_of(video, report).count() == 1 && sound.is_none();
        let is_key = |packet: &&Value| packet["flags"].as_str().is_some_and(|it| it.contains('K'));
        Some(Self {
            index: video["index"].as_u64()?,
            size: upright_size(video)?,
            pace: pace(video, report),
            lead,
            seconds: number(&video["duration"]).map(|seconds| lead + seconds),
            file_seconds: number(&report["format"]["duration"]),
            key_frames: packets_of(video, report).filter(is_key).count(),
            has_floating_start: FLOATING_START.contains(&format),
            has_studio_range: EIGHT_BIT_YUV.contains(&pixel_format) && video["color_range"] != "pc",
            matrix: assumed_matrix(video),
            colours,
            has_alpha: alpha_decoder.is_some()
                || WITH_ALPHA.iter().any(|start| pixel_format.starts_with(start)),
            alpha_decoder,
            sound: sound.and_then(|sound| {
                Some(Track {
                    index: sound["index"].as_u64()?,
                    channels: sound["channels"].as_u64()?,
                })
            }),
            is_still: format == "image2" || format.ends_with("_pipe") || is_lone_picture,
        })
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn packets_of<'a>(stream: &'a Value, report: &'a Value) -> impl Iterator<Item = &'a Value> {
    list(&report["packets"]).filter(|packet| packet["stream_index"] == stream["index"])
}

fn upright_size(video: &Value) -> Option<[u32; 2]> {
    let (across, down) = ratio(&video["sample_aspect_ratio"]).unwrap_or((1, 1));
    let width = (video["width"].as_f64()? * f64::from(across) / f64::from(down)).round() as u32;
    let height = video["height"].as_f64()? as u32;
    let degrees = list(&video["side_data_list"]).find_map(|data| data["rotation"].as_i64());
    let on_its_side = degrees.is_some_and(|degrees| degrees.rem_euclid(180) == 90);
    Some(if on_its_side { [height, width] } else { [width, height] })
}

/// Players take untagged video that is larger than PAL for BT.709, but ffmpeg for BT.601.
fn assumed_matrix(video: &Value) -> Option<&'static str> {
    let is_tagged = video["color_space"].as_str().is_some_and(|name| name != "unknown");
    if is_tagged || ALWAYS_BT601.iter().any(|&codec| video["codec_name"] == codec) {
        return None;
    }
    if video["color_primaries"] == "bt2020" {
        return Some("bt2020");
    }
    (video["width"].as_u64()? >= 1280 || video["height"].as_u64()? > 576).then_some("bt709")
}

/// WebM keeps alpha beside the picture, where only libvpx looks.
fn alpha_decoder(video: &Value) -> Option<&'static str> {
    let mut tags = video["tags"].as_object()?.iter();
    tags.find(|(name, value)| name.eq_ignore_ascii_case("alpha_mode") && *value == "1")?;
    match video["codec_name"].as_str()? {
        "vp8" => Some("libvpx"),
        "vp9" => Some("libvpx-vp9"),
        _ => None,
    }
}

fn pace(video: &Value, report: &Value) -> Pace {
    let stated: Vec<_> = (["r_frame_rate", "avg_frame_rate"].iter())
        .filter_map(|&key| ratio(&video[key]).map(|(frames, seconds)| Rate { frames, seconds }))
        .collect();
    let times = |key: &str| -> Option<Vec<f64>> {
        packets_of(video, report).map(|packet| number(&packet[key])).collect()
    };
    let from_durations = || {
        let start = |now: &mut f64, seconds| Some(std::mem::replace(now, *now + seconds));
        Some(times("duration_time")?.into_iter().scan(0.0, start).collect())
    };
    // AVI knows only when each picture is decoded, and a bare stream only how long it lasts.
    let times = times("pts_time").or_else(|| times("dts_time")).or_else(from_durations);
    let last = packets_of(video, report).last();
    Pace::of(
        times.unwrap_or_default(),
        last.and_then(|packet| number(&packet["duration_time"])),
        &stated,
    )
}

fn number(value: &Value) -> Option<f64> {
    value.as_str()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads `30000/1001` or `16:15`. A zero means that it is unknown.
fn ratio(value: &Value) -> Option<(u32, u32)> {
    let (above, below) = value.as_str()?.split_once(['/', ':'])?;
    let (above, below) = (above.parse().ok()?, below.parse().ok()?);
    (above > 0 && below > 0).then_some((above, below))
}
