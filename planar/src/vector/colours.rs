//! Indices to colours. Red, green and blue are each a vector, found by shuffling a table, and are
//! interleaved only when they are stored.

use fearless_simd::prelude::*;

use super::{BLOCK, lanes, load, vector_starts};
use crate::colour::{PixelFormat, Rgb};

/// All the reds, greens and blues of a palette.
pub type Entries = [[u8; 256]; 3];

type Components<S> = [<S as Simd>::u8s; 3];

const LANE_NUMBERS: [u8; 64] = lanes!(|lane| lane);

/// The palette entries that one shuffle chooses from. Only AVX-512 is fast across a whole vector.
#[inline(always)]
fn table_size<S: Simd>() -> usize {
    if S::u8s::LEN == 64 { 64 } else { BLOCK }
}

/// The start of a palette, in `COUNT` tables for each component.
struct Tables<S: Simd, const COUNT: usize>([Components<S>; COUNT]);

impl<S: Simd, const COUNT: usize> Tables<S, COUNT> {
    #[inline(always)]
    fn new(simd: S, palette: &Entries) -> Self {
        let mut tables = [[S::u8s::splat(simd, 0); 3]; COUNT];
        for (number, table) in tables.iter_mut().enumerate() {
            for (vector, entries) in table.iter_mut().zip(palette) {
                let entries = &entries[number * table_size::<S>()..];
                *vector = if table_size::<S>() == BLOCK {
                    S::u8s::block_splat(SimdBase::from_slice(simd, &entries[..BLOCK]))
                } else {
                    load(simd, entries)
                };
            }
        }
        Self(tables)
    }

    /// Indices past the tables give black.
    #[inline(always)]
    fn look_up(&self, simd: S, indices: S::u8s) -> Components<S> {
        let size = table_size::<S>() as u8;
        let (entries, bases) = (indices & (size - 1), indices & !(size - 1));
        let mut colours = [S::u8s::splat(simd, 0); 3];
        for (number, table) in self.0.iter().enumerate() {
            let in_table = bases.simd_eq(S::u8s::splat(simd, number as u8 * size));
            for (colour, &vector) in colours.iter_mut().zip(table) {
                let found = if table_size::<S>() == BLOCK {
                    vector.swizzle_dyn_within_blocks(entries)
                } else {
                    vector.swizzle_dyn(entries)
                };
                *colour |= in_table.select(found, S::u8s::splat(simd, 0));
            }
        }
        colours
    }
}

/// Returns whether it did the row; `out` must be the size of `indices` in `format`. Entries from
/// `used` on are black.
#[inline(always)]
pub fn look_up<S: Simd>(
    simd: S,
    palette: &Entries,
    used: usize,
    indices: &[u8],
    format: PixelFormat,
    out: &mut [u8],
) -> bool {
    match used.div_ceil(table_size::<S>()) {
        _ if indices.len() < S::u8s::LEN => return false,
        ..=1 => look_up_in::<S, 1>(simd, palette, indices, format, out),
        2 => look_up_in::<S, 2>(simd, palette, indices, format, out),
        3 | 4 => look_up_in::<S, 4>(simd, palette, indices, format, out),
        _ => return false,
    }
    true
}

#[inline(always)]
fn look_up_in<S: Simd, const COUNT: usize>(
    simd: S,
    palette: &Entries,
    indices: &[u8],
    format: PixelFormat,
    out: &mut [u8],
) {
    let tables = Tables::<S, COUNT>::new(simd, palette);
    for at in vector_starts::<S>(indices.len()) {
        store(simd, tables.look_up(simd, load(simd, &indices[at..])), format, out, at);
    }
}

/// Returns whether it did the row.
#[inline(always)]
pub fn fill<S: Simd>(simd: S, colour: Rgb, format: PixelFormat, out: &mut [u8]) -> bool {
    let length = out.len() / format.bytes_per_pixel();
    for at in vector_starts::<S>(length) {
        store(simd, splat(simd, colour), format, out, at);
    }
    length >= S::u8s::LEN
}

