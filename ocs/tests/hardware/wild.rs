//! Whatever the registers and memory hold, a frame comes out.

use ocs::{Area, Beam, Bplcon0, Chipset, Dma, Instruction, Register, Scale};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::rig::{ROW_BYTES, Rig, plane_address, seeded};

fn registers() -> impl Strategy<Value = Register> {
    use Register as R;
    let display = [
        R::BPLCON0,
        R::BPLCON1,
        R::BPLCON2,
        R::DDFSTRT,
        R::DDFSTOP,
        R::DIWSTRT,
        R::DIWSTOP,
        R::DMACON,
    ];
    prop_oneof![any::<u16>().prop_map(Register::at), prop::sample::select(display.to_vec())]
}

fn beams() -> impl Strategy<Value = Beam> {
    (0..320_u16, 0..240_u16).prop_map(|(line, clock)| Beam::new(line, clock))
}

/// Lists that the copper gets through, with a wait now and then.
fn lists() -> impl Strategy<Value = Vec<Instruction>> {
    let write = (registers(), any::<u16>()).prop_map(|(register, value)| match register {
        Register::DMACON => Instruction::Move(register, value | Dma::SET.bits()),
        _ => Instruction::Move(
            Register::at(register.offset().max(Register::DIWSTRT.offset())),
            value,
        ),
    });
    vec((vec(write, 0..6), any::<u8>()), 0..100).prop_map(|lines| {
        let lines = (40..).zip(lines);
        lines
            .flat_map(|(line, (moves, clock))| {
                [vec![Instruction::wait(line, clock % 0xE0)], moves].concat()
            })
            .collect()
    })
}

fn noisy_rig(noise: &[u16]) -> Rig {
    let mut rig = Rig::lores(5);
    rig.poke(0, noise.iter().copied());
    rig.poke(plane_address(0), noise.iter().copied().cycle().take(0x1_8000));
    rig.write(&[(Register::COPCON, 2), (Register::DMACON, 0xFFFF)]);
    rig.chipset.set_sound(true);
    rig
}

/// One on which most lines are alike.
fn calm_rig(noise: &[u16], (planes, mode): (usize, Bplcon0)) -> Rig {
    let mut rig = Rig::new(planes, mode);
    rig.poke(plane_address(0), noise.iter().copied().cycle().take(0x1_8000));
    rig
}

/// Something small that a host does.
#[derive(Clone, Debug)]
enum Touch {
    Write(Register, u16),
    Poke(usize, u16),
}

impl Touch {
    fn make(&self, rig: &mut Rig) {
        match *self {
            Self::Write(register, value) => rig.chipset.write(register, value),
            Self::Poke(address, value) => rig.poke(address, [value]),
        }
    }
}

