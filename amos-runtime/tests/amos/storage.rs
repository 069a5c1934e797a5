//! The sandbox, its layer, disk images and banks.

use std::fs::{self, File};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use amos_runtime::{
    BankError, Disk, InputEvent, Key, Medium, MemoryStore, Name, Options, Runtime, Sandbox, Shifts,
    Store, describe_banks,
};
use tempfile::TempDir;

use super::{converse, error_number, fastest, numbers, output, program, start};

/// A program's folder `Game` with a secret beside it, and a save folder.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        home.put("secret", "secret\r\n");
        home.put("Game/Scores", "original\r\n");
        home.put("Game/Data/Level", "level\r\n");
        home
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn get(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn date(&self, name: &str, time: SystemTime) {
        File::open(self.path(name)).unwrap().set_modified(time).unwrap();
    }

    fn sandbox(&self) -> Sandbox {
        Sandbox::in_folder(&self.path("Game")).unwrap().save_in(&self.path("save"), |_| {})
    }

    fn run(&self, listing: &str) -> String {
        run_in(self.sandbox(), listing)
    }

    /// The listing, some frames in.
    fn start(&self, listing: &str) -> Runtime {
        let mut runtime = start(listing, options(self.sandbox()));
        advance(&mut runtime);
        runtime
    }

    /// The contents of the files that have been set aside.
    fn set_aside(&self, name: &str) -> Vec<String> {
        let versions = fs::read_dir(self.path("save/set-aside")).into_iter().flatten().flatten();
        let paths = versions.map(|version| version.path().join("volume-progdir").join(name));
        paths.map(|path| fs::read_to_string(path).unwrap()).collect()
    }
}

fn advance(runtime: &mut Runtime) {
    (0..10).for_each(|_| _ = runtime.run_frame().unwrap());
}

fn options(sandbox: Sandbox) -> Options {
    Options { sandbox, ..fastest() }
}

fn run_in(sandbox: Sandbox, listing: &str) -> String {
    converse(&program(listing), options(sandbox), &[]).unwrap()
}

fn show(name: &str) -> String {
    format!("Open In 9,\"{name}\" : Line Input #9,A$ : Close 9 : Print A$\n")
}

const SAVE_SCORES: &str = "Open Out 1,\"scores\" : Print #1,\"saved\" : Close 1\n";

#[test]
fn no_path_leads_outside() {
    let home = Home::new();
    let absolute = home.path("secret").display().to_string();
    for path in [
        "/secret",
        "../secret",
        "Data//../secret",
        ":/secret",
        "DH0:/secret",
        "RAM:../secret",
        &absolute,
    ] {
        let listing = format!(
            "P$=\"{path}\" : Print Exist(P$); : Trap Open Out 1,P$ : Print Errtrap;
            Trap Kill P$ : Print Errtrap; : Trap Rename \"Scores\" To P$ : Print Errtrap"
        );
        assert_eq!(home.run(&listing), " 0 81 81 81\n", "{path}");
    }
    assert_eq!(home.run(&format!("Parent\n{}", show("Data/../scores"))), "original\n");
    assert_eq!(home.get("secret"), "secret\r\n");
}

#[cfg(unix)]
#[test]
fn only_links_that_stay_inside_are_followed() {
    use std::os::unix::fs::symlink;
    let home = Home::new();
    for (link, target) in [("Game/out", "secret"), ("Game/up", ""), ("Game/in", "Game/Data")] {
        symlink(home.path(target), home.path(link)).unwrap();
    }
    let listing = "Print Exist(\"out\");Exist(\"up/secret\");Exist(\"in/level\")
        Open Out 1,\"out\" : Print #1,\"mine\" : Close";
    assert_eq!(home.run(listing), " 0 0-1\n");
    assert_eq!(home.get("secret"), "secret\r\n");
}

