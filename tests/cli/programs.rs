//! `run`, `list`, `check`, `keyword`, `info` and `sweep`.

use std::fs::File;
use std::path::Path;

use crate::support::{Folder, assert_mentions, failure, text};

fn probe(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/probes").join(name)).unwrap()
}

#[test]
fn run_prints_and_reads_lines() {
    let folder = Folder::with("a.asc", "Input \"Name? \";N$\nInput A\nPrint N$;A*2");
    folder.write("answers", "Zoë\r\n21\n");
    let output = folder
        .command("run a.asc")
        .stdin(File::open(folder.path("answers")).unwrap())
        .output()
        .unwrap();
    let printed = text(&output.stdout);
    assert!(printed.starts_with("Name? ") && printed.ends_with("Zoë 42\n"), "{printed:?}");
}

#[test]
fn run_waits_for_scripted_keys_once_stdin_has_ended() {
    let folder = Folder::with("a.asc", "Input A$ : Print A$ : Wait Key");
    std::fs::write(folder.path("keys"), "5 type hi\n30 key Return\n").unwrap();
    assert_eq!(folder.stdout("run a.asc --input keys --frames 60"), "? \nhi\n");
}

#[test]
fn run_stops_an_endless_program_after_its_frames() {
    let folder = Folder::with("a.asc", "Do : Print \"x\"; : Wait 10 : Loop");
    assert_eq!(folder.stdout("run a.asc --frames 25 --speed max"), "xxx");
}

#[test]
fn an_error_shows_the_file_the_line_and_the_source_after_what_was_printed() {
    let folder = Folder::with("a.asc", "Print \"so far\"\n  A=1/Z : Rem \x1b[2J\n");
    let output = folder.command("run a.asc").output().unwrap();
    assert_eq!(text(&output.stdout), "so far\n");
    assert_mentions(&failure(&output, 1), &["a.asc:2", "Division by zero", "A=1/Z"]);
    assert!(!output.stderr.contains(&0x1b));
}

#[test]
fn an_export_that_meets_an_error_leaves_no_file() {
    let folder = Folder::with("a.asc", "Wait 20\nLoad Iff \"absent.iff\",0");
    assert_mentions(
        &folder.failure("render a.asc --frames 50 -o a.gif", 1),
        &["a.asc:2", "absent.iff"],
    );
    assert_eq!(folder.names(), ["a.asc"]);
}

#[test]
fn writes_last_from_run_to_run_but_not_from_a_render() {
    let program = "\
        If Exist(\"n\") Then Open In 1,\"n\" : N=Lof(1) : Close 1\n\
        Open Out 1,\"n\" : Print #1,Space$(N+1); : Close 1 : Print N";
    let folder = Folder::with("a.asc", program);
    assert_mentions(&text(&folder.run("run a.asc").stderr), &["is kept in"]);
    folder.run("render a.asc --frames 20 -o a.gif");
    assert_eq!(folder.stdout("run a.asc"), " 1\n");
    assert_eq!(folder.names(), ["a.asc", "a.gif"]);

    folder.run("render a.asc --save-dir saved --frames 20 -o a.gif");
    assert_eq!(folder.stdout("run a.asc --save-dir saved"), " 1\n", "a rehearsal must not count");
}

#[test]
fn a_mounted_folder_is_a_volume() {
    let folder = Folder::with("game/a.asc", "Print Exist(\"data:LEVEL\")");
    folder.write("elsewhere/level", "");
    assert_eq!(folder.stdout("run game/a.asc"), " 0\n");
    assert_eq!(folder.stdout("run game/a.asc --mount Data=elsewhere"), "-1\n");
    assert_mentions(&folder.failure("run game/a.asc --mount Data=absent", 1), &["absent"]);
}

#[test]
fn the_seed_decides_the_random_numbers() {
    let folder = Folder::with("a.asc", "Print Rnd(30000);Rnd(30000)");
    let [first, again, other] =
        [1, 1, 2].map(|seed| folder.stdout(&format!("run a.asc --seed {seed}")));
    assert!(first == again && first != other);
}

