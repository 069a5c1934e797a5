use art::{Channels, Effect, Look, Picture};

/// The look of a preset file: the plain one, unless it names another base.
pub fn look(toml: &str) -> Look {
    let (look, adjustments) = Look::from_toml(toml).unwrap();
    assert_eq!(adjustments, []);
    look
}

/// A picture whose pixels are grey, RGB or RGBA, by their length.
pub fn picture<const N: usize>(
    [width, height]: [usize; 2],
    pixel: impl Fn(usize, usize) -> [u8; N],
) -> Picture {
    let channels = match N {
        1 => Channels::Grey,
        3 => Channels::Rgb,
        _ => Channels::Rgba,
    };
    let mut picture = Picture::new(width, height, channels).unwrap();
    picture.fill(|bytes| {
        for (at, bytes) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = pixel(at % width, at / width);
        }
    });
    picture
}

pub fn draw(toml: &str, picture: &Picture, seconds: f64) -> Vec<u8> {
    frame(&mut Effect::new(look(toml), 0), picture, seconds)
}

pub fn frame(effect: &mut Effect, picture: &Picture, seconds: f64) -> Vec<u8> {
    let mut pixels = Vec::new();
    effect.draw(picture, seconds, &mut pixels).unwrap();
    pixels
}

/// The brightness, from 0 to 1, of a made-up photo: a lit head with eyes and a mouth, before a
/// shaded wall with a window.
pub fn portrait([_, height]: [usize; 2], x: usize, y: usize) -> f64 {
    let (x, y) = (x as f64 / height as f64, y as f64 / height as f64);
    let from = |left: f64, top: f64, squash: f64| libm::hypot(x - left, (y - top) * squash);
    let grain = 0.03 * libm::sin(90.0 * x) * libm::sin(70.0 * y);
    let is_feature =
        from(0.8, 0.4, 1.6).min(from(1.0, 0.4, 1.6)).min(from(0.9, 0.64, 4.0) / 2.0) < 0.045;
    let level = match from(0.9, 0.48, 0.75) {
        _ if is_feature => 0.1,
        radius if radius < 0.24 => 0.9 - 1.6 * from(0.84, 0.4, 0.75),
        radius if radius < 0.3 || from(0.9, 1.2, 1.4) < 0.55 => 0.08,
        _ if (0.1..0.4).contains(&x) && (0.1..0.6).contains(&y) => 0.85,
        _ => 0.5 - 0.2 * x,
    };
    (level + grain).clamp(0.0, 1.0)
}
