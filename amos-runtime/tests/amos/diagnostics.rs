//! What a user is told about a program that is wrong or that asks for too much.

use amos_runtime::Keyword;

use super::{fault, numbers, program};

#[test]
fn the_test_names_the_line_and_the_cause() {
    for (listing, line, message) in [
        ("A=1\nPrint (A", 2, "Syntax error: the line ends where `)` should follow"),
        ("TOTAL=1", 1, "a name cannot begin with a keyword"),
        ("Wobble Clear 0,0", 1, "`WOBBLE` is no keyword"),
        ("Screen Open 1,320", 1, "Syntax error: write `Screen Open "),
        ("A=99999999999", 1, "too large for an integer"),
        ("A$=\"€\"", 1, "Latin-1 lacks"),
        ("\nA=\"x\"", 2, "Type mismatch error"),
        ("For I=1 To 2\nPrint I", 1, "FOR without matching NEXT"),
        ("For I=1 To 2 : Next J", 1, "FOR without matching NEXT"),
        ("Wend", 1, "WEND without WHILE"),
        ("If 1\nPrint", 1, "IF without ENDIF"),
        ("Do : Exit 2 : Loop", 1, "Not enough loops to exit"),
        ("Goto AWAY", 1, "Undefined label AWAY"),
        ("L:\nL:", 2, "Label defined twice: L"),
        ("MISSING[1]", 1, "Undefined procedure MISSING"),
        ("P[1]\nProcedure P\nEnd Proc", 1, "Illegal number of parameters for P"),
        ("Procedure P", 1, "Procedure not closed"),
        ("Print V(1)", 1, "Array not dimensioned: V"),
        ("Def Fn F(X)= Fn F(X)\nPrint Fn F(1)", 2, "nested more than 8 deep"),
    ] {
        let fault = fault(listing);
        assert!(fault.problem.to_string().contains(message), "{listing}: {fault}");
        assert_eq!(fault.line, line, "{listing}");
        assert_eq!(Some(&*fault.text), listing.lines().nth(line - 1));
    }
}

#[test]
fn a_run_time_error_has_its_own_line_and_number() {
    let fault = fault("P\nProcedure P\n   While 1/Z\n      Print\n   Wend\nEnd Proc");
    assert_eq!(fault.to_string(), "line 3: Division by zero (error 20)");
}

#[test]
fn deep_nesting_is_refused_or_runs_without_recursion() {
    let deep =
        |open: &str, close: &str| format!("A={}1{}", open.repeat(100_000), close.repeat(100_000));
    for listing in [deep("(", ")"), deep("Not ", ""), deep("1+", ""), deep("Abs(", ")")] {
        assert!(fault(&listing).to_string().contains("more than 256 operations deep"));
    }
    let blocks = format!("{}Print 7\n{}", "If 1\n".repeat(50_000), "End If\n".repeat(50_000));
    assert_eq!(numbers(&blocks), [7]);
}

#[test]
fn an_unsupported_keyword_stops_only_the_program_that_reaches_it() {
    assert_eq!(numbers("If 0 Then Serial Close\nPrint 1"), [1]);
    let fault = fault("Print 1\nTrap A=Serial Get(0)");
    assert_eq!(
        fault.to_string(),
        "line 2: `Serial Get` of the IOPorts extension in slot 6 is not supported"
    );
}

#[test]
fn check_lists_every_problem_in_order() {
    let problems = program("Arexx Wait\nIf A\n   If B Then Print\nEnd If\nA$=1").check();
    let problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
    assert_eq!(
        problems,
        [
            "line 1: `Arexx Wait` is not supported",
            "line 3: No THEN in a structured test",
            "line 5: Type mismatch error"
        ]
    );
}

#[test]
fn a_keyword_is_found_however_it_is_typed() {
    for name in ["Wait Vbl", "waitvbl", " WAIT  VBL "] {
        assert_eq!(Keyword::find(name).map(|keyword| keyword.name), Some("Wait Vbl"));
    }
    assert_eq!(Keyword::find("Wait V"), None);
}

#[test]
fn a_word_that_only_belongs_in_another_statement_fails_the_check() {
    for listing in ["Screen Size", "Screen Size 0", "A=Screen Size", "Step", "Using", "As"] {
        let problems = program(listing).check();
        assert!(problems[0].to_string().contains("Syntax error"), "{listing}: {problems:?}");
    }
    assert_eq!(program("Channel 1 To Screen Size 0").check(), []);
}

/// Real AMOS refuses the same kinds of listing.
#[test]
fn check_reports_a_misplaced_statement_which_still_runs() {
    for (listing, line, message) in [
        ("A=1 : Data 5", 1, "must be alone on a line"),
        ("A=1 : Def Fn F(X)=X", 1, "must be alone on a line"),
        ("Def Fn F(X)=X : Rem why", 1, "must be alone on a line"),
        ("A=1 : Global A", 1, "Shared must be alone"),
        ("Procedure P\nShared A : A=1\nEnd Proc", 2, "Shared must be alone"),
        ("Procedure P : Rem why\nEnd Proc", 1, "Procedure's limits"),
        ("Procedure P\nCls : End Proc", 2, "Procedure's limits"),
        ("Cls\nSet Buffer 20", 2, "Variable buffer can't be changed"),
        ("Set Stack 20\nSet Buffer 20", 2, "Variable buffer can't be changed"),
        ("Set Buffer 10+10", 1, "plain number"),
        ("Cls\nSet Stack 20", 2, "must begin your program"),
        ("A=1\nSet Double Precision", 2, "must begin your program"),
        ("Goto L\nDo\nL: Exit\nLoop", 1, "middle of a loop"),
        ("Repeat\nL: Until 1\nOn 0 Goto L", 3, "middle of a loop"),
        ("Global A()\nDim A(3)", 1, "Array not dimensioned: A"),
        ("Goto L\nA(1)=1\nL: Dim A(3)", 2, "Array not dimensioned: A"),
        ("Procedure P\nShared A()\nDim A(3)\nEnd Proc", 2, "Array not dimensioned: A"),
    ] {
        let problems = program(listing).check();
        assert_eq!(Vec::from_iter(problems.iter().map(|it| it.line)), [line], "{listing}");
        assert!(problems[0].to_string().contains(message), "{listing}: {problems:?}");
        assert_eq!(numbers(&format!("{listing}\nPrint 7")), [7], "{listing}");
    }
}

#[test]
fn check_passes_the_places_that_amos_allows() {
    for listing in [
        "L: Data 5 : Rem why\n10 Data 6",
        "Procedure P\nEnd Proc : Rem why",
        "Set Buffer 20\nSet Double Precision\nSet Stack 20",
        "Set Accessory\nRem why\nSet Buffer 20 : A=1",
        "For I=1 To 1 : Goto L : Next\nDo\nL: Goto M\nLoop\nM:",
        "Gosub L\nDo\nL: Return\nLoop",
    ] {
        assert_eq!(program(listing).check(), [], "{listing}");
    }
}
