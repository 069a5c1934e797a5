use std::f64::consts::TAU;

use ocs::{Beam, Dma, Interrupts, PAULA_HZ, Register, SAMPLE_RATE, SAMPLES_PER_FRAME};

use crate::rig::Rig;

const WAVE: usize = 0x4000;
/// One cycle of a square wave in two bytes.
const SQUARE: [u16; 1] = [0x7F81];

fn playing(channel: usize, words: &[u16], period: u16, volume: u16) -> Rig {
    let mut rig = Rig::lores(0);
    rig.chipset.set_view(None);
    rig.chipset.set_sound(true);
    rig.poke(WAVE, words.iter().copied());
    rig.chipset.write_pointer(Register::audlc(channel), WAVE as u32);
    rig.write(&[
        (Register::audlen(channel), words.len() as u16),
        (Register::audper(channel), period),
        (Register::audvol(channel), volume),
        (Register::DMACON, (Dma::SET | Dma::audio(channel)).bits()),
    ]);
    rig
}

fn record(rig: &mut Rig, frames: usize) -> [Vec<i16>; 2] {
    let samples: Vec<_> = (0..frames).flat_map(|_| rig.run().chipset.sound().to_vec()).collect();
    [0, 1].map(|side| samples.iter().map(|sample| sample[side]).collect())
}

/// The amplitude at one frequency, under a Hann window.
fn amplitude(samples: &[i16], hertz: f64) -> f64 {
    let length = samples.len() as f64;
    let (real, imaginary) =
        (0_u32..).zip(samples).fold((0.0, 0.0), |(real, imaginary), (at, &sample)| {
            let value = f64::from(sample) * (1.0 - libm::cos(TAU * f64::from(at) / length));
            let (sin, cos) = libm::sincos(TAU * hertz * f64::from(at) / f64::from(SAMPLE_RATE));
            (real + value * cos, imaginary + value * sin)
        });
    2.0 * libm::hypot(real, imaginary) / length
}

fn square_hertz(period: u16) -> f64 {
    f64::from(PAULA_HZ) / f64::from(2 * period)
}

#[test]
fn pitch_is_the_clock_over_the_period_and_the_length() {
    let [left, _] = record(&mut playing(0, &SQUARE, 4030, 64), 100);
    let cycles = left.windows(2).filter(|pair| pair[0] > 4000 && pair[1] <= 4000).count();
    assert_eq!(cycles, 880, "two seconds of 440 Hz");
}

#[test]
fn channels_0_and_3_are_left_and_1_and_2_right() {
    for (channel, expected) in
        [[true, false], [false, true], [false, true], [true, false]].into_iter().enumerate()
    {
        let sides = record(&mut playing(channel, &SQUARE, 1000, 64), 1);
        assert_eq!(sides.map(|side| side.iter().any(|&sample| sample != 0)), expected);
    }
}

#[test]
fn volume_is_linear_up_to_64() {
    let level = |volume| f64::from(record(&mut playing(0, &[0x4040], 200, volume), 1)[0][900]);
    assert!((level(64) / level(16) - 4.0).abs() < 0.01);
    assert_eq!((level(0), level(100)), (0.0, level(64)));
}

#[test]
fn harmonics_above_half_the_sample_rate_do_not_fold_back() {
    let hertz = square_hertz(175);
    let [left, _] = record(&mut playing(0, &SQUARE, 175, 64), 10);
    for harmonic in [3.0, 5.0, 9.0] {
        let rate = f64::from(SAMPLE_RATE);
        let alias = (harmonic * hertz - (harmonic * hertz / rate).round() * rate).abs();
        let decibels = 20.0 * libm::log10(amplitude(&left, alias) / amplitude(&left, hertz));
        assert!(decibels < -60.0, "harmonic {harmonic} folds to {alias} Hz at {decibels} dB");
    }
}

#[test]
fn the_led_filter_keeps_the_bass_and_cuts_the_treble() {
    let gain = |period| {
        let [off, on] = [false, true].map(|led| {
            let mut rig = playing(0, &SQUARE, period, 64);
            rig.chipset.set_led_filter(led);
            amplitude(&record(&mut rig, 5)[0], square_hertz(period))
        });
        on / off
    };
    assert!(gain(8000) > 0.99);
    assert!((gain(574) - 0.66).abs() < 0.01, "at the cutoff the gain is Q");
    assert!(gain(177) < 0.1);
}

#[test]
fn a_new_address_and_length_take_over_when_the_block_ends() {
    // 1,000 bytes at period 355 last a tenth of a second.
    let mut rig = playing(0, &[0x4040; 500], 355, 64);
    rig.chipset.write_pointer(Register::audlc(0), 0);
    rig.write(&[(Register::audlen(0), 1)]);
    let [left, _] = record(&mut rig, 8);
    assert!(left.iter().filter(|&&sample| sample > 3584).count().abs_diff(4804) <= 1);
    assert_eq!(left[7 * SAMPLES_PER_FRAME..], [0; SAMPLES_PER_FRAME]);
}

#[test]
fn each_block_raises_an_interrupt_as_it_starts_whether_or_not_anyone_listens() {
    for sound in [true, false] {
        let mut rig = playing(2, &[0x4040; 50], 227, 64);
        rig.chipset.set_sound(sound);
        let raised = [0, 99, 101, 199, 201].map(|line| {
            rig.chipset.run_to(Beam::new(line, 0));
            let requests = rig.chipset.read(Register::INTREQR);
            rig.write(&[(Register::INTREQ, requests)]);
            requests == Interrupts::audio(2).bits()
        });
        assert_eq!(raised, [true, false, true, false, true]);
        assert_eq!(rig.run().chipset.sound().len(), if sound { SAMPLES_PER_FRAME } else { 0 });
    }
}
