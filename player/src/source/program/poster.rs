//! Chooses the one frame that stands for a program.

use std::cmp::Reverse;
use std::ops::Range;

use super::repeat;
use crate::frame::FrameRef;

/// A picture that stays this long was meant to be seen.
const HELD_FRAMES: usize = 25;
/// A program has settled if it repeats through these last frames, however late it began to.
pub const TAIL_FRAMES: usize = 500;

/// All that is remembered of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glimpse {
    checksum: u32,
    /// How often the colour changes along the rows, and one more unless all is black.
    detail: usize,
}

impl Glimpse {
    /// `before` spares the work for a picture that has not changed.
    pub fn of(frame: FrameRef, before: Option<Self>) -> Self {
        let checksum = crc32fast::hash(frame.pixels);
        before.filter(|before| before.checksum == checksum).unwrap_or_else(|| {
            let (first, rest) = frame.pixels.split_at(frame.layout.bytes_per_pixel());
            let edges = planar::differing_bytes(frame.pixels, rest);
            Self { checksum, detail: edges + usize::from(first.iter().any(|&level| level != 0)) }
        })
    }
}

/// Why a frame was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Settles,
    /// The program settles on black, after showing this.
    GoesBlack,
    NeverSettles,
}

/// The fullest picture of the loop that `frames` end in, which for most is a single picture.
///
/// So a blinking message is lit, and a scene that is drawn again and again is complete.
pub fn choose(frames: &[Glimpse]) -> (usize, Reason) {
    let fullest = |among: Range<usize>| among.min_by_key(|&at| Reverse(frames[at].detail));
    let tail = frames.len().saturating_sub(TAIL_FRAMES);
    let Some(period) =
        repeat::find(frames).or_else(|| repeat::find(&frames[tail..])).map(|found| found.period)
    else {
        return (fullest(tail..frames.len()).unwrap_or(0), Reason::NeverSettles);
    };
    let differs = |&at: &usize| frames[at] != frames[at + period];
    let start = (0..frames.len() - period).rfind(differs).map_or(0, |at| at + 1);
    let settled = fullest(start..start + period).unwrap_or(start);
    match longest_held(&frames[..start]) {
        Some(earlier) if frames[settled].detail == 0 => (earlier, Reason::GoesBlack),
        _ => (settled, Reason::Settles),
    }
}

/// The middle of the picture that stays longest and is not one plain colour. Its colours may turn.
fn longest_held(frames: &[Glimpse]) -> Option<usize> {
    let runs = frames.chunk_by(|one, next| one.detail == next.detail);
    let placed = runs.scan(0, |at, run| Some((std::mem::replace(at, *at + run.len()), run)));
    let held = placed.filter(|(_, run)| run.len() >= HELD_FRAMES && run[0].detail > 1);
    held.max_by_key(|(_, run)| run.len()).map(|(at, run)| at + run.len() / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each picture is its amount of detail, and how long it stays.
    fn chosen(pictures: impl IntoIterator<Item = (usize, usize)>) -> (usize, Reason) {
        let run = |(detail, frames)| vec![Glimpse { checksum: detail as u32, detail }; frames];
        choose(&pictures.into_iter().flat_map(run).collect::<Vec<_>>())
    }

    #[test]
    fn the_last_picture_is_taken_however_late_or_plain() {
        assert_eq!(chosen([(0, 3), (90, 100), (5, 900)]), (103, Reason::Settles));
        assert_eq!(chosen([(90, 5000), (1, 1000)]), (5000, Reason::Settles));
    }

    #[test]
    fn a_blinking_message_is_lit() {
        assert_eq!(chosen([(5, 30), (9, 10)].repeat(20)), (30, Reason::Settles));
    }

    #[test]
    fn a_program_that_goes_black_gives_what_it_showed() {
        assert_eq!(chosen([(0, 10), (7, 100), (8, 30), (0, 900)]), (60, Reason::GoesBlack));
    }

    #[test]
    fn a_drawing_that_never_ends_is_taken_as_far_as_it_got() {
        assert_eq!(chosen((0..2000).map(|detail| (detail, 1))), (1999, Reason::NeverSettles));
    }
}
