//! An AMOS Professional installation around a program.

use std::path::Path;
use std::rc::Rc;

use super::user_folder::UserFolder;
use crate::files::name::{self, Name};
use crate::files::sandbox::Medium;
use crate::files::store::Store;

const SYSTEM_FOLDER: &str = "APSystem";
/// The interpreter, without which a folder of that name is no installation.
const INTERPRETER: &str = "AMOSPro.Lib";
/// The folders of an installation that stand for the disks `AMOSPro_Examples:` and so on.
const DISKS: [&str; 7] =
    ["Accessories", "Compiler", "Examples", "Extras", "Productivity1", "Productivity2", "Tutorial"];

/// The volumes of the nearest installation that holds `folder`, by name.
pub(super) fn volumes_around(folder: &Path) -> Vec<(String, Medium)> {
    folder.ancestors().find_map(volumes_at).unwrap_or_default()
}

fn volumes_at(root: &Path) -> Option<Vec<(String, Medium)>> {
    let folders = DISKS.into_iter().chain([SYSTEM_FOLDER]).map(Name::from).collect();
    let system = UserFolder::open(root).ok()?.showing_only(folders);
    system.find(&name::child(&[SYSTEM_FOLDER.into()], &INTERPRETER.into()))?.size?;
    let disk = |name: &str| {
        let path = system.resolve(&[name.into()]).filter(|path| path.is_dir())?;
        // A link back to the top would show all of it.
        let folder = UserFolder::open(&path).ok().filter(|folder| folder.root() != root)?;
        Some((format!("AMOSPro_{name}"), folder.into()))
    };
    let mut volumes: Vec<_> = DISKS.into_iter().filter_map(disk).collect();
    let mut system = Medium::from(system);
    system.whole = Some(Rc::new(UserFolder::open(root).ok()?));
    volumes.push(("AMOSPro_System".into(), system));
    Some(volumes)
}
