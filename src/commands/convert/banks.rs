//! `copperfall convert`, for a bank or the banks of a program.

use std::io::Write;

use amos_runtime::banks::SavedBank;
use anyhow::{Context, Result, bail};
use player::bank::{Wanted, extract};
use player::file::InputFile;
use player::package::banks_in;

use super::Args;
use crate::banks::summary;
use crate::host;
use crate::message::{self, Usage};
use crate::output::{Numbered, Output};

pub(super) fn run(args: &Args, file: &InputFile) -> Result<()> {
    let (name, target) = (file.path.display(), &args.output);
    let mut banks = banks_in(file, &args.selection.for_player(), &host::plain())?;
    let held = banks.iter().map(|bank| format!("\n  {}", summary(bank))).collect::<String>();
    banks.retain(|bank| args.bank.is_none_or(|number| number == bank.info().number));
    if let Some(number) = args.bank.filter(|_| banks.is_empty()) {
        bail!("{name} has no bank {number}; it holds{held}");
    }
    let ending = target.extension().unwrap_or_default().to_string_lossy();
    let (mut files, mut notes, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
    if ending.eq_ignore_ascii_case("abk") {
        files.push(SavedBank::file_of(&std::mem::take(&mut banks)));
    }
    for bank in &banks {
        let number = bank.info().number;
        let wanted = Wanted::of_ending(&ending).ok_or_else(|| {
            let endings = ".png, .iff, .gif, .wav, .mod or .abk";
            Usage(format!("cannot tell the format of {}: end it in {endings}", target.display()))
        })?;
        match extract(bank, wanted)
            .with_context(|| format!("cannot read bank {number} of {name}"))?
        {
            None => notes.push(format!("bank {number} ({}) is left out", bank.info().name)),
            Some(found) => {
                notes.extend(found.losses.iter().map(|loss| format!("bank {number}: {loss}")));
                ranges.push((number, files.len() + 1, files.len() + found.files.len()));
                files.extend(found.files);
            }
        }
    }
    let names = Numbered::parse(target);
    match files.len() {
        0 => bail!("{name} has nothing that a .{ending} file can hold; it holds{held}"),
        count @ 2.. if names.is_none() => bail!(Usage(format!(
            "{name} gives {count} files; name them as in name-%04d.{ending}, or choose with --bank"
        ))),
        _ => {}
    }
    // They count from 1, as AMOS counts images and samples.
    let path = |number: usize| names.as_ref().map_or(target.clone(), |it| it.path(number as u64));
    let mut output = Output::new([&args.input]);
    for (bytes, number) in files.iter().zip(1..) {
        output.write(&path(number), |file| Ok(file.write_all(bytes)?))?;
    }
    output.commit()?;
    names.iter().filter_map(|it| it.leftovers(files.len() as u64 + 1)).for_each(message::warn);
    notes.iter().for_each(|note| message::note(format_args!("{name}: {note}")));
    let line = |&(bank, first, last): &(u16, usize, usize)| match (path(first), path(last)) {
        (only, _) if first == last => format!("bank {bank}: {}\n", only.display()),
        (first, last) => format!("bank {bank}: {} to {}\n", first.display(), last.display()),
    };
    message::print(&ranges.iter().map(line).collect::<String>())
}
