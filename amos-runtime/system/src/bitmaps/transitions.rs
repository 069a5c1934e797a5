//! `Zoom` and `Appear`, which the CPU does a pixel at a time. Both keep to the planes that the
//! two bitmaps share.

use amiga::Amiga;
use amos_vm::{Result, Stop};

use super::{Bitmap, Rect};
use crate::cost;

/// For each of `target` places, which of the `source` places from `start` it shows. Enlarging
/// takes the first that it covers, and reducing the last.
fn samples(start: i32, source: i32, target: i32) -> Vec<usize> {
    let sample = |at: i32| match source > target {
        true => ((at + 1) * source - 1) / target,
        false => at * source / target,
    };
    (0..target).map(|at| (start + sample(at)) as usize).collect()
}

fn bit(row: &[u8], x: usize) -> bool {
    row[x / 8] << (x % 8) & 0x80 != 0
}

fn set_bit(row: &mut [u8], x: usize, value: bool) {
    let mask = 0x80 >> (x % 8);
    row[x / 8] = row[x / 8] & !mask | (u8::from(value) * mask);
}

/// An `Appear`, which may take many frames.
#[derive(Debug, Default)]
pub struct Appear {
    /// The pixels copied so far.
    done: u64,
}

impl Appear {
    /// Copies `count` pixels, or for 0 as many as `source` has, each `step` on from the last.
    /// It does as many as this frame has time for, and blocks until all are done.
    pub fn advance(
        &mut self,
        amiga: &mut Amiga,
        source: &Bitmap,
        target: &Bitmap,
        step: u32,
        count: u64,
    ) -> Result {
        let width = source.width() as u64;
        let pixels = width * source.height() as u64;
        let count = if count == 0 { pixels } else { count };
        let step = u64::from(step) % count;
        let depth = source.depth().min(target.depth());
        let cost = cost::APPEAR_PIXEL + depth * cost::APPEAR_BIT;

        let done = std::mem::take(&mut self.done).min(count);
        let now = (amiga.clock.remaining().max(0) as u64 / cost as u64 + 1).min(count - done);
        let ram = amiga.chips.ram_mut();
        for number in done + 1..=done + now {
            let position = number * step % pixels;
            let (x, y) = ((position % width) as usize, (position / width) as usize);
            if target.bounds().contains(x as i32, y as i32) {
                for plane in 0..depth {
                    let value = bit(&ram[source.row(plane, y)], x);
                    set_bit(&mut ram[target.row(plane, y)], x, value);
                }
            }
        }
        amiga.spend(now as usize * cost);
        if done + now < count {
            self.done = done + now;
            return Err(Stop::Blocked);
        }
        Ok(())
    }
}

/// Scales one area into another. Each must be within its bitmap and not empty.
pub fn zoom(amiga: &mut Amiga, (source, from): (Bitmap, Rect), (target, to): (Bitmap, Rect)) {
    let columns = samples(from.left, from.width(), to.width());
    let rows = samples(from.top, from.height(), to.height());
    let depth = source.depth().min(target.depth());
    let ram = amiga.chips.ram_mut();
    for plane in 0..depth {
        // The areas may overlap.
        let original = ram[source.plane_bytes(plane)].to_vec();
        for (&source_y, y) in rows.iter().zip(to.top as usize..) {
            let source_row = &original[source_y * source.row_bytes()..];
            let row = &mut ram[target.row(plane, y)];
            for (&source_x, x) in columns.iter().zip(to.left as usize..) {
                set_bit(row, x, bit(source_row, source_x));
            }
        }
    }
    amiga.spend(columns.len() * rows.len() * depth * cost::ZOOM_BIT);
}
