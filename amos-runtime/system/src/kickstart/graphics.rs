//! The graphics library's functions for the beam and the blitter.

use ocs::{Beam, Dma, Register};

use super::names::functions;
use super::request::{Reply, Request};

/// The last line of a PAL screen that starts where the Workbench does.
const BOTTOM_LINE: u16 = 299;

functions! {
    /// Those that are built.
    pub(super) enum GraphicsFunction {
        WaitTOF WaitBOVP VBeamPos WaitBlit OwnBlitter DisownBlitter LoadView
    }
}

pub(super) fn call(function: GraphicsFunction, call: &mut Request) -> Reply {
    use GraphicsFunction::*;
    let amiga = &mut *call.amiga;
    match function {
        WaitTOF => amiga.spend(amiga.clock.until_end_of_line(Beam::LAST.line)),
        WaitBOVP => amiga.spend(amiga.clock.until_end_of_line(BOTTOM_LINE)),
        VBeamPos => return Reply::Value(amiga.clock.beam().line.into()),
        WaitBlit if amiga.chips.read(Register::DMACONR) & Dma::BLITTER_BUSY.bits() != 0 => {
            return Reply::Later;
        }
        // No other task wants the blitter, and AMOS's display is no view of the system's.
        WaitBlit | OwnBlitter | DisownBlitter => {}
        LoadView if call.a[1] == 0 => {}
        LoadView => return Reply::Unknown,
    }
    Reply::Done
}
