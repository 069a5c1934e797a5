//! Points, lines, shapes and graphic text: what AMOS leaves to the Amiga's graphics library.

mod canvas;
mod fonts;
mod graphics;
mod lettering;
mod mask;
mod outlines;
mod painter;
mod patterns;
mod slider;
mod slider_look;

pub use canvas::Canvas;
pub use fonts::{Font, FontSources, Fonts};
pub use graphics::{Bounds, Graphics, TextStyle, Writing, between, overlap};
pub use outlines::Point;
pub use painter::Painter;
pub use patterns::Pattern;
pub use slider::{Axis, Slider};
pub use slider_look::SliderLook;

/// A point as the graphics library sees it: only the low 16 bits of each number count.
pub fn point(x: i32, y: i32) -> Point {
    [x, y].map(|n| (n as i16).into())
}
