//! Listings and tokenised files, as they are found in the wild.

use amos_runtime::{Keyword, LoadError, Program};

use super::{converse, fastest, program};

const PRINT: u16 = 0x0476;

fn run(file: &[u8]) -> String {
    converse(&Program::load(file).unwrap(), fastest(), &[]).unwrap()
}

fn line(tokens: &[u16]) -> Vec<u16> {
    [&[(tokens.len() as u16 + 2) << 8 | 1], tokens, &[0]].concat()
}

fn tokenised(header: &[u8; 16], lines: &[Vec<u16>]) -> Vec<u8> {
    let source: Vec<_> = lines.concat().into_iter().flat_map(u16::to_be_bytes).collect();
    [header, &(source.len() as u32).to_be_bytes()[..], &source, b"AmBs\0\0"].concat()
}

#[test]
fn a_listing_reads_the_same_however_it_is_saved() {
    let clean = "For I=1 To 2\n   Print \"é\";Len(\"é\")\nNext\n";
    let latin1: Vec<u8> = clean.chars().map(|c| c as u8).collect();
    for saved in [
        clean.replace('\n', "\r\n").as_bytes(),
        clean.replace('\n', "\r").as_bytes(),
        format!("\u{FEFF}{clean}").as_bytes(),
        format!("{clean}\u{1A}\0\0").as_bytes(),
        clean.replace(' ', "\t").trim_end().as_bytes(),
        clean.to_lowercase().as_bytes(),
        &latin1,
    ] {
        assert_eq!(run(saved), "é 1\né 1\n", "{saved:?}");
    }
}

#[test]
fn every_version_and_zero_padding_is_read() {
    for header in [b"AMOS Basic V1.3 ", b"AMOS Basic v134 ", b"AMOS Pro101V\0\0\0\0"] {
        assert_eq!(run(&tokenised(header, &[line(&[PRINT, 0x003E, 0, 42]), vec![0; 5]])), " 42\n");
    }
}

#[test]
fn an_unknown_extension_is_named_by_slot_and_line() {
    let foreign_test = line(&[0x02BE, 0, 0x004E, 12 << 8, 0x7770]);
    let file = tokenised(b"AMOS Basic v134 ", &[line(&[PRINT]), foreign_test, line(&[0x02DA])]);
    let fault = converse(&Program::load(&file).unwrap(), fastest(), &[]).unwrap_err();
    assert_eq!(
        fault.to_string(),
        "line 2: keyword $7770 of the extension in slot 12 (perhaps TURBO Plus) is not supported"
    );
}

#[test]
fn a_damaged_file_is_refused_by_cause() {
    let file = tokenised(b"AMOS Basic v134 ", &[line(&[PRINT]), line(&[PRINT, 0x0026, 500])]);
    assert!(matches!(Program::load(&file), Err(LoadError::Damaged { line: 2 })));
    assert!(matches!(Program::load(&file[..24]), Err(LoadError::CutShort)));
    assert!(matches!(Program::load(b"\x7FELF\0\x01"), Err(LoadError::NotAProgram)));
    assert!(matches!(Program::load(&vec![b'\n'; 17 << 20]), Err(LoadError::TooLarge)));
}

#[test]
fn a_locked_procedure_is_opened() {
    // `Print 7` and `End Proc[8]` under the key stream of size 26, seed $1234 and salt $56.
    let mut lines = [line(&[PRINT, 0x003E, 0, 7]), line(&[0x0390, 0x0084, 0x003E, 0, 8, 0x008C])];
    let (mut key, mut increment) = (26u32 << 8 | 0x56, 1u16);
    for word in lines.iter_mut().flat_map(|line| &mut line[2..]) {
        *word ^= key as u16;
        key = (key & !0xFFFF | u32::from((key as u16).wrapping_add(increment))).rotate_right(1);
        increment = increment.wrapping_add(0x1234);
    }
    let name = [0x0006, 0, 0x0280, u16::from_be_bytes(*b"p\0")];
    let header = line(&[&[0x0376, 0, 26, 0x1234, 0xE056], &name[..]].concat());
    let [body, end] = lines;
    let main = [line(&name), line(&[PRINT, 0x03E2])];
    let file = tokenised(b"AMOS Basic v134 ", &[&main[..], &[header, body, end]].concat());
    assert_eq!(run(&file), " 7\n 8\n");
}

#[test]
fn a_listing_is_spaced_like_the_editors() {
    let listed: Vec<_> = program("fori=1to$ff:?#1,a$(i);1e10 mod 2:next\nx:ifnot(a)thenp[1]else10")
        .listing()
        .collect();
    assert_eq!(
        listed,
        [
            "For I=1 To $FF : Print #1,A$(I);10000000000.0 mod 2 : Next",
            "X: If Not(A) Then P[1] Else 10"
        ]
    );
}

#[test]
fn any_bytes_in_a_string_stay_a_string_in_the_listing() {
    let words = [b"a\n", b"\"\x1B", b"bc"].map(|pair| u16::from_be_bytes(*pair));
    let file = tokenised(b"AMOS Basic v134 ", &[line(&[&[PRINT, 0x0026, 6], &words[..]].concat())]);
    let listed: String = Program::load(&file).unwrap().listing().collect();
    assert_eq!(listed, r#"Print ("a"+Chr$(10)+Chr$(34)+Chr$(27)+"bc")"#);
}

#[test]
fn every_keyword_tokenises_from_its_own_name() {
    for keyword in Keyword::all() {
        assert_eq!(Keyword::find(keyword.name).map(|found| found.name), Some(keyword.name));
    }
}
