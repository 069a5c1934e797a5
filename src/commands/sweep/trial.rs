//! One program's run in a sweep.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use amos_runtime::{Problem, Status};
use anyhow::Result;
use cpu_time::ThreadTime;
use player::frame::FrameBuf;
use player::rate::Rate;
use player::script::Script;
use player::source::FrameSource;
use player::source::program::{Launch, Playback};

use super::Args;
use crate::host::SaveAccess;

const FRAMES_BETWEEN_INPUTS: usize = 25;
/// What gets most programs past a title, a question or a menu. They are used in turn.
const INPUTS: [&str; 14] = [
    "key Space",
    "mouse 288 150",
    "click",
    "key Return",
    "joy fire",
    "joy right",
    "joy up left",
    "joy",
    "key 1",
    "key Return",
    "mouse 200 100",
    "click",
    "click right",
    "key y",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Still going at the last frame.
    #[default]
    Ran,
    Ended,
    /// Stopped by an AMOS error.
    Error,
    Unsupported,
    /// Could not be read, or failed AMOS's Test.
    Refused,
    /// A fault in Copperfall itself.
    Crashed,
}

impl Outcome {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn is_good(self) -> bool {
        matches!(self, Self::Ran | Self::Ended)
    }
}

#[derive(Default)]
pub struct Trial {
    pub outcome: Outcome,
    pub detail: String,
    /// How many frames the program was running for.
    pub frames: u64,
    /// Emulated time over CPU time, with every frame and its sound made.
    pub speed: f64,
    pub photo: Option<FrameBuf>,
    pub last: Option<FrameBuf>,
}

impl Trial {
    pub fn run(path: &Path, args: &Args) -> Self {
        let (mut trial, began) = (Self::default(), ThreadTime::now());
        match catch_unwind(AssertUnwindSafe(|| trial.play(path, args))) {
            Ok(Ok(())) => {}
            Ok(Err(error)) => (trial.outcome, trial.detail) = classify(&error),
            Err(_) => trial.outcome = Outcome::Crashed,
        }
        trial.speed = Rate::PAL.time_of(trial.frames) / began.elapsed().as_secs_f64();
        trial
    }

    fn play(&mut self, path: &Path, args: &Args) -> Result<()> {
        let host = args.options.host(SaveAccess::None);
        let mut launch = Launch::from_file(&host.read(path)?, &args.options.for_player(), &host)?;
        if args.options.input.is_none() {
            launch.script = built_in_script(args.photo, args.frames)?;
        }
        let mut playback = Playback::new(launch, args.options.view)?;
        playback.want_samples();
        let mut result = Ok(true);
        while self.frames < args.frames && self.outcome == Outcome::Ran && result.is_ok() {
            result = playback.advance();
            if self.frames == args.photo {
                self.photo = Some(playback.frame().to_buf());
            }
            self.frames += 1;
            if playback.run().runtime.status() == Status::Ended {
                self.outcome = Outcome::Ended;
            }
        }
        if self.outcome == Outcome::Ended {
            // Its last drawing, and a new copper list, show only in the frames that follow.
            playback.skip(2)?;
        }
        self.photo.get_or_insert_with(|| playback.frame().to_buf());
        self.last = Some(playback.frame().to_buf());
        Ok(result.map(drop)?)
    }
}

fn built_in_script(after: u64, end: u64) -> Result<Script, player::script::Error> {
    let frames = (after.saturating_add(1)..end).step_by(FRAMES_BETWEEN_INPUTS);
    Script::parse(
        &frames
            .zip(INPUTS.iter().cycle())
            .map(|(frame, input)| format!("{frame} {input}\n"))
            .collect::<String>(),
    )
}

fn classify(error: &anyhow::Error) -> (Outcome, String) {
    let Some(player::Error::Program { fault, .. }) = error.downcast_ref() else {
        return (Outcome::Refused, format!("{error:#}"));
    };
    let outcome = match fault.problem {
        Problem::Test(_) => Outcome::Refused,
        Problem::Run { .. } | Problem::Crash(_) => Outcome::Error,
        Problem::Unsupported(_) => Outcome::Unsupported,
    };
    (outcome, format!("{fault} | {}", fault.text.trim()))
}
