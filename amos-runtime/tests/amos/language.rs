//! The language, where no probe reaches.

use amos_runtime::{Options, Sandbox};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{converse, error_number, fastest, numbers, output, program, start};

#[test]
fn a_recursive_subroutine_keeps_each_loops_limit() {
    let listing = "Dim KEPT(3) : Gosub WALK : Print N : End
        WALK: Inc DEPTH
        For I=1 To 4-DEPTH
           Inc N
           If DEPTH<3 Then KEPT(DEPTH)=I : Gosub WALK : I=KEPT(DEPTH)
        Next
        Dec DEPTH : Return";
    assert_eq!(numbers(listing), [3 + 3 * 2 + 3 * 2]);
}

#[test]
fn a_counter_may_be_a_cell_or_have_an_address() {
    assert_eq!(
        numbers("Dim C(1) : For C(1)=1 To 3 : Print C(1) : Next : Print C(1)"),
        [1, 2, 3, 4]
    );
    assert_eq!(numbers("For I=5 To 1 Step -2 : Print Leek(Varptr(I)) : Next"), [5, 3, 1]);
}

#[test]
fn each_call_has_its_own_addressed_local() {
    let listing = "NEST[1,0]
        Procedure NEST[N,OUTER]
           If OUTER Then Loke OUTER,N*10
           If N<3 Then NEST[N+1,Varptr(N)]
           Print N
        End Proc";
    assert_eq!(numbers(listing), [3, 30, 20]);
}

#[test]
fn array_gives_the_layout_of_an_amiga() {
    let listing = r#"Dim G(2,4),S$(1) : G(1,0)=77 : S$(1)="abc" : A=Array(G(0,0))
        Print Peek(A);Peek(A+1);Deek(A+2);Deek(A+4);Deek(A+6);Deek(A+8);Leek(A+10+5*4)
        P=Leek(Array(S$(0))+6+4) : Print Deek(P);Peek(P+2)"#;
    assert_eq!(numbers(listing), [2, 2, 2, 5, 4, 1, 77, 3, 97]);
}

#[test]
fn each_index_is_checked_on_its_own() {
    for cell in
        ["G(0,3,0)", "G(-1,2,2)", "G(1,-1,0)", "G(65536,0,0)", "G($80000000,0,0)", "G(3,0,0)"]
    {
        assert_eq!(error_number(&format!("Dim G(2,2,2) : Print {cell}")), 23, "{cell}");
    }
}

#[test]
fn fn_may_overwrite_an_operand_that_is_already_read() {
    assert_eq!(numbers("Def Fn F(X)=X*2\nX=100 : Print X+ Fn F(1)"), [102]);
    assert_eq!(error_number("Print Fn F(1)\nDef Fn F(X)=X"), 15);
}

#[test]
fn val_keeps_its_type_through_functions() {
    let listing =
        r#"Print Abs(Val("-7"))/2;Abs(Val("-7.0"))/2;Max(Val("9"),2)/2;Int(Val("2.5"));-Val("3")"#;
    assert_eq!(output(listing), " 3 3.5 4 2-3\n");
}

#[test]
fn swap_reads_the_index_before_it_changes() {
    assert_eq!(numbers("Dim A(5) : I=2 : A(2)=4 : Swap I,A(I) : Print I;A(2);A(4)"), [4, 2, 0]);
}

#[test]
fn appending_to_a_string_leaves_its_copies_alone() {
    let listing = r#"Dim K$(1) : A$="a"+"b" : B$=A$ : K$(0)=A$ : A$=A$+"c" : A$=A$+A$
        Mid$(K$(0),1,1)="x" : Print A$;" ";B$;" ";K$(0)"#;
    assert_eq!(output(listing), "abcabc ab xb\n");
}

