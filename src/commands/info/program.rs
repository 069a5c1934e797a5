//! What a program, a bank file or a disk holds, and what lies behind one of a program's frames.

use amos_runtime::ExtensionUse;
use amos_runtime::banks::SavedBank;
use anyhow::{Context, Result};
use player::file::InputFile;
use player::source::program::{Launch, Loaded, programs_in};
use serde_json::json;

use super::Report;
use crate::host::{self, SaveAccess};

use crate::options::program::Options;

const COLOURS_PER_LINE: usize = 8;

pub fn report(file: &InputFile, options: &Options) -> Result<Report> {
    let Loaded { name, program, .. } =
        Loaded::new(file, &options.selection.for_player(), &host::plain())?;
    let (lines, tokenised) = (program.listing().len(), program.is_tokenised());
    let procedures: Vec<_> = program.procedures().collect();
    let problems: Vec<_> = program.check().iter().map(ToString::to_string).collect();
    let banks = match program.banks() {
        [] => Vec::new(),
        bytes => SavedBank::all_in(bytes).context(name)?,
    };
    let mut report =
        Report::of_format(if tokenised { "tokenised AMOS program" } else { "AMOS listing" });
    report.add("lines", &lines.to_string(), json!({ "lines": lines, "tokenised": tokenised }));
    report.add_extensions(&program.extensions());
    report.add_list("procedures", &procedures);
    report.add_banks(&banks);
    report.add_list("problems", &problems);
    Ok(report)
}

pub fn bank_report(file: &InputFile) -> Result<Report> {
    let banks = SavedBank::all_in(&file.bytes);
    let mut report = Report::of_format("AMOS bank");
    report.add_banks(&banks.with_context(|| file.path.display().to_string())?);
    Ok(report)
}

pub fn folder_report(folder: &InputFile) -> Report {
    let mut report = Report::of_format("folder");
    report.add_list("programs", &programs_in(&folder.path, &host::plain()));
    report
}

pub fn disk_report(file: &InputFile) -> Result<Report> {
    let disk = file.disk()?;
    let mut report = Report::of_format(if disk.is_archive() { "archive" } else { "AmigaDOS disk" });
    report.add("name", &disk.name(), json!({ "name": disk.name() }));
    report.add_list("programs", &disk.programs().map(|(path, _)| path).collect::<Vec<_>>());
    let text: String =
        disk.files().map(|(path, bytes)| format!("{:7} {path}\n", bytes.len())).collect();
    let files: Vec<_> =
        disk.files().map(|(path, bytes)| json!({ "path": path, "bytes": bytes.len() })).collect();
    report.add("files", &text, json!({ "files": files }));
    report.add_list("damaged", disk.damaged());
    Ok(report)
}

/// The display as the program leaves it at the end of frame `number`.
pub fn frame_report(file: &InputFile, options: &Options, number: u64) -> Result<Report> {
    let host = options.host(SaveAccess::Read);
    let mut run = Launch::from_file(file, &options.for_player(), &host)?.start(None)?;
    while run.frames <= number {
        run.step()?;
    }
    let chipset = run.runtime.chipset();
    let ocs::Shown { planes, hires, interlaced, .. } = chipset.shown();
    let palette = chipset.colours().map(|colour| format!("${:03X}", colour.value()));
    let rows: Vec<_> = palette.chunks(COLOURS_PER_LINE).map(|row| row.join(" ")).collect();
    let resolution = if hires { "hires" } else { "lores" };
    let interlace = if interlaced { ", interlaced" } else { "" };

    let mut report = Report::default();
    report.add("frame", &number.to_string(), json!({ "frame": number }));
    let mode = json!({ "planes": planes, "hires": hires, "interlace": interlaced });
    report.add("mode", &format!("{planes} planes, {resolution}{interlace}"), mode);
    report.add("palette", &rows.join("\n"), json!({ "palette": palette.as_slice() }));
    report.add_list(
        "copper",
        &chipset.copper_listing().to_string().lines().map(String::from).collect::<Vec<_>>(),
    );
    Ok(report)
}

impl Report {
    fn of_format(format: &str) -> Self {
        let mut report = Self::default();
        report.add("format", format, json!({ "format": format }));
        report
    }

    fn add_list(&mut self, label: &str, items: &[String]) {
        self.add(label, &items.join("\n"), json!({ label: items }));
    }

    fn add_extensions(&mut self, uses: &[ExtensionUse]) {
        let describe = |ExtensionUse { slot, name, is_built, rivals }: &ExtensionUse| {
            let lack = if *is_built { "" } else { " (not supported)" };
            let doubt: String = rivals.iter().map(|rival| format!(", or {rival}")).collect();
            let fields =
                json!({ "slot": slot, "name": name, "supported": is_built, "rivals": rivals });
            (format!("{slot}: {name}{lack}{doubt}\n"), fields)
        };
        let (text, fields): (String, Vec<_>) = uses.iter().map(describe).unzip();
        self.add("extensions", &text, json!({ "extensions": fields }));
    }
}
