//! Deltas, double buffering, timing and loops.

use std::time::Duration;

use iff_ilbm::{Animation, Error, Warning};

use crate::support::*;

/// A frame of one plane. `items` is the second list of operation 7.
pub fn frame(operation: u8, jiffies: u8, bits: u8, operations: &[u8], items: &[u8]) -> Vec<u8> {
    let mut header = [0; 40];
    (header[0], header[17], header[23]) = (operation, jiffies, bits);
    let mut offsets = [0; 64];
    (offsets[3], offsets[35]) = (64, 64 + operations.len() as u8);
    let delta = chunk(b"DLTA", &[&offsets, operations, items].concat());
    form(b"ILBM", &[chunk(b"ANHD", &header), delta])
}

/// An animation of one plane and four rows that starts out empty.
pub fn anim(width: u16, extra: &[Vec<u8>], frames: &[Vec<u8>]) -> Vec<u8> {
    let pixels = chunk(b"BODY", &vec![0; usize::from(width) / 2]);
    let first = form(b"ILBM", &[&[bmhd(width, 4, 1, &[])], extra, &[pixels]].concat());
    form(b"ANIM", &[&[first], frames].concat())
}

fn planes(file: &[u8]) -> Vec<Vec<u8>> {
    let animation = Animation::read(file).unwrap();
    let frames = animation.frames().map(|frame| frame.picture);
    let plane = |picture: iff_ilbm::Picture| {
        (0..4).flat_map(|y| picture.plane_row(0, y).to_vec()).collect()
    };
    frames.map(plane).collect()
}

/// Sets the first byte.
fn marked(jiffies: u8, byte: u8) -> Vec<u8> {
    frame(5, jiffies, 0, &[1, 0x81, byte, 0], &[])
}

#[test]
fn operation_5_skips_repeats_and_copies_bytes() {
    let delta = frame(5, 1, 0, &[2, 1, 0, 2, 7, 2, 2, 0x82, 8, 9], &[]);
    assert_eq!(planes(&anim(16, &[], &[delta]))[1], [0, 0, 7, 0, 7, 8, 0, 9]);
}

#[test]
fn operations_7_and_8_do_the_same_with_words() {
    let split = frame(7, 1, 0, &[3, 1, 0, 2, 0x81], &[1, 2, 3, 4]);
    let wide = frame(8, 1, 0, &[0, 3, 0, 1, 0, 0, 0, 2, 1, 2, 0x80, 1, 3, 4], &[]);
    for delta in [split, wide] {
        assert_eq!(planes(&anim(16, &[], &[delta]))[1], [0, 0, 1, 2, 1, 2, 3, 4]);
    }
}

#[test]
fn a_last_long_column_does_not_spill_into_the_next_row() {
    let delta = frame(7, 1, 1, &[1, 0x81, 1, 0x81], &[1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(planes(&anim(48, &[], &[delta]))[1][..8], [1, 2, 3, 4, 5, 6, 0, 0]);
}

#[test]
fn a_delta_changes_the_frame_two_back() {
    let xor = frame(5, 1, 2, &[1, 0x81, 3, 0], &[]);
    let same = frame(5, 1, 0, &[0, 0], &[]);
    let frames = planes(&anim(16, &[], &[marked(1, 1), marked(1, 4), xor, same]));
    assert_eq!(Vec::from_iter(frames.iter().map(|plane| plane[0])), [0, 1, 4, 2, 4]);
}

#[test]
fn loop_frames_are_left_out_only_if_they_repeat_the_first_two() {
    let tenths = |last| {
        let frames = [marked(6, 1), marked(12, 2), marked(18, 0), marked(6, last)];
        let durations = Animation::read(&anim(16, &[], &frames)).unwrap().loop_durations();
        Vec::from_iter(durations.iter().map(|duration| duration.as_millis() / 100))
    };
    assert_eq!(tenths(1), [1, 2, 3]);
    assert_eq!(tenths(9), [1, 2, 3, 1, 1]);
}

#[test]
fn deluxe_paints_rate_counts_where_frames_have_no_time_of_their_own() {
    let settings = [chunk(b"DPAN", &[0, 3, 0, 2, 10, 0, 0, 0])];
    let duration = |jiffies| {
        let file = anim(16, &settings, &[marked(jiffies, 1)]);
        Animation::read(&file).unwrap().loop_durations()[0]
    };
    assert_eq!([1, 30].map(duration), [100, 500].map(Duration::from_millis));
}

#[test]
fn a_bad_frame_ends_the_animation_with_a_warning() {
    let cut = (frame(5, 1, 0, &[1, 0x85, 1], &[]), Error::DamagedDelta);
    let unknown = (frame(74, 1, 0, &[], &[]), Error::UnsupportedDelta(74));
    for (bad, cause) in [cut, unknown] {
        let animation =
            Animation::read(&anim(16, &[], &[marked(1, 1), bad, marked(1, 2)])).unwrap();
        assert_eq!(animation.frames().count(), 2);
        assert_eq!(animation.first().warnings(), [Warning::ShortAnimation { frames: 2, cause }]);
    }
}

#[test]
fn an_animation_is_written_back_whole() {
    let file = anim(16, &[], &[marked(3, 1), marked(4, 2)]);
    assert_eq!(Animation::read(&file).unwrap().to_bytes(), file);
}

#[test]
fn a_brush_has_one_loop_frame_and_ten_frames_a_second() {
    const INTERLEAVE_AT: usize = 38;
    let durations = |settings: &[Vec<u8>]| {
        let frames = [1, 2, 0].map(|byte| {
            let mut frame = marked(1, byte);
            frame[INTERLEAVE_AT] = 1;
            frame
        });
        Animation::read(&anim(16, settings, &frames)).unwrap().loop_durations()
    };
    let stating = |frames| [chunk(b"DPAN", &[0, 3, 0, frames, 0, 0, 0, 0])];
    assert_eq!(durations(&stating(3)), [Duration::from_millis(100); 3]);
    assert_eq!(durations(&stating(4)).len(), 4, "the repeat is the artist's");
    assert_eq!(durations(&[]).len(), 3);
}
