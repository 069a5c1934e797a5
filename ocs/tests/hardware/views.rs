use ocs::{Area, Bplcon0, PixelFormat, Register, Scale, Shown, View};

use crate::rig::{LEFT, Rig, TOP};

const WINDOW: Area = Area { x: LEFT, y: TOP, width: 320, height: 256 };

#[test]
fn a_view_must_be_a_part_of_the_raster() {
    for area in [
        Area { width: 0, ..WINDOW },
        Area { height: 270, ..WINDOW },
        Area { x: u16::MAX, ..WINDOW },
    ] {
        assert!(View::new(area, Scale::Lores, PixelFormat::Rgb24).is_err(), "{area:?}");
    }
}

#[test]
fn rgba_has_an_opaque_alpha() {
    let mut rig = Rig::lores(2);
    rig.plot(0, &[3]);
    rig.chipset.set_view(
        View::new(Area { width: 2, height: 1, ..WINDOW }, Scale::Lores, PixelFormat::Rgba).ok(),
    );
    assert_eq!(rig.run().chipset.frame().unwrap().bytes(), [0, 0, 0x33, 0xFF, 0, 0, 0, 0xFF]);
}

#[test]
fn lores_doubles_and_hires_halves_to_fit_the_view() {
    let (mut lores, mut hires) = (Rig::lores(2), Rig::new(2, Bplcon0::HIRES));
    for (rig, scale) in [(&mut lores, Scale::Doubled), (&mut hires, Scale::Lores)] {
        rig.view(WINDOW, scale);
        rig.plot(0, &[1, 2, 3]);
        rig.run();
    }
    assert_eq!(lores.row(0)[..7], [1, 1, 2, 2, 3, 3, 0]);
    assert_eq!(lores.row(0), lores.row(1));
    assert_eq!(hires.row(0)[..3], [1, 3, 0]);
}

#[test]
fn interlace_alternates_long_and_short_frames_and_weaves_them() {
    let mut rig = Rig::new(1, Bplcon0::INTERLACE);
    rig.view(WINDOW, Scale::Doubled);
    rig.plot(0, &[1]);
    for (colour, long, rows) in [(1, true, [1, 1]), (2, false, [1, 2]), (3, true, [3, 2])] {
        assert_eq!(rig.chipset.read(Register::VPOSR) & 0x8000 != 0, long);
        rig.write(&[(Register::color(1), colour)]);
        rig.run();
        assert_eq!([rig.row(0)[0], rig.row(1)[0]], rows);
    }
}

#[test]
fn what_was_shown_is_known_without_a_view() {
    let mut rig = Rig::new(3, Bplcon0::HIRES);
    rig.chipset.set_view(None);
    assert_eq!(
        rig.run().chipset.shown(),
        Shown { area: Some(WINDOW), planes: 3, hires: true, interlaced: false }
    );
    rig.write(&[(Register::BPLCON0, 0)]);
    assert_eq!(rig.run().chipset.shown(), Shown::default());
}

#[test]
fn a_plane_can_be_inspected_alone() {
    let mut rig = Rig::lores(2);
    rig.plot(0, &[1, 2, 3]);
    let view = View::new(Area { width: 3, height: 1, ..WINDOW }, Scale::Lores, PixelFormat::Rgb24)
        .unwrap();
    assert_eq!(
        rig.chipset.inspect_plane(1, view).bytes(),
        [[0; 3], [255; 3], [255; 3]].as_flattened()
    );
}

#[test]
fn a_picture_that_has_stood_still_shows_any_one_change() {
    use Register as R;
    let colours = (1..32).map(|index| (R::color(index), 0xF00));
    let others = [
        (R::BPLCON1, 0x03),
        (R::BPLCON1, 0x33),
        (R::BPLCON2, 0x64),
        (R::BPL1MOD, 2),
        (R::DDFSTRT, 0x40),
        (R::DDFSTOP, 0xC0),
        (R::DIWSTRT, 0x2C91),
        (R::DIWSTOP, 0x2CB1),
    ];
    let modes = [Bplcon0::empty(), Bplcon0::HAM, Bplcon0::DUAL_PLAYFIELD, Bplcon0::HIRES];
    for mode in modes {
        let mut rig = Rig::new(if mode == Bplcon0::HIRES { 4 } else { 6 }, mode);
        let area = Area { y: TOP, height: 10, ..Area::PAL };
        rig.view(area, Scale::Doubled);
        // Each row has a few colours of its own.
        rig.plot(0, &Vec::from_iter((0..3200).map(|at| (at / 50) as u8)));
        for (register, value) in colours.clone().chain(others) {
            rig.run().run().run().write(&[(register, value)]);
            let mut fresh = Rig { chipset: rig.chipset.clone() };
            fresh.chipset.set_view(None);
            fresh.view(area, Scale::Doubled);
            let [kept, fresh] = [&mut rig, &mut fresh].map(|rig| rig.run().chipset.frame());
            assert!(kept.unwrap().bytes() == fresh.unwrap().bytes(), "{mode:?} {register:?}");
        }
    }
}
