//! The debugger's core: stopping changes nothing, and going back finds what was there.

use std::rc::Rc;

use amos_runtime::debug::{Backwards, Contents, Debugger, Motion, Outcome};
use amos_runtime::{InputEvent, Options, Value};

use super::{Terminal, converse, program};

/// All that a stop could disturb: time, interrupts, chance, AMAL, the mouse, errors and recursion.
const BUSY: &str = r#"
    Global T,B
    Amal 0,"Loop: Let RA=RA+1; Pause; Jump Loop" : Amal On
    Every 2 Proc TICK
    For I=1 To 12
       R=Rnd(1000) : M=X Mouse : A=Amreg(0) : C=Timer
       DIVE[I mod 3,"x"]
       If I mod 4=0 Then Wait Vbl Else Trap Z=1/0
       While J<I*3 : Inc J : Wend
       Print R;M;A;C;T;B;Deek($DFF006)
    Next
    Procedure TICK
       Inc T : Every On
    End Proc
    Procedure DIVE[N,S$]
       If N Then DIVE[N-1,S$+"y"]
       Add B,Len(S$)
    End Proc"#;

fn debugger(listing: &str, terminal: &Terminal) -> Debugger {
    let options = Options { console: Some(Box::new(terminal.clone())), ..Options::default() };
    Debugger::new(&program(listing), options, Rc::new(|_| Vec::new())).unwrap()
}

fn finish(debugger: &mut Debugger) -> Outcome {
    (0..5000).find_map(|_| debugger.run_frame()).expect("it does not stop")
}

fn go(debugger: &mut Debugger, motion: Motion) -> Outcome {
    debugger.resume(motion).unwrap();
    finish(debugger)
}

/// Where it stands, the time, and the variables of every call.
fn state(debugger: &mut Debugger) -> String {
    let mut all = format!("{:?}", debugger.progress().0);
    for frame in 0..=debugger.depth().0 {
        debugger.select(frame);
        all += &format!("{:?} {:?}", debugger.frame(frame), debugger.variables());
    }
    debugger.select(0);
    all
}

#[test]
fn stepping_and_looking_leave_a_run_as_it_is_without_a_debugger() {
    let plain = converse(&program(BUSY), Options::default(), &[]).unwrap();
    let terminal = Terminal::default();
    let mut debugger = debugger(BUSY, &terminal);
    debugger.add_watch("Timer+Amreg(0)+Deek($DFF006)").unwrap();
    while go(&mut debugger, Motion::Steps(1)) != Outcome::Ended {
        assert!(matches!(debugger.watches()[0].2, Some(Ok(Value::Int(_)))));
        debugger.execute("Print \"\";Left$(Str$(X Mouse),0);").unwrap();
    }
    assert_eq!(terminal.printed.take(), plain);
}

#[test]
fn each_step_back_finds_the_state_that_was_there() {
    let terminal = Terminal::default();
    let (mut debugger, mut states) = (debugger(BUSY, &terminal), Vec::new());
    for step in 0..120 {
        assert_eq!(go(&mut debugger, Motion::Steps(1)), Outcome::Arrived);
        if step % 7 == 0 {
            debugger.input(InputEvent::MouseMove { x: 130 + step, y: 60 });
            (0..step % 3 + 1).for_each(|_| assert_eq!(debugger.run_frame(), None));
        }
        if step % 11 == 5 {
            debugger.execute("B=B+Rnd(9) : Wait 2").unwrap();
            assert_eq!(finish(&mut debugger), Outcome::Done);
        }
        states.push(state(&mut debugger));
    }
    let printed = terminal.printed.take();
    for earlier in states.iter().rev().skip(1) {
        assert_eq!(debugger.go_back(Backwards::Steps(1)).unwrap(), Outcome::Arrived);
        // No frame goes by in the past.
        debugger.run_frame();
        assert_eq!(state(&mut debugger), *earlier);
    }
    assert_eq!(*terminal.printed.borrow(), "");
    assert_eq!(debugger.go_back(Backwards::Steps(1)).unwrap(), Outcome::AtStart);
    for later in &states[1..] {
        assert!(debugger.is_in_the_past());
        go(&mut debugger, Motion::Steps(1));
        assert_eq!(state(&mut debugger), *later);
    }
    assert!(!debugger.is_in_the_past() && debugger.take_warnings().is_empty());
    assert_eq!(terminal.printed.take(), printed);
}

