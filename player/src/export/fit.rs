//! Places a source's frames in a frame of the size that was asked for.

use std::str::FromStr;

use crate::frame::{Area, FrameBuf, FrameRef, Layout, Scale};
use crate::indexed::{Indexed, MAX_COLOURS};
use crate::resize::{Filter, resize};
use crate::source::Format;

pub const BLACK: [u8; 4] = [0, 0, 0, u8::MAX];

/// What gives way when a picture and its frame differ in shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// All of the picture shows, with bars beside it.
    Contain,
    /// The picture fills the frame, and its edges are cut off.
    Cover,
}

impl FromStr for Fit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "contain" => Ok(Self::Contain),
            "cover" => Ok(Self::Cover),
            _ => Err("give contain or cover"),
        }
    }
}

/// Where a picture lies in its frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The frame's width and height.
    pub size: [usize; 2],
    /// The part of the picture that is used.
    part: Area,
    /// The size at which that is drawn, which may be past the frame's by part of a pixel.
    drawn: [usize; 2],
    /// How it gets there, unless by smooth scaling.
    whole: Option<Scale>,
    /// Its left and top edges in the frame.
    corner: [isize; 2],
}

impl Placement {
    /// Centres a picture of size `own`, with its corner on a multiple of `grid` pixels.
    pub fn new(own: [usize; 2], format: &Format, size: [usize; 2], fit: Fit, grid: usize) -> Self {
        let aspect = f64::from(format.pixel_aspect);
        let room = [0, 1].map(|axis| size[axis] as f64 / own[axis] as f64);
        let down = match fit {
            Fit::Contain => (room[0] / aspect).min(room[1]),
            Fit::Cover => (room[0] / aspect).max(room[1]),
        };
        let whole = format.pixel_art.then(|| whole_scale(room, format.pixel_aspect, fit)).flatten();
        let zoom = whole.map_or([down * aspect, down], |it| [it.x as f64, it.y as f64]);
        let [across, down] = [0, 1].map(|axis| {
            let (own, size, zoom) = (own[axis], size[axis], zoom[axis]);
            let (kept, drawn) = if whole.is_some() {
                // An even number is left out, so that the middle stays there.
                let kept = own - own.saturating_sub(size.div_ceil(zoom as usize)) / 2 * 2;
                (kept, kept * zoom as usize)
            } else {
                let kept = ((size as f64 / zoom).round() as usize).clamp(1, own);
                (kept, ((own as f64 * zoom).round() as usize).clamp(1, size))
            };
            let corner = (size as isize - drawn as isize) / 2 / grid as isize * grid as isize;
            ((own - kept) / 2..(own + kept) / 2, drawn, corner)
        });
        let (part, drawn) = (Area { columns: across.0, rows: down.0 }, [across.1, down.1]);
        let is_unscaled = drawn == [part.columns.len(), part.rows.len()];
        let whole = whole.or(is_unscaled.then_some(Scale::ONE));
        Self { size, part, drawn, whole, corner: [across.2, down.2] }
    }

    /// Leaves undone as much of the enlargement as the whole frame shares, and gives it. A sink
    /// that enlarges for itself does less work.
    pub fn defer_enlargement(&mut self) -> Scale {
        let Some(whole) = self.whole else {
            return Scale::ONE;
        };
        let [x, y] = [(0, whole.x), (1, whole.y)].map(|(axis, factor)| {
            let lengths = [factor, self.size[axis], self.corner[axis].unsigned_abs()];
            let divides = |part: &usize| lengths.iter().all(|length| length % part == 0);
            let shared = (1..=factor).rfind(divides).unwrap_or(1);
            self.size[axis] /= shared;
            self.drawn[axis] /= shared;
            self.corner[axis] /= shared as isize;
            shared
        });
        self.whole = Some(Scale { x: whole.x / x, y: whole.y / y });
        Scale { x, y }
    }
}

/// The largest whole scale within `room` times, or the smallest that covers it. `None` if the
/// picture must shrink.
fn whole_scale(room: [f64; 2], aspect: f32, fit: Fit) -> Option<Scale> {
    let (least, aspect) = (Scale::squaring(aspect), f64::from(aspect));
    let distortion = |scale: Scale| libm::log(scale.x as f64 / scale.y as f64 / aspect).abs();
    // No less true to the pixels' shape than any other export, and truer where there is room.
    let mut scales = (1..)
        .map(|y| Scale { x: ((y as f64 * aspect).round() as usize).max(1), y })
        .take_while(|scale| scale.y as f64 <= (room[0] / aspect).max(room[1]) * 2.0 + 8.0)
        .filter(|&scale| distortion(scale) <= distortion(least) + 1e-6);
    match fit {
        Fit::Contain => {
            scales.filter(|scale| scale.x as f64 <= room[0] && scale.y as f64 <= room[1]).last()
        }
        Fit::Cover if room[0] < least.x as f64 && room[1] < least.y as f64 => None,
        Fit::Cover => scales.find(|scale| scale.x as f64 >= room[0] && scale.y as f64 >= room[1]),
    }
}

/// Black, unless that would be one colour too many for a palette: then the frame's darkest.
pub fn bar_within_palette(frame: FrameRef) -> [u8; 4] {
    let full = Indexed::exact(frame).filter(|indexed| indexed.palette.len() == MAX_COLOURS);
    let light = |colour: &[u8; 4]| colour.map(u32::from).iter().sum::<u32>();
    full.and_then(|full| full.palette.into_iter().min_by_key(light)).unwrap_or(BLACK)
}

