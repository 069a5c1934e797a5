//! No argument and no module makes a keyword panic or hang.

use amos_runtime::Keyword;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::audio::bank;
use crate::{fastest, start};

const NUMBERS: [&str; 12] =
    ["0", "0", "1", "1", "2", "9", "-1", "33", "400", "-32768", "$7FFFFFFF", "-$7FFFFFFF"];
const SETUP: &str = "Get Bob 1,0,0 To 20,9 : Reserve As Work 9,5000 : Fill 9 To Start(9)+5000,$FE7F8001\n\
    Set Rainbow 0,1,16,\"\",\"\",\"\" : Blitter Copy Limit 0 : Ptile Bank 9 : Pt Sam Bank 9\n\
    Td Stars Bank 10,5 : Splinters Bank 11,5 : Coords Bank 9 : Set Trans Source 9 : Set Trans Map 9,32,4\n";

/// A statement with each parameter of `usage` filled in.
fn call(name: &str, usage: &str, pick: &mut impl FnMut() -> usize) -> String {
    let (parameters, result) =
        usage[name.len()..].split_once("->").unwrap_or((&usage[name.len()..], ""));
    let filled = parameters.split_inclusive([',', ' ', '(', ')']).map(|piece| {
        let word = piece.trim_end_matches([',', ' ', '(', ')']);
        let value = match word {
            "" | "To" => word,
            _ if word.ends_with('$') => ["\"\"", "\"Ram:a\"", "\"#(|\""][pick() % 3],
            _ if word.starts_with("screen") || word == "target" => "0",
            _ => NUMBERS[pick() % NUMBERS.len()],
        };
        value.to_owned() + &piece[word.len()..]
    });
    let variable = match result.trim() {
        "" => "",
        "int" => "A=",
        _ => "A$=",
    };
    format!("Trap {variable}{name}{}\n", filled.collect::<String>())
}

fn run(listing: &str, frames: usize) {
    let mut runtime = start(listing, fastest());
    (0..frames).for_each(|_| _ = runtime.run_frame().unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, max_shrink_iters: 0, failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_keyword_takes_any_numbers(picks in prop::collection::vec(0..1200usize, 997)) {
        let mut picks = picks.into_iter().cycle();
        let own = Keyword::all().filter(|it| it.chapter() == "AMCAF" && it.is_supported());
        let mut listing = String::new();
        for keyword in own.filter(|it| it.name != "Reset Computer") {
            listing += "Erase All : Gosub PREPARE\n";
            for usage in keyword.usages().iter().flat_map(|usage| [usage; 4]) {
                listing += &call(keyword.name, usage, &mut || picks.next().unwrap());
            }
        }
        run(&format!("{listing}End\nPREPARE:\n{SETUP}Return"), 200);
    }

    #[test]
    fn any_bytes_play_as_a_module(mut words in prop::collection::vec(any::<u16>(), 1500)) {
        words[476..540].fill(0);
        words[540..542].copy_from_slice(&[0x4D2E, 0x4B2E]);
        run(&(bank(6, "Tracker", &words) + "A=Pt Data Base : Pt Play 6 : Pt Cia Speed 255"), 400);
    }
}