#[test]
fn changes_last_and_leave_the_originals_alone() {
    let home = Home::new();
    home.run(&format!("{SAVE_SCORES}Rename \"Data\" To \"Moved\""));
    let listing = format!("{}{}Print Exist(\"Data/Level\")", show("SCORES"), show("moved/level"));
    assert_eq!(home.run(&listing), "saved\nlevel\n 0\n");
    home.run("Kill \"Scores\" : Mkdir \"Data\"");
    assert_eq!(home.run("Print Exist(\"Scores\");Len(Dir First$(\"Data\"))"), " 0 0\n");
    assert_eq!(home.get("Game/Scores") + &home.get("Game/Data/Level"), "original\r\nlevel\r\n");
    assert_eq!(fs::read_dir(home.path("Game")).unwrap().count(), 2);
    assert_eq!(home.get("save/volume-progdir/Moved/Level"), "level\r\n");
    assert_eq!(home.get("save/volume-progdir/.deleted-Scores"), "");
}

#[test]
fn an_original_wins_by_its_content_and_not_by_its_date() {
    let home = Home::new();
    let tomorrow = SystemTime::now() + Duration::from_secs(24 * 3600);
    home.run(SAVE_SCORES);
    home.date("Game/Scores", tomorrow);
    assert_eq!(home.run(&show("Scores")), "saved\n");
    home.put("Game/Scores", "origin-2\r\n");
    home.date("Game/Scores", SystemTime::UNIX_EPOCH);
    assert_eq!(home.run(&show("Scores")), "origin-2\n");
    assert_eq!(home.set_aside("scores"), ["saved\r\n"]);

    home.run("Kill \"Scores\"");
    home.date("Game/Scores", tomorrow);
    assert_eq!(home.run("Print Exist(\"Scores\")"), " 0\n");
    home.put("Game/Scores", "origin-3\r\n");
    assert_eq!(home.run(&show("Scores")), "origin-3\n");
}

#[test]
fn a_rewrite_counts_only_when_it_is_closed_or_the_program_ends() {
    let home = Home::new();
    let rewrite = "Open Out 1,\"Scores\" : Print #1,\"half\"\n";
    let wait = format!("{rewrite}Wait 0");
    drop(home.start(&wait));
    converse(&program(&format!("{rewrite}Error 23")), options(home.sandbox()), &[]).unwrap_err();
    let mut broken = home.start(&wait);
    broken.input(InputEvent::KeyDown(Key { shifts: Shifts::CONTROL, ..Key::typing(b'c') }));
    advance(&mut broken);
    assert_eq!(home.run(&show("Scores")), "original\n");
    assert_eq!(home.set_aside("Scores"), ["half\r\n"]);
    assert_eq!(home.run(rewrite) + &home.run(&show("Scores")), "half\n");
}

#[test]
fn a_rewrite_that_fills_the_volume_leaves_the_old_version() {
    let listing = "Open Out 1,\"Scores\" : A$=Space$(60000)
        Repeat : Trap Print #1,A$ : Until Errtrap : Print Errtrap : Close\n";
    assert_eq!(Home::new().run(&(listing.to_owned() + &show("Scores"))), " 88\noriginal\n");
}

