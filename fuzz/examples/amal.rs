//! Any string can be given to AMAL, `Anim`, `Move`, `Flash`, `Set Rainbow`, a menu and `Print`.

#![no_main]

mod support;

const LISTING: &str = r#"
Open In 1,"data" : A$=Input$(1,Min(Lof(1),4000)) : Get Bob 1,0,0 To 16,16 : Bob 1,9,9,1
Channel 1 To Bob 1 : Channel 2 To Screen Display 0 : Channel 3 To Screen Offset 0 : Channel 4 To Screen Size 0
For C=0 To 4 : Trap Amal C,A$ : Next : Amal On
Trap Anim 5,A$ : Trap Move X 5,A$ : Anim On : Move On
Trap Flash 1,A$ : Trap Set Rainbow 0,0,16,A$,"",""
Trap Menu$(1)=A$ : Menu On
Trap Print Left$(A$,100)
Wait 0
"#;

libfuzzer_sys::fuzz_target!(|text: &[u8]| support::run(LISTING.as_bytes(), text));
