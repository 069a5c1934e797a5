//! Plays a source's sound.

use player::source::SAMPLE_RATE;
use sdl2::audio::{AudioQueue, AudioSpecDesired};

use crate::message;

const DEVICE_SAMPLES: u16 = 512;
/// The sound kept in hand against a late frame: 60 ms.
const LEAD_SAMPLES: usize = SAMPLE_RATE as usize * 60 / 1000;
/// Beyond this the device has stalled, and more sound would only come late.
const MOST_SAMPLES: usize = 5 * LEAD_SAMPLES;
/// The most by which the frame rate gives way to the sound device's clock.
const MOST_DRIFT: f32 = 0.01;

#[derive(Default)]
pub struct Speaker {
    device: Device,
}

#[derive(Default)]
enum Device {
    /// Opening takes time, so it waits for the first sound.
    #[default]
    Unopened,
    Open(AudioQueue<i16>),
    Missing,
}

impl Speaker {
    /// Queues a frame's sound, and gives the part of a frame by which the next should be late.
    ///
    /// The device's clock is not the computer's, so without that the queue would run dry or grow.
    pub fn play(&mut self, samples: &[[i16; 2]]) -> f32 {
        if matches!(self.device, Device::Unopened) && samples.iter().any(|&sample| sample != [0; 2])
        {
            self.device = Self::open().map_or_else(
                |cause| {
                    message::warn(format_args!("playing without sound: {cause}"));
                    Device::Missing
                },
                Device::Open,
            );
        }
        let Device::Open(queue) = &self.device else {
            return 0.0;
        };
        let queued = queue.size() as usize / size_of::<[i16; 2]>();
        if samples.is_empty() || queued > MOST_SAMPLES {
            return 0.0;
        }
        let lead = if queued == 0 { LEAD_SAMPLES } else { 0 };
        // A device that has gone away only mutes.
        let _ = queue
            .queue_audio(&vec![0; 2 * lead])
            .and_then(|()| queue.queue_audio(samples.as_flattened()));
        ((queued + lead) as f32 / LEAD_SAMPLES as f32 - 1.0).min(1.0) * MOST_DRIFT
    }

    fn open() -> Result<AudioQueue<i16>, String> {
        let wanted = AudioSpecDesired {
            freq: Some(SAMPLE_RATE as i32),
            channels: Some(2),
            samples: Some(DEVICE_SAMPLES),
        };
        let queue = sdl2::init()?.audio()?.open_queue(None, &wanted)?;
        queue.resume();
        Ok(queue)
    }
}
