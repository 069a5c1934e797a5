//! The machine's memory, with AMOS's errors.

use amiga::{Amiga, FAST_RAM, Ram};
use amos_vm::{ErrorCode, Result, Stop, require};

/// No transfer can be longer than all of RAM.
const LONGEST_TRANSFER: usize = (FAST_RAM.end - FAST_RAM.start) as usize;

/// Reserves `length` zeroed bytes, or raises "Out of memory".
pub fn allocate(amiga: &mut Amiga, ram: Ram, length: usize) -> Result<u32> {
    amiga.allocate(ram, length).ok_or_else(|| exhausted(amiga, ram, length))
}

/// "Out of memory", for want of `length` bytes.
pub(crate) fn exhausted(amiga: &mut Amiga, ram: Ram, length: usize) -> Stop {
    let (kind, most) = (if ram == Ram::Chip { "chip" } else { "fast" }, amiga.largest_free(ram));
    ErrorCode::OUT_OF_MEMORY.with(format_args!(
        "it needs {length} bytes of {kind} RAM, and the largest free block has {most}"
    ))
}

/// As many bytes as a program asks for, from anywhere in the address space.
pub fn read(amiga: &mut Amiga, address: u32, length: usize) -> Result<Vec<u8>> {
    require(length <= LONGEST_TRANSFER, ErrorCode::ADDRESS_ERROR)?;
    Ok(amiga.read(address, length))
}
