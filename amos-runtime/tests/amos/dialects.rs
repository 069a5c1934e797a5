//! Which extensions a program means.

use amos_runtime::{ChoiceError, ExtensionChoice, Problem, Program};

use crate::{fault, output, program};

/// The listing and the extensions of a program whose lines may hold bare tokens.
#[track_caller]
fn read(listing: &str, choices: &[&str]) -> (String, Vec<String>) {
    let choices: Vec<_> = choices.iter().map(|choice| choice.parse().unwrap()).collect();
    let program = Program::load_with(listing.as_bytes(), &choices).unwrap();
    let uses = program.extensions().into_iter().map(|it| format!("{}={}", it.slot, it.name));
    (program.listing().collect::<Vec<_>>().join("\n"), uses.collect())
}

fn meaning(listing: &str, extensions: &[&str]) -> (String, Vec<String>) {
    (listing.into(), extensions.iter().map(|&name| name.into()).collect())
}

/// What AMOS's Test refuses.
fn refusals(listing: &str) -> Vec<String> {
    let problems = program(listing).check().into_iter();
    let refused = problems.filter(|it| !matches!(it.problem, Problem::Unsupported(_)));
    refused.map(|it| it.to_string()).collect()
}

#[test]
fn a_tokenised_file_is_identified_by_its_tokens() {
    let file = [&b"AMOS Basic V134 \0\0\0\x0A"[..], &[5, 1, 0, 0x4E, 4, 0, 0, 0x24, 0, 0]].concat();
    let program = Program::load(&file).unwrap();
    assert_eq!(program.listing().next().unwrap(), "Td Clear All");
    let [used] = &program.extensions()[..] else { panic!("not one extension") };
    assert_eq!((used.slot, &*used.name, used.is_built), (4, "3D 1.02", false));
}

#[test]
fn arguments_tell_apart_two_extensions_of_one_slot() {
    assert_eq!(read("{Extension 13 $0006}", &[]), meaning("Set Ntsc", &["13=Personnal 1.1"]));
    assert_eq!(
        read("{Extension 13 $0006} 8", &[]),
        meaning("Reserve Pbobs 8", &["13=PowerBobs 1.0"])
    );
}

#[test]
fn an_extension_is_found_away_from_its_slot_if_nothing_else_fits() {
    let tokens = "{Extension 21 $0016} \"car\" : {Extension 21 $0036} 1,\"car\",0,0,0,0,0,0";
    let listed = "Td Load \"car\" : Td Object 1,\"car\",0,0,0,0,0,0";
    assert_eq!(read(tokens, &[]), meaning(listed, &["21=3D 1.02"]));
}

#[test]
fn an_earlier_release_has_its_own_tokens() {
    let (listing, uses) = read("{Extension 12 $01BE} 1,5 : {Extension 12 $0304} \"a\",1", &[]);
    assert_eq!(listing, "Reserve Object Chip 1,5 : Object Load Chip \"a\",1");
    assert_eq!(uses, ["12=TURBO Plus 1.9"]);
}

#[test]
fn doubt_is_reported_and_the_user_settles_it() {
    let doubtful = "{Extension 21 $0006}";
    assert_eq!(read(doubtful, &[]), meaning(doubtful, &[]));
    let message = fault(doubtful).to_string();
    assert!(message.contains("slot 21 (perhaps ") && message.contains(" or Misc"), "{message}");
    assert_eq!(read(doubtful, &["21=misc"]), meaning("Dled On", &["21=Misc 1.0"]));
    assert_eq!(read(doubtful, &["Delta"]).0, "Delta Drive Motor On");
}

#[test]
fn a_choice_names_a_slot_and_an_extension() {
    let parse = |text: &str| text.parse::<ExtensionChoice>();
    assert_eq!(parse("turbo"), parse("TURBO Plus"));
    assert_ne!(parse("EasyLife 1.44").unwrap(), parse("easylife").unwrap());
    assert_eq!(parse("27=3D"), Err(ChoiceError::Slot));
    assert!(parse("").unwrap_err().to_string().contains("Personnal"));
}

#[test]
fn a_listing_that_is_plain_amos_keeps_its_meaning() {
    assert_eq!(output("Ham=3 : Print Ham"), " 3\n");
    assert_eq!(read("Print Ham", &[]), meaning("Print HAM", &[]));
    assert_eq!(read("Print Ham", &["personnal"]), meaning("Print Ham", &["13=Personnal 1.1"]));
}

#[test]
fn a_listing_gets_the_extensions_that_explain_it() {
    let (listing, uses) = read("set ntsc : pbob off 1", &[]);
    assert_eq!((&*listing, uses.len()), ("Set Ntsc : Pbob Off 1", 2));
    let (_, uses) = read("Td Kill I Pbob(1)", &[]);
    assert_eq!(uses, ["4=3D 1.02", "13=PowerBobs 1.0"]);
    assert_eq!(
        fault("Td Kill 1").to_string(),
        "line 1: `Td Kill` of the 3D extension in slot 4 is not supported"
    );
}

#[test]
fn a_mistake_is_not_taken_for_an_extension() {
    assert_eq!(refusals("Reset"), ["line 1: Undefined procedure RESET"]);
    assert_eq!(read("Pront 1 : Td_x=1", &[]).1, [""; 0]);
}

#[test]
fn an_unknown_token_causes_no_error_elsewhere() {
    let unknown = "{Extension 21 $7770}";
    for listing in [
        "For I=1 To ? : Next I",
        "For A#=?(1,2) To 3\nNext A#",
        "Dim A(?(1,2),3),B$(4) : A(1,1)=2 : B$(0)=\"\"",
        "Def Fn F$(A,B$)=?(A)\nPrint Fn F$(1,\"\")+\"\"",
        "If 1\nElse If ?\nElse\nEnd If",
        "If ? Then Print 1 Else ?",
        "If 1 Then Print 1 Else  If ? Then Print 2",
        "While ? : Exit : Wend : Repeat : Until ?",
        "L: ? 1,2 To 3 : Goto L",
        "P\nProcedure P\nEnd Proc[?]",
    ] {
        let listing = listing.replace('?', unknown);
        assert_eq!(refusals(&listing), [""; 0], "{listing}");
        let listed = read(&listing, &[]).0;
        assert!(listed.contains(unknown) && read(&listed, &[]).0 == listed, "{listed}");
    }
}

#[test]
fn an_unknown_token_stops_the_program_only_where_it_is_reached() {
    let branches = |first| format!("If {first}\nPrint 1\nElse If {{Extension 21 $7770}}\nEnd If");
    assert_eq!(output(&branches(1)), " 1\n");
    assert_eq!(fault(&branches(0)).line, 3);
    assert_eq!(output("If 1 Then Print 1 Else {Extension 21 $7770}"), " 1\n");
}

#[test]
fn add_takes_a_float_as_in_the_first_amos_although_test_refuses_it() {
    let listing = "A#=1.5 : Add A#,0.25 : Inc A# : Print A#";
    assert_eq!(output(listing), " 2.75\n");
    assert_eq!(refusals(listing), ["line 1: Type mismatch error"]);
}
