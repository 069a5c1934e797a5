//! Any PowerPacker stream unpacks to the length that it states, or is refused.

#![no_main]

use iff_ilbm::powerpacker;

libfuzzer_sys::fuzz_target!(|stream: &[u8]| {
    let file = [b"PP20", stream].concat();
    if let (Ok(contents), &[.., high, middle, low, _]) = (powerpacker::unpack(&file), stream) {
        let stated = u32::from_be_bytes([0, high, middle, low]);
        assert_eq!(contents.len(), stated as usize);
    }
});
