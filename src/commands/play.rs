//! `copperfall play`, which is also what the bare command does.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use player::host::Host;
use player::live::{Player, Playlist};
use player::source::FrameSource;
use player::source::program::Picker;

use crate::host::SaveAccess;
use crate::message::{self, Usage};
use crate::session::Recordings;
use crate::show::{self, Venue};
use crate::{open, options, playlist};

pub const EXAMPLES: &str = "\
Examples:
  copperfall play waterfall.iff             a cycling picture; press H for the keys
  copperfall play Game.AMOS --fullscreen --crt
  copperfall play pictures/ --every 10      each picture of a folder in turn
  copperfall play --screensaver             the built-in rain, until a key is pressed";

/// How long each file shows when the user gives no time, and none is there to press a key.
const USUAL_TURN: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    /// Programs, pictures, animations, disk images, archives or folders; several are a playlist [default: the
    /// built-in rain]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Go on to the next file after this long; 0 never does [default: 30 for a folder of pictures
    /// or a screen saver's playlist]
    #[arg(long, value_name = "SECONDS", value_parser = parse_turn, requires = "files")]
    every: Option<Duration>,
    /// Give it a monitor's scanlines, mask and glow
    #[arg(long)]
    crt: bool,
    /// Save a program's keys, mouse and joystick as a script for --input
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    show: show::Options,
    #[command(flatten)]
    source: options::Options,
}

pub fn run(mut args: Args) -> Result<()> {
    args.source.picture.is_live = true;
    if args.source.picture.max_loop.is_some() {
        let mistake = "--max-loop is for `copperfall render`; the window plays the true rates";
        return Err(Usage(mistake.into()).into());
    }
    let host = args.source.program.host(SaveAccess::ReadAndWrite);
    let entries = playlist::entries(&args.files, args.every.is_some(), &host)?;
    let has_album = entries != args.files;
    let (mut player, choice) = if has_album || entries.len() > 1 {
        (Player::of_list(Playlist::of(entries.clone(), args.source.for_player(), host))?, None)
    } else {
        args.open_one(host)?
    };
    let venue = match (Venue::find(&args.show), choice) {
        // With nowhere to pick from it, the list is the answer.
        (Err(_), Some(choice)) => return message::print(&format!("{choice}\n")),
        (venue, _) => venue,
    };
    let mut recordings = None;
    if let Some(path) = &args.record {
        player = player.recording()?;
        let inputs = entries.iter().chain(&args.source.program.input).cloned().collect();
        recordings = Some(Recordings::new(path, inputs)?);
    }
    let venue = venue?;
    let is_unattended = has_album || venue.is_screensaver && entries.len() > 1;
    let turn = args.every.or(is_unattended.then_some(USUAL_TURN));
    if let Some(turn) = turn.filter(|turn| !turn.is_zero()) {
        player = player.stepping_every(turn);
    }
    venue.show(player.with_crt(args.crt), recordings)
}

impl Args {
    /// Opens the only file, or the built-in rain. A disk of several programs also gives their list.
    fn open_one(&self, host: Host) -> Result<(Player, Option<String>)> {
        let path = self.files.first().map(PathBuf::as_path);
        let (source, choice): (Box<dyn FrameSource>, _) =
            match open::file_or_rain(path, &self.source, &host) {
                Ok(source) => (source, None),
                Err(error) => match error.downcast_ref() {
                    Some(choice @ player::Error::SeveralPrograms { names, .. }) => {
                        (Box::new(Picker::new(names.clone())), Some(choice.to_string()))
                    }
                    _ => return Err(error),
                },
            };
        let playlist = Playlist::new(path, self.source.for_player(), host);
        let player = Player::new(source, &playlist.title())?.with_playlist(playlist);
        Ok((if path.is_none() { player.tiled() } else { player }, choice))
    }
}

fn parse_turn(text: &str) -> Result<Duration> {
    let seconds: f64 = text.strip_suffix('s').unwrap_or(text).parse()?;
    ensure!(seconds >= 0.0, "give 0 seconds or more");
    Ok(Duration::try_from_secs_f64(seconds)?)
}
