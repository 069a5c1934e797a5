//! What AMOS Professional leaves a program on an Amiga 500 with 512 KB of chip RAM and 512 KB more.
//! The variable buffer and the stack are the VM's to count.

use amiga::{Amiga, Ram};
use amos_syntax::ast::Position;
use amos_syntax::{Kind, Line, Lines, MAX_PROBLEMS, TestError, Token, Tokeniser, Unwritable};
use amos_system::memory;
use amos_system::objects::BOBS_IN_AMOS;
use amos_vm::code::Budget;
use amos_vm::{ErrorCode, Fault, Problem, Result, within};

/// `Chip Free` at the start of a program on real AMOS, with its first screen open.
const CHIP_FREE: u32 = 434_000;
/// 512 KB, less what real AMOS and its system had taken of fast RAM, but for the program's own
/// 1 KB and its buffer of 8 KB.
const OTHER_FREE: u32 = 512 * 1024 - (323_336 - 9 * 1024);

/// A tokenised line counts its words in a byte.
const PAST_ANY_LINE: usize = 512;

pub(crate) fn confine(amiga: &mut Amiga) {
    amiga.confine_memory(CHIP_FREE, OTHER_FREE);
}

/// Takes the memory that AMOS would hold a program of this size and its variables in.
pub(crate) fn house(amiga: &mut Amiga, size: usize, budget: &Budget) -> Result<Vec<u32>> {
    let lengths = [size, budget.buffer()].into_iter();
    lengths.map(|length| memory::allocate(amiga, Ram::Fast, length)).collect()
}

/// The bytes that a program takes as tokens, and the lines that AMOS cannot hold.
pub(crate) fn measure<'a>(lines: impl Iterator<Item = Line<'a>>) -> (usize, Vec<Fault>) {
    let (mut tokeniser, mut faults) = (Tokeniser::default(), Vec::new());
    for (index, line) in lines.enumerate() {
        if let Err(why @ Unwritable::LongLine(PAST_ANY_LINE..)) = tokeniser.add_line(line) {
            let fault = Fault::of_line(index, TestError::Structure("Line too long"));
            faults.push(Fault { hint: Some(why.to_string()), ..fault });
        }
    }
    (tokeniser.finish(&[]).len(), faults)
}

/// AMOS refuses a crunched picture, and shows nothing of one that is not in planes by the row.
pub(crate) fn require_ilbm(file: &[u8]) -> Result {
    match (file.get(..4), file.get(8..12)) {
        (Some(b"PP20"), _) | (_, Some(b"PBM " | b"ACBM")) => {
            Err(ErrorCode::BAD_IFF_FORMAT.with("AMOS shows only an ILBM that is not crunched"))
        }
        _ => Ok(()),
    }
}

/// `fault` with its cure, if the machine's limits have caused it. `line` is its own.
pub(crate) fn advise(mut fault: Fault, line: Line) -> Fault {
    let keyword =
        line.tokens().take_while(|token| token.columns.end <= fault.position.columns.start).last();
    let hint = match fault.problem {
        Problem::Run { code: ErrorCode::OUT_OF_MEMORY, .. } => format!(
            "an Amiga 500 with 1 MB starts a program with {} KB of chip RAM and {} KB more; \
             use smaller screens or fewer colours, and close or erase what is not needed",
            CHIP_FREE / 1024,
            OTHER_FREE / 1024
        ),
        Problem::Run { code: ErrorCode::ILLEGAL_CALL, .. }
            if keyword.as_ref().is_some_and(makes_a_bob) =>
        {
            format!("AMOS has {BOBS_IN_AMOS} bobs; use a number again after Bob Off, or Paste Bob")
        }
        _ => return fault,
    };
    fault.hint.get_or_insert(hint);
    fault
}

fn makes_a_bob(token: &Token) -> bool {
    token.kind.is("Bob") || token.kind.is("Set Bob")
}

/// The bobs whose plain numbers AMOS lacks.
pub(crate) fn bad_bobs(lines: Lines) -> impl Iterator<Item = Fault> {
    let faults = lines.enumerate().flat_map(|(index, line)| {
        let threes = line.tokens().zip(line.tokens().skip(1)).zip(line.kinds().skip(2));
        threes.filter_map(move |((keyword, number), comma)| match *number.kind {
            Kind::Int(n, _) if makes_a_bob(&keyword) && comma.is(",") => {
                let position = Position { line: index, columns: number.columns };
                Some(advise(Fault::new(position, within(n, ..BOBS_IN_AMOS).err()?), line))
            }
            _ => None,
        })
    });
    faults.take(MAX_PROBLEMS)
}
