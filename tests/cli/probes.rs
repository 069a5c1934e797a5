//! Small programs beside what real AMOS Professional gave for them, as text and tokenised.

use std::fs;
use std::path::Path;

use image::RgbImage;
use image::imageops::{self, FilterType};

use crate::support::{Folder, Ppm, text};

/// By then every probe has reached its steady picture.
const PHOTO: &str = "render --start 1500 --frames 1 --view 112,30,340,280 -o -";
const LOG: &str = "run --frames 5000";
/// What real AMOS logged and what we give on purpose; the probes' README says why.
const DELIBERATE: [(&str, &str); 2] = [
    ("Min('ab','abc'): abc", "Min('ab','abc'): ab"),
    ("0070777\r\n0350304000000777", "0070111\r\n0350304000000111"),
];

fn check_group(group: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/probes").join(group);
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let listings: Vec<_> =
        paths.filter(|path| path.extension().unwrap_or_default() == "asc").collect();
    assert!(!listings.is_empty());
    let programs =
        listings.iter().flat_map(|listing| [listing.clone(), listing.with_extension("AMOS")]);
    let mut faults: Vec<_> = programs
        .filter_map(|path| Some(format!("{}: {}", path.display(), check(&path).err()?)))
        .collect();
    faults.sort();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn check(program: &Path) -> Result<(), String> {
    let (folder, photo) = (Folder::new(), program.with_extension("png"));
    let job = if photo.exists() { PHOTO } else { LOG };
    let output =
        folder.command(&format!("{job} --speed max --save-dir .")).arg(program).output().unwrap();
    if !output.status.success() {
        return Err(text(&output.stderr));
    }
    if photo.exists() {
        compare_frame(Ppm::split(&output.stdout).remove(0), &image::open(photo).unwrap().to_rgb8())
    } else {
        let real = latin1(&fs::read(program.with_extension("txt")).unwrap());
        let ours = DELIBERATE.iter().fold(real, |log, (real, ours)| log.replace(real, ours));
        compare_log(&folder, &ours)
    }
}

/// The real picture has a column for each hires pixel and a row for each line.
fn compare_frame(frame: Ppm, real: &RgbImage) -> Result<(), String> {
    let frame = RgbImage::from_raw(frame.width as u32, frame.height as u32, frame.pixels).unwrap();
    let frame = imageops::resize(&frame, real.width(), real.height(), FilterType::Nearest);
    match real.enumerate_pixels().find(|&(x, y, pixel)| frame[(x, y)] != *pixel) {
        Some((x, y, pixel)) => {
            Err(format!("pixel {x},{y} is {:?}, not {:?}", frame[(x, y)].0, pixel.0))
        }
        None => Ok(()),
    }
}

fn compare_log(folder: &Folder, real: &str) -> Result<(), String> {
    let mut files = walkdir::WalkDir::new(folder.path("")).into_iter().flatten();
    let log = files.find(|file| file.file_name() == "out.txt").ok_or("it wrote no out.txt")?;
    let log = latin1(&fs::read(log.path()).unwrap());
    match log.lines().zip(real.lines()).find(|(ours, real)| ours != real) {
        Some((ours, real)) => Err(format!("it logged {ours:?}, not {real:?}")),
        None if log != real => Err("the log ends differently".into()),
        None => Ok(()),
    }
}

fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

#[test]
fn language() {
    check_group("language");
}

#[test]
fn machine_code() {
    check_group("machine-code");
}

#[test]
fn system() {
    check_group("system");
}

#[test]
fn craft() {
    check_group("craft");
}

#[test]
fn ldos() {
    check_group("ldos");
}

#[test]
fn screens() {
    check_group("screens");
}

#[test]
fn palette() {
    check_group("palette");
}

#[test]
fn copper() {
    check_group("copper");
}

#[test]
fn drawing() {
    check_group("drawing");
}

#[test]
fn objects() {
    check_group("objects");
}

#[test]
fn edges() {
    check_group("edges");
}

#[test]
fn turbo() {
    check_group("turbo");
}

#[test]
fn tome() {
    check_group("tome");
}

#[test]
fn amcaf() {
    check_group("amcaf");
}

#[test]
fn musicraft() {
    check_group("musicraft");
}
