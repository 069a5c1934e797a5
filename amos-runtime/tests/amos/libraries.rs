//! The stand-in for the system, and programs that run on top of others.

use amos_runtime::{Options, Problem};

use super::machine_code::{install, line, tokenised_output};
use super::{converse, error_number, fault, numbers, output, program};

/// `SYS[function$,d1,d2,d3]` leaves its result in `R`, and `Z[text$]` an address in `Param`.
fn with_dos(listing: &str) -> String {
    format!(
        "Dim T$(50) : Global R,T$(),T\nDir$=\"ram:\" : Reserve As Work 9,300 : B=Start(9)\n{listing}\n\
        Procedure SYS[F$,A,B,C]\nDreg(1)=A : Dreg(2)=B : Dreg(3)=C : R=Doscall(Lvo(F$))\nEnd Proc\n\
        Procedure Z[A$]\nInc T : T$(T)=A$+Chr$(0)\nEnd Proc[Varptr(T$(T))]"
    )
}

fn lacking(listing: &str) -> String {
    match fault(listing).problem {
        Problem::Unsupported(what) => what,
        other => panic!("{other}"),
    }
}

#[test]
fn another_function_stops_the_program_with_its_library_and_name() {
    assert_eq!(lacking("Trap A=Intcall(-204)"), "OpenWindow (-204) of intuition.library");
    assert_eq!(lacking("A=Gfxcall(-246)"), "Draw (-246) of graphics.library");
    assert_eq!(lacking("A=Doscall(Lvo(\"Execute\"))"), "Execute (-222) of dos.library");
    assert_eq!(lacking("A=Execall(7)"), "function 7 of exec.library");
    assert_eq!(
        lacking("Lib Open 0,\"icon.library\",0 : A=Lib Call(0,-78)"),
        "function -78 of icon.library"
    );
    // move.l 4,a6; jmp AddTask(a6)
    let code = install(10, "2C78 0004 4EEE FEE6");
    assert_eq!(lacking(&(code + "Call 10")), "AddTask (-282) of exec.library");
    assert!(lacking("Exec \"ls\"").contains("Exec"));
    assert_eq!(error_number("Lib Open 1,\"dos.library\",0 : Lib Close : A=Lib Call(1,-60)"), 169);
}

#[test]
fn memory_that_was_not_allocated_cannot_be_freed() {
    let listing = "Reserve As Chip Work 1,800 : F=Chip Free\n\
        Areg(1)=Start(1)-24 : Dreg(0)=824 : R=Execall(Lvo(\"FreeMem\")) : Print F-Chip Free\n\
        Dreg(0)=1000 : Dreg(1)=Equ(\"MEMF_CHIP\") : Areg(1)=Execall(Lvo(\"AllocVec\"))\n\
        Print F-Execall(Lvo(\"AvailMem\"));Execall(Lvo(\"TypeOfMem\"))\n\
        R=Execall(Lvo(\"FreeVec\"))+Execall(Lvo(\"FreeVec\")) : Print F-Chip Free";
    assert_eq!(numbers(listing), [0, 1000, 3, 0]);
}

#[test]
fn disable_nests() {
    let listing = "For N=1 To 4 : Read F : R=Execall(F) : Print Deek($DFF01C)/$4000 : Next\n\
        Data -120,-120,-126,-126";
    assert_eq!(numbers(listing), [0, 0, 0, 1]);
}

#[test]
fn supervisor_runs_privileged_code() {
    // lea 1f(pc),a5; move.l 4,a6; jmp Supervisor(a6); 1: movec vbr,d0; addq.l #3,d0; rte
    let code = install(10, "4BFA 000A 2C78 0004 4EEE FFE2 4E7A 0801 5680 4E73");
    assert_eq!(numbers(&(code + "Dreg(0)=9 : Call 10 : Print Dreg(0)")), [3]);
}

