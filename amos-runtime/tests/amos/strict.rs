//! A run that is held to an Amiga 500. The figures are real AMOS Professional's.

use amos_runtime::{Diagnostic, Options, Sandbox};

use super::{converse, fastest, numbers, program};

fn strictly(listing: &str) -> Result<Vec<i32>, Diagnostic> {
    let printed = converse(&program(listing), Options { is_strict: true, ..fastest() }, &[])?;
    Ok(printed.split_whitespace().map(|number| number.parse().unwrap()).collect())
}

/// The statement that a hint gives as the cure.
fn cure(fault: &Diagnostic) -> &str {
    fault.context.hint.as_deref().unwrap().split('`').nth(1).unwrap()
}

#[test]
fn free_counts_variables_labels_arrays_strings_and_calls() {
    let listing = r#"
        Print Free
        A$="hello" : Print Free
        B$=A$+"x" : Print Free
        C$=B$ : Print Free
        Read D$ : Print Free
        E$=Left$(B$,3) : Print Free
        Dim N(99) : Print Free
        Dim M#(3,4),T$(9) : Print Free
        P[1,"abc"]
        Print Free
        On Error Goto FULL
        Do : G$=G$+"0123456789" : Loop
        FULL: Print Len(G$);Errn;Free
        Resume NXT
        NXT: I=0
        Data "some data"
        Procedure P[X,Y$]
           Shared A$
           L=1 : Dim Q(9)
           Print Free
        End Proc"#;
    let real = [8088, 8088, 8080, 8080, 8080, 8074, 7668, 7532, 7456, 7532, 3760, 11, 3770];
    assert_eq!(strictly(listing).unwrap(), real);
}

#[test]
fn a_large_array_needs_the_set_buffer_that_the_hint_gives() {
    let listing = "Dim A(5000)\nDim B$(2000) : B$(1)=Str$(7)\nPrint B$(1)";
    assert_eq!(numbers(listing), [7]);
    let fault = strictly(listing).unwrap_err();
    assert!(fault.to_string().starts_with("line 1: Out of variable space (error 11)"), "{fault}");
    assert_eq!((&fault.text[fault.columns.clone()], cure(&fault)), ("A(5000)", "Set Buffer 29"));
    assert_eq!(strictly(&format!("{}\n{listing}", cure(&fault))).unwrap(), [7]);
}

fn recursion(depth: i32, around: [&str; 2]) -> String {
    let [open, close] = around;
    format!("P[1] : Print 7\nProcedure P[N]\n{open}\nIf N<{depth} Then P[N+1]\n{close}\nEnd Proc")
}

#[test]
fn deep_recursion_needs_the_set_stack_that_the_hint_gives() {
    let listing = recursion(60, ["", ""]);
    assert_eq!(numbers(&listing), [7]);
    let fault = strictly(&listing).unwrap_err();
    assert_eq!(fault.to_string(), "line 4: Out of stack space (error 13)");
    assert_eq!(fault.context.values, ["N=50"]);
    assert_eq!(strictly(&format!("{}\n{listing}", cure(&fault))).unwrap(), [7]);
}

#[test]
fn calls_and_loops_share_the_stack() {
    let subroutine = |depth| format!("Gosub S : End\nS: Inc N : If N<{depth} Then Gosub S\nReturn");
    let cases: [(i32, &dyn Fn(i32) -> String); 6] = [
        (50, &|depth| recursion(depth, ["", ""])),
        (32, &|depth| recursion(depth, ["For I=1 To 1", "Next"])),
        (40, &|depth| recursion(depth, ["Repeat", "Until 1"])),
        (10, &|depth| format!("Set Stack 1\n{}", recursion(depth, ["", ""]))),
        (200, &|depth| format!("Set Stack 200\n{}", recursion(depth, ["", ""]))),
        (176, &subroutine),
    ];
    for (deepest, listing) in cases {
        assert!(strictly(&listing(deepest)).is_ok(), "{}", listing(deepest));
        let fault = strictly(&listing(deepest + 1)).unwrap_err();
        assert!(fault.to_string().contains("error 13"), "{fault}");
    }
}

#[test]
fn dead_strings_and_finished_calls_give_their_room_back() {
    let listing = "For I=1 To 500 : P[Space$(900)+Str$(I)] : Next : Print 7\n\
        Procedure P[A$]\nDim L(500) : B$=A$+A$\nEnd Proc";
    assert_eq!(strictly(listing).unwrap(), [7]);
}

