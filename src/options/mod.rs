//! The options of all kinds of source, and which of them suit which.

pub mod picture;
pub mod program;

use player::file::{InputFile, Kind};
use player::source;

use crate::message::Usage;

/// How to play a file, whichever kind it turns out to be.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "source")]
pub struct Options {
    #[command(flatten, next_help_heading = "Pictures")]
    pub picture: picture::Options,
    #[command(flatten, next_help_heading = "Programs")]
    pub program: program::Options,
}

impl Options {
    /// Refuses an option that could do nothing for `file`, or for the built-in rain.
    pub fn check(&self, file: Option<&InputFile>) -> Result<(), Usage> {
        let picture::Options { ranges, blend, max_loop, time, .. } = &self.picture;
        let for_pictures = [
            ("--cycle", !ranges.cycle.is_empty()),
            ("--blend", *blend),
            ("--max-loop", max_loop.is_some()),
            ("--time", time.is_some()),
        ];
        if !is_picture(file) {
            refuse(&for_pictures, "pictures", file)?;
        }
        check_program_options(&self.program, file)
    }

    pub fn for_player(&self) -> source::Options {
        source::Options { picture: self.picture.for_player(), program: self.program.for_player() }
    }
}

/// The part of [`Options::check`] for a command that has only a program's options.
pub fn check_program_options(
    options: &program::Options,
    file: Option<&InputFile>,
) -> Result<(), Usage> {
    let usual = program::Options::default();
    let for_programs = [
        ("--speed", options.speed != usual.speed),
        ("--view", options.view.is_some()),
        ("--mount", !options.mount.is_empty()),
        ("--save-dir", options.save_dir.is_some()),
        ("--input", options.input.is_some()),
        ("--seed", options.seed != usual.seed),
        ("--strict", options.strict),
        ("--extension", !options.selection.extension.is_empty()),
    ];
    if !matches!(kind_of(file), Kind::Program | Kind::Disk | Kind::Folder) {
        refuse(&for_programs, "programs", file)?;
    }
    if !matches!(kind_of(file), Kind::Disk | Kind::Folder) {
        refuse(
            &[("--program", options.selection.program.is_some())],
            "disk images and folders",
            file,
        )?;
    }
    Ok(())
}

fn kind_of(file: Option<&InputFile>) -> Kind {
    file.map_or(Kind::Program, |file| file.kind)
}

fn is_picture(file: Option<&InputFile>) -> bool {
    matches!(kind_of(file), Kind::Iff | Kind::Image)
}

/// Fails for the first of `options` that was given.
fn refuse(options: &[(&str, bool)], suited: &str, file: Option<&InputFile>) -> Result<(), Usage> {
    let Some((option, _)) = options.iter().find(|(_, is_given)| *is_given) else {
        return Ok(());
    };
    let name = file.map_or("the built-in rain".into(), |file| file.path.to_string_lossy());
    Err(Usage(format!("{option} is for {suited}, and {name} is {}", kind_of(file).describe())))
}
