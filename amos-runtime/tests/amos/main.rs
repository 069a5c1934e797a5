//! AMOS listings run through the public interface.

mod advice;
mod amal;
mod amcaf;
mod audio;
mod coverage;
mod craft;
mod debugger;
mod diagnostics;
mod dialects;
mod drawing;
mod explanations;
mod files_of_programs;
mod growth;
mod host;
mod input;
mod interface;
mod language;
mod ldos;
mod libraries;
mod machine_code;
mod med;
mod menus;
mod musicraft;
mod objects;
mod outlook;
mod pace;
mod pictures;
mod printer;
mod reference;
mod rotation;
mod screens;
mod speech;
mod storage;
mod strict;
mod text;
mod tome;
mod turbo;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use amos_runtime::{Console, Diagnostic, Options, Problem, Program, Runtime, Speed, Status};

/// Longer than any listing here needs.
const MAX_FRAMES: usize = 5000;

/// A console that keeps what is printed, and gives lines that are typed in advance.
#[derive(Clone, Default)]
struct Terminal {
    printed: Rc<RefCell<String>>,
    typed: VecDeque<String>,
}

impl Console for Terminal {
    fn print(&mut self, text: &str) {
        self.printed.borrow_mut().push_str(text);
    }

    fn read_line(&mut self) -> Option<String> {
        self.typed.pop_front()
    }
}

fn fastest() -> Options {
    Options { speed: Speed::MAX, ..Options::default() }
}

fn program(listing: &str) -> Program {
    Program::load(listing.as_bytes()).unwrap()
}

/// The listing, ready for its first frame.
fn start(listing: &str, options: Options) -> Runtime {
    Runtime::new(&program(listing), options).unwrap()
}

/// Runs a program to its end with `typed` as its input, and returns what it has printed.
fn converse(program: &Program, options: Options, typed: &[&str]) -> Result<String, Diagnostic> {
    let terminal =
        Terminal { typed: typed.iter().map(|&line| line.into()).collect(), ..Terminal::default() };
    let printed = terminal.printed.clone();
    let mut runtime =
        Runtime::new(program, Options { console: Some(Box::new(terminal)), ..options })?;
    for _ in 0..MAX_FRAMES {
        if runtime.run_frame()? == Status::Ended {
            return Ok(printed.take());
        }
    }
    panic!("the program has not ended; it printed {:?}", printed.take());
}

/// What the listing prints.
#[track_caller]
fn output(listing: &str) -> String {
    converse(&program(listing), fastest(), &[]).unwrap()
}

/// The integers that the listing prints.
#[track_caller]
fn numbers(listing: &str) -> Vec<i32> {
    let printed = output(listing).replace('-', " -");
    printed.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

/// What stops the listing.
#[track_caller]
fn fault(listing: &str) -> Diagnostic {
    converse(&program(listing), fastest(), &[]).unwrap_err()
}

/// The number of the AMOS error that stops the listing.
#[track_caller]
fn error_number(listing: &str) -> u16 {
    match fault(listing).problem {
        Problem::Run { code, .. } => code.0,
        other => panic!("not a run-time error: {other}"),
    }
}
