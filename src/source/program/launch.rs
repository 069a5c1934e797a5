//! Starts a program, as often as needed, and steps it through its input script.

use amos_runtime::{Console, Diagnostic, InputEvent, Program, Runtime, Speed, Status};
use anyhow::{Result, bail};

use super::saves::{self, Saves};
use super::{Loaded, Options, Sandbox, Script, snippet};
use crate::file::InputFile;
use crate::message::Rendered;

/// All that decides what a program does.
pub struct Launch {
    pub name: String,
    pub program: Program,
    pub script: Script,
    sandbox: Sandbox,
    speed: Speed,
    seed: u32,
}

impl Launch {
    pub fn from_file(file: &InputFile, options: &Options) -> Result<Self> {
        let loaded = Loaded::new(file, options.program.as_deref())?;
        let sandbox = loaded.sandbox(&file.path)?;
        let sandbox = match &options.save_dir {
            Some(folder) => saves::keep_in(sandbox, folder),
            None if options.starts_afresh => sandbox,
            None => match Saves::of(file, &loaded.program) {
                Some(saves) if options.keep_writes => saves.keep(sandbox)?,
                Some(saves) => saves.show(sandbox)?,
                None if options.keep_writes => {
                    bail!("there is no home folder to save in; give --save-dir")
                }
                None => sandbox,
            },
        };
        Self::new(loaded.name, loaded.program, sandbox, options)
    }

    pub fn new(
        name: String,
        program: Program,
        sandbox: Sandbox,
        options: &Options,
    ) -> Result<Self> {
        let sandbox = options
            .mount
            .iter()
            .try_fold(sandbox, |sandbox, (name, path)| sandbox.mount(name, path))?;
        let script = options.input.as_deref().map(Script::read).transpose()?.unwrap_or_default();
        Ok(Self { name, program, script, sandbox, speed: options.speed, seed: options.seed })
    }

    pub fn start(&self, console: Option<Box<dyn Console>>) -> Result<Run> {
        self.start_in(self.sandbox.clone(), console)
    }

    /// A run that does what [`Launch::start`]'s will, and leaves no trace.
    pub fn rehearse(&self) -> Result<Run> {
        self.start_in(self.sandbox.rehearsal(), None)
    }

    fn start_in(&self, sandbox: Sandbox, console: Option<Box<dyn Console>>) -> Result<Run> {
        let options =
            amos_runtime::Options { speed: self.speed, seed: self.seed, console, sandbox };
        let runtime =
            Runtime::new(&self.program, options).map_err(|fault| failure(&self.name, fault))?;
        Ok(Run { runtime, name: self.name.clone(), script: self.script.clone(), frames: 0 })
    }
}

/// An error that prints as a snippet, and from which the [`Diagnostic`] can still be had.
fn failure(name: &str, fault: Diagnostic) -> anyhow::Error {
    let rendered = Rendered(snippet(name, &fault));
    anyhow::Error::new(fault).context(rendered)
}

/// A running program.
pub struct Run {
    pub runtime: Runtime,
    /// The input so far and to come.
    pub script: Script,
    /// How many frames it has run.
    pub frames: u64,
    name: String,
}

impl Run {
    pub fn step(&mut self) -> Result<Status> {
        self.script.events_at(self.frames).for_each(|event| self.runtime.input(event));
        self.frames += 1;
        self.runtime.run_frame().map_err(|fault| failure(&self.name, fault))
    }

    /// `fault` as an error of this program.
    pub fn failure(&self, fault: Diagnostic) -> anyhow::Error {
        failure(&self.name, fault)
    }

    /// Adds live input to the script, for the next frame.
    pub fn input(&mut self, event: InputEvent) {
        self.script.insert(self.frames, event);
    }
}
