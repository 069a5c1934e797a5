//! A full redraw to 320 by 256 RGBA in each mode, beside a plain copy of those bytes.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use ocs::{
    Area, Bplcon0, Chipset, Corner, Dma, Instruction, PixelFormat, Pixels, RectBlit, Register,
    Scale, View,
};

const AREA: Area = Area { y: 44, ..Area::PAL };
const LIST: usize = 0x1000;
const BITMAP: usize = 0x1_0000;
const PLANE_BYTES: usize = 80 * 256;
const SPRITES: usize = BITMAP + 6 * PLANE_BYTES;
const SPRITE_BYTES: usize = 4 * (256 + 2);

fn pointer(high: Register, address: usize) -> [Instruction; 2] {
    [
        Instruction::Move(high, (address >> 16) as u16),
        Instruction::Move(high.next(), address as u16),
    ]
}

/// Noise in every plane and sprite, shown by a list that ends with `more`.
fn display(mode: Bplcon0, dma: Dma, more: impl IntoIterator<Item = Instruction>) -> Chipset {
    let mut chipset = Chipset::new();
    for (at, byte) in chipset.ram_mut()[BITMAP..SPRITES + 8 * SPRITE_BYTES].iter_mut().enumerate() {
        *byte = (at.wrapping_mul(at + 12_345).wrapping_mul(0x9E37_79B9) >> 24) as u8;
    }
    let hires = u16::from(mode.contains(Bplcon0::HIRES));
    let window = [
        (Register::DIWSTRT, 0x2C81),
        (Register::DIWSTOP, 0x2CC1),
        (Register::DDFSTRT, 0x38 + 4 * hires),
        (Register::DDFSTOP, 0xD0 + 4 * hires),
        (Register::BPLCON0, mode.bits()),
        (Register::BPLCON2, 0x22),
    ];
    let list = (window.into_iter().map(|(register, value)| Instruction::Move(register, value)))
        .chain((0..32).map(|index| Instruction::Move(Register::color(index), 0x7B * index as u16)))
        .chain(
            (0..6).flat_map(|plane| pointer(Register::bplpt(plane), BITMAP + plane * PLANE_BYTES)),
        )
        .chain(more)
        .chain([Instruction::END]);
    let list: Vec<u8> = list.flat_map(Instruction::to_bytes).collect();
    chipset.ram_mut()[LIST..][..list.len()].copy_from_slice(&list);
    chipset.write_pointer(Register::COP1LCH, LIST as u32);
    chipset.write(
        Register::DMACON,
        (Dma::SET | Dma::MASTER | Dma::COPPER | Dma::BITPLANES | dma).bits(),
    );
    chipset.set_view(View::new(AREA, Scale::Lores, PixelFormat::Rgba).ok());
    chipset
}

/// Two playfields that scroll apart, and all eight sprites on every line.
fn dual_playfield_with_sprites() -> Chipset {
    let address = |sprite| SPRITES + sprite * SPRITE_BYTES;
    let pointers = (0..8).flat_map(|sprite| pointer(Register::sprpt(sprite), address(sprite)));
    let list = pointers.chain([Instruction::Move(Register::BPLCON1, 0x73)]);
    let mut chipset = display(Bplcon0::planes(6) | Bplcon0::DUAL_PLAYFIELD, Dma::SPRITES, list);
    for sprite in 0..8 {
        let words = &mut chipset.ram_mut()[address(sprite)..][..SPRITE_BYTES];
        words[..4].copy_from_slice(&[0x2C, 0x48 + 18 * sprite as u8, 0x2C, 0x02]);
        words[SPRITE_BYTES - 4..].fill(0);
    }
    chipset
}

fn colour_on_every_line() -> Chipset {
    let list = (AREA.y..AREA.y + AREA.height).flat_map(|line| {
        let wrap = (line == 256).then_some(Instruction::wait(255, 0xDE));
        wrap.into_iter()
            .chain([Instruction::wait(line, 0), Instruction::Move(Register::color(1), line)])
    });
    display(Bplcon0::planes(5), Dma::empty(), list)
}

fn four_voices() -> Chipset {
    let mut chipset = display(Bplcon0::planes(5), Dma::empty(), []);
    for channel in 0..4 {
        chipset.write_pointer(Register::audlc(channel), BITMAP as u32);
        chipset.write(Register::audlen(channel), 4000);
        chipset.write(Register::audper(channel), 214 + 50 * channel as u16);
        chipset.write(Register::audvol(channel), 64);
    }
    chipset.write(Register::DMACON, (Dma::SET | Dma::AUDIO).bits());
    chipset.set_view(None);
    chipset.set_sound(true);
    chipset
}

fn frames(criterion: &mut Criterion) {
    let (source, mut target) = (vec![1_u8; 320 * 256 * 4], vec![0; 320 * 256 * 4]);
    criterion.bench_function("plain copy", |bencher| {
        bencher.iter(|| black_box(&mut target).copy_from_slice(black_box(&source)));
    });

    let viewed = |mode, view| {
        let mut chipset = display(mode, Dma::empty(), []);
        chipset.set_view(view);
        chipset
    };
    let view = |scale, format| View::new(AREA, scale, format).ok();
    let five_planes = Bplcon0::planes(5);
    let cases = [
        ("five planes", display(five_planes, Dma::empty(), [])),
        ("HAM", display(Bplcon0::planes(6) | Bplcon0::HAM, Dma::empty(), [])),
        ("dual playfield with sprites", dual_playfield_with_sprites()),
        ("a colour change on every line", colour_on_every_line()),
        ("five planes to RGB24", viewed(five_planes, view(Scale::Lores, PixelFormat::Rgb24))),
        (
            "hires to 640 by 512",
            viewed(Bplcon0::planes(4) | Bplcon0::HIRES, view(Scale::Doubled, PixelFormat::Rgb24)),
        ),
        ("no view", viewed(five_planes, None)),
        ("no view, four voices", four_voices()),
    ];
    for (name, mut chipset) in cases {
        let mut scroll = 0;
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                // Only lines that change are drawn.
                scroll ^= 0x11;
                chipset.write(Register::BPLCON1, scroll);
                black_box(&mut chipset).finish_frame()
            })
        });
    }
    let mut still = display(five_planes, Dma::empty(), []);
    criterion.bench_function("five planes that stand still", |bencher| {
        bencher.iter(|| black_box(&mut still).finish_frame())
    });
}

fn rectangles(criterion: &mut Criterion) {
    let corner = |plane, x| Corner { plane: plane * PLANE_BYTES, row_bytes: 80, x, y: 0 };
    let from = |plane| Pixels::Ram(corner(plane, 0));
    let cases = [
        ("fill 320 by 256", RectBlit::fill(true, corner(0, 0), 320, 256)),
        ("fill 2 by 256", RectBlit::fill(true, corner(0, 5), 2, 256)),
        ("shifted copy 320 by 256", RectBlit::copy(from(1), corner(0, 5), 320, 256)),
        (
            "cookie-cut 32 by 32",
            RectBlit { mask: from(2), ..RectBlit::copy(from(1), corner(0, 5), 32, 32) },
        ),
    ];
    let mut ram = vec![0; 3 * PLANE_BYTES];
    for (name, blit) in cases {
        criterion.bench_function(name, |bencher| bencher.iter(|| black_box(&blit).run(&mut ram)));
    }
}

criterion_group!(benches, frames, rectangles);
criterion_main!(benches);
