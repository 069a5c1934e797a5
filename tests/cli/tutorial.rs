//! The tutorial's commands, and the game that they build.

use std::path::Path;

use amos_runtime::Disk;

use crate::support::{Folder, Ppm};

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");
const SHIPPED: &[u8] = include_bytes!("../../demos/crane/Crane.AMOS");

#[test]
fn the_tutorial_builds_the_shipped_game_and_its_floppy() {
    let folder = Folder::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("demos/crane").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending != "AMOS") {
            folder
                .write(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
    }
    let commands = TUTORIAL.lines().filter_map(|line| line.strip_prefix("copperfall "));
    let makes =
        |command: &&str| ["bank ", "build ", "info "].iter().any(|it| command.starts_with(it));
    commands.filter(makes).for_each(|command| drop(folder.run(command)));
    assert!(folder.read("Crane.AMOS") == SHIPPED, "build it again as docs/tutorial.md says");
    let disk = Disk::from_image(&folder.read("crane.adf"), "crane.adf").unwrap();
    assert!(disk.files().any(|(path, bytes)| path == "Crane.AMOS" && bytes == SHIPPED));
}

#[test]
fn the_game_is_played_and_lost_within_the_limits_of_an_amiga_500() {
    let folder = Folder::with("Crane.AMOS", SHIPPED);
    folder.write("keys.txt", "300 joy fire\n305 joy left\n330 joy\n");
    let frame = |number: usize| {
        let arguments =
            format!("render Crane.AMOS --strict --input keys.txt --start {number} --frames 1");
        folder.frames(&arguments).remove(0)
    };
    let has_paper = |frame: &Ppm, left: usize, top: usize| {
        (0..256).filter(|at| frame.pixel(left + at % 16, top + at / 16) == [255, 255, 238]).count()
            > 10
    };
    let title_and_lives = |frame: Ppm| (has_paper(&frame, 28, 40), has_paper(&frame, 250, 240));
    assert_eq!(title_and_lives(frame(290)), (true, false));
    assert_eq!(title_and_lives(frame(340)), (false, true));
    // With no more flaps, all three cranes fall in the lake.
    assert_eq!(title_and_lives(frame(1200)), (true, false));
}
