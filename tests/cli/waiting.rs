//! `run` with programs that wait for input which cannot come.

use std::process::{Output, Stdio};

use crate::support::{Folder, assert_mentions, eventually, failure, text};

fn run(listing: &str, script: Option<&str>) -> Output {
    let folder = Folder::with("a.asc", listing);
    folder.write("keys", script.unwrap_or_default());
    let mut command =
        folder.command(if script.is_some() { "run a.asc --input keys" } else { "run a.asc" });
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(&format!("`{listing}` ends"), || child.try_wait().unwrap());
    child.wait_with_output().unwrap()
}

#[test]
fn a_program_that_only_polls_is_an_error() {
    for listing in [
        "Repeat : Wait Vbl : Until Mouse Key",
        "While Inkey$=\"\" : Wend",
        "Repeat : Until Fire(1) or Key State(69) or Mouse Click",
        "Dim K(3) : Repeat : K(0)=Joy(1) : A#=Mouse Key : Until K(0) or A#>0",
        "Repeat : Multi Wait : Until X Mouse>300",
        "Repeat : Until Btst(6,$BFE001)=0 or (Peek($BFE001) and 128)=0",
        "Repeat : Inc N : X#=X#+0.5 : Plot Rnd(99),Timer mod 99 : Wait 7 : Until Joy(1) and 16",
        "Do : K$=Upper$(Inkey$) : Exit If K$=\"Q\" or Scancode=69 or Val(K$)=3 : Loop",
        "Do : For K=0 To 127 : Exit If Key State(K),2 : Next : Loop",
        "Reserve Zone 1 : Set Zone 1,50,50 To 60,60 : Repeat : Until Mouse Zone=1",
        "Do : Locate 0,0 : Print Timer : Exit If Mouse Key : Wait 5 : Loop",
        "L: Gosub W : If Jup(1)=0 Then Goto L\nEnd\nW: Wait Vbl : Return",
        "P[0] : Repeat : P[1] : Until Param\nProcedure P[N]\nWait 3\nEnd Proc[Joy(N)]",
        "Every 5 Gosub T : Repeat : Until Mouse Key : End\nT: Inc N : Every On : Return",
        "Menu$(1)=\"A\" : Menu$(1,1)=\"B\" : Menu On : Repeat : Until Choice",
        "A=Dialog Box(\"SI 64,64;BU 1,0,0,8,8,0,0,1;[][BQ;]RU 0,0;EX;\")",
    ] {
        assert_mentions(&failure(&run(listing, None), 1), &["a.asc:", "no more input can come"]);
    }
}

#[test]
fn so_is_one_that_has_used_up_its_script() {
    for wait in ["Wait Key", "Input A$", "Repeat : Until Inkey$<>\"\"", "Repeat : Until Jright(1)"]
    {
        let output = run(&format!("Wait Key : Print 1\n{wait}"), Some("5 joy left\n900 key a"));
        assert_mentions(&failure(&output, 1), &["a.asc:2", "no more input can come"]);
        assert!(text(&output.stdout).starts_with(" 1\n"));
    }
}

#[test]
fn what_comes_before_the_wait_is_done() {
    for listing in [
        "For I=1 To 300 : A=Mouse Key : Wait 5 : Next : Print \"done\" : Repeat : Until Mouse Key",
        "Repeat : Wait Vbl : If Timer=900 : Print \"done\" : End If : Until Mouse Key",
    ] {
        let output = run(listing, None);
        failure(&output, 1);
        assert_eq!(text(&output.stdout), "done\n");
    }
}

#[test]
fn a_program_that_ends_by_itself_is_left_to() {
    for listing in [
        "Repeat : Wait Vbl : Until Mouse Key or Timer>4000",
        "For I=1 To 200000 : Exit If Inkey$<>\"\" : Next",
        "Repeat : X#=X#+0.001 : Until Fire(1) or X#>30",
        "Repeat : Wait 9 : Until Fire(1) or Rnd(300)=0",
        "Dim A(0) : Repeat : Inc A(0) : Wait Vbl : Until Fire(1) or A(0)=500",
        "Dim A(1) : Repeat : A(1)=Joy(1) : A(Timer/500)=1 : Wait Vbl : Until A(1)",
        "Repeat : A$=A$+\"x\" : Wait Vbl : Until Fire(1) or Len(A$)=500",
        "Every 900 Gosub T : Repeat : Until Mouse Key or D : Goto E\nT: D=1 : Return\nE:",
        "Every 900 Gosub T : Wait Key\nT: Pop",
        "On Error Goto E : Dim A(500) : Repeat : Inc I : A(I)=1 : Wait Vbl : Until Fire(1)\nE:",
        "Repeat : Wait Vbl : If Timer=500 : Put Key \"a\" : End If : Until Inkey$=\"a\"",
        "Repeat : Wait Vbl : X Mouse=X Mouse+1 : Until X Mouse=400",
        "Repeat : Wait 50 : Read A : Until Fire(1) or A\nData 0,0,0,0,1",
        "A=Dialog Box(\"SI 64,64;RU 500,0;EX;\")",
    ] {
        let output = run(&format!("{listing}\nPrint \"done\""), Some(""));
        assert_eq!(text(&output.stdout) + &text(&output.stderr), "done\n", "{listing}");
    }
}

#[test]
fn a_stream_of_results_runs_for_as_long_as_it_is_read() {
    use std::io::{BufRead, BufReader};
    let folder = Folder::with("a.asc", "Repeat : Inc N : Print N : Wait 9 : Until Mouse Key");
    let mut child =
        folder.command("run a.asc").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().nth(299);
    child.wait().unwrap();
    assert_eq!(line.unwrap().unwrap(), " 300");
}