/// Returns whether it did the row; `out` must be the size of `indices` in `format`.
#[inline(always)]
pub fn hold_and_modify<S: Simd>(
    simd: S,
    is_ham8: bool,
    palette: &Entries,
    held: Rgb,
    indices: &[u8],
    format: PixelFormat,
    out: &mut [u8],
) -> bool {
    match is_ham8 {
        _ if indices.len() < S::u8s::LEN => return false,
        false => ham_with::<S, 1, 4>(simd, palette, held, indices, format, out),
        true if table_size::<S>() == BLOCK => {
            ham_with::<S, 4, 6>(simd, palette, held, indices, format, out)
        }
        true => ham_with::<S, 1, 6>(simd, palette, held, indices, format, out),
    }
    true
}

#[inline(always)]
fn ham_with<S: Simd, const COUNT: usize, const DATA_BITS: u32>(
    simd: S,
    palette: &Entries,
    held: Rgb,
    indices: &[u8],
    format: PixelFormat,
    out: &mut [u8],
) {
    /// The control codes that modify red, green and blue.
    const CODES: [u8; 3] = [2, 3, 1];

    let tables = Tables::<S, COUNT>::new(simd, palette);
    let mut held = splat(simd, held);
    for at in vector_starts::<S>(indices.len()) {
        if at % S::u8s::LEN != 0 {
            held = splat(simd, format.read(out, at - 1));
        }
        let pixels = load(simd, &indices[at..]);
        let (data, control) = (pixels & ((1 << DATA_BITS) - 1), pixels & (3 << DATA_BITS));
        let high = data << (8 - DATA_BITS);
        let (modified, from_palette) =
            (high | high >> DATA_BITS, control.simd_eq(S::u8s::splat(simd, 0)));
        let mut colours = tables.look_up(simd, data);
        for ((colour, held), code) in colours.iter_mut().zip(&mut held).zip(CODES) {
            let changes = from_palette | control.simd_eq(S::u8s::splat(simd, code << DATA_BITS));
            // A lane before the first change takes lane 0, which then has the held value.
            let values = changes.select(from_palette.select(*colour, modified), *held);
            *colour = values.swizzle_dyn(last_set_lanes(simd, changes));
            *held = colour.swizzle_dyn(S::u8s::splat(simd, S::u8s::LEN as u8 - 1));
        }
        store(simd, colours, format, out, at);
    }
}

/// For each lane, the nearest lane at or before it that is set in `mask`, or else 0.
#[inline(always)]
fn last_set_lanes<S: Simd>(simd: S, mask: S::mask8s) -> S::u8s {
    /// A running maximum: the upper half of each group of lanes looks at the end of the lower half.
    const fn partners(half: usize, wrap: usize) -> [u8; 64] {
        lanes!(|lane| (if lane & half == 0 { lane } else { (lane & !(half - 1)) - 1 }) % wrap)
    }
    const WITHIN_BLOCKS: [[u8; 64]; 4] =
        [partners(1, BLOCK), partners(2, BLOCK), partners(4, BLOCK), partners(8, BLOCK)];
    const ACROSS_BLOCKS: [[u8; 64]; 2] = [partners(BLOCK, 64), partners(2 * BLOCK, 64)];

    let mut last = mask.select(load(simd, &LANE_NUMBERS), S::u8s::splat(simd, 0));
    for partners in &WITHIN_BLOCKS {
        last = last.max(last.swizzle_dyn_within_blocks(load(simd, partners)));
    }
    for partners in &ACROSS_BLOCKS[..(S::u8s::LEN / BLOCK).ilog2() as usize] {
        last = last.max(last.swizzle_dyn(load(simd, partners)));
    }
    last
}

