//! Programs in archives, on hard disks and in folders, and the paths of their authors' disks.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::disks::disk;
use crate::support::{Folder, assert_mentions};

type Members<'a> = &'a [(&'a str, &'a [u8])];

fn zip(members: Members) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in members {
        archive.start_file(*path, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Stored members under headers of level 0, with Latin-1 names.
fn lha(members: Members) -> Vec<u8> {
    let crc = |bytes: &[u8]| {
        let shift = |crc: u16, _| crc >> 1 ^ if crc & 1 == 1 { 0xA001 } else { 0 };
        bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte), shift))
    };
    let mut archive = Vec::new();
    for (path, bytes) in members {
        let name: Vec<_> = path.chars().map(|c| c as u8).collect();
        let size = (bytes.len() as u32).to_le_bytes();
        let start = [&b"-lh0-"[..], &size, &size, &[0; 6], &[name.len() as u8]].concat();
        let header = [&start[..], &name, &crc(bytes).to_le_bytes()].concat();
        let sum = header.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte));
        archive.extend([&[header.len() as u8, sum], &header[..], bytes].concat());
    }
    archive.push(0);
    archive
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// One partition, `DH1`, in the second of two cylinders.
fn hard_disk(partition: &[u8]) -> Vec<u8> {
    let mut image = vec![0; partition.len()];
    let blocks = partition.len() as u32 / 512;
    let fields = [(7, 1), (132, u32::MAX), (161, 128), (163, 1), (165, blocks), (169, 1), (170, 1)];
    for (place, value) in fields {
        image[4 * place..][..4].copy_from_slice(&value.to_be_bytes());
    }
    for (at, text) in [(0, b"RDSK"), (512, b"PART"), (548, b"\x03DH1")] {
        image[at..][..4].copy_from_slice(text);
    }
    [&image, partition].concat()
}

/// A program that prints the first line of each file.
fn reading(paths: &[&str]) -> String {
    let read = |path| format!("Open In 1,\"{path}\" : Input #1,A$ : Close : Print A$\n");
    paths.iter().map(read).collect()
}

#[test]
fn every_kind_of_download_opens_as_a_disk() {
    let program = reading(&["data/word"]);
    let members: Members = &[("Game/p.asc", program.as_bytes()), ("Game/Data/Word", b"found\r\n")];
    let floppy = disk(&[("p.asc", &program), ("Data/", ""), ("Data/Word", "found\r\n")]);
    for (name, file) in [
        ("a.zip", zip(members)),
        ("a.lha", lha(members)),
        ("a.adz", gzip(&floppy)),
        ("a.hdf", hard_disk(&floppy)),
        ("nested.zip", zip(&[("In/B.LHA", &lha(&[("c.adz", &gzip(&floppy))]))])),
        ("mac.zip", zip(&[members, &[("__MACOSX/Game/._p.asc", b"\0\x05")]].concat())),
    ] {
        let folder = Folder::with(&format!("Downloads/{name}"), file);
        assert_eq!(folder.stdout(&format!("run Downloads/{name}")), "found\n", "{name}");
        assert_eq!(folder.stdout("run Downloads"), "found\n", "the folder of {name}");
        assert_mentions(&folder.stdout(&format!("list Downloads/{name}")), &["Open In"]);
    }
}

#[test]
fn amiga_names_keep_their_accents_and_lose_their_comments() {
    let program = reading(&["Été/word"]);
    let archive = lha(&[("p.asc\0A comment", program.as_bytes()), ("ÉTÉ\\Word", b"found\r\n")]);
    assert_eq!(Folder::with("a.lha", archive).stdout("run a.lha"), "found\n");
}

#[test]
fn a_disk_within_an_archive_is_a_volume() {
    let program = reading(&["DF0:Word", "Games:Word"]);
    let floppy =
        disk(&[("Dir/", ""), ("Dir/p.asc", &program), ("Dir/Word", "no"), ("Word", "top\r\n")]);
    assert_eq!(Folder::with("a.zip", zip(&[("1.adf", &floppy)])).stdout("run a.zip"), "top\ntop\n");
}

