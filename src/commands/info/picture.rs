//! What a picture holds.

use std::time::Duration;

use anyhow::Result;
use iff_ilbm::cycling::{Cell, Cycle, Day, Direction, Gait};
use iff_ilbm::{
    Animation, ChunkId, ColourMode, ColourRange, Compression, Masking, Picture, ViewMode,
    powerpacker,
};
use player::file::InputFile;
use player::picture::{Container, Facts, Opened};
use player::source::picture::load;
use serde_json::{Value, json};

use super::Report;
use crate::host;

const COLOURS_A_LINE: usize = 8;
/// The chunks that hold Latin-1 text, and their labels.
const TEXTS: [(&[u8; 4], &str); 4] =
    [(b"NAME", "name"), (b"AUTH", "author"), (b"(c) ", "copyright"), (b"ANNO", "note")];

pub fn report(file: &InputFile) -> Result<Report> {
    let Opened { animation, facts } = load(file, &host::plain())?;
    let picture = animation.first();
    let mut report = Report::default();
    let format = format_name(file, &animation, facts.container);
    report.add("format", &format, json!({ "format": format }));
    report.shape(picture, &facts);
    if facts.container == Container::Iff {
        report.storage(picture, powerpacker::is_packed(&file.bytes));
    }
    report.timing(&animation);
    report.colours(picture);
    report.day(facts.day.as_ref());
    report.extras(picture, &facts);
    Ok(report)
}

fn format_name(file: &InputFile, animation: &Animation, container: Container) -> String {
    match container {
        Container::Iff if animation.stored_frames() > 1 => ChunkId::ANIM.to_string(),
        Container::Iff => animation.first().form().to_string(),
        Container::Image(format) => format!("{format:?}").to_uppercase(),
        Container::Aseprite => "Aseprite".into(),
        Container::Pcx => "PCX".into(),
        Container::CanvasCycle => "Canvas Cycle".into(),
        Container::LivingWorlds => "Living Worlds".into(),
        Container::Foreign => {
            file.path.extension().unwrap_or_default().to_string_lossy().to_uppercase()
        }
    }
}

impl Report {
    fn shape(&mut self, picture: &Picture, facts: &Facts) {
        let header = picture.header();
        let (width, height, planes) = (header.width, header.height, header.planes);
        let (wide, tall) = picture.pixel_aspect();
        let size = format!("{width}x{height}, pixel aspect {wide}:{tall}");
        let fields = json!({ "width": width, "height": height, "pixel_aspect": [wide, tall] });
        if header.pixels() == 0 {
            self.add("size", "", fields);
            return self.add("mode", "palette only", json!({ "mode": "palette", "planes": 0 }));
        }
        self.add("size", &size, fields);

        let mode = match picture.colour_mode() {
            ColourMode::Indexed => "indexed",
            ColourMode::ExtraHalfBrite => "EHB",
            ColourMode::Ham6 => "HAM6",
            ColourMode::Ham8 => "HAM8",
            ColourMode::Rgb => "RGB",
            ColourMode::Rgba => "RGBA",
        };
        let has = |flag| picture.view_mode.is_some_and(|mode| mode.contains(flag));
        let (hires, interlace) = (has(ViewMode::HIRES), has(ViewMode::LACE));
        let by_line = picture.has_line_palettes();
        let mut text = format!("{mode}, {planes} plane{}", if planes == 1 { "" } else { "s" });
        for (holds, words) in
            [(hires, ", hires"), (interlace, ", interlace"), (by_line, ", palette changes by line")]
        {
            text += if holds { words } else { "" };
        }
        let fields = json!({
            "mode": mode, "planes": planes, "hires": hires, "interlace": interlace,
            "line_palettes": by_line,
        });
        self.add("mode", &text, fields);

        let transparency = match header.masking {
            _ if picture.colour_mode() == ColourMode::Rgba || facts.opacities.is_some() => {
                Some("alpha".into())
            }
            Masking::None => None,
            Masking::Plane => Some("mask".into()),
            Masking::TransparentColour => Some(format!("colour {}", header.transparent_colour)),
            Masking::Lasso => Some(format!("lasso on colour {}", header.transparent_colour)),
        };
        let fields = json!({ "transparency": transparency });
        self.add("transparency", &transparency.unwrap_or_default(), fields);
    }

    fn storage(&mut self, picture: &Picture, is_crunched: bool) {
        let compression = match picture.header().compression {
            _ if picture.header().pixels() == 0 => "none",
            Compression::None => "none",
            Compression::ByteRun1 => "ByteRun1",
            Compression::Vertical => "VDAT",
        };
        let wrapper = if is_crunched { ", in PowerPacker" } else { "" };
        let fields = json!({ "compression": compression, "powerpacker": is_crunched });
        self.add("compression", &format!("{compression}{wrapper}"), fields);
    }

