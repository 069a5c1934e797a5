//! The indexed files of other paint programs: Aseprite, PCX and BMP.

use iff_ilbm::{Picture, Rgb};

use crate::support::*;

/// Two are alike, so only indices tell them apart.
const PALETTE: [Rgb; 4] = [[9, 9, 9], [255, 0, 0], [255, 0, 0], [0, 0, 255]];
/// Three by two.
const INDICES: [u8; 6] = [3, 1, 2, 0, 2, 2];

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn converted(file: &[u8], options: &str) -> Picture {
    let folder = Folder::with("picture", file);
    folder.run(&format!("convert picture out.iff {options}"));
    Picture::read(&folder.read("out.iff")).unwrap()
}

#[track_caller]
fn assert_opens_indexed(file: &[u8], format: &str) {
    let picture = converted(file, "");
    assert_eq!((picture.indices(), &picture.cmap[..4]), (INDICES.into(), &PALETTE[..]));
    let folder = Folder::with("picture", file);
    assert_mentions(&folder.stdout("info picture"), &[format, "indexed"]);
    let frames = folder.frames("render picture --cycle 2-3@50");
    assert_eq!([0, 1].map(|frame| frames[frame].pixel(2, 0)), [PALETTE[2], PALETTE[3]]);
    folder.run("rain picture --size 48x32 -o rain.png");
}

fn pcx(version: u8, bits: u8, planes: u8, row_bytes: u16, body: &[u8]) -> Vec<u8> {
    let mut file =
        [&[0x0A, version, 1, bits], &words(&[0, 0, 2, 1, 72, 72])[..], PALETTE.as_flattened()]
            .concat();
    file.resize(65, 0);
    file.push(planes);
    file.extend(row_bytes.to_le_bytes());
    file.resize(128, 0);
    [&file, body].concat()
}

#[test]
fn a_pcx_keeps_its_indices_in_every_layout() {
    let rows = [3, 1, 2, 0, 0, 0xC3, 2];
    let mut ending = [&[0x0C], PALETTE.as_flattened()].concat();
    ending.resize(769, 0);
    assert_opens_indexed(&pcx(5, 8, 1, 4, &[&rows[..], &ending].concat()), "PCX");
    assert_opens_indexed(&pcx(5, 4, 1, 2, &[0x31, 0x20, 0x02, 0x20]), "PCX");
    assert_opens_indexed(&pcx(5, 1, 2, 1, &[0xC1, 0xC0, 0xA0, 0, 0x60]), "PCX");

    assert_eq!(converted(&pcx(5, 8, 1, 4, &rows), "").cmap[3], [3; 3]);
    assert_eq!(converted(&pcx(3, 4, 1, 2, &[0; 4]), "").cmap[6], [0xAA, 0x55, 0]);
    let deep = pcx(5, 8, 3, 3, &[0xC3, 7, 0xC3, 8, 0xCC, 9]);
    assert_eq!(converted(&deep, "").to_rgb()[..3], [7, 8, 9]);
    let short = Folder::with("a.pcx", pcx(5, 8, 1, 4, &rows[..3]));
    assert_mentions(&short.failure("info a.pcx", 1), &["a.pcx", "cut short"]);
}

fn bmp(info: &[u8], entry_len: usize, body: &[u8]) -> Vec<u8> {
    let entry = |[red, green, blue]: Rgb| [blue, green, red, 0].into_iter().take(entry_len);
    let mut palette = Vec::from_iter(PALETTE.into_iter().flat_map(entry));
    palette.resize(16 * entry_len, 0);
    let start = (14 + info.len() + palette.len()) as u32;
    [b"BM", &longs(&[start + body.len() as u32, 0, start])[..], info, &palette, body].concat()
}

#[test]
fn a_bmp_keeps_its_indices_in_every_layout() {
    let windows = |height: i32, bits: u32, packing| {
        longs(&[40, 3, height as u32, bits << 16 | 1, packing, 0, 0, 0, 4, 0])
    };
    for file in [
        bmp(&windows(2, 8, 0), 4, &[0, 2, 2, 0, 3, 1, 2, 0]),
        bmp(&windows(-2, 4, 0), 4, &[0x31, 0x20, 0, 0, 0x02, 0x20, 0, 0]),
        bmp(&windows(2, 8, 1), 4, &[1, 0, 2, 2, 0, 0, 0, 3, 3, 1, 2, 0, 0, 1]),
        bmp(&words(&[12, 0, 3, 2, 1, 4]), 3, &[0x02, 0x20, 0, 0, 0x31, 0x20, 0, 0]),
    ] {
        assert_opens_indexed(&file, "BMP");
    }
}

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const GROUP: u16 = 1;
const TILEMAP: u16 = 2;

fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let data = parts.concat();
    [longs(&[data.len() as u32 + 6]), words(&[kind]), data].concat()
}

fn layer(flags: u16, kind: u16, level: u16, blend_mode: u16) -> Vec<u8> {
    chunk(0x2004, &[&words(&[flags, kind, level, 0, 0, blend_mode, 255, 0, 1]), b"L", &[0; 4]])
}

