//! Finds jumps into the middle of a loop. Like AMOS's Test, it only compares depths.

use amos_syntax::ast::Position;

use crate::code::LabelId;

/// The labels of one scope, whose numbers are consecutive, and the jumps to them.
#[derive(Default)]
pub(super) struct LoopEntries {
    first_label: LabelId,
    /// How many loops stand round each label that has been passed.
    depths: Vec<u32>,
    jumps: Vec<(Position, LabelId, u32)>,
}

impl LoopEntries {
    pub(super) fn new(first_label: LabelId) -> Self {
        Self { first_label, ..Self::default() }
    }

    /// Notes the next label, and gives its number.
    pub(super) fn pass_label(&mut self, depth: u32) -> LabelId {
        self.depths.push(depth);
        self.first_label + self.depths.len() as LabelId - 1
    }

    pub(super) fn note_jump(&mut self, from: &Position, to: LabelId, depth: u32) {
        self.jumps.push((from.clone(), to, depth));
    }

    /// The statements that have a `Goto` to a label inside more loops than they are.
    pub(super) fn faulty(self) -> impl Iterator<Item = Position> {
        self.jumps.into_iter().filter_map(move |(from, to, depth)| {
            let inside = *self.depths.get(to.checked_sub(self.first_label)? as usize)?;
            (inside > depth).then_some(from)
        })
    }
}
