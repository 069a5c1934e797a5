//! Rate, direction, period, blending and the seam of a loop.

use std::time::Duration;

use iff_ilbm::cycling::{Cycle, Cycling, Day, Direction, Gait, Motion, Rate};
use iff_ilbm::{CanvasRange, Ccrt, ColourRange, Crng, Drng, Header, Picture, Rgb};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

const FRAME: Duration = Duration::from_millis(20);
const SECOND: Duration = Duration::from_secs(1);

/// The palette at `time`, where register `n` starts as grey `4n`.
fn greys(cycling: &Cycling, time: Duration, motion: Motion) -> Vec<u8> {
    let mut palette: Vec<Rgb> = (0..64).map(|n| [4 * n; 3]).collect();
    cycling.apply(&mut palette, time, motion);
    palette.into_iter().map(|[grey, ..]| grey).collect()
}

fn stepped(cycling: &Cycling, time: Duration) -> Vec<u8> {
    greys(cycling, time, Motion::Stepped)
}

fn cycling_of(ranges: impl IntoIterator<Item = ColourRange>) -> Cycling {
    ranges.into_iter().filter_map(|range| range.cycle()).collect()
}

fn any_crng() -> impl Strategy<Value = Crng> {
    let rate = prop_oneof![273..16384u16, (1..16u16).prop_map(|n| n * 1024)];
    (0..32u8, 1..32u8, rate, any::<bool>()).prop_map(|(low, more, rate, reverse)| Crng {
        low,
        high: low + more,
        rate,
        active: true,
        reverse,
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_range_rotates_by_its_rate_and_leaves_the_rest(range in any_crng(), frame in 0..1_000_000u32) {
        let steps = u64::from(frame) * u64::from(range.rate) * 60 / (16384 * 50);
        let mut expected = stepped(&Cycling::default(), Duration::ZERO);
        let ring = &mut expected[range.low.into()..=range.high.into()];
        let steps = steps as usize % ring.len();
        if range.reverse { ring.rotate_left(steps) } else { ring.rotate_right(steps) }
        prop_assert_eq!(stepped(&cycling_of([range.into()]), FRAME * frame), expected);
    }

    #[test]
    fn overlapping_ranges_lose_no_colour(ranges in vec(any_crng(), 0..6), frame in any::<u32>()) {
        let mut palette = stepped(&cycling_of(ranges.into_iter().map(Into::into)), FRAME * frame);
        palette.sort();
        prop_assert_eq!(palette, stepped(&Cycling::default(), Duration::ZERO));
    }

    #[test]
    fn the_period_is_the_first_exact_return(colours in 2..32u8, steps in 1..50u32) {
        let rate = Rate::new(steps, SECOND).unwrap();
        let cycling = Cycling::from_iter(Cycle::of_registers(1..=colours, rate, Direction::Up));
        let at = |frame| greys(&cycling, FRAME * frame, Motion::Blended);
        let first_return = (1..).find(|frame| frame * steps % (50 * u32::from(colours)) == 0);
        prop_assert_eq!(cycling.period(FRAME), first_return);
        prop_assert_eq!(at(first_return.unwrap()), at(0));
    }

    #[test]
    fn a_closed_loop_has_no_seam(
        ranges in vec(any_crng(), 1..5),
        limit in 1..3000u32,
        frame in 0..3000u32,
    ) {
        let original = cycling_of(ranges.into_iter().map(Into::into));
        let closed = original.close_loop(FRAME, limit);
        prop_assert!((1..=limit).contains(&closed.frames));
        for motion in [Motion::Stepped, Motion::Blended] {
            let at = |frame| greys(&closed.cycling, FRAME * frame, motion);
            prop_assert_eq!(at(frame), at(frame + closed.frames));
        }
        for (old, new) in original.cycles.iter().zip(&closed.cycling.cycles) {
            let ratio = new.rate().steps_per_second() / old.rate().steps_per_second();
            prop_assert!((ratio - 1.0).abs() <= closed.nudge + 1e-9);
            prop_assert_eq!((new.cells(), new.direction()), (old.cells(), old.direction()));
        }
    }

    #[test]
    fn hidden_cycles_do_not_change_what_is_shown(
        ranges in vec(any_crng(), 0..6),
        shown in 0..64u8,
        frame in any::<u32>(),
    ) {
        let all = cycling_of(ranges.into_iter().map(Into::into));
        let visible = all.visible(|register| register == shown);
        let colour = |cycling| stepped(cycling, FRAME * frame)[usize::from(shown)];
        prop_assert_eq!(colour(&visible), colour(&all));
    }
}

#[test]
fn rates_that_meet_in_time_are_kept_and_near_ones_are_nudged_a_little() {
    let close =
        |ranges: &[Crng]| cycling_of(ranges.iter().map(|&r| r.into())).close_loop(FRAME, 3000);
    let exact = close(&[Crng::new(1, 3, 15.0), Crng::new(4, 8, 7.5)]);
    assert_eq!((exact.frames, exact.nudge), (100, 0.0));
    // This one meets a frame's edge only on its ninth turn.
    let one_turn = close(&[Crng { rate: 2304, ..Crng::new(2, 31, 0.0) }]);
    assert_eq!(one_turn.frames, 178);
    // Deluxe Paint's default rate, 2730, is just short of ten steps a second.
    let nudged = close(&[Crng { rate: 2730, ..Crng::new(3, 7, 0.0) }]);
    assert_eq!(nudged.frames, 25);
    assert!(nudged.nudge > 0.0 && nudged.nudge < 0.001);
}

#[test]
fn idle_ranges_do_not_cycle() {
    let moving = Crng::new(1, 3, 10.0);
    assert!(ColourRange::from(moving).cycle().is_some());
    for idle in [
        Crng { rate: 0, ..moving },
        Crng { rate: 36, ..moving },
        Crng { active: false, ..moving },
        Crng { high: 1, ..moving },
        Crng { low: 9, ..moving },
    ] {
        assert_eq!(ColourRange::from(idle).cycle(), None, "{idle:?}");
    }
}

#[test]
fn ccrt_forward_moves_colours_to_lower_registers() {
    let range = Ccrt { low: 0, high: 2, direction: 1, seconds: 1, microseconds: 500_000 };
    let cycling = cycling_of([ColourRange::Ccrt(range)]);
    assert_eq!(stepped(&cycling, SECOND)[..3], [0, 4, 8]);
    assert_eq!(stepped(&cycling, SECOND * 3 / 2)[..3], [4, 8, 0]);
}

#[test]
fn a_ccrt_that_repeats_a_crng_does_not_cycle_as_well() {
    let ccrt =
        |high| ColourRange::Ccrt(Ccrt { low: 1, high, direction: -1, seconds: 1, microseconds: 0 });
    let mut picture = Picture::blank(Header::new(1, 1, 3)).unwrap();
    picture.ranges = vec![ccrt(3), Crng::new(1, 3, 1.0).into(), ccrt(7)];
    assert!(picture.active_ranges().map(|(range, _)| range).eq(&picture.ranges[1..]));
}

#[test]
fn drng_passes_colours_and_shades_through_a_register() {
    let cycling = cycling_of([ColourRange::Drng(Drng {
        low: 0,
        high: 3,
        rate: 16384,
        active: true,
        colours: vec![(1, [100; 3]), (3, [200; 3])],
        registers: vec![(0, 1)],
    })]);
    let at_step = |step: u32| stepped(&cycling, SECOND * (2 * step + 1) / 120)[1];
    assert_eq!([0, 1, 2, 3, 4].map(at_step), [4, 200, 150, 100, 4]);
}

#[test]
fn blending_passes_evenly_from_one_step_to_the_next() {
    let cycling = Cycling::from_iter(Cycle::of_registers(
        0..=2,
        Rate::new(1, SECOND).unwrap(),
        Direction::Up,
    ));
    let first = |quarters| greys(&cycling, SECOND * quarters / 4, Motion::Blended)[0];
    assert_eq!([0, 1, 2, 3, 4].map(first), [0, 2, 4, 6, 8]);
}

/// Registers 0 to 3, at a step a second.
fn canvas_range(gait: Gait) -> ColourRange {
    let (rate, direction) = (Rate::new(1, SECOND), Direction::Up);
    ColourRange::Canvas(CanvasRange { low: 0, high: 3, rate, active: true, direction, gait })
}

#[test]
fn swinging_ranges_turn_back() {
    let shifts = |gait| {
        let cycling = cycling_of([canvas_range(gait)]);
        let shift = |half: u32| stepped(&cycling, SECOND * half / 2).iter().position(|&g| g == 0);
        ((0..17).filter_map(shift).collect::<Vec<_>>(), cycling.period(FRAME))
    };
    let ping_pong = vec![0, 0, 1, 1, 2, 2, 3, 3, 0, 3, 3, 2, 2, 1, 1, 0, 0];
    assert_eq!(shifts(Gait::PingPong), (ping_pong, Some(400)));
    let sine = vec![2, 3, 3, 3, 2, 0, 0, 0, 2, 3, 3, 3, 2, 0, 0, 0, 2];
    assert_eq!(shifts(Gait::Sine), (sine, Some(200)));
    assert_eq!(shifts(Gait::HalfSine).0[..8], [1, 1, 1, 1, 1, 0, 0, 0]);
}

#[test]
fn canvas_cycle_rounds_blends_down() {
    let grey = |gait| greys(&cycling_of([canvas_range(gait)]), SECOND / 10, Motion::Blended)[1];
    assert_eq!((grey(Gait::Paint), grey(Gait::Steady)), (4, 3));
}

#[test]
fn a_nudged_ping_pong_closes_on_its_way_back() {
    let odd = Crng::new(8, 14, 7.31).into();
    let closed = cycling_of([canvas_range(Gait::PingPong), odd]).close_loop(FRAME, 1000);
    assert!(closed.nudge > 0.0);
    let at = |frame: u32| greys(&closed.cycling, FRAME * frame, Motion::Blended);
    assert!((0..100).all(|frame| at(frame) == at(frame + closed.frames)));
}

#[test]
fn a_canvas_range_is_written_as_a_crng_of_its_pace() {
    let mut picture = Picture::blank(Header::new(1, 1, 2)).unwrap();
    picture.ranges = vec![canvas_range(Gait::Steady)];
    assert_eq!(Picture::read(&picture.to_bytes()).unwrap().ranges, [Crng::new(0, 3, 1.0).into()]);
}

#[test]
fn a_day_fades_between_its_palettes_and_through_midnight() {
    const HOUR: u32 = 3600;
    let grey_at = |palettes: &[(u32, u8)], hour: u32| {
        let day = Day::new(palettes.iter().map(|&(at, grey)| (at * HOUR, [[grey; 3]].into())));
        let mut palette = [[9; 3]; 2];
        day.unwrap().apply(&mut palette, hour * HOUR);
        assert_eq!(palette[1], [9; 3]);
        palette[0][0]
    };
    let greys = [6, 9, 18, 0, 3, 30].map(|hour| grey_at(&[(6, 0), (18, 255)], hour));
    assert_eq!(greys, [0, 63, 255, 127, 63, 0]);
    assert_eq!(grey_at(&[(6, 77)], 2), 77);
    assert_eq!(Day::new([]), None);
}