#[test]
fn saves_from_an_archive_last() {
    let program = "If Exist(\"n\") Then Open In 1,\"n\" : Input #1,N : Close\n\
                   Open Out 1,\"n\" : Print #1,N+1 : Close : Print N";
    let folder = Folder::with("a.zip", zip(&[("Game/p.asc", program.as_bytes())]));
    assert_eq!([0, 1].map(|_| folder.stdout("run a.zip")), [" 0\n", " 1\n"]);
    std::fs::rename(folder.path("a.zip"), folder.path("b.zip")).unwrap();
    assert_eq!(folder.stdout("run b.zip"), " 2\n");
}

#[test]
fn a_program_has_the_same_saves_alone_and_in_its_parent_folder() {
    let program = "Print Exist(\"n\") : Open Out 1,\"n\" : Close";
    let folder = Folder::with("Disk/Game/p.asc", program);
    assert_eq!(folder.stdout("run Disk"), " 0\n");
    assert_eq!(folder.stdout("run Disk/Game/p.asc"), "-1\n");
}

#[test]
fn an_archive_that_leads_outside_itself_is_refused() {
    for name in ["../x", "a/../../x", "..\\x"] {
        let members: Members = &[("p.asc", b"Print 1"), (name, b"")];
        for file in [zip(members), lha(members), zip(&[("in.lha", &lha(members))])] {
            let message = Folder::with("a", file).failure("run a", 1);
            assert_mentions(&message, &["a cannot be opened", "outside itself"]);
        }
    }
}

#[test]
fn an_archive_that_claims_gigabytes_is_refused_before_it_is_unpacked() {
    let huge = 3_000_000_000_u32.to_le_bytes();
    let mut zipped = zip(&[("p.asc", b"Print 1")]);
    let directory = zipped.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    zipped[directory + 24..][..4].copy_from_slice(&huge);
    let mut gzipped = gzip(&disk(&[]));
    *gzipped.last_chunk_mut().unwrap() = huge;
    for file in [zip(&[("in.zip", &zipped)]), zipped, gzipped] {
        assert_mentions(&Folder::with("a", file).failure("run a", 1), &["more than 512 MB"]);
    }
}

#[test]
fn a_member_that_is_damaged_or_longer_than_it_claims_is_left_out_by_name() {
    let members: Members = &[("Big", &[7; 999]), ("p.asc", b"Print Exist(\"Big\")")];
    let mut zipped = zip(members);
    let directory = zipped.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    zipped[directory + 25] = 0;
    let mut stored = lha(members);
    stored[100] = 8;
    for file in [zipped, stored] {
        let output = Folder::with("a", file).run("run a");
        assert_eq!(output.stdout, b" 0\n");
        assert_mentions(&String::from_utf8_lossy(&output.stderr), &["Big is damaged"]);
    }
}

#[test]
fn a_compiled_program_is_named_as_such() {
    let compiled = b"\0\0\x03\xF3\0\0\0\0\0\0\0\x09 Cannot open AMOS.library";
    let message = Folder::with("Game", compiled).failure("run Game", 1);
    assert_mentions(&message, &["Game", "compiled AMOS program"]);
    let message = Folder::with("a.zip", zip(&[("Game", compiled)])).failure("run a.zip", 1);
    assert_mentions(&message, &["Game is a compiled AMOS program"]);
    let message =
        Folder::with("p.asc", "Proc A\nProcedure A\nCmpcall\nEnd Proc").failure("run p.asc", 1);
    assert_mentions(&message, &["a compiled AMOS program"]);
}

