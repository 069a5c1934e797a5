//! Compiles and runs AMOS BASIC programs on a model of the Amiga's chipset.
//!
//! Load a [`Program`], start a [`Runtime`] for it, and run that a frame at a time:
//!
//! ```
//! use amos_runtime::{Options, Program, Runtime};
//! use ocs::{Area, PixelFormat, Scale, View};
//!
//! let program = Program::load(b"Screen Open 0,320,256,2,Lowres : Curs Off : Colour 0,$0F3 : Wait 0")?;
//! let mut runtime = Runtime::new(&program, Options::default())?;
//! runtime.set_view(Some(View::new(Area::PAL, Scale::Lores, PixelFormat::Rgb24)?));
//! for _ in 0..25 {
//!     runtime.run_frame()?;
//! }
//! let frame = runtime.chipset().frame().expect("a view is set");
//! assert!(frame.bytes().ends_with(&[0x00, 0xFF, 0x33]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The runtime knows no wall time and no devices, and reaches files only through its [`Sandbox`].
#![warn(missing_docs)]

mod advice;
mod animation_strings;
pub mod banks;
mod build;
mod commands;
pub mod debug;
mod diagnostic;
mod dialect;
pub mod editing;
mod extension;
mod extensions;
mod guests;
mod includes;
mod listing;
mod loaded;
mod options;
mod outlook;
mod parts;
mod program;
mod reference;
mod runtime;
mod scheduler;
mod sequences;
mod strict;
mod table;
mod variables;
mod world;

pub use amiga::{Buttons, Joystick, Port, Speed};
pub use amos_syntax::{LoadError, MAX_PROGRAM_BYTES, Notation, TestError};
pub use amos_system::audio::Caption;
pub use amos_system::banks::{BankError, BankInfo, describe_banks};
pub use amos_system::files::{
    Disk, DiskError, Entry, MAX_DISK_BYTES, Medium, MemoryStore, Merge, MountError, Name, Notice,
    Sandbox, SaveFolder, Store,
};
pub use amos_system::input::{InputEvent, Key, Shifts};
pub use amos_vm::{Crash, ErrorCode, Problem, Value};
pub use build::{BuildError, BuildNote, Built, Place, UsedFiles};
pub use diagnostic::{Call, Context, Diagnostic, Source};
pub use dialect::{ChoiceError, ExtensionChoice, ExtensionUse};
pub use options::{Console, Options};
pub use program::Program;
pub use reference::{Keyword, Topic, keyword_reference};
pub use runtime::{EndlessWait, Runtime, Status};
