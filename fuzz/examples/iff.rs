//! Whatever reads as a picture can be drawn, cycled and written, and reads back the same.

#![no_main]

use std::time::Duration;

use iff_ilbm::cycling::Motion;
use iff_ilbm::{Animation, Limits, Picture};

/// Small enough to keep each run quick.
const LIMITS: Limits = Limits { pixels: 1 << 18 };
const MAX_FRAMES: usize = 16;
const FRAME: Duration = Duration::from_millis(20);

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(animation) = Animation::read_with(file, LIMITS) else {
        return;
    };
    for frame in animation.frames().take(MAX_FRAMES) {
        let picture = frame.picture;
        assert_eq!(picture.to_rgba().len(), 4 * picture.header().pixels());
    }

    let first = animation.first();
    first.pixel_aspect();
    let closed = first.cycling().close_loop(FRAME, 100);
    let at = |frame: u32| first.palette_at(&closed.cycling, FRAME * frame, Motion::Blended);
    assert_eq!(at(1), at(1 + closed.frames));

    let again = Picture::read(&animation.to_bytes()).expect("what was written can be read");
    assert!(again.to_rgb() == first.to_rgb());
});
