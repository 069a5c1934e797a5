//! Makes AMOS banks from pictures and sounds, and takes them apart again.

mod art;
mod extract;
mod hot_spot;
mod palette;
mod resample;
mod screen;
mod sound;
mod wav;

use std::path::Path;

use amos_runtime::banks::{ImageBank, ImageSet, SavedBank, SavedModule, SavedPicture};
use planar::Rgb12;

pub use crate::bank_error::Unfit;
use crate::error::{Error, Result};
use crate::file::{InputFile, Kind};
use crate::host::Host;
use crate::package::{self, banks_in};
use crate::picture::reduce;
use art::Art;
pub use art::Transparency;
pub use extract::{Extracted, Wanted, extract};
pub use hot_spot::HotSpot;
pub use screen::Resolution;
pub use sound::RATES;
use sound::Sound;
pub use wav::Wav;

/// The first number that AMOS and its extensions have no use for.
const FIRST_PICTURE_BANK: u16 = 10;
/// An image's number shares a word with its flips.
const MOST_IMAGES: usize = 0x3FFF;
/// All the chip RAM that an Amiga can have.
const MOST_CHIP_BYTES: usize = 2 << 20;
/// An opaque picture of this size is taken for a screen, and not for a bob.
const SMALLEST_SCREEN: (usize, usize) = (320, 200);

/// What pictures become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The images of bobs and sprites.
    Bobs,
    /// Icons, such as the tiles of a map.
    Icons,
    /// A bank for each, which `Unpack` shows.
    Pictures,
}

/// How banks are made.
#[derive(Clone, Debug, Default)]
pub struct Recipe<'a> {
    /// By default bobs, unless each picture is opaque and fills a screen.
    pub form: Option<Form>,
    /// The size of the images that each picture is cut into, row by row.
    pub cell: Option<(u16, u16)>,
    /// By default that of the picture's file, or else the top left corner.
    pub hot_spot: Option<HotSpot>,
    /// Whether images lose their clear margins, which makes them quicker to draw.
    pub trim: bool,
    /// Which pixels are clear.
    pub transparency: Transparency,
    /// A picture to pack, which shares one palette with the images.
    pub background: Option<&'a Path>,
    /// A picture or a bank whose colours are used as they are.
    pub palette: Option<&'a Path>,
    /// The number of colours, and dithering.
    pub mode: reduce::Request,
    /// That of a packed picture, in place of the one that its file suggests.
    pub resolution: Option<Resolution>,
    /// The rate of the samples, in place of their own.
    pub rate: Option<u16>,
}

/// The banks that `inputs` make, by number: one of images or one for each packed picture, one of
/// samples, one for each tracker module, and those of any bank file. The host hears what is lost.
pub fn make(inputs: &[&Path], recipe: &Recipe, host: &Host) -> Result<Vec<SavedBank>> {
    let (mut banks, mut sounds, mut arts) = (Vec::new(), Vec::<Sound>::new(), Vec::new());
    let mut unread = package::MOST_ADDED_BYTES;
    for &path in inputs {
        let bytes = package::read(path, &mut unread, host)?;
        if Wav::recognises(&bytes) {
            let room = MOST_CHIP_BYTES - sounds.iter().map(Sound::len).sum::<usize>();
            sounds.push(Sound::read(path, &bytes, recipe.rate, room, host)?);
        } else if let Some(bank) = SavedModule::bank_of(&bytes) {
            banks.push((path, bank));
        } else {
            match InputFile::read(path, &bytes[..], None)? {
                file @ InputFile { kind: Kind::Iff | Kind::Image, .. } => {
                    arts.extend(Art::read(&file, host)?)
                }
                file => banks.extend(
                    banks_in(&file, &Default::default(), host)?.into_iter().map(|it| (path, it)),
                ),
            }
        }
    }
    let blamed = inputs.last().copied().or(recipe.background).unwrap_or(Path::new(""));
    if sounds.len() > MOST_IMAGES {
        return Err(unfit(blamed, Unfit::TooMany));
    }
    banks.extend((!sounds.is_empty()).then(|| (blamed, Sound::bank(&sounds))));
    banks.extend(picture_banks(arts, recipe, host)?.into_iter().map(|bank| (blamed, bank)));
    banks.sort_by_key(|(_, bank)| bank.info().number);
    match banks.windows(2).find(|pair| pair[0].1.info().number == pair[1].1.info().number) {
        Some([_, (path, bank)]) => Err(unfit(path, Unfit::SameNumber(bank.info().number))),
        _ => Ok(banks.into_iter().map(|(_, bank)| bank).collect()),
    }
}

