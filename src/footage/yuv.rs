//! Frames as encoders take them: 4:2:0 planes in BT.709, with brightness from 16 to 235.

use fearless_simd::{Level, dispatch};
use player::frame::{FrameRef, Layout};
use rayon::prelude::*;

/// The weights below are out of two to this power.
const PRECISION: u32 = 16;
/// BT.709's weights for red, green and blue, scaled to the studio range.
const LUMA: [i32; 3] = [11_966, 40_254, 4_064];
const BLUE_DIFFERENCE: [i32; 3] = [-6_596, -22_188, 28_784];
const RED_DIFFERENCE: [i32; 3] = [28_784, -26_145, -2_639];
const BLACK: u8 = 16;
const NO_COLOUR: u8 = 128;
const ROW_PAIRS_PER_TASK: usize = 16;

/// The size at which a frame is stored: an odd side gets a clear, black pixel more.
pub fn even_size((width, height): (usize, usize)) -> (usize, usize) {
    (width.next_multiple_of(2), height.next_multiple_of(2))
}

/// The length of the planes of a frame.
pub fn planar_length(size: (usize, usize), has_alpha: bool) -> usize {
    let (width, height) = even_size(size);
    width * height / 2 * if has_alpha { 5 } else { 3 }
}

/// Replaces `planes` with the frame's brightness, its two colour differences, and any alpha.
pub fn to_planes(frame: FrameRef, planes: &mut Vec<u8>) {
    let size = (frame.width, frame.height);
    planes.resize(planar_length(size, frame.layout == Layout::Rgba), 0);
    let (width, height) = even_size(size);
    let (luma, rest) = planes.split_at_mut(width * height);
    let (blue, rest) = rest.split_at_mut(width * height / 4);
    let (red, alpha) = rest.split_at_mut(width * height / 4);
    for (alpha, row) in alpha.chunks_exact_mut(width).zip(frame.rows()) {
        alpha.iter_mut().zip(row.as_chunks::<4>().0).for_each(|(alpha, pixel)| *alpha = pixel[3]);
    }
    let colours = blue.par_chunks_mut(width / 2).zip(red.par_chunks_mut(width / 2));
    let pairs = frame.pixels.par_chunks(frame.row_bytes() * 2).zip(luma.par_chunks_mut(width * 2));
    let level = Level::new();
    pairs.zip(colours).with_min_len(ROW_PAIRS_PER_TASK).for_each_init(
        || [(); 2].map(|()| Row::black(width)),
        |rows, ((pixels, luma), (blue, red))| {
            dispatch!(level, _simd => convert_pair(frame, pixels, rows, luma, [blue, red]));
        },
    );
}

/// The red, green and blue of a row apart, which the compiler can work on many at a time.
struct Row([Vec<u8>; 3]);

impl Row {
    fn black(width: usize) -> Self {
        Self([(); 3].map(|()| vec![0; width]))
    }

    #[inline(always)]
    fn take<const BYTES: usize>(&mut self, pixels: &[u8]) {
        let [red, green, blue] = &mut self.0;
        let places = red.iter_mut().zip(green).zip(blue);
        for (((red, green), blue), pixel) in places.zip(pixels.as_chunks::<BYTES>().0) {
            // A player that ignores alpha would show the colours that it hides.
            let shown = if BYTES == 4 && pixel[BYTES - 1] == 0 { 0 } else { u8::MAX };
            (*red, *green, *blue) = (pixel[0] & shown, pixel[1] & shown, pixel[2] & shown);
        }
    }
}

#[inline(always)]
fn convert_pair(
    frame: FrameRef,
    pixels: &[u8],
    rows: &mut [Row; 2],
    luma: &mut [u8],
    [blue, red]: [&mut [u8]; 2],
) {
    let (upper, lower) = pixels.split_at(frame.row_bytes());
    let lumas = luma.chunks_exact_mut(luma.len() / 2);
    for ((row, pixels), luma) in rows.iter_mut().zip([upper, lower]).zip(lumas) {
        match frame.layout {
            _ if pixels.is_empty() => *row = Row::black(luma.len()),
            Layout::Rgb => row.take::<3>(pixels),
            Layout::Rgba => row.take::<4>(pixels),
        }
        let [red, green, blue] = &row.0;
        for (luma, ((&red, &green), &blue)) in luma.iter_mut().zip(red.iter().zip(green).zip(blue))
        {
            *luma = weigh(LUMA, [red, green, blue].map(i32::from), PRECISION, BLACK);
        }
    }
    let [upper, lower] = &*rows;
    let sums = |channel: usize| {
        let pairs = upper.0[channel].as_chunks().0.iter().zip(lower.0[channel].as_chunks().0);
        pairs.map(|(&[a, b], &[c, d])| [a, b, c, d].map(i32::from).iter().sum::<i32>())
    };
    for ((blue, red), ((r, g), b)) in
        blue.iter_mut().zip(red).zip(sums(0).zip(sums(1)).zip(sums(2)))
    {
        *blue = weigh(BLUE_DIFFERENCE, [r, g, b], PRECISION + 2, NO_COLOUR);
        *red = weigh(RED_DIFFERENCE, [r, g, b], PRECISION + 2, NO_COLOUR);
    }
}

#[inline(always)]
fn weigh(weights: [i32; 3], [red, green, blue]: [i32; 3], shift: u32, zero: u8) -> u8 {
    let offset = i32::from(zero) << shift | 1 << (shift - 1);
    ((weights[0] * red + weights[1] * green + weights[2] * blue + offset) >> shift) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    fn planes(width: usize, layout: Layout, pixels: &[u8]) -> Vec<u8> {
        let (height, mut planes) = (pixels.len() / layout.bytes_per_pixel() / width, Vec::new());
        to_planes(FrameRef { width, height, layout, pixels }, &mut planes);
        planes
    }

    #[test]
    fn each_colour_is_the_nearest_to_the_standard_s() {
        let levels = || (0..=255).step_by(15);
        for colour in
            levels().flat_map(|r| levels().flat_map(move |g| levels().map(move |b| [r, g, b])))
        {
            let [red, green, blue] = colour.map(|level: u8| f64::from(level) / 255.0);
            let luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
            let wanted = [
                16.0 + 219.0 * luma,
                128.0 + 224.0 * (blue - luma) / 1.8556,
                128.0 + 224.0 * (red - luma) / 1.5748,
            ];
            let got = planes(2, Layout::Rgb, &colour.repeat(4));
            for (&got, wanted) in got[3..].iter().zip(wanted) {
                assert!((f64::from(got) - wanted).abs() < 0.51, "{colour:?}: {got} for {wanted}");
            }
        }
    }

    #[test]
    fn an_odd_side_and_a_hidden_colour_are_clear_and_black() {
        let got = planes(3, Layout::Rgba, &[[255; 4], [255, 0, 0, 0], [255, 255, 255, 9]].concat());
        assert_eq!(got[..8], [235, 16, 235, 16, 16, 16, 16, 16]);
        assert_eq!(got[8..], [128, 128, 128, 128, 255, 0, 9, 0, 0, 0, 0, 0]);
    }
}
