//! Makes a program ready for another machine: one tokenised file, and the files that it uses.

mod used_files;

use std::collections::BTreeMap;

use amos_syntax::{Kind, Located, MAX_PROGRAM_BYTES, Tokeniser, Unwritable};
use amos_system::banks::{BankError, SavedBank};
use amos_system::files::{Files, Sandbox};
use amos_vm::{Fault, Mode, Problem, Stop};

use crate::diagnostic::Diagnostic;
use crate::dialect::ExtensionUse;
use crate::extensions::EXTENSIONS;
use crate::includes::{Unit, Whole};
use crate::listing::Listing;
use crate::program::Program;
pub use used_files::UsedFiles;

/// A program with its includes and banks.
#[derive(Clone, Debug)]
pub struct Built {
    /// The `.AMOS` file.
    pub file: Vec<u8>,
    /// The extensions that must be added to AMOS Professional, each in its slot.
    pub extensions: Vec<ExtensionUse>,
    /// The Amiga names of the files that it has taken in.
    pub included: Vec<String>,
    /// What the user should know.
    pub notes: Vec<BuildNote>,
}

/// Why a program cannot be built.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum BuildError {
    #[error(transparent)]
    Fault(Box<Diagnostic>),
    #[error("{place}: {why}")]
    Unwritable { place: Place, why: Unwritable },
    #[error("{0}: an included program cannot include others")]
    NestedInclude(Place),
    #[error("slot {slot} would have to hold both {first} and {second}; settle it with --extension")]
    Slot { slot: u8, first: String, second: String },
    #[error("its own banks cannot be read: {0}")]
    OwnBanks(#[from] BankError),
    #[error("two of the banks have the number {0}; give one another, as in --bank 7=FILE")]
    SameBank(u16),
    #[error("with its banks it has {0} bytes, and a program may be at most 16 MB")]
    TooLarge(usize),
}

/// What a built program lacks, or needs of the machine that runs it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum BuildNote {
    #[error("its own bank {0} is replaced")]
    ReplacedBank(u16),
    #[error("{0}: characters that Latin-1 lacks become `?` in comments, here and wherever else")]
    Comment(Place),
    #[error("{0}: the name of the file is known only when it runs; add it with --file")]
    UnknownName(Place),
    #[error("{place}: there is no {path}, so it is left out")]
    Missing { place: Place, path: String },
    #[error("{path} is stored as it is, since it cannot be built: {why}")]
    NotBuilt { path: String, why: String },
    #[error("two different files would be {0}, so only the first is stored")]
    SamePath(String),
    #[error("on an Amiga it needs `Assign {0}: DF0:{0}`")]
    Volume(String),
}

/// A line of a program, or of a file that it includes or runs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}{}", file.iter().map(|file| format!(" of {file}")).collect::<String>())]
pub struct Place {
    file: Option<String>,
    line: usize,
}

impl Unit {
    fn place(&self, index: usize) -> Place {
        Place { file: self.name.clone(), line: index + 1 }
    }

    fn unwritable(&self, (index, why): Located<Unwritable>) -> BuildError {
        BuildError::Unwritable { place: self.place(index), why }
    }
}

impl From<Diagnostic> for BuildError {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault.into())
    }
}

impl Program {
    /// Tokenises it for real AMOS, with each `Include` replaced by its file from `sandbox`, and
    /// with `banks` added to its own. What AMOS's Test would refuse in a listing is an error.
    pub fn build(&self, banks: &[SavedBank], sandbox: &Sandbox) -> Result<Built, BuildError> {
        let (whole, _) = self.gather(sandbox)?;
        build(&whole, banks)
    }

    fn gather(&self, sandbox: &Sandbox) -> Result<(Whole, Files), BuildError> {
        let main = Unit { program: self.clone(), name: None };
        let unopened = |stop: Stop| main.diagnostic(Fault::of_line(0, stop));
        let mut files = Files::new(sandbox.rehearsal()).map_err(unopened)?;
        Ok((Whole::gather(main, &mut files)?, files))
    }
}

