//! A shelf as a ZIP file, which unpacks to a folder that `--save-dir` takes.

use std::io::{Cursor, Read, Write};

use amos_runtime::{Name, SaveFolder, Store};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::Shelf;
use crate::error::{Error, Result};

/// Four volumes, each with a full layer.
const MOST_BYTES: u64 = 256 << 20;
const MOST_DEPTH: usize = 40;
const LAYER_PREFIX: &str = "volume-";

impl Shelf {
    /// All that it holds.
    pub fn to_zip(&self) -> Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for path in self.paths_under(&[]) {
            let name = Vec::from_iter(path.iter().map(SaveFolder::spell)).join("/");
            match self.read(&path) {
                Ok(bytes) => {
                    zip.start_file(name, options).map_err(Error::library)?;
                    zip.write_all(&bytes)?;
                }
                Err(_) => zip.add_directory(name, options).map_err(Error::library)?,
            }
        }
        Ok(zip.finish().map_err(Error::library)?.into_inner())
    }

    /// The shelf in a file of [`Shelf::to_zip`], with all that it holds as changes.
    pub fn from_zip(file: &[u8]) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(file)).or(Err(Error::NotSaves))?;
        let (shelf, mut room) = (Self::default(), MOST_BYTES);
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(Error::library)?;
            let path = entry.enclosed_name().ok_or(Error::NotSaves)?;
            let path: Vec<Name> = path.iter().map(SaveFolder::name_of).collect();
            if path.is_empty() || path.len() > MOST_DEPTH {
                return Err(Error::NotSaves);
            } else if entry.is_dir() {
                shelf.make_folder(&path)?;
            } else {
                let mut bytes = Vec::new();
                let length = entry.take(room + 1).read_to_end(&mut bytes)?;
                room = room.checked_sub(length as u64).ok_or(Error::NotSaves)?;
                shelf.write(&path, &bytes)?;
            }
        }
        let top = shelf.list(&[]);
        let has_layer = top.iter().any(|entry| entry.name.to_string().starts_with(LAYER_PREFIX));
        has_layer.then_some(shelf).ok_or(Error::NotSaves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saves_come_back_from_their_zip_under_names_that_any_host_takes() {
        let shelf = Shelf::default();
        shelf.write(&["volume-progdir", "Été?"].map(Name::from), b"7").unwrap();
        shelf.make_folder(&["volume-progdir", "Empty"].map(Name::from)).unwrap();
        let zip = shelf.to_zip().unwrap();
        assert!(
            ZipArchive::new(Cursor::new(&zip)).unwrap().by_name("volume-progdir/Été？").is_ok()
        );
        assert_eq!(Shelf::from_zip(&zip).unwrap().take_changes(), shelf.take_changes());
    }

    #[test]
    fn another_zip_is_not_taken_for_saves() {
        let shelf = Shelf::default();
        shelf.write(&["Game.AMOS".into()], b"").unwrap();
        assert!(matches!(Shelf::from_zip(&shelf.to_zip().unwrap()), Err(Error::NotSaves)));
    }
}
