//! Takes in the browser's player, if `scripts/web` has built it.

use std::path::PathBuf;
use std::{env, fs, io};

/// Git keeps the folder, since Cargo would build anew each time for a path that is missing.
const BUILT: &str = "web/built";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if fs::exists(BUILT)? {
        println!("cargo::rerun-if-changed={BUILT}");
    }
    let kit = fs::read(format!("{BUILT}/kit.html")).unwrap_or_default();
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("kit.html"), kit)
}
