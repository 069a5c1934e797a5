//! Hardware facts, seen through the address bus.

use amiga::{Amiga, Buttons, Joystick, Speed};

const CIAA_PORT_A: u32 = 0xBF_E001;
const CIAB_TIMER_A: u32 = 0xBF_D400;
const CIAB_TIMER_B: u32 = 0xBF_D600;
const CIAB_TIME: u32 = 0xBF_D800;
const CIAB_FLAGS: u32 = 0xBF_DD00;
const CIAB_CONTROL_A: u32 = 0xBF_DE00;
const CIAB_CONTROL_B: u32 = 0xBF_DF00;
/// 313 lines of 227 colour clocks, at five to a tick.
const TICKS_PER_FRAME: u32 = 14_210;

fn byte(amiga: &mut Amiga, address: u32) -> u8 {
    amiga.peek::<1>(address)[0]
}

/// A number whose bytes are in neighbouring registers, read from the highest down.
fn counter(amiga: &mut Amiga, lowest: u32, bytes: u32) -> u32 {
    (0..bytes).rev().fold(0, |sum, n| sum << 8 | u32::from(byte(amiga, lowest + n * 0x100)))
}

fn set_timer(amiga: &mut Amiga, low: u32, count: u16) {
    amiga.write(low, &[count as u8]);
    amiga.write(low + 0x100, &[(count >> 8) as u8]);
}

#[test]
fn registers_show_the_controls_as_the_hardware_does() {
    let mut amiga = Amiga::new(Speed::A500);
    amiga.controls.joysticks = [Joystick::FIRE, Joystick::UP | Joystick::RIGHT];
    amiga.controls.buttons = Buttons::LEFT | Buttons::RIGHT;
    amiga.controls.last_key = 0x45;
    let addresses = [0xDF_F00C, 0xDF_F00D, 0xDF_F016, CIAA_PORT_A, 0xBF_EC01];
    assert_eq!(addresses.map(|at| byte(&mut amiga, at)), [0x01, 0x03, 0x51, 0xBC, 0x75]);
}

#[test]
fn the_led_shares_its_port_with_the_fire_buttons() {
    let mut amiga = Amiga::new(Speed::A500);
    amiga.write(CIAA_PORT_A, &[2]);
    assert!(!amiga.chips.led_filter());
    assert_eq!(byte(&mut amiga, CIAA_PORT_A), 0xFE);
}

#[test]
fn cia_a_counts_frames_and_cia_b_lines() {
    let mut amiga = Amiga::new(Speed::MAX);
    (0..300).for_each(|_| amiga.finish_frame());
    assert_eq!(counter(&mut amiga, 0xBF_E801, 3), 300);
    assert_eq!(counter(&mut amiga, CIAB_TIME, 3), 300 * 313);
}

#[test]
fn reading_the_high_byte_holds_the_time_until_the_low_one_is_read() {
    let mut amiga = Amiga::new(Speed::A500);
    byte(&mut amiga, CIAB_TIME + 0x200);
    amiga.finish_frame();
    assert_eq!([0, 1].map(|_| byte(&mut amiga, CIAB_TIME)), [0, 57]);
}

#[test]
fn the_alarm_rings_at_its_line() {
    let mut amiga = Amiga::new(Speed::A500);
    amiga.write(CIAB_CONTROL_B, &[0x80]);
    set_timer(&mut amiga, CIAB_TIME, 400);
    let flags = [0, 1, 2].map(|_| {
        amiga.finish_frame();
        byte(&mut amiga, CIAB_FLAGS)
    });
    assert_eq!(flags, [0, 4, 0]);
}

#[test]
fn a_timer_counts_the_e_clock_once_it_is_started() {
    let mut amiga = Amiga::new(Speed::A500);
    set_timer(&mut amiga, CIAB_TIMER_A, 50_000);
    amiga.finish_frame();
    assert_eq!(counter(&mut amiga, CIAB_TIMER_A, 2), 50_000);
    amiga.write(CIAB_CONTROL_A, &[0x01]);
    amiga.finish_frame();
    assert_eq!(counter(&mut amiga, CIAB_TIMER_A, 2), 50_000 - TICKS_PER_FRAME);
}

#[test]
fn a_one_shot_starts_with_its_high_byte_and_flags_its_end_once() {
    let mut amiga = Amiga::new(Speed::A500);
    amiga.write(CIAB_FLAGS, &[0x81]);
    amiga.write(CIAB_CONTROL_A, &[0x08]);
    set_timer(&mut amiga, CIAB_TIMER_A, 709);
    let flags = [900, 200, 5000].map(|micros| {
        amiga.spend(micros);
        byte(&mut amiga, CIAB_FLAGS)
    });
    assert_eq!(flags, [0, 0x81, 0]);
    assert_eq!(byte(&mut amiga, CIAB_CONTROL_A), 0x08);
}

#[test]
fn timer_b_can_count_the_turns_of_timer_a() {
    let mut amiga = Amiga::new(Speed::A500);
    set_timer(&mut amiga, CIAB_TIMER_A, 99);
    set_timer(&mut amiga, CIAB_TIMER_B, 1000);
    amiga.write(CIAB_CONTROL_B, &[0x41]);
    amiga.write(CIAB_CONTROL_A, &[0x01]);
    amiga.finish_frame();
    assert_eq!(counter(&mut amiga, CIAB_TIMER_B, 2), 1000 - TICKS_PER_FRAME / 100);
}
