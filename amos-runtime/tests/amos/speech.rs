//! The time that `Say` takes, its caption and its mouth.

use amos_runtime::ErrorCode;

use crate::{error_number, fastest, output, start};

/// Twelve words.
const SENTENCE: &str = "Welcome to the castle, where no one has ever found the treasure.";

/// The numbers that a listing prints after its captions.
fn numbers(listing: &str) -> Vec<i32> {
    let printed = output(listing).rsplit(']').next().unwrap().replace('-', " -");
    printed.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

fn frames(set_up: &str) -> i32 {
    numbers(&format!("{set_up} : Timer=0 : Say \"{SENTENCE}\" : Print Timer"))[0]
}

#[test]
fn speech_takes_the_time_that_its_rate_gives() {
    let usual = frames("Set Talk 1,0,200,");
    let words_a_minute = 12 * 60 * 50 / usual;
    assert!((135..=165).contains(&words_a_minute), "{words_a_minute}");
    assert!((frames("Set Talk ,,,300") - usual / 2).abs() <= 1);
    assert!((frames("Talk Misc 64,11100") - usual * 2).abs() <= 1);
    assert_eq!(frames("Set Talk ,,,300 : Default"), usual);
    for bad in ["Set Talk ,,,39", "Set Talk ,,64,", "Talk Misc 65,", "Talk Misc ,4999"] {
        assert_eq!(error_number(bad), ErrorCode::ILLEGAL_CALL.0);
    }
}

#[test]
fn a_console_gets_the_words_and_phonemes_are_spelt_out() {
    assert_eq!(output("Say \"Well\"+Chr$(27)+\"done , 007!\""), "[Well done 007!]\n");
    assert_eq!(output("Say \"~/HEH4LOW DHEH1R.\""), "[heloh ther.]\n");
    assert_eq!(output("Say \"\" : Say \"...\""), "");
}

#[test]
fn the_caption_follows_the_voice_and_then_goes() {
    let mut runtime = start(&format!("Say \"{SENTENCE}\""), fastest());
    let mut reached = Vec::from_iter((0..400).map(|_| {
        runtime.run_frame().unwrap();
        runtime.caption().map(|caption| caption.reached)
    }));
    reached.dedup();
    assert_eq!(reached, Vec::from_iter((0..12).map(Some).chain([None])));
}

#[test]
fn in_the_background_the_mouth_moves_until_the_end() {
    let listing = format!(
        "Timer=0 : Say \"{SENTENCE}\",1 : T=Timer
         Repeat : Mouth Read : Inc N : W=Max(W,Mouth Width) : Until Mouth Height<0
         Print T;Timer;N;W;Mouth Width"
    );
    let [start, end, shapes, widest, last] = numbers(&listing)[..] else { panic!() };
    assert_eq!((start, end, widest, last), (0, frames("Talk Stop"), 12, -1));
    assert!(shapes > 24);
    assert_eq!(numbers("Say \"Hello\",1 : Talk Stop : Mouth Read : Print Mouth Width"), [-1]);
}
