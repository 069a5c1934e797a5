//! The ProTracker player and its sound effects, measured in the sound that they make.

use ocs::SAMPLE_RATE;

use crate::audio::{
    PERIOD, PERIOD_HERTZ, Recording, assert_pitch, bank, left, record, sample_bank, square,
};
use crate::{error_number, numbers};

/// Effects are tuned for an American Amiga.
const FLAT: f64 = 3_546_895.0 / 3_579_545.0;

/// Bank 6 with two positions of one pattern. A cell is a row, a voice, a period, and the instrument
/// with the effect. Instrument 1 is a blip of two frames, 2 goes on, and 3 does so seven eighths
/// of a semitone sharp.
pub(crate) fn module(cells: &[(usize, usize, u16, u16)]) -> String {
    let mut words = vec![0; (1084 + 1024) / 2];
    words[21..25].copy_from_slice(&[160, 64, 0, 1]);
    words[36..40].copy_from_slice(&[160, 64, 0, 160]);
    words[51..55].copy_from_slice(&[160, 0x0740, 0, 160]);
    words[475] = 0x027F;
    words[540..542].copy_from_slice(&[0x4D2E, 0x4B2E]);
    for &(row, voice, period, command) in cells {
        words[542 + 8 * row + 2 * voice..][..2].copy_from_slice(&[period, command]);
    }
    bank(6, "Tracker", &[words, square(480)].concat())
}

/// Voice 0 of a module with these rows, of which the first sounds in frame 6.
fn play(rows: &[(u16, u16)]) -> Recording {
    let cells: Vec<_> =
        (0..).zip(rows).map(|(row, &(period, command))| (row, 0, period, command)).collect();
    left(&(module(&cells) + "Pt Cia Speed 0 : Pt Play 6"), 12 + 6 * rows.len())
}

#[track_caller]
fn assert_periods(sound: &Recording, first_frame: usize, periods: &[u16]) {
    for (frame, &period) in (first_frame..).zip(periods) {
        assert_pitch(
            sound.hertz(frame..frame + 1),
            PERIOD_HERTZ * f64::from(PERIOD) / f64::from(period),
        );
    }
}

fn volumes(sound: &Recording, frames: std::ops::Range<usize>) -> Vec<i32> {
    let full = f64::from(play(&[(PERIOD, 0x2000)]).loudness()[8]);
    let volume = |&level: &i16| (64.0 * f64::from(level) / full).round() as i32;
    sound.loudness()[frames].iter().map(volume).collect()
}

#[test]
fn notes_have_their_pitch_and_finetune() {
    assert_periods(&play(&[(PERIOD, 0x2000)]), 7, &[428]);
    assert_periods(&play(&[(214, 0x2000)]), 7, &[214]);
    assert_periods(&play(&[(PERIOD, 0x3000)]), 7, &[407]);
    assert_periods(&play(&[(PERIOD, 0x2E58)]), 7, &[453]);
}

#[test]
fn the_cia_keeps_any_tempo_to_within_a_few_samples() {
    for (tempo, setting, effect) in
        [(125, "", 0), (97, "Pt Cia Speed 97", 0), (150, "", 0xF96), (255, "", 0xFFF)]
    {
        let mut cells: Vec<_> = (1..9).map(|row| (row, 0, PERIOD, 0x1000)).collect();
        cells.push((0, 1, 0, effect));
        let attacks = left(&(module(&cells) + "Pt Play 6 : " + setting), 80).attacks();
        assert_eq!(attacks.len(), 8);
        let row = f64::from(SAMPLE_RATE) * 15.0 / f64::from(tempo);
        for pair in attacks.windows(2) {
            assert!(((pair[1] - pair[0]) as f64 - row).abs() < 4.0, "{tempo}: {attacks:?}");
        }
    }
}

#[test]
fn the_vertical_blank_heeds_speeds_and_no_tempo() {
    let blips = [(PERIOD, 0x1F96), (PERIOD, 0x1F04), (PERIOD, 0x1F00), (PERIOD, 0x1000)];
    assert_eq!(play(&blips).onsets(), [6, 12, 16, 20]);
}

