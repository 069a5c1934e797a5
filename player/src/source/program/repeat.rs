//! Finds the loop in a run of frames.

/// Frames that repeat from `start` to the end of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    pub start: usize,
    pub period: usize,
    /// The first change of picture from `start` on. A loop that begins there splits none at its seam.
    pub first_change: usize,
}

/// The shortest loop that fills at least the last half of `frames` and comes round twice.
///
/// Looking from the end passes over a program's set-up, and asking for half the run passes over
/// a picture that is only held for a while.
pub fn find<T: PartialEq>(frames: &[T]) -> Option<Repeat> {
    (1..=frames.len() / 2).find_map(|period| {
        let earlier = frames.iter().rev().skip(period);
        let matching =
            frames.iter().rev().zip(earlier).take_while(|(late, early)| late == early).count();
        let start = frames.len() - period - matching;
        (matching >= period && start <= frames.len() / 2).then(|| Repeat {
            start,
            period,
            first_change: start + first_change(&frames[start..start + period]),
        })
    })
}

/// The first frame of a loop's `turn` that is not still the picture that the turn ends on.
pub fn first_change<T: PartialEq>(turn: &[T]) -> usize {
    turn.iter().position(|frame| Some(frame) != turn.last()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repeat(frames: &str) -> Option<(usize, usize)> {
        find(frames.as_bytes()).map(|found| (found.first_change, found.period))
    }

    #[test]
    fn set_up_frames_are_left_out() {
        assert_eq!(repeat("xyzabcabcabca"), Some((3, 3)));
    }

    #[test]
    fn a_held_picture_is_not_the_loop() {
        assert_eq!(repeat("aaaaaabaaaaaabaaaaaa"), Some((0, 7)));
        assert_eq!(repeat("aaaaaaaabcbcbcbcbcbc"), Some((8, 2)));
    }

    #[test]
    fn the_loop_begins_on_a_change() {
        assert_eq!(repeat("abbbaaabbbaaabbb"), Some((1, 6)));
    }

    #[test]
    fn a_still_is_a_loop_of_one_frame() {
        assert_eq!(repeat("xyaaaaaa"), Some((2, 1)));
    }

    #[test]
    fn a_late_repeat_proves_nothing() {
        assert_eq!(repeat("abcdefghijxyxy"), None);
    }
}
