//! What a program says, in its frames and in a terminal.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use player::host::{Host, MemoryFiles, Notices};
use player::live::{Event, Player};
use player::source::{self, FrameSource, Options};

fn speaker() -> Box<dyn FrameSource> {
    let listing = "Screen Open 0,320,256,2,0 : Curs Off : Hide : Palette $F,$F : Say \"Game over\"";
    let files = Rc::new(MemoryFiles::from_iter([("talk.asc".to_owned(), listing.to_owned())]));
    let host = Host { files, observer: Rc::new(Notices::default()) };
    source::open(&host.read(Path::new("talk.asc")).unwrap(), &Options::default(), &host).unwrap()
}

#[test]
fn frames_carry_the_caption_for_as_long_as_it_is_said() {
    let mut source = speaker();
    let mut white_pixels_after = |frames| {
        source.skip(frames).unwrap();
        source.frame().pixels.as_chunks().0.iter().filter(|&&pixel| pixel == [255; 3]).count()
    };
    assert!(white_pixels_after(20) > 100);
    assert_eq!(white_pixels_after(100), 0);
}

#[test]
fn a_terminal_gets_the_caption_as_letters() {
    let mut player = Player::new(speaker(), "").unwrap();
    player.handle(Event::TextResized { columns: 60, rows: 20 });
    for frame in 0..20 {
        player.tick(Duration::from_millis(20 * frame)).unwrap();
    }
    let cells = player.text_scene().unwrap().cells;
    assert!(
        String::from_iter(cells.iter().filter_map(|cell| cell.character)).contains("Game over")
    );
}