#[test]
fn a_procedure_with_strings_has_fresh_locals_however_it_is_entered_again() {
    let ways = [
        "P[S$+\"!\",0]",
        "AGAIN",
        "Every 1 Proc AGAIN : Wait 3",
        "On Error Proc FAILED : Error 23",
    ];
    let locals =
        ["", "A=1 : B=A : C=B : D=C : E=D : F=E : G=F : H=G", "A$=S$ : B$=A$ : C$=B$", "Dim A(1)"];
    for text in ["short", "longer than a register holds"] {
        for (way, more) in ways.iter().flat_map(|way| locals.map(|more| (way, more))) {
            let listing = format!(
                r#"P["{text}",1] : P["{text}",0]
                Procedure P[S$,N]
                   Print L$;L; : L$=S$ : L=N+5
                   {more}
                   If N Then {way}
                   Print S$;L$;L;
                End Proc
                Procedure AGAIN
                   P["{text}!",0]
                End Proc
                Procedure FAILED
                   AGAIN : Resume Next
                End Proc"#
            );
            let expected = format!(" 0 0{text}!{text}! 5{text}{text} 6 0{text}{text} 5");
            assert_eq!(output(&listing), expected, "{listing}");
        }
    }
}

#[test]
fn a_procedure_lets_go_of_its_strings() {
    let listing = "P[0] : F=Free : P[9000] : Print F-Free<100
        Procedure P[N]\nA$=Space$(N)\nEnd Proc";
    assert_eq!(numbers(listing), [-1]);
}

#[test]
fn an_error_in_a_data_expression_belongs_to_read() {
    assert_eq!(numbers("Trap Read A\nRead B : Print Errtrap;B\nData 1/Z,2+3"), [20, 5]);
}

#[test]
fn input_asks_again_until_it_has_its_values() {
    let listing = program(r#"Input "Go:";A,B#,C$ : Line Input L$ : Print A;B#;C$;L$"#);
    let printed = converse(&listing, fastest(), &["x", "1,2.5", "c", "d,e"]).unwrap();
    assert!(printed.contains("redo from start") && printed.contains("??"), "{printed}");
    assert!(printed.ends_with(" 1 2.5cd,e\n"), "{printed}");
}

#[test]
fn more_constants_than_registers_still_work() {
    let sums: String = (1..=20_000).map(|n| format!("S=S+{n}\n")).collect();
    assert_eq!(
        numbers(&format!("{sums}For I=30001 To 30003 : Inc S : Next : Print S")),
        [200_010_003]
    );
}

#[test]
fn runaway_programs_meet_amos_errors() {
    assert_eq!(error_number("P\nProcedure P\nP\nEnd Proc"), 13);
    assert_eq!(error_number("L: Gosub L"), 13);
    assert_eq!(error_number("Dim A(60000,60000)"), 11);
    assert_eq!(error_number("Dim A(100000000)"), 23);
    assert_eq!(error_number("P\nProcedure P\nDim A(60000) : P\nEnd Proc"), 11);
    assert_eq!(error_number("Dim A$(60000) : For I=0 To 60000 : A$(I)=Space$(60000) : Next"), 11);
    assert_eq!(error_number("P\nProcedure P\nA$=Space$(60000) : P\nEnd Proc"), 11);
}

#[test]
fn every_kind_of_endless_loop_yields_its_frames() {
    for listing in [
        "Do : Loop",
        "L: Goto L",
        "L: Goto \"L\"",
        "While 1 : Wend",
        "For I=0 To 1 Step 0 : Next",
        "On Error Goto H : Error 23\nH: Resume",
        "Wait 0",
    ] {
        let mut runtime = start(listing, Default::default());
        for _ in 0..3 {
            assert_eq!(runtime.run_frame(), Ok(amos_runtime::Status::Running), "{listing}");
        }
    }
}

/// An expression over `A`, `B` and `F#`, in full brackets.
fn expression() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(&["A", "B", "F#", "3", "0.5", "-2"][..]).prop_map(String::from);
    leaf.prop_recursive(4, 24, 2, |inner| {
        let operators = &["+", "-", "*", "*", "<", "=", ">=", " and ", " or "][..];
        (inner.clone(), prop::sample::select(operators), inner)
            .prop_map(|(a, op, b)| format!("({a}{op}{b})"))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 200, ..ProptestConfig::default() })]

    /// `Val` hides the types, so the second line is worked out with no fused or typed operation.
    #[test]
    fn typed_code_agrees_with_plain_evaluation(expression in expression(), a in -3..4, b in -3..4) {
        let untyped = expression
            .replace('A', &format!("Val(\"{a}\")"))
            .replace('B', &format!("Val(\"{b}\")"))
            .replace("F#", "Val(\"1.25\")");
        let line = |e: &str| format!("Print {e}; : If {e} Then Print \"y\" Else Print \"n\"");
        let printed = output(&format!("A={a} : B={b} : F#=1.25\n{}\n{}", line(&expression), line(&untyped)));
        let (typed, plain) = printed.trim_end().split_once('\n').unwrap();
        prop_assert_eq!(typed, plain);
    }
}

