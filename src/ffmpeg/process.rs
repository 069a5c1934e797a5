//! Starts a program, feeds it, and hears why it failed.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, bail};

/// A quiet command for `ffmpeg` or `ffprobe` that can open only plain files and pipes.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.args(["-v", "error", "-protocol_whitelist", "file,pipe"]);
    command.stdin(Stdio::null()).stdout(Stdio::null());
    // Ctrl-C must reach only us, or ffmpeg's death would be reported as a fault.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

/// Adds arguments of our own, which are split at spaces.
pub fn options<'a>(command: &'a mut Command, words: &str) -> &'a mut Command {
    command.args(words.split_whitespace())
}

/// A path as an argument that cannot be taken for an option or a protocol.
pub fn file(path: &Path) -> OsString {
    let mut argument = OsString::from("file:");
    argument.push(path);
    argument
}

/// Runs a command to its end, and gives what it printed.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    Process::spawn(command.stdout(Stdio::piped()))?.read_to_end()
}

/// The same for a command that reads `input`.
pub fn output_from(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    let mut process = Process::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
    let mut pipe = process.child.stdin.take().context("ffmpeg has no input")?;
    thread::scope(|scope| {
        // If it stops reading, its exit status says why.
        scope.spawn(move || pipe.write_all(input));
        process.read_to_end()
    })
}

#[derive(Debug, thiserror::Error)]
#[error("this needs the {0} program, which was not found; install ffmpeg")]
pub struct NotInstalled(String);

/// A running command, which is stopped when dropped.
pub struct Process {
    pub child: Child,
    name: String,
    /// Kept in memory, since a full disk is among the things to complain of.
    complaint: Option<JoinHandle<Option<String>>>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Result<Self> {
        let name = command.get_program().display().to_string();
        let child = command.stderr(Stdio::piped()).spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => NotInstalled(name.clone()).into(),
            _ => anyhow!("cannot start {name}: {error}"),
        })?;
        let mut process = Self { child, name, complaint: None };
        let log = process.child.stderr.take();
        process.complaint = Some(thread::Builder::new().spawn(|| first_line(log?))?);
        Ok(process)
    }

    /// Lets a frame cross in a few turns and not in a hundred. A refusal costs only time.
    pub fn widen_pipes(&self) {
        #[cfg(target_os = "linux")]
        {
            use std::os::fd::AsFd;
            let Child { stdin, stdout, .. } = &self.child;
            for pipe in stdin.iter().map(AsFd::as_fd).chain(stdout.iter().map(AsFd::as_fd)) {
                _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
            }
        }
    }

    pub fn take_output(&mut self) -> Result<ChildStdout> {
        self.child.stdout.take().context("ffmpeg has no output")
    }

    fn read_to_end(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.take_output()?.read_to_end(&mut bytes)?;
        self.finish().map(|()| bytes)
    }

    /// Closes the command's input and waits for it. A failure carries its first complaint.
    pub fn finish(&mut self) -> Result<()> {
        let status = self.child.wait()?;
        if status.success() {
            return Ok(());
        }
        match self.complaint.take().and_then(|reader| reader.join().ok()?) {
            Some(complaint) => bail!("{} failed: {complaint}", self.name),
            None => bail!("{} failed ({status})", self.name),
        }
    }
}

/// Reads on to the end, since a full pipe would stall the command.
fn first_line(log: ChildStderr) -> Option<String> {
    let (mut log, mut line) = (BufReader::new(log), Vec::new());
    log.read_until(b'\n', &mut line).ok()?;
    io::copy(&mut log, &mut io::sink()).ok()?;
    String::from_utf8_lossy(&line).lines().next().map(String::from)
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
