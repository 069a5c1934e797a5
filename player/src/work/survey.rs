//! Tells what there is to play among the files that a user has opened.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{PictureRecipe, ProgramRecipe};
use crate::error::{Error, Result};
use crate::file::Kind;
use crate::host::Host;
use crate::source::program::{Loaded, Selection};

/// One thing to play.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "engine", rename_all = "lowercase")]
#[allow(missing_docs, reason = "`title` tells it from the others")]
pub enum Exhibit {
    /// A picture or an animation.
    Picture { title: String, recipe: PictureRecipe },
    /// A program.
    Program { title: String, recipe: ProgramRecipe },
}

/// The programs and then the pictures at `paths`, which are files, disks or folders. What cannot be
/// played is passed over, and if nothing can, the error is that of the first.
pub fn survey(paths: &[PathBuf], host: &Host) -> Result<Vec<Exhibit>> {
    let (mut exhibits, mut first_error) = (Vec::new(), None);
    for path in paths {
        match exhibits_at(path, host) {
            Ok(found) => exhibits.extend(found),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    exhibits.sort_by_key(|exhibit| matches!(exhibit, Exhibit::Picture { .. }));
    first_error.filter(|_| exhibits.is_empty()).map_or(Ok(exhibits), Err)
}

fn exhibits_at(path: &Path, host: &Host) -> Result<Vec<Exhibit>> {
    let file = host.read(path)?;
    let program = |program: Option<String>| Exhibit::Program {
        title: program.clone().unwrap_or_else(|| path.display().to_string()),
        recipe: ProgramRecipe { path: path.into(), program, ..Default::default() },
    };
    match file.kind {
        Kind::Iff | Kind::Image => Ok(vec![picture(path, path)]),
        Kind::Bank => Err(Error::Bank(file.path)),
        Kind::Program | Kind::Disk | Kind::Folder => {
            match Loaded::new(&file, &Selection::default(), host) {
                Ok(_) => Ok(vec![program(None)]),
                Err(Error::SeveralPrograms { names, .. }) => {
                    Ok(names.into_iter().map(Some).map(program).collect())
                }
                Err(Error::NoProgram(_)) if file.kind == Kind::Folder => album(path, host),
                Err(error) => Err(error),
            }
        }
    }
}

fn album(folder: &Path, host: &Host) -> Result<Vec<Exhibit>> {
    let is_picture = |name: &PathBuf| {
        let path = folder.join(name);
        let kind = host.files.open(&path).ok().and_then(|(reader, _)| Kind::of(&path, reader));
        matches!(kind, Some(Kind::Iff | Kind::Image))
    };
    let names = host.files_by_name(folder).into_iter().filter(is_picture);
    let pictures: Vec<_> = names.map(|name| picture(&name, &folder.join(&name))).collect();
    if pictures.is_empty() { Err(Error::NothingToPlay(folder.into())) } else { Ok(pictures) }
}

fn picture(name: &Path, path: &Path) -> Exhibit {
    let recipe = PictureRecipe { path: path.into(), ..Default::default() };
    Exhibit::Picture { title: name.display().to_string(), recipe }
}
