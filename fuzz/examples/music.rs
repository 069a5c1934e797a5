//! Any file can be played as a music bank, a sample bank, or a tracker or MED module, and be said.

#![no_main]

mod support;

const LISTING: &str = r#"
Trap Load "data" : Trap Music 1 : Trap Tempo 100 : Trap Sam Play 1 : Trap Sample 2 To 8 : Trap Play 8,40,0
Trap Track Load "data",6 : Trap Track Play 6
Trap Med Load "data",7 : Trap Med Play 7,Length(7) mod 3 : Trap Say Peek$(Start(7),200),1
Wait 0
"#;

libfuzzer_sys::fuzz_target!(|file: &[u8]| support::run(LISTING.as_bytes(), file));
