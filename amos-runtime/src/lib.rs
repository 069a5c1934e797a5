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

mod amal;
mod audio;
mod banks;
mod commands;
mod compiler;
mod diagnostic;
mod display;
mod drawing;
mod error_code;
mod files;
mod input;
mod interface;
mod keywords;
mod latin1;
mod linker;
mod machine;
mod memory;
mod menus;
mod numbers;
mod objects;
mod program;
mod runtime;
mod stop;
mod syntax;
mod text;
mod value;
mod vm;

pub use banks::{BankError, BankInfo, describe_banks};
pub use diagnostic::{Diagnostic, Problem, TestError};
pub use error_code::ErrorCode;
pub use files::{
    Disk, DiskError, Entry, Medium, MemoryStore, Merge, MountError, Name, Notice, Sandbox,
    SaveFolder, Store,
};
pub use input::{Buttons, InputEvent, Joystick, Key, Port, Shifts};
pub use keywords::{Keyword, keyword_reference};
pub use machine::{Console, Options, Speed};
pub use program::{LoadError, MAX_PROGRAM_BYTES, Program};
pub use runtime::{EndlessWait, Runtime, Status};
