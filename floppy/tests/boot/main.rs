//! Boots disks on a 68000 and the chipset, and compares each frame with the picture's own.

mod machine;

use std::time::Duration;

use floppy::{Floppy, Misfit, Rounding};
use iff_ilbm::cycling::{Direction, Gait, Motion, Rate};
use iff_ilbm::{
    CanvasRange, Ccrt, ChunkId, ColourRange, Crng, Drng, Header, OwnedChunk, Picture, PixelFormat,
    ViewMode,
};
use machine::Machine;
use ocs::{Area, Rgb12};

const FRAME: Duration = Duration::from_millis(20);
const LORES: ViewMode = ViewMode(0);
const HIRES: ViewMode = ViewMode::HIRES;
const LACE: ViewMode = ViewMode::LACE;

/// Noise in all the values that the planes hold, with colours that all differ.
fn noise([width, height]: [u16; 2], planes: u8, mode: ViewMode) -> Picture {
    let value = |at: u32| (at.wrapping_mul(at ^ 0x9E37_79B9) >> 7) as u8 >> (8 - planes);
    let values = Vec::from_iter((0..u32::from(width) * u32::from(height)).map(value));
    let aspect = (1 + u8::from(mode.contains(LACE)), 1 + u8::from(mode.contains(HIRES)));
    let header = Header { aspect, full_cmap: false, ..Header::new(width, height, planes) };
    let mut picture = Picture::from_pixels(header, &values).unwrap();
    let colour = |number: u16| Rgb12::new(number * 127 + 5).to_rgb().map(|value| value & 0xF0);
    picture.cmap = (0..1 << planes).map(colour).collect();
    picture.view_mode = Some(mode);
    picture
}

fn cycled(mut picture: Picture, ranges: &[(u8, u8, f64)]) -> Picture {
    let range = |&(low, high, rate): &(u8, u8, f64)| ColourRange::from(Crng::new(low, high, rate));
    picture.ranges.extend(ranges.iter().map(range));
    picture
}

fn floppy_of(picture: &Picture) -> Result<Floppy, Misfit> {
    Floppy::new(picture, &picture.cycling(), 0)
}

/// A boot to check. Places are in the doubled raster.
struct Trial<'a> {
    picture: &'a Picture,
    corner: [usize; 2],
    /// The size of a pixel there.
    pixel: [usize; 2],
    start: u64,
    frames: u32,
    slowness: u32,
}

impl<'a> Trial<'a> {
    fn new(picture: &'a Picture, corner: [usize; 2], pixel: [usize; 2]) -> Self {
        Self { picture, corner, pixel, start: 0, frames: 8, slowness: 1 }
    }

    fn run(&self) {
        let Self { picture, corner: [left, top], pixel: [across, down], .. } = *self;
        let cycling = picture.cycling();
        let mut machine = Machine::new(&Floppy::new(picture, &cycling, self.start).unwrap().adf);
        machine.slowness = self.slowness;
        machine.run_frame().unwrap();
        assert!(!machine.motor_is_on);
        let mut wanted = vec![0; 3 * picture.header().pixels()];
        for frame in 0..self.frames {
            let time = FRAME * frame + Duration::from_millis(20 * self.start);
            let palette = picture.palette_at(&cycling, time, Motion::Stepped);
            picture.draw(&palette, PixelFormat::Rgb24, &mut wanted);
            let raster = machine.run_frame().unwrap().as_chunks::<3>().0;
            let rows = wanted.as_chunks::<3>().0.chunks(picture.header().width.into()).enumerate();
            // Interlace draws the even rows first.
            for (y, row) in rows.filter(|(y, _)| down == 2 || y % 2 == frame as usize % 2) {
                let line = (top + y * down) * 2 * usize::from(Area::RASTER.width);
                let shown = raster[line + left..].iter().step_by(across);
                let wrong = row.iter().zip(shown).position(|(wanted, shown)| wanted != shown);
                assert_eq!(wrong, None, "frame {frame}, row {y}");
            }
        }
    }
}

