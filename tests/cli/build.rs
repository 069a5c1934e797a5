//! `build`: tokenised programs, and floppies of them.

use std::path::Path;

use amos_runtime::{Disk, Program, Sandbox};
use walkdir::WalkDir;

use crate::support::{Folder, assert_mentions, text};

fn data_bank(number: u8, contents: &[u8]) -> Vec<u8> {
    let length = contents.len() as u8 + 8;
    [b"AmBk", &[0, number, 0, 1, 0x80, 0, 0, length][..], b"Datas   ", contents].concat()
}

fn built(listing: &[u8]) -> Vec<u8> {
    Program::load(listing).unwrap().build(&[], &Sandbox::default()).unwrap().file
}

fn listing(file: &[u8]) -> String {
    Program::load(file).unwrap().listing().map(|line| line + "\n").collect()
}

fn paths_on(folder: &Folder, image: &str) -> Vec<String> {
    Disk::from_image(&folder.read(image), image).unwrap().files().map(|(path, _)| path).collect()
}

#[test]
fn the_probes_build_to_what_real_amos_made_of_them() {
    let probes = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/probes"));
    let paths = probes.into_iter().map(|entry| entry.unwrap().into_path());
    let mut count = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "AMOS")) {
        let Ok(source) = std::fs::read(path.with_extension("asc")) else {
            continue;
        };
        let (ours, real) = (built(&source), std::fs::read(&path).unwrap());
        assert_eq!(listing(&ours), listing(&real), "{path:?}");
        // AMOS's editor rounds a float several times. The header says whether there are any.
        let has_floats = real[15] == 1;
        assert!(ours == real || has_floats && ours.len() == real.len(), "{path:?}");
        count += 1;
    }
    assert!(count > 150, "{count}");
}

#[test]
fn includes_and_banks_become_part_of_the_program() {
    let folder =
        Folder::with("main.asc", "Include \"Lib.asc\"\r\nHELLO\r\nPrint Peek$(Start(7),2)");
    folder.write("lib.asc", "\u{FEFF}Procedure HELLO\n   Print \"é\"\nEnd Proc\n");
    folder.write("data.abk", data_bank(5, b"ok"));
    folder.run("build main.asc --bank 7=data.abk -o Game.amos");
    let alone = Folder::with("Game.AMOS", folder.read("Game.amos"));
    assert_eq!(alone.stdout("run Game.AMOS"), "é\nok\n");
    assert_eq!(
        alone.stdout("list Game.AMOS"),
        "Procedure HELLO\n   Print \"é\"\nEnd Proc\nHELLO\nPrint Peek$(Start(7),2)\n"
    );
    alone.write("new.abk", data_bank(7, b"no"));
    let output = alone.run("build Game.AMOS --bank new.abk -o New.AMOS");
    assert_mentions(&text(&output.stderr), &["its own bank 7 is replaced"]);
    alone.write("new.asc", "Print Peek$(Start(7),2)");
    alone.run("build new.asc --bank New.AMOS -o Third.AMOS");
    assert_eq!(alone.stdout("run Third.AMOS"), "no\n");
}

#[test]
fn machine_code_and_unknown_keywords_survive_a_listing() {
    // As AMOS's editor lays out `_MIX[A,B]`: the size, the room for variables, the flags, each
    // parameter's place, and the way back to the first of them.
    let source = "{Extension 25 $0FFE} 1\nProcedure _MIX[A,B]\n  @_apml_@ {Code 0301258CFFE6241B4E75}\nEnd Proc\n";
    let file = built(source.replace("FFE6", "0000").as_bytes());
    assert_eq!(listing(&file).replace(" $0FFE}1", " $0FFE} 1").replace("   @", "  @"), source);
    let words: String = file.iter().map(|byte| format!("{byte:02x}")).collect();
    let expected = "1701 0376 0000 0030 000c d000 0006 0000 0400 5f6d 6978 0084 \
                    0006 0000 0200 6100 005c 0006 0006 0200 6200 008c 0000 0301 258c ffe6";
    assert!(words.contains(&expected.replace(' ', "")), "{words}");
    assert_eq!(built(&file), file);
}

#[test]
fn what_real_amos_would_refuse_is_not_built() {
    let long = format!("Print 1{}", "+1".repeat(70));
    for (source, cause) in [
        ("Print 1\nFor I=1 To", "line 2"),
        ("Print 1 : Data 2", "alone on a line"),
        (&long, "line 1: the line takes 572 bytes"),
        ("Procedure A\n@_apml_@\nEnd Proc", "line 2: `@_apml_@` needs its {Code}"),
        ("Include \"absent.asc\"", "absent.asc"),
        ("Include \"a.asc\"", "line 1 of a.asc: an included program cannot include"),
    ] {
        let folder = Folder::with("a.asc", source);
        assert_mentions(&folder.failure("build a.asc -o a.AMOS", 1), &["a.asc", cause]);
        assert_eq!(folder.names(), ["a.asc"]);
    }
}

