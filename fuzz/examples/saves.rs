//! Any bytes as a ZIP file of saves. What is taken for one can be saved and read again.

#![no_main]

use player::saves::Shelf;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(zip) = Shelf::from_zip(data).and_then(|shelf| shelf.to_zip()) {
        Shelf::from_zip(&zip).expect("its own file is read");
    }
});
