//! `bank`, and `convert` and `info` of banks.

use std::io::Cursor;

use amos_runtime::banks::{ImageSet, SavedBank, SavedPicture};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use image::{Rgba, RgbaImage};

use crate::support::{Folder, assert_mentions, text};

const CLEAR: [u8; 4] = [0; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const RED: [u8; 4] = [255, 0, 0, 255];

fn draw(folder: &Folder, name: &str, size: (u32, u32), pixel: impl Fn(u32, u32) -> [u8; 4]) {
    RgbaImage::from_fn(size.0, size.1, |x, y| Rgba(pixel(x, y))).save(folder.path(name)).unwrap();
}

/// Three cells of 20x10, each with a black and a red pixel further right than the last, and a
/// clear fourth.
fn sheet(x: u32, y: u32) -> [u8; 4] {
    let cell = x / 20 + y / 10 * 2;
    match ((x % 20).wrapping_sub(cell), y % 10) {
        (3, 4) if cell < 3 => BLACK,
        (4, 5) if cell < 3 => RED,
        _ => CLEAR,
    }
}

fn banks(folder: &Folder, name: &str) -> Vec<SavedBank> {
    SavedBank::all_in(&folder.read(name)).unwrap()
}

fn images(folder: &Folder, name: &str) -> ImageSet {
    banks(folder, name)[0].images().unwrap()
}

fn wav(channels: u16, sample_rate: u32, bits_per_sample: u16, is_float: bool) -> Vec<u8> {
    let sample_format = if is_float { SampleFormat::Float } else { SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate, bits_per_sample, sample_format };
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for at in 0..sample_rate / 10 * u32::from(channels) {
        let turns = f64::from(at / u32::from(channels)) * 440.0 / f64::from(sample_rate);
        let value = libm::sin(turns * std::f64::consts::TAU) / 2.0;
        match is_float {
            true => writer.write_sample(value as f32).unwrap(),
            false => writer
                .write_sample((value * (1u64 << (bits_per_sample - 1)) as f64) as i32)
                .unwrap(),
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

#[test]
fn a_sheet_and_its_background_show_in_their_own_colours() {
    let listing = "Unpack 10 To 0 : Hide : Paste Bob 0,0,1 : Bob 1,100,50,3 : Wait 0";
    let folder = Folder::with("a.asc", listing);
    draw(&folder, "sheet.png", (40, 20), sheet);
    let sky = |_, y| [0, (y / 17 * 17) as u8, 255, 255];
    draw(&folder, "sky.png", (320, 256), sky);
    folder.run("bank sheet.png --cell 20x10 --hot-spot centre --background sky.png -o a.abk");
    assert_mentions(
        &folder.stdout("info a.abk"),
        &["3 images in 32 colours", "image 3: 32x10, 5 planes, hot spot 10,5", "320x256 in 32"],
    );
    folder.run("build a.asc --bank a.abk -o a.AMOS");
    let frame = folder.frames("render a.AMOS --start 200 --frames 1").remove(0);
    for (x, y) in (0..320).flat_map(|x| (0..256).map(move |y| (x, y))) {
        let [expected @ .., _] = match (x, y) {
            (3, 4) | (95, 49) => BLACK,
            (4, 5) | (96, 50) => RED,
            _ => sky(x, y),
        };
        assert_eq!(frame.pixel(x as usize, y as usize), expected, "{x},{y}");
    }
}

#[test]
fn images_come_back_from_png_and_iff_as_the_same_bank() {
    let folder = Folder::new();
    draw(&folder, "sheet.png", (40, 20), sheet);
    folder.run("bank sheet.png --cell 20x10 --hot-spot -2,7 --trim -o a.abk");
    let third = &images(&folder, "a.abk").images[2];
    assert_eq!((third.width, third.height, third.hot_spot), (16, 2, (-7, 3)));
    for ending in ["png", "iff"] {
        folder.run(&format!("convert a.abk bob-%04d.{ending}"));
        let names: Vec<_> = (1..=3).map(|number| format!("bob-{number:04}.{ending}")).collect();
        folder.run(&format!("bank {} -o b.abk", names.join(" ")));
        assert!(folder.read("a.abk") == folder.read("b.abk"), "{ending}");
    }
    let first = image::open(folder.path("bob-0001.png")).unwrap().into_rgba8();
    assert_eq!([(0, 0), (1, 1)].map(|(x, y)| first[(x, y)].0), [BLACK, RED]);
    assert_eq!(first[(1, 0)].0[3], 0);
    assert_mentions(&folder.failure("convert a.abk one.png", 2), &["3 files", "%04d"]);
    assert_mentions(&folder.failure("convert a.abk a.wav", 1), &["nothing", "1: Sprites"]);
}

#[test]
fn a_key_colour_is_clear_and_a_given_palette_is_kept() {
    let folder = Folder::new();
    draw(&folder, "a.png", (16, 1), |x, _| [[255, 0, 255, 255], BLACK, RED][x as usize % 3]);
    folder.run("bank a.png --transparent f0f -o a.abk");
    let set = images(&folder, "a.abk");
    assert_eq!((&set.images[0].pixels[..3], &set.palette[1..3]), (&[0, 1, 2][..], &[0, 0xF00][..]));
    draw(&folder, "b.png", (16, 1), |_, _| [200, 0, 0, 255]);
    let output = folder.run("bank b.png --icons --palette a.abk -o b.abk");
    assert_mentions(&text(&output.stderr), &["b.png: its colours are reduced"]);
    let icons = images(&folder, "b.abk");
    assert_eq!((icons.palette, &icons.images[0].pixels[..]), (set.palette, &[2; 16][..]));
}

#[test]
fn a_packed_picture_is_what_spack_makes_of_it() {
    let listing = "Load Iff \"a.iff\",0 : Spack 0 To 10 : Bsave \"out\",Start(10) To Start(10)+Length(10)\n\
                   Load \"a.abk\",11 : Print Length(10)=Length(11);\n\
                   For N=0 To Length(10)-1 : Add D,Abs(Peek(Start(10)+N)-Peek(Start(11)+N)) : Next : Print D";
    let folder = Folder::with("a.asc", listing);
    folder.write("a.iff", art::falls_picture().to_ilbm());
    folder.run("bank a.iff -o a.abk");
    assert_eq!(folder.stdout("run a.asc --speed max --save-dir saves"), "-1 0\n");
    folder.run("convert a.abk back.png");
    let back = image::open(folder.path("back.png")).unwrap().into_rgb8().into_raw();
    assert!(back == iff_ilbm::Picture::read(&folder.read("a.iff")).unwrap().to_rgb());
    draw(&folder, "photo.png", (330, 200), |x, y| [x as u8, y as u8, 99, 255]);
    for (option, depth, is_ham) in
        [("", 5, false), ("--ham6", 6, true), ("--resolution hires", 4, false)]
    {
        folder.run(&format!("bank photo.png {option} -o b.abk"));
        let format = SavedPicture::in_bank(&banks(&folder, "b.abk")[0]).unwrap().format;
        assert_eq!((format.width, format.depth, format.mode.ham), (336, depth, is_ham));
    }
}

#[test]
fn every_usual_wav_gives_the_same_tone() {
    let mut piped = wav(1, 22050, 16, false);
    piped[40..44].fill(0xFF);
    let files = [
        (wav(1, 8000, 8, false), 8000),
        (wav(2, 44100, 16, false), 22050),
        (wav(6, 48000, 24, false), 24000),
        (wav(2, 96000, 32, true), 24000),
        (piped, 22050),
    ];
    let folder = Folder::new();
    files
        .iter()
        .enumerate()
        .for_each(|(index, (file, _))| folder.write(&format!("{index}.wav"), file));
    folder.run("bank 0.wav 1.wav 2.wav 3.wav 4.wav -o a.abk");
    assert_mentions(
        &folder.stdout("info a.abk"),
        &["sample 2: \"1\", 2206 bytes at 22050 Hz, 0.10 s"],
    );
    folder.run("convert a.abk s-%04d.wav");
    for (number, (_, rate)) in (1..).zip(files) {
        let reader = WavReader::open(folder.path(&format!("s-{number:04}.wav"))).unwrap();
        assert_eq!(reader.spec().sample_rate, rate);
        for (at, value) in reader.into_samples::<i8>().enumerate().take(700).skip(50) {
            let expected =
                64.0 * libm::sin(at as f64 * 440.0 / f64::from(rate) * std::f64::consts::TAU);
            assert!((f64::from(value.unwrap()) - expected).abs() < 1.5, "{number} at {at}");
        }
    }
    folder.write("a.asc", "Sam Play 2 : Wait 10");
    folder.run("build a.asc --bank a.abk -o a.AMOS");
    folder.run("render a.AMOS --frames 20 -o heard.wav");
    let heard = WavReader::open(folder.path("heard.wav")).unwrap().into_samples::<i16>();
    assert!(heard.flatten().any(|value| value > 4000));
}

#[test]
fn a_song_of_amos_becomes_a_module_that_loops_where_it_does() {
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>();
    // One instrument of 4 words that loops over its last 3, at volume 48.
    let record = words(&[1, 0, 34, 0, 36, 4, 3, 48, 4]);
    let instruments =
        [&record[..], b"Flute\0\0\0\0\0\0\0\0\0\0\0", &[1, 2, 3, 4, 5, 6, 7, 8]].concat();
    // Voice 0 repeats pattern 0, and the others have nothing.
    let songs = [
        &words(&[1, 0, 6, 28, 32, 32, 32, 17, 0])[..],
        b"Tune\0\0\0\0\0\0\0\0\0\0\0\0",
        &words(&[0, 0xFFFE, 0xFFFF]),
    ]
    .concat();
    let patterns =
        words(&[1, 10, 0, 0, 0, 0x8814, 0x8900, 428, 0x9002, 0x8310, 214, 0x9001, 0x8000]);
    let offsets = [16, 16 + instruments.len(), 16 + instruments.len() + songs.len(), 0];
    let offsets = offsets.map(|offset| (offset as u32).to_be_bytes()).concat();
    let contents = [b"Music   ", &offsets[..], &instruments, &songs, &patterns].concat();
    let file = [b"AmBk\0\x03\0\0\x80\0\0", &[contents.len() as u8][..], &contents].concat();
    let folder = Folder::with("a.abk", file);
    folder.run("convert a.abk a.mod");
    let module = folder.read("a.mod");
    assert_eq!((&module[..5], &module[20..26]), (&b"Tune\0"[..], &b"Flute\0"[..]));
    assert_eq!(module[42..50], words(&[4, 48, 1, 3]));
    assert_eq!((module[950], &module[1080..1084]), (1, &b"M.K."[..]));
    // Tempo 20 is 5 ticks a row at 125 beats. The third row sets the volume and ends the pattern.
    let rows = [[428, 0x1F05, 0, 0x0F7D], [0; 4], [214, 0x1C10, 0, 0x0D00]];
    for (row, expected) in module[1084..].chunks(16).zip(rows) {
        assert_eq!(row[..8], words(&expected));
    }
    assert!(module.ends_with(&[1, 2, 3, 4, 5, 6, 7, 8]));
    folder.run("bank a.mod -o b.abk");
    folder.run("convert b.abk b.mod");
    assert!(folder.read("b.mod") == module);
}

#[test]
fn a_program_gives_up_its_banks_and_names_those_that_are_left() {
    let folder = Folder::with("a.asc", "End");
    draw(&folder, "a.png", (40, 20), sheet);
    folder.write("a.wav", wav(1, 8000, 8, false));
    folder.run("bank a.png a.wav -o a.abk");
    folder.run("build a.asc --bank a.abk -o a.AMOS");
    let output = folder.run("convert a.AMOS only.png");
    assert_mentions(&text(&output.stderr), &["bank 5 (Samples) is left out"]);
    folder.run("convert a.AMOS b.abk");
    assert!(folder.read("a.abk") == folder.read("b.abk"));
    assert_mentions(&folder.failure("convert a.AMOS c.abk --bank 9", 1), &["no bank 9"]);
}

#[test]
fn what_cannot_be_a_bank_is_refused_by_name() {
    let folder = Folder::with("short.wav", &wav(1, 8000, 8, false)[..30]);
    let mut compressed = wav(1, 8000, 8, false);
    compressed[20] = 2;
    folder.write("adpcm.wav", compressed);
    draw(&folder, "wide.png", (2000, 4), sheet);
    for (arguments, cause) in [
        ("short.wav", "damaged"),
        ("adpcm.wav", "compressed"),
        ("wide.png", "2000x4"),
        ("wide.png --cell 8x8", "smaller than one cell"),
        ("wide.png --cell 4x4 --palette wide.png", "no palette"),
    ] {
        let refusal = folder.failure(&format!("bank {arguments} -o a.abk"), 1);
        assert_mentions(&refusal, &[arguments.split(' ').next().unwrap(), cause]);
    }
    assert_eq!(folder.names(), ["adpcm.wav", "short.wav", "wide.png"]);
}
