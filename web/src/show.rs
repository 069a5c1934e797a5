//! The live player.

use std::time::Duration;

use player::export::write_png;
use player::live::{Backlog, Placement, Player, Request};
use player::source::SAMPLE_RATE;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::bitmap::{Bitmap, Pixels};
use crate::event::Input;
use crate::failure::{Failure, Result, from_json, to_json};

#[wasm_bindgen]
pub struct Show {
    pub(crate) player: Player,
    picture: Bitmap,
    overlay: Bitmap,
    enlarged: Vec<u8>,
    sound: Vec<[i16; 2]>,
    has_failed: bool,
}

/// `Layer` in `page/engine/types.ts`.
#[derive(Serialize)]
struct Layer {
    pixels: Pixels,
    /// The left, top, width and height, in the screen's own pixels.
    place: [i64; 4],
    sharp: bool,
}

/// `Wish` there.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Wish {
    Leave,
    Fullscreen,
    Screenshot,
    SavePreset,
}

/// `Tick` there.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Tick {
    picture: Option<Layer>,
    overlay: Option<Layer>,
    wishes: Vec<Wish>,
    failure: Option<Failure>,
    sample_rate: u32,
    sleep: f64,
    paused: bool,
    has_controls: bool,
    has_keys: bool,
    needs_cursor: bool,
}

#[wasm_bindgen]
impl Show {
    /// Takes the input since the last call, and does what is due by `now`, in milliseconds. `queued`
    /// is the seconds of sound in hand, if any is wanted.
    pub fn tick(&mut self, now: f64, input: &str, queued: Option<f64>) -> Result<String> {
        for event in from_json::<Vec<Input>>(input)?.into_iter().filter_map(Input::translate) {
            self.player.handle(event);
        }
        let mut tick = Tick { sample_rate: SAMPLE_RATE, ..Tick::default() };
        let now = Duration::try_from_secs_f64(now / 1000.0).unwrap_or_default();
        if !self.has_failed {
            tick.failure = self.player.tick(now).err().map(Failure::from);
            self.has_failed = tick.failure.is_some();
        }
        self.serve(&mut tick, queued);
        self.draw(&mut tick);
        tick.sleep = self.player.time_to_sleep(now).as_secs_f64() * 1000.0;
        tick.paused = self.player.is_paused();
        tick.has_controls = self.player.has_controls() && !self.has_failed;
        tick.has_keys = self.player.program_has_keys() && !self.has_failed;
        tick.needs_cursor = self.player.needs_cursor() || self.has_failed;
        Ok(to_json(&tick))
    }

    /// The left and right samples, in turn, that the last tick made.
    #[wasm_bindgen(js_name = takeSound)]
    pub fn take_sound(&mut self) -> Vec<f32> {
        let samples = self.sound.drain(..).flatten();
        samples.map(|sample| f32::from(sample) / -f32::from(i16::MIN)).collect()
    }

    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, is_paused: bool) {
        self.player.set_paused(is_paused);
    }

    #[wasm_bindgen(js_name = setCrt)]
    pub fn set_crt(&mut self, has_crt: bool) {
        self.player.set_crt(has_crt);
    }

    /// The frame on show, as a PNG file.
    pub fn screenshot(&mut self) -> Result<Vec<u8>> {
        let ((frame, scale), mut file) = (self.player.screenshot()?, Vec::new());
        write_png(&mut file, frame.frame(), scale)?;
        Ok(file)
    }
}

impl Show {
    pub(crate) fn new(player: Player) -> Self {
        let (picture, overlay, enlarged, sound) = Default::default();
        Self { player, picture, overlay, enlarged, sound, has_failed: false }
    }

    fn serve(&mut self, tick: &mut Tick, queued: Option<f64>) {
        for request in self.player.take_requests() {
            match request {
                Request::Quit => tick.wishes.push(Wish::Leave),
                Request::ToggleFullscreen => tick.wishes.push(Wish::Fullscreen),
                Request::Screenshot => tick.wishes.push(Wish::Screenshot),
                Request::SavePreset(_) => tick.wishes.push(Wish::SavePreset),
                Request::Report(error) => tick.failure = Some(error.into()),
                Request::Sound(samples) => {
                    let in_hand =
                        |seconds| (seconds * f64::from(SAMPLE_RATE)) as usize + self.sound.len();
                    if let Some(backlog) = queued.map(in_hand).and_then(Backlog::of) {
                        self.sound.extend(std::iter::repeat_n([0; 2], backlog.silence));
                        self.sound.extend(samples);
                        self.player.nudge(backlog.nudge);
                    }
                }
                Request::SetTitle(_) | Request::SaveRecording(_) => {}
            }
        }
    }

    fn draw(&mut self, tick: &mut Tick) {
        let Some(scene) = self.player.scene() else {
            return;
        };
        let (scale, sharp) = scene.stretch();
        let Placement { corner: (left, top), size: (width, height) } = scene.placement;
        tick.picture = Some(Layer {
            pixels: self.picture.draw(scene.frame.enlarge(scale, &mut self.enlarged)),
            place: [left.into(), top.into(), width.into(), height.into()],
            sharp,
        });
        tick.overlay = scene.overlay.map(|overlay| {
            let frame = overlay.sketch.frame();
            let shown = |side: usize| side as i64 * i64::from(overlay.zoom);
            let place = [0, 0, shown(frame.width), shown(frame.height)];
            Layer { pixels: self.overlay.draw(frame), place, sharp: true }
        });
    }
}
