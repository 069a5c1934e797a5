//! From an opened picture to a file of another kind, with all that is lost on the way.

use iff_ilbm::cycling::Cycle;
use iff_ilbm::{ChunkId, Picture};

use super::save::Format;
use super::{Container, Facts, Loss, Opened, Result, is_half_transparent, ranges, reduce, screen};

const TEXTS: [&[u8; 4]; 4] = [b"NAME", b"AUTH", b"(c) ", b"ANNO"];
const HANDLE: &[u8; 4] = b"GRAB";

/// What to make of a picture.
pub struct Conversion {
    /// The format to save in.
    pub format: Format,
    /// The display mode to fit it into.
    pub mode: reduce::Request,
    /// Whether to fit it to what a floppy shows on an Amiga 500.
    pub for_floppy: bool,
    /// The ranges to add.
    pub ranges: ranges::Given,
}

/// A file, and what it lacks.
pub struct Converted {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// Those of reading, which [`Facts::losses`] has, are not among them.
    pub losses: Vec<Loss>,
}

impl Conversion {
    /// A palette with no pixels stays one in an IFF, and is otherwise drawn as a chart.
    pub fn prepare(&self, opened: Opened) -> Result<Opened> {
        if self.stays_as_it_is() { Ok(opened) } else { opened.viewable() }
    }

    /// The whole animation where the format allows, and else its first frame.
    pub fn whole(&self, Opened { mut animation, facts }: Opened) -> Result<Converted> {
        let is_animated = animation.stored_frames() > 1;
        if is_animated && self.stays_as_it_is() {
            *animation.ranges_mut() = self.ranges.stored(animation.first())?;
            return Ok(Converted { bytes: animation.to_bytes(), losses: Vec::new() });
        }
        let mut converted = self.frame(animation.into_first(), &facts)?;
        converted.losses.extend(is_animated.then_some(Loss::AnimFrames));
        Ok(converted)
    }

    /// One picture of the file that `facts` describe.
    pub fn frame(&self, mut picture: Picture, facts: &Facts) -> Result<Converted> {
        let mut losses = Vec::new();
        let is_iff = facts.container == Container::Iff;
        let is_photo = !is_iff && !picture.is_indexed();
        let reduces = self.changes_mode() || (self.format == Format::Iff && is_photo);
        // An ILBM with no mode is left to its readers, who go by its size as well.
        let lacks_mode = !self.for_floppy
            && (!is_iff
                || (picture.view_mode.is_none() && (reduces || picture.form() == ChunkId::PBM)));

        let opacities = facts.opacities.as_deref();
        let opacities = opacities.filter(|_| !reduces && self.format.has_palette_opacities());
        let cycles = cycles_of(&picture);
        if facts.opacities.is_some() && opacities.is_none() {
            if self.mode.is_true_colour() {
                picture = reduce::with_alpha_planes(&picture, &facts.rgba_of(&picture))?;
            } else if facts.alpha_of(&picture).into_iter().flatten().any(is_half_transparent) {
                losses.push(Loss::HalfTransparency);
            }
        }
        losses.extend(facts.day.is_some().then_some(Loss::Day));
        if reduces {
            picture = match self.for_floppy {
                true => self.mode.fit_floppy(picture, &mut losses)?,
                false => self.mode.apply(picture, &mut losses)?,
            };
            losses.extend((cycles_of(&picture) != cycles).then_some(Loss::RangesOfOldPalette));
        }
        picture.ranges = self.ranges.stored(&picture)?;
        let swings = cycles_of(&picture).iter().any(|cycle| cycle.gait().swings());
        losses.extend(swings.then_some(Loss::Swing));

        if self.format != Format::Iff {
            let has = |name: &[u8; 4]| picture.chunk(ChunkId(*name)).is_some();
            losses.extend(TEXTS.into_iter().any(has).then_some(Loss::Texts));
            losses.extend(has(HANDLE).then_some(Loss::Handle));
        } else if lacks_mode {
            screen::mark_resolution(&mut picture);
        }
        let bytes = self.format.encode(picture, opacities, &mut losses)?;
        Ok(Converted { bytes, losses })
    }

    fn stays_as_it_is(&self) -> bool {
        self.format == Format::Iff && !self.changes_mode()
    }

    fn changes_mode(&self) -> bool {
        self.mode.is_given() || self.for_floppy
    }
}

/// All the movement that a picture has, switched on or not.
fn cycles_of(picture: &Picture) -> Vec<Cycle> {
    let idle = picture.idle_ranges().filter_map(|(_, cycle)| cycle);
    picture.cycling().cycles.into_iter().chain(idle).collect()
}