#[test]
fn a_program_sees_the_files_that_it_has_open() {
    let listing = "Open Out 1,\"Data/Level\" : Print #1,\"new\" : Open Out 2,\"Data/A\"
        Set Dir 8 : Print Dir First$(\"Data\");Dir Next$;Exist(\"data/a\")
        Trap Mkdir \"Data/A\" : Print Errtrap\n";
    let printed = Home::new().run(&(listing.to_owned() + &show("Data/Level")));
    assert_eq!(printed, " A      0        Level  5       -1\n 79\nnew\n");
}

#[test]
fn two_instances_may_each_put_records_and_lose_none() {
    let home = Home::new();
    home.run("Open Out 1,\"Db\" : Print #1,\"...\";");
    let put = |record: u8, text: &str| {
        home.start(&format!(
            "Open Random 1,\"Db\" : Field 1,1 As A$ : Wait 12 : A$=\"{text}\" : Put 1,{record} : Wait 0"
        ))
    };
    let [mut first, mut second, mut third] = [put(1, "a"), put(3, "b"), put(1, "c")];
    advance(&mut first);
    advance(&mut second);
    assert_eq!(home.get("save/volume-progdir/Db"), "a.b");
    advance(&mut third);
    assert_eq!(home.get("save/volume-progdir/Db"), "c..");
    assert_eq!(home.set_aside("Db"), ["a.b"]);
}

#[test]
fn names_that_some_host_refuses_are_saved_under_others() {
    let home = Home::new();
    home.run("Mkdir \"Aux\" : Open Out 1,\"Aux/Why?.\" : Print #1,\"because\"");
    assert_eq!(home.get("save/volume-progdir/Ａux/Why？．"), "because\r\n");
    let listing = show("aux/WHY?.") + "Print Left$(Dir First$(\"Aux\"),6)";
    assert_eq!(home.run(&listing), "because\n Why?.\n");
}

#[test]
fn any_store_can_supply_files_and_keep_saves() {
    let (files, saves) = (MemoryStore::default(), Rc::new(MemoryStore::default()));
    files.write(&["Scores".into()], b"original\r\n").unwrap();
    let sandbox = Sandbox::new(Medium::new(files)).with_saves(saves.clone(), || {});
    assert_eq!(run_in(sandbox, &(show("Scores") + SAVE_SCORES)), "original\n");
    assert_eq!(saves.read(&["volume-progdir", "Scores"].map(Name::from)).unwrap(), b"saved\r\n");
}

#[test]
fn hidden_files_stay_hidden_but_a_program_has_its_own() {
    let home = Home::new();
    home.put("Game/.ssh/key", "secret\r\n");
    home.put("Game/Data/.rc", "secret\r\n");
    #[cfg(unix)]
    std::os::unix::fs::symlink(".ssh", home.path("Game/link")).unwrap();
    let listing = "Print Exist(\".SSH/key\");Exist(\"link/key\");Left$(Dir First$(\"Data\"),3)
        Append 1,\"Data/.rc\" : Print #1,\"mine\" : Close\n";
    assert_eq!(home.run(listing) + &home.run(&show("Data/.rc")), " 0 0 Le\nmine\n");
}

#[test]
fn only_a_real_installation_shows_and_only_its_amos_folders() {
    let home = Home::new();
    home.put("apsystem/notes", "");
    home.put("Examples/Song", "");
    #[cfg(unix)]
    for (link, target) in [("Extras", "."), ("Examples/up", ".."), ("apsystem/link", "../secret")] {
        std::os::unix::fs::symlink(target, home.path(link)).unwrap();
    }
    let listing = "Print Exist(\"AMOSPro_Examples:Song\");Exist(\"AMOSPro_System:Examples/Song\");
        Print Exist(\"AMOSPro_System:secret\");Exist(\"/secret\");Exist(\"AMOSPro_Extras:secret\");
        Print Exist(\"AMOSPro_Examples:up/secret\");Exist(\"AMOSPro_System:APSystem/link\");Dir$";
    assert_eq!(home.run(listing), " 0 0 0 0 0 0 0PROGDIR:\n");
    home.put("apsystem/AMOSPro.Lib", "");
    assert_eq!(home.run(listing), "-1-1 0 0 0 0 0PROGDIR:\n");
    let mounted = home.sandbox().mount("All", &home.path("")).unwrap();
    assert_eq!(run_in(mounted, &show("All:secret")), "secret\n");
}

#[test]
fn writes_are_kept_without_close() {
    let home = Home::new();
    home.run("Append 1,\"Scores\" : Print #1,\"more\"");
    assert_eq!(home.get("save/volume-progdir/Scores"), "original\r\nmore\r\n");
    let mut runtime =
        start("Open Out 1,\"log\" : Print #1,\"a\"; : Do : Wait 9 : Loop", options(home.sandbox()));
    runtime.run_frame().unwrap();
    drop(runtime);
    assert_eq!(home.get("save/volume-progdir/log"), "a");
}

#[test]
fn only_the_first_real_write_is_announced() {
    let (home, count) = (Home::new(), Arc::new(AtomicUsize::new(0)));
    let counter = count.clone();
    let announce = move |_: &Path| _ = counter.fetch_add(1, Ordering::Relaxed);
    let sandbox = home.sandbox().save_in(&home.path("save"), announce);
    run_in(sandbox.clone(), &(show("Scores") + "Mkdir \"RAM:T\""));
    run_in(sandbox.rehearsal(), SAVE_SCORES);
    assert!(!home.path("save").exists());
    run_in(sandbox.clone(), &SAVE_SCORES.repeat(2));
    assert_eq!(count.load(Ordering::Relaxed), 1);
    assert_eq!(run_in(sandbox.rehearsal(), &show("Scores")), "saved\n");
}

#[test]
fn a_rename_may_change_only_the_letter_case() {
    let listing = "Mkdir \"d\" : Open Out 1,\"d/name\" : Close : Rename \"d/name\" To \"d/NAME\"
        Print Left$(Dir First$(\"d\"),5)";
    assert_eq!(Home::new().run(listing) + &output(listing), " NAME\n".repeat(2));
}

#[test]
fn a_volume_fills_up() {
    let listing = "Reserve As Work 5,40000000 : S=Start(5) : E=S+Length(5)
        Bsave \"a\",S To E : Trap Bsave \"b\",S To E : Print Errtrap
        Bsave \"a\",S To E : Kill \"a\" : Print Dfree";
    assert_eq!(numbers(listing), [88, 64 << 20]);
}

#[test]
fn an_open_file_cannot_be_replaced() {
    assert_eq!(error_number("Open Out 1,\"a\" : Kill \"A\""), 94);
}

#[test]
fn old_absolute_paths_mean_the_own_folder() {
    let listing = show("DF0:data/LEVEL") + &show("Work:Games/game/Scores");
    assert_eq!(Home::new().run(&listing), "level\noriginal\n");
}

#[test]
fn a_missing_file_says_where_it_was_looked_for() {
    let home = Home::new();
    let fault =
        converse(&program("Load \"Data/x.abk\""), options(home.sandbox()), &[]).unwrap_err();
    let folder = home.path("Game").canonicalize().unwrap();
    assert!(fault.problem.to_string().contains(&format!("\"Data/x.abk\" in {}", folder.display())));
}

#[test]
fn an_installation_has_its_volumes_and_one_layer_for_each_file() {
    let home = Home::new();
    home.put("AMOS/APSystem/AMOSPro.Lib", "");
    home.put("AMOS/Examples/H-1/Help.AMOS", "");
    home.put("AMOS/Tutorial/Text", "tutorial\r\n");
    let sandbox = Sandbox::in_folder(&home.path("AMOS/Examples/H-1")).unwrap();
    let listing = [
        SAVE_SCORES,
        &show("amospro_tutorial:text"),
        &show("AMOSPro_System:Examples/H-1/Scores"),
        "Print Dir$",
    ];
    assert_eq!(run_in(sandbox, &listing.concat()), "tutorial\nsaved\nAMOSPro_Examples:H-1/\n");
}

/// A floppy in the fast file system, called `Demo`, with one file of one block.
fn floppy(name: &str, contents: &[u8]) -> Vec<u8> {
    const ROOT: u32 = 880;
    let header = |kind: i32, name: &str, fields: &[(usize, u32)]| {
        let mut block = [0; 512];
        block[432] = name.len() as u8;
        block[433..][..name.len()].copy_from_slice(name.as_bytes());
        let longs = block.as_chunks_mut::<4>().0;
        for &(index, value) in [(0, 2), (127, kind as u32)].iter().chain(fields) {
            longs[index] = value.to_be_bytes();
        }
        let sum = longs.iter().fold(0_u32, |sum, &long| sum.wrapping_sub(u32::from_be_bytes(long)));
        longs[5] = sum.to_be_bytes();
        block
    };
    let mut image = b"DOS\x01 a boot block with a wrong checksum".to_vec();
    image.resize(ROOT as usize * 512, 0);
    image.extend(header(1, "Demo", &[(3, 72), (6, ROOT + 1)]));
    let length = contents.len() as u32;
    image.extend(header(
        -3,
        name,
        &[(1, ROOT + 1), (2, 1), (77, ROOT + 2), (81, length), (125, ROOT)],
    ));
    image.extend(contents);
    image.resize(2 * ROOT as usize * 512, 0);
    image
}

#[test]
fn a_disk_image_is_a_volume() {
    let home = Home::new();
    home.put("demo.adf", floppy("Hello.asc", b"Print 1\r\n"));
    let disk = Disk::open(&home.path("demo.adf")).unwrap();
    let programs: Vec<_> = disk.programs().map(|(path, _)| path).collect();
    assert_eq!((disk.name().as_str(), programs), ("Demo", vec!["Hello.asc".to_owned()]));
    let mounted = home.sandbox().mount("DF1:", &home.path("demo.adf")).unwrap();
    assert_eq!(
        run_in(mounted, &(show("df1:hello.ASC") + &show("Demo:Hello.asc"))),
        "Print 1\n".repeat(2)
    );
    assert!(Disk::open(&home.path("secret")).is_err());
}

#[test]
fn banks_are_described_and_a_cut_file_is_refused() {
    let file = b"AmBs\0\x01AmBk\0\x07\0\x01\x80\0\0\x0AMusic   ab";
    let [bank] = &describe_banks(file).unwrap()[..] else { panic!("not one bank") };
    assert_eq!((bank.number, bank.name.as_str(), bank.length), (7, "Music", 2));
    assert_eq!(describe_banks(&file[..file.len() - 1]), Err(BankError::CutShort));
    let sandbox = Sandbox::in_memory([("cut", &file[..file.len() - 1])]);
    let listing = "Reserve As Work 9,4 : Trap Load \"cut\" : Print Errtrap;Length(9)";
    assert_eq!(run_in(sandbox, listing), " 94 4\n");
}

#[test]
fn free_memory_follows_the_banks() {
    let listing = "F=Fast Free : C=Chip Free : Reserve As Work 5,8000 : Reserve As Chip Data 6,80
        Print F-Fast Free;C-Chip Free : Bank Shrink 5 To 800 : Print F-Fast Free
        Erase All : Print F-Fast Free;C-Chip Free";
    assert_eq!(numbers(listing), [8024, 104, 824, 0, 0]);
}

#[test]
fn packed_memory_and_banks_come_back() {
    let listing = "Reserve As Chip Work 5,9000 : S=Start(5)
        For I=0 To 8999 : Poke S+I,(I<600 and Rnd(-255)) or I/700*(I mod 11)+(Rnd(-20)=0) : Next
        A$=Peek$(S,9000) : Ppsave \"p\",5 : L=Squash(S,9000,-1,512,17)
        Print L>0 and L<6000;Unsquash(S,L);Peek$(S,9000)=A$;Unsquash(S,L)
        Ppload \"p\",8 : Print Length(8);Peek$(Start(8),9000)=A$";
    assert_eq!(output(listing), "-1 9000-1-1\n 9000-1\n");
}

#[test]
fn the_compiler_is_here_once_its_program_is_loaded() {
    let listing = r#"Open Out 1,"c" : Print #1,String$(Chr$(0),2);Chr$(3);Chr$($F3);String$(Chr$(0),8)
        Open Out 2,"text" : Close : Trap Comp Load "text" : Print Errtrap;Comp Here
        Comp Load "c" : Print Comp Here : Comp Del : Print Comp Here"#;
    assert_eq!(numbers(listing), [81, 0, -1, 0]);
}

#[test]
fn an_assign_is_a_drive_that_leads_to_its_folder_and_is_listed() {
    let listing = r#"Mkdir "RAM:Art" : Open Out 1,"RAM:Art/a" : Close : Assign "Pics:" To "RAM:Art"
        Print Exist("Pics:a");Drive("Pics:");Drive("Pics")
        D$=Dev First$("A/P*") : Print D$-" ";"/";Dev Next$;"/""#;
    assert_eq!(output(listing), "-1-1 0\nPics://\n");
    assert_eq!(error_number(r#"Assign "Pics" To "RAM:""#), 23);
}

#[test]
fn disc_info_has_the_volume_and_its_free_space_in_ten_characters() {
    let listing = r#"Dir$="RAM:" : I$=Disc Info$("RAM:") : C=Instr(I$,":")
        Print C>1;Len(I$)-C;Val(Mid$(I$,C+1))=Dfree"#;
    assert_eq!(numbers(listing), [-1, 10, -1]);
}

#[test]
fn a_wide_listing_has_two_columns() {
    let listing = r#"Open Out 1,"RAM:a" : Open Out 2,"RAM:b" : Close : Dir/w "RAM:""#;
    assert_eq!(output(listing).lines().nth(1).unwrap().trim_end(), format!("{:20} b", " a"));
}

#[test]
fn list_bank_prints_a_line_for_each_bank_in_order() {
    let printed = output("Reserve As Work 12,100 : Reserve As Data 3,20 : List Bank");
    let without_address = |line: &str| [&line[..16], &line[line.find(" L:").unwrap()..]].concat();
    let lines: Vec<_> = printed.lines().map(without_address).collect();
    assert_eq!(lines, [" 3 - Data     S: L: 20", "12 - Work     S: L: 100"]);
}
