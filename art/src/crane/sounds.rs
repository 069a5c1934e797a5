//! The game's sounds, and a tune in five notes that loops without a seam.

use std::f32::consts::{PI, TAU};

use libm::{exp2f, expf, sinf};

use crate::spot::smooth;

/// In hertz. The game plays the chime up to two and a half times as fast, which Paula can do.
pub const RATE: u32 = 11_025;
const BEAT_SECONDS: f32 = 0.3;
const REST: i8 = i8::MIN;
/// Semitones above middle D, one for each beat.
#[rustfmt::skip]
const MELODY: [i8; 32] = [
    9, REST, 12, 14, 16, REST, 14, 12,   14, REST, 9, REST, 7, 9, REST, REST,
    4, REST, 7, 9, 12, REST, 9, 7,       2, REST, 4, 7, 2, REST, REST, 7,
];
/// The root of each eight beats.
const BASS: [i8; 4] = [-15, -19, -12, -17];

/// Each sound after its name.
pub fn sounds() -> [(&'static str, Vec<i8>); 4] {
    let flap = |time: f32| {
        (smooth(1, time * 1500.0, 0.0) - 0.5) * sinf(time / 0.12 * PI) * expf(-time * 22.0)
    };
    let hit = |time: f32| {
        let rustle =
            (smooth(2, time * 4000.0 * expf(-time), 0.0) - 0.5) * smooth(3, time * 60.0, 0.0);
        (2.0 * rustle + sinf(TAU * 45.0 * (1.0 - expf(-time * 7.0))) * 0.6) * expf(-time * 7.0)
    };
    [
        ("flap", in_bytes(record(0.12, flap), 0.45)),
        ("chime", in_bytes(record(0.9, chime), 0.9)),
        ("hit", in_bytes(record(0.7, hit), 0.95)),
        ("tune", in_bytes(tune(), 0.8)),
    ]
}

fn record(seconds: f32, sound: impl Fn(f32) -> f32) -> Vec<f32> {
    let length = (seconds * RATE as f32) as usize;
    (0..length).map(|at| sound(at as f32 / RATE as f32)).collect()
}

fn in_bytes(values: Vec<f32>, peak: f32) -> Vec<i8> {
    let gain = 127.0 * peak / values.iter().fold(0.0, |most: f32, value| most.max(value.abs()));
    values.into_iter().map(|value| (value * gain).round() as i8).collect()
}

fn hertz(semitones: i8) -> f32 {
    293.66 * exp2f(f32::from(semitones) / 12.0)
}

/// A bell's partials are not harmonics, and the high ones die first.
fn chime(time: f32) -> f32 {
    let partials = [(1.0, 1.0, 6.0), (2.0, 0.3, 9.0), (2.76, 0.35, 14.0), (5.4, 0.2, 30.0)];
    let partial = |(ratio, share, decay): (f32, f32, f32)| {
        share * sinf(TAU * hertz(12) * ratio * time) * expf(-time * decay)
    };
    partials.into_iter().map(partial).sum::<f32>() * (time * 500.0).min(1.0)
}

/// A string that is plucked near its end.
fn pluck(time: f32, note: i8) -> f32 {
    let harmonics = (1..=9).map(|it| it as f32).filter(|it| it * hertz(note) < 0.45 * RATE as f32);
    let harmonic = |n: f32| {
        sinf(n * 0.7) / n * sinf(TAU * n * hertz(note) * time) * expf(-time * (1.7 + n * 0.9))
    };
    harmonics.map(harmonic).sum::<f32>() * (time * 300.0).min(1.0)
}

fn tune() -> Vec<f32> {
    const RING_SECONDS: f32 = 2.4;
    let beat_length = (BEAT_SECONDS * RATE as f32) as usize & !1;
    let mut mix = vec![0.0; MELODY.len() * beat_length];
    let mut play = |beat: usize, note: i8, volume: f32| {
        for (at, value) in record(RING_SECONDS, |time| pluck(time, note)).into_iter().enumerate() {
            // What rings past the end is heard at the start.
            mix[(beat * beat_length + at) % (MELODY.len() * beat_length)] += value * volume;
        }
    };
    for (beat, note) in MELODY.into_iter().enumerate() {
        if note != REST {
            play(beat, note, 1.0);
            play(beat + 3, note, 0.22);
        }
        let above = [0, REST, 7, 12, REST, 7, 12, REST][beat % 8];
        if above != REST {
            play(beat, BASS[beat / 8] + above, if above == 0 { 1.0 } else { 0.45 });
        }
    }
    mix
}
