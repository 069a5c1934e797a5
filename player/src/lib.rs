#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

pub mod bank;
mod bank_error;
mod caption;
pub mod direct;
mod error;
pub mod export;
pub mod file;
pub mod frame;
pub mod host;
mod indexed;
mod lettering;
pub mod live;
pub mod package;
pub mod picture;
pub mod rate;
pub mod report;
mod resize;
pub mod saves;
pub mod script;
pub mod sketch;
pub mod source;
pub mod work;

pub use error::{Error, Missing, Result};
