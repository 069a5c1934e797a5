//! `copperfall rain`.

mod backdrop;
mod look;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use art::{Control, Look, Preset, Setting};
use player::export::Fit;
use player::host::Watch;
use player::live::Player;
use player::source::rain::{Backdrop, Focus, Rain, Sizing};
use player::work::{RainRecipe, Spelled, Work};

use crate::export::{self, Target, floppy, page};
use crate::ffmpeg::Request;
use crate::host;
use crate::message::{self, Usage};
use crate::observer::Stderr;
use crate::output::Output;
use crate::show::{self, Venue};

const EXAMPLES: &str = "\
Examples:
  copperfall rain photo.jpg --preset code-portrait     a live window; press H for the keys
  copperfall rain clip.mp4 --amount 0s=0,2s=1 -o dissolve.mp4
  copperfall rain --preset digital-rain --size 640x360 --loop 4 -o wallpaper.gif
  copperfall rain photo.jpg --text \"WAKE UP\" -o portrait.iff    for an Amiga, with portrait.asc";

const BAKED_ENDINGS: [&str; 3] = ["iff", "ilbm", "lbm"];

/// Let glowing code rain down a picture or video, or bake it for a real Amiga
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A picture or a video [default: pure rain]
    #[arg(value_name = "IN")]
    input: Option<PathBuf>,
    /// A .png, name-%04d.png, .gif, .apng, .webp, .mp4 or .webm file; .iff or .adf to bake; .html for a
    /// page that plays it; - for
    /// PPM frames on stdout [default: a window, or the terminal]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// What a crop keeps in view: subject, center, or a point such as 50%,25%
    #[arg(long, value_name = "X,Y", default_value = "subject")]
    focus: Focus,
    /// Repeat seamlessly after this long
    #[arg(long = "loop", value_name = "SECONDS", value_parser = export::parse_seconds)]
    loop_seconds: Option<f64>,
    /// Decides each column's drops and each cell's characters
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// When baking, replace a different listing of the same name
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    export: export::Options,
    #[command(flatten)]
    show: show::Options,
    #[command(flatten)]
    look: look::Options,
}

pub fn run(args: &Args) -> Result<()> {
    let is_baked = |path: &Path| {
        let ending = path.extension().unwrap_or_default();
        BAKED_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
    };
    match &args.output {
        Some(path) if is_baked(path) || floppy::is_named(path) => args.bake(path),
        Some(path) if page::is_named(path) => args.share(path),
        Some(path) => args.export(&Target::parse(path)?),
        None => args.show(),
    }
}

impl Args {
    fn export(&self, target: &Target) -> Result<()> {
        let look = self.look.resolve(self.default_look())?;
        let sizing = match target {
            Target::Stdout | Target::Png(_) | Target::Sequence(_) => Sizing::Own,
            _ => Sizing::Playable,
        };
        let backdrop = self.backdrop(sizing, Some(&look))?;
        // Rain on a still can close its loop at any length.
        let is_free = matches!(backdrop, Backdrop::Still(_)) && look.last_keyframe() == 0.0;
        let loop_seconds = self.loop_seconds.or(self.export.seconds.filter(|_| is_free));
        let mut rain = Rain::new(backdrop, look, self.seed, loop_seconds, Rc::new(Stderr));
        export::run(&mut rain, target, &self.export, &self.inputs())
    }

    fn show(&self) -> Result<()> {
        let (options, default) = (self.look.clone(), self.default_look());
        let read_look = move || options.resolve(default.clone());
        // Before the look is read, so that no change is missed.
        let watch = self.look.file().map(|path| Watch::new(host::plain().files, path));
        let (look, backdrop) = (read_look()?, self.backdrop(Sizing::ForWindow, None)?);
        let rain = Rain::new(backdrop, look, self.seed, self.loop_seconds, Rc::new(Stderr));
        let mut rain = rain.live_from(self.start());
        if let Some(watch) = watch {
            rain = rain.following(watch, move || read_look().map_err(player::Error::host));
        }
        let venue = Venue::find(&self.show)?;
        // In a window of its own, a picture keeps its shape.
        let has_no_shape =
            self.export.size.is_none() && (self.input.is_none() || venue.is_screensaver);
        if has_no_shape || venue.is_terminal() {
            let (input, request) = (self.input.clone(), self.request(Sizing::ForWindow, None));
            rain = rain.filling(move |sizing| {
                let request = Request { sizing, ..request };
                backdrop::open(input.as_deref(), request).map_err(player::Error::host)
            });
        }
        if venue.is_terminal() && self.export.crt {
            message::warn("--crt does not apply to a terminal's characters");
        }
        venue.show(Player::new(Box::new(rain), "Rain")?.with_crt(self.export.crt), None)
    }

