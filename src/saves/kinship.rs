//! Recognises a program that has saved in another place.

use std::io;
use std::path::{Path, PathBuf};

use super::home::{Home, Stamp};
use super::record::{Record, Writer};

/// How a program here relates to one that has saved elsewhere, from the weakest claim up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    /// That one is still there, and this was copied from it after it had saved.
    Copied,
    /// That one is gone, and this has its contents or most of its lines.
    Restored,
    /// This is the very same file.
    Moved,
    /// The same file, back where it has saved before.
    Returned,
}

/// A save folder to take saves from.
pub struct Ancestor {
    pub folder: PathBuf,
    record: Record,
    pub kinship: Kinship,
    /// The program here that has the claim, with the key that it had there.
    pub heir: Writer,
}

/// Of `others`, the saves that belong most to `program`, or to its folder if that has none yet.
pub fn nearest(
    others: Vec<(PathBuf, Record)>,
    here: &Record,
    has_saves: bool,
    program: &Writer,
) -> Option<Ancestor> {
    let mut claims = Vec::new();
    for (folder, record) in &others {
        for writer in &record.programs {
            let is_beside = !has_saves && writer.name != program.name;
            let beside =
                is_beside.then(|| Writer::read(&here.home.path.join(&writer.name))).flatten();
            for heir in [program].into_iter().chain(&beside) {
                // Of two programs with the same contents, each is its own heir.
                let is_own = |own: &Writer| own.name == heir.name && own.checksum == heir.checksum;
                if !is_own(writer) && record.programs.iter().any(is_own) {
                    continue;
                }
                let claim = Claim { folder, record, writer, here, has_saves, heir };
                claims.extend(claim.kinship().map(|kinship| Ancestor {
                    folder: folder.clone(),
                    record: record.clone(),
                    kinship,
                    heir: Writer { key: writer.key.clone(), ..heir.clone() },
                }));
            }
        }
    }
    claims.into_iter().max_by_key(|Ancestor { record, kinship, .. }| {
        (!record.is_superseded, *kinship, record.home.path == here.home.path, record.used)
    })
}

/// That `heir`, which is in the home of `here`, is the `writer` of the saves in `folder`.
struct Claim<'a> {
    folder: &'a Path,
    record: &'a Record,
    writer: &'a Writer,
    here: &'a Record,
    has_saves: bool,
    heir: &'a Writer,
}

impl Claim<'_> {
    fn kinship(&self) -> Option<Kinship> {
        let Self { record, writer, here, heir, .. } = *self;
        let (is_same_file, is_equal) =
            (heir.stamp.is(writer.stamp), heir.checksum == writer.checksum);
        if !is_same_file && !is_equal && heir.name != writer.name {
            return None;
        }
        let is_known = here.entry_of(heir).is_some();
        let is_new = !is_known && !record.heirs.iter().any(|home| home.is(&here.home));
        let there = record.home.look_up();
        let left = there.as_ref().and_then(|home| Writer::read(&home.file(&writer.name)));
        match there.zip(left) {
            Some((there, left)) => {
                let is_copy = is_new
                    && !self.has_saves
                    && (is_equal || heir.checksum == left.checksum)
                    && self.is_younger_than_the_saves()
                    && here.home.is_mostly_in(&there, &heir.name);
                is_copy.then_some(Kinship::Copied)
            }
            None if is_same_file => Some(if is_known { Kinship::Returned } else { Kinship::Moved }),
            None => {
                let is_alike = is_equal || !self.has_saves && heir.is_version_of(writer);
                (is_new && is_alike).then_some(Kinship::Restored)
            }
        }
    }

    fn is_younger_than_the_saves(&self) -> bool {
        self.heir
            .stamp
            .born
            .zip(Stamp::of(self.folder).born)
            .is_none_or(|(heir, saves)| heir >= saves)
    }
}

impl Ancestor {
    /// Enters the programs that have come along in the record of their new home.
    pub fn pass_on_programs(&self, here: &mut Record, running: &Writer) {
        here.enrol(&self.heir);
        for writer in &self.record.programs {
            let present = if writer.name == running.name {
                Some(running.clone())
            } else {
                Writer::read(&here.home.path.join(&writer.name))
            };
            if let Some(present) = present
                && !here.programs.iter().any(|known| known.name == present.name)
            {
                here.enrol(&Writer { key: writer.key.clone(), ..present });
            }
        }
        here.used = here.used.max(self.record.used);
        here.is_superseded = false;
    }

    /// Records that `home` has had its copy.
    pub fn hand_over(&mut self, home: &Home) -> io::Result<()> {
        let record = &mut self.record;
        if !record.heirs.contains(home) {
            record.heirs.push(home.clone());
        }
        if self.kinship != Kinship::Copied {
            // The files that have moved answer to their new record from now on.
            for writer in &mut record.programs {
                let moved = [self.heir.stamp, Stamp::of(&home.file(&writer.name))];
                if moved.contains(&writer.stamp) {
                    writer.stamp = Stamp::default();
                }
            }
            record.is_superseded = record.home.look_up().is_none();
        }
        record.write(&self.folder)
    }
}
