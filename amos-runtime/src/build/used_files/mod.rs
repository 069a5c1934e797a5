//! The files that a program uses, found by reading it: a run would miss the later levels.

mod layout;
mod mentions;
mod pattern;
mod texts;

use std::collections::{BTreeSet, VecDeque};

use amos_syntax::latin1;
use amos_system::files::{Files, Name, Sandbox, split_path};

use super::{BuildError, BuildNote, Place, build};
use crate::includes::Whole;
use crate::program::Program;
use mentions::{Access, Mention, beside_unknown_keyword, mentions};
use pattern::Pattern;

/// More values of `Dir$` than this are not combined with every name.
const MOST_FOLDERS: usize = 64;

/// What must go with a program, laid out as one disk.
#[derive(Clone, Debug, Default)]
pub struct UsedFiles {
    /// The name by which the program calls its disk, if it does.
    pub label: Option<String>,
    /// The program's folder: empty for the top, unless it reaches into the folders around it.
    pub home: String,
    /// Each path from the top, with its bytes, or with `None` for a folder that it writes to.
    pub entries: Vec<(String, Option<Vec<u8>>)>,
    /// What could not be found or worked out.
    pub notes: Vec<BuildNote>,
}

impl Program {
    /// The files of `sandbox` that it can read, and those of the programs that it runs, which are
    /// [built](Self::build). A name is followed through variables, procedures and `Data`, and a
    /// number in it matches any digits. A file that is only written to, or only named in other text, is left out.
    ///
    /// ```
    /// use amos_runtime::{Program, Sandbox};
    ///
    /// let program = Program::load(br#"Print "notes" : Bload "level"+Mid$(Str$(N),2),10"#)?;
    /// let files = ["level1", "level12", "levels", "notes"].map(|name| (name, &b"data"[..]));
    /// let used = program.used_files(&Sandbox::in_memory(files))?;
    /// assert!(used.entries.iter().map(|(path, _)| path).eq(["level1", "level12"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn used_files(&self, sandbox: &Sandbox) -> Result<UsedFiles, BuildError> {
        let (whole, files) = self.gather(sandbox)?;
        let mut search = Search {
            files,
            programs: VecDeque::from([whole]),
            folders: vec![Vec::new()],
            seen: BTreeSet::new(),
            found: Vec::new(),
            notes: Vec::new(),
        };
        while let Some(whole) = search.programs.pop_front() {
            search.program(&whole);
        }
        Ok(layout::lay_out(search.found, &search.files.current_folder(), search.notes))
    }
}

struct Search {
    files: Files,
    /// Those that are still to be read.
    programs: VecDeque<Whole>,
    /// What can be the current folder, ready to put before a name.
    folders: Vec<Vec<u8>>,
    seen: BTreeSet<Name>,
    found: Vec<(Vec<u8>, Option<Vec<u8>>)>,
    notes: Vec<BuildNote>,
}

impl Search {
    fn program(&mut self, whole: &Whole) {
        let (tree, _) = amos_syntax::parse(whole.lines(), &whole.main.program.dialect.vocabulary);
        let mut mentions = mentions(&tree);
        mentions.extend(whole.lines().enumerate().filter_map(beside_unknown_keyword));
        // A program is built before `Exist` can store it as it is.
        mentions.sort_by_key(|it| (it.access != Access::Enters, it.access != Access::Runs));
        let writes =
            mentions.iter().filter(|it| it.access != Access::Reads && it.access != Access::Runs);
        let optional: BTreeSet<_> = writes.flat_map(|it| &it.patterns).collect();
        for mention @ Mention { line, access, patterns } in &mentions {
            let is_found = self.follow(whole, mention);
            let (unit, index) = whole.locate(*line);
            let place: Place = unit.place(index);
            if !matches!(access, Access::Reads | Access::Runs) {
                continue;
            }
            let note = if patterns.iter().any(Pattern::is_unknown) {
                Some(BuildNote::UnknownName(place))
            } else if is_found || patterns.iter().any(|it| optional.contains(it)) {
                None
            } else {
                let path =
                    patterns.iter().rev().find_map(Pattern::literal).filter(|it| !it.is_empty());
                Some(match path {
                    Some(path) => BuildNote::Missing { place, path: latin1::decode(&path) },
                    None => BuildNote::UnknownName(place),
                })
            };
            self.notes.extend(note.filter(|note| self.notes.last() != Some(note)));
        }
    }

