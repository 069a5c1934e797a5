//! How long a 68000 would take over an instruction: four cycles for each word on the bus, and
//! then its work inside. Multiplying and dividing take their average time.

use m68k::CpuCore;

const BUS_CYCLES: u32 = 4;
const MULTIPLY: u32 = 50;
const DIVIDE: u32 = 140;

/// For an instruction that `core` has just carried out, and that moved so many `words`.
#[inline]
pub(super) fn cycles(opcode: u16, words: u32, core: &CpuCore) -> u32 {
    let has_jumped = core.pc != core.ppc.wrapping_add(2 * words);
    let field = |shift: u16| usize::from(opcode >> shift & 7);
    let (size, operation, mode) = (field(6) & 3, field(6), field(3));
    let (is_long, is_register) = (size == 2, mode <= 1);
    let is_indexed = mode == 6 || opcode & 0x3F == 0x3B;
    let addressing = 2 * u32::from(mode == 4 || is_indexed);
    // The top half of a long word takes a pass of its own, part of which memory hides.
    let second_half = if is_register || opcode & 0x3F == 0x3C { 4 } else { 2 };
    let inside = match opcode >> 12 {
        0x0 if opcode & 0x0100 != 0 || field(9) == 4 => addressing + 2 * u32::from(is_register),
        0x0 => addressing + 4 * u32::from(is_long && is_register),
        0x1..=0x3 => addressing + 2 * u32::from(operation == 6),
        0x4 => match opcode & 0xFFC0 {
            0x4C00 | 0x4C40 => 2 * DIVIDE,
            0x4880 | 0x48C0 => 0,
            0x4C80 | 0x4CC0 => BUS_CYCLES,
            0x4E40 => BUS_CYCLES * u32::from(matches!(opcode, 0x4E73 | 0x4E75 | 0x4E77)),
            0x4E80 | 0x4EC0 => {
                if mode == 2 {
                    4
                } else {
                    2
                }
            }
            // `NEGX`, `CLR`, `NEG` and `NOT`; `CLR` reads what it is about to clear.
            0x4000..0x4700 if size != 3 && opcode & 0x0100 == 0 => match (is_register, field(9)) {
                (true, _) => 2 * u32::from(is_long),
                (false, 1) => addressing + (BUS_CYCLES << u32::from(is_long)),
                (false, _) => addressing,
            },
            _ if operation == 7 => 4 * u32::from(is_indexed),
            _ => addressing,
        },
        0x5 if size == 3 && mode == 1 => return if has_jumped { 10 } else { 14 },
        0x5 => addressing + 4 * u32::from(mode == 1 || is_long && is_register),
        0x6 if opcode >> 8 == 0x61 => return 18,
        0x6 if has_jumped => return 10,
        0x6 => BUS_CYCLES,
        0x8 if size == 3 => addressing + DIVIDE,
        0xC if size == 3 => addressing + MULTIPLY,
        0xB if operation == 2 || size == 3 => addressing + 2,
        0xC if is_register && operation > 4 => 2,
        0x8..=0xD if operation == 3 => addressing + 4,
        0x8..=0xD if operation == 2 || operation == 7 || is_long && is_register => {
            addressing + second_half
        }
        0xE if size != 3 => {
            let count = match opcode & 0x20 {
                0 => (field(9) as u32 + 7) % 8 + 1,
                _ => core.dar_save[field(9)] % 64,
            };
            2 * (count + 1 + u32::from(is_long))
        }
        0x7 => 0,
        _ => addressing,
    };
    BUS_CYCLES * words.max(1) + inside
}

#[cfg(test)]
mod tests {
    use m68k::{CpuType, StepResult};

    use super::super::Cpu;
    use super::super::wires::Wires;
    use super::*;
    use crate::{Amiga, Speed};

    /// Ours, and that of the crate's own cycle-exact 68000.
    fn both_times(instruction: &[u16]) -> [u32; 2] {
        [CpuType::M68020, CpuType::M68000].map(|model| {
            let mut amiga = Amiga::new(Speed::A500);
            let bytes: Vec<_> = instruction.iter().flat_map(|word| word.to_be_bytes()).collect();
            amiga.write(0x2000, &bytes);
            let mut cpu = Cpu::new(0x2000, 0x8000, 0x9000);
            cpu.core.set_cpu_type(model);
            cpu.registers()[..15].fill(0x4006);
            let mut wires = Wires::new(&mut amiga);
            if model == CpuType::M68000 {
                cpu.core.full_prefetch(&mut wires);
            }
            match cpu.core.step(&mut wires) {
                StepResult::Ok { cycles } if model == CpuType::M68000 => cycles as u32,
                _ => cycles(instruction[0], wires.words, &cpu.core),
            }
        })
    }

    #[test]
    fn common_instructions_take_as_long_as_on_a_68000() {
        let instructions: [(&str, &[u16]); 36] = [
            ("nop", &[0x4E71]),
            ("moveq", &[0x7001]),
            ("move.w d0,(a0)+", &[0x30C0]),
            ("move.l (a0)+,(a1)+", &[0x22D8]),
            ("move.l -(a0),d0", &[0x2020]),
            ("move.b 0(a0,d1),d0", &[0x1030, 0x1000]),
            ("move.w d0,0(a0,d1)", &[0x3180, 0x1000]),
            ("move.l #n,$6000", &[0x23FC, 1, 2, 0, 0x6000]),
            ("movem.l (a0),d0-d7", &[0x4CD0, 0x00FF]),
            ("movem.l d0-d7,-(sp)", &[0x48E7, 0xFF00]),
            ("lea 4(a0),a1", &[0x43E8, 4]),
            ("lea 0(a0,d1),a1", &[0x43F0, 0x1000]),
            ("add.w d0,d1", &[0xD240]),
            ("add.l d0,d1", &[0xD280]),
            ("add.l (a0),d1", &[0xD290]),
            ("or.l d0,(a0)", &[0x8190]),
            ("adda.w d0,a0", &[0xD0C0]),
            ("addq.l #1,d0", &[0x5280]),
            ("addq.w #2,a0", &[0x5448]),
            ("addi.l #n,d0", &[0x0680, 1, 2]),
            ("cmp.l d0,d1", &[0xB280]),
            ("eor.l d0,d1", &[0xB181]),
            ("exg d0,d1", &[0xC141]),
            ("clr.l (a0)+", &[0x4298]),
            ("not.l d0", &[0x4680]),
            ("swap d0", &[0x4840]),
            ("btst #6,2(a0)", &[0x0828, 6, 2]),
            ("lsl.w #8,d0", &[0xE148]),
            ("lsr.l d1,d0", &[0xE2A8]),
            ("bne.s, taken", &[0x66FE]),
            ("beq.s, not taken", &[0x67FE]),
            ("beq.w, not taken", &[0x6700, 8]),
            ("dbra", &[0x51C8, 0xFFFE]),
            ("bsr.w", &[0x6100, 8]),
            ("jsr (a0)", &[0x4E90]),
            ("rts", &[0x4E75]),
        ];
        for (name, instruction) in instructions {
            let [ours, real] = both_times(instruction);
            assert_eq!(ours, real, "{name}");
        }
    }
}
