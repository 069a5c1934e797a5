//! Picking a program, and the keys of its joysticks.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use amos_runtime::Buttons;
use player::host::{Host, MemoryFiles, Notices};
use player::live::{BadKeys, Event, JoystickKeys, KeyPress, Place, Player, Playlist, Symbol};
use player::source::{self, Options};

/// A player whose program reports through the colour of its screen.
struct Session {
    player: Player,
    now: Duration,
}

impl Session {
    /// Opens the folder `disk`, whose programs show the value of these expressions.
    fn new(expressions: &[&str], keys: [&str; 2]) -> Self {
        let files = expressions.iter().enumerate().map(|(index, expression)| {
            let set_up = "Screen Open 0,320,256,2,0 : Curs Off : Hide : A$=Inkey$";
            (
                format!("disk/{index:02}.asc"),
                format!("{set_up} : Do : Colour 0,{expression} : Loop"),
            )
        });
        let files = Rc::new(MemoryFiles::from_iter(files));
        let (host, path) =
            (Host { files, observer: Rc::new(Notices::default()) }, Path::new("disk"));
        let opened = source::open(&host.read(path).unwrap(), &Options::default(), &host);
        let player = Player::new(source::or_picker(opened).unwrap(), "").unwrap();
        let player = player.with_playlist(Playlist::new(Some(path), Options::default(), host));
        let mut player = player.with_joystick_keys(keys.map(|keys| keys.parse().unwrap()));
        player.handle(Event::Resized { size: (320, 256), density: 1.0 });
        Self { player, now: Duration::ZERO }
    }

    fn hold(&mut self, keys: &[Place]) {
        for &key in keys {
            let (place, symbol) = (Some(key), Some(Symbol::Named(key)));
            self.player.handle(Event::KeyDown(KeyPress { place, symbol, ..KeyPress::default() }));
        }
    }

    fn tap(&mut self, keys: &[Place]) {
        for &key in keys {
            self.hold(&[key]);
            self.player.handle(Event::KeyUp(key));
        }
    }

    /// The 12-bit colour a moment later; `None` for the list, which is wider.
    fn value(&mut self) -> Option<u16> {
        for _ in 0..12 {
            self.now += Duration::from_millis(20);
            self.player.tick(self.now).unwrap();
        }
        let frame = self.player.source().frame();
        let rgb = frame.pixels.last_chunk::<3>().filter(|_| frame.width == 320)?;
        Some(rgb.iter().fold(0, |value, &level| value << 4 | u16::from(level >> 4)))
    }
}

#[test]
fn a_program_is_picked_by_key_or_mouse_and_home_leads_back() {
    let numbers: Vec<_> = (0..30).map(|number| number.to_string()).collect();
    let mut session =
        Session::new(&numbers.iter().map(String::as_str).collect::<Vec<_>>(), ["arrows", "none"]);
    assert_eq!(session.value(), None);
    session.tap(&[Place::Right, Place::Down, Place::Down, Place::Up, Place::Return]);
    assert_eq!(session.value(), Some(21));
    session.player.handle(Event::FileChanged);
    assert_eq!(session.value(), Some(21));
    session.tap(&[Place::Home]);
    assert_eq!(session.value(), None);
    session.player.scene();
    session.player.handle(Event::PointerMoved(100.0, 62.0));
    session.player.handle(Event::ButtonDown(Buttons::LEFT));
    assert_eq!(session.value(), Some(3));
}

#[test]
fn two_players_share_a_keyboard() {
    let mut session = Session::new(&["Joy(0)*32+Joy(1)"], ["arrows", "wasd"]);
    session.hold(&[Place::W, Place::LCtrl, Place::Right]);
    assert_eq!(session.value(), Some((1 + 16) * 32 + 8));
}

#[test]
fn any_keys_can_be_a_joystick() {
    let mut session = Session::new(&["Joy(1)"], ["q, a, o, p, space, 1, F11", "none"]);
    session.hold(&[Place::Up, Place::O, Place::F11]);
    assert_eq!(session.value(), Some(4 + 16));
    assert_eq!("q,a".parse::<JoystickKeys>(), Err(BadKeys::Count));
    assert_eq!("q,a,o,p,big".parse::<JoystickKeys>(), Err(BadKeys::Name("big".into())));
}
