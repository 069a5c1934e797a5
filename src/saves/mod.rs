//! Finds a program's saves in the user's data folder, wherever the program has been since.
//!
//! Each folder of programs, and each disk image, has one save folder. Saves that turn up from
//! elsewhere are copied into it, so a wrong guess takes nothing from their owner.

mod home;
mod kinship;
mod per_program;
mod record;

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use amos_runtime::{MemoryStore, Merge, Notice, Program, Sandbox, SaveFolder, Store};
use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use player::file::InputFile;

use crate::message;
use home::Home;
use kinship::{Ancestor, Kinship};
use per_program::PerProgram;
use record::{Record, Writer};

/// A program and the place of everybody's saves.
pub struct Saves {
    data: PathBuf,
    file: PathBuf,
    home: Home,
    program: Writer,
}

/// What there is to be found, before anything is written.
struct Survey {
    folder: PathBuf,
    record: Record,
    ancestor: Option<Ancestor>,
    per_program: Vec<PerProgram>,
}

/// Lets `sandbox` keep its saves in the folder that the user has chosen.
pub fn keep_in(sandbox: Sandbox, folder: &Path) -> Sandbox {
    sandbox.save_in(folder, announce).on_notice(tell)
}

fn announce(folder: &Path) {
    message::note(format_args!("what the program writes is kept in {}", folder.display()));
}

fn tell(notice: &Notice) {
    message::note(notice);
}

impl Saves {
    /// `None` if the user has no data folder.
    pub fn of(file: &InputFile, program: &Program) -> Option<Self> {
        let data = choose_native_strategy().ok()?.data_dir().join(env!("CARGO_PKG_NAME"));
        let program = Writer::new(&file.path, &file.bytes).with_lines_of(program);
        Some(Self { data, file: file.path.clone(), home: Home::of(file), program })
    }

    /// Lets `sandbox` read and write the saves.
    pub fn keep(self, sandbox: Sandbox) -> Result<Sandbox> {
        let mut survey = self.survey();
        if survey.folder.exists() || survey.ancestor.is_some() || !survey.per_program.is_empty() {
            let library = self.library();
            survey =
                self.settle().with_context(|| format!("cannot save in {}", library.display()))?;
        }
        let sandbox = sandbox.saving_as(survey.record.key_of(&self.program)).on_notice(tell);
        Ok(sandbox.save_in(&survey.folder, move |folder| {
            announce(folder);
            if let Err(cause) = self.enrol(folder) {
                message::warn(format_args!(
                    "the saves will not follow the program if it moves: {cause}"
                ));
            }
        }))
    }

    /// Lets `sandbox` see the saves that [`keep`](Self::keep) would give it, and writes nothing.
    pub fn show(self, sandbox: Sandbox) -> Result<Sandbox> {
        let (survey, copy) = (self.survey(), MemoryStore::default());
        let own = Merge { into: &copy, program: "", replaces: true, notify: &|_| {} };
        own.add(&SaveFolder::new(&survey.folder))
            .and_then(|()| survey.gather(&copy, &|_| {}))
            .with_context(|| format!("cannot read the saves in {}", self.data.display()))?;
        let sandbox = sandbox.saving_as(survey.record.key_of(&self.program));
        Ok(sandbox.with_saves(Rc::new(copy), || {}).rehearsal())
    }

    fn library(&self) -> PathBuf {
        self.data.join("saves")
    }

    fn survey(&self) -> Survey {
        let mut others = Record::all_in(&self.library());
        let own = others.iter().position(|(_, record)| record.home.is(&self.home));
        let (folder, mut record) = match own {
            Some(index) => others.remove(index),
            None => (self.library().join(self.home.save_name()), Record::new(&self.home)),
        };
        record.home = self.home.clone();
        let ancestor = kinship::nearest(others, &record, own.is_some(), &self.program);
        if let Some(ancestor) = &ancestor {
            ancestor.pass_on_programs(&mut record, &self.program);
        }
        if record.entry_of(&self.program).is_some() {
            record.enrol(&self.program);
        }
        let per_program = per_program::find(&self.data, &self.home, &self.file);
        for old in per_program.iter().filter(|old| old.is_present) {
            record.enrol(if old.program.name == self.program.name {
                &self.program
            } else {
                &old.program
            });
        }
        Survey { folder, record, ancestor, per_program }
    }

    /// Brings in the saves from elsewhere, once, however many instances start together.
    fn settle(&self) -> io::Result<Survey> {
        let _lock = SaveFolder::new(&self.library()).lock()?;
        let mut survey = self.survey();
        survey.gather(&SaveFolder::new(&survey.folder), &tell)?;
        survey.record.write(&survey.folder)?;
        let copied = |from: &Path| {
            let (from, to) = (from.display(), survey.folder.display());
            message::note(format_args!("the saves in {from} have been copied to {to}"));
        };
        if let Some(ancestor) = &mut survey.ancestor {
            ancestor.hand_over(&self.home)?;
            copied(&ancestor.folder);
        }
        for old in &survey.per_program {
            old.retire(&survey.folder)?;
            copied(&old.folder);
        }
        Ok(survey)
    }

    /// Records that the program has just saved in `folder`.
    fn enrol(&self, folder: &Path) -> io::Result<()> {
        let _lock = SaveFolder::new(&self.library()).lock()?;
        let mut record = Record::read(folder).unwrap_or_else(|| Record::new(&self.home));
        record.enrol(&self.program);
        record.touch();
        record.write(folder)
    }
}

impl Survey {
    /// Adds the saves from elsewhere to `into`.
    fn gather(&self, into: &dyn Store, notify: &dyn Fn(&Notice)) -> io::Result<()> {
        let inherited = self.ancestor.iter().map(|ancestor| {
            (&ancestor.folder, &ancestor.heir, ancestor.kinship == Kinship::Returned)
        });
        let old = self.per_program.iter().map(|old| (&old.folder, &old.program, false));
        inherited.chain(old).try_for_each(|(folder, program, replaces)| {
            let program = self.record.key_of(program);
            Merge { into, program, replaces, notify }.add(&SaveFolder::new(folder))
        })
    }
}
