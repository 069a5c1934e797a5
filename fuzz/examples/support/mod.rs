//! Runs an AMOS program for a few frames. Errors are fine; panics, hangs and runaway memory are not.

use amos_runtime::{Buttons, InputEvent, Options, Program, Runtime, Sandbox, Speed};
use ocs::{Area, PixelFormat, Scale, View};

const FRAMES: usize = 12;
/// Enough for a few thousand statements in each frame.
const SPEED: f64 = 20.0;

/// The program finds `data` in the file `data`.
#[allow(dead_code, reason = "a target may choose its speed")]
pub fn run(program: &[u8], data: &[u8]) {
    run_at(SPEED, program, data);
}

pub fn run_at(speed: f64, program: &[u8], data: &[u8]) {
    let Ok(program) = Program::load(program) else {
        return;
    };
    let sandbox = Sandbox::in_memory([("data", data)]);
    let options = Options { speed: Speed::times(speed).unwrap(), sandbox, ..Options::default() };
    let Ok(mut runtime) = Runtime::new(&program, options) else {
        return;
    };
    for frame in 0..FRAMES {
        if frame == FRAMES / 2 {
            runtime.input(InputEvent::MouseMove { x: 140, y: 55 });
            runtime.input(InputEvent::MouseButtons(Buttons::all()));
        }
        if frame == FRAMES - 2 {
            runtime.input(InputEvent::MouseButtons(Buttons::empty()));
            runtime.set_view(View::new(Area::PAL, Scale::Lores, PixelFormat::Rgb24).ok());
            runtime.set_sound(true);
        }
        if runtime.run_frame().is_err() {
            return;
        }
    }
}
