//! The command line itself, and files that cannot be used.

use crate::support::{Folder, assert_mentions};

#[test]
fn every_command_has_examples_and_is_in_the_manual_and_the_completions() {
    let folder = Folder::new();
    let help = folder.stdout("--help");
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line.split(' ').nth(2))
        .filter(|&name| !["", "help"].contains(&name))
        .collect();
    assert!(commands.contains(&"render"));
    let (manual, completions) = (folder.stdout("man"), folder.stdout("completions bash"));
    for command in commands {
        assert_mentions(
            &folder.stdout(&format!("{command} --help")),
            &["Examples:", &format!("copperfall {command}")],
        );
        assert_mentions(&manual, &[&format!("COPPERFALL {}", command.to_uppercase())]);
        assert_mentions(&completions, &[command]);
    }
}

#[test]
fn wrong_usage_ends_with_status_two() {
    let folder = Folder::new();
    assert_mentions(&folder.failure("render -o out.bmp", 2), &["out.bmp", ".gif"]);
    assert_mentions(&folder.failure("render --frames 0 -o out.gif", 2), &["--frames"]);
    assert_mentions(&folder.failure("render", 2), &["--output"]);
}

#[test]
fn an_unusable_file_is_refused_by_name() {
    let folder = Folder::with("empty.iff", "");
    folder.write("binary.iff", b"\x7fELF\0\0");
    folder.write("huge.asc", "Rem\n".repeat(5 << 20));
    for (name, cause) in [
        ("absent.iff", "No such file"),
        ("empty.iff", "empty"),
        ("binary.iff", "not a picture"),
        ("huge.asc", "16 MB"),
    ] {
        let message = folder.failure(&format!("render {name} -o out.png"), 1);
        assert_mentions(&message, &[name, cause]);
        assert_eq!(message.lines().count(), 1);
    }
    assert!(!folder.path("out.png").exists());
}

#[test]
fn a_file_name_cannot_drive_the_terminal() {
    let message = Folder::new().failure("info \x1b[2Jname", 1);
    assert!(message.contains("name") && !message.contains('\x1b'), "{message:?}");
}

#[test]
fn run_refuses_to_choose_a_program_of_what_is_not_a_disk() {
    let message = Folder::with("a.asc", "Print 1").failure("run a.asc --program b", 2);
    assert_mentions(&message, &["--program is for disk images", "a.asc"]);
}
