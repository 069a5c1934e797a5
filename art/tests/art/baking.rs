use art::Picture;
use iff_ilbm::Crng;

use crate::support::{look, picture};

/// Four upright bands, from black to white.
fn bands() -> Picture {
    picture([640, 512], |x, _| [(x / 160 * 85) as u8])
}

fn bake(input: &Picture, toml: &str, seed: u64) -> iff_ilbm::Picture {
    let baked = art::bake(input, &look(toml), seed).unwrap();
    iff_ilbm::Picture::read(&baked.to_ilbm()).unwrap()
}

#[test]
fn each_sub_palette_has_its_own_falling_range() {
    let baked = bake(&bands(), "", 0);
    let header = baked.header();
    assert_eq!((header.width, header.height, header.planes), (320, 256, 5));
    let ranges = [(1, 12, -12.5), (13, 24, -12.5)];
    assert_eq!(baked.ranges, ranges.map(|(low, high, rate)| Crng::new(low, high, rate).into()));
}

#[test]
fn the_figure_reads_at_every_turn_of_the_palette() {
    let baked = bake(&bands(), "", 0);
    let (indices, mut palette) = (baked.indices(), baked.cmap);
    for _ in 0..12 {
        let mut light = [0; 4];
        for (at, &index) in indices.iter().enumerate() {
            light[at % 320 / 80] += u32::from(palette[usize::from(index)][1]);
        }
        assert!(light.is_sorted_by(|darker, brighter| 8 * darker < 7 * brighter), "{light:?}");
        palette[1..25].chunks_mut(12).for_each(|range| range.rotate_left(1));
    }
}

#[test]
fn long_streaks_fall_before_a_figure_that_stands_still() {
    let baked = bake(&picture([320, 256], |_, _| [255]), "base = 'digital-rain'", 0);
    let (indices, green) = (baked.indices(), |index: usize| baked.cmap[index][1]);
    let turns = |x: usize| (0..256).any(|y| (1..25).contains(&indices[y * 320 + x]));
    let streaks = (0..40).filter(|column| turns(column * 8 + 4)).count();
    assert!((14..=22).contains(&streaks), "{streaks}");
    assert_eq!(baked.cmap[1], [255; 3]);
    assert!((1..12).all(|index| green(index) >= green(index + 1)) && green(12) < 128);
}

#[test]
fn the_black_level_and_transparency_clear_the_stage() {
    let cut_out = picture([320, 256], |x, _| [255, 255, 255, if x < 80 { 0 } else { 255 }]);
    for input in [bands(), cut_out] {
        let indices = bake(&input, "black-level = 0.2", 0).indices();
        assert!(indices.chunks(320).all(|row| row[..80] == [0; 80]));
    }
}

#[test]
fn colour_characters_seed_and_text_all_apply() {
    for input in [bands(), Picture::empty(1, 1).unwrap()] {
        let plain = bake(&input, "", 0);
        let red = bake(&input, "color = 'red'", 0);
        assert!(red.indices() == plain.indices());
        assert!(red.cmap.iter().all(|&[red, green, blue]| red >= green && green == blue));
        for (toml, seed) in [("ramp = 'blocks'", 0), ("text = 'HELLO'", 0), ("", 1)] {
            assert!(bake(&input, toml, seed).indices() != plain.indices(), "{toml}");
        }
    }
}

#[test]
fn a_picture_of_any_shape_can_be_baked() {
    for size in [[1, 1], [1, 3000], [3000, 1], [319, 257]] {
        let baked = bake(&picture(size, |_, _| [200]), "", 0);
        assert!(baked.indices().iter().any(|&index| index != 0));
    }
}
