//! The documents that are open, and the program that each is a part of.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use amos_runtime::editing::{Place, Project, Span};
use amos_runtime::{LoadError, MAX_PROGRAM_BYTES, Program, Sandbox};
use lsp_types::{Location, Position, TextDocumentContentChangeEvent, Uri};

use super::document::{Document, path_of, uri_of};

/// How many files near a document are searched for an `Include` of it.
const MOST_NEIGHBOURS: usize = 200;

#[derive(Default)]
pub struct Workspace {
    /// By the text of their URIs.
    open: BTreeMap<String, Open>,
    /// What has been worked out for them since the last change.
    views: BTreeMap<String, View>,
    /// For each file that is known to be included: the programs on disk that may do so.
    neighbours: BTreeMap<PathBuf, Vec<PathBuf>>,
}

struct Open {
    uri: Uri,
    version: i32,
    path: Option<PathBuf>,
    document: Document,
}

/// A document as a part of its program.
pub struct View {
    pub document: Document,
    /// With the document's index among its files.
    pub project: Result<(Project, usize), LoadError>,
    /// The URI and the text of each of those files, if an editor can show it.
    texts: Vec<Option<(Uri, Document)>>,
}

impl View {
    pub fn place(&self, position: Position) -> Option<(&Project, Place)> {
        let ((project, file), (line, column)) =
            (self.project.as_ref().ok()?, self.document.place(position));
        Some((project, Place { file: *file, line, column }))
    }

    /// What is in a tokenised file is shown at its `Include`.
    pub fn location(&self, span: &Span) -> Option<Location> {
        if let Some((uri, document)) = &self.texts[span.file] {
            return Some(Location::new(
                uri.clone(),
                document.range(span.line, span.columns.clone()),
            ));
        }
        let (_, line) = self.project.as_ref().ok()?.0.files()[span.file].included_as.as_ref()?;
        self.location(&Span { file: 0, line: *line, columns: 0..0 })
    }
}

impl Workspace {
    pub fn set(&mut self, uri: Uri, version: i32, text: &str) {
        let open = Open { path: path_of(&uri), uri, version, document: Document::new(text) };
        self.open.insert(open.uri.as_str().into(), open);
        self.views.clear();
    }

    pub fn change(&mut self, uri: Uri, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        if let Some(open) = self.open.get_mut(uri.as_str()) {
            for TextDocumentContentChangeEvent { range, text, .. } in changes {
                open.document = range
                    .map_or_else(|| Document::new(&text), |it| open.document.edited(it, &text));
            }
            open.version = version;
        }
        self.views.clear();
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.remove(uri.as_str());
        self.forget_files();
    }

    /// Has what is on disk read again.
    pub fn forget_files(&mut self) {
        self.open.values_mut().for_each(|open| open.path = path_of(&open.uri));
        self.views.clear();
        self.neighbours.clear();
    }

    pub fn open_documents(&self) -> Vec<(Uri, i32)> {
        self.open.values().map(|open| (open.uri.clone(), open.version)).collect()
    }

    pub fn view(&mut self, uri: &Uri) -> Option<&View> {
        let key = uri.as_str();
        if !self.views.contains_key(key) {
            if let Some(path) = &self.open.get(key)?.path {
                self.neighbours.entry(path.clone()).or_insert_with(|| includers_near(path));
            }
            self.views.insert(key.into(), self.look_at(&self.open[key]));
        }
        self.views.get(key)
    }

    fn look_at(&self, open: &Open) -> View {
        let included = open.path.as_deref().and_then(|path| self.program_that_includes(path));
        let (main, project) = match included {
            Some((main, project, file)) => (Some(main), Ok((project, file))),
            None => {
                let project = self.project(&open.document.listing(), open.path.as_deref());
                (None, project.map(|project| (project, 0)))
            }
        };
        let files = project.iter().flat_map(|(project, own)| {
            project.files().iter().enumerate().map(move |(index, file)| (index == *own, file))
        });
        let texts = files.map(|(is_own, file)| {
            let path = file.location.as_deref().or(main.as_deref());
            match if is_own { Some(open) } else { self.open_at(path?) } {
                Some(open) => Some((open.uri.clone(), open.document.clone())),
                None => Some((uri_of(path?)?, Document::of_lines(file.program.written()?))),
            }
        });
        View { document: open.document.clone(), texts: texts.collect(), project }
    }

    /// Its path, itself, and the index of `path` among its files.
    fn program_that_includes(&self, path: &Path) -> Option<(PathBuf, Project, usize)> {
        let open = self.open.values().filter_map(|open| open.path.as_ref());
        let mains = open.chain(self.neighbours.get(path).into_iter().flatten());
        mains.filter(|&main| main != path).find_map(|main| {
            let listing = self.unsaved(main).or_else(|| std::fs::read(main).ok())?;
            let project = self
                .project(Some(&listing).filter(|it| may_include(it, path))?, Some(main))
                .ok()?;
            let file =
                project.files().iter().position(|it| it.location.as_deref() == Some(path))?;
            Some((main.clone(), project, file))
        })
    }

    fn project(&self, listing: &[u8], path: Option<&Path>) -> Result<Project, LoadError> {
        let sandbox = path.and_then(|path| Sandbox::in_folder(path.parent()?).ok());
        let program = Program::load(listing)?;
        Ok(Project::open(&program, &sandbox.unwrap_or_default(), |path| self.unsaved(path)))
    }

    fn open_at(&self, path: &Path) -> Option<&Open> {
        self.open.values().find(|open| open.path.as_deref() == Some(path))
    }

    fn unsaved(&self, path: &Path) -> Option<Vec<u8>> {
        Some(self.open_at(path)?.document.listing())
    }
}

/// Whether a program has the name of a file in it.
fn may_include(program: &[u8], path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    !name.is_empty() && program.windows(name.len()).any(|text| text.eq_ignore_ascii_case(name))
}

/// The programs in the folder of `path`, and in the one above, that have its name in them.
fn includers_near(path: &Path) -> Vec<PathBuf> {
    let folders = path.ancestors().skip(1).take(2).filter_map(|folder| folder.read_dir().ok());
    let is_program = |other: &PathBuf| {
        let ending = other.extension().unwrap_or_default();
        ["asc", "amos"].iter().any(|known| ending.eq_ignore_ascii_case(known))
            && other.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_PROGRAM_BYTES as u64)
    };
    let programs = folders.flatten().flatten().map(|entry| entry.path()).filter(is_program);
    let mut found: Vec<_> = programs
        .take(MOST_NEIGHBOURS)
        .filter(|other| std::fs::read(other).is_ok_and(|program| may_include(&program, path)))
        .collect();
    found.sort();
    found
}
