//! An open file. It is held in memory, and this decides when its changes reach the volume.

use amos_vm::{ErrorCode, Result, require};

use super::places::Place;
use super::ports::Port;
use super::store::{overwrite, part_of};
use super::volume::Volume;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    In,
    Out,
    Append,
    Random,
}

/// What the volume has at the channel's place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stored {
    /// No file, until there is something to put in it.
    Nothing,
    /// The version that `Open Out` is to replace, which stays until the file is closed.
    Earlier,
    /// This file, less its patches.
    This,
}

/// A write that has yet to be saved.
struct Patch {
    offset: usize,
    /// What it wrote over, which is shorter where the file has grown.
    before: Vec<u8>,
    after: Vec<u8>,
}

pub(super) struct Channel {
    pub(super) place: Place,
    pub(super) mode: Mode,
    /// A port's channel is an empty one for reading, whose output goes there.
    pub(super) port: Option<Port>,
    pub(super) bytes: Vec<u8>,
    pub(super) position: usize,
    pub(super) record_length: usize,
    stored: Stored,
    patches: Vec<Patch>,
    /// The room that the file takes on the volume already.
    saved_size: u64,
    /// A write has been refused, so the file is not what the program meant.
    has_gap: bool,
}

impl Channel {
    /// For reading `bytes`.
    pub(super) fn reader(place: Place, bytes: Vec<u8>) -> Self {
        Self {
            place,
            mode: Mode::In,
            port: None,
            bytes,
            position: 0,
            record_length: 0,
            stored: Stored::This,
            patches: Vec::new(),
            saved_size: 0,
            has_gap: false,
        }
    }

    pub(super) fn to_port(place: Place, port: Port) -> Self {
        Self { port: Some(port), ..Self::reader(place, Vec::new()) }
    }

    pub(super) fn writer(volume: &mut Volume, place: Place, mode: Mode) -> Result<Self> {
        let (stored, bytes) = match volume.find(&place.path) {
            None => (Stored::Nothing, Vec::new()),
            Some(_) if mode == Mode::Out => (Stored::Earlier, Vec::new()),
            Some(_) if mode == Mode::Append => (Stored::This, volume.read_to_append(&place.path)?),
            Some(_) => (Stored::This, volume.read(&place.path)?),
        };
        if stored != Stored::This {
            volume.check_writable(&place.path, 0)?;
        }
        let position = if mode == Mode::Append { bytes.len() } else { 0 };
        let saved_size = volume.saved_size(&place.path);
        Ok(Self { mode, stored, position, saved_size, ..Self::reader(place, bytes) })
    }

    /// Whether the program must be shown this, since the volume has another version or none.
    pub(super) fn is_draft(&self) -> bool {
        self.stored != Stored::This
    }

    pub(super) fn read(&mut self, count: usize) -> Result<&[u8]> {
        require(self.position < self.bytes.len(), ErrorCode::END_OF_FILE)?;
        let bytes = part_of(&self.bytes, self.position, count);
        self.position += bytes.len();
        Ok(bytes)
    }

    pub(super) fn write(&mut self, volumes: &[Volume], bytes: &[u8]) -> Result {
        let (offset, end) = (self.position, self.position + bytes.len());
        let growth = (end.max(self.bytes.len()) as u64).saturating_sub(self.saved_size);
        volumes[self.place.volume].check_room(growth).inspect_err(|_| self.has_gap = true)?;
        let before = part_of(&self.bytes, offset, bytes.len());
        match self.patches.last_mut() {
            _ if self.stored == Stored::Earlier || bytes.is_empty() => {}
            Some(last) if last.offset + last.after.len() == offset => {
                last.before.extend(before);
                last.after.extend(bytes);
            }
            _ => self.patches.push(Patch { offset, before: before.into(), after: bytes.into() }),
        }
        overwrite(&mut self.bytes, offset, bytes);
        self.position = end;
        Ok(())
    }

    /// Saves what has been written, unless that would replace an earlier version.
    pub(super) fn flush(&mut self, volumes: &mut [Volume]) -> Result {
        if self.patches.is_empty() {
            return Ok(());
        }
        let (volume, path) = (&mut volumes[self.place.volume], &self.place.path);
        for Patch { offset, before, after } in std::mem::take(&mut self.patches) {
            if self.mode == Mode::Append && before.is_empty() {
                volume.append(path, &after)?;
            } else if self.stored == Stored::Nothing
                || !volume.patch(path, offset, &before, &after)?
            {
                volume.write(path, &self.bytes)?;
                break;
            }
        }
        (self.stored, self.saved_size) = (Stored::This, self.bytes.len() as u64);
        Ok(())
    }

    pub(super) fn close(mut self, volumes: &mut [Volume]) -> Result {
        self.flush(volumes)?;
        let (volume, path) = (&mut volumes[self.place.volume], &self.place.path);
        match (self.stored, self.mode) {
            (_, Mode::In) => {}
            (Stored::This, Mode::Append) => volume.know_appended(path, self.bytes),
            (Stored::This, _) => volume.know(path, &self.bytes),
            // The program has had the error, and a part must not replace the whole.
            (Stored::Earlier, _) if self.has_gap => {}
            (Stored::Nothing, Mode::Append) => volume.append(path, &self.bytes)?,
            _ => volume.write(path, &self.bytes)?,
        }
        Ok(())
    }

    /// For a program that is stopped before it has closed the file.
    pub(super) fn abandon(mut self, volumes: &mut [Volume]) -> Result {
        if self.stored == Stored::Earlier && !self.has_gap && !self.bytes.is_empty() {
            return volumes[self.place.volume].keep_unfinished(&self.place.path, &self.bytes);
        }
        self.flush(volumes)
    }
}
