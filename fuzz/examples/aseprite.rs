//! Any bytes behind the marks of an Aseprite file.

#![no_main]

#[path = "support/pictures.rs"]
mod pictures;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[width, height, depth], rest)) = data.split_first_chunk() else {
        return;
    };
    let mut header = [0; 128];
    header[4..13].copy_from_slice(&[0xE0, 0xA5, 1, 0, width, 0, height, 0, 8 << (depth % 3)]);
    let frame_len = (rest.len() as u32 + 16).to_le_bytes();
    pictures::play(&[&header[..], &frame_len, &[0; 12], rest].concat());
});
