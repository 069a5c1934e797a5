//! The interactive player, with no window and no clock.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use amos_runtime::{Joystick, Sandbox};
use player::host::{Files, Host, MemoryFiles, Notices};
use player::live::{Event, KeyPress, Place, Player, Playlist, Request, Symbol};
use player::source::{self, Options};

const RAIN: &[u8] = include_bytes!("../../demos/matrix.iff");
const FRAME: Duration = Duration::from_millis(20);

fn playing(name: &str) -> Player {
    let files =
        [("a.asc", "Wait 0"), ("B.asc", "Wait 0"), ("broken.asc", "Next"), ("c.asc", "Wait 0")];
    let files = Rc::new(MemoryFiles::from_iter(files));
    let (host, path) = (Host { files, observer: Rc::new(Notices::default()) }, Path::new(name));
    let source = source::open(&host.read(path).unwrap(), &Options::default(), &host).unwrap();
    let playlist = Playlist::new(Some(path), Options::default(), host);
    let mut player = Player::new(source, name).unwrap().with_playlist(playlist);
    player.handle(Event::Resized { size: (1280, 512), density: 2.0 });
    player.take_requests();
    player
}

fn press(player: &mut Player, place: Place, symbol: Symbol) -> Vec<Request> {
    let (place, symbol) = (Some(place), Some(symbol));
    player.handle(Event::KeyDown(KeyPress { place, symbol, ..KeyPress::default() }));
    player.take_requests()
}

/// A program sends its sound with each frame.
fn frames_by(player: &mut Player, tick: u32) -> usize {
    player.tick(FRAME * tick).unwrap();
    player.take_requests().iter().filter(|request| matches!(request, Request::Sound(_))).count()
}

#[test]
fn frames_follow_the_time_that_the_shell_gives() {
    let mut player = playing("a.asc");
    assert_eq!([100, 100, 101, 104].map(|tick| frames_by(&mut player, tick)), [0, 0, 1, 3]);
    press(&mut player, Place::Space, Symbol::Character(' '));
    assert_eq!(frames_by(&mut player, 106), 0);
    press(&mut player, Place::Period, Symbol::Character('.'));
    assert_eq!(frames_by(&mut player, 108), 1);
}

#[test]
fn a_scene_is_given_again_only_when_something_changes() {
    let mut player = playing("a.asc");
    player.tick(Duration::ZERO).unwrap();
    assert_eq!(player.scene().unwrap().placement.corner, (320, 0));
    assert!(player.scene().is_none());
    player.say("hello");
    player.tick(Duration::ZERO).unwrap();
    assert!(player.scene().is_some_and(|scene| scene.overlay.is_some() && !scene.is_frame_new));
    player.tick(Duration::from_secs(4)).unwrap();
    assert!(player.scene().unwrap().overlay.is_none());
}

#[test]
fn the_next_file_is_the_next_by_name_that_plays() {
    let mut player = playing("a.asc");
    for wanted in ["B.asc", "c.asc", "a.asc"] {
        let requests = press(&mut player, Place::PageDown, Symbol::Named(Place::PageDown));
        assert!(
            matches!(&requests[..], [Request::SetTitle(title)] if title == wanted),
            "{requests:?}"
        );
    }
    player.handle(Event::FileDropped("broken.asc".into()));
    assert!(matches!(player.take_requests()[..], [Request::Report(player::Error::Program { .. })]));
}

#[test]
fn the_pointer_and_controllers_are_recorded_in_the_amigas_terms() {
    let mut player = playing("a.asc").recording().unwrap();
    player.scene().unwrap();
    player.handle(Event::PointerMoved(320.0, 128.0));
    player.handle(Event::Controllers([Joystick::FIRE, Joystick::UP]));
    player.tick(Duration::ZERO).unwrap();
    let scripts = Vec::from_iter(player.finish().iter().map(ToString::to_string));
    assert_eq!(scripts, ["1 mouse 288 170\n1 joy fire\n1 joy0 up\n"]);
}

#[test]
fn a_screen_saver_outlives_a_knock_on_the_desk() {
    let mut player = playing("a.asc").into_screensaver();
    let quits = [50.0, 55.0, 60.0].map(|x| {
        player.handle(Event::PointerMoved(x, 0.0));
        matches!(player.take_requests()[..], [Request::Quit])
    });
    assert_eq!(quits, [false, false, true]);
}

/// Counts the programs that are given their folder.
struct Counted(MemoryFiles, Cell<usize>);

impl Files for Counted {
    fn open(&self, path: &Path) -> io::Result<(Box<dyn io::Read + '_>, Option<u64>)> {
        self.0.open(path)
    }

    fn folder_of(&self, path: &Path, opened: Option<&Path>) -> player::Result<Sandbox> {
        self.1.update(|count| count + 1);
        self.0.folder_of(path, opened)
    }

    fn beside(&self, path: &Path) -> Vec<PathBuf> {
        self.0.beside(path)
    }
}

#[test]
fn text_that_is_no_program_is_passed_without_a_look_at_its_folder() {
    let notes = (0..20).map(|number| (format!("note {number}"), "To do: buy milk"));
    let programs = [("a", "Wait 0"), ("y", "Include \"z\"\nP"), ("z", "Procedure P\nEnd Proc")];
    let files = notes.chain(programs.map(|(name, text)| (name.into(), text))).collect();
    let (files, path) = (Rc::new(Counted(files, Cell::new(0))), Path::new("a"));
    let host = Host { files: files.clone(), observer: Rc::new(Notices::default()) };
    let source = source::open(&host.read(path).unwrap(), &Options::default(), &host).unwrap();
    let playlist = Playlist::new(Some(path), Options::default(), host);
    let mut player = Player::new(source, "a").unwrap().with_playlist(playlist);
    let requests = press(&mut player, Place::PageDown, Symbol::Named(Place::PageDown));
    assert!(matches!(requests.last(), Some(Request::SetTitle(title)) if title == "y"));
    assert_eq!(files.1.get(), 2);
}

#[test]
fn a_picture_is_given_again_only_when_its_colours_turn() {
    let files =
        Rc::new(MemoryFiles::from_iter([("a.ppm", &b"P6 1 1 255 abc"[..]), ("b.iff", RAIN)]));
    let host = Host { files, observer: Rc::new(Notices::default()) };
    let scenes = |name: &str, ranges: &[&str]| {
        let mut options = Options::default();
        options.picture.ranges.0 = ranges.iter().map(|range| range.parse().unwrap()).collect();
        let source = source::open(&host.read(Path::new(name)).unwrap(), &options, &host).unwrap();
        let mut player = Player::new(source, name).unwrap();
        player.handle(Event::Resized { size: (64, 64), density: 1.0 });
        let has_scene = |&tick: &u32| player.tick(FRAME * tick).is_ok() && player.scene().is_some();
        (0..20).filter(has_scene).count()
    };
    assert_eq!((scenes("a.ppm", &[]), scenes("b.iff", &["1-31@10"])), (1, 4));
}
