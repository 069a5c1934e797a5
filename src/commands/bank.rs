//! `copperfall bank`.

use std::io::Write;
use std::path::PathBuf;

use amos_runtime::banks::SavedBank;
use anyhow::Result;
use player::bank::{self, Form, HotSpot, RATES, Recipe, Resolution, Transparency};
use player::picture::reduce;

use crate::message::{self, Usage};
use crate::output::Output;
use crate::{banks, host};

const EXAMPLES: &str = "\
Examples:
  copperfall bank ship.png rock.png --hot-spot centre -o bobs.abk
  copperfall bank sheet.png --cell 32x32 --background sky.png -o art.abk    one palette for both
  copperfall bank tiles.png --cell 16x16 --icons --palette art.abk -o tiles.abk
  copperfall bank title.png --picture -o title.abk
  copperfall bank jump.wav boom.wav --rate 11025 -o sounds.abk";

/// Make AMOS banks: bobs, icons or a packed picture from pictures, and samples from WAV files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Pictures, WAV files, a MOD or other banks; images and samples are numbered in this order
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,
    /// The .abk file
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The number of a lone bank [default: 5 for samples, 6 for a MOD, from 10 for pictures]
    #[arg(long, value_name = "N")]
    number: Option<u16>,
    /// Make bobs and sprites [default, unless each picture is opaque and 320x200 or more]
    #[arg(long, group = "form", alias = "sprites", help_heading = "Pictures")]
    bobs: bool,
    /// Make icons
    #[arg(long, group = "form", help_heading = "Pictures")]
    icons: bool,
    /// Make a packed picture of each, for Unpack
    #[arg(long, group = "form", alias = "packed", conflicts_with_all = ["cell", "hot_spot", "transparent", "background"], help_heading = "Pictures")]
    picture: bool,
    /// Cut each picture into images of this size, row by row
    #[arg(long, value_name = "WxH", value_parser = parse_cell, help_heading = "Pictures")]
    cell: Option<(u16, u16)>,
    /// X,Y, or centre, bottom, top-left and so on [default: the file's own, or else 0,0]
    #[arg(
        long,
        value_name = "PLACE",
        alias = "hotspot",
        allow_hyphen_values = true,
        help_heading = "Pictures"
    )]
    hot_spot: Option<HotSpot>,
    /// Cut the clear margins off each image, which makes it quicker to draw; its hot spot follows
    #[arg(long, conflicts_with = "picture", help_heading = "Pictures")]
    trim: bool,
    /// The colour that is clear, such as FF00FF, or none [default: the file's own, or else colour 0 of a palette]
    #[arg(long, value_name = "RGB", help_heading = "Pictures")]
    transparent: Option<Transparency>,
    /// Also pack this picture, and choose one palette for it and the images
    #[arg(long, value_name = "PICTURE", help_heading = "Pictures")]
    background: Option<PathBuf>,
    /// Use the palette of this picture or bank as it is
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    palette: Option<PathBuf>,
    /// Bitplanes, as many as the screen has: 1 to 5 for 2 to 32 colours
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5), help_heading = "Pictures")]
    planes: Option<u8>,
    /// A packed picture in Extra Half-Brite
    #[arg(long, conflicts_with_all = ["ham6", "planes", "cell"], help_heading = "Pictures")]
    ehb: bool,
    /// A packed picture in Hold And Modify
    #[arg(long, alias = "ham", conflicts_with_all = ["planes", "cell"], help_heading = "Pictures")]
    ham6: bool,
    /// Hide banding with Floyd-Steinberg dithering
    #[arg(long, help_heading = "Pictures")]
    dither: bool,
    /// That of a packed picture: lowres, hires, laced or hires+laced [default: by its file or size]
    #[arg(long, value_name = "MODE", help_heading = "Pictures")]
    resolution: Option<Resolution>,
    /// The rate of the samples, in hertz [default: their own, or half of 44100 or 48000]
    #[arg(long, value_name = "HZ", value_parser = parse_rate, help_heading = "Sounds")]
    rate: Option<u16>,
}

fn parse_cell(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X']).and_then(|(wide, high)| side(wide).zip(side(high)));
    size.ok_or("give a width and a height, such as 32x32")
}

fn parse_rate(text: &str) -> Result<u16, String> {
    let rate = text.parse().ok().filter(|rate| RATES.contains(rate));
    rate.ok_or_else(|| format!("an Amiga plays from {} to {}", RATES.start(), RATES.end()))
}

impl Args {
    fn recipe(&self) -> Recipe<'_> {
        let Self { planes, ehb, ham6, dither, cell, hot_spot, resolution, rate, .. } = *self;
        let forms =
            [(self.bobs, Form::Bobs), (self.icons, Form::Icons), (self.picture, Form::Pictures)];
        Recipe {
            form: forms.into_iter().find_map(|(is_chosen, form)| is_chosen.then_some(form)),
            cell,
            hot_spot,
            trim: self.trim,
            transparency: self.transparent.unwrap_or_default(),
            background: self.background.as_deref(),
            palette: self.palette.as_deref(),
            mode: reduce::Request { planes, ehb, ham6, dither },
            resolution,
            rate,
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    if !args.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("abk")) {
        return Err(Usage(format!(
            "a bank is not called {}: end it in .abk",
            args.output.display()
        ))
        .into());
    }
    let inputs: Vec<_> = args.inputs.iter().map(PathBuf::as_path).collect();
    let made = bank::make(&inputs, &args.recipe(), &host::plain())?;
    let made = banks::renumbered(made, args.number, &args.output)?;
    let mut output = Output::new(args.inputs.iter().chain(&args.background).chain(&args.palette));
    output.write(&args.output, |file| Ok(file.write_all(&SavedBank::file_of(&made))?))?;
    output.commit()?;
    message::print(&made.iter().map(|it| banks::summary(it) + "\n").collect::<String>())
}
