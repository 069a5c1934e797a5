//! Reads a program from a file of its own or from a disk image.

use std::path::Path;

use amos_runtime::{Disk, Program};

use crate::error::{Error, Result};
use crate::file::{InputFile, Kind};
use crate::host::Observer;

/// A program and where it came from.
pub struct Loaded {
    /// For messages.
    pub name: String,
    /// Read, but not yet checked.
    pub program: Program,
    /// The disk that it is on, and its path there.
    pub disk: Option<(Disk, String)>,
}

impl Loaded {
    /// `wanted` picks one of a disk's programs.
    pub fn new(file: &InputFile, wanted: Option<&str>, observer: &dyn Observer) -> Result<Self> {
        let name = file.path.display().to_string();
        let (name, program, disk) = match file.kind {
            Kind::Program => (name, Program::load(&file.bytes), None),
            Kind::Disk => {
                let disk = file.disk()?;
                for damaged in disk.damaged() {
                    observer.warn(format!("{name}: {damaged} is damaged"));
                }
                let (path, bytes) = choose(&disk, &name, wanted)?;
                (format!("{name}:{path}"), Program::load(bytes), Some((disk, path)))
            }
            kind => return Err(Error::NotAProgram { name, kind: kind.describe() }),
        };
        Ok(Self {
            program: program.map_err(|source| Error::Load { name: name.clone(), source })?,
            name,
            disk,
        })
    }
}

/// `wanted` may leave out the folder and the ending, if that names only one.
fn choose<'a>(disk: &'a Disk, name: &str, wanted: Option<&str>) -> Result<(String, &'a [u8])> {
    let mut programs: Vec<_> = disk.programs().collect();
    if let Some(wanted) = wanted.map(str::to_lowercase) {
        let exact = programs.iter().any(|(path, _)| path.to_lowercase() == wanted);
        programs.retain(|(path, _)| {
            let path = path.to_lowercase();
            let parts = [Path::new(&path).file_name(), Path::new(&path).file_stem()];
            path == wanted || (!exact && parts.contains(&Some(wanted.as_ref())))
        });
    }
    match (programs.len(), wanted) {
        (1, _) => Ok(programs.remove(0)),
        (0, None) => Err(Error::NoProgram(name.into())),
        (0, Some(wanted)) => Err(Error::NoSuchProgram { disk: name.into(), wanted: wanted.into() }),
        _ => Err(Error::SeveralPrograms {
            disk: name.into(),
            names: programs.into_iter().map(|(path, _)| path).collect(),
        }),
    }
}
