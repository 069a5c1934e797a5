//! The file whose ranges are edited, and the files that they are saved in.

use std::path::{Path, PathBuf};

use iff_ilbm::ColourRange;

use crate::error::{Error, Result};
use crate::file::InputFile;
use crate::host::{Host, Stamp};
use crate::picture::convert::{Conversion, Converted};
use crate::picture::ranges::Given;
use crate::picture::save::Format;
use crate::picture::{Loss, Opened};
use crate::source::picture;

/// The endings that hold ranges, in the order in which they are offered.
pub const ENDINGS: [&str; 3] = ["iff", "png", "gif"];

pub struct Document {
    /// As it was read, so that it can be saved even when the file has gone.
    file: InputFile,
    pub host: Host,
    /// The ranges as they were read or last saved.
    pub saved: Vec<ColourRange>,
    /// The last file that was saved, and its version then.
    copy: Option<(PathBuf, Option<Stamp>)>,
    /// How many of the picture's colours can cycle.
    pub registers: usize,
    /// A pointer, so that the encoders are linked only where a document is opened.
    encode: fn(&Self, &str, &[ColourRange]) -> Result<Draft>,
}

/// A file that is ready to be written.
pub struct Draft {
    pub path: PathBuf,
    pub losses: Vec<Loss>,
    bytes: Vec<u8>,
    ranges: Vec<ColourRange>,
}

impl Document {
    /// `None` unless the file is a picture with colours that can cycle.
    pub fn open(path: &Path, given: &Given, host: &Host) -> Option<Self> {
        let file = host.read(path).ok()?;
        let Opened { animation, .. } = picture::read(&file, host).ok()?.viewable().ok()?;
        let (saved, registers) =
            (given.stored(animation.first()).ok()?, animation.first().cycling_registers());
        let (host, encode) = (host.clone(), Self::encode);
        (registers > 1).then_some(Self { file, host, saved, copy: None, registers, encode })
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// Takes a later version of the file, and says whether its content is other than was known.
    pub fn update(&mut self, later: Self) -> bool {
        let is_new = later.file.bytes != self.file.bytes;
        if is_new {
            *self = Self { copy: self.copy.take(), ..later };
        }
        is_new
    }

    /// The name of the last copy, or else a free one.
    pub fn suggestion(&self) -> String {
        let folder = self.path().parent().unwrap_or(self.path());
        match &self.copy {
            Some((path, _)) => path.strip_prefix(folder).unwrap_or(path).display().to_string(),
            None => {
                let own = self.path().extension().unwrap_or_default();
                let ending = ENDINGS.into_iter().find(|ending| own.eq_ignore_ascii_case(ending));
                self.free_name("cycled", ending.unwrap_or(ENDINGS[0]))
            }
        }
    }

    /// The picture's own name with a `mark`, and a number if a file beside it has that name.
    pub fn free_name(&self, mark: &str, ending: &str) -> String {
        let stem = self.path().file_stem().unwrap_or_default().display();
        let mut names = (1..).map(|number: u32| match number {
            1 => format!("{stem}-{mark}.{ending}"),
            _ => format!("{stem}-{mark}-{number}.{ending}"),
        });
        let is_free =
            |name: &String| self.host.files.stamp(&self.path().with_file_name(name)).is_none();
        names.find(is_free).unwrap_or_default()
    }

    pub fn is_original(&self, path: &Path) -> bool {
        path == self.path() || self.host.files.is_same(path, self.path())
    }

    /// Whether writing `path` would replace anything but an untouched copy of our own.
    pub fn would_replace(&self, path: &Path) -> bool {
        let stamp = self.host.files.stamp(path);
        self.is_original(path) || stamp.is_some() && self.copy != Some((path.to_owned(), stamp))
    }

    /// The picture with `ranges`, for a `name` that is counted from the picture's folder.
    pub fn draft(&self, name: &str, ranges: &[ColourRange]) -> Result<Draft> {
        (self.encode)(self, name, ranges)
    }

    fn encode(&self, name: &str, ranges: &[ColourRange]) -> Result<Draft> {
        let path = self.path().with_file_name(name);
        let format = Format::of_ending(&path.extension().unwrap_or_default().to_string_lossy());
        let format = format.filter(|&format| format != Format::Jpeg).ok_or(Error::HoldsNoRanges)?;
        let conversion = Conversion {
            format,
            mode: Default::default(),
            for_floppy: false,
            ranges: Given::default(),
        };
        let mut opened = conversion.prepare(picture::read(&self.file, &self.host)?)?;
        *opened.animation.ranges_mut() = ranges.to_vec();
        let of_reading = opened.facts.losses.clone();
        let Converted { bytes, mut losses } = conversion.whole(opened)?;
        if let Some(&loss) = losses
            .iter()
            .find(|loss| matches!(loss, Loss::UnusualRanges | Loss::RangesWithoutPalette))
        {
            return Err(Error::WouldLose(loss));
        }
        losses.extend(of_reading);
        Ok(Draft { path, losses, bytes, ranges: ranges.to_vec() })
    }

    pub fn write(&mut self, draft: Draft) -> Result<()> {
        let Draft { path, losses, bytes, ranges } = draft;
        self.host.files.write(&path, &bytes)?;
        for loss in losses {
            self.host.observer.note(format!("{}: {loss}", path.display()));
        }
        if self.is_original(&path) {
            self.file.bytes = bytes;
        }
        let stamp = self.host.files.stamp(&path);
        (self.saved, self.copy) = (ranges, Some((path, stamp)));
        Ok(())
    }
}