#[test]
fn a_program_of_a_folder_is_chosen_by_any_ending_of_its_path() {
    let folder = Folder::with("D/A/p.asc", "Print 1");
    folder.write("D/B/p.asc", "Print 2");
    folder.write("D/.hidden/p.asc", "Print 3");
    folder.write("D/x.zip", zip(&[("p.asc", b"Print 4")]));
    assert_mentions(&folder.failure("run D", 1), &["2 programs", "A/p.asc", "B/p.asc"]);
    assert_mentions(&folder.stdout("info D"), &["folder", "A/p.asc"]);
    assert_eq!(folder.stdout("run D --program b/P"), " 2\n");
    assert_eq!(folder.stdout("run D --program x.zip/p.asc"), " 4\n");
    for outside in ["../D/A/p.asc", ".hidden/p.asc"] {
        assert_mentions(&folder.failure(&format!("run D --program {outside}"), 1), &["no program"]);
    }
}

#[test]
fn an_old_path_goes_by_its_volume_and_then_by_its_longest_ending() {
    let paths =
        ["Art:Word", "Top:Word", "dh0:me/far/word", "dh0:me/else/word", ":Word", "x:y/Deep"];
    let folder = Folder::with("Top/Game/p.asc", reading(&paths));
    for place in ["", "Art/", "Game/", "Other/Far/"] {
        folder.write(&format!("Top/{place}Word"), format!("in {place}\r\n"));
    }
    folder.write("Top/Game/Data/Deep", "below\r\n");
    assert_eq!(folder.stdout("run Top"), "in Art/\nin \nin Other/Far/\nin Game/\nin \nbelow\n");
}

#[test]
fn an_old_path_is_found_in_a_folder_that_an_installation_does_not_show() {
    let folder =
        Folder::with("AMOS/Mine/Game/p.asc", format!("Dir$=\"Disk:Game\"\n{}", reading(&["Word"])));
    folder.write("AMOS/APSystem/AMOSPro.Lib", "");
    folder.write("AMOS/Mine/Game/Word", "found\r\n");
    assert_eq!(folder.stdout("run AMOS/Mine/Game/p.asc"), "found\n");
}

#[test]
fn a_bare_name_is_not_taken_from_another_programs_folder() {
    let folder = Folder::with("Top/Game/p.asc", "Print Exist(\"dh0:Scores\");Exist(\"Word\")");
    folder.write("Top/Other/Scores", "");
    folder.write("Top/Word", "");
    assert_eq!(folder.stdout("run Top"), " 0 0\n");
}

#[test]
fn a_file_on_a_lost_path_is_saved_and_found_again() {
    let path = "Work:Games/Mine/Scores";
    let program =
        format!("Open Out 1,\"{path}\" : Print #1,\"kept\" : Close\n{}", reading(&[path]));
    assert_eq!(Folder::with("Game/p.asc", program).stdout("run Game/p.asc"), "kept\n");
}

#[test]
fn a_file_beyond_what_was_opened_stays_unseen_and_the_error_gives_the_command() {
    for path in ["dh0:work/data/word", "/Data/Word"] {
        let folder = Folder::with("Old's/Game/p.asc", reading(&[path]));
        folder.write("Old's/Data/Word", "found\r\n");
        let message = folder.failure("run Old's/Game/p.asc", 1);
        let command = shlex::split(message.lines().last().unwrap()).unwrap();
        assert_eq!(command[0], "copperfall", "{message}");
        let output = folder.command("run").args(&command[1..]).output().unwrap();
        assert_eq!(output.stdout, b"found\n");
    }
}

#[test]
fn info_names_the_extensions_and_an_option_settles_them() {
    let folder = Folder::with("p.asc", "Td Kill 1 : {Extension 21 $0006}");
    assert_mentions(&folder.stdout("info p.asc"), &["extensions   4: 3D 1.02 (not supported)"]);
    assert_eq!(folder.stdout("list p.asc --extension 21=misc"), "Td Kill 1 : Dled On\n");
    assert_mentions(&folder.failure("run p.asc --extension nothing", 2), &["Personnal"]);
}

#[test]
fn help_shows_each_extension_that_has_a_keyword() {
    assert_mentions(&Folder::new().stdout("keyword amos pri"), &["TURBO Plus", "CRAFT"]);
}
