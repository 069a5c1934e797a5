//! Any file can be loaded as banks, and used as whatever it claims to be.

#![no_main]

mod support;

const LISTING: &str = r#"
Trap Load "data"
Trap Get Sprite Palette
For N=1 To 3
   Trap Paste Bob 5,5,N : Trap Paste Icon 9,9,N : Trap Bob N,20,20,Hrev(N) : Trap Sprite N,140,60,N
Next
For B=1 To 16
   If Length(B)
      Trap Unpack B,0,0 : Trap Bank To Menu B : Trap Menu On : Trap Unpack B To 1
      Trap Resource Bank B : Trap Resource Unpack 1,0,0 : Trap A$=Resource$(1) : Trap A=Dialog Box(1)
   End If
Next
Trap Amal 1,1 : Trap Amal 2,"PLay 1" : Amal On
Trap Save "copy"
Wait 0
"#;

libfuzzer_sys::fuzz_target!(|file: &[u8]| support::run(LISTING.as_bytes(), file));
