//! What takes several parts in turn.

pub(crate) mod autoback;
pub(crate) mod console;
pub(crate) mod frame;
pub(crate) mod machine_code;
pub(crate) mod objects;
pub(crate) mod pictures;
pub(crate) mod screens;
