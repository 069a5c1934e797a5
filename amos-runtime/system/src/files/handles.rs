//! Files that an extension or AmigaDOS has open for both reading and writing, beside AMOS's own channels.

use amos_vm::{ErrorCode, Result, require};

use super::Files;
use super::channel::{Channel, Mode};
use super::channels::{CHANNEL_COUNT, Channels, HANDLE_COUNT, SYSTEM_HANDLE_COUNT};

/// One of the places for such a file.
#[derive(Clone, Copy, Debug)]
pub struct Handle(usize);

impl Handle {
    /// They count from 1.
    pub fn numbered(number: i32) -> Option<Self> {
        let number = usize::try_from(number).ok().filter(|n| (1..=HANDLE_COUNT).contains(n))?;
        Some(Self(CHANNEL_COUNT + number - 1))
    }

    /// Those that are kept for AmigaDOS.
    pub fn of_system() -> impl Iterator<Item = Self> {
        (0..SYSTEM_HANDLE_COUNT).map(|index| Self(CHANNEL_COUNT + HANDLE_COUNT + index))
    }
}

/// All that one program has open, while another runs.
#[derive(Default)]
pub struct OpenFiles(Channels);

impl Files {
    /// Puts `others` in the place of the files that are open.
    pub fn exchange_open_files(&mut self, others: OpenFiles) -> OpenFiles {
        OpenFiles(std::mem::replace(&mut self.channels, others.0))
    }

    pub fn length_of_handle(&mut self, handle: Handle) -> Result<usize> {
        Ok(self.held(handle)?.bytes.len())
    }

    pub fn is_open(&self, handle: Handle) -> bool {
        self.channels.open[handle.0].is_some()
    }

    /// Opens a file that exists, or else a new and empty one.
    pub fn open_handle(&mut self, handle: Handle, name: &[u8], is_new: bool) -> Result {
        require(!self.is_open(handle), ErrorCode::FILE_ALREADY_OPENED)?;
        let (place, mode) = (self.locate(name)?, if is_new { Mode::Out } else { Mode::In });
        self.channels.open[handle.0] = Some(self.connect(place, mode)?);
        Ok(())
    }

    /// Closes the file, if there is one.
    pub fn close_handle(&mut self, handle: Handle) -> Result {
        self.channels.open[handle.0].take().map_or(Ok(()), |file| file.close(&mut self.volumes))
    }

    /// Reads up to `count` bytes, and none at the end of the file.
    pub fn read_handle(&mut self, handle: Handle, count: usize) -> Result<&[u8]> {
        Ok(self.held(handle)?.read(count).unwrap_or_default())
    }

    pub fn write_handle(&mut self, handle: Handle, bytes: &[u8]) -> Result {
        // Until now it was only read, and so could be shared.
        if let &mut Channel { mode: Mode::In, ref place, position, .. } = self.held(handle)? {
            let place = place.clone();
            let mut writer = self.connect(place, Mode::Random)?;
            writer.position = position.min(writer.bytes.len());
            self.channels.open[handle.0] = Some(writer);
        }
        let file = self.channels.open[handle.0].as_mut().ok_or(ErrorCode::FILE_NOT_OPENED)?;
        file.write(&self.volumes, bytes)
    }

    /// Moves to `position` if the file has it, and says where it then is.
    pub fn seek_handle(&mut self, handle: Handle, position: Option<usize>) -> Result<usize> {
        let file = self.held(handle)?;
        file.position = position.filter(|&to| to <= file.bytes.len()).unwrap_or(file.position);
        Ok(file.position)
    }

    fn held(&mut self, handle: Handle) -> Result<&mut Channel> {
        Ok(self.channels.open[handle.0].as_mut().ok_or(ErrorCode::FILE_NOT_OPENED)?)
    }
}
