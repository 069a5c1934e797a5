//! The channels on which a program has files open.

use amos_syntax::ast::PRINTER_CHANNEL;
use amos_syntax::latin1;
use amos_vm::{ErrorCode, Result, require, within};

use super::channel::{Channel, Mode};
use super::volume::Volume;
use super::{Files, Place, Port};

pub(super) const CHANNEL_COUNT: usize = 9;
/// The [handles](super::Handle) of extensions come after the channels.
pub(super) const HANDLE_COUNT: usize = 3;
/// And after those, the files that are open through AmigaDOS.
pub(super) const SYSTEM_HANDLE_COUNT: usize = 16;
const LAST_RECORD: usize = 65_500;
/// `Input #` gives up on a longer line.
const LONGEST_LINE: usize = 999;

pub(super) struct Channels {
    pub(super) open: [Option<Channel>; CHANNEL_COUNT + HANDLE_COUNT + SYSTEM_HANDLE_COUNT],
    /// The byte that ends a line, and whether another follows it.
    line_end: (u8, bool),
}

impl Default for Channels {
    fn default() -> Self {
        Self { open: Default::default(), line_end: (b'\r', true) }
    }
}

impl Channels {
    /// The open files that their volumes do not have yet, with what they hold so far.
    pub(super) fn drafts(&self) -> impl Iterator<Item = (&Place, &[u8])> {
        let drafts = self.open.iter().flatten().filter(|channel| channel.is_draft());
        drafts.map(|channel| (&channel.place, &channel.bytes[..]))
    }

    pub(super) fn draft_at(&self, place: &Place) -> Option<&[u8]> {
        self.drafts().find(|&(at, _)| at == place).map(|(_, bytes)| bytes)
    }

    fn slot(&mut self, number: i32) -> Result<&mut Option<Channel>> {
        Ok(&mut self.open[within(number, 1..=CHANNEL_COUNT)? - 1])
    }

    fn get(&mut self, number: i32) -> Result<&mut Channel> {
        let closed =
            || ErrorCode::FILE_NOT_OPENED.with(format_args!("no file is open as {number}"));
        self.slot(number)?.as_mut().ok_or_else(closed)
    }

    fn get_in(&mut self, number: i32, modes: &[Mode]) -> Result<&mut Channel> {
        let channel = self.get(number)?;
        require(modes.contains(&channel.mode), ErrorCode::FILE_TYPE_MISMATCH)?;
        Ok(channel)
    }

    /// A random-access channel, placed at a record, or at its end if that comes first.
    fn at_record(&mut self, number: i32, record: i32) -> Result<&mut Channel> {
        let index = within(record, 1..=LAST_RECORD)? - 1;
        let channel = self.get_in(number, &[Mode::Random])?;
        if channel.record_length == 0 {
            return Err(ErrorCode::I_O_ERROR.with("the file has no `Field`"));
        }
        channel.position = index.saturating_mul(channel.record_length).min(channel.bytes.len());
        Ok(channel)
    }
}

/// Works through all `results`: one file's failure must not keep the others from being saved.
fn first_error(results: impl Iterator<Item = Result>) -> Result {
    results.collect::<Vec<_>>().into_iter().collect()
}

impl Files {
    pub fn open(&mut self, number: i32, name: &[u8], mode: Mode) -> Result {
        let place = self.locate(name)?;
        require(self.channels.slot(number)?.is_none(), ErrorCode::FILE_ALREADY_OPENED)?;
        *self.channels.slot(number)? = Some(match Port::named(name) {
            Some(port) => Channel::to_port(self.port_place(port), port),
            None => self.connect(place, mode)?,
        });
        Ok(())
    }

    /// The port that a channel leads to, if it is no file.
    pub fn port(&mut self, channel: i32) -> Result<Option<Port>> {
        match channel {
            PRINTER_CHANNEL => Ok(Some(Port::Printer)),
            _ => Ok(self.channels.get(channel)?.port),
        }
    }

    pub(super) fn connect(&mut self, place: Place, mode: Mode) -> Result<Channel> {
        self.flush()?;
        self.check_unused(&place, |other| match mode {
            Mode::In => false,
            Mode::Out => true,
            Mode::Append | Mode::Random => other != Mode::In,
        })?;
        Ok(match mode {
            Mode::In => Channel::reader(place.clone(), self.read_at(&place)?),
            _ => Channel::writer(&mut self.volumes[place.volume], place, mode)?,
        })
    }

    /// Refuses a place that holds a file which is open in a mode that `conflicts`.
    pub(super) fn check_unused(&self, place: &Place, conflicts: impl Fn(Mode) -> bool) -> Result {
        let mut open = self.channels.open.iter().flatten();
        if open.any(|channel| conflicts(channel.mode) && channel.place.is_within(place)) {
            let volume = &self.volumes[place.volume];
            return Err(volume.error(ErrorCode::I_O_ERROR, &place.path, "it is in use"));
        }
        Ok(())
    }

