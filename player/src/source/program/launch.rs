//! Starts a program, as often as needed, and steps it through its input script.

use std::path::PathBuf;
use std::rc::Rc;

use amos_runtime::debug::Debugger;
use amos_runtime::{Console, Diagnostic, InputEvent, Program, Runtime, Sandbox, Speed, Status};

use super::{Loaded, Options};
use crate::error::{Error, Missing, Result};
use crate::file::InputFile;
use crate::host::{Host, Observer};
use crate::script::Script;

/// All that decides what a program does.
pub struct Launch {
    /// For messages.
    pub name: String,
    /// What is run.
    pub program: Program,
    /// The input that each run starts with.
    pub script: Script,
    pub(super) observer: Rc<dyn Observer>,
    /// The program's file, if it has one of its own.
    path: Option<PathBuf>,
    sandbox: Sandbox,
    speed: Speed,
    seed: u32,
    is_strict: bool,
}

impl Launch {
    /// The program in `file`, with its folder or disk and its saves.
    pub fn from_file(file: &InputFile, options: &Options, host: &Host) -> Result<Self> {
        let Loaded { name, program, disk, member } = Loaded::new(file, &options.selection, host)?;
        let opened = member.as_ref().map(|_| file.path.as_path());
        let file = member.as_ref().unwrap_or(file);
        let sandbox = match &disk {
            Some((disk, path)) => Sandbox::on_disk(disk, path),
            None => host.files.folder_of(&file.path, opened)?,
        };
        let sandbox = host.files.with_saves(sandbox, file, &program)?;
        let path = disk.is_none().then(|| file.path.clone());
        Ok(Self { path, ..Self::new(name, program, sandbox, options, host)? })
    }

    /// A program that sees the files of `sandbox`, and the host's volumes.
    pub fn new(
        name: String,
        program: Program,
        sandbox: Sandbox,
        options: &Options,
        host: &Host,
    ) -> Result<Self> {
        let sandbox = host.files.with_volumes(sandbox)?;
        let script = options.input.as_deref().map(|path| host.read_script(path)).transpose()?;
        let (script, observer) = (script.unwrap_or_default(), Rc::clone(&host.observer));
        Ok(Self {
            name,
            program,
            script,
            observer,
            path: None,
            sandbox,
            speed: options.speed,
            seed: options.seed,
            is_strict: options.is_strict,
        })
    }

    /// A new run. With a console, `Print` and `Input` also use that.
    pub fn start(&self, console: Option<Box<dyn Console>>) -> Result<Run> {
        self.start_in(self.sandbox.clone(), console)
    }

    /// A run that does what [`Launch::start`]'s will, and leaves no trace.
    pub fn rehearse(&self) -> Result<Run> {
        self.start_in(self.sandbox.rehearsal(), None)
    }

    /// Whether a run that is started leaves saves behind, so that it cannot be taken back.
    pub(super) fn leaves_saves(&self) -> bool {
        self.sandbox.keeps_writes()
    }

    /// A run under a debugger, which waits before its start.
    pub fn debug(&self, console: Box<dyn Console>) -> Result<Debugger> {
        let (options, script) =
            (self.options(self.sandbox.clone(), Some(console)), self.script.clone());
        let script = Rc::new(move |frame| script.events_at(frame).collect());
        Debugger::new(&self.program, options, script).map_err(|fault| self.refusal(fault))
    }

    fn options(
        &self,
        sandbox: Sandbox,
        console: Option<Box<dyn Console>>,
    ) -> amos_runtime::Options {
        let Self { speed, seed, is_strict, .. } = *self;
        amos_runtime::Options { speed, seed, console, sandbox, is_strict }
    }

    fn refusal(&self, fault: Diagnostic) -> Error {
        Error::Program { name: self.name.clone(), fault: fault.into(), missing: None }
    }

    fn start_in(&self, sandbox: Sandbox, console: Option<Box<dyn Console>>) -> Result<Run> {
        let runtime = Runtime::new(&self.program, self.options(sandbox, console));
        let runtime = runtime.map_err(|fault| self.refusal(fault))?;
        Ok(Run {
            runtime,
            name: self.name.clone(),
            path: self.path.clone(),
            script: self.script.clone(),
            frames: 0,
        })
    }
}

/// A running program.
pub struct Run {
    /// The program and its Amiga.
    pub runtime: Runtime,
    /// The input so far and to come.
    pub script: Script,
    /// How many frames it has run.
    pub frames: u64,
    name: String,
    path: Option<PathBuf>,
}

impl Run {
    /// Gives it the input of the next frame, and runs that frame.
    pub fn step(&mut self) -> Result<Status> {
        self.script.events_at(self.frames).for_each(|event| self.runtime.input(event));
        self.frames += 1;
        self.runtime.run_frame().map_err(|fault| self.failure(fault))
    }

    /// `fault` as an error of this program.
    pub fn failure(&self, fault: Diagnostic) -> Error {
        let missing = self.path.clone().zip(self.runtime.missing_path(&fault));
        let missing = missing.map(|(program, path)| Missing { program, path }.into());
        Error::Program { name: self.name.clone(), fault: fault.into(), missing }
    }

    /// Adds live input to the script, for the next frame.
    pub fn input(&mut self, event: InputEvent) {
        self.script.insert(self.frames, event);
    }
}