fn cel(layer: u16, [x, z]: [i16; 2], opacity: u8, kind: u16, data: &[&[u8]]) -> Vec<u8> {
    let place = words(&[layer, x as u16, 0]);
    chunk(0x2005, &[&place, &[opacity], &words(&[kind, z as u16]), &[0; 5], &data.concat()])
}

/// A cel of raw pixels.
fn patch(layer: u16, x_and_z: [i16; 2], size: [u16; 2], pixels: &[u8]) -> Vec<u8> {
    cel(layer, x_and_z, 255, 0, &[&words(&size), pixels])
}

/// A zlib stream of one stored block.
fn zlib(data: &[u8]) -> Vec<u8> {
    let add =
        |(low, high): (u32, u32), &byte: &u8| (low + u32::from(byte), high + low + u32::from(byte));
    let (low, high) = data.iter().fold((1, 0), add);
    let length = data.len() as u16;
    [&[0x78, 1, 1], &words(&[length, !length])[..], data, &(high << 16 | low).to_be_bytes()]
        .concat()
}

fn aseprite(bits: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    let entries = PALETTE.map(|[red, green, blue]| [0, 0, red, green, blue, 255]);
    let palette = chunk(0x2019, &[&longs(&[4, 0, 3, 0, 0]), entries.as_flattened()]);
    let body = [palette, chunks.concat()].concat();
    let mut header = words(&[0, 0, 0xA5E0, 1, 3, 2, bits, 1]);
    header.resize(128, 0);
    let frame = words(&[0xF1FA, chunks.len() as u16 + 1, 100, 0, 0, 0]);
    [header, longs(&[body.len() as u32 + 16]), frame, body].concat()
}

#[test]
fn the_visible_layers_of_an_indexed_sprite_are_flattened_in_order() {
    let file = aseprite(
        8,
        &[
            layer(VISIBLE | BACKGROUND, 0, 0, 0),
            layer(0, GROUP, 0, 0),
            layer(VISIBLE, 0, 1, 0),
            layer(VISIBLE | REFERENCE, 0, 0, 0),
            layer(VISIBLE, 0, 0, 0),
            layer(VISIBLE, 0, 0, 0),
            cel(0, [0, 0], 255, 2, &[&words(&[3, 2]), &zlib(&[1, 1, 2, 0, 2, 2])]),
            patch(2, [0, 0], [3, 2], &[1; 6]),
            patch(3, [0, 0], [3, 2], &[1; 6]),
            patch(4, [-1, 1], [5, 1], &[1, 3, 0, 0, 1]),
            patch(5, [0, 0], [1, 1], &[2]),
        ],
    );
    assert_opens_indexed(&file, "Aseprite");
    assert_eq!(converted(&file, "").alpha(), None);
}

#[test]
fn tiles_are_placed_and_flipped() {
    const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];
    let tiles = zlib(&[0, 0, 0, 0, 1, 2, 3, 0]);
    let set =
        [longs(&[0, 2, 2]), words(&[2, 2, 1]), vec![0; 16], longs(&[tiles.len() as u32]), tiles];
    let flipped = |flips: u32| {
        let masks = longs(&[0x1FFF_FFFF, FLIPS[0], FLIPS[1], FLIPS[2]]);
        let map = [&words(&[2, 1, 32])[..], &masks, &[0; 10], &zlib(&longs(&[1 | flips, 0]))];
        let chunks = [
            chunk(0x2023, &[&set.concat()]),
            layer(VISIBLE, TILEMAP, 0, 0),
            cel(0, [0, 0], 255, 3, &map),
        ];
        converted(&aseprite(8, &chunks), "")
    };
    assert_eq!(flipped(0).alpha().unwrap(), [255, 255, 0, 255, 0, 0]);
    let wanted = [[2, 1, 0, 0, 3, 0], [3, 0, 0, 1, 2, 0], [1, 3, 0, 2, 0, 0]];
    assert_eq!(FLIPS.map(|flip| flipped(flip).indices()), wanted);
}

#[test]
fn the_layers_of_an_rgb_sprite_are_blended() {
    let sprite = |blend_mode| {
        let back = patch(0, [0, 0], [1, 1], &[200, 0, 0, 255]);
        let front = cel(1, [0, 0], 51, 0, &[&words(&[1, 1]), &[0, 100, 0, 255]]);
        aseprite(32, &[layer(VISIBLE, 0, 0, 0), layer(VISIBLE, 0, 0, blend_mode), back, front])
    };
    assert_eq!(converted(&sprite(0), "--planes 24").to_rgba()[..8], [160, 20, 0, 255, 0, 0, 0, 0]);
    let folder = Folder::with("a.ase", sprite(1));
    assert_mentions(&folder.failure("info a.ase", 1), &["a.ase", "\"L\" has a blend mode"]);
}

#[test]
fn a_damaged_or_huge_sprite_is_refused() {
    let with_cel = |size| aseprite(8, &[layer(VISIBLE, 0, 0, 0), patch(0, [0, 0], size, &INDICES)]);
    let whole = with_cel([3, 2]);
    for (file, cause) in [
        (&whole[..whole.len() - 1], "damaged"),
        (&with_cel([3, 3]), "damaged"),
        (&with_cel([65535, 65535]), "256 million"),
    ] {
        assert_mentions(&Folder::with("a.ase", file).failure("info a.ase", 1), &["a.ase", cause]);
    }
}
