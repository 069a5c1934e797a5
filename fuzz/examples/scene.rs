//! Any text as a Canvas Cycle scene, and as the rest of one that starts well.

#![no_main]

#[path = "support/pictures.rs"]
mod pictures;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    pictures::play(&[b"/**/", data].concat());
    pictures::play(&[b"{width:2,height:1,pixels:[0,1],colors:[[0,0,0],[9,9,9]],", data].concat());
});
