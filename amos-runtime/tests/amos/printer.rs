//! What goes to the printer and the ports.

use amos_runtime::{ErrorCode, Options, Sandbox};

use crate::{converse, error_number, fastest, numbers, program};

/// A file among the saves, after a listing has run beside a file `a` as often as `runs` says.
fn saved(listing: &str, runs: usize, name: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    for _ in 0..runs {
        let sandbox = Sandbox::in_memory([("a", &b"12"[..])]).save_in(home.path(), |_| {});
        converse(&program(listing), Options { sandbox, ..fastest() }, &[]).unwrap();
    }
    let mut folders = vec![home.path().to_owned()];
    while let Some(folder) = folders.pop() {
        if let Ok(bytes) = std::fs::read(folder.join(name)) {
            return String::from_utf8_lossy(&bytes).into();
        }
        folders.extend(folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
    }
    panic!("{name} is not saved");
}

#[test]
fn everything_for_the_printer_is_added_to_one_file_in_order() {
    let listing = r###"Lprint "a";1,Using "##";2 : Lprint
        Open Out 1,"prt:" : Open Port 2,"PAR:" : Print #1,"b"; : Lprint "c"; : Print #2,"d";
        Printer Open : Parallel Open : E$="ef" : Printer Send "<" : Printer Out Varptr(E$),2
        Parallel Send ">" : Parallel Out Varptr(E$),1 : Bsave "PRT:",Varptr(E$) To Varptr(E$)+2"###;
    assert_eq!(saved(listing, 2, "Printer.txt"), "a 1\t 2\r\n\r\nbcd<ef>eef".repeat(2));
    assert_eq!(saved(r#"Open Port 1,"SER:" : Print #1,Port(1)"#, 1, "Serial.txt"), "-1\r\n");
}

#[test]
fn a_folder_is_listed_on_paper() {
    let printed = saved("Mkdir \"b\" : Set Dir 30,\"*.txt\" : Ldir/w : Ldir", 1, "Printer.txt");
    let lines = printed.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    let lines = Vec::from_iter(lines.filter(|line| !line.starts_with("Directory of")));
    assert_eq!(lines, ["*b a", "", "*b", "a 2", "2 bytes used."]);
}

#[test]
fn a_dump_is_a_picture_of_a_part_of_the_screen() {
    let listing = r#"Plot 30,12,5 : Printer Open : Printer Dump : Printer Dump 27,10 To 59,30
        Load Iff "Printer-2.iff",1 : P=Point(3,2) : W=Screen Width : H=Screen Height
        Screen 0 : Print W;H;P
        Load Iff "Printer-1.iff",1 : Print Screen Height
        Trap Printer Dump 0,0 To 999,9,0,0,0 : Print Errtrap"#;
    assert_eq!(numbers(listing), [32, 20, 5, 200, 164]);
}

#[test]
fn a_device_answers_only_while_it_is_open() {
    let listing = "Printer Open : Parallel Open : Printer Abort : Parallel Abort
        Print Printer Check;Printer Online;Printer Error;Sgn(Printer Base)
        Print Parallel Check;Parallel Status;Parallel Error;Sgn(Parallel Base)";
    assert_eq!(numbers(listing), [-1, -1, 0, 1, -1, 4, 0, 1]);
    let closed = ErrorCode::DEVICE_NOT_OPENED.0;
    assert_eq!(error_number("Printer Open : Printer Close : Printer Send \"a\""), closed);
    assert_eq!(error_number("Parallel Open : Parallel Close : Print Parallel Check"), closed);
    assert_eq!(error_number("Printer Open : Printer Open"), ErrorCode::DEVICE_ALREADY_OPENED.0);
}