#[test]
fn a_script_types_points_and_steers() {
    let program = "\
        Repeat : K$=Inkey$ : Wait Vbl : Until K$<>\"\" : Print K$;Scancode\n\
        Repeat : Wait Vbl : Until Mouse Key : Print X Mouse;Y Mouse;Mouse Key\n\
        Repeat : Wait Vbl : Until Joy(1) : Print Joy(1)";
    let folder = Folder::with("a.asc", program);
    folder.write("keys", "10 key Q\n20 mouse 200 100\n22 click right\n30 joy left fire");
    assert_eq!(folder.stdout("run a.asc --input keys --frames 50"), "Q 16\n 200 100 2\n 20\n");
    folder.write("keys", "10 key Q\nsoon click");
    assert_mentions(&folder.failure("run a.asc --input keys", 1), &["keys", "line 2", "soon"]);
}

#[test]
fn list_gives_text_that_lists_the_same_again() {
    let folder = Folder::with("a.AMOS", probe("language/app-sieve.AMOS"));
    let listing = folder.stdout("list a.AMOS");
    assert_mentions(&listing, &["Dim ", "Next"]);
    folder.write("a.asc", &listing);
    assert_eq!(folder.stdout("list a.asc"), listing);
    folder.write("latin.asc", b"print \"caf\xE9\"");
    assert_eq!(folder.stdout("list latin.asc").trim_end(), "Print \"café\"");
}

#[test]
fn check_names_every_fault() {
    let folder = Folder::with("good.asc", "Print 1");
    assert_eq!(folder.stdout("check good.asc"), "good.asc: no problems\n");
    folder.write("bad.asc", "Print 1\nA=(1\nPrint 2\nPlot 1,,,,2");
    assert_mentions(&folder.failure("check bad.asc", 1), &["bad.asc:2", "bad.asc:4", "2 problems"]);
    folder.write("os.asc", "Arexx Wait");
    assert_mentions(
        &folder.failure("check os.asc", 1),
        &["os.asc:1", "Arexx Wait", "not supported"],
    );
}

#[test]
fn check_follows_includes() {
    let folder = Folder::with("game.asc", "Include \"tools.asc\"\nDUMP\nDUMB");
    folder.write("tools.asc", "Procedure DUMP\n   Amal 1,\"Jump Q\"\nEnd Proc");
    let report = folder.failure("check game.asc", 1);
    assert_mentions(&report, &["tools.asc:2:17", "game.asc:3:1", "`DUMP`?", "2 problems"]);
}

#[test]
fn keyword_searches_and_knows_chapters_amal_and_errors() {
    let folder = Folder::new();
    for (arguments, parts) in [
        ("", &["Bobs", "The AMAL language", "Error numbers", "TURBO Plus"][..]),
        ("--chapter bobs", &["Bob Off", "Paste Bob"]),
        ("rainbows", &["Set Rainbow"]),
        ("--search WORDS minute", &["Set Talk"]),
        ("explosion", &["Boom"]),
        ("amal play", &["PLay path"]),
        ("amal AU", &["AUtotest("]),
        ("anim", &["Anim channel", "Anim times"]),
        ("error 47", &["47 Screen not opened", "`Screen Open`"]),
        ("errors", &["23 Illegal function call"]),
    ] {
        assert_mentions(&folder.stdout(&format!("keyword {arguments}")), parts);
    }
    assert_mentions(&folder.failure("keyword 14", 1), &["no error 14"]);
}

#[test]
fn keyword_explains_or_suggests() {
    let folder = Folder::new();
    assert_mentions(&folder.stdout("keyword screen OPEN"), &["Screen Open "]);
    assert_mentions(&folder.stdout("keyword mid"), &["Mid$("]);
    assert_mentions(&folder.failure("keyword Scren Open", 1), &["Screen Open"]);
}

