//! The language on a host that is only a string and a counter.

use std::rc::Rc;

use amos_syntax::Action::{Call, Syntax};
use amos_syntax::{
    Action, Form, Keyword, Operator, ProgramText, Relation, Syntax as S, Vocabulary, Width,
};
use amos_vm::code::{Code, Home, Scope};
use amos_vm::{ErrorCode, Host, Language, Mapped, Native, NativeFn, Result, Role, Stop, Until};

#[derive(Default)]
struct Tiny {
    time_left: i64,
    printed: Vec<u8>,
    tickets: i32,
    language: Language,
}

fn absent<T>() -> Result<T> {
    Err(Stop::unsupported("input or a file"))
}

impl Host for Tiny {
    fn time_left(&self) -> i64 {
        self.time_left
    }
    fn set_time_left(&mut self, micros: i64) {
        self.time_left = micros;
    }
    fn is_asleep(&self) -> bool {
        false
    }
    fn catch_up(&mut self) {}
    fn abandon_wait(&mut self) {}
    fn plain_memory(&mut self) -> (u32, &mut [u8]) {
        (0, &mut [])
    }
    fn peek(&mut self, _: Width, _: u32) -> i32 {
        0
    }
    fn poke(&mut self, _: Width, _: u32, _: i32) {}
    fn address_of(&mut self, _: &Rc<dyn Mapped>) -> Option<u32> {
        None
    }
    fn call_code(&mut self, _: amos_vm::Entry, _: &[i32]) -> Result<i32> {
        Err(Stop::unsupported("machine code"))
    }

    fn print(&mut self, _: Option<i32>, text: &[u8]) -> Result {
        self.printed.extend(text);
        Ok(())
    }
    fn read_line(&mut self) -> Result<Vec<u8>> {
        absent()
    }
    fn read_field(&mut self, _: i32, _: bool) -> Result<Vec<u8>> {
        absent()
    }
    fn set_record_length(&mut self, _: i32, _: Option<usize>) -> Result {
        absent()
    }
    fn get_record(&mut self, _: i32, _: i32) -> Result<Vec<u8>> {
        absent()
    }
    fn put_record(&mut self, _: i32, _: i32, _: &[u8]) -> Result {
        absent()
    }
    fn take_break(&mut self) -> bool {
        false
    }
    fn take_menu_choice(&mut self) -> Option<usize> {
        None
    }
    fn language(&mut self) -> &mut Language {
        &mut self.language
    }
}

fn ticket(host: &mut Tiny, count: i32) -> i32 {
    host.tickets += count;
    host.tickets
}

const TICKET: Action = Call(&Native::<Tiny> {
    call: |host, args| NativeFn::invoke(&ticket, host, args),
    signature: || NativeFn::signature(&ticket),
    role: Role::Plain,
});

macro_rules! keywords {
    ($($token:literal $name:literal $usage:literal $action:expr;)*) => {
        &[$(Keyword {
            name: $name,
            help: "",
            forms: &[Form { token: $token, usage: $usage, action: $action }],
        }),*]
    };
}

static KEYWORDS: &[Keyword] = keywords! {
    1 "=" "" Syntax(S::Operator(Operator::Compare(Relation::EQUAL)));
    2 "/" "" Syntax(S::Operator(Operator::Divide));
    3 ":" "" Syntax(S::Word);
    4 ";" "" Syntax(S::Word);
    5 "(" "" Syntax(S::Word);
    6 ")" "" Syntax(S::Word);
    7 "[" "" Syntax(S::Word);
    8 "]" "" Syntax(S::Word);
    9 "To" "" Syntax(S::Word);
    10 "Dim" "" Syntax(S::Dim);
    11 "For" "" Syntax(S::For);
    12 "Next" "" Syntax(S::Next);
    13 "Print" "" Syntax(S::Print);
    14 "Procedure" "" Syntax(S::Procedure);
    15 "End Proc" "" Syntax(S::EndProc);
    16 "Ticket" "(count) -> int" TICKET;
};

fn compile(listing: &str) -> Code {
    let vocabulary = Vocabulary::new(KEYWORDS).unwrap();
    let text = ProgramText::read(listing.as_bytes(), &vocabulary).unwrap();
    amos_vm::compile(text.lines(), &vocabulary).code.unwrap()
}

/// The host afterwards, how many slices of time the program took, and where and why it stopped.
fn run(listing: &str) -> (Tiny, usize, (usize, Stop)) {
    let (mut host, mut process) = (Tiny::default(), amos_vm::start(compile(listing)));
    for slices in 1..1000 {
        host.time_left += 20_000;
        if let Err(stop) = process.run(&mut host, Until::EndOfFrame) {
            let end = process.recover(&mut host, stop).unwrap_err();
            let line = process.fault(Stop::End, &|_| Vec::new()).position.line;
            return (host, slices, (line, end));
        }
    }
    panic!("the program has not ended");
}

#[test]
fn a_program_prints_and_calls_its_hosts_keywords() {
    let listing = "For I=1 To 3 : SHOW[I] : Next\nProcedure SHOW[N]\nPrint Ticket(N);\nEnd Proc";
    let (host, _, (_, stop)) = run(listing);
    assert_eq!((&host.printed[..], host.tickets), (&b" 1 3 6"[..], 6));
    assert!(matches!(stop, Stop::End));
}

#[test]
fn a_long_loop_pauses_whenever_the_hosts_time_is_up() {
    let (host, slices, _) = run("For I=1 To 10000 : T=Ticket(1) : Next");
    assert_eq!(host.tickets, 10_000);
    assert!(slices > 1);
}

#[test]
fn an_error_comes_back_with_its_line() {
    let (host, _, end) = run("Print 1;\nA=1/Z\nPrint 2;");
    assert_eq!(host.printed, b" 1");
    assert!(matches!(end, (1, Stop::Error(ErrorCode(20), _))), "{end:?}");
}

const LISTING: &str = "Dim GRID(3) :  B$=\"x\"\nProcedure HALVE[N#]\n  H=N#/2 : Print H\nEnd Proc";

#[test]
fn code_keeps_the_names_of_procedures_and_variables() {
    let code = compile(LISTING);
    let names = |scope: &Scope| {
        let variables = scope.symbols.iter().map(|symbol| &symbol.name);
        Vec::from_iter(scope.name.iter().chain(variables).map(ToString::to_string))
    };
    assert_eq!(names(&code.scopes[0]), ["B$", "GRID"]);
    assert_eq!(names(&code.scopes[1]), ["HALVE", "H", "N#"]);
    assert!(matches!(code.scopes[0].symbols[1].home, Home::Array(_, Some(1))));
}

#[test]
fn each_operation_leads_back_to_its_statement_and_its_procedure() {
    let (code, lines) = (compile(LISTING), Vec::from_iter(LISTING.lines()));
    let origin = |pc| {
        let position = code.position_at(pc);
        let columns = position.columns.start as usize..position.columns.end as usize;
        (&lines[position.line][columns], code.scope_at(pc).name.is_some())
    };
    let origins = Vec::from_iter((0..code.ops.len() as u32).map(origin));
    let expected =
        [("Dim GRID(3)", false), ("B$=\"x\"", false), ("H=N#/2", true), ("Print H", true)];
    let mut rest = origins.iter();
    assert!(expected.iter().all(|wanted| rest.any(|origin| origin == wanted)), "{origins:?}");
}
