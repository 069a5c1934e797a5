//! `-o NAME.html`: one page that plays a picture, a look or a program.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use player::file::{InputFile, Kind};
use player::host::{Host, MemoryFiles};
use player::work::{PictureRecipe, ProgramRecipe, Recipe, Spelled, Work};

use super::Options;
use crate::host::SaveAccess;
use crate::message::{self, Usage};
use crate::open::{RAIN_PICTURE, RAIN_RANGE};
use crate::options;
use crate::output::{CannotWrite, Output};

/// Empty if the player was not built first.
const BUILT_IN_KIT: &str = include_str!(concat!(env!("OUT_DIR"), "/kit.html"));
const KIT_VARIABLE: &str = "COPPERFALL_PLAYER";
const NO_PROGRAM: &str = "a page shows the built-in rain as a picture, and runs no program";

/// Whether the value of `-o` calls for a page.
pub fn is_named(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["html", "htm"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// A page that is still to be written.
pub struct Page<'a> {
    path: &'a Path,
    kit: Cow<'static, str>,
}

impl<'a> Page<'a> {
    /// Fails at once if there is no player to put on it.
    pub fn new(path: &'a Path) -> Result<Self> {
        let kit = match std::env::var_os(KIT_VARIABLE).filter(|file| !file.is_empty()) {
            Some(file) => std::fs::read_to_string(&file)
                .with_context(|| format!("cannot read {KIT_VARIABLE}, {}", file.display()))?
                .into(),
            None => Cow::Borrowed(BUILT_IN_KIT),
        };
        ensure!(
            !kit.is_empty(),
            "this copperfall was built without the browser's player, which a page needs.\n\
             In its source folder, run:\n  scripts/web && cargo install --path .\n\
             or set {KIT_VARIABLE} to the player's index.html"
        );
        Ok(Self { path, kit })
    }

    /// Saves a work with only the `files` that it has gathered, and lists those.
    pub fn save<R: Recipe>(
        &self,
        (work, files): (Work<R>, MemoryFiles),
        inputs: &[&Path],
    ) -> Result<()> {
        let html = player::work::page(&work, &files, &self.kit)
            .with_context(|| CannotWrite(self.path.into()))?;
        let kit_file = std::env::var_os(KIT_VARIABLE);
        let mut output =
            Output::new(inputs.iter().copied().chain(kit_file.as_ref().map(Path::new)));
        output.write(self.path, |file| Ok(file.write_all(html.as_bytes())?))?;
        output.commit()?;
        let line =
            |(path, bytes): (&Path, &[u8])| format!("{:7} {}\n", bytes.len(), path.display());
        message::print(&files.shown().map(line).collect::<String>())
    }

    /// The page's own name, since that of the input may be private.
    pub fn title(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }
}

/// Saves a file, or the built-in rain, as a page at `path`.
pub fn render(
    input: Option<&Path>,
    options: &options::Options,
    export: &Options,
    path: &Path,
) -> Result<()> {
    let unused = [
        ("--max-loop", options.picture.max_loop.is_some()),
        ("--save-dir", options.program.save_dir.is_some()),
    ];
    check(export, &unused)?;
    let host = options.program.host(SaveAccess::None);
    let file = input.map(|input| host.read(input)).transpose()?;
    options.check(file.as_ref())?;
    let page = Page::new(path)?;
    let inputs = Vec::from_iter(input.into_iter().chain(options.program.input.as_deref()));
    match file {
        Some(file) if matches!(file.kind, Kind::Iff | Kind::Image) => {
            let work = Work::new(page.title(), picture(&file.path, &options.picture));
            page.save(Work { crt: export.crt, ..work }.gather(&host)?, &inputs)
        }
        Some(file) => {
            let work = Work::new(page.title(), program(&file.path, &options.program, &host)?);
            page.save(Work { crt: export.crt, ..work }.gather(&host)?, &inputs)
        }
        None => {
            let (path, range) = ("matrix.iff", RAIN_RANGE.parse().map_err(Usage)?);
            let rain = InputFile { path: path.into(), kind: Kind::Iff, bytes: Vec::new() };
            options.check(Some(&rain)).map_err(|_| Usage(NO_PROGRAM.into()))?;
            let recipe = PictureRecipe {
                path: path.into(),
                ranges: vec![Spelled(range)],
                ..Default::default()
            };
            let work = Work { title: page.title(), crt: export.crt, tiled: true, recipe };
            page.save((work, MemoryFiles::from_iter([(path, RAIN_PICTURE)])), &inputs)
        }
    }
}

/// Refuses the options that choose frames or their size, and any `others` that were given.
pub fn check(options: &Options, others: &[(&str, bool)]) -> Result<(), Usage> {
    // Each is named, so that a new one cannot be ignored unawares.
    let Options { start, frames, seconds, fps, size, fit: _, scale, crt: _ } = options;
    let own = [
        ("--start", start.is_some()),
        ("--frames", frames.is_some()),
        ("--seconds", seconds.is_some()),
        ("--fps", fps.is_some()),
        ("--size", size.is_some()),
        ("--scale", scale.is_some()),
    ];
    own.iter().chain(others).find(|(_, is_given)| *is_given).map_or(Ok(()), |(option, _)| {
        Err(Usage(format!("{option} does not apply to a page, which plays live at any size")))
    })
}

fn picture(path: &Path, options: &options::picture::Options) -> PictureRecipe {
    let ranges = options.ranges.cycle.iter().copied().map(Spelled).collect();
    PictureRecipe { path: path.into(), ranges, blend: options.blend, time: options.time }
}

fn program(path: &Path, options: &options::program::Options, host: &Host) -> Result<ProgramRecipe> {
    let script = options.input.as_deref().map(|path| host.read_script(path)).transpose()?;
    Ok(ProgramRecipe {
        path: path.into(),
        program: options.selection.program.clone(),
        listing: None,
        extensions: options.selection.extension.iter().cloned().map(Spelled).collect(),
        speed: Some(options.speed.multiple()),
        view: options.view.map(|ocs::Area { x, y, width, height }| [x, y, width, height]),
        seed: options.seed,
        input: script.map(|script| script.to_string()),
    })
}
