//! `copperfall direct`, driven through scripts.

use std::fs::File;

use crate::support::{Folder, assert_mentions, text};

const GAME: &str = "\
Dim HITS(3)
Global SCORE
For I=1 To 3
   AWARD[I,\"lap\"]
   HITS(I)=SCORE
Next
Print \"total\";SCORE
Procedure AWARD[N,WHY$]
   BONUS=N*10
   Add SCORE,BONUS
End Proc
";

/// What a script has led to.
struct Talk {
    printed: String,
    said: String,
    status: Option<i32>,
}

impl Talk {
    /// The number of each line that the debugger has shown itself at.
    fn lines(&self) -> Vec<u32> {
        let numbers = self
            .said
            .lines()
            .filter(|line| line.starts_with("  "))
            .filter_map(|line| line.split_once(" | "));
        numbers.filter_map(|(number, _)| number.trim().parse().ok()).collect()
    }
}

/// `script` has a `|` between its lines.
fn talk_in(folder: &Folder, arguments: &str, script: &str) -> Talk {
    folder.write("script.txt", script.replace(" | ", "\n") + "\n");
    let mut command = folder.command(&format!("direct {arguments}"));
    let output = command.stdin(File::open(folder.path("script.txt")).unwrap()).output().unwrap();
    Talk { printed: text(&output.stdout), said: text(&output.stderr), status: output.status.code() }
}

fn talk(script: &str) -> Talk {
    talk_in(&Folder::new(), "", script)
}

fn debug(listing: &str, options: &str, script: &str) -> Talk {
    talk_in(&Folder::with("p.asc", listing), &format!("p.asc {options}"), script)
}

#[test]
fn statements_run_at_once_and_what_they_make_lasts() {
    let talk = talk(
        "A=6 : N$=\"é\" | Dim T#(2,2) | T#(1,2)=1.5 | Def Fn D(X)=X*2 | Print A*7;N$;T#(1,2);Fn D(A) | \
         For I=1 To 2 | If I=2 | Print I | End If | Next | \
         Procedure TWICE[N] | Shared A | End Proc[N*A] | TWICE[2] : Print Param | \
         Loke Varptr(A),9 : Print A | Screen Open 1,64,32,2,0 : Plot 3,3,1 | Print Point(3,3)",
    );
    assert_eq!(talk.printed, " 42é 1.5 12\n 2\n 12\n 9\n 1\n");
    assert_eq!((&*talk.said, talk.status), ("", Some(0)));
}

#[test]
fn a_mistake_is_shown_and_the_session_goes_on() {
    let talk =
        talk("Dim A(2) | A(3)=1 | Print (1 | A=\"x\" | Data 1 | :nonsense | :step | Print 5");
    assert_mentions(
        &talk.said,
        &[
            "the index of A() is 3",
            "direct mode:1:1",
            "Syntax error",
            "Type mismatch",
            "Illegal direct mode",
            "no command :nonsense",
            "no program",
        ],
    );
    assert_eq!((&*talk.printed, talk.status), (" 5\n", Some(0)));
    for unfinished in ["Print 1/0", "For I=1 To 2"] {
        assert_eq!(self::talk(unfinished).status, Some(1));
    }
    assert_eq!(self::talk("\u{FEFF}print 1\r | System | Print 2").printed, " 1\n");
}

#[test]
fn a_program_runs_first_and_leaves_its_variables() {
    let talk = debug(GAME, "", "Print HITS(2) | AWARD[5,\"\"] : Print SCORE | :variables");
    assert_eq!(talk.printed, "total 60\n 30\n 110\n");
    assert_mentions(&talk.said, &["has ended", "HITS(3) = 0, 10, 30, 60", "I = 4"]);
}

#[test]
fn steps_go_into_over_and_out_of_calls_both_ways() {
    let lines = |script| debug(GAME, "--paused", script).lines();
    assert_eq!(lines(":s | :s | :s | :s | :out | :next | :n | :n"), [1, 3, 4, 9, 10, 5, 6, 4, 5]);
    assert_eq!(
        lines(":step 6 | :back | :back 2 | :s 3 | :previous | :back 99"),
        [1, 5, 11, 9, 5, 4, 1]
    );
}

#[test]
fn breakpoints_have_conditions_and_are_found_backwards() {
    let talk = debug(
        GAME,
        "--break AWARD",
        "Print N | :break 5 if SCORE>10 | :delete 1 | :c | Print I | :c | :reverse | Print I | :reverse",
    );
    assert_eq!((talk.lines(), &*talk.printed), (vec![9, 5, 5, 5, 1], " 1\n 2\n 2\n"));
    assert_mentions(&talk.said, &["Breakpoint 2: line 5, if SCORE>10", "Back at the start"]);
}

#[test]
fn a_change_is_caught_and_traced_back_to_its_statement() {
    let talk =
        debug(GAME, "", ":break when SCORE | :watch BONUS | :reverse | :reverse | :continue");
    assert_eq!(talk.lines(), [10, 10, 11]);
    assert_mentions(&talk.said, &["SCORE changes from 30 to 60", "from 10 to 30", "BONUS = 20"]);
    assert_mentions(
        &debug(GAME, "", ":watch Rnd(5) | :watch TYPO").said,
        &["`Rnd` may change", "no variable TYPO"],
    );
}

#[test]
fn any_call_on_the_stack_lends_its_locals_to_a_statement() {
    let listing = "M=5 : Gosub S : End\nS: F[3,\"a\"] : Return\n\
        Procedure F[N,A$]\nDim L(1) : L(1)=N*N\nIf N>1 Then F[N-1,A$+\"b\"] Else Stop\nPrint N;A$;L(1)\nEnd Proc";
    let talk = debug(
        listing,
        "",
        ":stack | Print N;A$ | :up 2 | Print N;A$;L(1) | N=7 : A$=\"z\" | :up | Print M | :c",
    );
    assert_eq!(talk.printed, " 1abb\n 3a 9\n 5\n 1abb 1\n 2ab 4\n 7z 9\n");
    assert_mentions(
        &talk.said,
        &[
            "at line 5: Stop",
            "in F, called from line 5, 2 times over",
            "in a subroutine, called from line 1",
        ],
    );
}

#[test]
fn an_error_lands_at_the_prompt_where_it_can_be_mended_or_skipped() {
    let listing = "On Error Goto H : Direct : On Error\nP[0]\nPrint 1/0\nPrint \"end\" : End\nH: Print \"no\"\n\
        Procedure P[D]\nPrint 12/D\nEnd Proc";
    let talk = debug(listing, "", "Error 20 | :c | D=4 | :c | :skip | :c");
    assert_eq!((&*talk.printed, talk.status), (" 3\nend\n", Some(0)));
    assert_mentions(&talk.said, &["line 7: Division by zero", "D=0", "in P, called from line 2"]);
}

#[test]
fn goto_moves_the_program_and_can_be_gone_back_over() {
    let listing = "Stop\nPrint 1\nL: Print 2\nPrint 3";
    let talk = debug(listing, "", ":s | Goto L | :s | :back 2 | :s | :c");
    assert_eq!((talk.lines(), &*talk.printed), (vec![1, 2, 3, 4, 2, 3], " 2\n 2\n 3\n"));
}

#[test]
fn input_and_typed_statements_replay_and_nothing_prints_twice() {
    let listing = "Input \"\";A\nPrint \"once\"\nStop\nB=A+K+Rnd(1000)\nC=1\nStop";
    let talk =
        debug(listing, "", "7 | K=100 | :c | Print B | :back 2 | Print A;K;B | :s | Print B");
    let printed = Vec::from_iter(talk.printed.lines());
    assert_eq!(printed[1..], ["once", printed[2], " 7 100 0", printed[2]]);
}

#[test]
fn going_back_takes_back_typed_lines() {
    assert_eq!(talk("A=1 | A=2 | A=3 | :back 2 | Print A").printed, " 1\n");
}

#[test]
fn a_replay_saves_nothing_twice_and_another_future_replaces_the_old() {
    let append = |what| format!("Append 1,\"log\" : Print #1,{what} : Close 1\n");
    let listing = format!("{}Stop\nW$=\"b\"\n{}Stop", append("\"a\""), append("W$"));
    let folder = Folder::with("p.asc", listing);
    let log = |script: &str| {
        let saves = format!("saves-{}", script.len());
        talk_in(&folder, &format!("p.asc --save-dir {saves}"), script);
        text(&folder.read(&format!("{saves}/volume-progdir/log"))).replace("\r\n", "")
    };
    assert_eq!(log(":c | :back 3 | :c | :back 99 | :c | :c | :c"), "ab");
    assert_eq!(log(":c | :back 99"), "ab");
    assert_eq!(log(":c | :back 3 | W$=\"c\" | :c"), "ac");
}

#[test]
fn the_saves_of_direct_mode_belong_to_its_folder() {
    let folder = Folder::with("other/empty", "");
    talk_in(&folder, "", "Open Out 1,\"note\" : Print #1,\"x\"");
    assert_eq!(talk_in(&folder, "", "Print Exist(\"note\")").printed, "-1\n");
    let mut elsewhere = folder.command("direct");
    elsewhere
        .current_dir(folder.path("other"))
        .stdin(File::open(folder.path("script.txt")).unwrap());
    assert_eq!(text(&elsewhere.output().unwrap().stdout), " 0\n");
}

#[test]
fn included_and_chained_programs_are_debugged_too() {
    let folder =
        Folder::with("p.asc", "Include \"tools.asc\"\nHELP\nPrun \"guest.asc\"\nRun \"last.asc\"");
    folder.write("tools.asc", "Procedure HELP\nH=1\nEnd Proc");
    folder.write("guest.asc", "G=2\nStop");
    folder.write("last.asc", "L=3\nStop");
    let talk = talk_in(
        &folder,
        "p.asc --break Tools.asc:2",
        ":list | :c | Print G | :c | Print L | :back 3 | Print G",
    );
    assert_eq!(talk.printed, " 2\n 3\n 2\n");
    assert_mentions(
        &talk.said,
        &["line 2 of tools.asc, in HELP", ">    2 | H=1", "line 2 of last.asc"],
    );
}

#[test]
fn run_starts_again_and_keeps_the_breakpoints() {
    let talk = debug(GAME, "", ":break 7 | :run | Print SCORE | :start");
    assert_eq!((talk.lines(), &*talk.printed), (vec![7, 1], "total 60\n 60\n"));
}

#[test]
fn a_wait_for_what_cannot_come_lands_at_the_prompt() {
    let listing = "Repeat\nWait Vbl\nUntil Mouse Key\nPrint \"on\"";
    assert_mentions(&debug(listing, "", "").said, &["none can come", "Stopped at line 3"]);
    let talk = debug("Do : Wait Vbl : Loop", "--paused", ":frames 50 | Print Timer");
    assert_eq!(talk.printed, " 51\n");
}

#[test]
fn strict_holds_every_command_to_an_amiga_500() {
    let folder = Folder::with("p.asc", "Dim A(5000)");
    folder.run("run p.asc");
    for command in ["run p.asc", "check p.asc", "render p.asc -o p.png", "direct p.asc"] {
        let output = folder.command(&format!("{command} --strict")).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert_mentions(
            &text(&output.stderr),
            &["Out of variable space", "^^^^^^^", "`Set Buffer 21`"],
        );
    }
    let talk =
        talk_in(&folder, "--strict", "Dim B(5000) | Set Buffer 21 | Dim B(5000) | Print B(9)");
    assert_eq!((talk.said.matches("Out of variable space").count(), &*talk.printed), (1, " 0\n"));
}
