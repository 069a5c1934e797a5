//! Saves in the data folder, through all that users do with their programs.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Output, Stdio};
use std::time::Duration;

use walkdir::WalkDir;

use crate::support::{Folder, Ppm, assert_mentions, failure, text};

/// Prints the saved score, and saves 100 more.
const COUNTER: &str = "If Exist(\"Scores\")\nOpen In 1,\"Scores\" : Input #1,S : Close 1\nEnd If
Print S\nOpen Out 1,\"Scores\" : Print #1,S+100 : Close 1\n";
/// Another program, with no line in common, that does the same with 1.
const STRANGER: &str = "Trap Open In 2,\"Scores\" : Trap Input #2,N : Close
Print N : Open Out 2,\"Scores\" : Print #2,N+1\n";
const DATA: &str =
    if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };

/// A folder that is also the user's home.
struct User(Folder);

impl User {
    fn new() -> Self {
        Self(Folder::with("Game/game.asc", COUNTER))
    }

    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = self.0.command(arguments);
        command.env("HOME", self.0.path(""));
        command
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> Output {
        let output = self.command(arguments).output().unwrap();
        failure(&output, 0);
        output
    }

    #[track_caller]
    fn scores<const N: usize>(&self, programs: [&str; N]) -> [i32; N] {
        programs.map(|program| {
            text(&self.run(&format!("run {program}")).stdout).trim().parse().unwrap()
        })
    }