#[test]
fn waiting_functions_take_their_time() {
    let listing = "Wait Vbl : Timer=0 : Dreg(1)=25 : R=Doscall(Lvo(\"Delay\")) : A=Timer\n\
        R=Gfxcall(Lvo(\"WaitTOF\")) : L=Gfxcall(Lvo(\"VBeamPos\")) : B=Timer\n\
        Doke $DFF040,$100 : Loke $DFF054,Logbase(0) : Doke $DFF066,0 : Doke $DFF058,200*64+20\n\
        C=Deek($DFF002)/$4000 : R=Gfxcall(Lvo(\"WaitBlit\")) : Print A;B;L/20;C;Deek($DFF002)/$4000";
    let printed = converse(&program(listing), Options::default(), &[]).unwrap();
    assert_eq!(printed, " 25 26 0 1 0\n");
}

#[test]
fn folders_are_made_entered_and_walked() {
    let listing = with_dos(
        "Z[\"sub\"] : SYS[\"CreateDir\",Param,0,0] : L=R : SYS[\"CurrentDir\",L,0,0] : OLD=R\n\
        Print Dir$ : Bsave \"b\",B To B+7 : Bsave \"a\",B To B+5\n\
        Z[\"b\"] : F=Param : Z[\"c\"] : SYS[\"Rename\",F,Param,0]\n\
        SYS[\"Examine\",L,B,0]\n\
        Do : SYS[\"ExNext\",L,B,0] : Exit If R=0\n\
        Print Peek$(B+8,30,Chr$(0));Struc(B,\"fib_Size\") : Loop\n\
        SYS[\"IoErr\",0,0,0] : Print R=Equ(\"ERROR_NO_MORE_ENTRIES\")\n\
        SYS[\"ParentDir\",L,0,0] : P=R : SYS[\"NameFromLock\",P,B,99] : Print Peek$(B,99,Chr$(0))\n\
        SYS[\"ParentDir\",P,0,0] : Print R\n\
        SYS[\"CurrentDir\",OLD,0,0] : Z[\"sub\"] : SYS[\"DeleteFile\",Param,0,0] : SYS[\"IoErr\",0,0,0]\n\
        Print R : SYS[\"Info\",L,B,0] : V=Leek(Struc(B,\"id_VolumeNode\")*4+40)*4\n\
        Print Peek$(V+1,Peek(V));Struc(B,\"id_BytesPerBlock\")",
    );
    assert_eq!(
        output(&listing),
        "Ram Disk:sub/\na 5\nc 7\n-1\nRam Disk:\n 0\n 216\nRam Disk 512\n"
    );
}

#[test]
fn a_workbench_window_is_named() {
    let window = with_dos("Z[\"CON:0/0/99/99/x\"] : SYS[\"Open\",Param,1005,0]");
    assert!(lacking(&window).contains("Workbench window"));
}

#[test]
fn output_goes_to_the_console_as_plain_text() {
    let listing = with_dos(
        "SYS[\"Output\",0,0,0] : O=R : Z[\"one\"+Chr$(27)+Chr$(155)+Chr$(10)] : SYS[\"Write\",O,Param,6]\n\
        Z[\"two\"] : SYS[\"PutStr\",Param,0,0] : SYS[\"Read\",O,B,9] : Print R\n\
        SYS[\"Write\",77,B,1] : Print R",
    );
    assert_eq!(output(&listing), "one\ntwo 0\n-1\n");
}

#[test]
fn the_date_follows_the_emulated_clock() {
    let listing =
        with_dos("Wait 3100 : SYS[\"DateStamp\",B,0,0] : Print Leek(B);Leek(B+4);Leek(B+8)/50");
    assert_eq!(numbers(&listing), [6209, 721, 2]);
}

#[test]
fn structures_are_read_and_written_as_amos_does() {
    let listing = "Set Equate Bank 3 : Reserve As Work 1,60 : A=Start(1)\n\
        Poke A+9,251 : Struc(A,\"IO_COMMAND\")=-2 : Print Struc(A,\"LN_PRI\");Struc(A,\"IO_COMMAND\")\n\
        Struc(A,\"LN_TYPE\")=2 : Struc$(A,\"LN_NAME\")=\"name\"\n\
        Print Peek(A+8);\" \";Hex$(Leek(Leek(A+10)));\" \";Struc$(Leek(4),\"LN_NAME\")\n\
        Print Equ(\"INTF_VERTB\");Equ(\"MEMF_CLEAR\");Equ(\"dmacon\");Equ(\"MODE_NEWFILE\")";
    assert_eq!(output(listing), "-5 65534\n 6 $56E61 exec.library\n 32 65536 150 1006\n");
    assert_eq!(error_number("A=Struc(1,\"LN_NAME\")"), 25);
    assert_eq!(error_number("A=Struc(0,\"MEMF_CHIP\")"), 34);
    assert!(lacking("A=Equ(\"Nonsense\")").contains("Nonsense"));
}