#[test]
fn effects_bend_the_pitch() {
    assert_periods(&play(&[(PERIOD, 0x20C7)]), 6, &[428, 214, 285, 428]);
    assert_periods(&play(&[(PERIOD, 0x2120), (0, 0x220)]), 10, &[332, 300, 300, 332]);
    assert_periods(&play(&[(PERIOD, 0x2E1F), (0, 0xE2F)]), 11, &[413, 428]);
    assert_periods(&play(&[(PERIOD, 0x2000), (339, 0x320)]), 12, &[428, 396, 364, 339, 339]);
    assert_periods(&play(&[(PERIOD, 0x2E31), (339, 0x320)]), 13, &[381, 360, 339]);
    assert_periods(&play(&[(PERIOD, 0x248F)]), 7, &[428, 449, 457, 449, 428]);
    assert_periods(&play(&[(PERIOD, 0x2E42), (0, 0x48F)]), 16, &[457, 399]);
    assert_periods(&play(&[(PERIOD, 0x2E41), (0, 0x48F)]), 13, &[428, 435, 443, 450, 399]);
}

#[test]
fn effects_shape_the_volume() {
    assert_eq!(volumes(&play(&[(PERIOD, 0x2A08), (0, 0xA40)]), 10..15), [32, 24, 24, 28, 32]);
    assert_eq!(volumes(&play(&[(PERIOD, 0x2C20), (0, 0xEA8), (0, 0xEB3)]), 17..19), [40, 37]);
    assert_eq!(volumes(&play(&[(PERIOD, 0x2C20), (0, 0x784)]), 13..19), [32, 43, 47, 43, 32, 32]);
    assert_eq!(volumes(&play(&[(PERIOD, 0x2C20), (0, 0xE72), (0, 0x784)]), 22..24), [47, 17]);
    assert_eq!(volumes(&play(&[(PERIOD, 0x2EC2)]), 7..9), [64, 0]);
    let quiet = module(&[(0, 0, PERIOD, 0x2000)]) + "Pt Volume 16 : Pt Play 6";
    assert_eq!(volumes(&left(&quiet, 10), 8..9), [16]);
}

#[test]
fn effects_move_notes_in_time() {
    assert_eq!(play(&[(PERIOD, 0x1ED3)]).onsets(), [9]);
    assert_eq!(play(&[(PERIOD, 0x1E93)]).onsets(), [6, 9]);
    assert_eq!(play(&[(PERIOD, 0x1EE1), (PERIOD, 0x1000)]).onsets(), [6, 18]);
    let lengths =
        [0x1000, 0x1901, 0x1902].map(|command| play(&[(PERIOD, command)]).audible_frames());
    assert_eq!(lengths, [2, 1, 0]);
    let looped = [(0, 0), (PERIOD, 0x1E60), (0, 0xE62), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0)];
    assert_eq!(play(&looped).onsets(), [12, 24, 36]);
}

#[test]
fn an_instrument_without_a_note_takes_over_at_the_end_of_the_loop() {
    assert_eq!(play(&[(PERIOD, 0x2000), (0, 0x1000), (0, 0)]).audible_frames(), 8);
}

#[test]
fn a_song_breaks_jumps_and_signals() {
    let song = module(&[(0, 0, 0, 0x807), (1, 0, 0, 0xD21), (21, 0, 0, 0xB00)]);
    let watch =
        "Pt Play 6 : Wait 1 : For I=1 To 3 : Wait 6 : Print Pt Cpattern;Pt Cpos;Pt Signal : Next";
    assert_eq!(numbers(&(song.clone() + watch)), [0, 1, 7, 1, 21, 0, 0, 0, 255]);
    assert_eq!(numbers(&(song + "Pt Play 6,1 : Print Pt Cpattern")), [1]);
}

#[test]
fn inverting_a_loop_changes_its_bytes() {
    let song = module(&[(0, 0, PERIOD, 0x2EFF), (1, 0, 0, 0xEF0)]);
    let watch = "Pt Play 6 : Wait 20 : For I=0 To 7 : Print Peek(Pt Instr Address(2)+I) : Next";
    assert_eq!(numbers(&(song + watch)), [0x60, 0x9F, 0x9F, 0x9F, 0x9F, 0x9F, 0x9F, 0x60]);
}

