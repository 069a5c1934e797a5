//! An editor can ask anything about any text.

#![no_main]

use amos_runtime::editing::{self, Place, Project};
use amos_runtime::{Program, Sandbox};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[line, column, ref text @ ..] = input else {
        return;
    };
    let Ok(program) = Program::load(text) else {
        return;
    };
    let project = Project::open(&program, &Sandbox::default(), |_| None);
    let place = Place { file: 0, line: line.into(), column: column.into() };
    project.faults(Program::check);
    project.subject(place);
    project.definition(place);
    project.signatures(place);
    project.complete(place, false);
    editing::formatted(&program, "\t");
});
