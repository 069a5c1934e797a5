use crate::{error_number, numbers, output};

/// Lines that put `bytes` into bank 9 and into a file.
fn saved(name: &str, bytes: &[u8]) -> String {
    let pokes: String =
        (0..).zip(bytes).map(|(at, byte)| format!("Poke Start(9)+{at},{byte}\n")).collect();
    format!("Reserve As Work 9,{}\n{pokes}Wsave \"Ram:{name}\",9\n", bytes.len())
}

#[test]
fn powerpacker_files_come_back_as_they_were() {
    let listing = saved("plain", &b"la ".repeat(40))
        + "Pptodisk \"Ram:p\",9 : Ppfromdisk \"Ram:p\",-10 : Wload \"Ram:p\",11 : Ppunpack 11 To 12\n\
           S=Bank Checksum(9) : Rnc Unpack 9 To 13\n\
           Print Length(11)<60;Bank Checksum(10)=S;Bank Checksum(12)=S;Start(10)<$200000;Length(13)";
    assert_eq!(numbers(&listing), [-1, -1, -1, -1, 0]);
    assert_eq!(error_number(&(saved("p", b"PX20....") + "Ppfromdisk \"Ram:p\",10")), 8 * 256 + 7);
    assert_eq!(error_number(&(saved("p", b"plain...") + "Ppunpack 9 To 10")), 8 * 256 + 8);
}

#[test]
fn imploded_data_is_unpacked_from_a_bank_or_a_file() {
    let file = [&b"IMP!\0\0\0\x10\0\0\0\x0Cijklefghabcd\0\0\0\x0C\x80\xC3"[..], &[0; 16], &[1; 12]];
    let listing = saved("i", &file.concat())
        + "Imploder Unpack 9 To 10 : Imploder Load \"Ram:i\",11\n\
           Print Peek$(Start(10),Length(10));Peek$(Start(11),6)";
    assert_eq!(output(&listing), "abababcdefghijklababab\n");
}

#[test]
fn tool_types_come_from_the_icon() {
    let mut icon = vec![0; 78 + 20 + 4];
    icon[..2].copy_from_slice(&[0xE3, 0x10]);
    // An image of 16 by 2 in one plane, a default tool and tool types.
    for (at, byte) in [(25, 1), (53, 1), (57, 1), (78 + 5, 16), (78 + 7, 2), (78 + 9, 1)] {
        icon[at] = byte;
    }
    icon.extend(b"\0\0\0\x02x\0\0\0\0\x0C\0\0\0\x04A=1\0\0\0\0\x02B\0");
    assert_eq!(output(&(saved("t.info", &icon) + "Print Tool Types$(\"Ram:t\");")), "A=1\nB\n");
    assert_eq!(error_number(&(saved("t.info", &icon[..99]) + "Print Tool Types$(\"Ram:t\")")), 94);
}

#[test]
fn objects_have_blocks_and_leave_an_error_number() {
    let listing = "Reserve As Work 9,1025 : Wsave \"Ram:a\",9 : Examine Object \"Ram:a\"\n\
        Print Object Blocks;Disk State(\"Ram:\") : Trap Examine Object \"Ram:b\" : Print Io Error";
    assert_eq!(numbers(listing), [3, 0, 205]);
    assert_eq!(output("Print Io Error$(205)"), "object not found\n");
    assert_eq!(error_number("Examine Dir \"Ram:\" : Examine Stop : Print Examine Next$"), 23);
}

#[test]
fn open_files_take_and_give_memory() {
    let listing = saved("a", b"abcdef")
        + "Open Out 1,\"Ram:b\" : Ssave 1,Start(9)+3 To Start(9)+5 : Close 1\n\
           Open In 1,\"Ram:b\" : Sload 1 To 9,2 : Print Peek$(Start(9),6)";
    assert_eq!(output(&listing), "decdef\n");
}

#[test]
fn a_malformed_pattern_is_an_error() {
    assert_eq!(error_number("Print Pattern Match(\"a\",\"(a\")"), 23);
}

#[test]
fn erase_temp_goes_by_what_a_bank_has_been_made() {
    let listing = "Reserve As Data 8,2 : Reserve As Work 9,4 : Bank Temporary 8 : Bank Permanent 9\n\
        Erase Temp : Print Length(8);Length(9)";
    assert_eq!(numbers(listing), [0, 4]);
}
