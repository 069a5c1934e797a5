//! RAM, and the record of what is in use.

use std::ops::Range;

use crate::Amiga;
use crate::heap::Heap;

/// The first page holds the 68000's vectors, which careless programs overwrite.
const CHIP_HEAP: Range<u32> = 0x1000..ocs::CHIP_RAM_BYTES as u32;
/// The addresses of fast RAM.
pub const FAST_RAM: Range<u32> = 0x100_0000..0x500_0000;
/// RAM that is never handed out, where an Amiga 500 has its expansion and keeps Exec's data.
pub const SYSTEM_RAM: Range<u32> = 0xC0_0000..0xC2_0000;

/// The two kinds of RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ram {
    /// What the custom chips can reach.
    Chip,
    /// The rest.
    Fast,
}

impl Ram {
    /// The kind that a block at `address` is in.
    pub fn at(address: u32) -> Self {
        if address < FAST_RAM.start { Self::Chip } else { Self::Fast }
    }
}

/// Chip RAM's own bytes belong to the chipset.
pub(crate) struct Memory {
    chip_heap: Heap,
    fast_heap: Heap,
    /// Grows with use.
    fast: Vec<u8>,
    /// Whether chip RAM serves once fast RAM has run out.
    spills: bool,
    system: Box<[u8]>,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            chip_heap: Heap::new(CHIP_HEAP),
            fast_heap: Heap::new(FAST_RAM),
            fast: Vec::new(),
            spills: false,
            system: vec![0; SYSTEM_RAM.len()].into(),
        }
    }
}

impl Memory {
    fn heap(&mut self, ram: Ram) -> &mut Heap {
        match ram {
            Ram::Chip => &mut self.chip_heap,
            Ram::Fast => &mut self.fast_heap,
        }
    }
}

impl Amiga {
    /// Reserves `length` zeroed bytes, if there is room.
    pub fn allocate(&mut self, ram: Ram, length: usize) -> Option<u32> {
        let address = self.reserve(ram, length)?;
        self.ram_mut(address, length).unwrap_or_default().fill(0);
        Some(address)
    }

    /// Frees the block at `address` and reserves `length` bytes, which begin with its first `kept`.
    /// If there is no room, nothing changes.
    pub fn reallocate(
        &mut self,
        address: u32,
        kept: usize,
        ram: Ram,
        length: usize,
    ) -> Option<u32> {
        let old = self.memory.heap(Ram::at(address)).free(address)?;
        let Some(new) = self.reserve(ram, length) else {
            self.memory.heap(Ram::at(address)).take(old);
            return None;
        };
        if new != address {
            let bytes = self.ram(address, kept).unwrap_or_default().to_vec();
            self.write(new, &bytes);
        }
        Some(new)
    }

    fn reserve(&mut self, ram: Ram, length: usize) -> Option<u32> {
        let memory = &mut self.memory;
        let address = memory.heap(ram).allocate(length);
        let address =
            address.or_else(|| memory.spills.then(|| memory.chip_heap.allocate(length))?)?;
        if let Some(offset) = address.checked_sub(FAST_RAM.start) {
            // The slack lets a program that runs a little past its bank read back what it wrote.
            let end = (offset as usize + length).next_multiple_of(0x1_0000);
            self.memory.fast.resize(end.max(self.memory.fast.len()), 0);
        }
        Some(address)
    }

    /// Makes it a small machine, with only so many bytes free. As there, chip RAM then serves for
    /// what fast RAM has no room for.
    pub fn confine_memory(&mut self, chip: u32, fast: u32) {
        self.memory.chip_heap.confine(chip);
        self.memory.fast_heap.confine(fast);
        self.memory.spills = true;
    }

    /// Gives back a block from [`allocate`](Self::allocate).
    pub fn free(&mut self, address: u32) {
        self.memory.heap(Ram::at(address)).free(address);
    }

    /// Gives back all of a block but its first `length` bytes.
    pub fn shrink(&mut self, address: u32, length: usize) {
        self.memory.heap(Ram::at(address)).shrink(address, length as u32);
    }

    /// The bytes that are not in use.
    pub fn available(&mut self, ram: Ram) -> u32 {
        self.memory.heap(ram).available()
    }

    /// The length of the largest block that could be reserved.
    pub fn largest_free(&mut self, ram: Ram) -> u32 {
        self.memory.heap(ram).largest()
    }

    /// The bytes at `address`, if they are all in one kind of RAM.
    #[inline]
    pub fn ram(&self, address: u32, length: usize) -> Option<&[u8]> {
        let (bytes, start) = match address.checked_sub(FAST_RAM.start) {
            Some(offset) => (&self.memory.fast[..], offset),
            None if address < SYSTEM_RAM.start => (self.chips.ram(), address),
            None => (&self.memory.system[..], address - SYSTEM_RAM.start),
        };
        bytes.get(start as usize..)?.get(..length)
    }

    /// Like [`ram`](Self::ram), for writing.
    #[inline]
    pub fn ram_mut(&mut self, address: u32, length: usize) -> Option<&mut [u8]> {
        let (bytes, start) = match address.checked_sub(FAST_RAM.start) {
            Some(offset) => (&mut self.memory.fast[..], offset),
            None if address < SYSTEM_RAM.start => (self.chips.ram_mut(), address),
            None => (&mut self.memory.system[..], address - SYSTEM_RAM.start),
        };
        bytes.get_mut(start as usize..)?.get_mut(..length)
    }

    /// Fast RAM from `address` on. The chips never see it, so it needs no regard for the beam.
    #[inline(always)]
    pub fn fast_ram_from(&mut self, address: u32) -> Option<&mut [u8]> {
        self.memory.fast.get_mut(address.wrapping_sub(FAST_RAM.start) as usize..)
    }
}