#[test]
fn a_module_stops_goes_on_and_gives_up_voices() {
    let song = module(&[0, 1, 2].map(|row| (row, 0, PERIOD, 0x1000))) + "Pt Cia Speed 0 : ";
    let onsets = |lines| left(&(song.clone() + lines), 40).onsets();
    assert_eq!(onsets("Pt Play 6 : Wait 9 : Pt Stop : Wait 10 : Pt Continue"), [6, 22, 28]);
    assert_eq!(onsets("Pt Voice 14 : Pt Play 6 : Wait 9 : Pt Voice 15"), [12, 18]);
    assert_eq!(onsets("Pt Play 6 : Wait 9 : Erase 6"), [6]);
    assert_eq!(onsets("Pt Play 6 : Wait 9 : Extdefault 8"), [6]);
    assert_eq!(onsets("Bank To Fast 6 : Pt Play 6"), [6, 12, 18]);
    assert_eq!(error_number("Reserve As Work 6,2000 : Pt Play 6"), 23);
    assert_eq!(error_number("Pt Continue"), 23);
}

#[test]
fn stopping_drops_a_tick_that_was_due_later_in_the_frame() {
    let song = module(&[(0, 0, PERIOD, 0x2000)]) + "Raster Wait 200 : Pt Play 6 : Wait 6 : ";
    assert_eq!(left(&(song.clone() + "Rem"), 9).onsets(), [6]);
    assert_eq!(left(&(song + "Pt Stop"), 9).audible_frames(), 0);
}

#[test]
fn an_effect_borrows_its_voice_until_the_next_note_after_it() {
    let notes: Vec<_> =
        (0..8).flat_map(|row| [0, 1].map(|voice| (row, voice, 214, 0x2000))).collect();
    let listing =
        module(&notes) + &sample_bank() + "Pt Sam Bank 5 : Pt Play 6 : Wait 9 : Pt Sam Play 1,1";
    let [left, right] = record(&listing, 40);
    assert_pitch(left.hertz(10..18), 500.0 * FLAT);
    assert_eq!(left.onsets(), [6, 24]);
    assert_pitch(left.hertz(25..29), 2.0 * PERIOD_HERTZ);
    assert_pitch(right.hertz(13..17), 2.0 * PERIOD_HERTZ);
}

#[test]
fn a_voice_comes_back_even_if_its_effect_is_cut_short() {
    let song = module(&[(3, 0, PERIOD, 0x1000)]) + &sample_bank() + "Pt Sam Bank 5 : Pt Play 6 : ";
    assert_eq!(left(&(song + "Pt Sam Play 1,1 : Wait 2 : Sam Stop"), 30).onsets(), [0, 24]);
}

#[test]
fn effects_repeat_and_change_their_rate_and_volume() {
    let setup = module(&[]) + &sample_bank() + "Pt Bank 6 : Pt Sam Bank 5 : ";
    let sound = |lines| left(&(setup.clone() + lines), 30);
    assert_eq!(sound("Pt Sam Play 1,-1 : Wait 25 : Pt Sam Stop 1").audible_frames(), 25);
    assert_pitch(sound("Pt Sam Play 1,1,4000").hertz(1..9), 250.0 * FLAT);
    assert_pitch(
        sound("Pt Sam Play -1 : Wait 5 : Pt Sam Freq 15,16000").hertz(7..20),
        1000.0 * FLAT,
    );
    assert_pitch(sound("Pt Instr Play -2").hertz(1..20), 15625.0 / 16.0 * FLAT);
    assert_eq!(sound("Pt Raw Play 8,Start(5)+20,800,8000").audible_frames(), 5);
    let levels =
        sound("Pt Sam Volume 40 : Pt Sam Play 1,1 : Wait 4 : Pt Sam Volume 1,10").loudness();
    assert!((f64::from(levels[2]) / f64::from(levels[6]) - 4.0).abs() < 0.05);
    let picks = "Audio Lock : Pt Sam Play -6,1 : Print Pt Free Voice(6) : Audio Free : Wait 15 : Print Pt Free Voice(6)";
    assert_eq!(numbers(&(setup.clone() + picks)), [4, 2]);
    assert_eq!(error_number(&(setup + "Pt Sam Play 2")), 23);
}
