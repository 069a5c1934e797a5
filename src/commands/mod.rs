//! The command line, one module per subcommand.

mod bank;
mod build;
mod check;
mod convert;
mod direct;
mod info;
mod keyword;
mod list;
mod lsp;
mod manual;
mod play;
mod rain;
mod render;
mod run;
mod sweep;

use anyhow::Result;
use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  copperfall                                the built-in rain; press H for the keys
  copperfall Game.AMOS                      a program, picture or animation
  copperfall render waterfall.iff -o waterfall.gif";

/// Plays, makes and exports Amiga colour-cycling art, and runs AMOS BASIC programs
#[derive(Parser)]
#[command(name = "copperfall", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

// A summary and examples stand on each `Args`, but for `play`, whose `Args` the bare command shares.
#[derive(Subcommand)]
enum Command {
    /// Show a program, picture or animation in a window or the terminal
    #[command(after_help = play::EXAMPLES)]
    Play(play::Args),
    Render(render::Args),
    Run(run::Args),
    Direct(direct::Args),
    Rain(rain::Args),
    Convert(convert::Args),
    Bank(bank::Args),
    Build(build::Args),
    Info(info::Args),
    List(list::Args),
    Check(check::Args),
    Keyword(keyword::Args),
    Lsp(lsp::Args),
    Sweep(sweep::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command.unwrap_or(Command::Play(self.play)) {
            Command::Play(args) => play::run(args),
            Command::Render(args) => render::run(&args),
            Command::Rain(args) => rain::run(&args),
            Command::Convert(args) => convert::run(&args),
            Command::Bank(args) => bank::run(&args),
            Command::Build(args) => build::run(&args),
            Command::Info(args) => info::run(&args),
            Command::Run(args) => run::run(args),
            Command::Direct(args) => direct::run(&args),
            Command::List(args) => list::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Keyword(args) => keyword::run(&args),
            Command::Lsp(args) => lsp::run(&args),
            Command::Sweep(args) => sweep::run(&args),
            Command::Completions(args) => manual::completions(&args),
            Command::Man(args) => manual::man(&args),
        }
    }
}
