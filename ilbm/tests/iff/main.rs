//! Tests of the public API, on files that they build byte by byte.

mod animation;
mod cycling;
mod damage;
mod dialects;
mod packing;
mod reading;
mod round_trip;
mod support;
