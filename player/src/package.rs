//! A program made ready to hand on: tokenised, with its banks and the files that it uses.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use amos_runtime::banks::SavedBank;
use amos_runtime::{BuildError, BuildNote, Built, Name, Program, Sandbox, UsedFiles};
use floppy::{DataDisk, DiskError, LONGEST_NAME};

use crate::error::{Error, Result};
use crate::file::{InputFile, Kind};
use crate::host::Host;
use crate::source::program::{Loaded, Selection};

const ENDING: &str = ".AMOS";
/// The most that the files which the user names may hold together.
pub(crate) const MOST_ADDED_BYTES: u64 = 256 << 20;

/// A program that has been built, and where its files are. It sees no saves, which are the user's.
pub struct Build {
    /// The `.AMOS` file.
    pub built: Built,
    /// The program's own file and those that it includes, which no output may replace.
    pub sources: Vec<PathBuf>,
    name: String,
    stem: String,
    /// The program's own folder, unless it is on a disk.
    folder: Option<PathBuf>,
    program: Program,
    sandbox: Sandbox,
}

/// A built program with its files.
pub struct Package {
    /// The name by which the program calls its disk, if it does.
    pub label: Option<String>,
    /// The program's path among the entries.
    pub program: String,
    /// Each path, with `/` between its names, and its bytes or `None` for a folder. The program
    /// comes first.
    pub entries: Vec<(String, Option<Vec<u8>>)>,
}

/// The banks of a bank file, or of a program.
pub fn banks_in(file: &InputFile, selection: &Selection, host: &Host) -> Result<Vec<SavedBank>> {
    let banks = match file.kind {
        Kind::Bank => SavedBank::all_in(&file.bytes),
        Kind::Program | Kind::Disk | Kind::Folder => {
            match Loaded::new(file, selection, host)?.program.banks() {
                [] => Ok(Vec::new()),
                bytes => SavedBank::all_in(bytes),
            }
        }
        kind => return Err(Error::NotABank { path: file.path.clone(), kind: kind.describe() }),
    };
    let banks = banks.map_err(|cause| Error::unreadable(&file.path, cause))?;
    if banks.is_empty() { Err(Error::NoBanks(file.path.clone())) } else { Ok(banks) }
}

impl Build {
    /// Builds the program in `file` with `banks`, and tells the host what the user should know.
    pub fn new(
        file: &InputFile,
        selection: &Selection,
        banks: &[SavedBank],
        host: &Host,
    ) -> Result<Self> {
        Self::of(Loaded::new(file, selection, host)?, file, banks, host)
    }

    /// The same for a program that has been `loaded` from `file`, and perhaps changed since.
    pub fn of(loaded: Loaded, file: &InputFile, banks: &[SavedBank], host: &Host) -> Result<Self> {
        let Loaded { name, program, disk, member } = loaded;
        let opened = member.as_ref().map(|_| file.path.as_path());
        let path = &member.as_ref().unwrap_or(file).path;
        let (sandbox, own_path) = match &disk {
            Some((disk, path)) => (Sandbox::on_disk(disk, path), Path::new(path)),
            None => (host.files.folder_of(path, opened)?, path.as_path()),
        };
        let sandbox = host.files.with_volumes(sandbox)?;
        let built = program.build(banks, &sandbox).map_err(|why| failure(&name, why))?;
        tell(&name, &built.notes, host);
        for used in &built.extensions {
            let (extension, slot) = (&used.name, used.slot);
            host.observer.note(format!("{name}: AMOS needs {extension} in slot {slot} to run it"));
        }
        let stem = own_path.file_stem().unwrap_or_default().to_string_lossy().into();
        let folder = path.parent().filter(|_| disk.is_none()).map(Path::to_owned);
        let mut sources = vec![path.clone()];
        if let Some(folder) = &folder {
            sources.extend(built.included.iter().flat_map(|name| spellings(folder, name, host)));
        }
        Ok(Self { built, sources, name, stem, folder, program, sandbox })
    }

