//! The rain through its public interface.

mod baking;
mod crt;
mod effect;
mod looks;
mod signature;
mod support;