/// Draws frames in their places.
pub struct Fitter<'a> {
    placement: &'a Placement,
    /// The pixels that `canvas` was drawn from.
    last: Vec<u8>,
    canvas: FrameBuf,
    scratch: Vec<u8>,
}

impl<'a> Fitter<'a> {
    /// `bar` is the RGBA colour around the picture.
    pub fn new(placement: &'a Placement, layout: Layout, bar: [u8; 4]) -> Self {
        let [width, height] = placement.size;
        let pixels = bar[..layout.bytes_per_pixel()].repeat(width * height);
        let canvas = FrameBuf { width, height, layout, pixels };
        Self { placement, last: Vec::new(), canvas, scratch: Vec::new() }
    }

    pub fn draw<'b>(&'b mut self, frame: FrameRef<'b>) -> FrameRef<'b> {
        let Placement { size, part, drawn, whole, corner } = self.placement;
        if [*size, *drawn] == [[frame.width, frame.height]; 2] && *whole == Some(Scale::ONE) {
            return frame;
        }
        if !planar::same_bytes(frame.pixels, &self.last) {
            frame.pixels.clone_into(&mut self.last);
            let part = if whole.is_some() { frame.crop(part) } else { smooth(frame, part, *drawn) };
            let picture = part.frame().enlarge(whole.unwrap_or(Scale::ONE), &mut self.scratch);
            paste(picture, &mut self.canvas, *corner);
        }
        self.canvas.frame()
    }
}

fn paste(picture: FrameRef, canvas: &mut FrameBuf, corner: [isize; 2]) {
    let size = canvas.layout.bytes_per_pixel();
    let [left, top] = corner.map(|edge| edge.max(0) as usize);
    let [cut_left, cut_top] = corner.map(|edge| edge.min(0).unsigned_abs());
    let bytes = (picture.width - cut_left).min(canvas.width - left) * size;
    let targets = canvas.pixels.chunks_exact_mut(canvas.width * size).skip(top);
    for (target, row) in targets.zip(picture.rows().skip(cut_top)) {
        target[left * size..][..bytes].copy_from_slice(&row[cut_left * size..][..bytes]);
    }
}

fn smooth(frame: FrameRef, part: &Area, size: [usize; 2]) -> FrameBuf {
    if frame.layout == Layout::Rgb {
        return resize(frame, part, size, Filter::CatmullRom);
    }
    // Weighted by alpha, so that hidden colours do not seep out.
    let mut part = frame.crop(part);
    weigh(&mut part.pixels, |level, alpha| (level * alpha + 127) / 255);
    let whole = Area::whole(part.width, part.height);
    let mut scaled = resize(part.frame(), &whole, size, Filter::CatmullRom);
    weigh(&mut scaled.pixels, |level, alpha| (level * 255 + alpha / 2) / alpha.max(1));
    scaled
}

fn weigh(rgba: &mut [u8], by_alpha: impl Fn(u32, u32) -> u32) {
    for [colour @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
        *colour = colour.map(|level| by_alpha(level.into(), (*alpha).into()).min(255) as u8);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn scale(own: [usize; 2], pixel_aspect: f32, size: [usize; 2], fit: Fit) -> Option<[usize; 2]> {
        let format = Format { pixel_aspect, ..Format::default() };
        Placement::new(own, &format, size, fit, 1).whole.map(|scale| [scale.x, scale.y])
    }

    #[test]
    fn pixel_art_gets_whole_pixels_of_its_own_shape_unless_it_must_shrink() {
        assert_eq!(scale([320, 256], 1.0, [1080, 1080], Fit::Contain), Some([3, 3]));
        assert_eq!(scale([320, 256], 1.0, [1080, 1920], Fit::Cover), Some([8, 8]));
        assert_eq!(scale([640, 256], 0.5, [1920, 1000], Fit::Contain), Some([1, 2]));
        assert_eq!(scale([320, 512], 2.0, [1920, 1080], Fit::Contain), Some([4, 2]));
        assert_eq!(scale([320, 200], 5.0 / 6.0, [1600, 1200], Fit::Contain), Some([5, 6]));
        assert_eq!(scale([320, 200], 10.0 / 11.0, [1280, 800], Fit::Contain), Some([4, 4]));
        assert_eq!(scale([320, 256], 1.0, [200, 200], Fit::Contain), None);
        assert_eq!(scale([320, 256], 1.0, [200, 200], Fit::Cover), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn cover_leaves_no_bar_and_deferring_changes_no_pixel(
            own in [1..24usize, 1..24usize],
            size in [1..90usize, 1..90usize],
            pixel_aspect in prop::sample::select(vec![1.0, 0.5, 2.0, 0.9, 0.1]),
            (pixel_art, covers) in any::<(bool, bool)>(),
            grid in 1..=2usize,
        ) {
            let pixels = Vec::from_iter((0..own[0] * own[1] * 3).map(|at| 200 + (at % 41) as u8));
            let frame = FrameRef { width: own[0], height: own[1], layout: Layout::Rgb, pixels: &pixels };
            let format = Format { pixel_aspect, pixel_art, ..Format::default() };
            let fit = if covers { Fit::Cover } else { Fit::Contain };
            let mut placement = Placement::new(own, &format, size, fit, grid);
            let direct = Fitter::new(&placement, Layout::Rgb, BLACK).draw(frame).to_buf();
            prop_assert_eq!([direct.width, direct.height], size);
            prop_assert!(!covers || !direct.pixels.contains(&0));
            let scale = placement.defer_enlargement();
            let (mut fitter, mut scratch) = (Fitter::new(&placement, Layout::Rgb, BLACK), Vec::new());
            prop_assert!(fitter.draw(frame).enlarge(scale, &mut scratch).pixels == direct.pixels);
        }
    }
}