fn touches() -> impl Strategy<Value = Touch> {
    let registers = prop_oneof![1 => registers(), 2 => (0..32_usize).prop_map(Register::color)];
    let addresses =
        (0..5_usize, 0..256 * ROW_BYTES).prop_map(|(plane, at)| plane_address(plane) + at);
    prop_oneof![
        3 => (registers, any::<u16>()).prop_map(|(register, value)| Touch::Write(register, value)),
        1 => (addresses, any::<u16>()).prop_map(|(address, value)| Touch::Poke(address, value)),
    ]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn wild_writes_and_memory_never_panic(
        noise in vec(any::<u16>(), 1..500),
        mut writes in vec((beams(), registers(), any::<u16>()), 0..600),
        doubled: bool,
    ) {
        let mut rig = noisy_rig(&noise);
        rig.view(Area::RASTER, if doubled { Scale::Doubled } else { Scale::Lores });
        writes.sort_by_key(|write| write.0);
        for (beam, register, value) in writes {
            rig.chipset.run_to(beam);
            rig.chipset.read(register);
            rig.chipset.write(register, value);
        }
        rig.chipset.write_pointer(Register::COP1LCH, 0);
        rig.run().run();
        prop_assert!(!rig.chipset.copper_listing().instructions.is_empty());
        prop_assert_eq!(rig.chipset.beam(), Beam::default());
    }

    #[test]
    fn the_picture_does_not_depend_on_how_the_host_steps_the_beam(
        noise in vec(any::<u16>(), 1..500),
        list in lists(),
        stride in 1..300_usize,
    ) {
        let [whole, stepped] = [usize::MAX, stride].map(|stride| {
            let mut rig = noisy_rig(&noise);
            rig.copper(list.iter().copied());
            for clocks in (0..Beam::CLOCKS_PER_FRAME).step_by(stride) {
                rig.chipset.run_to(Beam::from_clocks(clocks));
            }
            rig.run().chipset.frame().unwrap().bytes().to_vec()
        });
        prop_assert!(whole == stepped);
    }

    #[test]
    fn a_lazy_beam_gives_the_same_picture_and_readings(
        noise in vec(any::<u16>(), 1..500),
        mut steps in vec((beams(), prop::option::weighted(0.2, touches())), 0..200),
    ) {
        steps.sort_by_key(|step| step.0);
        let [eager, lazy] = [Chipset::run_to, Chipset::run_lazily_to].map(|run| {
            let mut rig = calm_rig(&noise, (5, Bplcon0::empty()));
            let beams = Vec::from_iter(steps.iter().map(|(beam, touch)| {
                run(&mut rig.chipset, *beam);
                touch.iter().for_each(|touch| touch.make(&mut rig));
                rig.chipset.beam()
            }));
            (beams, rig.run().chipset.shown(), rig.chipset.frame().unwrap().bytes().to_vec())
        });
        prop_assert!(eager == lazy);
    }

    #[test]
    fn rows_that_are_left_equal_rows_that_are_drawn_line_by_line(
        noise in vec(prop_oneof![9 => Just(0), 1 => any::<u16>()], 1..2000),
        list in lists(),
        frames in vec(prop::option::of((beams(), touches())), 10),
        mode in prop::sample::select(vec![
            (5, Bplcon0::empty()),
            (6, Bplcon0::empty()),
            (6, Bplcon0::HAM),
            (6, Bplcon0::DUAL_PLAYFIELD),
            (4, Bplcon0::HIRES),
        ]),
        doubled: bool,
    ) {
        let scale = if doubled { Scale::Doubled } else { Scale::Lores };
        let [mut kept, mut drawn] = [(); 2].map(|()| calm_rig(&noise, mode));
        for rig in [&mut kept, &mut drawn] {
            rig.copper(list.iter().copied().take(12));
        }
        kept.view(Area::PAL, scale);
        for (number, touch) in frames.iter().enumerate() {
            drawn.chipset.set_view(None);
            drawn.view(Area::PAL, scale);
            let touched_at = touch.as_ref().map_or(Beam::default(), |touch| touch.0);
            let mut lines = (0..Beam::LINES_PER_FRAME).map(|line| Beam::new(line, 0)).peekable();
            while let Some(beam) = lines.next_if(|&beam| beam < touched_at) {
                drawn.chipset.run_to(beam);
            }
            for rig in [&mut kept, &mut drawn] {
                rig.chipset.run_to(touched_at);
                touch.iter().for_each(|touch| touch.1.make(rig));
            }
            lines.for_each(|beam| drawn.chipset.run_to(beam));
            let [kept, drawn] = [&mut kept, &mut drawn].map(|rig| &mut rig.run().chipset);
            prop_assert_eq!(kept.shown(), drawn.shown());
            prop_assert_eq!(kept.read(Register::CLXDAT), drawn.read(Register::CLXDAT));
            // A new view has no earlier field to weave with.
            if doubled && drawn.shown().interlaced {
                break;
            }
            prop_assert!(kept.frame().unwrap().bytes() == drawn.frame().unwrap().bytes(), "frame {}", number);
        }
    }

    #[test]
    fn a_small_view_is_a_crop_of_the_whole_raster(
        noise in vec(any::<u16>(), 1..500),
        list in lists(),
        (x, width) in (0..300_u16, 1..200_u16),
    ) {
        let [whole, part] = [Area::RASTER, Area { x, y: 60, width, height: 80 }].map(|area| {
            let mut rig = noisy_rig(&noise);
            rig.view(area, Scale::Lores);
            rig.copper(list.iter().copied());
            rig.run();
            rig
        });
        for row in 0..80 {
            prop_assert_eq!(&whole.row(60 + row)[x.into()..][..width.into()], part.row(row), "row {}", row);
        }
    }
}

#[test]
fn a_list_that_starts_the_largest_blit_in_a_loop_still_ends_its_frame() {
    let mut rig = Rig::new(0, Bplcon0::empty());
    rig.write(&[(Register::COPCON, 2)]);
    rig.copper([Instruction::Move(Register::BLTSIZE, 0), Instruction::Move(Register::COPJMP1, 0)]);
    assert_eq!(rig.run().chipset.copper_listing().instructions.len(), 15);
}