#[test]
fn every_mode_shows_the_picture_s_own_frames() {
    let standard = [256, 88];
    for (size, planes, mode, corner, pixel) in [
        ([320, 256], 5, LORES, standard, [2, 2]),
        ([320, 200], 2, LORES, [256, 144], [2, 2]),
        ([33, 7], 3, LORES, [542, 336], [2, 2]),
        ([320, 256], 6, ViewMode::EHB, standard, [2, 2]),
        ([320, 256], 6, ViewMode::HAM, standard, [2, 2]),
        ([320, 256], 5, ViewMode::HAM, standard, [2, 2]),
        ([640, 256], 4, HIRES, standard, [1, 2]),
        ([320, 511], 6, LACE | ViewMode::HAM, standard, [2, 1]),
        ([640, 512], 4, HIRES | LACE, standard, [1, 1]),
        ([640, 480], 4, LORES, [256, 104], [1, 1]),
        ([352, 280], 5, LORES, [224, 64], [2, 2]),
        ([368, 286], 6, ViewMode::EHB, [192, 52], [2, 2]),
        ([704, 280], 4, HIRES, [208, 64], [1, 2]),
        ([736, 572], 4, HIRES | LACE, [176, 52], [1, 1]),
    ] {
        println!("{size:?} in {planes} planes, {mode:?}");
        let picture = cycled(noise(size, planes, mode), &[(0, 2, 25.0), (3, 15, -50.0)]);
        Trial::new(&picture, corner, pixel).run();
    }
}

/// A row of lores pixels.
fn strip(planes: u8) -> Picture {
    noise([320, 2], planes, LORES)
}

fn check_strip(picture: &Picture, start: u64, frames: u32) {
    Trial { start, frames, ..Trial::new(picture, [256, 342], [2, 2]) }.run();
}

#[test]
fn ranges_keep_their_own_pace_however_long_their_common_loop() {
    let mut picture =
        cycled(strip(5), &[(1, 7, 12.499), (8, 18, -7.3), (19, 31, 118.0), (5, 20, 3.1)]);
    let slow = Ccrt { low: 0, high: 2, direction: 1, seconds: 0, microseconds: 333_337 };
    picture.ranges.push(ColourRange::Ccrt(slow));
    assert_eq!(picture.cycling().period(FRAME), None);
    check_strip(&picture, 0, 120);
    check_strip(&picture, 123_456_789_012, 40);
}

#[test]
fn ranges_swing() {
    let mut picture = strip(5);
    for (low, gait) in [(0, Gait::PingPong), (8, Gait::HalfSine), (16, Gait::Sine)] {
        let (rate, direction) = (Rate::new(2345, Duration::from_secs(280)), Direction::Up);
        let range = CanvasRange { low, high: low + 6, rate, active: true, direction, gait };
        picture.ranges.push(ColourRange::Canvas(range));
    }
    check_strip(&picture, 0, 100);
}

#[test]
fn colours_come_from_anywhere_in_a_large_palette_or_from_a_range() {
    let sparse = strip(5).indices().into_iter().map(|index| index * 7 + 3).collect::<Vec<_>>();
    let mut picture = Picture::from_pixels(Header::new(320, 2, 8), &sparse).unwrap();
    picture.cmap = (0..256).map(|number| Rgb12::new(number * 13).to_rgb()).collect();
    let (colours, registers) = (vec![(1, [0xFF, 0, 0x11])], vec![(0, 3), (2, 220)]);
    let range = Drng { low: 0, high: 2, rate: 8192, active: true, colours, registers };
    picture.ranges.push(ColourRange::Drng(range));
    check_strip(&cycled(picture, &[(100, 140, 50.0)]), 0, 12);
}

#[test]
fn the_most_ranges_are_ready_in_time_on_a_processor_that_waits_for_the_bitplanes() {
    // Full hires overscan leaves it a quarter of its speed, and six planes of lores over half.
    for (size, planes, mode, most, corner, pixel, slowness) in [
        ([736, 286], 4, HIRES, 16, [176, 52], [1, 2], 4),
        ([368, 286], 6, ViewMode::EHB, 17, [192, 52], [2, 2], 2),
    ] {
        let picture = cycled(noise(size, planes, mode), &vec![(1, 14, 17.0); most]);
        Trial { slowness, ..Trial::new(&picture, corner, pixel) }.run();
        let more = cycled(picture, &[(1, 2, 1.0)]);
        assert_eq!(floppy_of(&more).err(), Some(Misfit::Ranges(most + 1)));
    }
}

/// With a `CTBL` in which so many of the 16 colours differ from row to row.
fn sliced(mut picture: Picture, changing: u16) -> Picture {
    let row =
        |y: u16| (0..16).map(move |n| (n * 251 + if n < changing { y * 7 } else { 0 }) & 0xFFF);
    let data = (0..picture.header().height).flat_map(row).flat_map(u16::to_be_bytes).collect();
    picture.other_chunks.push(OwnedChunk { id: ChunkId::CTBL, data });
    Picture::read(&picture.to_bytes()).unwrap()
}

