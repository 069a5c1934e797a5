//! GIF files.

use std::num::NonZero;

use iff_ilbm::Limits;
use image::metadata::Orientation;

use super::palette::Stored;
use super::{Look, Pixels, Profile, aspect_of, header_for};
use crate::picture::{Error, Facts, Loss, Result, grafx2};

/// The signature and the logical screen descriptor, which ends with these flags and the aspect.
const HEAD_LEN: usize = 13;
const HAS_PALETTE: u8 = 0x80;
const PALETTE_BITS: u8 = 0x07;

pub fn read(file: &[u8], facts: &mut Facts) -> Result<Pixels> {
    let mut options = gif::DecodeOptions::new();
    let limit = NonZero::new(Limits::default().pixels as u64);
    options.set_memory_limit(limit.map_or(gif::MemoryLimit::Unlimited, gif::MemoryLimit::Bytes));
    let mut decoder = options.read_info(file).map_err(Error::library)?;
    let frame = decoder.read_next_frame().map_err(Error::library)?.ok_or(Error::Empty)?.clone();
    let width = u32::from(decoder.width()).max(u32::from(frame.left) + u32::from(frame.width));
    let height = u32::from(decoder.height()).max(u32::from(frame.top) + u32::from(frame.height));
    let header = header_for(width, height)?;
    let palette = decoder.palette().map_err(Error::library)?.to_vec();
    let background = decoder.bg_color().map_or(0, |index| index as u8);
    if matches!(decoder.next_frame_info(), Ok(Some(_))) {
        facts.losses.push(Loss::LaterFrames);
    }

    let mut indices = vec![frame.transparent.unwrap_or(background); header.pixels()];
    let rows = indices.chunks_mut(header.width.into()).skip(frame.top.into());
    for (row, part) in rows.zip(frame.buffer.chunks(frame.width.max(1).into())) {
        row[frame.left.into()..][..part.len()].copy_from_slice(part);
    }
    let alphas: Vec<u8> =
        (0..=u8::MAX).map(|index| u8::MAX * u8::from(Some(index) != frame.transparent)).collect();
    let look = Look {
        profile: Profile::of_icc(decoder.icc_profile()),
        orientation: Orientation::NoTransforms,
        aspect: match file.get(HEAD_LEN - 1) {
            Some(&shape @ 1..) => aspect_of(u32::from(shape) + 15, 64),
            _ => (1, 1),
        },
    };
    let ranges = grafx2::parse(&application_data(file, grafx2::GIF_NAME).unwrap_or_default());
    Stored { header, indices, palette: &palette, alphas: &alphas, ranges }.show(&look, facts)
}

/// The data of an application's extension before the first frame, which the decoder skips.
fn application_data(file: &[u8], name: &[u8]) -> Option<Vec<u8>> {
    let (&[.., flags, _, _], mut rest) = file.split_first_chunk::<HEAD_LEN>()?;
    if flags & HAS_PALETTE != 0 {
        rest = rest.get(3 * (2 << (flags & PALETTE_BITS))..)?;
    }
    loop {
        let &[introducer, label] = rest.split_off(..2)? else { return None };
        if introducer != gif::streaming_decoder::Block::Extension as u8 {
            return None;
        }
        let mut data = Vec::new();
        while let &length @ 1.. = rest.split_off_first()? {
            data.extend(rest.split_off(..length.into())?);
        }
        if label == gif::Extension::Application as u8 && data.starts_with(name) {
            return Some(data.split_off(name.len()));
        }
    }
}
