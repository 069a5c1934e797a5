//! Which of the stand-in's functions lies at each place of a library.

use std::sync::LazyLock;

use amiga::Chip;

use super::allocations::MemoryFunction;
use super::dos::DosFunction;
use super::exec::{SystemFunction, TaskFunction};
use super::graphics::GraphicsFunction;
use super::library::Library;
use super::servers::{CiaFunction, InterruptFunction};

#[derive(Clone, Copy)]
pub(super) enum Function {
    System(SystemFunction),
    Task(TaskFunction),
    Memory(MemoryFunction),
    Interrupt(InterruptFunction),
    Dos(DosFunction),
    Graphics(GraphicsFunction),
    Cia(Chip, CiaFunction),
    BeginAudio,
}

impl Function {
    /// The one that lies `offset` bytes below the base, if it is built.
    pub(super) fn at(library: Library, offset: u16) -> Option<Self> {
        static ALL: LazyLock<Vec<Vec<Option<Function>>>> = LazyLock::new(|| {
            let of =
                |it: Library| it.functions().iter().map(|name| Function::named(it, name)).collect();
            Library::all().map(of).collect()
        });
        *ALL[library.number()].get(library.place(offset)?)?
    }

    fn named(library: Library, name: &str) -> Option<Self> {
        match library {
            Library::EXEC => (SystemFunction::named(name).map(Self::System))
                .or(TaskFunction::named(name).map(Self::Task))
                .or(MemoryFunction::named(name).map(Self::Memory))
                .or(InterruptFunction::named(name).map(Self::Interrupt)),
            Library::DOS => DosFunction::named(name).map(Self::Dos),
            Library::GRAPHICS => GraphicsFunction::named(name).map(Self::Graphics),
            Library::CIA_A => CiaFunction::named(name).map(|it| Self::Cia(Chip::A, it)),
            Library::CIA_B => CiaFunction::named(name).map(|it| Self::Cia(Chip::B, it)),
            Library::AUDIO => (name == "BeginIO").then_some(Self::BeginAudio),
            _ => None,
        }
    }
}