fn picture_banks(mut arts: Vec<Art>, recipe: &Recipe, host: &Host) -> Result<Vec<SavedBank>> {
    let given = recipe.palette.map(|path| given_palette(path, host)).transpose()?;
    let mut screens = match recipe.background {
        Some(path) => Art::read(&host.read(path)?, host)?.into_iter().take(1).collect(),
        None => Vec::new(),
    };
    let is_screen = |art: &Art| {
        art.is_opaque() && art.width >= SMALLEST_SCREEN.0 && art.height >= SMALLEST_SCREEN.1
    };
    let has_image_options =
        recipe.cell.is_some() || recipe.hot_spot.is_some() || recipe.trim || !screens.is_empty();
    let are_screens =
        recipe.mode.ehb || recipe.mode.ham6 || !has_image_options && arts.iter().all(is_screen);
    let kind = match recipe.form.unwrap_or(if are_screens { Form::Pictures } else { Form::Bobs }) {
        Form::Bobs if !arts.is_empty() => ImageBank::Sprites,
        Form::Icons if !arts.is_empty() => ImageBank::Icons,
        _ => {
            screens.append(&mut arts);
            let pack =
                |(art, number)| screen::pack_alone(art, given.as_deref(), number, recipe, host);
            return screens.into_iter().zip(FIRST_PICTURE_BANK..=u16::MAX).map(pack).collect();
        }
    };
    if recipe.mode.ehb || recipe.mode.ham6 {
        return Err(unfit(&arts[0].path, Unfit::SpecialMode));
    }
    // Before the long work on their colours.
    arts.iter().try_for_each(|art| art.cells(recipe).map(drop))?;
    arts.iter_mut().for_each(|art| art.mask(recipe.transparency, kind, host));
    let all: Vec<_> = screens.iter().chain(&arts).collect();
    let planes = recipe.mode.planes.or(screens.first().and_then(|it| it.most_planes(recipe)));
    let mut shared = palette::share(
        &all,
        given.as_deref(),
        reduce::Request { planes, ..recipe.mode },
        palette::USUAL_DEPTH,
        host,
    )?;
    let image_pixels = shared.pixels.split_off(screens.len());
    let mut set = ImageSet { kind, images: Vec::new(), palette: shared.colours };
    let mut bytes = 0;
    for (art, pixels) in arts.iter().zip(image_pixels) {
        for image in art.cut(&pixels, shared.depth, recipe, host)? {
            bytes += image.width.div_ceil(16) * 2 * image.height * image.depth;
            set.images.push(image);
        }
        match (set.images.len(), bytes) {
            (..=MOST_IMAGES, ..=MOST_CHIP_BYTES) => {}
            (..=MOST_IMAGES, _) => return Err(unfit(&art.path, Unfit::TooMuch)),
            _ => return Err(unfit(&art.path, Unfit::TooMany)),
        }
    }
    let background =
        screens.first().map(|art| screen::pack(art, shared, false, FIRST_PICTURE_BANK, recipe));
    [Ok(SavedBank::of_images(&set))].into_iter().chain(background).collect()
}

/// The colours that pixels can select in a picture, or in the first bank that has any.
fn given_palette(path: &Path, host: &Host) -> Result<Vec<Rgb12>> {
    let file = host.read(path)?;
    let found = match file.kind {
        Kind::Iff | Kind::Image => Art::palette_of(&file, host)?,
        _ => banks_in(&file, &Default::default(), host)?.iter().find_map(|bank| {
            let of_images = bank.images().map(|set| (set.palette, set.depth()));
            let of_picture =
                || SavedPicture::in_bank(bank).and_then(|it| Some((it.palette?, it.format.depth)));
            let (colours, depth) = of_images.or_else(of_picture)?;
            Some(colours.into_iter().take(1 << depth).map(Rgb12::new).collect())
        }),
    };
    found.ok_or_else(|| unfit(path, Unfit::NoPalette))
}

fn unfit(path: &Path, source: Unfit) -> Error {
    Error::Unfit { path: path.into(), source }
}
