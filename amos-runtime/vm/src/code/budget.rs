//! The memory that AMOS Professional gives a program, for a run that is held to it.
//!
//! The figures are from AMOS's source. The runtime's tests compare `Free` with real AMOS's.

/// Without `Set Buffer`.
pub const DEFAULT_KILOBYTES: usize = 8;
/// Without `Set Stack`.
pub const DEFAULT_DEPTH: usize = 50;
/// `Set Stack` gives at least this.
pub const LEAST_DEPTH: usize = 10;

// In the variable buffer.

/// The empty string, and the marks that end the labels and the variables.
pub const BUFFER_OVERHEAD: usize = 10;
/// A variable, or the pointer to an array.
pub const VARIABLE: usize = 6;
/// Besides its name.
pub const LABEL: usize = 8;
/// Besides the procedure's variables.
pub const CALL: usize = 6;
/// In an array's header.
pub const DIMENSION: usize = 4;
/// Before the characters of a string, and before the dimensions of an array.
pub const LENGTH: usize = 2;
pub const CELL: usize = 4;
/// More for a float in double precision.
pub const DOUBLE: usize = 4;

// On the stack.

pub const PROCEDURE: usize = 42;
pub const GOSUB: usize = 12;
pub const FOR: usize = 24;
pub const OTHER_LOOP: usize = 10;

#[derive(Clone, Debug)]
pub struct Budget {
    /// What `Set Buffer` asks for.
    pub kilobytes: usize,
    /// What `Set Stack` asks for.
    pub depth: usize,
    /// The bytes of the buffer that the labels and the procedures' names take.
    pub labels: usize,
    /// The bytes of the buffer that the program can be seen to need before it runs.
    pub foreseen: usize,
}

impl Budget {
    pub fn buffer(&self) -> usize {
        self.kilobytes * 1024
    }

    /// The bytes that calls and loops may take. AMOS adds room for two calls, and keeps 64 bytes.
    pub fn stack(&self) -> usize {
        (self.depth + 2) * PROCEDURE - 64
    }

    /// The cure for a buffer that does not have the `needed` bytes.
    pub fn advice_on_buffer(&self, needed: usize) -> String {
        // One more is for the strings that are yet to come.
        let wanted = needed.max(self.foreseen).div_ceil(1024) + 1;
        let has = self.kilobytes;
        format!("begin the program with `Set Buffer {wanted}`, or more; it now has {has} KB")
    }

    pub fn advice_on_stack(&self) -> String {
        let (has, wanted) = (self.depth, 2 * self.depth);
        format!(
            "begin the program with `Set Stack {wanted}`, or more, after any `Set Buffer`; \
             there is now room for {has} calls, less what their loops take"
        )
    }
}

/// An array with so many indices in each dimension, and cells of this size.
pub fn array_bytes(sizes: impl ExactSizeIterator<Item = usize>, cell: usize) -> usize {
    let header = LENGTH + DIMENSION * sizes.len();
    sizes.fold(cell, usize::saturating_mul).saturating_add(header)
}

pub fn text_bytes(length: usize) -> usize {
    LENGTH + length.next_multiple_of(2)
}
