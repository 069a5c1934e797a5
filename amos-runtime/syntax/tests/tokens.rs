//! Tokens keep all that a file says.

use amos_syntax::Action::{Syntax as Grammar, Unbuilt};
use amos_syntax::{Action, Form, Keyword, Kind, ProgramText, Syntax, TokenNumber, Vocabulary};

const fn form(token: u16, usage: &'static str, action: Action) -> Form {
    Form { token, usage, action }
}

const fn keyword(name: &'static str, forms: &'static [Form]) -> Keyword {
    Keyword { name, help: "", forms }
}

static KEYWORDS: &[Keyword] = &[
    keyword("Cls", &[form(0x0BAE, "", Unbuilt), form(0x0BB8, "colour", Unbuilt)]),
    keyword(":", &[form(0x0054, "", Grammar(Syntax::Word))]),
    keyword("Procedure", &[form(0x0376, "name", Grammar(Syntax::Procedure))]),
    keyword("End Proc", &[form(0x0390, "", Grammar(Syntax::EndProc))]),
    keyword("@_apml_@", &[form(0x258C, "", Grammar(Syntax::MachineCode))]),
];

fn read(file: &[u8]) -> ProgramText {
    ProgramText::read(file, &Vocabulary::new(KEYWORDS).unwrap()).unwrap()
}

fn bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn line(indent: u8, tokens: &[u16]) -> Vec<u8> {
    [vec![tokens.len() as u8 + 2, indent + 1], bytes(tokens), vec![0, 0]].concat()
}

fn tokenised(lines: &[Vec<u8>]) -> ProgramText {
    let source = lines.concat();
    read(&[b"AMOS Basic V134 ", &(source.len() as u32).to_be_bytes()[..], &source].concat())
}

/// The text under each token of a line.
fn spans(text: &ProgramText, index: usize) -> Vec<String> {
    let written = text.line_text(index).unwrap();
    let columns = text.lines().get(index).unwrap().tokens().map(|token| token.columns);
    columns.map(|columns| written[columns.start as usize..columns.end as usize].into()).collect()
}

#[test]
fn columns_count_in_a_listing_as_it_was_written() {
    let text = read("cls\r\n\t cLS   $f:\"é\"  endproc".as_bytes());
    assert_eq!(spans(&text, 1), ["cLS", "$f", ":", "\"é\"", "endproc"]);
}

#[test]
fn columns_count_in_a_tokenised_line_as_it_lists() {
    let text = tokenised(&[line(3, &[0x0BB8, 0x003E, 0, 12, 0x0054, 0x0BAE])]);
    assert_eq!(text.line_text(0).unwrap().trim_end(), "   Cls 12 : Cls");
    assert_eq!(spans(&text, 0), ["Cls", "12", ":", "Cls"]);
}

#[test]
fn a_keyword_keeps_the_number_of_its_form_and_so_does_an_unknown_one() {
    let text = tokenised(&[line(0, &[0x0BB8, 0x0BAE, 0x004E, 0x0C00, 0x0123])]);
    let numbers = text.lines().get(0).unwrap().kinds().map(|token| match *token {
        Kind::Keyword(term) => term.number,
        Kind::Foreign(number) => number,
        _ => panic!("{token:?} is no keyword"),
    });
    let expected = [(0, 0x0BB8), (0, 0x0BAE), (12, 0x0123)];
    assert!(numbers.eq(expected.map(|(slot, token)| TokenNumber { slot, token })));
}

#[test]
fn a_procedure_in_machine_code_keeps_its_body() {
    // After the line's header and its token come `moveq #0,d0` and `rts`.
    let body = bytes(&[0x0301, 0x258C, 0x0000, 0x7000, 0x4E75]);
    let head = |size| line(0, &[0x0376, 0, size, 0, 0x1000, 0x0006, 0, 0x0200, 0x6D00]);
    let size = head(0).len() + body.len() - 8;
    let text = tokenised(&[head(size as u16), body.clone(), line(0, &[0x0390])]);
    assert_eq!(text.lines().get(1).unwrap().to_vec()[1].kind, &Kind::MachineCode(body.into()));
    let listing: Vec<_> = text.lines().map(|line| line.to_string().trim().to_owned()).collect();
    assert_eq!(listing, ["Procedure M", "@_apml_@", "End Proc"]);
    assert_eq!(
        format!("{:#}", text.lines().get(1).unwrap()).trim(),
        "@_apml_@ {Code 0301258C000070004E75}"
    );
}

#[test]
fn a_float_lists_as_it_was_typed_into_the_editor() {
    // What real AMOS stored for each, which is not the nearest float.
    for (high, low, typed) in
        [(0xFFFF, 0xFF3D, "0.125"), (0xC67F, 0xFE44, "12.40625"), (0xE666, 0x6740, "0.9")]
    {
        assert_eq!(tokenised(&[line(0, &[0x0046, high, low])]).line_text(0).unwrap(), typed);
    }
}
