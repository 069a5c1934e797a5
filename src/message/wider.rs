//! The command that lets a program find a file beyond its own folder.

use std::path::Path;

use amos_runtime::Sandbox;
use player::Missing;

/// How many folders above the program's are tried.
const MOST_LEVELS: usize = 4;

/// It never offers the home folder or any above it, which would show a program too much.
pub fn command(Missing { program, path }: &Missing) -> Option<String> {
    let program = program.canonicalize().ok()?;
    let own = program.parent()?;
    let sandbox = Sandbox::in_folder(own).ok().filter(|sandbox| !sandbox.shows(path))?;
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok()).unwrap_or_default();
    let is_modest = |folder: &&Path| !home.starts_with(folder) && folder.iter().count() > 2;
    let shows =
        |folder: &&Path| sandbox.clone().within_folder(folder).is_ok_and(|it| it.shows(path));
    let folder = own.ancestors().skip(1).take(MOST_LEVELS).take_while(is_modest).find(shows)?;
    let inner = program.strip_prefix(folder).ok()?.to_str()?;
    let inner = if inner.starts_with('-') { format!("./{inner}") } else { inner.into() };
    shlex::try_join(["copperfall", folder.to_str()?, "--program", &inner]).ok()
}
