//! Colour profiles, and the way from each to sRGB.

use image::{DynamicImage, ImageBuffer, Pixel, RgbImage};
use moxcms::{
    Chromaticity, CicpColorPrimaries, CicpProfile, CmsError, ColorPrimaries, ColorProfile,
    DataColorSpace, Layout, MatrixCoefficients, ToneReprCurve, TransferCharacteristics,
    TransformExecutor, TransformOptions,
};

use crate::picture::notes::Damage;
use crate::picture::{Facts, Loss};

/// The many profiles called sRGB differ by up to this many levels, through their rounding.
const SRGB_TOLERANCE: u8 = 3;
/// Writers that mean sRGB state a gamma of about 1/2.2.
const SRGB_GAMMAS: std::ops::RangeInclusive<f32> = 0.43..=0.48;

/// What a file's colour values mean.
pub enum Profile {
    Srgb,
    Other(Box<ColorProfile>),
    Unusable,
}

impl Profile {
    pub fn of_icc(icc: Option<&[u8]>) -> Self {
        let parse = |icc| {
            let profile = ColorProfile::new_from_slice(icc).ok()?;
            match profile.color_space {
                DataColorSpace::Gray => Some(with_curve(plain_srgb(), profile.gray_trc?)),
                _ => Some(profile),
            }
        };
        icc.map_or(Self::Srgb, |icc| parse(icc).into())
    }

    /// A PNG has four ways to say it, in this order of precedence.
    pub fn of_png(info: &png::Info) -> Self {
        if let Some(points) = info.coding_independent_code_points {
            of_code_points(points).into()
        } else if info.icc_profile.is_some() || info.srgb.is_some() {
            Self::of_icc(info.icc_profile.as_deref())
        } else {
            of_gamma_and_primaries(info)
        }
    }

    /// Brings `image` to sRGB. One that is there already keeps every value.
    pub fn convert(&self, image: &mut DynamicImage, facts: &mut Facts) {
        let converted = match self {
            Self::Srgb => return,
            Self::Other(profile) if is_srgb(profile) => return,
            Self::Other(profile) => to_srgb(profile, image).ok(),
            Self::Unusable => None,
        };
        match converted {
            Some(converted) => {
                *image = converted;
                facts.losses.push(Loss::Profile);
            }
            None => facts.damage.push(Damage::Profile),
        }
    }

    /// For a printer's profile, the colours that it gives to a picture's `inks`.
    pub fn print(
        &self,
        width: u32,
        height: u32,
        inks: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Option<RgbImage> {
        let Self::Other(profile) = self else { return None };
        let inks = (profile.color_space == DataColorSpace::Cmyk).then(inks)??;
        let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
        // Four inks lie in memory as RGBA does.
        let press =
            profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgb, options).ok()?;
        let mut image = RgbImage::new(width, height);
        press.transform(&inks, &mut image).ok()?;
        Some(image)
    }
}

impl From<Option<ColorProfile>> for Profile {
    fn from(profile: Option<ColorProfile>) -> Self {
        profile.map_or(Self::Unusable, |profile| Self::Other(Box::new(profile)))
    }
}

/// sRGB without the code points that would overrule a change to it.
fn plain_srgb() -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    profile
}

fn with_curve(mut profile: ColorProfile, curve: ToneReprCurve) -> ColorProfile {
    for gun in [&mut profile.red_trc, &mut profile.green_trc, &mut profile.blue_trc] {
        *gun = Some(curve.clone());
    }
    profile
}

fn of_code_points(points: png::CodingIndependentCodePoints) -> Option<ColorProfile> {
    use TransferCharacteristics::{Bt601, Bt709, Hlg, Smpte2084, Srgb};
    let transfer_characteristics = match points.transfer_function.try_into().ok()? {
        // HDR needs tone mapping, which a profile does not do.
        Smpte2084 | Hlg => return None,
        // Screens show video's curve as they do sRGB's, so a frame from a film looks as it did.
        Bt709 | Bt601 => Srgb,
        other => other,
    };
    Some(ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: CicpColorPrimaries::try_from(points.color_primaries).ok()?,
        transfer_characteristics,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    }))
}

fn of_gamma_and_primaries(info: &png::Info) -> Profile {
    let gamma = info.gama_chunk.map(png::ScaledFloat::into_value);
    let gamma = gamma.filter(|gamma| *gamma > 0.0 && !SRGB_GAMMAS.contains(gamma));
    let primaries = info.chrm_chunk.filter(|primaries| primaries.white.1.into_scaled() > 0);
    if gamma.is_none() && primaries.is_none() {
        return Profile::Srgb;
    }
    let mut profile = plain_srgb();
    if let Some(png::SourceChromaticities { white, red, green, blue }) = primaries {
        let [white, red, green, blue] = [white, red, green, blue]
            .map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
        profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
    }
    if let Some(gamma) = gamma {
        profile = with_curve(profile, moxcms::curve_from_gamma(gamma.recip()));
    }
    Some(profile).into()
}

/// Whether converting would only add rounding, going by all 12-bit colours.
fn is_srgb(profile: &ColorProfile) -> bool {
    let colour = |x: u32, _| [x >> 8, x >> 4, x].map(|level| (level & 15) as u8 * 17).into();
    let chart = DynamicImage::from(RgbImage::from_fn(1 << 12, 1, colour));
    to_srgb(profile, &chart).is_ok_and(|converted| {
        let mut pairs = converted.as_bytes().iter().zip(chart.as_bytes());
        pairs.all(|(new, old)| new.abs_diff(*old) <= SRGB_TOLERANCE)
    })
}

fn to_srgb(profile: &ColorProfile, image: &DynamicImage) -> Result<DynamicImage, CmsError> {
    if profile.color_space != DataColorSpace::Rgb {
        return Err(CmsError::UnsupportedProfileConnection);
    }
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let bytes = |layout| profile.create_transform_8bit(layout, &srgb, layout, options);
    let words = |layout| profile.create_transform_16bit(layout, &srgb, layout, options);
    let colour = image.color();
    Ok(match (colour.bytes_per_pixel() > colour.channel_count(), colour.has_alpha()) {
        (false, false) => transform(image.to_rgb8(), &*bytes(Layout::Rgb)?)?.into(),
        (false, true) => transform(image.to_rgba8(), &*bytes(Layout::Rgba)?)?.into(),
        (true, false) => transform(image.to_rgb16(), &*words(Layout::Rgb)?)?.into(),
        (true, true) => transform(image.to_rgba16(), &*words(Layout::Rgba)?)?.into(),
    })
}

type Buffer<P> = ImageBuffer<P, Vec<<P as Pixel>::Subpixel>>;

fn transform<P: Pixel<Subpixel: Default>>(
    mut image: Buffer<P>,
    executor: &dyn TransformExecutor<P::Subpixel>,
) -> Result<Buffer<P>, CmsError> {
    let row_length = image.width().max(1) as usize * usize::from(P::CHANNEL_COUNT);
    let mut stored = Vec::new();
    for row in image.chunks_mut(row_length) {
        row.clone_into(&mut stored);
        executor.transform(&stored, row)?;
    }
    Ok(image)
}
