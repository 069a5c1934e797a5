//! What particular programs write, and files of several pictures.

use iff_ilbm::{ChunkId, Collection, Error, Limits, Picture};

use crate::support::*;

fn group(id: &[u8; 4], parts: &[Vec<u8>]) -> Vec<u8> {
    chunk(id, &[b"ILBM", &parts.concat()[..]].concat())
}

/// A picture with a range of four colours for each rate and flags.
fn with_ranges(kind: &[u8; 4], ranges: &[(u16, u8)]) -> Picture {
    let mut chunks = vec![bmhd(16, 1, 8, &[])];
    for (&(rate, flags), low) in ranges.iter().zip((0..).step_by(4)) {
        let [r0, r1] = rate.to_be_bytes();
        chunks.push(chunk(b"CRNG", &[0, 0, r0, r1, 0, flags, low, low + 3]));
    }
    chunks.push(chunk(b"BODY", &[0; 16]));
    Picture::read(&form(kind, &chunks)).unwrap()
}

fn moving(picture: &Picture) -> Vec<u8> {
    picture.active_ranges().map(|(range, _)| range.registers()[0]).collect()
}

#[test]
fn in_a_pbm_with_no_flagged_range_a_rate_is_enough() {
    let unflagged = [(2730, 0), (2730, 2), (0, 0), (36, 0)];
    let mut picture = with_ranges(b"PBM ", &unflagged);
    assert_eq!(moving(&picture), [0, 4]);
    picture.make_ilbm();
    assert_eq!(moving(&Picture::read(&picture.to_bytes()).unwrap()), [0, 4]);

    assert_eq!(moving(&with_ranges(b"PBM ", &[(2730, 0), (2730, 1)])), [4]);
    assert_eq!(moving(&with_ranges(b"ILBM", &unflagged)), []);
}

#[test]
fn an_idle_range_can_move_if_it_has_a_rate() {
    let picture = with_ranges(b"ILBM", &[(2730, 1), (2730, 0), (0, 1)]);
    let idle = picture.idle_ranges().map(|(range, cycle)| (range.registers()[0], cycle.is_some()));
    assert_eq!(Vec::from_iter(idle), [(4, true), (8, false)]);
}

#[test]
fn the_code_128_is_a_run_only_where_that_fits_the_picture() {
    let rows = |packed: &[u8], count: usize| {
        let header = bmhd(1040, 200, 1, &[(COMPRESSION, 1)]);
        let picture = ilbm(&[header, chunk(b"BODY", &packed.repeat(count))]);
        let rows = (0..count).map(|y| picture.plane_row(0, y).to_vec());
        (Vec::from_iter(rows), picture.warnings().len())
    };
    for value in [0, 7, 0x80, 0x81, 0xFF] {
        let row = [vec![value; 129], vec![9]].concat();
        assert_eq!(rows(&[0x80, value, 0, 9], 200), (vec![row.clone(); 200], 0), "{value}");
        assert_eq!(rows(&[0x80, 0x81, value, 1, value, 9], 200), (vec![row; 200], 0), "{value}");
    }
    let row = [vec![7; 129], vec![9]].concat();
    assert_eq!(rows(&[0x80, 7, 0, 9], 150), (vec![row; 150], 1), "cut short");
}

#[test]
fn cmyk_gives_the_palette_unless_there_is_a_cmap() {
    let inks = chunk(b"CMYK", &[0, 255, 255, 0, 0, 0, 255, 127]);
    let mut chunks = vec![bmhd(2, 1, 1, &[]), inks, body(1, &[&[0, 1]])];
    assert_eq!(ilbm(&chunks).to_rgb(), [255, 0, 0, 128, 128, 0]);
    chunks.insert(1, chunk(b"CMAP", &[1, 2, 3, 4, 5, 6]));
    assert_eq!(ilbm(&chunks).to_rgb(), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn a_form_takes_each_property_from_the_nearest_group_that_has_it() {
    let cmap = |level| chunk(b"CMAP", &[level; 3]);
    let bare = form(b"ILBM", &[body(1, &[&[0]])]);
    let own = form(b"ILBM", &[bmhd(2, 1, 1, &[]), cmap(3), body(1, &[&[0]])]);
    let inner = group(b"LIST", &[group(b"PROP", &[cmap(2)]), bare.clone(), own]);
    let shared = group(b"PROP", &[bmhd(1, 1, 1, &[]), cmap(1)]);
    let file = group(b"LIST", &[shared, form(b"8SVX", &[]), group(b"CAT ", &[inner, bare])]);

    let collection = Collection::parse(&file).unwrap();
    let pictures = collection.members().iter().map(|one| one.picture(Limits::default()).unwrap());
    let pixels = Vec::from_iter(pictures.map(|picture| picture.to_rgb()));
    assert_eq!(pixels, [vec![2; 3], vec![3; 6], vec![1; 3]]);
    assert_eq!(Picture::read(&file).unwrap().to_rgb(), [2; 3]);
}

#[test]
fn groups_with_no_picture_within_reach_are_refused() {
    let picture = form(b"ILBM", &[bmhd(1, 1, 1, &[]), body(1, &[&[0]])]);
    let deep = (0..2000).fold(picture, |inner, _| group(b"CAT ", &[inner]));
    for file in [group(b"CAT ", &[form(b"8SVX", &[])]), deep] {
        assert_eq!(Picture::read(&file), Err(Error::NotAPicture(ChunkId::CAT)));
    }
}
