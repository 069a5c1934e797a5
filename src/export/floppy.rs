//! `-o NAME.adf`: a floppy that boots an Amiga into a cycling picture.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use player::file::{InputFile, Kind};
use player::host::Host;
use player::source::{Span, picture};

use super::Options;
use crate::host::SaveAccess;
use crate::message::Usage;
use crate::open::{RAIN_PICTURE, RAIN_RANGE};
use crate::options;
use crate::output::Output;

const NO_PROGRAM: &str = "a floppy runs no program, so a program's options do not apply to it";

/// Whether the value of `-o` calls for a floppy.
pub fn is_named(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("adf"))
}

/// Saves a picture, or the built-in rain, as a floppy at `path`.
pub fn render(
    input: Option<&Path>,
    options: &options::Options,
    export: &Options,
    path: &Path,
) -> Result<()> {
    check(export, options.picture.blend)?;
    let host = options.program.host(SaveAccess::Read);
    let file = input.map(|input| host.read(input)).transpose()?;
    options.check(file.as_ref())?;
    let mut playing = options.picture.for_player();
    let file = match file {
        Some(file) if matches!(file.kind, Kind::Iff | Kind::Image) => file,
        Some(InputFile { path, kind, .. }) => {
            let (name, kind) = (path.display(), kind.describe());
            bail!(Usage(format!("a floppy shows a picture, and {name} is {kind}")));
        }
        None => {
            playing.ranges.0.push(RAIN_RANGE.parse().map_err(Usage)?);
            let rain = iff("the built-in rain", RAIN_PICTURE.to_vec());
            options.check(Some(&rain)).map_err(|_| Usage(NO_PROGRAM.into()))?;
            rain
        }
    };
    let span = Span { start: export.start.unwrap_or(0), frames: export.frames };
    save(&file, &playing, span, &host, path, input.as_slice())
}

/// Saves the ILBM file of a baked picture as a floppy at `path`.
pub fn bake(ilbm: Vec<u8>, export: &Options, path: &Path, inputs: &[&Path]) -> Result<()> {
    check(export, false)?;
    let host = options::program::Options::default().host(SaveAccess::Read);
    let (file, span) = (iff("the baked picture", ilbm), Span { start: 0, frames: None });
    save(&file, &picture::Options::default(), span, &host, path, inputs)
}

fn iff(name: &str, bytes: Vec<u8>) -> InputFile {
    InputFile { path: name.into(), kind: Kind::Iff, bytes }
}

/// Refuses the options that would change a frame, which the Amiga draws for itself.
fn check(options: &Options, blend: bool) -> Result<(), Usage> {
    // Each is named, so that a new one cannot be ignored unawares.
    let Options { start: _, frames: _, seconds, fps, size, fit: _, scale, crt } = options;
    let given = [
        ("--scale", scale.is_some()),
        ("--size", size.is_some()),
        ("--fps", fps.is_some()),
        ("--seconds", seconds.is_some()),
        ("--crt", *crt),
        ("--blend", blend),
    ];
    given.iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |(option, _)| {
        Err(Usage(format!("{option} does not apply to a floppy, which an Amiga 500 must show")))
    })
}

/// No file of `inputs` is ever replaced.
fn save(
    file: &InputFile,
    options: &picture::Options,
    span: Span,
    host: &Host,
    path: &Path,
    inputs: &[&Path],
) -> Result<()> {
    let adf = picture::to_floppy(file, options, span, host).map_err(|error| match error {
        player::Error::BeyondFloppy { .. } | player::Error::AnimationOnFloppy(_) => {
            anyhow!("{error}\nThis makes a picture that fits:\n  {}", remedy(&file.path))
        }
        other => other.into(),
    })?;
    let mut output = Output::new(inputs);
    output.write(path, |file| Ok(file.write_all(&adf)?))?;
    output.commit()
}

fn remedy(input: &Path) -> String {
    let stem = input.file_stem().unwrap_or_default().to_string_lossy();
    let [input, fitted] = [&*input.to_string_lossy(), &format!("{stem}-ocs.iff")].map(|name| {
        let name = if name.starts_with('-') { format!("./{name}") } else { name.into() };
        shlex::try_quote(&name).map_or_else(|_| "FILE".into(), String::from)
    });
    format!("copperfall convert {input} {fitted} --floppy")
}
