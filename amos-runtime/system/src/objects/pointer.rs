//! The mouse pointer, which is hardware sprite 0.

use amiga::Amiga;

use super::channels::Figure;
use crate::banks::{Banks, ImageBank};
use crate::images::Shape;
use crate::input::Mouse;

/// A built-in pointer. `.` is clear; `o`, `#` and `+` are colours 17, 18 and 19.
struct Drawing {
    hot_spot: (i16, i16),
    rows: &'static [&'static str],
}

const ARROW: Drawing = Drawing {
    hot_spot: (0, 0),
    rows: &[
        "#",
        "##",
        "#o#",
        "#oo#",
        "#oo+#",
        "#oo++#",
        "#oo+++#",
        "#oo++++#",
        "#oo++####",
        "#o##+#",
        "##.#++#",
        "#...#+#",
        ".....##",
    ],
};

const CROSSHAIR: Drawing = Drawing {
    hot_spot: (6, 6),
    rows: &[
        "......o#",
        "......o#",
        "......o#",
        "......+#",
        "......+#",
        "",
        "ooo++.o.++ooo",
        "#####...#####",
        "......+#",
        "......+#",
        "......o#",
        "......o#",
        "......o#",
    ],
};

const CLOCK: Drawing = Drawing {
    hot_spot: (6, 6),
    rows: &[
        "....#####",
        "..##+++++##",
        ".#++oo#oo++#",
        ".#+ooo#ooo+#",
        "#+oooo#oooo+#",
        "#+oooo#oooo+#",
        "#+oooo####o+#",
        "#+ooooooooo+#",
        "#+ooooooooo+#",
        ".#+ooooooo+#",
        ".#++ooooo++#",
        "..##+++++##",
        "....#####",
    ],
};

/// `Change Mouse` counts these from 1, and goes on into the sprite bank.
const BUILT_IN: [Drawing; 3] = [ARROW, CROSSHAIR, CLOCK];

impl Drawing {
    fn figure(&self, x: i16, y: i16) -> Figure {
        let plane = |inks: [char; 2]| {
            self.rows.iter().flat_map(move |row| {
                let bits = row.match_indices(inks).map(|(x, _)| 0x8000_u16 >> x);
                bits.sum::<u16>().to_be_bytes()
            })
        };
        let planes: Vec<_> = plane(['o', '+']).chain(plane(['#', '+'])).collect();
        let (height, (hot_x, hot_y)) = (self.rows.len() as u16, self.hot_spot);
        let shape = Shape { words: 1, height, depth: 2, hot_x, hot_y, ..Shape::default() };
        Figure::new(shape, &planes, x, y)
    }
}

/// An image that is missing, or is not 16 pixels wide in four colours, gives the arrow.
pub(super) fn figure(amiga: &Amiga, banks: &Banks, mouse: &Mouse) -> Option<Figure> {
    let [x, y] = mouse.position().map(|at| at as i16);
    let shape = mouse.shape as u16;
    let chosen = || match shape.checked_sub(BUILT_IN.len() as u16) {
        Some(number @ 1..) => {
            let image = banks.image_table(amiga, ImageBank::Sprites)?.slot(number)?.image(amiga)?;
            let suits = (image.shape.words, image.shape.depth) == (1, 2);
            suits.then(|| Figure::new(image.shape, image.bytes(amiga), x, y))
        }
        _ => Some(BUILT_IN.get(usize::from(shape.checked_sub(1)?))?.figure(x, y)),
    };
    mouse.is_shown().then(|| chosen().unwrap_or_else(|| ARROW.figure(x, y)))
}
