//! Exec's functions for memory.

use std::collections::BTreeSet;

use amiga::{Amiga, FAST_RAM, Ram, SYSTEM_RAM};
use amos_vm::Result;

use super::names::functions;
use super::request::{Reply, Request};
use crate::{cost, memory};

/// The requirements of `AllocMem`.
const PUBLIC: u32 = 1;
pub(super) const CHIP: u32 = 2;
const FAST: u32 = 4;
const LARGEST: u32 = 1 << 17;
const TOTAL: u32 = 1 << 19;

functions! {
    /// Those that are built.
    pub(super) enum MemoryFunction {
        AllocMem AllocVec FreeMem FreeVec AvailMem TypeOfMem CopyMem CopyMemQuick
    }
}

/// The blocks that the program holds. Freeing any other does nothing, so
/// that a slip cannot hand out a screen or a bank twice.
#[derive(Default)]
pub(super) struct Allocations(BTreeSet<u32>);

impl Allocations {
    pub(super) fn call(&mut self, function: MemoryFunction, call: &mut Request) -> Result<Reply> {
        use MemoryFunction::*;
        let Request { amiga, d, a, .. } = call;
        Ok(match function {
            AllocMem | AllocVec => Reply::Value(self.allocate(amiga, d[0], d[1])),
            FreeMem | FreeVec => {
                self.free(amiga, a[1]);
                Reply::Done
            }
            AvailMem => Reply::Value(available(amiga, d[1])),
            TypeOfMem => Reply::Value(match a[1] {
                address if address < ocs::CHIP_RAM_BYTES as u32 => PUBLIC | CHIP,
                address if FAST_RAM.contains(&address) => PUBLIC | FAST,
                address if SYSTEM_RAM.contains(&address) => PUBLIC | FAST,
                _ => 0,
            }),
            CopyMem | CopyMemQuick => {
                let bytes = memory::read(amiga, a[0], d[0] as usize)?;
                amiga.write(a[1], &bytes);
                amiga.spend(cost::copying(bytes.len()));
                Reply::Done
            }
        })
    }

    /// The address of a cleared block, or 0.
    pub(super) fn allocate(&mut self, amiga: &mut Amiga, length: u32, requirements: u32) -> u32 {
        let found = kinds(requirements).find_map(|ram| {
            amiga.allocate(ram, usize::try_from(length).ok().filter(|&length| length > 0)?)
        });
        found.map_or(0, |address| {
            amiga.spend(cost::copying(length as usize) / 2);
            self.0.insert(address);
            address
        })
    }

    pub(super) fn free(&mut self, amiga: &mut Amiga, address: u32) {
        if self.0.remove(&address) {
            amiga.free(address);
        }
    }
}

/// The kinds of RAM that will do, the best first.
fn kinds(requirements: u32) -> impl Iterator<Item = Ram> {
    let all = [(Ram::Fast, CHIP), (Ram::Chip, FAST)].into_iter();
    all.filter(move |(_, ruled_out_by)| requirements & ruled_out_by == 0).map(|(ram, _)| ram)
}

fn available(amiga: &mut Amiga, requirements: u32) -> u32 {
    let kinds = kinds(requirements);
    if requirements & LARGEST != 0 {
        kinds.map(|ram| amiga.largest_free(ram)).max().unwrap_or(0)
    } else if requirements & TOTAL != 0 {
        let size = |ram| if ram == Ram::Chip { ocs::CHIP_RAM_BYTES } else { FAST_RAM.len() };
        kinds.map(size).sum::<usize>() as u32
    } else {
        kinds.map(|ram| amiga.available(ram)).sum()
    }
}
