//! Encodes a video's sound into a file of its own, in step with its frames.

use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};

use super::Input;
use super::container::{Container, first_that_works, rehearse};
use super::process::{self, Process, options};

const RATE: u32 = ocs::SAMPLE_RATE;
const SAMPLE_BYTES: u64 = 2;
/// How many frames the sound may lag behind the picture.
const BACKLOG: usize = 256;

/// Where a video's sound comes from.
pub enum SoundFrom {
    /// The samples that come with the frames. If all are silent, there is no track.
    Samples,
    /// Another video, from so many seconds on.
    Video(PathBuf, f64),
}

/// What goes with a frame.
struct Stretch {
    samples: Vec<[i16; 2]>,
    /// When the frame ends, in seconds.
    end: f64,
}

/// A thread that feeds an encoder. Dropping it waits for that to end.
pub struct SoundTrack {
    stretches: Option<SyncSender<Stretch>>,
    thread: Option<JoinHandle<Result<Option<PathBuf>>>>,
}

impl SoundTrack {
    pub fn start(path: PathBuf, container: Container, from: SoundFrom) -> Result<Self> {
        let (sender, stretches) = sync_channel(BACKLOG);
        let thread = thread::Builder::new().spawn(move || {
            let file = SoundFile { path, container };
            let has_sound = match from {
                SoundFrom::Samples => file.take_samples(&stretches),
                SoundFrom::Video(video, start) => file.take_track(&video, start, &stretches),
            };
            Ok(has_sound?.then_some(file.path))
        })?;
        Ok(Self { stretches: Some(sender), thread: Some(thread) })
    }

    /// Goes on to the moment `end`, with these samples if it takes any.
    pub fn push(&self, samples: &[[i16; 2]], end: f64) {
        if let Some(stretches) = &self.stretches {
            // If the thread has ended, `finish` says why.
            _ = stretches.send(Stretch { samples: samples.into(), end });
        }
    }

    /// The file, unless there is no sound.
    pub(super) fn finish(mut self) -> Result<Option<PathBuf>> {
        self.join()
    }

    fn join(&mut self) -> Result<Option<PathBuf>> {
        self.stretches = None;
        let outcome = self.thread.take().map_or(Ok(Ok(None)), JoinHandle::join);
        outcome.map_err(|_| anyhow!("the sound was not encoded"))?
    }
}

impl Drop for SoundTrack {
    fn drop(&mut self) {
        // Only an export that has failed already gets here with a thread.
        _ = self.join();
    }
}

struct SoundFile {
    path: PathBuf,
    container: Container,
}

impl SoundFile {
    /// `false` if none was heard.
    fn take_samples(&self, stretches: &Receiver<Stretch>) -> Result<bool> {
        let mut stretches = stretches.iter().map(|stretch| stretch.samples.into_flattened());
        let mut silence = 0;
        let Some(first) = stretches.find(|samples| {
            let is_heard = samples.iter().any(|&sample| sample != 0);
            silence += if is_heard { 0 } else { samples.len() as u64 };
            is_heard
        }) else {
            return Ok(false);
        };
        self.encode(2, |pipe| {
            io::copy(&mut io::repeat(0).take(silence * SAMPLE_BYTES), pipe)?;
            let mut samples = [first].into_iter().chain(stretches).flatten();
            samples.try_for_each(|sample| pipe.write_all(&sample.to_le_bytes()))
        })?;
        Ok(true)
    }

    /// A separate ffmpeg decodes, because it must pass over damage that `-xerror` would stop at.
    fn take_track(&self, video: &Path, start: f64, stretches: &Receiver<Stretch>) -> Result<bool> {
        let input = Input::probe(video)?;
        let Some(track) = input.stream.sound else {
            return Ok(false);
        };
        let channels = self.container.sound_channels(track.channels);
        // Silence fills a late start and any gap, so that a sample's place is its time.
        let filters = format!(
            "aresample={RATE}:async=1:first_pts=0,apad,atrim={start:.6},asetpts=PTS-STARTPTS"
        );
        let mut command = input.command("")?;
        options(&mut command, &format!("-map 0:{} -af {filters}", track.index));
        options(&mut command, &format!("{} pipe:1", raw_sound(channels))).stdout(Stdio::piped());
        input.keep_in_step_with(input.stream.index, &mut command);
        let mut decoder = Process::spawn(&mut command)?;
        let (mut samples, mut wanted, mut copied) = (decoder.take_output()?, 0, 0);
        self.encode(channels, |pipe| {
            stretches.iter().try_for_each(|Stretch { end, .. }| {
                wanted =
                    (end * f64::from(RATE)).round() as u64 * u64::from(channels) * SAMPLE_BYTES;
                copied += io::copy(&mut (&mut samples).take(wanted - copied), pipe)?;
                Ok(())
            })
        })?;
        // The padding has no end, so the decoder stops only if it fails.
        if copied < wanted {
            let unreadable = || format!("cannot read the sound of {}", video.display());
            decoder.finish().with_context(unreadable)?;
        }
        Ok(copied > 0)
    }

    fn encode(
        &self,
        channels: u8,
        feed: impl FnOnce(&mut BufWriter<ChildStdin>) -> io::Result<()>,
    ) -> Result<()> {
        let command = |codec: &str| {
            let mut command = process::command("ffmpeg");
            options(&mut command, &format!("{} -i pipe:0 {codec}", raw_sound(channels)));
            command
        };
        let codec = first_that_works(self.container.sound_codecs(), |codec| {
            rehearse(&mut command(codec), 4096 * usize::from(channels))
        })?;
        let mut command = command(codec);
        options(&mut command, &format!("-b:a {}k", self.container.sound_kilobits(channels)));
        options(&mut command, self.container.file_options()).arg(process::file(&self.path));
        let mut encoder = Process::spawn(command.stdin(Stdio::piped()))?;
        let mut pipe = BufWriter::new(encoder.child.stdin.take().context("ffmpeg has no input")?);
        let fed = feed(&mut pipe).and_then(|()| pipe.flush());
        drop(pipe);
        // If it has stopped reading, its exit status says why.
        encoder.finish()?;
        Ok(fed?)
    }
}

/// 16 bits, low byte first.
fn raw_sound(channels: u8) -> String {
    format!("-f s16le -ar {RATE} -ac {channels}")
}
