//! What the commands that handle banks share.

use std::path::Path;

use amos_runtime::banks::{BankInfo, Format, SavedBank, SavedPicture};

use crate::message::Usage;

/// The lone bank of the file at `path` with another number, if one is given.
pub fn renumbered(
    banks: Vec<SavedBank>,
    number: Option<u16>,
    path: &Path,
) -> Result<Vec<SavedBank>, Usage> {
    let Some(number) = number else {
        return Ok(banks);
    };
    let refuse = |why: &str| Usage(format!("{} cannot be bank {number}: {why}", path.display()));
    let [bank] = banks.try_into().map_err(|_| refuse("it holds several"))?;
    let why = "numbers start at 1, and bobs are always in 1 and icons in 2";
    Ok(vec![bank.numbered(number).ok_or_else(|| refuse(why))?])
}

/// Its number, kind and size, in a line.
pub fn summary(bank: &SavedBank) -> String {
    let BankInfo { number, name, length, .. } = bank.info();
    let contents = if let Some(set) = bank.images() {
        format!(", {} in {} colours", counted(set.images.len(), "image"), 1 << set.depth())
    } else if let Some(samples) = bank.samples() {
        format!(", {}", counted(samples.len(), "sample"))
    } else if let Some(SavedPicture { format, .. }) = SavedPicture::in_bank(bank) {
        let Format { width, height, depth, mode } = format;
        let colours = if mode.ham { "HAM".into() } else { format!("{} colours", 1 << depth) };
        let hires = if mode.hires { ", hires" } else { "" };
        let laced = if mode.laced { ", interlaced" } else { "" };
        format!(", {width}x{height} in {colours}{hires}{laced}")
    } else {
        String::new()
    };
    format!("{number}: {name}, {length} bytes{contents}")
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
