//! Any bytes behind the mark of a PCX file.

#![no_main]

#[path = "support/pictures.rs"]
mod pictures;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    pictures::play(&[b"\x0A", data].concat());
});
