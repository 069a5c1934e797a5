//! Where each statement's operations start, and where it is written.

use amos_syntax::ast::Position;

#[derive(Clone, Copy)]
struct Start {
    pc: u32,
    line: u32,
    columns: [u32; 2],
}

/// In the order of their operations.
#[derive(Default)]
pub struct Statements {
    starts: Vec<Start>,
    /// The indices of those that `Trap` stands before.
    trapped: Vec<u32>,
    /// In strict code, what the loops around each take of AMOS's stack.
    loop_bytes: Vec<u32>,
}

impl Statements {
    #[inline]
    pub(crate) fn push(
        &mut self,
        pc: u32,
        position: &Position,
        trapped: bool,
        loop_bytes: Option<u32>,
    ) {
        if trapped {
            self.trapped.push(self.starts.len() as u32);
        }
        if let Some(bytes) = loop_bytes {
            self.loop_bytes.push(bytes);
        }
        let columns = [position.columns.start, position.columns.end];
        self.starts.push(Start { pc, line: position.line as u32, columns });
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len()
    }

    /// The index of the statement that the operation at `pc` belongs to.
    pub(crate) fn at(&self, pc: u32) -> usize {
        self.starts.partition_point(|start| start.pc <= pc).saturating_sub(1)
    }

    /// The first operation of the statement with this index, if there is one.
    pub fn pc(&self, index: usize) -> Option<u32> {
        self.starts.get(index).map(|start| start.pc)
    }

    pub fn position(&self, index: usize) -> Position {
        let Start { line, columns: [start, end], .. } = self.starts[index];
        Position { line: line as usize, columns: start..end }
    }

    pub(crate) fn is_trapped(&self, index: usize) -> bool {
        self.trapped.binary_search(&(index as u32)).is_ok()
    }

    pub(crate) fn loop_bytes(&self, index: usize) -> usize {
        self.loop_bytes.get(index).map_or(0, |&bytes| bytes as usize)
    }
}
