//! Opens a picture file, with the host's help for the formats that have no decoder here.

use crate::error::{Error, Result};
use crate::file::{InputFile, Kind};
use crate::host::Host;
use crate::picture::{self, Container, Opened};

/// Opens a picture to look at, and warns of what is damaged or left out.
pub fn load(file: &InputFile, host: &Host) -> Result<Opened> {
    let opened = read(file, host)?;
    for warning in opened.facts.warnings() {
        host.observer.warn(format!("{}: {warning}", file.path.display()));
    }
    Ok(opened)
}

/// Opens a picture without a word.
pub fn read(file: &InputFile, host: &Host) -> Result<Opened> {
    let opened = match file.kind {
        Kind::Iff | Kind::Image => match Opened::read(&file.bytes) {
            Err(picture::Error::Foreign) => through_host(file, host),
            other => other.map_err(Error::from),
        },
        other => Err(Error::NotAPicture(other.describe())),
    };
    opened.map_err(|cause| Error::unreadable(&file.path, cause))
}

fn through_host(file: &InputFile, host: &Host) -> Result<Opened> {
    let mut opened = Opened::read(&host.files.decode_foreign(file)?)?;
    opened.facts.container = Container::Foreign;
    Ok(opened)
}
