//! Any file can be taken apart as banks, or read as a WAV file.

#![no_main]

use amos_runtime::banks::SavedBank;
use player::bank::{Wanted, Wav, extract};
use player::picture::save::Format;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for bank in SavedBank::all_in(file).unwrap_or_default() {
        for wanted in [Wanted::Pictures(Format::Png), Wanted::Sounds, Wanted::Modules] {
            _ = extract(&bank, wanted);
        }
    }
    if let Ok(wav) = Wav::parse(file) {
        assert!(wav.mixed().count() <= file.len());
    }
});
