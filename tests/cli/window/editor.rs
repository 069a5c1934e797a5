//! Editing a picture's ranges on the palette strip.

use iff_ilbm::{ColourRange, Crng, Header, Picture};
use player::picture::Opened;

use super::{BLUE, Desktop, GREEN, RED, SCREEN};
use crate::support::{Folder, eventually};

const YELLOW: [u8; 3] = [255, 255, 0];
const GREY: [u8; 3] = [90; 3];

/// A screen of colour 1, of eight, with no ranges.
fn plain(shown: [u8; 3]) -> Vec<u8> {
    let mut picture = Picture::from_pixels(Header::new(320, 256, 3), &[1; 320 * 256]).unwrap();
    picture.cmap = vec![GREY, shown, GREEN, BLUE, GREY, GREY, GREY, YELLOW];
    picture.to_bytes()
}

fn open_palette(folder: &Folder) -> Desktop {
    let desktop = Desktop::open(folder, "a.iff");
    desktop.xdotool("key p");
    eventually("the strip shows", || desktop.screen().contains(&YELLOW).then_some(()));
    desktop
}

/// Drags from one swatch to another.
fn drag(desktop: &Desktop, from: usize, to: usize) {
    let screen = desktop.screen();
    let last = screen.iter().position(|&pixel| pixel == YELLOW).unwrap();
    let width = screen[last..].iter().take_while(|&&pixel| pixel == YELLOW).count() + 1;
    let [from, to] = [from, to].map(|colour| last % SCREEN.0 + width / 2 - (7 - colour) * width);
    let y = last / SCREEN.0 + 2;
    desktop.xdotool(&format!("mousemove {from} {y} mousedown 1 mousemove {to} {y} mouseup 1"));
}

#[track_caller]
fn wait_for_ranges(folder: &Folder, name: &str, wanted: &[(u8, u8, f64)]) {
    let range = |&(low, high, rate): &_| ColourRange::from(Crng::new(low, high, rate));
    let wanted = Vec::from_iter(wanted.iter().map(range));
    eventually(&format!("{name} has {wanted:?}"), || {
        let opened = Opened::read(&std::fs::read(folder.path(name)).ok()?).unwrap();
        (opened.animation.first().ranges == wanted).then_some(())
    });
}

#[test]
fn a_range_is_dragged_set_and_saved_in_each_format_and_the_original_only_when_asked() {
    let folder = Folder::with("a.iff", plain(RED));
    let desktop = open_palette(&folder);
    drag(&desktop, 1, 3);
    desktop.wait_for_colour(BLUE);
    desktop.xdotool("key Up Up r Delete ctrl+z");
    drag(&desktop, 4, 6);
    desktop.xdotool("key Return 7 period 5 Return ctrl+s Return");
    let ranges = [(1, 3, -15.0), (4, 6, 7.5)];
    wait_for_ranges(&folder, "a-cycled.iff", &ranges);
    for name in ["a-cycled.png", "a-cycled.gif"] {
        desktop.xdotool("key ctrl+s Tab Return");
        wait_for_ranges(&folder, name, &ranges);
    }
    assert!(folder.frames("render a-cycled.gif") == folder.frames("render a-cycled.iff"));

    desktop.xdotool("key ctrl+s a period i f f Return Return n Tab Return");
    wait_for_ranges(&folder, "a.png", &ranges);
    assert!(folder.read("a.iff") == plain(RED));
    desktop.xdotool("key ctrl+s Tab Tab Return y");
    wait_for_ranges(&folder, "a.iff", &ranges);
    desktop.quit_with("Escape");
}

#[test]
fn unsaved_ranges_outlive_a_reload_and_are_asked_about_before_leaving() {
    let folder = Folder::with("a.iff", plain(RED));
    folder.write("b.iff", plain(GREY));
    let desktop = open_palette(&folder);
    drag(&desktop, 6, 4);
    desktop.xdotool("key Escape Escape Next Escape");
    folder.write("a.iff", plain([255, 0, 255]));
    desktop.wait_for_colour([255, 0, 255]);
    desktop.xdotool("key Next s Return");
    wait_for_ranges(&folder, "a-cycled.iff", &[(4, 6, -10.0)]);
    assert_eq!(Picture::read(&folder.read("a-cycled.iff")).unwrap().cmap[1], [255, 0, 255]);
    desktop.wait_for_colour(GREY);

    drag(&desktop, 1, 2);
    desktop.wait_for_colour(GREEN);
    desktop.xdotool("key Escape");
    desktop.quit_with("d");
    assert_eq!(folder.names(), ["a-cycled.iff", "a.iff", "b.iff"]);
}

#[test]
fn a_window_that_is_ended_from_outside_keeps_unsaved_ranges_in_a_new_file() {
    let folder = Folder::with("a.iff", plain(RED));
    let desktop = open_palette(&folder);
    drag(&desktop, 1, 2);
    desktop.wait_for_colour(GREEN);
    std::process::Command::new("kill").arg(desktop.app.0.id().to_string()).status().unwrap();
    wait_for_ranges(&folder, "a-unsaved.iff", &[(1, 2, 10.0)]);
    assert!(folder.read("a.iff") == plain(RED));
}