    /// Saves what has been written to open files, apart from those that are being rewritten.
    pub fn flush(&mut self) -> Result {
        first_error(
            self.channels.open.iter_mut().flatten().map(|file| file.flush(&mut self.volumes)),
        )
        .and(self.save_spools())
    }

    pub fn close(&mut self, number: i32) -> Result {
        let channel = self.channels.slot(number)?.take();
        channel.ok_or(ErrorCode::FILE_NOT_OPENED)?.close(&mut self.volumes)
    }

    /// Closes AMOS's own channels, and leaves the handles of extensions open.
    pub fn close_channels(&mut self) -> Result {
        let open = self.channels.open[..CHANNEL_COUNT].iter_mut().filter_map(Option::take);
        first_error(open.map(|file| file.close(&mut self.volumes)))
    }

    pub fn close_all(&mut self) -> Result {
        self.end_all(Channel::close)
    }

    /// For a program that is stopped: what it was rewriting keeps its earlier version.
    pub fn abandon_all(&mut self) -> Result {
        self.end_all(Channel::abandon)
    }

    fn end_all(&mut self, end: fn(Channel, &mut [Volume]) -> Result) -> Result {
        let open = self.channels.open.iter_mut().filter_map(Option::take);
        first_error(open.map(|file| end(file, &mut self.volumes))).and(self.save_spools())
    }

    pub fn print(&mut self, channel: i32, bytes: &[u8]) -> Result {
        if let Some(port) = self.port(channel)? {
            return self.send(port, bytes);
        }
        self.channels.get_in(channel, &[Mode::Out, Mode::Append])?.write(&self.volumes, bytes)
    }

    /// Reads to the end of the line or to a comma, and drops what follows a NUL. If no comma can
    /// stop it, a NUL does.
    pub fn input(&mut self, channel: i32, stop_at_comma: bool) -> Result<Vec<u8>> {
        let (line_end, has_second_byte) = self.channels.line_end;
        let channel = self.channels.get_in(channel, &[Mode::In])?;
        let separator = if stop_at_comma { b',' } else { 0 };
        let mut text = Vec::new();
        let has_line_ended = loop {
            match channel.read(1)?[0] {
                byte if byte == separator => break false,
                byte if byte == line_end => break true,
                byte => text.push(byte),
            }
            require(text.len() <= LONGEST_LINE, ErrorCode::INPUT_TOO_LONG)?;
        };
        if has_line_ended && has_second_byte {
            channel.read(1)?;
        }
        Ok(latin1::until_nul(&text).into())
    }

    pub fn set_line_end(&mut self, byte: u8, has_second_byte: bool) {
        self.channels.line_end = (byte, has_second_byte);
    }

    /// Reads `count` bytes. Those beyond the end of the file are zero, but one must be before it.
    pub fn read_bytes(&mut self, channel: i32, count: usize) -> Result<Vec<u8>> {
        let mut bytes = self.channels.get_in(channel, &[Mode::In])?.read(count)?.to_vec();
        bytes.resize(count, 0);
        Ok(bytes)
    }

    pub fn length(&mut self, channel: i32) -> Result<usize> {
        Ok(self.channels.get(channel)?.bytes.len())
    }

    pub fn position(&mut self, channel: i32) -> Result<usize> {
        Ok(self.channels.get(channel)?.position)
    }

    pub fn seek(&mut self, channel: i32, position: i32) -> Result {
        let channel = self.channels.get(channel)?;
        let position = within(position, 0..)?;
        require(position <= channel.bytes.len(), ErrorCode::I_O_ERROR)?;
        channel.position = position;
        Ok(())
    }

    /// `Field`, which goes back to the start of the file, or closes it if its widths are bad.
    pub fn set_record_length(&mut self, number: i32, length: Option<usize>) -> Result {
        let channel = self.channels.get(number)?;
        let Some(length) = length else {
            self.close(number)?;
            return Err(ErrorCode::ILLEGAL_CALL.into());
        };
        (channel.record_length, channel.position) = (length, 0);
        Ok(())
    }

    pub fn get_record(&mut self, channel: i32, number: i32) -> Result<Vec<u8>> {
        let channel = self.channels.at_record(channel, number)?;
        let length = channel.record_length;
        let record = channel.read(length)?;
        require(record.len() == length, ErrorCode::END_OF_FILE)?;
        Ok(record.to_vec())
    }

    pub fn put_record(&mut self, channel: i32, number: i32, bytes: &[u8]) -> Result {
        self.channels.at_record(channel, number)?.write(&self.volumes, bytes)
    }
}
