//! Reads a program from a file of its own, a disk, an archive or a folder.

use amos_runtime::{Disk, ExtensionChoice, Program};

use super::choice;
use crate::error::{Error, Result};
use crate::file::{InputFile, Kind};
use crate::host::Host;

/// Which program is meant, and how it is to be read.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Which program of a disk or a folder. Its folder and ending may be left out, if that names
    /// only one.
    pub program: Option<String>,
    /// The extensions that it uses, where it does not settle that itself.
    pub extensions: Vec<ExtensionChoice>,
}

/// A program and where it came from.
pub struct Loaded {
    /// For messages.
    pub name: String,
    /// Read, but not yet checked.
    pub program: Program,
    /// The disk that it is on, and its path there.
    pub disk: Option<(Disk, String)>,
    /// Where a folder was opened: the program or the disk in it.
    pub member: Option<InputFile>,
}

impl Loaded {
    /// Reads the program in `file`.
    pub fn new(file: &InputFile, selection: &Selection, host: &Host) -> Result<Self> {
        let (name, wanted) = (file.path.display().to_string(), selection.program.as_deref());
        let load = |bytes: &[u8]| Program::load_with(bytes, &selection.extensions);
        let (name, program, disk) = match file.kind {
            Kind::Program => (name, load(&file.bytes), None),
            Kind::Disk => {
                let disk = file.disk()?;
                for damaged in disk.damaged() {
                    host.observer.warn(format!("{name}: {damaged} is damaged"));
                }
                let (path, bytes) = choice::on_disk(&disk, &name, wanted)?;
                (format!("{name}:{path}"), load(bytes), Some((disk, path)))
            }
            Kind::Folder => {
                let (path, program) = choice::in_folder(&file.path, wanted, host)?;
                let member = host.read(&path)?;
                let loaded = Self::new(&member, &Selection { program, ..selection.clone() }, host)?;
                return Ok(Self { member: Some(member), ..loaded });
            }
            kind => return Err(Error::NotAProgram { name, kind: kind.describe() }),
        };
        let program = program.map_err(|source| Error::Load { name: name.clone(), source })?;
        for used in program.extensions().iter().filter(|used| !used.rivals.is_empty()) {
            let (slot, taken, rivals) = (used.slot, &used.name, used.rivals.join(" or "));
            host.observer.warn(format!(
                "{name}: slot {slot} is taken for {taken}, but {rivals} would fit too; \
                 --extension {slot}=NAME settles it"
            ));
        }
        Ok(Self { name, program, disk, member: None })
    }
}