#[test]
fn info_describes_a_program_and_the_copper_list_of_a_frame() {
    let folder = Folder::with(
        "a.asc",
        "Flash Off : Wait 10 : TINT\nProcedure TINT\nColour 1,$123\nEnd Proc",
    );
    let json: serde_json::Value =
        serde_json::from_str(&folder.stdout("info a.asc --json")).unwrap();
    assert_eq!((&json["lines"], &json["procedures"][0]), (&4.into(), &"TINT".into()));
    assert!(!folder.stdout("info a.asc --frame 5").contains("$0123"));
    assert_mentions(
        &folder.stdout("info a.asc --frame 20"),
        &["4 planes", "WAIT", "MOVE COLOR01, $0123"],
    );
}

#[test]
fn info_describes_a_bank_file() {
    let folder = Folder::with("a.abk", b"AmBk\0\x07\0\x01\x80\0\0\x0CDatas   1234");
    assert_mentions(&folder.stdout("info a.abk"), &["7: Datas, 4 bytes"]);
    assert_mentions(&folder.failure("render a.abk -o a.png", 1), &["a.abk", "bank"]);
}

#[test]
fn a_sweep_reports_on_every_program_and_photographs_it() {
    let folder = Folder::with("all/loop.asc", "Do : Wait Vbl : Loop");
    folder.write("all/deep/key.asc", "Wait Key : Edit");
    folder.write("all/error.asc", "A=1/Z");
    folder.write("all/syntax.amos", "A=(");
    folder.write("all/readme.txt", "Not a program");
    let printed = folder.stdout("sweep all -o out --frames 100 --photo 20");
    assert_mentions(&printed, &["4 programs: 1 ran, 1 ended, 1 error, 1 refused"]);
    let rows = [
        "deep/key.asc\tended\t2",
        "error.asc\terror\t1\t",
        "Division by zero",
        "loop.asc\tran\t100\t",
    ];
    assert_mentions(&text(&folder.read("out/outcomes.tsv")), &rows);
    for picture in ["sheet.png", "deep+key.asc.png", "loop.asc.last.png"] {
        assert!(image::open(folder.path("out").join(picture)).unwrap().width() >= 320);
    }
}

#[cfg(unix)]
#[test]
fn a_sweep_keeps_names_as_text_and_gives_each_program_its_own_pictures() {
    let folder = Folder::new();
    let names = ["=1+1", " @x", "\"open", "a\tb", "a\nb", "a/b", "a+b", "A+B"];
    names.iter().for_each(|name| folder.write(&format!("in/{name}.asc"), "Print 1"));
    folder.run("sweep in -o out --frames 5 --photo 2");
    let table = text(&folder.read("out/outcomes.tsv"));
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.iter().flatten().all(|cell| !cell.trim().starts_with(['=', '@', '"'])), "{table}");
    let pictures: std::collections::HashSet<_> =
        rows.iter().map(|row| row[5].to_lowercase()).collect();
    assert_eq!([rows.len(), pictures.len()], [names.len(); 2]);
    assert!(
        rows.iter().all(|row| folder.path("out").join(row[5].trim_start_matches('\'')).is_file())
    );
}

#[test]
fn every_word_of_an_input_script_of_version_0_1_is_understood() {
    let program =
        "Input A$ : Print A$ : Wait 20 : Print X Mouse;Mouse Key;Joy(0);Joy(1);Key State($45)";
    let folder = Folder::with("a.asc", program);
    let script = "# recorded\n5 type a\n10 down $11:77:00\n12 up $11\n15 key Return\n16 click right
        20 mouse 200 100\n21 buttons middle\n22 joy up fire\n23 joy0 left\n24 down Esc";
    folder.write("keys", script);
    assert_eq!(folder.stdout("run a.asc --input keys"), "? \naw\n 200 4 4 17-1\n");
}
