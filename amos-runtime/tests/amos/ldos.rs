//! LDos, where the probes cannot judge: the sandbox, the clock, and what stands in for a system.

use std::rc::Rc;

use amos_runtime::{MemoryStore, Options, Sandbox};

use super::{converse, error_number, fastest, fault, numbers, output, program};

const BANK: &str = "Reserve As Work 10,2000 : A=Start(10)\n";

fn disk() -> Sandbox {
    Sandbox::in_memory([
        ("a.txt", &b"abc"[..]),
        ("Sub/b", &[0; 513]),
        ("Sub/In/c", b""),
        ("z", b""),
    ])
}

fn run(sandbox: Sandbox, listing: &str, typed: &[&str]) -> String {
    converse(&program(&format!("{BANK}{listing}")), Options { sandbox, ..fastest() }, typed)
        .unwrap()
}

#[test]
fn what_is_written_lasts_even_if_it_is_never_closed() {
    let sandbox = disk().with_saves(Rc::new(MemoryStore::default()), || {});
    let write = r#"Lopen 1,"a.txt",Lold : Lopen 2,"new",Lcreate : Lbstr "XY",A
        Close : N=Lseek(1,2)+Lsave(1,A,2)+Lsave(2,A,1)"#;
    run(sandbox.clone(), write, &[]);
    let read = r#"Lopen 1,"a.txt",0 : Print Lstr(A,Lload(1,A,99));Lsize("new")"#;
    assert_eq!(run(sandbox, read, &[]), "abXY 1\n");
}

#[test]
fn a_file_can_be_read_on_two_channels() {
    let listing = r#"Lopen 1,"a.txt",0 : Lopen 2,"a.txt",0
        Print Lload(1,A,2);Lload(2,A,9);Lload(1,A,-1)"#;
    assert_eq!(run(disk(), listing, &[]), " 2 3-1\n");
}

#[test]
fn paths_stay_inside_the_sandbox() {
    assert_eq!(error_number(r#"Lopen 1,"///etc/passwd",0"#), 2562);
    assert_eq!(error_number(r#"A$=Lcat First("..")"#), 2563);
    assert_eq!(error_number(r#"Lldir$ "/""#), 2582);
}

#[test]
fn its_current_folder_is_its_own() {
    let listing = r#"Lldir$ "Sub" : Print Lsize("b");Lsize(":a.txt");Lsize("/a.txt");Exist("b")"#;
    assert_eq!(run(disk(), listing, &[]), " 513 3 3 0\n");
}

#[test]
fn pushed_folders_go_on_where_they_were() {
    let listing = r#"Lset Comment "Sub/b","note" : Print Lget Comment("sub/B")
        WALK[":",A]
        Procedure WALK[P$,A]
            N$=Lcat First(P$)
            Do
                N$=Lcat Next : Exit If N$=""
                Print N$;Lcat Blocks;Lcat Comment;",";
                If Lcat Type>0 Then Lcat Push A : WALK[P$+N$+"/",A+264] : Lcat Pull A
            Loop
        End Proc"#;
    assert_eq!(run(disk(), listing, &[]), "note\na.txt 1,Sub 0,b 2note,In 0,c 0,z 0,");
}

#[test]
fn volumes_and_assigns_are_listed_once() {
    let listing = r#"Assign "Art:" To "Sub" : Print Ldev First(A);Leek(A)
        Repeat : N$=Ldev Next(A) : If N$="RAM" Then Print Leek(A)
        Until N$=""
        Trap N$=Ldev Next(A)
        Print Errtrap"#;
    assert_eq!(run(disk(), listing, &[]), "Art 1\n 2\n 2580\n");
}

#[test]
fn the_clock_starts_at_a_fixed_moment() {
    let listing = "Print Ldate(Lsys Stamp);Lsys Time : Wait 3100 : Print Lsys Time;Ldate(-4)";
    assert_eq!(output(listing), "950101120000\n120102780101\n");
}

#[test]
fn variables_ignore_letter_case() {
    let listing = r#"Print Lset Var("Name","one"+Chr$(10)+"two");Lget Var("NAME")
        Print Ldelete Var("name");Ldelete Var("name");Lget Var("name");Lget Var("PATH")"#;
    assert_eq!(output(listing), "-1one\n-1 0\n");
}

#[test]
fn powerpacker_files_are_unpacked_in_memory() {
    let file = crunch::powerpacker::pack(b"la la la la la").unwrap();
    let listing = r#"Lopen 1,"p",0 : N=Lload(1,A,99) : Loke A,0 : Lpp Decrunch A,A+N To A+100
        Print Lstr(A+100,Lpp Mem(A+N))"#;
    assert_eq!(run(Sandbox::in_memory([("p", &file[..])]), listing, &[]), "la la la la la\n");
    assert_eq!(error_number(&format!("{BANK}Lpp Decrunch A,A+3 To A")), 95);
}

#[test]
fn what_does_not_fit_is_not_packed() {
    let listing =
        "For I=0 To 199 : Poke A+I,I : Next : Print Lcompress(A,200 To A+500,216);Peek(A+503)";
    assert_eq!(run(disk(), listing, &[]), " 0 0\n");
}

#[test]
fn the_requester_remembers_what_was_chosen() {
    let listing = r#"Lpos Freq 1,2 : Lcust Freq 9,9,9 : Lset Freq Dir "Sub" : Print Lget Freq Dir
        For I=1 To 2 : Print Lfreq("",0);",";Lget Freq Dir;",";Lget Freq File : Next
        Print Lfreq("",$2000);",";Lfreq("",8);Lfontsize Freq"#;
    let printed = run(disk(), listing, &["Sub/In/c", "", "Sub/b", "Fonts:ruby/12"]);
    assert_eq!(printed, "Sub\nSub/In/c,Sub/In,c\n,Sub/In,c\nSub/,Fonts:ruby.font 12\n");
}

#[test]
fn a_loaded_font_is_listed_with_those_of_the_rom() {
    let listing = r#"Print Ldisk Font("ruby.font",14);Ldisk Font("ruby.font",15);Ldisk Font("no.font",8)
        Get Rom Fonts : Set Font 3 : Print Lword(1,Font$(3));Lword(2,Font$(3));Font$(4);Text Length("a")"#;
    assert_eq!(output(listing), " 1 1 0\nruby.font15 10\n");
}

#[test]
fn the_largest_block_is_of_one_kind_of_memory() {
    let listing = "C=Llargest Free(0) : F=Llargest Free(1) : Reserve As Chip Work 9,99992
        Print C-Llargest Free(0);F-Llargest Free(1)";
    assert_eq!(numbers(listing), [100_016, 0]);
}

#[test]
fn the_floppy_drive_is_empty() {
    let listing = r#"Print Ldevice Open("no.device",0,0);Ldevice Open("trackdisk.device",0,0)
        Print Ldevice(14,0,0,0);Ldevice Error;Ldevice(2,A,512,0);Ldevice Error
        Ldevice Close : Trap A=Ldevice(14,0,0,0)
        Print Errtrap"#;
    assert_eq!(numbers(listing), [-1, 0, 255, 0, 0, 29, 2570]);
}

#[test]
fn what_needs_the_system_stops_by_name() {
    for (listing, name) in [
        (r#"A=Lexecute("ls")"#, "Lexecute"),
        (r#"A=Lrun("ls","")"#, "Lrun"),
        (r#"A=Lrexx Make Host("a")"#, "Lrexx Make Host"),
        (r#"A=Ldevice Open("serial.device",0,0)"#, "serial.device"),
    ] {
        assert!(fault(listing).problem.to_string().contains(name), "{listing}");
    }
}
