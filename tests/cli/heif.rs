//! HEIF stills as phones write them: a grid of tiles, cropped and turned.

use crate::support::{Folder, assert_mentions};

const TILE: u32 = 64;
/// The last column and row of tiles overhang.
const SIZE: [u16; 2] = [120, 100];
const COLOURS: [[u8; 3]; 4] = [[200, 0, 0], [0, 200, 0], [0, 0, 200], [200, 200, 0]];
const GRID_ID: u8 = 5;

fn boxed(tag: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 8).to_be_bytes(), tag, body.as_slice()].concat()
}

/// An AVIF of two by two tiles, with one more property on the grid.
fn tiled(property: &[u8]) -> Vec<u8> {
    let folder = Folder::new();
    let mut items = Vec::from(COLOURS.map(|[red, green, blue]| {
        let source = format!("-f lavfi -i color=0x{red:02x}{green:02x}{blue:02x}:{TILE}x{TILE}");
        let ivf = folder.tool("ffmpeg", &format!("{source} -frames:v 1 -c:v libaom-av1 -f ivf -"));
        // Past the headers of the file and of its one frame.
        ivf[44..].to_vec()
    }));
    items.push([[0, 0], [1, 1], SIZE[0].to_be_bytes(), SIZE[1].to_be_bytes()].concat());

    let (mut kinds, mut places, mut links, mut offset) = (vec![], vec![], vec![], 0u32);
    for (id, data) in (1..).zip(&items) {
        let (kind, properties) = if id == GRID_ID { (b"grid", [0, 3]) } else { (b"av01", [1, 2]) };
        kinds.extend(boxed(b"infe", &[&[2, 0, 0, 0, 0, id, 0, 0], kind, &[0]]));
        let length = data.len() as u32;
        places.extend([0, id, 0, 1, 0, 0, 0, 1]);
        places.extend([offset, length].map(u32::to_be_bytes).concat());
        links.extend([0, id, 2, properties[0], properties[1]]);
        offset += length;
    }
    let tile_size = boxed(b"ispe", &[&[0; 4], &TILE.to_be_bytes(), &TILE.to_be_bytes()]);
    let properties = boxed(b"ipco", &[&boxed(b"av1C", &[&[0x81, 0, 12, 0]]), &tile_size, property]);
    let tiles = boxed(b"dimg", &[&[0, GRID_ID, 0, 4, 0, 1, 0, 2, 0, 3, 0, 4]]);
    let meta = [
        boxed(b"pitm", &[&[0, 0, 0, 0, 0, GRID_ID]]),
        boxed(b"iinf", &[&[0, 0, 0, 0, 0, 5], &kinds]),
        boxed(b"iloc", &[&[1, 0, 0, 0, 0x44, 0, 0, 5], &places]),
        boxed(b"iref", &[&[0; 4], &tiles]),
        boxed(b"iprp", &[&properties, &boxed(b"ipma", &[&[0, 0, 0, 0, 0, 0, 0, 5], &links])]),
        boxed(b"idat", &[&items.concat()]),
    ];
    [boxed(b"ftyp", &[b"avif\0\0\0\0mif1"]), boxed(b"meta", &[&[0; 4], &meta.concat()])].concat()
}

#[test]
fn a_tiled_picture_comes_out_whole_and_upright() {
    let lower_right = [40u32, 1, 20, 1, 40, 1, 40, 1].map(u32::to_be_bytes).concat();
    for (property, size, corners) in [
        (boxed(b"irot", &[&[0]]), (120, 100), [0, 1, 2, 3]),
        (boxed(b"irot", &[&[3]]), (100, 120), [2, 0, 3, 1]),
        (boxed(b"imir", &[&[1]]), (120, 100), [1, 0, 3, 2]),
        (boxed(b"clap", &[&lower_right]), (40, 20), [3; 4]),
    ] {
        let folder = Folder::with("in.avif", tiled(&property));
        let frame = &folder.frames("rain in.avif --amount 0 --frames 1")[0];
        assert_eq!((frame.width, frame.height), size);
        let (right, bottom) = (size.0 - 1, size.1 - 1);
        for ((x, y), tile) in
            [(0, 0), (right, 0), (0, bottom), (right, bottom)].into_iter().zip(corners)
        {
            let pixel = frame.pixel(x, y);
            let is_near = pixel.iter().zip(COLOURS[tile]).all(|(got, own)| got.abs_diff(own) < 6);
            assert!(is_near, "{pixel:?} at {x},{y} is not tile {tile}");
        }
    }
}

#[test]
fn a_picture_that_is_cut_short_is_refused_by_name() {
    let whole = tiled(&boxed(b"irot", &[&[0]]));
    for length in [30, whole.len() / 2, whole.len() - 1] {
        let folder = Folder::with("in.avif", &whole[..length]);
        assert_mentions(&folder.failure("rain in.avif -o out.png", 1), &["in.avif", "damaged"]);
    }
}

#[test]
fn the_compact_form_is_not_called_damaged() {
    let file = [boxed(b"ftyp", &[b"mif3", b"avif"]), boxed(b"mini", &[&[0; 40]])].concat();
    let message = Folder::with("in.avif", file).failure("convert in.avif out.png", 1);
    assert_mentions(&message, &["in.avif", "`mini`", "not supported"]);
    assert!(!message.contains("damaged"), "{message}");
}
