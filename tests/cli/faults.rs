//! What goes wrong around an export: one line each, and nothing lost.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Child, Command, Output, Stdio};

use crate::support::{Folder, assert_mentions, eventually, failure};

const OLD: &[u8] = b"an earlier export";

/// A folder with a picture, and with a file `target` that a failed export must leave alone.
fn folder_with(target: &str) -> Folder {
    let folder = Folder::with(target, OLD);
    let noise =
        |x: u32, y: u32| (x * 320 + y).wrapping_pow(3).wrapping_mul(2_654_435_761).to_be_bytes()[0];
    image::RgbImage::from_fn(320, 256, |x, y| [noise(x, y); 3].into())
        .save(folder.path("in.png"))
        .unwrap();
    folder
}

#[track_caller]
fn assert_clean_failure(folder: &Folder, target: &str, output: &Output, code: i32, parts: &[&str]) {
    let message = failure(output, code);
    assert_mentions(&message, parts);
    assert_eq!(message.lines().count(), 1, "{message}");
    assert_eq!(folder.read(target), OLD);
    assert_eq!(folder.names(), ["in.png", target]);
}

/// A script in which `$0` is the binary.
fn shell(folder: &Folder, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_copperfall")]).current_dir(folder.path(""));
    shell
}

fn signal_once_begun(folder: &Folder, child: &Child, signal: &str) {
    eventually("the export has begun", || folder.path(&folder.names()[0]).read_dir().ok()?.next())
        .unwrap();
    let status = Command::new("kill").args([signal, &child.id().to_string()]).status();
    assert!(status.unwrap().success());
}

#[test]
fn a_disk_that_fills_up() {
    for target in ["out.png", "out.gif", "out.apng", "out.mp4", "out.webm"] {
        let folder = folder_with(target);
        // A limit on file size fails a write half way, as a full disk does.
        let script =
            format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" render in.png --frames 1 -o {target}");
        let output = shell(&folder, &script).output();
        assert_clean_failure(
            &folder,
            target,
            &output.unwrap(),
            1,
            &["cannot write", target, "too large"],
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn standard_output_on_a_full_disk() {
    let folder = folder_with("out");
    for arguments in ["render in.png --frames 1 -o -", "info in.png"] {
        let output =
            folder.command(arguments).stdout(fs::File::create("/dev/full").unwrap()).output();
        assert_clean_failure(&folder, "out", &output.unwrap(), 1, &["standard output", "No space"]);
    }
}

#[test]
fn a_pipe_that_closes() {
    let folder = folder_with("out");
    let mut command = folder.command("render in.png --frames 100000 -o -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert_clean_failure(
        &folder,
        "out",
        &child.wait_with_output().unwrap(),
        1,
        &["standard output", "Broken pipe"],
    );
}

#[test]
fn a_folder_that_cannot_be_written() {
    let folder = folder_with("out");
    // Unlike permissions, these stop the superuser too.
    for (target, cause) in [("absent/a.gif", "no such folder"), ("out/a.gif", "not a directory")] {
        let output = folder.command(&format!("render in.png -o {target}")).output().unwrap();
        assert_clean_failure(&folder, "out", &output, 1, &["cannot write", target, cause]);
    }
}

#[test]
fn an_interruption() {
    for (signal, code, target) in
        [("-INT", 130, "out.gif"), ("-INT", 130, "out.mp4"), ("-TERM", 143, "out-%d.png")]
    {
        let folder = folder_with(target);
        let mut command = folder.command(&format!("render in.png --frames 4000000000 -o {target}"));
        let child = command.stderr(Stdio::piped()).spawn().unwrap();
        signal_once_begun(&folder, &child, signal);
        assert_clean_failure(
            &folder,
            target,
            &child.wait_with_output().unwrap(),
            code,
            &["interrupted"],
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_that_closes_stops_an_export_except_under_nohup() {
    for (launcher, code) in [("env --default-signal=HUP", 129), ("nohup", 143)] {
        let folder = folder_with("out.gif");
        let script = format!("exec {launcher} \"$0\" render in.png --frames 4000000000 -o out.gif");
        let mut command = shell(&folder, &script);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let child = command.spawn().unwrap();
        signal_once_begun(&folder, &child, "-HUP");
        if launcher == "nohup" {
            signal_once_begun(&folder, &child, "-TERM");
        }
        let output = child.wait_with_output().unwrap();
        assert_clean_failure(&folder, "out.gif", &output, code, &["interrupted"]);
    }
}

#[test]
fn ffmpeg_missing_or_dying() {
    let (folder, tools) = (folder_with("out.mp4"), Folder::new());
    let export = || {
        folder
            .command("render in.png --frames 50 -o out.mp4")
            .env("PATH", tools.path(""))
            .output()
            .unwrap()
    };
    assert_clean_failure(&folder, "out.mp4", &export(), 1, &["out.mp4", "install ffmpeg"]);
    for (script, cause) in
        [("echo no encoder >&2; exit 1", "ffmpeg failed: no encoder"), ("kill -KILL $$", "SIGKILL")]
    {
        tools.write("ffmpeg", format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(tools.path("ffmpeg"), Permissions::from_mode(0o755)).unwrap();
        assert_clean_failure(&folder, "out.mp4", &export(), 1, &["out.mp4", cause]);
    }
}

#[test]
fn the_input_is_never_replaced_under_any_name() {
    let folder = folder_with("out");
    let original = folder.read("in.png");
    symlink("in.png", folder.path("link.png")).unwrap();
    fs::hard_link(folder.path("in.png"), folder.path("frame-1.png")).unwrap();
    for target in ["in.png", "./in.png", "link.png", "frame-%d.png --frames 3"] {
        assert_mentions(
            &folder.failure(&format!("render in.png --scale 2 -o {target}"), 1),
            &["it is the input"],
        );
    }
    assert_eq!(folder.read("in.png"), original);
    assert_eq!(folder.names(), ["frame-1.png", "in.png", "link.png", "out"]);
}

#[test]
fn a_frame_over_the_limit_is_refused() {
    let folder = folder_with("out.png");
    let output = folder.command("render in.png --scale 200 -o out.png").output().unwrap();
    assert_clean_failure(&folder, "out.png", &output, 1, &["64 million pixels"]);
}
