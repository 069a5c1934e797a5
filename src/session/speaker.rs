//! Plays a source's sound.

use player::live::Backlog;
use player::source::SAMPLE_RATE;
use sdl2::audio::{AudioQueue, AudioSpecDesired};

use crate::message;

const DEVICE_SAMPLES: u16 = 512;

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
        let Some(Backlog { silence, nudge }) = Backlog::of(queued) else {
            return 0.0;
        };
        // A device that has gone away only mutes.
        let _ = queue
            .queue_audio(&vec![0; 2 * silence])
            .and_then(|()| queue.queue_audio(samples.as_flattened()));
        nudge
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
