//! What an error says beyond its line: the part to blame, the values, and the calls.

use super::{fault, program};

/// Of the error that stops the listing: what it underlines, and what follows AMOS's message.
#[track_caller]
fn blame(listing: &str) -> (String, String) {
    let fault = fault(listing);
    let message = fault.problem.to_string();
    let detail = message.split_once("): ").map_or("", |(_, detail)| detail);
    (fault.text[fault.columns].into(), detail.into())
}

#[track_caller]
fn assert_blames(cases: &[(&str, &str, &str)]) {
    for &(listing, part, detail) in cases {
        assert_eq!(blame(listing), (part.into(), detail.into()), "{listing}");
    }
}

#[test]
fn the_test_underlines_the_token_the_argument_or_the_statement() {
    for (listing, part) in [
        ("A=1 : B=2 X : C=4", "X"),
        ("A=1 : Print (A", "Print (A"),
        ("A=1 : Screen Open 1,320 : B=2", "Screen Open 1,320"),
        ("Print 1+Point(1)+2", "Point(1)"),
        ("Cls : Plot 1,\"é\"+A$ : Cls", "\"é\"+A$"),
        ("Cls : A=B$ : Cls", "A=B$"),
        ("Print 1+Len(5)", "Len(5)"),
        ("Cls : Print 1+V(1)", "V(1)"),
        ("On A Goto HERE,AWAY\nHERE:", "AWAY"),
        ("Cls : For I=1 To 2 : Cls", "For I=1 To 2"),
        ("Cls : MISSING[1]", "MISSING[1]"),
        ("Def Fn F(X)=X+Len(X)\nCls : A=Fn F(1)", "A=Fn F(1)"),
        ("   Include \"absent\"  ", "Include \"absent\""),
    ] {
        assert_eq!(blame(listing).0, part, "{listing}");
    }
    let remarks = program("A=1 : Data 5\nA=1+Serial Get(0)").check();
    let parts = Vec::from_iter(remarks.iter().map(|it| &it.text[it.columns.clone()]));
    assert_eq!(parts, ["Data 5", "Serial Get(0)"]);
}

#[test]
fn a_mismatch_says_which_type_is_needed() {
    let hint = |listing| fault(listing).context.hint.unwrap();
    assert!(hint("A=\"x\"").contains("needs a number; Val"));
    assert!(hint("Print \"Score\"+S").contains("needs a string; Str$"));
}

#[test]
fn a_bad_index_is_named_with_its_array_and_its_bound() {
    let eleven = "the index of A() is 11, but must be from 0 to 10";
    assert_blames(&[
        ("Dim A(10) : I=11 : A(I)=A(1)", "A(I)", eleven),
        ("Dim A(10) : I=5 : A(I)=A(I+6)+A(2)", "A(I+6)", eleven),
        ("Dim A(10) : A(1)=11 : Print A(A(I+1))", "A(A(I+1))", eleven),
        ("Dim A(10) : Print A(A(I+11))", "A(I+11)", eleven),
        ("Dim A(10) : Inc A(11)", "A(11)", eleven),
        ("Dim A(10) : Print Varptr(A(11))", "A(11)", eleven),
        ("Dim A(10) : Plot 1,A(11)", "A(11)", eleven),
        ("Dim A(10) : Read A(11)\nData 1", "A(11)", eleven),
        ("Dim A(10)\nDef Fn F(X)=A(X)\nB=Fn F(11)", "B=Fn F(11)", eleven),
        (
            "Dim N$(2) : Swap N$(1),N$(-1)",
            "N$(-1)",
            "the index of N$() is -1, but must be from 0 to 2",
        ),
        ("Dim M(3,4) : A=M(I+4,I+1)", "M(I+4,I+1)", "index 1 of M() is 4, but must be from 0 to 3"),
        (
            "Dim M#(3,4,5) : M#(I+1,I+5,2)=1",
            "M#(I+1,I+5,2)",
            "index 2 of M#() is 5, but must be from 0 to 4",
        ),
        ("If 0 Then Dim A(1)\nPrint A(0)", "A(0)", "the Dim of A() has not run"),
    ]);
}