    fn timing(&mut self, animation: &Animation) {
        let durations = animation.loop_durations();
        let frames = durations.len();
        if frames == 1 {
            return self.add("frames", "", json!({ "frames": 1 }));
        }
        let seconds = rounded(durations.iter().sum::<Duration>().as_secs_f64());
        let fields = json!({ "frames": frames, "seconds": seconds });
        self.add("frames", &format!("{frames} in {seconds} s"), fields);
    }

    fn colours(&mut self, picture: &Picture) {
        let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02X}{green:02X}{blue:02X}");
        let palette: Vec<String> = picture.palette().into_iter().map(hex).collect();
        let rows = (0..).step_by(COLOURS_A_LINE).zip(palette.chunks(COLOURS_A_LINE));
        let text: String =
            rows.map(|(first, row)| format!("{first:3}: {}\n", row.join(" "))).collect();
        self.add("palette", &text, json!({ "palette": palette }));

        let (lines, ranges): (String, Vec<Value>) =
            (picture.active_ranges()).map(|(range, cycle)| describe(range.id(), &cycle)).unzip();
        let text = if lines.is_empty() { "none active" } else { &lines };
        self.add("ranges", text, json!({ "ranges": ranges }));

        let (lines, ranges): (String, Vec<Value>) = (picture.idle_ranges())
            .map(|(range, cycle)| match cycle {
                Some(cycle) => describe(range.id(), &cycle),
                None => describe_without_rate(range),
            })
            .unzip();
        self.add("switched off", &lines, json!({ "ranges_off": ranges }));
    }

    fn day(&mut self, day: Option<&Day>) {
        let clock = |at: u32| format!("{:02}:{:02}:{:02}", at / 3600, at / 60 % 60, at % 60);
        let times: Vec<_> = day.into_iter().flat_map(Day::times).map(clock).collect();
        let text = times.first().zip(times.last()).map(|(first, last)| {
            format!("{} palettes from {first} to {last}; that of noon is above", times.len())
        });
        self.add("day", &text.unwrap_or_default(), json!({ "day": times }));
    }

    fn extras(&mut self, picture: &Picture, facts: &Facts) {
        for (id, label) in TEXTS {
            if let Some(bytes) = picture.chunk(ChunkId(*id)) {
                let text: String = bytes.iter().copied().map(char::from).collect();
                let text = text.trim_matches(['\0', ' ', '\n']);
                self.add(label, text, json!({ label: text }));
            }
        }
        let names: Vec<_> = picture.other_chunks.iter().map(|c| c.id.to_string()).collect();
        self.add("other chunks", &names.join(" "), json!({ "other_chunks": names }));
        let warnings: Vec<_> = facts.damage.iter().map(ToString::to_string).collect();
        self.add("", "", json!({ "warnings": warnings }));
    }
}

/// A line and a JSON object for a range that has a rate.
fn describe(id: ChunkId, cycle: &Cycle) -> (String, Value) {
    let registers: Vec<u8> = cycle.registers().collect();
    let (low, high) = (registers.iter().min(), registers.iter().max());
    let is_plain = cycle.cells().iter().all(|cell| matches!(cell, Cell::Register(_)))
        && registers.is_sorted_by(|one, next| one.checked_add(1) == Some(*next));
    let colours = match (low, high) {
        (Some(low), Some(high)) if is_plain => format!("{low}-{high}"),
        _ => format!("{registers:?} in {} cells", cycle.cells().len()),
    };
    let rate = rounded(cycle.rate().steps_per_second());
    let direction = match (cycle.gait(), cycle.direction()) {
        (Gait::PingPong, _) => "ping-pong",
        (Gait::HalfSine, _) => "half sine",
        (Gait::Sine, _) => "sine",
        (_, Direction::Up) => "forward",
        (_, Direction::Down) => "reverse",
    };
    let fields = json!({
        "chunk": id.to_string(), "low": low, "high": high, "registers": registers,
        "cells": cycle.cells().len(), "steps_per_second": rate, "direction": direction,
    });
    (format!("{id} {colours}, {rate} steps a second, {direction}\n"), fields)
}

fn describe_without_rate(range: &ColourRange) -> (String, Value) {
    let (id, registers) = (range.id(), range.registers());
    let ends = [registers.iter().min(), registers.iter().max()];
    let [low, high] = ends.map(|end| end.copied().unwrap_or_default());
    let fields = json!({
        "chunk": id.to_string(), "low": low, "high": high, "registers": registers,
        "cells": registers.len(), "steps_per_second": 0.0, "direction": null,
    });
    (format!("{id} {low}-{high}, no rate\n"), fields)
}

/// To three decimals.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}
