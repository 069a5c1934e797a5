//! Any file, tokenised or text, can be listed, checked and run.

#![no_main]

mod support;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(program) = amos_runtime::Program::load(file) {
        program.listing().for_each(drop);
        support::run(file, file);
    }
});