#[test]
fn each_call_of_procedures_that_call_each_other_shows_its_own_variables() {
    let terminal = Terminal::default();
    let listing = r#"NAMED["a",1]
        Procedure NAMED[S$,N]
           If N=5 Then Stop
           PLAIN[N+1]
        End Proc
        Procedure PLAIN[N]
           NAMED[Chr$(97+N),N+1]
        End Proc"#;
    let mut debugger = debugger(listing, &terminal);
    assert_eq!(go(&mut debugger, Motion::Continue), Outcome::Halted);
    for frame in 0..5 {
        debugger.select(frame);
        debugger.execute(if frame % 2 == 0 { "Print S$;N;" } else { "Print N;" }).unwrap();
    }
    assert_eq!(terminal.printed.take(), "e 5 4c 3 2a 1");
}

#[test]
fn amal_goes_on_while_the_prompt_waits_but_the_programs_timer_does_not() {
    let terminal = Terminal::default();
    let listing = "Amal 0,\"L: Let RA=RA+1; Pause; Jump L\" : Amal On : Timer=0 : Stop";
    let mut debugger = debugger(listing, &terminal);
    assert_eq!(go(&mut debugger, Motion::Continue), Outcome::Halted);
    (0..=20).for_each(|_| drop(debugger.run_frame()));
    debugger.execute("Print Amreg(0);Timer").unwrap();
    assert_eq!(terminal.printed.take(), " 20 0\n");
}

#[test]
fn a_program_that_is_interrupted_in_a_wait_goes_on_with_it() {
    let terminal = Terminal::default();
    let mut debugger = debugger("N=4 : Wait N*5+5 : Print Timer", &terminal);
    assert_eq!(go(&mut debugger, Motion::Frames(3)), Outcome::Arrived);
    debugger.execute("For I=1 To 2 : Wait I+I*1 : Next").unwrap();
    assert_eq!(finish(&mut debugger), Outcome::Done);
    debugger.execute("Do : Loop").unwrap();
    debugger.run_frame();
    debugger.interrupt();
    assert_eq!(finish(&mut debugger), Outcome::Interrupted);
    assert_eq!(debugger.frame(0).statement.excerpt(), "Wait N*5+5");
    assert_eq!(go(&mut debugger, Motion::Continue), Outcome::Ended);
    assert_eq!(terminal.printed.take(), " 26\n");

    debugger.go_back(Backwards::Steps(1)).unwrap();
    assert!(debugger.variables().contains(&("I".into(), Contents::Plain(Value::Int(3)))));
    assert!(debugger.take_warnings().is_empty());
}

#[test]
fn follow_and_monitor_need_the_debugger() {
    let mut debugger = debugger("A=2 : Follow A*2,A : Follow Off : Monitor", &Terminal::default());
    assert_eq!(go(&mut debugger, Motion::Continue), Outcome::Halted);
    let values = Vec::from_iter(debugger.watches().into_iter().map(|(.., value)| value));
    assert_eq!(values, [Some(Ok(Value::Int(4))), Some(Ok(Value::Int(2)))]);
    assert_eq!(go(&mut debugger, Motion::Continue), Outcome::Halted);
    assert!(debugger.watches().is_empty());
    assert!(super::fault("Follow A").to_string().contains("outside `copperfall direct`"));
}

/// What these lines print at the prompt, with `?` for each that is refused or fails.
fn typed(lines: &[&str]) -> String {
    let terminal = Terminal::default();
    let mut debugger = debugger("", &terminal);
    for line in lines {
        let has_run = debugger.execute(line).is_ok() && finish(&mut debugger) == Outcome::Done;
        terminal.printed.borrow_mut().push_str(if has_run { "" } else { "?" });
    }
    terminal.printed.take()
}

#[test]
fn a_function_with_a_type_error_can_be_defined_again() {
    let lines = ["Def Fn F(X)=X+\"a\"", "Print Fn F(1);", "Def Fn F(X)=X+1", "Print Fn F(1);"];
    assert_eq!(typed(&lines), "? 2");
}

#[test]
fn a_line_that_is_refused_leaves_the_variables_as_they_were() {
    let lines = ["N=7", "P=Varptr(N) : Dim A(1,1) : X=\"a\"", "Inc N : Dim A(1) : Print N;"];
    assert_eq!(typed(&[&lines[..], &["Print Leek(Varptr(N));"]].concat()), "? 8 8");
}
