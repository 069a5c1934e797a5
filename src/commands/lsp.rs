//! `copperfall lsp`.

use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  copperfall lsp    the command for an editor to start; docs/editors.md has the set-up";

/// Serve an editor as a language server, on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Changes nothing; some editors add it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: &Args) -> Result<()> {
    crate::lsp::serve()
}