#[test]
fn a_bad_argument_is_named_with_its_range() {
    assert_blames(&[
        ("N=64 : Sprite N,200,100,1", "N", "number is 64, but must be from 0 to 63"),
        ("Sprite 99,99,100,1", "99,99", "number or x is 99, but must be from 0 to 63"),
        ("Locate 3,20+20", "20+20", "y is 40, but must be from 0 to 24"),
        ("Locate -1,2", "-1", "x is -1, but must be from 0 to 39"),
        ("Pen 16", "16", "colour is 16, but must be from 0 to 15"),
        ("Wait -5", "-5", "frames is -5, but must be at least 0"),
        ("Screen Open 1,2000,200,2,Lowres", "2000", "width is 2000, but must be from 16 to 1023"),
        ("Reserve Zone 2 : Set Zone 3,0,0 To 9,9", "3", "number is 3, but must be from 1 to 2"),
        ("Get Bob 1,0,0 To 16,16 : Paste Bob 0,0,2", "2", "image is 2, but must be 1"),
        ("Print Chr$(256)", "256", "code is 256, but must be from 0 to 255"),
        ("Print Mid$(\"abc\",1,N-1)", "N-1", "count is -1, but must be at least 0"),
        ("Print Left$(\"abc\",-2)", "-2", "count is -2, but must be at least 0"),
        ("Print 1+Sqr(N-4)", "N-4", "x# is -4.0, but must be at least 0"),
        ("Dim A(1),B(70000)", "B(70000)", "a number is 70000, but must be from 0 to 65534"),
    ]);
}

#[test]
fn a_keyword_gives_the_rule_that_was_broken() {
    for (listing, rule) in [
        ("Bar 10,10 To 5,20", "to the right of the first"),
        ("Circle 10,10,0", "a radius cannot be 0"),
        ("Screen Open 1,320,200,7,Lowres", "64 or 4096, not 7"),
        ("Screen Open 1,640,200,32,Hires", "at most 16 colours"),
        ("Get Bob 1,0,0 To 400,16", "not inside the screen, which is 320 by 200"),
        ("Paste Bob 0,0,1", "there are no bobs"),
        ("Print X Bob(4)", "there is no bob 4"),
        ("Screen 3", "there is no screen 3"),
        ("Print Start(9)", "there is no bank 9"),
        ("Set Zone 1,0,0 To 9,9", "no Reserve Zone"),
        ("Print #2,1", "no file is open as 2"),
        ("Set Rainbow 0,0,16,\"?\",\"\",\"\"", "(lines,step,count)"),
        ("Reserve As Chip Work 9,3000000", "bytes of chip RAM"),
    ] {
        assert!(blame(listing).1.contains(rule), "{listing}: {:?}", blame(listing));
    }
}

#[test]
fn the_values_of_the_arguments_or_of_the_variables_are_given() {
    let values = |listing| fault(listing).context.values.join(" ");
    assert_eq!(values("X=30 : Bar X,10 To X/2,20"), "x1=30 x2=15");
    assert_eq!(
        values("A=1 : N$=\"a\" : B#=0.5 : Print Len(N$)+B#+A/Z+A"),
        "N$=\"a\" B#=0.5 A=1 Z=0"
    );
    assert_eq!(values("N=1 : G=2\nGlobal G\nP[0]\nProcedure P[N]\nPrint G/N\nEnd Proc"), "G=2 N=0");
}

fn chain(listing: &str) -> Vec<String> {
    let calls = fault(listing).context.calls;
    calls.iter().map(|call| format!("{call}: {}", call.from.excerpt())).collect()
}

#[test]
fn the_chain_of_calls_leads_back_to_the_main_program() {
    let listing = "Cls : Gosub WORK : End\nWORK: DIVE[3]\n\
        Procedure DIVE[N]\nIf N Then DIVE[N-1] Else CRASH[\"x\"]\nEnd Proc\n\
        Procedure CRASH[A$]\nA=1/0\nEnd Proc";
    assert_eq!(
        chain(listing),
        [
            "in CRASH, called from line 4: CRASH[\"x\"]",
            "in DIVE, called from line 4, 3 times over: DIVE[N-1]",
            "in DIVE, called from line 2: DIVE[3]",
            "in a subroutine, called from line 1: Gosub WORK",
        ]
    );
    let interrupted = "Every 2 Proc TICK\nWait 50\nProcedure TICK\nA=1/0\nEnd Proc";
    assert_eq!(chain(interrupted), ["in TICK, which interrupted line 2: Wait 50"]);
}

#[test]
fn an_endless_chain_keeps_its_two_ends_and_its_length() {
    let calls = fault("A\nProcedure A\nB\nEnd Proc\nProcedure B\nA\nEnd Proc").context.calls;
    let length: usize = calls.iter().map(|call| call.times + call.then_omitted).sum();
    assert_eq!((calls.len(), length, calls[15].from.line), (16, 100_000, 1));
}
