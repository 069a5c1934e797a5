//! The words for a fault of machine code.

use amiga::Fault;
use amos_vm::{Crash, Stop};

use crate::banks::Banks;

pub(super) fn crash(fault: &Fault, banks: &Banks) -> Stop {
    let Fault { cause, address, registers, status } = fault;
    let in_bank = banks.holding(*address);
    let place =
        in_bank.map(|(number, bank)| format!(" = Start({number})+{}", address - bank.start));
    let cause = format!("{cause} (PC ${address:08X}{})", place.unwrap_or_default());
    let named =
        |(index, value)| format!("{}{} ${value:08X}", ['D', 'A'][index / 8usize], index % 8);
    let cells: Vec<_> = registers.iter().enumerate().map(named).collect();
    let lines = cells.chunks(4).map(|line| line.join("  ")).chain([format!("SR ${status:04X}")]);
    Stop::Crash(Crash { cause, registers: lines.collect() }.into())
}