#[test]
fn the_copper_changes_colours_between_lines_where_it_has_time() {
    Trial::new(&sliced(noise([320, 256], 6, ViewMode::HAM), 14), [256, 88], [2, 2]).run();
    Trial::new(&sliced(noise([640, 512], 4, HIRES | LACE), 7), [256, 88], [1, 1]).run();
    Trial::new(&sliced(noise([352, 280], 4, LORES), 5), [224, 64], [2, 2]).run();
    let hurried = sliced(noise([704, 256], 4, HIRES), 16);
    assert_eq!(floppy_of(&hurried).err(), Some(Misfit::LinePalettes));
}

#[test]
fn what_the_original_chipset_cannot_show_is_refused() {
    let mut fine = strip(2);
    fine.cmap[1] = [0x12, 0x34, 0x56];
    fine.cmap[0] = [0; 3];
    let slender = Header { aspect: (1, 4), ..Header::new(16, 16, 1) };
    for (picture, misfit) in [
        (Picture::blank(Header::new(8, 8, 24)).unwrap(), Misfit::Deep),
        (noise([64, 64], 8, ViewMode::HAM), Misfit::Deep),
        (noise([64, 64], 6, LORES), Misfit::Colours(64)),
        (fine, Misfit::Colour([0x12, 0x34, 0x56])),
        (noise([640, 256], 5, HIRES), Misfit::DeepHires),
        (noise([640, 480], 5, LORES), Misfit::DeepHires),
        (Picture::blank(slender).unwrap(), Misfit::SuperHires),
        (noise([640, 287], 1, HIRES), Misfit::Size { size: [640, 287], most: [736, 286] }),
    ] {
        assert_eq!(floppy_of(&picture).err(), Some(misfit));
    }
}

#[test]
fn colours_that_the_amiga_works_out_more_coarsely_are_named() {
    let mut picture = noise([64, 8], 6, ViewMode::EHB);
    assert_eq!(floppy_of(&picture).unwrap().roundings, []);
    picture.cmap = picture.palette();
    let registers = vec![(0, 1), (7, 2)];
    let range = Drng { low: 0, high: 7, rate: 8192, active: true, colours: vec![], registers };
    picture.ranges.push(ColourRange::Drng(range));
    assert_eq!(floppy_of(&picture).unwrap().roundings, [Rounding::HalfBrite, Rounding::Shades]);
}

#[test]
fn junk_in_an_unused_register_does_not_keep_a_four_bit_palette_off_the_disk() {
    let mut picture = Picture::from_pixels(Header::new(2, 1, 2), &[0, 1]).unwrap();
    picture.cmap = vec![[0xF0, 0xE0, 0], [0x10; 3], [1, 2, 3]];
    let floppy = floppy_of(&picture).unwrap();
    picture.cmap = vec![[0xFF, 0xEE, 0], [0x11; 3]];
    assert_eq!(floppy.roundings, [Rounding::FourBits]);
    assert!(floppy.adf == floppy_of(&picture).unwrap().adf);
}

#[test]
fn without_memory_the_boot_fails() {
    let mut machine = Machine::new(&floppy_of(&strip(1)).unwrap().adf);
    machine.free_bytes = 0;
    assert_eq!(machine.run_frame().err(), Some(u32::MAX));
}

#[test]
fn the_checksums_hold_and_the_show_s_blocks_are_marked_as_used() {
    let adf = floppy_of(&noise([320, 256], 5, LORES)).unwrap().adf;
    let longs = Vec::from_iter(adf.as_chunks().0.iter().map(|&long| u32::from_be_bytes(long)));
    let block = |number: usize| &longs[128 * number..][..128];
    let sum = |longs: &[u32]| longs.iter().copied().map(u64::from).sum::<u64>();
    assert_eq!(sum(&longs[..256]) % u64::from(u32::MAX), 0);
    assert_eq!([880, 881].map(|number| sum(block(number)) as u32), [0, 0]);
    for number in 2..1760 {
        let is_free = block(881)[1 + (number - 2) / 32] >> ((number - 2) % 32) & 1 == 1;
        assert_eq!(is_free, sum(block(number)) == 0, "block {number}");
    }
}

#[test]
fn the_boot_code_was_assembled_from_its_source() {
    let source = include_str!("../../boot.s").replace('\r', "");
    let stamp = crc32fast::hash(source.as_bytes()).to_be_bytes();
    assert!(include_bytes!("../../boot.bin").ends_with(&stamp), "run scripts/boot-block");
}
