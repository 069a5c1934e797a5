//! What is known of a picture's file, and what the user should hear about it.

use iff_ilbm::Picture;
use iff_ilbm::cycling::Day;
use image::ImageFormat;

/// The kind of file that a picture came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// An IFF file.
    Iff,
    /// Another format that is decoded here.
    Image(ImageFormat),
    /// A sprite of the Aseprite editor.
    Aseprite,
    /// PC Paintbrush's format.
    Pcx,
    /// A scene for the Canvas Cycle player.
    CanvasCycle,
    /// Such a scene, with palettes for a day.
    LivingWorlds,
    /// One that had to be decoded elsewhere.
    Foreign,
}

/// What a file says beyond its pixels.
#[derive(Clone, Debug)]
pub struct Facts {
    /// Its format.
    pub container: Container,
    /// Each colour's opacity, for a palette with half-transparent colours, which an IFF cannot hold.
    pub opacities: Option<Vec<u8>>,
    /// The palettes of a scene that follows the time of day.
    pub day: Option<Day>,
    /// The faults that reading got past.
    pub damage: Vec<Damage>,
    /// What the file holds and the picture does not.
    pub losses: Vec<Loss>,
}

impl Facts {
    pub(super) fn new(container: Container) -> Self {
        Self { container, opacities: None, day: None, damage: Vec::new(), losses: Vec::new() }
    }

    /// What matters to someone who only looks at the picture: damage, and pictures left out.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let losses = self.losses.iter().filter(|loss| loss.is_of_pictures());
        self.damage.iter().map(Damage::to_string).chain(losses.map(Loss::to_string))
    }

    /// Each pixel's opacity, if `picture` has any means of being transparent.
    pub fn alpha_of(&self, picture: &Picture) -> Option<Vec<u8>> {
        let Some(opacities) = &self.opacities else {
            return picture.alpha();
        };
        let opacity = |index: u8| opacities.get(usize::from(index)).copied().unwrap_or(u8::MAX);
        Some(picture.indices().into_iter().map(opacity).collect())
    }

    pub(super) fn rgba_of(&self, picture: &Picture) -> Vec<u8> {
        let mut rgba = picture.to_rgba();
        let alpha = self.opacities.as_ref().and_then(|_| self.alpha_of(picture));
        for (pixel, alpha) in rgba.as_chunks_mut::<4>().0.iter_mut().zip(alpha.unwrap_or_default())
        {
            pixel[3] = alpha;
        }
        rgba
    }
}

/// A fault in a file that reading got past.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Damage {
    #[error(transparent)]
    Iff(iff_ilbm::Warning),
    #[error("the JPEG is cut short, so part of the picture is grey or coarse")]
    ShortJpeg,
    #[error("its colour profile cannot be used, so its colours are taken to be sRGB")]
    Profile,
}

/// Something that the input has and the result does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Loss {
    #[error("only the first frame of this animation is used")]
    LaterFrames,
    #[error("only the first page is used")]
    LaterPages,
    #[error(
        "only the first of its {0} pictures is used; `copperfall convert` to a name such as \
         name-%04d.png takes them all"
    )]
    OtherPictures(usize),
    #[error(
        "this is only the animation's first frame; a name such as name-%04d.png takes them all, \
         and `copperfall render` makes a moving GIF or video"
    )]
    AnimFrames,
    #[error("numbered files do not keep the timing of the frames")]
    Timing,
    #[error("the colours are converted from the file's profile to sRGB")]
    Profile,
    #[error("each colour component is rounded to 8 bits")]
    Depth,
    #[error("the camera's data (Exif) is left out")]
    Exif,
    #[error("its name, author and notes are left out; only an IFF keeps them")]
    Texts,
    #[error("the brush's handle is left out; only an IFF keeps it")]
    Handle,
    #[error("reduced to {0} colours of 12 bits; --ham6 keeps more, and --planes 24 keeps all")]
    Colours(usize),
    #[error("reduced to the colours of HAM6; --planes 24 keeps all")]
    HamColours,
    #[error("cycling ranges are left out or cut short, as the new palette lacks their colours")]
    RangesOfOldPalette,
    #[error("the cycling ranges are left out, as the file has no palette; an IFF keeps them")]
    RangesWithoutPalette,
    #[error(
        "some cycling ranges are left out, as a PNG or GIF holds 16, each of neighbouring \
         colours; an IFF keeps them all"
    )]
    UnusualRanges,
    #[error("half-transparent pixels become either clear or opaque")]
    HalfTransparency,
    #[error("a JPEG has no transparency, so the picture is put on black")]
    Transparency,
    #[error("the shape of the pixels is left out, so the picture will look squeezed")]
    PixelShape,
    #[error("only the palette of one time of day is kept; --time chooses it")]
    Day,
    #[error(
        "ranges that swing to and fro go round instead; `copperfall render` keeps the movement"
    )]
    Swing,
    #[error("the colours are rounded to 12 bits")]
    TwelveBits,
    #[error("the picture is cropped or scaled to {0}x{1}, to fit the screen")]
    Size(u32, u32),
    #[error("the last ranges are left out, as an Amiga 500 has no time for them")]
    LastRanges,
    #[error("an Amiga's screen has no transparency, so clear pixels show their colours")]
    Opaque,
}

impl Loss {
    fn is_of_pictures(self) -> bool {
        matches!(self, Self::LaterFrames | Self::LaterPages | Self::OtherPictures(_))
    }
}
