//! The time of day in a scene whose palette follows it.

use iff_ilbm::Picture;
use iff_ilbm::cycling::Day;

/// Gives the local time, in seconds after midnight.
pub type Clock = fn() -> u32;

/// What a key adds or takes away.
const NUDGE_SECONDS: u32 = 30 * 60;

pub struct Daylight {
    day: Day,
    clock: Option<Clock>,
    /// The seconds after midnight, or after the clock's time.
    offset: u32,
}

impl Daylight {
    /// One that stands at a second after midnight.
    pub fn at(day: Day, second: u32) -> Self {
        Self { day, clock: None, offset: second % Day::SECONDS }
    }

    pub fn following(day: Day, clock: Clock) -> Self {
        Self { day, clock: Some(clock), offset: 0 }
    }

    fn second(&self) -> u32 {
        (self.clock.map_or(0, |clock| clock() % Day::SECONDS) + self.offset) % Day::SECONDS
    }

    /// Gives `picture` the palette of the moment.
    pub fn light(&self, picture: &mut Picture) {
        self.day.apply(&mut picture.cmap, self.second());
    }

    /// Goes half an hour on or back, and says what time it then is.
    pub fn nudge(&mut self, is_later: bool) -> String {
        let change = if is_later { NUDGE_SECONDS } else { Day::SECONDS - NUDGE_SECONDS };
        self.offset = (self.offset + change) % Day::SECONDS;
        let minutes = self.second() / 60;
        format!("Time of day {:02}:{:02}", minutes / 60, minutes % 60)
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::super::{Options, open};
    use crate::file::InputFile;
    use crate::host::{Host, MemoryFiles, Notices};

    /// One pixel, which gains a level of red in each hour of the morning.
    const SCENE: &[u8] = b"{base:{width:1,height:1,colors:[[9,9,9]],pixels:[0]},
        palettes:{a:{colors:[[0,0,0]]},b:{colors:[[12,0,0]]}},timeline:{0:'a',43200:'b'}}";

    #[test]
    fn a_live_scene_follows_the_clock_and_the_keys() {
        static HOUR: AtomicU32 = AtomicU32::new(3);
        let clock = || HOUR.load(Ordering::Relaxed) * 3600;
        let files = Rc::new(MemoryFiles::default());
        let host = Host { files, observer: Rc::new(Notices::default()) };
        let file = InputFile::read("scene".as_ref(), SCENE, None).unwrap();
        let options = Options { clock: Some(clock), ..Options::default() };
        let mut source = open(&file, &options, &host).unwrap();
        source.advance().unwrap();
        assert_eq!(source.frame().pixels, [3, 0, 0]);

        HOUR.store(8, Ordering::Relaxed);
        source.press('[');
        assert_eq!(source.press('[').unwrap(), "Time of day 07:00");
        source.advance().unwrap();
        assert_eq!(source.frame().pixels, [7, 0, 0]);
    }
}