    /// Says whether it leads to any file.
    fn follow(&mut self, whole: &Whole, Mention { access, patterns, .. }: &Mention) -> bool {
        let mut is_found = false;
        if *access == Access::SeeksFonts {
            self.add_fonts();
            return true;
        }
        for pattern in patterns {
            let start = pattern.start();
            let pattern = match access {
                Access::Writes => Pattern::exactly(split_path(&start).0),
                _ if pattern.is_unknown() => continue,
                _ => pattern.clone(),
            };
            let folders = if start.contains(&b':') { 1 } else { self.folders.len() };
            for folder in 0..folders {
                let pattern = Pattern::exactly(&self.folders[folder]).then(&pattern);
                for path in pattern.paths(&mut self.files) {
                    is_found |= match access {
                        Access::Writes => self.add_folder(path),
                        Access::Enters => self.enter(path),
                        Access::Runs => self.add_program(whole, path),
                        _ => self.add_file(path),
                    };
                }
            }
        }
        is_found
    }

    fn add(&mut self, path: Vec<u8>, bytes: Option<Vec<u8>>) {
        if self.seen.insert(Name::new(path.clone())) {
            self.found.push((path, bytes));
        }
    }

    fn add_file(&mut self, path: Vec<u8>) -> bool {
        self.seen.contains(&Name::new(path.clone()))
            || self.files.read(&path).map(|bytes| self.add(path, Some(bytes))).is_ok()
    }

    fn add_folder(&mut self, path: Vec<u8>) -> bool {
        let is_folder = self.files.full_path(&path).is_ok();
        if is_folder && !matches!(path.last(), None | Some(b':')) {
            self.add(path, None);
        }
        is_folder
    }

    fn enter(&mut self, mut path: Vec<u8>) -> bool {
        path.extend((!matches!(path.last(), None | Some(b':' | b'/'))).then_some(b'/'));
        let is_folder = self.add_folder(path.clone());
        if is_folder && self.folders.len() < MOST_FOLDERS && !self.folders.contains(&path) {
            self.folders.push(path);
        }
        is_folder
    }

    /// Real AMOS runs only tokenised programs.
    fn add_program(&mut self, caller: &Whole, path: Vec<u8>) -> bool {
        if self.seen.contains(&Name::new(path.clone())) {
            return true;
        }
        let Ok((unit, _)) = caller.main.open(&mut self.files, &path) else {
            return self.add_file(path);
        };
        let whole = Whole::gather(unit, &mut self.files).map_err(BuildError::from);
        match whole.and_then(|whole| Ok((build(&whole, &[])?, whole))) {
            Ok((built, whole)) => {
                self.add(path, Some(built.file));
                self.programs.push_back(whole);
            }
            Err(why) => {
                let (name, why) = (latin1::decode(&path), why.to_string());
                self.notes.push(BuildNote::NotBuilt { path: name, why });
                self.add_file(path);
            }
        }
        true
    }

    /// Each `NAME.font`, and the sizes in its folder `NAME`.
    fn add_fonts(&mut self) {
        const FONTS: &[u8] = b"Fonts:";
        for font in self.files.list(&[FONTS, b"*.font"].concat()).unwrap_or_default() {
            let path = [FONTS, font.name.as_bytes()].concat();
            if font.size.is_some() && self.add_file(path.clone()) {
                let folder = [&path[..path.len() - ".font".len()], b"/"].concat();
                for size in self.files.list(&folder).unwrap_or_default() {
                    self.add_file([&folder, size.name.as_bytes()].concat());
                }
            }
        }
    }
}