    /// Adds the files that it uses, and the `named` files and folders. Those keep their paths if
    /// they are in the program's folder, and else go beside it.
    pub fn package(&self, named: &[PathBuf], host: &Host) -> Result<Package> {
        let used = self.program.used_files(&self.sandbox);
        let UsedFiles { label, home, entries, notes } =
            used.map_err(|why| failure(&self.name, why))?;
        tell(&self.name, &notes, host);
        let at_home =
            |path: &str| if home.is_empty() { path.into() } else { format!("{home}/{path}") };
        let program = at_home(&(amiga_name(&self.stem, LONGEST_NAME - ENDING.len()) + ENDING));
        let mut all = vec![(program.clone(), Some(self.built.file.clone()))];
        // An earlier build, which the program may name, gives way to this one.
        all.extend(entries.into_iter().filter(|(path, _)| !is_same(path, &program)));
        let key = |path: &str| Name::from(path);
        let mut places = BTreeMap::from_iter(all.iter().map(|(path, _)| key(path)).zip(0..));
        let mut room = MOST_ADDED_BYTES;
        for (source, path) in named.iter().flat_map(|path| self.members(path, host)) {
            let (path, bytes) = (at_home(&path), read(&source, &mut room, host)?);
            match all.get(*places.entry(key(&path)).or_insert(all.len())) {
                None => all.push((path, Some(bytes))),
                Some((_, other)) if other.as_ref() == Some(&bytes) => {}
                Some(_) => tell(&self.name, &[BuildNote::SamePath(path)], host),
            }
        }
        Ok(Package { label, program, entries: all })
    }

    /// The file `path` or those in that folder, each with its path from the program's folder.
    fn members(&self, path: &Path, host: &Host) -> Vec<(PathBuf, String)> {
        let is_home = |folder: &&Path| {
            let spelt = |it: &Path| Path::new(".").join(it);
            self.folder.as_ref().is_some_and(|own| host.files.is_same(&spelt(own), &spelt(folder)))
        };
        let base = path.ancestors().find(is_home).or(path.parent()).unwrap_or(path);
        let mut paths = match host.files.is_folder(path) {
            true => host.files.within(path).iter().map(|inner| path.join(inner)).collect(),
            false => vec![path.to_owned()],
        };
        paths.sort();
        let place = |source: PathBuf| {
            let steps = source.strip_prefix(base).unwrap_or(&source).iter().rev();
            let mut names: Vec<_> =
                steps.take_while(|it| *it != "..").map(|it| it.to_string_lossy()).collect();
            names.retain(|name| name != ".");
            names.reverse();
            let path = names.join("/");
            (source, path)
        };
        paths.into_iter().map(place).collect()
    }
}

impl Package {
    /// The path and the bytes of each file.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.entries.iter().filter_map(|(path, bytes)| Some((path.as_str(), bytes.as_deref()?)))
    }

    /// As a floppy, which is called `name` unless the program expects another.
    pub fn floppy(&self, name: &str) -> std::result::Result<DataDisk, DiskError> {
        let label = amiga_name(self.label.as_deref().unwrap_or(name), LONGEST_NAME);
        let entries = self.entries.iter().map(|(path, bytes)| (path.as_str(), bytes.as_deref()));
        DataDisk::new(&label, entries)
    }
}

/// The files in `folder` that the Amiga path `name` can mean.
fn spellings(folder: &Path, name: &str, host: &Host) -> Vec<PathBuf> {
    let path = folder.join(name.rsplit(':').next().unwrap_or(name));
    let last = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut found = host.files.beside(&path);
    found.retain(|other| is_same(&last(other), &last(&path)));
    found.push(path);
    found
}

/// Any file, as long as there is `room` left for it.
pub(crate) fn read(path: &Path, room: &mut u64, host: &Host) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::unreadable(path, cause);
    let (reader, stated) = host.files.open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    let length = match stated {
        Some(length) if length > *room => length,
        _ => reader.take(*room + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64,
    };
    *room = room.checked_sub(length).ok_or_else(|| Error::FileTooLarge {
        path: path.into(),
        megabytes: MOST_ADDED_BYTES >> 20,
        kind: "all the named files together",
    })?;
    Ok(bytes)
}

fn is_same(one: &str, other: &str) -> bool {
    Name::from(one) == Name::from(other)
}

/// The nearest name that AmigaDOS allows.
fn amiga_name(name: &str, longest: usize) -> String {
    let is_allowed = |c: char| u8::try_from(c).is_ok() && !c.is_control() && !":/".contains(c);
    name.chars().map(|c| if is_allowed(c) { c } else { '_' }).take(longest).collect()
}

fn tell(name: &str, notes: &[BuildNote], host: &Host) {
    notes.iter().for_each(|note| host.observer.warn(format!("{name}: {note}")));
}

fn failure(name: &str, why: BuildError) -> Error {
    match why {
        BuildError::Fault(fault) => Error::Program { name: name.into(), fault, missing: None },
        source => Error::Build { name: name.into(), source },
    }
}
