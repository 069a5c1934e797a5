//! How much of a program is run ahead of its export.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use ocs::Area;
use player::export::{self, Goal, Plan};
use player::host::{Host, MemoryFiles, Notice, Observer, Progress};
use player::source::program;

/// Keeps the frame that a rehearsal has come to.
#[derive(Default)]
struct Rehearsed(Rc<Cell<Option<u64>>>);

impl Observer for Rehearsed {
    fn notify(&self, _: Notice) {}

    fn begin(&self, _: &'static str, _: Option<u64>) -> Progress {
        let reached = Rc::clone(&self.0);
        reached.set(Some(0));
        Box::new(move |frame| reached.set(Some(frame)))
    }
}

/// The width of an export of 1,000 frames, and how far it was rehearsed.
fn prepare(listing: &str, start: u64) -> (usize, Option<u64>) {
    prepare_file(listing, start, None)
}

fn prepare_file(listing: &str, start: u64, view: Option<Area>) -> (usize, Option<u64>) {
    let observer = Rc::new(Rehearsed::default());
    let files = Rc::new(MemoryFiles::from_iter([("a.asc", listing)]));
    let host = Host { files, observer: observer.clone() };
    let file = host.read(Path::new("a.asc")).unwrap();
    let mut source =
        program::open(&file, &program::Options { view, ..Default::default() }, &host).unwrap();
    source.guess_size();
    let options = export::Options { start: Some(start), frames: Some(1000), ..Default::default() };
    (Plan::prepare(source.as_mut(), Goal::Sequence, &options).unwrap().width, observer.0.get())
}

#[test]
fn a_rehearsal_ends_when_the_program_can_open_no_more_screens() {
    let draw = "Do : Plot Rnd(300),Rnd(100) : Wait Vbl : Loop";
    assert_eq!(prepare(draw, 0), (320, None));
    let later = format!("Wait 10 : Screen Open 1,640,200,4,Hires : {draw}");
    assert!(matches!(prepare(&later, 0), (640, Some(10..20))));
    assert_eq!(prepare(&later, 50), (640, None));
    let maybe = "Do : Wait Vbl : If Timer=900 : Screen Open 1,640,200,4,Hires : End If : Loop";
    assert!(matches!(prepare(maybe, 0), (640, Some(900..))));
    assert_eq!(prepare_file(maybe, 0, Some(Area::PAL)), (320, None));
}
