//! Preset files are a stored format: those of the first release draw what they drew then.

use art::{Effect, Look, Picture, Preset};

use crate::support::{frame, picture};

const SIZE: [usize; 2] = [384, 216];

/// Each file, with the FNV-1a hashes of what release 0.1.0 draws from it after one second: as pure
/// rain, on a picture and on a cut-out. They are never recorded again.
const RELEASED: [(&str, [u32; 3]); 3] = [
    ("", [0x6CEA7155, 0x90DD58AE, 0x84F18420]),
    (
        r##"color = "#ffb020"
custom-ramp = " .:AMIGA"
cell-size = 20
amount = "0s=0,2s=1"
"##,
        [0x23B38970, 0xF81CC80D, 0xAE9222A3],
    ),
    (
        r#"cell-size = 50
background = 0.7
black-level = 0.2
weight = 900
speed = "0s=0.5,3s=2"
roll = 0.9
trail = 0.8
spacing = 12
glow-floor = 0.1
Colour = "cyan"
ramp = "bars"
custom_ramp = "ｱｲｳ12"
invert-ramp = true
font = "monospace"
text = "WAKE UP"
"#,
        [0x429F5287, 0x246AB7DC, 0x48329735],
    ),
];

fn pixel(x: usize, y: usize) -> [u8; 4] {
    [x * 3, y * 2, x + y, x * y / 64].map(|level| level as u8)
}

fn hashes(look: &Look) -> [u32; 3] {
    let opaque = picture(SIZE, |x, y| [0, 1, 2].map(|channel| pixel(x, y)[channel]));
    [Picture::empty(SIZE[0], SIZE[1]).unwrap(), opaque, picture(SIZE, pixel)].map(|input| {
        let pixels = frame(&mut Effect::new(look.clone(), 0), &input, 1.0);
        let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        pixels.into_iter().fold(0x811C_9DC5, step)
    })
}

#[test]
fn a_released_preset_file_draws_the_same_pixels() {
    for (file, expected) in RELEASED {
        let (look, adjustments) = Look::from_toml(file).unwrap();
        assert_eq!((hashes(&look), adjustments), (expected, vec![]), "{file}");
    }
}

#[test]
fn the_plain_preset_is_the_released_default() {
    assert_eq!(hashes(&Preset::Plain.look()), RELEASED[0].1);
}

#[test]
fn a_file_may_name_the_look_that_it_changes() {
    let read = |file: &str| Look::from_toml(file).map(|(look, _)| look);
    assert_eq!(read("base = 'default'").unwrap(), Look::default());
    let mut expected = Preset::RedAlert.look();
    expected.invert_ramp = true;
    assert_eq!(read("invert-ramp = true\nBase = 'Red-Alert'").unwrap(), expected);
    assert!(read("base = 'drizzle'").unwrap_err().to_string().contains("digital-rain"));
}
