//! AMCAF's own errors, with the numbers that `Errtrap` gives.

use amos_vm::{ErrorCode, Stop};

use super::SLOT;

#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    NotImploded = 2,
    HoldsImages = 4,
    Encrypted = 7,
    NotPacked = 8,
    NoSuchFont = 10,
    FewerThanTwoPlanes = 15,
    FewerThanFourPlanes = 18,
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        ErrorCode::of_extension(SLOT, fault as u8).with(match fault {
            Fault::NotImploded => "the data is not imploded, or is damaged",
            Fault::HoldsImages => "this does not work on a bank of sprites or icons",
            Fault::Encrypted => "the data is locked with a password",
            Fault::NotPacked => "the data is not PowerPacker's, or is damaged",
            Fault::NoSuchFont => "there is no such font",
            Fault::FewerThanTwoPlanes => "the screen must have 4 colours or more",
            Fault::FewerThanFourPlanes => "the screen must have 16 colours or more",
        })
    }
}
