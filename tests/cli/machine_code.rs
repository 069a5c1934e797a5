//! Machine code and the system's functions, on the host's files.

use crate::support::{Folder, assert_mentions, text};

#[test]
fn dos_reaches_no_file_outside_the_folder_and_changes_none_in_it() {
    let folder = Folder::new();
    folder.write("outside.txt", "secret");
    folder.write("game/kept.txt", "original");
    let outside = folder.path("outside.txt");
    let listing = format!(
        "For N=1 To 5 : Read N$ : N$=N$+Chr$(0) : Dreg(1)=Varptr(N$) : Dreg(2)=1005\n\
        Print Doscall(-30)<>0; : Next\n\
        Data \"/outside.txt\",\"../outside.txt\",\":outside.txt\",\"{}\",\"kept.txt\"\n\
        Dreg(2)=1004 : Dreg(1)=Doscall(-30) : Dreg(2)=Varptr(N$) : Dreg(3)=4\n\
        Print Doscall(-48);Doscall(-36)",
        outside.display()
    );
    folder.write("game/p.asc", listing);
    let output = folder.command("run game/p.asc").output().unwrap();
    assert_eq!(text(&output.stdout), " 0 0 0 0-1 4-1\n");
    assert_eq!(folder.read("game/kept.txt"), b"original");
}

#[test]
fn a_fault_shows_the_line_the_address_and_the_registers() {
    let folder = Folder::new();
    folder.write("p.asc", "Reserve As Work 7,8 : Loke Start(7),$70054AFC\nCall 7\n");
    let output = folder.command("run p.asc").output().unwrap();
    let message = text(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert_mentions(&message, &["instruction $4AFC", "p.asc:2", "Start(7)+2", " D0 $00000005"]);
}