    /// Runs a program up to its first `Input`.
    fn start(&self, program: &str) -> Child {
        let mut command = self.command(&format!("run {program}"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).skip_until(b'?').unwrap();
        child
    }

    fn rename(&self, from: &str, to: &str) {
        fs::create_dir_all(self.0.path(to).parent().unwrap()).unwrap();
        fs::rename(self.0.path(from), self.0.path(to)).unwrap();
    }

    fn copy(&self, from: &str, to: &str) {
        tick();
        for (path, bytes) in self.files(from) {
            let name = path.strip_prefix(self.0.path(from)).unwrap().display();
            self.0.write(&format!("{to}/{name}"), bytes);
        }
    }

    fn remove(&self, folder: &str) {
        fs::remove_dir_all(self.0.path(folder)).unwrap();
        tick();
    }

    fn files(&self, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let entries = WalkDir::new(self.0.path(folder)).sort_by_file_name().into_iter().flatten();
        entries
            .filter_map(|entry| Some((entry.path().into(), fs::read(entry.path()).ok()?)))
            .collect()
    }

    /// Saves `file` as version 0.1 did for `program`.
    fn save_as_before(&self, program: &str, file: &str, contents: &str) {
        let path = self.0.path("").canonicalize().unwrap().join(program);
        let stem = path.file_stem().unwrap().display();
        let sum = crc32fast::hash(path.as_os_str().as_encoded_bytes());
        self.0.write(&format!("{DATA}/copperfall/{stem}-{sum:08x}/{file}"), contents);
    }
}

/// Lets the clock that dates files move on.
fn tick() {
    std::thread::sleep(Duration::from_millis(20));
}

/// The file that a note says a version is kept as.
fn kept(output: &Output) -> String {
    let notes = text(&output.stderr);
    let path = notes.lines().find_map(|line| Some(line.split_once("kept as ")?.1));
    fs::read_to_string(path.expect(&notes)).unwrap()
}

#[test]
fn they_follow_a_renamed_and_edited_program_in_a_moved_folder() {
    let user = User::new();
    user.scores(["Game/game.asc"]);
    user.rename("Game", "Far/Away");
    user.rename("Far/Away/game.asc", "Far/Away/new.asc");
    user.0.write("Far/Away/new.asc", format!("Rem\n{COUNTER}"));
    assert_eq!(user.scores(["Far/Away/new.asc"; 2]), [100, 200]);
}

#[test]
fn they_follow_a_program_to_another_folder_and_back() {
    let user = User::new();
    user.0.write("Other/other.asc", STRANGER);
    assert_eq!(user.scores(["Game/game.asc", "Other/other.asc"]), [0, 0]);
    user.rename("Game/game.asc", "Other/game.asc");
    assert_eq!(user.scores(["Other/game.asc", "Other/other.asc", "Other/game.asc"]), [100, 1, 200]);
    user.rename("Other/game.asc", "Game/game.asc");
    assert_eq!(user.scores(["Game/game.asc"; 2]), [300, 400]);
}

#[test]
fn a_copy_starts_with_them_and_then_goes_its_own_way() {
    let user = User::new();
    user.copy("Game", "Early");
    tick();
    user.scores(["Game/game.asc"]);
    user.copy("Game", "Copy");
    let programs = ["Copy/game.asc", "Copy/game.asc", "Game/game.asc", "Early/game.asc"];
    assert_eq!(user.scores(programs), [100, 200, 100, 0]);
}

#[test]
fn they_outlast_each_restoring_of_an_older_version() {
    let user = User::new();
    user.0.write("Game/Scores", "5\r\n");
    user.copy("Game", "Backup");
    user.0.write("Game/game.asc", format!("Rem newer\n{COUNTER}"));
    for expected in [5, 105, 205] {
        assert_eq!(user.scores(["Game/game.asc"]), [expected]);
        user.remove("Game");
        user.copy("Backup", "Game");
    }
}

#[test]
fn unrelated_folders_have_their_own_whatever_their_names() {
    let user = User::new();
    user.0.write("Game/Level", "one");
    user.scores(["Game/game.asc"]);
    user.0.write("A/Game/game.asc", format!("Rem another game\n{COUNTER}"));
    user.0.write("B/Game/game.asc", COUNTER);
    user.0.write("B/Game/Level", "two");
    user.rename("Game", "Old/Game");
    user.0.write("Game/game.asc", STRANGER);
    assert_eq!(user.scores(["Game/game.asc", "Old/Game/game.asc"]), [0, 100]);
    assert_eq!(user.scores(["A/Game/game.asc", "B/Game/game.asc"]), [0, 0]);
}

#[test]
fn programs_of_one_folder_share_them() {
    let user = User::new();
    user.0.write("Game/other.asc", STRANGER);
    assert_eq!(user.scores(["Game/game.asc", "Game/other.asc", "Game/game.asc"]), [0, 100, 101]);
}

#[test]
fn a_changed_original_wins_and_a_note_says_where_the_save_is() {
    let user = User::new();
    user.0.write("Game/Scores", "1\r\n");
    user.scores(["Game/game.asc"]);
    user.0.write("Game/Scores", "2\r\n");
    let output = user.run("run Game/game.asc");
    assert_eq!((text(&output.stdout), kept(&output)), (" 2\n".into(), " 101\r\n".into()));
    assert_eq!(user.scores(["Game/game.asc"]), [102]);
}

#[test]
fn a_kill_in_a_rewrite_leaves_the_old_version_and_what_was_appended() {
    let user = User::new();
    let half =
        "Open Out 1,\"Scores\" : Print #1,7 : Wait 5 : Append 2,\"Log\" : Print #2,1 : Input A";
    user.0.write("Game/half.asc", half);
    user.0.write("Game/log.asc", "Open In 1,\"Log\" : Print Lof(1)");
    user.scores(["Game/game.asc"]);
    let mut child = user.start("Game/half.asc");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(user.scores(["Game/game.asc", "Game/log.asc"]), [100, 4]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_version() {
    let user = User::new();
    user.0.write("Game/big.asc", "Open Out 1,\"Scores\" : Print #1,Space$(60000) : Close 1");
    user.scores(["Game/game.asc"]);
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 16; exec \"$0\" run Game/big.asc"]);
    limited.arg(env!("CARGO_BIN_EXE_copperfall")).current_dir(user.0.path(""));
    let output = limited.env("HOME", user.0.path("")).env_remove("XDG_DATA_HOME").output().unwrap();
    assert_mentions(&failure(&output, 1), &["Scores", "cannot save in"]);
    assert_eq!(user.scores(["Game/game.asc"]), [100]);
}

#[test]
fn two_instances_keep_both_appends_and_both_rewrites() {
    let user = User::new();
    let both = "Append 1,\"Log\" : Open Out 2,\"Name\" : Input A$ : Print #1,A$; : Print #2,A$;";
    user.0.write("Game/both.asc", both);
    user.0.write(
        "Game/show.asc",
        "Open In 1,\"Log\" : Open In 2,\"Name\" : Print Input$(1,2);Input$(2,1)",
    );
    let children = ["a\n", "b\n"].map(|answer| (user.start("Game/both.asc"), answer));
    let [_, second] = children.map(|(mut child, answer)| {
        child.stdin.take().unwrap().write_all(answer.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    });
    assert_eq!(kept(&second), "a");
    assert_eq!(text(&user.run("run Game/show.asc").stdout), "abb\n");
}

#[test]
fn render_and_info_see_them_and_write_nothing() {
    let user = User::new();
    let tint = "Flash Off : Cls 0 : Open In 1,\"Scores\" : Input #1,S : Close : Colour 0,S : Kill \"Scores\"";
    user.0.write("Game/tint.asc", tint);
    user.save_as_before("Game/game.asc", "volume-progdir/Scores", " 15\r\n");
    for (colour, pixel) in [("$00F", [0, 0, 255]), ("$073", [0, 0x77, 0x33])] {
        let before = user.files("");
        assert_mentions(&text(&user.run("info Game/tint.asc --frame 20").stdout), &[colour]);
        let frames = user.run("render Game/tint.asc --start 20 --frames 2 -o -").stdout;
        assert_eq!(Ppm::split(&frames)[1].pixel(100, 100), pixel);
        assert_eq!(user.files(""), before);
        user.scores(["Game/game.asc"]);
    }
}

#[test]
fn those_of_version_0_1_open_with_their_deletions_and_volumes() {
    let user = User::new();
    let show = "Open In 1,\"Work:Data/50%?\" : Print Exist(\"Intro\");Lof(1);Exist(\".rc\")";
    user.0.write("Game/show.asc", show);
    user.0.write("Game/Intro", "");
    user.0.write("Disk/Readme", "");
    for (file, contents) in [
        ("volume-progdir/.deleted-Intro", ""),
        ("volume-progdir/.rc", ""),
        ("volume-progdir/Scores", " 700\r\n"),
        ("volume-work/Data/50%?", "abc"),
    ] {
        user.save_as_before("Game/renamed.AMOS", file, contents);
        user.0.write(&format!("chosen/{file}"), contents);
    }
    user.0.write("Game/Scores", "0\r\n");
    for option in ["", "--save-dir chosen"] {
        let game = format!("Game/game.asc {option}");
        assert_eq!(user.scores([&game, &game]), [700, 800]);
        let shown = user.run(&format!("run Game/show.asc --mount Work=Disk {option}"));
        assert_eq!(text(&shown.stdout), " 0 3-1\n");
    }
    user.0.write("Game/Scores", "1\r\n");
    assert_eq!(user.scores(["Game/game.asc", "Game/game.asc --save-dir chosen"]), [1, 1]);
}

#[test]
fn two_programs_that_each_saved_one_name_in_version_0_1_keep_their_own() {
    let user = User::new();
    user.0.write("Game/other.asc", STRANGER);
    user.0.write("Game/third.asc", "Print Exist(\"Level\")");
    user.save_as_before("Game/game.asc", "volume-progdir/Scores", " 700\r\n");
    user.save_as_before("Game/other.asc", "volume-progdir/Scores", " 30\r\n");
    user.save_as_before("Game/other.asc", "volume-progdir/Level", "");
    assert_mentions(&text(&user.run("run Game/game.asc").stderr), &["each keeps its own"]);
    assert_eq!(user.scores(["Game/other.asc", "Game/game.asc", "Game/third.asc"]), [30, 800, -1]);
    user.rename("Game/other.asc", "Game/renamed.asc");
    assert_eq!(user.scores(["Game/renamed.asc"]), [31]);
    user.copy("Game", "Copy");
    assert_eq!(user.scores(["Copy/game.asc", "Copy/renamed.asc"]), [900, 32]);
}

#[test]
fn so_do_two_with_the_same_contents() {
    let user = User::new();
    user.0.write("Game/twin.asc", COUNTER);
    user.save_as_before("Game/game.asc", "volume-progdir/Scores", " 700\r\n");
    user.save_as_before("Game/twin.asc", "volume-progdir/Scores", " 30\r\n");
    assert_eq!(user.scores(["Game/game.asc", "Game/twin.asc"]), [700, 30]);
    user.copy("Game", "Copy");
    assert_eq!(user.scores(["Copy/game.asc", "Copy/twin.asc"]), [800, 130]);
}

#[test]
fn deleting_the_save_folder_undoes_them_for_good() {
    let user = User::new();
    user.save_as_before("Game/game.asc", "volume-progdir/Scores", " 700\r\n");
    user.scores(["Game/game.asc"]);
    user.remove(&format!("{DATA}/copperfall/saves"));
    assert_eq!(user.scores(["Game/game.asc"]), [0]);
}

#[test]
fn those_of_a_disk_image_follow_it_and_are_not_its_neighbours() {
    let user = User::new();
    user.0.write("Game/a.adf", crate::disks::disk(&[("Game.asc", COUNTER)]));
    user.0.write("Game/b.adf", crate::disks::disk(&[("Game.asc", STRANGER)]));
    user.save_as_before("Game/a.adf", "volume-progdir/Scores", " 700\r\n");
    assert_eq!(user.scores(["Game/game.asc", "Game/a.adf", "Game/b.adf"]), [0, 700, 0]);
    user.copy("Game", "Moved");
    user.remove("Game");
    assert_eq!(user.scores(["Moved/a.adf", "Moved/b.adf"]), [800, 1]);
}
