//! Which pixels make up a line or an ellipse.

use std::ops::Range;

use ocs::Course;

/// X and y. AMOS keeps 16 bits of each.
pub type Point = [i32; 2];

/// One less than the number of pixels in a line.
pub(super) fn line_steps(from: Point, to: Point) -> usize {
    from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])) as usize
}

/// Visits those of the blitter's pixels for a line that are within `bounds`, each with its number.
#[inline]
pub(super) fn trace_line(
    from: Point,
    to: Point,
    bounds: &[Range<i32>; 2],
    mut visit: impl FnMut(usize, Point),
) {
    let mut course = Course::between(from, to);
    let (major, minor) = (course.major_axis(), 1 - course.major_axis());
    let (start, low, high) = (from[major], bounds[major].start, bounds[major].end - 1);
    let (first, last) =
        if to[major] < start { (start - high, start - low) } else { (low - start, high - start) };
    let (first, last) = (first.max(0), last.min(line_steps(from, to) as i32));
    if first > last {
        return;
    }
    let moved = |[x, y]: Point, [across, down]: Point| [x + across, y + down];
    let mut at = moved(from, course.skip(first));
    for step in first..=last {
        if bounds[minor].contains(&at[minor]) {
            visit(step as usize, at);
        }
        at = moved(at, course.step());
    }
}

/// Visits each pixel of an ellipse once, as an offset from its centre.
#[inline]
pub(super) fn trace_ellipse(radii: [u16; 2], mut visit: impl FnMut(Point)) {
    let [a, b] = radii.map(i64::from);
    let (a2, b2) = (a * a, b * b);
    let (mut x, mut y) = (a, 0);
    // How far the pixel diagonally ahead is from the curve, in the ellipse's own equation.
    let mut error = b2 * (1 - 2 * a) + a2;
    while x >= 0 && y <= b {
        let (right, down) = (x as i32, y as i32);
        visit([right, down]);
        if x != 0 {
            visit([-right, down]);
        }
        if y != 0 {
            visit([right, -down]);
            if x != 0 {
                visit([-right, -down]);
            }
        }
        let inwards = y == b || x > 0 && 2 * error >= b2 * (1 - 2 * x);
        let downwards = y < b && (!inwards || 2 * error <= a2 * (2 * y + 1));
        if inwards {
            x -= 1;
            error += b2 * (1 - 2 * x);
        }
        if downwards {
            y += 1;
            error += a2 * (2 * y + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn pixels(from: Point, to: Point, bounds: &[Range<i32>; 2]) -> Vec<Point> {
        let mut points = Vec::new();
        trace_line(from, to, bounds, |_, point| points.push(point));
        points
    }

    #[test]
    fn a_line_steps_aside_at_the_half_way_mark() {
        assert_eq!(pixels([0, 0], [2, 1], &[0..9, 0..9]), [[0, 0], [1, 1], [2, 1]]);
        assert_eq!(pixels([2, 1], [0, 0], &[0..9, 0..9]), [[2, 1], [1, 0], [0, 0]]);
    }

    #[test]
    fn clipping_moves_no_pixel_of_a_line() {
        for (from, to) in [([-40, -7], [61, 30]), ([25, 70], [-3, -55]), ([5, 5], [5, 5])] {
            let mut whole = pixels(from, to, &[-99..99, -99..99]);
            whole.retain(|point| point.iter().all(|n| (3..20).contains(n)));
            assert_eq!(pixels(from, to, &[3..20, 3..20]), whole);
        }
    }

    #[test]
    fn an_ellipse_is_closed_reaches_its_radii_and_repeats_no_pixel() {
        for radii in [[1, 1], [10, 10], [40, 3], [1, 30], [0, 4], [4, 0]] {
            let mut points = BTreeSet::new();
            trace_ellipse(radii, |point| assert!(points.insert(point)));
            let [a, b] = radii.map(i32::from);
            assert!([[a, 0], [-a, 0], [0, b], [0, -b]].iter().all(|end| points.contains(end)));
            // A flat ellipse ends in a spike along its axis.
            for &[x, y] in points.iter().filter(|[x, y]| x * y != 0) {
                let near = points.iter().filter(|[u, v]| (u - x).abs().max((v - y).abs()) == 1);
                assert!(near.count() >= 2, "{radii:?} is open at {x},{y}");
            }
        }
    }
}
