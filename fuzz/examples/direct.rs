//! Any lines can be typed at a program that is being debugged. A form feed ends the program.

#![no_main]

use std::rc::Rc;

use amos_runtime::{Console, Program, Sandbox};
use player::direct::{Direct, Surroundings};
use player::host::{Host, MemoryFiles, Notices};
use player::source::program::{Launch, Options};

const MOST_LINES: usize = 20;
const FRAMES_FOR_A_LINE: usize = 3;

struct Mute;

impl Console for Mute {
    fn print(&mut self, _: &str) {}

    fn read_line(&mut self) -> Option<String> {
        None
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (listing, lines) = text.split_once('\x0C').unwrap_or(("", text));
    let Ok(program) = Program::load(listing.as_bytes()) else {
        return;
    };
    let host =
        Host { files: Rc::new(MemoryFiles::default()), observer: Rc::new(Notices::default()) };
    let options = Options { is_strict: text.len().is_multiple_of(2), ..Options::default() };
    let open = move || {
        let launch =
            Launch::new(String::new(), program.clone(), Sandbox::default(), &options, &host)?;
        Ok((launch, Box::new(Mute) as Box<dyn Console>))
    };
    let Ok(mut direct) = Direct::new(Box::new(open), Surroundings::default()) else {
        return;
    };
    for line in lines.lines().take(MOST_LINES) {
        direct.words().complete(line);
        direct.enter(line);
        (0..FRAMES_FOR_A_LINE).for_each(|_| direct.run_frame());
        direct.interrupt();
        while direct.is_busy() {
            direct.run_frame();
        }
        direct.prompt();
    }
});
