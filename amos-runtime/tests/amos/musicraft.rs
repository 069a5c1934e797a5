//! MusiCRAFT, on the player that it shares with AMCAF.

use crate::amcaf::sound::module;
use crate::audio::{PERIOD, PERIOD_HERTZ, assert_pitch, left};
use crate::{error_number, numbers};

fn blips() -> String {
    module(&[0, 1, 2].map(|row| (row, 0, PERIOD, 0x1000)))
}

#[test]
fn the_first_row_comes_at_once_and_every_f_is_a_speed() {
    let sound =
        left(&(module(&[(0, 0, PERIOD, 0x1F28), (1, 0, PERIOD, 0x2000)]) + "St Play 6"), 50);
    assert_eq!(sound.onsets(), [1, 41]);
    assert_pitch(sound.hertz(42..50), PERIOD_HERTZ);
}

#[test]
fn a_module_pauses_stops_and_gives_up_voices() {
    let onsets = |lines| left(&(blips() + "St Play 6 : Wait 4 : " + lines), 30).onsets();
    assert_eq!(onsets("St Pause On : Wait 10 : St Pause Off"), [1, 17, 23]);
    assert_eq!(onsets("St Stop : St Pause Off"), [1]);
    assert_eq!(onsets("St Voice 14 : Wait 6 : St Voice 15"), [1, 13]);
    assert_eq!(onsets("Erase 6"), [1]);
    let asked = "Print St Channel(0) : St Play 6 : St Voice 5 : Print St Channel(1);St Channel(2)";
    assert_eq!(numbers(&(blips() + asked)), [0, 0, -1]);
}

#[test]
fn the_meters_are_those_of_vumeter_and_can_fall_slowly() {
    let watch = "St Play 6 : For I=1 To 3 : Wait Vbl : Print Vumeter(0) : Next";
    assert_eq!(numbers(&(blips() + watch)), [64, 0, 0]);
    assert_eq!(numbers(&(blips() + "St Vumeter Speed 5 : " + watch)), [64, 59, 54]);
}

#[test]
fn a_module_is_loaded_into_a_new_bank() {
    let load = blips() + "Bsave \"Ram:m\",Start(6) To Start(6)+Length(6) : St Load \"Ram:m\",7\n";
    let look = "St Play 7,1 : St Volume : Wait 2\n\
        Print Length(7)-Length(6);Deek(St Base+16);St Get Volume;St Version";
    assert_eq!(numbers(&(load.clone() + look)), [4, 428, 64, 100]);
    assert_eq!(error_number(&(load + "St Load \"Ram:m\",7")), 35);
    assert_eq!(error_number("Reserve As Work 7,9 : St Play 7"), 19 * 256);
    assert_eq!(error_number("St Play 7"), 36);
}