#[test]
fn there_are_68_bobs() {
    let listing = "Trap Bob 67,1,1,1 : Print Errtrap : Trap Set Bob 68,0,, : Print Errtrap";
    assert_eq!((numbers(listing), strictly(listing).unwrap()), (vec![0, 0], vec![0, 23]));
    let fault = strictly("N=68 : Bob N,1,1,1").unwrap_err();
    assert!(fault.to_string().ends_with("number is 68, but must be from 0 to 67"), "{fault}");
    assert!(fault.context.hint.unwrap().contains("68 bobs"));
}

#[test]
fn memory_is_that_of_an_amiga_500() {
    assert_eq!(strictly("Print Chip Free").unwrap(), [434_000]);
    // What fast RAM cannot hold goes to chip RAM.
    assert_eq!(strictly("Reserve As Work 9,400000 : Print Chip Free/1000").unwrap(), [33]);
    for listing in [
        "For S=0 To 5 : Screen Open S,640,256,16,Hires : Next",
        "Reserve As Chip Work 9,450000",
        "For B=5 To 11 : Reserve As Work B,100000 : Next",
        "Set Buffer 700",
    ] {
        assert_eq!(numbers(listing), [], "{listing}");
        let fault = strictly(listing).unwrap_err();
        assert!(fault.to_string().contains("Out of memory (error 24)"), "{fault}");
        assert!(fault.context.hint.unwrap().contains("Amiga 500"));
    }
}

#[test]
fn run_gives_back_the_memory_of_the_program_that_it_replaces() {
    let listing = "Set Buffer 150\nIf Len(Command Line$)=9 Then Print 7 : End\n\
        Command Line$=Command Line$+\"x\" : Run";
    assert_eq!(strictly(listing).unwrap(), [7]);
}

#[test]
fn what_the_test_refuses_does_not_run() {
    let fault = strictly("Print 1\nA=1 : Data 5").unwrap_err();
    assert_eq!(fault.to_string(), "line 2: This instruction must be alone on a line");
    let names = |count| String::from_iter((0..count).map(|n| format!("V{n:05}=1\n")));
    assert!(strictly(&names(341)).is_ok());
    assert!(strictly(&names(342)).unwrap_err().to_string().contains("name buffer too small"));
}

#[test]
fn a_line_must_fit_in_the_editor() {
    let listing = format!("\nPrint 0{}", "+1".repeat(70));
    assert_eq!(numbers(&listing), [70]);
    assert_eq!(strictly(&listing).unwrap_err().to_string(), "line 2: Line too long");
    assert_eq!(program(&listing).check_strictly()[0].line, 2);
}

#[test]
fn a_picture_must_be_an_ilbm() {
    let header = [0, 16, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 64, 0, 200];
    let pbm =
        [b"FORM\0\0\0\x38PBM BMHD\0\0\0\x14", &header[..], b"BODY\0\0\0\x10", &[1; 16]].concat();
    let load = |is_strict| {
        let options =
            Options { is_strict, sandbox: Sandbox::in_memory([("p", &pbm[..])]), ..fastest() };
        converse(&program("Load Iff \"p\" : Print Point(0,0)"), options, &[])
    };
    assert_eq!(load(false).unwrap(), " 1\n");
    assert!(load(true).unwrap_err().to_string().contains("Bad IFF format (error 30)"));
}

#[test]
fn a_bank_must_not_be_crunched() {
    let options = Options {
        is_strict: true,
        sandbox: Sandbox::in_memory([("b", &b"PP20"[..])]),
        ..fastest()
    };
    let fault = converse(&program("Load \"b\""), options, &[]).unwrap_err();
    assert!(fault.to_string().ends_with("(error 94): b: AMOS loads no crunched bank"), "{fault}");
}

#[test]
fn check_finds_what_shows_without_a_run() {
    let found =
        |listing| Vec::from_iter(program(listing).check_strictly().iter().map(ToString::to_string));
    let listing = "Dim A(1000)\nDim B(1100)\nBob 70,1,1,1";
    assert_eq!(program(listing).check(), []);
    assert_eq!(
        found(listing),
        [
            "line 2: Out of variable space (error 11): the variables and arrays take 8442 bytes",
            "line 3: Illegal function call (error 23): a number is 70, but must be from 0 to 67",
        ]
    );
    assert!(found("Set Buffer 700")[0].contains("Out of memory"));
    assert_eq!(found("If A Then Dim A(5000)\nIf B\nDim B(5000)\nEnd If\nDim C(2000)"), [""; 0]);
}