#[test]
fn no_input_is_replaced_and_no_bank_is_lost() {
    let folder = Folder::with("a.asc", "Include \"LIB.amos\"");
    folder.write("Lib.AMOS", built(b"Print 1"));
    folder.write("b.abk", data_bank(5, b"ok"));
    assert_mentions(&folder.failure("build a.asc -o Lib.AMOS", 1), &["it is the input"]);
    assert_mentions(&folder.failure("build Lib.AMOS -o Lib.AMOS", 1), &["it is the input"]);
    let twice = folder.failure("build a.asc --bank b.abk --bank b.abk -o a.AMOS", 1);
    assert_mentions(&twice, &["the number 5"]);
    assert_mentions(&folder.failure("build a.asc --bank a.asc -o a.AMOS", 1), &["no banks"]);
    assert_mentions(&folder.failure("build a.asc -o a.txt", 2), &[".AMOS"]);
}

#[test]
fn a_floppy_holds_only_the_files_that_are_used_or_named() {
    let source = r#"
Rem secret.txt
Print "secret.txt"
For N=1 To 2 : _OPEN["Levels/level"+Str$(N)-" "] : Next
Read F$ : If Exist(F$) Then Print "found"
Open Out 1,"saves/scores" : Close
If N=9 Then Load Fsel$("") : Load "lost.abk"
Run "Quest:part2.asc"
Data "options"
Procedure _OPEN[F$]
   F$=F$+".txt" : Open In 1,F$ : Print Lof(1) : Close
End Proc
"#;
    let folder = Folder::with("game.asc", source);
    for name in ["secret.txt", "options", "saves/scores", "levels/levelX.txt", "docs/ReadMe"] {
        folder.write(name, name);
    }
    folder.write("levels/level1.txt", "");
    folder.write("levels/level2.txt", vec![7; 100_000]);
    folder.write("part2.asc", "Open In 1,\"df0:end\" : Print Input$(1,3)");
    folder.write("end", "bye");
    let output = folder.run("build game.asc --file docs -o game.adf");
    let expected = [
        "docs/ReadMe",
        "end",
        "game.AMOS",
        "Levels/level1.txt",
        "Levels/level2.txt",
        "options",
        "part2.asc",
    ];
    assert_eq!(paths_on(&folder, "game.adf"), expected);
    assert_mentions(&text(&output.stdout), &expected);
    assert_mentions(&text(&output.stderr), &["line 7: the name", "line 7: there is no lost.abk"]);
    assert_mentions(&folder.stdout("info game.adf"), &["Quest"]);
    let alone = Folder::with("game.adf", folder.read("game.adf"));
    let printed = alone.stdout("run game.adf --program game");
    assert_eq!(printed, "secret.txt\n 0\n 100000\nfound\nbye\n");
}

#[test]
fn fonts_other_volumes_and_the_files_of_unknown_keywords_go_on_the_disk() {
    let source = "Get Fonts\nLoad \"DH0:Games/a.abk\"\n{Extension 25 $0FFE} \"tune\"";
    let folder = Folder::with("game.asc", source);
    for name in ["Fonts/big.font", "Fonts/big/12", "Fonts/notes", "a.abk", "tune", "other"] {
        folder.write(name, name);
    }
    let output = folder.run("build game.asc -o game.adf");
    let expected = ["DH0/Games/a.abk", "Fonts/big/12", "Fonts/big.font", "game.AMOS", "tune"];
    assert_eq!(paths_on(&folder, "game.adf"), expected);
    assert_mentions(&text(&output.stderr), &["Assign DH0: DF0:DH0"]);
}

#[test]
fn a_program_that_reaches_above_its_folder_stays_in_it() {
    let folder =
        Folder::with("all/src/game.asc", "Dir$=\"/data\" : Open In 1,\"a\" : Print Lof(1)");
    folder.write("all/data/a", "abc");
    folder.write("all/data/b", "");
    folder.run("build all -o game.adf");
    assert_eq!(paths_on(&folder, "game.adf"), ["data/a", "src/game.AMOS"]);
    assert_eq!(folder.stdout("run game.adf"), " 3\n");
}

#[test]
fn a_floppy_fills_to_its_last_block_and_no_further() {
    // The program takes 2 of 1756 blocks, and every 72 of a file's need one that lists them.
    let most = 1729 * 488;
    let folder = Folder::with("a.asc", "Bload \"big\",10");
    folder.write("big", (0..most).map(|n| (n % 251) as u8).collect::<Vec<_>>());
    assert_mentions(&folder.stdout("build a.asc -o a.adf"), &[" 0 bytes free"]);
    let disk = Disk::from_image(&folder.read("a.adf"), "").unwrap();
    assert!(disk.files().any(|(_, bytes)| bytes == folder.read("big")));
    folder.write("big", vec![0; most + 1]);
    let refusal = folder.failure("build a.asc -o b.adf", 1);
    assert_mentions(&refusal, &["b.adf", "1757 blocks", "has 1756", "1 KB too much", "big"]);
    assert!(!folder.path("b.adf").exists());
}