#[inline(always)]
fn splat<S: Simd>(simd: S, [red, green, blue]: Rgb) -> Components<S> {
    [S::u8s::splat(simd, red), S::u8s::splat(simd, green), S::u8s::splat(simd, blue)]
}

/// Stores a vector of pixels, from pixel `at` on.
#[inline(always)]
fn store<S: Simd>(simd: S, colours: Components<S>, format: PixelFormat, out: &mut [u8], at: usize) {
    let lanes = S::u8s::LEN;
    match format {
        PixelFormat::Rgb24 if table_size::<S>() == BLOCK => {
            store_rgb_by_blocks(simd, colours, &mut out[3 * at..][..3 * lanes])
        }
        PixelFormat::Rgb24 => store_rgb_by_vectors(simd, colours, &mut out[3 * at..][..3 * lanes]),
        PixelFormat::Rgba => store_rgba(simd, colours, &mut out[4 * at..][..4 * lanes]),
    }
}

/// A component's `SIZE` bytes go to every third place of three runs of `SIZE` bytes, and no two go to
/// the same place in their runs. So one shuffle puts them all in their places, and each run is then
/// a blend of the three components.
struct Weave<const SIZE: usize>;

impl<const SIZE: usize> Weave<SIZE> {
    const SHUFFLES: [[u8; 64]; 3] = [Self::shuffle(0), Self::shuffle(1), Self::shuffle(2)];
    /// The component that each place has in the first run. In each later run it is the next one.
    const COMPONENTS: [u8; 64] = lanes!(|lane| lane % SIZE % 3);

    const fn shuffle(component: usize) -> [u8; 64] {
        lanes!(|lane| ((component + 3 - lane % SIZE % 3) % 3 * SIZE + lane % SIZE) / 3)
    }

    #[inline(always)]
    fn runs<S: Simd>(simd: S, [red, green, blue]: Components<S>) -> Components<S> {
        let components = load(simd, &Self::COMPONENTS);
        let (first, second) = (
            components.simd_eq(S::u8s::splat(simd, 0)),
            components.simd_eq(S::u8s::splat(simd, 1)),
        );
        [
            first.select(red, second.select(green, blue)),
            first.select(green, second.select(blue, red)),
            first.select(blue, second.select(red, green)),
        ]
    }
}

#[inline(always)]
fn store_rgb_by_blocks<S: Simd>(simd: S, mut colours: Components<S>, out: &mut [u8]) {
    for (colour, shuffle) in colours.iter_mut().zip(&Weave::<BLOCK>::SHUFFLES) {
        *colour = colour.swizzle_dyn_within_blocks(load(simd, shuffle));
    }
    let runs = Weave::<BLOCK>::runs(simd, colours);
    for (number, block) in out.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        block.copy_from_slice(&runs[number % 3].as_slice()[number / 3 * BLOCK..][..BLOCK]);
    }
}

#[inline(always)]
fn store_rgb_by_vectors<S: Simd>(simd: S, mut colours: Components<S>, out: &mut [u8]) {
    for (colour, shuffle) in colours.iter_mut().zip(&Weave::<64>::SHUFFLES) {
        *colour = colour.swizzle_dyn(load(simd, shuffle));
    }
    for (run, out) in Weave::<64>::runs(simd, colours).iter().zip(out.chunks_exact_mut(S::u8s::LEN))
    {
        run.store_slice(out);
    }
}

#[inline(always)]
fn store_rgba<S: Simd>(simd: S, [red, green, blue]: Components<S>, out: &mut [u8]) {
    let (red_blue, green_alpha) =
        (red.interleave(blue), green.interleave(S::u8s::splat(simd, u8::MAX)));
    let ((first, second), (third, fourth)) =
        (red_blue.0.interleave(green_alpha.0), red_blue.1.interleave(green_alpha.1));
    for (quarter, out) in
        [first, second, third, fourth].iter().zip(out.chunks_exact_mut(S::u8s::LEN))
    {
        quarter.store_slice(out);
    }
}
