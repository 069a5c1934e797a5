//! An export through a monitor.

use art::Crt;

use super::{Fit, Options};
use crate::frame::Scale;
use crate::source::{FrameSource, Monitor};

/// `source` on a monitor, and the options to export that with. The monitor does all the enlarging,
/// since scanlines that are scaled afterwards shimmer.
pub fn on_monitor<'a>(
    source: &'a mut dyn FrameSource,
    options: &Options,
) -> (Monitor<'a>, Options) {
    let (scale, factor) = (options.scale, options.scale.unwrap_or(1));
    let size = options.size.map(|size| size.map(|side| side.saturating_mul(factor.into())));
    let fit =
        options.fit.unwrap_or(if source.format().pixel_art { Fit::Contain } else { Fit::Cover });
    let drawn = move |[width, height]: [usize; 2], pixel_aspect: f32| match (size, scale) {
        (Some(size), _) => {
            let own = [width as f64 * f64::from(pixel_aspect), height as f64];
            let [across, down] = [0, 1].map(|side| f64::from(size[side]) / own[side]);
            let zoom = if fit == Fit::Contain { across.min(down) } else { across.max(down) };
            own.map(|side| ((side * zoom).round() as usize).max(1))
        }
        (None, Some(_)) => {
            let scale = Scale::squaring(pixel_aspect).times(factor.into());
            [width * scale.x, height * scale.y]
        }
        (None, None) => Crt::wanted_size([width, height], pixel_aspect),
    };
    (Monitor::new(source, drawn), Options { size, fit: Some(fit), scale: None, ..options.clone() })
}
