//! Direct mode with a picture, as a window or a page has it.

use std::cell::RefCell;
use std::rc::Rc;

use amos_runtime::{Console, Program, Sandbox};
use player::direct::{Direct, Surroundings, View};
use player::host::{Host, MemoryFiles, Notices};
use player::source::FrameSource;
use player::source::program::{Launch, Options};

struct Mute;

impl Console for Mute {
    fn print(&mut self, _: &str) {}

    fn read_line(&mut self) -> Option<String> {
        None
    }
}

struct Desk(Rc<RefCell<Direct>>, View);

impl Desk {
    fn new(listing: &'static str) -> Self {
        let open = move || {
            let host = Host {
                files: Rc::new(MemoryFiles::default()),
                observer: Rc::new(Notices::default()),
            };
            let program = Program::load(listing.as_bytes()).unwrap();
            let launch =
                Launch::new("p".into(), program, Sandbox::default(), &Options::default(), &host)?;
            Ok((launch, Box::new(Mute) as Box<dyn Console>))
        };
        let surroundings = Surroundings { has_user: true, has_controls: true };
        let direct = Rc::new(RefCell::new(Direct::new(Box::new(open), surroundings).unwrap()));
        Self(direct.clone(), View::new(direct, None))
    }

    /// The colour in the middle of each of the frames that follow a line.
    fn after(&mut self, line: &str) -> Vec<[u8; 3]> {
        self.0.borrow_mut().enter(line);
        let middle = |_| {
            self.1.advance().unwrap();
            let frame = self.1.frame();
            frame.pixels.as_chunks().0[frame.height / 2 * frame.width + frame.width / 2]
        };
        (0..20).map(middle).collect()
    }
}

#[test]
fn colours_flash_and_music_plays_while_the_prompt_waits() {
    let mut desk = Desk::new("");
    let colours = desk.after("Cls 5 : Flash 5,\"(F00,2)(00F,2)\" : Bell");
    assert!(colours.contains(&[255, 0, 0]) && colours.contains(&[0, 0, 255]));
    assert!(desk.1.samples().iter().any(|&sample| sample != [0; 2]));
}

#[test]
fn the_picture_goes_back_with_the_program() {
    let mut desk = Desk::new("Palette ,,,,$F00,$0F0 : Wait 3\nCls 4\nCls 5\nStop");
    assert_eq!(desk.after(":continue")[19], [0, 255, 0]);
    assert_eq!(desk.after(":back"), [[255, 0, 0]; 20]);
    assert!(desk.1.samples().is_empty());
    assert_eq!(desk.after(":step")[19], [0, 255, 0]);
}
