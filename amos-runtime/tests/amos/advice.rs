//! Errors that say what was meant, and animation strings that are checked before they run.

use amos_runtime::editing::{self, Place, Project};
use amos_runtime::{Diagnostic, Sandbox};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{fault, program};

/// The text that is underlined, and all that is said.
fn told(fault: &Diagnostic) -> (&str, String) {
    let hint = fault.context.hint.clone().unwrap_or_default();
    (&fault.text[fault.columns.clone()], format!("{fault} {hint}"))
}

#[test]
fn a_slip_is_named_by_check_and_by_a_run() {
    for (listing, underlined, advice) in [
        ("Scren Open 0,320,200,2,0", "Scren Open", "did you mean `Screen Open`?"),
        ("Cls : screen opne 0,320,200,2,0", "screen opne", "`Screen Open`?"),
        ("Scren Open", "Scren Open", "`Screen Open`?"),
        ("If A Then Pritn \"a\"", "Pritn", "`Print`?"),
        ("Doubel Buffer", "Doubel Buffer", "`Double Buffer`?"),
        ("Print Rdn(5)", "Rdn", "`Rnd`?"),
        ("Clz", "Clz", "`Cls`?"),
        ("ZOP[1]\nProcedure ZAP[X]\nEnd Proc", "ZOP", "`ZAP`?"),
        ("Goto AGIAN\nAGAIN:", "AGIAN", "`AGAIN`?"),
        ("L:\nProcedure P\nGoto L\nEnd Proc", "L", "only in its own procedure"),
        ("Dim MAP(3)\nPrint MAPP(1)", "MAPP", "`MAP`?"),
        ("ENDX=4", "ENDX", "`ENDX` is read as `End X` (a name cannot begin with a keyword)"),
        ("TOTAL=5", "TOTAL", "`TOTAL` is read as `To TAL` (a name cannot begin with a keyword)"),
        ("A=1+TOTAL", "TOTAL", "read as `To TAL`"),
        ("FORCE#=2", "FORCE#", "read as `For CE#`"),
        ("Procedure DRAWMAP\nEnd Proc", "DRAWMAP", "read as `Draw MAP`"),
        ("Procedure FIRE[X]\nEnd Proc", "FIRE", "`FIRE` is a keyword"),
        ("LENGTH=3", "LENGTH", "`LENGTH` is a keyword"),
    ] {
        let [checked] = &program(listing).check()[..] else { panic!("{listing}") };
        for fault in [checked, &fault(listing)] {
            let (found, said) = told(fault);
            assert!(found == underlined && said.contains(advice), "{listing}: {found}: {said}");
        }
    }
}

#[test]
fn no_guess_is_made_about_a_sound_name() {
    for listing in ["SIM=1+", "A=SIM+", "printA,(", "Wait", "XYZZY 1", "QUUX", "Print \"Pritn\"+"] {
        let (_, said) = told(&program(listing).check()[0]);
        assert!(!said.contains("did you mean") && !said.contains("name"), "{listing}: {said}");
    }
}

#[test]
fn check_points_into_an_animation_string() {
    for (listing, line, before, number) in [
        (r#"Amal 1,"Move 1,2;P""#, 1, r#"Amal 1,"Move 1,2"#, 107),
        (r#"Amal 1,"é Move 1,2""#, 1, r#"Amal 1,"é Move 1,2"#, 107),
        (r#"Amal 1,"A: P;"+"Jump Q" To 5"#, 1, r#"Amal 1,"A: P;"+"Jump "#, 109),
        ("A$=\"P;\"\nA$=A$+\"Next R0\"\nCls\nAmal 2,A$", 2, "A$=A$+\"Next R", 108),
        (r#"If A Then Anim 1,"(1,2)X""#, 1, r#"If A Then Anim 1,"(1,2)"#, 107),
        (r#"Move Y 1,"(1,2)""#, 1, r#"Move Y 1,"(1,2"#, 107),
    ] {
        let [found] = &program(listing).check()[..] else { panic!("{listing}") };
        assert_eq!((found.line, &found.text[..found.columns.start]), (line, before));
        assert!(found.to_string().contains(&format!("(error {number})")), "{found}");
    }
    for sound in [
        r#"Amal 1,"PLay 1; A: Move 1,2,3; Jump A""#,
        r#"Amal 1,"Move 1,2,"+Str$(N)"#,
        r#"Trap Amal 1,"Jump Q""#,
        "A$=\"Move 1,\"\nP\nAmal 1,A$\nProcedure P\nEnd Proc",
        "A$=\"P\" : If B Then A$=\"Move\"\nAmal 1,A$",
        "A$=\"Move\"\nL: Amal 1,A$",
    ] {
        assert_eq!(program(sound).check(), [], "{sound}");
    }
}

const PIECES: &[&str] = &[
    "Procedure ",
    "End Proc",
    "P",
    "[",
    "]",
    "(",
    ")",
    ",",
    ":",
    " ",
    "\n",
    "\"",
    "é",
    "😀",
    "'",
    "If ",
    "Then ",
    "Else ",
    "Goto ",
    "10",
    "A$",
    "=",
    "Screen ",
    "Open ",
    "Def Fn ",
    "Fn ",
    "Amal ",
    "Rem",
    "To",
    "Global ",
    "Dim ",
    "Include ",
    "Mid$",
    "+",
    "?",
    "#",
    "$",
    "1e",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_half_typed_listing_is_served_and_keeps_its_tokens(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..14)
    ) {
        let text = pieces.concat();
        let typed = program(&text);
        let project = Project::open(&typed, &Sandbox::default(), |_| None);
        project.faults(amos_runtime::Program::check);
        for (line, text) in text.lines().enumerate() {
            for column in (0..=text.len()).filter(|&column| text.is_char_boundary(column)) {
                let place = Place { file: 0, line, column };
                project.subject(place);
                project.definition(place);
                project.signatures(place);
                prop_assert!(project.complete(place, true).start <= column);
            }
        }
        let laid_out = program(&(editing::formatted(&typed, "  ").join("\n") + "\n"));
        let tokens = |of: &amos_runtime::Program| Vec::from_iter(of.listing().map(|it| it.trim().to_owned()));
        prop_assert_eq!(tokens(&laid_out).concat(), tokens(&typed).concat());
    }
}