fn build(whole: &Whole, banks: &[SavedBank]) -> Result<Built, BuildError> {
    for (_, unit) in &whole.included {
        if let Some((index, _)) = unit.program.includes().next() {
            return Err(BuildError::NestedInclude(unit.place(index)));
        }
    }
    // AMOS itself has saved a tokenised program, with extensions that may not be known here.
    if !whole.programs().all(Program::is_tokenised) {
        test(whole)?;
    }
    let mut notes: Vec<_> = units(whole).find_map(lossy_comment).into_iter().collect();
    let banks = merge_banks(whole.main.program.banks(), banks, &mut notes)?;
    let file = tokenise(whole)?.finish(&banks);
    if file.len() > MAX_PROGRAM_BYTES {
        return Err(BuildError::TooLarge(file.len()));
    }
    let included = units(whole).filter_map(|unit| unit.name.clone()).collect();
    Ok(Built { file, extensions: extensions(whole)?, included, notes })
}

fn units(whole: &Whole) -> impl Iterator<Item = &Unit> {
    [&whole.main].into_iter().chain(whole.included.iter().map(|(_, unit)| unit))
}

/// Stricter than a run here, which overlooks what is only out of place.
fn test(whole: &Whole) -> Result<(), Diagnostic> {
    let compiled = whole.compiled(Mode::default());
    let mut problems = compiled.code.err().into_iter().flatten().chain(compiled.remarks);
    let refusal = problems.find(|fault| matches!(fault.problem, Problem::Test(_)));
    refusal.map_or(Ok(()), |fault| Err(whole.advised(fault)))
}

fn tokenise(whole: &Whole) -> Result<Tokeniser, BuildError> {
    let (main, mut tokeniser) = (&whole.main, Tokeniser::default());
    if whole.included.is_empty() {
        return main.program.text().tokenised().map_err(|fault| main.unwritable(fault));
    }
    let add_own = |tokeniser: &mut Tokeniser, start: usize, end: usize| {
        let added = tokeniser.add_lines(main.program.lines().part(start..end));
        added.map_err(|(index, why)| main.unwritable((start + index, why)))
    };
    let mut start = 0;
    for (index, unit) in &whole.included {
        add_own(&mut tokeniser, start, *index)?;
        unit.program.text().add_to(&mut tokeniser).map_err(|fault| unit.unwritable(fault))?;
        start = index + 1;
    }
    add_own(&mut tokeniser, start, main.program.lines().len())?;
    Ok(tokeniser)
}

fn lossy_comment(unit: &Unit) -> Option<BuildNote> {
    let is_lossy = |kind: &Kind| matches!(kind, Kind::Remark(text) if text.chars().any(|c| u8::try_from(c).is_err()));
    let mut lines = unit.program.lines();
    lines.kinds().find(|kind| is_lossy(kind))?;
    Some(BuildNote::Comment(unit.place(lines.position(|line| line.kinds().any(is_lossy))?)))
}

fn merge_banks(
    own: &[u8],
    added: &[SavedBank],
    notes: &mut Vec<BuildNote>,
) -> Result<Vec<u8>, BuildError> {
    if added.is_empty() && !own.is_empty() {
        return Ok(own.to_vec());
    }
    let mut banks = BTreeMap::new();
    for bank in added {
        if banks.insert(bank.info().number, bank.clone()).is_some() {
            return Err(BuildError::SameBank(bank.info().number));
        }
    }
    for bank in if own.is_empty() { Vec::new() } else { SavedBank::all_in(own)? } {
        let number = bank.info().number;
        notes.extend(banks.contains_key(&number).then_some(BuildNote::ReplacedBank(number)));
        banks.entry(number).or_insert(bank);
    }
    Ok(SavedBank::join(&banks.into_values().collect::<Vec<_>>()))
}

fn extensions(whole: &Whole) -> Result<Vec<ExtensionUse>, BuildError> {
    let mut slots = BTreeMap::<_, ExtensionUse>::new();
    for used in whole.programs().flat_map(Program::extensions) {
        let first = slots.entry(used.slot).or_insert_with(|| used.clone());
        if first.name != used.name {
            let (slot, first, second) = (used.slot, first.name.clone(), used.name);
            return Err(BuildError::Slot { slot, first, second });
        }
    }
    let is_stock = |name: &str| EXTENSIONS.iter().any(|it| it.is_stock && it.name == name);
    Ok(slots.into_values().filter(|used| !is_stock(&used.name)).collect())
}
