//! Every instruction set that this processor has gives what the plain code gives.

use fearless_simd::{Level, dispatch};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::planes::{chunky_to_planes_plain, planes_to_chunky_plain};
use crate::vector::{colours, planes};
use crate::{Ham, Palette, PixelFormat, Rgb};

/// At least as long as the widest vector, so that no kernel declines it.
const ROW: std::ops::Range<usize> = 64..400;

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_avx2().map(Level::Avx2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
    }
    levels.push(Level::baseline());
    levels
}

fn formats() -> impl Strategy<Value = PixelFormat> {
    prop_oneof![Just(PixelFormat::Rgb24), Just(PixelFormat::Rgba)]
}

fn palettes() -> impl Strategy<Value = Palette> {
    (0..=8_u32).prop_flat_map(|bits| vec(any::<Rgb>(), 0..=1 << bits)).prop_map(Palette::from_iter)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn planes_to_chunky_is_plain(rows in vec(vec(any::<u8>(), 50), 0..=8), width in ROW) {
        let rows: Vec<&[u8]> = rows.iter().map(Vec::as_slice).collect();
        let mut expected = vec![0; width / 8 * 8];
        planes_to_chunky_plain(&rows, &mut expected, 0);
        for level in levels() {
            let mut pixels = vec![0xAA; width];
            let done = dispatch!(level, simd => planes::to_chunky(simd, &rows, &mut pixels));
            prop_assert_eq!(&pixels[..done], &expected, "{:?}", level);
        }
    }

    #[test]
    fn chunky_to_planes_is_plain(pixels in vec(any::<u8>(), ROW)) {
        let mut expected = [(); 8].map(|()| vec![0; pixels.len() / 8]);
        chunky_to_planes_plain(&pixels, &mut expected.each_mut().map(Vec::as_mut_slice), 0);
        for level in levels() {
            let mut rows = [(); 8].map(|()| vec![0xAA; pixels.len() / 8]);
            let mut slices = rows.each_mut().map(Vec::as_mut_slice);
            dispatch!(level, simd => planes::from_chunky(simd, &pixels, &mut slices));
            prop_assert_eq!(&rows, &expected, "{:?}", level);
        }
    }

    #[test]
    fn look_up_is_plain(palette in palettes(), indices in vec(any::<u8>(), ROW), format in formats()) {
        let mut expected = vec![0; indices.len() * format.bytes_per_pixel()];
        format.write(indices.iter().map(|&index| palette.get(index)), &mut expected);
        for level in levels() {
            let mut out = vec![0xAA; expected.len()];
            if !dispatch!(level, simd => colours::look_up(simd, palette.components(), palette.used(), &indices, format, &mut out)) {
                prop_assert!(palette.used() > 64);
                palette.look_up_plain(&indices, format, &mut out);
            }
            prop_assert_eq!(&out, &expected, "{:?}", level);
        }
    }

    #[test]
    fn fill_is_plain(colour: Rgb, width in ROW, format in formats()) {
        let mut expected = vec![0; width * format.bytes_per_pixel()];
        format.write(std::iter::repeat(colour), &mut expected);
        for level in levels() {
            let mut out = vec![0xAA; expected.len()];
            dispatch!(level, simd => colours::fill(simd, colour, format, &mut out));
            prop_assert_eq!(&out, &expected, "{:?}", level);
        }
    }

    #[test]
    fn hold_and_modify_is_plain(
        ham in prop_oneof![Just(Ham::Six), Just(Ham::Eight)],
        palette in palettes(),
        held: Rgb,
        // Long runs of one code make a component hold across whole vectors.
        runs in vec((any::<u8>(), prop_oneof![9 => 1..3_usize, 1 => 1..150_usize]), 64..100),
        format in formats(),
    ) {
        let indices: Vec<u8> = runs.iter().flat_map(|&(index, count)| std::iter::repeat_n(index, count)).collect();
        let mut expected = vec![0; indices.len() * format.bytes_per_pixel()];
        ham.decode_plain(&palette, held, &indices, format, &mut expected);
        for level in levels() {
            let mut out = vec![0xAA; expected.len()];
            dispatch!(level, simd => colours::hold_and_modify(simd, ham == Ham::Eight, palette.components(), held, &indices, format, &mut out));
            prop_assert_eq!(&out, &expected, "{:?}", level);
        }
    }
}