#[test]
fn max_and_min_order_strings() {
    assert_eq!(
        output(r#"Print Max("a","b");Max("b","a");Min("ab","abc");Min("abc","ab")"#),
        "bbabab\n"
    );
}

#[test]
fn run_and_include_read_other_programs() {
    let files = [
        ("lib.asc", "Procedure HELLO\nPrint 1/N\nEnd Proc".as_bytes()),
        ("next.asc", b"Print Command Line$;A"),
    ];
    let options = || Options { sandbox: Sandbox::in_memory(files), ..fastest() };
    let chained = program("A=5 : Command Line$=\"hi\" : Run \"next.asc\"");
    assert_eq!(converse(&chained, options(), &[]).unwrap(), "hi 0\n");
    let fault = converse(&program("Include \"LIB.asc\"\nHELLO"), options(), &[]).unwrap_err();
    assert_eq!(
        (fault.file.as_deref(), fault.line, &*fault.text),
        (Some("LIB.asc"), 2, "Print 1/N")
    );
}

#[test]
fn an_ended_program_keeps_its_last_picture() {
    let mut runtime =
        start("Screen Open 1,320,200,16,Lowres : Colour 0,$123 : Shift Up 1,0,15,1", fastest());
    let mut colours = (0..40).map(|_| {
        runtime.run_frame().unwrap();
        runtime.chipset().copper_listing().to_string()
    });
    let last = colours.nth(5).unwrap();
    assert!(last.contains("0123") && colours.all(|later| later == last), "{last}");
}

#[test]
fn comparisons_may_be_spelled_either_way_round() {
    assert_eq!(numbers("Print 1><2;1><1;1=<1;2=<1;1=>1;1=>2"), [-1, 0, -1, 0, -1, 0]);
}

#[test]
fn stop_ends_the_program() {
    assert_eq!(numbers("Print 1 : Stop : Print 2"), [1]);
}

#[test]
fn free_falls_by_what_an_array_takes() {
    let fall = numbers("A=Free : Dim B(999) : Print A-Free")[0];
    assert!((4000..4020).contains(&fall), "{fall}");
}

#[test]
fn err_gives_the_message_of_a_number() {
    let listing = r#"Print Err$(20);"/";Err$(23);"/";Err$(999)"#;
    assert_eq!(output(listing), "Division by zero/Illegal function call/\n");
}

#[test]
fn a_computed_jump_stays_in_its_procedure_if_it_can_and_never_enters_another() {
    let listing = r#"OWN : End
        L: Print 1 : Return
        Procedure OWN
            Gosub "L" : Goto "M"
            L: Print 2 : Return
        End Proc
        Procedure OTHER
            M: Print 3
        End Proc"#;
    assert_eq!(numbers(&listing.replace("Goto \"M\"", "Pop Proc")), [2]);
    assert!(
        super::fault(listing).to_string().contains("label M of another procedure is not supported")
    );
}

#[test]
fn a_call_keeps_its_callers_locals_however_many_they_are() {
    let texts = [(0, ""), (1, "x"), (2, "x"), (3, "x"), (3, "a string that is long"), (20, "x")];
    for (count, (strings, stem)) in (0..20).flat_map(|count| texts.map(|texts| (count, texts))) {
        let each = |count, line: &dyn Fn(usize) -> String| String::from_iter((0..count).map(line));
        let listing = [
            "WALK[400]\nPrint Param\nProcedure WALK[N]\nIf N=0 Then Pop Proc[0]\n".into(),
            each(count, &|i| format!("If V{i}<>0 Then Stop\nV{i}=N+{i}\n")),
            each(strings, &|i| format!("If S{i}$<>\"\" Then Stop\nS{i}$=\"{stem}\"+Str$(N+{i})\n")),
            "WALK[N-1]\n".into(),
            each(count, &|i| format!("If V{i}<>N+{i} Then Stop\n")),
            each(strings, &|i| format!("If S{i}$<>\"{stem}\"+Str$(N+{i}) Then Stop\n")),
            "End Proc[Param+1]".into(),
        ];
        assert_eq!(numbers(&listing.concat()), [400], "{count} numbers, {strings} strings");
    }
}

#[test]
fn a_local_array_starts_empty_and_has_the_size_of_this_call() {
    let listing = "For N=2 To 5 : USE[N/2,1] : Next
        Procedure USE[LAST,MORE]
           Dim A(LAST)
           Print A(LAST) : A(LAST)=MORE+7
           If MORE Then USE[LAST,0]
           Trap X=A(LAST+1) : Print A(LAST);Errtrap
        End Proc";
    assert_eq!(numbers(listing), [0, 0, 7, 23, 8, 23].repeat(4));
}

#[test]
fn a_poke_reaches_every_variable_that_shares_a_short_string() {
    let listing = "A$=Chr$(97)+\"b\" : B$=A$ : C$=A$+\"\" : Poke Varptr(A$),120 : Print A$;B$;C$;";
    assert_eq!(output(listing), "xbxbab");
}

#[test]
fn a_long_straight_line_takes_no_more_stack_than_a_short_one() {
    assert_eq!(numbers(&format!("{}Print A", "Inc A\n".repeat(200_000))), [200_000]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 64,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn strings_behave_alike_at_every_length(a in "[ab]{0,20}", b in "[ab]{0,20}", at in 1..22usize, count in 0..22usize) {
        let joined = format!("{a}{b}");
        let part = String::from_iter(joined.chars().skip(at - 1).take(count));
        let truths = [a < b, a == b, joined[..a.len()] == *part].map(|it| if it { "-1" } else { " 0" });
        let listing = format!(
            "Dim T$(1) : A$=\"{a}\" : B$=\"{b}\" : T$(1)=A$+B$ : Swap T$(0),T$(1) : C$=T$(0)
             C$=Mid$(C$,{at},{count}) : Print T$(0);\"/\";C$;A$<B$;A$=B$;Left$(T$(0),Len(A$))=C$;"
        );
        prop_assert_eq!(output(&listing), format!("{joined}/{part}{}", truths.concat()));
    }
}

#[test]
fn a_list_of_data_may_be_longer_than_any_other_statement() {
    let items = ",1".repeat(600_000);
    let listing = format!("For I=0 To 600000 : Read A : Add T,A : Next : Print T\nData 5{items}");
    assert_eq!(numbers(&listing), [600_005]);
    let refusal = program(&format!("Print 5{items}")).check().remove(0);
    assert!(refusal.to_string().contains("more than a million"), "{}", refusal.problem);
}

#[test]
fn the_main_program_may_share_its_lines_with_procedures() {
    let listing = "Print 1 : Procedure P : Print 4 : End Proc : Print 2 : Procedure Q
        Print 5
        End Proc : Print 3 : P : Q";
    assert_eq!(numbers(listing), [1, 2, 3, 4, 5]);
}
