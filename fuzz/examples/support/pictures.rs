//! Opens a picture file and cycles it. Errors are fine; panics, hangs and runaway memory are not.

use std::time::Duration;

use iff_ilbm::cycling::Motion;
use player::picture::Opened;

pub fn play(file: &[u8]) {
    let Ok(Opened { animation, facts }) = Opened::read(file) else {
        return;
    };
    let mut picture = animation.into_first();
    if let Some(day) = facts.day {
        day.apply(&mut picture.cmap, 0);
    }
    let closed = picture.cycling().close_loop(Duration::from_millis(20), 50);
    picture.palette_at(&closed.cycling, Duration::from_millis(1234), Motion::Blended);
}
