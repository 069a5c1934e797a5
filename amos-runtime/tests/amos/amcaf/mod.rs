//! AMCAF, where the probes cannot show it: sound, chance, input, time, and what the ROM would do.

mod drawing;
mod extremes;
pub(crate) mod sound;
mod storage;
mod system;