#[test]
fn amoss_own_list_of_equates_is_read_where_the_program_sees_it() {
    let listing = "Mkdir \"ram:Equates\" : Assign \"AMOSPro_Productivity1:\" To \"ram:\"\n\
        Open Out 1,\"ram:Equates/AMOSPro_System_Equates\"\n\
        Print #1,\"Mine:$FFFFFFFE,7\" : Print #1,\"Field:6,1  \" : Close 1\n\
        Print Equ(\"Mine\");Struc(Leek(4)+14,\"Field\");Lvo(\"Open\")";
    assert_eq!(numbers(listing), [-2, 40, -30]);
}

#[test]
fn a_tested_program_brings_its_own_equates() {
    const PRINT: u16 = 0x0476;
    const OPEN: u16 = 0x0074;
    const CLOSE: u16 = 0x007C;
    // Print Lvo("XY"), and Print Struc((0),"XY") with an unsigned word at 4, which holds $00C1.
    let function = line(&[PRINT, 0x2A4A, 0xFFFF, 0xFFF4, 0x0780, OPEN, 0x26, 2, 0x5859, CLOSE]);
    let field = line(&[
        PRINT, 0x2A54, 0, 4, 0x0480, OPEN, OPEN, 0x3E, 0, 0, CLOSE, 0x5C, 0x26, 2, 0x5859, CLOSE,
    ]);
    assert_eq!(tokenised_output(&[function, field].concat()), "-12\n 193\n");
}

#[test]
fn without_the_editor_there_are_no_banks_to_borrow() {
    let listing = "Reserve As Work 1,8 : Print Prg Under;Blength(1)\n\
        Trap A=Bstart(1) : Print Errtrap : Trap Bsend 1 : Print Errtrap\n\
        Trap Bgrab 1 : Print Errtrap;Length(1)\n\
        Trap Call Editor 1 : Print Errtrap : Trap Ask Editor 1,2,\"\" : Print Errtrap\n\
        Trap Prun \"ram:none\" : Print Errtrap;Len(Prg First$(\"\"))-Len(Prg Next$)";
    assert_eq!(numbers(listing), [0, 0, 36, 23, 36, 0, 23, 23, 81, 0]);
}

/// The figures are those of real AMOS.
#[test]
fn prun_lends_banks_and_comes_back() {
    let guest = [
        "Print Prg Under;Length(10);Blength(10);Peek(Bstart(10));Len(Command Line$);Screen;Dreg(0)",
        "Trap Print #1,1 : Print Errtrap : Bgrab 10 : Reserve As Work 12,34 : Bsend 12",
        "Reserve As Data 14,8 : Screen Open 1,320,100,4,0 : A=1/A",
    ];
    let write: String = guest.iter().map(|line| format!("Print #1,\"{line}\"\n")).collect();
    let listing = format!(
        "Open Out 1,\"ram:guest\"\n{write}Close 1 : Open Out 1,\"ram:own\"\n\
        Reserve As Work 10,100 : Poke Start(10),7 : Reserve As Work 11,20\n\
        Command Line$=\"hi\" : Dreg(0)=5 : X=3 : Screen Open 2,320,100,4,0\n\
        Prun \"ram:guest\" : Print #1,\"still open\"\n\
        Print Param;X;Length(10);Length(11);Length(12);Length(14);Screen;Dreg(0);Prg Under"
    );
    assert_eq!(numbers(&listing), [-1, 0, 100, 7, 2, 2, 0, 97, 20, 3, 0, 20, 34, 0, 1, 5, 0]);
}
