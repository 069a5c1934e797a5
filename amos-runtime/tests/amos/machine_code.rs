//! Machine code and its interrupts. Each routine is given as words, with its source beside them.

use amos_runtime::{Options, Problem, Program, Speed, Status};

use super::{converse, error_number, fastest, fault, numbers, output, program, start};

/// Statements that put the routine in a bank.
pub(crate) fn install(bank: u8, words: &str) -> String {
    let words: Vec<_> = words.split_whitespace().collect();
    let pokes =
        (0..).zip(&words).map(|(n, word)| format!("Doke Start({bank})+{},${word}\n", 2 * n));
    format!("Reserve As Work {bank},{}\n{}", 2 * words.len() + 16, pokes.collect::<String>())
}

/// A line of a tokenised program.
pub(crate) fn line(tokens: &[u16]) -> Vec<u16> {
    [&[(tokens.len() as u16 + 2) << 8 | 1], tokens, &[0]].concat()
}

pub(crate) fn tokenised_output(words: &[u16]) -> String {
    let source: Vec<_> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    let file =
        [b"AMOS Pro111v\0\0\0\0", &(source.len() as u32).to_be_bytes()[..], &source].concat();
    converse(&Program::load(&file).unwrap(), fastest(), &[]).unwrap()
}

fn on_an_a500(listing: &str) -> Vec<i32> {
    let printed = converse(&program(listing), Options::default(), &[]).unwrap();
    printed.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

fn crash(words: &str) -> String {
    let fault = fault(&(install(10, words) + "Dreg(3)=$1234 : Trap Call 10"));
    assert!(fault.text.contains("Call 10"));
    let Problem::Crash(crash) = fault.problem else { panic!("{fault}") };
    crash.cause + &crash.registers.concat()
}

#[test]
fn a_string_goes_by_the_address_of_its_length() {
    // move.l (a3)+,a0; move.w (a0)+,d0; move.b (a0),d1; rts
    let code = install(10, "205B 3018 1210 4E75");
    assert_eq!(numbers(&(code + "Call 10,\"ab\"+\"c\" : Print Dreg(0);Dreg(1)")), [3, 97]);
}

#[test]
fn the_68020s_instructions_and_odd_addresses_work() {
    // muls.l d1,d0; move.l (a0,d2.w*4),d3; move.l 1(a0),d4; extb.l d5; rts
    let code = install(10, "4C01 0800 2630 2400 2828 0001 49C5 4E75");
    let listing = "Reserve As Work 11,16 : Areg(0)=Start(11) : Loke Start(11)+8,77\n\
        Poke Start(11)+4,9 : Dreg(0)=100000 : Dreg(1)=-3 : Dreg(2)=2 : Dreg(5)=255\n\
        Call 10 : Print Dreg(0);Dreg(3);Dreg(4);Dreg(5)";
    assert_eq!(numbers(&(code + listing)), [-300_000, 77, 9, -1]);
}

#[test]
fn the_status_can_be_read_in_user_mode_as_on_a_68000() {
    // moveq #0,d0; move sr,-(sp); move.w (sp)+,d0; rts
    let code = install(10, "7000 40E7 301F 4E75");
    assert_eq!(numbers(&(code + "Call 10 : Print Dreg(0) and 31")), [4]);
}

#[test]
fn a_long_routine_spans_frames_at_the_pace_of_a_68000() {
    // subq.l #1,d0; bne.s *-2; rts. A turn takes 18 cycles, and a frame has 142,102.
    let code = install(10, "5380 66FC 4E75");
    let listing = "Wait Vbl : Timer=0 : Dreg(0)=790000 : Call 10 : Print Timer";
    assert_eq!(on_an_a500(&(code + listing)), [100]);
}

#[test]
fn an_endless_routine_gives_each_frame_back_at_any_speed() {
    for speed in [Speed::A500, Speed::MAX] {
        let mut runtime = start(&(install(10, "60FE") + "Call 10"), Options { speed, ..fastest() });
        assert_eq!([(); 3].map(|()| runtime.run_frame().unwrap()), [Status::Running; 3]);
    }
}

#[test]
fn every_waits_until_the_routine_has_returned() {
    let code = install(10, "5380 66FC 4E75");
    let listing = "Every 2 Gosub TICK : Dreg(0)=80000 : Call 10 : A=N : Wait 2 : Print A;N;Dreg(0)\n\
        End\nTICK: Inc N : Return";
    assert_eq!(on_an_a500(&(code + listing)), [0, 1, 0]);
}

#[test]
fn code_can_wait_for_a_line_of_the_beam() {
    // 1: cmpi.b #200,$dff006; bne.s 1b; move.w $dff006,d0; rts
    let code = install(10, "0C39 00C8 00DF F006 66F6 3039 00DF F006 4E75");
    assert_eq!(on_an_a500(&(code + "Call 10 : Print Dreg(0)/256;Dreg(0) mod 256/40")), [200, 0]);
}

#[test]
fn timer_stands_while_code_has_interrupts_off() {
    // move.w #$4000,$dff09a; 1: subq.l #1,d0; bne.s 1b; move.w #$c000,$dff09a; rts
    let code = install(10, "33FC 4000 00DF F09A 5380 66FC 33FC C000 00DF F09A 4E75");
    let listing =
        "Wait Vbl : Timer=0 : Dreg(0)=80000 : Call 10 : Print Timer : Wait 3 : Print Timer";
    assert_eq!(on_an_a500(&(code + listing)), [0, 3]);
}

#[test]
fn a_fault_gives_its_cause_its_address_and_the_registers() {
    let report = crash("4E71 4AFC");
    for part in ["the illegal instruction $4AFC", "= Start(10)+2", "D3 $00001234", "A7 $"] {
        assert!(report.contains(part), "{report}");
    }
    assert!(crash("4EF9 00E0 0000").contains("a jump to $00E00000, where there is no code"));
    assert!(crash("91C8 4E90").contains("a jump to $00000000"));
    assert!(crash("7000 82C0").contains("a division by zero"));
    assert!(crash("4E43").contains("TRAP #3"));
    assert!(crash("46FC 2700").contains("the privileged instruction $46FC"));
    assert!(fault("Call $E00000").problem.to_string().contains("$00E00000"));
}

#[test]
fn a_trap_reaches_the_programs_own_handler() {
    // trap #0; rts; and the handler: moveq #5,d0; rte
    let code = install(10, "4E40 4E75 7005 4E73");
    assert_eq!(numbers(&(code + "Loke $80,Start(10)+4 : Call 10 : Print Dreg(0)")), [5]);
}

#[test]
fn a_procedure_in_code_gets_a_floats_bits_and_keeps_its_own_data() {
    let call = line(&[0x0006, 0, 0x0200, 0x7000, 0x0084, 0x003E, 0, 1, 0x008C]);
    let print = line(&[0x0476, 0x03E2]);
    // lea count(pc),a0; addq.l #1,(a0); move.l (a3)+,d0; add.l (a0),d0; rts; count
    let body = [0x0301, 0x258C, 0, 0x41FA, 10, 0x5290, 0x201B, 0xD090, 0x4E75, 0, 0];
    let mut header = line(&[
        0x0376, 0, 0, 0, 0xD000, 0x0006, 0, 0x0200, 0x7000, 0x0084, 0x0006, 0, 0x0201, 0x6600,
        0x008C,
    ]);
    header[3] = 2 * (header.len() + body.len()) as u16 - 8;
    let words = [&call[..], &call, &print, &header, &body, &line(&[0x0390])].concat();
    let printed = tokenised_output(&words);
    assert_eq!(printed.trim().parse(), Ok(0x8000_0041u32.cast_signed() + 2));

    let listed = fault("P\nProcedure P\n@_apml_@\nEnd Proc");
    assert!(listed.problem.to_string().contains("lost its code"));
}

#[test]
fn pload_takes_a_negative_bank_for_chip_ram() {
    let file = install(9, "0 3F3 0 0 0 1 0 0 0 0 0 1 0 3E9 0 1 7007 4E75 0 3F2");
    let save = file
        + "Bsave \"ram:a\",Start(9) To Start(9)+40 : Bsave \"ram:b\",Start(9) To Start(9)+34\n";
    let listing = "Pload \"ram:a\",-5 : Call 5 : Print Dreg(0);Length(5);Start(5)/$200000";
    assert_eq!(numbers(&(save.clone() + listing)), [7, 4, 0]);
    assert_eq!(error_number(&(save + "Pload \"ram:b\",5")), 94);
}

/// addq.l #1,(a1); move.w $dff006,4(a1); moveq #0,d0; rts
const SERVER: &str = "5291 3379 00DF F006 0004 7000 4E75";

/// With an `Interrupt` structure at `I` whose server counts at `C`, and notes the beam after that.
fn with_server(listing: &str) -> String {
    let structure = "Reserve As Work 11,40 : I=Start(11) : C=I+24\n\
        Struc(I,\"IS_DATA\")=C : Struc(I,\"IS_CODE\")=Start(10)\n";
    install(10, SERVER) + structure + listing
}

#[test]
fn a_server_runs_in_each_vertical_blank_until_it_is_removed() {
    let listing = with_server(
        "Wait Vbl : Dreg(0)=Equ(\"INTB_VERTB\") : Areg(1)=I : R=Execall(Lvo(\"AddIntServer\"))\n\
        Timer=0 : Wait 5 : Repeat : Until Timer=10 : Print Leek(C);Peek(C+4)/4\n\
        R=Execall(Lvo(\"RemIntServer\")) : Wait 5 : Print Leek(C)",
    );
    assert_eq!(on_an_a500(&listing), [10, 0, 10]);
}

#[test]
fn the_copper_interrupts_at_its_line() {
    let listing = with_server(
        "Copper Off : Cop Wait 0,150 : Cop Move $9C,$8010 : Cop Swap : Wait Vbl\n\
        Dreg(0)=4 : Areg(1)=I : R=Execall(-168) : Wait 2 : Loke C,0 : Wait 6 : Print Leek(C);Peek(C+4)",
    );
    assert_eq!(on_an_a500(&listing), [6, 150]);
}

#[test]
fn a_cias_timer_interrupts_through_its_resource() {
    // lea name(pc),a1 is left to BASIC. move.l 4,a6; jsr OpenResource(a6); move.l d0,a6;
    // move.l a2,a1; moveq #0,d0; jmp AddICRVector(a6)
    let claim = install(12, "2C78 0004 4EAE FE0E 2C40 224A 7000 4EEE FFFA");
    // A period of a quarter of a frame.
    let listing = with_server(&format!(
        "{claim}N$=\"ciab.resource\"+Chr$(0) : Areg(1)=Varptr(N$) : Areg(2)=I : Call 12 : Print Dreg(0)\n\
        Poke $BFD400,3552 : Poke $BFD500,3552/256 : Poke $BFDE00,$11\n\
        Wait Vbl : Loke C,0 : Wait 50 : Print Leek(C)\n\
        Areg(1)=Varptr(N$) : Call 12 : Print Dreg(0)-I"
    ));
    assert_eq!(on_an_a500(&listing), [0, 200, 0]);
}

#[test]
fn a_handler_in_the_vector_can_pass_the_interrupt_on() {
    // addq.l #1,count; jmp old
    let code = install(10, "52B9 0 0 4EF9 0 0");
    let listing = "A=Start(10) : Loke A+2,A+12 : Loke A+8,Leek($6C)\n\
        Wait Vbl : Loke $6C,A : Wait 7 : Print Leek(A+12)";
    assert_eq!(on_an_a500(&(code + listing)), [7]);
}

#[test]
fn amos_calls_the_routines_in_its_data_zone() {
    // addq.l #1,28(a5); rts
    let code = install(10, "52AD 001C 4E75");
    let listing = "Wait Vbl : Loke Areg(5)+4,Start(10) : Wait 4 : Print Leek(Areg(5)+28)";
    assert_eq!(on_an_a500(&(code + listing)), [4]);
}

#[test]
fn a_handler_takes_its_time_from_basic() {
    // move.w #7000,d0; dbra d0,*; rts: half a frame.
    let code = install(10, "303C 1B58 51C8 FFFE 4E75");
    let listing = "Gosub WORK : Loke Areg(5)+4,Start(10) : Gosub WORK : End\n\
        WORK: Wait Vbl : Timer=0 : For N=1 To 20000 : Next : Print Timer : Return";
    let [free, shared] = on_an_a500(&(code + listing))[..] else { panic!() };
    assert!((shared - 2 * free).abs() <= free / 10, "{free} and {shared}");
}

#[test]
fn a_fault_in_a_handler_stops_the_program_where_it_is() {
    let fault = fault(&(install(10, "4AFC") + "Loke Areg(5)+4,Start(10)\nWait 9\nPrint 1"));
    assert_eq!(fault.text.trim(), "Wait 9");
    assert!(fault.problem.to_string().contains("illegal instruction"));
}

#[test]
fn a_program_without_code_may_scribble_on_the_vectors() {
    assert_eq!(output("Loke $6C,0 : Loke $68,$20202 : Wait 3 : Print \"on\""), "on\n");
}

#[test]
fn code_finds_the_banks_through_the_data_zone() {
    // move.l 1514(a5),a0; 1: move.l (a0),a0; cmp.l 8(a0),d0; bne.s 1b; move.l 4(a0),d1;
    // move.w 12(a0),d2; lea 24(a0),a0; rts
    let code = install(10, "206D 05EA 2050 B0A8 0008 66F8 2228 0004 3428 000C 41E8 0018 4E75");
    let listing = "Reserve As Chip Data 12,100 : Get Bob 1,0,0 To 16,16\n\
        Dreg(0)=12 : Call 10 : Print Areg(0)-Start(12);Dreg(1);Dreg(2)\n\
        Dreg(0)=1 : Call 10 : Print Areg(0)-Start(1);Dreg(2) and 12";
    assert_eq!(numbers(&(code + listing)), [0, 116, 3, 0, 4]);
}

#[test]
fn amoss_own_routines_give_memory_and_any_other_is_named() {
    // move.l -4(a5),a0; jmp 0(a0,d3.w)
    let code = install(10, "206D FFFC 4EF0 3000");
    let listing = "F=Chip Free : Dreg(0)=80 : Dreg(3)=55*4 : Call 10 : Print F-Chip Free\n\
        Areg(1)=Dreg(0) : Dreg(3)=74*4 : Call 10 : Print F-Chip Free\n\
        Dreg(0)=16 : Dreg(3)=93*4 : Call 10 : Print Dreg(0);Areg(0)-Areg(1)";
    assert_eq!(numbers(&(code.clone() + listing)), [80, 0, 16, 0]);
    assert!(fault(&(code + "Dreg(3)=49*4 : Call 10")).to_string().contains("SyCall 49"));
}
