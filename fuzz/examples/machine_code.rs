//! Any bytes run as machine code, called and as interrupts, with the system within easy reach.

#![no_main]

mod support;

/// The first byte chooses the way in, and for a function the rest are its registers.
const LISTING: &str = r#"
Open In 1,"data" : L=Lof(1) : Close 1
Reserve As Chip Work 10,L+300 : A=Start(10) : Fill A To A+L+300,$4E754E75
Bload "data",10 : WAY=Peek(A) : CODE=A+2
Areg(0)=$DFF000 : Areg(1)=CODE : Areg(2)=Leek(4) : Dreg(1)=CODE : Dreg(2)=Logbase(0)
If WAY<128
   Trap Call CODE,A,Varptr(L),"text"
Else If WAY<144
   Loke Areg(5)+4,CODE
Else If WAY<160
   Loke $6C,CODE
Else
   For P=CODE To A+L-12 Step 12
      For N=0 To 3
         V=Peek(P+4+N*2) : KIND=Peek(P+5+N*2) mod 5
         If KIND=0 : V=V-128 : Else If KIND=1 : V=A+V : Else If KIND=2 : V=R : Else If KIND=3 : V=1004+V mod 3 : Else : V=Leek(A+V) : End If
         Dreg(N)=V : Areg(N)=V : Areg(5)=V
      Next
      F=-6*Peek(P+1)
      If Peek(P) and 1 : Trap R=Doscall(F) : Else If Peek(P) and 2 : Trap R=Execall(F) : Else : Trap R=Gfxcall(F) : End If
   Next
End If
Do : Wait Vbl : Loop
"#;

libfuzzer_sys::fuzz_target!(|code: &[u8]| support::run_at(1.0, LISTING.as_bytes(), code));
