//! End-to-end tests, which run the binary as a user would.

mod archives;
mod banks;
mod build;
mod convert;
mod demos;
mod direct;
mod disks;
mod export;
#[cfg(unix)]
mod faults;
mod floppies;
mod heif;
mod losses;
#[cfg(unix)]
mod lsp;
mod machine_code;
mod paint_files;
mod photos;
mod pictures;
mod probes;
mod programs;
mod publish;
mod rain;
#[cfg(unix)]
mod saves;
mod scenes;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
mod tutorial;
mod usage;
mod video;
mod waiting;
#[cfg(all(target_os = "linux", feature = "window"))]
mod window;
