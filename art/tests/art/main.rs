//! The rain through its public interface.

mod baking;
mod cells;
mod crane;
mod crt;
mod effect;
mod falls;
mod light;
mod looks;
mod signature;
mod stored;
mod support;
