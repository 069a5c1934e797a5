//! The buildings of the scene. Each is drawn from the middle of its foot.

use super::{DUSK, FIRE, INK};
use crate::spot::{Spot, square};

/// A shrine's gate, against the light.
pub(super) fn gate(at: Spot) -> Option<u8> {
    let part = |at: Spot| {
        let (out, up) = (at.x.abs(), -at.y);
        let lintel = up - 41.0 - 4.0 * square(square(out / 33.0));
        let post = (out - 20.0 + up / 16.0).abs();
        match () {
            _ if up <= 0.0 => None,
            _ if (2.0..5.0).contains(&lintel) && out < 31.0 + lintel * 0.6 => Some(INK),
            _ if (-1.0..2.0).contains(&lintel) && out < 29.0 => Some(FIRE[1]),
            _ if post < 3.2 && up < 6.0 => Some(INK),
            _ if post < 2.3 && up < 41.0 => Some(FIRE[1]),
            _ if (30.0..33.0).contains(&up) && out < 27.0 => Some(FIRE[1]),
            _ => ((33.0..41.0).contains(&up) && out < 2.0).then_some(FIRE[0]),
        }
    };
    let colour = part(at)?;
    let inwards = -at.x.signum();
    Some(
        match (
            part(at.moved(inwards, 0.0)),
            part(at.moved(-inwards, 0.0)),
            part(at.moved(0.0, 1.0)),
        ) {
            _ if colour != FIRE[1] => colour,
            (None, ..) => FIRE[2],
            (_, None, _) | (.., None) => FIRE[0],
            _ => colour,
        },
    )
}

/// Five roofs and a spire, with a lamp in each storey.
pub(super) fn pagoda(at: Spot) -> Option<u8> {
    const STOREY: f32 = 10.0;
    const STOREYS: f32 = 5.0;
    let (out, up) = (at.x.abs(), -at.y);
    if up > STOREYS * STOREY {
        let is_ring = up < 62.0 && up % 2.0 == 0.0 && out < 2.0;
        return (up < 67.0 && out < 1.0 || is_ring || out < 54.0 - up).then_some(DUSK[1]);
    }
    let storey = libm::floorf((up - 1.0) / STOREY).max(0.0);
    let (level, span) = (up - storey * STOREY, 19.0 - storey * 1.6);
    let eaves = 5.0 + 2.6 * square(square(out / span));
    let ridge = 11.5 - 9.0 * (out / span) + 5.6 * square(out / span);
    if out <= span && level >= eaves && level <= ridge {
        let is_lit = at.x > 4.0 && level > ridge - 1.0;
        return Some(if is_lit { DUSK[4] } else { DUSK[1] });
    }
    let is_window = (2.0..4.0).contains(&level) && [0.0, 1.0, 4.0].contains(&out);
    let wall = if is_window {
        FIRE[4]
    } else if at.x > span * 0.45 - 2.0 {
        FIRE[1]
    } else {
        FIRE[0]
    };
    (out < span * 0.45 && up > -6.0).then_some(wall)
}
