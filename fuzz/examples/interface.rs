//! Any string can be run as an Interface program.

#![no_main]

mod support;

const LISTING: &str = r#"
Open In 1,"data" : A$=Input$(1,Min(Lof(1),8000))
Dialog Open 1,A$ : Vdialog$(1,1)=A$ : Trap A=Dialog Run(1)
Do : Trap Dialog Update 1,1,Rnd(9) : A=Dialog(1) : Trap A=Rdialog(1,1) : Wait Vbl : Loop
"#;

libfuzzer_sys::fuzz_target!(|text: &[u8]| support::run(LISTING.as_bytes(), text));