    fn bake(&self, path: &Path) -> Result<()> {
        let look = self.look.resolve(Preset::DigitalRain.look())?;
        ensure!(!self.export.crt, Usage("--crt does not apply to a baked picture".into()));
        let is_unused = |setting: &Setting| match setting {
            Setting::Number(control) => !art::BAKED_CONTROLS.contains(control),
            other => matches!(other, Setting::Dissolve | Setting::EmptyStart),
        };
        for setting in self.look.given().filter(is_unused) {
            message::warn(format_args!("--{} does not apply to a baked picture", setting.name()));
        }
        let start = self.start();
        let mut backdrop = self.backdrop(Sizing::Own, Some(&Preset::Plain.look()))?;
        let picture = backdrop.picture(start)?;
        let picture = picture.with_context(|| format!("the input ends before frame {start}"))?;
        let baked = art::bake(picture, &look, self.seed)?;
        if floppy::is_named(path) {
            return floppy::bake(baked.to_ilbm(), &self.export, path, &self.inputs());
        }

        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let listing = art::listing(&baked, &name).map_err(|error| Usage(error.to_string()))?;
        let listing_path = path.with_extension("asc");
        let mut output = Output::new(self.inputs());
        output.write(path, |file| Ok(file.write_all(&baked.to_ilbm())?))?;
        if !std::fs::read(&listing_path).is_ok_and(|old| old == listing.as_bytes()) {
            ensure!(
                self.force || listing_path.symlink_metadata().is_err(),
                "{} exists already; choose another name, or give --force to replace it",
                listing_path.display()
            );
            output.write(&listing_path, |file| Ok(file.write_all(listing.as_bytes())?))?;
        }
        output.commit()
    }

    fn share(&self, path: &Path) -> Result<()> {
        page::check(&self.export, &[("--focus", self.focus != Focus::Subject)])?;
        let (look, page) = (self.look.resolve(self.default_look())?, page::Page::new(path)?);
        let backdrop = self.input.as_deref().map(backdrop::for_page).transpose()?;
        let recipe = RainRecipe {
            look: Some(look.to_toml()),
            backdrop: None,
            seed: Spelled(self.seed),
            loop_seconds: self.loop_seconds,
        };
        let (recipe, files) = recipe.with_backdrop_file(backdrop)?;
        let work = Work { crt: self.export.crt, ..Work::new(page.title(), recipe) };
        page.save((work, files), &self.inputs())
    }

    fn start(&self) -> u64 {
        self.export.start.unwrap_or(0)
    }

    fn default_look(&self) -> Look {
        RainRecipe::usual_look(self.input.is_some())
    }

    fn backdrop(&self, default_sizing: Sizing, look: Option<&Look>) -> Result<Backdrop> {
        backdrop::open(self.input.as_deref(), self.request(default_sizing, look))
    }

    /// Where the look is settled, a video is spared the work that it does not need.
    fn request(&self, default_sizing: Sizing, look: Option<&Look>) -> Request {
        let leaves = |control, value| look.is_none_or(|look| !look.track(control).is_always(value));
        let (in_colour, is_metered) =
            (leaves(Control::Amount, 1.0), leaves(Control::Exposure, 0.0));
        let sizing = match (self.export.size, self.export.fit) {
            (Some(size), Some(Fit::Contain)) if self.input.is_some() => Sizing::Within(size),
            (size, _) => size.map_or(default_sizing, Sizing::Exactly),
        };
        Request { sizing, focus: self.focus, is_metered, in_colour }
    }

    fn inputs(&self) -> Vec<&Path> {
        self.input.as_deref().into_iter().chain(self.look.file()).collect()
    }
}
