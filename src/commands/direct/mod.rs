//! `copperfall direct`.

mod conversation;
mod prompt;
#[cfg(feature = "window")]
mod window;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::rc::Rc;

use amos_runtime::Program;
use amos_runtime::debug::Refusal;
use anyhow::{Result, ensure};
use player::direct::{Direct, Opener, Surroundings};
use player::file::{InputFile, Kind};
use player::host::Host;
use player::source::{self, program::Launch};

use crate::console::Terminal;
use crate::host::SaveAccess;
use crate::message::{self, Usage};
use crate::options::{check_program_options, program};
#[cfg(feature = "window")]
use crate::window::{Desktop, Opening};
use conversation::Conversation;
use prompt::Prompt;

const EXAMPLES: &str = "\
Examples:
  copperfall direct                             type AMOS statements; :help lists the commands
  copperfall direct game.asc --break 120        run it as far as line 120
  echo 'Print Hex$(255)' | copperfall direct";

const NO_PROGRAM: &str = "direct mode";

/// Type AMOS statements, or debug a program: breakpoints, watches, and steps both ways
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A program, which runs until it stops, fails or ends; or a disk image, an archive or a folder
    #[arg(value_name = "PROGRAM")]
    file: Option<PathBuf>,
    /// Stop at a line, a procedure or a label, as `:break` does (repeatable)
    #[arg(long = "break", value_name = "PLACE", requires = "file")]
    breakpoints: Vec<String>,
    /// Stand before the program's first statement
    #[arg(long, requires = "file")]
    paused: bool,
    /// Open no window beside the prompt
    #[arg(long)]
    no_window: bool,
    #[command(flatten)]
    options: program::Options,
}

pub fn run(args: &Args) -> Result<()> {
    // It comes first, so that Ctrl-C is its own and not SDL's.
    let prompt = io::stdin().is_terminal().then(Prompt::new).transpose()?;
    #[cfg(feature = "window")]
    let desktop =
        (prompt.is_some() && !args.no_window).then(|| Desktop::find(Opening::Window)).flatten();
    #[cfg(not(feature = "window"))]
    let desktop = None::<()>;
    let surroundings = Surroundings { has_user: prompt.is_some(), has_controls: desktop.is_some() };
    let terminal = match desktop {
        Some(_) => Terminal::for_printing(),
        None => Terminal::new(args.options.input.is_some()),
    };
    let mut direct = Direct::new(opener(args, terminal.clone())?, surroundings)?;
    direct.begin(&args.breakpoints, args.paused).map_err(|refusal| match refusal {
        Refusal::Fault(fault) => Usage(format!("--break: {}", fault.problem)),
        other => Usage(format!("--break: {other}")),
    })?;
    if surroundings.has_user {
        message::say("Type AMOS statements, or :help. Ctrl-C stops a program, and Ctrl-D leaves.");
    }
    let conversation = Rc::new(RefCell::new(Conversation::new(direct, terminal, prompt)));
    match desktop {
        #[cfg(feature = "window")]
        Some(desktop) => window::hold(desktop, &conversation, args.options.view)?,
        _ => conversation.borrow_mut().hold()?,
    }
    ensure!(conversation.borrow_mut().finish()?, "it has ended on an error");
    Ok(())
}

fn opener(args: &Args, terminal: Terminal) -> Result<Opener> {
    let (host, options) = (args.options.host(SaveAccess::ReadAndWrite), args.options.for_player());
    let file = args.file.as_deref().map(|path| host.read(path)).transpose()?;
    check_program_options(&args.options, file.as_ref())?;
    let (path, first) = (args.file.clone(), RefCell::new(file));
    Ok(Box::new(move || {
        let launch = match (first.take(), &path) {
            (Some(first), _) => Launch::from_file(&first, &options, &host),
            (None, Some(path)) => Launch::from_file(&host.read(path)?, &options, &host),
            (None, None) => no_program(&options, &host),
        };
        Ok((launch?, Box::new(terminal.clone())))
    }))
}

/// An empty program in the current folder, whose files and saves it then has.
fn no_program(options: &source::program::Options, host: &Host) -> player::Result<Launch> {
    let folder =
        std::env::current_dir().map_err(|cause| player::Error::unreadable(".".as_ref(), cause))?;
    // Saves follow a program with the same contents, so that of each folder has its own.
    let bytes = folder.as_os_str().as_encoded_bytes().into();
    let file = InputFile { path: folder.join(NO_PROGRAM), kind: Kind::Program, bytes };
    let program =
        Program::load_with(b"", &options.selection.extensions).map_err(player::Error::host)?;
    let sandbox =
        host.files.with_saves(host.files.folder_of(&file.path, None)?, &file, &program)?;
    Launch::new(NO_PROGRAM.into(), program, sandbox, options, host)
}
