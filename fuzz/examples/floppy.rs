//! Whatever reads as an IFF picture goes on a floppy, as it is or once it has been fitted.

#![no_main]

use floppy::Floppy;
use iff_ilbm::{Animation, Limits};
use player::picture::reduce::Request;

/// Small enough to keep each run quick.
const LIMITS: Limits = Limits { pixels: 1 << 16 };

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(picture) = Animation::read_with(file, LIMITS).map(Animation::into_first) else {
        return;
    };
    if Floppy::new(&picture, &picture.cycling(), u64::MAX).is_err() && picture.header().pixels() > 0
    {
        let any_mode = Request { planes: None, ehb: false, ham6: false, dither: false };
        any_mode.fit_floppy(picture, &mut Vec::new()).expect("every picture can be fitted");
    }
});
