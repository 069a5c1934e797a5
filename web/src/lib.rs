//! The player's bindings for a browser's worker. `web/page/engine/` is the other side.
//!
//! Works, events and reports cross as JSON, and files, frames and sound as arrays.
#![cfg(target_arch = "wasm32")]

mod bitmap;
mod deck;
mod event;
mod failure;
#[cfg(feature = "picture")]
mod picture;
#[cfg(feature = "program")]
mod program;
#[cfg(feature = "rain")]
mod rain;
mod show;
